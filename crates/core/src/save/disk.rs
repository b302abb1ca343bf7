//! One slot of the store on its medium.

use super::keys::slot_of;
use super::{Part, Place};
use crate::Budget;
use crate::built::HAS_FILES;
use crate::codec::FORMAT;
use crate::medium::{Geometry, Medium};
use crate::store::{Key, Keys, Reader, Record, State, Step, Store, StoreError};

/// What the save was like when it was opened.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub state: State,
    pub dropped_commit: bool,
    pub format: u16,
}

// Thumb reaches only the first bytes of a struct in one instruction, so small fields go first.
#[repr(C)]
pub(crate) struct Disk<'a> {
    pub slot: u8,
    pub found: Found,
    pub medium: &'a mut dyn Medium,
    pub store: Store<'a>,
}

impl<'a> Disk<'a> {
    /// It has to be mounted before anything else is asked of it.
    pub fn new(index: &'a mut [u32], medium: &'a mut dyn Medium, slot: u8) -> Self {
        let found = Found { state: State::Empty, dropped_commit: false, format: FORMAT };
        Self { slot, found, medium, store: Store::new(index, FORMAT) }
    }

    #[inline(never)]
    pub fn mount(&mut self) -> Result<(), StoreError> {
        let found = self.store.mount(self.medium, &mut { Budget::UNLIMITED })?;
        let (state, dropped_commit) = (found.state, found.dropped_commit);
        self.found = Found { state, dropped_commit, format: found.version };
        Ok(())
    }

    /// Begins a commit in the newest format.
    pub fn begin_commit(&mut self, records: u32, body_bytes: u32) -> Result<(), StoreError> {
        self.store.set_version(FORMAT);
        self.store.begin_commit(records, body_bytes)
    }

    pub fn commit_at_once(&mut self) -> Result<(), StoreError> {
        Ok(self.store.commit(self.medium, &mut { Budget::UNLIMITED })?)
    }

    pub fn key(&self, place: impl Into<Place>) -> Key {
        place.into().key(self.slot)
    }

    /// What a record takes of the medium. One of no bytes is not there.
    #[inline(never)]
    pub fn cost(&self, place: Place, len: usize) -> i32 {
        if len == 0 { 0 } else { self.store.cost(self.key(place), len.min(1 << 29) as u32) as i32 }
    }

    /// Whether the save keeps control images. A chip only names them.
    pub fn keeps_images(&self) -> bool {
        HAS_FILES && self.medium.geometry() == Geometry::File
    }

    /// The length of a record, which is 0 if it is not there.
    #[inline(always)]
    pub fn len_of(&mut self, place: Place) -> Result<usize, StoreError> {
        self.read_start(self.key(place), &mut [])
    }

    /// Reads a record if its length is that of `into`, and says whether it did. If not, `into` is zeros.
    #[inline(never)]
    pub fn read(&mut self, place: Place, into: &mut [u8]) -> Result<bool, StoreError> {
        let fits = self.read_start(self.key(place), into)? == into.len();
        if !fits {
            into.fill(0);
        }
        Ok(fits && !into.is_empty())
    }

    /// Fills `into` with the start of a record, and gives the record's length.
    ///
    /// Opening reads under the world's own weight on the stack, so all its reads share this one frame.
    #[inline(never)]
    pub fn read_start(&mut self, key: Key, into: &mut [u8]) -> Result<usize, StoreError> {
        let (reader, budget) = (&mut Self::reader(key), &mut { Budget::UNLIMITED });
        let len =
            self.store.find(self.medium, reader, budget)?.map_or(0, |record| record.bytes as usize);
        if len > 0 && !into.is_empty() {
            self.store.read(self.medium, reader, into, budget)?;
        }
        Ok(len)
    }

    /// A call of its own builds the reader where it stays.
    #[inline(never)]
    pub fn reader(key: Key) -> Reader {
        Reader::new(key)
    }

    /// Whether a record that is there equals `bytes`.
    #[inline(never)]
    pub fn holds(&mut self, place: Place, bytes: &[u8]) -> Result<bool, StoreError> {
        let (reader, mut piece) = (&mut Self::reader(self.key(place)), [0; 16]);
        let record = self.store.find(self.medium, reader, &mut { Budget::UNLIMITED })?;
        if record.is_none_or(|record| record.bytes as usize != bytes.len()) {
            return Ok(false);
        }
        for expected in bytes.chunks(piece.len()) {
            let len = self.read_on(reader, &mut piece)?;
            if piece.get(..len) != Some(expected) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Reads a record's next bytes without a budget, and says how many.
    pub fn read_on(&mut self, reader: &mut Reader, into: &mut [u8]) -> Result<usize, StoreError> {
        Ok(self.store.read(self.medium, reader, into, &mut { Budget::UNLIMITED })?)
    }

    /// Starts a list of the slot's records.
    #[inline(never)]
    pub fn keys(&self) -> Keys {
        self.store.keys_from(self.key(Part::Origin))
    }

    pub fn next_record(&mut self, keys: &mut Keys, budget: &mut Budget) -> Step<Option<Record>> {
        let record = self.store.next_key(self.medium, keys, budget)?;
        Ok(record.filter(|record| slot_of(record.key) == self.slot))
    }

    /// Visits each of the slot's records, without a budget.
    pub fn each_record(
        &mut self,
        visit: &mut dyn FnMut(&mut Self, Record) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let keys = &mut self.keys();
        while let Some(record) = self.next_record(keys, &mut { Budget::UNLIMITED })? {
            visit(self, record)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub fn is_slot_empty(&mut self) -> Result<bool, StoreError> {
        Ok(self.next_record(&mut self.keys(), &mut { Budget::UNLIMITED })?.is_none())
    }
}
