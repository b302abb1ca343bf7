//! What the rules of a living world keep at a block: times, and the entities that are saved there.

use super::edit::{Edit, Memo, Section};
use crate::item::ItemId;
use crate::{LocalColumn, LocalPos};
use core::ops::Range;

#[cfg_attr(not(feature = "life"), allow(dead_code))]
impl Memo {
    /// When a crop was planted, in steps of [`Self::PLANTED_SECONDS`].
    pub const PLANTED: u8 = 0;
    /// How many columns of its crown a tree has grown.
    pub const CROWN: u8 = 1;
    /// The second at which a furnace began on its next item.
    pub const SMELTING: u8 = 2;
    /// How many more items the fuel that it has taken will smelt.
    pub const EMBERS: u8 = 3;
    /// The second at which each of the game's timers is due.
    pub const TIMERS: Range<u8> = 16..32;
    /// The second from which a spawn point has its creature again. This part and those after it
    /// outlast their block.
    pub const VACANT: u8 = 32;
    /// From here on each entity has four parts: an item, or else a creature, and two of the game's data.
    pub const FIRST_ENTITY: u8 = 64;

    pub const PLANTED_SECONDS: u32 = 16;
    /// A planting time has so many bits, so that its token fits a varint of 32.
    pub const PLANTED_BITS: u32 = 29;

    /// Whether the two middle bytes of its value are an item's id, as a stack's are.
    pub const fn names_item(self) -> bool {
        self.part >= Self::FIRST_ENTITY && self.part & 3 < 2
    }

    /// The same memo under the id that `translate` gives its item, if it names one.
    pub fn map_item(self, translate: impl FnOnce(ItemId) -> u16) -> Self {
        if !self.names_item() {
            return self;
        }
        let item = translate(ItemId((self.value >> 8) as u16));
        Self { value: self.value & 0xff00_00ff | u32::from(item) << 8, ..self }
    }

    /// The keys of some parts at one block.
    pub const fn keys(at: LocalPos, first: u8, last: u8) -> Range<u32> {
        let column = at.column.index() as u8;
        Section::Life.key([column, at.y, first])..Section::Life.key([column, at.y, last]) + 1
    }

    /// The keys of a column's memos from this y up.
    pub const fn keys_from(at: LocalPos) -> Range<u32> {
        Self::keys(at, 0, 0).start..Section::Life.column_keys(at.column).end
    }

    /// What an edit says, if it is a memo.
    #[inline]
    pub const fn of(Edit { key, value }: Edit) -> Option<Self> {
        let [section, column, y, part] = key.to_be_bytes();
        let at = LocalColumn::from_index(column).at(y);
        if section == Section::Life as u8 { Some(Self { at, part, value }) } else { None }
    }
}
