//! The names of records.

use crate::ChunkPos;
use core::cmp::Ordering;

const LOW_28: u32 = (1 << 28) - 1;

/// The name of a record: a kind, which the caller chooses, and a number or a chunk's place. Keys
/// are ordered as their [bits](Self::to_bits) are, so by kind first.
///
/// Even kinds are for numbered records, which are vital: each has a checksum of its own, and where
/// one wrong byte explains that, salvage mends the record. Odd kinds are for chunks, of which small
/// ones share a checksum to save room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    // Two words need less alignment than one `u64`, and so less padding in all that holds a key.
    pub(super) high: u32,
    pub(super) low: u32,
}

// A small CPU compares one long number in fewer instructions than two fields.
impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_bits().cmp(&other.to_bits())
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Key {
    /// The least key.
    pub const MIN: Self = Self::from_bits(0);
    pub(super) const MAX: Self = Self::from_bits(u64::MAX);

    /// The record of this kind with this number.
    pub const fn new(kind: u8, id: u32) -> Self {
        Self { high: (kind as u32) << 24, low: id }
    }

    /// The record of this kind for a chunk.
    pub const fn of_chunk(kind: u8, chunk: ChunkPos) -> Self {
        Self::at(kind, chunk.x(), chunk.z())
    }

    /// The key with these bits.
    pub const fn from_bits(bits: u64) -> Self {
        Self { high: (bits >> 32) as u32, low: bits as u32 }
    }

    /// The key as one number, whose top byte is the kind.
    pub const fn to_bits(self) -> u64 {
        (self.high as u64) << 32 | self.low as u64
    }

    /// The key's kind.
    pub const fn kind(self) -> u8 {
        (self.high >> 24) as u8
    }

    /// The number of a key made by [`new`](Self::new).
    pub const fn id(self) -> u32 {
        self.low
    }

    /// The chunk of a key made by [`of_chunk`](Self::of_chunk), if it lies in the world.
    pub fn chunk(self) -> Option<ChunkPos> {
        ChunkPos::new(self.x(), self.z()).ok()
    }

    pub(super) const fn at(kind: u8, x: i32, z: i32) -> Self {
        let (x, z) = (x as u32 & LOW_28, z as u32 & LOW_28);
        Self { high: (kind as u32) << 24 | z >> 4, low: z << 28 | x }
    }

    pub(super) const fn x(self) -> i32 {
        (self.low << 4) as i32 >> 4
    }

    pub(super) const fn z(self) -> i32 {
        (self.high << 8 | self.low >> 28 << 4) as i32 >> 4
    }

    pub(super) const fn is_vital(self) -> bool {
        self.kind().is_multiple_of(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_comes_back_from_its_key_everywhere() {
        let places = [-(1 << 26), -17, -1, 0, 15, 16, 1 << 26];
        for (x, z) in places.into_iter().flat_map(|x| places.map(|z| (x, z))) {
            let chunk = ChunkPos::new(x, z).unwrap();
            let key = Key::of_chunk(0xA5, chunk);
            assert_eq!((key.kind(), key.chunk()), (0xA5, Some(chunk)));
        }
    }

    #[test]
    fn keys_are_ordered_as_their_bits() {
        let bits = [0, 1, 0xFFFF_FFFF, 1 << 32, 1 << 56, u64::MAX];
        assert!(bits.map(Key::from_bits).is_sorted());
        assert_eq!(bits.map(|bits| Key::from_bits(bits).to_bits()), bits);
    }
}
