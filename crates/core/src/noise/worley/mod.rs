//! Worley noise: each square of a lattice holds one site, anywhere within it.

#[cfg(any(test, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub(super) mod scalar;
mod sites;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) mod vector;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
use scalar::{add, fill_cells};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use vector::{add, fill_cells};

use super::{
    lattice::Frequency,
    octave::{BasisCode, Fold, Octave, SamplePoint},
};
use crate::hash::Key;

pub(super) static CODE: BasisCode = BasisCode { sample, add };

/// Cells around random sites, about one to each square of side 1 / frequency.
///
/// For the nearest distance alone, or for octaves of it, [`Basis::Worley`](super::Basis::Worley)
/// is faster.
#[derive(Clone, Copy, Debug)]
pub struct Worley(Octave);

/// What [`Worley`] finds at a point. Distances are in `0..ONE`, with `ONE` for 1 / frequency or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// The distance to the nearest site.
    pub nearest: i16,
    /// The distance to the second nearest. The two are equal on a cell's border.
    pub second: i16,
    /// 32 random bits that belong to the nearest site.
    pub id: u32,
    /// The x and z of the lattice square that holds the nearest site. No other cell has it.
    pub square: [i32; 2],
}

impl Worley {
    /// The sites are those of an [`Fbm`](super::Fbm)'s first octave with this key and frequency.
    pub const fn new(key: Key, frequency: Frequency) -> Self {
        Self(Octave { key, step: frequency.0, amplitude: i16::MAX, fold: Fold::Plain })
    }

    /// The cell at one point.
    pub fn sample(&self, x: i32, z: i32) -> Cell {
        let mut cell = [Cell::default()];
        self.fill(x, z, 1, &mut cell);
        cell[0]
    }

    /// Fills `out` with rows of `width` cells, from (x, z) towards +x and +z.
    pub fn fill(&self, x: i32, z: i32, width: usize, out: &mut [Cell]) {
        let grid = self.0.grid(&SamplePoint::new(x, z), self.0.step, width);
        // Ids have a key of their own, so that they say nothing of where their sites lie.
        fill_cells(self.0.key.next(), &grid, out);
    }

    /// The x and z nearest to a cell's site, kept within `i32`.
    pub fn site(&self, cell: &Cell) -> [i32; 2] {
        let ([x, z], step) = (cell.square, i64::from(self.0.step.max(1)));
        let (offsets, shifts) = (halves(self.0.key.hash2(x, z)), self.0.key.words());
        core::array::from_fn(|axis| {
            let within = i64::from(offsets[axis] as u16 >> 1) << 17;
            let rounded = within - i64::from(shifts[axis]) + step / 2;
            let place =
                (i64::from(cell.square[axis]) << 32).saturating_add(rounded).div_euclid(step);
            place.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        })
    }
}

/// A site's x and z within its square are the top 15 bits of these.
#[inline(always)]
fn halves(hash: u32) -> [i16; 2] {
    [hash as i16, (hash >> 16) as i16]
}

fn sample(octave: &Octave, point: &SamplePoint) -> i16 {
    let mut sample = [0];
    add(octave, point, 1, &mut sample);
    sample[0]
}
