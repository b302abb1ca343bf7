//! What has changed since the last commit, and when the next one is due.

use super::Part;
use crate::DimensionId;
use crate::built::HAS_DIMENSIONS;
use crate::edits::{List, Role};

/// A set of the records that are not chunks.
#[derive(Clone, Copy, Default)]
pub(super) struct PartSet {
    /// A bit for each [`Part`] of the first dimension.
    of_first: u8,
    /// A bit for each other dimension. Their few parts are written together.
    dimensions: u16,
}

impl PartSet {
    pub fn contains(self, dimension: DimensionId, part: Part) -> bool {
        match dimension {
            DimensionId::FIRST => self.of_first & part.bit() != 0,
            _ => {
                HAS_DIMENSIONS
                    && self.dimensions >> dimension.0 & 1 != 0
                    && Part::OF_TERRAIN.contains(&part)
            }
        }
    }

    /// A number above that of every dimension with a part in the set.
    pub fn dimension_end(self) -> u8 {
        if HAS_DIMENSIONS { (self.dimensions | 1).ilog2() as u8 + 1 } else { 1 }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Schedule {
    /// Whether anything has changed since the last commit began, or that one failed.
    pub is_changed: bool,
    is_requested: bool,
    /// Whether the last commit to end has failed.
    pub has_failed: bool,
    /// Whether the clock has moved since the last commit began. That alone starts no autosave.
    pub is_clock_ahead: bool,
    changed: PartSet,
    /// The parts that the commit under way writes.
    pub(super) due: PartSet,
    /// The number of the last commit that was begun. Changes from now on go into the next.
    pub begun: u32,
    /// The number of the last one that became durable.
    durable: u32,
    /// How many have become durable.
    pub finished: u32,
    autosave_ms: u32,
    unload_delay_ms: u32,
    /// Game time until the next commit.
    wait_ms: u32,
}

impl Schedule {
    pub fn new(autosave_ms: u32, unload_delay_ms: u32) -> Self {
        Self { autosave_ms, unload_delay_ms, wait_ms: autosave_ms, ..Self::default() }
    }

    /// Has the next commit write a part.
    pub fn touch(&mut self, dimension: DimensionId, part: Part) {
        match dimension {
            DimensionId::FIRST => self.changed.of_first |= part.bit(),
            _ => self.changed.dimensions |= 1 << dimension.0,
        }
        self.is_changed = true;
    }

    pub fn is_touched(&self, dimension: DimensionId, part: Part) -> bool {
        self.changed.contains(dimension, part)
    }

    /// Has the next commit write a list.
    pub fn touch_list(&mut self, list: &mut List) {
        list.commit = self.begun + 1;
        self.is_changed = true;
    }

    pub fn is_unsaved(&self, list: &List) -> bool {
        list.commit > self.durable
    }

    /// Whether the commit under way writes this list.
    pub(super) fn is_due(&self, list: &List) -> bool {
        self.is_unsaved(list) && list.commit <= self.begun && !list.has(List::FORKED)
    }

    /// Whether a list can be dropped, and read from the save again when it is needed.
    pub fn is_droppable(&self, list: &List) -> bool {
        list.is(Role::Current) && !self.is_unsaved(list) && !list.has(List::PINNED)
    }

    /// Asks for a commit, of the clock if of nothing else.
    pub fn request(&mut self) {
        self.is_requested = true;
        self.is_changed |= self.is_clock_ahead;
    }

    /// Asks for a commit because it frees memory. A medium that has just failed is left in peace.
    pub fn request_for_room(&mut self) {
        self.is_requested |= self.is_changed && !self.has_failed;
    }

    /// Brings the next commit forward, because unsaved edits have gone out of view.
    pub fn start_unload_delay(&mut self) {
        if self.is_changed {
            self.wait_ms = self.wait_ms.min(self.unload_delay_ms);
        }
    }

    /// Lets game time pass, and says whether a commit is due.
    pub fn pass(&mut self, elapsed_ms: u32) -> bool {
        self.wait_ms = self.wait_ms.saturating_sub(elapsed_ms);
        self.is_requested || self.wait_ms == 0
    }

    /// Restarts the wait, and says whether there is anything to write.
    pub(super) fn begin(&mut self) -> bool {
        (self.is_requested, self.wait_ms) = (false, self.autosave_ms);
        if !core::mem::take(&mut self.is_changed) {
            return false;
        }
        self.due = core::mem::take(&mut self.changed);
        if core::mem::take(&mut self.is_clock_ahead) {
            self.due.of_first |= Part::Clock.bit();
        }
        self.begun += 1;
        true
    }

    pub(super) fn end(&mut self, is_durable: bool) {
        self.has_failed = !is_durable;
        if is_durable {
            self.durable = self.begun;
            self.finished += 1;
        } else {
            self.changed.of_first |= self.due.of_first;
            self.changed.dimensions |= self.due.dimensions;
            (self.is_changed, self.wait_ms) = (true, self.autosave_ms);
        }
    }
}
