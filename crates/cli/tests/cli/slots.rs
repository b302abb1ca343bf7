//! Saves with several slots and dimensions, as a game leaves them.

use crate::{Desk, blueprints::paint_island};
use std::fs;
use terrella::blueprint::{BlockDef, Source, presets};
use terrella::item::ItemStack;
use terrella::{BlockPos, Budget, ChunkPos, ColumnPos, Config, DimensionId, World};
use terrella_host::{file::SaveFile, owned::OwnedWorld};

/// The slot, the dimension and the preset of each part of the save.
const PARTS: [(u8, u8, &str); 4] =
    [(1, 0, "patchwork"), (1, 2, "classic"), (1, 15, "cells"), (5, 0, "classic")];

fn options(slot: u8, dimension: u8) -> String {
    format!("--slot {slot} --dimension {dimension}")
}

fn far_chunk() -> ChunkPos {
    ChunkPos::new(40, -40).unwrap()
}

fn chest() -> BlockPos {
    BlockPos::new(5, 60, 5).unwrap()
}

/// Opens a part as a game would.
fn play<T>(desk: &Desk, file: &str, part: (u8, u8), act: impl FnOnce(&mut World) -> T) -> T {
    let builder = OwnedWorld::builder(Config::new(0)).slot(part.0);
    let builder = (1..DimensionId::COUNT).fold(builder, |builder, _| builder.dimension(None));
    builder.open(SaveFile::open(desk.path(file)).unwrap()).unwrap().write(|world| {
        world.enter(DimensionId(part.1), ColumnPos::ORIGIN).unwrap();
        act(world)
    })
}

/// Makes `game.sav`. Each part has a log at a height of its own, and data in a chunk far away.
fn new_game(medium: &str) -> Desk {
    let desk = Desk::new();
    for (slot, dimension, preset) in PARTS {
        let part = options(slot, dimension);
        desk.run(&format!("save new game.sav --seed {slot} --preset {preset} {part}{medium}"));
        desk.write("edits.csv", format!("x,y,z,block\n0,{},0,log\n", 45 + slot + dimension));
        desk.run(&format!("save edit game.sav edits.csv {part}"));
        play(&desk, "game.sav", (slot, dimension), |world| {
            world.set_chunk_data(far_chunk(), 3, &[slot, dimension, 0xA5, 0x5A, 0xC3]).unwrap();
            world.set_record(0, &[slot]).unwrap();
            world.load_around(ColumnPos::ORIGIN).unwrap();
            let stone = ItemStack::new(world.palette().item_id("stone").unwrap(), 1 + dimension);
            world.set_block(chest(), world.block_id("chest").unwrap().into()).unwrap();
            world.set_chest(chest(), &[stone]).unwrap();
            world.update(3_723_000, &mut Budget::new(0)).unwrap();
            world.close().unwrap();
        });
    }
    desk
}

/// All that a part holds: its edited chunk's blocks, its data, its record and its clock. It also
/// checks its chest.
fn contents(desk: &Desk, file: &str, (slot, dimension): (u8, u8)) -> (String, [u8; 5], u8, u64) {
    let part = options(slot, dimension);
    let blocks = desk.run(&format!("blocks --save {file} {part} --origin 0,0 --size 16x2"));
    play(desk, file, (slot, dimension), |world| {
        world.load_around(ColumnPos::ORIGIN).unwrap();
        let stone = ItemStack::new(world.palette().item_id("stone").unwrap(), 1 + dimension);
        assert_eq!(world.chest(chest()).unwrap()[0], stone);
        let mut data = [0; 5];
        assert_eq!(world.chunk_data(far_chunk(), 3, &mut data), Ok(5));
        (blocks, data, world.record(0).unwrap()[0], world.clock_ms())
    })
}

fn all_contents(desk: &Desk, file: &str) -> [(String, [u8; 5], u8, u64); PARTS.len()] {
    PARTS.map(|(slot, dimension, _)| contents(desk, file, (slot, dimension)))
}

