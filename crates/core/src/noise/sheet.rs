//! Fills a rectangle from a lattice, a strip of columns at a time.
//!
//! Along a line of lattice corners each is hashed once, and whatever depends on x alone is worked
//! out once. Each row of samples between two lines is then a few vector operations.

use super::{
    lanes::{Lanes, Native},
    lattice::Phase,
};
use crate::hash::Key;
use bytemuck::Zeroable;

/// A noise whose corners each hold `K` numbers.
pub(super) trait Sheet<V: Lanes, const K: usize> {
    /// What one vector of columns keeps of the lines around it.
    type State: Zeroable;
    type Sample;
    /// How many lines, and corners of each, shape a sample. The last is the first one past it.
    const REACH: usize = 2;
    /// Whether every other line is shifted by half a cell.
    const STAGGERED: bool = false;

    fn corner(&self, hash: u32) -> [i16; K];
    /// Takes in the next line.
    fn advance(&self, state: &mut Self::State, line: Line<V, K>);
    /// Writes one row: `V::COUNT` samples for each state.
    fn emit(&self, states: &[Self::State], z: Phase, out: &mut [Self::Sample]);
}

/// Where a rectangle lies on a lattice.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub key: Key,
    pub first: [Phase; 2],
    pub steps: [u32; 2],
    pub width: usize,
}

/// A line of corners, as one vector of columns sees it.
pub(super) struct Line<'a, V, const K: usize> {
    pub within: V,
    /// The cell of the first lane, and that of each lane less the first's.
    pub first_cell: i32,
    pub cells: V,
    /// At least the highest of `cells`.
    span: usize,
    corners: &'a [[i16; K]],
}

impl<V: Lanes, const K: usize> Line<'_, V, K> {
    /// For each lane, the `COUNT` corners around it.
    #[inline(always)]
    pub fn corners<const COUNT: usize>(&self) -> [[V; K]; COUNT] {
        let corners = &self.corners[..self.span + COUNT];
        let mut picked = [[V::zeroed(); K]; COUNT];
        for cell in 0..self.span + 1 {
            let reached = V::splat(cell as i16 - 1).less(self.cells);
            for (picked, corner) in picked.iter_mut().zip(&corners[cell..cell + COUNT]) {
                for (lanes, &number) in picked.iter_mut().zip(corner) {
                    let number = V::splat(number);
                    *lanes = if V::COUNT == 1 { number } else { reached.select(number, *lanes) };
                }
            }
        }
        picked
    }
}

/// How many vectors a strip has: `scalar` keeps the stack small on a CPU without vectors.
pub(super) const fn strip_vectors(scalar: usize) -> usize {
    if Native::COUNT == 1 { scalar } else { 16 }
}

/// Room for the corners of a line.
pub(super) const fn line_corners(vectors: usize) -> usize {
    vectors * Native::COUNT + if Native::COUNT == 1 { 2 } else { 2 + HASH_GROUP }
}

/// Hashes that a CPU with vectors works out side by side.
const HASH_GROUP: usize = 8;

/// Fills `out` with the widest lanes, in strips of up to `N` vectors and `CORNERS` corners.
#[inline(always)]
pub(super) fn fill<S: Sheet<Native, K>, const K: usize, const N: usize, const CORNERS: usize>(
    sheet: &S,
    grid: &Grid,
    out: &mut [S::Sample],
) {
    if Native::COUNT > 1 && grid.width <= Native::COUNT {
        // A tile is one vector wide, so its state stays in registers.
        fill_strips::<Native, S, K, 1, { line_corners(1) }>(sheet, grid, out);
    } else {
        fill_strips::<Native, S, K, N, CORNERS>(sheet, grid, out);
    }
}

/// Fills one sample without vectors.
#[inline(always)]
pub(super) fn fill_point<S: Sheet<i16, K>, const K: usize>(
    sheet: &S,
    grid: &Grid,
    out: &mut S::Sample,
) {
    fill_strips::<i16, S, K, 1, 3>(sheet, &Grid { width: 1, ..*grid }, core::slice::from_mut(out));
}

