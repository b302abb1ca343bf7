//! A fault at every byte of first saves, commits, compactions, salvages and erases.

use crate::script::{SMALL_MEDIA, VITAL, after, changes, index, play, reopen};
use terrella::{
    SAVE_FORMAT,
    medium::MediumError,
    store::{self, State, Store, StoreError},
};
use terrella_harness::{
    media::{After, Fault, FaultyMedium, Hardware},
    records::{Contents, Driver},
};

const ROUNDS: u32 = 7;

/// Runs `job` on copies of `base` with a fault at each byte in turn, until it finishes unharmed.
pub fn at_every_byte<T>(
    base: &FaultyMedium,
    fault: Fault,
    job: impl Fn(&FaultyMedium) -> T,
    mut check: impl FnMut(&FaultyMedium, T, u64),
) {
    for byte in 0.. {
        let medium = base.fork(byte ^ base.wear().written_bytes << 20);
        medium.arm(fault, After::Bytes(byte));
        let outcome = job(&medium);
        if medium.faults() == base.faults() {
            return assert!(byte > 0, "the job never met the fault");
        }
        check(&medium, outcome, byte);
    }
}

/// The save before each round of the script, with its contents.
fn each_round(mut check: impl FnMut(&FaultyMedium, &Contents, u32)) {
    for hardware in SMALL_MEDIA {
        let medium = FaultyMedium::new(hardware, 1);
        for round in 0..ROUNDS {
            check(&medium, &after(&Contents::new(), 0..round), round);
            play(&medium, round..round + 1).unwrap();
            medium.restart();
        }
    }
}

/// Checks that a commit happened wholly or not at all, and gives the contents.
fn old_or_new(medium: &FaultyMedium, old: &Contents, round: u32, was_done: bool) -> Contents {
    let (mounted, found) = reopen(medium, 16);
    let is_new = found == after(old, round..round + 1);
    assert!(is_new || (found == *old && !was_done), "{}, round {round}", medium.hardware());
    assert!(!is_new || !mounted.dropped_commit || !was_done || medium.hardware() == Hardware::File);
    found
}

/// Saves until both banks have been used again.
fn play_on(medium: &FaultyMedium, contents: &Contents) {
    play(medium, 102..108).unwrap();
    assert_eq!(reopen(medium, 16).1, after(contents, 102..108), "{}", medium.hardware());
}

#[test]
fn a_power_cut_at_any_byte_and_another_in_the_recovery_leave_a_whole_commit() {
    each_round(|base, old, round| {
        let save = |medium: &FaultyMedium| play(medium, round..round + 1);
        at_every_byte(base, Fault::PowerCut, save, |medium, outcome, byte| {
            let old = &old_or_new(medium, old, round, outcome.is_ok());
            let recover = |medium: &FaultyMedium| play(medium, 50..51);
            if byte % 331 == 60 {
                at_every_byte(medium, Fault::PowerCut, recover, |medium, outcome, _| {
                    old_or_new(medium, old, 50, outcome.is_ok());
                });
            }
            medium.arm(Fault::PowerCut, After::Calls(byte % 61));
            let was_done = recover(medium).is_ok();
            play_on(medium, &old_or_new(medium, old, 50, was_done));
        });
    });
}

#[test]
fn a_chip_that_was_cut_is_identified_however_its_image_is_padded_or_trimmed() {
    each_round(|base, old, round| {
        let geometry = base.hardware().geometry();
        let Some(bytes) = geometry.bytes().filter(|_| !old.is_empty()) else { return };
        let save = |medium: &FaultyMedium| play(medium, round..round + 1);
        at_every_byte(base, Fault::PowerCut, save, |medium, _, byte| {
            medium.restart();
            let image = medium.image();
            let clock = [&image[..], &[0x26, 0x12, 0x31, 4, 8, 0, 0, 0x40], &[7; 8]].concat();
            let padded = |fill| [image.clone(), vec![fill; 4096 - bytes as usize]].concat();
            let trimmed = &image[..=image.iter().rposition(|&byte| byte != 0xFF).unwrap()];
            for image in [&clock, &padded(0), &padded(0xFF), trimmed] {
                assert_eq!(store::identify(image), Some(geometry), "round {round}, byte {byte}");
            }
        });
    });
}

#[test]
fn a_commit_that_was_dropped_is_reported_until_the_next_one() {
    for hardware in SMALL_MEDIA {
        for compacts in [false, true] {
            let medium = FaultyMedium::new(hardware, 1);
            play(&medium, 0..1).unwrap();
            assert!(!reopen(&medium, 16).0.dropped_commit);
            let mut index = index(16);
            let mut driver = Driver::new(&medium, &mut index, 300);
            driver.mount().unwrap();
            if compacts {
                driver.store.request_compaction();
            }
            driver.stage(&changes(1)).unwrap();
            assert_eq!(driver.contents().unwrap(), after(&Contents::new(), 0..1));
            assert!(driver.mount().unwrap().dropped_commit, "{hardware}");
            assert_eq!(driver.contents().unwrap(), after(&Contents::new(), 0..1));
            driver.commit(&changes(1)).unwrap();
            assert!(!reopen(&medium, 16).0.dropped_commit, "{hardware}");
        }
    }
}

