//! Rectangles of value noise on a CPU with vectors.

use super::{Ramp, weight};
use crate::noise::{
    lanes::{Cpu, Lanes},
    octave::{Octave, SamplePoint},
    vector::{self, LANES, Line, Noise, VECTORS, add_row},
};

pub(super) fn add(octave: &Octave, first: &SamplePoint, width: usize, out: &mut [i16]) {
    add_on(Cpu::best(), octave, first, width, out);
}

#[inline(always)]
pub(in crate::noise) fn add_on(
    cpu: Cpu,
    octave: &Octave,
    first: &SamplePoint,
    width: usize,
    out: &mut [i16],
) {
    vector::fill(
        cpu,
        width,
        out,
        #[inline(always)]
        || (Value(*octave), octave.grid(first, octave.step, width)),
    );
}

struct Value(Octave);

impl Noise<1> for Value {
    type State<V: Lanes> = Ramp<V>;
    type Sample = i16;

    #[inline(always)]
    fn column<V: Lanes>(within: V) -> V {
        weight(within)
    }

    #[inline(always)]
    fn row<V: Lanes>(within: V) -> [V; 1] {
        [weight(within)]
    }

    #[inline(always)]
    fn advance<V: Lanes>(&self, ramp: &Ramp<V>, line: &Line<V>) -> Ramp<V> {
        let ([[_, left], [_, right]], amplitude) = (line.corners(None), V::splat(self.0.amplitude));
        let along_x = Ramp::new(left.scale_unsigned(amplitude), right.scale_unsigned(amplitude));
        let end = ramp.middle.add(ramp.rise.shr::<1>());
        Ramp::new(end, along_x.at(line.places.within))
    }

    #[inline(always)]
    fn emit<V: Lanes>(&self, ramps: &[Ramp<V>], [weight]: [V; 1], _: i32, out: &mut [i16]) {
        if self.0.is_ridged() {
            add_row(
                ramps,
                out,
                #[inline(always)]
                |ramp| self.0.ridge(ramp.at(weight)),
            );
        } else if let (Some(ramps), Some(out)) =
            (ramps.first_chunk::<VECTORS>(), out.first_chunk_mut::<{ VECTORS * LANES }>())
        {
            // With a fixed length, the compiler unrolls the loop.
            add_row(
                ramps,
                out,
                #[inline(always)]
                |ramp| ramp.at(weight),
            );
        } else {
            add_row(
                ramps,
                out,
                #[inline(always)]
                |ramp| ramp.at(weight),
            );
        }
    }
}
