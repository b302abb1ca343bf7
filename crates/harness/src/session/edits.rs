//! Changes to blocks, features, signs and records.

use super::Game;
use crate::{Aim, release::BLOCKS};
use terrella::{
    Block, BlockId, BlockPos, EditError, Face, LocalColumn, OutOfWorld, SIGN_BYTES,
    blueprint::EntityKind,
};

const NOTE: u8 = 1;
const MAX_NOTE_BYTES: u8 = 30;

impl Game<'_, '_> {
    /// The block that is aimed at, unless there is none or it lies beyond the world's edge.
    pub fn target(&self, aim: Aim) -> Option<BlockPos> {
        let player = self.session.player;
        let one_of = |places: &mut dyn Iterator<Item = BlockPos>, choice: u8| {
            let near: Vec<_> = places.filter(|pos| self.world.is_resident(pos.chunk())).collect();
            near.get(usize::from(choice) % near.len().max(1)).copied()
        };
        match aim {
            Aim::Near([dx, dy, dz]) => {
                let column = player.offset(dx.into(), dz.into()).ok()?;
                let ground = self.world.chunk(column.chunk());
                let ground =
                    ground.map_or(0, |view| view.generated().column(column.local()).height());
                Some(column.at(ground.saturating_add_signed(dy)))
            }
            Aim::Height(y) => Some(player.at(y)),
            Aim::Changed(choice) => one_of(&mut self.model.blocks.keys().copied(), choice),
            Aim::Entity(choice) => one_of(&mut self.model.entities(), choice),
        }
    }

    /// Why nothing at all can be done to this block, or else what it is.
    pub fn reach(&mut self, pos: BlockPos) -> Result<Block, EditError> {
        if usize::from(pos.y()) >= self.world.height().blocks() {
            return Err(OutOfWorld::Vertical.into());
        }
        if !self.world.is_resident(pos.chunk()) {
            return Err(EditError::NotResident);
        }
        self.session.touch(pos.column());
        Ok(self.model.block(&self.session.atlas, pos))
    }

    /// A block that the game no longer has is still a chest or a sign while it holds something.
    pub fn entity(&self, pos: BlockPos, block: Block) -> EntityKind {
        let def = BLOCKS[block.id().index()];
        let is_filled = self.model.chests.contains_key(&pos) || self.model.signs.contains_key(&pos);
        let is_known = self.world.blueprint().block_id(def.name).is_some()
            || self.world.terrain_blueprint().block_id(def.name).is_some();
        if is_filled || is_known { def.entity } else { EntityKind::None }
    }

    fn replace(&mut self, pos: BlockPos, block: Option<Block>) {
        let new = self.reach(pos).and_then(|old| {
            let generated = || self.model.generated(&self.session.atlas, pos);
            let new = block.map_or_else(generated, |block| self.glossary.block(block));
            let spills = old.id() != new.id() && self.model.chests.contains_key(&pos);
            if spills { Err(EditError::ChestNotEmpty) } else { Ok(new) }
        });
        let result = match block {
            Some(block) => self.world.set_block(pos, block),
            None => self.world.reset_block(pos),
        };
        if let (true, Ok(new)) = (self.is_accepted(result, new.err()), new) {
            self.model.set_block(&self.session.atlas, pos, new);
        }
        self.check_column(pos.column());
    }

    pub fn fill(&mut self, aim: Aim, choice: u16, side: u8) {
        let Some(corner) = self.target(aim) else { return };
        let [row, state] = choice.to_le_bytes().map(usize::from);
        let id = BlockId::new(row % self.world.blueprint().blocks().len()).expect("it is a row");
        let mut block = Block::new(id);
        if id != BlockId::AIR && state < 48 {
            block = block.with_facing(Face::ALL[state % 6]).with_waterlogged(state < 6);
        }
        let side = i32::from(side);
        for index in 0..side.pow(3) {
            if let Ok(pos) = corner.offset(index % side, index / side / side, index / side % side)
                && !self.session.medium.is_off()
            {
                self.replace(pos, Some(block));
            }
        }
    }

    pub fn undo(&mut self, aim: Aim) {
        if let Some(pos) = self.target(aim) {
            self.replace(pos, None);
        }
    }

    pub fn fell(&mut self, choice: u8) {
        let chunk = self.session.player.chunk();
        let Some(view) = self.world.chunk(chunk) else { return };
        let roots =
            LocalColumn::all().filter(|&at| view.generated().column(at).feature().is_some());
        let roots: Vec<_> = roots.flat_map(|at| chunk.column(at)).collect();
        let Some(&root) = roots.get(usize::from(choice) % roots.len().max(1)) else { return };
        let crown =
            [(0, 0), (-2, -1), (2, 1), (-1, 2), (1, -2), (-2, 2), (2, -2), (2, 2), (-2, -2)];
        let crown = crown.map(|(dx, dz)| root.offset(dx, dz).unwrap_or(root));
        crown.into_iter().for_each(|column| self.session.touch(column));
        let result = self.world.clear_feature(root);
        // A crown may hang into a chunk whose edits do not fit, however much memory is free.
        if result != Err(EditError::MemoryFull) && self.is_accepted(result, None) {
            self.session.tally.count("features cleared");
            self.model.cleared.insert(root);
        }
        self.watch_commits(false);
        crown.into_iter().for_each(|column| self.check_column(column));
    }

    pub fn write(&mut self, aim: Aim, letters: u8) {
        let Some(pos) = self.target(aim) else { return };
        let text: String =
            "Grüße, 世界! ".chars().cycle().take(usize::from(letters % 48)).collect();
        let refusal = match self.reach(pos) {
            _ if text.len() > SIGN_BYTES => Some(EditError::BadText),
            Ok(block) => {
                (self.entity(pos, block) != EntityKind::Sign).then_some(EditError::WrongBlock)
            }
            Err(error) => Some(error),
        };
        let result = self.world.set_sign(pos, &text);
        if self.is_accepted(result, refusal) {
            self.session.tally.count("signs written");
            self.model.signs.insert(pos, text);
            self.model.signs.retain(|_, text| !text.is_empty());
        }
        self.check_column(pos.column());
    }

    pub fn note(&mut self, choice: u8) {
        let bytes = vec![choice; (choice % MAX_NOTE_BYTES).into()];
        if bytes.is_empty() {
            self.world.remove_record(NOTE);
            self.model.records.remove(&NOTE);
        } else {
            let result = self.world.set_record(NOTE, &bytes);
            if self.is_accepted(result, None) {
                self.model.records.insert(NOTE, bytes);
            }
        }
        self.check_records();
    }
}
