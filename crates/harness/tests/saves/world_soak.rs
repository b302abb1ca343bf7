//! A short run of the soak, and the summary of one session.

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
        "chests used",
        "items crafted",
        "features cleared",
        "flips salvaged",
        "faults survived",
        "edits refused on a full medium",
        "edits refused in full memory",
    ];
    assert!(events.iter().all(|event| total.get(event) > 0), "\n{total}");
}

#[test]
fn a_session_always_goes_the_same_way() {
    let hardware = Hardware::Nor { bytes: 8 << 10, sector_bytes: 1024, write_bytes: 4 };
    // With no limit to a tick, tuning what a step costs does not change the session.
    let setup = Setup { tick_units: 1 << 30, ..Setup::small(hardware) };
    let (mut session, dice) = (Session::new(setup), &mut Dice::seeded(5));
    let mut player = Player::new(dice);
    session.play((0..3000).map(|_| player.act(dice)));
    session.calm_down();
    insta::with_settings!({ snapshot_path => "../../../../snapshots", prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("session_summary", format!("{setup}\n{}", session.tally()));
    });
}
