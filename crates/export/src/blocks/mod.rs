//! Exports of every block of an area.

mod csv;
mod heights;
mod light;
mod mesh;
mod vox;

pub use csv::write_csv;
pub use heights::Heights;
pub use light::LIGHT_REACH_COLUMNS;
pub use mesh::write_glb;
pub use vox::write_vox;

use crate::{area::Area, error::Result, parallel, world::World};
use terrella::{ChunkPos, chunk::Chunk};

/// How many chunks' worth of results wait in memory.
const BATCH_CHUNKS: usize = 32;
/// Chunks that one thread generates or lights in a row.
const RUN_CHUNKS: usize = 16;

fn within_limit(area: Area) -> Result<Area> {
    area.within(1 << 16, "an export of blocks")
}

/// The area's chunks at one z, from west to east.
fn chunk_row(world: &World, area: Area, z: i32) -> Result<Vec<Chunk>> {
    let places = (area.first.chunk().x()..=area.last.chunk().x()).map(|x| ChunkPos::new(x, z));
    let places = places.collect::<Result<Vec<_>, _>>()?;
    let runs = Vec::from_iter(places.chunks(RUN_CHUNKS));
    Ok(parallel::map(&runs, |run| generate(world, run.iter().copied())).concat())
}

fn generate(world: &World, places: impl Iterator<Item = ChunkPos>) -> Vec<Chunk> {
    world.with_generator(|generator| {
        let generate = |pos| {
            let mut chunk = Chunk::EMPTY;
            generator.generate(pos, &mut chunk);
            chunk
        };
        places.map(generate).collect()
    })
}
