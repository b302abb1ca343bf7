//! The blocks that a chunk's mesh is made from.

use super::ChunkView;
use crate::mesh::Columns;
use crate::{Block, LocalColumn};

/// What working out one column costs.
const COLUMN_UNITS: u32 = 40;

/// A chunk and its eight neighbours, as a [`Mesher`](crate::mesh::Mesher) and a
/// [`Lighter`](crate::light::Lighter) read them.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings<'v>([[Option<ChunkView<'v>>; 3]; 3]);

impl<'v> Surroundings<'v> {
    /// Asks `view` for the chunk at each (dx, dz), both in `-1..=1`. The faces towards one that is
    /// not there are hidden.
    pub fn new(mut view: impl FnMut(i32, i32) -> Option<ChunkView<'v>>) -> Self {
        Self([-1, 0, 1].map(|dz| [-1, 0, 1].map(|dx| view(dx, dz))))
    }

    pub(crate) fn chunk(&self, dx: i32, dz: i32) -> Option<&ChunkView<'v>> {
        self.0.get(dz.wrapping_add(1) as usize)?.get(dx.wrapping_add(1) as usize)?.as_ref()
    }
}

impl Columns for Surroundings<'_> {
    fn fill(&mut self, x: i32, z: i32, out: &mut [Block]) -> bool {
        let view = self.chunk(x >> 4, z >> 4);
        view.map(|view| view.fill_column(LocalColumn::wrapping(x, z), out)).is_some()
    }

    fn cost_units(&self) -> u32 {
        COLUMN_UNITS
    }
}
