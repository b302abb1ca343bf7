//! Rectangles of Simplex noise on a CPU with vectors.

use super::{Corner, GRADIENTS, finish, line_step, offsets, square};
use crate::noise::{
    lanes::{Cpu, Lanes},
    octave::{Octave, SamplePoint},
    vector::{self, Line, Noise, add_row},
};

static GRADIENT_WORDS: [u32; 32] = words_of(&GRADIENTS, [0, 1]);

/// Two axes of each gradient, as the low and high half of a word.
pub(in crate::noise) const fn words_of<const N: usize>(
    gradients: &[[i16; N]; 32],
    [low, high]: [usize; 2],
) -> [u32; 32] {
    let (mut words, mut index) = ([0; 32], 0);
    while index < words.len() {
        words[index] = gradients[index][low] as u16 as u32 | (gradients[index][high] as u32) << 16;
        index += 1;
    }
    words
}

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
        || (Simplex(*octave), octave.grid(first, line_step(octave.step), width)),
    );
}

/// The two corners on each of the lines before and after a row.
pub(in crate::noise) type Corners<V> = [[Corner<V>; 2]; 2];

impl<V: Lanes> Corner<V> {
    #[inline(always)]
    fn new([gradient_x, gradient_z]: [V; 2], dx: V) -> Self {
        Self { distance: square(dx), slope: gradient_x.scale(dx), gradient_z }
    }
}

/// A row's offsets from those lines, and 1 less the square of each.
#[inline(always)]
pub(in crate::noise) fn row_between<V: Lanes>([near, far]: [V; 2]) -> [V; 4] {
    [near, far, square(near).xor(V::splat(-1)), square(far).xor(V::splat(-1))]
}

#[inline(always)]
pub(in crate::noise) fn sum<V: Lanes>([near, far]: &Corners<V>, row: [V; 4]) -> V {
    let [near_dz, far_dz, near_room, far_room] = row;
    let near = near[0].at(near_dz, near_room).add(near[1].at(near_dz, near_room));
    near.add(far[0].at(far_dz, far_room).add(far[1].at(far_dz, far_room)))
}

struct Simplex(Octave);

impl Noise<4> for Simplex {
    type State<V: Lanes> = Corners<V>;
    type Sample = i16;
    const STAGGERED: bool = true;

    #[inline(always)]
    fn row<V: Lanes>(within: V) -> [V; 4] {
        let past = within.shr_unsigned::<1>();
        row_between([past, past.sub(V::splat(i16::MAX))])
    }

    #[inline(always)]
    fn advance<V: Lanes>(&self, lines: &Corners<V>, line: &Line<V>) -> Corners<V> {
        let [left, right] = line.corners(Some(&GRADIENT_WORDS));
        let [past, short] = offsets(line.places.within);
        [lines[1], [Corner::new(left, past), Corner::new(right, short)]]
    }

    #[inline(always)]
    fn emit<V: Lanes>(&self, states: &[Corners<V>], row: [V; 4], _: i32, out: &mut [i16]) {
        add_row(
            states,
            out,
            #[inline(always)]
            |lines| finish(&self.0, sum(lines, row)),
        );
    }
}
