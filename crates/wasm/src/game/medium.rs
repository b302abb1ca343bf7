//! A save in memory that can be read while a world lies on it.

use js_sys::Uint8Array;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use terrella::Progress;
use terrella::medium::{Geometry, Medium, MediumError, Speed};
use terrella_host::file::SaveFile;

/// Clones share one file.
#[derive(Clone)]
pub struct SharedSave(Arc<Mutex<SaveFile>>);

impl SharedSave {
    pub fn new(file: SaveFile) -> Self {
        Self(Arc::new(Mutex::new(file)))
    }

    /// A copy of the file as it is now.
    pub fn to_array(&self) -> Uint8Array {
        Uint8Array::new_from_slice(self.file().bytes())
    }

    fn file(&self) -> MutexGuard<'_, SaveFile> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Medium for SharedSave {
    fn geometry(&self) -> Geometry {
        self.file().geometry()
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        self.file().read(offset, into)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        self.file().write(offset, bytes)
    }

    fn erase(&mut self, sector_offset: u32) -> Result<Progress, MediumError> {
        self.file().erase(sector_offset)
    }

    fn speed(&self) -> Speed {
        self.file().speed()
    }

    fn file_bytes(&mut self) -> Result<u32, MediumError> {
        self.file().file_bytes()
    }

    fn truncate_file(&mut self, bytes: u32) -> Result<(), MediumError> {
        self.file().truncate_file(bytes)
    }

    fn replace_file(&mut self) -> Result<(), MediumError> {
        self.file().replace_file()
    }
}
