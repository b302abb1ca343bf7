//! The contents of one slot.

use super::ItemId;
use bytemuck::{Pod, Zeroable};

/// Some items of one kind, or nothing. Four bytes; all zeros is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct ItemStack {
    item: u16,
    count: u8,
    padding: u8,
}

impl ItemStack {
    /// Nothing.
    pub const EMPTY: Self = Self { item: 0, count: 0, padding: 0 };

    /// So many of an item. A count of 0 gives [`Self::EMPTY`].
    pub const fn new(item: ItemId, count: u8) -> Self {
        if count == 0 { Self::EMPTY } else { Self { item: item.0, count, padding: 0 } }
    }

    /// The kind of item, unless it is empty.
    pub const fn item(self) -> Option<ItemId> {
        if self.is_empty() { None } else { Some(ItemId(self.item)) }
    }

    /// How many it holds.
    pub const fn count(self) -> u8 {
        self.count
    }

    /// Whether it holds nothing.
    pub const fn is_empty(self) -> bool {
        self.count == 0
    }

    /// Takes up to `count` items off it.
    pub(super) fn split_off(&mut self, count: u8) -> Self {
        let (item, taken) = (ItemId(self.item), count.min(self.count));
        *self = Self::new(item, self.count - taken);
        Self::new(item, taken)
    }

    /// How many of an item it could take, where `limit` fit in a slot.
    pub(super) fn room_for(self, item: ItemId, limit: u8) -> u8 {
        if self.is_empty() || self.item == item.0 { limit.saturating_sub(self.count) } else { 0 }
    }

    /// Moves as many items from `source` onto it as fit.
    pub(super) fn fill_from(&mut self, source: &mut Self, limit: u8) {
        let moved = source.split_off(self.room_for(ItemId(source.item), limit));
        if let Some(item) = moved.item() {
            *self = Self::new(item, self.count + moved.count);
        }
    }
}
