//! Finds and merges the faces of one list, slab and direction, in steps of bounded cost.

use super::{
    Options, Quad,
    volume::{Bits, List, SIDE, SLAB, Volume},
};
use crate::{Block, Budget, CHUNK_SIDE, Face, LocalColumn};

const MARK_ROW_UNITS: u32 = 30;
const CLEAR_FACE_UNITS: u32 = 1;
const COLUMN_UNITS: u32 = 1;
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

pub(super) struct Sweep {
    list: List,
    slab: usize,
    face: Face,
    options: Options,
    /// How many rows of columns have their faces marked, and then have them merged.
    marked_rows: usize,
    merged_rows: usize,
    /// In the row being marked, the columns whose clear blocks are still to compare.
    unchecked: u32,
    /// For each row, the columns that may still have faces.
    occupied: [u16; CHUNK_SIDE],
    growing: Option<Growing>,
}

impl Sweep {
    /// Sweep number `index` of a mesh, if it has so many. The solid list comes first.
    pub fn nth(index: usize, volume: &Volume, options: Options) -> Option<Self> {
        let lists = [List::Solid, List::Water].into_iter();
        let (list, slab, face) = lists
            .flat_map(|list| (0..volume.slab_count()).map(move |slab| (list, slab)))
            .filter(|&(list, slab)| volume.has(list, slab))
            .flat_map(|(list, slab)| Face::ALL.map(|face| (list, slab, face)))
            .nth(index)?;
        Some(Self {
            list,
            slab,
            face,
            options,
            marked_rows: 0,
            merged_rows: 0,
            unchecked: 0,
            occupied: [0; CHUNK_SIDE],
            growing: None,
        })
    }

    /// Writes quads to `out` from `written` on. The ring of `faces` is zero and stays so, which
    /// ends every quad at the chunk's border.
    pub fn resume(
        &mut self,
        volume: &Volume,
        faces: &mut Bits,
        out: &mut [Quad],
        written: &mut usize,
        budget: &mut Budget,
    ) -> Stop {
        while self.marked_rows < CHUNK_SIDE || self.unchecked != 0 {
            if budget.is_spent() {
                return Stop::Paused;
            }
            budget.spend(if self.unchecked == 0 {
                self.mark_row(volume, faces)
            } else {
                self.drop_inner_clear_faces(volume, faces)
            });
        }
        loop {
            if budget.is_spent() {
                return Stop::Paused;
            }
            let mut quad = match self.growing.take() {
                Some(quad) => quad,
                None => match self.next_column(faces, budget) {
                    None => return Stop::Finished,
                    Some(_) if *written == out.len() => return Stop::Paused,
                    Some(column) => self.start(column, volume, faces, budget),
                },
            };
            let whole = self.grow(&mut quad, volume, faces, budget);
            let (true, Some(slot)) = (whole, out.get_mut(*written)) else {
                self.growing = Some(quad);
                return Stop::Paused;
            };
            *slot = self.finish(quad);
            *written += 1;
        }
    }

    #[inline]
    fn mark_row(&mut self, volume: &Volume, faces: &mut Bits) -> u32 {
        let first = first_of_row(self.marked_rows);
        if let Some(row) = faces[first..].first_chunk_mut() {
            volume.visible((self.list, self.slab, self.face), self.options, first, row);
            let nonzero = |bits: &dyn Fn(usize) -> u64| {
                (0..CHUNK_SIDE).fold(0, |set, x| set | u16::from(bits(x) != 0) << x)
            };
            self.occupied[self.marked_rows] = nonzero(&|x| row[x]);
            if self.list == List::Solid && self.options.cull {
                self.unchecked = nonzero(&|x| row[x] & volume.clear(self.slab, first + x)).into();
            }
        }
        self.marked_rows += 1;
        MARK_ROW_UNITS
    }

