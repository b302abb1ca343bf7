//! Finds and merges the faces of one list, slab and direction, in steps of bounded cost.

use super::{
    Options, Quad,
    looks::SLAB,
    volume::{Bits, List, SIDE, Volume},
};
use crate::{Block, Budget, CHUNK_SIDE, Face, LocalColumn};

const MARK_ROW_UNITS: u32 = 30;

const QUAD_UNITS: u32 = 4;
const FACE_UNITS: u32 = 2;
const SHADED_FACE_UNITS: u32 = 7;

/// Why a sweep stopped.
pub(super) enum Stop {
    Finished,
    /// The buffer is full or the budget is spent.
    Paused,
}

/// What two faces must share to merge.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Look {
    block: Block,
    occlusion: u8,
}

/// A quad that has its final width and may still gain rows.
#[derive(Clone, Copy)]
struct Growing {
    look: Look,
    column: usize,
    bit: usize,
    width: usize,
    rows: usize,
}

/// A bit for each column.
#[derive(Clone, Copy, Default)]
struct ColumnSet([u64; 8]);

impl ColumnSet {
    #[inline]
    fn insert_row(&mut self, first: usize, row: u16) {
        self.0[first / 64 % 8] |= u64::from(row) << (first % 64);
        self.0[(first / 64 + 1) % 8] |= u64::from(row) >> 1 >> (63 - first % 64);
    }

    #[inline(always)]
    fn remove_if(&mut self, column: usize, condition: bool) {
        self.0[column / 64 % 8] &= !(u64::from(condition) << (column % 64));
    }
}

pub(super) struct Sweep {
    list: List,
    slab: usize,
    face: Face,
    options: Options,
    /// The rows whose faces are still to mark.
    unmarked: u16,
    /// The first column of the row last marked, and those in it whose clear blocks are to compare.
    unchecked: (usize, u16),
    /// The columns that have faces left; none is in a word before `word`.
    occupied: ColumnSet,
    word: usize,
    growing: Option<Growing>,
}

impl Sweep {
    /// Sweep number `index` of a mesh, if it has so many. The solid list comes first.
    pub fn nth(index: usize, volume: &Volume, options: Options) -> Option<Self> {
        let mut left = index;
        for list in [List::Solid, List::Water] {
            for (slab, rows) in volume.rows.iter().enumerate() {
                let unmarked = if list == List::Solid { rows.solid } else { rows.wet };
                match Face::ALL.get(left) {
                    _ if unmarked == 0 => {}
                    None => left -= Face::ALL.len(),
                    Some(&face) => {
                        let (unchecked, occupied, word, growing) = Default::default();
                        return Some(Self {
                            list,
                            slab,
                            face,
                            options,
                            unmarked,
                            unchecked,
                            occupied,
                            word,
                            growing,
                        });
                    }
                }
            }
        }
        None
    }

    /// Writes quads to `out` from `written` on. `faces` is zero before and after a sweep, and its
    /// ring always is, which ends every quad at the chunk's border.
    pub fn resume(
        &mut self,
        volume: &Volume,
        faces: &mut Bits,
        out: &mut [Quad],
        written: &mut usize,
        budget: &mut Budget,
    ) -> Stop {
        while self.unmarked != 0 || self.unchecked.1 != 0 {
            if budget.is_spent() {
                return Stop::Paused;
            }
            budget.spend(if self.unchecked.1 == 0 {
                self.mark_row(volume, faces)
            } else {
                self.drop_inner_clear_faces(volume, faces)
            });
        }
        if self.list == List::Solid && self.options.merge && !self.options.occlusion {
            self.merge::<true>(volume, faces, out, written, budget)
        } else {
            self.merge::<false>(volume, faces, out, written, budget)
        }
    }

    #[inline]
    fn mark_row(&mut self, volume: &Volume, faces: &mut Bits) -> u32 {
        let z = self.unmarked.trailing_zeros() as usize % CHUNK_SIDE;
        self.unmarked &= self.unmarked - 1;
        let first = (z + 1) * SIDE + 1;
        if let Some(row) = faces[first..].first_chunk_mut() {
            volume.visible((self.list, self.slab, self.face), self.options, first, row);
            self.occupied.insert_row(first, nonzero(row));
            let has_clear = volume.rows[self.slab].clear >> z & 1 != 0;
            if has_clear && self.list == List::Solid && self.options.cull {
                let clear = core::array::from_fn(|x| row[x] & volume.clear(self.slab, first + x));
                self.unchecked = (first, nonzero(&clear));
            }
        }
        MARK_ROW_UNITS
    }

