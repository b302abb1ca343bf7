//! The plain houses of a town, in a blueprint that has no models for them.

use super::{
    Pipeline,
    grid::{APRON, PADDED},
};
use crate::blueprint::Setting;
use crate::fixed::pick;
use crate::terrain::{cost, params::BLOCK, salt::CellSalt};

/// The part of a house that stands on a [`Feature::House`](crate::Feature::House) column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HousePart {
    /// A closed wall.
    Wall,
    /// The way in.
    Door,
    /// A wall with an opening at the height of the eyes.
    Window,
    /// The inside.
    Room,
    /// The middle of the room, under the tip of the roof.
    Ridge,
}

impl HousePart {
    /// Blocks from the floor to the tip of the roof.
    const HEIGHT: i32 = 6;

    pub(crate) fn of(variant: u8) -> Self {
        [Self::Wall, Self::Door, Self::Window, Self::Room, Self::Ridge][usize::from(variant).min(4)]
    }
}

impl Pipeline<'_> {
    /// Houses are 5 × 5 and stand on plots of 8 × 8, so none crosses a chunk border.
    #[inline(never)]
    pub(super) fn house_part(&mut self, x: usize, z: usize) -> Option<HousePart> {
        let (params, (block_x, block_z)) = (&self.graph.params, self.job.block(x, z));
        let hash = params.cell_hash(CellSalt::House, block_x >> 3, block_z >> 3);
        let centre =
            |at: usize, hash: u32| APRON + ((at - APRON) & !7) + 2 + pick(hash, 3) as usize;
        let (centre_x, centre_z) = (centre(x, hash), centre(z, hash >> 8));
        let (dx, dz) = (x as i32 - centre_x as i32, z as i32 - centre_z as i32);
        let floor = self.layers.ground[z * PADDED + x];
        let has_headroom =
            i32::from(floor) / BLOCK + HousePart::HEIGHT <= params.get(Setting::Height);
        self.graph.budget.spend(cost::HOUSE_PLOT);
        if dx.abs() > 2 || dz.abs() > 2 || !has_headroom {
            return None;
        }
        self.graph.budget.spend(cost::HOUSE_YARD);
        let yard = (centre_z - 3..=centre_z + 3)
            .flat_map(|z| (centre_x - 3..=centre_x + 3).map(move |x| z * PADDED + x));
        if !yard
            .into_iter()
            .all(|index| self.mark(index).is_building_land() && self.layers.ground[index] == floor)
        {
            return None;
        }
        let door = [(2, 0), (-2, 0), (0, 2), (0, -2)][(hash >> 16 & 3) as usize];
        Some(match (dx.abs(), dz.abs()) {
            _ if (dx, dz) == door => HousePart::Door,
            (0, 0) => HousePart::Ridge,
            (2, 0) | (0, 2) => HousePart::Window,
            (2, _) | (_, 2) => HousePart::Wall,
            _ => HousePart::Room,
        })
    }
}
