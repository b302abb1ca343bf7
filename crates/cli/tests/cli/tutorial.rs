//! Follows `docs/designing.md`. With `TERRELLA_UPDATE_DOCS=1` it also draws the page's maps anew.

use crate::Desk;
use std::{fs, path::Path};

#[test]
fn the_designers_page_leads_to_an_island_with_a_capital() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let desk = Desk::new();
    let (mut block, mut watched) = (None, "");
    let page = fs::read_to_string(docs.join("designing.md")).unwrap();
    for line in page.lines() {
        let picture = line.strip_suffix(')').and_then(|line| line.split_once("](images/island-"));
        match (block, line.strip_prefix("```"), picture) {
            (None, Some(label), _) => block = Some(label),
            (Some(_), Some(_), _) => block = None,
            (Some("sh"), ..) => {
                let command =
                    line.split('#').next().unwrap().trim().strip_prefix("terrella ").unwrap();
                match command.strip_suffix(" --watch") {
                    Some(command) => watched = command,
                    None => drop(desk.run(command)),
                }
            }
            (Some(label), ..) => {
                if let Some((_, file)) = label.split_once(' ') {
                    let file = format!("island/{file}");
                    desk.write(&file, desk.read(&file) + line + "\n");
                }
            }
            (None, None, Some((_, name))) => {
                let kept = docs.join(format!("images/island-{name}"));
                if !name.starts_with("map-") {
                    fs::copy(kept, desk.path(&format!("island/{name}"))).unwrap();
                } else if std::env::var_os("TERRELLA_UPDATE_DOCS").is_some() {
                    desk.run(watched);
                    fs::copy(desk.path("map.png"), kept).unwrap();
                }
            }
            (None, None, None) => {}
        }
    }

    let map = desk.map("--seed 7 --blueprint island.bin --size 600x600 --step 6");
    assert!(map[..100].iter().all(|column| column["terrain"] == "ocean"));
    for (key, value) in [("biome", "cherry_grove"), ("terrain", "river"), ("feature", "road")] {
        assert!(map.iter().any(|column| column[key] == value), "no {value}");
    }
    let capital = map.iter().find(|column| column["feature"] == "capital").unwrap();
    assert_eq!(capital["terrain"], "land");
}

#[test]
fn the_recipe_for_an_elevation_model_gives_a_valley_with_a_river() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/painted-land.md");
    let (desk, page) = (Desk::new(), fs::read_to_string(page).unwrap().replace('\r', ""));
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", commands) => commands
                .lines()
                .for_each(|line| drop(desk.run(line.strip_prefix("terrella ").unwrap()))),
            ("toml blueprint.toml", settings) => {
                desk.write("valley/blueprint.toml", settings);
                // In the model's place, one valley falls from west to east.
                let level =
                    |at: u16| 9_000 + 100 * (127 - at % 128) + 600 * (at / 128).abs_diff(64);
                let levels = Vec::from_iter((0..128 * 128).flat_map(|at| level(at).to_be_bytes()));
                let file = fs::File::create(desk.path("valley/height.png")).unwrap();
                let mut encoder = png::Encoder::new(file, 128, 128);
                encoder.set_depth(png::BitDepth::Sixteen);
                encoder.write_header().unwrap().write_image_data(&levels).unwrap();
            }
            _ => {}
        }
    }
    let floor = desk.map("--seed 7 --blueprint valley.bin --origin -150,1 --size 330x1");
    assert!(floor.iter().all(|column| column["terrain"] == "river"));
}
