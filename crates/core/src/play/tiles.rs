//! Building and digging from above, for 2D games.

use crate::{Block, BlockPos, ChunkView, ColumnPos, EditError, LocalColumn, Transaction};

impl Transaction<'_, '_> {
    /// Replaces a tile's [`top`](crate::Tile::top). Air digs one block down, or where a block was built
    /// into water, gives the water back.
    pub fn set_top(&mut self, pos: ColumnPos, block: Block) -> Result<(), EditError> {
        let result = self.replace_top(pos, block);
        self.note(result)
    }

    fn replace_top(&mut self, pos: ColumnPos, block: Block) -> Result<(), EditError> {
        let top = pos.at(top_y(&self.editable(pos.at(0))?, pos.local()));
        let block = if block == Block::AIR { self.left_by_digging(top)? } else { block };
        self.set_block(top, block)
    }

    /// Puts a block at a tile's [`floor`](crate::Tile::floor), where it is the tile's
    /// [`object`](crate::Tile::object), or over water a bridge. Air takes the object away. A door
    /// comes and goes with both its halves.
    pub fn set_object(&mut self, pos: ColumnPos, block: Block) -> Result<(), EditError> {
        let place = self.editable(pos.at(0)).map(|view| {
            let tile = view.tile(pos.local());
            let is_overhead =
                tile.object.is_some() && view.block(pos.local().at(tile.floor)) == Block::AIR;
            pos.at(tile.floor.saturating_add((is_overhead && block == Block::AIR).into()))
        });
        let place = self.note(place)?;
        let result = if block == Block::AIR {
            self.remove_whole(place)
        } else {
            self.build_whole(place, block)
        };
        self.note(result)
    }

    /// What is left when a block is taken away: the liquid that it displaced or stood in, or else air.
    #[inline(never)]
    pub(super) fn left_by_digging(&self, pos: BlockPos) -> Result<Block, EditError> {
        let view = self.editable(pos)?;
        let (block, generated) = (view.block(pos.local()), view.unedited_block(pos.local()));
        // Under a kept tile, the generated blocks are of a terrain that the column never had.
        let displaced = match view.kept_tile(pos.local().column).map(|kept| kept.column) {
            Some(column) => {
                (column.height()..column.surface()).contains(&pos.y()).then(|| view.palette.water())
            }
            None => Some(generated).filter(|&generated| view.palette.is_liquid(generated)),
        };
        Ok(match displaced {
            _ if block == Block::AIR || view.palette.is_liquid(block) => Block::AIR,
            Some(liquid) => liquid,
            None if block.is_waterlogged() => view.palette.water(),
            None => Block::AIR,
        })
    }
}

/// The y of a tile's top block. It is a call of its own, so that the tile leaves the stack before the edit.
#[inline(never)]
fn top_y(view: &ChunkView<'_>, at: LocalColumn) -> u8 {
    let surface = view.map_tile(at).surface();
    // A column that fills the highest world has a surface that a byte cannot tell.
    let is_full = surface == u8::MAX && view.block(at.at(u8::MAX)) != Block::AIR;
    surface.saturating_sub((!is_full).into())
}
