//! Rectangles of value noise on a CPU with vectors.

use super::{Ramp, height, weight};
use crate::noise::{
    lanes::Lanes,
    octave::{Octave, SamplePoint},
    rectangle::{self, LatticeNoise, Line},
};

pub(super) fn add(octave: &Octave, first: &SamplePoint, width: usize, out: &mut [i16]) {
    rectangle::fill::<_, 1, 2, 0>(&Value(octave), &octave.grid(first, octave.step, width), out);
}

struct Value<'a>(&'a Octave);

impl<V: Lanes> LatticeNoise<V, 1, 2> for Value<'_> {
    type State = Ramp<V>;
    type Sample = i16;

    #[inline(always)]
    fn ease(within: V) -> V {
        weight(within)
    }

    #[inline(always)]
    fn corner(&self, hash: u32) -> [i16; 1] {
        [height(self.0, hash)]
    }

    #[inline(always)]
    fn advance(&self, ramp: &Ramp<V>, line: Line<V, 1, 2>) -> Ramp<V> {
        let [[left], [right]] = line.corners;
        let end = ramp.middle.add(ramp.rise.shr::<1>());
        Ramp::new(end, Ramp::new(left, right).at(line.within))
    }

    #[inline(always)]
    fn emit(&self, ramps: &[Ramp<V>], weight: i16, _: i32, out: &mut [i16]) {
        let weight = V::splat(weight);
        if self.0.is_ridged() {
            rectangle::add_row(ramps, out, |ramp| self.0.ridge(ramp.at(weight)));
        } else {
            rectangle::add_row(ramps, out, |ramp| ramp.at(weight));
        }
    }
}
