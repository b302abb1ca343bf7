//! How much memory a world gets.

use crate::codec::records::RECORDS_HEAD_BYTES;
use crate::edits::EditTable;
use crate::event::Events;
use crate::memory::{total_words, words_of};
use crate::residency::{Residency, square_chunks};
use crate::store::index_words;
use crate::terrain::{BASE_WORDS, Cache};

/// The records that are not chunks and that commits keep rewriting.
const OTHER_KEYS: usize = 4;

/// The sizes and timing of a [`World`](crate::World). Start from one of the three constructors.
///
/// It may gain fields, so end a literal with `..Config::new(radius)` or another constructor.
///
/// ```
/// use terrella::Config;
///
/// const CONFIG: Config = Config { record_bytes: 320, ..Config::new(4) };
/// let memory = [0u32; CONFIG.words()];
/// assert!(size_of_val(&memory) <= 160 * 1024);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// Chunks from the first viewer's to a side of its square.
    pub radius: u8,
    /// The most viewers at once, at 72 bytes each. There is always one.
    pub viewers: u16,
    /// The pool of chunks that all viewers share, at 1,136 bytes each. Their squares have to fit it
    /// together, as if none overlapped. It always holds the first viewer's square.
    pub chunks: u32,
    /// Edits in memory at once, at 8 bytes each, or 10 beyond the first 8,192. One is a run of equal
    /// blocks in a column, a cleared feature, a stack in a chest, or four bytes of a sign or of the
    /// game's data in a chunk.
    pub edits: u32,
    /// Edited chunks in memory at once, at about 47 bytes each: the resident ones, and those that
    /// have gone out of view since the last commit.
    pub edited_chunks: u32,
    /// How many chunks can be saved between two compactions, at about 25 bytes each. A save may hold
    /// any number; a larger index makes compactions rarer and finds saved chunks sooner.
    pub saved_chunks: u32,
    /// Room for the game's records, three times in memory and once on the medium, of whose room it
    /// takes half at most. A record takes its length and 2 bytes, or 3 from a length of 128, or 4
    /// from 16,384.
    pub record_bytes: u32,
    /// How far a reader of events may fall behind, at 16 bytes each. With 0 there are no events.
    pub events: u32,
    /// Room for the blocks that the module `life` derives, at 10 bytes each. One is a column of flowing
    /// liquid, of which a bucket on flat ground makes 112, or a crop that has grown.
    pub derived: u32,
    /// The workspace of the generators. Each dimension in turn gets the largest [`Cache`] that leaves
    /// the later ones a small one.
    pub generator_bytes: u32,
    /// Room for a copy of the save's blueprint, where that is not one of the game's, and for matching
    /// their names. If they need more, the generator's cache shrinks; the room for edits never does.
    pub update_bytes: u32,
    /// The game time between autosaves.
    pub autosave_ms: u32,
    /// The game time from leaving a chunk with unsaved edits behind to the commit that saves them.
    pub unload_delay_ms: u32,
}

impl Config {
    /// For a handheld: 4,096 edits and any preset. At radius 4 it stays within 160 KiB.
    pub const fn new(radius: u8) -> Self {
        Self {
            radius,
            viewers: 1,
            chunks: 0,
            edits: 4096,
            // A wide square seldom has edits in all its chunks, which leaves room for those out of view.
            edited_chunks: square_chunks(radius) as u32 + if radius < 4 { 28 } else { 16 },
            saved_chunks: 64,
            record_bytes: 256,
            events: 0,
            derived: 0,
            generator_bytes: Cache::Large.words() as u32 * 4,
            update_bytes: 3072,
            autosave_ms: 120_000,
            unload_delay_ms: 5_000,
        }
    }

    /// For a microcontroller: 32 edits and `classic`. At radius 1 it fits 16 KiB with its stack.
    pub const fn tiny(radius: u8) -> Self {
        Self {
            edits: 32,
            edited_chunks: if radius > 0 { square_chunks(radius) as u32 } else { 2 },
            saved_chunks: 0,
            record_bytes: 21,
            generator_bytes: BASE_WORDS as u32 * 4,
            update_bytes: 0,
            ..Self::new(radius)
        }
    }

    /// For a desktop: two million edits and events, in some 29 MiB beside the chunks.
    pub const fn desktop(radius: u8) -> Self {
        Self {
            edits: 1 << 21,
            edited_chunks: 2 * square_chunks(radius) as u32 + 4096,
            saved_chunks: 1 << 18,
            record_bytes: 64 * 1024,
            events: 2 * square_chunks(radius) as u32 + (1 << 15),
            derived: 1 << 16,
            generator_bytes: Cache::Desktop.words() as u32 * 4,
            update_bytes: 1 << 20,
            ..Self::new(radius)
        }
    }

    /// This configuration with room for so many viewers of its radius.
    #[must_use]
    pub const fn with_viewers(self, viewers: u16) -> Self {
        let chunks = (square_chunks(self.radius) as u32).saturating_mul(viewers as u32);
        let more = chunks.saturating_sub(self.pool_chunks() as u32);
        let events = if self.events == 0 { 0 } else { self.events.saturating_add(more) };
        Self {
            viewers,
            chunks,
            events,
            edited_chunks: self.edited_chunks.saturating_add(more),
            ..self
        }
    }

    /// The length of the `[u32]` that the world needs. Any more goes to edits.
    pub const fn words(&self) -> usize {
        total_words(&[
            self.index_words(),
            self.fixed_words(self.records_len()),
            words_of::<u8>(self.records_len()),
            words_of::<u8>(self.generator_bytes as usize),
            words_of::<u8>(self.update_bytes as usize),
            self.arena_words(),
        ])
    }

    /// The memory of the parts that do not depend on what the save holds, given the room for records.
    pub(super) const fn fixed_words(&self, record_bytes: usize) -> usize {
        total_words(&[
            Residency::words(self.pool_chunks(), self.viewer_count(), capped(self.derived)),
            EditTable::words(self.lists()),
            Events::words(capped(self.events)),
            // The committer keeps the lists in the order of their keys.
            self.lists(),
            // A transaction and a commit each keep a copy of the records.
            2 * words_of::<u8>(record_bytes),
        ])
    }

    pub(super) const fn index_words(&self) -> usize {
        index_words(capped(self.saved_chunks) + OTHER_KEYS)
    }

    pub(crate) const fn pool_chunks(&self) -> usize {
        let least = square_chunks(self.radius);
        if capped(self.chunks) > least { capped(self.chunks) } else { least }
    }

    pub(super) const fn viewer_count(&self) -> usize {
        if self.viewers > 0 { self.viewers as usize } else { 1 }
    }

    pub(super) const fn lists(&self) -> usize {
        capped(self.edited_chunks)
    }

    pub(super) const fn arena_words(&self) -> usize {
        EditTable::arena_words(self.lists(), capped(self.edits))
    }

    pub(super) const fn records_len(&self) -> usize {
        capped(self.record_bytes) + RECORDS_HEAD_BYTES
    }
}

/// Keeps the sums of an absurd size from overflowing on 32 bits.
pub(super) const fn capped(count: u32) -> usize {
    (if count < 1 << 28 { count } else { 1 << 28 }) as usize
}
