//! Small files of text that only their owner can read.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// More than a file of keys with the most names takes.
const MAX_BYTES: u64 = 1 << 20;

/// Why a file of keys cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum KeyError {
    /// The system refused.
    #[error("{0}: {1}")]
    Io(PathBuf, io::Error),
    /// Its mode lets the group or everyone at it.
    #[error("other users have access to the keys in {0}; restrict it with `chmod 600`")]
    Exposed(PathBuf),
    /// The line of this number is not understood, or is missing.
    #[error("{0} is damaged, or holds no keys: see its line {1}")]
    Damaged(PathBuf, usize),
}

/// The file's text. If there is no such file, it is made with the text that `new` gives.
pub fn read_or_create(path: &Path, new: impl FnOnce() -> String) -> Result<String, KeyError> {
    let failed = |error| KeyError::Io(path.to_owned(), error);
    if !path.try_exists().map_err(failed)? {
        // Of two programs that start at once, both go on with the first one's file.
        let made = draft(path, &new()).and_then(|draft| Ok(draft.persist_noclobber(path)?));
        match made {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                return Err(failed(error));
            }
            _ => sync_folder(path).map_err(failed)?,
        }
    }
    let file = File::open(path).map_err(failed)?;
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&file.metadata().map_err(failed)?) & 0o077 != 0 {
        return Err(KeyError::Exposed(path.to_owned()));
    }
    io::read_to_string(file.take(MAX_BYTES)).map_err(failed)
}

/// After a power cut the file holds the old text or the new.
pub fn replace(path: &Path, text: &str) -> Result<(), KeyError> {
    let replaced = draft(path, text).and_then(|draft| Ok(draft.persist(path)?));
    replaced.and_then(|_| sync_folder(path)).map_err(|error| KeyError::Io(path.to_owned(), error))
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A temporary file has the mode 600 from its first moment.
fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut draft = NamedTempFile::new_in(folder(path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder(path))?.sync_all() } else { Ok(()) }
}
