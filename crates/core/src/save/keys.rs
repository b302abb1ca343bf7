//! Which key holds what. A key's kind is its slot, its dimension, and whether it names a chunk, so
//! the records of a slot lie together, and those of formats 1 and 2 are slot 0 and dimension 0.

use crate::DimensionId;
use crate::chunk_map::ChunkKey;
use crate::store::Key;

/// The slots of a medium. They share its room, and each holds a world or nothing.
pub const SLOTS: u8 = 8;

/// The records that are not chunks, by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Origin,
    Definition,
    BlockNames,
    Records,
    Images,
    ItemNames,
    Clock,
    IdFloor,
}

impl Part {
    pub const ALL: [Self; 8] = {
        use Part::*;
        [Origin, Definition, BlockNames, Records, Images, ItemNames, Clock, IdFloor]
    };
    /// Every dimension has these. The others belong to the whole slot, and lie in its first dimension.
    pub const OF_TERRAIN: [Self; 3] = [Self::Origin, Self::Definition, Self::Images];
    /// The lists of names, by [`Kind`](crate::catalog::Kind).
    pub const NAMES: [Self; 2] = [Self::BlockNames, Self::ItemNames];

    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A record within its slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Part(DimensionId, Part),
    Chunk(ChunkKey),
}

impl From<Part> for Place {
    fn from(part: Part) -> Self {
        Self::Part(DimensionId::FIRST, part)
    }
}

impl From<ChunkKey> for Place {
    fn from(chunk: ChunkKey) -> Self {
        Self::Chunk(chunk)
    }
}

const SLOT_SHIFT: u32 = 5;

impl Place {
    #[inline(never)]
    pub fn key(self, slot: u8) -> Key {
        debug_assert!(slot < SLOTS);
        let kind = |dimension: DimensionId| slot << SLOT_SHIFT | dimension.0 << 1;
        match self {
            Self::Part(dimension, part) => Key::new(kind(dimension), part as u32),
            Self::Chunk(chunk) => Key::of_chunk(kind(chunk.dimension()) | 1, chunk.pos()),
        }
    }

    pub const fn is_chunk(key: Key) -> bool {
        key.kind() & 1 != 0
    }

    /// What a key names within its slot, if anything.
    pub fn of(key: Key) -> Option<Self> {
        let dimension = DimensionId(key.kind() >> 1 & 15);
        if !Self::is_chunk(key) {
            Some(Self::Part(dimension, *Part::ALL.get(key.id() as usize)?))
        } else {
            Some(Self::Chunk(ChunkKey::new(dimension, key.chunk()?)))
        }
    }
}

pub(super) const fn slot_of(key: Key) -> u8 {
    key.kind() >> SLOT_SHIFT
}

/// The key of the same record in another slot.
pub(super) const fn in_slot(key: Key, slot: u8) -> Key {
    Key::from_bits(key.to_bits() << 3 >> 3 | (slot as u64) << (56 + SLOT_SHIFT))
}
