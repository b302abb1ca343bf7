//! What the rules ask of a block most often, in two bytes for each kind.

use crate::blueprint::{Behaviour, CropDef, LiquidDef, MAX_BLOCKS, MaterialDef};
use crate::memory::{Memory, Shortage, words_of};
use crate::{Block, BlockId, BlockShape, Face, Palette};
use bytemuck::{Pod, Zeroable};

/// A block's behaviour in the lowest bits, its light in the highest, and the flags between.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Traits(u16);

impl Traits {
    const BEHAVIOUR: u16 = 7;
    pub const SOLID: u16 = 1 << 3;
    pub const OPAQUE: u16 = 1 << 4;
    pub const LIQUID: u16 = 1 << 5;
    pub const FLOWS: u16 = 1 << 6;
    pub const HURTS: u16 = 1 << 7;
    pub const CROP: u16 = 1 << 8;
    /// No creature climbs onto it.
    pub const FENCE: u16 = 1 << 9;
    /// Unless it faces up, it hangs on the wall behind it.
    const HUNG: u16 = 1 << 10;
    const LIGHT_SHIFT: u32 = 12;

    /// Whether it has any of these flags.
    pub const fn has(self, flags: u16) -> bool {
        self.0 & flags != 0
    }

    pub fn is(self, behaviour: Behaviour) -> bool {
        self.0 & Self::BEHAVIOUR == behaviour as u16
    }

    pub const fn light(self) -> u8 {
        (self.0 >> Self::LIGHT_SHIFT) as u8
    }
}

#[derive(Clone, Copy)]
pub(super) struct TraitTable<'l>(&'l [Traits]);

impl<'l> TraitTable<'l> {
    pub const WORDS: usize = words_of::<Traits>(MAX_BLOCKS);

    pub fn new(memory: &mut Memory<'l>, palette: &Palette<'_>) -> Result<Self, Shortage> {
        let (all, catalog) = (memory.take::<Traits>(MAX_BLOCKS)?, &palette.catalog);
        let table = &mut all[..palette.block_count().min(MAX_BLOCKS)];
        for (traits, id) in table.iter_mut().zip((0..).map_while(BlockId::new)) {
            let (def, style) = (catalog.unnamed_block(id), catalog.style(id));
            let flags = [
                (def.solid, Traits::SOLID),
                (def.opaque, Traits::OPAQUE),
                (def.liquid, Traits::LIQUID),
                (style.shape == BlockShape::Fence, Traits::FENCE),
                (matches!(style.shape, BlockShape::Torch | BlockShape::Ladder), Traits::HUNG),
            ];
            let flags = flags.into_iter().filter(|(is_so, _)| *is_so).map(|(_, flag)| flag);
            traits.0 = flags.sum::<u16>() | u16::from(style.light) << Traits::LIGHT_SHIFT;
        }
        let mut add = |id: BlockId, flags: u16| {
            table
                .get_mut(id.index())
                .filter(|_| id != BlockId::AIR)
                .into_iter()
                .for_each(|it| it.0 |= flags);
        };
        let rules = catalog.game.rules();
        for MaterialDef { block, behaviour, hurts, .. } in rules.table().iter() {
            add(block, behaviour as u16 | if hurts > 0 { Traits::HURTS } else { 0 });
        }
        rules.table().iter().for_each(|LiquidDef { block, .. }| add(block, Traits::FLOWS));
        rules.table().iter().for_each(|CropDef { block, .. }| add(block, Traits::CROP));
        Ok(Self(table))
    }

    #[inline]
    pub fn of(self, block: Block) -> Traits {
        *self.0.get(block.id().index()).unwrap_or(&Traits(Traits::SOLID | Traits::OPAQUE))
    }

    #[inline]
    pub fn is_solid(self, block: Block) -> bool {
        self.of(block).has(Traits::SOLID)
    }

    /// Whether a falling block takes its place.
    pub fn gives_way(self, block: Block) -> bool {
        block == Block::AIR || self.of(block).has(Traits::LIQUID)
    }

    /// The side on which a block needs another, if it does.
    pub fn support_side(self, block: Block) -> Option<Face> {
        let traits = self.of(block);
        let is_hung = traits.has(Traits::HUNG) && block.facing().axis() != 1;
        let side = if is_hung { block.facing().opposite() } else { Face::Down };
        (traits.is(Behaviour::Stands) || traits.has(Traits::CROP)).then_some(side)
    }

    /// Whether `support` holds a block that needs it on this side.
    pub fn holds(self, support: Block, block: Block, side: Face) -> bool {
        if self.of(block).has(Traits::CROP) {
            return self.of(support).is(Behaviour::Soil);
        }
        self.is_solid(support) || side == Face::Down && support.id() == block.id()
    }
}
