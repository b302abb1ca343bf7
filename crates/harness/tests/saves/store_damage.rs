//! Flipped bytes, wiped stretches and files cut short.

use crate::script::{SMALL_MEDIA, VITAL, after, index, play, reopen};
use fastrand::Rng;
use std::collections::BTreeSet;
use terrella::{
    medium::Geometry,
    store::{self, Damage, Key, Mounted, State, StoreError},
};
use terrella_harness::{
    media::{After, Fault, FaultyMedium, Hardware},
    records::{Contents, Driver, changed},
};

/// Saves of one commit, of two sessions, of a bare compaction, and of one with commits after it.
fn each_save(mut check: impl FnMut(Hardware, &[u8], u32)) {
    for hardware in SMALL_MEDIA {
        let medium = FaultyMedium::new(hardware, 2);
        for rounds in [0..1, 1..3, 3..4, 4..6] {
            play(&medium, rounds.clone()).unwrap();
            check(hardware, &medium.image(), rounds.end);
        }
    }
}

/// Opens an image, and salvages it if it is damaged.
fn rescue(
    hardware: Hardware,
    image: Vec<u8>,
) -> Result<(Mounted, Vec<Damage>, Contents), StoreError> {
    rescue_medium(&FaultyMedium::holding(hardware, image, 3))
}

fn rescue_medium(medium: &FaultyMedium) -> Result<(Mounted, Vec<Damage>, Contents), StoreError> {
    let image = medium.image();
    let sum: usize = image.iter().map(|&byte| usize::from(byte)).sum();
    let mut index = index([0, 2, 16][sum % 3]);
    let mut driver = Driver::new(medium, &mut index, 300);
    let (mounted, damage) = (driver.mount()?, driver.damage()?);
    assert_eq!(mounted.state == State::Damaged, !damage.is_empty());
    if mounted.state == State::Damaged {
        assert_eq!(driver.commit(&[(VITAL, None)]), Err(StoreError::NeedsSalvage));
    }
    assert_eq!(medium.image(), image, "opening wrote to the medium");
    if mounted.state == State::Damaged {
        driver.salvage()?;
    }
    let contents = driver.contents()?;
    driver.commit(&[(Key::new(9, 9), Some(vec![9]))])?;
    assert_eq!(reopen(medium, 16).1.len(), contents.len() + 1);
    Ok((mounted, damage, contents))
}

#[test]
fn one_flipped_byte_costs_at_most_one_named_record() {
    let rng = &mut Rng::with_seed(4);
    let mut lost_records = 0;
    each_save(|hardware, image, rounds| {
        for offset in 0..image.len() {
            let mut image = image.to_vec();
            image[offset] ^= rng.u8(1..);
            assert_eq!(store::identify(&image), Some(hardware.geometry()));
            let is_blank_now = image[offset] == 0xFF;
            let (mounted, damage, found) = rescue(hardware, image).unwrap();
            let mut expected = after(&Contents::new(), 0..rounds);
            match damage[..] {
                [] | [Damage::Framing { .. } | Damage::Mendable(_)] => {}
                [Damage::Lost(key)] if key != VITAL => {
                    lost_records += 1;
                    expected.remove(&key).unwrap();
                }
                // The last byte of the last mark, blank, is what an unfinished commit looks like.
                _ if is_blank_now => continue,
                _ => panic!("{hardware}, byte {offset}: {damage:?}"),
            }
            let was_dropped = is_blank_now && mounted.dropped_commit;
            assert!(found == expected || was_dropped, "{hardware}, byte {offset}: {damage:?}");
        }
    });
    assert!(lost_records > 500);
}

#[test]
fn a_wiped_stretch_in_the_middle_is_reported_and_costs_only_what_it_touches() {
    for hardware in SMALL_MEDIA {
        let medium = FaultyMedium::new(hardware, 2);
        let mut index = index(16);
        let mut driver = Driver::new(&medium, &mut index, 300);
        driver.mount().unwrap();
        let records = (0..8).map(|id| (Key::new(1, id), Some(vec![id as u8 + 1; 20])));
        records.collect::<Vec<_>>().chunks(2).for_each(|pair| driver.commit(pair).unwrap());
        // The first two records share a pack, so a stretch can touch three.
        let (whole, image) = (driver.contents().unwrap(), medium.image());
        let last_mark = image.windows(4).rposition(|tag| tag == b"TRLc").unwrap();
        for (start, fill) in (0..last_mark - 24).flat_map(|start| [(start, 0), (start, 0xFF)]) {
            let mut wiped = image.clone();
            wiped[start..start + 24].fill(fill);
            assert_eq!(store::identify(&wiped), Some(hardware.geometry()));
            let (_, damage, found) = rescue(hardware, wiped).unwrap();
            assert!(found.len() >= 5 && found.iter().all(|(key, bytes)| whole[key] == *bytes));
            let is_vague = damage.iter().any(|damage| matches!(damage, Damage::Unreadable { .. }));
            let is_told = |key| found.contains_key(key) || damage.contains(&Damage::Lost(*key));
            assert!(is_vague || whole.keys().all(is_told), "{hardware}, from {start}");
        }
    }
}

