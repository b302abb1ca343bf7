//! The hidden file beside a save, in which it is written whole before it gets its name.

use super::{
    error::Failure,
    os::{self, Role},
};
use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, ErrorKind, Seek, Write},
    path::{Path, PathBuf},
};

const SUFFIX: &str = ".terrella-tmp";
/// Leaves room for the suffix where names are shortest: eCryptfs allows 143 bytes.
const MAX_NAME_BYTES: usize = 128;

/// The hidden file in which a save at `path` is written before it is renamed there. A program
/// that ends at once on a signal can remove it; otherwise the save's next writer does.
pub fn draft_path(path: &Path) -> PathBuf {
    let (name, mut hidden) = (path.file_name().unwrap_or_default(), OsString::from("."));
    if name.len() <= MAX_NAME_BYTES {
        hidden.push(name);
    } else {
        hidden.push(format!("{:08x}", crc32fast::hash(name.as_encoded_bytes())));
    }
    hidden.push(SUFFIX);
    path.with_file_name(hidden)
}

/// Removes the draft at this path, unless its writer still runs.
pub(super) fn remove_abandoned(draft: &Path) {
    if draft.is_file() {
        drop(Draft::lock(draft.into()));
    }
}

/// Removes every draft that a killed writer has left in the folder of `path`.
pub(crate) fn remove_abandoned_beside(path: &Path) {
    let Ok(path) = std::path::absolute(path) else { return };
    for entry in fs::read_dir(path.parent().unwrap_or(&path)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.as_encoded_bytes();
        // An empty one may be so new that its writer has yet to lock it.
        let is_written = || entry.metadata().is_ok_and(|draft| draft.len() > 0);
        if name.starts_with(b".") && name.ends_with(SUFFIX.as_bytes()) && is_written() {
            remove_abandoned(&entry.path());
        }
    }
}

/// Fails with `AlreadyExists` if anything has this name.
pub(super) fn check_absent(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(_) => Err(io::Error::new(ErrorKind::AlreadyExists, "another file has taken its name")),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(cause),
    }
}

/// A locked draft, which is removed unless it is published.
#[derive(Debug)]
pub(super) struct Draft {
    path: PathBuf,
    /// `None` once it is published.
    file: Option<File>,
}

impl Draft {
    /// Starts the draft of the save at `path`. While another writer has it, the error is
    /// `WouldBlock`.
    pub fn start(path: &Path) -> io::Result<Self> {
        Self::lock(draft_path(path))
    }

    fn lock(path: PathBuf) -> io::Result<Self> {
        Ok(Self { file: Some(os::open_locked(&path, Role::Draft)?), path })
    }

    pub fn file(&self) -> io::Result<&File> {
        self.file.as_ref().ok_or(ErrorKind::NotFound.into())
    }

    /// Makes these bytes its whole and durable contents.
    pub fn fill(&self, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.file()?;
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        os::sync(file)
    }

    /// Renames it to `path`, durably, and gives its file, which is still locked.
    pub fn publish(&mut self, path: &Path) -> Result<File, Failure> {
        fs::rename(&self.path, path)?;
        let file = self.file.take().ok_or(ErrorKind::NotFound.into());
        file.and_then(|file| os::keep_renamed(file, path)).map_err(Failure::Unsynced)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if self.file.is_some() {
            // If it cannot be removed, the next writer takes it over.
            let _ = fs::remove_file(&self.path);
        }
    }
}
