//! How blocks look to the mesher, and the bits that say so for 64 blocks at once.

use super::List;
use crate::blueprint::{BlockDef, BlockStyle};
use crate::{Block, BlockId, BlockShape};

/// Blocks of a column that share a word of bits.
pub(super) const SLAB: usize = 64;

const COLUMN_UNITS: u32 = 25;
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
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    common: vector::Common,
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
        Self {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            common: vector::Common::new(by_id, water.id()),
            by_id,
            water,
        }
    }

    /// The liquid that a wet block shows.
    #[inline]
    pub fn liquid(&self, block: Block) -> Block {
        if self.of(block).body() == WET { block } else { self.water }
    }

    /// The bits of a column, and their cost in units.
    #[inline]
    pub fn bits(&self, blocks: &[Block; SLAB]) -> (ColumnBits, u32) {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(bits) = self.common.bits(blocks) {
            return (bits, COLUMN_UNITS);
        }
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

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector {
    use super::*;
    use bytemuck::cast;
    use wide::i16x16;

    const RANGES: usize = 4;

    /// Sorts columns of nothing but air, water and opaque blocks, which most are, by comparisons.
    pub(super) struct Common {
        /// The id of the blueprint's water, or −1 if that is not see-through.
        water: i16,
        /// The first and last ids of ranges that hold every other kind.
        rare: [[i16; 2]; RANGES],
    }

    impl Common {
        pub fn new(looks: &[u8; BlockId::COUNT], water: BlockId) -> Self {
            let water =
                if Look(looks[water.index()]).body() == WET { water.index() as i16 } else { -1 };
            let is_rare = |&id: &i16| !Look(looks[id as usize]).is_opaque() && id != water;
            let (mut ranges, mut count) = ([[-1; 2]; RANGES + 1], 0);
            for id in (1..BlockId::COUNT as i16).filter(is_rare) {
                (ranges[count], count) = ([id; 2], count + 1);
                // Joining the two nearest takes in the fewest common blocks.
                let gap = |&index: &usize| ranges[index][0] - ranges[index - 1][1];
                if let Some(index) = (1..count).min_by_key(gap).filter(|_| count > RANGES) {
                    ranges[index - 1][1] = ranges[index][1];
                    ranges.copy_within(index + 1.., index);
                    count -= 1;
                }
            }
            let [rare @ .., _] = ranges;
            Self { water, rare }
        }

        #[inline]
        pub fn bits(&self, blocks: &[Block; SLAB]) -> Option<ColumnBits> {
            let (mut air, mut wet, mut rare) = (0, 0, i16x16::splat(0));
            for (index, &blocks) in blocks.as_chunks::<16>().0.iter().enumerate() {
                let ids = cast::<_, i16x16>(blocks) & i16x16::splat(BlockId::COUNT as i16 - 1);
                air |= u64::from(ids.simd_eq(i16x16::splat(0)).to_bitmask()) << (16 * index);
                wet |=
                    u64::from(ids.simd_eq(i16x16::splat(self.water)).to_bitmask()) << (16 * index);
                for [first, last] in self.rare {
                    // Moves `first` to the lowest number, so that one comparison tests both ends.
                    let moved = ids + i16x16::splat(i16::MIN.wrapping_sub(first));
                    rare |= moved.simd_lt(i16x16::splat(i16::MIN + (last - first + 1)));
                }
            }
            (rare.to_bitmask() == 0).then_some(ColumnBits {
                opaque: !(air | wet),
                wet,
                ..Default::default()
            })
        }
    }
}
