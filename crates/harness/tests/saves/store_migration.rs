//! Logs of format 2, which are written here from the format's page, become logs of format 3.

use crate::{
    script::{SMALL_MEDIA, body, index, reopen},
    store_cuts::at_every_byte,
};
use crc::{CRC_32_ISO_HDLC, Crc};
use fastrand::Rng;
use terrella::{
    SAVE_FORMAT, StoreError,
    medium::Geometry,
    store::{Key, Store},
};
use terrella_harness::{
    frames,
    media::{Fault, FaultyMedium, Hardware},
    records::{Change, Contents, Driver, changed},
};

const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// A first bank in format 2.
struct OldLog {
    hardware: Hardware,
    image: Vec<u8>,
    word_bytes: usize,
    bank_bytes: usize,
    stamp: u32,
    contents: Contents,
}

impl OldLog {
    fn new(hardware: Hardware) -> Self {
        let (shape, word_bytes, bank_bytes) = match hardware.geometry() {
            Geometry::Sram { bytes } => (0, 4, bytes / 2),
            Geometry::File => (8, 4, (1 << 31) - 4096),
            Geometry::Nor { bytes, sector_bytes, write_bytes } => {
                (8 * sector_bytes.ilog2() + write_bytes.ilog2(), write_bytes.max(4), bytes / 2)
            }
        };
        let mut log = Self {
            hardware,
            image: Vec::new(),
            word_bytes: word_bytes as usize,
            bank_bytes: bank_bytes as usize,
            stamp: 2 | shape << 16,
            contents: Contents::new(),
        };
        log.frame(*b"TRLA", log.stamp, bank_bytes);
        log.image.resize(2 * log.frame_bytes(), 0xFF);
        log
    }

    fn frame_bytes(&self) -> usize {
        self.word_bytes.max(16)
    }

    fn record_bytes(&self, bytes: usize) -> usize {
        self.frame_bytes() + (bytes + 4).next_multiple_of(self.word_bytes)
    }

    /// What is left beside a commit mark. A file is kept as small as the chips.
    fn room_bytes(&self) -> usize {
        let bank_bytes = if self.hardware == Hardware::File { 1000 } else { self.bank_bytes };
        bank_bytes - self.image.len() - self.frame_bytes()
    }

    fn frame(&mut self, tag: [u8; 4], first: u32, second: u32) {
        let at = self.image.len();
        let fields = [tag, first.to_le_bytes(), second.to_le_bytes()].concat();
        self.image.extend(fields.iter().copied().chain(frames::checksum(at, &fields)));
        self.image.resize(at + self.frame_bytes(), 0);
    }

    fn add(&mut self, (key, bytes): Change) {
        let (bits, low, high) = (key.to_bits(), key.id(), (key.to_bits() >> 32) as u32);
        let Some(bytes) = bytes else {
            self.contents.remove(&key);
            return self.frame(*b"TRLx", low, high);
        };
        let length = bytes.len() as u32;
        self.frame((0xA000_0000 | length).to_le_bytes(), low, high);
        let mut padded = bytes.clone();
        padded.resize(self.record_bytes(bytes.len()) - self.frame_bytes() - 4, 0);
        let salted = [&length.to_le_bytes()[..], &bits.to_le_bytes(), &padded].concat();
        self.image.extend(padded.into_iter().chain(CRC.checksum(&salted).to_le_bytes()));
        self.contents.insert(key, bytes);
    }

    fn commit(mut self) -> (FaultyMedium, Contents) {
        let live_bytes: usize =
            self.contents.values().map(|bytes| self.record_bytes(bytes.len())).sum();
        self.frame(*b"TRLc", self.stamp, live_bytes as u32);
        let chip_bytes = self.hardware.geometry().bytes();
        self.image.resize(chip_bytes.map_or(self.image.len(), |bytes| bytes as usize), 0xFF);
        (FaultyMedium::holding(self.hardware, self.image, 1), self.contents)
    }
}

/// A log that is full to its last word of live records, in no order and with keys far apart.
fn full_log(hardware: Hardware, rng: &mut Rng) -> (FaultyMedium, Contents) {
    let mut log = OldLog::new(hardware);
    let kinds = rng.u8(2..6);
    while log.room_bytes() >= log.record_bytes(0) {
        let most_bytes = log.room_bytes() - log.frame_bytes() - 4;
        let bytes = [0, 4, 12, 28, 252, 256][rng.usize(..6)];
        let is_last = log.room_bytes() < log.record_bytes(bytes) + log.record_bytes(0);
        let key = Key::from_bits(rng.u64(..u64::from(kinds) << 56));
        log.add((key, Some(body(rng, if is_last { most_bytes } else { bytes }))));
    }
    assert_eq!(log.room_bytes(), 0);
    log.commit()
}

