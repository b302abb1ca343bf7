//! Finds and merges the faces of one list, slab and direction, in steps of bounded cost.

use super::{
    Options, Quad,
    looks::SLAB,
    plane::{ColumnSet, Growing, Plane},
    volume::{Bits, QuadList, SIDE, Volume},
};
use crate::{Budget, CHUNK_SIDE, Face};

const MARK_ROW_UNITS: u32 = 60;

const CLEAR_COLUMN_UNITS: u32 = 4;
const CLEAR_FACE_UNITS: u32 = 2;

/// Why a sweep stopped.
pub(super) enum Stop {
    Finished,
    /// The buffer is full or the budget is spent.
    Paused,
}

pub(super) struct Sweep {
    list: QuadList,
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
        for list in [QuadList::Solid, QuadList::Water] {
            for (slab, rows) in volume.rows.iter().enumerate() {
                let unmarked = if list == QuadList::Solid { rows.solid } else { rows.wet };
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
        if self.list == QuadList::Solid && self.options.merge && !self.options.occlusion {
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
            if has_clear && self.list == QuadList::Solid && self.options.cull {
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
        let (mut left, mut units) =
            (faces[column] & volume.clear(self.slab, column), CLEAR_COLUMN_UNITS);
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            let hidden = volume.faces_its_kind(column, self.slab * SLAB + bit, self.face);
            faces[column] ^= u64::from(hidden) << bit;
            left &= left - 1;
            units += CLEAR_FACE_UNITS;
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
            list: if PLAIN { QuadList::Solid } else { self.list },
            face: self.face,
            bottom: self.slab * SLAB,
            merges: PLAIN || self.options.merge,
            around: (!PLAIN && self.options.occlusion && self.list == QuadList::Solid)
                .then(|| volume.around(self.face)),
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
