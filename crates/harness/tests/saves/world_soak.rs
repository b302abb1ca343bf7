//! A short run of the soak, and the summary of one session.

use terrella::{Config, terrain::BASE_WORDS};
use terrella_harness::{Dice, Player, Session, Setup, Tally, media::Hardware, simulate};

#[test]
fn simulated_sessions_agree_with_the_model() {
    let mut total = Tally::default();
    for seed in 0..24 {
        println!("cargo xtask soak --seed {seed} --steps 1000");
        let mut steps = 0..1000;
        total += simulate(Dice::seeded(seed), || steps.next().is_some());
    }
    // A soak that never gets this far would pass whatever the engine did.
    let events = [
        Tally::POWER_CUTS,
        "interrupted commits kept",
        "interrupted commits undone",
        "game updates",
        "sessions from a kept save",
        "chests used",
        "items crafted",
        "features cleared",
        "flips salvaged",
        "faults survived",
    ];
    assert!(events.iter().all(|event| total.get(event) > 0), "\n{total}");
}

fn play(setup: Setup, seed: u64) -> Tally {
    let (mut session, dice) = (Session::new(setup), &mut Dice::seeded(seed));
    let mut player = Player::new(dice);
    session.play((0..3000).map(|_| player.act(dice)));
    session.calm_down();
    session.tally()
}

#[test]
fn sessions_that_run_out_of_room_agree_with_the_model() {
    let roomy = Setup::small(Hardware::File);
    let config = Config {
        edits: 8,
        generator_bytes: 4 * BASE_WORDS as u32,
        update_bytes: 1600,
        edited_chunks: 1,
        ..roomy.config
    };
    for (setup, event) in [
        (Setup::small(Hardware::Sram(1024)), "edits refused on a full medium"),
        (Setup { config, ..roomy }, "edits refused in full memory"),
    ] {
        let times: u64 = (0..8).map(|seed| play(setup, seed).get(event)).sum();
        assert!(times > 20, "only {times} {event}");
    }
}

#[test]
fn a_session_always_goes_the_same_way() {
    let hardware = Hardware::Nor { bytes: 8 << 10, sector_bytes: 1024, write_bytes: 4 };
    // With no limit to a tick, tuning what a step costs does not change the session.
    let setup = Setup { tick_units: 1 << 30, ..Setup::small(hardware) };
    let tally = play(setup, 5);
    insta::with_settings!({ snapshot_path => "../../../../snapshots", prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("session_summary", format!("{setup}\n{tally}"));
    });
}
