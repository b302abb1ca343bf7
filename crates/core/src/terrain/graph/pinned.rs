//! What the second edition does so that a pinned town, or an exit of the plan, gets a road where the
//! districts around it have no towns for one to lead to.

use super::{SiteGraph, Water};
use crate::blueprint::{CellKind, Setting};
use crate::fixed::length;
use crate::terrain::{
    cost,
    space::{CELL, CellPoint, GridCell},
    step_budget::Resumable,
};

/// Pinned towns that lie more districts apart than this get no junctions between them.
const ROUTE_DISTRICTS: i32 = 32;
/// Places are measured in so many parts of a district.
const PARTS: i32 = 16;

/// What a district without a town is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    /// It lies on the line from one pinned town to the next, so roads should meet in it.
    Junction,
    /// It lies beside a pinned town's, so it should build on rougher ground than others do.
    Town,
}

impl SiteGraph<'_> {
    /// Where one of the plan's roads ends in a square of cells, seen from its corner.
    #[inline(never)]
    pub(super) fn exit_within(&mut self, corner: GridCell, cells: i32) -> Option<CellPoint> {
        let (params, inside) = (&self.params, 0..cells * CELL);
        let size = params.get(Setting::CellSize);
        let is_near =
            |block: i32, cell: i32| block.abs_diff(cell * size) <= ((cells + 1) * size) as u32;
        // The roads come first.
        let roads = (0..).map_while(|index| params.exit(index).filter(|exit| exit.flow == 0));
        for [x, z] in roads.map(|exit| exit.at) {
            self.budget.spend(cost::EXIT_ROW);
            if is_near(x, corner.x) && is_near(z, corner.z) {
                self.budget.spend(cost::WARP);
                let point = params.warped(x, z, corner);
                if inside.contains(&point.x) && inside.contains(&point.z) {
                    return Some(point);
                }
            }
        }
        None
    }

    #[inline(never)]
    pub(super) fn call(&mut self, corner: GridCell) -> Option<Call> {
        if self.exit_within(corner, self.params.get(Setting::DistrictCells)).is_some() {
            let has_towns =
                self.params.is_on(Setting::Towns) && self.params.is_on(Setting::TownShare);
            return Some(if has_towns { Call::Town } else { Call::Junction });
        }
        let params = &self.params;
        let size = params.get(Setting::CellSize);
        let side = params.get(Setting::DistrictCells) * size;
        let has_towns = params.is_on(Setting::Towns) && params.is_on(Setting::TownShare);
        let (mut call, mut previous) = (None, None);
        for (row, pin) in params.blueprint.pins().unnamed().iter().enumerate() {
            self.budget.spend(cost::PIN_ROW);
            let from_middle = [(pin.x, corner.x), (pin.z, corner.z)]
                .map(|(block, cell)| block.saturating_sub(cell * size + side / 2));
            let is_far =
                from_middle.iter().any(|at| at.unsigned_abs() > (ROUTE_DISTRICTS * side) as u32);
            if pin.kind != CellKind::Town {
                continue;
            } else if is_far || params.is_pin_planned(row) {
                previous = None;
                continue;
            }
            self.budget.spend(cost::PIN_ROUTE);
            let [x, z] = from_middle.map(|at| at * PARTS / side);
            if has_towns
                && x.abs().max(z.abs()) <= PARTS * 3 / 2
                && x.abs().min(z.abs()) <= PARTS / 2
            {
                return Some(Call::Town);
            }
            if let Some([from_x, from_z]) = previous.replace([x, z]) {
                let (dx, dz) = (x - from_x, z - from_z);
                let is_between = from_x * dx + from_z * dz < 0 && x * dx + z * dz > 0;
                let is_crossed = (x * dz - z * dx).abs() <= (dx.abs() + dz.abs()) * PARTS / 2;
                if is_between && is_crossed && length(dx, dz) <= ROUTE_DISTRICTS * PARTS {
                    call = Some(Call::Junction);
                }
            }
        }
        call
    }

    /// Whether a site will do for what its district is asked for.
    pub(super) fn answers(&mut self, call: Call, at: GridCell) -> Resumable<bool> {
        if call == Call::Town {
            for (x, z) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                if self.water(at.offset(x, z))? != Water::None {
                    return Ok(false);
                }
            }
        }
        Ok(self.water(at)? == Water::None && self.kind(at)? == CellKind::Keep)
    }
}
