//! A save in one file: a log that grows, or the image of a chip.

mod draft;
mod error;
mod in_place;
mod locked;
mod medium;
mod os;
mod snapshot;
#[cfg(test)]
mod tests;

pub use draft::draft_path;
pub(crate) use draft::remove_abandoned_beside;
pub use error::FileError;

use draft::Draft;
use error::Failure;
use locked::LockedFile;
use std::{
    fmt,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};
use terrella::{
    medium::{ERASED, Geometry, MediumError, REPLACEMENT_OFFSET},
    store,
};

/// The most that may have been trimmed from an image. Opening reads through all of it.
const MAX_TRIMMED_BYTES: usize = 64 << 20;
/// A frame and a checksum.
const MIN_RECORD_BYTES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    ReadOnly,
    Writable,
    /// A replacement may or may not have happened, so nothing more is written.
    GivenUp,
}

/// Where the save's bytes are.
enum Home {
    File(LockedFile),
    /// A reader's snapshot, or a save that has no file yet.
    Memory(Vec<u8>),
}

/// A save file as a [`Medium`](terrella::medium::Medium). It keeps a copy of the file in memory, and a writer holds a lock
/// on the file until it is dropped.
///
/// A commit succeeds only if it is in the file that the path names. A file that was deleted
/// meanwhile is written anew, and one that another program has changed is left alone.
pub struct SaveFile {
    /// `None` for a save that stays in memory.
    path: Option<PathBuf>,
    geometry: Geometry,
    access: Access,
    home: Home,
    /// Reserves a new save's name until its first commit.
    draft: Option<Draft>,
    /// What a growing file is being compacted into.
    replacement: Option<Vec<u8>>,
    io_error: Option<io::Error>,
}

impl SaveFile {
    /// Prepares a new save: a growing file, or the image of a chip. Nothing appears at `path` until
    /// the first commit.
    pub fn create(path: impl AsRef<Path>, geometry: Geometry) -> Result<Self, FileError> {
        let reserve = |path: &Path| {
            draft::check_absent(path)?;
            let path = std::path::absolute(path)?;
            let draft = Draft::start(&path)?;
            // Only now does the lock keep other creators out.
            draft::check_absent(&path)?;
            let blank = Self::blank(geometry);
            // A disk without room for an image says so now, and not at the first commit.
            draft.fill(blank.bytes())?;
            Ok(Self { path: Some(path), draft: Some(draft), ..blank })
        };
        reserve(path.as_ref()).map_err(FileError::at(path.as_ref()))
    }

