//! What other programs do to a save while a game has it.

use super::*;
use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

#[test]
fn a_reader_sees_only_whole_commits() {
    let small = [
        Geometry::Sram { bytes: 20 << 10 },
        Geometry::Nor { bytes: 32 << 10, sector_bytes: 4096, write_bytes: 1 },
    ];
    for (geometry, is_linked) in
        [(small[0], false), (small[1], false), (Geometry::File, false), (Geometry::File, true)]
    {
        let (folder, path) = new_path();
        let mut file = SaveFile::create(&path, geometry).unwrap();
        save(&mut file, &[0; 3000]).unwrap();
        if is_linked {
            fs::hard_link(&path, folder.path().join("link.sav")).unwrap();
        }
        let is_done = AtomicBool::new(false);
        thread::scope(|scope| {
            let reader = scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    let record = load(&path);
                    assert!(record == b"draft" || record == [record[0]; 3000]);
                }
            });
            let saved = (1..40).try_for_each(|round| save(&mut file, &[round; 3000]));
            is_done.store(true, Ordering::Relaxed);
            assert_eq!(saved, Ok(()));
            reader.join().unwrap();
        });
    }
}

#[test]
fn a_reader_keeps_the_save_as_it_found_it() {
    for geometry in KINDS {
        let (_folder, path) = new_path();
        let mut writer = SaveFile::create(&path, geometry).unwrap();
        save(&mut writer, b"one").unwrap();
        let reader = &mut SaveFile::open_read_only(&path).unwrap();
        let mut store = mount(reader).unwrap().0;
        (0..2).for_each(|_| save(&mut writer, b"another").unwrap());
        let mut bytes = [0; 3];
        assert_eq!((store.get(reader, KEY, &mut bytes), &bytes), (Ok(Some(3)), b"one"));
    }
}

#[cfg(windows)]
#[test]
fn windows_lets_nobody_change_an_open_save() {
    for is_new in [true, false] {
        let (folder, path) = new_path();
        let other = folder.path().join("other.sav");
        fs::write(&other, "other").unwrap();
        let mut file = SaveFile::create(&path, Geometry::File).unwrap();
        save(&mut file, b"one").unwrap();
        if !is_new {
            drop(file);
            file = SaveFile::open(&path).unwrap();
        }
        assert!(fs::remove_file(&path).is_err() && fs::write(&path, "other").is_err());
        assert!(fs::rename(&other, &path).is_err() && fs::rename(&path, &other).is_err());
        save(&mut file, b"two").unwrap();
        assert_eq!(load(&path), b"two");
    }
}

/// Runs `meddle` on the path of an open save, and then commits `two`.
#[cfg(unix)]
fn commit_after(
    geometry: Geometry,
    compacts: bool,
    meddle: impl Fn(&Path),
) -> (Result<(), StoreError>, SaveFile, TempDir, PathBuf) {
    let (folder, path) = new_path();
    let mut file = SaveFile::create(&path, geometry).unwrap();
    save(&mut file, b"one").unwrap();
    let mut store = mount(&mut file).unwrap().0;
    meddle(&path);
    if compacts {
        store.request_compaction();
    }
    let result = commit(&mut store, &mut file, b"two");
    (result, file, folder, path)
}

#[cfg(unix)]
#[test]
fn a_save_that_is_deleted_moved_or_copied_over_itself_gets_the_commit() {
    let meddlings: [fn(&Path); 4] = [
        |path| fs::remove_file(path).unwrap(),
        |path| fs::rename(path, path.with_extension("old")).unwrap(),
        |path| fs::write(path, fs::read(path).unwrap()).unwrap(),
        |path| {
            fs::copy(path, path.with_extension("new")).unwrap();
            fs::rename(path.with_extension("new"), path).unwrap();
        },
    ];
    for geometry in KINDS {
        for (meddle, compacts) in meddlings.into_iter().flat_map(|f| [(f, false), (f, true)]) {
            let (result, _file, _folder, path) = commit_after(geometry, compacts, meddle);
            assert_eq!((result, load(&path)), (Ok(()), b"two".to_vec()));
            assert!(matches!(SaveFile::open(&path), Err(FileError::Locked(_))));
        }
    }
}

#[cfg(unix)]
#[test]
fn another_save_in_its_place_is_left_alone_and_the_commit_fails() {
    for geometry in KINDS {
        let (_folder, other) = new_path();
        save(&mut SaveFile::create(&other, geometry).unwrap(), b"eno").unwrap();
        let other = fs::read(other).unwrap();
        let rename_over = |path: &Path| {
            fs::write(path.with_extension("new"), &other).unwrap();
            fs::rename(path.with_extension("new"), path).unwrap();
        };
        let write_over = |path: &Path| {
            fs::write(path, &other).unwrap();
            // File times are coarser than this test is quick.
            let file = fs::File::options().write(true).open(path).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        };
        let meddlings: [&dyn Fn(&Path); 2] = [&rename_over, &write_over];
        for (meddle, compacts) in meddlings.into_iter().flat_map(|f| [(f, false), (f, true)]) {
            let (result, mut file, _folder, path) = commit_after(geometry, compacts, meddle);
            assert!(matches!(result, Err(StoreError::Medium(_))), "{result:?}");
            assert!(file.take_io_error().unwrap().to_string().contains("has replaced the save"));
            assert_eq!(fs::read(&path).unwrap(), other);

            fs::remove_file(&path).unwrap();
            save(&mut file, b"at last").unwrap();
            assert_eq!(load(&path), b"at last");
        }
    }
}

#[test]
fn a_first_commit_does_not_replace_a_file_that_has_appeared() {
    for geometry in KINDS {
        let (_folder, path) = new_path();
        let mut file = SaveFile::create(&path, geometry).unwrap();
        fs::write(&path, "a letter").unwrap();
        assert!(save(&mut file, b"one").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"a letter");
    }
}
