//! The masks of the chunks that were read last. Nine lit chunks need each, and an edit changes one.

use super::{Stamp, masks::Masks};
use crate::memory::{Memory, Shortage, total_words, words_of};

/// The place of one chunk's masks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CacheSlot(usize);

pub(super) struct Cache<'a> {
    /// For each slot the stamp of what it holds, or 0.
    stamps: &'a mut [u64],
    /// For each slot the last job that used it.
    used: &'a mut [u64],
    masks: &'a mut [Masks],
    slabs: usize,
    job: u64,
}

impl<'a> Cache<'a> {
    pub const fn words(slots: usize, slabs: usize) -> usize {
        total_words(&[words_of::<[u64; 2]>(slots), words_of::<Masks>(slots * slabs)])
    }

    pub fn new(memory: &mut Memory<'a>, slots: usize, slabs: usize) -> Result<Self, Shortage> {
        let (stamps, used) = (memory.take(slots)?, memory.take(slots)?);
        stamps.fill(0);
        used.fill(0);
        Ok(Self { stamps, used, masks: memory.take(slots * slabs)?, slabs, job: 0 })
    }

    pub fn slot_count(&self) -> usize {
        self.stamps.len()
    }

    /// Lets go of the slots that the last job held.
    pub fn begin_job(&mut self) {
        self.job += 1;
    }

    /// Holds the slot that has these blocks, if one does.
    pub fn hold(&mut self, stamp: Stamp) -> Option<CacheSlot> {
        let index = self.stamps.iter().position(|&found| found == stamp.0.get())?;
        self.used[index] = self.job;
        Some(CacheSlot(index))
    }

    /// Holds the slot that has rested longest, to fill it anew.
    pub fn hold_oldest(&mut self) -> CacheSlot {
        let index = (0..self.used.len()).min_by_key(|&index| self.used[index]).unwrap_or(0);
        debug_assert!(self.used[index] < self.job, "a job holds no more slots than there are");
        (self.stamps[index], self.used[index]) = (0, self.job);
        CacheSlot(index)
    }

    pub fn stamp(&self, slot: CacheSlot) -> Option<Stamp> {
        self.stamps[slot.0].try_into().ok().map(Stamp)
    }

    pub fn set_stamp(&mut self, slot: CacheSlot, stamp: Option<Stamp>) {
        self.stamps[slot.0] = stamp.map_or(0, |stamp| stamp.0.get());
    }

    #[inline]
    pub fn slabs(&self, slot: CacheSlot) -> &[Masks] {
        &self.masks[slot.0 * self.slabs..][..self.slabs]
    }

    pub fn slabs_mut(&mut self, slot: CacheSlot) -> &mut [Masks] {
        &mut self.masks[slot.0 * self.slabs..][..self.slabs]
    }
}