#[test]
fn each_part_is_a_world_of_its_own_and_info_lists_them() {
    let desk = new_game("");
    for ((slot, dimension, _), (blocks, ..)) in
        PARTS.into_iter().zip(all_contents(&desk, "game.sav"))
    {
        let top = blocks.lines().rfind(|row| row.split(',').step_by(2).eq(["0", "0"]));
        assert_eq!(top.unwrap(), format!("0,{},0,log", 45 + slot + dimension));
        let map = desk
            .map(&format!("--save game.sav {} --origin 0,0 --size 1x1", options(slot, dimension)));
        assert_eq!(map[0]["height"], 46 + slot + dimension);
    }
    assert_eq!(
        desk.locate("--save game.sav --slot 5 spawn"),
        desk.locate("--seed 5 --preset classic spawn")
    );
    let info = desk.run("save info game.sav --dimension 2");
    for lines in [
        "seed: 1\nblueprint: classic\n",
        "slot: 1\ndimension: 2\nclock: 3:06:09\n",
        "  2: classic, height 64, chunks 2\n  15: cells, ",
        "largest chunks of slot 1:\n  ",
        "  0,0 in dimension 15: ",
        "slots:\n  1: seed 1, clock 3:06:09, chunks 6, bytes ",
        "\n  5: seed 5, clock 1:02:03, chunks 2, bytes ",
    ] {
        assert!(info.contains(lines), "{info}");
    }
    for (line, cause) in [
        ("save edit game.sav edits.csv", "slot 0 is empty; the slots in use are: 1, 5"),
        ("map --save game.sav --slot 1 --dimension 3", "the dimensions are: 0, 2, 15"),
        ("map --save game.sav --slot 8", "--slot"),
        ("map --seed 1 --slot 1", "need --save"),
        ("save check game.sav --slot 2", "slot 2 is empty"),
        ("save new game.sav --seed 1", "exists"),
        ("save new game.sav --seed 1 --slot 5", "slot 5 is in use"),
        ("save new game.sav --seed 1 --slot 2 --medium sram:8K", "another medium"),
        ("save new game.sav --slot 1 --dimension 2", "dimension 2 exists"),
        ("save new game.sav --slot 1 --dimension 3 --seed 2", "world's seed, which is 1"),
        ("save new edits.csv --seed 1 --slot 2", "not a"),
        ("save new new.sav --dimension 1", "make new.sav first"),
        ("save new new.sav --save game.sav --dimension 2", "keeps all dimensions"),
        ("save copy game.sav --slot 1 --to 5", "slot 5 is in use"),
        ("save copy game.sav --to 2", "slot 0 is empty"),
        ("save erase game.sav", "--slot"),
        ("save erase game.sav --slot 0", "slot 0 is empty"),
    ] {
        desk.refuses(line, cause);
    }
}

#[test]
fn moves_and_copies_keep_every_slot_and_dimension() {
    for (medium, other) in [("", " --medium nor:64K"), (" --medium sram:64K", "")] {
        let desk = new_game(medium);
        let before = all_contents(&desk, "game.sav");
        let land = |dimension| {
            desk.map(&format!("--save game.sav {} --origin 99,0 --size 9x9", options(1, dimension)))
        };
        let lands = [0, 2, 15].map(land);
        desk.run("save migrate game.sav --slot 1 --dimension 2 --preset provinces");
        assert!(land(0) == lands[0] && land(2) != lands[1] && land(15) == lands[2]);
        desk.run(&format!("save new copy.sav --save game.sav{other}"));
        for file in ["game.sav", "copy.sav"] {
            assert_eq!(all_contents(&desk, file), before);
            desk.run(&format!("save check {file}"));
        }

        desk.run("save copy game.sav --slot 1 --to 0");
        desk.run("save erase game.sav --slot 1");
        desk.refuses("save info game.sav --slot 1", "the slots in use are: 0, 5");
        desk.run("save new single.sav --save game.sav --slot 5");
        desk.run("save copy game.sav --to 1 --into single.sav");
        assert_eq!(all_contents(&desk, "single.sav"), before);
    }
}

