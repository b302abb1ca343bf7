//! Linux, macOS, Android and the BSDs.

use super::Role;
use rustix::{fs::FlockOperation, io::Errno};
use std::{
    fs::{File, Metadata},
    io::{self, ErrorKind},
    os::unix::fs::{MetadataExt, fchown},
    path::Path,
};

/// Locks are advisory, so other programs can replace, rewrite or delete a locked file.
pub const LOCK_PROTECTS_FILE: bool = false;

/// What tells a file from any other that exists at the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    device: u64,
    inode: u64,
}

impl Identity {
    pub fn of(file: &Metadata) -> Self {
        Self { device: file.dev(), inode: file.ino() }
    }
}

/// Whether the file system has no such call, rather than having failed at it.
fn is_unsupported(cause: &io::Error) -> bool {
    let codes = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY, Errno::INVAL];
    Errno::from_io_error(cause).is_some_and(|code| codes.contains(&code))
}

/// Opens a file for writing. While another writer has it, the error is `WouldBlock`.
pub fn open_locked(path: &Path, role: Role) -> io::Result<File> {
    let create = role == Role::Draft;
    let file = File::options().read(true).write(true).create(create).truncate(false).open(path)?;
    // `File::try_lock` makes the same call, but not on Android.
    match rustix::fs::flock(&file, FlockOperation::NonBlockingLockExclusive) {
        // Some network and FUSE file systems have no locks. A writer still notices another there.
        Err(code) if code == Errno::NOLCK || is_unsupported(&code.into()) => {}
        locked => locked?,
    }
    // The last holder of the lock may have put another file in its place since it was opened.
    if Identity::of(&file.metadata()?) != Identity::of(&path.symlink_metadata()?) {
        return Err(ErrorKind::WouldBlock.into());
    }
    Ok(file)
}

/// Makes a file's contents durable.
pub fn sync(file: &File) -> io::Result<()> {
    or_fsync(file, file.sync_data())
}

/// On macOS `std` asks for `F_FULLFSYNC`, which SMB and WebDAV shares lack. They have `fsync`.
fn or_fsync(file: &File, synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(cause) if is_unsupported(&cause) => Ok(rustix::fs::fsync(file)?),
        synced => synced,
    }
}

/// Makes it durable that a draft has been renamed to `path`, and gives the file as a save.
pub fn keep_renamed(file: File, path: &Path) -> io::Result<File> {
    or_fsync(&file, file.sync_all())?;
    let folder = File::open(path.parent().unwrap_or(path));
    match folder.and_then(|folder| or_fsync(&folder, folder.sync_all())) {
        // Where a folder cannot be synced or read, the file's own sync is all that there is.
        Err(cause) if is_unsupported(&cause) || cause.kind() == ErrorKind::PermissionDenied => {}
        synced => synced?,
    }
    Ok(file)
}

/// Gives `new` the owner and permissions of `old`.
pub fn copy_access(old: &File, new: &File) -> io::Result<()> {
    let old = old.metadata()?;
    let owned = fchown(new, Some(old.uid()), Some(old.gid()));
    new.set_permissions(old.permissions()).and(owned)
}

/// Whether another file could take this one's name without loss, given [`copy_access`].
pub fn is_replaceable(file: &File) -> bool {
    file.metadata().is_ok_and(|file| file.nlink() == 1) && !may_have_attributes(file)
}

/// Access control lists and security labels are among a file's extended attributes.
#[cfg(target_os = "linux")]
fn may_have_attributes(file: &File) -> bool {
    // No name fits this, so there is an error if it has any.
    let name_bytes = rustix::fs::flistxattr(file, &mut [0u8; 1]);
    name_bytes.map_or_else(|code| !is_unsupported(&code.into()), |bytes| bytes > 0)
}

#[cfg(not(target_os = "linux"))]
fn may_have_attributes(_: &File) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sync_that_the_file_system_lacks_is_made_up_for() {
        let file = tempfile::tempfile().unwrap();
        let after = |code: Errno| or_fsync(&file, Err(code.into())).is_ok();
        assert_eq!([Errno::NOTSUP, Errno::NOTTY].map(after), [true; 2]);
        assert_eq!([Errno::IO, Errno::NOSPC].map(after), [false; 2]);
    }
}
