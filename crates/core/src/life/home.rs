//! How a saved creature remembers the spawn point that it has left, so that its death can free it.

use crate::chunk_map::ChunkKey;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    /// It has come from no spawn point.
    None,
    /// It is more than a chunk away. A creature that is taken so far gives its spawn point up.
    Far,
    /// One of the 3 × 3 chunks around its own, row by row. It never walks out of their reach.
    Near(u8),
}

impl Home {
    /// A spawn point in the chunk `home`, for a creature in the chunk `own`.
    pub fn between(home: ChunkKey, own: ChunkKey) -> Self {
        match home.offset_from(own) {
            Some((dx @ -1..=1, dz @ -1..=1)) => Self::Near((3 * (dz + 1) + dx + 1) as u8),
            _ => Self::Far,
        }
    }

    pub const fn from_byte(byte: u8) -> Self {
        match byte {
            0 => Self::None,
            2..=10 => Self::Near(byte - 2),
            _ => Self::Far,
        }
    }

    pub const fn byte(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Far => 1,
            Self::Near(index) => index + 2,
        }
    }

    /// The chunks in which the spawn point is looked for, given the creature's own.
    pub fn chunks(self, own: ChunkKey) -> impl Iterator<Item = ChunkKey> {
        let indices = match self {
            Self::None => 0..0,
            Self::Far => 0..9,
            Self::Near(index) => index..index + 1,
        };
        indices.filter_map(move |index| own.around(index))
    }

    /// The same spawn point, after the creature has moved to another chunk.
    pub fn moved(self, from: ChunkKey, to: ChunkKey) -> Self {
        match self {
            Self::Near(_) => self.chunks(from).next().map_or(Self::Far, |it| Self::between(it, to)),
            other => other,
        }
    }
}
