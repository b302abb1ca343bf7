//! Finding records in the order of their keys, by merging the base with the tail.

use super::{
    Key, Record, State, StoreError, Volume,
    base::BaseSearch,
    body::Place,
    error::Step,
    fences::Fences,
    log::Io,
    tail::{Latest, REMOVED, Tail, TailMap, TailSearch},
    units,
    walk::{Content, Entry, OnDamage, Walk},
};

/// A node of the tail's map, and a fence.
const WORDS_PER_KEY: usize = TailMap::words(1) + 1;

/// How many words an index takes that lets commits append records of so many keys between two
/// compactions. A save may hold any number of keys, and any size of index gives the right results.
pub const fn index_words(keys: usize) -> usize {
    keys.saturating_mul(WORDS_PER_KEY)
}

/// What memory holds of the committed log. It is brought up to date by whoever needs it next.
pub(super) struct Index<'a> {
    /// Changes with every commit, so that searches know to start again.
    pub epoch: u32,
    /// Where the base ends and the tail begins.
    pub base_end: u32,
    /// The first entry that is not indexed yet.
    walk: Walk,
    pub tail: Tail<'a>,
    pub fences: Fences<'a>,
}

impl<'a> Index<'a> {
    pub const fn new(words: &'a mut [u32]) -> Self {
        let (fences, tail) = words.split_at_mut(words.len() / WORDS_PER_KEY);
        let (fences, tail) = (Fences::new(fences), Tail::new(tail));
        Self { epoch: 0, base_end: 0, walk: Walk::START, tail, fences }
    }

    /// Notes that the log has grown.
    pub fn outdate(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
    }

    /// Notes that the log is another one.
    pub fn clear(&mut self) {
        self.outdate();
        (self.base_end, self.walk) = (0, Walk::START);
        self.tail.clear();
        self.fences.clear();
    }
}

/// A place in the order of keys, which only moves on. It stays good across commits.
#[derive(Clone)]
pub(super) struct Cursor {
    /// The least key that is still of interest.
    pub from: Key,
    /// Whether the greatest of all keys has been passed.
    is_at_end: bool,
    epoch: u32,
    tail: TailSearch,
    base: BaseSearch,
}

impl Cursor {
    #[inline(never)]
    pub const fn new(from: Key) -> Self {
        let (tail, base) = (TailSearch::Unstarted, BaseSearch::START);
        Self { from, is_at_end: false, epoch: 0, tail, base }
    }

    pub fn has_passed(&self, key: Key) -> bool {
        self.is_at_end || key < self.from
    }

    /// Moves on to the keys above `key`.
    pub fn pass(&mut self, key: Key) {
        debug_assert!(!self.has_passed(key));
        self.is_at_end = key == Key::MAX;
        self.from = Key::from_bits(key.to_bits().saturating_add(1));
    }
}

impl Volume<'_> {
    /// Indexes what has been committed since the last call.
    #[inline(never)]
    pub fn update_index(&mut self, io: &mut Io) -> Step {
        let (on_damage, entry) = (self.on_damage(), &mut { Entry::END });
        while !self.index.walk.is_at(self.log.end) {
            self.log.next_entry(io, &mut self.index.walk, on_damage, entry)?;
            if let Some(latest) = Latest::of(entry) {
                self.index.tail.push(io, latest);
            } else if entry.content == Content::Base && self.index.tail.entries == 0 {
                io.spend(units::FENCE);
                self.index.fences.push(entry.at);
                self.index.base_end = self.index.walk.at;
            }
        }
        Ok(())
    }

    /// The record with the least key from the cursor's up to and including `last`. The cursor is
    /// left before it, and never passes `last`.
    pub fn first_record(
        &mut self,
        io: &mut Io,
        cursor: &mut Cursor,
        last: &Key,
    ) -> Step<Option<Place>> {
        self.update_index(io)?;
        if cursor.epoch != self.index.epoch {
            (cursor.tail, cursor.base) = (TailSearch::Unstarted, BaseSearch::START);
            cursor.epoch = self.index.epoch;
        }
        while !cursor.has_passed(*last) {
            let latest = self.first_in_tail(io, &mut cursor.tail, cursor.from)?;
            let latest = latest.filter(|latest| latest.key <= *last);
            let until = latest.as_ref().map_or(last, |latest| &latest.key);
            // A lookup of one key that the tail holds has no need of the base.
            if (latest.is_none() || cursor.from < *last)
                && let Some(place) =
                    self.first_in_base(io, &mut cursor.base, &cursor.from, until)?
                && (latest.is_none() || place.key < *until)
            {
                return Ok(Some(*place));
            }
            match latest {
                Some(latest) if latest.at != REMOVED => return self.record_in_tail(io, &latest),
                Some(latest) if latest.key < *last => cursor.pass(latest.key),
                _ => break,
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn record_in_tail(&mut self, io: &mut Io, latest: &Latest) -> Step<Option<Place>> {
        let entry = &mut { Entry::END };
        self.log.record_at(io, latest.at, entry)?;
        if entry.content != Content::Record || entry.key != latest.key {
            return Err(StoreError::Damaged.into());
        }
        Ok(Some(self.log.place_of(entry)))
    }

    /// The next record in the order of keys, which the cursor passes.
    pub fn next_record(&mut self, io: &mut Io, cursor: &mut Cursor) -> Step<Option<Record>> {
        let Some(place) = self.first_record(io, cursor, &Key::MAX)? else { return Ok(None) };
        cursor.pass(place.key);
        Ok(Some(Record::at(&place)))
    }

    /// Damage that came after the mount is an error, for it could hide any key's latest record.
    pub fn on_damage(&self) -> OnDamage {
        let is_unexpected = self.state == Some(State::Sound) && !self.is_salvaging;
        if is_unexpected { OnDamage::Fail } else { OnDamage::GoOn }
    }
}
