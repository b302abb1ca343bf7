use super::*;
use proptest::{collection::vec, prelude::*};

fn edited(before: &str, edits: &[Edit]) -> String {
    let mut files = Memory([(TOML.to_owned(), before.into())].into());
    change(&mut files, edits);
    text(&files, TOML)
}

fn unset(key: &str) -> Edit {
    Edit::Set { key: key.into(), value: None }
}

fn of_pin(index: usize, key: &str, value: Option<Value>) -> Edit {
    Edit::Change { section: Section::Pin, index, values: [(key.into(), value)].into() }
}

#[test]
fn a_setting_changes_in_place_however_the_file_was_typed() {
    for (before, after) in [
        ("[water]\n# why\nlevel  = 3  # low\n", "[water]\n# why\nlevel  = 40  # low\n"),
        ("\u{feff}[Water]\r\nLevel=3\r\nrivers = no", "\u{feff}[Water]\r\nLevel=40\r\nrivers = no"),
        ("[water]\nlevel = „3 # 4“ # é\nwhat?\n", "[water]\nlevel = 40 # é\nwhat?\n"),
        ("[water]\r level\u{a0}= 03\r", "[water]\r level\u{a0}= 40\r"),
        (
            "[water]\nrivers = no # dry\n\n[caves]",
            "[water]\nrivers = no # dry\nlevel = 40\n\n[caves]",
        ),
        ("[water]\n# What.\n# level = 3\n", "[water]\n# What.\n# level = 3\nlevel = 40\n"),
        ("water = { level = 3 } # a", "water = { level = 40 } # a"),
        ("water = { rivers = true }", "water = { rivers = true, level = 40 }"),
        ("water.rivers = true\n[caves]\n", "water.rivers = true\nwater.level = 40\n[caves]\n"),
        ("# a\r\n[caves]", "# a\r\n[caves]\r\n\r\n[water]\r\nlevel = 40\r\n"),
    ] {
        assert_eq!(edited(before, &[set("water.level", 40)]), after);
    }
    assert_eq!(edited("# a\n\n[water]\n", &[set("edition", 2)]), "# a\nedition = 2\n\n[water]\n");
    let typed = [set("caves.share", "40 %"), set("caves.roof", "\"\n[a]")];
    assert_eq!(edited("[caves]\n", &typed), "[caves]\nshare = 0.4\nroof = \"\\\"\\n[a]\"\n");
    let sized = "[world]\n# a\nsize = [\n  64, 64\n] # b\nheight = 64\n";
    assert_eq!(edited(sized, &[unset("world.size"), unset("world.height")]), "[world]\n# a\n# b\n");
}

#[test]
fn the_notes_inside_a_list_outlive_its_items() {
    let before = "[world]\nsize = [\n  64, # it's wide\n  64, # deep\n] # both\n";
    let after = "[world]\nsize = [\n  # it's wide\n  # deep\n  96, 32] # both\n";
    assert_eq!(edited(before, &[set("world.size", [96, 32])]), after);
    assert_eq!(edited(after, &[set("world.size", [96, 32])]), after);
}

#[test]
fn a_file_in_utf_16_is_edited_too() {
    let bytes = "\u{feff}[water] # 水\nlevel = 3".encode_utf16().flat_map(u16::to_le_bytes);
    let mut files = Memory([(TOML.to_owned(), bytes.collect())].into());
    change(&mut files, &[set("water.level", 4)]);
    assert_eq!(text(&files, TOML), "\u{feff}[water] # 水\nlevel = 4");
}

