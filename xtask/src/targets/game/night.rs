//! Nightfall, and torches.

use super::gamer::{Arcade, Gamer, Heading, Screen, key};
use crate::targets::report::Report;
use anyhow::Result;

const SEED: &str = "hello";
/// As in the game's `night.rs`.
const DEEPEST: u32 = 11;
/// The frames from the first morning until dusk is near.
const DAY_FRAMES: u32 = 8_800;

/// The entries of the layer of darkness on the screen: how many are clear, and how many are not as dark as
/// the upper left one.
fn lit_squares(gamer: &mut Gamer) -> Result<[usize; 2]> {
    const DARKNESS: u32 = 0x0600_0000 + 30 * 2048;
    gamer.console.hold(0, 40)?;
    let pos = gamer.status()?.pos;
    let map = gamer.console.read_halfwords(DARKNESS, 2048)?;
    let row = |y: i32| {
        (2 * pos[0] - 14..2 * pos[0] + 16).map(move |x| (x & 32) * 32 + (y & 31) * 32 + (x & 31))
    };
    let tiles: Vec<_> = (2 * pos[1] - 9..2 * pos[1] + 11)
        .flat_map(row)
        .map(|at| map[at as usize] & 0x3ff)
        .collect();
    let count = |is_so: &dyn Fn(u16) -> bool| tiles.iter().filter(|&&tile| is_so(tile)).count();
    Ok([count(&|tile| tile == 0), count(&|tile| tile != tiles[0])])
}

/// Puts the torch in hand on the tile that the player faces, after felling a tree or laying a jetty.
fn place_torch(gamer: &mut Gamer) -> Result<()> {
    for preparation in [&[][..], &[key::B], &[key::R, key::A, key::L]] {
        preparation.iter().try_for_each(|&key| gamer.tap(key))?;
        let edits = gamer.status()?.edits;
        gamer.tap(key::A)?;
        if gamer.status()?.edits > edits {
            break;
        }
    }
    Ok(())
}

pub fn light_torches(arcade: &Arcade, report: &mut Report) -> Result<()> {
    let mut gamer = arcade.start(&[], Screen::Seed)?;
    gamer.type_seed(SEED)?;
    gamer.begin()?;
    gamer.console.hold(0, DAY_FRAMES)?;
    let was_day = gamer.status()?.darkness == 0;
    gamer.wait("the night", |status| status.darkness == DEEPEST)?;
    report.holds(
        "game: night falls, and is dark without torches",
        was_day && lit_squares(&mut gamer)? == [0, 0],
    );
    gamer.screenshot("night")?;

    gamer.tap(key::L)?;
    place_torch(&mut gamer)?;
    let lit = lit_squares(&mut gamer)?;
    gamer.screenshot("torch")?;
    for (name, menu) in [("night-map", key::SELECT), ("night-pause", key::START)] {
        gamer.tap(menu)?;
        gamer.console.hold(0, 600)?;
        gamer.screenshot(name)?;
        gamer.tap(key::B)?;
    }
    let is_kept = lit_squares(&mut gamer)? == lit;
    gamer.console.reset()?;
    gamer.await_boot(Screen::World)?;
    let is_kept = is_kept && gamer.status()?.darkness == DEEPEST && lit_squares(&mut gamer)? == lit;
    report.holds(
        "game: a torch lights the night, also after menus and a reset",
        is_kept && lit[0] >= 4 && lit[1] > 150,
    );
    gamer.tap(key::B)?;
    report.holds("game: its light goes with it", lit_squares(&mut gamer)? == [0, 0]);

    // A trail of torches, and then back along it without a pause.
    gamer.tap(key::L)?;
    gamer.console.take_frames_with_holes()?;
    let (start, first_frame) = (gamer.status()?, gamer.console.frames);
    for step in 0..36 {
        gamer.step(Heading::SOUTH_WEST)?;
        if step % 3 == 0 {
            gamer.tap(Heading::SOUTH.keys())?;
            place_torch(&mut gamer)?;
        }
    }
    for turn in 0..110 {
        gamer.steer(Heading::NORTH_EAST)?;
        if turn == 50 {
            gamer.screenshot("torches")?;
        }
    }
    let end = gamer.status()?;
    let dropped = (gamer.console.frames - first_frame).saturating_sub(end.frames - start.frames);
    report.holds(
        "game: a trail of torches is laid by night",
        end.edits >= start.edits + 10 && end.darkness > 0,
    );
    report.at_most("game: among torches: dropped frames", dropped, 0);
    report.at_most(
        "game: among torches: frames with missing ground",
        gamer.console.take_frames_with_holes()?,
        0,
    );
    gamer.console.hold(0, 3_000)?;
    gamer.wait("the morning", |status| status.darkness == 0)?;
    gamer.screenshot("morning")
}
