//! The tail: the records and removals that commits have appended since the last compaction.
//!
//! A map in memory holds the latest entry of each of its keys. If they do not all fit, the map is a
//! window: it holds the least keys from some key on, and each scan of the tail moves it.

use super::{
    Key, Volume,
    error::Step,
    log::Io,
    units,
    walk::{Content, Entry, Walk},
};
use crate::ordered::OrderedMap;

/// No frame of a record lies at the start of a bank.
pub(super) const REMOVED: u32 = 0;

/// What the tail says of a key.
#[derive(Clone, Copy)]
pub(super) struct Latest {
    pub key: Key,
    /// The position of the record's frame, or [`REMOVED`].
    pub at: u32,
}

impl Latest {
    pub fn of(entry: &Entry) -> Option<Self> {
        match entry.content {
            Content::Record => Some(Self { key: entry.key, at: entry.at }),
            Content::Removal | Content::Truncated => Some(Self { key: entry.key, at: REMOVED }),
            Content::Base | Content::Mark | Content::Unreadable | Content::End => None,
        }
    }
}

pub(super) type TailMap<'a> = OrderedMap<'a, u32>;

pub(super) struct Tail<'a> {
    /// Whether keys above the window's last were left out.
    is_window_cut: bool,
    /// The number of records and removals in the tail.
    pub entries: u32,
    /// How many of them the window has seen.
    window_entries: u32,
    window_from: Key,
    window: TailMap<'a>,
}

impl<'a> Tail<'a> {
    pub const fn new(words: &'a mut [u32]) -> Self {
        let window = TailMap::new(words);
        Self { is_window_cut: false, entries: 0, window_entries: 0, window_from: Key::MIN, window }
    }

    pub fn clear(&mut self) {
        self.entries = 0;
        self.move_window(Key::MIN);
    }

    /// Whether the map holds the whole tail, and has room for so many more keys.
    pub fn has_room_for(&self, keys: u32) -> bool {
        let is_whole = self.window_from == Key::MIN && self.window_entries == self.entries;
        let room = self.window.capacity() - self.window.len();
        is_whole && !self.is_window_cut && keys as usize <= room
    }

    /// Notes the next entry of the log.
    pub fn push(&mut self, io: &mut Io, latest: Latest) {
        self.show_window(io, self.entries, latest);
        self.entries += 1;
    }

    fn move_window(&mut self, from: Key) {
        self.window.clear();
        (self.window_from, self.window_entries, self.is_window_cut) = (from, 0, false);
    }

    /// The window takes the tail's entries in their order, from whichever walk comes by next.
    fn show_window(&mut self, io: &mut Io, number: u32, Latest { key, at }: Latest) {
        if number != self.window_entries {
            return;
        }
        self.window_entries += 1;
        if key < self.window_from {
            return;
        }
        let change_units = units::map_change(self.window.len());
        io.spend(change_units);
        // The second round takes the place of a greater key.
        while self.window.insert(key.to_bits(), at).is_err() {
            self.is_window_cut = true;
            let Some((last, _)) = self.window.last().filter(|&(last, _)| key.to_bits() < last)
            else {
                return;
            };
            self.window.remove(last);
            io.spend(change_units);
        }
    }

    /// The entry with the least key from `from` on, if the window can tell.
    fn look_up(&self, io: &mut Io, from: Key) -> Option<Option<Latest>> {
        if from < self.window_from || self.window_entries != self.entries {
            return None;
        }
        io.spend(units::map_search(self.window.len()));
        let first = self.window.first_from(from.to_bits());
        let first = first.map(|(bits, &at)| Latest { key: Key::from_bits(bits), at });
        (first.is_some() || !self.is_window_cut).then_some(first)
    }
}

/// A search of the tail for the least key from a given one on.
#[derive(Clone, Copy)]
pub(super) enum TailSearch {
    Unstarted,
    Scanning { walk: Walk, entries: u32, least: Option<Latest> },
    Done(Option<Latest>),
}

impl Volume<'_> {
    /// The tail's entry with the least key from `from` on. Between two calls with one search,
    /// `from` must not fall.
    #[inline(never)]
    pub fn first_in_tail(
        &mut self,
        io: &mut Io,
        search: &mut TailSearch,
        from: Key,
    ) -> Step<Option<Latest>> {
        loop {
            match search {
                TailSearch::Done(least) if least.is_none_or(|least| least.key >= from) => {
                    return Ok(*least);
                }
                TailSearch::Unstarted | TailSearch::Done(_) => {
                    io.check()?;
                    *search = if let Some(least) = self.index.tail.look_up(io, from) {
                        TailSearch::Done(least)
                    } else {
                        self.index.tail.move_window(from);
                        let walk = Walk::from(self.index.base_end);
                        TailSearch::Scanning { walk, entries: 0, least: None }
                    };
                }
                TailSearch::Scanning { walk, entries, least } => {
                    let entry = &mut { Entry::END };
                    self.log.next_entry(io, walk, self.on_damage(), entry)?;
                    if entry.content == Content::End {
                        *search = TailSearch::Done(*least);
                        continue;
                    }
                    let Some(latest) = Latest::of(entry) else { continue };
                    self.index.tail.show_window(io, *entries, latest);
                    *entries += 1;
                    if latest.key >= from && least.is_none_or(|least| latest.key <= least.key) {
                        *least = Some(latest);
                    }
                }
            }
        }
    }
}
