//! A short run of the soak, and the summary of one session.

use crate::world_faults::step;
use terrella::{
    Config,
    terrain::{BASE_WORDS, Cache, Generator},
};
use terrella_harness::{
    Action, Aim, Dice, Player, Release, Session, Setup, Tally, media::Hardware, simulate,
};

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
        "chests looted",
        "items crafted",
        "features cleared",
        "flips salvaged",
        "faults survived",
        "tiles set",
        "doors swung",
        "viewers added",
        "viewers removed",
        "portals passed",
        "slots copied",
        "slots erased",
        "batches accepted",
        "batches undone",
        "data set out of view",
        "readers that lagged",
        "features restored",
        "features regrown",
        "chunks reset",
        "changes of light",
        "blocks lit by lamps",
        "closes tried again",
        "chunks loaded after an update",
    ];
    assert!(events.iter().all(|event| total.get(event) > 0), "\n{total}");
}

fn replay(seed: u64, steps: u32) -> Tally {
    let mut steps = 0..steps;
    simulate(Dice::seeded(seed), || steps.next().is_some())
}

/// In this session a load leaves 25 units of a tick, while the generator is deep in a road's search.
#[test]
fn the_generator_does_not_go_on_with_the_scraps_of_a_tick() {
    assert!(replay(1279, 1771).get("ticks") > 0);
}

/// In this one, autosaves fail more quickly than the chunks without room can be tried again.
#[test]
fn loading_ends_although_every_commit_fails() {
    assert!(replay(9052, 168).get("faults survived") > 0);
}

/// In this one, an erase ends just before a load meets an unreadable word.
#[test]
fn waiting_for_an_erase_is_a_step_of_its_own() {
    assert!(replay(82814, 486).get("ticks") > 0);
}

/// In this one, a player has given up on the next column before another's step frees a list.
#[test]
fn a_list_that_comes_free_serves_every_player() {
    assert!(replay(328_091, 1502).get("columns read in chunks without room") > 0);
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
    // The copy of a blueprint that is no preset takes most of the chip.
    let release = Release { updates: 1, ..roomy.release };
    for (setup, event) in [
        (Setup { release, ..Setup::small(Hardware::Sram(3400)) }, "edits refused on a full medium"),
        (Setup { config, ..roomy }, "edits refused in full memory"),
    ] {
        let times: u64 = (0..8).map(|seed| play(setup, seed).get(event)).sum();
        assert!(times > 20, "only {times} {event}");
    }
}

/// Builds a box at a place, saves it, and starts anew.
fn build_box((x, z): (i32, i32)) -> [Action; 5] {
    use Action::*;
    [step(x, z), Settle, Fill(Aim::Near([0, 1, 0]), 0xFF0D, 12), SaveNow, Restart]
}

#[test]
fn players_between_builds_that_do_not_fit_together_can_read_the_columns_next_to_them() {
    use Action::*;
    let roomy = Setup::small(Hardware::File).shared();
    let config = Config { edits: 200, update_bytes: 0, radius: 1, chunks: 18, ..roomy.config };
    let words = Generator::workspace_words(&roomy.release.blueprint(), Cache::Small);
    let config = Config { generator_bytes: 4 * words as u32, ..config };
    let mut session = Session::new(Setup { config, beyond: None, ..roomy });
    // Each box is built with nothing else in view, and nearly fills the memory.
    session.play(
        [Zoom(0)]
            .into_iter()
            .chain([(-12, -12), (4, -12), (-12, 4), (4, 4)].into_iter().flat_map(build_box)),
    );
    assert_eq!(session.tally().get("boxes filled"), 4);
    let walk = (-12..12).flat_map(|at| [Turn(0), step(at, -1), Turn(1), step(0, -at), Settle]);
    session.play([Zoom(1), Join(1)].into_iter().chain(walk));
    assert!(session.tally().get("columns read in chunks without room") > 20, "{}", session.tally());
}

#[test]
fn columns_that_a_player_has_left_give_way_to_those_where_they_land() {
    use Action::*;
    let roomy = Setup::small(Hardware::File).shared();
    let config = Config {
        edits: 200,
        edited_chunks: 4,
        update_bytes: 0,
        radius: 2,
        chunks: 50,
        ..roomy.config
    };
    let mut session = Session::new(Setup { config, beyond: None, ..roomy });
    let places = [-12, 4, 20].into_iter().flat_map(|x| [(x, -12), (x, 4)]);
    session.play([Zoom(0)].into_iter().chain(places.flat_map(build_box)));
    assert_eq!(session.tally().get("boxes filled"), 6);
    // Each place touches four chunks, which take all lists.
    session.play([Zoom(2), step(0, 0), Settle, step(16, 0), Settle, step(0, 0), Settle]);
    assert!(session.tally().get("columns read in chunks without room") > 0, "{}", session.tally());
}

#[test]
fn blocks_whose_names_are_lost_stay_unknown() {
    let mut session = Session::new(Setup::small(Hardware::File).shared());
    let every_block =
        (0..24).map(|row| Action::Set(Aim::Near([row as i8 % 8, 9, row as i8 / 8]), 0xFF00 | row));
    session.play(
        [Action::SaveNow, Action::Update, Action::Settle]
            .into_iter()
            .chain(every_block)
            .chain([Action::SaveNow, Action::LoseNames]),
    );
    assert!(session.tally().get("blocks that stayed unknown") > 0);
}

#[test]
fn a_session_always_goes_the_same_way() {
    let hardware = Hardware::Nor { bytes: 8 << 10, sector_bytes: 1024, write_bytes: 4 };
    // With no limit to a tick, tuning what a step costs does not change the session.
    let setup = Setup { tick_units: 1 << 30, ..Setup::small(hardware).shared() };
    let tally = play(setup, 5);
    insta::with_settings!({ snapshot_path => "../../../../snapshots", prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("session_summary", format!("{setup}\n{tally}"));
    });
}
