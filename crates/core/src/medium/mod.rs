//! What a save lies on: battery SRAM, NOR flash or a file.

mod flash;
mod memory;
mod multiwrite;

pub use flash::Flash;
pub use memory::{NorImage, Sram};
pub use multiwrite::Multiwrite;

use crate::Progress;

/// What every byte of NOR flash reads as after an erase.
pub const ERASED: u8 = 0xFF;

/// How much one call of [`Medium::erase`] may read back. The budget is charged for that.
pub const ERASE_POLL_BYTES: usize = 512;

/// Where the replacement file of a [`Geometry::File`] medium begins.
pub const REPLACEMENT_OFFSET: u32 = 1 << 31;

/// The kind and size of a medium.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    /// Anything of a fixed size whose bytes can be rewritten: battery SRAM, FRAM, or a file that
    /// never grows.
    Sram {
        /// Its size.
        bytes: u32,
    },
    /// Flash on which a word is written once between erases.
    Nor {
        /// Its size, at least two sectors.
        bytes: u32,
        /// What one erase clears: a power of two, at least 64.
        sector_bytes: u32,
        /// The size of a word: a power of two up to 32. Writes are whole, aligned words.
        write_bytes: u32,
    },
    /// A file that grows up to 2 GiB. It is compacted into a second file, which lies at
    /// [`REPLACEMENT_OFFSET`] until it takes the place of the first.
    File,
}

impl Geometry {
    /// The size of a chip. A file has none.
    pub const fn bytes(self) -> Option<u32> {
        match self {
            Self::Sram { bytes } | Self::Nor { bytes, .. } => Some(bytes),
            Self::File => None,
        }
    }
}

/// What a medium's bytes cost, in Game Boy Advance cycles, so that work on it fits a budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    /// Cycles to read a byte.
    pub read_cycles_per_byte: u16,
    /// Cycles to write a byte.
    pub write_cycles_per_byte: u16,
}

impl Speed {
    /// Battery SRAM on an 8-bit bus.
    pub const SRAM: Self = Self { read_cycles_per_byte: 16, write_cycles_per_byte: 24 };
}

/// Why a medium failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MediumError {
    /// There was no space for a write.
    #[error("the medium is full")]
    Full,
    /// A read failed.
    #[error("the medium could not be read")]
    Read,
    /// A write failed.
    #[error("the medium could not be written")]
    Write,
    /// An erase failed.
    #[error("the medium could not be erased")]
    Erase,
    /// Earlier writes may not have become durable.
    #[error("the medium could not be synced")]
    Sync,
}

/// What a save lies on.
pub trait Medium {
    /// Its kind and size, which never change.
    fn geometry(&self) -> Geometry;

    /// Fills `into` from `offset`. Neither is aligned.
    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError>;

    /// Writes all of `bytes`. Reads see them at once; a power cut may undo them until a sync.
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError>;

    /// Starts or polls the erase of a NOR sector. It is called with the same offset until it is
    /// done or fails, and nothing is read or written meanwhile.
    ///
    /// On a file, the offset is [`REPLACEMENT_OFFSET`] and this starts an empty replacement.
    /// SRAM is never erased.
    fn erase(&mut self, _sector_offset: u32) -> Result<Progress, MediumError> {
        Err(MediumError::Erase)
    }

    /// Makes all earlier writes durable. Most chips have nothing to do.
    ///
    /// If it fails on a growing file, the next commit reads the earlier ones and writes a replacement.
    fn sync(&mut self) -> Result<(), MediumError> {
        Ok(())
    }

    /// What its bytes cost.
    fn speed(&self) -> Speed {
        Speed::SRAM
    }

    /// Files only: the present length of the file, which is 0 if it does not exist yet.
    fn file_bytes(&mut self) -> Result<u32, MediumError> {
        Err(MediumError::Read)
    }

    /// Files only: cuts the file to this length, which a sync makes durable. Without it, an
    /// unfinished commit can only be cleared away by a replacement.
    fn truncate_file(&mut self, _bytes: u32) -> Result<(), MediumError> {
        Err(MediumError::Write)
    }

    /// Files only: syncs the replacement and puts it in the file's place, atomically and durably.
    ///
    /// [`MediumError::Write`] and [`MediumError::Full`] mean that the file is as it was.
    /// After any other error nothing more is written.
    fn replace_file(&mut self) -> Result<(), MediumError> {
        Err(MediumError::Sync)
    }
}
