//! Doors, whose two halves are built, swung and taken away together.

use super::{Game, edits::Deed};
use crate::{
    Aim,
    model::{Atlas, Land},
    release::{BLOCKS, swung},
};
use terrella::{Block, BlockPos, EditError};

impl Game<'_, '_> {
    /// A block that only the save's list of names knows is a plain one.
    pub fn is_door(&self, block: Block) -> bool {
        let terrains = self.session.save.atlases.iter().map(|atlas| atlas.blueprint());
        let name = BLOCKS[block.id().index()].name;
        swung(block.id()).is_some()
            && terrains.chain([self.world.blueprint()]).any(|known| known.block_id(name).is_some())
    }

    /// A block's place, and that of its other half if it has one. Equal halves pair up from the lowest.
    pub fn whole(&self, land: &Land, atlas: &Atlas, pos: BlockPos) -> Vec<BlockPos> {
        let column = land.column(atlas, pos.column());
        let dry =
            Vec::from_iter((0..=u8::MAX).zip(column.iter().map(|it| it.with_waterlogged(false))));
        let mut pairs = dry.chunk_by(|low, high| low.1 == high.1).flat_map(|run| run.chunks(2));
        match pairs.find(|pair| pair.iter().any(|&(y, _)| y == pos.y())) {
            Some(pair) if self.is_door(pair[0].1) => {
                pair.iter().map(|&(y, _)| pos.column().at(y)).collect()
            }
            _ => vec![pos],
        }
    }

    /// The upper half that building a block brings with it, if it is a door.
    pub fn upper_half(
        &mut self,
        pos: BlockPos,
        block: Block,
    ) -> Result<Option<(BlockPos, Block)>, EditError> {
        if !self.is_door(block) {
            return Ok(None);
        }
        let above = pos.offset(0, 1, 0)?;
        let old = self.reach(above)?;
        if old != Block::AIR && !BLOCKS[old.id().index()].liquid {
            return Err(EditError::Occupied);
        }
        Ok(Some((above, block.with_waterlogged(is_plain_water(old)))))
    }

    pub fn swing(&mut self, aim: Aim) {
        let Some(pos) = self.target(aim) else { return };
        self.perform(Deed::Swing(pos), "doors swung");
    }
}

/// Whether a shape that replaces this block is waterlogged.
pub fn is_plain_water(block: Block) -> bool {
    BLOCKS[block.id().index()].name == "water" && block == block.id().into()
}
