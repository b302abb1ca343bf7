//! What light needs to know of a chunk's blocks, as a bit for each.

use super::{Light, SLAB};
use crate::blueprint::{BlockDef, BlockStyle};
use crate::{Block, BlockId, CHUNK_SIDE};
use bytemuck::{Pod, Zeroable};

/// The bits of a lamp's level.
const LEVEL_BITS: usize = 4;

// What a kind of block does to light. Its own level is in the low bits.
pub(super) const LEVEL: u8 = Light::FULL;
pub(super) const OPAQUE: u8 = 1 << LEVEL_BITS;
pub(super) const STOPS_SKY: u8 = OPAQUE << 1;

/// A word for each column along x, with a bit for each of 64 heights.
pub(super) type Row = [u64; CHUNK_SIDE];

/// One slab of a chunk, row by row along z.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Masks {
    /// The blocks that are not opaque.
    pub open: [Row; CHUNK_SIDE],
    /// The blocks under the open sky.
    pub sky: [Row; CHUNK_SIDE],
    /// A bit for each level that a lamp of the row has.
    pub lamp_levels: [u16; CHUNK_SIDE],
    /// The lamps' levels, a bit in each plane. A row without lamps holds anything.
    lamps: [[Row; LEVEL_BITS]; CHUNK_SIDE],
}

impl Masks {
    /// The lamps of one row that have exactly this level.
    pub fn lamps(&self, z: usize, level: u8) -> Row {
        let mut found = [u64::MAX; CHUNK_SIDE];
        for (bit, plane) in self.lamps[z].iter().enumerate() {
            let flip = all_if(level >> bit & 1 == 0);
            found.iter_mut().zip(plane).for_each(|(found, plane)| *found &= plane ^ flip);
        }
        found
    }

    /// Notes a column's opaque blocks and those that stop the sky. Its slabs come from the top down.
    #[inline(always)]
    pub fn set_column(
        &mut self,
        (x, z): (usize, usize),
        opaque: u64,
        roofs: u64,
        sees_sky: &mut bool,
    ) {
        let covered = u64::MAX.unbounded_shr(roofs.leading_zeros());
        (self.open[z][x], self.sky[z][x]) = (!opaque, !covered & all_if(*sees_sky));
        *sees_sky &= roofs == 0;
    }

    /// Gives some blocks of a column the level of a lamp, or 0.
    #[cold]
    pub fn set_lamps(&mut self, (x, z): (usize, usize), blocks: u64, level: u8) {
        if self.lamp_levels[z] == 0 {
            self.lamps[z] = Zeroable::zeroed();
        }
        self.lamp_levels[z] |= 1 << level & !1;
        for (bit, plane) in self.lamps[z].iter_mut().enumerate() {
            plane[x] = plane[x] & !blocks | blocks & all_if(level >> bit & 1 != 0);
        }
    }

    /// Notes the lamps of a column that has some.
    #[cold]
    fn add_lamps(&mut self, kinds: &Kinds<'_>, (x, z): (usize, usize), blocks: &[Block; SLAB]) {
        kinds.each_change(blocks, |upward, kind, change| {
            if change & LEVEL != 0 {
                self.set_lamps((x, z), upward, kind & LEVEL);
            }
        });
    }
}

/// What each kind of block does to light.
pub(super) struct Kinds<'a>(&'a [u8; BlockId::COUNT]);

impl<'a> Kinds<'a> {
    pub fn new(
        blocks: &mut dyn Iterator<Item = (BlockDef<'_>, BlockStyle)>,
        by_id: &'a mut [u8; BlockId::COUNT],
    ) -> Self {
        // A block that the blueprint does not know is opaque, as it is to the mesher.
        by_id.fill(OPAQUE | STOPS_SKY);
        for (kind, (block, style)) in by_id.iter_mut().zip(blocks) {
            *kind = style.light.min(Light::FULL)
                | if block.opaque { OPAQUE } else { 0 }
                | if block.opaque || block.liquid { STOPS_SKY } else { 0 };
        }
        by_id[BlockId::AIR.index()] = 0;
        Self(by_id)
    }

    #[inline(always)]
    pub fn of(&self, block: Block) -> u8 {
        self.0[block.id().index()]
    }

    /// Writes the bits of a column into its chunk's slabs. A row begins with its first column, and a
    /// column that is not there is like rock.
    #[inline]
    pub fn classify(&self, column: usize, blocks: Option<&[Block]>, slabs: &mut [Masks]) {
        let (x, z) = (column % CHUNK_SIDE, column / CHUNK_SIDE % CHUNK_SIDE);
        let mut sees_sky = true;
        for (slab, masks) in slabs.iter_mut().enumerate().rev() {
            if x == 0 {
                masks.lamp_levels[z] = 0;
            }
            let Some(blocks) = blocks.and_then(|blocks| blocks.as_chunks().0.get(slab)) else {
                (masks.open[z][x], masks.sky[z][x]) = (0, 0);
                continue;
            };
            let (mut opaque, mut roofs, mut seen) = (0, 0, 0);
            self.each_change(blocks, |upward, kind, change| {
                opaque ^= upward & all_if(change & OPAQUE != 0);
                roofs ^= upward & all_if(change & STOPS_SKY != 0);
                seen |= kind;
            });
            masks.set_column((x, z), opaque, roofs, &mut sees_sky);
            if seen & LEVEL != 0 {
                masks.add_lamps(self, (x, z), blocks);
            }
        }
    }

    /// Visits each stretch of equal blocks with the bits from its start up, its kind, and the bits in
    /// which that differs from the kind below. A column has few stretches.
    #[inline(always)]
    fn each_change(&self, blocks: &[Block; SLAB], mut visit: impl FnMut(u64, u8, u8)) {
        let (mut starts, mut below) = (stretch_starts(blocks), 0);
        while starts != 0 {
            let kind = self.of(blocks[starts.trailing_zeros() as usize]);
            visit(starts | starts.wrapping_neg(), kind, kind ^ below);
            (starts, below) = (starts & (starts - 1), kind);
        }
    }
}

#[inline(always)]
pub(super) fn all_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

/// A bit for the lowest block, and for each that differs from the one below it.
#[inline(always)]
fn stretch_starts(blocks: &[Block; SLAB]) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        use terrella_lanes::{Baseline, Lanes};
        let from = |y: usize| Baseline::load(bytemuck::cast_slice(&blocks[y..]));
        let same = |y: usize| from(y).equal(from(y - 1));
        let first = u64::from(same(1).bits(Baseline::splat(0))) << 1;
        !(first
            | u64::from(same(16).bits(same(32))) << 16
            | u64::from(same(48).bits(Baseline::splat(0))) << 48)
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    (1..SLAB).fold(1, |starts, y| starts | u64::from(blocks[y] != blocks[y - 1]) << y)
}
