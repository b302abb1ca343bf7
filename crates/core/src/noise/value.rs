//! Value noise: a random height at each lattice corner, blended along x and then along z.

use super::{
    fbm::Kernel,
    lattice::{Phase, scale, scale_unsigned},
    octave::Octave,
};
use crate::hash::Row;

pub(super) static KERNEL: Kernel = Kernel { sample, add };

const STRIP: usize = 32;

/// Smoothstep less a half, in units of 2^-16. Centred, it fits a signed 16-bit multiply.
#[inline(always)]
fn weight(within: u16) -> i16 {
    // With c = t − ½, smoothstep − ½ is c + c (½ − 2c²).
    let centred = (within ^ 0x8000) as i16;
    let bulge = scale_unsigned(within, !within) << 1;
    centred.wrapping_add(scale(centred, bulge as i16))
}

/// The way from one height to another.
#[derive(Clone, Copy)]
struct Ramp {
    middle: i16,
    rise: i16,
}

impl Ramp {
    #[inline(always)]
    fn new(from: i16, to: i16) -> Self {
        let rise = to.wrapping_sub(from);
        Self { middle: to.wrapping_sub(rise >> 1), rise }
    }

    #[inline(always)]
    fn at(self, weight: i16) -> i16 {
        self.middle.wrapping_add(scale(self.rise, weight))
    }
}

#[inline(always)]
fn corner(octave: &Octave, row: Row, cell: i32) -> i16 {
    scale_unsigned((row.hash(cell) >> 16) as u16, octave.amplitude as u16) as i16
}

fn sample(octave: &Octave, x: i32, z: i32) -> i16 {
    let (x, z) = (octave.phase_x(x), octave.phase_z(z, octave.step));
    let [near, far] = [z.cell, z.cell.wrapping_add(1)].map(|cell| {
        let row = octave.key.row(cell);
        Ramp::new(corner(octave, row, x.cell), corner(octave, row, x.cell.wrapping_add(1)))
            .at(weight(x.within()))
    });
    octave.shape(Ramp::new(near, far).at(weight(z.within())))
}

fn line(octave: &Octave, mut x: Phase, cell_z: i32, out: &mut [i16]) {
    let row = octave.key.row(cell_z);
    let mut cell = x.cell;
    let mut right = corner(octave, row, cell.wrapping_add(1));
    let mut ramp = Ramp::new(corner(octave, row, cell), right);
    for height in out {
        if x.cell != cell {
            cell = x.cell;
            let left = core::mem::replace(&mut right, corner(octave, row, cell.wrapping_add(1)));
            ramp = Ramp::new(left, right);
        }
        *height = ramp.at(weight(x.within()));
        x = x.plus(octave.step);
    }
}

fn add(octave: &Octave, x: i32, z: i32, width: usize, out: &mut [i16]) {
    let mut start = 0;
    while start < width.min(out.len()) {
        let count = (width - start).min(STRIP);
        let x = octave.phase_x(x.wrapping_add(start as i32));
        let mut z = octave.phase_z(z, octave.step);
        let (mut near, mut far) = ([0; STRIP], [0; STRIP]);
        line(octave, x, z.cell, &mut far[..count]);
        let mut cell = z.cell.wrapping_sub(1);
        for row in out[start..].chunks_mut(width) {
            if z.cell != cell {
                cell = z.cell;
                near = far;
                line(octave, x, cell.wrapping_add(1), &mut far[..count]);
            }
            let weight = weight(z.within());
            for ((sum, &near), &far) in row.iter_mut().zip(&near[..count]).zip(&far) {
                *sum = sum.wrapping_add(octave.shape(Ramp::new(near, far).at(weight)));
            }
            z = z.plus(octave.step);
        }
        start += STRIP;
    }
}
