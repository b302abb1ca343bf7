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
        Speed { read_cycles_per_byte: 20, write_cycles_per_byte: 70 }
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        if !crate::fits(offset, into.len(), BYTES) {
            return Err(MediumError::Read);
        }
        self.0.read(offset as u16, into);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        write(&mut self.0, offset, bytes)
    }
}

fn write(bus: &mut impl Bus, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
    const PIECE: usize = 32;
    if !crate::fits(offset, bytes.len(), BYTES) {
        return Err(MediumError::Full);
    }
    let mut start = offset as u16;
    for piece in bytes.chunks(PIECE) {
        for (index, &byte) in piece.iter().enumerate() {
            bus.write(start + index as u16, byte);
        }
        let stored = &mut [0; PIECE][..piece.len()];
        bus.read(start, stored);
        if stored != piece {
            return Err(MediumError::Write);
        }
        start += piece.len() as u16;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keeps the bytes that it has room for; the rest of the window reads as ones.
    impl Bus for Vec<u8> {
        fn read(&mut self, offset: u16, into: &mut [u8]) {
            for (byte, place) in into.iter_mut().zip(usize::from(offset)..) {
                *byte = self.get(place).copied().unwrap_or(0xFF);
            }
        }

        fn write(&mut self, offset: u16, byte: u8) {
            if let Some(place) = self.get_mut(usize::from(offset)) {
                *place = byte;
            }
        }
    }

    #[test]
    fn a_write_may_reach_the_last_byte_but_never_wraps() {
        let (mut chip, bytes) = (vec![0; BYTES as usize], Vec::from_iter(1..=100));
        for offset in [BYTES - 99, 0x1_0000, u32::MAX] {
            assert_eq!(write(&mut chip, offset, &bytes), Err(MediumError::Full));
        }
        assert!(chip.iter().all(|&byte| byte == 0));
        assert_eq!(write(&mut chip, BYTES - 100, &bytes), Ok(()));
        assert!(chip.ends_with(&bytes));
    }

    #[test]
    fn a_chip_that_is_missing_or_too_small_fails_the_write() {
        for chip_bytes in [0, 40] {
            assert_eq!(write(&mut vec![0; chip_bytes], 0, &[7; 41]), Err(MediumError::Write));
        }
    }
}
