//! Follows `docs/overworld.md`. With `TERRELLA_UPDATE_DOCS=1` it also draws the page's map anew.

use crate::{Desk, recipes::with_settings};
use std::{fs, path::Path};

const WORLD: &str = "--seed 7 --blueprint realm.bin";

/// Follows the page, and gives what its last command but one printed.
fn follow(desk: &Desk) -> String {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page = fs::read_to_string(docs.join("overworld.md")).unwrap().replace('\r', "");
    let (mut watched, mut printed) = ("", Vec::new());
    for block in page.split("```").skip(1).step_by(2) {
        let (label, text) = block.split_once('\n').unwrap();
        match label.split_once(' ').map(|(_, file)| (file, format!("realm/{file}"))) {
            None => {
                for command in text.lines().map(|line| line.strip_prefix("terrella ").unwrap()) {
                    match command.strip_suffix(" --watch") {
                        Some(command) => watched = command,
                        None => printed.push(desk.run(command)),
                    }
                }
            }
            Some(("settings", _)) => {
                let toml = with_settings(desk.read("realm/blueprint.toml"), text);
                desk.write("realm/blueprint.toml", toml);
                for name in ["height", "temperature", "moisture", "biomes"] {
                    let kept = docs.join(format!("images/quest-{name}.png"));
                    fs::copy(kept, desk.path(&format!("realm/{name}.png"))).unwrap();
                }
            }
            Some((_, file)) => {
                desk.write(&file, fs::read_to_string(desk.path(&file)).unwrap_or_default() + text)
            }
        }
    }
    if std::env::var_os("TERRELLA_UPDATE_DOCS").is_some() {
        desk.run(watched);
        fs::copy(desk.path("map.png"), docs.join("images/quest-map.png")).unwrap();
    }
    printed.swap_remove(printed.len() - 2)
}

#[test]
fn the_overworld_has_all_that_its_page_promises() {
    let desk = Desk::new();
    let places = follow(&desk);
    let rows = Vec::from_iter(places.lines().map(|line| Vec::from_iter(line.split(','))));
    assert_eq!(rows[0], ["x", "y", "z", "kind", "name"]);
    let named =
        |kind: &str| Vec::from_iter(rows.iter().filter(|row| row[3] == kind).map(|row| row[4]));
    assert_eq!(named("town"), ["Frosthollow", "Aldermoor", "Gullhaven", "Sunwell"]);
    assert!(
        named("harbour").contains(&"Gullhaven") && named("temple").contains(&"The Fallen Temple")
    );
    assert!(named("obelisk").len() >= 5);
    let dungeon = rows.iter().find(|row| row[3..] == ["dungeon", "Emberdeep"]).unwrap();
    let locate = |what: &str| desk.run(&format!("locate {WORLD} {what}")).trim().to_owned();
    assert_eq!(locate("dungeon --near 130,70"), format!("{},{}", dungeon[0], dungeon[2]));
    assert_eq!([locate("spawn"), locate("temple --near -170,-130")], ["-96,90", "-170,-130"]);
    assert!(
        desk.run("find --blueprint realm.bin --has obelisk:600,dungeon:400 --count 1")
            .contains("\n0,")
    );

    for (x, z, biome) in [(170, -60, "volcano"), (-100, 380, "desert"), (-100, -400, "ice")] {
        assert_eq!(desk.map(&format!("{WORLD} --origin {x},{z} --size 1x1"))[0]["biome"], biome);
    }
    let count = |area: &str, name: &str| {
        desk.run(&format!("blocks {WORLD} {area}")).matches(&format!(",{name}")).count()
    };
    let western_wall = "--origin -144,-16 --size 2x96";
    assert!(count(western_wall, "stone_bricks") > 600);
    assert!(count("--origin -104,-16 --size 16x96", "sign") >= 2);
    assert!(count("--origin 98,38 --size 64x64", "chest") >= 3);
}
