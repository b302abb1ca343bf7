use crate::Desk;

#[test]
fn seeds_are_printed_alone() {
    let desk = Desk::new();
    for (arguments, seed) in [
        ("hello␣world", "5852315785960663909"),
        ("一段没什么意义的文字 --hash fnv1a", "4395582750897440713"),
        ("--hash MURMUR3 hello␣world", "5998619086395760910"),
        ("-7", "-7"),
        ("␣007␣", "7"),
        ("1 --hash fnv1a", "-5808609649712063748"),
    ] {
        assert_eq!(desk.run(&format!("seed {arguments}")), format!("{seed}\n"));
    }
}

#[test]
fn what_is_located_is_on_the_map() {
    let desk = Desk::new();
    for (what, key, value) in [
        ("spawn", "terrain", "land"),
        ("river", "terrain", "river"),
        ("town", "feature", "town"),
        ("landmark", "feature", "landmark"),
        ("Grassland", "biome", "grassland"),
    ] {
        let [x, z] = desk.locate(&format!("--seed 7 {what} --near -3000,-40"));
        assert_eq!(desk.map(&format!("--seed 7 --origin {x},{z} --size 1x1"))[0][key], value);
    }
}

#[test]
fn the_seed_finder_gives_exactly_the_seeds_that_qualify() {
    let desk = Desk::new();
    let found = desk
        .run("find --preset patchwork --has beach:12,ocean --within 15 --seeds -5..15 --count 20");
    let mut expected = "seed,x,z,beach,ocean\n".to_owned();
    for seed in -5..15 {
        let world = format!("--seed {seed} --preset patchwork");
        let [x, z] = desk.locate(&format!("{world} spawn"));
        let [beach, ocean] = ["beach", "ocean"].map(|biome| {
            let [found_x, found_z] = desk.locate(&format!("{world} {biome} --near {x},{z}"));
            ((found_x - x) as f64).hypot((found_z - z) as f64)
        });
        if beach <= 12.0 && ocean <= 15.0 {
            expected += &format!("{seed},{x},{z},{beach:.0},{ocean:.0}\n");
        }
    }
    assert_eq!(found, expected);
    assert!((3..20).contains(&found.lines().count()), "some seeds pass and some fail");
}
