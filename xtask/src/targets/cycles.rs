//! Chunks and ticks on the Game Boy Advance.

use super::{
    emulator::{Chip, Console, Emulator, FRAME_CYCLES},
    firmware::{Firmware, GBA},
    profile,
    report::Report,
    rom::Rom,
};
use anyhow::{Result, ensure};
use clap::ValueEnum;

pub const PRESETS: [&str; 6] =
    ["planet", "continent", "classic", "provinces", "cells", "patchwork"];
pub const TICK_CYCLES: u32 = FRAME_CYCLES / 4;
const CHUNK_CYCLES: u32 = 600_000;

/// What the `cycles` program times.
#[derive(Clone, Copy, ValueEnum)]
pub enum Job {
    /// Whole chunks along a walk
    Chunks,
    /// The generator's steps, one at a time
    Steps,
    /// Whole chunks in and around towns
    Towns,
    /// Their steps, one at a time
    TownSteps,
    /// A world's ticks at the default budget, while it walks, saves and teleports
    Ticks,
    /// The same session, one step to a tick
    TickSteps,
}

struct Timer<'a> {
    emulator: Emulator<'a>,
    rom: Rom,
}

impl<'a> Timer<'a> {
    fn build(firmware: &'a Firmware, in_rom: bool) -> Result<Self> {
        if in_rom {
            let program = ["--package=check", "--bin=cycles", "--", "-Clink-arg=-Llink/all_in_rom"];
            firmware.cargo("rustc", &[GBA]).args(program).run()?;
        } else {
            firmware.build(&["cycles"], GBA)?;
        }
        let rom = Rom::from_program(&firmware.shell, &firmware.built("cycles", GBA))?;
        Ok(Self { emulator: Emulator::build(firmware)?, rom })
    }

    fn start(&self, job: Job, preset: &str, chip: Chip) -> Result<Console> {
        let job = job.to_possible_value().expect("no job is hidden");
        let argument = format!("{} {preset} {}", job.get_name(), chip.name());
        self.emulator.start(&self.rom.with_argument(&argument)?, &[])
    }

    /// The mean and the most cycles of the job's calls.
    fn measure(&self, job: Job, preset: &str, chip: Chip) -> Result<(u32, u32)> {
        let output = self.start(job, preset, chip)?.finish()?;
        let cycles = Vec::from_iter(output.numbers("span").map(|span| u64::from(span[1])));
        ensure!(!cycles.is_empty(), "nothing was timed");
        let mean = cycles.iter().sum::<u64>() / cycles.len() as u64;
        Ok((mean as u32, cycles.into_iter().max().unwrap_or(0) as u32))
    }
}

pub fn check(firmware: &Firmware, in_rom: bool, report: &mut Report) -> Result<()> {
    let timer = Timer::build(firmware, in_rom)?;
    for preset in PRESETS {
        let (mean, most) = timer.measure(Job::Chunks, preset, Chip::Sram)?;
        let what = format!("GBA: cycles for a {preset} chunk, on average along a walk");
        match preset {
            "continent" => report.at_most(&what, mean, FRAME_CYCLES),
            "planet" | "provinces" => report.at_most(&what, mean, CHUNK_CYCLES),
            _ => report.note(&what, mean),
        }
        if preset == "classic" {
            report.at_most("GBA: cycles for the slowest classic chunk", most, FRAME_CYCLES);
        }
    }
    let (mean, _) = timer.measure(Job::Towns, "planet", Chip::Sram)?;
    report.note("GBA: cycles for a planet chunk, on average in and around towns", mean);
    let on_sram = PRESETS.map(|preset| (preset, Chip::Sram));
    for (preset, chip) in on_sram.into_iter().chain([("classic", Chip::Flash64)]) {
        let (_, most) = timer.measure(Job::Ticks, preset, chip)?;
        let what =
            format!("GBA: cycles for the longest tick of {preset}, saving to {}", chip.name());
        report.at_most(&what, most, TICK_CYCLES);
    }
    Ok(())
}

pub fn profile(
    firmware: &Firmware,
    in_rom: bool,
    job: Job,
    preset: &str,
    chip: Chip,
) -> Result<()> {
    let console = Timer::build(firmware, in_rom)?.start(job, preset, chip)?;
    profile::print(&firmware.shell, &firmware.built("cycles", GBA), console)
}
