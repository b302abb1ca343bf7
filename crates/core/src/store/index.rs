//! Finding records in the order of their keys, by merging the base with the tail.

use super::{
    Key, State, StoreError, Volume,
    base::BaseSearch,
    body::Place,
    error::Step,
    fences::Fences,
    log::Io,
    tail::{Latest, REMOVED, Tail, TailMap, TailSearch},
    units,
    walk::{Content, Entry, Walk},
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
    pub fn update_index(&mut self, io: &mut Io) -> Step {
        while !self.index.walk.is_at(self.log.end) {
            let mut walk = self.index.walk;
            let entry = self.next_readable(io, &mut walk);
            self.index.walk = walk;
            let Some(entry) = entry? else { break };
            if let Some(latest) = Latest::of(&entry) {
                self.index.tail.push(io, latest);
            } else if matches!(entry.content, Content::Base(_)) && self.index.tail.entries == 0 {
                io.spend(units::FENCE);
                self.index.fences.push(entry.at);
                self.index.base_end = walk.at;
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
        last: Key,
    ) -> Step<Option<Place>> {
        self.update_index(io)?;
        if cursor.epoch != self.index.epoch {
            (cursor.tail, cursor.base) = (TailSearch::Unstarted, BaseSearch::START);
            cursor.epoch = self.index.epoch;
        }
        while !cursor.has_passed(last) {
            let from = cursor.from;
            let latest = self.first_in_tail(io, &mut cursor.tail, from)?;
            let Some(latest) = latest.filter(|latest| latest.key <= last) else {
                return self.first_in_base(io, &mut cursor.base, from, last);
            };
            // A lookup of one key that the tail holds has no need of the base.
            if from < last
                && let Some(place) = self.first_in_base(io, &mut cursor.base, from, latest.key)?
                && place.key < latest.key
            {
                return Ok(Some(place));
            }
            if latest.at != REMOVED {
                let place = self.log.record_at(io, latest.at)?;
                let is_as_indexed = place.key == latest.key && !place.is_unchecked_pack();
                return if is_as_indexed {
                    Ok(Some(place))
                } else {
                    Err(StoreError::Damaged.into())
                };
            }
            if latest.key == last {
                break;
            }
            cursor.pass(latest.key);
        }
        Ok(None)
    }

    /// The next record in the order of keys, which the cursor passes.
    pub fn next_record(&mut self, io: &mut Io, cursor: &mut Cursor) -> Step<Option<Place>> {
        let found = self.first_record(io, cursor, Key::MAX)?;
        Ok(found.inspect(|place| cursor.pass(place.key)))
    }

    /// Damage that came after the mount is an error, for it could hide any key's latest record.
    pub fn pass_damage(&self) -> Step {
        let is_unexpected = self.state == Some(State::Sound) && !self.is_salvaging;
        if is_unexpected { Err(StoreError::Damaged.into()) } else { Ok(()) }
    }

    /// The next entry. The walk does not get past an unreadable stretch that is an error.
    pub fn next_readable(&mut self, io: &mut Io, walk: &mut Walk) -> Step<Option<Entry>> {
        let before = *walk;
        let entry = self.log.next_entry(io, walk)?;
        if matches!(entry, Some(Entry { content: Content::Unreadable { .. }, .. })) {
            self.pass_damage().inspect_err(|_| *walk = before)?;
        }
        Ok(entry)
    }
}
