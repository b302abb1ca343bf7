//! Rectangles of Worley noise on a CPU without vectors.

use super::{
    Cell, halves,
    sites::{Sites, root},
};
use crate::hash::Key;
use crate::noise::{
    lattice::Grid,
    octave::{Octave, SamplePoint},
    strips::{self, LatticeNoise, Line},
};

pub(in crate::noise) fn add(octave: &Octave, first: &SamplePoint, width: usize, out: &mut [i16]) {
    strips::fill(&Nearest(octave), &octave.grid(first, octave.step, width), out);
}

#[inline(always)]
pub(in crate::noise) fn fill_cells(ids: Key, grid: &Grid, out: &mut [Cell]) {
    strips::fill(&Cells(ids), grid, out);
}

/// Both noises share one copy of this.
#[inline(never)]
fn after(sites: &Sites<i16>, line: &Line) -> Sites<i16> {
    sites.after(&line.corners, line.within, line.cell, 0)
}

struct Nearest<'a>(&'a Octave);

impl LatticeNoise for Nearest<'_> {
    type State = Sites<i16>;
    type Sample = i16;

    #[inline(always)]
    fn corner(hash: u32) -> [i16; 2] {
        halves(hash)
    }

    #[inline(always)]
    fn advance(sites: &Sites<i16>, line: Line) -> Sites<i16> {
        after(sites, &line)
    }

    #[inline(always)]
    fn emit(&self, states: &[Sites<i16>], within_z: i16, _: i32, out: &mut [i16]) {
        for (sites, sum) in states.iter().zip(out) {
            let sample = root(sites.search(within_z)[0], self.0.amplitude);
            *sum = sum.wrapping_add(if self.0.is_ridged() { self.0.ridge(sample) } else { sample });
        }
    }
}

struct Cells(Key);

impl LatticeNoise for Cells {
    type State = Sites<i16>;
    type Sample = Cell;

    #[inline(always)]
    fn corner(hash: u32) -> [i16; 2] {
        halves(hash)
    }

    #[inline(always)]
    fn advance(sites: &Sites<i16>, line: Line) -> Sites<i16> {
        after(sites, &line)
    }

    fn emit(&self, states: &[Sites<i16>], within_z: i16, cell_z: i32, out: &mut [Cell]) {
        for (sites, cell) in states.iter().zip(out) {
            sites.write_cells(self.0, within_z, cell_z, core::slice::from_mut(cell));
        }
    }
}
