use super::*;
use terrella::blueprint::{Blueprint, Setting};

fn row(files: &Memory, key: &str) -> SettingRow {
    settings(files.folder()).into_iter().find(|row| row.key == key).unwrap()
}

#[test]
fn every_setting_of_every_preset_reads_and_writes_back_as_itself() {
    for preset in presets::ALL {
        let mut files = preset_folder(preset);
        let (rows, before) = (settings(files.folder()), built(&files));
        assert_eq!(rows.len(), Setting::ALL.len() - 1, "one key gives both width and depth");
        let edits = rows.into_iter().map(|row| Edit::Set { key: row.key, value: row.value });
        change(&mut files, &Vec::from_iter(edits));
        assert!(built(&files) == before, "{}", preset.name());
        assert_eq!(preset_of(files.folder()), preset);
        let uncommented = text(&files, TOML).replace("preset", "");
        put(&mut files, TOML, uncommented);
        assert_eq!(preset_of(files.folder()), preset);
    }
}

#[test]
fn a_setting_has_the_cores_range_and_shows_what_was_typed_while_it_is_at_fault() {
    let mut files = preset_folder(PROVINCES);
    let jitter = row(&files, "landform.jitter");
    assert_eq!((jitter.min, jitter.max, jitter.step), (0.0, 0.8, 0.0001));
    assert_eq!(jitter.default, Some(Value::Number(0.65)));
    assert_eq!(row(&files, "world.size").value, None);
    assert!(row(&files, "towns.road_block").choices.contains(&"sand".into()));

    change(&mut files, &[set("water.level", "deep"), pin("a", [0, 0]), pin("a", [9, 9])]);
    assert_eq!(row(&files, "water.level").value, Some("deep".into()));
    let biomes = text(&files, "biomes.csv").replacen('#', "x", 1);
    put(&mut files, "biomes.csv", biomes);
    let Built { bytes: None, faults, .. } = build(files.folder(), false) else { panic!() };
    let [cell, level, name] = &faults[..] else { panic!("{faults:?}") };
    let place = (cell.table.as_deref(), cell.row, cell.column.as_deref());
    assert_eq!(place, (Some("biomes"), Some(2), Some("colour")));
    assert_eq!((level.key.as_deref(), level.section), (Some("water.level"), None));
    assert_eq!(level.message, "found \"deep\", expected a whole number from 2 to 255");
    assert_eq!(
        (name.key.as_deref(), name.section, name.index),
        (Some("pin.name"), Some(Section::Pin), Some(1))
    );
}

#[test]
fn a_link_holds_the_changed_settings_and_knows_when_that_is_not_all() {
    let mut files = preset_folder(PLANET);
    assert!(changed_settings(files.folder(), PLANET).is_empty());
    change(&mut files, &[set("landform.mountains", "12,5%"), set("world.size", [900, 700])]);
    let expected =
        [("landform.mountains", Value::Number(0.125)), ("world.size", [900, 700].into())];
    let expected = expected.map(|(key, value)| (key.to_owned(), Some(value)));
    assert_eq!(changed_settings(files.folder(), PLANET), expected.into());
    assert!(!differs_beyond_settings(files.folder(), PLANET));
    for more in [pin("a", [0, 0]), add(Section::Road, [("points", [[0, 0], [9, 9]].into())])] {
        let mut files = files.clone();
        change(&mut files, &[more]);
        assert!(differs_beyond_settings(files.folder(), PLANET));
    }
}

fn ramp(most: u16, opacity: impl Fn(u16) -> u8) -> Samples {
    let values = (0..32 * 16).map(|at| (u32::from(most) * at / 511) as u16).collect();
    Samples { width: 32, rows: 16, values, opacity: (0..32 * 16).map(opacity).collect() }
}

