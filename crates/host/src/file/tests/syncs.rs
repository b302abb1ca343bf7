//! Saving on after a sync has failed.

use super::*;
use std::cell::Cell;

thread_local! {
    /// How many more syncs succeed before all fail.
    static GOOD_SYNCS: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Stands before each sync, as a share that reports a lack of room only then.
pub fn check_room() -> io::Result<()> {
    GOOD_SYNCS.set(GOOD_SYNCS.get().checked_sub(1).ok_or(ErrorKind::StorageFull)?);
    Ok(())
}

/// Runs a test on a save that is replaced by a rename where the system can, and on one with a second
/// name, which is replaced in place.
fn on_both_kinds(test: impl Fn(&mut Store, &mut SaveFile, &Path)) {
    for is_linked in [false, true] {
        let (folder, path) = new_path();
        let file = &mut SaveFile::create(&path, Geometry::File).unwrap();
        save(file, b"one").unwrap();
        if is_linked {
            fs::hard_link(&path, folder.path().join("link.sav")).unwrap();
        }
        test(&mut mount(file).unwrap().0, file, &path);
    }
}

/// Tries to commit while the disk fills up after so many syncs, and makes room again.
fn commit_on_a_full_disk(store: &mut Store, file: &mut SaveFile, good_syncs: usize) {
    GOOD_SYNCS.set(good_syncs);
    assert!(commit(store, file, b"lost").is_err());
    GOOD_SYNCS.set(usize::MAX);
}

fn assert_saves_on(store: &mut Store, file: &mut SaveFile, path: &Path) {
    for bytes in [&b"two"[..], b"three"] {
        commit(store, file, bytes).unwrap();
        assert_eq!(load(path), bytes);
    }
}

#[test]
fn saving_goes_on_once_there_is_room_however_often_it_was_tried_before() {
    for good_syncs in [0, 1] {
        on_both_kinds(|store, file, path| {
            for good_syncs in [good_syncs, 0, 0] {
                commit_on_a_full_disk(store, file, good_syncs);
            }
            assert_saves_on(store, file, path);
        });
    }
}

#[test]
fn a_new_store_appends_nothing_to_the_doubtful_file_and_saves_at_its_second_try() {
    on_both_kinds(|store, file, path| {
        commit_on_a_full_disk(store, file, 1);
        let (store, before) = (&mut mount(file).unwrap().0, file.bytes().to_vec());
        assert_eq!(commit(store, file, b"two"), Err(StoreError::Medium(MediumError::Sync)));
        assert_eq!(file.bytes(), before);
        assert_saves_on(store, file, path);
    });
}

#[cfg(unix)]
#[test]
fn the_file_may_have_lost_what_was_not_synced_but_another_save_is_left_alone() {
    on_both_kinds(|store, file, path| {
        let backup = fs::read(path).unwrap();
        commit_on_a_full_disk(store, file, 0);
        fs::write(path, &backup).unwrap();
        assert_saves_on(store, file, path);

        commit_on_a_full_disk(store, file, 0);
        fs::write(path, &backup).unwrap();
        assert!(commit(store, file, b"four").is_err());
        assert_eq!(fs::read(path).unwrap(), backup);
    });
}
