//! How blocks look to the mesher, and the bits that say so for 64 blocks at once.

use super::List;
use crate::blueprint::{BlockDef, BlockStyle};
use crate::{Block, BlockId, BlockShape};

/// Blocks of a column that share a word of bits.
pub(super) const SLAB: usize = 64;

pub(super) const COLUMN_UNITS: u32 = 25;
const RUN_UNITS: u32 = 2;

// What a look has in its low two bits. Air has 0.
const OPAQUE: u8 = 1;
const CLEAR: u8 = 2;
const WET: u8 = 3;
const SOLID: u8 = 1 << 2;
const BLENDED: u8 = 1 << 3;
const SHAPE_SHIFT: u32 = 4;

/// All that the mesher knows of a kind of block.
#[derive(Clone, Copy)]
pub(super) struct Look(u8);

impl Look {
    pub const AIR: Self = Self(0);

    fn new(block: BlockDef<'_>, style: BlockStyle) -> Self {
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let bits = match (block.opaque, block.liquid) {
            (true, _) => OPAQUE,
            (false, true) => WET,
            _ => CLEAR | flag(style.blended, BLENDED) | (style.shape as u8) << SHAPE_SHIFT,
        };
        Self(bits | flag(block.solid, SOLID))
    }

    #[inline]
    const fn body(self) -> u8 {
        self.0 % SOLID
    }

    #[inline]
    pub const fn is_opaque(self) -> bool {
        self.body() == OPAQUE
    }

    pub const fn is_solid(self) -> bool {
        self.0 & SOLID != 0
    }

    #[inline]
    pub fn shape(self) -> BlockShape {
        BlockShape::ALL.get(usize::from(self.0 >> SHAPE_SHIFT)).copied().unwrap_or_default()
    }

    /// The list of a block that is meshed by itself. A block whose faces merge has none.
    #[inline]
    pub fn lone_list(self) -> Option<List> {
        match self.shape() {
            _ if self.0 < BLENDED => None,
            _ if self.0 & BLENDED != 0 => Some(List::Blended),
            BlockShape::Slab | BlockShape::Stairs => Some(List::Opaque),
            _ => Some(List::CutOut),
        }
    }

    /// Whether it is a shape that hides what it covers.
    #[inline]
    pub fn is_covering(self) -> bool {
        self.lone_list() == Some(List::Opaque)
    }
}

/// A bit for each block of a slab's column.
#[derive(Clone, Copy, Default)]
pub(super) struct ColumnBits {
    pub opaque: u64,
    /// Drawn, but hiding only its own kind: leaves, glass, flowers.
    pub clear: u64,
    /// A liquid, or a clear block that is waterlogged.
    pub wet: u64,
    /// A bit for each [`List`] that has a block here which is meshed by itself.
    pub lone_lists: u8,
}

pub(super) struct Looks<'a> {
    by_id: &'a [u8; BlockId::COUNT],
    /// What a waterlogged block stands in.
    water: Block,
}

impl<'a> Looks<'a> {
    pub fn new(
        kinds: &mut dyn Iterator<Item = (BlockDef<'_>, BlockStyle)>,
        water: Block,
        by_id: &'a mut [u8; BlockId::COUNT],
    ) -> Self {
        // A block that the blueprint does not know, from another version of the game, is opaque.
        by_id.fill(OPAQUE | SOLID);
        for (look, (block, style)) in by_id.iter_mut().zip(kinds) {
            *look = Look::new(block, style).0;
        }
        by_id[BlockId::AIR.index()] = Look::AIR.0;
        Self { by_id, water }
    }

    /// The id of the blueprint's water, if that is see-through.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub fn water(&self) -> Option<BlockId> {
        (self.of(self.water).body() == WET).then_some(self.water.id())
    }

    /// The liquid that a wet block shows.
    #[inline]
    pub fn liquid(&self, block: Block) -> Block {
        if self.of(block).body() == WET { block } else { self.water }
    }

    /// The bits of a column, and their cost in units.
    #[inline]
    pub fn bits(&self, blocks: &[Block; SLAB]) -> (ColumnBits, u32) {
        let (mut bits, mut below, mut units) = (ColumnBits::default(), Block::AIR, COLUMN_UNITS);
        for (y, &block) in blocks.iter().enumerate() {
            if block != below {
                self.set_from(y, block, &mut bits);
                (below, units) = (block, units + RUN_UNITS);
            }
        }
        (bits, units)
    }

    /// Gives the bits from `y` up the look of `block`.
    #[inline(never)]
    fn set_from(&self, y: usize, block: Block, bits: &mut ColumnBits) {
        let (look, upward) = (self.of(block).body(), u64::MAX << y);
        let set =
            |bits: &mut u64, on: bool| *bits = if on { *bits | upward } else { *bits & !upward };
        set(&mut bits.opaque, look == OPAQUE);
        set(&mut bits.clear, look == CLEAR);
        set(&mut bits.wet, look == WET || look == CLEAR && block.is_waterlogged());
        bits.lone_lists |= self.of(block).lone_list().map_or(0, |list| 1 << list as u8);
    }

    #[inline]
    pub fn of(&self, block: Block) -> Look {
        Look(self.by_id[block.id().index()])
    }
}
