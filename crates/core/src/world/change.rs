//! Accepting or refusing a change. Its memory and its bytes on the medium are taken when it is
//! accepted, so a commit never fails for want of room.

use super::config::UNDO_EDITS;
use super::disk::{Disk, Part, chunk_key};
use super::names::Table;
use super::saving::Saving;
use super::{EditError, Records, World};
use crate::ChunkPos;
use crate::blueprint::Blueprint;
use crate::codec::records::ORIGIN_BYTES;
use crate::codec::{Edit, Edits, chunk_bytes, chunk_bytes_after};
use crate::store::{Key, StoreError};
use crate::stream::Role;
use core::ops::Range;

/// Bytes of the medium that only undoing may use.
const UNDO_BYTES: i32 = 32;

/// The room on the medium, as it will be when all accepted changes are saved.
#[derive(Clone, Copy, Default)]
pub(super) struct Ledger {
    free_bytes: i32,
    /// What is set aside for the game's records.
    records_bytes: i32,
    /// How much of each list of names is saved, or due to be.
    pub names_bytes: [usize; 2],
}

impl Ledger {
    /// Sets room aside for what opening has left to be written, and for the game's records.
    #[inline(never)]
    pub fn open(
        &mut self,
        disk: &mut Disk<'_>,
        saving: &Saving,
        terrain: &Blueprint<'_>,
        records: &Records<'_>,
    ) -> Result<(), StoreError> {
        let mut free_bytes = disk.store.capacity_bytes() as i32 - disk.store.used_bytes() as i32;
        let least_bytes = free_bytes.min(0);
        let half_bytes = free_bytes / 2 + (disk.store.used_bytes() / 2) as i32;
        for part in Part::ALL {
            let saved = disk.len_of(part)?.map_or(0, |len| disk.cost(part.key(), len));
            let len = match part {
                Part::Origin => ORIGIN_BYTES,
                Part::Definition => terrain.definition().len(),
                Part::BlockNames => self.names_bytes[0],
                Part::Records => records.bytes().len(),
                Part::Images => disk.kept_images(terrain).len(),
                Part::ItemNames => self.names_bytes[1],
            };
            let cost =
                if saving.is_touched(part) && len > 0 { disk.cost(part.key(), len) } else { saved };
            free_bytes -= cost - saved;
            if part == Part::Records {
                self.records_bytes = cost;
            }
        }
        if free_bytes < least_bytes {
            return Err(StoreError::Full);
        }
        // A desktop's reserve would leave no room for edits on the image of a handheld's chip.
        let wanted =
            disk.cost(Part::Records.key(), records.capacity()).min(half_bytes) - self.records_bytes;
        let reserved = wanted.min(free_bytes - UNDO_BYTES).max(0);
        self.records_bytes += reserved;
        self.free_bytes = free_bytes - reserved;
        Ok(())
    }

    pub fn room_for_edits(&self) -> u32 {
        (self.free_bytes - UNDO_BYTES).max(0) as u32
    }

    fn has_room(&self, bytes: i32, is_undo: bool) -> bool {
        bytes <= 0 || bytes <= self.free_bytes - if is_undo { 0 } else { UNDO_BYTES }
    }
}

/// Edits that take the place of a chunk's edits with these keys.
pub(super) struct Patch<'p> {
    pub chunk: ChunkPos,
    pub keys: Range<u32>,
    pub new: &'p [Edit],
}

/// What a change takes.
#[derive(Clone, Copy, Default)]
struct Need {
    edits: isize,
    lists: usize,
    /// The same for the copies that keep the commit under way at its moment.
    copied_edits: isize,
    copied_lists: usize,
    bytes: i32,
}

