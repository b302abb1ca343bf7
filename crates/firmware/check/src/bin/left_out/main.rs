//! Runs on the micro:bit in the builds that leave most of the engine out. It prints the hashes that
//! `check` prints, for the presets that are left, and then has each missing part refused.
#![no_std]
#![no_main]

mod refusals;
#[path = "../check/session.rs"]
mod session;
#[path = "../check/terrain.rs"]
mod terrain;

use terrella::{EnginePart, blueprint::presets, medium::Flash};

board::program!(main);

fn main() {
    let memory = board::static_words!(session::CONFIG.words());
    let flash = &mut Flash::with_range(board::Flash, board::Flash::SAVE_AREA);
    let seed = check::typed_seed();
    for &preset in &presets::ALL {
        terrain::check(seed, preset, memory);
        session::check(["hash", preset.name()], seed, preset.blueprint(), memory, flash);
    }
    EnginePart::ALL.iter().for_each(|part| board::Line::new("part").word(part.feature()).print());
    refusals::of_blueprints(bytemuck::cast_slice_mut(memory));
    refusals::of_saves(memory, flash);
    refusals::of_salvages(memory, flash);
    refusals::of_calls(memory);
    // Two worlds of `continent` do not fit.
    if cfg!(feature = "classic") {
        refusals::of_moves(memory);
    }
}