#[test]
fn a_dimension_or_a_slot_that_does_not_fit_is_refused() {
    let desk = Desk::new();
    desk.run("save new game.sav --seed 1 --medium sram:2K");
    desk.refuses("save new game.sav --dimension 1 --preset continent --scale 99", "full");
    desk.refuses("save new game.sav --slot 1 --seed 1 --scale 99", "full");
    desk.run("save new large.sav --seed 1 --scale 99");
    desk.refuses("save copy large.sav --to 1 --into game.sav", "full");
    desk.refuses("save new small.sav --save large.sav --medium sram:2K", "full");
}

#[test]
fn damage_is_named_by_its_slot_and_a_repair_keeps_the_others() {
    let desk = new_game("");
    let before = all_contents(&desk, "game.sav");
    let long: Vec<u8> = (0..200).collect();
    play(&desk, "game.sav", (1, 15), |world| {
        world.set_chunk_data(far_chunk().offset(1, 0).unwrap(), 0, &long).unwrap();
        world.close().unwrap();
    });
    desk.run("save copy game.sav --slot 5 --to 6");
    let mut bytes = fs::read(desk.path("game.sav")).unwrap();
    let at = bytes.windows(4).position(|found| found == &long[100..104]).unwrap();
    bytes[at..at + 4].fill(0);
    desk.write("game.sav", bytes);

    let loss = "slot 1: the edits of chunk 41,-40 in dimension 15 are lost\n";
    desk.refuses("save check game.sav", loss);
    desk.refuses("save copy game.sav --slot 5 --to 7", "save repair");
    assert_eq!(desk.run("save repair game.sav -o mended.sav"), loss);
    assert_eq!(all_contents(&desk, "mended.sav"), before);
    assert_eq!(desk.run("save repair game.sav -o one.sav --slot 5"), "nothing was damaged\n");
    desk.refuses("save info one.sav --slot 1", "the slots in use are: 5\n");
}

#[test]
fn a_damaged_control_image_is_restored_from_its_blueprint() {
    for dimension in [0, 1] {
        let desk = Desk::new();
        paint_island(&desk);
        let part = options(0, dimension);
        if dimension > 0 {
            desk.run("save new game.sav --seed 7");
        }
        desk.run(&format!("save new game.sav --seed 7 --blueprint island {part}"));
        let mut bytes = fs::read(desk.path("game.sav")).unwrap();
        let in_images = bytes.len() - 2000;
        desk.write("edits.csv", "x,y,z,block\n0,60,0,log\n");
        desk.run(&format!("save edit game.sav edits.csv {part}"));
        let before = desk.map(&format!("--save game.sav {part} --size 20x20"));
        bytes = fs::read(desk.path("game.sav")).unwrap();
        // In images this small, one wrong byte would be mended without the blueprint.
        bytes[in_images] ^= 4;
        bytes[in_images + 99] ^= 4;
        desk.write("game.sav", bytes);

        desk.refuses("save check game.sav", "control images");
        if dimension == 0 {
            desk.refuses("save repair game.sav -o mended.sav", "--images");
        } else {
            assert!(desk.run("save repair game.sav -o rest.sav").contains("images is lost"));
            desk.refuses("save check rest.sav", "--images");
        }
        let losses = desk.run("save repair game.sav -o mended.sav --images island");
        assert_eq!(losses, "some bytes are damaged, but nothing is lost\n");
        assert_eq!(desk.map(&format!("--save mended.sav {part} --size 20x20")), before);

        desk.run("save new chip.sav --save mended.sav --medium sram:32K");
        desk.refuses("save new file.sav --save chip.sav", "--images");
        desk.run("save new file.sav --save chip.sav --images island");
        assert_eq!(desk.map(&format!("--save file.sav {part} --size 20x20")), before);
    }
}