#[test]
fn samples_come_back_as_they_were_and_lie_where_the_outline_says() {
    let mut files = preset_folder(PLANET);
    let biomes = outline(files.folder()).biomes;
    let painted = ramp(biomes.len() as u16 - 1, |at| if at < 5 { 0 } else { 255 });
    for (section, samples) in [
        (Section::HeightImage, ramp(u16::MAX, |_| 255)),
        (Section::BiomeImage, painted),
        (Section::MoistureImage, ramp(u16::MAX, |at| at as u8)),
    ] {
        let (png, file) =
            (samples.write(section, &biomes).unwrap(), format!("{}.png", section.name()));
        assert_eq!(Samples::read(&png, section, &biomes).unwrap(), samples);
        put(&mut files, &file, png);
        change(
            &mut files,
            &[add(section, [("file", Value::Text(format!("./{file}"))), ("scale", 16.into())])],
        );
    }
    let (bytes, images) = (built(&files), outline(files.folder()).images);
    assert_eq!(Vec::from_iter(images.iter().map(|it| it.fade)), [85, 64, 85]);
    assert_eq!(images[0].file, "height_image.png");
    for (image, def) in images.iter().zip(Blueprint::parse(&bytes).unwrap().control_images().iter())
    {
        assert_eq!((image.origin, image.width, image.fade), ([def.x, def.z], def.width, def.fade));
    }

    let draft = build(files.folder(), true);
    assert!(draft.is_draft && draft.bytes.unwrap().len() < bytes.len());
    assert!(!build(preset_folder(PLANET).folder(), true).is_draft);

    let short = Samples { rows: 17, ..ramp(1, |_| 255) };
    assert!(short.write(Section::HeightImage, &[]).is_err());
    assert!(ramp(200, |_| 255).write(Section::BiomeImage, &biomes).is_err());
}

#[test]
fn a_painted_biome_stays_itself_when_its_colour_changes() {
    let (mut files, section) = (preset_folder(PLANET), Section::BiomeImage);
    let biomes = outline(files.folder()).biomes;
    let samples = ramp(biomes.len() as u16 - 1, |_| 255);
    put(&mut files, "a.png", samples.write(section, &biomes).unwrap());
    change(&mut files, &[add(section, [("file", "a.png".into())])]);
    let pink = TableEdit::Set { row: 4, column: 1, text: "#f0f".into() };
    files.apply(edit_table(files.folder(), "biomes", &[pink]).unwrap());
    let biomes = outline(files.folder()).biomes;
    assert_eq!(biomes[2].colour, "#ff00ff");
    assert_eq!(Samples::read(&files.0["a.png"], section, &biomes).unwrap(), samples);

    for text in ["", "pinkish", &biomes[0].colour] {
        let unfit = TableEdit::Set { row: 4, column: 1, text: text.into() };
        let refusal = edit_table(files.folder(), "biomes", &[unfit]).unwrap_err();
        assert!(refusal.to_string().contains("needs a colour of its own"), "{refusal}");
    }
    // A row that is still being typed has no colour yet.
    let unfinished = TableEdit::Paste { row: biomes.len() + 2, column: 0, text: "fen".into() };
    for edit in [unfinished, TableEdit::Set { row: 4, column: 1, text: "#0ff".into() }] {
        files.apply(edit_table(files.folder(), "biomes", &[edit]).unwrap());
    }
    let coloured = &outline(files.folder()).biomes[..biomes.len()];
    assert_eq!(Samples::read(&files.0["a.png"], section, coloured).unwrap(), samples);
}

#[test]
fn all_that_the_outline_offers_a_pin_builds() {
    let mut files = preset_folder(PLANET);
    let model = files.0["models/watchtower.txt"].clone();
    put(&mut files, "models/mine.txt", model);
    let names = outline(files.folder()).structures;
    assert!(names.len() > 3 && names.last().unwrap() == "mine.txt", "{names:?}");
    for (name, x) in names.iter().map(String::as_str).zip((0..).step_by(200)) {
        let values = [("name", name.into()), ("at", [x, 0].into()), ("structure", name.into())];
        change(&mut files, &[add(Section::Pin, values)]);
    }
    built(&files);
}
