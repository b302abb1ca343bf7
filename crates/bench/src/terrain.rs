//! Whole chunks along a walk, with every block filled in.

use crate::{Work, noise::fastnoise_value};
use std::hint::black_box;
use terrella::{
    Block, Budget, ChunkPos, ColumnPos, Palette, Progress, Seed, Surroundings,
    blueprint::{Blueprint, Setting, Source, presets},
    chunk::Chunk,
    light::Lighter,
    terrain::{Cache, Generator, Search, Target},
};

const SEEDS: usize = 4;
/// Chunks abreast, as at radius 4, and steps of a chunk eastward.
const WIDTH: i32 = 9;
const STEPS: i32 = 64;
const CHUNKS: usize = (WIDTH * STEPS) as usize;

fn walk() -> impl Iterator<Item = ChunkPos> {
    (0..STEPS).flat_map(|x| (0..WIDTH).map(move |z| ChunkPos::new(x, z).unwrap()))
}

/// Every walk starts with a cold generator.
pub fn ours(blueprint: Blueprint<'static>) -> Work {
    let mut workspace = vec![0; Generator::workspace_words(&blueprint, Cache::Desktop)];
    let (mut chunk, mut blocks) =
        (Chunk::EMPTY, vec![Block::AIR; blueprint.height().chunk_blocks()]);
    Work::new(SEEDS * CHUNKS, move || {
        for seed in (0..).map(Seed).take(SEEDS) {
            let mut generator = Generator::new(seed, blueprint, &mut workspace).unwrap();
            for pos in walk() {
                generator.generate(pos, &mut chunk);
                generator.blocks().fill_chunk(&chunk, &|_| false, black_box(&mut blocks));
            }
        }
    })
}

/// The same walk with both channels of light in every block. It also generates the ring of chunks
/// that their light depends on, and counts only the lit ones.
pub fn ours_lit(blueprint: Blueprint<'static>) -> Work {
    const ABREAST: usize = WIDTH as usize + 2;
    let height = blueprint.height();
    let mut workspace = vec![0; Generator::workspace_words(&blueprint, Cache::Desktop)];
    let mut light_workspace = vec![0; Lighter::workspace_words(height, 3 * ABREAST)];
    let mut blocks = vec![Block::AIR; height.chunk_blocks()];
    // The last three steps.
    let mut chunks = vec![[Chunk::EMPTY; ABREAST]; 3];
    // Each walk leads through a town, so that it is over land and has structures to build.
    let starts: Vec<_> = (0..SEEDS as i64)
        .map(|seed| {
            let mut generator = Generator::new(Seed(seed), blueprint, &mut workspace).unwrap();
            let mut search = Search::new(Target::Town, ColumnPos::ORIGIN, 32_768);
            let Progress::Done(Ok(town)) =
                search.resume(&mut generator, &mut { Chunk::EMPTY }, &mut { Budget::UNLIMITED })
            else {
                panic!("the seed {seed} has no town")
            };
            (Seed(seed), town.chunk().offset(-STEPS / 2, -WIDTH / 2).unwrap())
        })
        .collect();
    Work::new(SEEDS * CHUNKS, move || {
        for &(seed, start) in &starts {
            let mut generator = Generator::new(seed, blueprint, &mut workspace).unwrap();
            let palette = Palette::new(seed, blueprint);
            let mut lighter = palette.lighter(&mut light_workspace).unwrap();
            for ahead in -1..=STEPS {
                for (z, chunk) in (-1..).zip(&mut chunks[ahead.rem_euclid(3) as usize]) {
                    generator.generate(start.offset(ahead, z).unwrap(), chunk);
                }
                for z in (0..WIDTH).filter(|_| ahead > 0) {
                    let view = |dx: i32, dz: i32| {
                        let step = &chunks[(ahead - 1 + dx).rem_euclid(3) as usize];
                        palette.view(&step[(z + 1 + dz) as usize], &[])
                    };
                    view(0, 0).fill(black_box(&mut blocks));
                    black_box(lighter.light(&mut Surroundings::new(|dx, dz| Some(view(dx, dz)))));
                }
            }
        }
    })
}

pub fn classic_without_trees() -> Blueprint<'static> {
    let index = presets::ALL.iter().position(|&preset| preset == presets::CLASSIC).unwrap();
    let source = Source { resources: &[], ..presets::SOURCES[index] };
    source.encode(vec![0; source.encoded_len()].leak()).unwrap()
}

/// `classic` as one would write it plainly on a float library.
pub fn classic_on_fastnoise() -> Work {
    let blueprint = presets::CLASSIC.blueprint();
    let [grass, sand, snow, stone, water] = ["grass", "sand", "snow", "stone", "water"]
        .map(|name| Block::new(blueprint.block_id(name).unwrap()));
    let water_level = blueprint.setting(Setting::WaterLevel) as usize;
    let fields =
        [fastnoise_value(1, 0.02, 4), fastnoise_value(2, 0.005, 3), fastnoise_value(3, 0.005, 3)];
    let mut blocks = vec![Block::AIR; blueprint.height().chunk_blocks()];
    Work::new(CHUNKS, move || {
        for corner in walk().map(ChunkPos::corner) {
            blocks.fill(Block::AIR);
            for (index, column) in (0..).zip(blocks.chunks_exact_mut(64)) {
                let (x, z) = ((corner.x() + index % 16) as f32, (corner.z() + index / 16) as f32);
                let [hills, warmth, humidity] =
                    fields.each_ref().map(|field| field.get_noise_2d(x, z) * 0.5 + 0.5);
                let (top, depth, lift) = match (warmth, humidity) {
                    (0.55.., ..0.45) => (sand, 4, 3.0),
                    (0.55.., 0.55..) => (grass, 1, -3.0),
                    (..0.40, 0.55..) => (snow, 1, -1.0),
                    (..0.40, ..0.45) => (snow, 1, 1.0),
                    _ => (grass, 1, 0.0),
                };
                let height = (10.0 + 50.0 * hills + lift).clamp(1.0, 60.0) as usize;
                column[..height].fill(stone);
                column[height.saturating_sub(depth)..height].fill(top);
                column[height..water_level.max(height)].fill(water);
            }
            black_box(&mut blocks);
        }
    })
}
