//! A browser, which has no files. A save can only stay in memory there.

use super::Role;
use std::{
    fs::{File, Metadata},
    io::{self, ErrorKind},
    path::Path,
};

pub const LOCK_PROTECTS_FILE: bool = true;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity;

impl Identity {
    pub fn of(_: &Metadata) -> Self {
        Self
    }
}

pub fn open_locked(_: &Path, _: Role) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}

pub fn sync(_: &File) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn keep_renamed(_: File, _: &Path) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}

pub fn copy_access(_: &File, _: &File) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn is_replaceable(_: &File) -> bool {
    false
}
