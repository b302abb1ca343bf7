//! The parts of a world. Each owns its state, and a job borrows just those that it needs.

use crate::catalog::SavedIds;
use crate::codec::records::CLOCK_BYTES;
use crate::dimension::Dimensions;
use crate::edits::EditTable;
use crate::event::Events;
use crate::records::Records;
use crate::residency::{DimensionView, Loader, LoaderState, Residency};
use crate::save::{Committer, Disk, Ledger, Moment, Part};
use crate::{Budget, DimensionId, StoreError};

pub(crate) struct Parts<'a> {
    /// Declared first, it is built in place when the world is opened, which spares a small stack.
    pub dimensions: Dimensions<'a>,
    pub residency: Residency<'a>,
    pub loader: LoaderState,
    pub edits: EditTable<'a>,
    pub events: Events<'a>,
    pub records: Records<'a>,
    /// The records as they were before the open transaction changed them.
    pub old_records: Records<'a>,
    pub ids: SavedIds<'a>,
    pub ledger: Ledger,
    pub committer: Committer<'a>,
    pub disk: Option<Disk<'a>>,
    pub clock_ms: u64,
    /// No cleared feature is due back before this second of the clock.
    pub next_regrowth: u32,
}

impl<'a> Parts<'a> {
    #[inline]
    pub fn view(&self, id: DimensionId) -> DimensionView<'_, 'a> {
        let landscape = self.dimensions.get(id);
        DimensionView { id, landscape, residency: &self.residency, edits: &self.edits }
    }

    #[inline(never)]
    pub fn loader(&mut self) -> Loader<'_, 'a> {
        Loader {
            state: &mut self.loader,
            residency: &mut self.residency,
            edits: &mut self.edits,
            events: &mut self.events,
            dimensions: &mut self.dimensions,
            disk: self.disk.as_mut(),
            ids: &self.ids,
            schedule: &mut self.committer.schedule,
        }
    }

    /// The play clock in whole seconds, as far as a regrowth's record can count them.
    pub fn clock_seconds(&self) -> u32 {
        (self.clock_ms / 1000).min((u32::MAX >> 1).into()) as u32
    }

    /// Begins a commit, if there is a medium and anything has changed.
    pub fn begin_commit(&mut self, budget: &mut Budget) {
        if let Some(disk) = &self.disk {
            // A chip that was full when it was opened may have room for the clock by now.
            if !self.ledger.has_clock
                && self.ledger.try_take(disk.cost(Part::Clock.into(), CLOCK_BYTES))
            {
                (self.ledger.has_clock, self.committer.schedule.is_clock_ahead) = (true, true);
            }
            self.committer.begin(&self.records, &self.ids, self.clock_ms, budget);
        }
    }

    /// Goes on with the commit under way.
    #[inline(never)]
    pub fn save(&mut self, budget: &mut Budget) -> Result<(), StoreError> {
        let Some(disk) = self.disk.as_mut().filter(|_| self.committer.is_busy()) else {
            return Ok(());
        };
        let free_lists = self.edits.free_lists();
        let moment = &mut Moment {
            disk,
            ledger: &mut self.ledger,
            edits: &mut self.edits,
            ids: &self.ids,
            dimensions: &self.dimensions,
            is_resident: &|key| self.residency.pool.is_resident(key),
        };
        let result = self.committer.run(moment, budget);
        // Trying again after every failed commit could keep the world from ever being loaded.
        let has_made_room = match self.committer.schedule.has_failed {
            true => self.edits.free_lists() > free_lists,
            false => !self.committer.is_busy(),
        };
        if has_made_room {
            self.residency.retry_failed(budget);
        }
        result
    }

    /// Takes the commit under way to its end, without a budget.
    pub fn finish_commit(&mut self) -> Result<(), StoreError> {
        let budget = &mut { Budget::UNLIMITED };
        let result = self.save(budget);
        // After a failure, memory is still to be given back.
        result.and(self.save(budget))
    }
}

/// Only its medium may tie a world to a thread. The desktop's owned world is sound because of that.
const _: fn(Parts<'_>) = |parts| {
    fn is_free(_: impl Send + Sync) {}
    let Parts {
        dimensions,
        residency,
        loader,
        edits,
        events,
        records,
        old_records,
        ids,
        ledger,
        committer,
        disk,
        clock_ms,
        next_regrowth,
    } = parts;
    is_free((dimensions, residency, loader, edits, events, records, old_records, ids, ledger));
    is_free((committer, clock_ms, next_regrowth));
    is_free(disk.map(|Disk { slot, found, medium: _, store }| (slot, found, store)));
};
