//! A town with its sign and houses, and a dungeon with its chests.

use super::{
    gamer::{Arcade, Gamer, Heading, Screen, Shelter, key},
    saves::{CommandLine, nearest},
    scout::Scout,
};
use crate::targets::report::Report;
use anyhow::{Context, Result};

/// A large town lies near the spawn point of the one, and a dungeon near that of the other.
const TOWN_SEED: &str = "by";
const DUNGEON_SEED: &str = "keep";
/// From that town's centre to beyond its edge.
const TOWN_BLOCKS: i32 = 60;

/// Presses A, and returns the line that this brings up.
fn press_a(gamer: &mut Gamer) -> Result<String> {
    gamer.tap(key::A)?;
    gamer.console.hold(0, 10)?;
    gamer.said()
}

/// Waits for a save, and cuts the power. Returns whether the game shows the same again.
fn resumes(gamer: &mut Gamer) -> Result<bool> {
    let (sight, before) = (gamer.sight()?, gamer.status()?);
    // The skeletons leave no time for an autosave.
    if before.shelter == Shelter::Dungeon as u32 {
        gamer.save()?;
    } else {
        gamer.console.hold(0, 7 * 60)?;
    }
    gamer.console.reset()?;
    gamer.await_boot(Screen::World)?;
    let after = gamer.status()?;
    Ok(gamer.sight()? == sight && after.shelter == before.shelter)
}

pub fn visit_a_town(arcade: &Arcade, cli: &CommandLine, report: &mut Report) -> Result<()> {
    let places = cli.rows("places", TOWN_SEED, cli.locate(TOWN_SEED, "town")?, 2, "")?;
    let town = nearest(&places, "town", [0, 0])?;
    let heights = format!(" --heights {}..{}", town.y - 6, town.y + 6);
    let blocks = cli.rows("blocks", TOWN_SEED, town.pos, TOWN_BLOCKS, &heights)?;
    let (sign, chest) = (nearest(&blocks, "sign", [0, 0])?, nearest(&blocks, "chest", town.pos)?);
    let (gamer, scout) = (&mut arcade.begin(TOWN_SEED)?, &mut Scout::default());

    // The main streets cross at a corner of chunks, and lanes follow every second border from there.
    let crossing = town.pos.map(|at| (at + 8) & !15);
    gamer.smoothly("to a town and through it", report, |gamer| {
        for (index, [dx, dz]) in [[32, 32], [32, 0], [32, -32], [0, -32], [0, 0]].iter().enumerate()
        {
            scout.approach(gamer, [crossing[0] + dx, crossing[1] + dz])?;
            gamer.screenshot(&format!("town-{index}"))?;
        }
        scout.approach(gamer, sign.pos)
    })?;
    let is_named = gamer.said()? == format!("{}  town", town.name);
    let is_signed = press_a(gamer)? == town.name;
    gamer.screenshot("town-sign")?;
    report.holds("game: a town's name shows on entering, and on its sign", is_named && is_signed);

    gamer.smoothly("into a house", report, |gamer| scout.approach(gamer, chest.pos))?;
    let is_inside = gamer.status()?.shelter == Shelter::Roof as u32;
    let has_found = gamer.loot("house-chest")? > 0;
    gamer.screenshot("house")?;
    report.holds(
        "game: a house is entered and its chest looted, and a save resumes in it",
        is_inside && has_found && resumes(gamer)?,
    );
    scout.approach(gamer, crossing)?;
    let is_outside = gamer.status()?.shelter == Shelter::Sky as u32;
    report.holds("game: its roof is back once it is left", is_outside);

    gamer.tap(key::SELECT)?;
    gamer.await_screen(Screen::Map)?;
    gamer.console.hold(0, 600)?;
    gamer.screenshot("map")?;
    // Keys are read only between two chunks while the map is being drawn.
    gamer.console.hold(key::B, 30)?;
    gamer.await_screen(Screen::World).map(drop)
}

/// Steps onto stairs, and waits for the level that they lead to.
fn take_stairs(gamer: &mut Gamer, stairs: [i32; 2]) -> Result<()> {
    let pos = gamer.status()?.pos;
    let heading = Heading::along([stairs[0] - pos[0], stairs[1] - pos[1]]);
    gamer.console.hold(heading.context("the player is on the stairs")?.keys(), 8)?;
    gamer.await_screen(Screen::World)?;
    gamer.console.hold(0, 4)
}

pub fn loot_a_dungeon(arcade: &Arcade, cli: &CommandLine, report: &mut Report) -> Result<()> {
    let places = cli.rows("places", DUNGEON_SEED, cli.locate(DUNGEON_SEED, "dungeon")?, 2, "")?;
    let door = nearest(&places, "dungeon", [0, 0])?;
    let heights = format!(" --heights {0}..{0}", door.y - 1);
    let floor = cli.rows("blocks", DUNGEON_SEED, door.pos, 9, &heights)?;
    let stairs = nearest(&floor, "stone_slab", door.pos)?.pos;
    let heights = format!(" --heights ..{}", door.y - 8);
    let rooms = cli.rows("blocks", DUNGEON_SEED, stairs, 32, &heights)?;
    let chest = nearest(&rooms, "chest", stairs)?.pos;
    let (gamer, scout) = (&mut arcade.begin(DUNGEON_SEED)?, &mut Scout::default());

    let outside = [0, 1].map(|axis| door.pos[axis] + 2 * (door.pos[axis] - stairs[axis]).signum());
    gamer.smoothly("to a dungeon", report, |gamer| scout.approach(gamer, outside))?;
    gamer.screenshot("dungeon-gate")?;
    scout.approach(gamer, stairs)?;
    gamer.screenshot("dungeon-stairs")?;
    report.holds("game: a dungeon's name shows at its gate", gamer.said()?.starts_with(&door.name));
    take_stairs(gamer, stairs)?;
    gamer.screenshot("dungeon-landing")?;

    let scout = &mut Scout::default();
    scout.avoid(stairs);
    gamer.smoothly("through its rooms", report, |gamer| scout.approach(gamer, chest))?;
    let is_below = gamer.status()?.shelter == Shelter::Dungeon as u32;
    let has_found = gamer.loot("dungeon-chest")? > 0;
    gamer.screenshot("dungeon")?;
    report.holds("game: a dungeon's chest fills the bag", is_below && has_found);
    report.holds("game: a save resumes in the dungeon, with the bag", resumes(gamer)?);
    let is_empty = gamer.loot("empty-chest")? == 0;
    report.holds("game: after the reset, the chest is still empty", is_empty);

    gamer.open_page(Screen::Bag)?;
    gamer.screenshot("bag")?;
    gamer.close_page()?;

    scout.approach(gamer, stairs)?;
    take_stairs(gamer, stairs)?;
    Scout::default().approach(gamer, [stairs[0] + 12, stairs[1] + 12])?;
    let is_out = gamer.status()?.shelter == Shelter::Sky as u32;
    report.holds("game: its stairs lead out again", is_out && resumes(gamer)?);
    Ok(())
}
