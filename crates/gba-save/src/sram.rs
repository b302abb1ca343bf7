//! Battery-backed SRAM, and the FRAM that replaced it.

use crate::bus::{Bus, Cartridge, Label};
use terrella::medium::{Geometry, Medium, MediumError, Speed};

const BYTES: u32 = 32 * 1024;
static LABEL: Label = Label(*b"SRAM_V113\0\0\0");

/// A cartridge's 32 KiB of SRAM or FRAM.
///
/// Each write is read back, so a cartridge without the chip gives an error and not a lost save.
#[derive(Debug)]
pub struct Sram(Cartridge);

impl Sram {
    /// Sets the save chip's wait states, and changes nothing on the chip.
    ///
    /// # Safety
    /// The program runs on a Game Boy Advance, and nothing else uses the save chip.
    pub unsafe fn new() -> Self {
        // SAFETY: the caller vouches for the console.
        Self(unsafe { Cartridge::new(&LABEL) })
    }
}

impl Medium for Sram {
    fn geometry(&self) -> Geometry {
        Geometry::Sram { bytes: BYTES }
    }

    fn speed(&self) -> Speed {
        Speed { read_cycles_per_byte: 20, write_cycles_per_byte: 44 }
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        if !crate::fits(offset, into.len(), BYTES) {
            return Err(MediumError::Read);
        }
        self.0.read(offset as u16, into);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        if !crate::fits(offset, bytes.len(), BYTES) {
            return Err(MediumError::Full);
        }
        if self.0.store(offset as u16, bytes) { Ok(()) } else { Err(MediumError::Write) }
    }
}
