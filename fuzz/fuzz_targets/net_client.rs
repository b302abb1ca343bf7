//! Any packets and messages, to a client.
#![no_main]

use terrella_fuzz::session::{Victim, play};

libfuzzer_sys::fuzz_target!(|input: &[u8]| play(Victim::Client, input));