fn migrate(medium: &FaultyMedium, keys: usize, changes: &[Change]) -> Result<(), StoreError> {
    let mut index = index(keys);
    let mut driver = Driver::new(medium, &mut index, 300);
    driver.mount()?;
    driver.store.set_version(SAVE_FORMAT);
    driver.commit(changes)
}

/// A change of one record that keeps its length.
fn rewrite(contents: &Contents) -> [Change; 1] {
    let (key, bytes) = contents.iter().max_by_key(|(_, bytes)| bytes.len()).unwrap();
    [(*key, Some(vec![0x33; bytes.len()]))]
}

#[test]
fn every_full_log_migrates_and_goes_on_saving_what_does_not_grow() {
    let mut saves_above_capacity = 0;
    for seed in 0..350 {
        let rng = &mut Rng::with_seed(seed);
        let (medium, mut contents) = full_log(SMALL_MEDIA[seed as usize % SMALL_MEDIA.len()], rng);
        let mut index = index([0, 1, 8, 64][rng.usize(..4)]);
        let mut driver = Driver::new(&medium, &mut index, [1, 500][rng.usize(..2)]);
        assert_eq!(driver.mount().unwrap().version, 2);
        saves_above_capacity +=
            u32::from(driver.store.used_bytes() > driver.store.capacity_bytes());
        driver.store.set_version(SAVE_FORMAT);
        let mut changes = rewrite(&contents).to_vec();
        while !contents.is_empty() {
            assert_eq!(driver.contents().as_ref(), Ok(&contents), "seed {seed}");
            let costs =
                contents.iter().map(|(key, bytes)| driver.store.cost(*key, bytes.len() as u32));
            assert_eq!(driver.store.used_bytes(), costs.sum::<u32>());
            driver.commit(&changes).unwrap();
            contents = changed(&contents, &changes);
            let shrink = |(key, bytes): (&Key, &Vec<u8>)| {
                (*key, bytes.len().checked_sub(rng.usize(1..200)).map(|bytes| vec![1; bytes]))
            };
            changes = contents.iter().step_by(3).map(shrink).collect();
        }
    }
    assert!(saves_above_capacity > 50, "{saves_above_capacity}");
}

#[test]
fn a_full_log_migrates_with_the_power_cut_at_any_byte() {
    for (seed, hardware) in (0..).zip(SMALL_MEDIA) {
        let (base, old) = full_log(hardware, &mut Rng::with_seed(seed));
        let (changes, keys) = (rewrite(&old), [0, 3, 64][seed as usize % 3]);
        let new = changed(&old, &changes);
        let job = |medium: &FaultyMedium| migrate(medium, keys, &changes);
        at_every_byte(&base, Fault::PowerCut, job, |medium, outcome, byte| {
            let (mounted, found) = reopen(medium, 64);
            let expected = if mounted.version == 2 && outcome.is_err() { &old } else { &new };
            assert_eq!(&found, expected, "{hardware}, byte {byte}");
            job(medium).unwrap();
            assert_eq!(reopen(medium, 64).1, new);
        });
        job(&base).unwrap();
        let mut older = Driver::new(&base, &mut [], 300);
        older.store = Store::new(&mut [], 2);
        assert_eq!(older.mount(), Err(StoreError::Newer));
    }
}

#[test]
fn a_commit_that_keeps_the_old_version_writes_the_old_format() {
    let hardware = Hardware::Sram(1400);
    let (medium, contents) = full_log(hardware, &mut Rng::with_seed(1));
    let mut driver = Driver::new(&medium, &mut [], 300);
    driver.mount().unwrap();
    driver.salvage().unwrap();
    let mut expected = OldLog::new(hardware);
    expected.stamp |= 1 << 24;
    contents.into_iter().for_each(|(key, bytes)| expected.add((key, Some(bytes))));
    assert_eq!(medium.image()[732..], expected.commit().0.image()[32..700]);
}

#[test]
fn a_tail_of_far_more_keys_than_the_index_holds_is_merged_in_a_few_passes() {
    let hardware = Hardware::Nor { bytes: 128 << 10, sector_bytes: 4096, write_bytes: 1 };
    let (mut log, rng) = (OldLog::new(hardware), &mut Rng::with_seed(1));
    for _ in 0..2400 {
        log.add((Key::new(1, rng.u32(..6000)), (rng.u8(..10) != 0).then(|| body(rng, 4))));
    }
    let (medium, contents) = log.commit();
    migrate(&medium, 192, &[]).unwrap();
    // Mounting and merging each read the frames once for every windowful of keys.
    let passes = medium.wear().read_bytes / (2400 * 16);
    assert!(passes <= 2 * (2400 / 192 + 3), "{passes}");
    assert_eq!(reopen(&medium, 192).1, contents);
}
