mod cultures;
mod faults;
mod own_columns;
mod plan;
mod rules;
mod scratch;
mod seams;
mod structures;
mod styles;
mod warnings;

use super::*;
use scratch::Scratch;
use std::fs;
use terrella::blueprint::{
    CellKind, ImageKind, Setting, Shape, TableName, Unit,
    presets::{self, PROVINCES, Preset},
};

fn folder(preset: Preset) -> Scratch {
    Scratch(preset_folder(preset).into())
}

fn edit(folder: &Scratch, file: &str, change: impl FnOnce(String) -> String) {
    let before = folder.read(file);
    let after = change(before.clone());
    assert_ne!(before, after, "the edit of {file} changes nothing");
    folder.write(file, after);
}

fn replace(folder: &Scratch, file: &str, old: &str, new: &str) {
    edit(folder, file, |text| text.replacen(old, new, 1));
}

fn append(folder: &Scratch, file: &str, lines: &str) {
    edit(folder, file, |text| text + lines);
}

/// Messages, a line each.
fn lines(messages: &[impl ToString]) -> String {
    Vec::from_iter(messages.iter().map(ToString::to_string)).join("\n")
}

fn refusal(folder: &Scratch) -> String {
    lines(&review(folder.view()).outcome.unwrap_err())
}

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({snapshot_path => "../../../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn an_untouched_folder_builds_to_its_preset_byte_for_byte() {
    for preset in presets::ALL {
        let bytes = preset.blueprint().parts().concat();
        assert!(build(folder(preset).view()).unwrap() == bytes, "{}", preset.name());
    }
}

#[test]
fn the_edition_stands_at_the_top_and_the_size_is_a_pair() {
    let folder = folder(PROVINCES);
    replace(&folder, "blueprint.toml", "[world]\n", "Edition = 2\n[world]\nsize = [900, 700]\n");
    let bytes = build(folder.view()).unwrap();
    let settings = [Setting::Edition, Setting::WorldWidth, Setting::WorldDepth];
    assert_eq!(settings.map(|it| Blueprint::parse(&bytes).unwrap().setting(it)), [2, 900, 700]);

    replace(&folder, "blueprint.toml", "Edition = 2", "edition = 3");
    replace(&folder, "blueprint.toml", "[900, 700]", "[900, 0]\nedition = 2");
    let refusal = refusal(&folder);
    for cause in
        ["key `edition`: ", "from 1 to 2", "from 64 to 60000", "belongs at the top of the file"]
    {
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_folder_that_went_through_a_german_spreadsheet_builds_the_same() {
    let folder = folder(PROVINCES);
    for (table, _) in TABLES {
        edit(&folder, &format!("{}.csv", table.name()), |text| {
            let text = text.strip_prefix('\u{feff}').expect("Excel needs the byte order mark");
            let text = text.replace(",0.35,", ",35%,").replace(',', ";").replace('.', ",");
            let text =
                text.replace("yes", "WAHR").replace("name", "Name").replace("\n", "\r\n;;\r\n");
            format!("\u{feff}Unsere Welt;;\r\n\r\n{text}")
        });
    }
    edit(&folder, "blueprint.toml", |text| {
        format!("\u{feff}{text}").replace("= 0.28", "= \"28%\"").replace("[water]", "[Water]")
    });
    folder.write("Zones.CSV", folder.read("zones.csv"));
    folder.remove("zones.csv");
    assert_eq!(build(folder.view()).unwrap(), PROVINCES.blueprint().definition());
}

#[test]
fn names_may_be_in_any_script_and_air_anywhere() {
    let folder = folder(PROVINCES);
    for file in ["biomes.csv", "zones.csv", "resources.csv"] {
        edit(&folder, file, |text| text.replace("forest", "森林").replace("desert", "'=пустыня"));
    }
    edit(&folder, "blocks.csv", |text| {
        let mut lines: Vec<&str> = text.lines().collect();
        lines[1..].rotate_left(1);
        lines.join("\n")
    });
    let bytes = build(folder.view()).unwrap();
    let blueprint = Blueprint::parse(&bytes).unwrap();
    assert!(blueprint.blocks().iter().eq(PROVINCES.blueprint().blocks().iter()));
    assert_eq!(blueprint.biome_id("森林"), PROVINCES.blueprint().biome_id("forest"));
    assert_eq!(blueprint.biome_id("=пустыня"), PROVINCES.blueprint().biome_id("desert"));
}

#[test]
fn a_table_must_be_there_exactly_once_and_within_its_limit() {
    let folder = folder(PROVINCES);
    edit(&folder, "biomes.csv", |text| {
        text + &String::from_iter((0..200).map(|row| format!("b{row},#fff,sand,sand,sand,1,0\n")))
    });
    assert_eq!(refusal(&folder), "biomes.csv, row 130: over the limit of 128 rows");
    folder.write("blocks.xlsx", "");
    assert!(refusal(&folder).contains("both `blocks.csv` and `blocks.xlsx`"));
    for file in ["blocks.csv", "blocks.xlsx"] {
        folder.remove(file);
    }
    assert!(refusal(&folder).contains("the file blocks.csv or .xlsx is missing"));
}

#[test]
fn the_commented_examples_work_once_uncommented() {
    let folder = folder(PROVINCES);
    edit(&folder, "blueprint.toml", |text| {
        let (settings, examples) = text.split_once("# [[height_image]]").unwrap();
        let examples = examples.replace("\n# ", "\n").replace("\nA ", "\n# A ");
        format!("{settings}[[height_image]]{}", examples.replacen("origin", "# origin", 1))
    });
    for name in ["height.png", "biomes.png"] {
        let encoder = png::Encoder::new(folder.create(name), 4, 2);
        encoder.write_header().unwrap().write_image_data(&[255; 8]).unwrap();
        assert!(source_files(folder.view()).contains(&name.into()));
    }
    let bytes = build(folder.view()).unwrap();
    let blueprint = Blueprint::parse(&bytes).unwrap();
    let images = blueprint.control_images().iter().map(|image| (image.kind, image.x, image.z));
    assert!(images.eq([(ImageKind::Height8, -2, -1), (ImageKind::Biome, -256, -256)]));
    let snow = blueprint.biome_id("snow").unwrap().0 + 1;
    assert_eq!(blueprint.images(), [[255; 8], [snow; 8]].concat());
    assert!(
        blueprint.pins().iter().map(|pin| (pin.name, pin.kind)).eq([("capital", CellKind::Town)])
    );

    let scaled =
        with_settings(blueprint, blueprint.settings().with(&[(Setting::CellSize, 20)])).unwrap();
    let scaled = Blueprint::parse(&scaled).unwrap();
    assert_eq!((scaled.setting(Setting::CellSize), scaled.images()), (20, blueprint.images()));
}

fn settings_reference() -> String {
    let mut text = String::new();
    for (section, members) in settings::by_section() {
        let heading = if section.is_empty() { "At the top".into() } else { format!("[{section}]") };
        text +=
            &format!("### {heading}\n\n| key | values | default | meaning |\n|---|---|---|---|\n");
        for setting in members {
            let info = setting.info();
            let default = template::value_text(setting, setting.default_value()).replace('"', "");
            let (values, default) = match (info.unit, template::allowed(setting)) {
                (_, Some(allowed)) if setting == Setting::WorldWidth => (allowed, "endless".into()),
                (Unit::Block, _) => ("a block".into(), String::new()),
                (Unit::Switch, _) => ("true, false".into(), default),
                (_, allowed) => (allowed.unwrap_or_default(), default),
            };
            text += &format!("| `{}` | {values} | {default} | {} |\n", info.key, info.doc);
        }
        text += "\n";
    }
    text
}

#[test]
fn the_reference_page_is_complete() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/blueprints.md");
    let page = fs::read_to_string(path).unwrap().replace('\r', "");
    let (head, rest) = page.split_once("<!-- settings -->\n").unwrap();
    let (listed, tail) = rest.split_at(rest.find("<!-- end of settings -->").unwrap());
    if std::env::var_os("TERRELLA_UPDATE_DOCS").is_some() {
        fs::write(path, format!("{head}<!-- settings -->\n{}{tail}", settings_reference()))
            .unwrap();
    } else {
        assert!(listed == settings_reference(), "run this test with TERRELLA_UPDATE_DOCS=1");
    }

    let mentions = |heading: &str, words: &[&str], rows: usize| {
        let (_, rest) = page.split_once(&format!("# {heading}\n")).unwrap();
        let part = rest.split("\n#").next().unwrap();
        for word in words {
            assert!(part.contains(&format!("`{word}`")), "{heading} lacks {word}");
        }
        assert!(part.replace(',', "").contains(&format!(" {rows} ")), "the limit of {heading}");
    };
    for (table, columns) in TABLES {
        mentions(table.name(), columns, table.max_rows());
    }
    let shapes = Vec::from_iter(Shape::ALL.iter().map(|shape| shape.name()));
    mentions("resources", &shapes, TableName::Resources.max_rows());
    let kinds = CellKind::ALL.iter().map(|kind| kind.name());
    let pin_words = Vec::from_iter(kinds.chain(controls::PIN_KEYS.iter().copied()));
    mentions("Pins", &pin_words, TableName::Pins.max_rows());
    mentions("Control images", controls::IMAGE_KEYS[0].1, controls::MAX_IMAGES);
    mentions("Drawn rivers and roads", drawn::KEYS, drawn::MAX_BLOCKS as usize);
}
