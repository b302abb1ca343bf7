//! A chunk's record is refused, or gives edits that survive being written and read again.
#![no_main]

use terrella::{
    Edit, WorldHeight,
    codec::{Malformed, decode_chunk, encode_chunk},
};

/// A row token of two bytes stands for up to 256 runs.
const MAX_EDITS_PER_BYTE: usize = 128;

fn decode(record: &[u8], height: WorldHeight) -> Result<Vec<Edit>, Malformed> {
    let mut edits = Vec::new();
    let result = decode_chunk(record, height, &mut |edit| edits.push(edit));
    assert!(edits.len() <= MAX_EDITS_PER_BYTE * record.len());
    result.map(|()| edits)
}

libfuzzer_sys::fuzz_target!(|record: &[u8]| {
    for height in [WorldHeight::H64, WorldHeight::H256] {
        if let Ok(edits) = decode(record, height) {
            let out = &mut vec![0; 16 + 12 * edits.len()];
            let written = encode_chunk(&edits, out).expect("no edit takes over 12 bytes");
            // A chunk without edits has no record.
            assert_eq!(written.is_empty(), edits.is_empty());
            assert!(edits.is_empty() || decode(written, height) == Ok(edits));
        }
    }
});
