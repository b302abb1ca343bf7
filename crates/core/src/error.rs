//! What can go wrong in a world.

use crate::blueprint::BlueprintError;
use crate::catalog::TooManyNames;
use crate::memory::Shortage;
use crate::store::StoreError;
use crate::{ChunkPos, DimensionId, EnginePart, OutOfWorld};

/// Why a world did not open. The medium is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The slot is empty, or the medium is blank, holds garbage, or holds a first save that was never
    /// finished.
    #[error("there is no save")]
    NoSave,
    /// A new world never replaces a save; erase it first.
    #[error("there is a save already")]
    SaveExists,
    /// The game can salvage the save or erase it.
    #[error("the save is damaged")]
    Damaged,
    /// The game can only erase the slot, with [`Slots::erase`](crate::Slots::erase). If it is the medium's
    /// only one, the damage is still there, and it takes [`World::erase`](crate::World::erase).
    #[error("the save's seed or blueprint is lost, so its world cannot be restored")]
    BeyondSalvage,
    /// A newer program wrote the save.
    #[error("the save's format or blueprint is newer than this program")]
    Newer,
    /// The buffer is shorter than [`Config::words`](crate::Config::words), or the save's blueprint
    /// or records need more than the configuration allows for.
    #[error("the world's memory is too small; it needs {needed_words} words or more")]
    Memory {
        /// A length that gets past this refusal.
        needed_words: usize,
    },
    /// The save's blueprint names control images that none of the game's blueprints has.
    #[error("the save's control images are missing")]
    MissingImages,
    /// The save names a preset that the game has left out of
    /// [`Opening::presets`](crate::Opening::presets).
    #[error("the save was made with a preset that this game leaves out")]
    MissingPreset,
    /// The save needs a part of the engine that the game leaves out.
    #[error("the save needs Terrella's feature `{0}`, which this program leaves out")]
    MissingPart(EnginePart),
    /// The slot's number is [`SLOTS`](crate::SLOTS) or more.
    #[error("a medium has 8 slots, numbered from 0")]
    NoSuchSlot,
    /// There are more than [`DimensionId::COUNT`] dimensions.
    #[error("a world has 16 dimensions at most")]
    TooManyDimensions,
    /// The medium failed, is too small, or holds something else.
    #[error(transparent)]
    Store(StoreError),
}

impl OpenError {
    /// Refuses to go on without a part of the engine, if that is needed.
    #[inline(always)]
    pub(crate) fn require(part: EnginePart, is_needed: bool) -> Result<(), Self> {
        if !part.is_built() && is_needed { Err(Self::MissingPart(part)) } else { Ok(()) }
    }

    /// The refusal of a save whose blueprint passed the store's checksum and is not usable.
    pub(crate) fn of_blueprint(error: &BlueprintError) -> Self {
        match error {
            BlueprintError::Newer => Self::Newer,
            BlueprintError::MissingPart(part) => Self::MissingPart(*part),
            BlueprintError::WrongImages => Self::MissingImages,
            _ => Self::BeyondSalvage,
        }
    }
}

impl From<Shortage> for OpenError {
    fn from(Shortage { needed_words }: Shortage) -> Self {
        Self::Memory { needed_words }
    }
}

impl From<StoreError> for OpenError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Newer => Self::Newer,
            StoreError::Damaged => Self::Damaged,
            error => Self::Store(error),
        }
    }
}

/// A failure of the medium during play. No accepted edit is lost by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// A commit failed. The save is the last commit or, after a failed sync, possibly this one.
    #[error("saving failed: {0}")]
    Commit(StoreError),
    /// A chunk is left out as [`Damaged`](crate::ChunkState::Damaged).
    #[error("the edits of chunk {chunk} could not be loaded: {cause}")]
    Load {
        /// Which one.
        chunk: ChunkPos,
        /// What the store said.
        cause: StoreError,
    },
}

