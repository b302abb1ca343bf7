//! A 2D `classic` game of radius 1 on the micro:bit, which walks, edits, saves and reopens.
//!
//! It also links all the rest of generation, streaming and saves, so that their code is weighed.
#![no_std]
#![no_main]

mod rest;

use core::hint::black_box as opaque;
use terrella::{
    Block, Budget, ColumnPos, Config, Seed, World,
    blueprint::{Blueprint, presets},
    medium::{Flash, Medium},
};

const CONFIG: Config = Config::tiny(1);
const FRAMES: i32 = 600;
const PLAYER: u8 = 0;

board::program!(main);

fn main() {
    board::stack::paint();
    let memory = board::static_words!(CONFIG.words());
    let flash = &mut Flash::new(board::Flash);
    let blueprint = opaque(presets::CLASSIC.blueprint());
    let (start, log) = play(memory, blueprint, flash);
    come_back(memory, blueprint, flash, start, log);
    if opaque(false) {
        rest::link(memory, &CONFIG, flash);
    }
    check::figure("stack", board::stack::peak_bytes());
}

/// Walks east and leaves a log on every eighth tile.
#[inline(never)]
fn play(memory: &mut [u32], blueprint: Blueprint, flash: &mut dyn Medium) -> (ColumnPos, Block) {
    let Ok(seed) = Seed::from_text(opaque(check::SEED_TEXT)) else { panic!() };
    let Ok(world) = &mut World::open_or_create(memory, &CONFIG, seed, blueprint, flash) else {
        panic!()
    };
    let (Ok(start), Some(log)) = (world.spawn(), world.block_id("log")) else { panic!() };
    assert!(world.load_around(start).is_ok());
    for frame in 0..FRAMES {
        let Ok(player) = start.offset(frame / 12, 0) else { panic!() };
        assert!(world.tick(player, 17, &mut Budget::default()).is_ok());
        while let Some(changed) = world.take_changed_tiles() {
            opaque(world.transition_mask(changed.corner, &|a, b| a.terrain == b.terrain));
        }
        if frame % (8 * 12) == 0 {
            assert!(world.clear_feature(player).is_ok());
            assert!(world.set_top(player, log.into()).is_ok());
            assert!(world.set_record(PLAYER, &frame.to_le_bytes()).is_ok());
        }
    }
    assert!(world.commit().is_ok());
    (start, log.into())
}

#[inline(never)]
fn come_back(
    memory: &mut [u32],
    blueprint: Blueprint,
    flash: &mut dyn Medium,
    start: ColumnPos,
    log: Block,
) {
    let Ok(world) = &mut World::open(memory, &CONFIG, blueprint, flash) else { panic!() };
    assert!(world.load_around(start).is_ok());
    assert!(world.tile(start).is_some_and(|tile| tile.top == log));
    assert!(world.record(PLAYER).is_some());
}
