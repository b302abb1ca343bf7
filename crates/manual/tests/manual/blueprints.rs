//! The parts of blueprints that the reference pages show are read by the real reader.

use crate::{blocks::blocks, pages};
use std::fs;
use terrella::blueprint::presets::PLANET;
use terrella_host::blueprint;

pub const PAGES: [&str; 3] = ["docs/blueprints.md", "docs/names.md", "docs/structures.md"];

#[test]
fn the_files_of_each_page_build_with_the_rest_of_a_planet() {
    let pages = pages::all();
    for path in PAGES {
        let page = pages.iter().find(|page| page.path == path).unwrap();
        let folder = tempfile::tempdir().unwrap();
        blueprint::create(folder.path(), PLANET).unwrap();
        // The columns that a designer is said to have added.
        for (table, more) in [("blocks.csv", ",sound,footstep"), ("items.csv", ",price")] {
            let mut text = fs::read_to_string(folder.path().join(table)).unwrap();
            text.insert_str(text.find(['\r', '\n']).unwrap(), more);
            fs::write(folder.path().join(table), text).unwrap();
        }
        let before = blueprint::build(folder.path()).unwrap();
        for block in blocks(page) {
            let Some((_, name)) = block.label.split_once(' ') else { continue };
            let file = folder.path().join(name);
            // Settings go to the end of their file, and all else is a whole file.
            let kept =
                if name == "blueprint.toml" { fs::read_to_string(&file) } else { Ok("".into()) };
            fs::write(&file, kept.unwrap() + block.code).unwrap();
        }
        let built =
            blueprint::build(folder.path()).unwrap_or_else(|fault| panic!("{path}: {fault}"));
        assert!(built != before, "{path} changes nothing");
    }
}