impl World<'_> {
    /// What a record takes of the medium.
    fn cost(&self, key: Key, len: usize) -> i32 {
        self.disk.as_ref().map_or(0, |disk| disk.cost(key, len))
    }

    /// Takes room for the game's records at this length, if more than their reserve is needed.
    pub(super) fn reserve_records(&mut self, len: usize) -> Result<(), EditError> {
        let more = (self.cost(Part::Records.key(), len) - self.ledger.records_bytes).max(0);
        self.take_bytes(more)?;
        self.ledger.records_bytes += more;
        Ok(())
    }

    fn take_bytes(&mut self, bytes: i32) -> Result<(), EditError> {
        if !self.ledger.has_room(bytes, false) {
            return Err(EditError::MediumFull);
        }
        self.ledger.free_bytes -= bytes;
        Ok(())
    }

    /// Has the next commit save the name of a saved id, unless the save has it.
    pub(super) fn keep_name(&mut self, table: Table, saved: u16) -> Result<(), EditError> {
        let kept = self.ledger.names_bytes[table as usize];
        let needed = self.palette.names(table).bytes_for(saved);
        if needed > kept {
            self.take_bytes(
                self.cost(table.part().key(), needed) - self.cost(table.part().key(), kept),
            )?;
            self.ledger.names_bytes[table as usize] = needed;
            self.saving.touch(table.part());
        }
        Ok(())
    }

    /// Makes up to four patches, each to another chunk: all of them or none.
    pub(super) fn change(&mut self, patches: &[Patch<'_>], is_undo: bool) -> Result<(), EditError> {
        let mut lengths = [0; 4];
        let result = self.admit(patches, is_undo, &mut lengths);
        for (patch, bytes) in patches.iter().zip(lengths) {
            if result.is_ok() {
                self.apply(patch, bytes);
            }
            if let Some(id) = self.lists.find(patch.chunk) {
                self.drop_if_idle(id);
            }
        }
        result
    }

    /// Pays for the patches, and gives the length of each chunk's record after them.
    fn admit(
        &mut self,
        patches: &[Patch<'_>],
        is_undo: bool,
        lengths: &mut [u32; 4],
    ) -> Result<(), EditError> {
        loop {
            let (mut need, mut are_fetched) = (Need::default(), true);
            for (patch, bytes) in patches.iter().zip(&mut *lengths) {
                are_fetched &= self.fetch(patch.chunk)?;
                *bytes = self.price(patch, &mut need);
            }
            if are_fetched && !self.ledger.has_room(need.bytes, is_undo) {
                return Err(EditError::MediumFull);
            }
            let reserve = if is_undo || need.edits <= 0 { 0 } else { UNDO_EDITS as isize };
            if are_fetched
                && need.edits + need.copied_edits + reserve <= self.lists.room() as isize
                && need.lists + need.copied_lists <= self.lists.free_lists()
            {
                self.ledger.free_bytes -= need.bytes;
                return Ok(());
            }
            if !self.saving.is_busy() {
                self.saving.request_for_room();
                return Err(EditError::MemoryFull);
            }
            // A late frame is better than a refusal that a moment's wait would have spared.
            self.finish_commit()?;
        }
    }

    /// Adds what a patch takes to `need`, and gives the length of the chunk's record after it.
    fn price(&mut self, patch: &Patch<'_>, need: &mut Need) -> u32 {
        let found = self.lists.find(patch.chunk).map(|id| (id, *self.lists.head(id)));
        let edits = found.map_or(&[][..], |(id, _)| self.lists.edits_mut(id));
        let old = Edits::whole(edits).find(patch.keys.clone());
        let growth = patch.new.len() as isize - old.len() as isize;
        let bytes = if self.disk.is_none() || edits.len() as isize + growth == 0 {
            0
        } else {
            // A loaded record may be of an older format, so its length says nothing exact.
            let exact = found.filter(|(_, head)| head.commit > 0 && head.len() > 0);
            let before = exact.map_or_else(|| chunk_bytes(edits), |(_, head)| head.bytes);
            chunk_bytes_after(edits, before, old, patch.new)
        };
        need.edits += growth.max(0);
        need.bytes += self.cost(chunk_key(patch.chunk), bytes as usize);
        match found {
            Some((_, head)) => {
                need.bytes -= self.cost(chunk_key(patch.chunk), head.bytes as usize);
                if self.saving.awaits(&head) {
                    need.copied_edits += 1 + head.len() as isize;
                    need.copied_lists += 1;
                }
            }
            None => (need.edits, need.lists) = (need.edits + 1, need.lists + 1),
        }
        bytes
    }

    fn apply(&mut self, patch: &Patch<'_>, bytes: u32) {
        let id = match self.lists.find(patch.chunk) {
            Some(id) if self.saving.awaits(self.lists.head(id)) => self.lists.fork(id),
            Some(id) => id,
            None => self.lists.create(patch.chunk, 0, Role::Current),
        };
        let old = self.lists.edits(id).find(patch.keys.clone());
        self.lists.splice(id, old, patch.new);
        let head = self.lists.head_mut(id);
        head.bytes = bytes;
        self.saving.touch_list(head);
        if self.disk.is_none() && head.len() == 0 {
            self.lists.free(id);
        } else if !self.is_resident(patch.chunk) {
            self.saving.start_unload_delay();
        }
    }
}
