//! The chunks that a player at radius 4 needs on a walk from the spawn point, in their order.

use check::split_chunk;
use core::iter::repeat_n;
use terrella::{
    Budget, ChunkPos, ColumnPos, Progress, Seed,
    blueprint::Blueprint,
    chunk::Chunk,
    terrain::{Cache, Generator, Search, Target},
};

const SEEDS: [Seed; 4] = [Seed(1), Seed(2), Seed(3), Seed(4)];

const RADIUS: i32 = 4;
/// Places along the row of chunks that comes into range, the nearest first.
const ROW: [i32; 9] = [0, -1, 1, -2, 2, -3, 3, -4, 4];
const EAST: (i32, i32) = (1, 0);
const NORTH: (i32, i32) = (0, -1);

/// Walks 2 × `legs` chunks east, and then `legs` chunks north-east.
pub fn run(blueprint: Blueprint, legs: usize, budget: Budget, memory: &mut [u32]) {
    let (chunk, workspace) = split_chunk(memory);
    let workspace = &mut workspace[..Generator::workspace_words(&blueprint, Cache::Large)];
    for seed in SEEDS {
        let mut generator = Generator::new(seed, blueprint, workspace).expect("the workspace fits");
        let spawn = check::locate(&mut generator, chunk, Target::Spawn, ColumnPos::ORIGIN);
        let mut centre = spawn.expect("every preset has land").chunk();
        let straight = repeat_n(EAST, 2 * legs);
        let diagonal = repeat_n([NORTH, EAST], legs).flatten();
        for (dx, dz) in straight.chain(diagonal) {
            centre = centre.offset(dx, dz).expect("the edge is far");
            for along in ROW {
                let pos = centre.offset(RADIUS * dx + along * dz, RADIUS * dz + along * dx);
                time(&mut generator, pos.expect("the edge is far"), chunk, budget);
            }
        }
    }
}

/// Makes the 7 × 7 chunks around the nearest town of each seed.
pub fn visit_towns(blueprint: Blueprint, budget: Budget, memory: &mut [u32]) {
    let (chunk, workspace) = split_chunk(memory);
    let workspace = &mut workspace[..Generator::workspace_words(&blueprint, Cache::Large)];
    for seed in SEEDS {
        let mut generator = Generator::new(seed, blueprint, workspace).expect("the workspace fits");
        let mut search = Search::new(Target::Town, ColumnPos::ORIGIN, 4_096);
        let Progress::Done(Ok(town)) =
            search.resume(&mut generator, chunk, &mut { Budget::UNLIMITED })
        else {
            panic!("the preset has no town")
        };
        for (dx, dz) in (-3..=3).flat_map(|dz| (-3..=3).map(move |dx| (dx, dz))) {
            let pos = town.chunk().offset(dx, dz).expect("the edge is far");
            time(&mut generator, pos, chunk, budget);
        }
    }
}

fn time(generator: &mut Generator, pos: ChunkPos, chunk: &mut Chunk, budget: Budget) {
    let mut next = Some(pos);
    let mut step = |budget: &mut Budget| {
        if let Some(pos) = next.take() {
            generator.begin(pos);
        }
        generator.resume(chunk, budget)
    };
    while !crate::span(budget, &mut step).is_done() {}
}
