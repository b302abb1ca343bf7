use crate::Desk;
use serde_json::Value;
use std::{io::Read, process::Stdio};
use terrella::blueprint::presets;

#[test]
fn small_maps_look_as_they_did() {
    let desk = Desk::new();
    insta::with_settings!({snapshot_path => "../../../../snapshots", prepend_module_to_snapshot => false}, {
        let area = "--origin -20,-8 --size 60x20";
        let map = desk.run(&format!("map --seed 一段没什么意义的文字 --preset patchwork --scale 4 {area}"));
        insta::assert_snapshot!("text_map_patchwork", map);
        let map = desk.run("map --seed hello␣world --preset classic --size 576x192 --step 8");
        insta::assert_snapshot!("text_map_classic_zoomed_out", map);
    });
}

#[test]
fn csv_and_json_hold_the_same_records() {
    let desk = Desk::new();
    let [x, z] = desk.locate("--seed 7 river");
    let arguments = format!("--seed 7 --origin {},{} --size 40x30", x - 20, z - 15);
    desk.run(&format!("map {arguments} -o map.CSV"));
    let csv = desk.read("map.CSV");
    let mut lines = csv.lines();
    let header = lines.next().unwrap();
    assert_eq!(header, "x,z,height,water,terrain,biome,cell,feature");
    let records = desk.map(&arguments);
    assert_eq!(records.len(), 40 * 30);
    assert_eq!(records[15 * 40 + 20]["terrain"], "river");
    assert!(
        records.iter().all(|record| record["water"].is_null() == (record["terrain"] == "land"))
    );
    let as_line = |record: &Value| {
        let cell = |key| record[key].to_string().replace("null", "").replace('"', "");
        header.split(',').map(cell).collect::<Vec<_>>().join(",")
    };
    assert!(records.iter().map(as_line).eq(lines));
}

#[test]
fn a_picture_has_no_seams_whatever_its_bands_and_threads() {
    let desk = Desk::new();
    let [x, z] = desk.locate("--seed 7 town");
    // Tiles meet at multiples of 256, which the small map straddles and the large one holds.
    let [x, z] = [x, z].map(|at| (at + 128) / 256 * 256);
    desk.run(&format!("map --seed 7 --origin {},{} --size 300x300 -o large.png", x - 270, z - 270));
    let large = desk.picture("large.png");
    for (left, top) in [(250, 250), (270, 270), (3, 11)] {
        let line = format!(
            "map --seed 7 --origin {},{} --size 29x29 -o small.png",
            x - 270 + left,
            z - 270 + top
        );
        assert!(desk.command(&line).env("RAYON_NUM_THREADS", "1").status().unwrap().success());
        let small = desk.picture("small.png");
        assert_eq!(small.size, [29, 29]);
        for (x, y) in (0..29 * 29).map(|pixel| (pixel % 29, pixel / 29)) {
            assert_eq!(small.pixel(x, y), large.pixel(x + left as usize, y + top as usize));
        }
    }
}

#[test]
fn zooming_out_takes_every_nth_column() {
    let desk = Desk::new();
    let arguments = "--seed 7 --preset cells --origin -50,-37 --size 61x43";
    let all = desk.map(arguments);
    for step in [3, 10] {
        let expected = all.chunks(61).step_by(step).flat_map(|row| row.iter().step_by(step));
        assert!(expected.eq(&desk.map(&format!("{arguments} --step {step}"))), "step {step}");
    }
}

