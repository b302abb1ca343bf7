//! Fills a rectangle on a CPU without vectors, a strip of columns at a time.
//!
//! Along a line of lattice corners each is hashed once, and whatever depends on x alone is worked
//! out once. Worley's two noises share one walk, which keeps the code small.

use super::lattice::{Grid, Phase};
use bytemuck::Zeroable;

/// The lines that a sample sees, and the corners of each.
const REACH: usize = 3;
/// Columns across a strip.
const COLUMNS: usize = 4;

/// A noise whose samples each see three lines of three corners. The last line, and the last
/// corner of each, are the first past the sample.
pub(super) trait LatticeNoise {
    /// What a column keeps of the lines around it.
    type State: Copy + Zeroable;
    type Sample;

    /// The two numbers that a corner holds.
    fn corner(hash: u32) -> [i16; 2];
    /// The state after one more line.
    fn advance(state: &Self::State, line: Line) -> Self::State;
    /// Writes one row: a sample for each state.
    fn emit(&self, states: &[Self::State], within_z: i16, cell_z: i32, out: &mut [Self::Sample]);
}

/// A line of corners, as a column sees it.
pub(super) struct Line {
    /// The column's cell, and its place within that.
    pub cell: i32,
    pub within: i16,
    pub corners: [[i16; 2]; REACH],
}

/// What the walk asks of a noise.
trait Strip {
    /// Takes in a line for one column, from the hashes of the last three corners up to past it.
    fn advance(&mut self, column: usize, x: Phase, hashes: &[u32; 3]);
    /// Writes `count` samples from `start`, as far as the rectangle goes.
    fn emit(&mut self, start: usize, count: usize, z: Phase);
}

struct NoiseStrip<'a, S: LatticeNoise> {
    noise: &'a S,
    states: &'a mut [S::State],
    out: &'a mut [S::Sample],
}

impl<S: LatticeNoise> Strip for NoiseStrip<'_, S> {
    fn advance(&mut self, column: usize, x: Phase, hashes: &[u32; 3]) {
        let mut corners = [[0; 2]; REACH];
        for (index, corner) in corners.iter_mut().enumerate() {
            *corner = S::corner(hashes[index]);
        }
        if let Some(state) = self.states.get_mut(column) {
            let line = Line { cell: x.cell, within: x.within(), corners };
            *state = S::advance(state, line);
        }
    }

    fn emit(&mut self, start: usize, count: usize, z: Phase) {
        let rest = self.out.get_mut(start..).unwrap_or_default();
        let count = count.min(rest.len());
        self.noise.emit(self.states, z.within(), z.cell, &mut rest[..count]);
    }
}

/// Fills `out` in strips of `COLUMNS`.
#[inline]
pub(super) fn fill<S: LatticeNoise>(noise: &S, grid: &Grid, out: &mut [S::Sample]) {
    let length = out.len();
    let states = &mut [Zeroable::zeroed(); COLUMNS];
    walk(&mut NoiseStrip { noise, states, out }, grid, length);
}

#[inline(never)]
fn walk(strip: &mut dyn Strip, grid: &Grid, length: usize) {
    let (mut start, mut x) = (0, grid.first[0]);
    let width = grid.width.min(length);
    while start < width {
        let count = (width - start).min(COLUMNS);
        let (mut z, mut at) = (grid.first[1], start);
        let mut line = z.cell.wrapping_sub(1);
        while at < length {
            while line != z.cell.wrapping_add(2) {
                take_line(strip, grid, x, line, count);
                line = line.wrapping_add(1);
            }
            strip.emit(at, count, z);
            (z, at) = (z.plus(grid.steps[1]), at + width);
        }
        start += count;
        x = x.after(count as u32, grid.steps[0]);
    }
}

#[inline]
fn take_line(strip: &mut dyn Strip, grid: &Grid, mut x: Phase, line: i32, count: usize) {
    let (row, mut corner, mut hashes) = (grid.key.row(line), x.cell.wrapping_sub(1), [0; 3]);
    for column in 0..count {
        while corner != x.cell.wrapping_add(2) {
            hashes = [hashes[1], hashes[2], row.hash(corner)];
            corner = corner.wrapping_add(1);
        }
        strip.advance(column, x, &hashes);
        x = x.plus(grid.steps[0]);
    }
}
