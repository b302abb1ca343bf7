//! Rectangles of Simplex noise on a CPU without vectors.

use super::{Corner, finish, gradient, line_offsets, line_step, offsets, square};
use crate::noise::{
    lanes::Lanes,
    octave::{Octave, SamplePoint},
    strips::{self, LatticeNoise, Line},
};

pub(in crate::noise) fn add(octave: &Octave, first: &SamplePoint, width: usize, out: &mut [i16]) {
    strips::fill(&Simplex(octave), &octave.grid(first, line_step(octave.step), width), out);
}

struct Simplex<'a>(&'a Octave);

impl LatticeNoise<2> for Simplex<'_> {
    type State = [[Corner<i16>; 2]; 2];
    type Sample = i16;
    const STAGGERED: bool = true;

    #[inline(always)]
    fn corner(hash: u32) -> [i16; 2] {
        gradient(hash)
    }

    #[inline(always)]
    fn advance(lines: &Self::State, line: Line<2>) -> Self::State {
        let ([left, right], [past, short]) = (line.corners, offsets(line.within));
        [lines[1], [Corner::new(left, past), Corner::new(right, short)]]
    }

    #[inline(always)]
    fn emit(&self, states: &[Self::State], within_z: i16, _: i32, out: &mut [i16]) {
        let dz = line_offsets(within_z);
        let room = [!square(dz[0]), !square(dz[1])];
        for (lines, total) in states.iter().zip(out) {
            let mut sum = 0;
            for (index, corner) in lines.as_flattened().iter().enumerate() {
                sum = sum.add(corner.at(dz[index / 2], room[index / 2]));
            }
            *total = total.add(finish(self.0, sum));
        }
    }
}
