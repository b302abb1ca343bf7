//! The names of records.

use crate::ChunkPos;

const LOW_28: u32 = (1 << 28) - 1;

/// The name of a record: a kind, which the caller chooses, and a number or a chunk's place.
///
/// Records of kind 0 are vital: where one wrong byte explains their checksum, salvage mends them
/// instead of dropping them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub(super) [u32; 2]);

impl Key {
    /// The record of this kind with this number.
    pub const fn new(kind: u8, id: u32) -> Self {
        Self([id, (kind as u32) << 24])
    }

    /// The record of this kind for a chunk.
    pub const fn of_chunk(kind: u8, chunk: ChunkPos) -> Self {
        let (x, z) = (chunk.x() as u32 & LOW_28, chunk.z() as u32 & LOW_28);
        Self([z << 28 | x, (kind as u32) << 24 | z >> 4])
    }

    /// Its kind.
    pub const fn kind(self) -> u8 {
        (self.0[1] >> 24) as u8
    }

    /// The number of a key made by [`new`](Self::new).
    pub const fn id(self) -> u32 {
        self.0[0]
    }

    /// The chunk of a key made by [`of_chunk`](Self::of_chunk), if it lies in the world.
    pub fn chunk(self) -> Option<ChunkPos> {
        let [low, high] = self.0;
        ChunkPos::new((low << 4) as i32 >> 4, (high << 8 | low >> 28 << 4) as i32 >> 4).ok()
    }

    pub(super) const fn is_vital(self) -> bool {
        self.kind() == 0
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
}
