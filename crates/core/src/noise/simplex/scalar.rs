//! Rectangles of Simplex noise on a CPU without vectors, a strip of columns at a time.

use super::{
    finish, gradient, line_offsets, line_step,
    point::{Offset, WideCorner, offsets, staggered},
};
use crate::noise::{
    lattice::Phase,
    octave::{Octave, SamplePoint},
};
use bytemuck::Zeroable;

/// The nodes along a chunk, which are what terrain fills.
const STRIP: usize = 6;

/// The corners around a column, on an even line and on an odd one.
type StripColumn = [[WideCorner; 2]; 2];

pub(in crate::noise) fn add(octave: &Octave, first: &SamplePoint, width: usize, out: &mut [i16]) {
    let step_z = line_step(octave.step);
    let [mut x, first_z] = octave.phases(first, step_z);
    let width = width.min(out.len());
    let mut columns = <[StripColumn; STRIP]>::zeroed();
    let mut start = 0;
    while start < width {
        let columns = &mut columns[..(width - start).min(STRIP)];
        let (mut z, mut line) = (first_z, first_z.cell);
        let mut rest = out.get_mut(start..).unwrap_or_default();
        while !rest.is_empty() {
            while line != z.cell.wrapping_add(2) {
                take_line(octave, staggered(x, line), line, columns);
                line = line.wrapping_add(1);
            }
            add_row(octave, z, columns, rest);
            (z, rest) = (z.plus(step_z), rest.get_mut(width..).unwrap_or_default());
        }
        start += STRIP;
        if start < width {
            x = x.after(STRIP as u32, octave.step);
        }
    }
}

#[inline(never)]
fn take_line(octave: &Octave, mut x: Phase, line: i32, columns: &mut [StripColumn]) {
    let (row, mut cell, mut gradients) = (octave.key.row(line), x.cell, [[0; 2]; 2]);
    for column in columns {
        while cell != x.cell.wrapping_add(2) {
            gradients = [gradients[1], gradient(row.hash(cell))];
            cell = cell.wrapping_add(1);
        }
        let [past, short] = offsets(x);
        column[line as usize & 1] =
            [WideCorner::new(gradients[0], past), WideCorner::new(gradients[1], short)];
        x = x.plus(octave.step);
    }
}

#[inline(never)]
#[cfg_attr(thumbv4t, instruction_set(arm::a32))]
fn add_row(octave: &Octave, z: Phase, columns: &[StripColumn], row: &mut [i16]) {
    let [near, far] = line_offsets(z.within());
    let (even, odd) = if z.cell & 1 == 0 { (near, far) } else { (far, near) };
    let (even, odd) = (Offset::new(even), Offset::new(odd));
    for column in 0..columns.len().min(row.len()) {
        let (sum, [on_even, on_odd], mut corners) = (&mut row[column], &columns[column], 0);
        for side in 0..2 {
            corners += on_even[side].at(even) + on_odd[side].at(odd);
        }
        *sum = sum.wrapping_add(finish(octave, corners as i16));
    }
}
