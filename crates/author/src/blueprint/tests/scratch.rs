//! A folder in memory that a test changes through a shared reference.

use crate::files::{Files, Folder, Memory, Stream, plain_path};
use std::{
    cell::RefCell,
    ffi::OsString,
    io::{self, Cursor, Write},
    path::Path,
};

pub(super) struct Scratch(pub RefCell<Memory>);

fn key(file: impl AsRef<Path>) -> String {
    plain_path(file.as_ref()).unwrap()
}

impl Scratch {
    pub fn view(&self) -> Folder<'_> {
        Folder { files: self, path: Path::new("") }
    }

    pub fn read(&self, file: impl AsRef<Path>) -> String {
        String::from_utf8(self.0.borrow().0[&key(file)].clone()).unwrap()
    }

    pub fn write(&self, file: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        self.0.borrow_mut().0.insert(key(file), bytes.as_ref().into());
    }

    pub fn remove(&self, file: &str) {
        self.0.borrow_mut().0.remove(file).unwrap();
    }

    pub fn create<'a>(&'a self, file: &'a str) -> impl Write + 'a {
        self.write(file, []);
        Appender(self, file)
    }
}

struct Appender<'a>(&'a Scratch, &'a str);

impl Write for Appender<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.0.borrow_mut().0.get_mut(self.1).unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Files for Scratch {
    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.0.borrow().names_in(folder)
    }

    fn open(&self, file: &Path) -> io::Result<Box<dyn Stream + '_>> {
        let mut bytes = Vec::new();
        self.0.borrow().open(file)?.read_to_end(&mut bytes)?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.borrow().is_file(path)
    }
}
