//! Rectangles of Worley noise on a CPU with vectors.

use super::{
    Cell,
    sites::{FARTHEST, Site, Sites, lines_after, root},
};
use crate::hash::Key;
use crate::noise::{
    lanes::{Cpu, Lanes},
    lattice::Grid,
    octave::{Octave, SamplePoint},
    vector::{self, LANES, Line, Noise, VECTORS, add_row},
};

/// One side of a square, as the lanes wrap.
const SIDE: i16 = i16::MIN;

pub(super) fn add(octave: &Octave, first: &SamplePoint, width: usize, out: &mut [i16]) {
    add_on(Cpu::best(), octave, first, width, out);
}

#[inline(always)]
pub(in crate::noise) fn add_on(
    cpu: Cpu,
    octave: &Octave,
    first: &SamplePoint,
    width: usize,
    out: &mut [i16],
) {
    vector::fill(
        cpu,
        width,
        out,
        #[inline(always)]
        || (Nearest(*octave), octave.grid(first, octave.step, width)),
    );
}

/// Fills `out` with cells whose ids come from `ids`.
pub(super) fn fill_cells(ids: Key, grid: &Grid, out: &mut [Cell]) {
    fill_cells_on(Cpu::best(), ids, grid, out);
}

pub(in crate::noise) fn fill_cells_on(cpu: Cpu, ids: Key, grid: &Grid, out: &mut [Cell]) {
    vector::fill(cpu, grid.width, out, || (Cells(ids), *grid));
}

/// The nearest distance alone. With every gap cut off at one side, all fits signed lanes.
struct Nearest(Octave);

impl Noise<2> for Nearest {
    /// The first line's z is counted from the second's squares.
    type State<V: Lanes> = [[Site<V>; 3]; 3];
    type Sample = i16;
    const REACH: usize = 3;

    /// The row's z in its own squares, and in the next.
    #[inline(always)]
    fn row<V: Lanes>(within: V) -> [V; 2] {
        let z = within.shr_unsigned::<1>();
        [z, z.add(V::splat(SIDE))]
    }

    #[inline(always)]
    fn advance<V: Lanes>(&self, lines: &Self::State<V>, line: &Line<V>) -> Self::State<V> {
        let mut lines = lines_after(lines, &line.corners(None), line.places.within);
        for site in &mut lines[0] {
            site.z = site.z.add(V::splat(SIDE));
        }
        for site in &mut lines[2] {
            site.dx_squared = site.dx_squared.min_unsigned(V::splat(FARTHEST));
        }
        lines
    }

    #[inline(always)]
    fn emit<V: Lanes>(&self, states: &[Self::State<V>], row: [V; 2], _: i32, out: &mut [i16]) {
        // A root is a long chain of steps. In a loop of their own, the CPU overlaps more of them.
        let mut squares = heapless::Vec::<V, VECTORS>::new();
        for lines in states {
            let _ = squares.push(nearest(lines, row));
        }
        add_row(
            &squares,
            out,
            #[inline(always)]
            |&square| {
                let sample = root(square, self.0.amplitude);
                if self.0.is_ridged() { self.0.ridge(sample) } else { sample }
            },
        );
    }
}

#[inline(always)]
fn nearest<V: Lanes>(lines: &[[Site<V>; 3]; 3], [z, next]: [V; 2]) -> V {
    let mut nearest = V::splat(FARTHEST);
    for ((before, within), after) in lines[0].iter().zip(&lines[1]).zip(&lines[2]) {
        let before = distance(before, z.sub_saturating(before.z));
        let after = distance(after, next.sub_saturating(after.z));
        nearest = nearest.min(before.min(after).min(distance(within, z.sub(within.z))));
    }
    nearest
}

#[inline(always)]
fn distance<V: Lanes>(site: &Site<V>, gap: V) -> V {
    site.dx_squared.add(gap.scale(gap))
}

struct Cells(Key);

impl Noise<1> for Cells {
    type State<V: Lanes> = Sites<V>;
    type Sample = Cell;
    const REACH: usize = 3;

    #[inline(always)]
    fn row<V: Lanes>(within: V) -> [V; 1] {
        [within]
    }

    #[inline(always)]
    fn advance<V: Lanes>(&self, sites: &Sites<V>, line: &Line<V>) -> Sites<V> {
        let places = line.places;
        sites.after(&line.corners(None), places.within, places.first_cell, places.cells)
    }

    #[inline(always)]
    fn emit<V: Lanes>(&self, states: &[Sites<V>], [within]: [V; 1], cell_z: i32, out: &mut [Cell]) {
        for (sites, cells) in states.iter().zip(out.chunks_mut(LANES)) {
            sites.write_cells(self.0, within, cell_z, cells);
        }
    }
}
