//! Locks, syncs and renames, which each operating system does in its own way.

#[cfg(not(any(unix, windows)))]
mod none;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(not(any(unix, windows)))]
use none as system;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

use std::{fs::Metadata, time::SystemTime};
pub(super) use system::*;

/// The system's own, unless a test makes it fail.
#[cfg(test)]
pub(super) fn sync(file: &std::fs::File) -> std::io::Result<()> {
    super::tests::syncs::check_room().and_then(|()| system::sync(file))
}

/// What a writer opens a file for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A save that exists.
    Save,
    /// A file that is made if need be, and will be renamed or removed.
    Draft,
}

/// What changes when a file is written to or another takes its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    pub identity: Identity,
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(file: &Metadata) -> Self {
        Self { identity: Identity::of(file), bytes: file.len(), modified: file.modified().ok() }
    }
}
