//! Where towns stand: at most one in each district, a square of cells.

use super::{BUILT, SiteGraph, Water, pinned::Call, roads::Path, slot, tag};
use crate::blueprint::{CellKind, Setting};
use crate::fixed::{draw, pick};
use crate::terrain::{
    cost,
    params::BLOCK,
    salt::CellSalt,
    space::{Direction, GridCell},
    step_budget::Resumable,
};
use bytemuck::{Pod, Zeroable};

/// Sites that a district tries before it gives up on a town.
const TRIES: u8 = 8;
/// If a pin calls on it, it goes on from here for a town, and then for a junction.
const CALLED_FOR_TOWN: u8 = TRIES;
const CALLED_FOR_JUNCTION: u8 = 3 * TRIES;
const NO_TOWN: u8 = 6 * TRIES;
const TOWN: u8 = NO_TOWN + 1;
/// Roads meet at its site, but nothing is built there.
const JUNCTION: u8 = NO_TOWN + 2;

/// What is known of one district. In a zeroed one, nothing is.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct District {
    tag: u32,
    /// How many sites it has tried in vain, up to [`NO_TOWN`], or else [`TOWN`] or [`JUNCTION`].
    state: u8,
    /// The town's cell, from the district's corner.
    town: [u8; 2],
    /// Whether it has more pinned towns than the one that its roads lead to, or an exit of the plan.
    pub(super) has_suburbs: u8,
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
            let built = if graph.kind(at)? == CellKind::Town
                || graph.town(district)? == Some(at)
                    && graph.district(district).is_some_and(|entry| entry.state == TOWN)
            {
                Built::Town
            } else if graph.params.is_on(Setting::Landmarks)
                && graph.is_summit(at)?
                && graph.is_dry_enough(at)?
            {
                Built::Landmark
            } else {
                Built::Nothing
            };
            Ok(built as u32)
        })?;
        Ok([Built::Nothing, Built::Town, Built::Landmark][(fact as usize).min(2)])
    }

    /// Whether a landmark may stand at a site. In the first edition, one may stand in a spring.
    fn is_dry_enough(&mut self, at: GridCell) -> Resumable<bool> {
        Ok(!self.params.is_second_edition()
            || matches!(self.water(at)?, Water::None | Water::Spared))
    }

    /// The district that holds a cell, counted in districts.
    pub fn district_of(&mut self, at: GridCell) -> GridCell {
        self.budget.spend(cost::DISTRICT_OF);
        GridCell::holding(at.x, at.z, self.params.get(Setting::DistrictCells))
    }

    pub(super) fn district_corner(&self, district: GridCell) -> GridCell {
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

    /// The cell of the district's town or junction, which its roads lead to.
    pub fn town(&mut self, district: GridCell) -> Resumable<Option<GridCell>> {
        let corner = self.district_corner(district);
        loop {
            self.budget.spend(cost::RECALL_DISTRICT);
            let Some(&mut District { state, town: [x, z], .. }) = self.district(district) else {
                return Ok(None);
            };
            match state {
                NO_TOWN => return Ok(None),
                TOWN | JUNCTION => return Ok(Some(corner.offset(x.into(), z.into()))),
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
            let pinned = self.pinned_town(corner, side)?;
            let has_suburbs = pinned.is_some_and(|(_, has_more)| has_more)
                || self.params.has_images() && self.exit_within(corner, side).is_some();
            if let Some(entry) = self.district(district) {
                entry.has_suburbs = has_suburbs.into();
            }
            if let Some((pinned, _)) = pinned {
                return Ok((TOWN, pinned));
            }
            let hash = draw(self.params.cell_hash(CellSalt::Town, district.x, district.z));
            if !self.params.is_on(Setting::Towns) || hash >= self.params.get(Setting::TownShare) {
                return Ok((self.give_up(corner), corner));
            }
        }
        let hash =
            self.params.cell_hash_towards(CellSalt::TownSite, attempt, district.x, district.z);
        // Keeping off the border keeps towns apart.
        let at = corner.offset(1 + pick(hash, side - 2), 1 + pick(hash >> 8, side - 2));
        let state = match attempt {
            ..CALLED_FOR_TOWN if self.suits_a_town(at)? => TOWN,
            CALLED_FOR_TOWN..CALLED_FOR_JUNCTION if self.answers(Call::Town, at)? => TOWN,
            CALLED_FOR_JUNCTION.. if self.answers(Call::Junction, at)? => JUNCTION,
            _ if attempt + 1 == TRIES => self.give_up(corner),
            _ => attempt + 1,
        };
        Ok((state, at))
    }

    /// The state of a district that has found no place for a town of its own.
    fn give_up(&mut self, corner: GridCell) -> u8 {
        let may_be_called = (self.params.has_pins() || self.params.has_images())
            && self.params.is_second_edition()
            && self.params.is_on(Setting::Roads);
        match may_be_called.then(|| self.call(corner)).flatten() {
            Some(Call::Town) => CALLED_FOR_TOWN,
            Some(Call::Junction) => CALLED_FOR_JUNCTION,
            None => NO_TOWN,
        }
    }

    /// The first town that is pinned in a district, and in the second edition whether it has more.
    fn pinned_town(&mut self, corner: GridCell, side: i32) -> Resumable<Option<(GridCell, bool)>> {
        let (size, mut first) = (self.params.get(Setting::CellSize), None);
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
                    let first = *first.get_or_insert(at);
                    if first != at || !self.params.is_second_edition() {
                        return Ok(Some((first, first != at)));
                    }
                }
            }
        }
        Ok(first.map(|first| (first, false)))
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
