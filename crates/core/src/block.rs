//! A block: its kind and its state bits.

use bytemuck::{Pod, Zeroable};

/// A kind of block: its row in a blueprint's block table. Row 0 is always `air`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct BlockId(u16);

impl BlockId {
    /// Empty space.
    pub const AIR: Self = Self(0);
    /// How many ids there are.
    pub const COUNT: usize = 1 << ID_BITS;

    /// The id of a row, if it is below [`Self::COUNT`].
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u16)) } else { None }
    }

    /// The row in the block table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A side of a block, or the way that a block faces. y is up, north is −z and east is +x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Face {
    /// −z
    North,
    /// +z
    South,
    /// −x
    West,
    /// +x
    East,
    /// −y
    Down,
    /// +y
    Up,
}

impl Face {
    /// All six, in the order of their discriminants.
    pub const ALL: [Self; 6] =
        [Self::North, Self::South, Self::West, Self::East, Self::Down, Self::Up];

    /// The four that look sideways.
    pub const HORIZONTAL: [Self; 4] = [Self::North, Self::South, Self::West, Self::East];

    /// Which of x, y and z it looks along.
    pub(crate) const fn axis(self) -> usize {
        [2, 0, 1][self as usize / 2]
    }

    /// Whether it looks towards higher coordinates.
    pub(crate) const fn is_positive(self) -> bool {
        self as u8 & 1 != 0
    }

    /// The step `[x, y, z]` to the block behind this face.
    pub const fn normal(self) -> [i32; 3] {
        match self {
            Self::North => [0, 0, -1],
            Self::South => [0, 0, 1],
            Self::West => [-1, 0, 0],
            Self::East => [1, 0, 0],
            Self::Down => [0, -1, 0],
            Self::Up => [0, 1, 0],
        }
    }

    /// The face that looks the other way.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

const ID_BITS: u32 = 12;
const ID_MASK: u16 = (1 << ID_BITS) - 1;
const FACING_MASK: u16 = 0b111 << ID_BITS;
const WATERLOGGED: u16 = 1 << 15;

/// A block in the world: 12 bits of id, 3 of facing and 1 of waterlogging, from the lowest up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Block(u16);

impl Block {
    /// Empty space.
    pub const AIR: Self = Self(0);

    /// A dry block that faces north.
    #[inline]
    pub const fn new(id: BlockId) -> Self {
        Self(id.0)
    }

    /// The block with these bits.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The id and the state, packed.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Its kind.
    #[inline]
    pub const fn id(self) -> BlockId {
        BlockId(self.0 & ID_MASK)
    }

    /// The same state on another kind of block.
    pub const fn with_id(self, id: BlockId) -> Self {
        Self(self.0 & !ID_MASK | id.0)
    }

    /// The way it faces. The two spare bit patterns read as north.
    pub const fn facing(self) -> Face {
        let index = ((self.0 & FACING_MASK) >> ID_BITS) as usize;
        if index < Face::ALL.len() { Face::ALL[index] } else { Face::North }
    }

    /// The same block, turned.
    pub const fn with_facing(self, facing: Face) -> Self {
        Self(self.0 & !FACING_MASK | (facing as u16) << ID_BITS)
    }

    /// For a liquid: 0 if it is still or a source, and from 7 down to 1 where it flows. It shares its
    /// bits with the facing.
    pub const fn flow(self) -> u8 {
        ((self.0 & FACING_MASK) >> ID_BITS) as u8
    }

    /// The same liquid, flowing at this level.
    pub const fn with_flow(self, level: u8) -> Self {
        Self(self.0 & !FACING_MASK | (level as u16) << ID_BITS & FACING_MASK)
    }

    /// Whether it shares its space with water.
    pub const fn is_waterlogged(self) -> bool {
        self.0 & WATERLOGGED != 0
    }

    /// The same block, with or without water.
    pub const fn with_waterlogged(self, waterlogged: bool) -> Self {
        Self(self.0 & !WATERLOGGED | if waterlogged { WATERLOGGED } else { 0 })
    }
}

impl From<BlockId> for Block {
    fn from(id: BlockId) -> Self {
        Self::new(id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn id_facing_and_water_do_not_disturb_each_other() {
        let last = BlockId::new(BlockId::COUNT - 1).unwrap();
        for facing in Face::ALL {
            let block = Block::AIR.with_waterlogged(true).with_facing(facing).with_id(last);
            assert_eq!((block.id(), block.facing(), block.is_waterlogged()), (last, facing, true));
            assert_eq!(block.with_waterlogged(false).with_facing(Face::North), Block::new(last));
            assert_eq!(facing.opposite().normal(), facing.normal().map(|step| -step));
        }
        assert_eq!(BlockId::new(BlockId::COUNT), None);
    }
}
