//! Works out one plate, in steps that can pause: its sites, then its rivers, then its roads.

use super::noise::Chance;
use super::plates::{WINDOW, plate_of, window_corner};
use super::region::{Globe, Part, Region};
use super::site::{
    CELL_BLOCKS, COAST_RUN, Flag, RIVER_FLOW, Site, SiteKind, UNIT, has_spring, site_point,
};
use super::spurs::{Spur, is_pin_near};
use super::window::{CELLS, State, Window};
use super::{drainage, roads};
use crate::blueprint::plan::Tile;
use crate::fixed::{FULL, draw, pick};
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::space::GridCell;
use crate::terrain::step_budget::{Resumable, StepBudget};
use crate::terrain::{cost, finite, paint};
use bytemuck::{Pod, Zeroable};

/// A site this far under the sea takes in rivers.
const OUTLET_DEPTH: i32 = 5 * BLOCK / 2;

/// One pass over the plate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// No plate has been begun.
    Idle,
    Members,
    Sites,
    Spurs,
    Outlets,
    Drainage,
    Flow,
    Levels,
    RoadEnds,
    RoadFlood,
    RoadTrace,
    Done,
}

impl Pass {
    const ALL: [Self; 12] = {
        use Pass::*;
        [
            Idle, Members, Sites, Spurs, Outlets, Drainage, Flow, Levels, RoadEnds, RoadFlood,
            RoadTrace, Done,
        ]
    };
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Solver {
    plate: [i32; 2],
    /// The index of the [`Pass`].
    pass: u8,
    /// Whether the plate had no coast, and was given an inland sea.
    has_sink: u8,
    /// The steps of the pass that are finished.
    steps: u16,
    /// The fields at the site that is being surveyed.
    region: Region,
    window: Window,
}

impl Solver {
    /// Goes on with a plate until it is done, or begins it in place of any other.
    pub fn solve(
        &mut self,
        params: &Params,
        globe: &Globe,
        budget: &mut StepBudget,
        plate: GridCell,
    ) -> Resumable {
        if self.pass == Pass::Idle as u8 || self.plate != [plate.x, plate.z] {
            (self.plate, self.pass, self.steps) = ([plate.x, plate.z], Pass::Members as u8, 0);
            (self.has_sink, self.region) = (0, Region::default());
            self.window.begin_flood();
        }
        self.finish(params, globe, budget)
    }

    /// Goes on with the plate that was begun, if there is one, until it is done.
    pub fn finish(&mut self, params: &Params, globe: &Globe, budget: &mut StepBudget) -> Resumable {
        loop {
            let pass = Pass::ALL[usize::from(self.pass).min(Pass::Done as usize)];
            if matches!(pass, Pass::Idle | Pass::Done) {
                return Ok(());
            }
            let units = self.step(pass, params, globe, budget)?;
            if units.is_some() {
                self.steps += 1;
            } else {
                (self.pass, self.steps) = (self.pass + 1, 0);
            }
            budget.stepped(cost::PLATE_PASS + units.unwrap_or(0))?;
        }
    }

