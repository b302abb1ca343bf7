//! What the rules keep for each resident chunk, and the queue of those that have work.
//!
//! Work is a bit for each column, so there is no queue of blocks that could run full.

use crate::LocalColumn;
use crate::area::Area;
use crate::chunk_map::ChunkKey;
use crate::memory::{Memory, Shortage, total_words, words_of};
use bytemuck::{Pod, Zeroable};

/// A set of a chunk's columns.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct ColumnSet([u32; 8]);

impl ColumnSet {
    pub const ALL: Self = Self([!0; 8]);

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn contains(&self, at: LocalColumn) -> bool {
        self.0[at.index() / 32] >> (at.index() % 32) & 1 != 0
    }

    pub fn set(&mut self, at: LocalColumn, is_member: bool) {
        let (word, bit) = (&mut self.0[at.index() / 32], 1 << (at.index() % 32));
        *word = *word & !bit | if is_member { bit } else { 0 };
    }

    pub fn insert_area(&mut self, area: Area) {
        let row = (2u32 << area.high().x()) - (1 << area.low().x());
        for z in area.low().z()..=area.high().z() {
            self.0[usize::from(z / 2)] |= row << (z % 2 * 16);
        }
    }

    /// Its first member whose index is at least `from`.
    pub fn first_from(&self, from: usize) -> Option<LocalColumn> {
        self.0.iter().enumerate().skip(from / 32).find_map(|(index, &word)| {
            let word = if index == from / 32 { word >> (from % 32) << (from % 32) } else { word };
            (word != 0)
                .then(|| LocalColumn::from_index((32 * index) as u8 + word.trailing_zeros() as u8))
        })
    }

    /// Removes the members whose index is below `end`.
    pub fn remove_below(&mut self, end: usize) {
        for (word, first) in self.0.iter_mut().zip((0..end).step_by(32)) {
            *word &= u32::MAX.checked_shl((end - first) as u32).unwrap_or(0);
        }
    }

    pub fn take_first(&mut self) -> Option<LocalColumn> {
        self.first_from(0).inspect(|&at| self.set(at, false))
    }
}

/// The end of a list of entities.
pub(super) const NOBODY: u16 = u16::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Habitat {
    pub key: ChunkKey,
    /// The columns in which something may have to fall, drop or flow.
    pub unchecked: ColumnSet,
    /// Those whose crops, furnaces and timers may be due.
    pub untended: ColumnSet,
    /// Those whose entities may be missing from the pool.
    pub unlisted: ColumnSet,
    /// Those in which an edit lets a liquid out.
    pub springs: ColumnSet,
    /// Nothing in it is due before this second of the clock.
    pub due_seconds: u32,
    /// The first of its entities.
    pub first: u16,
    flags: u16,
    /// The column that is being checked, and its next step. That is 0 between two columns.
    pub checked_column: u8,
    pub check_step: u8,
    padding: u16,
}

impl Habitat {
    /// Its chunk is resident, as far as the rules know.
    pub const ACTIVE: u16 = 1;
    /// It is near enough to a viewer for its entities to be in the pool.
    pub const AWAKE: u16 = 1 << 1;
    /// Its flow has to be worked out again.
    pub const STIRRED: u16 = 1 << 2;
    /// The pool had no room for one of its entities.
    pub const CROWDED_OUT: u16 = 1 << 3;
    /// A change was refused, so its columns are checked again when it is due.
    pub const STALLED: u16 = 1 << 4;
    /// One of the game's timers may be due.
    pub const RINGING: u16 = 1 << 5;
    /// The column that is being checked has shown a spring.
    pub const HAS_SPRUNG: u16 = 1 << 6;
    const QUEUED: u16 = 1 << 7;

    pub const fn is(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    pub fn set(&mut self, flag: u16, is_set: bool) {
        self.flags = self.flags & !flag | if is_set { flag } else { 0 };
    }

    pub fn is_checked(&self) -> bool {
        self.check_step == 0 && self.unchecked.is_empty()
    }

    pub fn wants_listing(&self) -> bool {
        self.is(Self::AWAKE) && !self.is(Self::CROWDED_OUT) && !self.unlisted.is_empty()
    }
}

/// One habitat for each slot of the world's pool of chunks.
pub(super) struct Habitats<'l> {
    all: &'l mut [Habitat],
    /// A ring of slots, in which each is at most once.
    queue: &'l mut [u16],
    front: usize,
    queued: usize,
    /// How many have springs.
    pub springy: u32,
    /// Whether any may be [`Habitat::RINGING`].
    pub has_ringing: bool,
}

impl<'l> Habitats<'l> {
    pub const fn words(chunks: usize) -> usize {
        total_words(&[words_of::<Habitat>(chunks), words_of::<u16>(chunks)])
    }

    pub fn new(memory: &mut Memory<'l>, chunks: usize) -> Result<Self, Shortage> {
        let (all, queue) = (memory.take(chunks)?, memory.take(chunks)?);
        all.fill(Habitat { first: NOBODY, ..Habitat::zeroed() });
        Ok(Self { all, queue, front: 0, queued: 0, springy: 0, has_ringing: false })
    }

    pub const fn len(&self) -> usize {
        self.all.len()
    }

    pub const fn is_idle(&self) -> bool {
        self.queued == 0
    }

    /// Begins a slot afresh, for this chunk or for none.
    pub fn reset(&mut self, slot: usize, key: Option<ChunkKey>) {
        let old = &mut self.all[slot];
        debug_assert!(old.first == NOBODY, "its entities have left");
        self.springy -= u32::from(!old.springs.is_empty());
        let flags = old.flags & Habitat::QUEUED | if key.is_some() { Habitat::ACTIVE } else { 0 };
        let key = key.unwrap_or(old.key);
        *old = Habitat { key, first: NOBODY, due_seconds: u32::MAX, flags, ..Habitat::zeroed() };
    }

    /// Says whether that is news.
    pub fn set_spring(&mut self, slot: usize, at: LocalColumn, is_spring: bool) -> bool {
        let springs = &mut self.all[slot].springs;
        if springs.contains(at) == is_spring {
            return false;
        }
        self.springy -= u32::from(!springs.is_empty());
        springs.set(at, is_spring);
        self.springy += u32::from(!springs.is_empty());
        true
    }

    /// A habitat that is about to be given work.
    pub fn busy(&mut self, slot: usize) -> &mut Habitat {
        if !self.all[slot].is(Habitat::QUEUED) {
            let place = self.front + self.queued;
            self.queue[place.checked_sub(self.queue.len()).unwrap_or(place)] = slot as u16;
            self.all[slot].set(Habitat::QUEUED, true);
            self.queued += 1;
        }
        &mut self.all[slot]
    }

    /// Takes the slot whose turn it is off the queue.
    pub fn next_busy(&mut self) -> Option<usize> {
        self.queued = self.queued.checked_sub(1)?;
        let slot = usize::from(self.queue[self.front]);
        self.front = if self.front + 1 < self.queue.len() { self.front + 1 } else { 0 };
        self.all[slot].set(Habitat::QUEUED, false);
        Some(slot)
    }
}

impl core::ops::Index<usize> for Habitats<'_> {
    type Output = Habitat;

    fn index(&self, slot: usize) -> &Habitat {
        &self.all[slot]
    }
}

impl core::ops::IndexMut<usize> for Habitats<'_> {
    fn index_mut(&mut self, slot: usize) -> &mut Habitat {
        &mut self.all[slot]
    }
}
