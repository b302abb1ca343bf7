//! Runs the core on consoles and other machines, and holds it to its sizes and cycles.

mod c_api;
mod cable;
mod consoles;
mod cycles;
mod emulator;
mod firmware;
pub mod game;
mod hashes;
mod headless;
mod machine;
mod output;
pub mod paths;
mod profile;
mod report;
mod rom;
mod sizes;
pub mod starter;
mod symbols;
pub mod tools;
pub mod wine;

use anyhow::Result;
use clap::ValueEnum;
use consoles::Recipe;
use emulator::Chip;
use firmware::{Firmware, GBA, MICROBIT};
use machine::Machine;
use report::Report;
use std::thread;
use tools::Tool;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Args {
    /// Does only these parts
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
    /// Leaves out these parts
    #[arg(long, value_name = "PART", value_delimiter = ',', conflicts_with = "only")]
    skip: Vec<Part>,
    /// With the sizes, lists the bytes of each module and the largest functions
    #[arg(long)]
    symbols: bool,
    /// Counts the GBA's cycles with all code in ROM, none in the internal RAM
    #[arg(long)]
    in_rom: bool,
    /// Shows where the GBA's cycles go, in place of the checks
    #[arg(long, value_name = "JOB", conflicts_with_all = ["only", "symbols"])]
    profile: Option<cycles::Job>,
    /// The preset to profile
    #[arg(long, default_value = "continent", requires = "profile", value_parser = cycles::PRESETS)]
    preset: String,
    /// The save chip to profile
    #[arg(long, default_value = "sram", requires = "profile")]
    chip: Chip,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// Hashes and peak stack on thumbv6m
    Microbit,
    /// Hashes on riscv32imc
    Riscv,
    /// Hashes on big-endian PowerPC
    Powerpc,
    /// Hashes on wasm32
    Wasm,
    /// Hashes on thumbv4t, with each save chip
    Gba,
    /// Hashes on the DS
    Ds,
    /// Hashes on the PlayStation
    Playstation,
    /// Hashes on the Nintendo 64
    N64,
    /// Hashes on the Switch's 64-bit ARM, through the vector path
    Arm64,
    /// Hashes on the Vita's ARMv7
    Armv7,
    /// Hashes on Windows
    Windows,
    /// Code and RAM on thumbv6m
    Sizes,
    /// Chunks and ticks on the GBA
    Cycles,
    /// The GBA game, played with scripted keys
    Game,
    /// The link cable's driver, and the game on two linked GBAs
    Link,
    /// Hashes and budgets through the C library
    C,
    /// Hashes through the Playdate's C library, and `cargo check` for the 3DS and the PSP
    Playdate,
    /// Hashes through the C libraries that a release has for the DS and the PlayStation
    Consoles,
    /// The same for the 3DS, the Vita, the Switch and the Nintendo 64; done only if it is named
    MoreConsoles,
}

impl Part {
    /// The machine whose hashes this part compares.
    fn machine(self) -> Option<Machine> {
        match self {
            Self::Microbit => Some(Machine::Microbit),
            Self::Riscv => Some(Machine::Riscv),
            Self::Powerpc => Some(Machine::Powerpc),
            Self::Wasm => Some(Machine::Wasm),
            Self::Gba => Some(Machine::Gba),
            Self::Ds => Some(Machine::Ds),
            Self::Playstation => Some(Machine::Playstation),
            Self::N64 => Some(Machine::N64),
            Self::Arm64 => Some(Machine::Arm64),
            Self::Armv7 => Some(Machine::Armv7),
            Self::Windows => Some(Machine::Windows),
            _ => None,
        }
    }

    fn tools(self) -> Vec<Tool> {
        match self {
            Self::Sizes => Machine::Microbit.tools(),
            Self::Cycles | Self::Game | Self::Link => Machine::Gba.tools(),
            Self::C => {
                [Machine::Gba.tools(), Machine::Microbit.tools(), vec![Tool::ARM_GCC, Tool::CMAKE]]
                    .concat()
            }
            Self::Playdate => consoles::PLAYDATE.iter().flat_map(Recipe::tools).collect(),
            Self::Consoles => consoles::RELEASED.iter().flat_map(Recipe::tools).collect(),
            Self::MoreConsoles => consoles::FROM_SOURCE.iter().flat_map(Recipe::tools).collect(),
            _ => self.machine().map(Machine::tools).unwrap_or_default(),
        }
    }
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let mut usual = Part::value_variants().to_vec();
    usual.retain(|&part| part != Part::MoreConsoles && !args.skip.contains(&part));
    let parts = match (args.profile, args.only.as_slice()) {
        (Some(_), _) => &[Part::Cycles],
        (None, []) => &usual[..],
        (None, only) => only,
    };
    tools::require(shell, parts.iter().flat_map(|part| part.tools()).chain([Tool::RustSource]))?;
    let root = &shell.current_dir();
    if let Some(job) = args.profile {
        return cycles::profile(&Firmware::new(root)?, args.in_rom, job, &args.preset, args.chip);
    }

    // The parts run side by side, so that one's emulator works while another's program compiles.
    let mut report = Report::default();
    thread::scope(|scope| {
        let args = &args;
        let threads = Vec::from_iter(parts.iter().map(|&part| {
            scope.spawn(move || {
                let mut report = Report::default();
                report.attempt(|report| check(part, parts, args, &Firmware::new(root)?, report));
                report
            })
        }));
        threads.into_iter().for_each(|thread| report.add(thread.join().expect("no part panics")));
    });
    report.finish()
}

fn check(
    part: Part,
    all: &[Part],
    args: &Args,
    firmware: &Firmware,
    report: &mut Report,
) -> Result<()> {
    match part {
        Part::Sizes => sizes::check(firmware, args.symbols, report),
        Part::Cycles => cycles::check(firmware, args.in_rom, report),
        Part::Game => game::play(firmware, report),
        Part::Link => {
            report.attempt(|report| cable::check(firmware, report));
            game::play_together(firmware, report)
        }
        Part::C => c_api::check(firmware, args.symbols, report),
        Part::Playdate => {
            consoles::check(firmware, &consoles::PLAYDATE, report);
            consoles::check_the_rest(firmware, report)
        }
        Part::Consoles => {
            consoles::check(firmware, &consoles::RELEASED, report);
            Ok(())
        }
        Part::MoreConsoles => {
            consoles::check(firmware, &consoles::FROM_SOURCE, report);
            Ok(())
        }
        _ => {
            let machine = part.machine().expect("the other parts are machines");
            let all = Vec::from_iter(all.iter().filter_map(|part| part.machine()));
            hashes::check(firmware, machine, &all, report)
        }
    }
}

/// Checks the firmware's format, and runs clippy on it for the two boards that have all its programs.
pub fn lint(shell: &Shell) -> Result<()> {
    tools::require(shell, [Tool::RustSource])?;
    let firmware = Firmware::new(&shell.current_dir())?;
    cmd!(firmware.shell, "cargo fmt --check").run()?;
    for (target, programs) in
        [(GBA, &["cable", "check", "cycles", "game"][..]), (MICROBIT, &sizes::PROGRAMS)]
    {
        let programs = programs.iter().flat_map(|program| ["--bin", program]);
        firmware.cargo("clippy", &[target]).args(programs).args(["--", "-Dwarnings"]).run()?;
    }
    Ok(())
}
