//! The names and ids of blocks and items.
//!
//! Everything in memory carries the game's ids. A save has ids of its own, which never change, so
//! an update of the game rewrites nothing. [`SavedIds`] translates where bytes are read and written.

mod build;
pub(crate) mod list;
mod saved;
mod spelling;

pub(crate) use build::{Entry, Sources};
pub(crate) use saved::{Floor, IdMap, IdMark, SavedBlock, SavedIds, SavedItem, TooManyNames};

use crate::blueprint::{BlockDef, BlockStyle, Blueprint, EntityKind, ItemDef, ItemId};
use crate::built::HAS_UPDATES;
use crate::{BlockId, BlockShape};
use bytemuck::{Pod, Zeroable};

/// What a block is when nothing but its name is known.
const STRANGER: BlockDef<'static> = BlockDef {
    name: "unknown",
    colour: [0x80; 3],
    solid: true,
    opaque: true,
    liquid: false,
    drop: None,
    entity: EntityKind::None,
};

/// The two things that have names and ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Block,
    Item,
}

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Block, Self::Item];

    /// The id of whatever has lost its name. Every other id is lower.
    pub const fn unknown(self) -> u16 {
        match self {
            Self::Block => BlockId::COUNT as u16 - 1,
            Self::Item => u16::MAX - 1,
        }
    }

    pub fn rows(self, blueprint: &Blueprint<'_>) -> usize {
        match self {
            Self::Block => blueprint.blocks().len(),
            Self::Item => blueprint.items().len(),
        }
    }

    #[inline(never)]
    pub fn name<'a>(self, blueprint: &Blueprint<'a>, row: usize) -> Option<&'a str> {
        match self {
            Self::Block => blueprint.blocks().get(row).map(|block| block.name),
            Self::Item => blueprint.items().get(row).map(|item| item.name),
        }
    }
}

/// A block or item that the game's own blueprint lacks.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Extra {
    name_start: u32,
    /// The item that a block drops or the block that an item places, or [`Extra::NO_LINK`].
    link: u16,
    name_len: u8,
    /// An item's stack limit, or a block's light and shape as a blueprint stores them.
    detail: u8,
    colour: [u8; 3],
    /// A block's [`EntityKind`] in the low bits, under the flags below.
    traits: u8,
}

impl Extra {
    const NO_LINK: u16 = u16::MAX;
    const SOLID: u8 = 1 << 7;
    const OPAQUE: u8 = 1 << 6;
    const LIQUID: u8 = 1 << 5;
    const BLENDED: u8 = 1 << 4;

    fn link(&self) -> Option<u16> {
        (self.link != Self::NO_LINK).then_some(self.link)
    }
}

/// Every block and item of a world: the rows of the game's blueprint, and after them those that
/// only another dimension or the save has. It never changes, so copies can go to other threads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Catalog<'a> {
    pub game: Blueprint<'a>,
    extras: [&'a [Extra]; 2],
    names: &'a [u8],
}

impl<'a> Catalog<'a> {
    /// The catalog of one blueprint alone.
    pub const fn of(game: Blueprint<'a>) -> Self {
        Self { game, extras: [&[]; 2], names: &[] }
    }

    pub fn count(&self, kind: Kind) -> usize {
        kind.rows(&self.game) + self.extras(kind).len()
    }

    /// Whether the save has more kinds of block than there are ids, so that some read as unknown.
    pub fn is_overfull(&self) -> bool {
        HAS_UPDATES && self.count(Kind::Block) >= Kind::Block.unknown().into()
    }

    #[inline(always)]
    fn extras(&self, kind: Kind) -> &'a [Extra] {
        if HAS_UPDATES { self.extras[kind as usize] } else { &[] }
    }

    fn extra(&self, kind: Kind, id: usize) -> Option<&'a Extra> {
        self.extras(kind).get(id.checked_sub(kind.rows(&self.game))?)
    }

    #[inline(never)]
    pub fn name(&self, kind: Kind, id: usize) -> Option<&'a str> {
        let Some(extra) = self.extra(kind, id) else { return kind.name(&self.game, id) };
        let bytes = self.names.get(extra.name_start as usize..)?.get(..extra.name_len.into())?;
        core::str::from_utf8(bytes).ok()
    }

    /// The id of this name, or failing that of another spelling of it.
    #[inline(never)]
    pub fn id(&self, kind: Kind, name: &str) -> Option<u16> {
        let mut other_spelling = None;
        for id in 0..self.count(kind) {
            match self.name(kind, id)? {
                known if known == name => return Some(id as u16),
                known if spelling::is_same(known, name) => _ = other_spelling.get_or_insert(id),
                _ => {}
            }
        }
        other_spelling.map(|id| id as u16)
    }

    pub fn block(&self, id: BlockId) -> BlockDef<'a> {
        let name = self.name(Kind::Block, id.index()).unwrap_or(STRANGER.name);
        BlockDef { name, ..self.unnamed_block(id) }
    }

    /// The same, more quickly, for a caller that does not need the name.
    #[inline(never)]
    pub fn unnamed_block(&self, id: BlockId) -> BlockDef<'a> {
        if let Some(block) = self.game.blocks().unnamed().get(id.index()) {
            return block;
        }
        self.extra(Kind::Block, id.index()).map_or(STRANGER, |extra| BlockDef {
            name: "",
            colour: extra.colour,
            solid: extra.traits & Extra::SOLID != 0,
            opaque: extra.traits & Extra::OPAQUE != 0,
            liquid: extra.traits & Extra::LIQUID != 0,
            drop: extra.link().map(ItemId),
            entity: EntityKind::ALL[usize::from(extra.traits & (Extra::BLENDED - 1))],
        })
    }

    /// A block's light and form. One that the game's blueprint lacks swings to nothing here.
    #[inline(never)]
    pub fn style(&self, id: BlockId) -> BlockStyle {
        let mut style = match self.extra(Kind::Block, id.index()) {
            None => self.game.block_style(id),
            Some(extra) => BlockStyle {
                blended: extra.traits & Extra::BLENDED != 0,
                ..BlockStyle::from_row([extra.detail, 0, 0])
            },
        };
        // Only a builder checks this, and bytes may come from elsewhere.
        if style.shape != BlockShape::Cube {
            let block = self.unnamed_block(id);
            if id == BlockId::AIR || block.opaque || block.liquid {
                style.shape = BlockShape::Cube;
            }
        }
        style
    }

    /// What an item is, without its name.
    pub fn unnamed_item(&self, id: ItemId) -> Option<ItemDef<'a>> {
        self.game.items().unnamed().get(id.index()).or_else(|| {
            let extra = self.extra(Kind::Item, id.index())?;
            let places = extra.link().and_then(|block| BlockId::new(block.into()));
            Some(ItemDef { name: "", stack: extra.detail, places })
        })
    }

    /// The game's id for each row of a blueprint's table, or nothing where they are all the same.
    pub fn map_rows(
        &self,
        kind: Kind,
        blueprint: &Blueprint<'_>,
        memory: &mut crate::memory::Memory<'a>,
    ) -> Result<&'a [u16], crate::memory::Shortage> {
        let rows = kind.rows(blueprint);
        let is_in_place = |row| kind.name(blueprint, row) == self.name(kind, row);
        if (0..rows).all(is_in_place) {
            return Ok(&[]);
        }
        let ids = memory.take(rows)?;
        for (row, id) in ids.iter_mut().enumerate() {
            let found = kind.name(blueprint, row).and_then(|name| self.id(kind, name));
            *id = found.unwrap_or(kind.unknown());
        }
        Ok(ids)
    }
}
