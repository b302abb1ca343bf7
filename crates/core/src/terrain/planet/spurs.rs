//! What the designer ties to a planet's sites: pinned towns and lakes, and the plan's exits.
//!
//! A spur lies among four sites, and calls on the nearest that can serve it. Any plate that owns
//! one of them has surveyed them all, so the plates agree on which that is.

use super::Planet;
use super::course::{Course, CourseKind};
use super::plates::WINDOW;
use super::quad::{CORNERS, Quad, REACH, mouth, road_between, road_level, town, water_level};
use super::site::{
    CELL_BLOCKS, Flag, RIVER_FLOW, Site, SiteKind, UNIT, cell_of, corner_from, site_point, warped,
};
use super::window::{State, Window};
use crate::blueprint::{CellKind, Setting, plan::Exit};
use crate::fixed::FULL;
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::space::{Bounds, CellPoint, GridCell};
use crate::terrain::{cost, step_budget::Resumable};

/// No spur changes a block that is farther from it than this, along an axis.
const REACH_BLOCKS: u32 = 3 * CELL_BLOCKS as u32;
/// The valley of a fetched river is narrow, or it would undercut the banks of the painted one.
const OUTFLOW_SIDE: i32 = 48 * UNIT;

#[derive(Clone, Copy)]
enum Kind {
    Town,
    Lake,
    Road,
    River(Exit),
}

#[derive(Clone, Copy)]
pub(in crate::terrain) struct Spur {
    block: (i32, i32),
    kind: Kind,
}

/// Whether the land about a cell's site is kept for a pinned town or lake.
pub(super) fn is_pin_near(params: &Params, cell: GridCell) -> bool {
    let is_near = |block: i32, cell: i32| {
        block.abs_diff(cell * CELL_BLOCKS + CELL_BLOCKS / 2) <= CELL_BLOCKS as u32
    };
    params.has_pins()
        && params.blueprint.pins().unnamed().iter().any(|pin| {
            matches!(pin.kind, CellKind::Town | CellKind::Lake)
                && is_near(pin.x, cell.x)
                && is_near(pin.z, cell.z)
        })
}

impl Spur {
    /// The most courses that one has.
    pub const PARTS: u8 = 3;

    /// The spur in a row of the list of pins and then exits. Past its end there is no row.
    #[inline(never)]
    pub fn in_row(params: &Params, row: usize) -> Option<Option<Self>> {
        let pins = params.blueprint.pins().unnamed();
        let Some(pin) = pins.get(row) else {
            let exit = params.exit(row - pins.len())?;
            let kind = if exit.flow == 0 { Kind::Road } else { Kind::River(exit) };
            return Some(Some(Self { block: exit.at.into(), kind }));
        };
        let kind = match pin.kind {
            CellKind::Town if !params.is_pin_planned(row) => Kind::Town,
            CellKind::Lake => Kind::Lake,
            _ => return Some(None),
        };
        Some(Some(Self { block: (pin.x, pin.z), kind }))
    }

    /// Whether it may change anything within `blocks` of a block.
    pub fn is_near(&self, (x, z): (i32, i32), blocks: u32) -> bool {
        self.block.0.abs_diff(x).max(self.block.1.abs_diff(z)) <= REACH_BLOCKS + blocks
    }

    /// The north-western of the four cells around it, and where it lies, seen from `home`.
    fn place(&self, params: &Params, home: GridCell) -> (GridCell, CellPoint) {
        let point = warped(params, self.block.0, self.block.1, home);
        let cells = |at: i32| (at - CELL_BLOCKS * UNIT / 2).div_euclid(CELL_BLOCKS * UNIT);
        (home.offset(cells(point.x), cells(point.z)), point)
    }

    /// Readies the site that it calls on, if that is the plate's whose window begins at `corner`.
    /// Returns the cost.
    #[inline(never)]
    pub(super) fn call(&self, window: &mut Window, params: &Params, corner: GridCell) -> u32 {
        let inner = 0..WINDOW as i32 - 1;
        let home = cell_of(self.block.0, self.block.1);
        if matches!(self.kind, Kind::Lake)
            || home.x.abs_diff(corner.x).max(home.z.abs_diff(corner.z)) > WINDOW as u32
        {
            return 0;
        }
        let (first, point) = self.place(params, home);
        if !inner.contains(&(first.x - corner.x)) || !inner.contains(&(first.z - corner.z)) {
            return cost::WARP;
        }
        let index =
            |cell: GridCell| (cell.z - corner.z) as usize * WINDOW + (cell.x - corner.x) as usize;
        let can_serve = |&cell: &GridCell| {
            let site = window.cells[index(cell)].site;
            let is_open = site.kind() == SiteKind::Stranded && site.flow > 0;
            match self.kind {
                Kind::River(_) => is_open || site.kind() == SiteKind::Sea,
                _ => is_open && i32::from(site.level) >= params.get(Setting::WaterLevel),
            }
        };
        let cells = CORNERS.into_iter().map(|(x, z)| first.offset(x, z)).filter(can_serve);
        let nearest = cells.min_by_key(|&cell| (site_point(params, cell, home) - point).length());
        let called = nearest.map(|cell| &mut window.cells[index(cell)]);
        if let Some(called) = called.filter(|called| called.state() == State::Waiting) {
            let site = &mut called.site;
            if let Kind::River(exit) = self.kind {
                site.flow = site.flow.saturating_add(exit.flow.max(RIVER_FLOW));
                site.level = site.level.min(exit.level);
                site.set(Flag::Fed, true);
            } else {
                site.set(Flag::Road, true);
                site.set(Flag::Approach, true);
            }
        }
        cost::WARP + cost::PLANET_QUAD
    }
}

