//! Builds the Game Boy Advance game, and plays it with scripted keys.

mod deeds;
mod farm;
mod gamer;
mod night;
mod places;
mod saves;
mod scout;
mod together;
mod travel;
mod worlds;

use super::{
    emulator::Emulator,
    firmware::{Firmware, GBA},
    machine::Machine,
    report::Report,
    rom::Rom,
    symbols,
    tools::{self, Tool},
};
use anyhow::Result;
use gamer::Arcade;
pub use saves::build_command;
use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};
use xshell::Shell;

#[derive(clap::Args)]
pub struct Args {
    /// Where the ROM goes
    #[arg(short, long, value_name = "FILE", default_value = "target/terrella.gba")]
    output: PathBuf,
    /// Then plays it in libmgba, and leaves screenshots in target/firmware/screenshots
    #[arg(long)]
    play: bool,
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    if args.play {
        tools::require(shell, Machine::Gba.tools())?;
    }
    let firmware = Firmware::new(&shell.current_dir())?;
    shell.write_file(&args.output, stock_rom(shell)?)?;
    println!("{}", args.output.display());
    let mut report = Report::default();
    if args.play {
        play(&firmware, &mut report)?;
        play_together(&firmware, &mut report)?;
    }
    report.finish()
}

/// Builds the game, with no world in it.
pub fn stock_rom(shell: &Shell) -> Result<Vec<u8>> {
    tools::require(shell, [Tool::ARM_BINUTILS, Tool::RustSource])?;
    Ok(build(&Firmware::new(&shell.current_dir())?)?.0)
}

/// Fails unless `rom`, which was made from [`stock_rom`], boots into the world of this seed and
/// blueprint. That is a folder or a built file. Leaves a screenshot in `target/firmware/screenshots`.
pub fn boots_into(
    shell: &Shell,
    rom: &[u8],
    seed: &str,
    blueprint: &Path,
    screenshot: &str,
) -> Result<()> {
    tools::require(shell, Machine::Gba.tools())?;
    let firmware = &Firmware::new(&shell.current_dir())?;
    let arcade = &Arcade { rom: Rom(rom.into()), ..arcade(firmware)? };
    let blueprint = &shell.current_dir().join(blueprint);
    worlds::boot(arcade, &saves::CommandLine::build(firmware)?, seed, blueprint, screenshot)
        .map(drop)
}

/// The parts that play it run side by side, and share one build.
fn build(firmware: &Firmware) -> Result<Rom> {
    static BUILT: Mutex<Option<Rom>> = Mutex::new(None);
    let mut built = BUILT.lock().expect("no build panics");
    if let Some(rom) = &*built {
        return Ok(rom.clone());
    }
    firmware.build(&["game"], GBA)?;
    Ok(built.insert(Rom::from_program(&firmware.shell, &firmware.built("game", GBA))?).clone())
}

fn arcade(firmware: &Firmware) -> Result<Arcade<'_>> {
    let address_of =
        |name| symbols::address_of(&firmware.shell, &firmware.built("game", GBA), name);
    Ok(Arcade {
        rom: build(firmware)?,
        emulator: Emulator::build(firmware)?,
        status: address_of("STATUS")?,
        said: address_of("SAID")?,
        stack_end: address_of("_stack_end")?,
        screenshots: firmware.shell.create_dir(firmware.output.join("screenshots"))?,
    })
}

/// Plays it on two linked consoles.
pub fn play_together(firmware: &Firmware, report: &mut Report) -> Result<()> {
    let (arcade, command_line) = (arcade(firmware)?, saves::CommandLine::build(firmware)?);
    report.attempt(|report| together::share_a_world(&arcade, &command_line, report));
    report.attempt(|report| together::share_a_farm(&arcade, &command_line, report));
    report.attempt(|report| worlds::link_designed_worlds(&arcade, &command_line, report));
    Ok(())
}

pub fn play(firmware: &Firmware, report: &mut Report) -> Result<()> {
    let arcade = arcade(firmware)?;
    let is_labelled = arcade.rom.0.chunks(4).any(|word| word == b"SRAM");
    report.holds("game: the ROM names its save chip", is_labelled);
    let command_line = saves::CommandLine::build(firmware)?;
    report.attempt(|report| travel::start_quickly(&arcade, report));
    report.attempt(|report| places::visit_a_town(&arcade, &command_line, report));
    report.attempt(|report| places::loot_a_dungeon(&arcade, &command_line, report));
    report.attempt(|report| saves::share_with_the_command_line(&arcade, &command_line, report));
    report.attempt(|report| saves::cut_the_power(&arcade, &command_line, report));
    report.attempt(|report| saves::mend_damage(&arcade, &command_line, report));
    report.attempt(|report| farm::tend_a_crowded_farm(&arcade, &command_line, report));
    report.attempt(|report| {
        let mut gamer = farm::spend_the_first_day(&arcade, &command_line, report)?;
        night::last_the_night(&mut gamer, report)
    });
    report.attempt(|report| worlds::play_designed_worlds(&arcade, &command_line, report));
    report.attempt(|report| travel::walk_far(&arcade, report));
    Ok(())
}
