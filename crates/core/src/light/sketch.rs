//! Masks straight from the description of a chunk that nobody has built in, without its blocks.

use super::masks::{Kinds, LEVEL, Masks, OPAQUE, STOPS_SKY, all_if};
use super::{MOST_SLABS, SLAB};
use crate::terrain::{ChunkCanvas, Draw, Strata};
use crate::{Block, CHUNK_SIDE, ChunkView, LocalColumn, Palette};
use bytemuck::{Pod, Zeroable};
use terrella_lanes::Cpu;

/// One slab of a column while it is drawn.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Bits {
    opaque: u64,
    /// The blocks that stop the sky.
    roofs: u64,
    /// Those that are not air.
    taken: u64,
}

/// Writes a chunk's masks, unless it has edits or structures. `bits` has room for all its slabs.
pub(super) fn draw(
    view: &ChunkView,
    kinds: &Kinds,
    bits: &mut [Bits],
    slabs: &mut [Masks],
) -> bool {
    let ChunkView { palette, chunk, derived, .. } = *view;
    let is_bare = !view.is_edited() && derived.is_empty() && !chunk.has_pieces();
    if !is_bare || palette.height().blocks() != slabs.len() * SLAB {
        return false;
    }
    slabs.iter_mut().for_each(|masks| masks.lamp_levels.fill(0));
    palette.blocks.draw_land(chunk, &|_| false, &mut Sketch { palette, kinds, bits, slabs });
    Cpu::best().compiled(
        #[inline(always)]
        || set_columns(bits, slabs),
    );
    true
}

#[inline(always)]
fn set_columns(bits: &[Bits], slabs: &mut [Masks]) {
    for (column, bits) in bits.chunks_exact(slabs.len()).enumerate() {
        let (x, z) = (column % CHUNK_SIDE, column / CHUNK_SIDE % CHUNK_SIDE);
        let mut sees_sky = true;
        for slab in (0..slabs.len()).rev() {
            slabs[slab].set_column((x, z), bits[slab].opaque, bits[slab].roofs, &mut sees_sky);
        }
    }
}

struct Sketch<'s> {
    palette: &'s Palette<'s>,
    kinds: &'s Kinds<'s>,
    /// By column and slab.
    bits: &'s mut [Bits],
    /// Lamps go here at once.
    slabs: &'s mut [Masks],
}

struct SketchColumn<'c, 's> {
    sketch: &'c mut Sketch<'s>,
    at: LocalColumn,
}

/// The bits of a slab that lie below a height.
#[inline(always)]
fn below(y: i32, slab: usize) -> u64 {
    !u64::MAX.unbounded_shl((y - (slab * SLAB) as i32).max(0) as u32)
}

impl Sketch<'_> {
    #[inline(always)]
    fn kind(&self, generated: Block) -> u8 {
        self.kinds.of(self.palette.game_block(generated))
    }
}

impl ChunkCanvas for Sketch<'_> {
    fn tells_apart(&self, one: Block, other: Block) -> bool {
        self.kind(one) != self.kind(other)
    }

    #[inline(always)]
    fn begin(&mut self, at: LocalColumn, strata: &Strata) -> Option<impl Draw> {
        const ROCK: u8 = OPAQUE | STOPS_SKY;
        let ([stone, soil, top, water], [.., ground, surface]) = (strata.blocks, strata.ends);
        let is_usual = self.kind(stone) == ROCK
            && self.kind(soil) == ROCK
            && self.kind(top) == ROCK
            && (surface == ground || self.kind(water) == STOPS_SKY);
        let (ground, surface) = if is_usual { (ground.into(), surface.into()) } else { (0, 0) };
        let count = self.slabs.len();
        let column_bits = self.bits.get_mut(at.index() * count..)?.get_mut(..count)?;
        // A loop of a fixed length is unrolled, which beats vectors for so few slabs.
        for slab in 0..MOST_SLABS {
            let Some(bits) = column_bits.get_mut(slab) else { break };
            let taken = below(surface, slab);
            *bits = Bits { opaque: below(ground, slab), roofs: taken, taken };
        }
        let mut column = SketchColumn { sketch: self, at };
        if !is_usual {
            strata.draw(&mut column);
        }
        Some(column)
    }

    #[inline(always)]
    fn column(&mut self, at: LocalColumn) -> Option<impl Draw> {
        Some(SketchColumn { sketch: self, at })
    }
}

impl SketchColumn<'_, '_> {
    #[inline]
    fn put(&mut self, (from, to): (i32, i32), block: Block, only_in_air: bool) {
        let (kind, Sketch { bits, slabs, .. }) = (self.sketch.kind(block), &mut *self.sketch);
        let (x, z) = (usize::from(self.at.x()), usize::from(self.at.z()));
        let bits = &mut bits[self.at.index() * slabs.len()..];
        let mut slab = from.max(0) as usize / SLAB;
        while ((slab * SLAB) as i32) < to
            && let (Some(bits), Some(masks)) = (bits.get_mut(slab), slabs.get_mut(slab))
        {
            let span = below(to, slab) & !below(from, slab) & !(bits.taken & all_if(only_in_air));
            let set = |word: &mut u64, is_set: bool| *word = *word & !span | span & all_if(is_set);
            set(&mut bits.opaque, kind & OPAQUE != 0);
            set(&mut bits.roofs, kind & STOPS_SKY != 0);
            set(&mut bits.taken, block != Block::AIR);
            if kind & LEVEL != 0 || masks.lamp_levels[z] != 0 {
                masks.set_lamps((x, z), span, kind & LEVEL);
            }
            slab += 1;
        }
    }
}

impl Draw for SketchColumn<'_, '_> {
    #[inline(always)]
    fn fill(&mut self, from: i32, to: i32, block: impl Into<Block>) {
        self.put((from, to), block.into(), false);
    }

    #[inline(always)]
    fn fill_air(&mut self, from: i32, to: i32, block: Block) {
        self.put((from, to), block, true);
    }
}
