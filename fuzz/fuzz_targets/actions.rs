//! A session whose every choice is the fuzzer's, against the model.
#![no_main]

use terrella_harness::{Dice, simulate};

libfuzzer_sys::fuzz_target!(|choices: &[u8]| {
    simulate(Dice::Recorded(choices), || true);
});
