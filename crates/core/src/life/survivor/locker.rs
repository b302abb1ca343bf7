//! Where a survivor is kept in the save, and its bytes there.

use super::{BAG_SLOTS, Place, Survivor};
use crate::chunk_map::ChunkKey;
use crate::codec::records::{SLOT_BYTES, decode_slot, encode_slot};
use crate::life::Vitals;
use crate::{BlockPos, ChunkPos, DimensionId, EditError, StoreError, Transaction, World};
use bytemuck::{Pod, Zeroable};

const LAYOUT: u8 = 1;

/// Where a survivor is kept. Either way it is in the same commits as the blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Locker {
    /// Two of the game's records.
    Records {
        /// An inventory, as [`World::set_inventory`] keeps one.
        bag: u8,
        /// All else, in [`Survivor::STATE_BYTES`].
        state: u8,
    },
    /// The game's data in a chunk of the first dimension, which need not be resident. So a game can
    /// keep any number of survivors. Resetting that chunk destroys them.
    Chunk {
        /// Which chunk.
        chunk: ChunkPos,
        /// Which of its data.
        id: u8,
    },
}

/// A place as it is saved: its dimension, and its block.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SavedPlace {
    dimension: u8,
    x: [u8; 4],
    y: u8,
    z: [u8; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SavedState {
    layout: u8,
    feet: SavedPlace,
    /// Where in that block, in 256ths.
    within: [u8; 3],
    home: SavedPlace,
    vitals: [u8; Vitals::BYTES],
}

impl Place {
    fn saved(self) -> SavedPlace {
        let (block, dimension) = (self.block(), self.dimension().0);
        SavedPlace {
            dimension,
            x: block.x().to_le_bytes(),
            y: block.y(),
            z: block.z().to_le_bytes(),
        }
    }

    fn from_saved(SavedPlace { dimension, x, y, z }: SavedPlace) -> Self {
        Self {
            x: i32::from_le_bytes(x),
            y: y.into(),
            z: i32::from_le_bytes(z),
            dimension: dimension.into(),
        }
    }
}

impl Survivor {
    /// The bytes of [`Locker::Records::state`](Locker::Records).
    pub const STATE_BYTES: usize = size_of::<SavedState>();

    /// The one in a locker, unless that holds none. Its bag has at least so many slots, and all that it
    /// was saved with.
    pub fn load(
        world: &mut World<'_>,
        locker: Locker,
        slots: usize,
    ) -> Result<Option<Self>, StoreError> {
        let (mut survivor, parts) =
            (Self::new(world, locker, slots, BlockPos::default()), &mut world.parts);
        let bytes = &mut [0; Self::STATE_BYTES + SLOT_BYTES * BAG_SLOTS];
        let (state, bag) = match locker {
            Locker::Records { bag, state } => (
                parts.records.get(state).unwrap_or_default(),
                parts.records.get(bag).unwrap_or_default(),
            ),
            Locker::Chunk { chunk, id } => {
                let len = parts.chunk_data(ChunkKey::new(DimensionId::FIRST, chunk), id, bytes)?;
                bytes[..len.min(bytes.len())]
                    .split_at_checked(Self::STATE_BYTES)
                    .unwrap_or_default()
            }
        };
        let Ok(state @ SavedState { layout: LAYOUT, .. }) = bytemuck::try_pod_read_unaligned(state)
        else {
            return Ok(None);
        };
        let (saved, _) = bag.as_chunks();
        survivor.slot_count = saved.len().max(slots).min(BAG_SLOTS) as u8;
        survivor
            .slots
            .iter_mut()
            .zip(saved)
            .for_each(|(slot, saved)| *slot = decode_slot(saved, &parts.ids));
        (survivor.feet, survivor.home) =
            (Place::from_saved(state.feet), Place::from_saved(state.home));
        survivor.within = state.within.map(|part| u16::from(part) << 8);
        survivor.vitals = Vitals::from_bytes(state.vitals, survivor.vitals.full);
        Ok(Some(survivor))
    }

    /// Puts it into the world's next commit. The calls of [`Life`](crate::life::Life) do that themselves, so
    /// this is for after changing its [`slots`](Self::slots_mut), and before closing.
    pub fn store(&self, world: &mut World<'_>) -> Result<(), EditError> {
        world.batch(|world| self.store_in(world))
    }

    /// Changes it and the world together or not at all, for a deed of the game's own, such as a sale.
    /// This is [`World::batch`] in its dimension, and it is stored in the same batch.
    pub fn batch<'a, T, E: From<EditError>>(
        &mut self,
        world: &mut World<'a>,
        change: impl FnOnce(&mut Transaction<'_, 'a>, &mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut after = *self;
        let outcome = world.batch(|batch| {
            batch.enter(after.dimension())?;
            let value = change(batch, &mut after)?;
            Ok(after.store_in(batch).map(|()| value)?)
        });
        outcome.inspect(|_| *self = after)
    }

    /// Does what [`store`](Self::store) does, as one step of a batch.
    pub fn store_in(&self, world: &mut Transaction<'_, '_>) -> Result<(), EditError> {
        let state = SavedState {
            layout: LAYOUT,
            feet: self.feet.saved(),
            within: self.within.map(|part| (part >> 8) as u8),
            home: self.home.saved(),
            vitals: self.vitals.to_bytes(),
        };
        match self.locker() {
            _ if !self.is_present() => Ok(()),
            Locker::Records { bag, state: id } => {
                world.set_inventory(bag, self.slots())?;
                world.set_record(id, bytemuck::bytes_of(&state))
            }
            Locker::Chunk { chunk, id } => self.store_in_chunk(world, chunk, id, state),
        }
    }

    #[inline(never)]
    fn store_in_chunk(
        &self,
        world: &mut Transaction<'_, '_>,
        chunk: ChunkPos,
        id: u8,
        state: SavedState,
    ) -> Result<(), EditError> {
        let kept = world.keep_items(self.slots());
        world.note(kept)?;
        let bytes = &mut [0; Self::STATE_BYTES + SLOT_BYTES * BAG_SLOTS];
        let (head, bag) = bytes.split_at_mut(Self::STATE_BYTES);
        head.copy_from_slice(bytemuck::bytes_of(&state));
        bag.as_chunks_mut()
            .0
            .iter_mut()
            .zip(self.slots)
            .for_each(|(saved, stack)| *saved = encode_slot(stack, &world.parts.ids));
        let dimension = core::mem::replace(&mut world.dimension, DimensionId::FIRST);
        let result = world.set_chunk_data(
            chunk,
            id,
            &bytes[..Self::STATE_BYTES + SLOT_BYTES * self.slots().len()],
        );
        world.dimension = dimension;
        result
    }

    /// Where it is kept.
    pub fn locker(&self) -> Locker {
        let ([bag, state], [x, z]) = (self.locker_ids, self.locker_chunk);
        match self.flags & Self::IN_CHUNK {
            0 => Locker::Records { bag, state },
            _ => Locker::Chunk { chunk: ChunkPos::new(x, z).unwrap_or_default(), id: bag },
        }
    }
}
