//! Changes to blocks, signs, data and records, one at a time or in a batch.

use super::{
    Game,
    game::{Ample, check, one_of},
};
use crate::{
    Aim, Ending,
    model::{DATA_IDS, Land, Model, NOTE, crown},
    release::{BLOCKS, swung},
};
use terrella::{
    Block, BlockId, BlockPos, ChunkPos, ColumnPos, DimensionId, EditError, Face, OutOfWorld,
    SIGN_BYTES, World, blueprint::EntityKind,
};

const MAX_NOTE_BYTES: u8 = 30;
/// What the game gives a batch up with. No call of the soak is refused like this.
const ABORTED: EditError = EditError::NewerRecords;

/// A change that a world and a batch both have a call for.
#[derive(Clone, Debug)]
pub enum Deed {
    Set(BlockPos, Block),
    Undo(BlockPos),
    /// The first corner is the lowest.
    Fill(BlockPos, BlockPos, Block),
    Clear(ColumnPos, Option<u32>),
    Swing(BlockPos),
    Write(BlockPos, String),
    Data(ChunkPos, u8, Vec<u8>),
    Note(Vec<u8>),
    /// Only for a batch.
    Enter(DimensionId),
}

/// Makes a deed's call, which has the same name on a world and on a batch.
macro_rules! call {
    ($target:expr, $deed:expr, $enter:expr) => {
        match $deed {
            &Deed::Set(pos, block) => $target.set_block(pos, block),
            &Deed::Undo(pos) => $target.reset_block(pos),
            &Deed::Fill(low, high, block) => $target.fill(high, low, block),
            &Deed::Clear(root, None) => $target.clear_feature(root),
            &Deed::Clear(root, Some(seconds)) => $target.clear_feature_for(root, seconds),
            &Deed::Swing(pos) => $target.swing_door(pos),
            Deed::Write(pos, text) => $target.set_sign(*pos, text),
            Deed::Data(chunk, id, bytes) => $target.set_chunk_data(*chunk, *id, bytes),
            Deed::Note(bytes) if bytes.is_empty() => {
                $target.remove_record(NOTE);
                Ok(())
            }
            Deed::Note(bytes) => $target.set_record(NOTE, bytes),
            &Deed::Enter(dimension) => $enter(dimension),
        }
    };
}

/// The model as it would be after some deeds.
struct Forecast {
    model: Model,
    dimension: DimensionId,
    /// The columns to look at afterwards.
    columns: Vec<(DimensionId, ColumnPos)>,
}

impl Game<'_, '_> {
    /// The block that is aimed at, unless there is none or it lies beyond the world's edge.
    pub fn target(&self, aim: Aim) -> Option<BlockPos> {
        let player = self.seat().at;
        let is_resident = |pos: &BlockPos| self.world.is_resident(pos.chunk());
        match aim {
            Aim::Near([dx, dy, dz]) => {
                let column = player.offset(dx.into(), dz.into()).ok()?;
                let ground = self.world.chunk(column.chunk());
                let ground =
                    ground.map_or(0, |view| view.generated().column(column.local()).height());
                Some(column.at(ground.saturating_add_signed(dy)))
            }
            Aim::Height(y) => Some(player.at(y)),
            Aim::Changed(n) => one_of(self.land().blocks.keys().copied().filter(is_resident), n),
            Aim::Door(n) => {
                let doors = self.land().blocks.iter().filter(|(_, it)| swung(it.id()).is_some());
                one_of(doors.map(|(&pos, _)| pos).filter(is_resident), n)
            }
            Aim::Entity(n) => {
                let generated = self.atlas().contents(player.chunk());
                one_of(
                    self.land().entities().chain(generated.keys().copied()).filter(is_resident),
                    n,
                )
            }
        }
    }

