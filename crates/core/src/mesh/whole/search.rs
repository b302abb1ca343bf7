//! Finds how far a quad reaches from bits alone.
//!
//! Where a quad ends is as good as random, so the CPU guesses wrongly, and should not also wait for
//! blocks to learn that. So the blocks are first compared with their neighbours, without a branch.

use crate::mesh::{
    common::{equal_bits, vectors},
    looks::SLAB,
    volume::{SIDE, Volume},
};
use crate::{CHUNK_COLUMNS, CHUNK_SIDE};
use core::hint::select_unpredictable;
use terrella_lanes::Lanes;

/// The steps from a column to the next along x and z. Columns go by their index in the chunk.
pub(super) const X: u8 = 1;
pub(super) const Z: u8 = CHUNK_SIDE as u8;

/// A word for each column, with a bit for each height of a slab.
type Bits = [u64; CHUNK_COLUMNS];

/// The blocks that are compared at once.
const WINDOW: usize = 32;

pub(super) struct Search {
    /// The blocks that equal the next one within the chunk, along each axis.
    along_x: Bits,
    along_y: Bits,
    along_z: Bits,
    /// The faces that are left.
    pub faces: Bits,
    /// Which of the 64 columns at hand have any.
    pub occupied: u64,
}

impl Search {
    pub const EMPTY: Self =
        Self { along_x: [0; _], along_y: [0; _], along_z: [0; _], faces: [0; _], occupied: 0 };

    /// Compares a slab's blocks with their neighbours, at least at these heights.
    #[inline(always)]
    pub fn compare<V: Lanes>(&mut self, volume: &Volume, slab: usize, mut heights: u64) {
        while heights != 0 {
            let low = heights.trailing_zeros() as usize;
            for z in 0..CHUNK_SIDE {
                self.compare_row::<V>(volume, z, slab * SLAB, low);
            }
            heights &= !(u64::from(u32::MAX) << low);
        }
        self.along_x.iter_mut().skip(CHUNK_SIDE - 1).step_by(CHUNK_SIDE).for_each(|last| *last = 0);
        self.along_z[CHUNK_COLUMNS - CHUNK_SIDE..].fill(0);
    }

    /// The window may reach into the next column, but those bits are shifted out.
    #[inline(always)]
    fn compare_row<V: Lanes>(&mut self, volume: &Volume, z: usize, bottom: usize, low: usize) {
        let height = volume.height();
        let blocks = &volume.blocks[((z + 1) * SIDE + 1) * height + bottom + low..];
        for x in 0..CHUNK_SIDE {
            let (column, blocks) =
                (z * CHUNK_SIDE + x, &blocks[x * height..][..SIDE * height + WINDOW]);
            let here = vectors::<V, 2>(blocks);
            self.along_x[column] |= u64::from(equal_bits(here, vectors(&blocks[height..]))) << low;
            self.along_y[column] |= u64::from(equal_bits(here, vectors(&blocks[1..]))) << low;
            self.along_z[column] |=
                u64::from(equal_bits(here, vectors(&blocks[SIDE * height..]))) << low;
        }
    }

    /// The faces of the column a `STEP` on that may join those of this one.
    #[inline(always)]
    fn joined<const STEP: u8>(&self, column: u8) -> u64 {
        let equal = if STEP == X { &self.along_x } else { &self.along_z };
        equal[usize::from(column)] & self.faces[usize::from(column.wrapping_add(STEP))]
    }

    /// A column's faces that may join the one below.
    #[inline(always)]
    fn rising(&self, column: u8) -> u64 {
        self.along_y[usize::from(column)] << 1 & self.faces[usize::from(column)]
    }

    /// Takes faces from a column. `bit` is its bit in `occupied`, or 0 if it lies beyond those.
    #[inline(always)]
    fn take(&mut self, column: u8, bit: u64, taken: u64) {
        let faces = &mut self.faces[usize::from(column)];
        *faces ^= taken;
        self.occupied ^= select_unpredictable(*faces == 0, bit, 0);
    }

    /// Takes the quad that begins at the `lowest` face of the `first` occupied column, and grows by
    /// `STEP` and then upward. Returns its extent.
    #[inline(always)]
    pub fn take_upright<const STEP: u8>(&mut self, first: u8, lowest: u64) -> [u8; 2] {
        let (mut last, mut width, mut rising) = (first, 1, self.rising(first));
        while self.joined::<STEP>(last) & lowest != 0 {
            (last, width) = (last + STEP, width + 1);
            rising &= self.rising(last);
        }
        // The carry runs up through the unbroken ones.
        let taken = (rising | lowest) & !(rising | lowest).wrapping_add(lowest);
        let (mut column, mut bit) = (first, lowest_bit(self.occupied));
        loop {
            self.take(column, bit, taken);
            if column == last {
                return [width, taken.count_ones() as u8];
            }
            (column, bit) = (column + STEP, bit << STEP);
        }
    }

    /// The same for one that grows along x and then along z.
    #[inline(always)]
    pub fn take_level(&mut self, first: u8, lowest: u64) -> [u8; 2] {
        let (mut width, mut rows) = (0, 1);
        let (mut bit, mut next_row) = (lowest_bit(self.occupied), lowest);
        loop {
            let column = first + width;
            self.take(column, bit << width, lowest);
            (width, next_row) = (width + 1, next_row & self.joined::<Z>(column));
            if self.joined::<X>(column) & lowest == 0 {
                break;
            }
        }
        while next_row != 0 {
            bit <<= Z;
            for x in 0..width {
                let column = first + rows * Z + x;
                self.take(column, bit << x, lowest);
                next_row &= self.joined::<Z>(column);
            }
            rows += 1;
        }
        [width, rows]
    }
}

#[inline(always)]
pub(super) fn lowest_bit(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}
