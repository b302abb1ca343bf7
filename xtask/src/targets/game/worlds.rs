//! ROMs that a world has been put into.

use super::gamer::{Arcade, Heading, Screen, key};
use super::saves::CommandLine;
use crate::targets::{report::Report, rom::Rom};
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// What a designer changes in `planet`: whole words in every file, and then rows at the ends of some.
const CHANGED_WORDS: [[&str; 2]; 8] = [
    ["bread", "ration"],
    ["planks", "boards"],
    ["log", "timber"],
    ["sheep", "goat"],
    ["grass", "heather"],
    ["#6aa84f", "#9c6cc8"],
    ["#3f7f3a", "#e878a8"],
    ["#3f76c4", "#30b0a0"],
];
const ADDED_ROWS: [[&str; 2]; 3] = [
    ["own/blueprint.toml", "\n[[height_image]]\nfile = \"height.png\"\nscale = 6\n"],
    ["own/items.csv", "charm,1,\n"],
    ["own/recipes.csv", "charm,1,no,torch,ration,bucket,dirt,,,,,\n"],
];
const SEED: &str = "7";

/// Boots the ROM on a blank chip, digs, and holds the place and the save against the command line's world.
/// `blueprint` is a folder or a built file. Returns the save.
pub fn boot(
    arcade: &Arcade,
    command_line: &CommandLine,
    seed: &str,
    blueprint: &Path,
    screenshot: &str,
) -> Result<Vec<u8>> {
    let number = command_line.run_words(&["seed", "--", seed])?;
    let (number, blueprint) = (number.trim(), blueprint.to_str().context("the path is no text")?);
    let run = |command: &str, flag: &str| {
        command_line.run_words(&Vec::from_iter(command.split(' ').chain([flag, blueprint])))
    };
    let generated = |command: &str| run(&format!("{command} --seed={number}"), "--blueprint");
    let saved = |command: &str| run(command, "--images");

    let mut gamer = arcade.start(&[], Screen::World)?;
    gamer.console.hold(0, 10)?;
    gamer.screenshot(screenshot)?;
    let [x, z] = gamer.status()?.pos;
    let spawn = generated("locate spawn")?;
    ensure!(spawn.trim() == format!("{x},{z}"), "the player is at {x},{z}, and not at {spawn}");

    let mut open_land = None;
    for heading in Heading::STRAIGHT {
        let [x, z] = [x + heading.step()[0], z + heading.step()[1]];
        let map = generated(&format!("map --origin={x},{z} --size 1x1 --format csv"))?;
        let row = Vec::from_iter(map.lines().last().unwrap_or_default().split(','));
        if gamer.status()?.is_free(heading) && row[3].is_empty() {
            open_land = Some((heading, x, row[2].parse::<i32>()?, z));
        }
    }
    let (heading, dug_x, height, dug_z) = open_land.context("no open land is beside the player")?;
    gamer.face(heading)?;
    gamer.dig()?;
    gamer.save()?;
    let save = gamer.console.switch_off()?;

    command_line.shell.write_file("game.sav", &save)?;
    let info = saved("save info game.sav")?;
    ensure!(info.starts_with(&format!("seed: {number}\n")), "the save has another seed: {info}");
    let area = format!("blocks --origin={},{} --size 17x17", x - 8, z - 8);
    let (before, after) = (generated(&area)?, saved(&format!("{area} --save game.sav"))?);
    // The console has dug the top block of its own terrain, or the plant on that.
    let tops = [height - 1, height].map(|y| format!("{dug_x},{y},{dug_z},"));
    let is_kept = |row: &&str| !tops.iter().any(|top| row.starts_with(top));
    ensure!(
        before != after && before.lines().filter(is_kept).eq(after.lines().filter(is_kept)),
        "the save's blocks are not the world's, less one at {dug_x},{dug_z}"
    );
    Ok(save)
}

/// Makes the folders `own` and `classic`.
fn design(command_line: &CommandLine) -> Result<()> {
    command_line.run("blueprint new classic --preset classic")?;
    command_line.run("blueprint new own")?;
    let shell = &command_line.shell;
    for file in [shell.read_dir("own")?, shell.read_dir("own/models")?]
        .concat()
        .iter()
        .filter(|it| it.is_file())
    {
        let is_gap = |letter: char| !letter.is_alphanumeric() && !"_#".contains(letter);
        let text = shell.read_file(file)?;
        let words = text.split_inclusive(is_gap).map(|word| {
            let change =
                CHANGED_WORDS.iter().find(|[old, _]| *old == word.trim_end_matches(is_gap));
            change.map_or(word.into(), |[old, new]| word.replace(old, new))
        });
        shell.write_file(file, String::from_iter(words))?;
    }
    for [file, rows] in ADDED_ROWS {
        shell.write_file(file, shell.read_file(file)? + rows)?;
    }
    Ok(shell.copy_file(command_line.root.join("docs/images/quest-height.png"), "own/height.png")?)
}

