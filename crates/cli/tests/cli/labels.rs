//! Names on PNG maps.

use crate::{Desk, Picture};

/// The pixels in which two pictures differ.
fn changed(one: &Picture, other: &Picture) -> Vec<[usize; 2]> {
    let all = (0..one.size[1]).flat_map(|y| (0..one.size[0]).map(move |x| [x, y]));
    all.filter(|&[x, y]| one.pixel(x, y) != other.pixel(x, y)).collect()
}

/// The pixels that the labels of these pins change, and what is said of them.
fn labelled(pins: &[(&str, [i32; 2])], more: &str) -> (Vec<[usize; 2]>, String) {
    let desk = Desk::new();
    desk.run("blueprint new mine --preset classic");
    let pins = pins.iter().map(|(name, at)| format!("[[pin]]\nname = \"{name}\"\nat = {at:?}\n"));
    desk.write("mine/blueprint.toml", desk.read("mine/blueprint.toml") + &String::from_iter(pins));
    desk.write("own.ttf", dejavu::serif::regular());
    let map = "map --seed 7 --blueprint mine --origin 0,0 --size 160x60";
    desk.run(&format!("{map} -o plain.png"));
    let notes = desk.notes(&format!("{map} --labels{more} -o named.png"));
    (changed(&desk.picture("plain.png"), &desk.picture("named.png")), notes)
}

#[test]
fn a_label_stays_on_the_map_and_gives_way_to_an_earlier_one() {
    let (alone, notes) = labelled(&[("Новгород", [150, 30])], "");
    assert!(alone.len() > 300 && notes.is_empty(), "{notes}");
    assert!(alone.iter().all(|&[x, y]| (60..147).contains(&x) && (18..42).contains(&y)));

    let (later, _) = labelled(&[("Αθήνα", [66, 30])], "");
    assert!(later.iter().any(|pixel| alone.contains(pixel)));
    let (both, _) = labelled(&[("Новгород", [150, 30]), ("Αθήνα", [66, 30])], "");
    let moved = Vec::from_iter(both.iter().filter(|pixel| !alone.contains(pixel)));
    assert!(moved.len() > 200 && moved.iter().all(|pixel| pixel[0] < 66));
}

#[test]
fn a_letter_that_no_font_has_is_named_and_an_own_font_comes_first() {
    let (pixels, notes) = labelled(&[("首都", [20, 30])], "");
    assert!(
        pixels.is_empty() && notes.contains("首 (U+9996)") && notes.contains("--font"),
        "{notes}"
    );
    let pin = &[("Keep", [20, 30])];
    assert_ne!(labelled(pin, " --font own.ttf").0, labelled(pin, "").0);

    let desk = Desk::new();
    desk.write("text.ttf", "no font");
    desk.refuses("map --seed 7 --labels --font text.ttf -o map.png", "not a TrueType");
    desk.refuses("map --seed 7 --labels -o map.csv", "needs -o with a .png");
    desk.refuses("map --seed 7 --labels --step 257 -o map.png", "at most 256");
}

#[test]
fn a_town_is_labelled_and_listed_with_the_rivers_ranges_and_seas() {
    let desk = Desk::new();
    let listed = desk.run("places --seed 7 --preset planet --size 7000x7000");
    let rows = Vec::from_iter(listed.lines().map(|line| Vec::from_iter(line.split(','))));
    let first = |kind: &str| rows.iter().find(|row| row[3] == kind).expect(kind);
    assert!(["river", "range", "sea"].map(first).iter().all(|row| row[4].contains(' ')));

    let [x, z] = [0, 2].map(|axis| first("town")[axis].parse::<i32>().unwrap());
    let map = format!("map --seed 7 --preset planet --origin {},{} --size 200x38", x - 20, z - 19);
    desk.run(&format!("{map} -o plain.png"));
    desk.run(&format!("{map} --labels -o named.png"));
    let pixels = changed(&desk.picture("plain.png"), &desk.picture("named.png"));
    assert!(pixels.contains(&[20, 19]) && pixels.contains(&[30, 19]));
    desk.run(&format!("{map} -o level.tmj"));
    assert!(desk.read("level.tmj").contains(&format!("\"name\":\"{}\"", first("town")[4])));
}

#[test]
fn a_planets_map_names_its_land_without_hiding_it() {
    let desk = Desk::new();
    let map = "map --seed 7 --preset planet --size 9600x9600 --step 32";
    desk.run(&format!("{map} -o plain.png"));
    desk.run(&format!("{map} --labels -o named.png"));
    let share = changed(&desk.picture("plain.png"), &desk.picture("named.png")).len() / (300 * 3);
    assert!((3..30).contains(&share), "{share} %");
}
