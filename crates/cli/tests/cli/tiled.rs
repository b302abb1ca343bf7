//! Maps for the Tiled editor.

use crate::{
    Desk,
    blueprints::paint_island,
    exports::{CAPITAL_TO_COAST, ISLAND},
};
use serde_json::Value;
use std::collections::BTreeSet;

/// The bits of two sides in the mask of a role.
const EAST: u8 = 1 << 2;
const WEST: u8 = 1 << 6;

fn exported(desk: &Desk, arguments: &str) -> Value {
    desk.run(&format!("map {arguments} -o level.tmj"));
    serde_json::from_str(&desk.read("level.tmj")).unwrap()
}

fn layer<'m>(map: &'m Value, name: &str) -> &'m Value {
    map["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == name).unwrap()
}

fn gids(map: &Value, name: &str) -> Vec<u64> {
    serde_json::from_value(layer(map, name)["data"].clone()).unwrap()
}

/// The type and the role of each tile of a layer, or nothing.
fn tiles(map: &Value, name: &str) -> Vec<String> {
    let all = map["tilesets"][0]["tiles"].as_array().unwrap();
    let text = |gid: u64| {
        let tile = all.iter().find(|tile| Some(gid) == tile["id"].as_u64().map(|id| id + 1))?;
        Some(format!("{} {}", tile["type"].as_str()?, tile["properties"][0]["value"].as_str()?))
    };
    gids(map, name).into_iter().map(|gid| text(gid).unwrap_or_default()).collect()
}

#[test]
fn a_tiled_map_has_transitions_and_places() {
    let desk = Desk::new();
    paint_island(&desk);
    desk.run(&format!("map {ISLAND} {CAPITAL_TO_COAST} -o map.tmj"));
    let map: Value = serde_json::from_str(&desk.read("map.tmj")).unwrap();
    assert!(map["tiledversion"].is_string(), "Tileson and DotTiled require it");
    let tileset = &map["tilesets"][0];
    let size = desk.picture(tileset["image"].as_str().unwrap()).size;
    assert_eq!([&tileset["imagewidth"], &tileset["imageheight"]], size);

    let id = |layer: usize, tile: usize| {
        map["layers"][layer]["data"][tile].as_u64().unwrap().checked_sub(1)
    };
    let records = desk.map(&format!("{ISLAND} {CAPITAL_TO_COAST}"));
    let sets = tileset["wangsets"].as_array().unwrap();
    let masks: Vec<&Value> =
        sets.iter().flat_map(|set| set["wangtiles"].as_array().unwrap()).collect();
    let mut coast_tiles = 0;
    for (tile, record) in records.iter().enumerate().skip(200).take(38 * 200) {
        let Some(water) = id(2, tile) else {
            assert_eq!(tileset["tiles"][id(0, tile).unwrap() as usize]["type"], record["biome"]);
            assert_eq!(record["terrain"], "land");
            continue;
        };
        assert_eq!(tileset["tiles"][water as usize]["type"], record["terrain"]);
        let mask = masks.iter().find(|mask| mask["tileid"] == water);
        for (side, beside) in [(0, tile - 200), (4, tile + 200)] {
            let is_wet = records[beside]["terrain"] != "land";
            assert_eq!(mask.is_some_and(|mask| mask["wangid"][side] == 1), is_wet);
            coast_tiles += usize::from(!is_wet);
        }
    }
    assert!(coast_tiles > 0);

    let places = layer(&map, "places")["objects"].as_array().unwrap();
    let pin = places.iter().find(|place| place["type"] == "pin").unwrap();
    assert_eq!((&pin["name"], &pin["x"], &pin["y"]), (&"=首都".into(), &392.into(), &328.into()));
    assert!(places.iter().any(|place| place["type"] == "town"));
}

