//! The far horizon of `planet`, and the near chunks that it surrounds. Both start cold, on one thread.

use crate::Work;
use std::hint::black_box;
use terrella::horizon::{self, Horizon, Near};
use terrella::mesh::{Mesher, Options};
use terrella::terrain::{Cache, Generator};
use terrella::{Budget, ChunkPos, ColumnPos, Config, Seed, World, blueprint::presets};

const SEEDS: usize = 3;
const RADIUS: u8 = 16;

fn seeds() -> impl Iterator<Item = Seed> {
    (1..).map(Seed).take(SEEDS)
}

/// Samples and meshes every ring.
pub fn whole() -> Work {
    let (config, blueprint) = (horizon::Config::DEFAULT, presets::PLANET.blueprint());
    let (mut memory, mut workspace) = (vec![0; config.words()], vec![0; Cache::Desktop.words()]);
    let mut facets = Vec::new();
    Work::new(SEEDS, move || {
        for seed in seeds() {
            let mut horizon = Horizon::new(&mut memory, config, seed, blueprint).unwrap();
            let generator = &mut Generator::new(seed, blueprint, &mut workspace).unwrap();
            horizon.set_near(Near::around(ChunkPos::ORIGIN, RADIUS, |_| true));
            assert!(horizon.resume(generator, &mut { Budget::UNLIMITED }).is_done());
            while let Some(slot) = horizon.take_stale() {
                facets.clear();
                horizon.mesh(slot, |facet| facets.push(facet));
                black_box(&facets);
            }
        }
    })
}

/// Generates radius 16, and meshes it without light.
pub fn near_chunks() -> Work {
    let (config, blueprint) = (Config::desktop(RADIUS), presets::PLANET.blueprint());
    let mut memory = vec![0; config.words()];
    let mut workspace = vec![0; Mesher::workspace_words(blueprint.height())];
    let mut quads = Vec::new();
    Work::new(SEEDS, move || {
        for seed in seeds() {
            let mut world = World::new(&mut memory, &config, seed, blueprint).unwrap();
            let mut mesher = world.palette().mesher(&mut workspace).unwrap();
            world.load_around(ColumnPos::ORIGIN).unwrap();
            while let Some(pos) = world.take_stale_mesh() {
                quads.clear();
                mesher.mesh(Options::DEFAULT, &mut world.surroundings(pos), |it| quads.push(it));
                black_box(&quads);
            }
        }
    })
}
