use super::*;
use png::{BitDepth, ColorType};
use presets::CONTINENT;

/// The warnings of a folder that has to build.
fn warnings_of(folder: &Scratch) -> String {
    let Review { outcome, warnings } = review(folder.view());
    outcome.unwrap();
    lines(&warnings)
}

/// Adds an image that is one row of four pixels.
fn add_image(folder: &Scratch, section: &str, colour: ColorType, depth: BitDepth, bytes: &[u8]) {
    let mut encoder = png::Encoder::new(folder.create("a.png"), 4, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    replace(
        folder,
        "blueprint.toml",
        "[world]",
        &format!("[[{section}]]\nfile = 'a.png'\n[world]"),
    );
}

fn add_heights(folder: &Scratch, levels: [u16; 4]) {
    let bytes = levels.map(u16::to_be_bytes).concat();
    add_image(folder, "height_image", ColorType::Grayscale, BitDepth::Sixteen, &bytes);
}

fn add_paint(folder: &Scratch, pixels: [u32; 4]) {
    let bytes = pixels.map(u32::to_be_bytes).concat();
    add_image(folder, "biome_image", ColorType::Rgba, BitDepth::Eight, &bytes);
}

fn set(folder: &Scratch, old: &str, new: &str) {
    replace(folder, "blueprint.toml", &format!("\n{old}"), &format!("\n{new}"));
}

const GROVE: &str = "grove,#e8a8c0,grass,sand,dirt,3,0\n";
const PINK: u32 = 0xe8a8c0ff;
const GROVE_TREE: &str = "cherry,grove,1%,slim_tree,log,leaves,4,6\n";

type Change<'a> = &'a dyn Fn(&Scratch);

#[test]
fn each_warning_says_what_will_happen_and_how_to_mend_it() {
    let cases: [(Preset, Change); 15] = [
        (CONTINENT, &|it| append(it, "resources.csv", "kelp,ocean,5%,object,leaves,,1,2\n")),
        (CONTINENT, &|it| {
            append(it, "biomes.csv", GROVE);
            append(it, "resources.csv", GROVE_TREE);
        }),
        (presets::CLASSIC, &|it| set(it, "temperature = true", "temperature = false")),
        (CONTINENT, &|it| set(it, "relief = 52", "relief = 58")),
        (CONTINENT, &|it| set(it, "relief = 52", "relief = 100")),
        (PROVINCES, &|it| {
            set(it, "relief = 52", "relief = 200");
            add_heights(it, [0, 0, 0, 32_768]);
        }),
        (CONTINENT, &|it| set(it, "level = 18", "level = 62")),
        (CONTINENT, &|it| set(it, "radius = 19", "radius = 40")),
        (PROVINCES, &|it| {
            append(it, "blueprint.toml", "[[pin]]\nname = 'a'\nat = [0, 0]\nkind = 'town'")
        }),
        (CONTINENT, &|it| {
            append(it, "biomes.csv", &(GROVE.to_owned() + &GROVE.replace("grove", "orchard")));
            add_paint(it, [PINK; 4]);
        }),
        (CONTINENT, &|it| add_paint(it, [0xff0000ff, 0xff0000ff, 0xffffffff, 0])),
        (CONTINENT, &|it| add_paint(it, [0; 4])),
        (CONTINENT, &|it| add_heights(it, [0, 90, 200, 255])),
        (CONTINENT, &|it| add_heights(it, [0, 900, 2_000, 8_848])),
        (CONTINENT, &|it| append(it, "resources.csv", "Tree,snow,1%,slim_tree,log,leaves,4,6\n")),
    ];
    let mut messages = String::new();
    for (preset, change) in cases {
        let folder = folder(preset);
        change(&folder);
        let warnings = warnings_of(&folder);
        assert!(!warnings.is_empty(), "none after:\n{messages}");
        messages += &format!("{warnings}\n\n");
    }
    snapshot("blueprint_folder_warnings", &messages);
}

#[test]
fn presets_and_what_comes_out_as_it_reads_get_no_warning() {
    for preset in presets::ALL {
        assert_eq!(warnings_of(&folder(preset)), "", "{}", preset.name());
    }
    let changes: [Change; 8] = [
        &|it| append(it, "resources.csv", "nodule,ocean,5%,vein,stone,,1,2\n"),
        &|it| {
            append(it, "biomes.csv", GROVE);
            append(it, "resources.csv", GROVE_TREE);
            add_paint(it, [PINK, PINK + 0x200, 0xff0000ff, 0]);
        },
        &|it| append(it, "biomes.csv", &(GROVE.to_owned() + &GROVE.replace("grove", "orchard"))),
        // These three are as their warnings advise.
        &|it| set(it, "relief = 52", "relief = 56"),
        &|it| {
            set(it, "relief = 52", "relief = 100");
            set(it, "highest = 60", "highest = 104");
            set(it, "height = 64", "height = 128");
        },
        &|it| {
            set(it, "radius = 19", "radius = 40");
            set(it, "cell_size = 32", "cell_size = 67");
        },
        &|it| add_heights(it, [0, 9_000, 20_000, 60_000]),
        &|it| add_heights(it, [20_000; 4]),
    ];
    for change in changes {
        let folder = folder(CONTINENT);
        change(&folder);
        assert_eq!(warnings_of(&folder), "");
    }
}

#[test]
fn warnings_come_beside_faults_unless_they_rest_on_one() {
    let folder = folder(CONTINENT);
    set(&folder, "radius = 19", "radius = 40");
    replace(&folder, "items.csv", "stick,64", "stick,640");
    assert_eq!(review(folder.view()).warnings.len(), 1);
    set(&folder, "cell_size = 32", "cell_size = 8O");
    assert_eq!(review(folder.view()).warnings, []);
}
