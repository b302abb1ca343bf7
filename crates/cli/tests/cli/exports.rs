//! The ignored tests hand the exports to other people's readers. They need Tiled and npm:
//! `cargo test -p terrella-cli -- --ignored exports`.

use crate::{Desk, blueprints::paint_island, run_tool};
use serde_json::Value;
use std::{collections::BTreeMap, fs, path::Path, process::Command};
use terrella::blueprint::presets;
use terrella_host::blueprint::vox::VoxGrid;

pub const ISLAND: &str = "--seed 7 --blueprint island";
/// From the capital out to sea.
pub const CAPITAL_TO_COAST: &str = "--origin 16,-50 --size 200x40";

type Triangle = [[f64; 3]; 3];

/// The triangles of one of a model's meshes, by the name of their material.
fn triangles(file: &Path, mesh: &str) -> BTreeMap<String, Vec<Triangle>> {
    let bytes = fs::read(file).unwrap();
    let word = |at: usize| <[u8; 4]>::try_from(&bytes[at..at + 4]).unwrap();
    let text_bytes = u32::from_le_bytes(word(12)) as usize;
    let model: Value = serde_json::from_slice(&bytes[20..20 + text_bytes]).unwrap();
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let view = |accessor: &Value| {
        &model["bufferViews"][number(&model["accessors"][number(accessor)]["bufferView"])]
    };
    let mesh = model["meshes"].as_array().unwrap().iter().find(|it| it["name"] == mesh).unwrap();
    let parts = mesh["primitives"].as_array().unwrap().iter().map(|part| {
        let views = [view(&part["attributes"]["POSITION"]), view(&part["indices"])];
        let [vertices, indices] = views.map(|view| 28 + text_bytes + number(&view["byteOffset"]));
        let stride = number(&views[0]["byteStride"]);
        let corner = |at: usize| {
            let vertex = vertices + stride * u32::from_le_bytes(word(at)) as usize;
            [0, 4, 8].map(|axis| f64::from(f32::from_le_bytes(word(vertex + axis))))
        };
        let starts = (indices..indices + number(&views[1]["byteLength"])).step_by(12);
        let name = model["materials"][number(&part["material"])]["name"].as_str().unwrap();
        (name.to_owned(), starts.map(|at| [at, at + 4, at + 8].map(corner)).collect())
    });
    parts.collect()
}

/// The volume that triangles enclose, in blocks, and their area as seen from above.
fn measure<'t>(triangles: impl IntoIterator<Item = &'t Triangle>) -> [f64; 2] {
    triangles.into_iter().fold([0.0; 2], |[volume, footprint], [a, b, c]| {
        let upward = ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2.0;
        [volume + upward * (a[1] + b[1] + c[1]) / 3.0, footprint + upward]
    })
}

fn volume_and_footprint(file: &Path) -> [f64; 2] {
    measure(triangles(file, "ground").values().flatten())
}

#[test]
fn a_voxel_mesh_has_no_t_junction_and_a_material_for_each_block() {
    let desk = Desk::new();
    desk.run("blocks --seed 7 --preset classic --origin -21,-9 --size 40x37 -o blocks.glb");
    let parts = triangles(&desk.path("blocks.glb"), "ground");
    assert!(parts.contains_key("grass") && parts.contains_key("stone"), "{:?}", parts.keys());
    // Without a T-junction, each edge of a closed mesh is also run through the other way.
    let mut edges: BTreeMap<[[u64; 3]; 2], i32> = BTreeMap::new();
    for triangle in parts.values().flatten() {
        for side in 0..3 {
            let [from, to] = [side, (side + 1) % 3].map(|at| triangle[at].map(f64::to_bits));
            *edges.entry([from.min(to), from.max(to)]).or_default() +=
                if from < to { 1 } else { -1 };
        }
    }
    assert!(edges.len() > 1000 && edges.values().all(|&balance| balance == 0));
}

/// A save with these edits high above a planet.
fn built(desk: &Desk, edits: &str) {
    desk.run("save new game.sav --seed 7 --preset planet");
    desk.write("edits.csv", format!("x,y,z,block\n{edits}"));
    desk.run("save edit game.sav edits.csv");
}

