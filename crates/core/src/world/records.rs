//! The game's own data, saved in the same commits as the chunks.

use super::disk::Part;
use super::{EditError, World};
use crate::codec::records::{self, Placed, RECORDS_HEAD_BYTES};

/// The game's records: up to 256 strings of bytes, each under an id that the game chooses.
#[derive(Debug)]
pub struct Records<'a> {
    area: &'a mut [u8],
    len: usize,
}

impl<'a> Records<'a> {
    pub(super) fn new(area: &'a mut [u8]) -> Self {
        records::put_records_head(0, area);
        Self::filled(area, RECORDS_HEAD_BYTES)
    }

    pub(super) fn filled(area: &'a mut [u8], len: usize) -> Self {
        Self { area, len }
    }

    pub(super) fn capacity(&self) -> usize {
        self.area.len()
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.area[..self.len]
    }

    /// `other` fits.
    pub(super) fn copy_from(&mut self, other: &Records<'_>) {
        self.area[..other.len].copy_from_slice(other.bytes());
        self.len = other.len;
    }

    /// The version that [`World::update_records`] last gave them, or 0.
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

    /// The length of all records once this one has `len` bytes.
    fn len_with(&self, id: u8, len: usize) -> Result<usize, EditError> {
        let old = self.find(id).map_or(0, |old| old.payload.end - old.start);
        let head = records::record_head(id, len as u32, &mut [0; _]).len();
        let total = (self.len - old + head).saturating_add(len);
        if total <= self.capacity() { Ok(total) } else { Err(EditError::RecordsFull) }
    }

    /// Gives a record this length, for the caller to fill.
    fn resize(&mut self, id: u8, len: usize) -> Result<&mut [u8], EditError> {
        if let Some(old) = self.find(id).filter(|old| old.payload.len() == len) {
            return Ok(&mut self.area[old.payload]);
        }
        self.len_with(id, len)?;
        self.remove(id);
        let head = &mut [0; _];
        let head = records::record_head(id, len as u32, head);
        let (place, payload) = self.area[self.len..][..head.len() + len].split_at_mut(head.len());
        place.copy_from_slice(head);
        self.len += head.len() + len;
        Ok(payload)
    }
}

impl<'a> World<'a> {
    /// One of the game's records.
    pub fn record(&self, id: u8) -> Option<&[u8]> {
        self.records.get(id)
    }

    /// All of the game's records.
    pub fn records(&self) -> &Records<'a> {
        &self.records
    }

    /// Adds or replaces one of the game's records. It is copied, and saved with the next commit.
    ///
    /// Set a record in the same frame as the edits that belong with it. Room is set aside for
    /// [`Config::record_bytes`](crate::Config::record_bytes), so edits cannot crowd it out.
    pub fn set_record(&mut self, id: u8, bytes: &[u8]) -> Result<(), EditError> {
        if self.record(id) != Some(bytes) {
            self.record_mut(id, bytes.len())?.copy_from_slice(bytes);
        }
        Ok(())
    }

    pub(super) fn record_mut(&mut self, id: u8, len: usize) -> Result<&mut [u8], EditError> {
        self.reserve_records(self.records.len_with(id, len)?)?;
        self.saving.touch(Part::Records);
        self.records.resize(id, len)
    }

    /// Removes one of the game's records, if it is there.
    pub fn remove_record(&mut self, id: u8) {
        if self.record(id).is_some() {
            self.records.remove(id);
            self.saving.touch(Part::Records);
        }
    }

    /// Brings the game's records to `version`. Call it after opening, before setting any.
    ///
    /// If there are records of an earlier version, `migrate` gets them and a copy to change. The
    /// result and its version are saved together by the next commit; on an error the records stay
    /// as they were.
    pub fn update_records(
        &mut self,
        version: u16,
        migrate: &mut dyn FnMut(&Records<'_>, &mut Records<'_>) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        match self.records.version() {
            saved if saved == version => return Ok(()),
            saved if saved > version => return Err(EditError::NewerRecords),
            _ => self.finish_commit()?,
        }
        self.frozen_records.copy_from(&self.records);
        let migrated = match self.records.len {
            RECORDS_HEAD_BYTES => Ok(()),
            _ => migrate(&self.frozen_records, &mut self.records),
        };
        let result = migrated.and_then(|()| self.reserve_records(self.records.len));
        if result.is_ok() {
            records::put_records_head(version, self.records.area);
            self.saving.touch(Part::Records);
        } else {
            self.records.copy_from(&self.frozen_records);
        }
        result
    }
}
