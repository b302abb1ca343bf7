//! Runs the core on five bare-metal targets, and holds it to its sizes and cycles.

mod c_api;
mod cable;
mod consoles;
mod cycles;
mod emulator;
mod firmware;
pub mod game;
mod machine;
mod output;
mod profile;
mod report;
mod rom;
mod sizes;
mod symbols;
pub mod tools;

use anyhow::Result;
use clap::ValueEnum;
use emulator::{Chip, Emulator};
use firmware::{Firmware, GBA, MICROBIT};
use machine::Machine;
use output::Output;
use report::Report;
use rom::Rom;
use std::thread;
use tools::Tool;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Args {
    /// Does only these parts
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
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
    /// The consoles that are only compiled, and the link for the Playdate
    Consoles,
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
            Self::Consoles => vec![Tool::ARM_GCC],
            _ => self.machine().map(Machine::tools).unwrap_or_default(),
        }
    }
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let parts = match (args.profile, args.only.as_slice()) {
        (Some(_), _) => &[Part::Cycles],
        (None, []) => Part::value_variants(),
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
                report.attempt(|report| check(part, args, &Firmware::new(root)?, report));
                report
            })
        }));
        threads.into_iter().for_each(|thread| report.add(thread.join().expect("no part panics")));
    });
    report.finish()
}

fn check(part: Part, args: &Args, firmware: &Firmware, report: &mut Report) -> Result<()> {
    match part {
        Part::Sizes => sizes::check(firmware, args.symbols, report),
        Part::Cycles => cycles::check(firmware, args.in_rom, report),
        Part::Game => game::play(firmware, report),
        Part::Link => {
            report.attempt(|report| cable::check(firmware, report));
            game::play_together(firmware, report)
        }
        Part::C => c_api::check(firmware, args.symbols, report),
        Part::Consoles => consoles::check(firmware, report),
        _ => {
            compare_hashes(firmware, part.machine().expect("the other parts are machines"), report)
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

fn compare_hashes(firmware: &Firmware, machine: Machine, report: &mut Report) -> Result<()> {
    let desktop = Output::of_finished(&firmware.cargo("run", &[]).arg("--bin=check").read()?)?;
    firmware.build(&["check"], machine.target())?;
    if machine == Machine::Gba {
        return compare_on_gba(firmware, &desktop, report);
    }
    let output = machine.run(firmware, "check")?;
    report.same_hashes(machine.target(), "hash", &output, &desktop);
    if machine == Machine::Microbit {
        sizes::hold_memory(&output, report)?;
    } else {
        report.same_hashes(&format!("{}, living", machine.target()), "life", &output, &desktop);
    }
    Ok(())
}

fn compare_on_gba(firmware: &Firmware, desktop: &Output, report: &mut Report) -> Result<()> {
    let rom = Rom::from_program(&firmware.shell, &firmware.built("check", GBA))?;
    let emulator = Emulator::build(firmware)?;
    let output = emulator.start(&rom, &[])?.finish()?;
    report.same_hashes(GBA, "hash", &output, desktop);
    report.same_hashes(&format!("{GBA}, living"), "life", &output, desktop);
    for chip in Chip::ALL {
        let name = chip.name();
        let mut console = emulator.start(&rom.with_argument(name)?, &[])?;
        let output = console.finish()?;
        let is_whole = console.switch_off()?.len() == chip.bytes();
        report.holds(&format!("{GBA} with {name}: the emulator takes it for that chip"), is_whole);
        report.same_hashes(
            &format!("{GBA} with {name}"),
            &format!("chip {name}"),
            &output,
            desktop,
        );
    }
    Ok(())
}
