//! Single samples of Simplex noise, in whole words, since a small CPU pays for each cut to 16 bits.
//!
//! No offset is limited to a reach here: a corner that far away gives nothing either way.

use super::{SIDE, finish, gradient, line_offsets, line_step};
use crate::hash::Row;
use crate::noise::{
    lattice::Phase,
    octave::{Octave, SamplePoint},
};
use bytemuck::Zeroable;

/// What a corner gives a column, as far as it does not depend on z.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct WideCorner {
    distance: i32,
    slope: i32,
    gradient_z: i32,
}

/// A row's offset from a line of corners, and 1 less the square of that.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    dz: i32,
    room: i32,
}

impl Offset {
    #[inline(always)]
    pub(super) fn new(dz: i16) -> Self {
        Self { dz: dz.into(), room: i32::from(u16::MAX) - square(dz.into()) }
    }
}

#[inline(always)]
fn square(offset: i32) -> i32 {
    (offset * offset) >> 14
}

/// The offsets of a sample from the corners before and after it.
#[inline(always)]
pub(super) fn offsets(x: Phase) -> [i32; 2] {
    let past = (((x.fraction >> 16) * u32::from(SIDE)) >> 16) as i32;
    [past, past - i32::from(SIDE)]
}

/// Every other line is shifted by half a side.
#[inline(always)]
pub(super) fn staggered(x: Phase, line: i32) -> Phase {
    x.plus((line as u32) << 31)
}

impl WideCorner {
    #[inline]
    pub(super) fn new([x, z]: [i16; 2], dx: i32) -> Self {
        Self { distance: square(dx), slope: (i32::from(x) * dx) >> 16, gradient_z: z.into() }
    }

    #[inline]
    pub(super) fn at(&self, Offset { dz, room }: Offset) -> i32 {
        if room <= self.distance {
            return 0;
        }
        let falloff = (room - self.distance) as u32;
        let squared = (falloff * falloff) >> 16;
        let slope = self.slope + ((self.gradient_z * dz) >> 16);
        (slope * ((squared * squared) >> 17) as i32) >> 15
    }
}

/// Hashes only the corners that reach the point: two or three of the four.
#[cfg_attr(thumbv4t, instruction_set(arm::a32))]
pub(super) fn sample(octave: &Octave, point: &SamplePoint) -> i16 {
    let [x, z] = octave.phases(point, line_step(octave.step));
    let [near, far] = line_offsets(z.within());
    let sum = line_sum(octave, x, z.cell, near) + line_sum(octave, x, z.cell.wrapping_add(1), far);
    finish(octave, sum as i16)
}

#[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
fn line_sum(octave: &Octave, x: Phase, line: i32, dz: i16) -> i32 {
    let (x, row, offset) = (staggered(x, line), octave.key.row(line), Offset::new(dz));
    let [past, short] = offsets(x);
    corner(row, x.cell, past, offset) + corner(row, x.cell.wrapping_add(1), short, offset)
}

#[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
fn corner(row: Row, cell: i32, dx: i32, offset: Offset) -> i32 {
    if offset.room <= square(dx) {
        return 0;
    }
    WideCorner::new(gradient(row.hash(cell)), dx).at(offset)
}
