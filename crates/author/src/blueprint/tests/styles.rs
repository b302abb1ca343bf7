use super::*;
use terrella::BlockShape;

/// Gives the blocks table more columns, and more rows that have cells in them.
fn with_blocks(headings: &str, rows: &str) -> Scratch {
    let folder = folder(PROVINCES);
    replace(&folder, "blocks.csv", "entity\n", &format!("entity,{headings}\n"));
    append(&folder, "blocks.csv", &format!("{rows}\n"));
    folder
}

#[test]
fn any_of_the_optional_columns_is_read_as_it_is_typed() {
    let folder = with_blocks(
        "Texture Top,Swings To,LIGHT,Shape",
        "Gate,#123456,yes,no,no,,,bars,gate_ajar,3.0,Door\ngate ajar,#123456,no,no,no,,,,GATE,,open door\n",
    );
    let bytes = build(folder.view()).unwrap();
    let blueprint = Blueprint::parse(&bytes).unwrap();
    let gate = blueprint.block_id("Gate").unwrap();
    let style = blueprint.block_style(gate);
    assert_eq!((style.light, style.shape), (3, BlockShape::Door));
    assert_eq!(style.swings_to, blueprint.block_id("gate ajar"));
    assert_eq!(blueprint.block_textures(gate).unwrap().all(), ["bars", "Gate", "Gate"]);
    assert_eq!(with_settings(blueprint, blueprint.settings()).unwrap(), bytes);

    let unused = with_blocks("light,shape,blended", "\n");
    assert_eq!(build(unused.view()).unwrap(), PROVINCES.blueprint().definition());
}

#[test]
fn a_faulty_style_is_named_with_its_cell() {
    for (cells, message) in [
        ("no,no,,,16", "column `light`: found \"16\""),
        ("no,no,,,,stair", "column `shape`: unknown shape \"stair\""),
        ("yes,no,,,,slab", "column `shape`: only a cube can be opaque or liquid"),
        ("yes,no,,,,,yes", "column `blended`: an opaque block cannot be blended"),
        ("no,no,,,,door", "column `swings_to`: a `door` and an `open_door` name each other"),
    ] {
        let folder = with_blocks("light,shape,blended", &format!("odd,#123456,yes,{cells}\n"));
        // To the first edition, such a column is the designer's own.
        let Review { outcome, warnings } = review(folder.view());
        assert!(outcome.is_ok() && lines(&warnings).contains(message), "{warnings:?}");
        replace(&folder, "blueprint.toml", "[world]\n", "edition = 2\n[world]\n");
        let refusal = refusal(&folder);
        assert!(refusal.starts_with(&format!("blocks.csv, row 23, {message}")), "{refusal}");
        assert_eq!(refusal.lines().count(), 1, "{refusal}");
    }
}
