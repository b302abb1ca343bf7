//! Cuts quads from the marked faces of one direction, greedily: along u first, then along v.

use super::{
    List, Quad,
    looks::SLAB,
    volume::{Around, Bits, SIDE, Volume},
};
use crate::{Block, Face, LocalColumn};

pub(super) const QUAD_UNITS: u32 = 4;
pub(super) const FACE_UNITS: u32 = 2;
const SHADED_FACE_UNITS: u32 = 8;

/// What two faces must share to merge.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Look {
    block: Block,
    occlusion: u8,
}

/// A quad that has its final width and may still gain rows.
#[derive(Clone, Copy)]
pub(super) struct Growing {
    look: Look,
    column: usize,
    bit: usize,
    width: usize,
    rows: usize,
}

/// A bit for each column.
#[derive(Clone, Copy, Default)]
pub(super) struct ColumnSet(pub [u64; 8]);

impl ColumnSet {
    #[inline]
    pub fn insert_row(&mut self, first: usize, row: u16) {
        self.0[first / 64 % 8] |= u64::from(row) << (first % 64);
        self.0[(first / 64 + 1) % 8] |= u64::from(row) >> 1 >> (63 - first % 64);
    }

    #[inline]
    pub fn insert_if(&mut self, column: usize, condition: bool) {
        self.0[column / 64 % 8] |= u64::from(condition) << (column % 64);
    }

    #[inline(always)]
    pub fn remove_if(&mut self, column: usize, condition: bool) {
        self.0[column / 64 % 8] &= !(u64::from(condition) << (column % 64));
    }
}

/// The marked faces of a sweep, while quads are cut from them.
pub(super) struct Plane<'p, const PLAIN: bool> {
    pub volume: &'p Volume<'p>,
    pub faces: &'p mut Bits,
    pub occupied: &'p mut ColumnSet,
    pub list: List,
    pub face: Face,
    pub bottom: usize,
    pub merges: bool,
    /// It is there if faces are shaded.
    pub around: Option<Around>,
    /// The step in columns along u, and the steps in columns and bits along v.
    pub across: usize,
    pub along: (usize, usize),
    pub spent_units: u32,
    pub units: u32,
}

impl<const PLAIN: bool> Plane<'_, PLAIN> {
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.spent_units >= self.units
    }

    #[inline(always)]
    fn charge(&mut self, faces: usize) {
        self.spent_units +=
            faces as u32 * if self.around.is_some() { SHADED_FACE_UNITS } else { FACE_UNITS };
    }

    #[inline(always)]
    fn look(&self, column: usize, bit: usize) -> Look {
        let y = self.bottom + bit;
        let occlusion =
            self.around.as_ref().map_or(0, |around| self.volume.occlusion(column, y, around));
        Look { block: self.volume.shown(self.list, column, y), occlusion }
    }

    #[inline(always)]
    fn matches(&self, column: usize, bit: usize, look: Look) -> bool {
        let is_marked = self.faces[column] >> bit & 1 != 0;
        if PLAIN {
            // `&` leaves one branch to mispredict, where `&&` would leave two.
            is_marked & (self.look(column, bit).block == look.block)
        } else {
            self.merges && is_marked && self.look(column, bit) == look
        }
    }

    #[inline(always)]
    fn take(&mut self, column: usize, bit: usize) {
        self.faces[column] ^= 1 << bit;
        self.occupied.remove_if(column, self.faces[column] == 0);
    }

    /// Takes a column's lowest face and the equal ones that follow it along u.
    #[inline(always)]
    pub fn start(&mut self, column: usize) -> Growing {
        let bit = self.faces[column].trailing_zeros() as usize;
        let look = self.look(column, bit);
        let (mut next, mut width) = (column, 0);
        loop {
            self.take(next, bit);
            next += self.across;
            width += 1;
            if !self.matches(next, bit, look) {
                self.spent_units += QUAD_UNITS;
                // The two faces that end the quad were looked at too.
                self.charge(width + 2);
                return Growing { look, column, bit, width, rows: 1 };
            }
        }
    }

    /// Adds rows along v while they match, and says whether the quad is whole.
    #[inline(always)]
    pub fn grow(&mut self, quad: &mut Growing) -> bool {
        loop {
            let (first, bit) =
                (quad.column + quad.rows * self.along.0, quad.bit + quad.rows * self.along.1);
            if bit >= SLAB || !self.matches(first, bit, quad.look) {
                return true;
            }
            if self.is_spent() {
                return false;
            }
            self.charge(quad.width);
            if !(1..quad.width)
                .all(|index| self.matches(first + index * self.across, bit, quad.look))
            {
                return true;
            }
            (0..quad.width).for_each(|index| self.take(first + index * self.across, bit));
            quad.rows += 1;
        }
    }

    #[inline(always)]
    pub fn finish(&self, quad: Growing) -> Quad {
        // The same as dividing by `SIDE`, for every column, on CPUs that cannot divide.
        let z = (quad.column * 57) >> 10;
        let column = LocalColumn::wrapping((quad.column - z * SIDE) as i32 - 1, z as i32 - 1);
        let position = column.at((self.bottom + quad.bit) as u8);
        let extent = [quad.width as u8, quad.rows as u8];
        Quad::new(quad.look.block, position, extent, self.face, self.list, quad.look.occlusion)
    }
}
