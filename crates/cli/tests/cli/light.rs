//! `terrella blocks --light`.

use crate::Desk;
use std::fmt::Write;

#[test]
fn light_is_listed_for_every_block_and_comes_from_outside_the_area_too() {
    let desk = Desk::new();
    // A sealed gallery deep in the rock, with a lantern in the chunk west of the area.
    let mut edits = String::from("x,y,z,block\n");
    for (x, y, z) in (0..26 * 9).map(|n| (n / 9 - 15, 1 + n % 3, 4 + n / 3 % 3)) {
        let block = match (x, y, z) {
            (-13, 2, 5) => "lantern",
            (-14..10, 2, 5) => "air",
            _ => "stone",
        };
        writeln!(edits, "{x},{y},{z},{block}").unwrap();
    }
    std::fs::write(desk.path("edits.csv"), edits).unwrap();
    desk.run("save new game.sav --seed 7 --preset planet");
    desk.run("save edit game.sav edits.csv");

    let lit = desk.run("blocks --save game.sav --origin 0,5 --size 3x1 --light");
    let rows: Vec<_> = lit.lines().collect();
    assert_eq!((rows[0], rows.len()), ("x,y,z,block,sky,lamp", 1 + 3 * 128));
    let at_height = |y: usize| [0, 1, 2].map(|x| rows[1 + x * 128 + y]);
    assert_eq!(at_height(2), ["0,2,5,air,0,2", "1,2,5,air,0,1", "2,2,5,air,0,0"]);
    assert_eq!([at_height(1)[0], at_height(127)[2]], ["0,1,5,stone,0,0", "2,127,5,air,15,0"]);

    let without_light = |row: &&str| row.rsplitn(3, ',').last().unwrap().to_owned();
    let solid = rows.iter().map(without_light).filter(|row| !row.ends_with(",air"));
    assert!(solid.eq(desk.run("blocks --save game.sav --origin 0,5 --size 3x1").lines()));
    desk.refuses("blocks --seed 7 --light -o lit.glb", "--light needs CSV");
}

#[test]
fn a_block_has_the_same_light_in_any_area() {
    let desk = Desk::new();
    let list = |area: &str| desk.run(&format!("blocks --seed 7 --preset continent --light {area}"));
    let (wide, narrow) = (list("--origin -250,-1 --size 300x2"), list("--origin -3,0 --size 20x1"));
    assert!(wide.contains(narrow.split_once('\n').unwrap().1));
    assert!(narrow.lines().skip(1).any(|row| !row.ends_with(",0,0") && !row.ends_with(",15,0")));
}
