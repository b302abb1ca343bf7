//! Keeps the courses of a quad once they are laid out, since hundreds of chunks ask for the same.

use super::Planet;
use super::course::{Course, CourseKind};
use super::quad::{Quad, QuadPart};
use super::site::corner_from;
use crate::terrain::space::{Bounds, CellPoint, GridCell};
use crate::terrain::{cost, step_budget::Resumable};
use bytemuck::{Pod, Zeroable};

/// Fine heights are kept less this, since a few lie below 0 or above the greatest `i16`.
const LEVEL_BIAS: i32 = 1 << 14;

/// A [`Course`] in half the room.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PackedCourse {
    kind: u8,
    bends: u8,
    falls_within: u16,
    ends: [[i16; 2]; 2],
    levels: [i16; 2],
    radius: u16,
    floor: u16,
    side: u16,
    sway: u16,
    hash: u32,
}

impl PackedCourse {
    fn new(course: Course) -> Self {
        let packed = Self {
            kind: course.kind as u8,
            bends: course.bends as u8,
            falls_within: course.falls_within as u16,
            ends: course.ends.map(|end| [end.x as i16, end.z as i16]),
            levels: course.levels.map(|level| (level - LEVEL_BIAS) as i16),
            radius: course.radius as u16,
            floor: course.floor as u16,
            side: course.side as u16,
            sway: course.sway as u16,
            hash: course.hash,
        };
        debug_assert!(packed.unpacked() == course, "a quad's course fits");
        packed
    }

    #[inline]
    fn unpacked(&self) -> Course {
        let end = |[x, z]: [i16; 2]| CellPoint { x: x.into(), z: z.into() };
        let level = |level: i16| i32::from(level) + LEVEL_BIAS;
        Course {
            kind: CourseKind::ALL[usize::from(self.kind).min(CourseKind::ALL.len() - 1)],
            ends: [end(self.ends[0]), end(self.ends[1])],
            levels: [level(self.levels[0]), level(self.levels[1])],
            falls_within: self.falls_within.into(),
            radius: self.radius.into(),
            floor: self.floor.into(),
            side: self.side.into(),
            bends: self.bends.into(),
            sway: self.sway.into(),
            hash: self.hash,
        }
    }
}

/// The courses of one quad in the order of its parts, seen from its own cell.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Layout {
    count: u32,
    courses: [PackedCourse; QuadPart::ALL.len()],
}

impl Layout {
    /// Those after the first `skipped`.
    #[inline]
    pub fn courses(&self, skipped: usize) -> impl Iterator<Item = Course> {
        let courses = self.courses.get(skipped..self.count as usize).unwrap_or(&[]);
        courses.iter().map(PackedCourse::unpacked)
    }
}

impl Planet<'_, '_> {
    /// The courses of the quad to the south-east of a cell. The sites around `home` stay cached.
    #[inline]
    pub(super) fn layout(&mut self, cell: GridCell, home: GridCell) -> Resumable<&Layout> {
        if self.layouts.get(cell).is_none() {
            let quad = self.quad(cell, home)?;
            self.budget.afford(cost::LAY_OUT_QUAD)?;
            self.lay_out(&quad);
        }
        Ok(self.layouts.entry(cell))
    }

    #[inline(never)]
    fn lay_out(&mut self, quad: &Quad) {
        let layout = self.layouts.entry(quad.cell);
        let courses = QuadPart::ALL.iter().filter_map(|&part| quad.course(self.params, part));
        for (packed, course) in layout.courses.iter_mut().zip(courses) {
            *packed = PackedCourse::new(course);
            layout.count += 1;
        }
        self.budget.spend(cost::LAY_OUT_QUAD);
    }

    /// The first course of a quad, from the one at `index` on, that may reach into a box. Both are
    /// seen from `home`. The index is left on it.
    #[inline(never)]
    pub fn next_course(
        &mut self,
        cell: GridCell,
        home: GridCell,
        bounds: &Bounds,
        index: &mut u8,
    ) -> Resumable<Option<Course>> {
        let corner = corner_from(cell, home);
        let bounds = Bounds { low: bounds.low - corner, high: bounds.high - corner };
        self.budget.spend(cost::SCAN_QUAD);
        for course in self.layout(cell, home)?.courses((*index).into()) {
            if course.may_reach(&bounds) {
                let [from, to] = course.ends;
                return Ok(Some(Course { ends: [from + corner, to + corner], ..course }));
            }
            *index += 1;
        }
        Ok(None)
    }
}
