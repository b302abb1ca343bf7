//! What has changed in a world, for any number of readers.

use crate::area::Area;
use crate::chunk_map::ChunkKey;
use crate::memory::{Memory, words_of};
use crate::{BlockPos, ChunkPos, DimensionId, LocalColumn};
use bytemuck::{Pod, Zeroable};
use core::ops::RangeInclusive;

/// Something that has happened. It says where to look; the world says what is there now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// Where it happened.
    pub dimension: DimensionId,
    /// What happened.
    pub change: Change,
}

/// What an [`Event`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A chunk became resident.
    ChunkCame(ChunkPos),
    /// A chunk is resident no longer.
    ChunkWent(ChunkPos),
    /// Blocks have changed within a box that lies in one chunk. For one block, both corners are equal.
    Blocks {
        /// The corner with the lowest x, y and z.
        low: BlockPos,
        /// The corner with the highest.
        high: BlockPos,
    },
    /// The stacks in a chest have changed.
    Chest(BlockPos),
    /// The text on a sign has changed.
    Sign(BlockPos),
    /// The game's data in a chunk has changed.
    Data {
        /// Which chunk.
        chunk: ChunkPos,
        /// Which of its data.
        id: u8,
    },
    /// A chunk was reset, so its blocks, chests, signs and data may all have changed.
    ChunkReset(ChunkPos),
}

/// A reader fell so far behind that events were overwritten. It goes on with the next new event, so
/// look at the world afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the reader fell behind, and missed {missed} events")]
pub struct Lagged {
    /// How many events it skipped.
    pub missed: u32,
}

/// One reader's place among a world's events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct EventReader {
    /// How many events came before its next one.
    position: u64,
}

/// The kinds of [`Notice`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Blocks,
    Chest,
    Sign,
    Data,
    Came,
    Went,
    Reset,
    /// The save changes in a way that the game cannot see.
    Nothing,
}

impl Subject {
    const ALL: [Self; 8] = {
        use Subject::*;
        [Blocks, Chest, Sign, Data, Came, Went, Reset, Nothing]
    };
}

/// A [`Change`] without its chunk, as plain bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Notice {
    subject: u8,
    /// The id of the data.
    id: u8,
    pub area: Area,
    bottom: u8,
    top: u8,
    padding: [u8; 2],
}

impl Notice {
    pub const fn new(subject: Subject, area: Area, ys: RangeInclusive<u8>) -> Self {
        let (bottom, top) = (*ys.start(), *ys.end());
        Self { subject: subject as u8, id: 0, area, bottom, top, padding: [0; 2] }
    }

    pub const fn of_chunk(subject: Subject) -> Self {
        Self::new(subject, Area::WHOLE, 0..=u8::MAX)
    }

    pub const fn of_data(id: u8) -> Self {
        Self { id, ..Self::of_chunk(Subject::Data) }
    }

    pub fn subject(self) -> Subject {
        Subject::ALL[usize::from(self.subject) % Subject::ALL.len()]
    }

    /// The notice that can stand for both.
    pub fn merged_with(self, other: Self) -> Option<Self> {
        (self.subject() == Subject::Blocks && other.subject() == Subject::Blocks).then(|| {
            let ys = self.bottom.min(other.bottom)..=self.top.max(other.top);
            Self::new(Subject::Blocks, self.area.union(other.area), ys)
        })
    }

    fn change(self, chunk: ChunkPos) -> Option<Change> {
        // The last chunk to the east or south has only one row of columns.
        let column = |at: LocalColumn| {
            let inside = [(at.x(), at.z()), (0, at.z()), (at.x(), 0), (0, 0)].into_iter();
            inside.filter_map(|(x, z)| chunk.column(LocalColumn::new(x, z)?).ok()).next()
        };
        let low = column(self.area.low())?.at(self.bottom);
        Some(match self.subject() {
            Subject::Blocks => Change::Blocks { low, high: column(self.area.high())?.at(self.top) },
            Subject::Chest => Change::Chest(low),
            Subject::Sign => Change::Sign(low),
            Subject::Data => Change::Data { chunk, id: self.id },
            Subject::Came => Change::ChunkCame(chunk),
            Subject::Went => Change::ChunkWent(chunk),
            Subject::Reset => Change::ChunkReset(chunk),
            Subject::Nothing => return None,
        })
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    key: ChunkKey,
    notice: Notice,
}

/// The latest events, in a ring. Nothing waits for a reader.
pub(crate) struct Events<'a> {
    ring: &'a mut [Entry],
    /// Where the next one goes.
    next: usize,
    count: u64,
}

impl<'a> Events<'a> {
    pub const fn words(capacity: usize) -> usize {
        words_of::<Entry>(capacity)
    }

    #[inline(never)]
    pub fn new(memory: &mut Memory<'a>, capacity: usize) -> Self {
        Self { ring: memory.take_counted(capacity), next: 0, count: 0 }
    }

    #[inline(never)]
    pub fn push(&mut self, key: ChunkKey, notice: Notice) {
        if let Some(entry) = self.ring.get_mut(self.next)
            && notice.subject() != Subject::Nothing
        {
            *entry = Entry { key, notice };
            self.next = if self.next + 1 < self.ring.len() { self.next + 1 } else { 0 };
            self.count += 1;
        }
    }

    pub fn reader(&self) -> Option<EventReader> {
        (!self.ring.is_empty()).then_some(EventReader { position: self.count })
    }

    pub fn next(&self, reader: &mut EventReader) -> Result<Option<Event>, Lagged> {
        let behind = self.count.wrapping_sub(reader.position);
        if behind > self.ring.len() as u64 {
            reader.position = self.count;
            return Err(Lagged { missed: behind.try_into().unwrap_or(u32::MAX) });
        } else if behind == 0 {
            return Ok(None);
        }
        reader.position += 1;
        let index = self.next.checked_sub(behind as usize);
        let Entry { key, notice } =
            self.ring[index.unwrap_or(self.next + self.ring.len() - behind as usize)];
        Ok(notice.change(key.pos()).map(|change| Event { dimension: key.dimension(), change }))
    }
}