#[test]
fn a_lost_blueprint_costs_only_its_own_slot_or_dimension_and_is_never_dropped_silently() {
    for dimension in [0, 1] {
        let desk = Desk::new();
        desk.write("edits.csv", "x,y,z,block\n0,60,0,log\n");
        desk.run("save new game.sav --seed 7 --slot 3");
        if dimension > 0 {
            desk.run("save new game.sav --seed 7 --slot 0");
        }
        desk.run(&format!("save new game.sav --seed 7 --scale 99 --dimension {dimension}"));
        let in_blueprint = fs::read(desk.path("game.sav")).unwrap().len() - 500;
        desk.run(&format!("save edit game.sav edits.csv --dimension {dimension}"));
        let mut bytes = fs::read(desk.path("game.sav")).unwrap();
        bytes[in_blueprint..][..9].iter_mut().for_each(|byte| *byte ^= 0x55);
        desk.write("game.sav", bytes);

        let losses = desk.run("save repair game.sav -o mended.sav");
        assert!(losses.starts_with("slot 0: the save's copy of its blueprint"), "{losses}");
        assert_eq!(losses.contains("slot 0 cannot be restored"), dimension == 0);
        desk.run("save check mended.sav");
        desk.run("save info mended.sav --slot 3");
        if dimension > 0 {
            desk.refuses("save migrate mended.sav --preset cells", "whose blueprint is lost");
            desk.run("save new mended.sav --dimension 1 --scale 99");
            let blocks = desk.run("blocks --save mended.sav --dimension 1 --origin 0,0 --size 1x1");
            assert!(blocks.ends_with("0,60,0,log\n"));
        }
    }
}

#[test]
fn a_blueprint_without_items_is_copied_and_moved_from_and_to() {
    let (desk, classic) = (Desk::new(), presets::SOURCES[1]);
    let blocks =
        Vec::from_iter(classic.blocks.iter().map(|&block| BlockDef { drop: None, ..block }));
    let tables = Source { blocks: &blocks, items: &[], recipes: &[], ..classic };
    let mut built = vec![0; tables.encoded_len()];
    tables.encode(&mut built).unwrap();
    desk.write("bare.bin", built);
    desk.run("save new game.sav --seed 7 --blueprint bare.bin");
    desk.write("edits.csv", "x,y,z,block\n0,60,0,log\n");
    desk.run("save edit game.sav edits.csv");
    let blocks = || desk.run("blocks --save game.sav --origin 0,0 --size 2x2");
    let before = blocks();
    desk.run("save new copy.sav --save game.sav");
    assert_eq!(desk.run("blocks --save copy.sav --origin 0,0 --size 2x2"), before);
    for blueprint in ["--preset cells", "--blueprint bare.bin"] {
        desk.run(&format!("save migrate game.sav {blueprint}"));
        assert_eq!(blocks(), before);
    }
}

#[test]
fn after_a_move_an_edited_chunk_has_the_tiles_that_it_had() {
    let desk = Desk::new();
    desk.run("save new game.sav --seed 7 --preset provinces");
    let around = desk.map("--save game.sav");
    let is_tree = |tile: &&serde_json::Value| {
        tile["feature"].as_str().is_some_and(|name| name.contains("tree"))
    };
    let tree = around.iter().find(is_tree).unwrap();
    let [x, z] = ["x", "z"].map(|axis| tree[axis].as_i64().unwrap().div_euclid(16) * 16);
    desk.write("edits.csv", format!("x,y,z,block\n{x},2,{z},log\n"));
    desk.run("save edit game.sav edits.csv");
    let tiles = || {
        let map = desk.map(&format!("--save game.sav --origin {x},{z} --size 16x16"));
        let keys = ["x", "z", "height", "water", "terrain", "biome", "feature"];
        Vec::from_iter(map.iter().map(|tile| keys.map(|key| tile[key].clone())))
    };
    let before = tiles();
    desk.run("save migrate game.sav --preset cells");
    assert_eq!(tiles(), before);
    assert!(desk.run("save info game.sav").contains("blueprint: cells"));
}
