use super::*;

#[test]
fn each_fault_is_named_with_its_place() {
    let pin = |name: &str| format!("[[pin]]\nname = '{name}'\nat = [1, 2]\n");
    let mut messages = String::new();
    for (file, old, new) in [
        ("zones.csv", "-0.2,0.3", "-0.2,0.25"),
        ("zones.csv", "-0.2,0.3", "-0.2,0.35"),
        ("zones.csv", "-0.2,0.3", "0.3,-0.2"),
        ("zones.csv", "swamp,land", "swmap,land"),
        ("biomes.csv", "swamp,", "Forest,"),
        ("biomes.csv", "#5d9a5a,grass", "#5d9a5a,gras"),
        ("biomes.csv", "#5d9a5a,grass", "#5d9a5a,water"),
        ("biomes.csv", "#5d9a5a", "green"),
        ("biomes.csv", "soil_depth", "soil_dept"),
        ("resources.csv", "bush,forest,0.35", "\n\nbush,forest,66%"),
        ("resources.csv", "0.28", "28"),
        ("resources.csv", "0.28", "0,28"),
        ("resources.csv", "0.28", "0.00001"),
        ("resources.csv", "log,leaves", "log,"),
        ("blocks.csv", "air,", "void,"),
        ("items.csv", "stick,64", "stick,640"),
        ("recipes.csv", "pickaxe,1", "pickaxe,2"),
        ("blueprint.toml", "[world]", "[wrold]"),
        ("blueprint.toml", "height = 64", "hieght = 64"),
        ("blueprint.toml", "height = 64", "height = 100"),
        ("blueprint.toml", "height = 64", "height = 99999999999999999999"),
        ("blueprint.toml", "height = 64", "height = 6,4"),
        ("blueprint.toml", "height = 64", "height = [64]"),
        ("blueprint.toml", "stone_block = \"stone\"", "stone_block = \"stnoe\""),
        ("blueprint.toml", "stone_block = \"stone\"", ""),
        ("blueprint.toml", "\"provinces\"", "\"province\""),
        ("blueprint.toml", "[world]", &(pin("a") + &pin("A") + "[world]")),
        ("blueprint.toml", "[world]", &(pin("a") + &pin("b") + "[world]")),
        ("blueprint.toml", "[world]", "[[height_image]]\nscale = 1e9\n[world]"),
        ("blueprint.toml", "[world]", "[[height_image]]\nfile = 'items.csv'\n[world]"),
        ("blueprint.toml", "rivers = false", "rivers = maybe"),
        ("blueprint.toml", "rivers = false", "rivers: no"),
        ("blueprint.toml", "rivers = false", "rivers ="),
        ("blueprint.toml", "rivers = false", "rivers = no\nrivers = yes"),
        ("blueprint.toml", "rivers = false", "// no rivers"),
        ("blueprint.toml", "rivers = false", "rivers = no, level = 3"),
        ("blueprint.toml", "stone_block = \"stone\"", "stone_block = \"stone"),
        ("blueprint.toml", "[water]", "[water"),
        ("blueprint.toml", "[caves]", "[water]\nrivers = no\n[caves]"),
        ("blueprint.toml", "[caves]", "[caves]\nrivers = no"),
        ("blueprint.toml", "[world]", "[[pin]]\nname = a\nat = [1, 2\n[world]"),
        ("blueprint.toml", "[world]", "[[pin]]\nname = a\nat = 1, 2\n[world]"),
        ("blueprint.toml", "[world]", "[number_columns]\nitems = [price]\n[world]"),
        ("blocks.csv", "solid,opaque", "sold,opake"),
        ("blocks.csv", "stone,", "#REF!,"),
        ("items.csv", "stick,64,", "stick,6,4,x"),
    ] {
        let folder = folder(PROVINCES);
        edit(&folder, file, |text| text.replacen(old, new, 1));
        messages += &format!("{new:?}\n    {}\n", refusal(&folder).replace('\n', "\n    "));
    }
    snapshot("blueprint_folder_errors", &messages);
}

#[test]
fn one_run_names_every_fault_and_none_that_only_follows() {
    let folder = folder(PROVINCES);
    for (file, old, new) in [
        ("blueprint.toml", "height = 64", "height = 100"),
        ("blueprint.toml", "rivers = false", "rivers: no"),
        ("blueprint.toml", "lowest = 1", "lowest = 40"),
        ("blueprint.toml", "cell_size = 12", "cell_size = 2"),
        ("blocks.csv", "yes,yes,no", "ja,yes,no"),
        ("biomes.csv", "#5d9a5a,grass,sand", "green,water,air"),
        ("zones.csv", "-0.2,0.3", "-0.2,0.25"),
        ("resources.csv", "bush,forest,0.35", "bush,forest,66%"),
        ("resources.csv", "0.28", "28"),
        ("items.csv", "stick,64", "stick,640"),
        ("recipes.csv", "pickaxe,1", "pickaxe,2"),
    ] {
        replace(&folder, file, old, new);
    }
    append(
        &folder,
        "resources.csv",
        "rose,froest,90%,object,log,,1,1\nfern,forest,1%,object,log,,0,40\n",
    );
    snapshot("blueprint_folder_many_errors", &refusal(&folder));
}

