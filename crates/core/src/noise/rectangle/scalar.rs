//! Strips for a CPU without vectors. All noises share one walk, which keeps the code small.

use super::{Grid, HALF, LatticeNoise, Line};
use crate::noise::lattice::Phase;
use bytemuck::Zeroable;

/// What the walk asks of a noise.
trait Strip {
    /// Takes in a line for one column, from the hashes of the last three corners up to past it.
    fn advance(&mut self, column: usize, x: Phase, hashes: &[u32; 3]);
    /// Writes `count` samples from `start`, as far as the rectangle goes.
    fn emit(&mut self, start: usize, count: usize, z: Phase);
}

struct NoiseStrip<'a, S: LatticeNoise<i16, K, REACH>, const K: usize, const REACH: usize> {
    noise: &'a S,
    states: &'a mut [S::State],
    out: &'a mut [S::Sample],
}

impl<S: LatticeNoise<i16, K, REACH>, const K: usize, const REACH: usize> Strip
    for NoiseStrip<'_, S, K, REACH>
{
    fn advance(&mut self, column: usize, x: Phase, hashes: &[u32; 3]) {
        let mut corners = [[0; K]; REACH];
        for (index, corner) in corners.iter_mut().enumerate() {
            *corner = self.noise.corner(hashes[3 - REACH + index]);
        }
        if let Some(state) = self.states.get_mut(column) {
            let line = Line { within: S::ease(x.within()), first_cell: x.cell, cells: 0, corners };
            *state = self.noise.advance(state, line);
        }
    }

    fn emit(&mut self, start: usize, count: usize, z: Phase) {
        let rest = self.out.get_mut(start..).unwrap_or_default();
        let count = count.min(rest.len());
        self.noise.emit(self.states, S::ease(z.within()), z.cell, &mut rest[..count]);
    }
}

/// Fills `out` in strips of up to `COLUMNS` columns.
#[inline]
pub(in crate::noise) fn fill<
    S: LatticeNoise<i16, K, REACH>,
    const K: usize,
    const REACH: usize,
    const COLUMNS: usize,
>(
    noise: &S,
    grid: &Grid,
    out: &mut [S::Sample],
) {
    let fold =
        Fold { length: out.len(), columns: COLUMNS, reach: REACH as i32, staggered: S::STAGGERED };
    let states = &mut [Zeroable::zeroed(); COLUMNS];
    walk(&mut NoiseStrip { noise, states, out }, grid, &fold);
}

struct Fold {
    length: usize,
    columns: usize,
    reach: i32,
    staggered: bool,
}

#[inline(never)]
fn walk(strip: &mut dyn Strip, grid: &Grid, fold: &Fold) {
    let (mut start, mut x) = (0, grid.first[0]);
    let width = grid.width.min(fold.length);
    while start < width {
        let count = (width - start).min(fold.columns);
        let (mut z, mut at) = (grid.first[1], start);
        let mut line = z.cell.wrapping_add(2 - fold.reach);
        while at < fold.length {
            while line != z.cell.wrapping_add(2) {
                let shift = if fold.staggered && line & 1 != 0 { HALF } else { 0 };
                take_line(strip, grid, x.plus(shift), line, count, fold.reach);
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
fn take_line(
    strip: &mut dyn Strip,
    grid: &Grid,
    mut x: Phase,
    line: i32,
    count: usize,
    reach: i32,
) {
    let (row, mut corner, mut hashes) =
        (grid.key.row(line), x.cell.wrapping_add(2 - reach), [0; 3]);
    for column in 0..count {
        while corner != x.cell.wrapping_add(2) {
            hashes = [hashes[1], hashes[2], row.hash(corner)];
            corner = corner.wrapping_add(1);
        }
        strip.advance(column, x, &hashes);
        x = x.plus(grid.steps[0]);
    }
}
