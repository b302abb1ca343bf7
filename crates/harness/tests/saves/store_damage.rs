//! Flipped bytes, wiped stretches and files cut short.

use crate::script::{SMALL_MEDIA, VITAL, after, index, play, reopen};
use fastrand::Rng;
use terrella::{
    medium::Geometry,
    store::{self, Damage, Key, Mounted, State, StoreError},
};
use terrella_harness::{
    media::{FaultyMedium, Hardware},
    records::{Contents, Driver},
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
    let mut index = index(if image.len().is_multiple_of(8) { 16 } else { 2 });
    let medium = FaultyMedium::holding(hardware, image.clone(), 3);
    let mut driver = Driver::new(&medium, &mut index, 300);
    let (mounted, damage) = (driver.mount()?, driver.damage()?);
    assert_eq!(mounted.state == State::Damaged, !damage.is_empty());
    if mounted.state == State::Damaged {
        assert_eq!(driver.write(VITAL, b"x"), Err(StoreError::NeedsSalvage));
    }
    assert_eq!(medium.image(), image, "opening wrote to the medium");
    if mounted.state == State::Damaged {
        driver.salvage()?;
    }
    let contents = driver.contents()?;
    driver.commit(&[(Key::new(9, 9), Some(vec![9]))])?;
    assert_eq!(reopen(&medium, 16).1.len(), contents.len() + 1);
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
                [] | [Damage::Framing { .. } | Damage::Mendable(VITAL)] => {}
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
    assert!(lost_records > 1000);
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
        let (whole, image) = (driver.contents().unwrap(), medium.image());
        let last_mark = image.windows(4).rposition(|tag| tag == b"TRLc").unwrap();
        for (start, fill) in (0..last_mark - 24).flat_map(|start| [(start, 0), (start, 0xFF)]) {
            let mut wiped = image.clone();
            wiped[start..start + 24].fill(fill);
            assert_eq!(store::identify(&wiped), Some(hardware.geometry()));
            let (_, damage, found) = rescue(hardware, wiped).unwrap();
            assert!(found.len() >= 6 && found.iter().all(|(key, bytes)| whole[key] == *bytes));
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
    driver.commit(&[]).unwrap();
    assert_eq!(driver.mount().unwrap().state, State::Damaged);
    assert_eq!(driver.damage(), Ok(vec![Damage::Lost(key)]));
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
