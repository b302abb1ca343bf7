//! A JSON chunk file is refused with a message, or lists distinct blocks within the world.
#![no_main]

use terrella::WorldHeight;
use terrella_host::save::ChunkFile;

const EXAMPLE: &[u8] = br#"{"version":1,"cx":67108864,"cz":-1,"seed":20240601,"blocks":[
{"x":0,"y":30,"z":1,"id":2},{"x":0,"y":63,"z":15,"id":5},{"x":0,"y":30,"z":1,"id":2}]}"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut patched = EXAMPLE.to_vec();
    terrella_fuzz::patch(&mut patched, input);
    for json in [input, &patched] {
        match ChunkFile::parse(json, WorldHeight::H64) {
            Ok(file) => {
                let places: Vec<_> = file.blocks().map(|(at, _)| at).collect();
                assert!(places.is_sorted_by(|a, b| a < b));
                assert!(places.iter().all(|at| at.y < 64 && file.pos().column(at.column).is_ok()));
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});
