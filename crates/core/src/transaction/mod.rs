//! The one way to change a world. A transaction applies each step at once and journals what that
//! replaced. At its end it pays for the sum and announces it, or else puts everything back.

mod blocks;
mod data;
mod mirror;
mod parts;
mod patch;
mod reset;

pub use mirror::{MAX_MIRRORED, MirrorError};
pub(crate) use parts::Parts;
pub(crate) use patch::NewEdits;

use crate::built::{HAS_DIMENSIONS, HAS_UPDATES};
use crate::catalog::{IdMark, Kind};
use crate::chunk_map::ChunkKey;
use crate::codec::records::ORIGIN_BYTES;
use crate::edits::{List, ListId};
use crate::event::{Notice, Subject};
use crate::residency::DimensionView;
use crate::save::{Disk, Part, Place, origin_bytes};
use crate::{ChunkPos, DimensionId, EditError};

/// The lists of names that a change can add to.
const NAMED_KINDS: usize = if HAS_UPDATES { Kind::BOTH.len() } else { 0 };

/// Changes that happen together or not at all; see [`World::batch`](crate::World::batch).
///
/// Reads see the changes so far. Once a call has been refused, so is the whole batch.
pub struct Transaction<'t, 'a> {
    pub(crate) parts: &'t mut Parts<'a>,
    pub(crate) dimension: DimensionId,
    refusal: Option<EditError>,
    /// Whether every step so far puts back what was generated. Only that may use the reserves.
    pub(crate) is_undo: bool,
    has_changed_records: bool,
    /// A bit for each dimension with a changed chunk.
    dimensions: u16,
    /// What the chunks' records have grown by, on the medium and in memory.
    grown_bytes: i32,
    grown_edits: isize,
    /// How far the lists of names reached at the start.
    names: [IdMark; 2],
}

/// What a transaction takes of the medium.
#[derive(Clone, Copy, Default)]
pub(crate) struct Price {
    bytes: i32,
    /// The part of it by which the game's records outgrow their reserve.
    records_bytes: i32,
}

impl<'t, 'a> Transaction<'t, 'a> {
    pub(crate) fn begin(parts: &'t mut Parts<'a>, dimension: DimensionId) -> Self {
        let names = parts.ids.marks();
        let (refusal, is_undo, has_changed_records) = (None, true, false);
        Self {
            parts,
            dimension,
            refusal,
            is_undo,
            has_changed_records,
            dimensions: 0,
            grown_bytes: 0,
            grown_edits: 0,
            names,
        }
    }

    /// Makes one change as a transaction of its own.
    #[inline(never)]
    pub(crate) fn run(
        parts: &mut Parts<'a>,
        dimension: DimensionId,
        change: &mut dyn FnMut(&mut Transaction<'_, 'a>) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let mut transaction = Transaction::begin(parts, dimension);
        change(&mut transaction)?;
        transaction.commit()
    }

    /// Has the following calls act on another dimension.
    pub fn enter(&mut self, dimension: DimensionId) -> Result<(), EditError> {
        if !self.parts.dimensions.has(dimension) {
            return self.note(Err(EditError::NoSuchDimension));
        }
        self.dimension = dimension;
        Ok(())
    }

    /// The dimension that the calls act on, with the changes so far.
    pub fn view(&self) -> DimensionView<'_, 'a> {
        self.parts.view(self.dimension)
    }

    pub(crate) fn key(&self, chunk: ChunkPos) -> ChunkKey {
        ChunkKey::new(self.dimension, chunk)
    }

    /// Remembers a refusal, since the step that met it may be half done.
    pub(crate) fn note<T>(&mut self, result: Result<T, EditError>) -> Result<T, EditError> {
        result.map_err(|error| self.refuse(error))
    }

    #[inline(never)]
    fn refuse(&mut self, error: EditError) -> EditError {
        self.refusal.get_or_insert(error);
        error
    }

    /// Checks that memory and the medium have room for the changes so far.
    #[inline(never)]
    pub(crate) fn admit(&mut self) -> Result<Price, EditError> {
        self.refusal.map_or(Ok(()), Err)?;
        let price = self.parts.disk.as_ref().map_or(Price::default(), |disk| self.price(disk));
        if !self.parts.ledger.has_room(price.bytes, self.is_undo) {
            return Err(EditError::MediumFull);
        }
        while self.grown_edits > 0 && self.parts.edits.is_over_limit(self.is_undo) {
            self.make_room()?;
        }
        Ok(price)
    }

