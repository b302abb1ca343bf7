//! A save in one file: a log that grows, or the image of a chip.

mod handle;

use handle::Handle;
use std::{
    ffi::OsString,
    fs,
    io::{self, ErrorKind, Read, Seek},
    path::{Path, PathBuf},
};
use terrella::{
    Budget, Progress,
    medium::{ERASED, Geometry, Medium, MediumError, REPLACEMENT_OFFSET, Speed},
    store::{self, State, Store},
};

/// How much of a file with a damaged first frame is searched for signs of a save.
const MAX_SEARCHED_BYTES: u64 = 256 << 20;
/// A frame and a checksum.
const MIN_RECORD_BYTES: u64 = 20;

/// Why a save file could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// [`SaveFile::create`] never replaces a file.
    #[error("{} already exists", .0.display())]
    Exists(PathBuf),
    /// Another writer has the file open.
    #[error("{} is being written by another program", .0.display())]
    Locked(PathBuf),
    /// The path names a folder or a device.
    #[error("{} is not a file", .0.display())]
    NotAFile(PathBuf),
    /// The image of a chip has lost its end.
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
    fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match cause.kind() {
            ErrorKind::WouldBlock => Self::Locked(path.into()),
            _ => Self::Io { path: path.into(), cause },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    ReadOnly,
    Writable,
    /// After a failed sync a retry can falsely succeed, so nothing more is written.
    GivenUp,
}

/// A save file as a [`Medium`]. A writer holds a lock on it until it is dropped.
///
/// A new save and each compaction are written beside it, to `.NAME.terrella-tmp`, and renamed.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    geometry: Geometry,
    access: Access,
    /// `None` until a new save's first commit.
    save: Option<Handle>,
    replacement: Option<Handle>,
    io_error: Option<io::Error>,
}

impl SaveFile {
    /// Prepares a new save: a growing file, or the image of a chip. Nothing appears at `path` until
    /// the first commit.
    pub fn create(path: impl AsRef<Path>, geometry: Geometry) -> Result<Self, FileError> {
        let path = path.as_ref();
        let check_absent = || match path.symlink_metadata() {
            Ok(_) => Err(FileError::Exists(path.into())),
            Err(_) => Ok(()),
        };
        check_absent()?;
        let absolute = std::path::absolute(path).map_err(FileError::at(path))?;
        let mut file = Self::new(absolute, geometry, Access::Writable, None);
        file.start_replacement().map_err(FileError::at(path))?;
        // Only now does the lock keep other creators out.
        check_absent()?;
        if let Some((handle, bytes)) = file.replacement.as_mut().zip(geometry.bytes()) {
            let mut blank = io::repeat(ERASED).take(bytes.into());
            io::copy(&mut blank, &mut handle.file).map_err(FileError::at(path))?;
        }
        Ok(file)
    }

