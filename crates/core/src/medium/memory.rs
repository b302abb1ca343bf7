//! Media that lie in a slice.

use super::{ERASED, Geometry, Medium, MediumError};
use crate::Progress;

/// Plain memory as a medium: RAM, memory-mapped SRAM, or an image of an SRAM chip.
#[derive(Debug)]
pub struct Sram<'a>(&'a mut [u8]);

impl<'a> Sram<'a> {
    /// A medium on these bytes, whatever they hold.
    pub const fn new(bytes: &'a mut [u8]) -> Self {
        Self(bytes)
    }

    /// All of its bytes.
    pub const fn bytes(&self) -> &[u8] {
        self.0
    }

    fn size(&self) -> u32 {
        u32::try_from(self.0.len()).unwrap_or(u32::MAX)
    }

    fn span(&mut self, offset: u32, bytes: usize) -> Option<&mut [u8]> {
        self.0.get_mut(offset as usize..)?.get_mut(..bytes)
    }
}

impl Medium for Sram<'_> {
    fn geometry(&self) -> Geometry {
        Geometry::Sram { bytes: self.size() }
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        into.copy_from_slice(self.span(offset, into.len()).ok_or(MediumError::Read)?);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        self.span(offset, bytes.len()).ok_or(MediumError::Full)?.copy_from_slice(bytes);
        Ok(())
    }
}

/// An image of a NOR flash chip. It refuses a write that is not aligned or not onto erased bytes.
#[derive(Debug)]
pub struct NorImage<'a> {
    memory: Sram<'a>,
    sector_bytes: u32,
    write_bytes: u32,
}

impl<'a> NorImage<'a> {
    /// A chip on these bytes, with the sizes that [`Geometry::Nor`] describes.
    pub const fn new(bytes: &'a mut [u8], sector_bytes: u32, write_bytes: u32) -> Self {
        Self { memory: Sram(bytes), sector_bytes, write_bytes }
    }

    /// All of its bytes.
    pub const fn bytes(&self) -> &[u8] {
        self.memory.bytes()
    }
}

impl Medium for NorImage<'_> {
    fn geometry(&self) -> Geometry {
        let Self { sector_bytes, write_bytes, .. } = *self;
        Geometry::Nor { bytes: self.memory.size(), sector_bytes, write_bytes }
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        self.memory.read(offset, into)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        let aligned = (offset | bytes.len() as u32) & self.write_bytes.wrapping_sub(1) == 0;
        let span = self.memory.span(offset, bytes.len()).ok_or(MediumError::Full)?;
        if !aligned || span.iter().any(|&byte| byte != ERASED) {
            return Err(MediumError::Write);
        }
        span.copy_from_slice(bytes);
        Ok(())
    }

    fn erase(&mut self, sector_offset: u32) -> Result<Progress, MediumError> {
        let sector = self.memory.span(sector_offset, self.sector_bytes as usize);
        sector.ok_or(MediumError::Erase)?.fill(ERASED);
        Ok(Progress::Done(()))
    }
}
