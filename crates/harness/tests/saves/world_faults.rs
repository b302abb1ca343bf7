//! A whole world, checked against the model, with a fault at every byte of its save.

use crate::script::reopen;
use terrella::{ColumnPos, Loss, OpenError, StoreError, World, store::State};
use terrella_harness::{
    Action::{self, *},
    Aim, Choice, Release, Session, Setup, frames,
    media::{After, Fault, FaultyMedium, Hardware},
};

const MEDIA: [Hardware; 3] = [
    Hardware::Sram(3072),
    Hardware::Nor { bytes: 3584, sector_bytes: 256, write_bytes: 4 },
    Hardware::File,
];
const SAVE: Action = Save(u16::MAX);

pub fn step(x: i32, z: i32) -> Action {
    Step(ColumnPos::new(x, z).unwrap())
}

/// Changes two chunks, of which only one is resident at the commit, a chest and the inventory.
fn work(round: u8) -> Vec<Action> {
    let near = |dy| Aim::Near([round as i8, dy, 0]);
    let chest = [Find(4, 2), Place(near(9), 0), Find(0, 5), Stow(Aim::Entity(round), 1, 3)];
    let elsewhere = [step(-40, 9), Settle, Dig(near(-1)), Set(near(2), 9), Note(round + 1), SAVE];
    [step(0, 0), Settle].into_iter().chain(chest).chain(elsewhere).collect()
}

/// Plays `actions` with the fault at each byte in turn. Then comes a power cut in the next save,
/// and a save that must go through, into whatever was torn.
fn at_every_byte(base: &Session, fault: Fault, actions: &[Action]) {
    for byte in 0.. {
        let mut session = base.fork(byte);
        session.medium().arm(fault, After::Bytes(byte));
        session.play(actions.iter().copied().chain([Heal, Note(1), SaveNow]).take(match fault {
            Fault::Full => actions.len() + 3 * (byte as usize % 2),
            _ => actions.len(),
        }));
        if session.medium().faults() == base.medium().faults() {
            return assert!(byte > 50, "the actions saved next to nothing");
        }
        if fault == Fault::PowerCut {
            session.play([Note(2), Arm(fault, After::Bytes(byte * 37 % 1500)), SaveNow]);
            session.play([Note(3), SaveNow]);
        }
    }
}

fn saved(hardware: Hardware) -> Session {
    let mut session = Session::new(Setup::small(hardware));
    session.play(work(0));
    session
}

#[test]
fn a_first_save_that_is_cut_anywhere_is_whole_or_no_save() {
    for hardware in MEDIA {
        at_every_byte(&Session::new(Setup::small(hardware)), Fault::PowerCut, &[Note(5), SAVE]);
    }
}

#[test]
fn a_commit_that_is_cut_anywhere_keeps_chunks_and_inventory_together() {
    for hardware in MEDIA {
        at_every_byte(&saved(hardware), Fault::PowerCut, &work(1));
    }
}

#[test]
fn a_compaction_that_is_cut_anywhere_keeps_chunks_and_inventory_together() {
    for hardware in MEDIA {
        let mut session = saved(hardware);
        // Nothing is appended behind a torn tail, so the commit after this one compacts.
        while session.tally().get("unfinished commits reported") == 0 {
            session.play([Note(7), Arm(Fault::PowerCut, After::Bytes(40)), SaveNow, Wait(0)]);
        }
        at_every_byte(&session, Fault::PowerCut, &[Settle, Dig(Aim::Near([1, -1, 1])), SAVE]);
    }
}

#[test]
fn a_game_update_that_is_cut_anywhere_migrates_the_records_exactly_once() {
    for hardware in MEDIA {
        let mut session = saved(hardware);
        session.play([Update]);
        let new_things = (13..16).flat_map(|item| [Find(item, 1), Place(Aim::Near([2, 9, 2]), 8)]);
        let new_blocks = (0..22).map(|block| Set(Aim::Near([0, 5, 0]), 0xFF00 | block));
        let actions: Vec<_> =
            [Settle].into_iter().chain(new_things).chain(new_blocks).chain([SAVE]).collect();
        at_every_byte(&session, Fault::PowerCut, &actions);
    }
}