/// The game with a world in it.
fn patched<'a>(
    arcade: &Arcade<'a>,
    command_line: &CommandLine,
    seed: &str,
    folder: &str,
) -> Result<Arcade<'a>> {
    command_line.shell.write_file("game.gba", &arcade.rom.0)?;
    command_line.run(&format!("rom game.gba --seed {seed} --blueprint {folder} -o world.gba"))?;
    Ok(Arcade { rom: Rom(command_line.shell.read_binary_file("world.gba")?), ..arcade.clone() })
}

pub fn play_designed_worlds(
    stock: &Arcade,
    command_line: &CommandLine,
    report: &mut Report,
) -> Result<()> {
    design(command_line)?;
    let own = &patched(stock, command_line, SEED, "own")?;
    let save = boot(own, command_line, SEED, "own".as_ref(), "own-world")?;
    report.holds("game: a ROM with a painted and renamed world boots into that world", true);

    let mut gamer = own.start(&save, Screen::World)?;
    report.note("game: frames from switching on to playing that world", gamer.console.frames);
    let pos = gamer.status()?.pos;
    gamer.craft(&[("charm", 1)])?;
    gamer.open_page(Screen::Bag)?;
    gamer.mark("charm", key::RIGHT)?;
    gamer.screenshot("own-bag")?;
    report.holds(
        "game: it resumes there, and crafts the designer's item",
        gamer.status()?.edits == 1,
    );

    let reseeded = &patched(own, command_line, "8", "own")?;
    let mut gamer = reseeded.start(&save, Screen::OtherWorld)?;
    gamer.screenshot("other-world")?;
    [key::DOWN, key::A, key::A].into_iter().try_for_each(|key| gamer.tap(key))?;
    gamer.await_screen(Screen::OtherWorld)?;
    let mut is_kept = gamer.console.switch_off()? == save;
    let classic = &patched(own, command_line, SEED, "classic")?;
    for other in [stock, classic] {
        is_kept &= other.start(&save, Screen::Damaged)?.console.switch_off()? == save;
    }
    report.holds("game: another world's save is neither played nor changed unasked", is_kept);

    let mut gamer = reseeded.start(&save, Screen::OtherWorld)?;
    gamer.tap(key::A)?;
    gamer.await_screen(Screen::World)?;
    let plays_on = gamer.status().map(|it| (it.pos, it.edits))? == (pos, 1);
    gamer.console.reset()?;
    gamer.await_boot(Screen::OtherWorld)?;
    [key::DOWN, key::A, key::DOWN, key::A].into_iter().try_for_each(|key| gamer.tap(key))?;
    gamer.await_screen(Screen::World)?;
    gamer.save()?;
    gamer.console.reset()?;
    gamer.await_boot(Screen::World)?;
    let begins_anew = gamer.status()?.edits == 0;
    report.holds("game: the player may play that save, or erase it", plays_on && begins_anew);

    let save = boot(classic, command_line, SEED, "classic".as_ref(), "classic-world")?;
    let mut gamer = classic.start(&save, Screen::World)?;
    gamer.console.hold(0, 35 * 60)?;
    report.holds("game: it runs `classic`, where nobody gets hungry", gamer.status()?.food == 20);

    let mut damaged = classic.clone();
    let len = damaged.rom.0.len();
    damaged.rom.0[len - 100] ^= 1;
    let is_kept = damaged.start(&save, Screen::Notice)?.console.switch_off()? == save;
    report.holds("game: a ROM whose world is damaged says so, and leaves the save", is_kept);
    Ok(())
}

pub fn link_designed_worlds(
    stock: &Arcade,
    command_line: &CommandLine,
    report: &mut Report,
) -> Result<()> {
    design(command_line)?;
    let own = &patched(stock, command_line, SEED, "own")?;
    let classic = &patched(stock, command_line, SEED, "classic")?;
    let join = |host: &Arcade, guest: &Arcade, screen| -> Result<(u32, String)> {
        let mut pair = host.start_with(&[(&host.rom, &[]), (&guest.rom, &[])], Screen::World)?;
        pair.console.plug()?;
        for (side, choice) in [(0, 3), (1, 4)] {
            pair.console.turn_to(side)?;
            pair.await_screen(Screen::World)?;
            pair.console.hold(0, 2)?;
            pair.tap(key::START)?;
            pair.await_screen(Screen::Menu)?;
            (0..choice).try_for_each(|_| pair.tap(key::DOWN))?;
            pair.tap(key::A)?;
        }
        pair.await_screen(Screen::Joining)?;
        pair.await_screen(screen)?;
        pair.console.hold(0, 60)?;
        pair.screenshot(&format!("joining-{screen:?}").to_lowercase())?;
        Ok((pair.status()?.friend, pair.said()?))
    };
    let (friend, _) = join(own, &patched(stock, command_line, "8", "own")?, Screen::World)?;
    report.holds("link: a guest with the same blueprint joins the host's world", friend > 0);
    let mut is_told = true;
    for [host, guest] in [[own, classic], [classic, own]] {
        is_told &= join(host, guest, Screen::Notice)?.1.starts_with("The host has another world");
    }
    report.holds("link: a guest with another blueprint is told so", is_told);
    Ok(())
}
