//! A first day from empty hands to a harvest, and a farm that is as busy as the game allows.

use super::gamer::{Arcade, Gamer, Heading, Screen, key};
use super::saves::{CommandLine, nearest};
use super::scout::Scout;
use crate::targets::report::Report;
use anyhow::Result;

/// A river runs past its spawn point, and this is a tile of it beside the bank.
const SEED: &str = "hello";
const RIVER: [i32; 2] = [1, 0];
const TREES: usize = 3;
const CROPS: u32 = 3;
/// Enough for a furnace, a sword and a pickaxe.
const STONES: u32 = 13;
const RIPENING_FRAMES: u32 = 130 * 60;
const SMELTING_FRAMES: u32 = 15 * 60;

/// Digs, and returns how many of an item the game says that this has given.
fn dig_for(gamer: &mut Gamer, item: &str) -> Result<u32> {
    gamer.dig()?;
    let said = gamer.said()?;
    let mut gains = said.split('+').filter_map(|gain| gain.trim().split_once(' '));
    Ok(gains.find(|gain| gain.1 == item).map_or(Ok(0), |gain| gain.0.parse())?)
}

pub fn spend_the_first_day<'a>(
    arcade: &'a Arcade,
    cli: &CommandLine,
    report: &mut Report,
) -> Result<Gamer<'a>> {
    let mut gamer = arcade.begin(SEED)?;
    let mut logs = cli.rows("blocks", SEED, RIVER, 48, " --heights 46..49")?;
    let mut claims = Vec::new();
    gamer.smoothly("the first day", report, |gamer| {
        let (scout, mut felled) = (&mut Scout::default(), 0);
        for _ in 0..TREES {
            let tree = nearest(&logs, "log", gamer.status()?.pos)?.pos;
            logs.retain(|row| row.pos != tree);
            scout.approach(gamer, tree)?;
            gamer.console.hold(key::B, 100)?;
            gamer.screenshot("felling")?;
            felled += dig_for(gamer, "log")?;
        }
        gamer.craft(&[("planks", 5), ("stick", 2), ("pickaxe", 1)])?;
        scout.approach(gamer, [RIVER[0], RIVER[1] - 4])?;
        let (field, sown) = sow(gamer)?;
        gamer.face(Heading::NORTH)?;
        let mined = (0..STONES + 4).map(|_| dig_for(gamer, "stone")).sum::<Result<u32>>()?;
        claims.push((
            "trees give logs, and a pickaxe made of them gives stone",
            felled >= 12 && mined >= 12,
        ));
        gamer.craft(&[("furnace", 1), ("stone_sword", 1), ("stone_pickaxe", 1)])?;
        claims.push(("a furnace turns logs into coal for torches", smelt(gamer)?));
        claims.push((
            "a bucket's water spreads, and goes when it is scooped up",
            pour(gamer, scout)?,
        ));

        scout.approach(gamer, field[0])?;
        gamer.console.hold(0, (sown + RIPENING_FRAMES).saturating_sub(gamer.console.frames))?;
        gamer.screenshot("harvest")?;
        let mut wheat = 0;
        for crop in field {
            scout.approach(gamer, crop)?;
            wheat += dig_for(gamer, "wheat")?;
        }
        gamer.craft(&[("bread", 1)])?;
        let hungry = gamer.status()?.food;
        gamer.choose("bread")?;
        gamer.press_a()?;
        claims.push((
            "seeds grow into wheat, and bread feeds",
            wheat >= CROPS && gamer.status()?.food > hungry,
        ));
        Ok(())
    })?;
    claims.iter().for_each(|(claim, is_true)| report.holds(&format!("game: {claim}"), *is_true));
    Ok(gamer)
}

/// Digs up grass until it has seeds, and sows a row. Returns its tiles, and the frame of the last seed.
fn sow(gamer: &mut Gamer) -> Result<(Vec<[i32; 2]>, u32)> {
    let (mut seeds, mut field) = (0, Vec::new());
    while seeds < CROPS {
        gamer.step(Heading::WEST)?;
        seeds += dig_for(gamer, "seeds")?;
    }
    for _ in 0..CROPS {
        gamer.step(Heading::EAST)?;
        gamer.face(Heading::SOUTH)?;
        gamer.build("seeds")?;
        let [x, z] = gamer.status()?.pos;
        field.push([x, z + 1]);
    }
    gamer.screenshot("sown")?;
    Ok((field, gamer.console.frames))
}

fn smelt(gamer: &mut Gamer) -> Result<bool> {
    gamer.face(Heading::EAST)?;
    gamer.build("furnace")?;
    gamer.open_chest()?;
    for item in ["planks", "log"] {
        (0..9).try_for_each(|_| gamer.tap(key::LEFT))?;
        gamer.tap(key::DOWN)?;
        (0..9).try_for_each(|_| gamer.tap(key::LEFT))?;
        gamer.mark(item, key::RIGHT)?;
        gamer.press_a()?;
    }
    gamer.console.hold(0, SMELTING_FRAMES)?;
    gamer.screenshot("furnace")?;
    gamer.tap(key::R)?;
    gamer.console.hold(0, 30)?;
    gamer.close_page()?;
    let items = gamer.status()?.items;
    gamer.craft(&[("torch", 2)])?;
    Ok(gamer.status()?.items == items + 2 * (4 - 2))
}

fn pour(gamer: &mut Gamer, scout: &mut Scout) -> Result<bool> {
    scout.approach(gamer, [RIVER[0], RIVER[1] - 2])?;
    scout.approach(gamer, RIVER)?;
    gamer.choose("bucket")?;
    gamer.press_a()?;
    scout.approach(gamer, [RIVER[0] + 2, RIVER[1] - 3])?;
    let dry = gamer.sight()?;
    gamer.choose("water_bucket")?;
    gamer.press_a()?;
    gamer.console.hold(0, 240)?;
    let has_spread = gamer.sight()?.differing_squares(&dry) > 100;
    gamer.screenshot("bucket")?;
    gamer.press_a()?;
    gamer.console.hold(0, 240)?;
    Ok(has_spread && gamer.sight()? == dry)
}

/// Runs around it with the zombies behind, and reaps, sows, pours and digs on the way.
pub fn tend_a_crowded_farm(arcade: &Arcade, cli: &CommandLine, report: &mut Report) -> Result<()> {
    let mut gamer = arcade.start(&cli.homestead()?, Screen::World)?;
    let [x, z] = gamer.status()?.pos;
    let (mut fewest, mut most_shown) = (u32::MAX, 0);
    gamer.smoothly("16 creatures, water and crops", report, |gamer| {
        gamer.wait("the herd", |status| status.creatures >= 16)?;
        gamer.choose("water_bucket")?;
        for lap in 0..6 {
            for [dx, dz] in [[2, -1], [-6, -3], [-5, 3], [5, 3], [0, 0]] {
                Scout::default().approach(gamer, [x + dx, z + dz])?;
                let status = gamer.status()?;
                (fewest, most_shown) =
                    (fewest.min(status.creatures), most_shown.max(status.shown_creatures));
            }
            gamer.screenshot(&format!("farm-{lap}"))?;
            gamer.press_a()?;
        }
        gamer.choose("seeds")?;
        gamer.tap(key::B)?;
        gamer.press_a()
    })?;
    let claim = format!(
        "game: that farm had at least {fewest} creatures, and up to {most_shown} on the screen"
    );
    report.holds(&claim, fewest >= 16 && most_shown >= 14 && gamer.status()?.health > 0);
    Ok(())
}
