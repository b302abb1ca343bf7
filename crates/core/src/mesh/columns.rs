//! Where a mesher reads its blocks.

use crate::{Block, LocalColumn};

/// The columns of a chunk and the ring around it. A closure like [`fill`](Self::fill) is one.
pub trait Columns {
    /// Writes the column at (x, z), each in `-1..=16`, from the bottom up.
    ///
    /// `false` says that the column is not there, which hides the faces towards it. To see them,
    /// give air.
    fn fill(&mut self, x: i32, z: i32, out: &mut [Block]) -> bool;

    /// What the last [`fill`](Self::fill) cost, in units of a [`Budget`](crate::Budget).
    fn cost_units(&self) -> u32 {
        10
    }
}

impl<F: FnMut(i32, i32, &mut [Block]) -> bool> Columns for F {
    fn fill(&mut self, x: i32, z: i32, out: &mut [Block]) -> bool {
        self(x, z, out)
    }
}

/// A chunk and its neighbours as plain blocks, in the order of
/// [`LocalPos::index`](crate::LocalPos::index). Columns past the end of a slice are not there.
#[derive(Clone, Copy, Debug)]
pub struct PlainChunks<'a> {
    chunks: [[&'a [Block]; 3]; 3],
}

impl<'a> PlainChunks<'a> {
    /// A chunk without neighbours.
    pub fn new(blocks: &'a [Block]) -> Self {
        Self { chunks: [[&[]; 3]; 3] }.with_neighbour(0, 0, blocks)
    }

    /// Adds the chunk that lies (dx, dz) chunks away. Only the eight nearest matter.
    #[must_use]
    pub fn with_neighbour(mut self, dx: i32, dz: i32, blocks: &'a [Block]) -> Self {
        if let Some(chunk) = self.chunk(dx, dz) {
            *chunk = blocks;
        }
        self
    }

    fn chunk(&mut self, dx: i32, dz: i32) -> Option<&mut &'a [Block]> {
        self.chunks.get_mut(dz.wrapping_add(1) as usize)?.get_mut(dx.wrapping_add(1) as usize)
    }
}

impl Columns for PlainChunks<'_> {
    fn fill(&mut self, x: i32, z: i32, out: &mut [Block]) -> bool {
        let start = LocalColumn::wrapping(x, z).index().saturating_mul(out.len());
        let column =
            self.chunk(x >> 4, z >> 4).and_then(|chunk| chunk.get(start..)?.get(..out.len()));
        column.map(|column| out.copy_from_slice(column)).is_some()
    }
}
