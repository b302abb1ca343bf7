//! Reads a chunk's edits from the medium, through a buffer of a few tokens.

use super::Disk;
use crate::catalog::SavedIds;
use crate::chunk_map::ChunkKey;
use crate::codec::{Decoder, MAX_TOKEN_BYTES};
use crate::edits::Edit;
use crate::store::{Halt, Reader, Step, StoreError};
use crate::{Budget, WorldHeight};

/// What decoding one edit costs.
const EDIT_UNITS: u32 = 14;

// Thumb reaches only the first bytes of a struct in one instruction, so small fields go first.
#[repr(C)]
pub(crate) struct ChunkReader {
    start: u8,
    end: u8,
    /// Whether the head has been read.
    is_open: bool,
    height: WorldHeight,
    /// The record's length, once it is found.
    pub bytes: u32,
    unread_bytes: u32,
    decoder: Decoder,
    buffer: [u8; 15 + MAX_TOKEN_BYTES],
    reader: Reader,
}

impl ChunkReader {
    pub fn new(disk: &Disk<'_>, chunk: ChunkKey, height: WorldHeight) -> Self {
        let (reader, decoder, buffer) = (Disk::reader(disk.key(chunk)), Decoder::default(), [0; _]);
        let (start, end, is_open) = (0, 0, false);
        Self { reader, height, bytes: 0, unread_bytes: 0, decoder, buffer, start, end, is_open }
    }

    /// Starts the record afresh.
    pub fn rewind(&mut self) {
        (self.reader, self.is_open) = (Disk::reader(self.reader.key()), false);
        (self.bytes, self.unread_bytes, self.start, self.end) = (0, 0, 0, 0);
    }

    fn refill(&mut self, disk: &mut Disk<'_>, budget: &mut Budget) -> Step {
        let held = usize::from(self.end - self.start);
        if held < MAX_TOKEN_BYTES && self.unread_bytes > 0 {
            self.buffer.copy_within(usize::from(self.start)..usize::from(self.end), 0);
            (self.start, self.end) = (0, held as u8);
            let into = &mut self.buffer[held..];
            let len = disk.store.read(disk.medium, &mut self.reader, into, budget)?;
            self.end += len as u8;
            self.unread_bytes = self.unread_bytes.saturating_sub(len as u32);
        }
        Ok(())
    }

    /// Finds the record, and says how many of its edits are still to be read.
    pub fn open(&mut self, disk: &mut Disk<'_>, budget: &mut Budget) -> Step<usize> {
        if !self.is_open {
            if self.bytes == 0 {
                let found = disk.store.find(disk.medium, &mut self.reader, budget)?;
                let Some(record) = found else { return Ok(0) };
                (self.bytes, self.unread_bytes) = (record.bytes, record.bytes);
            }
            self.refill(disk, budget)?;
            let mut held = &self.buffer[..usize::from(self.end)];
            if self.decoder.begin(&mut held, self.height).is_err() || self.decoder.edits_left() == 0
            {
                return Err(StoreError::Damaged.into());
            }
            (self.start, self.is_open) = (self.end - held.len() as u8, true);
        }
        Ok(self.decoder.edits_left())
    }

    /// The next edit of a record that was opened. Those before it are sound only once this has
    /// given `None`.
    pub fn next(
        &mut self,
        disk: &mut Disk<'_>,
        ids: &SavedIds<'_>,
        budget: &mut Budget,
    ) -> Step<Option<Edit>> {
        if budget.is_spent() {
            return Err(Halt::Pending);
        }
        self.refill(disk, budget)?;
        budget.spend(EDIT_UNITS);
        if !self.is_open {
            return Ok(None);
        }
        let mut held = &self.buffer[usize::from(self.start)..usize::from(self.end)];
        let edit = self.decoder.next(&mut held, ids);
        self.start = self.end - held.len() as u8;
        Ok(edit.map_err(|_| StoreError::Damaged)?)
    }

    /// Visits all of the record's edits, without a budget. On an error, discard them.
    #[inline(never)]
    pub fn each_edit(
        &mut self,
        disk: &mut Disk<'_>,
        ids: &SavedIds<'_>,
        visit: &mut dyn FnMut(Edit),
    ) -> Result<(), StoreError> {
        let budget = &mut { Budget::UNLIMITED };
        self.open(disk, budget)?;
        while let Some(edit) = self.next(disk, ids, budget)? {
            visit(edit);
        }
        Ok(())
    }
}
