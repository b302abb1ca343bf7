//! Code and RAM on thumbv6m.

use super::{
    firmware::{Firmware, MICROBIT},
    machine::Machine,
    output::Output,
    report::Report,
    symbols::Linked,
};
use anyhow::Result;

pub const PROGRAMS: [&str; 3] = ["pocket", "noise_only", "no_camera"];

const KIB: u32 = 1024;
pub const STACK_BYTES: u32 = 4 * KIB;
pub const CODE_BYTES: u32 = 96 * KIB;
/// The code does not fit [`CODE_BYTES`] yet. Lower this as it shrinks.
const REACHED_CODE_BYTES: u32 = 197 * KIB;
pub const NOISE_CODE_BYTES: u32 = 8 * KIB;
const MICROBIT_RAM_BYTES: u32 = 16 * KIB;
const RADIUS_4_BYTES: u32 = 160 * KIB;

/// Holds the figures that `check` prints on the micro:bit.
pub fn hold_memory(check: &Output, report: &mut Report) -> Result<()> {
    report.at_most(
        "thumbv6m: bytes of stack, over all presets",
        check.number("stack")?,
        STACK_BYTES,
    );
    let bytes = check.number("memory")? + check.number("world")?;
    report.at_most("thumbv6m: bytes for 81 chunks with 4,096 edits", bytes, RADIUS_4_BYTES);
    Ok(())
}

/// Each size is that of a whole program, with its start-up code and the compiler's routines.
pub fn check(firmware: &Firmware, lists_symbols: bool, report: &mut Report) -> Result<()> {
    // A `classic` game has no use for structures.
    firmware.build_with(&PROGRAMS, MICROBIT, &["--package=check", "--no-default-features"])?;
    let [pocket, noise, no_camera] =
        PROGRAMS.map(|program| Linked::read(&firmware.shell, &firmware.built(program, MICROBIT)));
    let (pocket, noise, no_camera) = (pocket?, noise?, no_camera?);
    if lists_symbols {
        pocket.print_breakdown("generation, streaming and saves");
        noise.print_breakdown("noise alone");
    }

    let what = "thumbv6m: bytes of code for generation, streaming and saves";
    report.over_goal(what, pocket.flash_bytes, CODE_BYTES, REACHED_CODE_BYTES);
    report.at_most("thumbv6m: bytes of code for noise alone", noise.flash_bytes, NOISE_CODE_BYTES);
    let floats = [&pocket, &noise, &no_camera].map(Linked::soft_float).concat();
    let claim = format!("thumbv6m: no soft float without a camera {}", floats.join(" "));
    report.holds(claim.trim_end(), floats.is_empty());

    let stack = Machine::Microbit.run(firmware, "pocket")?.number("stack")?;
    report.at_most(
        "thumbv6m: bytes of stack for a 2D classic game of radius 1",
        stack,
        STACK_BYTES,
    );
    let what = "thumbv6m: bytes of RAM for that game, with its stack";
    report.at_most(what, pocket.static_ram_bytes + stack, MICROBIT_RAM_BYTES);
    Ok(())
}
