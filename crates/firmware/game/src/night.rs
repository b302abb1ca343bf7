//! The layer of darkness into which torches cut their light.
//!
//! A row of tiles is a mask of 32 bits, and rows wrap around as in the [`TileLight`].

use crate::art;
use crate::video::{self, Layer};
use terrella::{Budget, ColumnPos, light::TileLight};

/// The darkness of a dungeon, in 16ths.
pub const UNDERGROUND: u8 = 12;
/// What spreading light takes in one go.
const LIGHT_BUDGET: Budget = Budget::new(150);
/// A tile of this level is as bright as by day.
const CLEAR_LEVEL: usize = 11;

pub struct Night {
    pub lamps: &'static mut TileLight,
    /// The tiles that may be lit or lie beside a lit one. The others are drawn without a look at the light.
    near_light: [u32; 32],
    /// The tiles whose darkness is out of date.
    unshaded: [u32; 32],
}

fn row(z: i32) -> usize {
    z as usize % 32
}

impl Night {
    /// # Panics
    /// If it is called twice.
    pub fn new() -> Self {
        // The stack has no room for the light.
        let words = board::static_words!(size_of::<TileLight>() / 4);
        Self {
            lamps: &mut bytemuck::cast_slice_mut(words)[0],
            near_light: [0; 32],
            unshaded: [0; 32],
        }
    }

    /// Forgets the lamps of another world.
    pub fn reset(&mut self, centre: ColumnPos) {
        bytemuck::write_zeroes(self.lamps);
        self.lamps.follow(centre);
    }

    /// Spreads light a little further, and says whether it has come to rest.
    pub fn update(&mut self) -> bool {
        let is_at_rest = self.lamps.update(&mut { LIGHT_BUDGET }).is_done();
        while let Some(changed) = self.lamps.take_changed() {
            let xs = 0b111u32.rotate_left((changed.x() - 1) as u32);
            for z in changed.z() - 1..changed.z() + 2 {
                self.near_light[row(z)] |= xs;
                self.unshaded[row(z)] |= xs;
            }
        }
        is_at_rest
    }

    /// The tiles of a row that have to be shaded again.
    pub fn unshaded(&self, z: i32) -> u32 {
        self.unshaded[row(z)]
    }

    /// Has every tile shaded again.
    pub fn unshade_all(&mut self) {
        self.unshaded = [!0; 32];
    }

    /// Draws a tile's darkness. Each quarter leans towards its three neighbours, so light fades smoothly.
    pub fn shade(&mut self, x: i32, z: i32) {
        let (bit, mut veils) = (1 << (x & 31), [art::VEILS[0]; 4]);
        self.unshaded[row(z)] &= !bit;
        if self.near_light[row(z)] & bit != 0 {
            let level = |dx: i32, dz: i32| {
                ColumnPos::new(x + dx, z + dz).map_or(0, |pos| usize::from(self.lamps.level(pos)))
            };
            let (own, beside, beyond) =
                (level(0, 0), [level(-1, 0), level(1, 0)], [level(0, -1), level(0, 1)]);
            let mut any = 0;
            for (quarter, veil) in veils.iter_mut().enumerate() {
                let (east, south) = (quarter & 1, quarter >> 1);
                let across = level(2 * east as i32 - 1, 2 * south as i32 - 1);
                let sixteenths = 9 * own + 3 * (beside[east] + beyond[south]) + across;
                // Multiplying spares a division.
                *veil =
                    art::VEILS[((sixteenths * (256 / CLEAR_LEVEL)) >> 8).min(art::VEILS.len() - 1)];
                any |= sixteenths;
            }
            if any == 0 {
                self.near_light[row(z)] &= !bit;
            }
        }
        video::put_tile(Layer::Darkness, x, z, veils);
    }
}
