//! Finding, listing and reading the records of the last finished commit.

use super::{
    Key, Store, StoreError, Volume,
    body::{Place, Reading},
    error::Step,
    index::Cursor,
    log::{Io, PIECE_BYTES},
};
use crate::{Budget, medium::Medium};

/// A record that has been committed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// Its name.
    pub key: Key,
    /// Its length.
    pub bytes: u32,
}

impl Record {
    pub(super) const fn at(place: &Place) -> Self {
        Self { key: place.key, bytes: place.bytes }
    }
}

/// A record that has been found, and how far it has been read.
#[derive(Clone)]
struct Body {
    place: Place,
    reading: Reading,
}

/// A place in one record. It can be kept across commits that leave the record as it is.
#[derive(Clone)]
pub struct Reader {
    /// The epoch of the index in which the body was found.
    epoch: u32,
    body: Option<Body>,
    cursor: Cursor,
}

impl Reader {
    /// The start of the record with this key.
    pub const fn new(key: Key) -> Self {
        Self { epoch: 0, body: None, cursor: Cursor::new(key) }
    }

    /// The key that it reads.
    pub const fn key(&self) -> Key {
        self.cursor.from
    }
}

/// A place in the list of all records; see [`Store::keys_from`].
#[derive(Clone)]
pub struct Keys(Cursor);

impl Store<'_> {
    /// Looks up the reader's key.
    pub fn find(
        &mut self,
        medium: &mut dyn Medium,
        reader: &mut Reader,
        budget: &mut Budget,
    ) -> Step<Option<Record>> {
        let found = self.volume.open(&mut Io { medium, budget }, reader);
        found.map(|body| body.map(|body| Record::at(&body.place)))
    }

    /// Fills `into` with the record's next bytes, or with all that are left, and says how many.
    ///
    /// This is one step, so keep `into` small under a tight budget. The bytes are unchecked until
    /// the call that gives the last of them has passed.
    pub fn read(
        &mut self,
        medium: &mut dyn Medium,
        reader: &mut Reader,
        into: &mut [u8],
        budget: &mut Budget,
    ) -> Step<usize> {
        self.volume.read(&mut Io { medium, budget }, reader, into)
    }

    /// Reads a whole record into the start of `into`, without a budget, and gives its length.
    pub fn get(
        &mut self,
        medium: &mut dyn Medium,
        key: Key,
        into: &mut [u8],
    ) -> Result<Option<usize>, StoreError> {
        let io = &mut Io { medium, budget: &mut { Budget::UNLIMITED } };
        let reader = &mut Reader::new(key);
        match self.volume.open(io, reader)? {
            None => Ok(None),
            Some(body) if body.place.bytes as usize > into.len() => Err(StoreError::Misuse),
            Some(_) => Ok(Some(self.volume.read(io, reader, into)?)),
        }
    }

    /// Starts a list of the records from `first` on. After a commit it goes on from its last key.
    pub const fn keys_from(&self, first: Key) -> Keys {
        Keys(Cursor::new(first))
    }

    /// The next record of the list, in ascending order of keys.
    pub fn next_key(
        &mut self,
        medium: &mut dyn Medium,
        keys: &mut Keys,
        budget: &mut Budget,
    ) -> Step<Option<Record>> {
        self.volume.check_mounted()?;
        self.volume.next_record(&mut Io { medium, budget }, &mut keys.0)
    }
}

impl Volume<'_> {
    pub fn check_mounted(&self) -> Result<(), StoreError> {
        self.state.map(drop).ok_or(StoreError::Misuse)
    }

    fn open<'r>(&mut self, io: &mut Io, reader: &'r mut Reader) -> Step<Option<&'r mut Body>> {
        self.check_mounted()?;
        if reader.body.is_none() || reader.epoch != self.index.epoch {
            let key = reader.key();
            let found = self.first_record(io, &mut reader.cursor, &key)?;
            self.move_body(io, &mut reader.body, &found)?;
            reader.epoch = self.index.epoch;
        }
        Ok(reader.body.as_mut())
    }

    /// Takes a reader to where its record lies. One that is under way needs the same record there.
    #[inline(never)]
    fn move_body(&mut self, io: &mut Io, body: &mut Option<Body>, found: &Option<Place>) -> Step {
        let Some(body) = body.as_mut().filter(|body| body.reading.done_bytes != 0) else {
            *body = found.map(|place| Body { place, reading: Reading::of(&place) });
            return Ok(());
        };
        let place = found.as_ref().filter(|place| place.bytes == body.place.bytes);
        let place = place.ok_or(StoreError::Misuse)?;
        if place.is_checked {
            // A packed record has no checksum of its own that would tell of a change at its end.
            io.check()?;
            let (mut again, mut piece) = (Reading::of(place), [0; PIECE_BYTES]);
            let unlimited = &mut Io { medium: io.medium, budget: &mut { Budget::UNLIMITED } };
            while again.done_bytes < body.reading.done_bytes {
                let count = PIECE_BYTES.min((body.reading.done_bytes - again.done_bytes) as usize);
                self.log.read_body(unlimited, place, &mut again, &mut piece[..count])?;
            }
            io.budget.spend(unlimited.budget.spent_units());
            if again.checksum.value() != body.reading.checksum.value() {
                return Err(StoreError::Misuse.into());
            }
        }
        body.place = *place;
        Ok(())
    }

    fn read(&mut self, io: &mut Io, reader: &mut Reader, into: &mut [u8]) -> Step<usize> {
        let body = self.open(io, reader)?.ok_or(StoreError::Misuse)?;
        match self.log.read_body(io, &body.place, &mut body.reading, into)? {
            (count, None | Some(0)) => Ok(count),
            _ => Err(StoreError::Damaged.into()),
        }
    }
}
