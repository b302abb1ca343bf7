//! The adapter for `embedded-storage` flash drivers.

use super::{Geometry, Medium, MediumError, Speed};
use crate::Progress;
use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;

/// Some drivers want their buffer in RAM and aligned like a word.
#[repr(align(4))]
struct Bounce([u8; Bounce::BYTES]);

impl Bounce {
    const BYTES: usize = 32;
}

/// A [`NorFlash`] driver as a medium.
///
/// That trait's erase blocks, so a tick that erases lasts as long as the chip takes for a sector.
/// Implement [`Medium`] directly to poll it instead.
#[derive(Debug)]
pub struct Flash<F> {
    driver: F,
    range: Range<u32>,
    speed: Speed,
}

impl<F: NorFlash> Flash<F> {
    /// A medium on all that the driver reaches. On a microcontroller that includes the firmware,
    /// which the first save erases.
    #[deprecated = "this erases the firmware if the driver reaches it; name the save's place with `with_range`"]
    pub fn new(driver: F) -> Self {
        Self::with_range(driver, 0..u32::MAX)
    }

    /// A medium on the whole sectors that lie within `range`, in the driver's offsets. Saving
    /// erases them, and touches nothing else.
    ///
    /// A driver whose sizes cannot hold a save does not compile. If it writes more than 32 bytes at
    /// once, wrap it in [`Multiwrite`](super::Multiwrite).
    pub fn with_range(driver: F, range: Range<u32>) -> Self {
        const {
            assert!(
                F::READ_SIZE.is_power_of_two() && F::READ_SIZE <= Bounce::BYTES,
                "a save needs a READ_SIZE that is a power of two up to 32"
            );
            assert!(
                F::WRITE_SIZE.is_power_of_two() && F::WRITE_SIZE <= Bounce::BYTES,
                "a save needs a WRITE_SIZE that is a power of two up to 32; if the flash may be \
                 written twice between erases, wrap its driver in `terrella::medium::Multiwrite`"
            );
            assert!(
                F::ERASE_SIZE.is_power_of_two() && F::ERASE_SIZE >= 64,
                "a save needs an ERASE_SIZE that is a power of two from 64"
            );
        }
        let sector_bytes = F::ERASE_SIZE as u32;
        let end = range.end.min(u32::try_from(driver.capacity()).unwrap_or(u32::MAX));
        let end = end - end % sector_bytes;
        let start = range.start.min(end).next_multiple_of(sector_bytes);
        Self { driver, range: start..end, speed: Speed::SRAM }
    }

    /// States what the chip's bytes cost, so that writing to it keeps within a budget.
    #[must_use]
    pub fn with_speed(self, speed: Speed) -> Self {
        Self { speed, ..self }
    }

    /// Gives the driver back.
    pub fn into_inner(self) -> F {
        self.driver
    }

    /// The chip's address for a span that lies within the range.
    fn address(&self, offset: u32, bytes: usize) -> Option<u32> {
        let address = self.range.start.checked_add(offset)?;
        (bytes <= self.range.end.checked_sub(address)? as usize).then_some(address)
    }
}

impl<F: NorFlash> Medium for Flash<F> {
    fn geometry(&self) -> Geometry {
        Geometry::Nor {
            bytes: self.range.end - self.range.start,
            sector_bytes: F::ERASE_SIZE as u32,
            write_bytes: F::WRITE_SIZE as u32,
        }
    }

    fn read(&mut self, offset: u32, mut into: &mut [u8]) -> Result<(), MediumError> {
        let mut address = self.address(offset, into.len()).ok_or(MediumError::Read)?;
        if F::READ_SIZE == 1 {
            return self.driver.read(address, into).map_err(|_| MediumError::Read);
        }
        let mut bounce = Bounce([0; Bounce::BYTES]);
        while !into.is_empty() {
            let skipped = address as usize % F::READ_SIZE;
            let (piece, rest) = into.split_at_mut(into.len().min(Bounce::BYTES - skipped));
            let words = &mut bounce.0[..(skipped + piece.len()).next_multiple_of(F::READ_SIZE)];
            self.driver.read(address - skipped as u32, words).map_err(|_| MediumError::Read)?;
            piece.copy_from_slice(&words[skipped..][..piece.len()]);
            address += piece.len() as u32;
            into = rest;
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        let mut address = self.address(offset, bytes.len()).ok_or(MediumError::Full)?;
        let mut bounce = Bounce([0; Bounce::BYTES]);
        for piece in bytes.chunks(Bounce::BYTES) {
            let words = &mut bounce.0[..piece.len()];
            words.copy_from_slice(piece);
            self.driver.write(address, words).map_err(|_| MediumError::Write)?;
            address += piece.len() as u32;
        }
        Ok(())
    }

    fn erase(&mut self, sector_offset: u32) -> Result<Progress, MediumError> {
        let from = self.address(sector_offset, F::ERASE_SIZE).ok_or(MediumError::Erase)?;
        self.driver.erase(from, from + F::ERASE_SIZE as u32).map_err(|_| MediumError::Erase)?;
        Ok(Progress::Done(()))
    }

    fn speed(&self) -> Speed {
        self.speed
    }
}
