//! The game's saves: shared with the command line, cut short, and damaged.

use super::gamer::{Arcade, Gamer, Heading, Screen, key};
use crate::targets::{firmware::Firmware, report::Report};
use anyhow::{Context, Result};
use std::{fmt::Write, path::PathBuf};
use xshell::{Shell, TempDir, cmd};

const SEED: &str = "hello";
const CUTS: u32 = 32;

/// The `terrella` program, in a folder of its own.
pub struct CommandLine {
    pub shell: Shell,
    /// The top of the repository.
    pub root: PathBuf,
    program: PathBuf,
    released_save: Vec<u8>,
    _folder: TempDir,
}

/// A place or a block that the program has listed.
pub struct Row {
    pub pos: [i32; 2],
    pub y: i32,
    /// The kind of a place, or the name of a block.
    pub kind: String,
    pub name: String,
}

pub fn nearest<'r>(rows: &'r [Row], kind: &str, [x, z]: [i32; 2]) -> Result<&'r Row> {
    let rows = rows.iter().filter(|row| row.kind == kind);
    let distance = |row: &&Row| (row.pos[0] - x).abs() + (row.pos[1] - z).abs();
    rows.min_by_key(distance).with_context(|| format!("no {kind} is near {x},{z}"))
}

/// Builds the `terrella` command, from the top of the repository, and gives its path.
pub fn build_command(shell: &Shell) -> Result<PathBuf> {
    // With its test, so that this is the very build that `cargo test` has made.
    cmd!(
        shell,
        "cargo build --quiet --bin terrella --test cli --example homestead --target-dir target"
    )
    .quiet()
    .run()?;
    Ok(shell.current_dir().canonicalize()?.join("target/debug/terrella"))
}

impl CommandLine {
    pub fn build(firmware: &Firmware) -> Result<Self> {
        let shell = Shell::new()?;
        shell.change_dir(&firmware.root);
        let program = build_command(&shell)?;
        let released_save = shell.read_binary_file("golden/gba-game/0.1.sav")?;
        let folder = shell.create_temp_dir()?;
        shell.change_dir(folder.path());
        Ok(Self { shell, root: firmware.root.clone(), program, released_save, _folder: folder })
    }

    pub fn run(&self, arguments: &str) -> Result<String> {
        self.run_words(&Vec::from_iter(arguments.split(' ')))
    }

