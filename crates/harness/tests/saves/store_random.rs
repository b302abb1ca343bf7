//! Random runs against a map: any index size, any budget, and chips that stay nearly full.

use crate::script::{SMALL_MEDIA, body, index, reopen};
use fastrand::Rng;
use terrella::{
    Budget,
    store::{Halt, Key, Reader, StoreError},
};
use terrella_harness::{
    media::{FaultyMedium, Hardware},
    records::{Change, Contents, Driver, MAX_STEP_UNITS, changed},
};

/// Changes to distinct keys that the room is said to suffice for.
fn affordable(driver: &mut Driver, rng: &mut Rng) -> Vec<Change> {
    let mut room_bytes = driver.store.room_bytes();
    let mut changes = Vec::new();
    for key in (0..12).map(|id| Key::new(1, id)) {
        let bytes = rng.usize(..130);
        let refund_bytes = driver.find(key).unwrap().map_or(0, |record| record.refund_bytes);
        let is_removal = rng.u8(..8) == 0;
        let cost = driver.store.cost(if is_removal { 0 } else { bytes as u32 });
        let growth_bytes = cost as i32 - refund_bytes as i32;
        if rng.u8(..3) == 0 && growth_bytes <= room_bytes {
            room_bytes -= growth_bytes;
            changes.push((key, (!is_removal).then(|| body(rng, bytes))));
        }
    }
    rng.shuffle(&mut changes);
    changes
}

#[test]
fn what_the_room_promises_can_always_be_staged_read_back_and_committed() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let medium = FaultyMedium::new(SMALL_MEDIA[seed as usize % 6], seed);
        let mut committed = Contents::new();
        for _session in 0..6 {
            let mut index = index([0, 1, 5, 16][rng.usize(..4)]);
            let mut driver =
                Driver::new(&medium, &mut index, [1, 90, 520, u32::MAX][rng.usize(..4)]);
            driver.mount().unwrap();
            let mut staged = committed.clone();
            for _ in 0..8 {
                assert_eq!(driver.contents().unwrap(), staged, "seed {seed}");
                let costs = staged.values().map(|bytes| driver.store.cost(bytes.len() as u32));
                assert_eq!(driver.store.used_bytes(), costs.sum::<u32>());
                let changes = affordable(&mut driver, rng);
                driver.stage(&changes).unwrap();
                staged = changed(&staged, &changes);
                if rng.bool() {
                    let room_bytes = driver.store.room_after_commit_bytes();
                    driver.commit(&[]).unwrap();
                    assert_eq!(driver.store.room_bytes(), room_bytes);
                    committed.clone_from(&staged);
                }
            }
            if !matches!(medium.hardware(), Hardware::Nor { write_bytes: 32, .. }) {
                assert!(driver.overshoot_units <= MAX_STEP_UNITS, "{}", driver.overshoot_units);
            }
            medium.restart();
        }
    }
}

#[test]
fn a_commit_that_does_not_fit_is_refused_and_fits_after_a_removal() {
    let medium = FaultyMedium::new(Hardware::Sram(1024), 1);
    let mut index = index(16);
    let mut driver = Driver::new(&medium, &mut index, 300);
    driver.mount().unwrap();
    let record = |id, bytes| (Key::new(1, id), Some(vec![7; bytes]));
    assert_eq!(driver.commit(&[record(0, 445)]), Err(StoreError::Full));
    driver.commit(&[record(0, 444)]).unwrap();
    assert_eq!(driver.store.room_bytes(), 0);
    assert_eq!(driver.commit(&[record(1, 300)]), Err(StoreError::Full));
    driver.commit(&[(Key::new(1, 0), None)]).unwrap();
    assert_eq!(reopen(&medium, 0).1, changed(&Contents::new(), &[record(1, 300)]));
}

#[test]
fn a_reader_goes_on_through_two_compactions() {
    for (hardware, entries) in SMALL_MEDIA.into_iter().flat_map(|medium| [(medium, 0), (medium, 8)])
    {
        let medium = FaultyMedium::new(hardware, 1);
        let mut index = index(entries);
        let mut driver = Driver::new(&medium, &mut index, 40);
        driver.mount().unwrap();
        let (key, written) = (Key::new(1, 1), (0..=255).collect::<Vec<u8>>());
        driver.commit(&[(Key::new(1, 0), Some(vec![0; 9])), (key, Some(written.clone()))]).unwrap();
        let (reader, mut read, mut compactions) = (&mut Reader::new(key), Vec::new(), 0);
        driver.stage(&[(Key::new(1, 0), None)]).unwrap();
        while read.len() < written.len() {
            let byte = &mut [0];
            driver.run(|store, medium, budget| store.read(medium, reader, byte, budget)).unwrap();
            read.push(byte[0]);
            driver.store.request_compaction();
            match driver.store.commit(&mut driver.medium, &mut Budget::new(60)) {
                Ok(()) => compactions += 1,
                Err(halt) => assert!(matches!(halt, Halt::Pending), "{halt:?}"),
            }
        }
        assert_eq!(read, written);
        assert!(compactions >= 2, "{hardware}");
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