/// A spur with the site that serves it, seen from some cell.
pub(in crate::terrain) struct Tie {
    kind: Kind,
    point: CellPoint,
    /// Where a river is fetched from, and where it has made its fall.
    source: CellPoint,
    knee: CellPoint,
    site: Site,
    site_point: CellPoint,
    is_served: bool,
}

impl Planet<'_, '_> {
    /// Finds the site that serves a spur, unless the spur passes the box by.
    #[inline(never)]
    pub fn tie(&mut self, spur: &Spur, home: GridCell, bounds: &Bounds) -> Resumable<Option<Tie>> {
        self.budget.afford(3 * cost::WARP + cost::PLANET_QUAD)?;
        self.budget.spend(cost::WARP);
        let (first, point) = spur.place(self.params, home);
        let [mut source, mut knee] = [point; 2];
        if let Kind::River(exit) = spur.kind {
            let [x, z] = [0, 1].map(|axis| exit.at[axis] + i32::from(exit.back[axis]));
            let [east, south] = exit.knee.map(i32::from);
            source = warped(self.params, x, z, home);
            knee = warped(self.params, x + east, z + south, home);
            self.budget.spend(2 * cost::WARP);
        }
        if !bounds.is_near([source, point], CELL_BLOCKS * UNIT + REACH) {
            return Ok(None);
        }
        let Quad { sites, points, .. } = self.quad(first, home)?;
        let points = points.map(|point| point + corner_from(first, home));
        let serves = |site: Site| match spur.kind {
            Kind::Lake => true,
            Kind::Town | Kind::Road => site.has(Flag::Road),
            Kind::River(exit) => {
                site.kind() == SiteKind::Sea
                    || site.drains() && site.flow >= RIVER_FLOW && site.level <= exit.level
            }
        };
        let nearest = (0..4).min_by_key(|&at| (!serves(sites[at]), (points[at] - point).length()));
        Ok(nearest.map(|at| Tie {
            kind: spur.kind,
            point,
            source,
            knee,
            site: sites[at],
            site_point: points[at],
            is_served: serves(sites[at]),
        }))
    }

    /// The level of a road in the middle of each of the four cells around a point, row by row, and
    /// how far east and south of the first the point lies, as weights.
    pub fn road_levels_around(
        &mut self,
        point: CellPoint,
        home: GridCell,
    ) -> Resumable<([i32; 4], [i32; 2])> {
        const { assert!(CELL_BLOCKS * UNIT == FULL) };
        let [x, z] = [point.x, point.z].map(|at| at - FULL / 2);
        let sites = self.quad(home.offset(x >> 12, z >> 12), home)?.sites;
        let levels = [0, 1, 3, 2].map(|corner| water_level(sites[corner]) + BLOCK);
        Ok((levels, [x, z].map(|at| at & (FULL - 1))))
    }
}

impl Tie {
    /// One of its courses, if it has that part.
    #[inline(never)]
    pub fn course(&self, params: &Params, part: u8) -> Option<Course> {
        let level = road_level(params, self.site);
        Some(match (self.kind, part) {
            (Kind::Town, 0) => town(params, self.point, level),
            (Kind::Lake, 0) => {
                let highest = (params.get(Setting::Height) - 1) * BLOCK;
                let level = params.bounded(level).max(params.sea + BLOCK).min(highest);
                Course::disc(CourseKind::Lake, self.point, level, 24 * UNIT, 32 * UNIT)
            }
            _ if !self.is_served => return None,
            (Kind::Town | Kind::Road, 1) => {
                road_between([self.point, self.site_point + self.site.bank_offset()], [level; 2], 0)
            }
            (Kind::River(exit), _) => return self.outflow(params, exit, part),
            _ => return None,
        })
    }

    /// A river makes its fall as the painted land fades, so that it needs no dyke beyond.
    fn outflow(&self, params: &Params, exit: Exit, part: u8) -> Option<Course> {
        let radius = Site::of_flow(exit.flow).river_radius(params);
        let top = params.bounded(i32::from(exit.level) * BLOCK).max(2 * BLOCK) + BLOCK / 4;
        let end = (water_level(self.site) + BLOCK / 8).min(top);
        let foot = (end + 2 * BLOCK).min(top);
        let (ends, levels) = match part {
            0 => ([self.source, self.knee], [top, foot]),
            1 => ([self.knee, self.site_point], [foot, end]),
            _ if self.site.kind() != SiteKind::Sea => return None,
            _ => return Some(mouth(params, self.site, self.site_point, radius)),
        };
        Some(Course {
            kind: CourseKind::River,
            ends,
            levels,
            falls_within: FULL,
            radius,
            floor: 2 * radius,
            side: OUTFLOW_SIDE,
            // These do not depend on the river, so those that have met go on as one.
            bends: (ends[1] - ends[0]).length() / (64 * UNIT),
            sway: 12 * UNIT,
            hash: params.cells.hash2(exit.at[0], exit.at[1]) >> part,
        })
    }
}
