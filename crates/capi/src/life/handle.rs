//! The handle of the rules, which belongs to one world.

use crate::handle::Handle;
use crate::status::{Result, Status};
use crate::world::{TerrellaWorld, world, world_mut};
use terrella::World;
use terrella::life::Life;

/// The rules at work in one world: liquids, crops, furnaces, dropped items, creatures and survival. It
/// holds nothing that has to be saved. Make a new one whenever a world is opened.
pub struct TerrellaLife {
    pub(super) life: Life<'static>,
    /// Only compared, to refuse any other world.
    pub(super) world: *const TerrellaWorld,
}

impl Handle for TerrellaLife {
    const TAG: u32 = u32::from_le_bytes(*b"TrLf");
}

pub(crate) unsafe fn living<'a>(
    life: *const TerrellaLife,
    handle: *const TerrellaWorld,
) -> Result<(&'a Life<'static>, &'a World<'static>)> {
    let (life, world) = unsafe { (TerrellaLife::get(life)?, world(handle)?) };
    if life.world == handle { Ok((&life.life, world)) } else { Err(Status::WrongWorld) }
}

pub(crate) unsafe fn living_mut<'a>(
    life: *mut TerrellaLife,
    handle: *mut TerrellaWorld,
) -> Result<(&'a mut Life<'static>, &'a mut World<'static>)> {
    unsafe {
        living(life, handle)?;
        Ok((&mut (*life).life, world_mut(handle)?))
    }
}
