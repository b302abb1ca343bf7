//! Rectangles of value noise on a CPU without vectors, where most terrain spends its time here.
//!
//! Thumb code has eight registers, so each loop is a small function of its own, in whole words.

use super::{height, weight};
use crate::hash::Row;
use crate::noise::octave::{Octave, SamplePoint};
use bytemuck::Zeroable;

const STRIP: usize = 16;
/// Small ARM chips but the Game Boy Advance are mostly built for size, where no loop is unrolled.
const UNROLLS: bool = cfg!(any(thumbv4t, not(target_arch = "arm")));

/// A [`Ramp`](super::Ramp) whose middle is shifted up by 16 bits, ready to add to a product.
#[derive(Clone, Copy, Zeroable)]
struct WideRamp {
    middle: i32,
    rise: i32,
}

impl WideRamp {
    #[inline(always)]
    fn new(from: i32, to: i32) -> Self {
        let rise = to - from;
        Self { middle: (to - (rise >> 1)) << 16, rise }
    }

    #[inline(always)]
    fn at(self, weight: i32) -> i32 {
        (self.middle + self.rise * weight) >> 16
    }
}

/// A column of a strip.
#[derive(Clone, Copy, Zeroable)]
struct StripColumn {
    /// From the line before the row at hand to the line after it, where its height is `end`.
    ramp: WideRamp,
    end: i16,
    weight: i16,
}

pub(in crate::noise) fn add(octave: &Octave, first: &SamplePoint, width: usize, out: &mut [i16]) {
    let [mut x, first_z] = octave.phases(first, octave.step);
    let width = width.min(out.len());
    let mut columns = <[StripColumn; STRIP]>::zeroed();
    let mut start = 0;
    loop {
        let (columns, first_cell) = (&mut columns[..(width - start).min(STRIP)], x.cell);
        let cell_ends = place(columns, x.fraction, octave.step);
        let (mut z, mut line) = (first_z, first_z.cell);
        let mut rest = out.get_mut(start..).unwrap_or_default();
        while !rest.is_empty() {
            while line != z.cell.wrapping_add(2) {
                take_line(octave, [first_cell, line], cell_ends, columns);
                line = line.wrapping_add(1);
            }
            let weight = weight(z.within()).into();
            match (octave.is_ridged(), columns.first_chunk(), rest.first_chunk_mut()) {
                (false, Some(columns), Some(row)) if UNROLLS => blend_whole(columns, weight, row),
                _ => blend(octave, columns, weight, rest),
            }
            (z, rest) = (z.plus(octave.step), rest.get_mut(width..).unwrap_or_default());
        }
        start += STRIP;
        if start >= width {
            return;
        }
        x = x.after(STRIP as u32, octave.step);
    }
}

/// Sets the weights of a strip's columns. Returns a bit for each that is the last of its cell.
#[inline(never)]
fn place(columns: &mut [StripColumn], mut fraction: u32, step: u32) -> u32 {
    let (mut cell_ends, mut bit) = (0, 1);
    for column in columns {
        column.weight = weight((fraction >> 16) as i16);
        fraction = fraction.wrapping_add(step);
        if fraction < step {
            cell_ends |= bit;
        }
        bit <<= 1;
    }
    cell_ends
}

#[inline(never)]
fn take_line(
    octave: &Octave,
    [cell, line]: [i32; 2],
    mut cell_ends: u32,
    columns: &mut [StripColumn],
) {
    let row = octave.key.row(line);
    let mut corners = Corners { octave, row, cell, height: height(octave, row.hash(cell)).into() };
    let mut along_x = corners.next_ramp();
    for column in columns {
        let end = along_x.at(column.weight.into());
        (column.ramp, column.end) = (WideRamp::new(column.end.into(), end), end as i16);
        if cell_ends & 1 != 0 {
            along_x = corners.next_ramp();
        }
        cell_ends >>= 1;
    }
}

/// A corner of a line, and the way on to the next.
struct Corners<'a> {
    octave: &'a Octave,
    row: Row,
    cell: i32,
    height: i32,
}

impl Corners<'_> {
    #[inline(never)]
    fn next_ramp(&mut self) -> WideRamp {
        self.cell = self.cell.wrapping_add(1);
        let next = height(self.octave, self.row.hash(self.cell)).into();
        WideRamp::new(core::mem::replace(&mut self.height, next), next)
    }
}

/// With a fixed length, the compiler unrolls the loop.
#[inline(never)]
fn blend_whole(columns: &[StripColumn; STRIP], weight: i32, row: &mut [i16; STRIP]) {
    for index in 0..STRIP {
        row[index] = row[index].wrapping_add(columns[index].ramp.at(weight) as i16);
    }
}

#[inline(never)]
fn blend(octave: &Octave, columns: &[StripColumn], weight: i32, row: &mut [i16]) {
    for (sum, column) in row.iter_mut().zip(columns) {
        let sample = column.ramp.at(weight) as i16;
        *sum = sum.wrapping_add(if octave.is_ridged() { octave.ridge(sample) } else { sample });
    }
}
