//! Where a lighter reads its blocks.

use crate::mesh::{Columns, PlainChunks};
use crate::{Block, CHUNK_SIDE, ChunkView, Surroundings};
use core::hash::{Hash, Hasher};
use core::num::NonZeroU64;

/// Stands for a chunk's blocks: two chunks with one stamp have the same blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(pub NonZeroU64);

/// A chunk and its eight neighbours. A [`Lighter`](super::Lighter) asks [`Columns::fill`] for every
/// x and z in `-16..32`. A column that is not there neither gives light nor lets any through.
pub trait Neighbourhood: Columns {
    /// Writes the whole chunk at (dx, dz) in the order of [`LocalPos::index`](crate::LocalPos::index),
    /// if that is quicker than column by column. `false` has it read by columns.
    fn fill_chunk(&mut self, _dx: i32, _dz: i32, _out: &mut [Block]) -> bool {
        false
    }

    /// The chunk at (dx, dz), if its blocks are just those of a view. Most are then not worked out.
    #[doc(hidden)]
    fn view(&self, _dx: i32, _dz: i32) -> Option<ChunkView<'_>> {
        None
    }

    /// The stamp of the chunk at (dx, dz). One without a stamp is read anew every time.
    fn stamp(&mut self, _dx: i32, _dz: i32) -> Option<Stamp> {
        None
    }
}

impl<F: FnMut(i32, i32, &mut [Block]) -> bool> Neighbourhood for F {}

impl Neighbourhood for PlainChunks<'_> {}

impl Neighbourhood for Surroundings<'_> {
    fn fill_chunk(&mut self, dx: i32, dz: i32, out: &mut [Block]) -> bool {
        let fits = |view: &&ChunkView<'_>| view.palette.height().chunk_blocks() == out.len();
        self.chunk(dx, dz).filter(fits).map(|view| view.fill(out)).is_some()
    }

    fn view(&self, dx: i32, dz: i32) -> Option<ChunkView<'_>> {
        self.chunk(dx, dz).copied()
    }

    fn stamp(&mut self, dx: i32, dz: i32) -> Option<Stamp> {
        const ABSENT: Stamp = Stamp(NonZeroU64::MIN);
        self.chunk(dx, dz).map_or(Some(ABSENT), ChunkView::stamp)
    }
}

impl ChunkView<'_> {
    /// A hash of all that its blocks follow from.
    fn stamp(&self) -> Option<Stamp> {
        let (palette, mut hasher) = (self.palette, mur3::Hasher128::with_seed(0));
        let blueprints = [palette.terrain().mark(), palette.catalog.game.mark()];
        (palette.blocks.key(), blueprints, self.chunk.pos(), palette.game_ids).hash(&mut hasher);
        self.edits.0.into_iter().for_each(|edits| hasher.write(bytemuck::cast_slice(edits)));
        hasher.write(bytemuck::cast_slice(self.derived.runs()));
        NonZeroU64::new(hasher.finish()).map(Stamp)
    }
}

/// The (dx, dz) of one of the nine chunks, which are counted row by row.
pub(super) fn offset_of(chunk: usize) -> (i32, i32) {
    ((chunk % 3) as i32 - 1, (chunk / 3) as i32 - 1)
}

/// The (x, z) that [`Columns::fill`] takes for a column of one of the nine chunks.
pub(super) fn column_of(chunk: usize, column: usize) -> (i32, i32) {
    let (dx, dz) = offset_of(chunk);
    let along = |chunks: i32, columns: usize| chunks * CHUNK_SIDE as i32 + columns as i32;
    (along(dx, column % CHUNK_SIDE), along(dz, column / CHUNK_SIDE))
}
