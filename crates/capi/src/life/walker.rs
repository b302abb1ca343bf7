//! Ready-made ways to move a survivor: freely in 3D, or from block to block.

use super::survivor::{TerrellaSurvivor, survivor_mut};
use crate::memory::{answer, call, one_of, value, value_mut};
use crate::physics::{TerrellaBox, TerrellaPoint, TerrellaVector};
use crate::status::{Status, TerrellaStatus};
use crate::tile::TerrellaBlockPlace;
use crate::world::{TerrellaWorld, world};
use core::mem::{MaybeUninit, transmute};
use terrella::life::{Steering, Walker};
use terrella::{BlockPos, Face};

/// The height of a walker's eyes, in 65,536ths of a block.
pub const TERRELLA_WALKER_EYES: i32 = 104857;
/// A good speed for a `TerrellaSteering`.
pub const TERRELLA_WALKER_SPEED: i32 = 294912;

const _: () = assert!(TERRELLA_WALKER_EYES == Walker::EYES);
const _: () = assert!(TERRELLA_WALKER_SPEED == Walker::SPEED);

const TAG: u32 = u32::from_le_bytes(*b"TrWk");

/// What the player wants.
#[repr(C)]
pub struct TerrellaSteering {
    /// The speed to the east, in 65,536ths of a block a second. A liquid halves it.
    pub east: i32,
    /// The same to the south.
    pub south: i32,
    /// Jump, swim up, climb or fly up.
    pub up: bool,
    /// Dive or fly down.
    pub down: bool,
    /// Whether gravity is off.
    pub flies: bool,
}

/// Gravity, jumping, swimming and ladders. Start with all zeros, which is at rest.
#[repr(C)]
pub struct TerrellaWalker {
    tag: u32,
    opaque: [MaybeUninit<u32>; 3],
    /// Whether it stands on something.
    pub on_ground: bool,
    /// Whether it is in a liquid.
    pub swimming: bool,
}

/// Moves a survivor for so long, and hurts it if it lands hard. A dead one only falls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_walker_walk(
    walker: *mut TerrellaWalker,
    world: *const TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    steering: *const TerrellaSteering,
    elapsed_ms: u32,
) -> TerrellaStatus {
    call(|| unsafe {
        let (kept, &TerrellaSteering { east, south, up, down, flies }) =
            (value_mut(walker)?, value(steering)?);
        let mut walker = match kept.tag {
            0 => Walker::default(),
            TAG => transmute::<[MaybeUninit<u32>; 3], Walker>(kept.opaque),
            _ => return Err(Status::BadHandle),
        };
        let steering = Steering { east, south, up, down, flies };
        walker.walk(self::world(world)?, survivor_mut(survivor)?, steering, elapsed_ms);
        *kept = TerrellaWalker {
            tag: TAG,
            opaque: transmute::<Walker, [MaybeUninit<u32>; 3]>(walker),
            on_ground: walker.is_on_ground(),
            swimming: walker.is_swimming(),
        };
        Ok(())
    })
}

/// Where someone who stands at (x, y, z) in the selected viewer's dimension comes to with one step to a side,
/// which is a `TerrellaFace`; or `TERRELLA_STATUS_NOT_FOUND` if that way is blocked or not resident. They are
/// two blocks tall, climb one block but no fence, fall any way, and swim on a liquid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_walker_next_block(
    world: *const TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    side: u8,
    next: *mut TerrellaBlockPlace,
) -> TerrellaStatus {
    unsafe {
        answer(next, || {
            let (from, side) = (BlockPos::new(x, y, z)?, one_of(&Face::HORIZONTAL, side)?);
            let next = Walker::next_block(&self::world(world)?.view(), from, side);
            next.map(Into::into).ok_or(Status::NotFound)
        })
    }
}

/// The box of a walker whose feet are here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_walker_body(
    feet: *const TerrellaPoint,
    body: *mut TerrellaBox,
) -> TerrellaStatus {
    let size = TerrellaVector { x: Walker::WIDTH, y: Walker::HEIGHT, z: Walker::WIDTH };
    unsafe {
        answer(body, || {
            Ok(TerrellaBox { min: Walker::body(value(feet)?.into()).min().into(), size })
        })
    }
}
