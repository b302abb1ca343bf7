//! Power cuts while a file's contents are replaced in place.

use super::{
    super::{
        in_place::{self, Call},
        locked::write_to_memory,
    },
    *,
};

/// What a disk writes whole. Real ones are far larger, which leaves fewer outcomes.
const SECTOR_BYTES: usize = 48;

fn run(file: &mut Vec<u8>, call: &Call<'_>) {
    match call {
        Call::Write { offset, bytes } => write_to_memory(file, *offset, bytes),
        Call::Truncate { bytes } => file.truncate(*bytes),
        Call::Sync => {}
    }
}

/// Every file that a cut can leave: since the last sync, the disk may have taken any of the
/// sectors. A file grows through every length, and is cut off in one step.
fn outcomes(old: &[u8], new: &[u8]) -> Vec<Vec<u8>> {
    let (mut durable, mut cached, mut outcomes) = (old.to_vec(), old.to_vec(), Vec::new());
    for call in in_place::park(old.len(), new).into_iter().chain(in_place::settle(new)) {
        run(&mut cached, &call);
        let [shortest, longest] = [usize::min, usize::max].map(|f| f(durable.len(), cached.len()));
        let sectors = cached.len().div_ceil(SECTOR_BYTES);
        for taken in 0..1u32 << sectors {
            let mut file = durable.clone();
            file.resize(longest, 0);
            for (index, sector) in cached.chunks(SECTOR_BYTES).enumerate() {
                if taken >> index & 1 == 1 {
                    write_to_memory(&mut file, index * SECTOR_BYTES, sector);
                }
            }
            let step = if cached.len() < durable.len() { longest - shortest } else { 1 };
            let lengths = (shortest..=longest).step_by(step);
            outcomes.extend(lengths.map(|length| file[..length].to_vec()));
        }
        if matches!(call, Call::Sync) {
            durable = cached.clone();
        }
    }
    assert_eq!(durable, new);
    outcomes.sort();
    outcomes.dedup();
    outcomes
}

/// The record in a file, if it holds a save.
fn record_in(file: &[u8]) -> Option<Vec<u8>> {
    let contents = file[in_place::contents(file)].to_vec();
    let file = &mut SaveFile::new(Geometry::File, Home::Memory(contents));
    let (mut store, mounted) = mount(file).unwrap();
    assert_ne!(mounted.state, State::Damaged);
    let mut bytes = [0; 64];
    store.get(file, KEY, &mut bytes).unwrap().map(|count| bytes[..count].to_vec())
}

fn file_with(record: Option<&[u8]>) -> Vec<u8> {
    let mut file = SaveFile::blank(Geometry::File);
    if let Some(record) = record {
        let mut store = mount(&mut file).unwrap().0;
        commit(&mut store, &mut file, record).unwrap();
    }
    file.bytes().into()
}

#[test]
fn a_cut_leaves_the_old_contents_or_the_new() {
    let (short, long) = (Some(&b"short"[..]), Some(&[7; 40][..]));
    for (old, new) in [(short, long), (long, short), (None, short), (short, None)] {
        let found: Vec<_> =
            outcomes(&file_with(old), &file_with(new)).iter().map(|file| record_in(file)).collect();
        let count = |record| found.iter().filter(|found| found.as_deref() == record).count();
        assert!(count(old) > 0 && count(new) > 0);
        assert_eq!(count(old) + count(new), found.len());
    }
}

#[test]
fn a_file_that_was_cut_opens_unchanged_and_goes_on_saving() {
    let (_folder, path) = new_path();
    for old in [None, Some(&b"old"[..])] {
        let outcomes = outcomes(&file_with(old), &file_with(Some(b"newer")));
        for bytes in outcomes.iter().step_by(outcomes.len() / 12) {
            fs::write(&path, bytes).unwrap();
            let file = &mut SaveFile::open(&path).unwrap();
            let mut store = mount(file).unwrap().0;
            if let Some(record) = record_in(bytes) {
                assert_eq!(load(&path), record);
            }
            assert_eq!(&fs::read(&path).unwrap(), bytes);
            commit(&mut store, file, b"next").unwrap();
            assert_eq!(load(&path), b"next");
            assert_eq!(fs::read(&path).unwrap(), file.bytes());
        }
    }
}
