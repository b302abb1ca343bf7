//! Finding, listing and reading records.

use super::{
    Job, Key, State, Store, StoreError,
    checksum::{CHECKSUM_BYTES, Checksum},
    error::{Halt, Step},
    layout::MAX_WORD_BYTES,
    log::{CHECKSUM_CYCLES_PER_BYTE, Io, Log, Place, SPARE},
    walk::{Content, Walk},
};
use crate::{Budget, medium::Medium};

/// A record that exists, staged or committed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// Its name.
    pub key: Key,
    /// Its length.
    pub bytes: u32,
    /// What [`Store::room_bytes`] gets back when it is replaced or removed. This is its
    /// [`Store::cost`], or 0 until the next commit if it lies in the compaction under way.
    pub refund_bytes: u32,
}

/// A search of the log for a key's latest record, for when the index cannot tell.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub key: Key,
    walk: Walk,
    latest: Option<Place>,
    /// See `Store::epoch`.
    epoch: u32,
}

impl Search {
    pub const fn new(key: Key) -> Self {
        Self { key, walk: Walk::START, latest: None, epoch: 0 }
    }
}

/// How far a record's body has been read, and its checksum so far.
#[derive(Clone)]
pub(super) struct Body {
    pub place: Place,
    pub done_bytes: u32,
    pub checksum: Checksum,
}

impl Body {
    pub fn new(place: Place) -> Self {
        let [low, high] = place.key.0;
        Self { place, done_bytes: 0, checksum: Checksum::salted(&[place.bytes, low, high]) }
    }
}

/// A place in one record. It can be kept across writes and commits of other keys.
#[derive(Clone)]
pub struct Reader {
    search: Search,
    body: Option<Body>,
    /// The epoch in which the body's place was found.
    epoch: u32,
}

impl Reader {
    /// The start of the record with this key.
    pub const fn new(key: Key) -> Self {
        Self { search: Search::new(key), body: None, epoch: 0 }
    }

    /// The key that it reads.
    pub const fn key(&self) -> Key {
        self.search.key
    }
}

/// A place in the list of all records; see [`Store::keys`].
#[derive(Clone, Copy)]
pub struct Keys {
    walk: Walk,
    end: u32,
    /// A record that may have been replaced, and how far the log has been searched for that.
    candidate: Option<(Place, Walk)>,
    epoch: u32,
}

impl Log {
    /// Reads on into `into`, and says how many bytes came. With the last of them comes the stored
    /// checksum XOR the computed one.
    pub fn read_body(
        &mut self,
        io: &mut Io,
        body: &mut Body,
        into: &mut [u8],
    ) -> Step<(usize, Option<u32>)> {
        io.check()?;
        let rest_bytes = body.place.bytes - body.done_bytes;
        let count = into.len().min(rest_bytes as usize);
        let at = body.place.at + self.layout.frame_bytes() + body.done_bytes;
        let piece = &mut into[..count];
        self.read(io, at, piece)?;
        let mut trailer = [0; MAX_WORD_BYTES + CHECKSUM_BYTES as usize];
        let trailer =
            &mut trailer[..(self.layout.body_bytes(body.place.bytes) - body.place.bytes) as usize];
        let is_last = count == rest_bytes as usize;
        if is_last {
            self.read(io, at + rest_bytes, trailer)?;
        }
        body.checksum.add(piece);
        body.done_bytes += count as u32;
        io.spend_bytes(count + 24, CHECKSUM_CYCLES_PER_BYTE);
        let mismatch = trailer.split_last_chunk().filter(|_| is_last).map(|(padding, stored)| {
            let mut checksum = body.checksum.clone();
            checksum.add(padding);
            checksum.value() ^ u32::from_le_bytes(*stored)
        });
        Ok((count, mismatch))
    }
}

