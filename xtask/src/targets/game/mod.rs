//! Builds the Game Boy Advance game, and plays it with scripted keys.

mod gamer;
mod night;
mod places;
mod saves;
mod scout;
mod travel;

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
use std::path::PathBuf;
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
    let needed = if args.play { Machine::Gba.tools() } else { vec![Tool::ARM_BINUTILS] };
    tools::require(shell, needed.into_iter().chain([Tool::RustSource]))?;
    let firmware = Firmware::new(&shell.current_dir())?;
    shell.write_file(&args.output, build(&firmware)?.0)?;
    println!("{}", args.output.display());
    let mut report = Report::default();
    if args.play {
        play(&firmware, &mut report)?;
    }
    report.finish()
}

fn build(firmware: &Firmware) -> Result<Rom> {
    firmware.build(&["game"], GBA)?;
    Rom::from_program(&firmware.shell, &firmware.built("game", GBA))
}

pub fn play(firmware: &Firmware, report: &mut Report) -> Result<()> {
    let address_of =
        |name| symbols::address_of(&firmware.shell, &firmware.built("game", GBA), name);
    let arcade = Arcade {
        rom: build(firmware)?,
        emulator: Emulator::build(firmware)?,
        status: address_of("STATUS")?,
        said: address_of("SAID")?,
        stack_end: address_of("_stack_end")?,
        screenshots: firmware.shell.create_dir(firmware.output.join("screenshots"))?,
    };
    let is_labelled = arcade.rom.0.chunks(4).any(|word| word == b"SRAM");
    report.holds("game: the ROM names its save chip", is_labelled);
    let command_line = saves::CommandLine::build(firmware)?;
    report.attempt(|report| travel::start_quickly(&arcade, report));
    report.attempt(|report| places::visit_a_town(&arcade, &command_line, report));
    report.attempt(|report| places::loot_a_dungeon(&arcade, &command_line, report));
    report.attempt(|report| saves::share_with_the_command_line(&arcade, &command_line, report));
    report.attempt(|report| saves::cut_the_power(&arcade, &command_line, report));
    report.attempt(|report| saves::mend_damage(&arcade, &command_line, report));
    report.attempt(|report| night::light_torches(&arcade, report));
    travel::walk_far(&arcade, report)
}
