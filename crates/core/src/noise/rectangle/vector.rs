//! Tiles and strips for a CPU with vectors.

use super::{Grid, HALF, LatticeNoise, Line};
use crate::{
    hash::Row,
    noise::{lanes::Lanes, lattice::Phase},
};
use bytemuck::Zeroable;
use heapless::Vec;
use wide::i16x16 as Vector;

const LANES: usize = Vector::COUNT;
/// Vectors across a strip.
const VECTORS: usize = 16;
/// Corners are hashed so many at a time.
const GROUP: usize = 4;

/// Fills `out`. Only the version for CPUs without vectors uses `COLUMNS`.
#[inline(always)]
pub(in crate::noise) fn fill<
    S: LatticeNoise<Vector, K, REACH>,
    const K: usize,
    const REACH: usize,
    const COLUMNS: usize,
>(
    noise: &S,
    grid: &Grid,
    out: &mut [S::Sample],
) {
    if grid.width == LANES && out.len() == LANES * LANES {
        fill_tile(noise, grid, out);
    } else {
        fill_strips(noise, grid, out);
    }
}

/// A square one vector wide. All its lines come first, so that no branch depends on where they lie.
#[inline(always)]
fn fill_tile<S: LatticeNoise<Vector, K, REACH>, const K: usize, const REACH: usize>(
    noise: &S,
    grid: &Grid,
    out: &mut [S::Sample],
) {
    let ([x, z], [step_x, step_z]) = (grid.first, grid.steps);
    let columns = [Places::new(x, step_x, S::ease), Places::new(x.plus(HALF), step_x, S::ease)];
    let (rows, span_x) = (Places::new(z, step_z, S::ease), span(step_x));
    let cell_z = |line: usize| z.cell.wrapping_add(line as i32 + 2 - REACH as i32);
    let columns = |line: usize| &columns[usize::from(S::STAGGERED && cell_z(line) & 1 != 0)];

    // These are short loops, one after the other, since the CPU then overlaps their rounds.
    let mut lines = Vec::<_, { LANES + 2 }>::new();
    let _ = lines.resize(span(step_z) + REACH, [[0; K]; LANES + GROUP]);
    for (line, corners) in lines.iter_mut().enumerate() {
        hash_line(noise, grid.key.row(cell_z(line)), columns(line).first_cell, span_x, corners);
    }
    let mut states = Vec::<S::State, { LANES + 2 }>::new();
    let mut state = Zeroable::zeroed();
    for (line, corners) in lines.iter().enumerate() {
        state = noise.advance(&state, columns(line).line(&corners[..span_x + REACH]));
        let _ = states.push(state);
    }
    for (lane, row) in out.chunks_exact_mut(LANES).enumerate() {
        let (within, cell) = (rows.within.as_slice()[lane], rows.cells.as_slice()[lane]);
        let state = &states[cell as usize + REACH - 1];
        noise.emit(core::slice::from_ref(state), within, z.cell.wrapping_add(cell.into()), row);
    }
}

#[inline(never)]
fn fill_strips<S: LatticeNoise<Vector, K, REACH>, const K: usize, const REACH: usize>(
    noise: &S,
    grid: &Grid,
    out: &mut [S::Sample],
) {
    let ([step_x, step_z], span) = (grid.steps, span(grid.steps[0]));
    let mut corners = [[0; K]; VECTORS * LANES + GROUP];
    let mut states = Vec::<S::State, VECTORS>::new();
    let (mut start, mut x) = (0, grid.first[0]);
    while start < grid.width.min(out.len()) {
        let count = (grid.width - start).min(VECTORS * LANES);
        let _ = states.resize(count.div_ceil(LANES), Zeroable::zeroed());
        let (mut even, mut odd) = (Vec::<_, VECTORS>::new(), Vec::<_, VECTORS>::new());
        for _ in 0..states.len() {
            let _ = even.push(Places::new(x, step_x, S::ease));
            if S::STAGGERED {
                let _ = odd.push(Places::new(x.plus(HALF), step_x, S::ease));
            }
            x = x.after(LANES as u32, step_x);
        }

        let mut z = grid.first[1];
        let mut line = z.cell.wrapping_add(2 - REACH as i32);
        for row in out[start..].chunks_mut(grid.width) {
            while line != z.cell.wrapping_add(2) {
                let columns = if S::STAGGERED && line & 1 != 0 { &odd } else { &even };
                let first_cell = columns[0].first_cell;
                let offset = |places: &Places| places.first_cell.wrapping_sub(first_cell) as usize;
                let last = offset(&columns[columns.len() - 1]) + span;
                hash_line(noise, grid.key.row(line), first_cell, last, &mut corners);
                for (state, places) in states.iter_mut().zip(columns) {
                    *state = noise
                        .advance(state, places.line(&corners[offset(places)..][..span + REACH]));
                }
                line = line.wrapping_add(1);
            }
            let (length, within) = (count.min(row.len()), S::ease(Vector::splat(z.within())));
            noise.emit(&states, within.as_slice()[0], z.cell, &mut row[..length]);
            z = z.plus(step_z);
        }
        start += count;
    }
}