    /// Why nothing at all can be done to this block.
    fn check_reach(&mut self, dimension: DimensionId, pos: BlockPos) -> Result<(), EditError> {
        let view = self.world.dimension(dimension).unwrap();
        if usize::from(pos.y()) >= view.palette().height().blocks() {
            return Err(OutOfWorld::Vertical.into());
        } else if !view.is_resident(pos.chunk()) {
            return Err(EditError::NotResident);
        }
        self.session.touch(dimension, pos.column());
        Ok(())
    }

    /// Why this block cannot be changed, or else what it is.
    pub fn reach(&mut self, pos: BlockPos) -> Result<Block, EditError> {
        self.check_reach(self.dimension(), pos)?;
        self.session.save.built.insert((self.dimension(), pos.column()));
        Ok(self.land().block(&self.atlas(), pos))
    }

    /// A block that the game no longer has is still a chest or a sign while it holds something.
    pub fn entity(&self, land: &Land, pos: BlockPos, block: Block) -> EntityKind {
        let def = BLOCKS[block.id().index()];
        let is_filled = land.chests.contains_key(&pos) || land.signs.contains_key(&pos);
        let terrains = self.session.save.atlases.iter().map(|atlas| atlas.blueprint());
        let is_known = terrains
            .chain([self.world.blueprint()])
            .any(|known| known.block_id(def.name).is_some());
        if is_filled || is_known { def.entity } else { EntityKind::None }
    }

    /// Does a deed to the model, unless the rules refuse it.
    fn foresee(&mut self, deed: &Deed, forecast: &mut Forecast) -> Result<(), EditError> {
        let Forecast { model, dimension, columns } = forecast;
        let (atlas, id) = (self.session.atlas(*dimension).clone(), *dimension);
        let land = &mut model.lands[id.index()];
        let (low, high, block) = match *deed {
            Deed::Set(pos, block) => (pos, pos, Some(block)),
            Deed::Undo(pos) => (pos, pos, None),
            Deed::Fill(low, high, block) => (low, high, Some(block)),
            Deed::Clear(root, seconds) => {
                self.check_reach(id, root.at(0))?;
                self.session.touch_crown(id, root);
                columns.extend(crown(root).step_by(3).map(|column| (id, column)));
                let has_feature =
                    atlas.chunk(root.chunk()).column(root.local()).feature().is_some();
                if has_feature && !land.cleared.contains(&root) {
                    land.empty_fittings(&atlas, root)?;
                    land.cleared.insert(root);
                    let due = seconds.map(|seconds| model.clock_ms / 1000 + u64::from(seconds));
                    land.due.extend(due.map(|due| (root, due)));
                }
                return Ok(());
            }
            Deed::Swing(pos) => {
                self.check_reach(id, pos)?;
                columns.push((id, pos.column()));
                let door = Some(land.block(&atlas, pos)).filter(|&block| self.is_door(block));
                let new = door.and_then(|door| swung(door.id())).ok_or(EditError::WrongBlock)?;
                for half in self.whole(land, &atlas, pos) {
                    land.set_block(&atlas, half, land.block(&atlas, half).with_id(new));
                }
                return Ok(());
            }
            Deed::Write(_, ref text) if text.len() > SIGN_BYTES => return Err(EditError::BadText),
            Deed::Write(pos, ref text) => {
                self.check_reach(id, pos)?;
                columns.push((id, pos.column()));
                if self.entity(land, pos, land.block(&atlas, pos)) != EntityKind::Sign {
                    return Err(EditError::WrongBlock);
                }
                land.open(&atlas, pos);
                land.signs.insert(pos, text.clone());
                land.signs.retain(|_, text| !text.is_empty());
                return Ok(());
            }
            Deed::Data(chunk, data_id, ref bytes) => {
                self.session.touch_chunk((id, chunk));
                columns.push((id, chunk.corner()));
                land.data.insert((chunk, data_id), bytes.clone());
                land.data.retain(|_, bytes| !bytes.is_empty());
                return Ok(());
            }
            Deed::Note(ref bytes) => {
                model.records.insert(NOTE, bytes.clone());
                model.records.retain(|_, bytes| !bytes.is_empty());
                return Ok(());
            }
            Deed::Enter(other) => {
                self.world.dimension(other).ok_or(EditError::NoSuchDimension)?;
                *dimension = other;
                return Ok(());
            }
        };
        let row = |z| (low.x()..=high.x()).flat_map(move |x| ColumnPos::new(x, z));
        let area: Vec<_> = (low.z()..=high.z()).flat_map(row).collect();
        area.iter().try_for_each(|column| self.check_reach(id, column.at(high.y())))?;
        columns.extend(area.iter().map(|&column| (id, column)));
        self.session.save.built.extend(area.iter().map(|&column| (id, column)));
        let new = block.map_or_else(|| land.generated(&atlas, low), |new| self.glossary.block(new));
        for column in area {
            let own =
                land.chests.range(column.at(low.y())..=column.at(high.y())).map(|(&pos, _)| pos);
            let all = own.chain(Land::fittings(&atlas, column, low.y()..=high.y()));
            let mut chests = all.filter(|&pos| land.chest(&atlas, pos).is_some());
            if chests.any(|pos| land.block(&atlas, pos).id() != new.id()) {
                return Err(EditError::ChestNotEmpty);
            }
            land.fill(&atlas, column, low.y()..=high.y(), new);
        }
        Ok(())
    }

