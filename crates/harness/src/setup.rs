//! All that is fixed for one session.

use crate::{Dice, Release, media::Hardware};
use std::fmt;
use terrella::{
    Budget, Config, Seed,
    blueprint::{Blueprint, presets},
    store,
    terrain::{Cache, Generator},
};

macro_rules! kept {
    ($name:literal) => {
        include_bytes!(concat!("../../../golden/", $name))
    };
}

/// The kept saves of format 1, which are a file, SRAM and NOR flash, and a file of format 2.
pub const KEPT_SAVES: [&[u8]; 4] = [
    kept!("format-1/file.sav"),
    kept!("format-1/sram.sav"),
    kept!("format-1/nor.sav"),
    kept!("terrain/patchwork.sav"),
];
/// The kept chips of format 2 that are full: SRAM and NOR flash.
pub const FULL_SAVES: [&[u8]; 2] =
    [kept!("format-2/full-sram.sav"), kept!("format-2/full-nor.sav")];

/// The game, the machine and the medium of a session.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// The world's seed, which also decides how the medium's faults fall.
    pub seed: Seed,
    /// The version of the game that the session starts with.
    pub release: Release,
    /// The second dimension, if there is one.
    pub beyond: Option<Blueprint<'static>>,
    /// The medium.
    pub hardware: Hardware,
    /// The world's memory and timing.
    pub config: Config,
    /// The budget of a tick.
    pub tick_units: u32,
    /// Whether ticks generate terrain. If not, it is supplied as a worker pool would, from a cache.
    pub generates: bool,
    /// A save to start from, whose seed takes the place of the one above.
    pub image: Option<&'static [u8]>,
}

impl Setup {
    /// A small world on `patchwork`, which is the quickest to make.
    pub const fn small(hardware: Hardware) -> Self {
        let config = Config { edits: 1024, saved_chunks: 16, record_bytes: 80, ..Config::new(0) };
        Self {
            seed: Seed(7),
            release: Release::of("patchwork"),
            beyond: None,
            hardware,
            config: Config {
                generator_bytes: 4 * Cache::Small.words() as u32,
                update_bytes: 6 << 10,
                ..config
            },
            tick_units: Budget::DEFAULT.units_left(),
            generates: false,
            image: None,
        }
    }

    /// The same with two dimensions, four viewers and events.
    #[must_use]
    pub const fn shared(self) -> Self {
        let config = Config { events: 64, ..self.config }.with_viewers(4);
        let generator_bytes = 2 * config.generator_bytes;
        let beyond = Some(presets::PATCHWORK.blueprint());
        Self { beyond, config: Config { generator_bytes, ..config }, ..self }
    }

    /// Any setup, with those that run full or short of memory well represented.
    pub fn roll(dice: &mut Dice) -> Self {
        let preset = match dice.below(12) {
            0..3 => "patchwork",
            3..5 => crate::CAMPS,
            5..9 => "classic",
            _ => dice.pick(&["continent", "provinces", "cells", "planet"]),
        };
        let height =
            dice.pick(&[64, 64, 64, 64, 128, 256]).max(if preset == "planet" { 128 } else { 64 });
        let release = Release { preset, height, updates: dice.pick(&[0, 0, 3]) };
        let spare_bytes = dice.pick(&[600, 600, 1000, 2000, 4000, 12_000]);
        let (blueprint, cache) =
            (release.blueprint(), dice.pick(&[Cache::Small, Cache::Large, Cache::Large]));
        let definition_bytes = blueprint.definition().len() as u32;
        let bank_bytes = definition_bytes + spare_bytes;
        let hardware = match dice.below(7) {
            0 | 1 => Hardware::Sram(2 * bank_bytes.next_multiple_of(4)),
            2 => Hardware::FixedFile(2 * bank_bytes.next_multiple_of(4)),
            3 => Hardware::File,
            _ => {
                let sector_bytes = dice.pick(&[256, 256, 1024, 4096]);
                let bytes = 2 * bank_bytes.next_multiple_of(sector_bytes);
                match dice.pick(&[1, 4, 4, 16]) {
                    write_bytes @ 16 => Hardware::Ecc { bytes, sector_bytes, write_bytes },
                    write_bytes => Hardware::Nor { bytes, sector_bytes, write_bytes },
                }
            }
        };
        let radius = dice.pick(&[0, 0, 0, 0, 1, 1, 1, 2]);
        let viewers = dice.pick(&[1, 1, 2, 3, 4, 4]);
        let guest_chunks = u32::from(viewers - 1) * dice.pick(&[1, 4, 9]);
        let chunks = (2 * u32::from(radius) + 1).pow(2) + guest_chunks;
        let beyond = dice.pick(&[None, None, Some(presets::PATCHWORK), Some(presets::CLASSIC)]);
        let beyond = beyond.map(|preset| preset.blueprint());
        let terrains = [blueprint].into_iter().chain(beyond);
        let words = terrains.map(|terrain| Generator::workspace_words(&terrain, cache) as u32);
        let config = Config {
            radius,
            viewers,
            chunks,
            events: dice.pick(&[0, 12, 64, 1024]),
            edits: dice.pick(&[8, 40, 100, 4096, 4096]),
            edited_chunks: dice.pick(&[4, chunks + 1, chunks + 8, chunks + 60]),
            saved_chunks: dice.pick(&[0, 8, 256, 256]),
            generator_bytes: 4 * words.sum::<u32>(),
            // Hardly more than it takes, since the rest would help to load edits.
            update_bytes: definition_bytes + 700,
            autosave_ms: dice.pick(&[300, 3000, 120_000]),
            unload_delay_ms: dice.pick(&[0, 100, 5000]),
            ..Self::small(hardware).config
        };
        let seed = Seed(i64::from(dice.around(1 << 30)) << 20);
        // Generating anew after each restart is what costs a session most.
        let generates =
            dice.one_in(if ["continent", "cells", "planet"].contains(&preset) { 8 } else { 4 });
        let usual_units = Budget::DEFAULT.units_left();
        let tick_units = dice.pick(&[60, usual_units, usual_units, 4000, 100_000, 100_000]);
        let image = None;
        let setup = Self { seed, release, beyond, hardware, config, tick_units, generates, image };
        let kept = [&KEPT_SAVES[..], &FULL_SAVES].concat();
        if dice.one_in(12) { setup.starting_from(dice.pick(&kept)) } else { setup }
    }

    /// The same machine with a save that was made elsewhere, played by a game on `patchwork`.
    #[must_use]
    pub fn starting_from(self, image: &'static [u8]) -> Self {
        Self {
            release: Release { updates: self.release.updates, ..Release::of("patchwork") },
            hardware: store::identify(image).expect("the image is a save").into(),
            config: Config { record_bytes: 256, update_bytes: 4096, ..self.config },
            image: Some(image),
            ..self
        }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { release: Release { preset, height, .. }, hardware, tick_units, .. } = self;
        let Config { radius, viewers, edits, saved_chunks, .. } = self.config;
        write!(f, "{preset}, {height} high, on {hardware}; radius {radius}, {edits} edits ")?;
        write!(f, "in {} chunks, ", self.config.edited_chunks)?;
        write!(f, "{viewers} viewers, {} dimensions, ", 1 + self.beyond.iter().len())?;
        write!(f, "{saved_chunks} indexed chunks, {tick_units} units a tick")?;
        if self.image.is_some() { write!(f, "; from a kept save") } else { Ok(()) }
    }
}
