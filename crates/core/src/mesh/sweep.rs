//! Finds and merges the faces of one list, slab and direction, in steps of bounded cost.

use super::{
    List, Options, Quad,
    looks::SLAB,
    plane::{ColumnSet, Growing, Plane},
    volume::{Bits, ClearColumns, SIDE, Volume},
};
use crate::{Budget, CHUNK_SIDE, Face};
use terrella_lanes::{Cpu, Job, Lanes};

pub(super) const MARK_ROW_UNITS: u32 = 60;

const CLEAR_COLUMN_UNITS: u32 = 4;
const CLEAR_FACE_UNITS: u32 = 2;

/// Why a pass stopped.
pub(super) enum Stop {
    Finished,
    /// The buffer is full or the budget is spent.
    Paused,
}

pub(super) struct Sweep {
    list: List,
    slab: usize,
    face: Face,
    options: Options,
    /// Whether slabs or stairs may hide some of its faces.
    has_covers: bool,
    /// The rows, or else the columns, whose faces are still to mark.
    unmarked: u16,
    clear: ClearColumns,
    /// The first of the columns last marked, and those of them that a clear block may hide faces of.
    unchecked: (usize, u16),
    /// The columns that have faces left; none is in a word before `word`.
    occupied: ColumnSet,
    word: usize,
    growing: Option<Growing>,
}

impl Sweep {
    /// The sweep of a list, slab and direction. It has nothing to do for [`List::Blended`].
    #[inline]
    pub fn new(list: List, slab: usize, face: Face, volume: &Volume, options: Options) -> Self {
        let contents = &volume.contents[slab];
        let (unmarked, clear) = match list {
            List::Opaque => (contents.opaque_rows, ClearColumns::default()),
            List::CutOut => (0, contents.clear),
            List::Blended => Default::default(),
            List::Water => (contents.wet_rows, ClearColumns::default()),
        };
        let (unchecked, occupied, word, growing) = Default::default();
        let has_covers = options.cull && volume.has_covers();
        Self {
            list,
            slab,
            face,
            options,
            has_covers,
            unmarked,
            clear,
            unchecked,
            occupied,
            word,
            growing,
        }
    }

    /// Writes quads to `out` from `written` on. `faces` is zero before and after a sweep, and its
    /// ring always is, which ends every quad at the chunk's border.
    pub fn resume(
        &mut self,
        cpu: Cpu,
        volume: &Volume,
        faces: &mut Bits,
        out: &mut [Quad],
        written: &mut usize,
        budget: &mut Budget,
    ) -> Stop {
        if !cpu.run(Mark { sweep: self, volume, faces, budget }) {
            return Stop::Paused;
        }
        if self.is_plain() {
            self.merge::<true>(volume, faces, out, written, budget)
        } else {
            self.merge::<false>(volume, faces, out, written, budget)
        }
    }

    /// Says whether all faces are marked.
    #[inline(always)]
    fn mark<V: Lanes>(&mut self, volume: &Volume, faces: &mut Bits, budget: &mut Budget) -> bool {
        while self.unmarked != 0 || self.unchecked.1 != 0 || !self.clear.is_empty() {
            if budget.is_spent() {
                return false;
            }
            budget.spend(if self.unchecked.1 != 0 {
                self.drop_covered(volume, faces)
            } else if self.unmarked != 0 {
                self.mark_row::<V>(volume, faces)
            } else {
                self.clear.next().map_or(0, |column| self.mark_clear(volume, faces, column))
            });
        }
        true
    }

    /// Whether its faces are opaque, merge and have no occlusion.
    #[inline]
    fn is_plain(&self) -> bool {
        self.list == List::Opaque && self.options.merge && !self.options.occlusion
    }

    /// Its slab and direction, if it has not begun and is of the kind that can be made whole.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub fn as_whole(&self, volume: &Volume) -> Option<(usize, Face)> {
        let is_new = self.unmarked == volume.contents[self.slab].opaque_rows;
        (is_new && self.is_plain() && !self.has_covers).then_some((self.slab, self.face))
    }

    #[inline(always)]
    fn mark_row<V: Lanes>(&mut self, volume: &Volume, faces: &mut Bits) -> u32 {
        let z = self.unmarked.trailing_zeros() as usize % CHUNK_SIDE;
        self.unmarked &= self.unmarked - 1;
        let first = (z + 1) * SIDE + 1;
        if let Some(row) = faces[first..].first_chunk_mut() {
            *row = volume.visible((self.list, self.slab, self.face), self.options, first);
            let marked = V::nonzero(row);
            if marked != 0 {
                self.occupied.insert_row(first, marked);
            }
            if self.has_covers {
                let front: [u64; CHUNK_SIDE] = volume.clear_in_front(self.slab, first, self.face);
                self.unchecked = (first, V::nonzero(&core::array::from_fn(|x| row[x] & front[x])));
            }
        }
        MARK_ROW_UNITS
    }

    /// Marks the faces of a column's clear cubes, which are too few to go row by row.
    #[inline]
    fn mark_clear(&mut self, volume: &Volume, faces: &mut Bits, column: usize) -> u32 {
        let mut units = CLEAR_COLUMN_UNITS;
        [faces[column]] = volume.visible((self.list, self.slab, self.face), self.options, column);
        if volume.contents[self.slab].lone_lists != 0 {
            units += self.unmark(&mut faces[column], u64::MAX, |y| volume.is_lone(column, y));
        }
        self.occupied.insert_if(column, faces[column] != 0);
        if self.options.cull && faces[column] != 0 {
            self.unchecked = (column, 1);
        }
        units
    }

    /// Drops the faces of one column that a clear block hides.
    #[inline]
    fn drop_covered(&mut self, volume: &Volume, faces: &mut Bits) -> u32 {
        let (first, unchecked) = &mut self.unchecked;
        let column = *first + unchecked.trailing_zeros() as usize;
        *unchecked &= *unchecked - 1;
        let [suspects] = volume.clear_in_front(self.slab, column, self.face);
        let is_covered = |y| volume.is_covered(self.list, column, y, self.face);
        let units = self.unmark(&mut faces[column], suspects, is_covered);
        self.occupied.remove_if(column, faces[column] == 0);
        CLEAR_COLUMN_UNITS + units
    }

    /// Takes those of `suspects` off a column's faces at whose y `is_dropped` holds. Returns its cost.
    #[inline]
    fn unmark(&self, faces: &mut u64, suspects: u64, is_dropped: impl Fn(usize) -> bool) -> u32 {
        let (mut left, mut units) = (*faces & suspects, 0);
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            *faces ^= u64::from(is_dropped(self.slab * SLAB + bit)) << bit;
            left &= left - 1;
            units += CLEAR_FACE_UNITS;
        }
        units
    }

    /// `PLAIN` promises [`is_plain`](Self::is_plain).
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
            list: if PLAIN { List::Opaque } else { self.list },
            face: self.face,
            bottom: self.slab * SLAB,
            merges: PLAIN || self.options.merge,
            around: (!PLAIN && self.options.occlusion && self.list != List::Water)
                .then(|| volume.around(self.face, true)),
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

struct Mark<'j> {
    sweep: &'j mut Sweep,
    volume: &'j Volume<'j>,
    faces: &'j mut Bits,
    budget: &'j mut Budget,
}

impl Job for Mark<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Lanes>(self) -> bool {
        self.sweep.mark::<V>(self.volume, self.faces, self.budget)
    }
}
