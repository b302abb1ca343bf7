//! Gathers the blocks and items that a game's blueprint lacks into a catalog.

use super::{Catalog, Extra, Kind, STRANGER, list};
use crate::BlockId;
use crate::blueprint::{BlockDef, BlockStyle, Blueprint, ItemId};
use crate::memory::{Memory, Shortage};
use bytemuck::Zeroable;

/// A block or item that a world may meet.
#[derive(Clone, Copy)]
pub(crate) enum Entry<'e> {
    Block(BlockDef<'e>, BlockStyle),
    /// An item's name and stack limit.
    Item(&'e str, u8),
}

impl<'e> Entry<'e> {
    fn kind_and_name(&self) -> (Kind, &'e str) {
        match *self {
            Self::Block(block, _) => (Kind::Block, block.name),
            Self::Item(name, _) => (Kind::Item, name),
        }
    }

    /// Visits every row of a blueprint.
    pub fn each_of_blueprint(blueprint: &Blueprint<'_>, visit: &mut dyn FnMut(Entry<'_>)) {
        for (row, block) in blueprint.blocks().iter().enumerate() {
            visit(Entry::Block(block, BlockStyle::from_row(blueprint.style_row(row))));
        }
        blueprint.items().iter().for_each(|item| visit(Entry::Item(item.name, item.stack)));
    }

    /// Visits every name of a save's list.
    pub fn each_of_list(kind: Kind, saved: &[u8], visit: &mut dyn FnMut(Entry<'_>)) {
        for name in list::names(saved) {
            visit(match kind {
                Kind::Block => Entry::Block(BlockDef { name, ..STRANGER }, BlockStyle::PLAIN),
                Kind::Item => Entry::Item(name, u8::MAX),
            });
        }
    }
}

/// Where the rest of a catalog comes from.
pub(crate) trait Sources {
    /// Visits every block and item. Of several with one name, the first counts.
    fn each_entry(&self, visit: &mut dyn FnMut(Entry<'_>));

    /// Visits the blueprints whose drops and placed blocks hold: those that the game brings.
    fn each_current(&self, visit: &mut dyn FnMut(&Blueprint<'_>));
}

/// The tables of a catalog, while they are being filled.
struct Builder<'a> {
    game: Blueprint<'a>,
    extras: [&'a mut [Extra]; 2],
    counts: [usize; 2],
    names: &'a mut [u8],
    names_len: usize,
}

impl Builder<'_> {
    fn so_far(&self) -> Catalog<'_> {
        let extras = [0, 1].map(|kind| &self.extras[kind][..self.counts[kind]]);
        Catalog { game: self.game, extras, names: self.names }
    }

    fn add(&mut self, entry: Entry<'_>) {
        let (kind, name) = entry.kind_and_name();
        let catalog = self.so_far();
        if catalog.count(kind) >= kind.unknown().into() || catalog.id(kind, name).is_some() {
            return;
        }
        let (name_start, name_len) = (self.names_len as u32, name.len() as u8);
        let mut extra = Extra { name_start, name_len, link: Extra::NO_LINK, ..Extra::zeroed() };
        match entry {
            Entry::Item(_, stack) => extra.detail = stack,
            Entry::Block(block, style) => {
                let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
                extra.colour = block.colour;
                [extra.detail, ..] = style.to_row();
                extra.traits = block.entity as u8
                    | flag(block.solid, Extra::SOLID)
                    | flag(block.opaque, Extra::OPAQUE)
                    | flag(block.liquid, Extra::LIQUID)
                    | flag(style.blended, Extra::BLENDED);
            }
        }
        self.names[self.names_len..][..name.len()].copy_from_slice(name.as_bytes());
        self.names_len += name.len();
        self.extras[kind as usize][self.counts[kind as usize]] = extra;
        self.counts[kind as usize] += 1;
    }

    /// Gives an extra the drop or the placed block that a blueprint has for it, unless it has one.
    fn link(&mut self, kind: Kind, blueprint: &Blueprint<'_>, row: usize) -> Option<()> {
        let (other, target) = match kind {
            Kind::Block => (Kind::Item, blueprint.blocks().get(row)?.drop.map(ItemId::index)?),
            Kind::Item => (Kind::Block, blueprint.items().get(row)?.places.map(BlockId::index)?),
        };
        let catalog = self.so_far();
        let id = usize::from(catalog.id(kind, kind.name(blueprint, row)?)?);
        let index = id.checked_sub(kind.rows(&self.game))?;
        let target = catalog.id(other, other.name(blueprint, target)?)?;
        let extra = &mut self.extras[kind as usize][index];
        extra.link = extra.link().unwrap_or(target);
        Some(())
    }
}

impl<'a> Catalog<'a> {
    /// The game's blueprint with all that `sources` add to it. That takes no memory if they add nothing.
    #[inline(never)]
    pub fn build(
        game: Blueprint<'a>,
        sources: &dyn Sources,
        memory: &mut Memory<'a>,
    ) -> Result<Self, Shortage> {
        let (alone, mut most, mut name_bytes) = (Self::of(game), [0; 2], 0);
        sources.each_entry(&mut |entry| {
            let (kind, name) = entry.kind_and_name();
            if alone.id(kind, name).is_none() {
                most[kind as usize] += 1;
                name_bytes += name.len();
            }
        });
        let extras = [memory.take(most[0])?, memory.take(most[1])?];
        let names = memory.take(name_bytes)?;
        let mut builder = Builder { game, extras, counts: [0; 2], names, names_len: 0 };
        sources.each_entry(&mut |entry| builder.add(entry));
        sources.each_current(&mut |blueprint| {
            for kind in Kind::BOTH {
                (0..kind.rows(blueprint)).for_each(|row| _ = builder.link(kind, blueprint, row));
            }
        });
        let Builder { extras: [blocks, items], counts, names, .. } = builder;
        Ok(Self { game, extras: [&blocks[..counts[0]], &items[..counts[1]]], names })
    }
}
