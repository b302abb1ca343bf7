//! Fills a rectangle from a lattice, a strip of columns at a time.
//!
//! Along a line of lattice corners each is hashed once, and whatever depends on x alone is worked
//! out once. Each row of samples between two lines then takes only a few operations.

#[cfg(any(test, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub(super) mod scalar;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(super) use scalar::fill;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use vector::fill;

use super::{lanes::Lanes, lattice::Grid};
use bytemuck::Zeroable;

/// Half a cell.
pub(super) const HALF: u32 = 1 << 31;

/// A noise whose corners each hold `K` numbers, and whose samples each see `REACH` lines of
/// `REACH` corners. The last line, and the last corner of each, are the first past the sample.
pub(super) trait LatticeNoise<V: Lanes, const K: usize, const REACH: usize> {
    /// What one vector of columns keeps of the lines around it.
    type State: Copy + Zeroable;
    type Sample;
    /// Whether every other line is shifted by half a cell.
    const STAGGERED: bool = false;

    /// What the noise keeps of a place within a cell, along either axis.
    #[inline(always)]
    fn ease(within: V) -> V {
        within
    }
    fn corner(&self, hash: u32) -> [i16; K];
    /// The state after one more line.
    fn advance(&self, state: &Self::State, line: Line<V, K, REACH>) -> Self::State;
    /// Writes one row: `V::COUNT` samples for each state.
    fn emit(&self, states: &[Self::State], within_z: i16, cell_z: i32, out: &mut [Self::Sample]);
}

/// A line of corners, as one vector of columns sees it.
pub(super) struct Line<V, const K: usize, const REACH: usize> {
    /// Each lane's place within its cell, eased.
    pub within: V,
    /// The first lane's cell, and each lane's less that.
    pub first_cell: i32,
    pub cells: V,
    pub corners: [[V; K]; REACH],
}

/// Adds a vector for each state to `out`.
#[inline(always)]
pub(super) fn add_row<V: Lanes, T>(states: &[T], out: &mut [i16], lanes: impl Fn(&T) -> V) {
    if V::COUNT == 1 {
        return states
            .iter()
            .zip(out)
            .for_each(|(state, sum)| *sum = sum.add(lanes(state).as_slice()[0]));
    }
    let whole = out.len() / V::COUNT;
    let (vectors, rest) = out.split_at_mut(whole * V::COUNT);
    for (state, sums) in states.iter().zip(vectors.chunks_exact_mut(V::COUNT)) {
        lanes(state).add_to(sums);
    }
    if let (false, Some(state)) = (rest.is_empty(), states.get(whole)) {
        lanes(state).add_to(rest);
    }
}

/// Holds a way to add an octave without vectors to the point call, on any CPU.
#[cfg(test)]
pub(super) fn assert_agrees_with_points(
    code: &super::octave::BasisCode,
    add: fn(&super::octave::Octave, &super::octave::SamplePoint, usize, &mut [i16]),
) {
    use super::octave::{Fold::*, Octave, SamplePoint};
    use crate::hash::Key;
    for (step, fold) in [(0, Plain), (1 << 27, Ridged), (0x5432_1fed, Plain), (u32::MAX, Plain)] {
        let octave = Octave { key: Key::new(crate::Seed(1), step), step, amplitude: 30_000, fold };
        let mut out = [0; 47 * 40 + 9];
        add(&octave, &SamplePoint::new(-9, -30), 47, &mut out);
        for (index, sample) in (0..).zip(out) {
            let point = SamplePoint::new(index % 47 - 9, index / 47 - 30);
            assert_eq!(sample, (code.sample)(&octave, &point), "step {step}, sample {index}");
        }
    }
}
