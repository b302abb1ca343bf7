//! Follows `docs/recipes.md`. With `TERRELLA_UPDATE_DOCS=1` it also draws the page's maps anew.

use crate::Desk;
use std::{fs, path::Path};

/// Changes a key under a heading, also one that is commented out.
fn set(toml: &str, heading: &str, line: &str) -> String {
    let (key, _) = line.split_once(" = ").unwrap();
    let (head, rest) = toml.split_once(&format!("\n{heading}\n")).unwrap();
    let old =
        rest.lines().find(|old| old.trim_start_matches("# ").starts_with(&format!("{key} = ")));
    format!("{head}\n{heading}\n{}", rest.replacen(old.unwrap(), line, 1))
}

/// Changes the keys that `changes` lists under their headings.
pub fn with_settings(mut toml: String, changes: &str) -> String {
    let mut heading = "";
    for line in changes.lines() {
        if line.starts_with('[') { heading = line } else { toml = set(&toml, heading, line) }
    }
    toml
}

/// A desk whose folder `world` is made by the recipe under this title.
fn follow(title: &str) -> Desk {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page = fs::read_to_string(docs.join("recipes.md")).unwrap().replace('\r', "");
    let recipe = page.split("\n## ").find(|recipe| recipe.starts_with(title)).unwrap();
    let desk = Desk::new();
    desk.run("blueprint new world");
    for block in recipe.split("```").skip(1).step_by(2) {
        let (label, text) = block.split_once('\n').unwrap();
        if let Some(file) = label.strip_prefix("csv ") {
            desk.write(&format!("world/{file}"), text);
            continue;
        }
        desk.write("world/blueprint.toml", with_settings(desk.read("world/blueprint.toml"), text));
    }
    assert!(desk.run("blueprint check world").contains("is sound"));
    if std::env::var_os("TERRELLA_UPDATE_DOCS").is_some() {
        let (_, picture) = recipe.trim_end().trim_end_matches(')').rsplit_once("![](").unwrap();
        desk.run("map --seed 7 --blueprint world --size 4096x4096 --step 10 -o map.png");
        fs::copy(desk.path("map.png"), docs.join(picture)).unwrap();
    }
    desk
}

const WIDE: &str = "--seed 7 --blueprint world --size 6400x6400 --step 100";

/// The share of a wide map's columns in which a field has one of these values.
fn share(desk: &Desk, field: &str, values: &[&str]) -> f64 {
    let map = desk.map(WIDE);
    map.iter().filter(|column| values.iter().any(|value| column[field] == *value)).count() as f64
        / map.len() as f64
}

#[test]
fn the_island_has_sea_all_around_and_a_town() {
    let desk = follow("A finite island");
    let map = desk.map(WIDE);
    let land = Vec::from_iter(map.iter().filter(|column| column["terrain"] != "ocean"));
    let distance = |at: &serde_json::Value| at.as_i64().unwrap().abs();
    assert!(
        land.iter().all(|column| distance(&column["x"]) < 1_800 && distance(&column["z"]) < 1_500)
    );
    assert!(land.len() > 300, "{}", land.len());
    desk.run("locate --seed 7 --blueprint world town --within 1800");
}

#[test]
fn the_archipelago_is_mostly_warm_sea_with_many_coasts() {
    let desk = follow("An archipelago");
    let is_ocean = Vec::from_iter(desk.map(WIDE).iter().map(|column| column["terrain"] == "ocean"));
    assert!(is_ocean.windows(2).filter(|pair| pair[0] != pair[1]).count() > 300);
    assert!(share(&desk, "biome", &["reef"]) > 0.55);
}

#[test]
fn the_alpine_world_rises_above_200() {
    let desk = follow("An alpine world");
    assert!(desk.map(WIDE).iter().any(|column| column["height"].as_u64().unwrap() > 200));
    assert!(share(&desk, "biome", &["rock", "ice"]) > 0.1);
}

#[test]
fn the_moon_has_lava_and_no_water() {
    let desk = follow("A lava moon");
    assert_eq!(share(&desk, "biome", &["volcano", "rock", "crater"]), 1.0);
    let river = desk.run("locate --seed 7 --blueprint world river");
    let blocks = desk
        .run(&format!("blocks --seed 7 --blueprint world --origin {} --size 8x8", river.trim()));
    assert!(blocks.contains(",lava") && !blocks.contains(",water"));
}
