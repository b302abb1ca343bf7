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

/// A player whom the save keeps under a name, as a host keeps each of its clients.
///
/// A game that keeps its own players this way can be played alone or on one screen today, and over a
/// network tomorrow: whoever then connects under the name has the same bag, health and place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedPlayer {
    /// While a host runs, [seat it](super::Host::seat_local) under that name, so that no client gets it too.
    pub survivor: Survivor,
    /// Whether the save had no such player.
    pub is_new: bool,
}

impl SavedPlayer {
    /// The player of this name, with a bag of at least so many slots. A new one begins at `home`, and
    /// goes into the next commit. It needs no host.
    #[inline(never)]
    pub fn load_or_create(
        world: &mut World<'_>,
        name: &Name,
        slots: usize,
        home: BlockPos,
    ) -> Result<Self, EditError> {
        let mut hash = 0;
        for _ in 0..MOST_TRIES {
            hash = digest::of_bytes(hash, name.as_bytes());
            let (chunk, mut owner) =
                (ChunkPos::new(hash as i32 >> 6, PRIVATE_ROW)?, [0; NAME_BYTES]);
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
                    survivor
                        .enter(DimensionId::FIRST, terrella::physics::Point::floor_centre(home));
                }
                return Ok(Self { survivor, is_new: false });
            }
            let survivor = Survivor::new(world, locker, slots, home);
            return world.batch(|batch| {
                batch.enter(DimensionId::FIRST)?;
                batch.set_chunk_data(chunk, NAME_ID, name.as_bytes())?;
                survivor.store_in(batch).map(|()| Self { survivor, is_new: true })
            });
        }
        Err(EditError::MediumFull)
    }
}
