//! Code and RAM on thumbv6m.

use super::{
    firmware::{Firmware, MICROBIT},
    hashes,
    machine::Machine,
    output::Output,
    report::Report,
    symbols::Linked,
};
use anyhow::Result;
use std::collections::BTreeSet;

pub const PROGRAMS: [&str; 4] = ["pocket", "noise_only", "no_camera", "left_out"];

const KIB: u32 = 1024;
pub const STACK_BYTES: u32 = 4 * KIB;
/// For generation, streaming and saves, with every part of the engine.
const WHOLE_CODE_BYTES: u32 = 292 * KIB;
/// The presets that are weighed with the rest left out, each a feature of the package `check`.
const SMALL_GAMES: [(&str, u32); 2] = [("classic", 80 * KIB), ("continent", 102 * KIB)];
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
    let [weighed @ .., _] = PROGRAMS;
    firmware.build(&weighed, MICROBIT)?;
    let [pocket, noise, no_camera] =
        weighed.map(|program| Linked::read(&firmware.shell, &firmware.built(program, MICROBIT)));
    let (pocket, noise, no_camera) = (pocket?, noise?, no_camera?);
    if lists_symbols {
        pocket.print_breakdown("a game with every part");
        noise.print_breakdown("noise alone");
    }

    let what = "thumbv6m: bytes of code for a game with every part";
    report.at_most(what, pocket.flash_bytes, WHOLE_CODE_BYTES);
    report.at_most("thumbv6m: bytes of code for noise alone", noise.flash_bytes, NOISE_CODE_BYTES);
    let floats = [&pocket, &noise, &no_camera].map(Linked::soft_float).concat();
    let claim = format!("thumbv6m: no soft float without a camera {}", floats.join(" "));
    report.holds(claim.trim_end(), floats.is_empty());

    let (mut parts, mut refused) = (BTreeSet::new(), BTreeSet::new());
    for (preset, code_bytes) in SMALL_GAMES {
        let flags = ["--package=check", "--no-default-features", "--features", preset];
        firmware.build_with(&["pocket", "left_out"], MICROBIT, &flags)?;
        hold_small_game(firmware, (preset, code_bytes), lists_symbols, report)?;

        let output = Machine::Microbit.run(firmware, "left_out")?;
        let (what, words) =
            (format!("thumbv6m: {preset} with the rest left out"), format!("hash {preset}"));
        report.same_hashes(&what, &words, &output, &hashes::on_desktop(firmware)?);
        parts.extend(output.after("part").map(String::from));
        refused.extend(output.after("refused").map(String::from));
    }
    let claim = format!("thumbv6m: each of {} parts, left out, is refused by name", parts.len());
    report.holds(&claim, !parts.is_empty() && refused == parts);
    Ok(())
}

/// Weighs and plays the `pocket` that was built last.
fn hold_small_game(
    firmware: &Firmware,
    (preset, code_bytes): (&str, u32),
    lists_symbols: bool,
    report: &mut Report,
) -> Result<()> {
    let game = Linked::read(&firmware.shell, &firmware.built("pocket", MICROBIT))?;
    if lists_symbols {
        game.print_breakdown(preset);
    }
    let what = format!("thumbv6m: bytes of code for a 2D {preset} game, the rest left out");
    report.at_most(&what, game.flash_bytes, code_bytes);
    let stack = Machine::Microbit.run(firmware, "pocket")?.number("stack")?;
    // The graph of sites fits neither a micro:bit beside nine chunks, nor its stack beside the world.
    if preset == "classic" {
        report.at_most("thumbv6m: bytes of stack for that game at radius 1", stack, STACK_BYTES);
        let what = "thumbv6m: bytes of RAM for that game, with its stack";
        report.at_most(what, game.static_ram_bytes + stack, MICROBIT_RAM_BYTES);
    }
    Ok(())
}
