//! A session whose every choice is the fuzzer's, against the model.
#![no_main]

use terrella_harness::{Dice, living, simulate};

libfuzzer_sys::fuzz_target!(|choices: &[u8]| {
    let Some((kind, choices)) = choices.split_first() else { return };
    let play = if kind % 4 == 3 { living::simulate } else { simulate };
    play(Dice::Recorded(choices), || true);
});
