//! Why a save file fails.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

/// Why a save file could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// [`SaveFile::create`](super::SaveFile::create) never replaces a file.
    #[error("{} already exists", .0.display())]
    Exists(PathBuf),
    /// Another writer has the file open.
    #[error("{} is being written by another program", .0.display())]
    Locked(PathBuf),
    /// The path names a folder or a device.
    #[error("{} is not a file", .0.display())]
    NotAFile(PathBuf),
    /// The image of a chip lacks more than 64 MiB, which is too much to take for a trimmed blank.
    #[error("{} is cut short: it has {bytes} of its chip's {chip_bytes} bytes", path.display())]
    ShortImage {
        /// The image.
        path: PathBuf,
        /// Its length.
        bytes: u64,
        /// The size of the chip that it was made for.
        chip_bytes: u32,
    },
    /// The operating system refused.
    #[error("cannot open {}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the operating system said.
        cause: io::Error,
    },
}

impl FileError {
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match cause.kind() {
            ErrorKind::WouldBlock => Self::Locked(path.into()),
            ErrorKind::AlreadyExists => Self::Exists(path.into()),
            _ => Self::Io { path: path.into(), cause },
        }
    }
}

/// How a change to an open save failed.
#[derive(Debug)]
pub(super) enum Failure {
    /// It is known what the disk holds, so the save can go on.
    Refused(io::Error),
    /// It is not known what would outlast a power cut, and a retry can falsely succeed.
    Unsynced(io::Error),
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Refused(cause)
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        let (Failure::Refused(cause) | Failure::Unsynced(cause)) = failure;
        cause
    }
}
