//! Players whom the save keeps under their names.

use crate::life::survivor::{TerrellaSurvivor, bag_slots};
use crate::memory::{answer, text};
use crate::status::TerrellaStatus;
use crate::world::{TerrellaWorld, world_mut};
use core::ffi::c_char;
use terrella::BlockPos;
use terrella_net::{Name, SavedPlayer};

/// A player whom the save keeps under a name, as a host keeps each of its clients.
#[repr(C)]
pub struct TerrellaSavedPlayer {
    /// While a host runs, pass it to `terrella_host_seat_local` under that name, so that no client gets it too.
    pub survivor: TerrellaSurvivor,
    /// Whether the save had no such player.
    pub is_new: bool,
}

/// The player of this name, with a bag of at least so many slots. A new one begins at (x, y, z) in the first
/// dimension, and goes into the next commit. It needs no host. Whoever later connects to one under the name
/// has the same bag, health and place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_saved_player(
    world: *mut TerrellaWorld,
    name: *const c_char,
    slot_count: usize,
    x: i32,
    y: i32,
    z: i32,
    player: *mut TerrellaSavedPlayer,
) -> TerrellaStatus {
    unsafe {
        answer(player, || {
            let (name, slots) = (Name::new(text(name)?)?, bag_slots(slot_count)?);
            let home = BlockPos::new(x, y, z)?;
            let SavedPlayer { survivor, is_new, .. } =
                SavedPlayer::load_or_create(world_mut(world)?, &name, slots, home)?;
            Ok(TerrellaSavedPlayer { survivor: bytemuck::cast(survivor), is_new })
        })
    }
}
