//! Why a job of the store stops.

use crate::medium::MediumError;

/// Why the store could not do what was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The records do not fit.
    #[error("the save is full")]
    Full,
    /// The medium failed. The job can be tried again, which may give `GivenUp`.
    #[error(transparent)]
    Medium(#[from] MediumError),
    /// Bytes do not match their checksum.
    #[error("the save is damaged")]
    Damaged,
    /// The save was written by a newer program.
    #[error("the save's format is newer than this program")]
    Newer,
    /// The file holds something else.
    #[error("this is not a Terrella save")]
    NotASave,
    /// The medium's sizes are not usable, or are not those that the save was made for.
    #[error("the medium's size, sector size or write size does not suit this save")]
    WrongGeometry,
    /// A damaged save is never written to by accident.
    #[error("the save is damaged; salvage or erase it before writing")]
    NeedsSalvage,
    /// Nobody knows what the medium holds: a chip's sync has failed, a file's replacement may or may
    /// not have happened, or a commit mark could be neither written nor read back. Reads still work.
    /// To write, open the medium and the save anew.
    #[error("the medium failed in a way that cannot be retried; open the save again")]
    GivenUp,
    /// A job that has no way to wait found another one under way.
    #[error("the store is in the middle of another job")]
    Busy,
    /// The calls came in a wrong order, or a length was wrong.
    #[error("the store was called out of order or with a wrong length")]
    Misuse,
}

/// Lets `?` carry a spent budget as it carries an error. A job keeps its place before any `?`.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    /// Call again with the same arguments. If budget is left, the chip is erasing.
    Pending,
    /// The job has failed.
    Failed(StoreError),
}

/// The outcome of a job that can stop and go on.
pub type Step<T = ()> = Result<T, Halt>;

impl From<StoreError> for Halt {
    fn from(error: StoreError) -> Self {
        Self::Failed(error)
    }
}

impl From<MediumError> for Halt {
    fn from(error: MediumError) -> Self {
        Self::Failed(error.into())
    }
}

impl From<Halt> for StoreError {
    /// For work that has no budget, or no way to stop halfway.
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Pending => Self::Busy,
            Halt::Failed(error) => error,
        }
    }
}