#[test]
fn a_walk_through_a_portal_that_is_cut_anywhere_doubles_no_item() {
    let near = Aim::Near([1, 9, 1]);
    let stow = [Settle, Find(4, 1), Place(near, 0), Find(0, 5), Stow(Aim::Entity(0), 0, 5)];
    let carry = [Settle, Dig(Aim::Entity(0)), Portal, Settle, Place(near, 0)];
    let leave = [Stow(Aim::Entity(0), 0, 5), Join(0), Portal, Jot([9, 9], 1, 20), SAVE];
    for hardware in MEDIA {
        let mut session = Session::new(Setup::small(hardware).shared());
        session.play(stow.into_iter().chain([SaveNow]));
        let (actions, mut whole) = ([&carry[..], &leave].concat(), session.fork(0));
        whole.play(actions.iter().copied());
        assert_eq!(whole.tally().get("chests used"), 2);
        at_every_byte(&session, Fault::PowerCut, &actions);
    }
}

#[test]
fn copying_or_erasing_a_slot_that_is_cut_anywhere_is_done_or_not_begun() {
    for hardware in MEDIA {
        let mut session = saved(hardware);
        for (choice, event) in
            [(Choice::Copy(7), "slots copied"), (Choice::Erase(0), "slots erased")]
        {
            for byte in 0.. {
                let mut cut = session.fork(byte.into());
                cut.play([Menu(choice, Some(byte))]);
                if cut.tally().get("power cuts in the menu") == 0 {
                    assert!(byte > 30 && cut.tally().get(event) == 1);
                    session = cut;
                    break;
                }
                cut.play([Note(3), SaveNow]);
            }
        }
        session.play([Menu(Choice::Play(7), None)]);
        session.calm_down();
    }
}

#[test]
fn a_save_that_runs_full_at_any_byte_keeps_the_earlier_one_and_succeeds_later() {
    for hardware in MEDIA {
        at_every_byte(&saved(hardware), Fault::Full, &work(1));
    }
}

#[test]
fn each_flipped_byte_is_harmless_or_reported_and_costs_one_chunk_at_most() {
    for hardware in MEDIA {
        // The save of a blueprint that is no preset holds a copy of it.
        let setup = Setup::small(hardware);
        let release = Release { updates: 1, ..setup.release };
        let mut session = Session::new(Setup { release, ..setup });
        session.play(work(0).into_iter().chain(work(1)));
        for offset in 0..session.medium().image().len() as u32 {
            session.rot(offset, 1 << (offset % 8));
        }
        assert!(session.tally().get("flips salvaged") > 1000);
        assert_eq!(session.tally().get("flips left out of a torn commit frame"), 0);

        let mut named = saved(hardware);
        (0..named.medium().image().len() as u32).for_each(|offset| named.rot(offset, 0x10));
        assert!(named.tally().get("flips salvaged") > 100);
    }
}

#[test]
fn a_commit_frame_that_a_cut_has_torn_takes_no_second_wrong_byte() {
    let hardware = MEDIA[0];
    let mut session = saved(hardware);
    let earlier = session.medium().image();
    session.play([Note(9), SaveNow]);
    let mut image = session.medium().image();
    let last = (0..image.len()).rfind(|&at| image[at] != earlier[at]).unwrap();
    assert!(!frames::is_in_torn_commit(hardware, &image, last));
    image[last] ^= 1;
    assert!(frames::is_in_torn_commit(hardware, &image, last - 6));

    let mount = |image: &[u8]| {
        let (found, contents) = reopen(&FaultyMedium::holding(hardware, image.to_vec(), 1), 0);
        assert_eq!(found.state, State::Sound);
        (contents, found.dropped_commit)
    };
    assert_eq!(mount(&image), (mount(&session.medium().image()).0, false));
    image[last - 6] ^= 1;
    assert_eq!(mount(&image), (mount(&earlier).0, true));
}

#[test]
fn a_file_cut_at_any_length_does_not_open_and_its_salvage_says_so() {
    let mut session = saved(Hardware::File);
    session.play(work(1));
    let (image, Setup { config, release, .. }) =
        (session.medium().image(), Setup::small(Hardware::File));
    let (memory, blueprint, mut salvaged) = (&mut vec![0; config.words()], release.blueprint(), 0);
    for length in 1..image.len() {
        let medium = &mut FaultyMedium::holding(Hardware::File, image[..length].into(), 1);
        let refusal = World::open(memory, &config, blueprint, medium).unwrap_err();
        assert!(matches!(refusal, OpenError::Damaged | OpenError::Store(StoreError::NotASave)));
        let mut is_told = false;
        let report = &mut |loss| is_told |= matches!(loss, Loss::Unknown { .. });
        match World::salvage(memory, &config, blueprint, medium, report) {
            Ok(_) => salvaged += usize::from(is_told),
            Err(_) => assert_eq!(medium.image(), image[..length], "a failed salvage wrote"),
        }
    }
    // The seed is the first record, and the game has the blueprint.
    assert!(salvaged >= image.len() - 80, "{salvaged} of {}", image.len());
}
