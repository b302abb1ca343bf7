//! The kinds of medium that are simulated.

use std::fmt;
use terrella::medium::Geometry;

/// A kind of medium.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hardware {
    /// Battery SRAM of this size, which starts with garbage.
    Sram(u32),
    /// A file of this fixed size, whose unsynced writes land in any order.
    FixedFile(u32),
    /// NOR flash with a polled erase.
    Nor {
        /// Its size.
        bytes: u32,
        /// What one erase clears.
        sector_bytes: u32,
        /// The size of a word.
        write_bytes: u32,
    },
    /// NOR flash with error correction, which refuses to read a word whose write or erase was cut.
    Ecc {
        /// Its size.
        bytes: u32,
        /// What one erase clears.
        sector_bytes: u32,
        /// The size of a word.
        write_bytes: u32,
    },
    /// A growing file.
    File,
}

impl Hardware {
    /// What the store is told.
    pub fn geometry(self) -> Geometry {
        match self {
            Self::Sram(bytes) | Self::FixedFile(bytes) => Geometry::Sram { bytes },
            Self::Nor { bytes, sector_bytes, write_bytes }
            | Self::Ecc { bytes, sector_bytes, write_bytes } => {
                Geometry::Nor { bytes, sector_bytes, write_bytes }
            }
            Self::File => Geometry::File,
        }
    }
}

impl From<Geometry> for Hardware {
    fn from(geometry: Geometry) -> Self {
        match geometry {
            Geometry::Sram { bytes } => Self::Sram(bytes),
            Geometry::Nor { bytes, sector_bytes, write_bytes } => {
                Self::Nor { bytes, sector_bytes, write_bytes }
            }
            Geometry::File => Self::File,
        }
    }
}

impl fmt::Display for Hardware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sram(bytes) => write!(f, "SRAM of {bytes} B"),
            Self::FixedFile(bytes) => write!(f, "fixed file of {bytes} B"),
            Self::Nor { bytes, sector_bytes, write_bytes } => {
                write!(f, "NOR of {bytes} B (sector {sector_bytes}, word {write_bytes})")
            }
            Self::Ecc { bytes, sector_bytes, write_bytes } => {
                write!(f, "NOR with ECC of {bytes} B (sector {sector_bytes}, word {write_bytes})")
            }
            Self::File => write!(f, "file"),
        }
    }
}
