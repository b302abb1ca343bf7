//! Small media, and a run of commits that fills them several times over.

use fastrand::Rng;
use terrella::store::{Key, Mounted, State, index_words};
use terrella_harness::{
    media::{FaultyMedium, Hardware},
    records::{Change, Contents, Driver, changed},
};

pub const SMALL_MEDIA: [Hardware; 7] = [
    Hardware::Sram(1400),
    Hardware::FixedFile(1400),
    Hardware::Nor { bytes: 1536, sector_bytes: 128, write_bytes: 1 },
    Hardware::Nor { bytes: 2048, sector_bytes: 256, write_bytes: 8 },
    Hardware::Nor { bytes: 2560, sector_bytes: 64, write_bytes: 32 },
    Hardware::Ecc { bytes: 2048, sector_bytes: 128, write_bytes: 16 },
    Hardware::File,
];

pub const VITAL: Key = Key::new(0, 0);

/// An index for so many keys, in memory that holds rubbish.
pub fn index(keys: usize) -> Vec<u32> {
    vec![0xA5A5_A5A5; index_words(keys)]
}

/// Noise, or blank bytes, which leave no trace on flash.
pub fn body(rng: &mut Rng, bytes: usize) -> Vec<u8> {
    let mut body = vec![0xFF; bytes];
    if rng.u8(..4) != 0 {
        rng.fill(&mut body);
    }
    body
}

/// The changes of one commit: a vital record, and three of six other keys.
pub fn changes(round: u32) -> Vec<Change> {
    let rng = &mut Rng::with_seed(round.into());
    let other = |step| {
        let bytes = rng.usize(..50);
        (Key::new(1, (round + step) % 6), (rng.u8(..6) != 0).then(|| body(rng, bytes)))
    };
    std::iter::once((VITAL, Some(round.to_le_bytes().to_vec()))).chain((0..3).map(other)).collect()
}

/// Mounts after a restart, and reads everything.
pub fn reopen(medium: &FaultyMedium, index_keys: usize) -> (Mounted, Contents) {
    medium.restart();
    let mut index = index(index_keys);
    let mut driver = Driver::new(medium, &mut index, 500);
    let mounted = driver.mount().unwrap();
    assert_ne!(mounted.state, State::Damaged, "{}: {:?}", medium.hardware(), driver.damage());
    let contents = driver.contents().unwrap();
    assert_eq!(mounted.state == State::Empty, contents.is_empty());
    (mounted, contents)
}

/// Makes these rounds' commits in one session, of which at least every fourth is a compaction.
pub fn play(
    medium: &FaultyMedium,
    rounds: std::ops::Range<u32>,
) -> Result<(), terrella::StoreError> {
    let mut index = index([2, 16, 16, 0, 16, 8][rounds.start as usize % 6]);
    let mut driver = Driver::new(medium, &mut index, 300);
    driver.mount()?;
    rounds.into_iter().try_for_each(|round| {
        if round % 4 == 3 {
            driver.store.request_compaction();
        }
        driver.commit(&changes(round))
    })
}

pub fn after(contents: &Contents, rounds: std::ops::Range<u32>) -> Contents {
    rounds.fold(contents.clone(), |contents, round| changed(&contents, &changes(round)))
}
