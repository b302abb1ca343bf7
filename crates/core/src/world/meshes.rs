//! Which meshes are out of date, and the blocks to make them from.

use super::{ChunkView, World};
use crate::mesh::Columns;
use crate::stream::{Queue, Stage};
use crate::{Block, Budget, ChunkPos, LocalColumn};

/// A chunk and its eight neighbours, as a [`Mesher`](crate::mesh::Mesher) reads them.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings<'v>([[Option<ChunkView<'v>>; 3]; 3]);

impl<'v> Surroundings<'v> {
    /// Asks `view` for the chunk at each (dx, dz), both in `-1..=1`. The faces towards one that is
    /// not there are hidden.
    pub fn new(mut view: impl FnMut(i32, i32) -> Option<ChunkView<'v>>) -> Self {
        Self([-1, 0, 1].map(|dz| [-1, 0, 1].map(|dx| view(dx, dz))))
    }
}

impl Columns for Surroundings<'_> {
    fn fill(&mut self, x: i32, z: i32, out: &mut [Block]) -> bool {
        let row = self.0.get(((z >> 4) + 1) as usize);
        let view = row.and_then(|row| row.get(((x >> 4) + 1) as usize)?.as_ref());
        view.map(|view| view.fill_column(LocalColumn::wrapping(x, z), out)).is_some()
    }

    fn cost_units(&self) -> u32 {
        40
    }
}

impl World<'_> {
    /// The blocks that a chunk's mesh is made from. It is cheap, so a mesher that spans frames can
    /// get a new one in each.
    pub fn surroundings(&self, pos: ChunkPos) -> Surroundings<'_> {
        Surroundings::new(|dx, dz| self.chunk(pos.offset(dx, dz).ok()?))
    }

    /// The resident chunks whose meshes are missing or out of date, nearest first. An edit makes
    /// stale every mesh that touches its column, and an arrival makes stale those around it.
    pub fn stale_meshes(&self) -> impl Iterator<Item = ChunkPos> {
        self.window.members(Queue::Stale)
    }

    /// Whether a chunk is among [`stale_meshes`](Self::stale_meshes).
    pub fn is_mesh_stale(&self, pos: ChunkPos) -> bool {
        self.window.is_in(pos, Queue::Stale)
    }

    /// Whether a neighbour of this chunk is queued, and will make its mesh stale again.
    pub fn awaits_neighbours(&self, pos: ChunkPos) -> bool {
        let around = [-1, 0, 1].into_iter().flat_map(|dz| [-1, 0, 1].map(|dx| pos.offset(dx, dz)));
        around
            .flatten()
            .any(|near| matches!(self.window.stage(near), Some(Stage::Wanted | Stage::Generated)))
    }

    /// Takes the nearest stale mesh that awaits no neighbour, for the game to make now.
    pub fn take_stale_mesh(&mut self) -> Option<ChunkPos> {
        let pos = self.stale_meshes().find(|&pos| !self.awaits_neighbours(pos))?;
        self.mark_meshed(pos);
        Some(pos)
    }

    /// Takes a chunk off [`stale_meshes`](Self::stale_meshes). Call it when its meshing begins, so
    /// that an edit meanwhile puts it back.
    pub fn mark_meshed(&mut self, pos: ChunkPos) {
        self.window.unmark(pos, Queue::Stale);
        self.window.nearest(Queue::Stale, &mut { Budget::UNLIMITED });
    }

    /// Makes every mesh stale, as after a change of the mesher's options.
    pub fn mark_all_meshes_stale(&mut self) {
        self.window.mark_all_stale();
    }

    /// Adds to [`Counters::quads`](crate::Counters::quads).
    pub fn count_quads(&mut self, quads: usize) {
        self.quads = self.quads.wrapping_add(quads as u32);
    }
}