#[test]
fn the_layers_show_what_a_walker_meets() {
    let desk = Desk::new();
    let [x, z] = desk.locate("--seed 7 --preset classic spawn");
    let row = desk.map(&format!("--seed 7 --preset classic --origin {x},{z} --size 6x1"));
    let edit = |east: usize, up: i64, block: &str| {
        format!("{},{},{z},{block}\n", x + east as i64, row[east]["height"].as_i64().unwrap() + up)
    };
    let pit = (-5..0).map(|up| edit(4, up, "air"));
    let edits = [edit(0, 0, "planks"), edit(1, -1, "brick"), edit(2, 3, "planks")];
    desk.write("edits.csv", format!("x,y,z,block\n{}{}", edits.concat(), String::from_iter(pit)));
    desk.run("save new game.sav --seed 7 --preset classic");
    desk.run("save edit game.sav edits.csv");
    let map = exported(&desk, &format!("--save game.sav --origin {x},{z} --size 6x1"));
    assert_eq!(tiles(&map, "blocks")[..3], ["planks block", "", ""]);
    assert_eq!(tiles(&map, "collision")[..3], ["blocked object", "", ""]);
    assert_eq!(tiles(&map, "ground")[1], "brick block");
    assert_eq!(tiles(&map, "features")[..3], ["", "", "planks block"]);
    assert_eq!(tiles(&map, "cliffs")[3..], ["cliff edge 14", "", "cliff edge 224"]);

    let [x, z] = desk.locate("--seed 7 town");
    let map = exported(&desk, &format!("--seed 7 --origin {},{} --size 64x64", x - 32, z - 32));
    let area = format!("--seed 7 --origin {},{} --size 64x64", x - 32, z - 32);
    let (records, blocks) = (desk.map(&area), desk.run(&format!("blocks {area}")));
    let gravel =
        BTreeSet::from_iter(blocks.lines().filter_map(|line| line.strip_suffix(",gravel")));
    let mut kinds = BTreeSet::new();
    for (it, road) in records.iter().zip(gids(&map, "roads")).filter(|it| it.0["feature"] == "town")
    {
        let top = format!("{},{},{}", it["x"], it["height"].as_i64().unwrap() - 1, it["z"]);
        assert_eq!(road != 0, gravel.contains(top.as_str()), "{top}");
        kinds.insert(road != 0);
    }
    assert_eq!(kinds.len(), 2, "a town is paved only in part");
    let (roofs, walls) = (tiles(&map, "features"), gids(&map, "collision"));
    let doors = Vec::from_iter((0..).zip(gids(&map, "doors")).filter(|&(_, gid)| gid != 0));
    assert!(doors.len() > 1);
    for (at, _) in doors {
        let is_between = |step: usize| walls[at - step] != 0 && walls[at + step] != 0;
        assert!(
            roofs[at].starts_with("house") && walls[at] == 0 && (is_between(1) || is_between(64))
        );
    }
}

#[test]
fn a_biome_reaches_into_the_one_beside_it() {
    let desk = Desk::new();
    let arguments = "--seed 7 --preset patchwork --size 200x1";
    let (map, records) = (exported(&desk, arguments), desk.map(arguments));
    let fringes = tiles(&map, "transitions");
    let is_border = |&at: &usize| {
        records[at]["biome"] != records[at + 1]["biome"]
            && [at, at + 1].iter().all(|&at| records[at]["terrain"] == "land")
    };
    let borders = Vec::from_iter((0..199).filter(is_border));
    assert!(!borders.is_empty());
    for at in borders {
        let reaches = |from: usize, into: usize, side: u8| {
            let name = records[from]["biome"].as_str().unwrap();
            let mask = fringes[into].strip_prefix(&format!("{name} fringe "));
            mask.is_some_and(|mask| mask.parse::<u8>().unwrap() & side != 0)
        };
        assert!(reaches(at + 1, at, EAST) != reaches(at, at + 1, WEST), "{:?}", &fringes[at..]);
    }
}

#[test]
fn tiles_keep_their_ids_when_rows_are_put_anywhere_into_the_tables() {
    let desk = Desk::new();
    desk.run("blueprint new mine --preset continent");
    let export = || {
        let map = exported(&desk, "--seed 7 --blueprint mine --size 8x8 --tile-size 5");
        assert_eq!([&map["tilewidth"], &map["tilesets"][0]["imagewidth"]], [5, 80]);
        BTreeSet::from_iter(
            map["tilesets"][0]["tiles"].as_array().unwrap().iter().map(Value::to_string),
        )
    };
    let before = export();
    desk.replace("mine/biomes.csv", "lift\n", "lift\nmoor,#123456,sand,sand,sand,1,0\n");
    desk.replace(
        "mine/resources.csv",
        "max_size\n",
        "max_size\ntree,moor,0.01,round_tree,log,leaves,4,6\n",
    );
    let after = export();
    assert!(before.is_subset(&after) && after.len() == before.len() + 17);
}

