//! The chunks that a player at radius 4 needs on a walk from the spawn point, in their order.

use check::split_chunk;
use core::iter::repeat_n;
use terrella::{
    Budget, ColumnPos, Seed,
    blueprint::Blueprint,
    terrain::{Cache, Generator, Target},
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
                let mut next = Some(pos.expect("the edge is far"));
                let mut step = |budget: &mut Budget| {
                    if let Some(pos) = next.take() {
                        generator.begin(pos);
                    }
                    generator.resume(chunk, budget)
                };
                while !crate::span(budget, &mut step).is_done() {}
            }
        }
    }
}
