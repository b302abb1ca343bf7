//! Where a blueprint's files come from.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    io::{self, BufRead, Cursor, Seek},
    path::{Component, Path, PathBuf},
};

/// The bytes of an open file.
pub trait Stream: BufRead + Seek {}

impl<T: BufRead + Seek> Stream for T {}

/// A disk, or something that stands in for one. The reader never writes.
pub trait Files {
    /// The names of what lies directly in a folder, in any order.
    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>>;
    /// Opens a file at its start.
    fn open(&self, file: &Path) -> io::Result<Box<dyn Stream + '_>>;
    /// Whether a file, and not a folder, has this path.
    fn is_file(&self, path: &Path) -> bool;
}

/// A blueprint's folder.
#[derive(Clone, Copy)]
pub struct Folder<'a> {
    /// What it lies on.
    pub files: &'a dyn Files,
    /// Where it lies there. The files that faults name begin with this.
    pub path: &'a Path,
}

impl Folder<'_> {
    pub(crate) fn join(self, name: impl AsRef<Path>) -> PathBuf {
        self.path.join(name)
    }

    /// A file's path from the folder.
    pub(crate) fn name_of(self, file: &Path) -> String {
        let inside = file.strip_prefix(self.path).unwrap_or(file);
        plain_path(inside).unwrap_or_else(|| inside.display().to_string())
    }
}

/// What an edit does to a folder: the new bytes of some files, and none for those that go.
#[doc(hidden)]
pub type Changes = BTreeMap<String, Option<Vec<u8>>>;

/// One folder in memory: the bytes of each file by its path, such as `models/hut.vox`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory<B = Vec<u8>>(pub BTreeMap<String, B>);

impl Memory {
    /// Carries an edit out.
    pub fn apply(&mut self, changes: Changes) {
        for (path, bytes) in changes {
            match bytes {
                Some(bytes) => self.0.insert(path, bytes),
                None => self.0.remove(&path),
            };
        }
    }
}

impl<B: AsRef<[u8]>> Memory<B> {
    /// The folder that it holds.
    pub fn folder(&self) -> Folder<'_> {
        Folder { files: self, path: Path::new("") }
    }

    fn find(&self, file: &Path) -> Option<&B> {
        self.0.get(&plain_path(file)?)
    }
}

/// A path as [`Memory`] spells it, unless it leads out of the folder.
#[doc(hidden)]
pub fn plain_path(path: &Path) -> Option<String> {
    let mut names = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => names.push(name.to_str()?),
            Component::CurDir => {}
            Component::ParentDir => _ = names.pop()?,
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(names.join("/"))
}

fn not_found() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "the blueprint's folder has no such file")
}

impl<B: AsRef<[u8]>> Files for Memory<B> {
    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let folder = plain_path(folder).ok_or_else(not_found)?;
        let start = if folder.is_empty() { folder } else { folder + "/" };
        let inside = self.0.keys().filter_map(|path| path.strip_prefix(&start)?.split('/').next());
        let mut names = Vec::from_iter(inside.map(OsString::from));
        names.dedup();
        Ok(names)
    }

    fn open(&self, file: &Path) -> io::Result<Box<dyn Stream + '_>> {
        Ok(Box::new(Cursor::new(self.find(file).ok_or_else(not_found)?.as_ref())))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.find(path).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_follows_paths_as_a_disk_does_and_none_leads_out() {
        let paths = ["a.csv", "art/b.png", "art/c.png", "artist"];
        let memory = Memory(paths.map(|path| (path.to_owned(), path)).into());
        assert_eq!(memory.names_in("".as_ref()).unwrap(), ["a.csv", "art", "artist"]);
        assert_eq!(memory.names_in("art".as_ref()).unwrap(), ["b.png", "c.png"]);
        for path in ["art/b.png", "./art//b.png", "art/../art/b.png"] {
            let text = io::read_to_string(memory.open(path.as_ref()).unwrap()).unwrap();
            assert_eq!(text, "art/b.png");
        }
        for path in ["art", "../a.csv", "/a.csv", "b.png"] {
            assert!(!memory.is_file(path.as_ref()), "{path}");
        }
    }
}
