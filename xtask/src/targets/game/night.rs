//! Nightfall, torches, and the creatures of the dark.

use super::gamer::{Gamer, Heading, Screen, key};
use super::scout::Scout;
use crate::targets::report::Report;
use anyhow::Result;

/// The darkness of midnight, in 16ths.
const DEEPEST: u32 = 11;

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

/// Puts a torch on a tile beside the player that takes one.
fn place_torch(gamer: &mut Gamer) -> Result<bool> {
    let edits = gamer.status()?.edits;
    for heading in [Heading::SOUTH, Heading::EAST, Heading::NORTH] {
        gamer.face(heading)?;
        gamer.tap(key::A)?;
        if gamer.status()?.edits > edits {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The player has a sword, twelve torches, and eight planks.
pub fn last_the_night(gamer: &mut Gamer, report: &mut Report) -> Result<()> {
    let was_day = gamer.status()?.darkness == 0;
    gamer.guard("the night", |status| status.darkness == DEEPEST)?;
    let is_dark = was_day && lit_squares(gamer)? == [0, 0];
    report.holds("game: night falls, and is dark without torches", is_dark);
    gamer.screenshot("night")?;
    light_a_torch(gamer, report)?;
    fight_and_die(gamer, report)?;

    // A trail of torches, and then back along it without a pause.
    let laid = gamer.smoothly("among torches", report, |gamer| {
        let mut laid = 0;
        gamer.choose("torch")?;
        for step in 0..36 {
            gamer.step(Heading::SOUTH_WEST)?;
            laid += u32::from(step % 3 == 0 && place_torch(gamer)?);
        }
        for turn in 0..110 {
            gamer.steer(Heading::NORTH_EAST)?;
            if turn == 50 {
                gamer.screenshot("torches")?;
            }
        }
        Ok(laid)
    })?;
    let is_laid = laid >= 10 && gamer.status()?.darkness > 0;
    report.holds("game: a trail of torches is laid by night", is_laid);

    let is_safe = gamer.smoothly("behind walls until morning", report, |gamer| {
        // Far from the torches, where the creatures come.
        (0..170).try_for_each(|_| gamer.steer(Heading::NORTH).map(drop))?;
        gamer.console.hold(0, 14)?;
        gamer.choose("planks")?;
        for heading in Heading::STRAIGHT {
            gamer.face(heading)?;
            (0..2).try_for_each(|_| gamer.press_a())?;
        }
        let walled_in = gamer.status()?;
        gamer.wait("a siege", |status| status.shown_creatures > 0)?;
        gamer.console.hold(0, 240)?;
        gamer.screenshot("shelter")?;
        while gamer.status()?.darkness > 0 && gamer.status()?.health > 0 {
            gamer.console.hold(0, 60)?;
        }
        Ok(walled_in.darkness == DEEPEST && gamer.status()?.health >= walled_in.health)
    })?;
    report.holds("game: walls keep the night's creatures out until morning", is_safe);
    gamer.screenshot("morning")
}

fn light_a_torch(gamer: &mut Gamer, report: &mut Report) -> Result<()> {
    gamer.choose("torch")?;
    place_torch(gamer)?;
    let lit = lit_squares(gamer)?;
    gamer.screenshot("torch")?;
    for (name, menu, frames) in [("night-map", key::SELECT, 600), ("night-pause", key::START, 60)] {
        gamer.tap(menu)?;
        gamer.console.hold(0, frames)?;
        gamer.screenshot(name)?;
        gamer.close_page()?;
    }
    let is_kept = lit_squares(gamer)? == lit;
    gamer.console.reset()?;
    gamer.await_boot(Screen::World)?;
    let is_kept = is_kept && gamer.status()?.darkness == DEEPEST && lit_squares(gamer)? == lit;
    report.holds(
        "game: a torch lights the night, also after menus and a reset",
        is_kept && lit[0] >= 4 && lit[1] > 150,
    );
    gamer.dig()?;
    report.holds("game: its light goes with it", lit_squares(gamer)? == [0, 0]);
    Ok(())
}

fn fight_and_die(gamer: &mut Gamer, report: &mut Report) -> Result<()> {
    let items = gamer.status()?.items;
    let last = gamer.smoothly("fighting, and dying", report, |gamer| {
        gamer.guard("a creature's loot", |status| status.items > items)?;
        let health = gamer.status()?.health;
        gamer.wait("a blow", |status| status.health < health)?;
        gamer.console.hold(0, 20)?;
        gamer.screenshot("attacked")?;
        gamer.await_screen(Screen::Dead)?;
        gamer.status()
    })?;
    gamer.console.hold(0, 4)?;
    gamer.screenshot("dead")?;
    gamer.tap(key::A)?;
    gamer.await_screen(Screen::World)?;
    gamer.console.hold(0, 2)?;
    let woken = gamer.status()?;
    let is_new = woken.health == 20 && woken.items == 0;
    report.holds("game: a creature is killed for its loot, and another kills the player", is_new);
    Scout::default().approach(gamer, last.pos)?;
    gamer.guard("the dropped bag", |status| status.items >= last.items)?;
    report.holds(
        "game: after waking at home, the bag is picked up again",
        gamer.status()?.health > 0,
    );
    Ok(())
}