#[test]
fn a_repainted_tileset_outlives_every_export() {
    let desk = Desk::new();
    desk.run("blueprint new mine --preset patchwork");
    let export = || {
        let notes = desk.notes("map --seed 7 --blueprint mine --size 4x4 -o level.tmj");
        let map: Value = serde_json::from_str(&desk.read("level.tmj")).unwrap();
        (map["tilesets"][0]["image"].as_str().unwrap().to_owned(), notes)
    };
    // As some paint programs do, this keeps the file's texts.
    let repaint = |name: &str| {
        let file = std::io::Cursor::new(std::fs::read(desk.path(name)).unwrap());
        let info = png::Decoder::new(file).read_info().unwrap().info().clone();
        let mut bytes = desk.picture(name).bytes;
        bytes[0] = bytes[0].wrapping_add(1);
        let file = std::fs::File::create(desk.path(name)).unwrap();
        let encoder = png::Encoder::with_info(file, info).unwrap();
        encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
        bytes
    };
    const FIRST: &str = "level.tileset.png";
    const SECOND: &str = "level.tileset-2.png";

    export();
    let drawn = desk.picture(FIRST).bytes;
    desk.replace("mine/biomes.csv", "#4f8f52", "#ff0000");
    assert_eq!(export(), (FIRST.to_owned(), String::new()));
    assert!(desk.picture(FIRST).bytes != drawn, "an untouched one follows the blueprint");

    let first_art = repaint(FIRST);
    let (image, notes) = export();
    assert!(image == FIRST && notes.contains("has been repainted"), "{image}: {notes}");

    desk.write(
        "mine/biomes.csv",
        desk.read("mine/biomes.csv") + "moor,#123456,sand,sand,sand,1,0\n",
    );
    let (image, notes) = export();
    assert!(image == SECOND && notes.contains("copied your art"), "{image}: {notes}");
    let grown = desk.picture(SECOND).bytes;
    assert!(grown.len() > first_art.len() && grown.starts_with(&first_art));
    assert!(export().0 == SECOND && desk.picture(SECOND).bytes == grown);
    let second_art = repaint(SECOND);
    assert_eq!(export().0, SECOND);
    assert!(desk.picture(FIRST).bytes == first_art && desk.picture(SECOND).bytes == second_art);
}

/// Two kinds of grass, and water in a set of corners whose other terrain is grass.
fn own_tileset() -> String {
    let shores = (1..16).map(|corners: u32| {
        let wangid = [0, 1, 2, 3].map(|bit| format!("0,{}", 1 + (corners >> bit & 1))).join(",");
        format!(r#"<wangtile tileid="{}" wangid="{wangid}"/>"#, 100 + corners)
    });
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <tileset name="art" tilewidth="24" tileheight="20"><image source="art.png"/>
        <tile id="0" type="Grass"/><tile id="1" class="grass"/><wangsets><wangset type="corner">
        <wangcolor name="grass"/><wangcolor name="water"/>{}</wangset></wangsets></tileset>"#,
        String::from_iter(shores)
    )
}

#[test]
fn a_designers_tileset_is_used_by_its_classes_and_terrains() {
    let desk = Desk::new();
    paint_island(&desk);
    std::fs::create_dir(desk.path("art")).unwrap();
    desk.write("art/own.tsx", own_tileset());
    let arguments = format!("{ISLAND} {CAPITAL_TO_COAST}");
    let notes = desk.notes(&format!("map {arguments} --tileset art/own.tsx -o level.tmj"));
    assert!(notes.contains("no class or terrain named") && notes.contains("house"), "{notes}");
    let map: Value = serde_json::from_str(&desk.read("level.tmj")).unwrap();
    assert_eq!([&map["tilewidth"], &map["tileheight"]], [24, 20]);
    assert_eq!(map["tilesets"][0]["source"], "art/own.tsx");
    assert_eq!(desk.picture("level.tileset.png").size[0], 16 * 24);
    let grounds = BTreeSet::from_iter(gids(&map, "ground"));
    assert!(grounds.contains(&1) && grounds.contains(&2) && grounds.last() > Some(&100_000));

    let (records, water) = (desk.map(&arguments), gids(&map, "water"));
    let is_wet = |at: usize| records[at]["terrain"] != "land";
    let mut shores = BTreeSet::new();
    for at in (201..records.len() - 201).filter(|&at| is_wet(at) && (1..199).contains(&(at % 200)))
    {
        let north_wests = [at - 200, at, at - 1, at - 201];
        let corners =
            north_wests.map(|first| [0, 1, 200, 201].iter().all(|step| is_wet(first + step)));
        let corners: u64 = (0..4).map(|bit| u64::from(corners[bit]) << bit).sum();
        assert_eq!(water[at], 101 + if corners == 0 { 15 } else { corners });
        shores.insert(corners);
    }
    assert!(shores.len() > 2, "{shores:?}");

    desk.write("all.tsj", r#"{"tilewidth":8,"tileheight":8,"tiles":[{"id":4,"type":"ocean"},{"id":5,"class":"blocked"}]}"#);
    let map = exported(&desk, &format!("{ISLAND} --origin 330,0 --size 1x1 --tileset all.tsj"));
    assert_eq!((gids(&map, "water"), map["tilesets"].as_array().unwrap().len()), (vec![5], 1));

    let refuses = |file: &str, cause| {
        desk.refuses(&format!("map --seed 7 --tileset {file} -o new.tmj"), cause)
    };
    desk.write("odd.tsx", own_tileset().replace("\"corner\"", "\"corners\""));
    refuses("odd.tsx", "not corner, edge or mixed");
    refuses("level.tmj", "it is a map");
    refuses("level.tileset.png", "as .tsx or .tsj");
    refuses("none.tsx", "cannot read the tileset none.tsx");
    desk.refuses("map --seed 7 --tileset all.tsj -o new.png", "need -o with a .tmj");
}
