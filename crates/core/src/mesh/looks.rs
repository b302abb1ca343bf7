//! How blocks look to the mesher, and the bits that say so for 64 blocks at once.

use crate::{Block, BlockId, blueprint::BlockDef};

/// Blocks of a column that share a word of bits.
pub(super) const SLAB: usize = 64;

const COLUMN_UNITS: u32 = 25;
const RUN_UNITS: u32 = 2;

// The looks of a block. That of air is 0.
const OPAQUE: u8 = 1;
const CLEAR: u8 = 2;
const WET: u8 = 3;

/// A bit for each block of a slab's column.
#[derive(Clone, Copy, Default)]
pub(super) struct ColumnBits {
    pub opaque: u64,
    /// Drawn, but hiding only its own kind: leaves, glass, flowers.
    pub clear: u64,
    /// A liquid, or a clear block that is waterlogged.
    pub wet: u64,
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
        kinds: &mut dyn Iterator<Item = BlockDef<'_>>,
        water: Block,
        by_id: &'a mut [u8; BlockId::COUNT],
    ) -> Self {
        // A block that the blueprint does not know, from another version of the game, is opaque.
        by_id.fill(OPAQUE);
        for (look, block) in by_id.iter_mut().zip(kinds) {
            *look = match (block.opaque, block.liquid) {
                (true, _) => OPAQUE,
                (false, true) => WET,
                (false, false) => CLEAR,
            };
        }
        by_id[BlockId::AIR.index()] = 0;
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
        if self.by_id[block.id().index()] == WET { block } else { self.water }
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
        let (look, upward) = (self.by_id[block.id().index()], u64::MAX << y);
        let set =
            |bits: &mut u64, on: bool| *bits = if on { *bits | upward } else { *bits & !upward };
        set(&mut bits.opaque, look == OPAQUE);
        set(&mut bits.clear, look == CLEAR);
        set(&mut bits.wet, look == WET || look == CLEAR && block.is_waterlogged());
    }

    #[inline]
    pub fn is_opaque(&self, block: Block) -> bool {
        self.by_id[block.id().index()] == OPAQUE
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
            let water = if looks[water.index()] == WET { water.index() as i16 } else { -1 };
            let (mut rare, mut last) = ([[-1; 2]; RANGES], None::<usize>);
            for id in
                (1..BlockId::COUNT as i16).filter(|&id| looks[id as usize] != OPAQUE && id != water)
            {
                match last {
                    Some(last) if rare[last][1] + 1 == id || last + 1 == RANGES => {
                        rare[last][1] = id
                    }
                    _ => rare[*last.insert(last.map_or(0, |last| last + 1))] = [id; 2],
                }
            }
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
            (rare.to_bitmask() == 0).then_some(ColumnBits { opaque: !(air | wet), clear: 0, wet })
        }
    }
}