#[inline(never)]
pub(super) fn fill_strips<V, S, const K: usize, const N: usize, const CORNERS: usize>(
    sheet: &S,
    grid: &Grid,
    out: &mut [S::Sample],
) where
    V: Lanes,
    S: Sheet<V, K>,
{
    let mut states: [S::State; N] = core::array::from_fn(|_| Zeroable::zeroed());
    let mut corners = [[0; K]; CORNERS];
    let (mut start, mut x) = (0, grid.first[0]);
    while start < grid.width.min(out.len()) {
        let columns = (grid.width - start).min(N * V::COUNT);
        let states = &mut states[..columns.div_ceil(V::COUNT)];
        let mut z = grid.first[1];
        let (mut cell_z, mut lines_due) = (z.cell.wrapping_add(2 - S::REACH as i32), S::REACH);
        let mut rest = &mut out[start..];
        while !rest.is_empty() {
            for _ in 0..lines_due {
                take_line(sheet, grid, x, cell_z, &mut corners, states);
                cell_z = cell_z.wrapping_add(1);
            }
            lines_due = 1;
            loop {
                let row;
                (row, rest) = rest.split_at_mut(grid.width.min(rest.len()));
                let length = columns.min(row.len());
                sheet.emit(states, z, &mut row[..length]);
                let cell = z.cell;
                z = z.plus(grid.steps[1]);
                if z.cell != cell || rest.is_empty() {
                    break;
                }
            }
        }
        start += columns;
        x = x.after(columns as u32, grid.steps[0]);
    }
}

#[inline(always)]
fn take_line<V: Lanes, S: Sheet<V, K>, const K: usize>(
    sheet: &S,
    grid: &Grid,
    x: Phase,
    cell_z: i32,
    corners: &mut [[i16; K]],
    states: &mut [S::State],
) {
    let (row, step) = (grid.key.row(cell_z), grid.steps[0]);
    let mut x = if S::STAGGERED { x.plus((cell_z as u32) << 31) } else { x };
    let (first_cell, first_corner) = (x.cell, x.cell.wrapping_add(2 - S::REACH as i32));
    let corner = |index: usize| sheet.corner(row.hash(first_corner.wrapping_add(index as i32)));
    // The same for every vector, so that the CPU predicts the loops over it.
    let span = Phase { cell: 0, fraction: u32::MAX }.after(V::COUNT as u32 - 1, step).cell as usize;
    let mut hashed = 0;
    for state in states {
        let first = x.cell.wrapping_sub(first_cell) as usize;
        while hashed < first + span + S::REACH {
            let group = if V::COUNT == 1 { 1 } else { HASH_GROUP / K.next_power_of_two() };
            for (index, slot) in corners[hashed..hashed + group].iter_mut().enumerate() {
                *slot = corner(hashed + index);
            }
            hashed += group;
        }
        let (within, cells) = V::phases(x, step);
        sheet.advance(
            state,
            Line { within, first_cell: x.cell, cells, span, corners: &corners[first..] },
        );
        x = x.after(V::COUNT as u32, step);
    }
}

/// Adds a vector for each state to `out`.
#[inline(always)]
pub(super) fn add_row<V: Lanes, T>(states: &[T], out: &mut [i16], lanes: impl Fn(&T) -> V) {
    let whole = out.len() / V::COUNT;
    let (vectors, rest) = out.split_at_mut(whole * V::COUNT);
    for (state, sums) in states.iter().zip(vectors.chunks_exact_mut(V::COUNT)) {
        lanes(state).add_to(sums);
    }
    if let (false, Some(state)) = (rest.is_empty(), states.get(whole)) {
        lanes(state).add_to(rest);
    }
}

/// Holds the strips of a CPU without vectors to the point call, on any CPU.
#[cfg(test)]
pub(super) fn assert_scalar_strips_agree<S: Sheet<i16, K, Sample = i16>, const K: usize>(
    kernel: &super::fbm::Kernel,
    setup: impl Fn(super::octave::Octave, &super::octave::Point, usize) -> (S, Grid),
) {
    use super::octave::{Octave, Point};
    for (step, ridged) in [(0, false), (1 << 27, true), (0x5432_1fed, false), (u32::MAX, false)] {
        let octave =
            Octave { key: Key::new(crate::Seed(1), step), step, amplitude: 30_000, ridged };
        let (sheet, grid) = setup(octave, &Point::new(-9, -30), 21);
        let mut out = [0; 21 * 40 + 9];
        fill_strips::<i16, S, K, 8, 10>(&sheet, &grid, &mut out);
        for (index, sample) in (0..).zip(out) {
            let point = Point::new(index % 21 - 9, index / 21 - 30);
            assert_eq!(sample, (kernel.sample)(&octave, &point), "step {step}, sample {index}");
        }
    }
}
