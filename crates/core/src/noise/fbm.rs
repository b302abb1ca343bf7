//! Fractal sums of a two-dimensional noise.

use super::{
    lanes::{Baseline, Lanes},
    lattice::Frequency,
    octave::{BasisCode, Octaves, Ratio, SamplePoint},
    simplex, value, worley,
};
use crate::hash::Key;

/// Vectors add all octaves to so many rows before they go on, while those are in the cache.
const BAND_ROWS: usize = 256;

/// The noise that each octave of an [`Fbm`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// Random heights on a square lattice, joined by smoothstep: `0..ONE`. The cheapest.
    Value,
    /// Random slopes on a lattice of triangles: `-ONE..ONE`.
    Simplex,
    /// The distance to the nearest site, as in [`Worley`](super::Worley): `0..ONE`.
    Worley,
}

/// Fractal Brownian motion: octaves of ever finer and fainter noise, summed within the range of
/// their [`Basis`]. One octave is the plain noise.
#[derive(Clone, Copy, Debug)]
pub struct Fbm {
    code: &'static BasisCode,
    octaves: Octaves,
}

impl Fbm {
    /// Stands in for a noise that nothing samples, and links no code of its own.
    pub(crate) const UNUSED: Self =
        Self::new(Key::new(crate::Seed(0), 0), Basis::Value, Frequency(1), 1);

    /// `octaves` layers (kept within 1 to 16), the first at `frequency`, each next one twice as
    /// fine and half as strong.
    #[inline(always)]
    pub const fn new(key: Key, basis: Basis, frequency: Frequency, octaves: u8) -> Self {
        let code = match basis {
            Basis::Value => &value::CODE,
            Basis::Simplex => &simplex::CODE,
            Basis::Worley => &worley::CODE,
        };
        Self { code, octaves: Octaves::new(key, frequency, octaves) }
    }

    /// [`Basis::Simplex`] for a caller that takes single points, and so need not link the rectangles.
    pub(crate) const fn simplex_points(key: Key, frequency: Frequency, octaves: u8) -> Self {
        Self { code: &simplex::POINT_CODE, octaves: Octaves::new(key, frequency, octaves) }
    }

    /// Sets how strong each octave is beside the one before, at most 1.
    #[must_use]
    pub const fn persistence(mut self, persistence: Ratio) -> Self {
        self.octaves = self.octaves.with_persistence(persistence);
        self
    }

    /// Sets how fine each octave is beside the one before. None gets finer than a cell per unit.
    #[must_use]
    pub const fn lacunarity(mut self, lacunarity: Ratio) -> Self {
        self.octaves.lacunarity = lacunarity;
        self
    }

    /// Folds each octave about its middle, which makes sharp crests. The range becomes `0..ONE`.
    #[must_use]
    pub const fn ridged(mut self) -> Self {
        self.octaves.ridged = true;
        self
    }

    /// The same noise under another key.
    pub(crate) const fn with_key(mut self, key: Key) -> Self {
        self.octaves.key = key;
        self
    }

    /// The sample at one point.
    pub fn sample(&self, x: i32, z: i32) -> i16 {
        self.sample_point(&SamplePoint::new(x, z))
    }

    #[inline(never)]
    pub(super) fn sample_point(&self, point: &SamplePoint) -> i16 {
        let mut sum = 0i16;
        self.octaves
            .for_each(&mut |octave| sum = sum.wrapping_add((self.code.sample)(octave, point)));
        sum
    }

    /// Fills `out` with rows of `width` samples, from (x, z) towards +x and +z.
    #[inline(never)]
    pub fn fill(&self, x: i32, z: i32, width: usize, out: &mut [i16]) {
        if Baseline::COUNT > 1
            && !width.is_multiple_of(Baseline::COUNT)
            && self.fill_padded(x, z, width, out)
        {
            return;
        }
        if width == 0 {
            return;
        }
        // The lattice goes on past `i32::MAX`, where no band can begin.
        if Baseline::COUNT == 1
            || z.checked_add_unsigned(out.len().try_into().unwrap_or(u32::MAX)).is_none()
        {
            out.fill(0);
            return self.add(&SamplePoint::new(x, z), width, out);
        }
        for (index, band) in out.chunks_mut(width.saturating_mul(BAND_ROWS)).enumerate() {
            band.fill(0);
            self.add(&SamplePoint::new(x, z.wrapping_add((index * BAND_ROWS) as i32)), width, band);
        }
    }

    /// Fills a small rectangle by way of one whose rows are whole vectors, which is faster.
    fn fill_padded(&self, x: i32, z: i32, width: usize, out: &mut [i16]) -> bool {
        const SIDE: usize = 2 * Baseline::COUNT;
        let rows = out.len().div_ceil(width);
        if width > SIDE || rows > SIDE {
            return false;
        }
        let padded_width = width.next_multiple_of(Baseline::COUNT);
        let mut padded = heapless::Vec::<i16, { SIDE * SIDE }>::new();
        let _ = padded.resize(rows * padded_width, 0);
        self.add(&SamplePoint::new(x, z), padded_width, &mut padded);
        for (row, samples) in out.chunks_mut(width).zip(padded.chunks(padded_width)) {
            row.copy_from_slice(&samples[..row.len()]);
        }
        true
    }

    fn add(&self, first: &SamplePoint, width: usize, out: &mut [i16]) {
        self.octaves.for_each(&mut |octave| (self.code.add)(octave, first, width, out));
    }
}