#[test]
fn a_table_that_is_empty_is_named_and_a_missing_one_brings_no_other_fault() {
    for (table, columns) in TABLES {
        let (folder, file) = (folder(PROVINCES), format!("{}.csv", table.name()));
        edit(&folder, &file, |_| columns.join(","));
        if [TableName::Zones, TableName::Biomes].contains(&table) {
            assert!(
                refusal(&folder).contains(&format!("{file}: the table needs at least one row"))
            );
        }
        folder.remove(&file);
        assert_eq!(refusal(&folder).lines().count(), 1, "{}", refusal(&folder));
    }
}

#[test]
fn the_list_of_faults_has_an_end() {
    let folder = folder(PROVINCES);
    append(&folder, "recipes.csv", &"nothing,1,no,a,b,c,d,e,f,g,h,i\n".repeat(2_000));
    assert_eq!(refusal(&folder).lines().count(), MAX_FAULTS);
    append(&folder, "blueprint.toml", &"what?\n".repeat(2_000));
    assert_eq!(refusal(&folder).lines().count(), MAX_FAULTS);
}

#[test]
fn values_that_are_no_toml_read_as_they_were_meant() {
    let built = |lines: &str| {
        let folder = folder(PROVINCES);
        for name in ["art/height.png", "art/terrain.png"] {
            let encoder = png::Encoder::new(folder.create(name), 1, 1);
            encoder.write_header().unwrap().write_image_data(&[name.len() as u8]).unwrap();
        }
        edit(&folder, "blueprint.toml", |text| {
            text.split("[caves]").next().unwrap().to_owned() + lines
        });
        build(folder.view()).unwrap_or_else(|error| panic!("{lines}: {error}"))
    };
    for (before, clean, typed) in [
        (
            "[caves]\n",
            "share = 0.4",
            &["share = 0,4", "share=40% # more", "share = .4", "share\u{a0}=\u{a0}0.4"][..],
        ),
        ("[caves]\n", "roof = 7", &["roof = 07", "  Roof = ７", "```toml\nroof = 7\n```"]),
        (
            "[[height_image]]\n",
            "file = 'art/height.png'",
            &[r#"file = "art\height.png""#, r"file = art\height.png", "file = “art/height.png”"],
        ),
        (
            "[[height_image]]\n",
            "file = 'art/terrain.png'",
            &[r#"file = "art\terrain.png""#, r#"file = "art\\terrain.png""#],
        ),
        (
            "[[pin]]\nat = [\n1,\n2]\n",
            "name = \"King's Inn\"\nkind = 'town'",
            &["name = King's Inn\r\nkind = Town", "name = „King's Inn“ # it's \nkind = town"],
        ),
        ("[[pin]]\nname = 'a'\n", "at = [-40, 8]", &["at = [−40, 08] # here"]),
    ] {
        let clean = built(&format!("{before}{clean}"));
        typed.iter().for_each(|line| assert!(built(&format!("{before}{line}")) == clean, "{line}"));
    }
    let folder = folder(presets::CONTINENT);
    replace(&folder, "blueprint.toml", "rivers = true", "rivers = no");
    replace(&folder, "blueprint.toml", "ocean_share = 0.36", "ocean share = 0,6");
    let bytes = build(folder.view()).unwrap();
    let expected =
        presets::SOURCES[0].settings.with(&[(Setting::Rivers, 0), (Setting::OceanShare, 6_000)]);
    assert_eq!(Blueprint::parse(&bytes).unwrap().settings(), expected);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(11),
        failure_persistence: None,
        ..Default::default()
    })]

    /// Stand-ins reach the core's check and the warnings, which have to bear them.
    #[test]
    fn a_folder_with_any_slips_builds_or_has_a_fault(
        slips in proptest::collection::vec((0..7usize, 0..9_000usize, 0..40usize, r#"[\[\]=,"'#\n\r\\a0-9 é“-]{0,3}"#), 1..8),
    ) {
        let folder = folder(PROVINCES);
        let files = own_files(folder.view());
        for (file, at, len, typed) in slips {
            let mut text = Vec::from_iter(folder.read(&files[file]).chars());
            let at = at % (text.len() + 1);
            text.splice(at..text.len().min(at + len / 8), typed.chars());
            folder.write(&files[file], String::from_iter(text));
        }
        match review(folder.view()).outcome {
            Ok(bytes) => assert!(Blueprint::parse(&bytes).is_ok()),
            Err(faults) => assert!(!faults.is_empty()),
        }
    }
}
