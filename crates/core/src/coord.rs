//! Places in the world. A value of these types always lies inside it.

use core::fmt;

/// The largest |x| and |z| of a column.
pub const WORLD_LIMIT: i32 = 1 << 30;
/// Columns along one side of a chunk.
pub const CHUNK_SIDE: usize = 16;
/// Columns in a chunk.
pub const CHUNK_COLUMNS: usize = CHUNK_SIDE * CHUNK_SIDE;

const CHUNK_LIMIT: i32 = WORLD_LIMIT >> 4;

/// A coordinate that lies beyond the world's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutOfWorld {
    /// |x| or |z| is over [`WORLD_LIMIT`].
    #[error("the place is outside the world, where x and z run from -1073741824 to 1073741824")]
    Horizontal,
    /// y is below zero or above the top.
    #[error("y is outside the world, below 0 or above its top")]
    Vertical,
}

const fn within(x: i32, z: i32, limit: i32) -> bool {
    x.unsigned_abs() <= limit as u32 && z.unsigned_abs() <= limit as u32
}

/// How many blocks high a world is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u16)]
pub enum WorldHeight {
    /// 64 blocks.
    H64 = 64,
    /// 128 blocks.
    H128 = 128,
    /// 256 blocks.
    H256 = 256,
}

impl WorldHeight {
    /// Blocks in a column.
    #[inline]
    pub const fn blocks(self) -> usize {
        self as usize
    }

    /// Blocks in a chunk.
    pub const fn chunk_blocks(self) -> usize {
        self.blocks() * CHUNK_COLUMNS
    }
}

/// One (x, z) place: a column of blocks, or a tile of a 2D game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColumnPos {
    x: i32,
    z: i32,
}

impl ColumnPos {
    /// The column at (0, 0).
    pub const ORIGIN: Self = Self { x: 0, z: 0 };

    /// The column at (x, z).
    #[inline]
    pub const fn new(x: i32, z: i32) -> Result<Self, OutOfWorld> {
        if within(x, z, WORLD_LIMIT) { Ok(Self { x, z }) } else { Err(OutOfWorld::Horizontal) }
    }

    /// Blocks east of the origin.
    #[inline]
    pub const fn x(self) -> i32 {
        self.x
    }

    /// Blocks south of the origin.
    #[inline]
    pub const fn z(self) -> i32 {
        self.z
    }

    /// The column so many blocks away.
    #[inline]
    pub const fn offset(self, dx: i32, dz: i32) -> Result<Self, OutOfWorld> {
        Self::new(self.x.saturating_add(dx), self.z.saturating_add(dz))
    }

    /// The chunk that holds it.
    #[inline]
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos { x: self.x >> 4, z: self.z >> 4 }
    }

    /// Its place within that chunk.
    #[inline]
    pub const fn local(self) -> LocalColumn {
        LocalColumn::wrapping(self.x, self.z)
    }

    /// The block of this column at height `y`.
    #[inline]
    pub const fn at(self, y: u8) -> BlockPos {
        BlockPos { column: self, y }
    }
}

/// The place of one block. Its y fits the highest world; a lower world checks it again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockPos {
    column: ColumnPos,
    y: u8,
}

impl BlockPos {
    /// The block at (x, y, z).
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Result<Self, OutOfWorld> {
        match ColumnPos::new(x, z) {
            Ok(column) if y >= 0 && y <= u8::MAX as i32 => Ok(column.at(y as u8)),
            Ok(_) => Err(OutOfWorld::Vertical),
            Err(error) => Err(error),
        }
    }

    /// Blocks east of the origin.
    #[inline]
    pub const fn x(self) -> i32 {
        self.column.x
    }

    /// Blocks above the bottom.
    #[inline]
    pub const fn y(self) -> u8 {
        self.y
    }

    /// Blocks south of the origin.
    #[inline]
    pub const fn z(self) -> i32 {
        self.column.z
    }

    /// The block so many blocks away.
    pub const fn offset(self, dx: i32, dy: i32, dz: i32) -> Result<Self, OutOfWorld> {
        let y = (self.y as i32).saturating_add(dy);
        Self::new(self.x().saturating_add(dx), y, self.z().saturating_add(dz))
    }

    /// The column that holds it.
    #[inline]
    pub const fn column(self) -> ColumnPos {
        self.column
    }

    /// The chunk that holds it.
    #[inline]
    pub const fn chunk(self) -> ChunkPos {
        self.column.chunk()
    }

    /// Its place within that chunk.
    #[inline]
    pub const fn local(self) -> LocalPos {
        self.column.local().at(self.y)
    }
}

/// The place of a chunk: floor(block / 16), also below zero.
///
/// The last chunk to the east or south holds only one row of columns that exist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkPos {
    x: i32,
    z: i32,
}

impl ChunkPos {
    /// The chunk at (0, 0).
    pub const ORIGIN: Self = Self { x: 0, z: 0 };

