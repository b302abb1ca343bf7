//! The contents of one slot.

use super::ItemId;
use bytemuck::{Pod, Zeroable};

/// Some items of one kind, or nothing. Four bytes; all zeros is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct ItemStack {
    item: u16,
    count: u8,
    wear: u8,
}

impl ItemStack {
    /// An empty slot.
    pub const EMPTY: Self = Self { item: 0, count: 0, wear: 0 };

    /// So many of an item. A count of 0 gives [`Self::EMPTY`].
    pub const fn new(item: ItemId, count: u8) -> Self {
        if count == 0 { Self::EMPTY } else { Self { item: item.0, count, wear: 0 } }
    }

    /// The kind of item, unless it is empty.
    pub const fn item(self) -> Option<ItemId> {
        if self.is_empty() { None } else { Some(ItemId(self.item)) }
    }

    /// How many it holds.
    pub const fn count(self) -> u8 {
        self.count
    }

    /// How often its one item, a tool, has been used.
    pub const fn wear(self) -> u8 {
        // A stack that was cast from a game's bytes may have anything there.
        if self.count == 1 { self.wear } else { 0 }
    }

    /// This stack with another wear. Only a single item has any.
    #[must_use]
    pub const fn with_wear(self, wear: u8) -> Self {
        Self { wear: if self.count == 1 { wear } else { 0 }, ..self }
    }

    /// The wear, the item and the count, from the highest bits down.
    pub(crate) const fn bits(self) -> u32 {
        (self.wear() as u32) << 24 | (self.item as u32) << 8 | self.count as u32
    }

    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self { item: (bits >> 8) as u16, count: bits as u8, wear: (bits >> 24) as u8 }
    }

    /// The same stack under the id that `translate` gives its item.
    pub(crate) fn map_item(self, translate: impl FnOnce(ItemId) -> u16) -> Self {
        self.item().map_or(self, |item| Self { item: translate(item), ..self })
    }

    /// Whether it holds nothing.
    pub const fn is_empty(self) -> bool {
        self.count == 0
    }

    /// Takes up to `count` items off it.
    pub(crate) fn split_off(&mut self, count: u8) -> Self {
        let (item, taken) = (ItemId(self.item), count.min(self.count));
        let wear = self.wear();
        *self = Self::new(item, self.count - taken).with_wear(wear);
        Self::new(item, taken).with_wear(wear)
    }

    /// How many of an item it could take, where `limit` fit in a slot.
    pub(super) fn room_for(self, item: ItemId, limit: u8) -> u8 {
        if self.is_empty() || self.item == item.0 { limit.saturating_sub(self.count) } else { 0 }
    }

    /// Moves as many items from `source` onto it as fit.
    pub(crate) fn fill_from(&mut self, source: &mut Self, limit: u8) {
        let moved = source.split_off(self.room_for(ItemId(source.item), limit));
        if let Some(item) = moved.item() {
            *self = Self::new(item, self.count + moved.count).with_wear(moved.wear);
        }
    }
}
