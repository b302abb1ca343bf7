//! Finds a player's survivor in the save by their name.
//!
//! Each player has a chunk of their own at the world's edge, which a hash of the name picks. So there is
//! no list to fill up or to keep in memory, and a bag is in the same commits as the chests.

use super::feed::PRIVATE_ROW;
use crate::digest;
use crate::text::{NAME_BYTES, Name};
use terrella::life::{Locker, Survivor};
use terrella::{BlockPos, ChunkPos, DimensionId, EditError, World};

const NAME_ID: u8 = 254;
const LOCKER_ID: u8 = 255;
/// So many chunks are tried where names have the same hash.
const MOST_TRIES: u32 = 8;

/// The survivor of this name, or a new one that the next commit saves, and whether it is new.
#[inline(never)]
pub(super) fn fetch(
    world: &mut World<'_>,
    name: &Name,
    slots: usize,
    home: BlockPos,
) -> Result<(Survivor, bool), EditError> {
    let mut hash = 0;
    for _ in 0..MOST_TRIES {
        hash = digest::of_bytes(hash, name.as_bytes());
        let (chunk, mut owner) = (ChunkPos::new(hash as i32 >> 6, PRIVATE_ROW)?, [0; NAME_BYTES]);
        let len = world.batch(|batch| {
            batch.enter(DimensionId::FIRST)?;
            batch.chunk_data(chunk, NAME_ID, &mut owner)
        })?;
        if len > 0 && owner.get(..len) != Some(name.as_bytes()) {
            continue;
        }
        let locker = Locker::Chunk { chunk, id: LOCKER_ID };
        if let Some(mut survivor) = Survivor::load(world, locker, slots)? {
            // The world may have been opened without the dimension that the player left in.
            if world.dimension(survivor.home().0).is_none() {
                survivor.set_home(DimensionId::FIRST, home);
            }
            if world.dimension(survivor.dimension()).is_none() {
                survivor.enter(DimensionId::FIRST, terrella::physics::Point::floor_centre(home));
            }
            return Ok((survivor, false));
        }
        let survivor = Survivor::new(world, locker, slots, home);
        return world.batch(|batch| {
            batch.enter(DimensionId::FIRST)?;
            batch.set_chunk_data(chunk, NAME_ID, name.as_bytes())?;
            survivor.store_in(batch).map(|()| (survivor, true))
        });
    }
    Err(EditError::MediumFull)
}
