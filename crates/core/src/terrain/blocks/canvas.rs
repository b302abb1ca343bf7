//! What blocks are drawn on: a slice of them, or the bits that light keeps of them.

use crate::{Block, LocalColumn};

/// A column's stone, soil, top block and water, with the first y above each.
pub(crate) struct Strata {
    pub ends: [i16; 4],
    pub blocks: [Block; 4],
}

impl Strata {
    /// Draws them on a column of air.
    #[inline]
    pub fn draw(&self, canvas: &mut impl Draw) {
        let mut from = 0;
        for (end, block) in self.ends.into_iter().zip(self.blocks) {
            canvas.fill(from, end.into(), block);
            from = end.into();
        }
    }
}

/// One column, or a stretch of it. What is drawn outside is dropped.
pub(crate) trait Draw {
    /// Puts a block from the height `from` up to, but not including, `to`.
    fn fill(&mut self, from: i32, to: i32, block: impl Into<Block>);

    /// The same, but only where there is air.
    fn fill_air(&mut self, from: i32, to: i32, block: Block);
}

/// The columns of a chunk. Each is begun once, in the order of [`LocalColumn::all`].
pub(crate) trait ChunkCanvas {
    /// Whether it would show one of these blocks in the place of the other.
    fn tells_apart(&self, one: Block, other: Block) -> bool;

    /// Gives a column these strata and air, whatever it held.
    fn begin(&mut self, at: LocalColumn, strata: &Strata) -> Option<impl Draw>;

    /// A column that has been begun.
    fn column(&mut self, at: LocalColumn) -> Option<impl Draw>;
}

/// A stretch of one column's blocks, from `bottom` up.
pub(super) struct Canvas<'a> {
    pub blocks: &'a mut [Block],
    pub bottom: i32,
}

impl Canvas<'_> {
    #[inline]
    fn part(&mut self, from: i32, to: i32) -> &mut [Block] {
        let to = ((to - self.bottom).max(0) as usize).min(self.blocks.len());
        self.blocks.get_mut((from - self.bottom).max(0) as usize..to).unwrap_or_default()
    }
}

impl Draw for Canvas<'_> {
    #[inline]
    fn fill(&mut self, from: i32, to: i32, block: impl Into<Block>) {
        self.part(from, to).fill(block.into());
    }

    #[inline]
    fn fill_air(&mut self, from: i32, to: i32, block: Block) {
        let air = self.part(from, to).iter_mut().filter(|old| **old == Block::AIR);
        air.for_each(|old| *old = block);
    }
}

/// All blocks of a chunk. They may end before the chunk does.
pub(super) struct WholeChunk<'a> {
    pub blocks: &'a mut [Block],
    pub height: usize,
}

/// So many blocks of a column are written at once.
const STRETCH: usize = 64;
/// Soil up to this depth is written at once.
const SOIL: usize = 8;

/// A mask for each block of the highest column, set for so many at its foot. Fills of varying lengths
/// would each be mispredicted, and these take a few vector instructions.
#[inline(always)]
fn lowest(count: u8) -> &'static [u16] {
    static MASKS: [[u16; 256]; 2] = [[u16::MAX; 256], [0; 256]];
    &MASKS.as_flattened()[256 - usize::from(count)..][..256]
}

impl WholeChunk<'_> {
    #[inline(always)]
    pub fn canvas(&mut self, at: LocalColumn) -> Option<Canvas<'_>> {
        let start = at.index() * self.height;
        Some(Canvas { blocks: self.blocks.get_mut(start..start + self.height)?, bottom: 0 })
    }
}

impl ChunkCanvas for WholeChunk<'_> {
    fn tells_apart(&self, one: Block, other: Block) -> bool {
        one != other
    }

    #[inline(always)]
    fn begin(&mut self, at: LocalColumn, strata: &Strata) -> Option<impl Draw> {
        let mut canvas = self.canvas(at)?;
        let [stone_to, soil_to, ground, surface] = strata.ends;
        let [stone, soil, top, water]: [u16; 4] = bytemuck::cast(strata.blocks);
        let (solid, wet) = (lowest(ground as u8), lowest(surface as u8));
        let masks = solid.as_chunks::<STRETCH>().0.iter().zip(wet.as_chunks::<STRETCH>().0);
        for (blocks, (solid, wet)) in
            canvas.blocks.as_chunks_mut::<STRETCH>().0.iter_mut().zip(masks)
        {
            for y in 0..STRETCH {
                blocks[y] = Block::from_bits(solid[y] & (stone ^ water) ^ wet[y] & water);
            }
        }
        // The soil's stretch ends with the top block.
        let under_soil = SOIL as i16 - (ground - stone_to);
        match canvas.blocks.get_mut(..ground as usize).and_then(<[Block]>::last_chunk_mut::<SOIL>) {
            Some(blocks) if under_soil >= 0 => {
                let four = |bits: u16| u64::from(bits) * 0x0001_0001_0001_0001;
                let stony = bytemuck::cast_slice(&lowest(under_soil as u8)[..SOIL]);
                let [low, high]: [u64; 2] = bytemuck::pod_read_unaligned(stony);
                let half = |stony: u64| stony & four(stone ^ soil) ^ four(soil);
                *blocks = bytemuck::cast([half(low), half(high)]);
                blocks[SOIL - 1] = Block::from_bits(top);
            }
            _ => {
                canvas.fill(stone_to.into(), soil_to.into(), strata.blocks[1]);
                canvas.fill(soil_to.into(), ground.into(), strata.blocks[2]);
            }
        }
        Some(canvas)
    }

    #[inline(always)]
    fn column(&mut self, at: LocalColumn) -> Option<impl Draw> {
        self.canvas(at)
    }
}