#[test]
fn a_voxel_mesh_has_the_shapes_of_its_blocks() {
    let desk = Desk::new();
    built(&desk, "1,120,1,stone_slab\n3,120,1,stone\n");
    desk.run("blocks --save game.sav --origin 0,0 --size 5x3 --heights 115.. -o built.glb");
    let parts = triangles(&desk.path("built.glb"), "ground");
    let volumes =
        parts.iter().map(|(name, part)| (name.as_str(), (measure(part)[0] * 16.0).round()));
    assert_eq!(Vec::from_iter(volumes), [("stone", 16.0), ("stone_slab", 8.0)]);
}

#[test]
fn a_vox_reads_back_block_for_block_across_its_pieces() {
    let desk = Desk::new();
    let arguments = "--seed 7 --preset classic --origin -21,-9 --size 259x258 --heights 24..";
    desk.run(&format!("blocks {arguments} -o land.vox"));
    let grid = VoxGrid::parse_within(&fs::read(desk.path("land.vox")).unwrap(), 300).unwrap();
    let blueprint = presets::CLASSIC.blueprint();
    let blocks = desk.run(&format!("blocks {arguments}"));
    for line in blocks.lines().skip(1) {
        let cells = Vec::from_iter(line.split(','));
        let at = [(0, -21), (1, 24), (2, -9)]
            .map(|(axis, first)| (cells[axis].parse::<i32>().unwrap() - first) as usize);
        let (index, block) = (grid.get(at), blueprint.block_id(cells[3]).unwrap());
        assert_eq!(usize::from(index), block.index(), "{line}");
        assert_eq!(grid.colours()[block.index()], blueprint.block(block).unwrap().colour);
    }
    let voxels = grid.indices().iter().filter(|&&index| index != 0).count();
    assert!(voxels == blocks.lines().count() - 1 && voxels > 100_000);

    desk.refuses("blocks --seed 7 --size 1025x1 -o wide.vox", "at most 1024 columns");
    desk.refuses("blocks --seed 7 --size 1x1 --heights 200.. -o sky.vox", "only air");
    desk.refuses("blocks --seed 7 --heights 9..3", "such as 64..80");
}

#[test]
fn a_raw_height_map_has_the_south_first_and_the_low_byte_first() {
    let desk = Desk::new();
    let arguments = "map --seed 7 --preset planet --size 132x132 --step 4";
    assert!(desk.notes(&format!("{arguments} -o land.r16")).contains("size 128 x 128 x 128"));
    desk.run(&format!("{arguments} --layer height -o land.png"));
    let (raw, picture) = (fs::read(desk.path("land.r16")).unwrap(), desk.picture("land.png"));
    let levels = picture.bytes.chunks(2 * 33).rev().flat_map(|row| row.chunks(2));
    assert_eq!(raw, Vec::from_iter(levels.flat_map(|level| [level[1], level[0]])));
    assert!(desk.notes("map --seed 7 --size 64x64 -o odd.r16").contains("Unity takes only"));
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
#[ignore = "needs tmxrasterizer, from the package tiled"]
fn tiled_draws_the_map() {
    let desk = Desk::new();
    paint_island(&desk);
    desk.run(&format!("map {ISLAND} {CAPITAL_TO_COAST} -o map.tmj"));
    let mut rasterizer = Command::new("tmxrasterizer");
    rasterizer
        .args(["--hide-layer", "places", "--hide-layer", "blocks"])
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
    built(&desk, "1,120,1,stone_slab\n3,120,1,glass\n5,120,1,flower\n7,120,1,torch\n");
    for command in ["map", "blocks"] {
        for area in [
            format!("{ISLAND} {CAPITAL_TO_COAST}"),
            format!("{ISLAND} --origin 1073741824,-1073741824 --size 1x1"),
            "--save game.sav --origin 0,0 --size 20x20".to_owned(),
        ] {
            desk.run(&format!("{command} {area} -o model.glb"));
            let mut node = Command::new("node");
            node.current_dir(&tools).args(["-e", VALIDATE]).arg(desk.path("model.glb"));
            let report: Value = serde_json::from_str(&run_tool(&mut node, "node")).unwrap();
            // The places in a texture are there for the textures that a user adds.
            let is_expected = |it: &Value| {
                it["code"] == "UNUSED_OBJECT"
                    && it["pointer"].as_str().unwrap().ends_with("TEXCOORD_0")
            };
            let messages = report["issues"]["messages"].as_array().unwrap();
            assert!(messages.iter().all(is_expected), "{command} {area}: {messages:?}");
            assert!(report["info"]["totalTriangleCount"].as_u64().unwrap() >= 2);
        }
    }
}
