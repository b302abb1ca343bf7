//! A save file that this program writes, and a copy of it in memory.
//!
//! The copy serves all reads. It also shows whether another program has changed the file, and can
//! bring the file back if it was deleted.

use super::{
    draft::{self, Draft},
    error::Failure,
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
    file: File,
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
    /// How much of `copy` the last good sync covered.
    synced_bytes: usize,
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
        let (path, parked, synced_bytes) = (path.into(), None, copy.len());
        let (may_have_old_draft, is_unsynced) = (false, false);
        Self { path, file, copy, parked, stamp, may_have_old_draft, is_unsynced, synced_bytes }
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
            let cause =
                io::Error::other("an earlier sync failed, so the file has to be written anew");
            return Err(Failure::Unsynced(cause));
        }
        self.prepare()?;
        self.call(call)
    }

    /// Makes `contents` all that the file holds, atomically and durably.
    pub fn replace(&mut self, contents: &[u8]) -> Result<(), Failure> {
        self.prepare()?;
        match self.replace_by_rename(contents) {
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
        let mut calls = in_place::park(old_bytes, contents);
        let deciding_sync = calls.pop();
        // A failure before that sync leaves no whole trailer, so the new contents can be taken back.
        if let Err(failure) = calls.into_iter().try_for_each(|call| self.call(call)) {
            let undone = self.call(Call::Truncate { bytes: old_bytes });
            undone.map_err(|failure| Failure::Unsynced(failure.into()))?;
            return Err(Failure::Refused(failure.into()));
        }
        deciding_sync.into_iter().try_for_each(|call| self.call(call))?;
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
        if stamp == self.stamp {
            return Ok(());
        }
        if found.len() > self.copy.len() as u64 || !self.is_own(&fs::read(&self.path)?) {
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

    /// Whether these bytes are what this program has written, less any that a failed sync has lost.
    fn is_own(&self, found: &[u8]) -> bool {
        let synced = &self.copy[..self.synced_bytes.min(self.copy.len())];
        found == self.copy || self.is_unsynced && snapshot::has_only_grown(synced, found)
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
            Call::Sync => return self.sync(),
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

    fn sync(&mut self) -> Result<(), Failure> {
        os::sync(&self.file).inspect_err(|_| self.is_unsynced = true).map_err(Failure::Unsynced)?;
        if !self.is_unsynced {
            self.synced_bytes = self.copy.len();
        }
        Ok(())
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