    pub fn run_words(&self, arguments: &[&str]) -> Result<String> {
        let program = &self.program;
        let output = cmd!(self.shell, "{program} {arguments...}").ignore_status().output()?;
        anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Runs a command on a file `game.sav` that holds `save`.
    fn run_on(&self, save: &[u8], arguments: &str) -> Result<String> {
        self.shell.write_file("game.sav", save)?;
        self.run(arguments)
    }

    pub fn locate(&self, seed: &str, what: &str) -> Result<[i32; 2]> {
        let place = self.run(&format!("locate --seed {seed} --preset planet {what}"))?;
        let (x, z) = place.trim().split_once(',').context("`locate` printed no place")?;
        Ok([x.parse()?, z.parse()?])
    }

    /// What `places` or `blocks` lists within `reach` of a column of a planet.
    pub fn rows(
        &self,
        command: &str,
        seed: &str,
        [x, z]: [i32; 2],
        reach: i32,
        options: &str,
    ) -> Result<Vec<Row>> {
        let (x, z, side) = (x - reach, z - reach, 2 * reach + 1);
        let area = format!("--origin {x},{z} --size {side}x{side}{options}");
        let csv = self.run(&format!("{command} --seed {seed} --preset planet {area}"))?;
        let row = |line: &str| {
            let mut cells = line.split(',');
            let mut cell = || cells.next().unwrap_or_default();
            let (x, y, z) = (cell().parse()?, cell().parse()?, cell().parse()?);
            Ok(Row { pos: [x, z], y, kind: cell().into(), name: cell().into() })
        };
        csv.lines().skip(1).map(row).collect()
    }

    /// The save that the example `homestead` writes.
    pub fn homestead(&self) -> Result<Vec<u8>> {
        let example = self.program.with_file_name("examples/homestead");
        cmd!(self.shell, "{example} farm.sav").quiet().run()?;
        Ok(self.shell.read_binary_file("farm.sav")?)
    }

    /// A cartridge's save with a brick tower east of the spawn point, and so much buried in the
    /// chunks around it that every few commits compact the log.
    fn crowded_save(&self) -> Result<Vec<u8>> {
        let [x, z] = self.locate(SEED, "spawn")?;
        let mut edits = format!("x,y,z,block\n{},127,{z},brick\n", x + 1);
        for column in 0..48 * 48 {
            let (x, z) = ((x & !15) - 16 + column % 48, (z & !15) - 16 + column / 48);
            writeln!(edits, "{x},{},{z},log", 1 + column % 3)?;
        }
        self.save_with(&edits)
    }

    /// One in which 1,000 tiles north of the spawn point are paved at random, but for those beside it.
    pub fn paved_save(&self) -> Result<Vec<u8>> {
        let ([x, z], mut edits) = (self.locate(SEED, "spawn")?, String::from("x,y,z,block\n"));
        let blocks = self.rows("blocks", SEED, [x, z - 18], 18, " --heights 40..50")?;
        let is_paved = |row: &&Row| {
            let is_far = (row.pos[0] - x).abs() + (row.pos[1] - z).abs() > 1;
            is_far && ["dry_grass", "sand"].contains(&row.kind.as_str())
        };
        // The highest block of each column, from the south on.
        let mut tiles = Vec::from_iter(blocks.iter().filter(is_paved));
        tiles.sort_by_key(|row| (-row.pos[1], row.pos[0], -row.y));
        tiles.dedup_by_key(|row| row.pos);
        tiles.truncate(1_000);
        anyhow::ensure!(tiles.len() == 1_000, "too little land is near the spawn point");
        for (index, Row { pos: [x, z], y, .. }) in (1u32..).zip(tiles) {
            let block = ["planks", "cobblestone", "gravel", "snow"]
                [index.wrapping_pow(3).wrapping_mul(0x9E37_79B1) as usize >> 30];
            writeln!(edits, "{x},{y},{z},{block}")?;
        }
        self.save_with(&edits)
    }

    fn save_with(&self, edits: &str) -> Result<Vec<u8>> {
        self.shell.write_file("edits.csv", edits)?;
        self.shell.remove_path("made.sav")?;
        self.run(&format!("save new made.sav --seed {SEED} --preset planet --medium sram:32K"))?;
        self.run("save edit made.sav edits.csv")?;
        Ok(self.shell.read_binary_file("made.sav")?)
    }
}

/// Clears the tile that the player faces, and builds on it with the last thing in the bag.
fn dig_and_build(gamer: &mut Gamer) -> Result<()> {
    gamer.dig()?;
    gamer.tap(key::L)?;
    gamer.tap(key::A)
}

pub fn share_with_the_command_line(
    arcade: &Arcade,
    command_line: &CommandLine,
    report: &mut Report,
) -> Result<()> {
    let mut gamer = arcade.begin(SEED)?;
    gamer.tap(Heading::WEST.keys())?;
    let [x, z] = gamer.status()?.pos;
    gamer.dig()?;
    gamer.build("torch")?;
    gamer.tap(Heading::EAST.keys())?;
    gamer.dig()?;
    gamer.step(Heading::SOUTH)?;
    // The river runs into the hole, and does so again after the reset.
    gamer.console.hold(0, 180)?;
    let left = gamer.sight()?;
    gamer.screenshot("built")?;
    gamer.console.hold(0, 6 * 60)?;
    gamer.console.reset()?;
    gamer.await_boot(Screen::World)?;
    gamer.console.hold(0, 300)?;
    let resumes = gamer.sight()? == left && gamer.status()?.edits == 3;
    report.holds("game: after an autosave and a reset, it resumes where it was", resumes);

    let save = gamer.console.switch_off()?;
    command_line.run_on(&save, "save check game.sav")?;
    let area = format!("--origin {},{z} --size 3x1", x - 1);
    let played = command_line.run(&format!("blocks --save game.sav {area}"))?;
    let generated = command_line.run(&format!("blocks --seed {SEED} --preset planet {area}"))?;
    let rows = |csv: &str, x: i32| {
        Vec::from_iter(
            csv.lines().filter(|row| row.starts_with(&format!("{x},"))).map(String::from),
        )
    };
    let agrees = rows(&played, x - 1).iter().any(|row| row.contains("torch"))
        && rows(&played, x) == rows(&generated, x)
        && rows(&played, x + 1).len() < rows(&generated, x + 1).len();
    report.holds("game: its .sav passes `save check`, and `blocks --save` shows its edits", agrees);

    let mut gamer = arcade.start(&command_line.crowded_save()?, Screen::World)?;
    let status = gamer.status()?;
    gamer.screenshot("made-on-the-desktop")?;
    let finds_tower =
        status.pos == command_line.locate(SEED, "spawn")? && !status.is_free(Heading::EAST);
    report.holds("game: it plays a save that the command line made", finds_tower);

    let mut gamer = arcade.start(&command_line.released_save, Screen::World)?;
    let blocks = |save: &[u8]| {
        command_line.run_on(save, "blocks --save game.sav --origin -32,-32 --size 64x64")
    };
    let edits = gamer.status()?.edits;
    gamer.screenshot("saved-by-0.1")?;
    gamer.step(Heading::SOUTH)?;
    gamer.save()?;
    let is_whole = blocks(&gamer.console.switch_off()?)? == blocks(&command_line.released_save)?;
    report.holds(
        "game: it plays on from a save of release 0.1, and keeps its blocks",
        is_whole && edits > 0,
    );
    Ok(())
}

/// Each round moves, digs and builds, and resets the console after some write of the next commit.
pub fn cut_the_power(
    arcade: &Arcade,
    command_line: &CommandLine,
    report: &mut Report,
) -> Result<()> {
    let mut gamer = arcade.start(&command_line.crowded_save()?, Screen::World)?;
    gamer.save()?;
    gamer.console.reset()?;
    gamer.await_boot(Screen::World)?;
    let mut committed = gamer.sight()?;
    let (mut cuts, mut wrong, mut whole_commit_writes) = (0, 0, 0);
    for round in 0..4 * CUTS {
        let headings = [Heading::NORTH, Heading::WEST, Heading::NORTH, Heading::EAST];
        gamer.step(headings[round as usize / 8 % 4])?;
        dig_and_build(&mut gamer)?;
        let attempted = gamer.sight()?;

        anyhow::ensure!(gamer.status()?.commits == 0, "an autosave came between the rounds");

        let chance = round.wrapping_mul(0x9E37_79B1) >> 8;
        let cut_after = match round % 4 {
            0 => u32::MAX,
            1 => 1 + chance % whole_commit_writes,
            2 => whole_commit_writes.saturating_sub(chance % 32).max(1),
            _ => 1 + chance % 1_200,
        };
        gamer.console.hold(key::START, 0)?;
        let writes = gamer.console.run_writes(cut_after, 60)?;
        let was_cut = writes == cut_after;
        if !was_cut {
            anyhow::ensure!(writes > 0, "the pause menu did not save");
            whole_commit_writes = writes;
        }
        gamer.console.reset()?;
        gamer.await_boot(Screen::World)?;
        let found = gamer.sight()?;
        wrong += u32::from(found != attempted && !(was_cut && found == committed));
        committed = found;
        cuts += u32::from(was_cut);
        if cuts == CUTS {
            break;
        }
    }
    let claim =
        format!("game: {cuts} resets in the middle of saves left {wrong} uncommitted states");
    report.holds(&claim, cuts == CUTS && wrong == 0);
    command_line.run_on(&gamer.console.switch_off()?, "save check game.sav").map(drop)
}

pub fn mend_damage(arcade: &Arcade, command_line: &CommandLine, report: &mut Report) -> Result<()> {
    /// So far before the end of the log lies its last chunk, which is not the tower's.
    const BYTES_BACK: usize = 200;
    let mut save = command_line.crowded_save()?;
    let end = save.iter().rposition(|&byte| byte != 0xFF).context("the save is blank")?;
    save[end - BYTES_BACK] ^= 0x10;

    let mut gamer = arcade.start(&save, Screen::Damaged)?;
    gamer.screenshot("damaged")?;
    gamer.tap(key::DOWN)?;
    gamer.tap(key::A)?;
    gamer.await_screen(Screen::Notice)?;
    gamer.tap(key::A)?;
    gamer.await_screen(Screen::Damaged)?;
    let is_untouched = gamer.console.switch_off()? == save;
    report.holds(
        "game: a damaged save says so, and stays untouched until the player chooses",
        is_untouched,
    );

    let mut gamer = arcade.start(&save, Screen::Damaged)?;
    gamer.tap(key::A)?;
    gamer.await_screen(Screen::Notice)?;
    gamer.console.hold(0, 2)?;
    gamer.screenshot("salvaged")?;
    gamer.tap(key::A)?;
    gamer.await_screen(Screen::World)?;
    let keeps_tower = !gamer.status()?.is_free(Heading::EAST);
    let is_sound = command_line.run_on(&gamer.console.switch_off()?, "save check game.sav").is_ok();
    report.holds(
        "game: salvage leaves a sound save with the unharmed chunks",
        keeps_tower && is_sound,
    );

    let mut gamer = arcade.start(&save, Screen::Damaged)?;
    for _question in 0..2 {
        gamer.tap(key::DOWN)?;
        gamer.tap(key::A)?;
    }
    gamer.await_screen(Screen::Seed)?;
    let is_gone = command_line.run_on(&gamer.console.switch_off()?, "save info game.sav").is_err();
    report.holds("game: erasing it leads to a new game", is_gone);
    Ok(())
}
