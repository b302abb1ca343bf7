//! How much memory a world gets, and how it is shared out.

use super::OpenError;
use crate::chunk::Chunk;
use crate::codec::Edit;
use crate::codec::records::RECORDS_HEAD_BYTES;
use crate::memory::{Shortage, total_words, words_of};
use crate::store::index_words;
use crate::stream::{EditLists, ListHead, Slot, Window};
use crate::terrain::{BASE_WORDS, Cache};

/// Edits that only undoing may use: taking a block out of a run splits the run.
pub(super) const UNDO_EDITS: usize = 4;
/// Room in the index for the records that are not chunks.
const OTHER_KEYS: usize = 5;

/// The sizes and timing of a [`World`](crate::World). Start from one of the three constructors.
///
/// ```
/// use terrella::Config;
///
/// const CONFIG: Config = Config { record_bytes: 512, ..Config::new(4) };
/// let memory = [0u32; CONFIG.words()];
/// assert!(size_of_val(&memory) <= 160 * 1024);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// Chunks from the player's to a side of the resident square. Each takes 1,116 bytes.
    pub radius: u8,
    /// Edits in memory at once, at 8 bytes each. One is a run of equal blocks in a column, a
    /// cleared feature, a stack in a chest, or four bytes on a sign.
    pub edits: u32,
    /// Edited chunks in memory at once, at about 42 bytes each: the resident ones, and those that
    /// the player has left since the last commit.
    pub edited_chunks: u32,
    /// Saved chunks that the index holds, at 24 bytes each. A save may have more, but then
    /// loading a chunk searches the medium.
    pub saved_chunks: u32,
    /// Room for the game's records, twice in memory and once on the medium, of whose room it takes
    /// half at most. A record takes its
    /// length and 2 bytes, or 3 from a length of 128, or 4 from 16,384.
    pub record_bytes: u32,
    /// The generator's workspace. It gets the largest [`Cache`] that fits, and at least the small
    /// one.
    pub generator_bytes: u32,
    /// Room for a copy of the save's blueprint, where that is not one of the game's, and for
    /// matching their names. What is left of it goes to edits.
    pub update_bytes: u32,
    /// The game time between autosaves.
    pub autosave_ms: u32,
    /// The game time from leaving a chunk with unsaved edits behind to the commit that saves them.
    pub unload_delay_ms: u32,
}

impl Config {
    /// For a handheld: 4,096 edits and any preset. At radius 4 it stays within 160 KiB.
    pub const fn new(radius: u8) -> Self {
        let chunks = Window::slot_count(radius) as u32;
        Self {
            radius,
            edits: 4096,
            edited_chunks: chunks + 32,
            saved_chunks: 192,
            record_bytes: 256,
            generator_bytes: Cache::Large.words() as u32 * 4,
            update_bytes: 3072,
            autosave_ms: 120_000,
            unload_delay_ms: 5_000,
        }
    }

    /// For a microcontroller: 32 edits and `classic`. At radius 1 it leaves a quarter of 16 KiB.
    pub const fn tiny(radius: u8) -> Self {
        Self {
            edits: 32,
            edited_chunks: Window::slot_count(radius) as u32 + 1,
            saved_chunks: 0,
            record_bytes: 21,
            generator_bytes: BASE_WORDS as u32 * 4,
            update_bytes: 0,
            ..Self::new(radius)
        }
    }

    /// For a desktop: two million edits and a quarter of a million saved chunks, in some 24 MiB
    /// beside the chunks.
    pub const fn desktop(radius: u8) -> Self {
        Self {
            edits: 1 << 21,
            edited_chunks: 2 * Window::slot_count(radius) as u32 + 4096,
            saved_chunks: 1 << 18,
            record_bytes: 64 * 1024,
            generator_bytes: Cache::Desktop.words() as u32 * 4,
            update_bytes: 1 << 20,
            ..Self::new(radius)
        }
    }

    /// The length of the `[u32]` that the world needs. Any more goes to edits.
    pub const fn words(&self) -> usize {
        total_words(&[
            self.index_words(),
            words_of::<Chunk>(Window::slot_count(self.radius)),
            words_of::<Slot>(Window::slot_count(self.radius)),
            words_of::<ListHead>(self.lists()),
            words_of::<u32>(EditLists::bucket_count(self.lists())),
            words_of::<Edit>(self.lists() + UNDO_EDITS),
            words_of::<Edit>(self.edits as usize),
            words_of::<u8>(self.records_len()),
            words_of::<u8>(self.records_len()),
            words_of::<u8>(self.generator_bytes as usize),
            words_of::<u8>(self.update_bytes as usize),
        ])
    }

    pub(super) const fn index_words(&self) -> usize {
        index_words(capped(self.saved_chunks) + OTHER_KEYS)
    }

    pub(super) const fn lists(&self) -> usize {
        capped(self.edited_chunks)
    }

    pub(super) const fn records_len(&self) -> usize {
        capped(self.record_bytes) + RECORDS_HEAD_BYTES
    }
}

/// Keeps the sums of an absurd size from overflowing on 32 bits.
const fn capped(count: u32) -> usize {
    (if count < 1 << 28 { count } else { 1 << 28 }) as usize
}

impl From<Shortage> for OpenError {
    fn from(Shortage { needed_words }: Shortage) -> Self {
        Self::Memory { needed_words }
    }
}