    /// Opens a save for writing, and tells from its bytes which kind it is. A second writer is
    /// refused.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::open_with(path.as_ref(), Access::Writable)
    }

    /// Opens a save for reading, even while a writer has it. It shows the save as it is now, and no
    /// later commits.
    pub fn open_read_only(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::open_with(path.as_ref(), Access::ReadOnly)
    }

    /// Opens the save if it exists, and prepares a growing file if not.
    pub fn open_or_create(path: impl AsRef<Path>) -> Result<Self, FileError> {
        match Self::create(&path, Geometry::File) {
            Err(FileError::Exists(_)) => Self::open(path),
            created => created,
        }
    }

    /// Opens a save from a file's bytes, which stay in memory. `name` is what an error calls it.
    pub fn from_bytes(name: impl AsRef<Path>, mut bytes: Vec<u8>) -> Result<Self, FileError> {
        in_place::keep_contents(&mut bytes);
        Self::identified(name.as_ref(), Home::Memory(bytes))
    }

    /// A bound on the number of keys that an index has to hold for the save as it is now.
    pub(crate) fn index_keys(&self) -> usize {
        self.bytes().len().min(REPLACEMENT_OFFSET as usize) / MIN_RECORD_BYTES
    }

    /// How much an image lacks of its chip. That end reads as blank, and the next write adds it.
    pub fn trimmed_bytes(&self) -> usize {
        self.chip_bytes().saturating_sub(self.bytes().len())
    }

    /// What the operating system said about the last [`MediumError`].
    pub fn take_io_error(&mut self) -> Option<io::Error> {
        self.io_error.take()
    }

    /// The length of the file.
    pub(crate) fn stored_bytes(&self) -> usize {
        self.bytes().len()
    }

    /// An empty save that stays in memory.
    pub(crate) fn blank(geometry: Geometry) -> Self {
        Self::new(geometry, Home::Memory(vec![ERASED; geometry.bytes().unwrap_or(0) as usize]))
    }

    /// A copy that stays in memory, and can be written.
    pub(crate) fn detached(&self) -> Self {
        Self::new(self.geometry, Home::Memory(self.bytes().into()))
    }

    /// Makes the save that of `other`, as one commit. An image keeps what follows its chip, such as
    /// an emulator's padding or clock.
    pub(crate) fn replace_with(&mut self, other: &Self) -> io::Result<()> {
        let footer = self.geometry.bytes().and_then(|chip| self.bytes().get(chip as usize..));
        let contents = [other.bytes(), footer.unwrap_or_default()].concat();
        let replaced = self.attempt(MediumError::Write, |file| file.replace(&contents));
        replaced.map_err(|error| self.io_error.take().unwrap_or(io::Error::other(error)))
    }

    fn new(geometry: Geometry, home: Home) -> Self {
        let access = Access::Writable;
        Self { path: None, geometry, access, home, draft: None, replacement: None, io_error: None }
    }

    fn open_with(path: &Path, access: Access) -> Result<Self, FileError> {
        // A compaction must replace the file that a link points to, not the link. Other paths are
        // not made canonical, since Wine and some drives on Windows cannot.
        let target =
            if path.is_symlink() { path.canonicalize() } else { std::path::absolute(path) };
        let target = target.map_err(FileError::at(path))?;
        if !target.metadata().map_err(FileError::at(path))?.is_file() {
            return Err(FileError::NotAFile(path.into()));
        }
        let home = match access {
            Access::ReadOnly => snapshot::take(&target).map(Home::Memory),
            _ => LockedFile::open(&target).map(Home::File),
        };
        let home = home.map_err(FileError::at(path))?;
        Ok(Self { path: Some(target), access, ..Self::identified(path, home)? })
    }

    /// Tells from a save's bytes which kind it is.
    fn identified(path: &Path, home: Home) -> Result<Self, FileError> {
        let mut file = Self::new(Geometry::File, home);
        // Anything that is no chip's image is taken for a growing file, which the store then judges.
        file.geometry = store::identify(file.bytes()).unwrap_or(Geometry::File);
        if file.trimmed_bytes() > MAX_TRIMMED_BYTES {
            let (bytes, chip_bytes) = (file.bytes().len() as u64, file.chip_bytes() as u32);
            return Err(FileError::ShortImage { path: path.into(), bytes, chip_bytes });
        }
        Ok(file)
    }

    /// What its file holds.
    pub fn bytes(&self) -> &[u8] {
        match &self.home {
            Home::File(file) => file.contents(),
            Home::Memory(bytes) => bytes,
        }
    }

    /// 0 for a growing file.
    fn chip_bytes(&self) -> usize {
        self.geometry.bytes().unwrap_or(0) as usize
    }

    fn replace(&mut self, contents: &[u8]) -> Result<(), Failure> {
        let replaced = match (&mut self.home, self.path.as_ref().zip(self.draft.as_mut())) {
            (Home::File(file), _) => file.replace(contents),
            (_, Some((path, draft))) => LockedFile::create(path, draft, contents)
                .map(|file| (self.home, self.draft) = (Home::File(file), None)),
            (home, None) => {
                *home = Home::Memory(contents.into());
                Ok(())
            }
        };
        if let Err(Failure::Unsynced(_)) = replaced {
            self.access = Access::GivenUp;
        }
        replaced
    }

    /// Runs a change, and keeps the cause if it fails.
    fn attempt(
        &mut self,
        error: MediumError,
        change: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), MediumError> {
        let refuse = |why| Err(Failure::Refused(io::Error::other(why)));
        let result = match self.access {
            Access::Writable => change(self),
            Access::ReadOnly => refuse("the save was opened for reading only"),
            Access::GivenUp => refuse("an earlier sync failed; open the save again"),
        };
        let Err(failure) = result else { return Ok(()) };
        let is_unsynced = error == MediumError::Sync || matches!(failure, Failure::Unsynced(_));
        Err(match self.io_error.insert(failure.into()).kind() {
            _ if is_unsynced => MediumError::Sync,
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                MediumError::Full
            }
            _ => error,
        })
    }
}

impl fmt::Debug for SaveFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut file = formatter.debug_struct("SaveFile");
        file.field("path", &self.path).field("geometry", &self.geometry).finish_non_exhaustive()
    }
}
