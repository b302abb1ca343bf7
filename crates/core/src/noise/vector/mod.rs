//! Fills a rectangle on a CPU with vectors.
//!
//! A vector holds 16 columns. For each line of the lattice it hashes the corners around it, and
//! works out all that depends on x alone. A row between two lines then takes only a few operations.
//!
//! All of this is inlined into one function for each kind of CPU, as [`Job::run`] asks.

mod places;

use super::lattice::{Grid, HALF};
use bytemuck::Zeroable;
use core::slice;
use heapless::Vec;
pub(super) use places::Line;
use places::{Places, first_corner, hash_line, span};
use terrella_lanes::{Cpu, Job, Lanes, Words};

pub(super) const LANES: usize = 16;
/// The hashes in a vector of words.
const WORDS: usize = 8;
/// Vectors across a strip.
pub(super) const VECTORS: usize = 16;

/// A noise whose rows each have `K` numbers.
pub(super) trait Noise<const K: usize> {
    /// What one vector of columns keeps of the lines around it.
    type State<V: Lanes>: Copy + Zeroable;
    type Sample;
    /// How many lines a sample sees. The last is the first past it.
    const REACH: usize = 2;
    /// Whether every other line is shifted by half a cell.
    const STAGGERED: bool = false;

    /// What the noise keeps of a column's place within its cell.
    #[inline(always)]
    fn column<V: Lanes>(within: V) -> V {
        within
    }
    /// The same for a row.
    fn row<V: Lanes>(within: V) -> [V; K];
    /// The state after one more line.
    fn advance<V: Lanes>(&self, state: &Self::State<V>, line: &Line<V>) -> Self::State<V>;
    /// Writes one row: a vector of samples for each state, as far as `out` goes.
    fn emit<V: Lanes>(
        &self,
        states: &[Self::State<V>],
        row: [V; K],
        cell_z: i32,
        out: &mut [Self::Sample],
    );
}

/// Adds a vector for each state to `out`.
#[inline(always)]
pub(super) fn add_row<V: Lanes, T>(states: &[T], out: &mut [i16], samples: impl Fn(&T) -> V) {
    let (vectors, rest) = out.as_chunks_mut::<LANES>();
    for (state, sums) in states.iter().zip(&mut *vectors) {
        samples(state).add_to(sums);
    }
    if let (false, Some(state)) = (rest.is_empty(), states.get(vectors.len())) {
        samples(state).add_to(rest);
    }
}

/// Fills rows of `width` from the noise and grid that `source` gives. It is called within the job,
/// where its results stay in registers.
#[inline(always)]
pub(super) fn fill<N: Noise<K>, const K: usize>(
    cpu: Cpu,
    width: usize,
    out: &mut [N::Sample],
    source: impl FnOnce() -> (N, Grid),
) {
    if width == LANES && out.len() <= LANES * LANES && out.len().is_multiple_of(LANES) {
        cpu.run(Tile { source, out });
    } else {
        cpu.run(Strips { source, out });
    }
}

/// Up to 16 rows of one vector. All their lines come first, so that no branch depends on where they lie.
struct Tile<'a, F, S, const K: usize> {
    source: F,
    out: &'a mut [S],
}