    /// The chunk at (x, z), counted in chunks.
    #[inline]
    pub const fn new(x: i32, z: i32) -> Result<Self, OutOfWorld> {
        if within(x, z, CHUNK_LIMIT) { Ok(Self { x, z }) } else { Err(OutOfWorld::Horizontal) }
    }

    /// A chunk that is known to lie in the world.
    #[inline]
    pub(crate) const fn known(x: i32, z: i32) -> Self {
        debug_assert!(within(x, z, CHUNK_LIMIT));
        Self { x, z }
    }

    /// Chunks east of the origin.
    #[inline]
    pub const fn x(self) -> i32 {
        self.x
    }

    /// Chunks south of the origin.
    #[inline]
    pub const fn z(self) -> i32 {
        self.z
    }

    /// The chunk so many chunks away.
    #[inline]
    pub const fn offset(self, dx: i32, dz: i32) -> Result<Self, OutOfWorld> {
        Self::new(self.x.saturating_add(dx), self.z.saturating_add(dz))
    }

    /// The 3 × 3 chunks with this one in the middle, row by row, less any beyond the world's edge.
    pub fn around(self) -> impl Iterator<Item = Self> + Clone {
        (0..9).filter_map(move |index| self.offset(index % 3 - 1, index / 3 - 1).ok())
    }

    /// Chunks to `other` along the farther axis.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.z.abs_diff(other.z))
    }

    /// Its column with the lowest x and z.
    #[inline]
    pub const fn corner(self) -> ColumnPos {
        ColumnPos { x: self.x << 4, z: self.z << 4 }
    }

    /// One of its columns.
    #[inline]
    pub const fn column(self, local: LocalColumn) -> Result<ColumnPos, OutOfWorld> {
        self.corner().offset(local.x() as i32, local.z() as i32)
    }
}

/// A column within its chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalColumn(u8);

impl LocalColumn {
    /// The column at (x, z), if both are below 16.
    #[inline]
    pub const fn new(x: u8, z: u8) -> Option<Self> {
        if x < 16 && z < 16 { Some(Self(z << 4 | x)) } else { None }
    }

    /// The column at (x mod 16, z mod 16).
    #[inline]
    pub const fn wrapping(x: i32, z: i32) -> Self {
        Self(((z & 15) << 4 | x & 15) as u8)
    }

    /// The column with this [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// Every column of a chunk, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CHUNK_COLUMNS).map(|index| Self(index as u8))
    }

    /// Its place in a chunk's columns: z × 16 + x.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Columns east of the chunk's corner, from 0 to 15.
    #[inline]
    pub const fn x(self) -> u8 {
        self.0 & 15
    }

    /// Columns south of the chunk's corner, from 0 to 15.
    #[inline]
    pub const fn z(self) -> u8 {
        self.0 >> 4
    }

    /// The block of this column at height `y`.
    #[inline]
    pub const fn at(self, y: u8) -> LocalPos {
        LocalPos { column: self, y }
    }
}

/// A block within its chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalPos {
    /// The column that holds it.
    pub column: LocalColumn,
    /// Blocks above the bottom.
    pub y: u8,
}

impl LocalPos {
    /// Its place in a chunk's plain blocks, which lie column after column, each from the bottom up.
    #[inline]
    pub const fn index(self, height: WorldHeight) -> usize {
        self.column.index() * height.blocks() + self.y as usize
    }
}

impl fmt::Display for ColumnPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.z)
    }
}

impl fmt::Display for BlockPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x(), self.y, self.z())
    }
}

impl fmt::Display for ChunkPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.z)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_round_down_below_zero() {
        for (x, chunk, local) in [(-17, -2, 15), (-16, -1, 0), (-1, -1, 15), (0, 0, 0), (16, 1, 0)]
        {
            let column = ColumnPos::new(x, x).unwrap();
            assert_eq!((column.chunk().x(), column.local().z()), (chunk, local));
            assert_eq!(column.chunk().column(column.local()), Ok(column));
        }
    }

    #[test]
    fn the_edge_exists_and_beyond_is_an_error_not_a_wrap() {
        let edge = ColumnPos::new(WORLD_LIMIT, -WORLD_LIMIT).unwrap();
        for (dx, dz) in [(1, 0), (0, -1), (i32::MAX, 0), (0, i32::MIN)] {
            assert_eq!(edge.offset(dx, dz), Err(OutOfWorld::Horizontal));
        }
        assert_eq!(edge.chunk().offset(1, 0), Err(OutOfWorld::Horizontal));
        assert_eq!((edge.chunk().around().count(), ChunkPos::ORIGIN.around().count()), (4, 9));
        assert_eq!(edge.at(0).offset(0, -1, 0), Err(OutOfWorld::Vertical));
        assert_eq!(BlockPos::new(0, 256, 0), Err(OutOfWorld::Vertical));
    }
}
