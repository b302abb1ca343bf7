//! A minute and a night in a living world.

use check::Digest;
use terrella::item::ItemStack;
use terrella::life::{Body, Life, LifeConfig, Locker, Steering, Survivor, Walker};
use terrella::{Block, BlockPos, Budget, Config, Face, Seed, World, blueprint::presets};

const CONFIG: Config = Config { edits: 256, derived: 256, update_bytes: 0, ..Config::new(1) };
const SIZES: LifeConfig = LifeConfig { entities: 16, wild: 8, flow: 256, ..LifeConfig::HANDHELD };

#[inline(never)]
pub fn check(seed: Seed, memory: &mut [u32]) {
    let (memory, rest) = memory.split_at_mut(CONFIG.words());
    let world = &mut World::new(memory, &CONFIG, seed, presets::PLANET.blueprint());
    play(world.as_mut().expect("the memory is enough"), rest).print("life", "planet", "session");
}

#[inline(never)]
fn play(world: &mut World, memory: &mut [u32]) -> Digest {
    let life = &mut Life::new(memory, &SIZES, world).expect("the memory is enough");
    let start = world.spawn().expect("the planet has land");
    world.load_around(start).expect("there is no medium");
    let beside = |world: &World, dx: i32, rise: u8| -> BlockPos {
        let column = start.offset(dx, 1).expect("it is near the origin");
        column.at(world.tile(column).expect("it is resident").height + rise)
    };
    let locker = Locker::Records { bag: 0, state: 1 };
    let survivors = &mut [Survivor::new(world, locker, 9, beside(world, 0, 0))];
    let item = |world: &World, name| world.palette().item_id(name).expect("the planet has it");
    for (dx, rise, name) in
        [(2, 0, "water"), (7, 0, "lava"), (-2, 3, "sand"), (-3, 0, "wheat_sprout")]
    {
        let block =
            Block::new(world.block_id(name).expect("the planet has it")).with_facing(Face::North);
        world.set_block(beside(world, dx, rise), block).expect("it is resident");
    }
    for (dx, name) in [(-6, "zombie"), (-4, "deer")] {
        life.spawn(world, beside(world, dx, 0), item(world, name)).expect("the pool has room");
    }
    let gems = ItemStack::new(item(world, "gem"), 9);
    life.drop_items(world, beside(world, -1, 5), gems).expect("the pool has room");

    let (mut digest, mut walker) = (Digest::NEW, Walker::default());
    for frame in 0..60 {
        let steering =
            Steering { east: -Walker::SPEED / 4, up: frame % 8 == 0, ..Steering::default() };
        walker.walk(world, &mut survivors[0], steering, 60);
        let (elapsed_ms, budget) =
            (if frame == 30 { 260_000 } else { 200 }, &mut Budget::new(2_500));
        world.tick(start, elapsed_ms, &mut Budget::default()).expect("there is no medium");
        life.update(world, survivors, budget);
        digest.add(budget.spent_units());
        survivors[0].feet().units().into_iter().for_each(|units| digest.add(units as u32));
        for entity in life.entities(world) {
            entity
                .position(world.clock_ms())
                .units()
                .into_iter()
                .for_each(|units| digest.add(units as u32));
            digest.add(match entity.body {
                Body::Item(stack) => stack.count(),
                Body::Creature { health, .. } => health,
            });
        }
    }
    let edits = world.chunk(start.chunk()).expect("it is resident").edits();
    edits.flat_map(|edit| edit.words()).for_each(|word| digest.add(word));
    world.records().iter().flat_map(|(_, bytes)| bytes).for_each(|&byte| digest.add(byte));
    digest
}
