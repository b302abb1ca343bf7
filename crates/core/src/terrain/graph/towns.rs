//! Where towns stand: at most one in each district, a square of cells.

use super::{BUILT, SiteGraph, Water, roads::Path, slot, tag};
use crate::blueprint::{CellKind, Setting};
use crate::fixed::{draw, pick};
use crate::terrain::{
    cost,
    params::{BLOCK, CellSalt},
    space::{Direction, GridCell},
    step_budget::Resumable,
};
use bytemuck::{Pod, Zeroable};

/// Sites that a district tries before it gives up on a town.
const TRIES: u8 = 8;
const NO_TOWN: u8 = TRIES;
const TOWN: u8 = TRIES + 1;

/// What is known of one district. In a zeroed one, nothing is.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct District {
    tag: u32,
    /// How many sites it has tried in vain, up to [`NO_TOWN`], or else [`TOWN`].
    state: u8,
    /// The town's cell, from the district's corner.
    town: [u8; 2],
    padding: u8,
    /// The roads to towns in the east and south.
    pub(super) paths: [Path; 2],
}

impl District {
    pub(super) fn forget(&mut self, stale_tag: u32) {
        self.tag = stale_tag;
    }
}

/// What is built on a site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::terrain) enum Built {
    Nothing,
    Town,
    Landmark,
}

impl SiteGraph<'_> {
    pub fn built(&mut self, at: GridCell) -> Resumable<Built> {
        let fact = self.recall(at, BUILT, |graph, at| {
            let district = graph.district_of(at);
            let built = if graph.kind(at)? == CellKind::Town || graph.town(district)? == Some(at) {
                Built::Town
            } else if graph.params.is_on(Setting::Landmarks) && graph.is_summit(at)? {
                Built::Landmark
            } else {
                Built::Nothing
            };
            Ok(built as u32)
        })?;
        Ok([Built::Nothing, Built::Town, Built::Landmark][(fact as usize).min(2)])
    }

    /// The district that holds a cell, counted in districts.
    pub fn district_of(&mut self, at: GridCell) -> GridCell {
        self.budget.spend(cost::DISTRICT_OF);
        GridCell::holding(at.x, at.z, self.params.get(Setting::DistrictCells))
    }

    fn district_corner(&self, district: GridCell) -> GridCell {
        let side = self.params.get(Setting::DistrictCells);
        GridCell { x: district.x * side, z: district.z * side }
    }

    /// The district's slot, taken over if it held another.
    pub(super) fn district(&mut self, district: GridCell) -> Option<&mut District> {
        let entry = self.districts.get_mut(slot(district, self.side_bits - 2))?;
        if entry.tag != tag(district) {
            *entry = District { tag: tag(district), ..District::zeroed() };
        }
        Some(entry)
    }

    /// The cell of the district's town, which its roads lead to.
    pub fn town(&mut self, district: GridCell) -> Resumable<Option<GridCell>> {
        let corner = self.district_corner(district);
        loop {
            self.budget.spend(cost::RECALL_DISTRICT);
            let Some(&mut District { state, town: [x, z], .. }) = self.district(district) else {
                return Ok(None);
            };
            match state {
                NO_TOWN => return Ok(None),
                TOWN => return Ok(Some(corner.offset(x.into(), z.into()))),
                _ => self.budget.may_work()?,
            }
            let (state, at) = self.try_town(district, corner, state)?;
            if let Some(entry) = self.district(district) {
                (entry.state, entry.town) =
                    (state, [(at.x - corner.x) as u8, (at.z - corner.z) as u8]);
            }
            self.budget.advanced();
        }
    }

    /// Makes one attempt, and returns the district's next state with the cell that it tried.
    fn try_town(
        &mut self,
        district: GridCell,
        corner: GridCell,
        attempt: u8,
    ) -> Resumable<(u8, GridCell)> {
        let side = self.params.get(Setting::DistrictCells);
        self.budget.spend(cost::TOWN_ATTEMPT);
        if attempt == 0 {
            if let Some(pinned) = self.pinned_town(corner, side)? {
                return Ok((TOWN, pinned));
            }
            let hash = draw(self.params.cell_hash(CellSalt::Town, district.x, district.z));
            if !self.params.is_on(Setting::Towns) || hash >= self.params.get(Setting::TownShare) {
                return Ok((NO_TOWN, corner));
            }
        }
        let hash =
            self.params.cell_hash_towards(CellSalt::TownSite, attempt, district.x, district.z);
        // Keeping off the border keeps towns apart.
        let at = corner.offset(1 + pick(hash, side - 2), 1 + pick(hash >> 8, side - 2));
        Ok((if self.suits_a_town(at)? { TOWN } else { attempt + 1 }, at))
    }

    fn pinned_town(&mut self, corner: GridCell, side: i32) -> Resumable<Option<GridCell>> {
        let size = self.params.get(Setting::CellSize);
        for pin in self.params.blueprint.pins().unnamed().iter() {
            self.budget.spend(cost::PIN_ROW);
            let is_near =
                |block: i32, cell: i32| block.abs_diff(cell * size) <= ((side + 1) * size) as u32;
            if pin.kind == CellKind::Town && is_near(pin.x, corner.x) && is_near(pin.z, corner.z) {
                self.budget.spend(cost::WARP);
                let at = corner.under(self.params.warped(pin.x, pin.z, corner));
                let inside = (0..side).contains(&(at.x - corner.x))
                    && (0..side).contains(&(at.z - corner.z));
                if inside && self.kind(at)? == CellKind::Town {
                    return Ok(Some(at));
                }
            }
        }
        Ok(None)
    }

    /// Whether the site and the eight around it are flat and dry.
    fn suits_a_town(&mut self, at: GridCell) -> Resumable<bool> {
        let here = self.elevation(at)?;
        let params = &self.params;
        let (sea, steepest) = (params.sea, params.get(Setting::TownSlope) * BLOCK);
        let mountains = params.height_at(params.weight(Setting::LandmarkAbove));
        if here < sea + BLOCK || here >= mountains || self.kind(at)? != CellKind::Keep {
            return Ok(false);
        }
        for way in Direction::all() {
            let there = self.elevation(at.towards(way))?;
            if there < sea || (there - here).abs() > steepest {
                return Ok(false);
            }
        }
        for way in Direction::all() {
            if self.water(at.towards(way))? != Water::None {
                return Ok(false);
            }
        }
        Ok(self.water(at)? == Water::None)
    }
}
