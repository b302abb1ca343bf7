//! A save file that this program writes, and a copy of it in memory.
//!
//! The copy serves all reads. It also shows whether another program has changed the file, and can
//! bring the file back if it was deleted.

use super::{
    draft::{self, Draft},
    error::{Failure, is_full},
    in_place::{self, Call},
    os::{self, Identity, Role, Stamp},
    snapshot,
};
use std::{
    fs::{self, File},
    io::{self, ErrorKind, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
};

#[derive(Debug)]
pub(super) struct LockedFile {
    path: PathBuf,
    pub(super) file: File,
    /// All that the file holds.
    copy: Vec<u8>,
    /// Where the contents lie in a file that is yet to be settled.
    parked: Option<Range<usize>>,
    /// The file as this program last left it.
    stamp: Stamp,
    /// Opening changes nothing, so the draft of a killed writer stays until the first write.
    may_have_old_draft: bool,
    /// After a failed sync another can falsely succeed, so the file can only be replaced.
    is_unsynced: bool,
}

impl LockedFile {
    /// Opens a save. While another writer has it, the error is `WouldBlock`.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = os::open_locked(path, Role::Save)?;
        let stamp = Stamp::of(&file.metadata()?);
        let copy = snapshot::read_all(&file)?;
        let parked = Some(in_place::contents(&copy)).filter(|part| part.len() != copy.len());
        Ok(Self { parked, may_have_old_draft: true, ..Self::new(path, file, copy, stamp) })
    }

    fn new(path: &Path, file: File, copy: Vec<u8>, stamp: Stamp) -> Self {
        let (path, parked) = (path.into(), None);
        Self { path, file, copy, parked, stamp, may_have_old_draft: false, is_unsynced: false }
    }

    /// Makes a file that does not exist yet, whole or not at all.
    pub fn create(path: &Path, draft: &mut Draft, contents: &[u8]) -> Result<Self, Failure> {
        draft.fill(contents)?;
        draft::check_absent(path)?;
        Self::publish(path, draft, contents)
    }

    fn publish(path: &Path, draft: &mut Draft, contents: &[u8]) -> Result<Self, Failure> {
        let stamp = Stamp::of(&draft.file()?.metadata()?);
        Ok(Self::new(path, draft.publish(path)?, contents.into(), stamp))
    }

    pub fn contents(&self) -> &[u8] {
        self.parked.clone().map_or(&self.copy, |parked| &self.copy[parked])
    }

    pub fn apply(&mut self, call: Call<'_>) -> Result<(), Failure> {
        if self.is_unsynced {
            return Err(io::Error::other("an earlier sync failed; open the save again").into());
        }
        let result = self.prepare().and_then(|()| self.call(call));
        self.is_unsynced = matches!(result, Err(Failure::Unsynced(_)));
        result
    }

    /// Makes `contents` all that the file holds, atomically and durably.
    pub fn replace(&mut self, contents: &[u8]) -> Result<(), Failure> {
        self.prepare()?;
        match self.replace_by_rename(contents) {
            // On a disk that is still full, another sync would fail and end all further tries.
            Err(Failure::Refused(cause)) if self.is_unsynced && is_full(&cause) => {
                Err(cause.into())
            }
            Err(Failure::Refused(_)) => self.replace_in_place(contents),
            renamed => renamed,
        }
    }

    /// A rename is the first choice, because a backup that is reading the old file gets it whole.
    fn replace_by_rename(&mut self, contents: &[u8]) -> Result<(), Failure> {
        let check = |file| match os::is_replaceable(file) {
            true => Ok(()),
            false => Err(io::Error::from(ErrorKind::Unsupported)),
        };
        check(&self.file)?;
        let mut draft = Draft::start(&self.path)?;
        // It may have inherited an access control list from the folder.
        check(draft.file()?)?;
        os::copy_access(&self.file, draft.file()?)?;
        draft.fill(contents)?;
        self.check_unchanged()?;
        *self = Self::publish(&self.path, &mut draft, contents)?;
        Ok(())
    }

    fn replace_in_place(&mut self, contents: &[u8]) -> Result<(), Failure> {
        self.check_unchanged()?;
        let old_bytes = self.copy.len();
        let parked = in_place::park(old_bytes, contents).into_iter().try_for_each(|c| self.call(c));
        if let Err(Failure::Refused(_)) = parked {
            let undone = self.call(Call::Truncate { bytes: old_bytes });
            undone.map_err(|failure| Failure::Unsynced(failure.into()))?;
        }
        parked?;
        (self.parked, self.is_unsynced) = (Some(in_place::contents(&self.copy)), false);
        // The new contents count already, and the next write tries this again.
        let _ = self.settle();
        Ok(())
    }

    fn settle(&mut self) -> Result<(), Failure> {
        if self.parked.is_some() {
            let contents = self.contents().to_vec();
            in_place::settle(&contents).into_iter().try_for_each(|call| self.call(call))?;
            self.copy.shrink_to_fit();
        }
        Ok(())
    }

    fn prepare(&mut self) -> Result<(), Failure> {
        if std::mem::take(&mut self.may_have_old_draft) {
            draft::remove_abandoned(&draft::draft_path(&self.path));
        }
        self.check_unchanged()?;
        self.settle()
    }

    /// Makes sure that the path still leads to this file, and that nobody else has written to it.
    fn check_unchanged(&mut self) -> Result<(), Failure> {
        if os::LOCK_PROTECTS_FILE {
            return Ok(());
        }
        let found = match self.path.symlink_metadata() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return self.restore(),
            found => found?,
        };
        let stamp = Stamp::of(&found);
        // The system may have dropped the writes that it could not sync.
        if stamp == self.stamp || self.is_unsynced && stamp.identity == self.stamp.identity {
            return Ok(());
        }
        if found.len() != self.copy.len() as u64 || fs::read(&self.path)? != self.copy {
            return Err(io::Error::other("another program has replaced the save").into());
        }
        if stamp.identity != Identity::of(&self.file.metadata()?) {
            // An exact copy has taken its place, as after a sync with another computer.
            let file = os::open_locked(&self.path, Role::Save)?;
            self.file = os::keep_renamed(file, &self.path).map_err(Failure::Unsynced)?;
        }
        self.stamp = stamp;
        Ok(())
    }

    /// Writes the file anew after it was deleted or moved away.
    fn restore(&mut self) -> Result<(), Failure> {
        let mut draft = Draft::start(&self.path)?;
        // A save with another owner is better than none.
        let _ = os::copy_access(&self.file, draft.file()?);
        *self = Self::create(&self.path, &mut draft, self.contents())?;
        Ok(())
    }

    /// Does the same to the file and to its copy.
    fn call(&mut self, call: Call<'_>) -> Result<(), Failure> {
        let result = match call {
            Call::Sync => return os::sync(&self.file).map_err(Failure::Unsynced),
            Call::Write { offset, bytes } => self.write(offset, &bytes),
            Call::Truncate { bytes } => self.file.set_len(bytes as u64).map(|()| {
                self.copy.resize(bytes, 0);
                self.parked = None;
            }),
        };
        if let Ok(file) = self.file.metadata() {
            self.stamp = Stamp::of(&file);
        }
        Ok(result?)
    }

    /// A full disk may take a part of the bytes, and then the copy gets the same part.
    fn write(&mut self, mut offset: usize, mut bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset as u64))?;
        while !bytes.is_empty() {
            let count = match self.file.write(bytes) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                written => written?,
            };
            write_to_memory(&mut self.copy, offset, &bytes[..count]);
            (offset, bytes) = (offset + count, &bytes[count..]);
        }
        Ok(())
    }
}

/// Writes as to a file, which grows with zeros.
pub(super) fn write_to_memory(memory: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    let end = offset + bytes.len();
    memory.resize(memory.len().max(end), 0);
    memory[offset..end].copy_from_slice(bytes);
}
