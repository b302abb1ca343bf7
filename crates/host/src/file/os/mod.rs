//! Locks, syncs and renames, which each operating system does in its own way.

#[cfg(not(any(unix, windows)))]
mod none;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(not(any(unix, windows)))]
pub(super) use none::*;
#[cfg(unix)]
pub(super) use unix::*;
#[cfg(windows)]
pub(super) use windows::*;

use std::{fs::Metadata, time::SystemTime};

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
