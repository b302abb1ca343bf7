//! Several players in one world.

use super::{TerrellaWorld, world_mut};
use crate::memory::{answer, budgeted, call};
use crate::status::TerrellaStatus;
use bytemuck::cast;
use terrella::{ColumnPos, DimensionId};

/// Someone around whom chunks are resident: a player, a camera, or a guest of a server.
pub type TerrellaViewer = u32;
/// The viewer that every world has, and that is selected at first.
pub const TERRELLA_FIRST_VIEWER: u32 = 0;

/// Adds a viewer in the first dimension. It sees nothing until it has been moved somewhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_add_viewer(
    world: *mut TerrellaWorld,
    radius: u8,
    viewer: *mut TerrellaViewer,
) -> TerrellaStatus {
    unsafe { answer(viewer, || Ok(cast(world_mut(world)?.add_viewer(radius)?))) }
}

/// Removes a viewer, and the chunks that only it saw. If it was selected, the first one now is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_remove_viewer(
    world: *mut TerrellaWorld,
    viewer: TerrellaViewer,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.remove_viewer(cast(viewer))?))
}

/// Has the calls from now on act for this viewer, and in its dimension.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_select(
    world: *mut TerrellaWorld,
    viewer: TerrellaViewer,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.select(cast(viewer)).map(drop)?))
}

/// Says where the selected viewer is. Its square follows in the next `terrella_world_update`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_move_to(
    world: *mut TerrellaWorld,
    x: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| {
        unsafe { world_mut(world) }?.move_to(ColumnPos::new(x, z)?);
        Ok(())
    })
}

/// Takes the selected viewer to a place in any dimension, as through a portal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_enter(
    world: *mut TerrellaWorld,
    dimension: u8,
    x: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.enter(DimensionId(dimension), ColumnPos::new(x, z)?)?))
}

/// Changes the selected viewer's radius.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_set_radius(
    world: *mut TerrellaWorld,
    radius: u8,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.set_radius(radius)?))
}

/// `terrella_world_tick` without moving anyone: one frame's work for all viewers, who take turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_update(
    world: *mut TerrellaWorld,
    elapsed_ms: u32,
    budget_units: *mut u32,
) -> TerrellaStatus {
    call(|| unsafe {
        let world = world_mut(world)?;
        Ok(budgeted(budget_units, |budget| world.update(elapsed_ms, budget))??)
    })
}
