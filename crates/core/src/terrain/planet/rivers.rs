//! Which river is which. At a fork, the branch with the most water keeps the name.
//!
//! All of a river lies in one plate, so it is followed in the solver's window.

use super::Planet;
use super::course::{Course, CourseKind, Ruler};
use super::plates::{WINDOW, plate_of};
use super::quad::{CORNERS, Quad, QuadPart, quads_near};
use super::site::{CELL_BLOCKS, RIVER_FLOW, Site, SiteKind, UNIT, Way};
use super::site::{cell_of, corner_from, site_point, warped};
use crate::blueprint::Setting;
use crate::terrain::params::BLOCK;
use crate::terrain::space::{Bounds, CellPoint, Direction, GridCell};
use crate::terrain::{NaturalKind, NaturalPlace, step_budget::Resumable};
use core::iter::successors;

/// How far from its water a column still belongs to a river.
const BANK: i32 = 8 * UNIT;

impl Planet<'_, '_> {
    /// The river whose water is nearest to a block, if that lies in it or on its bank.
    pub fn river_at(&mut self, x: i32, z: i32) -> Resumable<Option<NaturalPlace>> {
        let home = cell_of(x, z);
        let (point, mut nearest) = (warped(self.params, x, z, home), None);
        let [first, last] = quads_near(&Bounds { low: point, high: point });
        for (dx, dz) in (first.z..=last.z).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
            let quad = self.quad(home.offset(dx, dz), home)?;
            let point = point - corner_from(quad.cell, home);
            let bounds = Bounds { low: point, high: point };
            for part in QuadPart::ALL {
                let course = quad.course(self.params, part);
                let Some(course) = course.filter(|it| it.may_reach(&bounds)) else { continue };
                let radius = match course.kind {
                    CourseKind::River => course.radius,
                    CourseKind::Lake => course.radius * 3 / 2,
                    _ => continue,
                };
                let ruler = Ruler::new(course);
                let gap = ruler.distance(ruler.measure(point)) - radius;
                if gap <= nearest.map_or(BANK, |(least, _)| least) {
                    nearest = fed_by(&quad, part, &course).map(|cell| (gap, cell)).or(nearest);
                }
            }
        }
        let Some((_, cell)) = nearest else { return Ok(None) };
        self.solve_plate(plate_of(self.params, cell))?;
        let mouth = successors(Some(cell), |&cell| self.down_the_stem(cell)).last();
        Ok(mouth.and_then(|mouth| self.river_ending_at(mouth)))
    }

    /// The site in the sea that a cell's water reaches.
    pub(super) fn outlet(&mut self, cell: GridCell) -> Resumable<Option<GridCell>> {
        self.solve_plate(plate_of(self.params, cell))?;
        let last = successors(Some(cell), |&cell| self.downstream(cell)).last();
        // Only the sea takes water from another plate.
        Ok(last.filter(|&cell| self.solved(cell).is_none_or(|site| site.kind() == SiteKind::Sea)))
    }

    pub(super) fn solve_plate(&mut self, plate: GridCell) -> Resumable {
        self.core.solver.solve(self.params, &self.core.globe, self.budget, plate)
    }

    /// A site of the plate that was solved last.
    pub(super) fn solved(&self, cell: GridCell) -> Option<Site> {
        let corner = self.core.solver.corner();
        let [x, z] = [cell.x - corner.x, cell.z - corner.z].map(|at| at as usize);
        if x.max(z) < WINDOW { self.core.solver.site(x, z) } else { None }
    }

    /// The river whose last site is this one, in the plate that was solved last.
    pub(super) fn river_ending_at(&mut self, mouth: GridCell) -> Option<NaturalPlace> {
        self.wet_site(mouth).filter(|_| self.down_the_stem(mouth).is_none())?;
        // The lowest sites may lie in a fjord.
        let is_above_sea = |cell: &GridCell| {
            let level = self.solved(*cell).map_or(0, |site| i32::from(site.level) * BLOCK);
            level >= self.params.sea - BLOCK
        };
        let stem = successors(Some(mouth), |&cell| self.main_branch(cell)).filter(is_above_sea);
        let middle = stem.clone().nth(stem.clone().count().saturating_sub(1) / 2).unwrap_or(mouth);
        let link_blocks = |cell: GridCell| {
            let point = |other| site_point(self.params, other, cell);
            self.downstream(cell).map_or(0, |next| (point(next) - point(cell)).length() / UNIT)
        };
        let blocks = stem.map(link_blocks).sum::<i32>().max(CELL_BLOCKS / 4);
        let anchor = self.block_near_site(middle, CellPoint::default());
        Some(NaturalPlace::new(NaturalKind::River, anchor, blocks))
    }

    fn wet_site(&self, cell: GridCell) -> Option<Site> {
        let site = self.solved(cell).filter(|_| self.params.is_on(Setting::Rivers))?;
        (site.drains() && site.flow >= RIVER_FLOW).then_some(site)
    }

    fn downstream(&self, cell: GridCell) -> Option<GridCell> {
        self.solved(cell)
            .filter(|site| site.drains())
            .map(|site| cell.towards(site.way(Way::Drain)))
    }

    /// The next site of a river, unless it ends in the sea or in a greater river.
    fn down_the_stem(&self, cell: GridCell) -> Option<GridCell> {
        let next = self.downstream(cell)?;
        self.wet_site(next).filter(|_| self.main_branch(next) == Some(cell)).map(|_| next)
    }

    fn main_branch(&self, cell: GridCell) -> Option<GridCell> {
        let branches = Direction::all().filter_map(|way| {
            let site = self.wet_site(cell.towards(way))?;
            site.drains_towards(way.opposite()).then_some((site.flow, cell.towards(way)))
        });
        branches.max_by_key(|&(flow, _)| flow).map(|(_, branch)| branch)
    }
}

/// The site whose valley a course is, lies in or joins.
fn fed_by(quad: &Quad, part: QuadPart, course: &Course) -> Option<GridCell> {
    let cell = |corner: usize| quad.cell.offset(CORNERS[corner].0, CORNERS[corner].1);
    if !matches!(part, QuadPart::Stream(_)) {
        return (0..4).find(|&corner| quad.points[corner] == course.ends[0]).map(cell);
    }
    let detours = (0..4).filter(|&upper| quad.sites[upper].drains()).filter_map(|upper| {
        let next = cell(upper).towards(quad.sites[upper].way(Way::Drain));
        let lower = (0..4).find(|&lower| cell(lower) == next)?;
        let [from, mouth, to] = [quad.points[upper], course.ends[1], quad.points[lower]];
        Some(((mouth - from).length() + (to - mouth).length() - (to - from).length(), upper))
    });
    detours.min().map(|(_, upper)| cell(upper))
}
