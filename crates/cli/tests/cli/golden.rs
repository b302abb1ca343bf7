//! Released terrain never changes, and released saves always open. See `golden/README.md`.

use crate::Desk;
use md5::{Digest, Md5};
use std::{fs, path::Path};
use terrella::blueprint::presets;

const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../golden/terrain");

#[test]
fn kept_saves_show_their_kept_terrain_and_edits() {
    let (desk, golden) = (Desk::new(), Path::new(GOLDEN));
    let read = |name| fs::read_to_string(golden.join(name)).unwrap();
    let (hashes, edits) = (read("hashes.txt") + &read("hashes-edition-2.txt"), read("edits.csv"));
    let mut saves = Vec::new();
    for line in hashes.lines() {
        let (expected, command) = line.split_once("  ").unwrap();
        let save = command.split(' ').find(|word| word.ends_with(".sav")).unwrap();
        fs::copy(golden.join(save), desk.path(save)).unwrap();
        assert_eq!(format!("{:x}", Md5::digest(desk.run(command))), expected, "{command}");
        saves.push(save);
    }
    saves.dedup();
    for preset in presets::ALL {
        assert!(saves.contains(&&*format!("{}.sav", preset.name())), "{}", preset.name());
    }
    for (save, edit) in
        saves.iter().flat_map(|save| edits.lines().skip(1).map(move |edit| (save, edit)))
    {
        let [x, y, z, block] = edit.split(',').collect::<Vec<_>>()[..] else { panic!("{edit}") };
        let column = desk.run(&format!("blocks --save {save} --origin {x},{z} --size 1x1"));
        let found = column.lines().find_map(|row| row.strip_prefix(&format!("{x},{y},{z},")));
        assert_eq!(found.unwrap_or("air"), block, "{save}: {edit}");
    }
}