    /// Takes the next step of a pass and returns its cost, unless the pass is over.
    #[inline(never)]
    fn step(
        &mut self,
        pass: Pass,
        params: &Params,
        globe: &Globe,
        budget: &mut StepBudget,
    ) -> Resumable<Option<u32>> {
        let (corner, steps) = (self.corner(), self.steps);
        let cell_at = |index: usize| {
            // This divides by the window's side, on CPUs that cannot divide.
            let z = (index * 2_731) >> 16;
            corner.offset((index - z * WINDOW) as i32, z as i32)
        };
        if pass == Pass::Levels && params.has_pins() {
            budget.afford(params.pin_count() * cost::PIN_ROW)?;
        }
        let (index, window) =
            (Some(usize::from(steps)).filter(|&index| index < CELLS), &mut self.window);
        Ok(match pass {
            Pass::Idle | Pass::Done => None,
            Pass::Members => index.map(|index| self.claim(params, index, cell_at(index))),
            Pass::Sites => match index {
                Some(index) => Some(self.survey(params, globe, budget, index, cell_at(index))?),
                None => None,
            },
            Pass::Spurs => Spur::in_row(params, steps.into()).map(|spur| {
                cost::EXIT_ROW + spur.map_or(0, |spur| spur.call(window, params, corner))
            }),
            Pass::Outlets => index.map(|index| {
                roads::find_gate(window, params, index, cell_at(index))
                    + drainage::find_outlet(window, index)
            }),
            Pass::Drainage => drainage::spread(window).or_else(|| {
                budget.spend(cost::SCAN_PLATE);
                let has_sunk = drainage::sink(window, params);
                self.has_sink |= u8::from(has_sunk);
                has_sunk.then_some(cost::SKIP)
            }),
            Pass::Flow => window.inward(steps).map(|index| drainage::pass_on(window, index)),
            Pass::Levels => window.outward(steps).map(|index| {
                let cell = cell_at(index);
                drainage::set_level(window, params, globe, index, cell, self.has_sink != 0)
                    + roads::settle(window, params, globe, index, cell)
            }),
            Pass::RoadEnds => index.map(|index| roads::open(window, params, index)),
            Pass::RoadFlood => roads::spread(window, params).or_else(|| {
                budget.spend(cost::SCAN_PLATE);
                None
            }),
            Pass::RoadTrace => window.inward(steps).map(|index| roads::trace(window, index)),
        })
    }

    pub fn corner(&self) -> GridCell {
        window_corner(GridCell { x: self.plate[0], z: self.plate[1] })
    }

    /// The finished site at (x, z) from the window's corner, if it belongs to the plate.
    pub fn site(&self, x: usize, z: usize) -> Option<Site> {
        debug_assert!(self.pass == Pass::Done as u8);
        let cell = self.window.cells[z * WINDOW + x];
        let mut site = cell.site;
        // A gate that no road reached is still waiting.
        site.set(Flag::Road, site.has(Flag::Road) && cell.state() == State::Closed);
        (cell.state() != State::Foreign).then_some(site)
    }

    fn claim(&mut self, params: &Params, index: usize, cell: GridCell) -> u32 {
        let (corner, inner) = (self.corner(), 1..WINDOW as i32 - 1);
        let is_inner = inner.contains(&(cell.x - corner.x)) && inner.contains(&(cell.z - corner.z));
        let is_own =
            is_inner && plate_of(params, cell) == GridCell { x: self.plate[0], z: self.plate[1] };
        self.window.cells[index].site = Site::default();
        self.window.cells[index].set(if is_own { State::Waiting } else { State::Foreign }, 0);
        if is_inner { cost::PLATE_OF } else { cost::RECALL }
    }