/// Where a vector of columns or rows lies, as in [`Line`].
struct Places {
    within: Vector,
    first_cell: i32,
    cells: Vector,
}

impl Places {
    /// Places the lanes `step` apart, by a long multiplication and addition in 16-bit digits.
    #[inline(always)]
    fn new(first: Phase, step: u32, ease: impl Fn(Vector) -> Vector) -> Self {
        let index = Vector::from_array(core::array::from_fn(|lane| lane as i16));
        let digits = |word: u32| [Vector::splat(word as i16), Vector::splat((word >> 16) as i16)];
        let ([start_low, start_high], [low, high]) = (digits(first.fraction), digits(step));
        let sign = Vector::splat(i16::MIN);
        let wrapped = |sum: Vector, part: Vector| (sum ^ sign).less(part ^ sign);

        let carry = index.scale_unsigned(low) - wrapped(start_low + index * low, start_low);
        let partial = start_high + index * high;
        let within = partial + carry;
        let cells =
            index.scale_unsigned(high) - wrapped(partial, start_high) - wrapped(within, partial);
        Self { within: ease(within), first_cell: first.cell, cells }
    }

    /// Picks each lane's corners from those of all the lanes.
    #[inline(always)]
    fn line<const K: usize, const REACH: usize>(&self, all: &[[i16; K]]) -> Line<Vector, K, REACH> {
        let mut corners = [[Vector::splat(0); K]; REACH];
        let mut take = |window: &[[i16; K]], reached: Vector| {
            for (picked, corner) in corners.iter_mut().zip(window) {
                for (lanes, &number) in picked.iter_mut().zip(corner) {
                    *lanes = Lanes::select(reached, Vector::splat(number), *lanes);
                }
            }
        };
        take(&all[..REACH], Vector::splat(-1));
        let mut passed = Vector::splat(0);
        for window in all[1..].windows(REACH) {
            take(window, passed.less(self.cells));
            passed += Vector::splat(1);
        }
        Line { within: self.within, first_cell: self.first_cell, cells: self.cells, corners }
    }
}

/// The most cells that a vector's last lane can lie past its first. Unlike the true number it is
/// the same for every vector, so the CPU predicts the loops over it.
#[inline(always)]
fn span(step: u32) -> usize {
    Phase { cell: 0, fraction: u32::MAX }.after(LANES as u32 - 1, step).cell as usize
}

/// Works out the corners around the cells from `first_cell` to `last` past it.
#[inline(always)]
fn hash_line<S: LatticeNoise<Vector, K, REACH>, const K: usize, const REACH: usize>(
    noise: &S,
    row: Row,
    first_cell: i32,
    last: usize,
    corners: &mut [[i16; K]],
) {
    let mut cell = first_cell.wrapping_add(2 - REACH as i32);
    for slots in corners[..(last + REACH).next_multiple_of(GROUP)].chunks_exact_mut(GROUP) {
        for (slot, hash) in slots.iter_mut().zip(row.hash_four(cell)) {
            *slot = noise.corner(hash);
        }
        cell = cell.wrapping_add(GROUP as i32);
    }
}
