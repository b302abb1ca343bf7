//! Blueprint folders on the disk: the TOML, tables and images that a designer edits.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let bytes = terrella_host::blueprint::build("island".as_ref())?;
//! let blueprint = terrella::blueprint::Blueprint::parse(&bytes)?;
//! # Ok(()) }
//! ```

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, BufReader, Write},
    path::{Path, PathBuf},
};
use terrella::blueprint::presets::Preset;
use terrella_author::{
    blueprint as reader,
    files::{Files, Folder, Stream},
    input::{InputError, Place, Problem},
};

pub use reader::{MAX_FAULTS, Review, Warning, vox, warnings, with_settings};

/// The file system, for [`terrella_author`] to read.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn open(&self, file: &Path) -> io::Result<Box<dyn Stream + '_>> {
        Ok(Box::new(BufReader::new(File::open(file)?)))
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }
}

fn on_disk(path: &Path) -> Folder<'_> {
    Folder { files: &Disk, path }
}

/// Reads and checks a folder, and returns the bytes for
/// [`Blueprint::parse`](terrella::blueprint::Blueprint::parse) or the first fault. [`review`] gives
/// all faults, and warnings.
pub fn build(folder: &Path) -> Result<Vec<u8>, InputError> {
    reader::build(on_disk(folder))
}

/// Reads and checks a folder, and finds all of its faults and warnings.
pub fn review(folder: &Path) -> Review {
    reader::review(on_disk(folder))
}

/// The files that [`build`] would read, as far as they can be told even if one is at fault.
pub fn source_files(folder: &Path) -> Vec<PathBuf> {
    reader::source_files(on_disk(folder))
}

/// Writes a preset's settings and tables into `folder`, ready to edit. It replaces no file.
pub fn create(folder: &Path, preset: Preset) -> Result<(), InputError> {
    fs::create_dir_all(folder).map_err(|error| InputError::new(folder, Place::File, error))?;
    if let Some(file) = reader::own_files(on_disk(folder)).first() {
        let problem = Problem::Refused("it exists already; choose a new folder".into());
        return Err(InputError::new(file, Place::File, problem));
    }
    let mut written = Vec::new();
    for (name, bytes) in reader::preset_folder(preset).0 {
        let path = folder.join(name);
        let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
        let outcome = parent.and_then(|()| File::create_new(&path)).and_then(|mut file| {
            written.push(path.clone());
            file.write_all(&bytes)
        });
        if let Err(error) = outcome {
            // Half a blueprint would only be in the way of the next try.
            written.iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(InputError::new(path, Place::File, error));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use terrella::blueprint::presets::PLANET;

    #[test]
    fn a_folder_on_the_disk_reads_as_the_same_folder_in_memory() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut memory) = (folder.path(), reader::preset_folder(PLANET));
        create(path, PLANET).unwrap();
        assert!(create(path, PLANET).unwrap_err().to_string().contains("exists already"));
        assert!(build(path).unwrap() == reader::build(memory.folder()).unwrap());
        assert_eq!(source_files(path).iter().filter(|file| file.is_file()).count(), {
            reader::source_files(memory.folder()).len()
        });

        // A path from Windows has to be found everywhere.
        let pin = "[[pin]]\nname = 'a'\nat = [0, 0]\nstructure = \"models\\broken.txt\"\n";
        for (file, more) in [("blueprint.toml", pin), ("models/broken.txt", "what?")] {
            let bytes = memory.0.entry(file.into()).or_default();
            bytes.extend(more.bytes());
            fs::write(path.join(file), bytes).unwrap();
        }
        let fault = build(path).unwrap_err();
        let in_memory = reader::build(memory.folder()).unwrap_err();
        assert_eq!(in_memory.file, Path::new("models/broken.txt"));
        assert_eq!(fault.file, path.join(&in_memory.file));
        assert_eq!(fault.problem.to_string(), in_memory.problem.to_string());
    }
}
