//! The chunks that any viewer sees. Each is there once, and counts its viewers.

use super::overlay::Overlay;
use crate::area::Area;
use crate::built::HAS_LIFE;
use crate::chunk::Chunk;
use crate::chunk_map::{ChunkKey, ChunkMap};
use crate::edits::Derived;
use crate::memory::{Memory, total_words, words_of};
use bytemuck::{Pod, Zeroable};

/// How far a chunk has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// It has no terrain yet.
    Wanted,
    /// It has terrain, and its saved edits have to be looked for.
    Generated,
    Resident,
    /// Its edits do not fit into memory.
    NoRoom,
    /// Its edits could not be read.
    Damaged,
}

impl Stage {
    const ALL: [Self; 5] =
        [Self::Wanted, Self::Generated, Self::Resident, Self::NoRoom, Self::Damaged];
}

/// The sets that a chunk can be in. Each is served nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Queue {
    /// It is [`Stage::Wanted`].
    Wanted,
    /// It is [`Stage::Generated`].
    Generated,
    /// It is resident, and its mesh is out of date.
    Stale,
    /// It is resident, and tiles of it have changed.
    Changed,
}

impl Queue {
    pub(super) const COUNT: usize = 4;

    pub(super) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The rules have taken the chunk in. Any change of its stage clears this bit of its queues.
const KNOWN: u8 = 1 << 7;
/// The rules have yet to look at some of its columns.
const WOKEN: u8 = 1 << 6;

/// What is known of one chunk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
struct Entry {
    viewers: u16,
    stage: u8,
    /// A bit for each [`Queue`] that it is in.
    queues: u8,
    /// The tiles that have changed.
    changed: Area,
    /// The columns that have been edited since the rules looked.
    woken: Area,
}

pub(crate) struct Pool<'a> {
    map: ChunkMap<'a>,
    entries: &'a mut [Entry],
    chunks: &'a mut [Chunk],
    queued: [u32; Queue::COUNT],
    resident: u32,
    overlay: [Overlay<'a>; HAS_LIFE as usize],
}

impl<'a> Pool<'a> {
    pub const fn words(capacity: usize, derived: usize) -> usize {
        total_words(&[
            ChunkMap::words(capacity),
            words_of::<Entry>(capacity),
            words_of::<Chunk>(capacity),
            if HAS_LIFE { Overlay::words(derived) } else { 0 },
        ])
    }

    pub fn new(memory: &mut Memory<'a>, capacity: usize, derived: usize) -> Self {
        Self {
            map: ChunkMap::new(memory, capacity),
            entries: memory.take_counted(capacity),
            chunks: memory.take_counted(capacity),
            queued: [0; _],
            resident: 0,
            overlay: core::array::from_fn(|_| Overlay::new(memory, derived)),
        }
    }

    pub fn capacity(&self) -> usize {
        self.chunks.len()
    }

    fn stage_of(&self, id: usize) -> Stage {
        Stage::ALL[usize::from(self.entries[id].stage)]
    }

    /// It is `None` for a chunk that nobody sees.
    pub fn stage(&self, key: ChunkKey) -> Option<Stage> {
        Some(self.stage_of(self.map.find(key)?))
    }

    pub fn is_resident(&self, key: ChunkKey) -> bool {
        self.stage(key) == Some(Stage::Resident)
    }

    /// The number that a chunk has for as long as anyone sees it.
    #[inline]
    pub fn slot(&self, key: ChunkKey) -> Option<usize> {
        self.map.find(key)
    }

    #[inline]
    pub fn resident(&self, slot: usize) -> Option<&Chunk> {
        (self.stage_of(slot) == Stage::Resident).then(|| &self.chunks[slot])
    }

    /// Until the rules have taken a chunk in, its slot may hold the runs of an earlier one.
    #[inline]
    pub fn derived(&self, slot: usize) -> Derived<'_> {
        let overlay = self.overlay.first().filter(|it| !it.is_empty() && self.is_known(slot));
        overlay.map_or(Derived::default(), |overlay| overlay.of(slot))
    }

    #[inline]
    pub fn is_known(&self, slot: usize) -> bool {
        self.entries[slot].queues & KNOWN != 0
    }

