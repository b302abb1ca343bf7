//! Why a job on a save fails.

use super::ImportError;
use crate::file::FileError;
use std::path::{Path, PathBuf};
use std::{fmt, io};
use terrella::StoreError;
use terrella::blueprint::BlueprintError;
use terrella::{BlockPos, ChunkPos, DimensionId, EditError, OpenError, SaveError};

/// Why a job on a save failed, and with which file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be opened or made.
    #[error(transparent)]
    File(#[from] FileError),
    /// The save refused.
    #[error("{}: {fault}{}", path.display(), io_error.as_ref().map_or(String::new(), |cause| format!(" ({cause})")))]
    Save {
        /// The save.
        path: PathBuf,
        /// What it said.
        fault: Fault,
        /// What the operating system said, if it had a part in it.
        io_error: Option<io::Error>,
    },
    /// A chunk file cannot be imported.
    #[error("{}: {cause}", path.display())]
    Import {
        /// The chunk file.
        path: PathBuf,
        /// What is wrong with it.
        cause: ImportError,
    },
    /// A file could not be copied or put in its place.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the operating system said.
        cause: io::Error,
    },
}

impl Error {
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
}

/// What a save refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It did not open.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// The blueprint that was given with it is not usable.
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    /// It could not be read or written.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// A block could not be changed.
    #[error("the block at {pos}: {cause}")]
    Edit {
        /// Which one.
        pos: BlockPos,
        /// Why not.
        cause: EditError,
    },
    /// A chunk could not be loaded or copied.
    #[error("chunk {chunk}: {cause}")]
    Chunk {
        /// Which one.
        chunk: ChunkPos,
        /// Why not.
        cause: EditError,
    },
    /// The slot holds no world.
    #[error("slot {slot} is empty; the slots in use are: {used}")]
    EmptySlot {
        /// Which one.
        slot: u8,
        /// Those that hold one.
        used: Numbers,
    },
    /// A world never replaces another.
    #[error("slot {0} is in use; erase it first")]
    SlotInUse(u8),
    /// The slot lacks the dimension.
    #[error("there is no dimension {}; the dimensions are: {present}", dimension.0)]
    NoDimension {
        /// Which one.
        dimension: DimensionId,
        /// Those that it has.
        present: Numbers,
    },
    /// A dimension never replaces another.
    #[error("dimension {} exists already", .0.0)]
    DimensionExists(DimensionId),
    /// Moving the slot would drop chunks that only its game can still read.
    #[error("the slot has chunks of a dimension whose blueprint is lost, and these cannot move")]
    LostDimension,
}

/// The numbers of some slots or dimensions, which print as a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers(u16);

impl Numbers {
    pub(super) fn of(numbers: impl IntoIterator<Item = u8>) -> Self {
        Self(numbers.into_iter().fold(0, |bits, number| bits | 1 << number))
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = (0..u16::BITS).filter(|number| self.0 >> number & 1 != 0);
        f.write_str(&Vec::from_iter(numbers.map(|number| number.to_string())).join(", "))
    }
}

impl From<StoreError> for Fault {
    fn from(error: StoreError) -> Self {
        Self::Open(error.into())
    }
}

impl Fault {
    pub(super) fn at(self, path: &Path, io_error: Option<io::Error>) -> Error {
        Error::Save { path: path.into(), fault: self, io_error }
    }
}
