//! Models, the tables of structures and loot, and what pins build.

use super::*;
use terrella::Face;
use terrella::blueprint::presets::{CONTINENT, PLANET};
use terrella::blueprint::{Model, Placement, Side, TownSize, VoxelKind};

const HEADER: &str = "name,model,setting,spacing\n";
const HUT: &str = "// A hut.\n# = stone\nC = chest west \"ruin\"\nD = door\n\nlayer 1\n###\n#CD\n###\n\nlayer 2\n###\n#.D\n-##\n";

fn write(folder: &Scratch, file: &str, contents: impl AsRef<[u8]>) {
    folder.write(file, contents);
}

/// `planet` with one structure in place of its own.
fn with_model(file: &str, contents: impl AsRef<[u8]>) -> Scratch {
    let folder = folder(PLANET);
    write(&folder, "structures.csv", format!("{HEADER}hut,{file},wild,100\n"));
    write(&folder, file, contents);
    folder
}

fn built(folder: &Scratch) -> Blueprint<'static> {
    Blueprint::parse(build(folder.view()).unwrap().leak()).unwrap()
}

fn name_at(blueprint: Blueprint<'static>, model: Model, at: [u8; 3]) -> &'static str {
    let voxel = model.voxel(at).unwrap();
    if voxel.kind == VoxelKind::Keep { "keep" } else { blueprint.block(voxel.block).unwrap().name }
}

/// A file of one model, whose voxels are MagicaVoxel's x, y and z and a palette index.
fn vox(size: [u32; 3], voxels: &[[u8; 4]], colours: &[[u8; 4]]) -> Vec<u8> {
    let chunk = |id: &[u8], content: &[u8], children: &[u8]| {
        let lengths = [content, children].map(|part| (part.len() as u32).to_le_bytes());
        [id, lengths.as_flattened(), content, children].concat()
    };
    let mut palette = colours.to_vec();
    palette.resize(256, [0; 4]);
    let children = [
        chunk(b"SIZE", size.map(u32::to_le_bytes).as_flattened(), &[]),
        chunk(
            b"XYZI",
            &[&(voxels.len() as u32).to_le_bytes(), voxels.as_flattened()].concat(),
            &[],
        ),
        chunk(b"RGBA", palette.as_flattened(), &[]),
    ];
    [&b"VOX "[..], &150u32.to_le_bytes(), &chunk(b"MAIN", &[], &children.concat())].concat()
}

#[test]
fn a_text_model_has_its_north_at_the_top_and_its_front_at_its_door() {
    let blueprint = built(&with_model("hut.txt", HUT));
    let model = blueprint.places().model(0).unwrap();
    assert_eq!((model.size(), model.front(), model.door()), ([3, 2, 3], Side::East, [2, 1]));
    let names =
        [[1, 0, 1], [1, 1, 1], [0, 1, 2], [0, 1, 0]].map(|at| name_at(blueprint, model, at));
    assert_eq!(names, ["chest", "air", "keep", "stone"]);
    let [chest, door] = [1, 2].map(|x| model.voxel([x, 0, 1]).unwrap());
    assert_eq!((chest.facing, chest.text), (Some(Face::West), "ruin"));
    assert_eq!((door.kind, door.facing), (VoxelKind::Door, Some(Face::East)));
}

#[test]
fn a_text_model_builds_the_same_however_it_is_typed() {
    let clean = build(with_model("hut.txt", HUT).view()).unwrap();
    let utf16 = Vec::from_iter(format!("\u{feff}{HUT}").encode_utf16().flat_map(u16::to_le_bytes));
    let spaced = HUT.replace("###", "  # # # ").replace("#CD", "#\tC\tD").replace(" = ", ": ");
    let loud = HUT
        .replace("layer", "LAYER")
        .replace("stone", "Stone")
        .replace("west \"ruin\"", "West “Ruin”");
    for typed in [
        utf16,
        spaced.into(),
        loud.into(),
        HUT.replace('\n', "\r\n").into(),
        HUT.replace('\n', "\r").into(),
    ] {
        assert!(
            build(with_model("hut.txt", &typed).view()).unwrap() == clean,
            "{}",
            String::from_utf8_lossy(&typed)
        );
    }
}

#[test]
fn a_voxel_takes_the_nearest_colour_unless_the_table_says_otherwise() {
    // Stone at the south-west, and east of it a pillar of planks with a gap.
    let voxels = [[0, 0, 0, 1], [1, 0, 0, 2], [1, 0, 2, 2], [0, 1, 0, 3]];
    let colours = [[0x8b, 0x8e, 0x93, 255], [0xbf, 0x9b, 0x5f, 255], [255, 0, 255, 255]];
    let folder = with_model("hut.vox", vox([2, 2, 3], &voxels, &colours));
    let names = |folder| {
        let blueprint = built(folder);
        let spots = [[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1], [0, 0, 0]];
        spots.map(|at| name_at(blueprint, blueprint.places().model(0).unwrap(), at))
    };
    assert_eq!(names(&folder), ["stone", "planks", "air", "keep", "flower"]);
    let table = "Colour;Block;Model\n#ff00ff;chest;\n1;glass;hut.vox\n1;wool;\n2;brick;other\nenclosed;keep;\n";
    write(&folder, "voxels.csv", table);
    assert_eq!(names(&folder), ["glass", "planks", "keep", "keep", "chest"]);
}

#[test]
fn a_fault_of_a_model_or_a_row_is_named_where_it_lies() {
    let huge = format!("layer\n{}", ".".repeat(129));
    for (file, contents, cause) in [
        (
            "a.txt",
            HUT.replace("#CD", "#XD"),
            "a.txt, line 8, column 2: the legend, above the first layer, lacks the symbol `X`",
        ),
        (
            "a.txt",
            HUT.replace("#.D", "# D"),
            "line 13, column 1: the row has 2 symbols, and the first has 3",
        ),
        ("a.txt", HUT.replace("-##\n", ""), "has 2 rows, and the first has 3"),
        ("a.txt", HUT.replace("stone", "stoen"), "a.txt, line 2"),
        (
            "a.txt",
            HUT.replace("ruin", "riun"),
            "structures.csv, row 2, column `model`: there is no such entry in loot",
        ),
        ("a.txt", String::new(), "a line `layer`"),
        ("a.txt", huge, "over the limit of 128 blocks on a side"),
        ("a.vox", "VOX nonsense".into(), "a.vox: "),
    ] {
        let refusal = refusal(&with_model(file, contents));
        assert!(refusal.contains(cause) && refusal.lines().count() == 1, "{refusal}");
    }
    let folder = with_model("hut.txt", HUT);
    for (row, cause) in [
        ("hut,shack.txt,wild,100", "column `model`"),
        ("hut,hut.txt,wood,100", "column `setting`"),
        ("hut,hut.txt,wild,", "column `spacing`"),
    ] {
        write(&folder, "structures.csv", format!("{HEADER}{row}\n"));
        let refusal = refusal(&folder);
        assert!(refusal.contains(cause) && refusal.lines().count() == 1, "{refusal}");
    }
}

#[test]
fn a_dungeon_that_cannot_be_walked_is_refused() {
    for (file, old, new, cause) in [
        ("dungeon_tomb.txt", "XXX", "XsX", Some("has to fill the middle of that side")),
        ("dungeon_vault.txt", "T", ".", None),
        ("dungeon_stairs.txt", "=", ".", Some("with 1 flights of stairs")),
        ("dungeon_gate.txt", ".O.", "sss", Some("with 0 flights")),
    ] {
        let folder = folder(PLANET);
        edit(&folder, &format!("models/{file}"), |text| {
            let (legend, layers) = text.split_once("layer 0").unwrap();
            format!("{legend}layer 0{}", layers.replace(old, new))
        });
        match cause {
            Some(cause) => assert!(refusal(&folder).contains(cause), "{}", refusal(&folder)),
            None => assert!(build(folder.view()).is_ok(), "{file}"),
        }
    }
    let folder = folder(PLANET);
    edit(&folder, "models/dungeon_vault.txt", |text| {
        let (before, ceiling) = text.split_once("layer 4").unwrap();
        format!("{before}layer 4{}", ceiling.replacen('*', "T", 1))
    });
    assert!(refusal(&folder).contains("the chest at 4,4,3"), "{}", refusal(&folder));
}

#[test]
fn pins_take_a_size_a_structure_and_the_spawn() {
    let folder = folder(PLANET);
    write(&folder, "keep.txt", HUT);
    let pins = "[[pin]]\nname = 'Hold'\nat = [0, 0]\nsize = 'Capital'\nstructure = 'keep.txt'\nfacing = 'north'\nsink = 1\n\
        [[pin]]\nname = 'start'\nat = [90, 0]\nkind = 'spawn'\n[[pin]]\nname = 'Deep'\nat = [300, 0]\nstructure = 'dungeon'\n";
    append(&folder, "blueprint.toml", pins);
    let blueprint = built(&folder);
    let (places, pin) = (blueprint.places(), |row| blueprint.places().pins().get(row).unwrap());
    let structure = |row| places.structures().get(pin(row).structure.unwrap().into()).unwrap();
    assert_eq!(
        (blueprint.pins().get(0).unwrap().kind, pin(0).size),
        (CellKind::Town, TownSize::Capital)
    );
    assert_eq!(
        (structure(0).name, structure(0).sink, pin(0).facing),
        ("keep", 1, Some(Side::North))
    );
    assert!(pin(1).is_spawn && structure(2).placement == Placement::Entrance);
    assert!(source_files(folder.view()).contains(&"keep.txt".into()));

    replace(&folder, "blueprint.toml", "sink = 1", "sink = 3");
    assert!(
        refusal(&folder).contains("key `pin.sink`: the value must be from 0 to 2"),
        "{}",
        refusal(&folder)
    );
}

#[test]
fn the_first_edition_has_no_structures_and_the_second_has_houses_without_a_table() {
    let folder = folder(CONTINENT);
    write(&folder, "loot.csv", "a table of the designer's own");
    assert_eq!(build(folder.view()).unwrap(), CONTINENT.blueprint().definition());
    append(&folder, "blueprint.toml", "[[pin]]\nname = 'a'\nat = [0, 0]\nsize = 'town'\n");
    assert!(refusal(&folder).contains("needs `edition = 2`"));

    folder.remove("loot.csv");
    replace(&folder, "blueprint.toml", "[world]\n", "edition = 2\n[world]\n");
    let placements =
        Vec::from_iter(built(&folder).places().structures().iter().map(|row| row.placement));
    assert!(placements.contains(&Placement::House) && placements.contains(&Placement::Sign));
}

#[test]
fn loot_that_no_chest_holds_is_warned_of_once() {
    let folder = folder(PLANET);
    assert_eq!(review(folder.view()).warnings, []);
    append(&folder, "loot.csv", "hoem,bread,,1,3\nhoem,coin,,1,3\n");
    let [warning] = &review(folder.view()).warnings[..] else { panic!("not one warning") };
    assert!(warning.text.starts_with("no chest will hold the loot `hoem`"), "{warning}");
}
