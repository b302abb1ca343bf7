//! Random runs against a map: any index size, any budget, and chips that stay nearly full.

use crate::script::{SMALL_MEDIA, body, index, reopen};
use fastrand::Rng;
use terrella::{
    Budget,
    store::{Halt, Key, Keys, Reader, StoreError},
};
use terrella_harness::{
    media::{FaultyMedium, Hardware},
    records::{Change, Contents, Driver, MAX_STEP_UNITS, changed},
};

fn cost(driver: &Driver, contents: &Contents) -> u32 {
    contents.iter().map(|(key, bytes)| driver.store.cost(*key, bytes.len() as u32)).sum()
}

/// One of some dozens of keys, with the least, the greatest and the longest to write among them.
fn any_key(rng: &mut Rng) -> Key {
    match rng.u8(..12) {
        0 => Key::new(rng.u8(..3) * 2, rng.u32(..2)),
        1 => Key::from_bits(u64::MAX - rng.u64(..2)),
        2 => Key::from_bits(0x0380_0000_0800_0000 + rng.u64(..3)),
        _ => Key::new(1 + rng.u8(..2) * 2, rng.u32(..30)),
    }
}

/// Changes to distinct keys, in their order, after which the records are within the capacity.
fn affordable(driver: &Driver, rng: &mut Rng, contents: &Contents) -> Vec<Change> {
    let mut changes = Vec::new();
    for _ in 0..[1, 3, 8, 40][rng.usize(..4)] {
        let most_bytes = [1, 6, 6, 40, 300][rng.usize(..5)];
        let (key, bytes) = (any_key(rng), rng.usize(..most_bytes));
        if let Err(place) = changes.binary_search_by_key(&key, |(key, _)| *key) {
            changes.insert(place, (key, (rng.u8(..5) != 0).then(|| body(rng, bytes))));
            if cost(driver, &changed(contents, &changes)) > driver.store.capacity_bytes() {
                changes.remove(place);
            }
        }
    }
    changes
}

/// A list of keys that is kept across commits, and the last key that it gave.
struct Listing(Keys, Option<Key>);

/// Checks a lookup and the next key of a list against what is committed.
fn probe(driver: &mut Driver, rng: &mut Rng, listing: &mut Listing, committed: &Contents) {
    let key = any_key(rng);
    assert_eq!(driver.read(key).unwrap().as_ref(), committed.get(&key), "{key:?}");
    let next = driver.run(|store, medium, budget| store.next_key(medium, &mut listing.0, budget));
    listing.1 = {
        let next = next.unwrap().map(|record| record.key);
        assert_eq!(next, committed.keys().copied().find(|&key| Some(key) > listing.1));
        next
    };
    if listing.1.is_none() {
        listing.0 = driver.store.keys_from(Key::MIN);
    }
}

#[test]
fn what_the_capacity_promises_is_committed_and_reads_see_only_finished_commits() {
    for seed in 0..140 {
        let rng = &mut Rng::with_seed(seed);
        let hardware = SMALL_MEDIA[seed as usize % SMALL_MEDIA.len()];
        let (medium, mut committed) = (FaultyMedium::new(hardware, seed), Contents::new());
        for _session in 0..6 {
            let mut index = index([0, 1, 5, 16, 100][rng.usize(..5)]);
            let mut driver =
                Driver::new(&medium, &mut index, [1, 90, 520, u32::MAX][rng.usize(..4)]);
            assert!(driver.mount().unwrap().records as usize >= committed.len());
            let listing = &mut Listing(driver.store.keys_from(Key::MIN), None);
            for _ in 0..8 {
                assert_eq!(driver.contents().unwrap(), committed, "seed {seed}");
                assert_eq!(driver.store.used_bytes(), cost(&driver, &committed));
                let changes = affordable(&driver, rng, &committed);
                driver.stage(&changes).unwrap();
                probe(&mut driver, rng, listing, &committed);
                if rng.u8(..6) == 0 {
                    driver.store.abandon_commit();
                    continue;
                }
                let (next, syncs) = (changed(&committed, &changes), medium.wear().syncs);
                while let Err(halt) = driver.store.commit(&mut driver.medium, &mut Budget::new(150))
                {
                    assert!(matches!(halt, Halt::Pending), "seed {seed}: {halt:?}");
                    // A file is tidied after its commit has been synced.
                    let is_durable = hardware == Hardware::File && medium.wear().syncs > syncs;
                    probe(&mut driver, rng, listing, if is_durable { &next } else { &committed });
                }
                committed = next;
            }
            assert!(driver.overshoot_units <= MAX_STEP_UNITS, "{}", driver.overshoot_units);
            medium.restart();
        }
    }
}

#[test]
fn a_cost_never_falls_as_a_record_grows() {
    let rng = &mut Rng::with_seed(1);
    for hardware in SMALL_MEDIA {
        let mut driver = Driver::new(&FaultyMedium::new(hardware, 1), &mut [], 300);
        driver.mount().unwrap();
        for key in (0..50).map(|_| any_key(rng)) {
            assert!(
                (0..600).chain([u32::MAX]).map(|bytes| driver.store.cost(key, bytes)).is_sorted()
            );
        }
    }
}

