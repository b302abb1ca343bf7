//! Fills a rectangle from a lattice, a strip of columns at a time.
//!
//! Along a line of lattice corners each is hashed once, and whatever depends on x alone is worked
//! out once. Each row of samples between two lines is then a few vector operations.

use super::{
    lanes::{Lanes, Native},
    lattice::Phase,
};
use crate::hash::{Key, Row};
use bytemuck::Zeroable;
use heapless::Vec;

/// Half a cell.
const HALF: u32 = 1 << 31;

/// A noise whose corners each hold `K` numbers.
pub(super) trait Sheet<V: Lanes, const K: usize> {
    /// What one vector of columns keeps of the lines around it.
    type State: Copy + Zeroable;
    type Sample;
    /// How many lines, and corners of each, shape a sample. The last is the first one past it.
    const REACH: usize = 2;
    /// Whether every other line is shifted by half a cell.
    const STAGGERED: bool = false;

    /// What the noise keeps of a place within a cell, along either axis.
    #[inline(always)]
    fn ease(within: V) -> V {
        within
    }
    fn corner(&self, hash: u32) -> [i16; K];
    /// The state after one more line.
    fn advance(&self, state: &Self::State, line: Line<V, K>) -> Self::State;
    /// Writes one row: `V::COUNT` samples for each state.
    fn emit(&self, states: &[Self::State], within_z: i16, cell_z: i32, out: &mut [Self::Sample]);
}

/// Where a rectangle lies on a lattice.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub key: Key,
    pub first: [Phase; 2],
    pub steps: [u32; 2],
    pub width: usize,
}

/// Where a vector of columns or rows lies.
#[derive(Clone, Copy)]
pub(super) struct Places<V> {
    /// Each lane's place within its cell, eased.
    pub within: V,
    /// Each lane's cell less the first lane's.
    pub cells: V,
}

/// A line of corners, as one vector of columns sees it.
pub(super) struct Line<'a, V, const K: usize> {
    pub places: Places<V>,
    pub first_cell: i32,
    /// At least the highest of `places.cells`.
    span: usize,
    corners: &'a [[i16; K]],
}

