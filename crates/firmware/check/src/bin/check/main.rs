//! Prints hashes of noise, terrain and saves. Every machine must print the same ones.
#![no_std]
#![no_main]

mod noise;
mod terrain;

use terrella::{Seed, blueprint::presets};

const MEMORY_WORDS: usize = 2700;

board::program!(main);

fn main() {
    #[cfg(board = "microbit")]
    board::stack::paint();
    let memory = board::static_words!(MEMORY_WORDS);
    let seed = Seed::from_text(check::SEED_TEXT).expect("it is not empty");
    noise::check();
    for preset in presets::ALL {
        terrain::check(seed, preset, memory);
    }
    #[cfg(board = "microbit")]
    check::figure("stack", board::stack::peak_bytes());
}
