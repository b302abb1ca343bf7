//! Saving on after a sync has failed.

use super::*;

/// Commits through a handle that cannot be synced, and leaves the file without the commit's bytes.
fn fail_to_commit(store: &mut Store, file: &mut SaveFile, path: &Path) {
    let swap = |file: &mut SaveFile, handle| match &mut file.home {
        Home::File(locked) => std::mem::replace(&mut locked.file, handle),
        Home::Memory(_) => panic!("the save has a file"),
    };
    let before = fs::read(path).unwrap();
    store.begin_commit(1, 4).unwrap();
    store.put(file, KEY, b"lost").unwrap();
    let handle = swap(file, fs::File::open("/dev/null").unwrap());
    let outcome = store.commit(file, &mut { Budget::UNLIMITED }).map_err(StoreError::from);
    assert_eq!(outcome, Err(StoreError::Medium(MediumError::Sync)));
    swap(file, handle);
    fs::write(path, before).unwrap();
}

#[test]
fn the_next_commit_writes_the_file_anew() {
    // A file with a second name is replaced in place.
    for is_linked in [false, true] {
        let (folder, path) = new_path();
        let file = &mut SaveFile::create(&path, Geometry::File).unwrap();
        save(file, b"one").unwrap();
        if is_linked {
            fs::hard_link(&path, folder.path().join("link.sav")).unwrap();
        }
        let store = &mut mount(file).unwrap().0;
        fail_to_commit(store, file, &path);
        assert_eq!(load(&path), b"one");
        for bytes in [&b"two"[..], b"three"] {
            commit(store, file, bytes).unwrap();
            assert_eq!(load(&path), bytes);
        }
    }
}

#[test]
fn nothing_is_appended_meanwhile() {
    let (_folder, path) = new_path();
    let file = &mut SaveFile::create(&path, Geometry::File).unwrap();
    save(file, b"one").unwrap();
    fail_to_commit(&mut mount(file).unwrap().0, file, &path);
    let end = file.file_bytes().unwrap();
    assert_eq!(file.write(end, b"more"), Err(MediumError::Write));
    assert_eq!(file.sync(), Err(MediumError::Sync));
}
