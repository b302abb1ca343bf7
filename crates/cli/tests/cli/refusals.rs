use crate::Desk;

#[test]
fn a_bad_command_names_its_cause_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("old.png", "a file that was here before");
    desk.run("blueprint new mine");
    for (line, cause) in [
        ("seed ␣", "the seed is empty"),
        ("seed --bogus", "--bogus"),
        ("seed a --hash sha1", "sha1"),
        ("map -o old.png", "--seed"),
        ("map --seed ␣ -o old.png", "the seed is empty"),
        ("map --seed 1 --sise 4x4 -o old.png", "--size"),
        ("map --seed 1 --preset clasic -o old.png", "classic"),
        ("map --seed 1 --preset cells --blueprint mine -o old.png", "cannot be used with"),
        ("map --seed 1 --size 0x4 -o old.png", "from 1"),
        ("map --seed 1 --size -4x4 -o old.png", "from 1"),
        ("map --seed 1 --size 100000x1 -o old.png", "--step 2"),
        ("map --seed 1 --size 60000x60000 -o new.glb", "4 GiB"),
        ("map --seed 1 --origin 5 -o old.png", "two whole numbers"),
        ("map --seed 1 --origin -1073741825,0 -o old.png", "outside the world"),
        ("map --seed 1 --origin 0,4294967296 -o old.png", "outside the world"),
        ("map --seed 1 --origin 1073741824,0 --size 2x1 -o old.png", "outside the world"),
        ("map --seed 1 --step 0 -o old.png", "--step"),
        ("map --seed 1 --scale 0 -o old.png", "--scale"),
        ("map --seed 1 --layer height -o new.csv", "--layer"),
        ("map --seed 1 --watch -o old.png", "--blueprint"),
        ("map --seed 1 -o new.jpg", ".jpg; use .txt, .png"),
        ("map --seed 1 -o nowhere/new.png", "nowhere"),
        ("map --seed 1 --blueprint nowhere -o old.png", "nowhere"),
        ("map --seed 1 --blueprint old.png -o new.png", "old.png: expected a blueprint"),
        ("map --seed 1 --blueprint mine -o mine/biomes.csv", "is an input"),
        ("blocks --seed 1 -o old.png", "use .csv, .glb"),
        ("blocks --seed 1 --origin 0,1073741824 --size 1x2", "outside the world"),
        ("locate --seed 1 tiaga", "did you mean `taiga`?"),
        ("locate --seed 1 --preset classic town", "not found within 4096 blocks"),
        ("find --has town:far", "a distance"),
        ("find --preset classic --has town --seeds 0..3", "no seed in 0..3"),
        ("blueprint new mine", "exists already"),
        ("blueprint check .", "blueprint.toml is missing"),
        ("blueprint build mine -o mine/blueprint.toml", "is an input"),
    ] {
        desk.refuses(line, cause);
    }
}

#[test]
fn help_version_and_completions() {
    let desk = Desk::new();
    assert_eq!(desk.run("--version").trim(), format!("terrella {}", env!("CARGO_PKG_VERSION")));
    for command in ["", "seed ", "map ", "blocks ", "locate ", "find ", "blueprint ", "save "] {
        assert!(
            desk.run(&format!("{command}--help")).contains("Examples:\n  terrella "),
            "{command}"
        );
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(desk.run(&format!("completions {shell}")).contains("origin"), "{shell}");
    }
}