    /// Finds what a site is before any river is known, if it is the plate's or beside one that is.
    #[inline(never)]
    fn survey(
        &mut self,
        params: &Params,
        globe: &Globe,
        budget: &mut StepBudget,
        index: usize,
        cell: GridCell,
    ) -> Resumable<u32> {
        let is_own = |index: usize| {
            self.window.cells.get(index).is_some_and(|cell| cell.state() != State::Foreign)
        };
        let rows = [index.wrapping_sub(WINDOW), index, index + WINDOW];
        if !rows
            .iter()
            .any(|&at| is_own(at.wrapping_sub(1)) || is_own(at) || is_own(at.wrapping_add(1)))
        {
            return Ok(cost::PLATE_NEIGHBOURS);
        }
        let point = site_point(params, cell, cell);
        let (x, z) = (cell.x * CELL_BLOCKS + point.x / UNIT, cell.z * CELL_BLOCKS + point.z / UNIT);
        let hash = Chance::Kind.at(params, cell);
        // The sea floor does not depend on the later parts, unless an image raises it.
        while self.region.next_part()
            < if self.region.inland < 0 && !params.has_images() {
                Part::Climate
            } else {
                Part::Finish
            }
        {
            let (units, part) = (self.region.next_units(params), self.region.next_part());
            budget.afford(units)?;
            self.region.advance(params, globe, x, z);
            if part == Part::Crust && is_volcano(params, globe, cell, hash, self.region.rise.into())
            {
                self.window.cells[index].site.set_kind(SiteKind::Volcano);
            }
            budget.stepped(units)?;
        }
        if params.has_images() {
            budget.afford(cost::PAINT_FRAYED)?;
        }
        let region = core::mem::take(&mut self.region);
        let (mut height, mut units) = (region.height(params), cost::SITE);
        // A valley that is still high near the coast would run out to sea on a spit.
        let mut most_blocks = region.blocks_inland() / COAST_RUN;
        if params.has_images() {
            // It may rise as far as the images raise the ground, so other land keeps its valleys.
            let painted = paint::height(params, x, z, height);
            most_blocks += (painted - height).max(0) / BLOCK;
            (height, units) = (painted, units + cost::PAINT_FRAYED + cost::OPEN_PLAN);
        }
        let (height, own) = (params.bounded(height), &mut self.window.cells[index]);
        if own.site.kind() != SiteKind::Volcano && height < params.shore() - OUTLET_DEPTH {
            own.site.set_kind(SiteKind::Sea);
        }
        // What drains into the shallows has to find water all the way on.
        let rain = if has_spring(cell) || height < params.shore() {
            RIVER_FLOW.into()
        } else {
            (i32::from(region.moisture) + 1_800) / 2_048
        };
        own.site.flow = rain.clamp(1, 4) as u8;
        own.site.set(Flag::Rainy, rain >= 3);
        own.site.set(Flag::SplitsFalling, splits_falling(params, cell));
        own.site.level = drainage::wanted_level(params, height, most_blocks);
        // Smooth slopes would give combs of parallel streams, so the flood sees them roughened.
        let roughness = pick(hash >> 16, 2 * BLOCK + (height - params.shore()).max(0) / 4);
        // The plan's land has rivers and roads of its own. No rain tells the next plate so.
        if own.site.kind() == SiteKind::Stranded && params.is_planned(x, z, Tile::SPARED) {
            own.site.flow = 0;
        }
        let is_open = own.state() == State::Foreign
            || own.site.kind() == SiteKind::Stranded && own.site.flow > 0;
        own.set(if is_open { own.state() } else { State::Closed }, (height + roughness) / 4);
        Ok(units)
    }
}

/// Volcanoes gather where plates push together. No two are neighbours.
fn is_volcano(params: &Params, globe: &Globe, cell: GridCell, hash: u32, uplift: i32) -> bool {
    let share = if uplift > FULL / 3 { globe.volcanoes / 6 } else { globe.volcanoes / 160 };
    (cell.x | cell.z) & 1 == 0
        && draw(hash) < share
        && (cell.x, cell.z) != (0, 0)
        && !is_pin_near(params, cell)
        && !(params.has_images() && is_painted(params, cell))
        && (!params.is_finite()
            || finite::inside_blocks(params, cell.x * CELL_BLOCKS, cell.z * CELL_BLOCKS)
                > 2 * CELL_BLOCKS)
}

/// Whether images decide most of the height in a cell's middle, or painted land lies close to that.
#[inline(never)]
fn is_painted(params: &Params, cell: GridCell) -> bool {
    let [x, z] = [cell.x, cell.z].map(|at| at * CELL_BLOCKS + CELL_BLOCKS / 2);
    params.is_planned(x, z, Tile::PAINTED) || paint::share(params, x, z) > FULL / 2
}

/// Whether the quad to the south-east of a cell is shorter from that cell to its far corner than
/// across the other way.
fn splits_falling(params: &Params, cell: GridCell) -> bool {
    let point = |x, z| site_point(params, cell.offset(x, z), cell);
    let (falling, rising) = (point(1, 1) - point(0, 0), point(1, 0) - point(0, 1));
    falling.dot(falling) < rising.dot(rising)
}