/// Why an edit was refused. The world is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The chunk is not there; see [`World::chunk_state`](crate::World::chunk_state).
    #[error("the chunk is not resident")]
    NotResident,
    /// The place is above the world's top.
    #[error(transparent)]
    OutOfWorld(#[from] OutOfWorld),
    /// Neither the game nor the save has a block with this id.
    #[error("there is no such block")]
    UnknownBlock,
    /// Neither the game nor the save has an item with this id.
    #[error("there is no such item")]
    UnknownItem,
    /// Undoing edits makes room, and so does walking away from them in a world with a medium.
    #[error("the memory for edits is full")]
    MemoryFull,
    /// Undoing edits makes room, and so does [`World::reset_chunk`](crate::World::reset_chunk).
    #[error("the save is full")]
    MediumFull,
    /// The records would pass [`Config::record_bytes`](crate::Config::record_bytes).
    #[error("the room for the game's records is full")]
    RecordsFull,
    /// A later version of the game wrote the records.
    #[error("the game's records are newer than this game")]
    NewerRecords,
    /// Replacing the chest would destroy its items; dig it, or empty it first.
    #[error("the chest is not empty")]
    ChestNotEmpty,
    /// The block is not of the kind that the call is for, or the column has nothing to act on.
    #[error("that cannot be done to this block")]
    WrongBlock,
    /// Only air and liquids give way to a placed block, and a feature needs its space untouched.
    #[error("a block is in the way")]
    Occupied,
    /// The slot is empty, or its item places no block.
    #[error("the slot holds nothing to place")]
    NothingToPlace,
    /// The items do not fit the inventory or the chest.
    #[error("there is no room for the items")]
    NoRoomForItems,
    /// The text is over [`SIGN_BYTES`](crate::SIGN_BYTES), or holds a NUL.
    #[error("a sign takes up to 64 bytes of text, without NUL")]
    BadText,
    /// The edit had to read or finish writing the save, and the medium failed.
    #[error(transparent)]
    Save(#[from] StoreError),
    /// The data is over [`CHUNK_DATA_BYTES`](crate::CHUNK_DATA_BYTES).
    #[error("a chunk takes up to 32 KiB of data under one id")]
    DataTooLong,
    /// The world was not opened with this dimension.
    #[error("there is no such dimension")]
    NoSuchDimension,
    /// The save and the game together have more kinds of block or item than there are ids.
    #[error("the save has no id left for another kind of block or item")]
    TooManyNames,
    /// Every entity of the pool is taken, and no stack is there to merge with.
    #[error("the pool of entities is full")]
    PoolFull,
    /// It has been picked up or killed, or has gone out of view.
    #[error("there is no such entity")]
    NoSuchEntity,
    /// The item is no food, bucket or creature, or there is no use for it now.
    #[error("that cannot be done with this item")]
    WrongItem,
    /// A block has 16 timers, numbered from 0.
    #[error("a block has 16 timers, numbered from 0")]
    NoSuchTimer,
    /// The survivor has to respawn first.
    #[error("the survivor is dead")]
    Dead,
    /// The call needs a part of the engine that the game leaves out.
    #[error("that needs Terrella's feature `{0}`, which this program leaves out")]
    MissingPart(EnginePart),
    /// The block under a crop has to have the behaviour `soil`.
    #[error("that grows only on soil")]
    NoSoil,
    /// A block that `stands` needs its floor or its wall.
    #[error("nothing there would hold that")]
    NoSupport,
}

impl From<TooManyNames> for EditError {
    fn from(_: TooManyNames) -> Self {
        Self::TooManyNames
    }
}

/// Why a viewer was not added or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ViewerError {
    /// There are [`Config::viewers`](crate::Config::viewers) already.
    #[error("the world has no room for another viewer")]
    TooManyViewers,
    /// The squares of all viewers together would pass [`Config::chunks`](crate::Config::chunks).
    #[error("the pool of chunks is too small for that radius")]
    PoolTooSmall,
    /// It was removed, or belongs to another world.
    #[error("there is no such viewer")]
    NoSuchViewer,
    /// The first viewer lasts as long as its world.
    #[error("the first viewer cannot be removed")]
    FirstViewer,
    /// The world was not opened with this dimension.
    #[error("there is no such dimension")]
    NoSuchDimension,
}

/// One piece of damage to a save, and what salvage makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Loss {
    /// A chunk of the first dimension goes back to generated terrain.
    #[error("the edits of chunk {0} are lost")]
    Chunk(ChunkPos),
    /// A chunk of another dimension does.
    #[error("the edits of chunk {chunk} in dimension {} are lost", dimension.0)]
    ChunkOf {
        /// Which dimension.
        dimension: DimensionId,
        /// Which chunk.
        chunk: ChunkPos,
    },
    /// The play clock starts again from zero.
    #[error("the play clock is lost")]
    Clock,
    /// Something is lost in a slot other than the one that was asked about.
    #[error("a record of slot {0} is lost")]
    InSlot(u8),
    /// The game finds none of its records.
    #[error("the game's records are lost")]
    Records,
    /// Blocks or items that came with game updates become unknown ones, and stay so.
    #[error("the names of blocks or items that updates added are lost")]
    Names,
    /// The save opens only if the game has the same blueprint.
    #[error("the save's copy of its blueprint or control images is lost")]
    Blueprint,
    /// The save cannot be opened.
    #[error("the seed is lost")]
    Seed,
    /// Part of the log is unreadable or cut off.
    #[error("{bytes} bytes are gone, so any chunk or record may be missing or out of date")]
    Unknown {
        /// How much.
        bytes: u32,
    },
    /// The damage can be mended, or hit only what was no longer needed.
    #[error("some bytes are damaged, but nothing is lost")]
    Nothing,
}