#[test]
fn pins_are_added_moved_and_removed_in_every_form() {
    let (section, b) = (Section::Pin, pin("b", [3, 4]));
    for before in [
        "[[Pin]] # first\nname = a\nat = [1, 2]\n\n# last\n",
        "[pin]\nname = 'a'\nat = [1, 2]",
        "pin = [{ name = 'a', at = [1, 2] }]\n",
        "pin = { name = 'a', at = [1, 2] }\n",
        "pin.name = 'a'\npin.at = [1, 2]\n[water]\n",
    ] {
        let pins = |edits: &[Edit]| {
            let files = Memory([(TOML.to_owned(), edited(before, edits))].into());
            let faults = build(files.folder(), true).faults;
            assert!(faults.iter().all(|it| it.line.is_none()), "{files:?} {faults:?}");
            let pins = outline(files.folder()).pins.into_iter();
            Vec::from_iter(pins.map(|it| format!("{} {:?} {}", it.name, it.at, it.kind))).join("; ")
        };
        let town = of_pin(0, "kind", Some("town".into()));
        assert_eq!(pins(&[town.clone(), of_pin(0, "kind", None)]), "a [1, 2] keep");
        let moved = [b.clone(), Edit::Move { section, index: 1, to: 0 }, town];
        assert_eq!(pins(&moved), "b [3, 4] town; a [1, 2] keep");
        assert_eq!(pins(&[b.clone(), Edit::Remove { section, index: 0 }]), "b [3, 4] keep");
        assert_eq!(pins(&[Edit::Remove { section, index: 0 }, b.clone()]), "b [3, 4] keep");
    }
}

#[test]
fn what_is_added_and_taken_back_leaves_the_same_bytes() {
    let mut files = preset_folder(PLANET);
    change(&mut files, &[pin("a", [0, 0]), pin("b", [9, 9]), set("world.size", [900, 700])]);
    assert!(text(&files, TOML).ends_with("\n\n[[pin]]\nname = \"b\"\nat = [9, 9]\n"));
    built(&files);
    let remove = Edit::Remove { section: Section::Pin, index: 0 };
    change(&mut files, &[remove.clone(), remove, unset("world.size")]);
    assert_eq!(text(&files, TOML), text(&preset_folder(PLANET), TOML));
}

#[test]
fn an_edit_of_what_is_not_there_is_refused() {
    let files = preset_folder(PLANET);
    let refusal =
        |wrong| edit(files.folder(), &[set("water.level", 9), wrong]).unwrap_err().to_string();
    assert!(refusal(set("water.levle", 3)).ends_with("did you mean `water.level`?"));
    assert!(refusal(add(Section::Road, [("a\n[b]", 1.into())])).contains("unknown key"));
    assert!(refusal(pin(&"a".repeat(1 << 20), [0, 0])).ends_with("over the limit of 1 MiB"));
    assert!(refusal(of_pin(2, "at", None)).ends_with("[[pin]] number 3 is missing"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_file_with_any_slips_takes_any_edit_and_keeps_its_comments(
        slips in vec((0..300usize, r#"[\[\]{}=,."'#\n\ra0 é“]{0,2}"#), 0..4),
        choice in 0..7usize,
    ) {
        let mut typed = Vec::from_iter(
            "# one\nedition = 2\ncaves.roof = 3\n[Water]\nlevel = 0,5 # é\nriver width = „4“\n# two\n\
             [[pin]]\nname = King's Inn\nat = [−1, 2]\n# three\n[[pin]]\nat = [\n1,\n2]\n".chars(),
        );
        for (at, slip) in slips {
            let at = at % typed.len();
            typed.splice(at..at, slip.chars());
        }
        let (before, section) = (String::from_iter(typed), Section::Pin);
        let edits = [
            set("water.level", 7),
            set("caves.share", 0),
            unset("water.river_width"),
            pin("new", [0, 0]),
            of_pin(1, "at", Some([5, 5].into())),
            Edit::Remove { section, index: 0 },
            Edit::Move { section, index: 0, to: 1 },
        ];
        let mut files = Memory([(TOML.to_owned(), before.clone().into())].into());
        if let Ok(changes) = edit(files.folder(), &edits[choice..=choice]) {
            files.apply(changes);
        }
        let after = text(&files, TOML);
        for comment in ["# one\n", "\n# three\n[[pin]]\n"].into_iter().filter(|it| before.contains(it)) {
            let line = comment.trim().lines().next().unwrap();
            prop_assert!(after.contains(line), "{before:?} {after:?}");
        }
    }
}
