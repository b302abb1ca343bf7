//! What the log costs, in bytes and erases, which are exact. Run with `--nocapture` to see them.

use crate::script::index;
use fastrand::Rng;
use terrella::store::{Key, index_entries};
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
    let mut index = index(index_entries(101));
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
        let mut index = index(index_entries(101));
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
fn a_file_ten_times_as_large_opens_with_ten_times_the_work_and_commits_with_the_same() {
    let measure = |keys: u32| {
        let medium = FaultyMedium::new(Hardware::File, 1);
        let mut index = index(index_entries(keys as usize));
        let mut driver = Driver::new(&medium, &mut index, u32::MAX);
        driver.mount().unwrap();
        let records = (0..keys).map(|id| (Key::new(1, id), Some(vec![1; 12])));
        driver.commit(&records.collect::<Vec<_>>()).unwrap();
        let mut budget = terrella::Budget::UNLIMITED;
        driver.store.mount(&mut driver.medium, &mut budget).unwrap();
        assert!(driver.store.is_fully_indexed());
        let before = medium.wear();
        driver.commit(&small_save(&mut Rng::with_seed(1))).unwrap();
        let after = medium.wear();
        let moved_bytes =
            after.written_bytes - before.written_bytes + after.read_bytes - before.read_bytes;
        (budget.spent_units(), (moved_bytes, after.syncs - before.syncs))
    };
    let ((small_open, small_commit), (large_open, large_commit)) =
        (measure(10_000), measure(100_000));
    println!(
        "units to open: {small_open}, {large_open}; bytes and syncs to commit: {large_commit:?}"
    );
    assert!(large_open <= 12 * small_open);
    assert_eq!(large_commit, small_commit);
}

#[test]
fn a_file_is_compacted_before_it_is_mostly_waste() {
    let (medium, rng) = (FaultyMedium::new(Hardware::File, 1), &mut Rng::with_seed(1));
    let mut index = index(index_entries(101));
    let mut driver = Driver::new(&medium, &mut index, 520);
    driver.mount().unwrap();
    for _ in 0..600 {
        driver.commit(&small_save(rng)).unwrap();
        assert!(medium.image().len() as u32 <= 2 * driver.store.used_bytes() + 65 * 1024);
    }
}
