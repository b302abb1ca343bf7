//! The other player, who walks after the tile that they were last reported on.

use crate::player::{CLOCKWISE, Coat, Gait, Player};
use crate::spot::Passage;
use crate::sprites::Sprites;
use crate::status::{self, Field};
use crate::view::View;
use terrella_net::Pose;

/// One who is more pixels from there has not walked.
const LEAP: u32 = 64;

#[derive(Default)]
pub struct Friend {
    /// In pixels of the world, which wrap around.
    shown: [i32; 2],
}

impl Friend {
    #[inline(never)]
    pub fn add_sprites(
        &mut self,
        pose: Option<Pose>,
        coat: Coat,
        (view, player): (&View, &Player),
        sprites: &mut Sprites,
    ) {
        status::set(Field::Friend, pose.is_some().into());
        let Some((feet, yaw)) = pose.and_then(|pose| Some((pose.feet.block().ok()?, pose.yaw)))
        else {
            return;
        };
        let (goal, own) =
            ([feet.x() << 4, feet.z() << 4], [player.pos.x() << 4, player.pos.z() << 4]);
        let gaps = [0, 1].map(|axis| goal[axis].wrapping_sub(self.shown[axis]));
        for (shown, gap) in self.shown.iter_mut().zip(gaps) {
            let pixels = match gap.unsigned_abs() {
                far @ LEAP.. => far,
                near => near.div_ceil(12),
            };
            *shown = shown.wrapping_add(gap.signum().wrapping_mul(pixels as i32));
        }
        if let Some(spot) =
            view.spot(feet.x(), feet.z()).filter(|_| view.shows(feet.x(), feet.y(), feet.z()))
        {
            let (origin, facing) =
                (player.origin(), CLOCKWISE[usize::from(yaw.wrapping_add(16) / 32)]);
            let at = [0, 1].map(|axis| origin[axis] + self.shown[axis].wrapping_sub(own[axis]));
            let strides = gaps != [0, 0] && (self.shown[0] | self.shown[1]) & 8 != 0;
            Gait { facing, strides, rows: spot.passage == Passage::Row }.add_sprites(
                coat,
                at,
                feet.z() & 1 == 0,
                sprites,
            );
            status::set(Field::Friend, 2);
        }
    }
}
