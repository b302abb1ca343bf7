//! The light of the chunks whose blocks are listed.

use super::{RUN_CHUNKS, generate};
use crate::{parallel, world::World};
use terrella::light::{Light, Lighter, Neighbourhood, Stamp};
use terrella::{Block, ChunkPos, LocalColumn, LocalPos, chunk::Chunk, mesh::Columns};

/// Columns from a block to the farthest that can change its light.
pub const LIGHT_REACH_COLUMNS: u32 = Light::FULL as u32 - 1;

/// Each column's light from the bottom up, as stretches of equal light with the y at which they begin.
pub struct ChunkLevels(Vec<Vec<(u8, Light)>>);

impl ChunkLevels {
    pub fn at(&self, at: LocalPos) -> Light {
        let stretches = &self.0[at.column.index()];
        stretches[stretches.partition_point(|&(first, _)| first <= at.y) - 1].1
    }
}

/// The light of some chunks of one row, from west to east.
pub fn of_row(world: &World, chunks: &[Chunk]) -> Vec<ChunkLevels> {
    let runs = Vec::from_iter(chunks.chunks(RUN_CHUNKS));
    parallel::map(&runs, |run| of_run(world, run)).into_iter().flatten().collect()
}

fn of_run(world: &World, run: &[Chunk]) -> Vec<ChunkLevels> {
    let (height, first) = (world.blueprint.height(), run[0].pos());
    let places =
        (-1..=run.len() as i32).flat_map(|dx| (-1..=1).flat_map(move |dz| first.offset(dx, dz)));
    let around = generate(world, places);
    let mut workspace = vec![0; Lighter::workspace_words(height, 9)];
    let mut lighter = world.palette.lighter(&mut workspace).expect("it is sized for this");
    let levels = run.iter().map(|chunk| {
        let light = lighter.light(&mut Nearby { world, around: &around, middle: chunk.pos() });
        let stretches = |column: LocalColumn| {
            let ys = (0..=u8::MAX).take(height.blocks());
            let mut stretches: Vec<_> = ys.map(|y| (y, light.at(column.at(y)))).collect();
            stretches.dedup_by_key(|&mut (_, light)| light);
            stretches.shrink_to_fit();
            stretches
        };
        ChunkLevels(LocalColumn::all().map(stretches).collect())
    });
    levels.collect()
}

struct Nearby<'n> {
    world: &'n World<'n>,
    around: &'n [Chunk],
    middle: ChunkPos,
}

impl Nearby<'_> {
    fn index_of(&self, dx: i32, dz: i32) -> Option<usize> {
        let pos = self.middle.offset(dx, dz).ok()?;
        self.around.iter().position(|chunk| chunk.pos() == pos)
    }
}

impl Columns for Nearby<'_> {
    fn fill(&mut self, x: i32, z: i32, out: &mut [Block]) -> bool {
        let chunk = self.index_of(x >> 4, z >> 4).map(|index| &self.around[index]);
        chunk.map(|chunk| self.world.fill_column(chunk, LocalColumn::wrapping(x, z), out)).is_some()
    }
}

impl Neighbourhood for Nearby<'_> {
    /// Nothing changes during an export, so a chunk's place stands for its blocks.
    fn stamp(&mut self, dx: i32, dz: i32) -> Option<Stamp> {
        (self.index_of(dx, dz)? as u64 + 1).try_into().ok().map(Stamp)
    }
}
