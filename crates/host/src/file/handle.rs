//! One open file, read through a small cache.

use std::{
    fs::{File, Metadata, OpenOptions, TryLockError},
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

/// The store reads a few bytes at a time, mostly next to the last ones.
const BLOCK_BYTES: u64 = 8192;

#[derive(Debug)]
pub(super) struct Handle {
    pub file: File,
    block: Vec<u8>,
    block_offset: u64,
}

impl Handle {
    pub fn read_only(path: &Path) -> io::Result<Self> {
        File::open(path).map(Self::new)
    }

    /// Opens a file for writing. While another writer has it, the error is `WouldBlock`.
    pub fn locked(path: &Path, create: bool) -> io::Result<Self> {
        let file =
            OpenOptions::new().read(true).write(true).create(create).truncate(false).open(path)?;
        file.try_lock()?;
        // The last holder of the lock may have put another file in its place since it was opened.
        if !is_same_file(&file.metadata()?, &path.symlink_metadata()?) {
            return Err(TryLockError::WouldBlock.into());
        }
        Ok(Self::new(file))
    }

    fn new(file: File) -> Self {
        Self { file, block: Vec::new(), block_offset: 0 }
    }

    pub fn read(&mut self, mut offset: u64, mut into: &mut [u8]) -> io::Result<()> {
        while !into.is_empty() {
            if self.cached(offset).is_empty() {
                self.block.clear();
                self.block.reserve(BLOCK_BYTES as usize);
                self.block_offset = offset - offset % BLOCK_BYTES;
                self.file.seek(SeekFrom::Start(self.block_offset))?;
                (&self.file).take(BLOCK_BYTES).read_to_end(&mut self.block)?;
            }
            let count = self.cached(offset).read(into)?;
            if count == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            offset += count as u64;
            into = &mut into[count..];
        }
        Ok(())
    }

    fn cached(&self, offset: u64) -> &[u8] {
        let skipped = offset.checked_sub(self.block_offset);
        skipped.and_then(|skipped| self.block.get(skipped as usize..)).unwrap_or_default()
    }

    pub fn write(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let block_end = self.block_offset + self.block.len() as u64;
        if offset < block_end && self.block_offset < offset + bytes.len() as u64 {
            self.block.clear();
        }
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.write_all(bytes)
    }

    pub fn clear(&mut self) -> io::Result<()> {
        self.block.clear();
        self.file.set_len(0)
    }
}

#[cfg(unix)]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

#[cfg(not(unix))]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    (a.len(), a.modified().ok()) == (b.len(), b.modified().ok())
}

/// Makes a rename within the folder durable. Only Unix can open a folder, or needs to.
pub(super) fn sync_folder_of(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}