#[test]
fn layers_hold_exact_values() {
    let desk = Desk::new();
    let arguments = "--seed 7 --preset classic --size 64x48";
    let [height, biome, moisture, temperature, cells] =
        ["height", "biome", "moisture", "temperature", "cells"].map(|layer| {
            desk.run(&format!("map {arguments} --layer {layer} -o layer.png"));
            desk.picture("layer.png")
        });
    let blueprint = presets::CLASSIC.blueprint();
    for (pixel, record) in desk.map(arguments).iter().enumerate() {
        let (x, y) = (pixel % 64, pixel / 64);
        let level = u16::from_be_bytes(height.pixel(x, y).try_into().unwrap());
        assert_eq!(record["height"], level / 1024);
        let id = blueprint.biome_id(record["biome"].as_str().unwrap()).unwrap();
        assert_eq!(biome.pixel(x, y), blueprint.biome(id).unwrap().colour);
    }
    assert!(height.bytes.chunks(2).any(|level| level[1] != 0), "heights have fractions");
    assert_ne!(moisture.bytes, temperature.bytes);
    assert_eq!(cells.size, [64, 48]);
}

#[test]
fn every_format_reaches_both_corners_of_the_world() {
    let desk = Desk::new();
    for origin in ["-1073741824,-1073741824", "1073741822,1073741822"] {
        let arguments = format!("--seed -7 --origin {origin} --size 3x3");
        for file in ["a.png", "a.tmj", "a.glb", "a.txt"] {
            desk.run(&format!("map {arguments} -o {file}"));
        }
        desk.run(&format!("blocks {arguments} -o b.glb"));
        let first = &desk.map(&arguments)[0];
        assert_eq!(format!("{},{}", first["x"], first["z"]), origin);
        assert_eq!(desk.read("a.txt").lines().map(str::len).collect::<Vec<_>>(), [3; 3]);
    }
}

#[test]
fn blocks_agree_with_the_map() {
    let desk = Desk::new();
    let arguments = "--seed 7 --preset patchwork --origin -18,-3 --size 21x20";
    let csv = desk.run(&format!("blocks {arguments}"));
    let mut lines = csv.lines();
    assert_eq!(lines.next(), Some("x,y,z,block"));
    for record in desk.map(arguments) {
        let ground = record["height"].as_u64().unwrap();
        for y in 0..record["water"].as_u64().unwrap_or(ground) {
            let (place, block) = lines.next().unwrap().rsplit_once(',').unwrap();
            assert_eq!(place, format!("{},{y},{}", record["x"], record["z"]));
            assert_eq!(block == "water", y >= ground);
        }
    }
    assert_eq!(lines.next(), None);
}

#[test]
fn without_an_area_a_map_lies_around_the_spawn_point() {
    let desk = Desk::new();
    let [x, z] = desk.locate("--seed 7 spawn");
    let around = format!("map --seed 7 --origin {},{} --size 72x36", x - 36, z - 18);
    assert_eq!(desk.run("map --seed 7"), desk.run(&around));
}

#[test]
fn colour_is_for_terminals_only() {
    let desk = Desk::new();
    let line = "map --seed 7 --size 4x2";
    assert!(!desk.run(line).contains('\x1b'));
    let forced = desk.command(line).env("CLICOLOR_FORCE", "1").output().unwrap();
    assert_eq!(String::from_utf8(forced.stdout).unwrap().matches("\x1b[48;2;").count(), 8);
}

#[test]
fn a_closed_pipe_ends_a_long_job_quietly() {
    for line in ["map --format csv", "map --format png", "blocks"] {
        let line = format!("{line} --seed 7 --preset classic --size 600x60000");
        let desk = Desk::new();
        let mut child =
            desk.command(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let desk = Desk::new();
    desk.write("real.txt", "old");
    fs::set_permissions(desk.path("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("real.txt", desk.path("link.txt")).unwrap();
    desk.run("map --seed 7 --size 5x1 -o link.txt");
    assert_eq!(desk.read("real.txt").len(), 6);
    assert_eq!(fs::metadata(desk.path("real.txt")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn an_interrupted_map_leaves_the_folder_as_it_was() {
    let desk = Desk::new();
    desk.write("map.png", "old");
    let before = desk.files();
    let mut child = desk.command("map --seed 7 --size 600x60000 -o map.png").spawn().unwrap();
    while desk.files().len() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let interrupt = format!("kill -INT {}", child.id());
    std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(desk.files(), before);
}