    /// Holds the world's `result` for these deeds against the model, and says whether it took them.
    fn judge(
        &mut self,
        deeds: &[Deed],
        last_refusal: Option<EditError>,
        call: impl FnOnce(&mut Self) -> Result<(), EditError>,
    ) -> bool {
        let (model, dimension) = (self.model.clone(), self.dimension());
        let mut forecast = Forecast { model, dimension, columns: Vec::new() };
        let refusal = deeds.iter().find_map(|deed| self.foresee(deed, &mut forecast).err());
        let is_small =
            matches!(deeds, [Deed::Set(..) | Deed::Undo(_) | Deed::Write(..) | Deed::Note(_)]);
        let (result, ample) = (call(self), if is_small { Ample::SMALL } else { Ample::LARGE });
        let is_accepted = self.is_accepted(result, refusal.or(last_refusal), ample);
        if is_accepted {
            self.model = forecast.model;
        }
        self.check_records();
        forecast.columns.into_iter().for_each(|(id, column)| self.check_column(id, column));
        is_accepted
    }

    /// Does a deed now, or leaves it to the batch that is being put together.
    pub fn perform(&mut self, deed: Deed, event: &'static str) {
        if let Some(batch) = &mut self.batch {
            return batch.push(deed);
        }
        let call = |game: &mut Self| call!(game.world, &deed, |_| unreachable!());
        if self.judge(std::slice::from_ref(&deed), None, call) {
            self.session.tally.count(event);
        }
    }

    pub fn end_batch(&mut self, ending: Ending) {
        let Some(deeds) = self.batch.take() else { return };
        let last_refusal = (ending == Ending::Abort).then_some(ABORTED);
        let is_accepted = self.judge(&deeds, last_refusal, |game| {
            game.world.batch(|batch| {
                for deed in &deeds {
                    let result = call!(batch, deed, |dimension| batch.enter(dimension));
                    result.or_else(
                        |error| if ending == Ending::Heedless { Ok(()) } else { Err(error) },
                    )?;
                }
                last_refusal.map_or(Ok(()), Err)
            })
        });
        self.session.tally.count(if is_accepted { "batches accepted" } else { "batches undone" });
    }

    fn block(&self, choice: u16) -> Block {
        let [row, state] = choice.to_le_bytes().map(usize::from);
        let id = BlockId::new(row % self.world.palette().block_count()).expect("it is a row");
        if id != BlockId::AIR && state < 48 {
            return Block::new(id).with_facing(Face::ALL[state % 6]).with_waterlogged(state < 6);
        }
        Block::new(id)
    }

    pub fn set(&mut self, aim: Aim, choice: u16) {
        let Some(pos) = self.target(aim) else { return };
        self.perform(Deed::Set(pos, self.block(choice)), "blocks set");
    }

