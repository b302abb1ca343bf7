//! Saves in real files.

mod cuts;
mod images;
mod others;
mod places;
pub(super) mod syncs;

use super::*;
use std::fs;
use tempfile::TempDir;
use terrella::store::{Key, Mounted, State, Store, StoreError};
use terrella::{Budget, Progress, medium::Medium};

const KEY: Key = Key::new(1, 1);
const KINDS: [Geometry; 3] = [
    Geometry::File,
    Geometry::Sram { bytes: 32 << 10 },
    Geometry::Nor { bytes: 128 << 10, sector_bytes: 4096, write_bytes: 1 },
];

fn mount(file: &mut SaveFile) -> Result<(Store<'static>, Mounted), StoreError> {
    let mut store = Store::new(vec![0; store::index_words(8)].leak(), terrella::SAVE_FORMAT);
    let mounted = store.mount(file, &mut { Budget::UNLIMITED })?;
    Ok((store, mounted))
}

fn commit(store: &mut Store, file: &mut dyn Medium, bytes: &[u8]) -> Result<(), StoreError> {
    store.begin_commit(1, bytes.len() as u32)?;
    store.put(file, KEY, bytes)?;
    Ok(store.commit(file, &mut { Budget::UNLIMITED })?)
}

/// Saves by a compaction, which replaces a growing file, and then by an append.
fn save(file: &mut SaveFile, bytes: &[u8]) -> Result<(), StoreError> {
    let mut store = mount(file)?.0;
    store.request_compaction();
    for bytes in [b"draft", bytes] {
        commit(&mut store, file, bytes)?;
    }
    Ok(())
}

fn load(path: &Path) -> Vec<u8> {
    let file = &mut SaveFile::open_read_only(path).unwrap();
    let (mut store, mounted) = mount(file).unwrap();
    assert_eq!(mounted.state, State::Sound);
    let mut bytes = vec![0; file.bytes().len()];
    let count = store.get(file, KEY, &mut bytes).unwrap().unwrap();
    bytes.truncate(count);
    bytes
}

fn new_path() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.sav");
    (folder, path)
}

fn files_in(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn each_kind_appears_with_its_first_commit_and_is_recognised_later() {
    for geometry in KINDS {
        let (folder, path) = new_path();
        let mut file = SaveFile::create(&path, geometry).unwrap();
        let mut store = mount(&mut file).unwrap().0;
        store.begin_commit(1, 6).unwrap();
        store.put(&mut file, KEY, b"staged").unwrap();
        assert!(!path.exists());
        drop(file);
        assert_eq!(files_in(folder.path()), 0);

        save(&mut SaveFile::create(&path, geometry).unwrap(), b"one").unwrap();
        assert!(matches!(SaveFile::create(&path, geometry), Err(FileError::Exists(_))));
        let mut file = SaveFile::open_or_create(&path).unwrap();
        assert_eq!(file.geometry(), geometry);
        save(&mut file, &[2; 9000]).unwrap();
        assert_eq!((load(&path), files_in(folder.path())), (vec![2; 9000], 1));
    }
}

#[test]
fn a_second_writer_is_refused_before_and_after_the_file_is_replaced() {
    for geometry in KINDS {
        let (_folder, path) = new_path();
        let mut first = SaveFile::create(&path, geometry).unwrap();
        for _ in 0..3 {
            assert!(matches!(SaveFile::open_or_create(&path), Err(FileError::Locked(_))));
            save(&mut first, b"first").unwrap();
            assert_eq!(load(&path), b"first");
        }
        drop(first);
        save(&mut SaveFile::open(&path).unwrap(), b"second").unwrap();
        assert_eq!(load(&path), b"second");
    }
}

#[test]
fn what_is_not_to_be_written_stays_as_it_was() {
    let (folder, path) = new_path();
    assert!(matches!(SaveFile::open(&path), Err(FileError::Io { .. })));
    assert!(matches!(SaveFile::open(folder.path()), Err(FileError::NotAFile(_))));
    save(&mut SaveFile::create(&path, KINDS[1]).unwrap(), b"one").unwrap();
    let image = fs::read(&path).unwrap();

    let reader = &mut SaveFile::open_read_only(&path).unwrap();
    assert_eq!(save(reader, b"two"), Err(StoreError::Medium(MediumError::Write)));
    assert!(reader.take_io_error().unwrap().to_string().contains("reading only"));
    assert_eq!(fs::read(&path).unwrap(), image);

    let mut huge = SaveFile::blank(Geometry::Sram { bytes: 65 << 20 });
    save(&mut huge, b"one").unwrap();
    fs::write(&path, &huge.bytes()[..20_000]).unwrap();
    assert!(matches!(SaveFile::open(&path), Err(FileError::ShortImage { bytes: 20_000, .. })));
    fs::write(&path, "a letter").unwrap();
    assert_eq!(save(&mut SaveFile::open(&path).unwrap(), b"two"), Err(StoreError::NotASave));
    assert_eq!((fs::read(&path).unwrap(), files_in(folder.path())), (b"a letter".to_vec(), 1));
}

#[test]
fn the_replacement_that_a_killed_writer_left_is_reported_and_then_taken_over() {
    let (folder, path) = new_path();
    save(&mut SaveFile::open_or_create(&path).unwrap(), b"one").unwrap();
    fs::write(folder.path().join(".world.sav.terrella-tmp"), [7; 100_000]).unwrap();
    let file = &mut SaveFile::open(&path).unwrap();
    let mounted = mount(file).unwrap().1;
    assert_eq!((mounted.state, mounted.dropped_commit), (State::Sound, true));
    save(file, &vec![3; 3 << 20]).unwrap();
    assert!(!mount(file).unwrap().1.dropped_commit);
    assert_eq!((load(&path), files_in(folder.path())), (vec![3; 3 << 20], 1));
}
