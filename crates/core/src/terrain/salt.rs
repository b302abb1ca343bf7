//! The keys and noises that a seed gives.

use crate::built::{HAS_CONTINENT, HAS_COURSES, HAS_IMAGES, HAS_SPEED};
use crate::noise::{Basis, Fbm, Frequency};
use crate::{Seed, hash::Key};

/// Gives each kind of noise and chance its own key. These numbers are part of every saved world.
#[derive(Clone, Copy)]
pub(super) enum Salt {
    Land = 1,
    Ranges = 2,
    Detail = 3,
    WarpX = 4,
    WarpZ = 5,
    Moisture = 6,
    Temperature = 7,
    Patch = 8,
    Cells = 9,
    Objects = 10,
    Trees = 11,
    Veins = 12,
    UpperCaves = 13,
    LowerCaves = 14,
    Drift = 15,
}

impl Salt {
    #[inline(never)]
    pub fn key(self, seed: Seed) -> Key {
        Key::new(seed, self as u32)
    }

    #[inline(never)]
    pub fn value_noise(self, seed: Seed, frequency: Frequency, octaves: i32) -> Fbm {
        Fbm::new(self.key(seed), Basis::Value, frequency, octaves as u8)
    }

    #[inline(always)]
    pub fn simplex_noise(self, seed: Seed, blocks: i32, octaves: i32) -> Fbm {
        if HAS_COURSES || HAS_IMAGES {
            self.simplex_points(seed, blocks, octaves)
        } else {
            Fbm::UNUSED
        }
    }

    #[inline(never)]
    fn simplex_points(self, seed: Seed, blocks: i32, octaves: i32) -> Fbm {
        Fbm::simplex_points(self.key(seed), per(1, blocks), octaves as u8)
    }

    /// The only Simplex noise that fills rectangles.
    #[inline(always)]
    pub fn detail_noise(self, seed: Seed) -> Fbm {
        if HAS_CONTINENT && HAS_SPEED {
            Fbm::new(self.key(seed), Basis::Simplex, per(1, 12), 3)
        } else {
            self.simplex_noise(seed, 12, 3)
        }
    }
}

/// What a cell is hashed for. Each has its own salt within [`Salt::Cells`].
#[derive(Clone, Copy)]
pub(super) enum CellSalt {
    Site = 0,
    Diagonal = 1,
    Height = 2,
    CoarseHeight = 3,
    Moisture = 4,
    Dome = 5,
    Spring = 6,
    Town = 7,
    House = 8,
    /// One for each of the eight directions.
    Bend = 16,
    Lake = 24,
    Dart = 32,
    TownSite = 40,
}

/// The frequency of so many cycles in so many units.
#[inline(never)]
pub(super) fn per(cycles: i32, units: i32) -> Frequency {
    Frequency::ratio(cycles as u32, units as u32)
}