#[test]
fn an_error_drops_the_whole_commit_and_the_next_one_works() {
    let record = |id, bytes| (Key::new(0, id), Some(vec![7; bytes]));
    let medium = FaultyMedium::new(Hardware::Sram(1024), 1);
    let mut index = index(16);
    let mut driver = Driver::new(&medium, &mut index, 300);
    driver.mount().unwrap();
    assert_eq!(driver.commit(&[record(0, 445)]), Err(StoreError::Full));
    driver.commit(&[record(0, 444)]).unwrap();
    assert_eq!(driver.commit(&[record(1, 300)]), Err(StoreError::Full));
    assert_eq!(driver.finish_commit(), Err(StoreError::Misuse));
    driver.commit(&[(Key::new(0, 0), None), record(1, 300)]).unwrap();

    for id in [2, 3] {
        driver.stage(&[record(3, 1)]).unwrap();
        assert_eq!(driver.write(Key::new(0, id), b"out of order"), Err(StoreError::Misuse));
        assert_eq!(driver.finish_commit(), Err(StoreError::Misuse));
    }
    driver.commit(&[record(4, 1)]).unwrap();
    let written_bytes = medium.wear().written_bytes;
    driver.store.begin_commit(u32::MAX, u32::MAX).unwrap();
    driver.run(|store, medium, budget| store.remove(medium, Key::new(0, 2), budget)).unwrap();
    driver.finish_commit().unwrap();
    assert_eq!(medium.wear().written_bytes, written_bytes);
    assert_eq!(reopen(&medium, 0).1, changed(&Contents::new(), &[record(1, 300), record(4, 1)]));
}

#[test]
fn a_reader_goes_on_while_its_record_moves_into_a_pack_and_out_of_it() {
    for (hardware, keys) in SMALL_MEDIA.into_iter().flat_map(|medium| [(medium, 0), (medium, 8)]) {
        let medium = FaultyMedium::new(hardware, 1);
        let mut index = index(keys);
        let mut driver = Driver::new(&medium, &mut index, 40);
        driver.mount().unwrap();
        let (key, written) = (Key::new(1, 1), (0..255).collect::<Vec<u8>>());
        driver.commit(&[(key, Some(written.clone()))]).unwrap();
        let (reader, mut read) = (&mut Reader::new(key), Vec::new());
        for round in 0..written.len() / 15 {
            let piece = &mut [0; 15];
            driver.run(|store, medium, budget| store.read(medium, reader, piece, budget)).unwrap();
            read.extend(*piece);
            if round % 3 != 0 {
                driver.store.request_compaction();
            }
            driver.commit(&[(Key::new(1, 0), (round % 2 == 0).then(|| vec![0; 9]))]).unwrap();
        }
        assert_eq!(read, written);
        assert!(driver.overshoot_units <= MAX_STEP_UNITS, "{}", driver.overshoot_units);
    }
}

#[test]
fn a_reader_whose_record_has_moved_does_not_wait_out_an_erase() {
    // The seed decides when the erase begins, and how long it takes.
    for seed in 0..800 {
        let hardware = Hardware::Nor { bytes: 2048, sector_bytes: 256, write_bytes: 8 };
        let mut driver = Driver::new(&FaultyMedium::new(hardware, seed), &mut [], 1);
        driver.mount().unwrap();
        let (key, written) = (Key::new(1, 1), (0..40).collect::<Vec<u8>>());
        driver.commit(&[(Key::new(1, 0), Some(vec![0])), (key, Some(written.clone()))]).unwrap();
        let (reader, mut read) = (&mut Reader::new(key), [0; 40]);
        let (start, rest) = read.split_at_mut(20);
        driver.run(|store, medium, budget| store.read(medium, reader, start, budget)).unwrap();
        driver.store.request_compaction();
        driver.commit(&[]).unwrap();

        driver.store.request_compaction();
        driver.stage(&[]).unwrap();
        let mut calls = 0..;
        let beside_the_commit = driver.run(|store, medium, budget| {
            if calls.next() == Some(seed % 16) {
                assert!(matches!(store.commit(medium, &mut Budget::new(1)), Err(Halt::Pending)));
            }
            store.read(medium, reader, rest, budget)
        });
        assert_eq!(beside_the_commit, Ok(20));
        assert_eq!(read[..], written);
        assert!(driver.overshoot_units <= MAX_STEP_UNITS, "seed {seed}");
    }
}

#[test]
fn a_reader_never_mixes_two_versions_of_a_record() {
    for (kind, error) in [(0, StoreError::Damaged), (1, StoreError::Misuse)] {
        let mut driver = Driver::new(&FaultyMedium::new(SMALL_MEDIA[0], 1), &mut [], 40);
        driver.mount().unwrap();
        let reader = &mut Reader::new(Key::new(kind, 1));
        let results = [1, 2].map(|fill| {
            driver.commit(&[0, 1].map(|id| (Key::new(kind, id), Some(vec![fill; 8])))).unwrap();
            driver.run(|store, medium, budget| store.read(medium, reader, &mut [0; 4], budget))
        });
        assert_eq!(results, [Ok(4), Err(error)]);
    }
}

#[test]
fn generations_go_round_and_round() {
    let medium = FaultyMedium::new(Hardware::Sram(256), 1);
    for round in 0..600_u32 {
        let mut driver = Driver::new(&medium, &mut [], 300);
        driver.mount().unwrap();
        let change = [(Key::new(1, 0), Some(round.to_le_bytes().repeat(10)))];
        driver.commit(&change).unwrap();
        assert_eq!(reopen(&medium, 0).1, changed(&Contents::new(), &change));
    }
}