    fn tell_rules(&mut self) {
        self.overlay.iter_mut().for_each(|overlay| overlay.has_news = true);
    }

    /// Has the rules look at some columns, if they have taken their chunk in.
    pub fn wake(&mut self, key: ChunkKey, area: Area) {
        if HAS_LIFE && let Some(slot) = self.slot(key).filter(|&slot| self.is_known(slot)) {
            let entry = &mut self.entries[slot];
            entry.woken = if entry.queues & WOKEN == 0 { area } else { entry.woken.union(area) };
            entry.queues |= WOKEN;
            self.tell_rules();
        }
    }

    /// Has the rules take a chunk in afresh.
    pub fn forget(&mut self, key: ChunkKey) {
        if HAS_LIFE && let Some(slot) = self.slot(key) {
            self.entries[slot].queues &= !(KNOWN | WOKEN);
            self.tell_rules();
        }
    }

    /// A chunk that has its terrain, and whether it is resident.
    #[inline]
    pub fn generated(&self, key: ChunkKey) -> Option<(&Chunk, bool)> {
        let id = self.map.find(key)?;
        let stage = self.stage_of(id);
        (stage != Stage::Wanted).then(|| (&self.chunks[id], stage == Stage::Resident))
    }

    /// The memory to generate a wanted chunk into.
    pub fn wanted_mut(&mut self, key: ChunkKey) -> Option<&mut Chunk> {
        let id = self.map.find(key).filter(|&id| self.stage_of(id) == Stage::Wanted)?;
        Some(&mut self.chunks[id])
    }

    /// The memory of some chunk, and which terrain it holds, if any.
    pub fn any_chunk_mut(&mut self) -> (&mut Chunk, Option<ChunkKey>) {
        let key =
            Some(self.map.key(0)).filter(|_| self.map.end() > 0 && self.entries[0].viewers > 0);
        let key = key.filter(|_| self.stage_of(0) != Stage::Wanted);
        (&mut self.chunks[0], key)
    }

    pub fn queue_len(&self, queue: Queue) -> u32 {
        self.queued[queue as usize]
    }

    pub fn resident_count(&self) -> u32 {
        self.resident
    }

    /// How many chunks are [`Stage::NoRoom`] or [`Stage::Damaged`].
    pub fn failed_count(&self) -> u32 {
        self.map.len() as u32 - self.resident - self.queued[0] - self.queued[1]
    }

    pub fn is_in(&self, key: ChunkKey, queue: Queue) -> bool {
        self.map.find(key).is_some_and(|id| self.entries[id].queues & queue.bit() != 0)
    }

    #[inline(never)]
    fn set_queues(&mut self, id: usize, queues: u8) {
        let old = core::mem::replace(&mut self.entries[id].queues, queues);
        for (bit, count) in self.queued.iter_mut().enumerate() {
            *count = *count + u32::from(queues >> bit & 1) - u32::from(old >> bit & 1);
        }
    }

    fn set_stage_of(&mut self, id: usize, stage: Stage) -> Stage {
        let old = self.stage_of(id);
        self.resident =
            self.resident + u32::from(stage == Stage::Resident) - u32::from(old == Stage::Resident);
        self.entries[id].stage = stage as u8;
        self.tell_rules();
        self.set_queues(
            id,
            match stage {
                Stage::Wanted => Queue::Wanted.bit(),
                Stage::Generated => Queue::Generated.bit(),
                _ => 0,
            },
        );
        old
    }

    /// Gives the stage that the chunk had, unless nobody sees it.
    pub(super) fn set_stage(&mut self, key: ChunkKey, stage: Stage) -> Option<Stage> {
        Some(self.set_stage_of(self.map.find(key)?, stage))
    }

    /// Counts one more viewer of a chunk. There must be room, if it is the first.
    pub(super) fn acquire(&mut self, key: ChunkKey) {
        let id = self.map.find(key).unwrap_or_else(|| {
            let id = self.map.allocate(key);
            self.map.link(id);
            self.entries[id] = Entry { queues: Queue::Wanted.bit(), ..Entry::zeroed() };
            self.queued[Queue::Wanted as usize] += 1;
            id
        });
        self.entries[id].viewers += 1;
    }

