//! Doors: two blocks that are placed, swung and taken away as one.

use crate::{Block, BlockPos, ChunkView, DimensionId, EditError, Transaction};

impl Transaction<'_, '_> {
    /// Opens the closed door that has a half at `pos`, or closes the open one. Any other block is
    /// refused as [`WrongBlock`](EditError::WrongBlock).
    pub fn swing_door(&mut self, pos: BlockPos) -> Result<(), EditError> {
        let result = self.swing(pos);
        self.note(result)
    }

    fn swing(&mut self, pos: BlockPos) -> Result<(), EditError> {
        let view = self.editable(pos)?;
        let (id, other) = (view.block(pos.local()).id(), other_half(&view, pos));
        // A door may have been carried here from the only dimension whose blueprint has it.
        let dimensions = (0..DimensionId::COUNT as u8).map(DimensionId);
        let swung = dimensions
            .filter(|&dimension| self.parts.dimensions.has(dimension))
            .map(|dimension| self.parts.view(dimension).palette().block_style(id))
            .find_map(|style| style.swings_to.filter(|_| style.shape.is_door()))
            .ok_or(EditError::WrongBlock)?;
        for half in [Some(pos), other].into_iter().flatten() {
            let block = self.editable(half)?.block(half.local());
            self.set_block(half, block.with_id(swung))?;
        }
        Ok(())
    }

    /// Takes a block away, and with half of a door the other half.
    pub(crate) fn remove_whole(&mut self, pos: BlockPos) -> Result<(), EditError> {
        let other = other_half(&self.editable(pos)?, pos);
        for half in [Some(pos), other].into_iter().flatten() {
            let left = self.left_by_digging(half)?;
            self.set_block(half, left)?;
        }
        Ok(())
    }

    /// Builds a block, and above a door its upper half, for which there has to be room.
    pub(crate) fn build_whole(&mut self, pos: BlockPos, block: Block) -> Result<(), EditError> {
        let shape = self.view().palette().catalog.style(block.id()).shape;
        if shape.is_door() {
            let above = pos.offset(0, 1, 0)?;
            let view = self.editable(above)?;
            let old = view.block(above.local());
            if old != Block::AIR && !view.palette.is_liquid(old) {
                return Err(EditError::Occupied);
            }
            self.set_block(above, block.with_waterlogged(old == view.palette.water()))?;
        }
        self.set_block(pos, block)
    }
}

/// Where the other half is, if `pos` holds half of a door that has two.
#[inline(never)]
fn other_half(view: &ChunkView<'_>, pos: BlockPos) -> Option<BlockPos> {
    let (at, block) = (pos.local().column, view.block(pos.local()));
    if !view.palette.catalog.style(block.id()).shape.is_door() {
        return None;
    }
    let is_upper = block.is_upper_half((0..pos.y()).rev().map(|y| view.block(at.at(y))));
    let other = pos.offset(0, if is_upper { -1 } else { 1 }, 0).ok()?;
    block.pairs_with(view.block(other.local())).then_some(other)
}