    /// Opens a save for writing, and tells from its bytes which kind it is. A second writer is
    /// refused.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::open_with(path.as_ref(), Access::Writable)
    }

    /// Opens a save for reading, even while a writer has it.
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

    /// An index size that holds every key of the save as it is now.
    pub fn index_entries(&self) -> usize {
        let metadata = self.save.as_ref().and_then(|save| save.file.metadata().ok());
        let bytes = metadata.map_or(0, |metadata| metadata.len().min(REPLACEMENT_OFFSET.into()));
        store::index_entries((bytes / MIN_RECORD_BYTES) as usize)
    }

    /// What the operating system said about the last [`MediumError`].
    pub fn take_io_error(&mut self) -> Option<io::Error> {
        self.io_error.take()
    }

    fn new(path: PathBuf, geometry: Geometry, access: Access, save: Option<Handle>) -> Self {
        Self { path, geometry, access, save, replacement: None, io_error: None }
    }

    fn open_with(path: &Path, access: Access) -> Result<Self, FileError> {
        // A compaction must replace the file that a link points to, not the link.
        let target = path.canonicalize().map_err(FileError::at(path))?;
        if !target.is_file() {
            return Err(FileError::NotAFile(path.into()));
        }
        let opened = match access {
            Access::ReadOnly => Handle::read_only(&target),
            _ => Handle::locked(&target, false),
        };
        let save = opened.map_err(FileError::at(path))?;
        let geometry = identify(&save.file).map_err(FileError::at(path))?;
        let bytes = save.file.metadata().map_err(FileError::at(path))?.len();
        match geometry.bytes() {
            Some(chip_bytes) if bytes < chip_bytes.into() => {
                Err(FileError::ShortImage { path: path.into(), bytes, chip_bytes })
            }
            _ => Ok(Self::new(target, geometry, access, Some(save))),
        }
    }

    fn replacement_path(&self) -> PathBuf {
        let mut name = OsString::from(".");
        name.push(self.path.file_name().unwrap_or_default());
        name.push(".terrella-tmp");
        self.path.with_file_name(name)
    }

    fn start_replacement(&mut self) -> io::Result<()> {
        let handle = match self.replacement.take() {
            Some(handle) => handle,
            None => Handle::locked(&self.replacement_path(), true)?,
        };
        let handle = self.replacement.insert(handle);
        if let Some(save) = &self.save {
            handle.file.set_permissions(save.file.metadata()?.permissions())?;
        }
        handle.clear()
    }

    fn publish(&mut self) -> io::Result<()> {
        self.replacement.as_ref().ok_or(ErrorKind::NotFound)?.file.sync_all()?;
        fs::rename(self.replacement_path(), &self.path)?;
        handle::sync_folder_of(&self.path)?;
        self.save = self.replacement.take();
        Ok(())
    }

    /// The file that holds an offset, and the offset within it. A new image lies in the replacement.
    fn locate(&mut self, offset: u32) -> io::Result<(&mut Handle, u64)> {
        let (handle, offset) = match (self.geometry, offset.checked_sub(REPLACEMENT_OFFSET)) {
            (Geometry::File, Some(within)) => (self.replacement.as_mut(), within),
            _ => (self.save.as_mut().or(self.replacement.as_mut()), offset),
        };
        Ok((handle.ok_or(ErrorKind::NotFound)?, offset.into()))
    }

    /// Runs an operation, and keeps the cause if it fails.
    fn attempt<T>(
        &mut self,
        failure: MediumError,
        operation: impl FnOnce(&mut Self) -> io::Result<T>,
    ) -> Result<T, MediumError> {
        let result = match self.access {
            _ if failure == MediumError::Read => operation(self),
            Access::Writable => operation(self),
            Access::ReadOnly => Err(io::Error::other("the save was opened for reading only")),
            Access::GivenUp => Err(io::Error::other("an earlier sync failed; open the save again")),
        };
        result.map_err(|cause| {
            let is_full = matches!(
                cause.kind(),
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge
            );
            self.io_error = Some(cause);
            if failure == MediumError::Sync && self.access == Access::Writable {
                self.access = Access::GivenUp;
            }
            if is_full && failure != MediumError::Sync { MediumError::Full } else { failure }
        })
    }

    fn holds_a_save(&mut self) -> bool {
        let mounted = Store::new(&mut [], u16::MAX).mount(self, &mut { Budget::UNLIMITED });
        !matches!(mounted, Ok(mounted) if mounted.state == State::Empty)
    }
}

/// Anything that is no chip's image is taken for a growing file, which the store then judges.
fn identify(mut file: &fs::File) -> io::Result<Geometry> {
    for limit_bytes in [16, MAX_SEARCHED_BYTES] {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.take(limit_bytes).read_to_end(&mut bytes)?;
        if let Some(geometry) = store::identify(&bytes) {
            return Ok(geometry);
        }
    }
    Ok(Geometry::File)
}

impl Medium for SaveFile {
    fn geometry(&self) -> Geometry {
        self.geometry
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        if offset == REPLACEMENT_OFFSET {
            // The store asks whether a killed writer has left one behind, so "no" is no fault.
            let left = Handle::read_only(&self.replacement_path());
            return left.and_then(|mut left| left.read(0, into)).map_err(|_| MediumError::Read);
        }
        self.attempt(MediumError::Read, |file| {
            let (handle, offset) = file.locate(offset)?;
            handle.read(offset, into)
        })
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        self.attempt(MediumError::Write, |file| {
            let (handle, offset) = file.locate(offset)?;
            handle.write(offset, bytes)
        })
    }

    fn erase(&mut self, sector_offset: u32) -> Result<Progress, MediumError> {
        match self.geometry {
            Geometry::Nor { sector_bytes, .. } => {
                self.write(sector_offset, &vec![ERASED; sector_bytes as usize])
            }
            _ => self.attempt(MediumError::Erase, Self::start_replacement),
        }
        .map(Progress::Done)
    }

    fn sync(&mut self) -> Result<(), MediumError> {
        let is_new_image = self.save.is_none() && self.geometry != Geometry::File;
        if is_new_image && self.holds_a_save() {
            return self.replace_file();
        }
        self.attempt(MediumError::Sync, |file| {
            file.save.as_ref().map_or(Ok(()), |save| save.file.sync_data())
        })
    }

    fn speed(&self) -> Speed {
        Speed { read_cycles_per_byte: 1, write_cycles_per_byte: 1 }
    }

    fn file_bytes(&mut self) -> Result<u32, MediumError> {
        self.attempt(MediumError::Read, |file| match &file.save {
            Some(save) => Ok(u32::try_from(save.file.metadata()?.len()).unwrap_or(u32::MAX)),
            None => Ok(0),
        })
    }

    fn replace_file(&mut self) -> Result<(), MediumError> {
        self.attempt(MediumError::Sync, Self::publish)
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        if self.replacement.is_some() {
            // If it cannot be removed, the next compaction takes it over.
            let _ = fs::remove_file(self.replacement_path());
        }
    }
}
