//! What has changed in a world, for any number of readers.

use super::{TerrellaWorld, world};
use crate::memory::{answer, value_mut};
use crate::status::{Status, TerrellaStatus};
use crate::tile::{TerrellaBlockPlace, TerrellaPlace};
use bytemuck::{cast, cast_mut};
use terrella::{BlockPos, Change, ChunkPos, Event, Lagged};

/// One reader's place among a world's events. A copy is another reader.
#[repr(C)]
pub struct TerrellaEventReader {
    opaque: u64,
}

/// What an event is about.
#[repr(u8)]
pub enum TerrellaEventKind {
    /// The reader fell behind and skips `missed` events, so look at the world afresh.
    Missed,
    /// A chunk became resident.
    ChunkCame,
    /// A chunk is resident no longer.
    ChunkWent,
    /// Blocks have changed in the box from `low` to `high`.
    Blocks,
    /// The stacks in the chest at `low` have changed.
    Chest,
    /// The text on the sign at `low` has changed.
    Sign,
    /// The game's data under `id` in a chunk has changed.
    Data,
    /// A chunk's blocks, chests, signs and data may all have changed.
    ChunkReset,
}

/// Something that has happened. It says where to look; the world says what is there now. The fields
/// that its kind does not use are 0.
#[repr(C)]
pub struct TerrellaEvent {
    pub kind: TerrellaEventKind,
    pub dimension: u8,
    pub id: u8,
    /// The one chunk that it happened in.
    pub chunk: TerrellaPlace,
    pub low: TerrellaBlockPlace,
    pub high: TerrellaBlockPlace,
    pub missed: u32,
}

impl TerrellaEvent {
    fn of_chunk(kind: TerrellaEventKind, chunk: ChunkPos) -> Self {
        let (low, high) = Default::default();
        Self { kind, dimension: 0, id: 0, chunk: chunk.into(), low, high, missed: 0 }
    }

    fn of_box(kind: TerrellaEventKind, low: BlockPos, high: BlockPos) -> Self {
        Self { low: low.into(), high: high.into(), ..Self::of_chunk(kind, low.chunk()) }
    }

    fn missed(missed: u32) -> Self {
        Self { missed, ..Self::of_chunk(TerrellaEventKind::Missed, ChunkPos::ORIGIN) }
    }
}

impl From<Event> for TerrellaEvent {
    fn from(Event { dimension, change }: Event) -> Self {
        use TerrellaEventKind as Kind;
        let event = match change {
            Change::ChunkCame(chunk) => Self::of_chunk(Kind::ChunkCame, chunk),
            Change::ChunkWent(chunk) => Self::of_chunk(Kind::ChunkWent, chunk),
            Change::Blocks { low, high } => Self::of_box(Kind::Blocks, low, high),
            Change::Chest(pos) => Self::of_box(Kind::Chest, pos, pos),
            Change::Sign(pos) => Self::of_box(Kind::Sign, pos, pos),
            Change::Data { chunk, id } => Self { id, ..Self::of_chunk(Kind::Data, chunk) },
            Change::ChunkReset(chunk) => Self::of_chunk(Kind::ChunkReset, chunk),
            _ => Self::missed(1),
        };
        Self { dimension: dimension.0, ..event }
    }
}

/// A reader of the events from now on. The configuration's `events` must not be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_events(
    world: *const TerrellaWorld,
    reader: *mut TerrellaEventReader,
) -> TerrellaStatus {
    unsafe {
        answer(reader, || {
            let reader = self::world(world)?.events().ok_or(Status::NoEvents)?;
            Ok(TerrellaEventReader { opaque: cast(reader) })
        })
    }
}

/// Takes a reader's next event, in any dimension, or gives `TERRELLA_STATUS_NOT_FOUND`. The events of
/// one batch come in no particular order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_next_event(
    world: *const TerrellaWorld,
    reader: *mut TerrellaEventReader,
    event: *mut TerrellaEvent,
) -> TerrellaStatus {
    unsafe {
        answer(event, || {
            match self::world(world)?.next_event(cast_mut(&mut value_mut(reader)?.opaque)) {
                Ok(event) => Ok(event.ok_or(Status::NotFound)?.into()),
                Err(Lagged { missed }) => Ok(TerrellaEvent::missed(missed)),
            }
        })
    }
}
