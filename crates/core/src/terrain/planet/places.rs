//! What searches and maps ask of a planet without generating its chunks.

use super::Planet;
use super::course::{Course, CourseKind, Ruler};
use super::noise::Chance;
use super::quad::{QuadPart, quads_near};
use super::site::{CELL_BLOCKS, SiteKind, UNIT, cell_of, site_point, warped};
use super::spurs::Spur;
use crate::blueprint::plan::{STROKE_UNIT, StrokeKind};
use crate::fixed::pick;
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::space::{Bounds, CellPoint, GridCell};
use crate::terrain::{cost, step_budget::Resumable};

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
    fn add(&mut self, course: Course, point: CellPoint, reach: i32, params: &Params) {
        let kept = match course.kind {
            CourseKind::River if course.levels[0] >= params.sea - BLOCK => &mut self.river,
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
                self.add(Course { ends, ..disc }, point, reach, params);
            }
        }
    }
}

/// The one column of a cell where a landmark stands if the ground is high enough, for some cells.
pub(in crate::terrain) fn landmark_spot(params: &Params, cell: GridCell) -> Option<(i32, i32)> {
    let hash = Chance::Landmark.at(params, cell);
    let along = |cell: i32, hash: u32| cell * CELL_BLOCKS + 8 + pick(hash, CELL_BLOCKS - 16);
    (hash >> 16 & 3 != 0).then(|| (along(cell.x, hash), along(cell.z, hash >> 8)))
}

impl Planet<'_, '_> {
    /// A block near the middle of a cell's own town, if it has one.
    pub fn town(&mut self, cell: GridCell) -> Resumable<Option<(i32, i32)>> {
        let site = self.site(cell, cell)?;
        Ok((site.kind() == SiteKind::Town).then(|| self.block_near_site(cell, site.bank_offset())))
    }

    /// Visits the centres of the generated towns that may lie in a rectangle of this size around a block.
    pub fn each_town_near(
        &mut self,
        [x, z]: [i32; 2],
        size: [i32; 2],
        visit: &mut dyn FnMut([i32; 2]),
    ) -> Resumable {
        self.start()?;
        // The warp stretches no way to twice its length, and a town lies a little outside its cell at most.
        // A centre may miss its point by many blocks, so a small rectangle is searched as a larger one.
        let (home, reach) = (cell_of(x, z), size[0].max(size[1]).max(96) * UNIT * 7 / 8);
        let point = warped(self.params, x, z, home);
        let cells = |at: i32| (at - reach - 16 * UNIT) >> 12..=(at + reach + 16 * UNIT) >> 12;
        self.budget.spend(cost::WARP);
        for dz in cells(point.z) {
            for cell in cells(point.x).map(|dx| home.offset(dx, dz)) {
                let site = self.site(cell, home)?;
                let miss = || site_point(self.params, cell, home) + site.bank_offset() - point;
                if site.kind() == SiteKind::Town && miss().x.abs().max(miss().z.abs()) <= reach {
                    visit(self.block_near_site(cell, site.bank_offset()).into());
                }
                self.budget.spend(cost::RECALL);
            }
        }
        Ok(())
    }

    /// A block near the middle of a cell's volcano, if it has one.
    pub fn volcano(&mut self, cell: GridCell) -> Resumable<Option<(i32, i32)>> {
        let is_volcano = self.site(cell, cell)?.kind() == SiteKind::Volcano;
        Ok(is_volcano.then(|| self.block_near_site(cell, CellPoint::default())))
    }

    /// A block that the warp takes close to a point, which is seen from a cell's site.
    pub(super) fn block_near_site(&mut self, cell: GridCell, offset: CellPoint) -> (i32, i32) {
        let centre = site_point(self.params, cell, cell) + offset;
        let (mut x, mut z) =
            (cell.x * CELL_BLOCKS + centre.x / UNIT, cell.z * CELL_BLOCKS + centre.z / UNIT);
        for _ in 0..3 {
            let miss = centre - warped(self.params, x, z, cell);
            (x, z) = (x + miss.x / UNIT, z + miss.z / UNIT);
        }
        self.budget.spend(3 * cost::WARP);
        (x, z)
    }

    /// The natural fine height at a block, and the moisture and the temperature at the level of the sea.
    pub fn outlook(&mut self, x: i32, z: i32) -> Resumable<[i32; 3]> {
        self.prepare_regions((x, z), (x, z))?;
        let mut outlook = [0; 3];
        self.each_region((x, z), 1, |params, _, region| {
            outlook = [region.height(params), region.moisture.into(), region.temperature.into()];
        });
        self.budget.spend(cost::REGION_ROW);
        Ok(outlook)
    }

    /// What passes within `blocks` of a block. It takes no budget.
    pub fn lines(&mut self, x: i32, z: i32, blocks: u32) -> Resumable<Lines> {
        let (home, reach) = (cell_of(x, z), blocks.min(Lines::MAX_BLOCKS) as i32 * UNIT);
        let (point, margin) = (warped(self.params, x, z, home), CellPoint { x: reach, z: reach });
        let (bounds, mut lines) =
            (Bounds { low: point - margin, high: point + margin }, Lines::default());
        let [first, last] = quads_near(&bounds);
        for (dx, dz) in (first.z..=last.z).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
            // Each quad is its own home, so that the smallest cache holds it however far the reach.
            let (cell, shift) = (
                home.offset(dx, dz),
                CellPoint { x: dx * CELL_BLOCKS * UNIT, z: dz * CELL_BLOCKS * UNIT },
            );
            let (quad, bounds) = (
                self.quad(cell, cell)?,
                Bounds { low: bounds.low - shift, high: bounds.high - shift },
            );
            for course in
                QuadPart::ALL.into_iter().filter_map(|part| quad.course(self.params, part, &bounds))
            {
                lines.add(course, point - shift, reach, self.params);
            }
        }
        let mut row = 0;
        while let Some(spur) = Spur::in_row(self.params, row) {
            if let Some(spur) = spur.filter(|spur| spur.is_near((x, z), reach as u32 / UNIT as u32))
                && let Some(tie) = self.tie(&spur, home, &bounds)?
            {
                for course in (0..Spur::PARTS).filter_map(|part| tie.course(self.params, part)) {
                    lines.add(course, point, reach, self.params);
                }
            }
            row += 1;
        }
        lines.add_planned(self.params, (x, z), reach);
        Ok(lines)
    }
}
