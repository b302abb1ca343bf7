//! Files that cannot be replaced go on saving by appending.

use crate::{
    script::{after, changes, index, play, reopen},
    store_cuts::at_every_byte,
};
use terrella::{
    StoreError,
    medium::MediumError,
    store::{Key, Store},
};
use terrella_harness::{
    media::{After, Fault, FaultyMedium, Hardware, Refusal},
    records::{Contents, Driver},
};

const REFUSALS: [Refusal; 3] = [Refusal::Start, Refusal::Room(100), Refusal::Rename];

fn saved_file() -> FaultyMedium {
    let medium = FaultyMedium::new(Hardware::File, 1);
    play(&medium, 0..1).unwrap();
    medium
}

#[test]
fn a_compaction_that_is_refused_fails_no_commit_and_is_tried_again_only_later() {
    for (refusal, keys) in REFUSALS.into_iter().flat_map(|refusal| [(refusal, 2), (refusal, 16)]) {
        let (medium, mut index) = (saved_file(), index(keys));
        medium.refuse_replacements(Some(refusal));
        let mut driver = Driver::new(&medium, &mut index, u32::MAX);
        driver.mount().unwrap();
        let ballast = |round| (Key::new(2, 0), Some(vec![round as u8; 4000]));
        for round in 1..60 {
            driver.commit(&[changes(round), vec![ballast(round)]].concat()).unwrap();
            assert_eq!(medium.replacement_bytes(), 0, "a failed replacement keeps its room");
        }
        // Each attempt starts a replacement and then empties it.
        assert!((3..=11).contains(&medium.wear().replacements), "{:?}", medium.wear());
        assert!(medium.image().len() > 59 * 4000);

        medium.refuse_replacements(None);
        (0..20).for_each(|round| driver.commit(&[ballast(round)]).unwrap());
        driver.commit(&[(Key::new(2, 0), None)]).unwrap();
        assert!(medium.image().len() < 20 * 4000);
        assert_eq!(reopen(&medium, keys).1, after(&Contents::new(), 0..60));
    }
}

#[test]
fn a_torn_tail_or_a_failed_append_needs_no_replacement() {
    let base = saved_file();
    base.refuse_replacements(Some(Refusal::Start));
    let expected = after(&Contents::new(), 0..3);
    for fault in [Fault::PowerCut, Fault::Full] {
        let save = |medium: &FaultyMedium| {
            let mut index = index(16);
            let mut driver = Driver::new(medium, &mut index, 300);
            driver.mount()?;
            let first_try = driver.commit(&changes(1));
            medium.heal();
            first_try.or_else(|_| driver.commit(&changes(1)))
        };
        at_every_byte(&base, fault, save, |medium, outcome, byte| {
            assert!(outcome.is_ok() || fault == Fault::PowerCut, "byte {byte}: {outcome:?}");
            medium.restart();
            medium.arm(Fault::PowerCut, After::Calls(byte % 20));
            let _ = play(medium, 1..3);
            reopen(medium, 16);
            play(medium, 1..3).unwrap();
            let (mounted, found) = reopen(medium, 16);
            assert_eq!((mounted.dropped_commit, &found), (false, &expected));
        });
    }
}

#[test]
fn a_torn_tail_that_cannot_be_cut_off_is_cleared_away_by_a_compaction() {
    let medium = saved_file();
    medium.refuse_truncation();
    let mut index = index(16);
    let mut driver = Driver::new(&medium, &mut index, 300);
    driver.mount().unwrap();
    driver.stage(&changes(7)).unwrap();
    driver.commit(&changes(1)).unwrap();
    assert_eq!(medium.wear().replacements, 2);
    assert_eq!(reopen(&medium, 16).1, after(&Contents::new(), 0..2));
}

#[test]
fn a_new_version_that_is_only_appended_keeps_older_programs_out() {
    for refusal in REFUSALS {
        let (medium, next) = (saved_file(), terrella::SAVE_FORMAT + 1);
        medium.refuse_replacements(Some(refusal));
        let mut driver = Driver::new(&medium, &mut [], 300);
        driver.store = Store::new(&mut [], next);
        driver.mount().unwrap();
        driver.store.set_version(next);
        driver.commit(&changes(1)).unwrap();
        assert_eq!(driver.mount().unwrap().version, next);
        assert_eq!(play(&medium, 2..3), Err(StoreError::Newer));
    }
}

#[test]
fn after_a_failed_sync_the_next_commit_replaces_the_file_even_if_it_changes_nothing() {
    for (failing_sync, rounds) in [(0, 1..2), (1, 1..2), (1, 1..1)] {
        let medium = saved_file();
        let mut driver = Driver::new(&medium, &mut [], 300);
        driver.mount().unwrap();
        medium.arm(Fault::Glitch, After::Syncs(failing_sync, 0));
        assert_eq!(driver.commit(&changes(7)), Err(StoreError::Medium(MediumError::Sync)));
        // While the disk stays full, nothing is appended to the doubtful file.
        medium.refuse_replacements(Some(Refusal::Room(100)));
        assert!(driver.commit(&changes(1)).is_err());
        medium.refuse_replacements(None);
        driver.commit(&Vec::from_iter(rounds.clone().flat_map(changes))).unwrap();
        assert_eq!(reopen(&medium, 16).1, after(&Contents::new(), 0..rounds.end));
    }
}

#[test]
fn a_replacement_that_may_have_happened_ends_writing_but_keeps_the_commit() {
    let medium = saved_file();
    let mut driver = Driver::new(&medium, &mut [], 300);
    driver.mount().unwrap();
    // The appended commit syncs twice, and then the replacement is put in place.
    medium.arm(Fault::Glitch, After::Syncs(2, 0));
    driver.commit(&changes(1)).unwrap();
    assert!(medium.has_sync_failed());
    assert_eq!(driver.commit(&changes(2)), Err(StoreError::GivenUp));
    assert_eq!(reopen(&medium, 16).1, after(&Contents::new(), 0..2));
}

#[test]
fn a_compaction_that_was_asked_for_reports_its_failure() {
    let medium = saved_file();
    medium.refuse_replacements(Some(Refusal::Rename));
    assert_eq!(play(&medium, 3..4), Err(StoreError::Medium(MediumError::Write)));
    assert_eq!(reopen(&medium, 16).1, after(&Contents::new(), 0..1));
}
