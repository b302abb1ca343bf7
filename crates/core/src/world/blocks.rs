//! Reading and changing single blocks.

use super::change::Patch;
use super::names::Table;
use super::{ChunkView, EditError, World};
use crate::blueprint::BlockDef;
use crate::codec::Edit;
use crate::physics::{Obstacle, Obstacles};
use crate::stream::{ColumnPatch, place_block};
use crate::{Block, BlockId, BlockPos, LocalPos, OutOfWorld};

impl<'a> World<'a> {
    /// The block of exactly this name, be it the game's or only the save's.
    pub fn block_id(&self, name: &str) -> Option<BlockId> {
        self.palette.block_id(name)
    }

    /// What a block is; see [`Palette::block_def`](crate::Palette::block_def).
    pub fn block_def(&self, id: BlockId) -> BlockDef<'a> {
        self.palette.block_def(id)
    }

    /// A block, if its chunk is resident. Above the world's top there is air.
    pub fn block(&self, pos: BlockPos) -> Option<Block> {
        Some(self.chunk(pos.chunk())?.block(pos.local()))
    }

    /// Changes a block. Putting back what was generated there leaves no edit behind.
    ///
    /// A sign loses its text to a block of another kind. A chest has to be empty first.
    pub fn set_block(&mut self, pos: BlockPos, block: Block) -> Result<(), EditError> {
        let id = self.palette.names(Table::Blocks).saved_id(block.id().index() as u16);
        let saved = block.with_id(Block::from_bits(id.ok_or(EditError::UnknownBlock)?).id());
        self.put_block(pos, saved, false)
    }

    /// Puts back what was generated there. When memory or the medium is full, this makes room.
    pub fn reset_block(&mut self, pos: BlockPos) -> Result<(), EditError> {
        self.put_block(pos, self.editable(pos)?.unedited_block(pos.local()), false)
    }

    pub(super) fn editable(&self, pos: BlockPos) -> Result<ChunkView<'_>, EditError> {
        if usize::from(pos.y()) >= self.height().blocks() {
            return Err(OutOfWorld::Vertical.into());
        }
        self.chunk(pos.chunk()).ok_or(EditError::NotResident)
    }

    /// Changes a block to one with the save's id.
    pub(super) fn put_block(
        &mut self,
        pos: BlockPos,
        block: Block,
        may_drop_items: bool,
    ) -> Result<(), EditError> {
        let (view, chunk, at) = (self.editable(pos)?, pos.chunk(), pos.local());
        let block = if block.id() == BlockId::AIR { Block::AIR } else { block };
        let Some(Plan { old, is_undo, patch }) = view.plan(at, block) else { return Ok(()) };
        let content = view.edits.within(Edit::content_keys(at)).next();
        let lost = content.filter(|_| old.id() != block.id());
        if lost.is_some_and(|first| first.part() < Edit::FIRST_TEXT_PART) && !may_drop_items {
            return Err(EditError::ChestNotEmpty);
        }
        self.keep_name(Table::Blocks, block.id().index() as u16)?;
        self.change(&[Patch { chunk, keys: patch.keys, new: &patch.runs }], is_undo)?;
        self.window.touch(chunk, at.column, at.column);
        if lost.is_some() {
            // This only shrinks a list that no commit is reading, so it is never refused.
            self.change(&[Patch { chunk, keys: Edit::content_keys(at), new: &[] }], true)?;
        }
        Ok(())
    }
}

struct Plan {
    old: Block,
    is_undo: bool,
    patch: ColumnPatch,
}

impl ChunkView<'_> {
    /// `None` if the block is there already. Not inlined, so that its column leaves the stack
    /// before the edit goes to the medium.
    #[inline(never)]
    fn plan(&self, at: LocalPos, block: Block) -> Option<Plan> {
        let mut generated = [Block::AIR; 256];
        let generated = &mut generated[..self.palette.height().blocks()];
        self.fill_unedited(at.column, generated);
        let unedited = generated[usize::from(at.y)];
        let old = self.edits.run_at(at).map_or(unedited, |run| run.block);
        (old != block).then(|| Plan {
            old,
            is_undo: block == unedited,
            patch: place_block(&self.edits, generated, at, block),
        })
    }
}

impl Obstacles for World<'_> {
    fn obstacle(&self, pos: BlockPos) -> Obstacle {
        match self.block(pos).map(Block::id) {
            None => Obstacle::NotResident,
            Some(BlockId::AIR) => Obstacle::None,
            Some(id) => match self.palette.properties(id) {
                BlockDef { solid: true, .. } => Obstacle::Solid,
                BlockDef { liquid: true, .. } => Obstacle::None,
                _ => Obstacle::Passable,
            },
        }
    }
}