#[test]
fn a_medium_that_runs_full_at_any_byte_says_so_and_keeps_the_earlier_save() {
    each_round(|base, old, round| {
        let save = |medium: &FaultyMedium| play(medium, round..round + 1);
        at_every_byte(base, Fault::Full, save, |medium, outcome, byte| {
            // What follows the commit mark may fail without undoing the commit.
            let expected = if outcome.is_ok() { &after(old, round..round + 1) } else { old };
            assert!(matches!(outcome, Ok(()) | Err(StoreError::Medium(MediumError::Full))));
            let (hardware, found) = (medium.hardware(), reopen(medium, 16).1);
            assert!(found == *expected, "{hardware}, round {round}, byte {byte}");
        });
    });
}

#[test]
fn after_a_failed_write_erase_or_read_the_commit_can_be_tried_again() {
    each_round(|base, old, round| {
        let save_stubbornly = |medium: &FaultyMedium| {
            let mut index = index([3, 16][round as usize % 2]);
            let mut driver = Driver::new(medium, &mut index, 300);
            driver.mount().or_else(|_| driver.mount())?;
            driver.commit(&changes(round)).or_else(|error| {
                assert_eq!(driver.contents().as_ref(), Ok(old), "after {error}");
                driver.commit(&changes(round))
            })
        };
        for fault in [Fault::Glitch, Fault::BadRead].into_iter().filter(|_| round % 3 != 2) {
            at_every_byte(base, fault, save_stubbornly, |medium, outcome, _| {
                let has_given_up = medium.must_be_reopened() && outcome == Err(StoreError::GivenUp);
                // Only the compaction that follows a file's commit may fail without a word.
                let is_excused = !medium.must_be_reopened() || medium.hardware() == Hardware::File;
                assert!(has_given_up || outcome.is_ok() && is_excused, "{outcome:?}");
                old_or_new(medium, old, round, outcome.is_ok());
            });
        }
    });
}

#[test]
fn a_new_version_and_its_records_arrive_together() {
    const NEXT: u16 = SAVE_FORMAT + 1;
    for hardware in SMALL_MEDIA {
        let base = FaultyMedium::new(hardware, 1);
        play(&base, 0..2).unwrap();
        let mount = |medium: &FaultyMedium, newest_version, then: &dyn Fn(&mut Driver) -> _| {
            let mut index = index(16);
            let mut driver = Driver::new(medium, &mut [], 300);
            driver.store = Store::new(&mut index, newest_version);
            let version = driver.mount()?.version;
            then(&mut driver)?;
            Ok::<_, StoreError>((version, driver.contents()?))
        };
        let migrate = |medium: &FaultyMedium| {
            mount(medium, NEXT, &|driver| {
                driver.store.set_version(NEXT);
                driver.commit(&changes(2))
            })
        };
        at_every_byte(&base, Fault::PowerCut, migrate, |medium, _, _| {
            medium.restart();
            let (version, contents) = mount(medium, NEXT, &|_| Ok(())).unwrap();
            assert_eq!(contents, after(&Contents::new(), 0..u32::from(version - SAVE_FORMAT) + 2));
        });
        migrate(&base).unwrap();
        let image = base.image();
        assert_eq!(play(&base, 3..4), Err(StoreError::Newer));
        assert_eq!(base.image(), image);
    }
}

#[test]
fn a_power_cut_in_a_salvage_or_an_erase_never_passes_for_another_save() {
    for hardware in SMALL_MEDIA {
        let base = FaultyMedium::new(hardware, 1);
        play(&base, 0..6).unwrap();
        base.restart();
        let whole = after(&Contents::new(), 0..6);
        let job = |medium: &FaultyMedium, erases: bool| {
            let mut index = index(16);
            let mut driver = Driver::new(medium, &mut index, 300);
            let state = if erases { State::Empty } else { driver.mount()?.state };
            match erases {
                true => driver.run(|store, medium, budget| store.erase(medium, budget))?,
                false if state == State::Damaged => driver.salvage()?,
                false => {}
            }
            Ok::<_, StoreError>(state)
        };
        at_every_byte(
            &base,
            Fault::PowerCut,
            |medium| job(medium, true),
            |medium, _, _| {
                medium.restart();
                if job(&medium.fork(0), false) == Ok(State::Sound) {
                    assert_eq!(reopen(medium, 16).1, whole, "{hardware}");
                }
                job(medium, true).unwrap();
                assert_eq!(reopen(medium, 16).0.state, State::Empty);
                play_on(medium, &Contents::new());
            },
        );

        let image = base.image();
        let vital = image.windows(4).enumerate().filter(|(_, bytes)| *bytes == whole[&VITAL]);
        vital.for_each(|(offset, _)| base.flip(offset + 1, 0x10));
        let salvaged = base.fork(0);
        assert_eq!(job(&salvaged, false), Ok(State::Damaged));
        at_every_byte(
            &base,
            Fault::PowerCut,
            |medium| job(medium, false),
            |medium, _, _| {
                medium.restart();
                job(medium, false).unwrap();
                assert_eq!(reopen(medium, 16).1, whole, "{hardware}");
            },
        );
    }
}