#[test]
fn losing_the_whole_active_bank_never_hands_the_save_to_the_stale_one() {
    for hardware in SMALL_MEDIA.into_iter().filter(|&hardware| hardware != Hardware::File) {
        let medium = FaultyMedium::new(hardware, 2);
        play(&medium, 0..1).unwrap();
        play(&medium, 3..4).unwrap();
        let mut image = medium.image();
        let half = image.len() / 2;
        image[half..].fill(0xFF);
        assert_eq!(store::identify(&image), Some(hardware.geometry()));
        let (_, damage, found) = rescue(hardware, image).unwrap();
        assert!(damage.contains(&Damage::Unreadable { offset: half as u32, bytes: half as u32 }));
        assert_eq!(found, after(&Contents::new(), 0..1));
    }
}

#[test]
fn a_file_cut_at_any_length_is_never_taken_for_an_older_save() {
    each_save(|hardware, image, rounds| {
        let mut kept_records = 0;
        for length in (1..image.len()).filter(|_| hardware == Hardware::File) {
            match rescue(hardware, image[..length].to_vec()) {
                Ok((_, damage, found)) => {
                    let missing_bytes = (image.len() - length) as u32;
                    assert!(damage.contains(&Damage::CutShort { missing_bytes }), "{damage:?}");
                    kept_records = found.len();
                }
                Err(error) => assert!(error == StoreError::NotASave && length < 32),
            }
        }
        assert!(
            hardware != Hardware::File || kept_records == after(&Contents::new(), 0..rounds).len()
        );
    });
}

#[test]
fn a_bit_that_flips_during_play_is_found_by_the_read_and_outlives_a_compaction() {
    let medium = FaultyMedium::new(SMALL_MEDIA[0], 2);
    let (mut index, key) = (index(16), Key::new(1, 1));
    let mut driver = Driver::new(&medium, &mut index, 300);
    driver.mount().unwrap();
    driver.commit(&[(key, Some(vec![1; 40]))]).unwrap();
    medium.flip(60, 4);
    assert_eq!(driver.read(key), Err(StoreError::Damaged));
    driver.store.request_compaction();
    driver.commit(&[0, 2].map(|id| (Key::new(1, id), Some(vec![2; 9])))).unwrap();
    assert_eq!(driver.mount().unwrap().state, State::Damaged);
    assert_eq!(driver.damage(), Ok(vec![Damage::Lost(key)]));
}

/// A vital record and 60 small chunks, compacted into several packs.
fn packed_save(hardware: Hardware) -> (FaultyMedium, Contents) {
    let medium = FaultyMedium::new(hardware, 2);
    let chunks = (0..60).map(|id| (Key::new(1, id), Some(vec![id as u8; id as usize % 4])));
    let records: Vec<_> = chunks.chain([(VITAL, Some(b"the seed".into()))]).collect();
    let mut driver = Driver::new(&medium, &mut [], 300);
    driver.mount().unwrap();
    driver.commit(&records).unwrap();
    (medium, changed(&Contents::new(), &records))
}

#[test]
fn one_flipped_byte_in_a_pack_costs_nothing() {
    let rng = &mut Rng::with_seed(6);
    for hardware in SMALL_MEDIA {
        let (medium, whole) = packed_save(hardware);
        let image = medium.image();
        let mark = image.windows(4).position(|tag| tag == b"TRLc").unwrap();
        let mut mended_packs = BTreeSet::new();
        for offset in 0..mark {
            let mut image = image.clone();
            image[offset] ^= rng.u8(1..);
            let (_, damage, found) = rescue(hardware, image).unwrap();
            assert_eq!(found, whole, "{hardware}, byte {offset}: {damage:?}");
            if let [Damage::Mendable(key)] = damage[..] {
                mended_packs.insert(key);
            }
        }
        assert!(mended_packs.len() >= 2 && mended_packs.contains(&Key::new(1, 0)), "{hardware}");
    }
}

#[test]
fn a_pack_that_passes_its_checksum_but_makes_no_sense_is_found_and_salvaged() {
    let records = [(Key::new(1, 1), b"first".to_vec()), (Key::new(1, 2), b"second".to_vec())];
    let medium = FaultyMedium::new(Hardware::File, 1);
    let mut driver = Driver::new(&medium, &mut [], 300);
    driver.mount().unwrap();
    driver.commit(&records.clone().map(|(key, bytes)| (key, Some(bytes)))).unwrap();

    let mut image = medium.image();
    let [first, second] = records
        .each_ref()
        .map(|(_, bytes)| image.windows(bytes.len()).position(|part| part == bytes).unwrap());
    // The second record's length now reaches beyond the pack.
    image[second - 1] = 99;
    let end = (second + 6).next_multiple_of(4);
    let covered = [&5u32.to_le_bytes(), &image[first - 12..first - 4], &image[first..end]].concat();
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&covered);
    image[end..end + 4].copy_from_slice(&checksum.to_le_bytes());

    let (_, damage, contents) = rescue(Hardware::File, image).unwrap();
    assert_eq!(damage, [Damage::Unreadable { offset: first as u32 + 5, bytes: 10 }]);
    assert_eq!(contents, Contents::from([records[0].clone()]));
}

