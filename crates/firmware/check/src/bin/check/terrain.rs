//! Chunks near the origin, below zero and at the world's edge.

use check::{Digest, split_chunk};
use terrella::{
    Block, ChunkPos, ColumnPos, LocalColumn, Seed, WORLD_LIMIT,
    blueprint::presets::Preset,
    chunk::Chunk,
    terrain::{Generator, Target},
};

const EDGE: i32 = WORLD_LIMIT / 16;
const NEAR: &[(i32, i32)] = &[(0, 0), (-1, 0), (-1, -1), (7, -12), (-40, 33)];
const FAR: &[(i32, i32)] = &[(EDGE, EDGE), (-EDGE, EDGE - 1), (-EDGE, -EDGE), (3_000_001, -77_777)];

#[inline(never)]
pub fn check(seed: Seed, preset: Preset, memory: &mut [u32]) {
    let (chunk, workspace) = split_chunk(memory);
    let blueprint = preset.blueprint();
    let Ok(generator) = &mut Generator::new(seed, blueprint, workspace) else {
        panic!("the workspace fits")
    };

    // Whatever the chunks above hold, these lie on land, and on a town or a river if there is one.
    let mut found = [(0, 0); 3];
    let targets = [Target::Spawn, Target::Town, Target::River];
    for (place, target) in found.iter_mut().zip(targets) {
        if let Some(column) = check::locate(generator, chunk, target, ColumnPos::ORIGIN) {
            *place = (column.chunk().x(), column.chunk().z());
        }
    }

    for (part, places) in [("near", NEAR), ("far", FAR), ("found", &found)] {
        let mut digest = Digest::NEW;
        for &(x, z) in places {
            generator.generate(ChunkPos::new(x, z).expect("it is in the world"), chunk);
            add_chunk(generator, chunk, &mut digest);
        }
        digest.print("hash", preset.name(), part);
    }
}

#[inline(never)]
fn add_chunk(generator: &Generator, chunk: &Chunk, digest: &mut Digest) {
    let mut blocks = [Block::AIR; 128];
    for at in LocalColumn::all() {
        digest.add(chunk.column(at).bits());
        generator.blocks().fill_column(chunk, at, &|_| false, &mut blocks);
        blocks[..generator.blocks().height().blocks()]
            .iter()
            .for_each(|block| digest.add(block.bits()));
    }
}
