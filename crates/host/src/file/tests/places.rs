//! Saves with awkward names, links, owners and folders.

use super::*;

/// Compacts a save that has grown, and checks that its file shrinks.
fn compact(path: &Path) {
    let file = &mut SaveFile::open(path).unwrap();
    save(file, &[1; 5000]).unwrap();
    save(file, b"two").unwrap();
    assert_eq!(load(path), b"two");
    assert!(fs::metadata(path).unwrap().len() < 200);
}

fn new_save() -> (TempDir, PathBuf) {
    let (folder, path) = new_path();
    save(&mut SaveFile::create(&path, Geometry::File).unwrap(), b"one").unwrap();
    (folder, path)
}

#[test]
fn the_longest_names_can_be_made_and_compacted_side_by_side() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [("a", 249), ("a", 255), ("語", 85)]
        .map(|(letter, count)| folder.path().join(letter.repeat(count)));
    for mut file in paths.each_ref().map(|path| SaveFile::open_or_create(path).unwrap()) {
        save(&mut file, b"one").unwrap();
    }
    paths.iter().for_each(|path| compact(path));
    assert_eq!(files_in(folder.path()), 3);
}

#[test]
fn a_compaction_reaches_every_hard_link() {
    let (folder, path) = new_save();
    let link = folder.path().join("link.sav");
    fs::hard_link(&path, &link).unwrap();
    compact(&path);
    assert_eq!((load(&link), files_in(folder.path())), (b"two".to_vec(), 2));
}

#[cfg(unix)]
#[test]
fn a_compaction_keeps_a_link_the_owner_and_the_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    let (folder, path) = new_save();
    let link = folder.path().join("link.sav");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away. For other users it stays their own.
    let _ = chown(&path, Some(1234), Some(5678));
    let access = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = access();
    compact(&link);
    assert_eq!((access(), link.is_symlink()), (before, true));
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    use rustix::process::{Uid, geteuid};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    fn set_mode(path: &Path, mode: u32) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    /// Root may write anywhere, so it runs `job` on a thread that is another user.
    fn without_privileges(job: impl FnOnce() + Send) {
        std::thread::scope(|scope| {
            scope.spawn(|| {
                if geteuid().is_root() {
                    rustix::thread::set_thread_uid(Uid::from_raw(65534)).unwrap();
                }
                job();
            });
        });
    }

    #[test]
    fn a_save_is_compacted_whatever_its_folder_allows() {
        // It cannot be written; it cannot be read; it is shared like /tmp; it is open to all.
        for mode in [0o555, 0o333, 0o1777, 0o777] {
            let (folder, path) = new_save();
            let owner = fs::metadata(&path).unwrap().uid();
            set_mode(&path, 0o666);
            set_mode(folder.path(), mode);
            without_privileges(|| compact(&path));
            set_mode(folder.path(), 0o700);
            assert_eq!((fs::metadata(&path).unwrap().uid(), files_in(folder.path())), (owner, 1));
        }
    }

    #[test]
    fn a_compaction_keeps_extended_attributes() {
        let (_folder, path) = new_save();
        match setxattr(&path, "user.note", b"mine", XattrFlags::empty()) {
            Err(rustix::io::Errno::NOTSUP) => return eprintln!("this file system has none"),
            set => set.unwrap(),
        }
        compact(&path);
        let mut note = [0; 4];
        assert_eq!((getxattr(&path, "user.note", &mut note), &note), (Ok(4), b"mine"));
    }
}
