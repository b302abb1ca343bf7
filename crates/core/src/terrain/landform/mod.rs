//! The shapes of land, as pure functions of a place.

mod cells;
mod continent;

pub(super) use cells::{scattered, smooth};
pub(super) use continent::{room_for_hills, wobble};

use super::{
    params::{BLOCK, Params},
    salt::CellSalt,
    space::GridCell,
};
use crate::blueprint::{Setting, WHOLE};
use crate::fixed::{draw, pick};

impl Params<'_> {
    /// Turns samples of the hills' noise into fine heights.
    #[inline]
    pub fn hills(&self) -> impl Fn(i16) -> i16 + use<> {
        let (base, relief) = (self.get(Setting::Base) * BLOCK, self.get(Setting::Relief));
        move |sample| (base + ((relief * i32::from(sample)) >> 8)).min(i16::MAX.into()) as i16
    }

    /// The fine height of a province, whose site lies at block (x, z).
    pub fn province_at(&self, at: GridCell, x: i32, z: i32) -> i32 {
        let inland = i32::from(self.land_noise.sample(x, z)) - self.coast;
        let hash = self.cell_hash(CellSalt::Height, at.x, at.z);
        let land_share = WHOLE - self.get(Setting::OceanShare);
        // Lakes keep back from the coast, where they would join the sea, and are drawn a little
        // more often to make up for it.
        let is_lake = inland > 1_500
            && draw(hash) * land_share < self.get(Setting::LakeShare) * (WHOLE + 1_500);
        if inland < 0 {
            self.shore() - BLOCK + (inland >> 4).max(-8 * BLOCK)
        } else if is_lake {
            self.shore() - 2 * BLOCK
        } else {
            self.shore() + BLOCK + (inland.min(1 << 15) >> 5) + pick(hash >> 16, BLOCK / 2)
        }
    }
}