    /// Two clear blocks of one kind show each other no face.
    fn drop_inner_clear_faces(&mut self, volume: &Volume, faces: &mut Bits) -> u32 {
        let column = first_of_row(self.marked_rows - 1) + self.unchecked.trailing_zeros() as usize;
        self.unchecked &= self.unchecked - 1;
        let (mut left, mut units) = (faces[column] & volume.clear(self.slab, column), COLUMN_UNITS);
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            let hidden = volume.faces_its_kind(column, self.slab * SLAB + bit, self.face);
            faces[column] ^= u64::from(hidden) << bit;
            left &= left - 1;
            units += CLEAR_FACE_UNITS;
        }
        units
    }

    /// The first column that still has a face.
    #[inline]
    fn next_column(&mut self, faces: &Bits, budget: &mut Budget) -> Option<usize> {
        loop {
            let occupied = self.occupied.get_mut(self.merged_rows)?;
            if *occupied == 0 {
                self.merged_rows += 1;
                continue;
            }
            let column = first_of_row(self.merged_rows) + occupied.trailing_zeros() as usize;
            if faces[column] != 0 {
                return Some(column);
            }
            *occupied &= *occupied - 1;
            budget.spend(COLUMN_UNITS);
        }
    }

    #[inline(always)]
    fn look(&self, volume: &Volume, column: usize, bit: usize) -> Look {
        let y = self.slab * SLAB + bit;
        let occlusion = if self.is_shaded() { volume.occlusion(column, y, self.face) } else { 0 };
        Look { block: volume.shown(self.list, column, y), occlusion }
    }

    #[inline]
    fn is_shaded(&self) -> bool {
        self.options.occlusion && self.list == List::Solid
    }

    /// The step in columns along u, and the steps in columns and bits along v.
    #[inline]
    fn steps(&self) -> (usize, (usize, usize)) {
        match self.face {
            Face::North | Face::South => (1, (0, 1)),
            Face::West | Face::East => (SIDE, (0, 1)),
            Face::Down | Face::Up => (1, (SIDE, 0)),
        }
    }

    #[inline]
    fn face_units(&self) -> u32 {
        if self.is_shaded() { SHADED_FACE_UNITS } else { FACE_UNITS }
    }

    /// Takes a column's lowest face and the equal ones that follow it along u.
    #[inline]
    fn start(
        &self,
        column: usize,
        volume: &Volume,
        faces: &mut Bits,
        budget: &mut Budget,
    ) -> Growing {
        let bit = faces[column].trailing_zeros() as usize;
        let look = self.look(volume, column, bit);
        let (mut next, mut width) = (column, 0);
        loop {
            faces[next] ^= 1 << bit;
            next += self.steps().0;
            width += 1;
            if !self.options.merge
                || faces[next] >> bit & 1 == 0
                || self.look(volume, next, bit) != look
            {
                budget.spend(QUAD_UNITS + width as u32 * self.face_units());
                return Growing { look, column, bit, width, rows: 1 };
            }
        }
    }

    /// Adds rows along v while they match, and says whether the quad is whole.
    #[inline]
    fn grow(
        &self,
        quad: &mut Growing,
        volume: &Volume,
        faces: &mut Bits,
        budget: &mut Budget,
    ) -> bool {
        let (across, (column_step, bit_step)) = self.steps();
        loop {
            let (first, bit) =
                (quad.column + quad.rows * column_step, quad.bit + quad.rows * bit_step);
            if !self.options.merge || bit >= SLAB || faces[first] >> bit & 1 == 0 {
                return true;
            }
            if budget.is_spent() {
                return false;
            }
            budget.spend(quad.width as u32 * self.face_units());
            let row = (0..quad.width).map(|index| first + index * across);
            let matches = |column: usize| {
                faces[column] >> bit & 1 != 0 && self.look(volume, column, bit) == quad.look
            };
            if !row.clone().all(matches) {
                return true;
            }
            row.for_each(|column| faces[column] ^= 1 << bit);
            quad.rows += 1;
        }
    }

    #[inline]
    fn finish(&self, quad: Growing) -> Quad {
        let x = quad.column - first_of_row(self.merged_rows);
        let column = LocalColumn::wrapping(x as i32, self.merged_rows as i32);
        let position = column.at((self.slab * SLAB + quad.bit) as u8);
        let extent = [quad.width as u8, quad.rows as u8];
        let is_water = self.list == List::Water;
        Quad::new(quad.look.block, position, extent, self.face, is_water, quad.look.occlusion)
    }
}

/// The index of the chunk's westmost column in a row.
#[inline]
fn first_of_row(z: usize) -> usize {
    (z + 1) * SIDE + 1
}