    pub fn fill(&mut self, aim: Aim, choice: u16, side: u8) {
        let (Some(low), more) = (self.target(aim), i32::from(side.max(1) - 1)) else { return };
        let Ok(high) = low.offset(more, more, more) else { return };
        self.perform(Deed::Fill(low, high, self.block(choice)), "boxes filled");
    }

    /// Builds or digs from above, as a 2D game does: on a tile's top, or else at a walker's feet.
    pub fn set_tile(&mut self, aim: Aim, choice: u16, is_top: bool) {
        let Some(column) = self.target(aim).map(BlockPos::column) else { return };
        let tile = self.world.tile(column).filter(|_| self.world.is_resident(column.chunk()));
        // A byte cannot tell whether the highest world is full to its top.
        let Some(tile) = tile.filter(|tile| tile.water.unwrap_or(tile.height) < u8::MAX) else {
            return;
        };
        let block = self.block(choice);
        let is_overhead = tile
            .object
            .is_some_and(|_| self.world.block(column.at(tile.floor)) == Some(Block::AIR));
        let pos = column.at(match is_top {
            true => tile.water.unwrap_or(tile.height).saturating_sub(1),
            false => tile.floor.saturating_add((is_overhead && block == Block::AIR).into()),
        });
        let (mut deeds, mut refusal) = (vec![Deed::Set(pos, block)], None);
        if block == Block::AIR && self.reach(pos).is_ok() {
            let (land, atlas) = (self.land(), self.atlas());
            let dug = if is_top { vec![pos] } else { self.whole(land, &atlas, pos) };
            deeds = Vec::from_iter(dug.into_iter().map(|pos| {
                let left = land.left_by_digging(&atlas, pos);
                let id = self.world.block_id(BLOCKS[left.id().index()].name).unwrap();
                Deed::Set(pos, left.with_id(id))
            }));
        } else if !is_top {
            match self.upper_half(pos, self.glossary.block(block)) {
                Ok(upper) => {
                    deeds.extend(upper.map(|(at, it)| Deed::Set(at, it.with_id(block.id()))))
                }
                Err(error) => (deeds, refusal) = (Vec::new(), Some(error)),
            }
        }
        let call = if is_top { World::set_top } else { World::set_object };
        if self.judge(&deeds, refusal, |game| call(&mut game.world, column, block)) {
            self.session.tally.count("tiles set");
        }
    }

    pub fn undo(&mut self, aim: Aim) {
        let Some(pos) = self.target(aim) else { return };
        self.perform(Deed::Undo(pos), "blocks put back");
    }

    pub fn write(&mut self, aim: Aim, letters: u8) {
        let Some(pos) = self.target(aim) else { return };
        let text = "Grüße, 世界! ".chars().cycle().take(usize::from(letters % 48)).collect();
        self.perform(Deed::Write(pos, text), "signs written");
    }

    pub fn note(&mut self, choice: u8) {
        self.perform(Deed::Note(vec![choice; (choice % MAX_NOTE_BYTES).into()]), "records set");
    }

    pub fn jot(&mut self, [dx, dz]: [i8; 2], id: u8, bytes: u8) {
        let Ok(chunk) = self.seat().at.chunk().offset(dx.into(), dz.into()) else { return };
        let bytes = (0..bytes).map(|index| index.wrapping_mul(id)).collect();
        let event = if self.world.is_resident(chunk) { "data set" } else { "data set out of view" };
        self.perform(Deed::Data(chunk, id % DATA_IDS.end, bytes), event);
    }

    pub fn recall(&mut self, choice: u8) {
        let Some(&(chunk, _)) = one_of(self.land().data.keys(), choice) else { return };
        for id in DATA_IDS {
            match self.model.lands[self.dimension().index()].compare_data(
                &mut self.world,
                chunk,
                id,
            ) {
                Ok(comparison) => check(comparison),
                Err(error) => assert!(self.has_met_a_fault(), "on a sound medium, {error}"),
            }
        }
    }
}