impl Store<'_> {
    /// Looks up the reader's key. This costs no access to the medium if the index holds all keys.
    pub fn find(
        &mut self,
        medium: &mut dyn Medium,
        reader: &mut Reader,
        budget: &mut Budget,
    ) -> Step<Option<Record>> {
        let found = self.open(&mut Io { medium, budget }, reader);
        found.map(|body| body.map(|body| self.record(body.place)))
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
        self.read_on(&mut Io { medium, budget }, reader, into)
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
        match self.open(io, reader)? {
            None => Ok(None),
            Some(body) if body.place.bytes as usize > into.len() => Err(StoreError::Misuse),
            Some(_) => Ok(Some(self.read_on(io, reader, into)?)),
        }
    }

    /// Starts a list of the records that exist now, which is good until the next commit. Records
    /// that are written or removed meanwhile are left out.
    pub fn keys(&self) -> Keys {
        self.keys_before(self.log.tail())
    }

    /// The next record of the list, in the order in which they were written.
    pub fn next_key(
        &mut self,
        medium: &mut dyn Medium,
        keys: &mut Keys,
        budget: &mut Budget,
    ) -> Step<Option<Record>> {
        let io = &mut Io { medium, budget };
        let next = self.check_readable().and_then(|()| self.next_live(io, keys));
        next.map(|place| place.map(|place| self.record(place)))
    }

    pub(super) fn record(&self, place: Place) -> Record {
        let refund_bytes = if place.at >= SPARE { 0 } else { self.cost(place.bytes) };
        Record { key: place.key, bytes: place.bytes, refund_bytes }
    }

    pub(super) fn keys_before(&self, end: u32) -> Keys {
        Keys { walk: Walk::START, end, candidate: None, epoch: self.epoch }
    }

    pub(super) fn check_readable(&self) -> Step {
        match (&self.job, self.state) {
            (_, None) => Err(StoreError::Misuse.into()),
            // The commit of a salvage ends by building the index anew.
            (Job::Mount(_), _) => Err(Halt::Pending),
            _ => Ok(()),
        }
    }

    fn open<'r>(&mut self, io: &mut Io, reader: &'r mut Reader) -> Step<Option<&'r mut Body>> {
        self.check_readable()?;
        if reader.body.is_some() && reader.epoch == self.epoch {
            return Ok(reader.body.as_mut());
        }
        let found = self.locate(io, &mut reader.search)?;
        // A reader that is under way follows its record to where a compaction has moved it.
        match (&mut reader.body, found) {
            (Some(body), Some(place))
                if body.done_bytes != 0 && place.bytes == body.place.bytes =>
            {
                body.place = place;
            }
            (Some(body), _) if body.done_bytes != 0 => return Err(StoreError::Misuse.into()),
            (body, found) => *body = found.map(Body::new),
        }
        reader.epoch = self.epoch;
        Ok(reader.body.as_mut())
    }

    fn read_on(&mut self, io: &mut Io, reader: &mut Reader, into: &mut [u8]) -> Step<usize> {
        let body = self.open(io, reader)?.ok_or(StoreError::Misuse)?;
        match self.log.read_body(io, body, into)? {
            (count, None | Some(0)) => Ok(count),
            _ => Err(StoreError::Damaged.into()),
        }
    }

    /// What the index knows of a key. If it knows nothing the budget is left to the search that
    /// follows, which would otherwise never take a step on a tiny budget.
    fn look_up(&self, io: &mut Io, key: Key) -> Option<Option<Place>> {
        let mut budget = *io.budget;
        let indexed = self.index.get(key, &mut budget);
        (indexed.is_some() || self.index.is_complete).then(|| {
            *io.budget = budget;
            indexed
        })
    }

    /// The latest record of a key.
    pub(super) fn locate(&mut self, io: &mut Io, search: &mut Search) -> Step<Option<Place>> {
        if let Some(known) = self.look_up(io, search.key) {
            return Ok(known);
        }
        if search.epoch != self.epoch {
            *search = Search { epoch: self.epoch, ..Search::new(search.key) };
        }
        while let Some(latest) = self.next_of_key(io, &mut search.walk, search.key)? {
            search.latest = latest;
        }
        Ok(search.latest)
    }

    /// Whether nothing after the record, where `after` stands, replaces it.
    pub(super) fn is_live(&mut self, io: &mut Io, place: Place, after: &mut Walk) -> Step<bool> {
        match self.look_up(io, place.key) {
            Some(known) => Ok(known.is_some_and(|latest| latest.at == place.at)),
            None => Ok(self.next_of_key(io, after, place.key)?.is_none()),
        }
    }

    pub(super) fn next_live(&mut self, io: &mut Io, keys: &mut Keys) -> Step<Option<Place>> {
        if keys.epoch != self.epoch {
            return Err(StoreError::Misuse.into());
        }
        loop {
            if let Some((place, after)) = &mut keys.candidate {
                let (place, is_live) = (*place, self.is_live(io, *place, after)?);
                keys.candidate = None;
                if is_live {
                    return Ok(Some(place));
                }
            }
            match self.next_readable(io, &mut keys.walk)? {
                Some(Content::Record(place)) if place.at >= keys.end => return Ok(None),
                Some(Content::Record(place)) => keys.candidate = Some((place, keys.walk)),
                Some(_) => {}
                None => return Ok(None),
            }
        }
    }

    /// The key's next entry: a record, or `None` within for one that takes it away.
    fn next_of_key(
        &mut self,
        io: &mut Io,
        walk: &mut Walk,
        key: Key,
    ) -> Step<Option<Option<Place>>> {
        loop {
            match self.next_readable(io, walk)? {
                Some(Content::Record(place)) if place.key == key => return Ok(Some(Some(place))),
                Some(Content::Removal(gone) | Content::Truncated(gone)) if gone == key => {
                    return Ok(Some(None));
                }
                Some(_) => {}
                None => return Ok(None),
            }
        }
    }

    /// Damage that came after the mount is an error, for it could hide any key's latest record.
    fn next_readable(&mut self, io: &mut Io, walk: &mut Walk) -> Step<Option<Content>> {
        let before = *walk;
        let content = self.log.next_entry(io, walk)?.map(|entry| entry.content);
        let is_unreadable = matches!(content, Some(Content::Unreadable { .. }));
        if is_unreadable && self.state == Some(State::Sound) && !self.is_salvaging {
            *walk = before;
            return Err(StoreError::Damaged.into());
        }
        Ok(content)
    }
}
