//! Light in worlds that are loaded around their spawn points.

use crate::{Work, work::cpu_time};
use std::hint::black_box;
use terrella::{
    Block, BlockPos, ChunkPos, Config, Seed, World,
    blueprint::{Blueprint, presets},
    light::Lighter,
    mesh::{Mesher, Options},
};

const SEEDS: i64 = 8;
const RADIUS: u8 = 8;
/// As many as a worker of the pool remembers.
const REMEMBERED_CHUNKS: usize = 256;

fn worlds(blueprint: Blueprint<'static>, radius: u8) -> Vec<World<'static>> {
    let config = Config::new(radius);
    let loaded = |seed| {
        let memory = vec![0; config.words()].leak();
        let mut world = World::new(memory, &config, Seed(seed), blueprint).unwrap();
        let spawn = world.spawn().unwrap();
        world.load_around(spawn).unwrap();
        world
    };
    (0..SEEDS).map(loaded).collect()
}

/// Both channels of every block that has all its neighbours, in the order in which meshes are stale.
/// The lighter starts with nothing, and reads the outer ring too. If it is `forgetful`, it starts so
/// for each chunk.
pub fn blocks(blueprint: Blueprint<'static>, forgetful: bool) -> Work {
    let (worlds, height) = (worlds(blueprint, RADIUS + 1), blueprint.height());
    let count = (2 * usize::from(RADIUS) + 1).pow(2);
    let chunks: Vec<Vec<ChunkPos>> =
        worlds.iter().map(|world| world.stale_meshes().take(count).collect()).collect();
    let (remembered, job) = if forgetful { (9, 1) } else { (REMEMBERED_CHUNKS, count) };
    let mut workspace = vec![0; Lighter::workspace_words(height, remembered)];
    Work::new(worlds.len() * count * height.chunk_blocks(), move || {
        for (world, chunks) in worlds.iter().zip(&chunks) {
            for chunks in chunks.chunks(job) {
                let mut lighter = world.palette().lighter(&mut workspace).unwrap();
                for &pos in chunks {
                    black_box(lighter.light(&mut world.surroundings(pos)));
                }
            }
        }
    })
}

/// On the ground in the middle of the centre chunk.
fn lamp_place(world: &World) -> BlockPos {
    let column = world.centre().corner().offset(8, 8).unwrap();
    column.at(world.tile(column).unwrap().floor)
}

fn nine(world: &World) -> impl Iterator<Item = ChunkPos> + use<> {
    let centre = world.centre();
    (0..9).map(move |index| centre.offset(index % 3 - 1, index / 3 - 1).unwrap())
}

fn mesher(world: &World) -> Mesher<'static> {
    world.palette().mesher(vec![0; Mesher::workspace_words(world.height())].leak()).unwrap()
}

/// Places a lantern on `planet` and makes nine lit meshes, with a lighter that remembers nothing.
pub fn place_a_lamp() -> Work {
    let mut worlds = worlds(presets::PLANET.blueprint(), 2);
    let (mut mesher, mut quads) = (mesher(&worlds[0]), Vec::new());
    let mut workspace = vec![0; Lighter::workspace_words(worlds[0].height(), 25)];
    let lantern = Block::new(worlds[0].block_id("lantern").unwrap());
    Work::self_timed(worlds.len(), move || {
        let place = |world: &mut World| {
            let (mut lighter, at) = (world.lighter(&mut workspace).unwrap(), lamp_place(world));
            world.reset_block(at).unwrap();
            cpu_time(|| {
                world.set_block(at, lantern).unwrap();
                for pos in nine(world) {
                    let blocks = &mut world.surroundings(pos);
                    let light = lighter.light(blocks);
                    quads.clear();
                    mesher.mesh(Options::DEFAULT, blocks, |quad| {
                        light.shade(quad, |piece| quads.push(piece))
                    });
                    black_box(&quads);
                }
            })
        };
        worlds.iter_mut().map(place).sum()
    })
}

/// The same nine chunks without light.
pub fn nine_unlit_meshes() -> Work {
    let worlds = worlds(presets::PLANET.blueprint(), 2);
    let (mut mesher, mut quads) = (mesher(&worlds[0]), Vec::new());
    Work::new(worlds.len(), move || {
        for (world, pos) in worlds.iter().flat_map(|world| nine(world).map(move |pos| (world, pos)))
        {
            quads.clear();
            mesher.mesh(Options::DEFAULT, &mut world.surroundings(pos), |quad| quads.push(quad));
            black_box(&quads);
        }
    })
}
