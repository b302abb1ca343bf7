//! The wire carries the host's ids. A client whose tables differ translates them, by name.

use terrella::item::{ItemId, ItemStack};
use terrella::mirror::Shared;
use terrella::{Block, BlockId};

/// What each kind has for an id without a name.
const UNKNOWN: [u16; 2] = [BlockId::COUNT as u16 - 1, u16::MAX - 1];

/// The ids of blocks, or of items.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct IdMap<'a> {
    /// The ids below this are the same on both sides.
    pub same: u16,
    /// The client's id for each of the host's after those.
    pub rest: &'a [u16],
}

impl IdMap<'_> {
    fn own(&self, host: u16) -> Option<u16> {
        host.checked_sub(self.same)
            .map_or(Some(host), |index| self.rest.get(usize::from(index)).copied())
    }

    fn hosts(&self, own: u16) -> Option<u16> {
        let listed = || {
            self.rest.iter().position(|&id| id == own).map(|at| self.same.wrapping_add(at as u16))
        };
        if own < self.same { Some(own) } else { listed() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    FromHost,
    ToHost,
}

/// The maps of blocks and of items.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ids<'a>(pub [IdMap<'a>; 2]);

impl Ids<'_> {
    /// Those of the host itself.
    pub const SAME: Self = Self([IdMap { same: u16::MAX, rest: &[] }; 2]);

    pub const fn unknown(kind: usize) -> u16 {
        UNKNOWN[kind]
    }

    fn id(&self, kind: usize, way: Way, id: u16) -> u16 {
        let map = &self.0[kind];
        if way == Way::FromHost { map.own(id) } else { map.hosts(id) }.unwrap_or(UNKNOWN[kind])
    }

    pub fn block(&self, way: Way, block: Block) -> Block {
        block.with_id(Block::from_bits(self.id(0, way, block.id().index() as u16)).id())
    }

    pub fn item(&self, way: Way, item: ItemId) -> ItemId {
        ItemId(self.id(1, way, item.0))
    }

    pub fn stack(&self, way: Way, stack: ItemStack) -> ItemStack {
        let translated =
            |item| ItemStack::new(self.item(way, item), stack.count()).with_wear(stack.wear());
        stack.item().map_or(ItemStack::EMPTY, translated)
    }

    pub fn edit(&self, way: Way, edit: Shared) -> Shared {
        match edit {
            Shared::Run { column, first, last, block } => {
                Shared::Run { column, first, last, block: self.block(way, block) }
            }
            Shared::Stack(key, stack) => Shared::Stack(key, self.stack(way, stack)),
            Shared::Plain(..) => edit,
        }
    }
}