    /// Two clear blocks of one kind show each other no face.
    fn drop_inner_clear_faces(&mut self, volume: &Volume, faces: &mut Bits) -> u32 {
        let (first, unchecked) = &mut self.unchecked;
        let column = *first + unchecked.trailing_zeros() as usize;
        *unchecked &= *unchecked - 1;
        let (mut left, mut units) = (faces[column] & volume.clear(self.slab, column), QUAD_UNITS);
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            let hidden = volume.faces_its_kind(column, self.slab * SLAB + bit, self.face);
            faces[column] ^= u64::from(hidden) << bit;
            left &= left - 1;
            units += FACE_UNITS;
        }
        self.occupied.remove_if(column, faces[column] == 0);
        units
    }

    /// `PLAIN` promises solid faces that merge and have no occlusion.
    #[inline(never)]
    fn merge<const PLAIN: bool>(
        &mut self,
        volume: &Volume,
        faces: &mut Bits,
        out: &mut [Quad],
        written: &mut usize,
        budget: &mut Budget,
    ) -> Stop {
        let (across, along) = match self.face {
            Face::North | Face::South => (1, (0, 1)),
            Face::West | Face::East => (SIDE, (0, 1)),
            Face::Down | Face::Up => (1, (SIDE, 0)),
        };
        let mut plane = Plane::<PLAIN> {
            volume,
            faces,
            occupied: &mut self.occupied,
            list: if PLAIN { List::Solid } else { self.list },
            face: self.face,
            bottom: self.slab * SLAB,
            merges: PLAIN || self.options.merge,
            is_shaded: !PLAIN && self.options.occlusion && self.list == List::Solid,
            across,
            along,
            spent_units: 0,
            units: budget.units_left(),
        };
        let mut growing = self.growing.take();
        let stop = loop {
            let mut quad = match (growing.take(), plane.occupied.0.get(self.word)) {
                (Some(quad), _) => quad,
                (None, None) => break Stop::Finished,
                (None, Some(0)) => {
                    self.word += 1;
                    continue;
                }
                _ if plane.is_spent() || *written == out.len() => break Stop::Paused,
                (None, Some(word)) => plane.start(self.word * 64 + word.trailing_zeros() as usize),
            };
            let (true, Some(slot)) = (plane.grow(&mut quad), out.get_mut(*written)) else {
                self.growing = Some(quad);
                break Stop::Paused;
            };
            *slot = plane.finish(quad);
            *written += 1;
        };
        budget.spend(plane.spent_units);
        stop
    }
}

/// A bit for each word that is not zero.
#[inline(always)]
fn nonzero(words: &[u64; CHUNK_SIDE]) -> u16 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        let zero = |&four: &[u64; 4]| {
            wide::i64x4::splat(0).simd_eq(bytemuck::cast::<_, wide::i64x4>(four)).to_bitmask()
        };
        !words.as_chunks().0.iter().rev().fold(0, |set, four| set << 4 | zero(four) as u16)
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    words.iter().rev().fold(0, |set, &word| set << 1 | u16::from(word != 0))
}

/// The marked faces of a sweep, while quads are cut from them.
struct Plane<'p, const PLAIN: bool> {
    volume: &'p Volume<'p>,
    faces: &'p mut Bits,
    occupied: &'p mut ColumnSet,
    list: List,
    face: Face,
    bottom: usize,
    merges: bool,
    is_shaded: bool,
    /// The step in columns along u, and the steps in columns and bits along v.
    across: usize,
    along: (usize, usize),
    spent_units: u32,
    units: u32,
}

impl<const PLAIN: bool> Plane<'_, PLAIN> {
    #[inline(always)]
    fn is_spent(&self) -> bool {
        self.spent_units >= self.units
    }

    #[inline(always)]
    fn charge(&mut self, faces: usize) {
        self.spent_units +=
            faces as u32 * if self.is_shaded { SHADED_FACE_UNITS } else { FACE_UNITS };
    }

    #[inline(always)]
    fn look(&self, column: usize, bit: usize) -> Look {
        let y = self.bottom + bit;
        let occlusion =
            if self.is_shaded { self.volume.occlusion(column, y, self.face) } else { 0 };
        Look { block: self.volume.shown(self.list, column, y), occlusion }
    }

    #[inline(always)]
    fn matches(&self, column: usize, bit: usize, look: Look) -> bool {
        let is_marked = self.faces[column] >> bit & 1 != 0;
        if PLAIN {
            // One branch to mispredict, not two.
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
    fn start(&mut self, column: usize) -> Growing {
        let bit = self.faces[column].trailing_zeros() as usize;
        let look = self.look(column, bit);
        let (mut next, mut width) = (column, 0);
        loop {
            self.take(next, bit);
            next += self.across;
            width += 1;
            if !self.matches(next, bit, look) {
                self.spent_units += QUAD_UNITS;
                self.charge(width);
                return Growing { look, column, bit, width, rows: 1 };
            }
        }
    }

    /// Adds rows along v while they match, and says whether the quad is whole.
    #[inline(always)]
    fn grow(&mut self, quad: &mut Growing) -> bool {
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
    fn finish(&self, quad: Growing) -> Quad {
        // The same as dividing by `SIDE`, for every column, on CPUs that cannot divide.
        let z = (quad.column * 57) >> 10;
        let column = LocalColumn::wrapping((quad.column - z * SIDE) as i32 - 1, z as i32 - 1);
        let position = column.at((self.bottom + quad.bit) as u8);
        let extent = [quad.width as u8, quad.rows as u8];
        let is_water = self.list == List::Water;
        Quad::new(quad.look.block, position, extent, self.face, is_water, quad.look.occlusion)
    }
}
