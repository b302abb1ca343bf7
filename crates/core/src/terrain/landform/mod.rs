//! The five shapes of land, as heights at sites and between them.

mod cells;
mod continent;
mod patches;

pub(super) use cells::{scattered, smooth};
pub(super) use continent::coast;
pub(super) use patches::Patches;

use super::{
    graph::Land,
    meter::Step,
    plan::{BLOCK, Lot, Plan},
    space::{Cell, Point},
};
use crate::blueprint::{Setting, WHOLE, settings::Landform};
use crate::fixed::{draw, pick};

impl Land<'_> {
    /// The fine height of the landform at a cell's site.
    pub fn landform_at(&mut self, at: Cell, site: Point) -> Step<i32> {
        let plan = &self.plan;
        let (x, z) = plan.block_under(at, site);
        let octaves = plan.get(Setting::Octaves) as u32;
        let (height, units) = match plan.landform {
            Landform::Continent => (plan.continent_at(at, x, z), 65 + 11 * octaves),
            Landform::Hills => (plan.hills()(plan.land.sample(x, z)).into(), 4 + 6 * octaves),
            Landform::Cells => (plan.cell_at(at, site), 50),
            Landform::Provinces => (plan.province_at(at, x, z), 15 + 11 * octaves),
            Landform::Regions => (self.region_ground(at)?, 1),
        };
        self.meter.spend(units);
        Ok(height)
    }

    /// The fine height of a flat region.
    pub fn region_ground(&mut self, region: Cell) -> Step<i32> {
        let is_ocean = self.region_weight(region)? < self.plan.get(Setting::OceanShare);
        Ok(self.plan.shore() + if is_ocean { -3 * BLOCK } else { BLOCK })
    }
}

impl Plan<'_> {
    /// Turns samples of the hills' noise into fine heights.
    #[inline]
    pub fn hills(&self) -> impl Fn(i16) -> i16 + use<> {
        let (base, relief) = (self.get(Setting::Base) * BLOCK, self.get(Setting::Relief));
        move |sample| (base + ((relief * i32::from(sample)) >> 8)).min(i16::MAX.into()) as i16
    }

    fn province_at(&self, at: Cell, x: i32, z: i32) -> i32 {
        let inland = i32::from(self.land.sample(x, z)) - self.coast;
        let lot = self.lot(Lot::Height, at.x, at.z);
        let land_share = WHOLE - self.get(Setting::OceanShare);
        // Lakes keep back from the coast, where they would join the sea, and are drawn a little
        // more often to make up for it.
        let is_lake = inland > 1_500
            && draw(lot) * land_share < self.get(Setting::LakeShare) * (WHOLE + 1_500);
        if inland < 0 {
            self.shore() - BLOCK + (inland >> 4).max(-8 * BLOCK)
        } else if is_lake {
            self.shore() - 2 * BLOCK
        } else {
            self.shore() + BLOCK + (inland.min(1 << 15) >> 5) + pick(lot >> 16, BLOCK / 2)
        }
    }
}
