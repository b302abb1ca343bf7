//! Where towns stand: at most one in each district, a square of cells.

use super::{BUILT, Land, Water, roads::Path, slot, tag};
use crate::blueprint::{CellKind, Setting};
use crate::fixed::{draw, pick};
use crate::terrain::{
    meter::Step,
    plan::{BLOCK, Lot},
    space::{Cell, Direction},
};
use bytemuck::{Pod, Zeroable};

/// Sites that a district tries before it gives up on a town.
const TRIES: u8 = 8;
const NO_TOWN: u8 = TRIES;
const TOWN: u8 = TRIES + 1;

/// What is known of one district. All zeros knows nothing.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct District {
    tag: u32,
    /// The sites that it has tried in vain, up to [`NO_TOWN`]; or [`TOWN`].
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

impl Land<'_> {
    pub fn built(&mut self, at: Cell) -> Step<Built> {
        let fact = self.recall(at, BUILT, |land, at| {
            let district = land.district_of(at);
            let built = if land.kind(at)? == CellKind::Town || land.town(district)? == Some(at) {
                Built::Town
            } else if land.plan.is_on(Setting::Landmarks) && land.is_summit(at)? {
                Built::Landmark
            } else {
                Built::Nothing
            };
            Ok(built as u32)
        })?;
        Ok([Built::Nothing, Built::Town, Built::Landmark][(fact as usize).min(2)])
    }

    /// The district that holds a cell, counted in districts.
    pub fn district_of(&mut self, at: Cell) -> Cell {
        self.meter.spend(10);
        Cell::holding(at.x, at.z, self.plan.get(Setting::DistrictCells))
    }

    fn district_corner(&self, district: Cell) -> Cell {
        let side = self.plan.get(Setting::DistrictCells);
        Cell { x: district.x * side, z: district.z * side }
    }

    /// The district's slot, taken over if it held another.
    pub(super) fn district(&mut self, district: Cell) -> Option<&mut District> {
        let entry = self.districts.get_mut(slot(district, self.side_bits - 2))?;
        if entry.tag != tag(district) {
            *entry = District { tag: tag(district), ..District::zeroed() };
        }
        Some(entry)
    }

    /// The cell of the district's town, which its roads lead to.
    pub fn town(&mut self, district: Cell) -> Step<Option<Cell>> {
        let corner = self.district_corner(district);
        loop {
            self.meter.spend(3);
            let Some(&mut District { state, town: [x, z], .. }) = self.district(district) else {
                return Ok(None);
            };
            match state {
                NO_TOWN => return Ok(None),
                TOWN => return Ok(Some(corner.offset(x.into(), z.into()))),
                _ => self.meter.may_work()?,
            }
            let (state, at) = self.try_town(district, corner, state)?;
            if let Some(entry) = self.district(district) {
                (entry.state, entry.town) =
                    (state, [(at.x - corner.x) as u8, (at.z - corner.z) as u8]);
            }
            self.meter.advanced();
        }
    }

    /// Makes one attempt, and returns the district's next state with the cell that it tried.
    fn try_town(&mut self, district: Cell, corner: Cell, attempt: u8) -> Step<(u8, Cell)> {
        let side = self.plan.get(Setting::DistrictCells);
        self.meter.spend(10);
        if attempt == 0 {
            if let Some(pinned) = self.pinned_town(corner, side)? {
                return Ok((TOWN, pinned));
            }
            let lot = draw(self.plan.lot(Lot::Town, district.x, district.z));
            if !self.plan.is_on(Setting::Towns) || lot >= self.plan.get(Setting::TownShare) {
                return Ok((NO_TOWN, corner));
            }
        }
        let lot = self.plan.lot_towards(Lot::TownSite, attempt, district.x, district.z);
        // Keeping off the border keeps towns apart.
        let at = corner.offset(1 + pick(lot, side - 2), 1 + pick(lot >> 8, side - 2));
        Ok((if self.suits_a_town(at)? { TOWN } else { attempt + 1 }, at))
    }

    fn pinned_town(&mut self, corner: Cell, side: i32) -> Step<Option<Cell>> {
        let size = self.plan.get(Setting::CellSize);
        for pin in self.plan.blueprint.pins().unnamed().iter() {
            self.meter.spend(2);
            let is_near =
                |block: i32, cell: i32| block.abs_diff(cell * size) <= ((side + 1) * size) as u32;
            if pin.kind == CellKind::Town && is_near(pin.x, corner.x) && is_near(pin.z, corner.z) {
                self.meter.spend(45);
                let at = corner.under(self.plan.warped(pin.x, pin.z, corner));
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
    fn suits_a_town(&mut self, at: Cell) -> Step<bool> {
        let here = self.elevation(at)?;
        let plan = &self.plan;
        let (sea, steepest) = (plan.sea, plan.get(Setting::TownSlope) * BLOCK);
        let mountains = plan.height_at(plan.weight(Setting::LandmarkAbove));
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
