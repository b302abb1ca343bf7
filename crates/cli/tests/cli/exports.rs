//! The ignored tests hand the exports to other people's readers. They need Tiled and npm:
//! `cargo test -p terrella-cli -- --ignored exports`.

use crate::{Desk, blueprints::paint_island, run_tool};
use serde_json::Value;
use std::{fs, path::Path, process::Command};

const ISLAND: &str = "--seed 7 --blueprint island";
/// From the capital out to sea.
const CAPITAL_TO_COAST: &str = "--origin 16,-50 --size 200x40";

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
        let Some(water) = id(1, tile) else {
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

    let places = map["layers"][4]["objects"].as_array().unwrap();
    let pin = places.iter().find(|place| place["type"] == "pin").unwrap();
    assert_eq!((&pin["name"], &pin["x"], &pin["y"]), (&"=首都".into(), &392.into(), &328.into()));
    assert!(places.iter().any(|place| place["type"] == "town"));
}

/// The volume that a model's triangles enclose, in blocks, and their area as seen from above.
fn volume_and_footprint(file: &Path) -> [f64; 2] {
    let bytes = fs::read(file).unwrap();
    let word = |at: usize| <[u8; 4]>::try_from(&bytes[at..at + 4]).unwrap();
    let text_bytes = u32::from_le_bytes(word(12)) as usize;
    let model: Value = serde_json::from_slice(&bytes[20..20 + text_bytes]).unwrap();
    let view =
        |index: usize, key: &str| model["bufferViews"][index][key].as_u64().unwrap() as usize;
    let [vertices, indices] = [0, 1].map(|index| 28 + text_bytes + view(index, "byteOffset"));
    let corner = |at: usize| {
        let vertex = vertices + view(0, "byteStride") * u32::from_le_bytes(word(at)) as usize;
        [0, 4, 8].map(|axis| f64::from(f32::from_le_bytes(word(vertex + axis))))
    };
    let triangles = (indices..indices + view(1, "byteLength")).step_by(12);
    triangles.fold([0.0; 2], |[volume, footprint], at| {
        let [a, b, c] = [at, at + 4, at + 8].map(corner);
        let upward = ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2.0;
        [volume + upward * (a[1] + b[1] + c[1]) / 3.0, footprint + upward]
    })
}

#[test]
fn meshes_enclose_the_ground() {
    let desk = Desk::new();
    let arguments = "--seed 7 --preset classic --origin -21,-9 --size 40x37";
    desk.run(&format!("blocks {arguments} -o blocks.glb"));
    let blocks = desk.run(&format!("blocks {arguments}"));
    let solid = blocks.lines().skip(1).filter(|line| !line.ends_with("water")).count();
    let [volume, footprint] = volume_and_footprint(&desk.path("blocks.glb"));
    assert_eq!([volume.round(), footprint], [solid as f64, 0.0]);

    desk.run(&format!("map {arguments} -o map.glb"));
    let ground: f64 =
        desk.map(arguments).iter().map(|record| record["height"].as_f64().unwrap()).sum();
    let [volume, footprint] = volume_and_footprint(&desk.path("map.glb"));
    assert_eq!(footprint, 40.0 * 37.0);
    assert!((0.0..1.0).contains(&((volume - ground) / footprint)), "{volume} for {ground}");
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
        bytes[0] ^= 1;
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
    assert!(image == SECOND && notes.contains("no longer fits"), "{image}: {notes}");
    assert_eq!(export(), (SECOND.to_owned(), String::new()));
    let second_art = repaint(SECOND);
    assert_eq!(export().0, SECOND);
    assert!(desk.picture(FIRST).bytes == first_art && desk.picture(SECOND).bytes == second_art);
}

#[test]
#[ignore = "needs tmxrasterizer, from the package tiled"]
fn tiled_draws_the_map() {
    let desk = Desk::new();
    paint_island(&desk);
    desk.run(&format!("map {ISLAND} {CAPITAL_TO_COAST} -o map.tmj"));
    let mut rasterizer = Command::new("tmxrasterizer");
    rasterizer
        .args(["--hide-layer", "places"])
        .args(["map.tmj", "drawn.png"].map(|name| desk.path(name)));
    run_tool(rasterizer.env("QT_QPA_PLATFORM", "offscreen"), "tiled");

    let drawn = desk.picture("drawn.png");
    assert_eq!(drawn.size, [200 * 16, 40 * 16]);
    desk.run(&format!("map {ISLAND} {CAPITAL_TO_COAST} --layer biome -o biomes.png"));
    let biomes = desk.picture("biomes.png");
    let records = desk.map(&format!("{ISLAND} {CAPITAL_TO_COAST}"));
    for (tile, _) in records.iter().enumerate().filter(|(_, record)| record["feature"].is_null()) {
        let (x, y) = (tile % 200, tile / 200);
        assert_eq!(drawn.pixel(16 * x + 8, 16 * y + 8)[..3], *biomes.pixel(x, y), "tile {x},{y}");
    }
}

#[test]
#[ignore = "needs node and npm, and fetches gltf-validator"]
fn the_khronos_validator_accepts_the_models() {
    const VALIDATE: &str = "require('gltf-validator').validateBytes(fs.readFileSync(process.argv[1]))\
        .then(report => console.log(JSON.stringify(report)))";
    let tools = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gltf-validator");
    let mut install = Command::new("npm");
    install.args(["install", "--ignore-scripts", "gltf-validator@2.0.0-dev.3.10", "--prefix"]);
    run_tool(install.arg(&tools), "npm");

    let desk = Desk::new();
    paint_island(&desk);
    for command in ["map", "blocks"] {
        for area in [CAPITAL_TO_COAST, "--origin 1073741824,-1073741824 --size 1x1"] {
            desk.run(&format!("{command} {ISLAND} {area} -o model.glb"));
            let mut node = Command::new("node");
            node.current_dir(&tools).args(["-e", VALIDATE]).arg(desk.path("model.glb"));
            let report: Value = serde_json::from_str(&run_tool(&mut node, "node")).unwrap();
            assert_eq!(report["issues"]["messages"], Value::Array(Vec::new()), "{command} {area}");
            assert!(report["info"]["totalTriangleCount"].as_u64().unwrap() >= 2);
        }
    }
}