impl<F: FnOnce() -> (N, Grid), N: Noise<K>, const K: usize> Job for Tile<'_, F, N::Sample, K> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let ((noise, grid), (out, _)) = ((self.source)(), self.out.as_chunks_mut::<LANES>());
        let ([x, z], [step_x, step_z]) = (grid.first, grid.steps);
        let (span_x, lines) = (span(step_x, LANES), span(step_z, out.len()) + N::REACH);
        let cell_z = |line: usize| z.cell.wrapping_add(line as i32 + 2 - N::REACH as i32);
        let is_shifted = |line: usize| N::STAGGERED && cell_z(line) & 1 != 0;

        let even = Places::<V>::new(x, step_x).for_columns::<N, K>();
        let odd = Places::<V>::new(x.plus(HALF), step_x).for_columns::<N, K>();
        let rows = Places::<V>::new(z, step_z);
        let numbers = N::row(rows.within);

        // These are short loops, one after the other, since the CPU then overlaps their rounds.
        let mut hashes = Vec::<V::Words, { LANES + 2 }>::new();
        for line in 0..lines {
            let x = if is_shifted(line) { x.plus(HALF) } else { x };
            let _ = hashes.push(grid.key.row(cell_z(line)).hashes(first_corner(x.cell, N::REACH)));
        }
        let mut states = Vec::<N::State<V>, { LANES + 2 }>::new();
        let mut state = Zeroable::zeroed();
        for (line, &hashes) in hashes.iter().enumerate() {
            let places = if is_shifted(line) { &odd } else { &even };
            let line = Line { key: grid.key, cell_z: cell_z(line), places, span: span_x, hashes };
            state = noise.advance(&state, &line);
            let _ = states.push(state);
        }
        for (lane, out) in (0..LANES).zip(out) {
            let (mut row, cell) = (numbers, rows.cells.as_slice()[lane]);
            for (number, of_all_rows) in row.iter_mut().zip(&numbers) {
                *number = V::splat(of_all_rows.as_slice()[lane]);
            }
            let state = slice::from_ref(&states[usize::from(cell as u16) + N::REACH - 1]);
            noise.emit(state, row, z.cell.wrapping_add(cell.into()), out);
        }
    }
}

/// Any rectangle, a strip of columns at a time.
struct Strips<'a, F, S, const K: usize> {
    source: F,
    out: &'a mut [S],
}

impl<F: FnOnce() -> (N, Grid), N: Noise<K>, const K: usize> Job for Strips<'_, F, N::Sample, K> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let ((noise, grid), out) = ((self.source)(), self.out);
        let ([step_x, step_z], width) = (grid.steps, grid.width.min(out.len()));
        let (mut x, span) = (grid.first[0], span(step_x, width.min(LANES)));
        let mut hashes = [0; VECTORS * LANES];
        for start in (0..width).step_by(VECTORS * LANES) {
            let count = (width - start).min(VECTORS * LANES);
            let mut states = Vec::<N::State<V>, VECTORS>::new();
            let (mut even, mut odd) = (Vec::<_, VECTORS>::new(), Vec::<_, VECTORS>::new());
            for _ in 0..count.div_ceil(LANES) {
                let _ = states.push(Zeroable::zeroed());
                let _ = even.push(Places::<V>::new(x, step_x).for_columns::<N, K>());
                if N::STAGGERED {
                    let _ = odd.push(Places::new(x.plus(HALF), step_x).for_columns::<N, K>());
                }
                x = x.after(LANES as u32, step_x);
            }

            let mut z = grid.first[1];
            let mut line = z.cell.wrapping_add(2 - N::REACH as i32);
            for out in out[start..].chunks_mut(width) {
                while line != z.cell.wrapping_add(2) {
                    let columns = if N::STAGGERED && line & 1 != 0 { &odd } else { &even };
                    let first = columns[0].first_cell;
                    let offset =
                        |places: &Places<V>| places.first_cell.wrapping_sub(first) as u32 as usize;
                    let length = offset(&columns[columns.len() - 1]) + WORDS;
                    hash_line::<V>(
                        grid.key.row(line),
                        first_corner(first, N::REACH),
                        length,
                        &mut hashes,
                    );
                    for (state, places) in states.iter_mut().zip(columns) {
                        let hashes = V::Words::load(&hashes[offset(places)..]);
                        *state = noise.advance(
                            state,
                            &Line { key: grid.key, cell_z: line, places, span, hashes },
                        );
                    }
                    line = line.wrapping_add(1);
                }
                let (row, length) = (N::row(V::splat(z.within())), count.min(out.len()));
                noise.emit(&states, row, z.cell, &mut out[..length]);
                z = z.plus(step_z);
            }
        }
    }
}
