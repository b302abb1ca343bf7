//! The light of a 2D game's tiles.

use crate::handle::{Arena, Handle, handle_bytes};
use crate::memory::{answer, budgeted, call};
use crate::status::{Status, TerrellaStatus};
use crate::tile::TerrellaPlace;
use crate::world::{TerrellaWorld, world};
use bytemuck::Zeroable;
use core::ffi::c_void;
use terrella::ColumnPos;
use terrella::light::TileLight;

/// The memory that the light of tiles needs.
pub const TERRELLA_TILE_LIGHT_BYTES: usize = 1440;

const _: () = assert!(TERRELLA_TILE_LIGHT_BYTES == handle_bytes::<TerrellaTileLight>(0));

/// The lamp light on the 31 × 31 tiles around a centre.
pub struct TerrellaTileLight(TileLight);

impl Handle for TerrellaTileLight {
    const TAG: u32 = u32::from_le_bytes(*b"TrTl");
}

/// Sets the light of tiles up in `TERRELLA_TILE_LIGHT_BYTES` of memory, dark and centred on the
/// origin. It needs no closing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_tile_light_new(
    memory: *mut c_void,
    bytes: usize,
    light: *mut *mut TerrellaTileLight,
) -> TerrellaStatus {
    let dark = || TerrellaTileLight(TileLight::zeroed());
    unsafe { answer(light, || Ok(Arena::new(memory, bytes, 0)?.finish_with(dark))) }
}

/// Moves the centre. The tiles that leave are forgotten, and those that enter are open and dark.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_tile_light_follow(
    light: *mut TerrellaTileLight,
    x: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| {
        unsafe { TerrellaTileLight::get_mut(light) }?.0.follow(ColumnPos::new(x, z)?);
        Ok(())
    })
}

/// The light of the brightest block that a tile shows: its object, its top or its ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_tile_lamp(
    world: *const TerrellaWorld,
    x: i32,
    z: i32,
    lamp: *mut u8,
) -> TerrellaStatus {
    unsafe {
        answer(lamp, || {
            let world = self::world(world)?;
            let tile = world.tile(ColumnPos::new(x, z)?).ok_or(Status::NotResident)?;
            Ok(world.palette().tile_lamp(&tile))
        })
    }
}

/// Says how brightly a tile shines, and whether it is a wall, which passes on no light but its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_tile_light_set(
    light: *mut TerrellaTileLight,
    x: i32,
    z: i32,
    lamp: u8,
    is_wall: bool,
) -> TerrellaStatus {
    call(|| {
        unsafe { TerrellaTileLight::get_mut(light) }?.0.set(ColumnPos::new(x, z)?, lamp, is_wall);
        Ok(())
    })
}

/// Spreads and takes back light until it is at rest or the budget is spent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_tile_light_update(
    light: *mut TerrellaTileLight,
    budget_units: *mut u32,
    done: *mut bool,
) -> TerrellaStatus {
    unsafe {
        answer(done, || {
            let light = &mut TerrellaTileLight::get_mut(light)?.0;
            budgeted(budget_units, |budget| light.update(budget).is_done())
        })
    }
}

/// Takes a tile whose level has changed, or gives `TERRELLA_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_tile_light_take_changed(
    light: *mut TerrellaTileLight,
    tile: *mut TerrellaPlace,
) -> TerrellaStatus {
    unsafe {
        answer(tile, || {
            Ok(TerrellaTileLight::get_mut(light)?.0.take_changed().ok_or(Status::NotFound)?.into())
        })
    }
}

/// A tile's lamp light, from 0 to 15. It is 0 farther than 15 tiles from the centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_tile_light_level(
    light: *const TerrellaTileLight,
    x: i32,
    z: i32,
    level: *mut u8,
) -> TerrellaStatus {
    unsafe { answer(level, || Ok(TerrellaTileLight::get(light)?.0.level(ColumnPos::new(x, z)?))) }
}