    fn price(&self, disk: &Disk<'_>) -> Price {
        let Parts { ids, records, ledger, dimensions, .. } = &*self.parts;
        let mut price = Price { bytes: self.grown_bytes, records_bytes: 0 };
        if self.has_changed_records {
            let cost = disk.cost(Part::Records.into(), records.bytes().len());
            price.records_bytes = (cost - ledger.records_bytes).max(0);
            price.bytes += price.records_bytes;
        }
        for kind in 0..NAMED_KINDS {
            let (map, old, part) = (&ids.maps[kind], self.names[kind], Part::NAMES[kind]);
            if map.mark != old {
                let cost = |mark| disk.cost(part.into(), map.record_bytes(mark));
                price.bytes += cost(map.mark) - cost(old);
            }
        }
        for dimension in self.unpaid_dimensions() {
            let (origin, scratch) = (dimensions.get(dimension).origin(), &mut [0; ORIGIN_BYTES]);
            for part in Part::OF_TERRAIN {
                let len = origin_bytes(&origin, part, disk.keeps_images(), scratch).len();
                price.bytes += disk.cost(Place::Part(dimension, part), len);
            }
        }
        price
    }

    /// The changed dimensions that the save does not have yet.
    #[inline(always)]
    fn unpaid_dimensions(&self) -> impl Iterator<Item = DimensionId> + use<> {
        let bits = self.dimensions & self.parts.ledger.unpaid_dimensions;
        let end = if HAS_DIMENSIONS { (bits | 1).ilog2() as u8 + 1 } else { 1 };
        (1..end).filter(move |id| bits >> id & 1 != 0).map(DimensionId)
    }

    /// Frees some memory, or refuses.
    pub(crate) fn make_room(&mut self) -> Result<(), EditError> {
        if self.parts.loader().drop_all_idle() {
            Ok(())
        } else if self.parts.committer.is_busy() {
            // A late frame is better than a refusal that a moment's wait would have spared.
            Ok(self.parts.finish_commit()?)
        } else {
            self.parts.committer.schedule.request_for_room();
            Err(EditError::MemoryFull)
        }
    }

    /// Lets the changes stay, unless there is no room for them.
    pub(crate) fn commit(&mut self) -> Result<(), EditError> {
        let price = self.admit()?;
        self.accept(price);
        Ok(())
    }

    /// Pays what was admitted, has the next commit save it, and tells the game.
    #[inline(never)]
    pub(crate) fn accept(&mut self, price: Price) {
        for dimension in self.unpaid_dimensions() {
            self.parts.committer.schedule.touch(dimension, Part::Origin);
        }
        let Parts { ledger, committer, ids, .. } = &mut *self.parts;
        ledger.take(price.bytes);
        ledger.records_bytes += price.records_bytes;
        ledger.unpaid_dimensions &= !self.dimensions;
        if core::mem::take(&mut self.has_changed_records) {
            committer.schedule.touch(DimensionId::FIRST, Part::Records);
        }
        for kind in 0..NAMED_KINDS {
            if core::mem::replace(&mut self.names[kind], ids.maps[kind].mark) != ids.maps[kind].mark
            {
                committer.schedule.touch(DimensionId::FIRST, Part::NAMES[kind]);
            }
        }
        let mut has_emptied = false;
        while let Some(undo) = self.parts.edits.accept_last() {
            has_emptied |= self.parts.edits.len(undo.list()) == 0;
            self.announce(undo.list(), undo.notice);
        }
        (self.grown_bytes, self.grown_edits) = (0, 0);
        if has_emptied {
            self.free_empty_lists();
        }
    }

    fn announce(&mut self, id: ListId, notice: Notice) {
        let Parts { edits, committer, residency, events, .. } = &mut *self.parts;
        let key = edits.key(id);
        edits.list_mut(id).set(List::PINNED, false);
        committer.schedule.touch_list(edits.list_mut(id));
        if matches!(notice.subject(), Subject::Blocks | Subject::Reset) {
            residency.touch(key, notice.area);
        }
        match notice.subject() {
            Subject::Blocks | Subject::Chest => residency.pool.wake(key, notice.area),
            Subject::Reset => residency.pool.forget(key),
            _ => {}
        }
        events.push(key, notice);
        self.parts.loader().note_change(key);
    }

    /// Without a medium no commit comes to free them.
    fn free_empty_lists(&mut self) {
        let Parts { edits, disk: None, .. } = &mut *self.parts else { return };
        for id in edits.ids() {
            if edits.list(id).is(crate::edits::Role::Current) && edits.len(id) == 0 {
                edits.free(id);
            }
        }
    }
}

impl Drop for Transaction<'_, '_> {
    /// Puts back whatever has not been accepted.
    #[inline(never)]
    fn drop(&mut self) {
        let (parts, mut has_reverted) = (&mut *self.parts, false);
        while let Some(undo) = parts.edits.revert_last() {
            parts.edits.list_mut(undo.list()).set(List::PINNED, false);
            has_reverted = true;
        }
        if has_reverted {
            parts.edits.ids().for_each(|id| _ = parts.loader().drop_if_idle(id));
        }
        if self.has_changed_records {
            parts.records.copy_from(&parts.old_records);
        }
        (0..NAMED_KINDS).for_each(|kind| parts.ids.maps[kind].mark = self.names[kind]);
    }
}

impl core::fmt::Debug for Transaction<'_, '_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Transaction").field("dimension", &self.dimension).finish_non_exhaustive()
    }
}
