//! A session that makes ticks as long as they get: it walks, builds, saves, compacts and teleports.

use terrella::{
    Block, Budget, ColumnPos, Config, Seed, World, blueprint::Blueprint, medium::Medium,
    terrain::Target,
};

pub const CONFIG: Config = Config { autosave_ms: 2_000, ..Config::new(4) };

const FRAME_MS: u32 = 17;
const FRAMES_A_BLOCK: i32 = 12;
/// Enough to fill a fifth of an SRAM with one chunk.
const SCATTERED_EDITS: u32 = 1_500;

pub fn run(blueprint: Blueprint, budget: Budget, memory: &mut [u32], chip: &mut dyn Medium) {
    let chip_bytes = chip.geometry().bytes().expect("it is a chip");
    let mut world = World::create(memory, &CONFIG, Seed(1), blueprint, chip).expect("it is blank");
    let log = Block::new(world.block_id("log").expect("every preset has logs"));
    let home = world.spawn().expect("every preset has land").chunk().corner();
    let at = |dx, dz| home.offset(dx, dz).expect("the edge is far");
    let tick = |world: &mut World, player| {
        crate::span(budget, |budget| world.tick(player, FRAME_MS, budget)).expect("the chip works");
    };
    let settle = |world: &mut World, player| {
        tick(world, player);
        while !world.is_loaded() {
            tick(world, player);
        }
    };

    // The first save, and 81 chunks from a cold cache.
    settle(&mut world, home);

    // One large record, rewritten until the log has been compacted.
    for edit in 0..SCATTERED_EDITS {
        let pos = at(edit as i32 & 15, edit as i32 >> 4 & 15).at(2 + 9 * (edit >> 8) as u8);
        world.set_block(pos, log).expect("there is room");
    }
    let mut y = 3;
    while world.counters().written_bytes < u64::from(chip_bytes) {
        y = y % 60 + 1;
        world.set_block(at(3, 3).at(y), log.with_waterlogged(true)).expect("there is room");
        world.request_commit();
        while !world.is_saved() {
            tick(&mut world, home);
        }
    }

    // A diagonal walk that leaves edits behind, with autosaves on the way.
    for frame in 0..100 * FRAMES_A_BLOCK {
        let player = at(frame / FRAMES_A_BLOCK, frame / FRAMES_A_BLOCK);
        if frame % FRAMES_A_BLOCK == 0 && world.is_resident(player.chunk()) {
            world.set_top(player, log).expect("there is room");
            world.set_record(0, &frame.to_le_bytes()).expect("there is room");
        }
        tick(&mut world, player);
    }

    // Far away in the middle of a commit, and back to where the saved edits have to be read.
    world.request_commit();
    let far = ColumnPos::new(-900_000_000, 1_000_000_000).expect("it is in the world");
    while !world.is_resident(far.chunk()) {
        tick(&mut world, far);
    }
    settle(&mut world, home);
    assert!(world.block(at(3, 3).at(y)) == Some(log.with_waterlogged(true)));

    // Towns of several sizes, and a dungeon.
    if !blueprint.places().structures().is_empty() {
        for (index, target) in (0..).zip([Target::Town; 5].into_iter().chain([Target::Dungeon])) {
            let place = world.locate(target, at(3_000 * index, 0), 4_096).expect("there is one");
            settle(&mut world, place);
        }
    }
}
