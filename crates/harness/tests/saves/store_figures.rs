//! What the log costs, in bytes and erases, which are exact. Run with `--nocapture` to see them.

use crate::script::index;
use fastrand::Rng;
use terrella::{
    Budget, ChunkPos,
    store::{Key, Reader},
};
use terrella_harness::{
    media::{FaultyMedium, Hardware},
    records::{Change, Driver},
};

const NOR_64K: Hardware = Hardware::Nor { bytes: 64 << 10, sector_bytes: 4096, write_bytes: 4 };

/// Five records of 60 bytes: the game's own, and four of 100 others.
fn small_save(rng: &mut Rng) -> Vec<Change> {
    let ids = rng.choose_multiple(1..=100, 4).into_iter().chain([0]);
    ids.map(|id| (Key::new(1, id), Some(vec![id as u8; 60]))).collect()
}

#[test]
fn flash_is_programmed_with_at_most_twice_the_payload() {
    let (medium, rng) = (FaultyMedium::new(NOR_64K, 1), &mut Rng::with_seed(1));
    let mut index = index(192);
    let mut driver = Driver::new(&medium, &mut index, 520);
    driver.mount().unwrap();
    (0..200).for_each(|_| driver.commit(&small_save(rng)).unwrap());
    let written_bytes = medium.wear().written_bytes;
    println!("200 saves of 5 x 60 bytes: {written_bytes} bytes programmed");
    assert_eq!(driver.store.written_bytes(), written_bytes);
    assert!(written_bytes <= 2 * 200 * 5 * 60);
}

#[test]
fn wear_is_spread_over_all_sectors() {
    let (medium, rng) = (FaultyMedium::new(NOR_64K, 1), &mut Rng::with_seed(1));
    for _session in 0..100 {
        let mut index = index(192);
        let mut driver = Driver::new(&medium, &mut index, 520);
        driver.mount().unwrap();
        (0..rng.u8(1..30)).for_each(|_| driver.commit(&small_save(rng)).unwrap());
    }
    let erases = medium.wear().erases;
    let (least, most) = (*erases.iter().min().unwrap(), *erases.iter().max().unwrap());
    println!("erases of a sector after 100 sessions: {least} to {most}");
    assert!(least >= 10 && most <= 2 * least, "{erases:?}");
}

#[test]
fn a_file_ten_times_as_large_opens_with_ten_times_the_work_and_commits_the_same_bytes() {
    let measure = |keys: u32| {
        let medium = FaultyMedium::new(Hardware::File, 1);
        let mut index = index(192);
        let mut driver = Driver::new(&medium, &mut index, u32::MAX);
        driver.mount().unwrap();
        let records = (0..keys).map(|id| (Key::new(1, id), Some(vec![1; 12])));
        driver.commit(&records.collect::<Vec<_>>()).unwrap();
        let mut budget = Budget::UNLIMITED;
        driver.store.mount(&mut driver.medium, &mut budget).unwrap();
        let before = medium.wear();
        driver.commit(&small_save(&mut Rng::with_seed(1))).unwrap();
        let after = medium.wear();
        let written_bytes = after.written_bytes - before.written_bytes;
        (budget.spent_units(), (written_bytes, after.syncs - before.syncs))
    };
    let ((small_open, small_commit), (large_open, large_commit)) =
        (measure(10_000), measure(100_000));
    println!(
        "units to open: {small_open}, {large_open}; bytes and syncs to commit: {large_commit:?}"
    );
    assert!(large_open <= 12 * small_open);
    assert_eq!(large_commit, small_commit);
}

/// Records of so many bytes for a square of chunks around the origin.
fn chunks(count: i32, bytes: usize) -> Vec<Change> {
    let side = count.isqrt() + 1;
    let place = |index| ChunkPos::new(index % side - side / 2, index / side - side / 2).unwrap();
    (0..count).map(|index| (Key::of_chunk(1, place(index)), Some(vec![7; bytes]))).collect()
}

#[test]
fn a_cartridge_holds_a_thousand_small_chunks_or_a_hundred_large_ones_with_room_to_spare() {
    for (count, bytes) in [(1000, 5), (1000, 7), (100, 140)] {
        let medium = FaultyMedium::new(Hardware::Sram(32 << 10), 1);
        let mut driver = Driver::new(&medium, &mut [], u32::MAX);
        driver.mount().unwrap();
        driver.commit(&chunks(count, bytes)).unwrap();
        let (used_bytes, capacity_bytes) =
            (driver.store.used_bytes(), driver.store.capacity_bytes());
        println!("{count} chunks of {bytes} bytes cost {used_bytes} of {capacity_bytes}");
        assert!(used_bytes + 700 <= capacity_bytes);
    }
}

#[test]
fn with_far_more_keys_than_the_index_holds_a_save_is_linear_and_a_lookup_quick() {
    const FRAME_UNITS: u32 = Budget::DEFAULT.units_left();
    let slow_flash = Hardware::Nor { bytes: 128 << 10, sector_bytes: 4096, write_bytes: 1 };
    for (hardware, count, bytes) in [
        (Hardware::Sram(32 << 10), 1, 5),
        (Hardware::Sram(32 << 10), 100, 140),
        (Hardware::Sram(32 << 10), 1000, 5),
        (slow_flash, 4000, 5),
        (Hardware::File, 4000, 5),
        (Hardware::File, 4000, 300),
    ] {
        let (medium, mut index) = (FaultyMedium::new(hardware, 1), index(192));
        let mut driver = Driver::new(&medium, &mut index, FRAME_UNITS);
        let records = chunks(count, bytes);
        driver.mount().unwrap();
        driver.commit(&records).unwrap();
        driver.mount().unwrap();

        let lookup_units = records.iter().map(|(key, _)| {
            let mut budget = Budget::UNLIMITED;
            let found = driver.store.find(&mut driver.medium, &mut Reader::new(*key), &mut budget);
            assert!(found.unwrap().is_some());
            budget.spent_units()
        });
        let (sum, most) =
            lookup_units.fold((0, 0), |(sum, most), units| (sum + units, units.max(most)));

        driver.store.request_compaction();
        driver.spent_units = 0;
        driver.commit(&records[..records.len().min(20)]).unwrap();
        let (frames, mean) = (driver.spent_units / u64::from(FRAME_UNITS), sum / count as u32);
        println!(
            "{hardware}, {count} x {bytes} B: {frames} frames to compact, {mean} to {most} units to find"
        );
        assert!(frames <= 60 + count as u64 && mean <= 700 && most <= 1100);
    }
}

#[test]
fn a_file_is_compacted_before_it_is_mostly_waste() {
    let (medium, rng) = (FaultyMedium::new(Hardware::File, 1), &mut Rng::with_seed(1));
    let mut index = index(192);
    let mut driver = Driver::new(&medium, &mut index, 520);
    driver.mount().unwrap();
    for _ in 0..600 {
        driver.commit(&small_save(rng)).unwrap();
        assert!(medium.image().len() as u32 <= 2 * driver.store.used_bytes() + 65 * 1024);
    }
}