impl<V: Lanes, const K: usize> Line<'_, V, K> {
    /// For each lane, the `COUNT` corners around it.
    #[inline(always)]
    pub fn corners<const COUNT: usize>(&self) -> [[V; K]; COUNT] {
        let corners = &self.corners[..self.span + COUNT];
        let mut picked = [[V::zeroed(); K]; COUNT];
        let mut take = |window: &[[i16; K]], reached: V| {
            for (picked, corner) in picked.iter_mut().zip(window) {
                for (lanes, &number) in picked.iter_mut().zip(corner) {
                    *lanes = reached.select(V::splat(number), *lanes);
                }
            }
        };
        take(&corners[..COUNT], V::splat(-1));
        let mut passed = V::splat(0);
        for window in corners[1..].windows(COUNT) {
            take(window, passed.less(self.places.cells));
            passed = passed.add(V::splat(1));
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
    vectors * Native::COUNT + if Native::COUNT == 1 { 2 } else { 4 }
}

/// Fills `out` with the widest lanes, in strips of up to `N` vectors and `CORNERS` corners.
#[inline(always)]
pub(super) fn fill<S: Sheet<Native, K>, const K: usize, const N: usize, const CORNERS: usize>(
    sheet: &S,
    grid: &Grid,
    out: &mut [S::Sample],
) {
    const SIDE: usize = Native::COUNT;
    if SIDE > 1 && grid.width == SIDE && out.len() == SIDE * SIDE {
        fill_tile(sheet, grid, out);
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

/// A square one vector wide. All its lines come first, so that no branch depends on where they lie.
#[inline(always)]
fn fill_tile<S: Sheet<Native, K>, const K: usize>(sheet: &S, grid: &Grid, out: &mut [S::Sample]) {
    let ([x, z], [step_x, step_z]) = (grid.first, grid.steps);
    let columns = [places::<_, S, K>(x, step_x), places::<_, S, K>(x.plus(HALF), step_x)];
    let rows = places::<_, S, K>(z, step_z);
    let span_x = span::<Native>(step_x);

    let cell_z = |line: usize| z.cell.wrapping_add(line as i32 + 2 - S::REACH as i32);
    let is_odd = |line: usize| S::STAGGERED && cell_z(line) & 1 != 0;
    let first_cell = |line: usize| if is_odd(line) { x.plus(HALF).cell } else { x.cell };

    // Short loops one after the other, whose rounds the CPU overlaps.
    let mut lines = Vec::<_, { Native::COUNT + 2 }>::new();
    let _ = lines.resize(span::<Native>(step_z) + S::REACH, [[0; K]; line_corners(1)]);
    for (line, corners) in lines.iter_mut().enumerate() {
        hash_line(sheet, grid.key.row(cell_z(line)), first_cell(line), span_x, corners);
    }
    let mut states = Vec::<S::State, { Native::COUNT + 2 }>::new();
    let mut state = Zeroable::zeroed();
    for (line, corners) in lines.iter().enumerate() {
        let (places, first_cell) = (columns[usize::from(is_odd(line))], first_cell(line));
        state = sheet.advance(&state, Line { places, first_cell, span: span_x, corners });
        let _ = states.push(state);
    }
    for (lane, row) in out.chunks_exact_mut(Native::COUNT).enumerate() {
        let (within, cell) = (rows.within.as_slice()[lane], rows.cells.as_slice()[lane]);
        let state = &states[cell as usize + S::REACH - 1];
        sheet.emit(core::slice::from_ref(state), within, z.cell.wrapping_add(cell.into()), row);
    }
}

/// The columns of a strip, as the even or the odd lines see them.
struct Columns<V, const N: usize> {
    first_cell: i32,
    /// For each vector, its first lane's cell less `first_cell`.
    starts: [u8; N],
    places: [Places<V>; N],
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
    let [step_x, step_z] = grid.steps;
    let mut corners = [[0; K]; CORNERS];
    let mut states = Vec::<S::State, N>::new();
    let blank = Places { within: V::zeroed(), cells: V::zeroed() };
    let mut even = Columns { first_cell: 0, starts: [0; N], places: [blank; N] };
    let mut odd = Columns { ..even };
    let (mut start, mut x) = (0, grid.first[0]);
    while start < grid.width.min(out.len()) {
        let count = (grid.width - start).min(N * V::COUNT);
        let _ = states.resize(count.div_ceil(V::COUNT), Zeroable::zeroed());
        if S::STAGGERED {
            odd.locate::<S, K>(x.plus(HALF), step_x, states.len());
        }
        x = even.locate::<S, K>(x, step_x, states.len());

        let mut z = grid.first[1];
        let mut next_line = z.cell.wrapping_add(2 - S::REACH as i32);
        let mut rest = &mut out[start..];
        while !rest.is_empty() {
            while next_line != z.cell.wrapping_add(2) {
                let columns = if S::STAGGERED && next_line & 1 != 0 { &odd } else { &even };
                columns.take_line(sheet, grid, next_line, &mut corners, &mut states);
                next_line = next_line.wrapping_add(1);
            }
            let row;
            (row, rest) = rest.split_at_mut(grid.width.min(rest.len()));
            let (length, within) = (count.min(row.len()), S::ease(V::splat(z.within())));
            sheet.emit(&states, within.as_slice()[0], z.cell, &mut row[..length]);
            z = z.plus(step_z);
        }
        start += count;
    }
}

impl<V: Lanes, const N: usize> Columns<V, N> {
    /// Places `vectors` vectors from `x` on, and returns the place after them.
    #[inline(always)]
    fn locate<S: Sheet<V, K>, const K: usize>(
        &mut self,
        mut x: Phase,
        step: u32,
        vectors: usize,
    ) -> Phase {
        self.first_cell = x.cell;
        for (start, slot) in self.starts.iter_mut().zip(&mut self.places).take(vectors) {
            (*start, *slot) =
                (x.cell.wrapping_sub(self.first_cell) as u8, places::<V, S, K>(x, step));
            x = x.after(V::COUNT as u32, step);
        }
        x
    }

    #[inline(always)]
    fn take_line<S: Sheet<V, K>, const K: usize>(
        &self,
        sheet: &S,
        grid: &Grid,
        cell_z: i32,
        corners: &mut [[i16; K]],
        states: &mut [S::State],
    ) {
        let span = span::<V>(grid.steps[0]);
        let last = usize::from(self.starts[states.len() - 1]) + span;
        hash_line(sheet, grid.key.row(cell_z), self.first_cell, last, corners);
        for ((state, &start), &places) in states.iter_mut().zip(&self.starts).zip(&self.places) {
            let first_cell = self.first_cell.wrapping_add(start.into());
            let corners = &corners[start.into()..];
            *state = sheet.advance(state, Line { places, first_cell, span, corners });
        }
    }
}

#[inline(always)]
fn places<V: Lanes, S: Sheet<V, K>, const K: usize>(first: Phase, step: u32) -> Places<V> {
    let (within, cells) = V::phases(first, step);
    Places { within: S::ease(within), cells }
}

/// The most cells that a vector's last lane can lie past its first. Unlike the true number it is
/// the same for every vector, so the CPU predicts the loops over it.
#[inline(always)]
fn span<V: Lanes>(step: u32) -> usize {
    Phase { cell: 0, fraction: u32::MAX }.after(V::COUNT as u32 - 1, step).cell as usize
}

/// Works out the corners around the cells from `first_cell` to `last` past it.
#[inline(always)]
fn hash_line<V: Lanes, S: Sheet<V, K>, const K: usize>(
    sheet: &S,
    row: Row,
    first_cell: i32,
    last: usize,
    corners: &mut [[i16; K]],
) {
    let group = size_of::<V::Hashes>() / size_of::<u32>();
    let mut cell = first_cell.wrapping_add(2 - S::REACH as i32);
    for slots in corners[..(last + S::REACH).next_multiple_of(group)].chunks_exact_mut(group) {
        for (slot, &hash) in slots.iter_mut().zip(V::hashes(row, cell).as_ref()) {
            *slot = sheet.corner(hash);
        }
        cell = cell.wrapping_add(group as i32);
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
    setup: impl Fn(&'static super::octave::Octave, &super::octave::Point, usize) -> (S, Grid),
) {
    use super::octave::{Octave, Point};
    for (step, ridged) in [(0, false), (1 << 27, true), (0x5432_1fed, false), (u32::MAX, false)] {
        let octave =
            Octave { key: Key::new(crate::Seed(1), step), step, amplitude: 30_000, ridged };
        let (sheet, grid) = setup(Box::leak(Box::new(octave)), &Point::new(-9, -30), 21);
        let mut out = [0; 21 * 40 + 9];
        fill_strips::<i16, S, K, 8, 10>(&sheet, &grid, &mut out);
        for (index, sample) in (0..).zip(out) {
            let point = Point::new(index % 21 - 9, index / 21 - 30);
            assert_eq!(sample, (kernel.sample)(&octave, &point), "step {step}, sample {index}");
        }
    }
}
