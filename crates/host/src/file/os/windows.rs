//! Windows, where a lock on bytes would keep readers out too. A writer instead opens its file
//! without sharing the right to write.

use super::Role;
use std::{
    fs::{File, Metadata},
    io::{self, ErrorKind},
    os::windows::fs::OpenOptionsExt,
    path::Path,
};

const FILE_SHARE_READ: u32 = 1;
const FILE_SHARE_DELETE: u32 = 4;
const ERROR_SHARING_VIOLATION: i32 = 32;

/// No other program can replace, rewrite or delete a save while a writer has it.
pub const LOCK_PROTECTS_FILE: bool = true;

/// Nothing can take an open save's place, so files need not be told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity;

impl Identity {
    pub fn of(_: &Metadata) -> Self {
        Self
    }
}

/// Opens a file for writing. While another writer has it, the error is `WouldBlock`.
pub fn open_locked(path: &Path, role: Role) -> io::Result<File> {
    let (create, shared) = match role {
        Role::Save => (false, FILE_SHARE_READ),
        Role::Draft => (true, FILE_SHARE_READ | FILE_SHARE_DELETE),
    };
    let mut options = File::options();
    options.read(true).write(true).create(create).truncate(false).share_mode(shared);
    options.open(path).map_err(|cause| match cause.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => ErrorKind::WouldBlock.into(),
        _ => cause,
    })
}

/// Makes a file's contents durable, and its name with them.
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Makes it durable that a draft has been renamed to `path`, and gives the file as a save.
pub fn keep_renamed(file: File, path: &Path) -> io::Result<File> {
    sync(&file)?;
    drop(file);
    open_locked(path, Role::Save)
}

/// Gives `new` the permissions of `old`.
pub fn copy_access(old: &File, new: &File) -> io::Result<()> {
    new.set_permissions(old.metadata()?.permissions())
}

/// A rename over an open file fails on FAT, and elsewhere loses its access control list.
pub fn is_replaceable(_: &File) -> bool {
    false
}
