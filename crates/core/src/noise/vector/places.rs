//! Where the lanes of a vector lie on a lattice, and which corners each of them sees.

use super::{LANES, Noise, WORDS};
use crate::{
    hash::{Key, Row},
    noise::lattice::Phase,
};
use terrella_lanes::{Lanes, Words};

const INDICES: [i16; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// A vector of columns or of rows.
pub(in crate::noise) struct Places<V> {
    /// Each lane's place within its cell.
    pub within: V,
    /// The first lane's cell, and each lane's less that.
    pub first_cell: i32,
    pub cells: V,
}

impl<V: Lanes> Places<V> {
    /// Places the lanes `step` apart, by a long multiplication and addition in 16-bit digits.
    #[inline(always)]
    pub fn new(first: Phase, step: u32) -> Self {
        let (index, [start_low, start_high]) = (V::load(&INDICES), digits::<V>(first.fraction));
        let [low, high] = digits(step);
        let carry =
            index.scale_unsigned(low).sub(wrapped(start_low.add(index.mul(low)), start_low));
        let partial = start_high.add(index.mul(high));
        let within = partial.add(carry);
        let carries = wrapped(partial, start_high).add(wrapped(within, partial));
        Self { within, first_cell: first.cell, cells: index.scale_unsigned(high).sub(carries) }
    }

    #[inline(always)]
    pub(super) fn for_columns<N: Noise<K>, const K: usize>(self) -> Self {
        Self { within: N::column(self.within), ..self }
    }
}

#[inline(always)]
fn digits<V: Lanes>(word: u32) -> [V; 2] {
    [V::splat(word as i16), V::splat((word >> 16) as i16)]
}

/// −1 where an unsigned sum is less than a part of it.
#[inline(always)]
fn wrapped<V: Lanes>(sum: V, part: V) -> V {
    let sign = V::splat(i16::MIN);
    sum.xor(sign).less(part.xor(sign))
}

/// The most cells that the last of so many lanes can lie past the first. Unlike the true number it
/// is the same for every vector, so the CPU predicts the loops over it.
#[inline(always)]
pub(super) fn span(step: u32, lanes: usize) -> usize {
    Phase { cell: 0, fraction: u32::MAX }.after(lanes.saturating_sub(1) as u32, step).cell as usize
}

/// The first of the corners that a sample in this cell sees. The last is the first past it.
#[inline(always)]
pub(super) fn first_corner(cell: i32, reach: usize) -> i32 {
    cell.wrapping_add(2 - reach as i32)
}

/// Hashes at least `length` corners of a line.
#[inline(always)]
pub(super) fn hash_line<V: Lanes>(row: Row, mut corner: i32, length: usize, out: &mut [u32]) {
    for hashes in out.as_chunks_mut::<WORDS>().0.iter_mut().take(length.div_ceil(WORDS)) {
        row.hashes::<V::Words>(corner).store(hashes);
        corner = corner.wrapping_add(WORDS as i32);
    }
}

/// A line of corners, as one vector of columns sees it.
pub(in crate::noise) struct Line<'a, V: Lanes> {
    pub(super) key: Key,
    pub(super) cell_z: i32,
    pub places: &'a Places<V>,
    pub(super) span: usize,
    /// Those from the first lane's first corner on.
    pub(super) hashes: V::Words,
}

impl<V: Lanes> Line<'_, V> {
    /// The low and high half of each lane's `N` corners. A corner is its hash, or the entry of
    /// `table` that this names.
    #[inline(always)]
    pub fn corners<const N: usize>(&self, table: Option<&[u32; 32]>) -> [[V; 2]; N] {
        let (&Places { first_cell, cells, .. }, cells_at_once) = (self.places, WORDS + 1 - N);
        let last = self.span.min(cells_at_once - 1);
        let mut corners = V::pick(words(self.hashes, table), cells, last);
        // Only a lattice whose cells are under three columns wide needs more hashes.
        let mut passed = cells_at_once;
        while passed <= self.span {
            core::hint::cold_path();
            let corner = first_corner(first_cell, N).wrapping_add(passed as i32);
            let hashes = self.key.row(self.cell_z).hashes(corner);
            let cells = cells.sub(V::splat(passed as i16));
            let further = V::pick::<N>(words(hashes, table), cells, last.min(self.span - passed));
            for (half, &further) in
                corners.as_flattened_mut().iter_mut().zip(further.as_flattened())
            {
                *half = cells.less(V::splat(0)).select(*half, further);
            }
            passed += cells_at_once;
        }
        corners
    }
}

#[inline(always)]
fn words<W: Words>(hashes: W, table: Option<&[u32; 32]>) -> W {
    match table {
        Some(table) => hashes.look_up(table),
        None => hashes,
    }
}
