//! Dropping all of a chunk's edits at once.

use super::{Parts, Transaction};
use crate::codec::Stretch;
use crate::edits::{List, Role, Section};
use crate::event::{Notice, Subject};
use crate::residency::Purpose;
use crate::save::Place;
use crate::{ChunkPos, EditError, StoreError};

impl Transaction<'_, '_> {
    /// Drops all of a chunk's edits but its cleared features, which it shares with its neighbours.
    ///
    /// A chunk may have more edits than memory holds, let alone the journal. So this is the only step
    /// of its transaction, and takes effect at once.
    pub(crate) fn strip_chunk(&mut self, chunk: ChunkPos) -> Result<(), EditError> {
        let key = self.key(chunk);
        if self
            .parts
            .edits
            .find(key)
            .is_some_and(|id| self.parts.committer.awaits(id, &self.parts.edits))
        {
            self.parts.finish_commit()?;
        }
        let (id, is_damaged) = match self.fetch(key, Purpose::Reset) {
            Err(EditError::Save(StoreError::Damaged)) => (self.stand_in_for_damaged(chunk)?, true),
            fetched => (fetched?, false),
        };
        let Parts { edits, ids, disk, ledger, .. } = &mut *self.parts;
        let (marks, len) = (edits.edits(id).find(Section::Cleared.keys()), edits.len(id));
        let is_whole = edits.list(id).is(Role::Current);
        let old_bytes = edits.list(id).bytes;
        if is_whole && marks.len() == len {
            return Ok(());
        } else if !is_whole && !is_damaged && old_bytes == 0 {
            edits.free(id);
            return Ok(());
        } else if !is_whole {
            edits.publish(id);
        }
        edits.splice(id, marks.end..len, 0);
        edits.splice(id, 0..marks.start, 0);
        if let Some(disk) = disk {
            let bytes = Stretch::WHOLE.bytes(&edits.edits(id), ids);
            let cost = |bytes: u32| disk.cost(Place::Chunk(key), bytes as usize);
            ledger.take(cost(bytes) - cost(old_bytes));
            edits.list_mut(id).bytes = bytes;
            edits.list_mut(id).set(List::ESTIMATED, false);
        }
        self.announce(id, Notice::of_chunk(Subject::Reset));
        self.free_empty_lists();
        Ok(())
    }

    /// An empty list that stands for a record which cannot be read.
    fn stand_in_for_damaged(&mut self, chunk: ChunkPos) -> Result<crate::edits::ListId, EditError> {
        let key = self.key(chunk);
        while self.parts.edits.free_lists() == 0 || self.parts.edits.places_to_load() == 0 {
            self.make_room()?;
        }
        let bytes = self.parts.disk.as_mut().map_or(Ok(0), |disk| disk.len_of(key.into()))?;
        let id = self.parts.edits.create(key, 0);
        self.parts.edits.list_mut(id).bytes = bytes as u32;
        Ok(id)
    }
}
