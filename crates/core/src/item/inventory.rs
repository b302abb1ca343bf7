//! Slots that stack items.

use super::{ItemError, ItemId, ItemStack};
use crate::blueprint::Blueprint;
use crate::catalog::Catalog;
use core::ops::Range;

/// A game's slots under a blueprint's rules. It keeps no state, so make one whenever it is needed.
///
/// No call makes or loses an item, other than by its arguments and its result. What a game update
/// left behind is kept too: a slot may stay fuller than its item now stacks, and an item that the
/// blueprint lacks stacks to 255.
#[derive(Debug)]
pub struct Inventory<'a> {
    pub(super) slots: &'a mut [ItemStack],
    pub(super) catalog: Catalog<'a>,
}

impl<'a> Inventory<'a> {
    /// The inventory that lies in `slots`.
    pub fn new(slots: &'a mut [ItemStack], blueprint: &Blueprint<'a>) -> Self {
        Self::in_catalog(slots, &Catalog::of(*blueprint))
    }

    pub(crate) fn in_catalog(slots: &'a mut [ItemStack], catalog: &Catalog<'a>) -> Self {
        Self { slots, catalog: *catalog }
    }

    /// Its slots.
    pub fn slots(&self) -> &[ItemStack] {
        self.slots
    }

    /// The inventory of those of its slots that lie in `range`: a hotbar, or one slot to aim at.
    pub fn part(&mut self, range: Range<usize>) -> Inventory<'_> {
        let end = range.end.min(self.slots.len());
        Inventory::in_catalog(&mut self.slots[range.start.min(end)..end], &self.catalog)
    }

    /// How many of an item it holds.
    pub fn count(&self, item: ItemId) -> u32 {
        count_in(self.slots, item)
    }

    /// How many more of an item it could take.
    pub fn room_for(&self, item: ItemId) -> u32 {
        let limit = self.limit(item);
        total(self.slots.iter().map(|slot| slot.room_for(item, limit)))
    }

    /// Whether all of `stacks` would fit together.
    pub fn has_room_for(&self, stacks: &[ItemStack]) -> bool {
        let mut empty_slots = self.slots.iter().filter(|slot| slot.is_empty()).count();
        for (index, stack) in stacks.iter().enumerate() {
            let is_first = |&item: &ItemId| count_in(&stacks[..index], item) == 0;
            let Some(item) = stack.item().filter(is_first) else { continue };
            let limit = self.limit(item);
            let begun = self.slots.iter().filter(|slot| !slot.is_empty());
            let topped_up = total(begun.map(|slot| slot.room_for(item, limit)));
            let needed = count_in(stacks, item).saturating_sub(topped_up).div_ceil(limit.into());
            let Some(left) = empty_slots.checked_sub(needed as usize) else { return false };
            empty_slots = left;
        }
        true
    }

    /// Adds the whole stack or none of it: onto begun stacks first, then into the first empty slots.
    pub fn add(&mut self, stack: ItemStack) -> Result<(), ItemError> {
        self.add_all(&[stack])
    }

    /// Adds all of the stacks or none of them.
    pub fn add_all(&mut self, stacks: &[ItemStack]) -> Result<(), ItemError> {
        if !self.has_room_for(stacks) {
            return Err(ItemError::NoRoom);
        }
        for mut stack in stacks.iter().copied() {
            self.fill_from(&mut stack);
        }
        Ok(())
    }

    /// Removes exactly `count` of an item or none, from the last slots first.
    pub fn remove(&mut self, item: ItemId, mut count: u32) -> Result<(), ItemError> {
        if self.count(item) < count {
            return Err(ItemError::NotEnough);
        }
        for slot in self.slots.iter_mut().rev().filter(|slot| slot.item() == Some(item)) {
            count -= u32::from(slot.split_off(count.try_into().unwrap_or(u8::MAX)).count());
        }
        Ok(())
    }

    /// Takes up to `count` items out of a slot.
    pub fn take(&mut self, slot: usize, count: u8) -> Result<ItemStack, ItemError> {
        Ok(self.slot_mut(slot)?.split_off(count))
    }

    /// Puts as much of a stack into a slot as fits, and hands back the rest.
    #[must_use = "the items that did not fit are lost"]
    pub fn put(&mut self, slot: usize, mut stack: ItemStack) -> ItemStack {
        let limit = stack.item().map_or(0, |item| self.limit(item));
        if let Some(slot) = self.slots.get_mut(slot) {
            slot.fill_from(&mut stack, limit);
        }
        stack
    }

    /// Moves up to `count` items from one slot to another, and says how many moved. A whole stack
    /// that is moved onto another kind of item changes places with it.
    pub fn move_within(&mut self, from: usize, to: usize, count: u8) -> Result<u8, ItemError> {
        let (mut source, mut target) = (*self.slot_mut(from)?, *self.slot_mut(to)?);
        let Some(item) = source.item().filter(|_| from != to) else { return Ok(0) };
        let held = source.count();
        if count >= held && target.item().is_some_and(|other| other != item) {
            self.slots.swap(from, to);
            return Ok(held);
        }
        let limit = self.limit(item);
        let mut moving = source.split_off(count.min(target.room_for(item, limit)));
        target.fill_from(&mut moving, limit);
        (self.slots[from], self.slots[to]) = (source, target);
        Ok(held - source.count())
    }

    /// Moves up to `count` items from a slot to wherever they fit in another inventory, and says
    /// how many moved. To aim at one slot, pass that [`part`](Self::part) of it.
    pub fn move_to(
        &mut self,
        slot: usize,
        count: u8,
        other: &mut Inventory<'_>,
    ) -> Result<u8, ItemError> {
        let source = self.slot_mut(slot)?;
        let room = source.item().map_or(0, |item| other.room_for(item));
        let mut moving = source.split_off(room.min(count.into()) as u8);
        let moved = moving.count();
        other.fill_from(&mut moving);
        Ok(moved)
    }

    fn slot_mut(&mut self, slot: usize) -> Result<&mut ItemStack, ItemError> {
        self.slots.get_mut(slot).ok_or(ItemError::NoSuchSlot)
    }

    pub(crate) fn limit(&self, item: ItemId) -> u8 {
        self.catalog.unnamed_item(item).map_or(u8::MAX, |def| def.stack.max(1))
    }

    /// Takes as much of `source` as fits.
    pub(crate) fn fill_from(&mut self, source: &mut ItemStack) {
        let Some(limit) = source.item().map(|item| self.limit(item)) else { return };
        for empty in [false, true] {
            for slot in self.slots.iter_mut().filter(|slot| slot.is_empty() == empty) {
                slot.fill_from(source, limit);
            }
        }
    }
}

fn total(counts: impl Iterator<Item = u8>) -> u32 {
    counts.fold(0, |sum, count| sum.saturating_add(count.into()))
}

fn count_in(stacks: &[ItemStack], item: ItemId) -> u32 {
    total(stacks.iter().filter(|stack| stack.item() == Some(item)).map(|stack| stack.count()))
}
