//! The octaves of a fractal: each one's key, frequency and share of the sum.

use super::{
    lanes::Lanes,
    lattice::{Frequency, Grid, Phase, wide_product},
};
use crate::hash::Key;

const RATIO_BITS: u32 = 12;
const MAX_OCTAVES: u8 = 16;

/// A factor from one octave to the next, in units of 1/4096, so under 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ratio(pub u16);

impl Ratio {
    /// 0.5, the default persistence.
    pub const HALF: Self = Self::new(1, 2);
    /// 2, the default lacunarity.
    pub const DOUBLE: Self = Self::new(2, 1);

    /// `numerator / denominator`. Sixteen or more gives the highest.
    pub const fn new(numerator: u16, denominator: u16) -> Self {
        match ((numerator as u32) << RATIO_BITS).checked_div(denominator as u32) {
            Some(ratio) if ratio <= u16::MAX as u32 => Self(ratio as u16),
            _ => Self(u16::MAX),
        }
    }
}

/// One layer of noise, scaled to its share of a sum.
#[derive(Clone, Copy, Debug)]
pub(super) struct Octave {
    pub key: Key,
    /// Cells per unit, as in [`Frequency`].
    pub step: u32,
    pub amplitude: i16,
    pub fold: Fold,
}

/// Whether an octave is folded into ridges. It takes two bytes, so that an
/// [`Octave`] has no padding, which Valgrind takes for uninitialised input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub(super) enum Fold {
    Plain,
    Ridged,
}

impl Octave {
    #[inline(always)]
    pub fn is_ridged(&self) -> bool {
        self.fold == Fold::Ridged
    }

    /// Where a point lies on the lattice, whose rows are `step_z` apart. Each octave's lattice has
    /// a shift of its own, so that no two share a line.
    #[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
    pub fn phases(&self, point: &SamplePoint, step_z: u32) -> [Phase; 2] {
        let [shift_x, shift_z] = self.key.words();
        let [beyond_x, beyond_z] = [u32::from(point.beyond[0]), u32::from(point.beyond[1])];
        [
            Phase::at(point.x, self.step, shift_x).plus((self.step >> 8) * beyond_x),
            Phase::at(point.z, step_z, shift_z).plus((step_z >> 8) * beyond_z),
        ]
    }

    #[inline(always)]
    pub fn grid(&self, first: &SamplePoint, step_z: u32, width: usize) -> Grid {
        Grid { key: self.key, first: self.phases(first, step_z), steps: [self.step, step_z], width }
    }

    /// Turns the middle of samples in 0..=amplitude into a crest.
    #[inline(always)]
    pub fn ridge<V: Lanes>(&self, samples: V) -> V {
        samples.min(V::splat(self.amplitude).sub(samples)).shl::<1>()
    }

    /// The same for samples in ±amplitude.
    #[inline(always)]
    pub fn ridge_signed<V: Lanes>(&self, samples: V) -> V {
        let depth = samples.min(V::splat(0).sub(samples));
        V::splat(self.amplitude).sub_unsigned_saturating(V::splat(0).sub(depth))
    }
}

/// The functions of a basis. It is reached through pointers so that a program links only those it names.
#[derive(Debug)]
pub(super) struct BasisCode {
    pub sample: fn(&Octave, &SamplePoint) -> i16,
    /// Adds an octave to a rectangle whose width is not zero.
    pub add: fn(&Octave, &SamplePoint, usize, &mut [i16]),
}

/// A place to sample.
#[derive(Clone, Copy)]
pub(super) struct SamplePoint {
    pub x: i32,
    pub z: i32,
    /// How far past (x, z) it lies, in 256ths.
    pub beyond: [u8; 2],
}

impl SamplePoint {
    #[inline]
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z, beyond: [0; 2] }
    }
}

/// All the octaves of a fractal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Octaves {
    pub key: Key,
    step: u32,
    amplitude: u16,
    persistence: Ratio,
    pub lacunarity: Ratio,
    count: u8,
    pub ridged: bool,
}

impl Octaves {
    #[inline(never)]
    pub const fn new(key: Key, frequency: Frequency, count: u8) -> Self {
        let count = match count {
            0 => 1,
            1..MAX_OCTAVES => count,
            _ => MAX_OCTAVES,
        };
        let (persistence, lacunarity) = (Ratio::HALF, Ratio::DOUBLE);
        Self { key, step: frequency.0, amplitude: 0, persistence, lacunarity, count, ridged: false }
            .with_persistence(persistence)
    }

    /// Also chooses the first amplitude, so that all of them add up to just under one.
    pub const fn with_persistence(mut self, persistence: Ratio) -> Self {
        const UNIT: u32 = 1 << 16;
        const LEVEL: Ratio = Ratio(1 << RATIO_BITS);
        self.persistence = if persistence.0 < LEVEL.0 { persistence } else { LEVEL };
        let (mut total, mut share, mut octave) = (UNIT, UNIT, 1);
        while octave < self.count {
            // Rounded up here and down in `advance`, so the sum cannot pass one.
            share = (share * self.persistence.0 as u32).div_ceil(1 << RATIO_BITS);
            total += share;
            octave += 1;
        }
        self.amplitude = match (i16::MAX as u32 * UNIT).checked_div(total) {
            Some(amplitude) => amplitude as u16,
            None => 0,
        };
        self
    }

    /// Calls `visit` with each octave, the coarsest first.
    #[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
    pub fn for_each(&self, visit: &mut dyn FnMut(&Octave)) {
        let Self { key, step, ridged, .. } = *self;
        let fold = if ridged { Fold::Ridged } else { Fold::Plain };
        let mut octave = Octave { key, step, amplitude: self.amplitude as i16, fold };
        for left in (0..self.count).rev() {
            visit(&octave);
            if left > 0 {
                self.advance(&mut octave);
            }
        }
    }

    #[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
    fn advance(&self, octave: &mut Octave) {
        let (low, high) = wide_product(octave.step, self.lacunarity.0.into());
        let overflows = high >> RATIO_BITS != 0;
        octave.step =
            if overflows { u32::MAX } else { high << (32 - RATIO_BITS) | low >> RATIO_BITS };
        octave.amplitude =
            ((octave.amplitude as u32 * u32::from(self.persistence.0)) >> RATIO_BITS) as i16;
        octave.key = octave.key.next();
    }
}
