//! The game's own data, saved in the same commits as the chunks.

use crate::EditError;
use crate::codec::records::{self, Placed, RECORDS_HEAD_BYTES};
use crate::memory::Memory;

/// The game's records: up to 256 strings of bytes, each under an id that the game chooses.
#[derive(Debug, Default)]
pub struct Records<'a> {
    area: &'a mut [u8],
    len: usize,
}

impl<'a> Records<'a> {
    /// Leaves no record, and the version 0.
    pub(crate) fn clear(&mut self) {
        self.len = RECORDS_HEAD_BYTES;
        self.set_version(0);
    }

    /// Room for records, from memory that was sized for it.
    #[inline(never)]
    pub(crate) fn spare(memory: &mut Memory<'a>, bytes: usize) -> Self {
        Self::filled(memory.take_counted(bytes), 0)
    }

    pub(crate) fn filled(area: &'a mut [u8], len: usize) -> Self {
        Self { area, len }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.area.len()
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.area[..self.len]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len == RECORDS_HEAD_BYTES
    }

    pub(crate) fn set_version(&mut self, version: u16) {
        records::put_records_head(version, self.area);
    }

    /// Replaces all records by those of `other`.
    pub(crate) fn copy_from(&mut self, other: &Records<'_>) {
        debug_assert!(other.len <= self.capacity());
        self.area[..other.len].copy_from_slice(other.bytes());
        self.len = other.len;
    }

    /// The version that [`World::update_records`](crate::World::update_records) last gave them, or 0.
    pub fn version(&self) -> u16 {
        records::records_version(self.area).unwrap_or(0)
    }

    #[inline(never)]
    fn find(&self, id: u8) -> Option<Placed> {
        records::placed(self.bytes()).find(|record| record.id == id)
    }

    /// One record.
    pub fn get(&self, id: u8) -> Option<&[u8]> {
        self.area.get(self.find(id)?.payload)
    }

    /// Every record, with its id.
    pub fn iter(&self) -> impl Iterator<Item = (u8, &[u8])> {
        records::placed(self.bytes()).map(|record| (record.id, &self.area[record.payload]))
    }

    /// Adds or replaces a record.
    pub fn set(&mut self, id: u8, bytes: &[u8]) -> Result<(), EditError> {
        self.resize(id, bytes.len()).map(|payload| payload.copy_from_slice(bytes))
    }

    /// Removes a record, if it is there.
    pub fn remove(&mut self, id: u8) {
        if let Some(old) = self.find(id) {
            self.area.copy_within(old.payload.end..self.len, old.start);
            self.len -= old.payload.end - old.start;
        }
    }

    /// Gives a record this length, for the caller to fill.
    pub(crate) fn resize(&mut self, id: u8, len: usize) -> Result<&mut [u8], EditError> {
        let old = self.find(id);
        if let Some(old) = old.as_ref().filter(|old| old.payload.len() == len) {
            return Ok(&mut self.area[old.payload.clone()]);
        }
        let head = &mut [0; _];
        let head = records::record_head(id, len as u32, head);
        let old_len = old.map_or(0, |old| old.payload.end - old.start);
        if (self.len - old_len + head.len()).saturating_add(len) > self.capacity() {
            return Err(EditError::RecordsFull);
        }
        self.remove(id);
        let (place, payload) = self.area[self.len..][..head.len() + len].split_at_mut(head.len());
        place.copy_from_slice(head);
        self.len += head.len() + len;
        Ok(payload)
    }
}
