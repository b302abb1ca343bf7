//! A 2D game on the micro:bit, which walks, edits, saves and reopens. It is weighed in three builds.
//!
//! With the feature `classic` or `continent` it plays that preset, and the engine has nothing else. With
//! `whole` it plays `classic`, and also links all the rest of generation, streaming and saves.
#![no_std]
#![no_main]

#[cfg(feature = "whole")]
mod rest;

use core::hint::black_box as opaque;
use terrella::{
    Budget, ColumnPos, Config, Seed, World,
    blueprint::{Blueprint, presets},
    medium::{Flash, Medium},
};

#[cfg(not(feature = "continent"))]
const GAME: (Blueprint, Config) = (presets::CLASSIC.blueprint(), Config::tiny(1));
#[cfg(feature = "continent")]
const GAME: (Blueprint, Config) = {
    let generator_bytes = terrella::terrain::Cache::Small.words() as u32 * 4;
    (presets::CONTINENT.blueprint(), Config { generator_bytes, ..Config::tiny(1) })
};
const CONFIG: Config = GAME.1;
const FRAMES: i32 = 600;
const PLAYER: u8 = 0;

board::program!(main);

fn main() {
    board::stack::paint();
    let memory = board::static_words!(CONFIG.words());
    let flash = &mut Flash::with_range(board::Flash, board::Flash::SAVE_AREA);
    let start = with_world(memory, flash, &mut play);
    with_world(memory, flash, &mut |world| come_back(world, start));
    #[cfg(feature = "whole")]
    if opaque(false) {
        rest::link(memory, &CONFIG, flash);
    }
    check::figure("stack", board::stack::peak_bytes());
}

/// Keeps the world in a frame of its own, so that opening does not pay for the game's variables.
#[inline(never)]
fn with_world(
    memory: &mut [u32],
    flash: &mut dyn Medium,
    session: &mut dyn FnMut(&mut World) -> ColumnPos,
) -> ColumnPos {
    let (seed, blueprint) = opaque((Seed(7), GAME.0));
    let Ok(world) = &mut World::open_or_create(memory, &CONFIG, seed, blueprint, flash) else {
        panic!()
    };
    session(world)
}

/// Walks east and leaves a log on every eighth tile.
fn play(world: &mut World) -> ColumnPos {
    let (Ok(start), Some(log)) = (world.spawn(), world.blueprint().block_id("log")) else {
        panic!()
    };
    assert!(world.load_around(start).is_ok());
    for frame in 0..FRAMES {
        let Ok(player) = start.offset(frame / 12, 0) else { panic!() };
        assert!(world.tick(player, 17, &mut Budget::default()).is_ok());
        while let Some(changed) = world.take_changed_tiles() {
            opaque(world.tile(changed.corner));
        }
        if frame % (8 * 12) == 0 {
            assert!(world.clear_feature(player).is_ok());
            assert!(world.set_top(player, log.into()).is_ok());
            assert!(world.set_record(PLAYER, &frame.to_le_bytes()).is_ok());
        }
    }
    assert!(world.commit().is_ok());
    start
}

fn come_back(world: &mut World, start: ColumnPos) -> ColumnPos {
    assert!(world.load_around(start).is_ok());
    assert!(world.tile(start).map(|tile| tile.top.id()) == world.blueprint().block_id("log"));
    assert!(world.record(PLAYER).is_some());
    start
}