    /// Counts one viewer less. If it was the last, the chunk leaves, and this gives its stage.
    pub(super) fn release(&mut self, key: ChunkKey) -> Option<Stage> {
        let id = self.map.find(key);
        debug_assert!(id.is_some(), "a viewer releases only what it has acquired");
        let id = id?;
        self.entries[id].viewers -= 1;
        (self.entries[id].viewers == 0).then(|| {
            // This stage is in no queue and no count.
            let stage = self.set_stage_of(id, Stage::NoRoom);
            self.map.unlink(id);
            self.map.release(id);
            stage
        })
    }

    /// Puts a chunk that is resident into [`Queue::Stale`].
    pub(super) fn mark_stale(&mut self, key: ChunkKey) {
        if let Some(id) = self.map.find(key).filter(|&id| self.stage_of(id) == Stage::Resident) {
            self.set_queues(id, self.entries[id].queues | Queue::Stale.bit());
        }
    }

    /// Puts a chunk that is resident into [`Queue::Changed`].
    pub(super) fn mark_changed(&mut self, key: ChunkKey, area: Area) {
        if let Some(id) = self.map.find(key).filter(|&id| self.stage_of(id) == Stage::Resident) {
            let Entry { queues, changed, .. } = self.entries[id];
            let is_first = queues & Queue::Changed.bit() == 0;
            self.entries[id].changed = if is_first { area } else { changed.union(area) };
            self.set_queues(id, queues | Queue::Changed.bit());
        }
    }

    /// Takes a chunk out of [`Queue::Stale`] or [`Queue::Changed`], and gives its changed tiles.
    pub fn unmark(&mut self, key: ChunkKey, queue: Queue) -> Option<Area> {
        let id = self.map.find(key)?;
        self.set_queues(id, self.entries[id].queues & !queue.bit());
        Some(self.entries[id].changed)
    }

    /// Whether an entry is in use and at one of these stages.
    fn is_at(&self, id: usize, stages: &[Stage]) -> bool {
        self.entries[id].viewers > 0 && stages.contains(&self.stage_of(id))
    }

    pub(super) fn mark_all_stale(&mut self) {
        for id in 0..self.map.end() {
            if self.is_at(id, &[Stage::Resident]) {
                self.set_queues(id, self.entries[id].queues | Queue::Stale.bit());
            }
        }
    }

    /// Has the chunks that failed to load looked at again.
    pub(super) fn requeue_failed(&mut self) {
        for id in 0..self.map.end() {
            if self.is_at(id, &[Stage::NoRoom, Stage::Damaged]) {
                self.set_stage_of(id, Stage::Generated);
            }
        }
    }
}

/// What only the rules of a living world ask.
#[cfg(feature = "life")]
impl<'a> Pool<'a> {
    /// How many viewers hold a chunk.
    pub fn viewer_count(&self, key: ChunkKey) -> u16 {
        self.slot(key).map_or(0, |slot| self.entries[slot].viewers)
    }

    /// A number above that of every slot that has been used.
    pub const fn slot_end(&self) -> usize {
        self.map.end()
    }

    /// The chunk in a slot, if it is resident.
    pub fn resident_key(&self, slot: usize) -> Option<ChunkKey> {
        self.is_at(slot, &[Stage::Resident]).then(|| self.map.key(slot))
    }

    pub fn set_known(&mut self, slot: usize, is_known: bool) {
        let queues = &mut self.entries[slot].queues;
        *queues = *queues & !(KNOWN | WOKEN) | if is_known { KNOWN } else { 0 };
    }

    /// The columns that have been edited since the last call.
    pub fn take_woken(&mut self, slot: usize) -> Option<Area> {
        let entry = &mut self.entries[slot];
        (entry.queues & WOKEN != 0).then(|| {
            entry.queues &= !WOKEN;
            entry.woken
        })
    }

    pub fn has_news(&self) -> bool {
        self.overlay[0].has_news
    }

    pub fn overlay(&mut self) -> &mut Overlay<'a> {
        &mut self.overlay[0]
    }
}
