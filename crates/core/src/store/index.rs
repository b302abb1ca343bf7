//! Where each key's latest record lies: a hash table with linear probing in the caller's memory.

use super::{Key, log::Place};
use crate::Budget;
use bytemuck::{Pod, Zeroable};

/// One slot of the store's index. What it holds when it is lent does not matter.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct IndexEntry {
    key: [u32; 2],
    /// 0 in a free slot, since no record lies at the start of a bank.
    at: u32,
    bytes: u32,
}

impl IndexEntry {
    /// An all-zero entry, for a `static` array.
    pub const EMPTY: Self = Self { key: [0; 2], at: 0, bytes: 0 };
}

/// How many entries index so many keys. With fewer the store stays right, but has to search the
/// log for every key that it does not find in the index.
pub const fn index_entries(keys: usize) -> usize {
    keys.saturating_add(keys.div_ceil(3))
}

const HASH_UNITS: u32 = 4;
const PROBE_UNITS: u32 = 1;

pub(super) struct Index<'a> {
    entries: &'a mut [IndexEntry],
    keys: usize,
    /// Whether a key that is missing here is missing from the log too.
    pub is_complete: bool,
    /// XORed into positions, so that they all change banks at once after a compaction.
    pub bank_flip: u32,
}

impl<'a> Index<'a> {
    pub const fn new(entries: &'a mut [IndexEntry]) -> Self {
        Self { entries, keys: 0, is_complete: true, bank_flip: 0 }
    }

    /// Frees a batch of slots, and says where to go on.
    pub fn clear_from(&mut self, slot: usize, budget: &mut Budget) -> Option<usize> {
        const BATCH: usize = 32;
        (self.keys, self.is_complete) = (0, true);
        self.entries.iter_mut().skip(slot).take(BATCH).for_each(|entry| entry.at = 0);
        budget.spend(8);
        Some(slot + BATCH).filter(|&next| next < self.entries.len())
    }

    fn home(&self, [low, high]: [u32; 2]) -> usize {
        let mixed = (low ^ high.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0x9E37_79B1);
        let hash = (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35);
        ((u64::from(hash) * u64::from(self.entries.len() as u32)) >> 32) as usize
    }

    fn after(&self, slot: usize) -> usize {
        if slot + 1 < self.entries.len() { slot + 1 } else { 0 }
    }

    /// The key's slot, or the free one that it would take. A quarter of the slots stay free.
    fn slot(&self, key: Key, budget: &mut Budget) -> usize {
        let mut slot = self.home(key.0);
        budget.spend(HASH_UNITS);
        while self.entries.get(slot).is_some_and(|entry| entry.at != 0 && Key(entry.key) != key) {
            slot = self.after(slot);
            budget.spend(PROBE_UNITS);
        }
        slot
    }

    pub fn get(&self, key: Key, budget: &mut Budget) -> Option<Place> {
        let entry = self.entries.get(self.slot(key, budget)).filter(|entry| entry.at != 0)?;
        Some(Place { key, at: entry.at ^ self.bank_flip, bytes: entry.bytes })
    }

    pub fn insert(&mut self, place: Place, budget: &mut Budget) {
        let has_room = self.keys < self.entries.len() - self.entries.len().div_ceil(4);
        match self.entries.get_mut(self.slot(place.key, budget)) {
            Some(entry) if entry.at != 0 || has_room => {
                self.keys += usize::from(entry.at == 0);
                let at = place.at ^ self.bank_flip;
                *entry = IndexEntry { key: place.key.0, at, bytes: place.bytes };
            }
            _ => self.is_complete = false,
        }
    }

    pub fn remove(&mut self, key: Key, budget: &mut Budget) {
        let mut hole = self.slot(key, budget);
        if self.entries.get(hole).is_none_or(|entry| entry.at == 0) {
            return;
        }
        self.keys -= 1;
        // Entries that probed past the hole move back into it, so that no search stops short.
        let mut slot = self.after(hole);
        while self.entries[slot].at != 0 {
            let home = self.home(self.entries[slot].key);
            if slot.wrapping_sub(home) >= slot.wrapping_sub(hole) {
                self.entries[hole] = self.entries[slot];
                hole = slot;
            }
            slot = self.after(slot);
            budget.spend(HASH_UNITS);
        }
        self.entries[hole].at = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_advised_size_holds_its_keys_and_removal_hides_no_other() {
        let budget = &mut Budget::new(0);
        let place = |id: u32| Place { key: Key::new(1, id), at: 32 + id, bytes: id };
        for keys in 0..70 {
            let mut entries = vec![IndexEntry::EMPTY; index_entries(keys as usize)];
            let mut index = Index::new(&mut entries);
            (0..keys).for_each(|id| index.insert(place(id), budget));
            assert!(index.is_complete);
            for removed in 0..keys {
                index.remove(place(removed).key, budget);
                for id in 0..keys {
                    assert_eq!(index.get(place(id).key, budget), (id > removed).then(|| place(id)));
                }
            }
        }
    }
}
