//! The chunks that any viewer sees. Each is there once, and counts its viewers.

use crate::area::Area;
use crate::chunk::Chunk;
use crate::chunk_map::{ChunkKey, ChunkMap};
use crate::memory::{Memory, Shortage, total_words, words_of};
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
    padding: u16,
}

#[derive(Default)]
pub(crate) struct Pool<'a> {
    map: ChunkMap<'a>,
    entries: &'a mut [Entry],
    chunks: &'a mut [Chunk],
    queued: [u32; Queue::COUNT],
    resident: u32,
}

impl<'a> Pool<'a> {
    pub const fn words(capacity: usize) -> usize {
        total_words(&[
            ChunkMap::words(capacity),
            words_of::<Entry>(capacity),
            words_of::<Chunk>(capacity),
        ])
    }

    pub fn new(memory: &mut Memory<'a>, capacity: usize) -> Result<Self, Shortage> {
        let map = ChunkMap::new(memory, capacity)?;
        Ok(Self {
            map,
            entries: memory.take(capacity)?,
            chunks: memory.take(capacity)?,
            ..Self::default()
        })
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
