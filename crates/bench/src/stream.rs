//! A world that streams `continent` around a player.

use crate::{Work, work::cpu_time};
use std::{
    num::NonZeroUsize,
    thread,
    time::{Duration, Instant},
};
use terrella::{Budget, ColumnPos, Config, Seed, World, blueprint::presets};
use terrella_host::pool::Pool;

const FRAME_MS: u32 = 16;

pub fn continent<'a>(memory: &'a mut [u32], config: &Config, seed: i64) -> World<'a> {
    World::new(memory, config, Seed(seed), presets::CONTINENT.blueprint()).unwrap()
}

/// Ticks at the default budget for the chunks that a walk west from (`start`, `start`) brings in.
/// Each radius covers about as much ground, over enough seeds to even out land and sea.
pub fn walk(radius: u8, start: i32) -> Work {
    const SEEDS: i64 = 8;
    let config = Config::desktop(radius);
    let abreast = 2 * i32::from(radius) + 1;
    let steps = 1620 / abreast;
    let mut memory = vec![0; config.words()];
    let place = move |step: i32| ColumnPos::new(start - 16 * step, start).unwrap();
    Work::self_timed((abreast * steps) as usize * SEEDS as usize, move || {
        let time = |seed| {
            let mut world = continent(&mut memory, &config, seed);
            world.load_around(place(0)).unwrap();
            cpu_time(|| {
                for player in (1..=steps).map(place) {
                    while world.centre() != player.chunk() || !world.is_loaded() {
                        world.tick(player, FRAME_MS, &mut Budget::default()).unwrap();
                    }
                }
            })
        };
        (0..SEEDS).map(time).sum()
    })
}

/// Generates and meshes radius 16 in a pool, by the clock on the wall.
pub fn load_with_workers(workers: usize) -> Work {
    let config = Config::desktop(16);
    let mut memory = vec![0; config.words()];
    Work::self_timed(33 * 33, move || {
        let mut world = continent(&mut memory, &config, 1);
        let player = world.spawn().unwrap();
        thread::scope(|scope| {
            let start = Instant::now();
            let mut pool =
                Pool::scoped(scope, &mut world, NonZeroUsize::new(workers).unwrap()).unwrap();
            loop {
                world.tick(player, 1, &mut Budget::default()).unwrap();
                pool.update(&mut world);
                if pool.is_idle(&world) {
                    return start.elapsed();
                }
                // As a frame waits for the screen, and leaves its core to the workers.
                thread::sleep(Duration::from_millis(1));
            }
        })
    })
}
