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
    /// How many bytes had been read when the record last moved, and their checksum.
    earlier_bytes: u32,
    earlier_checksum: u32,
}

impl Body {
    /// Goes to where the record lies now. One that is under way needs the same record there.
    #[inline(never)]
    fn move_to(body: &mut Option<Self>, found: &Option<Place>) -> Result<(), StoreError> {
        let is_under_way = |body: &&mut Self| body.reading.done_bytes > 0 || body.earlier_bytes > 0;
        let Some(body) = body.as_mut().filter(is_under_way) else {
            *body = found.map(|place| Self {
                place,
                reading: Reading::of(&place),
                earlier_bytes: 0,
                earlier_checksum: 0,
            });
            return Ok(());
        };
        let place = found.as_ref().filter(|place| place.bytes == body.place.bytes);
        body.place = *place.ok_or(StoreError::Misuse)?;
        // A packed record has no checksum of its own that would tell of a change at its end, so its
        // start is read again.
        if body.place.is_checked {
            if body.reading.done_bytes > body.earlier_bytes {
                body.earlier_bytes = body.reading.done_bytes;
                body.earlier_checksum = body.reading.checksum.value();
            }
            body.reading = Reading::of(&body.place);
        }
        Ok(())
    }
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
            Body::move_to(&mut reader.body, &found)?;
            reader.epoch = self.index.epoch;
        }
        Ok(reader.body.as_mut())
    }

    /// Reads again what was read before the record moved, and compares it.
    #[inline(never)]
    fn catch_up(&mut self, io: &mut Io, body: &mut Body) -> Step {
        let Body { place, reading, earlier_bytes, earlier_checksum } = body;
        while reading.done_bytes < *earlier_bytes {
            let piece = &mut [0; PIECE_BYTES / 2];
            let count = piece.len().min((*earlier_bytes - reading.done_bytes) as usize);
            self.log.read_body(io, place, reading, &mut piece[..count])?;
        }
        let has_caught_up = *earlier_bytes != 0 && reading.done_bytes == *earlier_bytes;
        if has_caught_up && reading.checksum.value() != *earlier_checksum {
            return Err(StoreError::Misuse.into());
        }
        Ok(())
    }

    fn read(&mut self, io: &mut Io, reader: &mut Reader, into: &mut [u8]) -> Step<usize> {
        let body = self.open(io, reader)?.ok_or(StoreError::Misuse)?;
        self.catch_up(io, body)?;
        match self.log.read_body(io, &body.place, &mut body.reading, into)? {
            (count, None | Some(0)) => Ok(count),
            _ => Err(StoreError::Damaged.into()),
        }
    }
}
