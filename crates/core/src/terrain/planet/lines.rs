//! The rivers, roads and towns that pass between the samples of a map.

use super::Planet;
use super::course::{Course, CourseKind, Ruler};
use super::quad::quads_near;
use super::site::{UNIT, cell_of, corner_from, warped};
use super::spurs::Spur;
use crate::blueprint::plan::{STROKE_UNIT, StrokeKind};
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::space::{Bounds, CellPoint};
use crate::terrain::step_budget::Resumable;

/// A river, road or town that passes near a column. Both lengths are in sixteenths of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// From the column to its middle.
    pub distance: u16,
    /// From one side of it to the other.
    pub width: u16,
}

/// What is too thin for a map that takes only every so many columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lines {
    /// The river whose width is greatest beside its distance.
    pub river: Option<Line>,
    /// The nearest road.
    pub road: Option<Line>,
    /// The nearest town.
    pub town: Option<Line>,
}

impl Lines {
    /// Nothing is looked for farther away than this.
    pub const MAX_BLOCKS: u32 = 256;

    /// Keeps a course that passes within `reach` of a point, if it shows more than what is kept.
    fn add(&mut self, course: Course, point: CellPoint, reach: i32, sea: i32) {
        let kept = match course.kind {
            CourseKind::River if course.levels[0] >= sea - BLOCK => &mut self.river,
            CourseKind::Road if course.side > 0 => &mut self.road,
            CourseKind::Town => &mut self.town,
            _ => return,
        };
        let ruler = Ruler::new(course);
        let distance = ruler.distance(ruler.measure(point));
        let line = Line { distance: distance as u16, width: 2 * course.radius as u16 };
        let strength = |line: Line| i32::from(line.width) * (reach - i32::from(line.distance));
        if distance <= reach && kept.is_none_or(|other| strength(other) < strength(line)) {
            *kept = Some(line);
        }
    }

    /// Adds what the plan has laid out within `reach` of a block.
    fn add_planned(&mut self, params: &Params, (x, z): (i32, i32), reach: i32) {
        let Some(side) = params.blueprint.plan().map(|plan| plan.tile_blocks()) else { return };
        let span =
            |at: i32| (((at - reach / UNIT) & -side)..=at + reach / UNIT).step_by(side as usize);
        for tile in span(z).flat_map(|z| span(x).filter_map(move |x| params.tile(x, z))) {
            let point = CellPoint { x: x - tile.corner[0], z: z - tile.corner[1] } * STROKE_UNIT;
            for stroke in (0..).map_while(|index| tile.stroke(index)) {
                let kind = match stroke.kind {
                    StrokeKind::River => CourseKind::River,
                    StrokeKind::Road | StrokeKind::Trail => CourseKind::Road,
                    StrokeKind::Town => CourseKind::Town,
                    _ => continue,
                };
                let ends = stroke.ends.map(|[x, z]| CellPoint { x: x.into(), z: z.into() });
                let disc = Course::disc(kind, ends[0], params.sea, stroke.radius.into(), UNIT);
                self.add(Course { ends, ..disc }, point, reach, params.sea);
            }
        }
    }
}

impl Planet<'_, '_> {
    /// What passes within `blocks` of a block. It takes no budget.
    pub fn lines(&mut self, x: i32, z: i32, blocks: u32) -> Resumable<Lines> {
        let (home, reach) = (cell_of(x, z), blocks.min(Lines::MAX_BLOCKS) as i32 * UNIT);
        let (point, margin) = (warped(self.params, x, z, home), CellPoint { x: reach, z: reach });
        let (bounds, mut lines) =
            (Bounds { low: point - margin, high: point + margin }, Lines::default());
        let [first, last] = quads_near(&bounds);
        for (dx, dz) in (first.z..=last.z).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
            let cell = home.offset(dx, dz);
            let (point, sea) = (point - corner_from(cell, home), self.params.sea);
            let spot = Bounds { low: point, high: point };
            // Each quad is its own home, so that the smallest cache holds it however far the reach.
            for course in self.layout(cell, cell)?.courses(0) {
                if spot.is_near(course.ends, reach + course.sway) {
                    lines.add(course, point, reach, sea);
                }
            }
        }
        let mut row = 0;
        while let Some(spur) = Spur::in_row(self.params, row) {
            if let Some(spur) = spur.filter(|spur| spur.is_near((x, z), reach as u32 / UNIT as u32))
                && let Some(tie) = self.tie(&spur, home, &bounds)?
            {
                for course in (0..Spur::PARTS).filter_map(|part| tie.course(self.params, part)) {
                    lines.add(course, point, reach, self.params.sea);
                }
            }
            row += 1;
        }
        lines.add_planned(self.params, (x, z), reach);
        Ok(lines)
    }
}
