//! A course of a planet: a stroke with round ends, which may meander, in a valley of its own.

use super::noise::byte_of;
use super::site::UNIT;
use crate::Terrain;
use crate::blueprint::plan::Stroke;
use crate::fixed::{FULL, length, lerp, root, scale};
use crate::terrain::space::{Bounds, CellPoint};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::terrain) enum CourseKind {
    River,
    Lake,
    /// Still water at the level of the sea.
    Bay,
    Volcano,
    DryValley,
    Road,
    Town,
}

impl CourseKind {
    /// In the order of their numbers.
    pub(super) const ALL: [Self; 7] = {
        use CourseKind::*;
        [River, Lake, Bay, Volcano, DryValley, Road, Town]
    };

    /// The water that it holds.
    #[inline]
    pub fn water(self) -> Option<Terrain> {
        match self {
            Self::River => Some(Terrain::River),
            Self::Lake => Some(Terrain::Lake),
            Self::Bay => Some(Terrain::Ocean),
            _ => None,
        }
    }
}

/// A course as it is laid out. Lengths are in cell space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::terrain) struct Course {
    pub kind: CourseKind,
    pub ends: [CellPoint; 2],
    /// The fine height at each end.
    pub levels: [i32; 2],
    /// The share of its length in which it gets from one to the other, as a weight.
    pub falls_within: i32,
    pub radius: i32,
    /// How far from its line the valley's floor is flat, and how wide the sides are beyond that.
    pub floor: i32,
    pub side: i32,
    /// How many bends it has, and how far the widest may stray from its line.
    pub bends: i32,
    pub sway: i32,
    pub hash: u32,
}

impl Course {
    pub fn disc(kind: CourseKind, centre: CellPoint, level: i32, radius: i32, side: i32) -> Self {
        let floor = radius + 3 * UNIT;
        Self {
            kind,
            ends: [centre; 2],
            levels: [level; 2],
            falls_within: FULL,
            radius,
            floor,
            side,
            bends: 0,
            sway: 0,
            hash: 0,
        }
    }

    /// Whether noise frays its outline, by up to half its radius.
    pub fn is_ragged(&self) -> bool {
        matches!(self.kind, CourseKind::Lake | CourseKind::Bay | CourseKind::Volcano)
    }

    /// It changes nothing farther than this from its straight line.
    pub fn reach(&self) -> i32 {
        let fray = if self.is_ragged() { self.radius / 2 } else { 0 };
        self.floor + self.side + self.sway + fray
    }

    /// A quick test, which needs no [`Ruler`], of whether it may change anything within a box.
    #[inline]
    pub fn may_reach(&self, bounds: &Bounds) -> bool {
        let ([from, to], reach) = (self.ends, self.reach());
        bounds.is_near(self.ends, reach) && {
            let (span, half) = (to - from, (bounds.high - bounds.low).scaled(FULL / 2));
            let aside = span.cross(bounds.low + half - from).abs();
            // The eighth makes up for lengths that are only approximate.
            aside <= (reach + half.length() + UNIT) * 9 / 8 * span.length()
        }
    }
}

/// A course, ready to measure points against.
pub(in crate::terrain) struct Ruler {
    pub course: Course,
    /// Its direction, of length [`FULL`].
    heading: CellPoint,
    pub length: i32,
    /// 2^24 over its length, over that of its fall, and over the width of its valley's side.
    per_length: i32,
    per_fall: i32,
    per_side: i32,
}

impl Ruler {
    pub fn new(course: Course) -> Self {
        let span = course.ends[1] - course.ends[0];
        let length = root(span.dot(span));
        let per_length = (1 << 24) / length.max(1);
        let heading =
            if length == 0 { CellPoint { x: FULL, z: 0 } } else { span.scaled(per_length) };
        let per_fall = match course.falls_within {
            FULL => per_length,
            share => (1 << 24) / scale(length, share).max(8 * UNIT),
        };
        let per_side = (1 << 24) / course.side.max(UNIT);
        Self { course, heading, length, per_length, per_fall, per_side }
    }

    /// For a stroke of the plan. Its levels run from 0 to [`FULL`], and so tell how far along a
    /// point lies.
    pub fn along(stroke: &Stroke, radius: i32, side: i32) -> Self {
        let ends = stroke.ends.map(|[x, z]| CellPoint { x: x.into(), z: z.into() });
        let disc = Course::disc(CourseKind::Road, ends[0], 0, radius, side);
        Self::new(Course { ends, levels: [0, FULL], floor: radius, ..disc })
    }

    /// A point as its distances along the straight line and to one side of it.
    #[inline]
    pub fn project(&self, point: CellPoint) -> CellPoint {
        let point = point - self.course.ends[0];
        CellPoint { x: self.heading.dot(point) >> 12, z: self.heading.cross(point) >> 12 }
    }

    /// A point as its distances along the course and to one side of its bends.
    #[inline]
    pub fn measure(&self, point: CellPoint) -> CellPoint {
        let mut measured = self.project(point);
        // The bends fade out up the valley's sides.
        let nearness = FULL - 3 * measured.z.abs();
        if self.course.sway > 0 && nearness > 0 && (0..self.length).contains(&measured.x) {
            let phase = self.progress(measured, self.per_length) * self.course.bends;
            let (bend, within) = (phase >> 12, phase & (FULL - 1));
            let sway = (self.course.sway * (128 + byte_of(self.course.hash, bend) * 3 / 2)) >> 9;
            let aside = scale(scale(sway, (within * (FULL - within)) >> 10), nearness);
            measured.z += if (bend ^ self.course.hash as i32) & 1 == 0 { aside } else { -aside };
        }
        measured
    }

    #[inline]
    fn progress(&self, measured: CellPoint, per_length: i32) -> i32 {
        if measured.x >= self.length {
            FULL
        } else {
            ((measured.x.max(0) * per_length) >> 12).min(FULL)
        }
    }

    /// How far a measured point lies from the middle of the course.
    #[inline]
    pub fn distance(&self, measured: CellPoint) -> i32 {
        let beyond = (-measured.x).max(measured.x - self.length);
        if beyond > 0 { length(beyond, measured.z) } else { measured.z.abs() }
    }

    #[inline]
    pub fn level(&self, measured: CellPoint) -> i32 {
        lerp(self.course.levels[0], self.course.levels[1], self.progress(measured, self.per_fall))
    }

    /// How far up the valley's side a point at this distance lies, as a weight that may exceed 1.
    #[inline]
    pub fn up_the_side(&self, distance: i32) -> i32 {
        ((distance - self.course.floor).clamp(0, self.course.side + UNIT) * self.per_side) >> 12
    }

    /// From 0 in a gully to [`FULL`] on a spur. Both run down the valley's side and lean downstream.
    /// Unless noise made them `wander`, they would lie as straight as the teeth of a comb.
    #[inline]
    pub fn spur(&self, measured: CellPoint, wander: i32) -> i32 {
        let lean = if measured.z > 0 { measured.z * 5 / 8 } else { -measured.z / 4 };
        // The knots lie about 18 blocks apart.
        let place = (measured.x + lean + wander) * 7 / 8;
        let knot = |index| byte_of(!self.course.hash, index);
        let (index, within) = (place >> 8, place & 0xff);
        ((knot(index) << 8) + (knot(index + 1) - knot(index)) * within) >> 4
    }
}