#[test]
fn a_pack_that_is_damaged_during_play_is_mended_or_refused_but_never_misread() {
    let (medium, whole) = packed_save(Hardware::Sram(1400));
    let mut index = index(4);
    let mut driver = Driver::new(&medium, &mut index, 300);
    driver.mount().unwrap();
    medium.flip(100, 0x21);
    assert_eq!(driver.contents().as_ref(), Ok(&whole));
    medium.flip(110, 0x40);
    assert_eq!(driver.read(Key::new(1, 20)), Err(StoreError::Damaged));
    assert_eq!(driver.read(Key::new(1, 59)), Ok(Some(vec![59; 3])));
    driver.store.request_compaction();
    assert_eq!(driver.commit(&[]), Err(StoreError::Damaged));

    let (_, damage, found) = rescue_medium(&medium.fork(0)).unwrap();
    assert!(matches!(damage[..], [Damage::Unreadable { offset: 60, .. }]), "{damage:?}");
    assert_eq!(found.len(), whole.len() - 23);

    medium.flip(110, 0x40);
    driver.commit(&[]).unwrap();
    assert_eq!(reopen(&medium, 4).1, whole);
}

#[test]
fn an_unreadable_word_is_damage_inside_the_log_and_an_unfinished_commit_after_it() {
    let hardware = Hardware::Ecc { bytes: 2048, sector_bytes: 128, write_bytes: 16 };
    let (base, whole) = packed_save(hardware);
    let mark = base.image().windows(4).position(|tag| tag == b"TRLc").unwrap();
    for offset in (0..2048).step_by(16) {
        let medium = base.fork(0);
        medium.spoil_word(offset);
        let (mounted, damage, found) = rescue_medium(&medium).unwrap();
        assert!(found.iter().all(|(key, bytes)| whole[key] == *bytes));
        if offset < mark {
            assert!(!damage.is_empty() && found.len() >= whole.len() - 35, "{offset}: {damage:?}");
        } else if offset > mark {
            assert_eq!((mounted.state, &found), (State::Sound, &whole));
            assert_eq!(mounted.dropped_commit, offset < 1024);
        }
    }
}

#[test]
fn reads_that_fail_for_a_while_never_make_a_mount_take_an_older_commit() {
    for hardware in SMALL_MEDIA {
        let base = FaultyMedium::new(hardware, 2);
        [0..1, 1..4, 4..6].into_iter().for_each(|rounds| play(&base, rounds).unwrap());
        base.restart();
        let whole = after(&Contents::new(), 0..6);
        for (reads, call) in
            [1, 2, 3, 4, 5, 9, 40].into_iter().flat_map(|n| (0..70).map(move |call| (n, call)))
        {
            let (medium, mut index) = (base.fork(call), index(16));
            medium.arm(Fault::Outage(reads), After::Calls(call));
            let mut driver = Driver::new(&medium, &mut index, 300);
            let mounted = (0..=reads).find_map(|_| driver.mount().ok()).unwrap();
            assert_eq!((mounted.state, mounted.dropped_commit), (State::Sound, false));
            let found = (0..=reads).find_map(|_| driver.contents().ok());
            assert_eq!(found.as_ref(), Some(&whole), "{hardware}, {reads} reads from {call}");
        }
    }
}

#[test]
fn garbage_is_no_save_and_a_save_of_another_size_is_refused() {
    let mut garbage = vec![0; 4096];
    Rng::with_seed(5).fill(&mut garbage);
    assert_eq!(store::identify(&garbage), None);
    assert_eq!(rescue(Hardware::Sram(4096), garbage.clone()).unwrap().0.state, State::Empty);
    assert_eq!(rescue(Hardware::File, garbage), Err(StoreError::NotASave));

    let medium = FaultyMedium::new(Hardware::Sram(1400), 2);
    play(&medium, 0..1).unwrap();
    let mut padded = medium.image();
    padded.resize(4096, 0xFF);
    assert_eq!(store::identify(&padded), Some(Geometry::Sram { bytes: 1400 }));
    assert_eq!(rescue(Hardware::Sram(4096), padded.clone()), Err(StoreError::WrongGeometry));
    assert_eq!(rescue(Hardware::File, padded), Err(StoreError::WrongGeometry));
    assert_eq!(rescue(Hardware::Sram(40), vec![0; 40]), Err(StoreError::WrongGeometry));
}
