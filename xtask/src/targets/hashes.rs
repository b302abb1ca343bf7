//! Runs the program `check` on a machine, and compares its hashes with the desktop's.

use super::{
    emulator::{Chip, Emulator},
    firmware::{Firmware, GBA},
    machine::{Machine, QEMU_ARM64},
    output::Output,
    report::Report,
    rom::Rom,
    sizes,
};
use anyhow::{Context, Result};
use std::sync::Mutex;
use xshell::cmd;

/// A word in the names of each vector path's functions, and an instruction that it cannot do without.
const VECTOR_PATHS: [(&str, &str); 4] =
    [("value", "smull2"), ("simplex", "smull2"), ("worley", "smull2"), ("mesh", "cmeq")];

/// `all` are the machines of this run, most of which one call of cargo builds for.
pub fn check(
    firmware: &Firmware,
    machine: Machine,
    all: &[Machine],
    report: &mut Report,
) -> Result<()> {
    build(firmware, machine, all)?;
    let desktop = on_desktop(firmware)?;
    if machine == Machine::Gba {
        return compare_on_gba(firmware, &desktop, report);
    }
    let (target, output) = (machine.target(), machine.run(firmware, "check")?);
    report.same_hashes(target, "hash", &output, &desktop);
    if machine == Machine::Microbit {
        return sizes::hold_memory(&output, report);
    }
    report.same_hashes(&format!("{target}, living"), "life", &output, &desktop);
    report.same_hashes(&format!("{target}, meshes"), "mesh", &output, &desktop);
    if machine == Machine::Arm64 {
        hold_vector_path(firmware, report)?;
    }
    Ok(())
}

fn build(firmware: &Firmware, machine: Machine, all: &[Machine]) -> Result<()> {
    // Two are measured, and cargo would give the DS's stand-in for atomics to all that it is built with.
    let is_apart = |machine| matches!(machine, Machine::Gba | Machine::Microbit | Machine::Ds);
    if is_apart(machine) {
        return firmware.build(&["check"], machine.target());
    }
    eprintln!("building check for {}", machine.target());
    let others = all.iter().filter(|&&other| !is_apart(other)).map(|other| other.target());
    let cargo = firmware.cargo("build", &Vec::from_iter(others)).arg("--bin=check");
    cargo.run().context("the firmware does not build")
}

pub fn on_desktop(firmware: &Firmware) -> Result<Output> {
    static PRINTED: Mutex<Option<Output>> = Mutex::new(None);
    let mut printed = PRINTED.lock().expect("no part panics");
    if let Some(output) = &*printed {
        return Ok(output.clone());
    }
    let text = firmware.cargo("run", &[]).arg("--bin=check").read()?;
    Ok(printed.insert(Output::of_finished(&text)?).clone())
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

/// Has QEMU list the code that it runs. At this `opt-level` the compiler makes no vector code of its
/// own, so arithmetic on eight lanes can only be the core's.
fn hold_vector_path(firmware: &Firmware, report: &mut Report) -> Result<()> {
    let target = Machine::Arm64.target();
    let program = firmware.built("check", target);
    let qemu = QEMU_ARM64.split(' ');
    let listing = cmd!(firmware.shell, "env {qemu...} -d in_asm {program}").read_stderr()?;
    for (module, instruction) in VECTOR_PATHS {
        let claim = format!("{target}: `{module}` runs `{instruction}` on eight lanes");
        report.holds(&claim, runs_on_lanes(&listing, module, instruction));
    }
    Ok(())
}

/// Whether QEMU's listing has this instruction on 16-bit lanes, in a function with `module` in its name.
fn runs_on_lanes(listing: &str, module: &str, instruction: &str) -> bool {
    listing.split("IN: ").any(|block| {
        let mut lines = block.lines();
        lines.next().is_some_and(|function| function.contains(module))
            && lines.any(|line| line.contains(&format!(" {instruction} ")) && line.contains(".8h"))
    })
}
