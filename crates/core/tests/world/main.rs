//! The world, as a game uses it.

mod batches;
mod damage;
mod items;
mod limits;
mod loot;
mod names;
mod room;
mod saving;
mod slots;
mod streaming;
mod tiles;
mod updates;
mod viewers;

use terrella::blueprint::{BlockDef, Blueprint, ItemDef, Shape, Source, presets};
use terrella::medium::Sram;
use terrella::{Block, BlockPos, Budget, ChunkPos, ColumnPos, Config, OpenError, Seed, World};
use terrella::{EditError, Feature, Tile, TileRect};

const SEED: Seed = Seed(20240601);
const CLASSIC: Blueprint = presets::CLASSIC.blueprint();
const CONTINENT: Blueprint = presets::CONTINENT.blueprint();
const CLASSIC_SOURCE: Source = presets::SOURCES[1];

fn column(x: i32, z: i32) -> ColumnPos {
    ColumnPos::new(x, z).unwrap()
}

fn at(x: i32, y: i32, z: i32) -> BlockPos {
    BlockPos::new(x, y, z).unwrap()
}

fn chunk(x: i32, z: i32) -> ChunkPos {
    ChunkPos::new(x, z).unwrap()
}

fn block(world: &World, name: &str) -> Block {
    world.block_id(name).unwrap().into()
}

fn name_at<'a>(world: &World<'a>, pos: BlockPos) -> &'a str {
    world.block_def(world.block(pos).unwrap().id()).name
}

fn put(world: &mut World, pos: BlockPos, name: &str) {
    world.set_block(pos, block(world, name)).unwrap();
}

fn built(source: &Source) -> Blueprint<'static> {
    source.encode(vec![0; source.encoded_len()].leak()).unwrap()
}

/// `classic` with more blocks and items, which are listed in this order. It is no preset, so a save
/// keeps a copy of it.
fn version(extras: &[&'static str]) -> Blueprint<'static> {
    let (mut blocks, mut items) = (CLASSIC_SOURCE.blocks.to_vec(), CLASSIC_SOURCE.items.to_vec());
    for &name in extras {
        blocks.push(BlockDef { name, drop: None, ..blocks[2] });
        items.push(ItemDef { name, stack: 9, places: None });
    }
    built(&Source { blocks: &blocks, items: &items, ..CLASSIC_SOURCE })
}

/// The first column from the spawn on whose tile is `wanted`. The world is loaded around it.
fn find(world: &mut World, wanted: impl Fn(ColumnPos, Tile) -> bool) -> ColumnPos {
    let spawn = world.spawn().unwrap();
    for centre in (0..2000).map(|step| spawn.offset(step % 40 * 16, step / 40 * -16).unwrap()) {
        world.load_around(centre).unwrap();
        let mut columns =
            TileRect { corner: centre.chunk().corner(), width: 16, depth: 16 }.columns();
        if let Some(found) = columns.find(|&pos| wanted(pos, world.tile(pos).unwrap())) {
            return found;
        }
    }
    panic!("no such tile");
}

/// Whether a `continent` tile has a tree whose crown reaches into four chunks.
fn is_corner_tree(pos: ColumnPos, tile: Tile) -> bool {
    let Some(Feature::Resource(row)) = tile.feature else { return false };
    let shape = CONTINENT.resources().get(row.into()).unwrap().shape;
    shape == Shape::RoundTree && pos.local().index() == 0
}

/// Memory that was used for something else before.
fn dirty_memory(config: &Config) -> Vec<u32> {
    vec![0xdead_beef; config.words()]
}

/// One frame at the default budget, which it may overshoot by a step at most.
fn frame(world: &mut World, player: ColumnPos, elapsed_ms: u32) {
    let mut budget = Budget::DEFAULT;
    world.tick(player, elapsed_ms, &mut budget).unwrap();
    assert!(budget.spent_units() <= Budget::DEFAULT.units_left() + 250, "{budget:?}");
}

/// Ticks, with the clock stopped, until nothing is left to do.
fn settle(world: &mut World, player: ColumnPos) {
    let mut calm_frames = 0;
    for _ in 0..100_000 {
        frame(world, player, 0);
        calm_frames = if world.is_loaded() && !world.is_saving() { calm_frames + 1 } else { 0 };
        if calm_frames == 8 {
            return;
        }
    }
    panic!("the world never comes to rest");
}

/// Places that are spread over a square of chunks from the origin, each in a column of its own.
fn scattered(side_chunks: i32) -> impl Iterator<Item = BlockPos> {
    let side = side_chunks * 16;
    (0..side * side).map(move |step| {
        let place = step * 7919 % (side * side);
        at(place % side, 1 + place * 31 % 61, place / side)
    })
}

/// A game and its battery SRAM.
#[derive(Clone)]
struct Console {
    config: Config,
    blueprint: Blueprint<'static>,
    chip: Vec<u8>,
}

impl Console {
    fn new(radius: u8) -> Self {
        Self { config: Config::new(radius), blueprint: CLASSIC, chip: vec![0x5a; 32 * 1024] }
    }

    /// Switches on, plays from the origin, and switches off without saving.
    fn play<T>(&mut self, session: impl FnOnce(&mut World) -> T) -> T {
        self.try_play(session).unwrap()
    }

    fn try_play<T>(&mut self, session: impl FnOnce(&mut World) -> T) -> Result<T, OpenError> {
        let (memory, sram) = (&mut dirty_memory(&self.config), &mut Sram::new(&mut self.chip));
        let mut world = World::open_or_create(memory, &self.config, SEED, self.blueprint, sram)?;
        world.load_around(ColumnPos::ORIGIN).unwrap();
        Ok(session(&mut world))
    }

    /// The same, and saves at the end.
    fn save<T>(&mut self, session: impl FnOnce(&mut World) -> T) -> T {
        self.play(|world| {
            let result = session(world);
            world.commit().unwrap();
            result
        })
    }
}

/// Plays in a world without a medium, from the origin.
fn unsaved<T>(config: Config, blueprint: Blueprint, session: impl FnOnce(&mut World) -> T) -> T {
    let mut memory = dirty_memory(&config);
    let mut world = World::new(&mut memory, &config, SEED, blueprint).unwrap();
    world.load_around(ColumnPos::ORIGIN).unwrap();
    session(&mut world)
}

fn blocks_of(world: &World, pos: ChunkPos) -> Vec<Block> {
    let mut blocks = vec![Block::AIR; world.height().chunk_blocks()];
    world.chunk(pos).unwrap().fill(&mut blocks);
    blocks
}
