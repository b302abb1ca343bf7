//! The square of chunks that a viewer sees.

use crate::chunk_map::ChunkKey;
use crate::{CHUNK_SIDE, ChunkPos, ColumnPos, DimensionId};
use bytemuck::{Pod, Zeroable};

/// How far past a border a player goes before the square follows.
const HYSTERESIS_BLOCKS: i32 = 4;

/// The chunks in a square of this radius.
pub(crate) const fn square_chunks(radius: u8) -> usize {
    (2 * radius as usize + 1).pow(2)
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Square {
    pub centre: ChunkKey,
    /// It is below zero for a square without any chunk.
    pub radius: i32,
}

impl Square {
    pub const NOWHERE: Self =
        Self { centre: ChunkKey::new(DimensionId::FIRST, ChunkPos::ORIGIN), radius: -1 };

    /// Where a chunk of the same dimension lies, seen from the centre.
    pub fn offset_of(&self, key: ChunkKey) -> Option<(i32, i32)> {
        key.offset_from(self.centre)
    }

    /// The ring that a chunk of the same dimension lies in, within the square or beyond.
    pub fn ring_of(&self, key: ChunkKey) -> Option<u32> {
        self.offset_of(key).map(|(dx, dz)| dx.unsigned_abs().max(dz.unsigned_abs()))
    }

    pub fn contains(&self, key: ChunkKey) -> bool {
        self.ring_of(key).is_some_and(|ring| ring as i32 <= self.radius)
    }

    /// The centre for a player at this place. A step lags behind the border; a leap does not.
    pub fn centre_for(&self, dimension: DimensionId, player: ColumnPos) -> ChunkKey {
        let (own, corner) = (ChunkKey::new(dimension, player.chunk()), self.centre.pos().corner());
        if self.radius < 0 || self.ring_of(own).is_none_or(|ring| ring > 1) {
            return own;
        }
        let step = |from_corner: i32| {
            i32::from(from_corner >= CHUNK_SIDE as i32 + HYSTERESIS_BLOCKS)
                - i32::from(from_corner < -HYSTERESIS_BLOCKS)
        };
        let (dx, dz) = (step(player.x() - corner.x()), step(player.z() - corner.z()));
        self.centre.offset(dx, dz).unwrap_or(own)
    }

    /// The next of its chunks that `other` lacks. The cursor counts columns and rows from the corner.
    #[inline(never)]
    pub fn next_outside(&self, other: &Self, [x, z]: &mut [u16; 2]) -> Option<ChunkKey> {
        let side = 2 * self.radius + 1;
        while i32::from(*z) < side {
            let key = self.centre.offset(i32::from(*x) - self.radius, i32::from(*z) - self.radius);
            let shared =
                key.filter(|&key| other.contains(key)).and_then(|key| other.offset_of(key));
            let next_x = i32::from(*x) + 1 + shared.map_or(0, |(dx, _)| other.radius - dx);
            (*x, *z) = if next_x < side { (next_x as u16, *z) } else { (0, *z + 1) };
            if key.is_some() && shared.is_none() {
                return key;
            }
        }
        None
    }
}
