//! `terrella rom`. Building the game takes a cross-compiler, so `cargo xtask targets` boots the real one.

use crate::Desk;
use std::fs;
use terrella::{Seed, blueprint::presets};
use terrella_export::rom::{RomError, world_of};

const CODE_BYTES: usize = 1024;
const EMPTY_SLOT: &[u8; 32] = b"TRLworld\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

/// A header, some code and the slot, as the game is laid out.
fn game() -> Vec<u8> {
    let mut code = Vec::from_iter((0..CODE_BYTES).map(|at| (at * 7) as u8));
    code[0xB2] = 0x96;
    [&code[..], EMPTY_SLOT].concat()
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("game.gba", game());
    desk
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.path(name)).unwrap()
}

#[test]
fn a_rom_gets_the_seed_the_spawn_point_and_the_built_blueprint() {
    let desk = desk();
    desk.run("blueprint new isle");
    desk.replace("isle/blocks.csv", "#6aa84f", "#9060d0");
    desk.run("blueprint build isle -o isle.bin");
    let notes = desk.notes("rom game.gba --seed -5000000000 --blueprint isle -o isle.gba");
    assert!(notes.contains("bytes for the player's edits"), "{notes}");

    let (rom, built) = (bytes(&desk, "isle.gba"), bytes(&desk, "isle.bin"));
    let [x, z] = desk.locate("--seed -5000000000 --blueprint isle spawn");
    let mut expected = [
        &game()[..CODE_BYTES + 12],
        &(built.len() as u32).to_le_bytes(),
        &(-5_000_000_000i64).to_le_bytes(),
        &(x as i32).to_le_bytes(),
        &(z as i32).to_le_bytes(),
        &built,
    ]
    .concat();
    expected.resize(expected.len().next_multiple_of(4), 0);
    assert!(rom == expected);
    assert_eq!(world_of(&rom).unwrap().unwrap().0, Seed(-5_000_000_000));
    assert_eq!(world_of(&game()), Ok(None));
    assert!(matches!(world_of(&rom[..rom.len() - 8]), Err(RomError::DamagedWorld(_))));
}

#[test]
fn patching_again_leaves_nothing_of_the_last_world_or_of_padding() {
    let desk = desk();
    desk.run("rom game.gba --seed 1 --preset planet -o first.gba");
    let mut padded = bytes(&desk, "first.gba");
    padded.resize(1 << 20, 0xFF);
    desk.write("first.gba", padded);
    for preset in presets::ALL {
        let world = format!("--seed 2 --preset {}", preset.name());
        desk.run(&format!("rom first.gba {world} -o again.gba"));
        desk.run(&format!("rom game.gba {world} -o once.gba"));
        let rom = bytes(&desk, "again.gba");
        assert!(rom == bytes(&desk, "once.gba"));
        assert_eq!(world_of(&rom), Ok(Some((Seed(2), preset.blueprint()))));
    }
}

#[test]
fn what_is_not_the_game_is_refused() {
    let desk = desk();
    let mut later = game();
    later[CODE_BYTES + 8] = 2;
    let mut huge = game();
    huge.resize((32 << 20) + 4, 0);
    for (file, cause) in [
        (&b""[..], "not a Game Boy Advance ROM"),
        (EMPTY_SLOT, "not a Game Boy Advance ROM"),
        (&huge, "not a Game Boy Advance ROM"),
        (&game()[..CODE_BYTES], "another game"),
        (&game()[..CODE_BYTES + 31], "cut short"),
        (&later, "another release"),
    ] {
        desk.write("other.gba", file);
        desk.refuses("rom other.gba --seed 1 -o out.gba", cause);
    }
    desk.refuses("rom lost.gba --seed 1 -o out.gba", "cannot read lost.gba");
    desk.refuses("rom game.gba --seed 1 -o game.gba", "is an input");
}

#[test]
fn a_world_that_does_not_fit_the_game_is_refused() {
    let desk = desk();
    let refuses = |folder: &str, cause| {
        desk.refuses(&format!("rom game.gba --seed 1 --blueprint {folder} -o out.gba"), cause)
    };
    let add_items = |folder: &str, count: usize, name: &str| {
        desk.run(&format!("blueprint new {folder}"));
        let file = format!("{folder}/items.csv");
        let rows = String::from_iter((0..count).map(|row| format!("{name}{row},1,\n")));
        desk.write(&file, desk.read(&file) + &rows);
    };
    add_items("full", 93, "a");
    desk.run("rom game.gba --seed 1 --blueprint full -o full.gba");
    add_items("many", 94, "a");
    refuses("many", "has 161 items, and the game has room for 160");
    add_items("wordy", 90, &"a".repeat(60));
    refuses("wordy", "too little of the cartridge's SRAM");

    desk.run("blueprint new drowned --preset classic");
    desk.replace("drowned/blueprint.toml", "level = 26", "level = 63");
    refuses("drowned", "no dry, open land");

    let mut long = game();
    long.splice(512..512, vec![0; (32 << 20) - 2 * CODE_BYTES]);
    desk.write("game.gba", long);
    refuses("full", "a cartridge holds 33554432");
}
