//! A `.vox` file is refused with a message, or gives a grid within the limits that fits its voxels.
#![no_main]

use std::sync::LazyLock;
use terrella_author::blueprint::vox::{MAX_SIDE, VoxGrid};

/// A model that a group shows twice, once turned and moved, with a layer and a reordered palette.
static EXAMPLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let words = |values: &[u32]| Vec::from_iter(values.iter().flat_map(|word| word.to_le_bytes()));
    let text = |text: &str| [&words(&[text.len() as u32]), text.as_bytes()].concat();
    let frame = ["_r", "17", "_t", "10 -2 3"].map(text).concat();
    let chunks = [
        (b"SIZE", words(&[3, 4, 5])),
        (b"XYZI", words(&[2, 0x0100_0000, 0x0904_0302])),
        (b"nGRP", words(&[0, 0, 2, 1, 2])),
        (b"nTRN", [words(&[1, 0, 2, !0, 0, 1, 2]), frame].concat()),
        (b"nSHP", words(&[2, 0, 1, 0, 0])),
        (b"LAYR", [words(&[0, 1]), text("_hidden"), text("0"), words(&[!0])].concat()),
        (b"IMAP", Vec::from_iter((0..=255).rev())),
    ];
    let chunks =
        chunks.map(|(kind, body)| [kind, &words(&[body.len() as u32, 0])[..], &body].concat());
    let body = chunks.concat();
    let file = [b"VOX \xc8\0\0\0MAIN", &words(&[0, body.len() as u32])[..], &body].concat();
    assert!(VoxGrid::parse(&file).is_ok());
    file
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut patched = EXAMPLE.clone();
    terrella_fuzz::patch(&mut patched, input);
    for bytes in [input, &patched] {
        match VoxGrid::parse(bytes) {
            Ok(grid) => {
                let [width, _, depth] = grid.size();
                assert!(grid.size().iter().all(|side| (1..=MAX_SIDE).contains(side)));
                let mut layers = grid.indices().chunks(width * depth);
                for outer in [layers.next(), layers.next_back()].into_iter().flatten() {
                    assert!(outer.iter().any(|&index| index != 0));
                }
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});
