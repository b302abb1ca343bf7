use crate::{Desk, blueprints::paint_island};
use std::{
    fs,
    io::Write,
    process::Stdio,
    thread::sleep,
    time::{Duration, Instant},
};

const WORLD: &str = "--seed 7 --preset patchwork";

/// The blocks of one column that are not air, as `y:block`.
fn column(desk: &Desk, world: &str, place: &str) -> Vec<String> {
    let csv = desk.run(&format!("blocks {world} --origin {place} --size 1x1"));
    let cells = csv.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    cells.map(|cells| format!("{}:{}", cells[1], cells[3])).collect()
}

#[test]
fn edits_come_back_from_every_medium() {
    let desk = Desk::new();
    desk.write("edits.csv", "\u{feff}My tower\r\n\r\nBlock;X;Y;Z\r\nsand;-1;40;-17\r\nLog;-1;40;-17\r\nair;-1;1;-17\r\n");
    let mut expected = column(&desk, WORLD, "-1,-17");
    expected.remove(1);
    expected.push("40:log".into());
    for (file, medium, bytes) in [
        ("a.sav", "", None),
        ("b.sav", " --medium sram:32K", Some(32 << 10)),
        ("c.sav", " --medium NOR:128k", Some(128 << 10)),
    ] {
        desk.run(&format!("save new {file} {WORLD}{medium}"));
        desk.run(&format!("save edit {file} edits.csv"));
        assert!(bytes.is_none_or(|bytes| bytes == fs::metadata(desk.path(file)).unwrap().len()));
        assert_eq!(desk.run(&format!("save check {file}")), format!("{file} is sound\n"));
        let info = desk.run(&format!("save info {file}"));
        assert!(
            info.starts_with("seed: 7\nblueprint: patchwork\n")
                && info.contains("edited chunks: 1\n")
        );
        assert_eq!(column(&desk, &format!("--save {file}"), "-1,-17"), expected);
        for step in [1, 8] {
            let map = desk.map(&format!("--save {file} --origin -1,-17 --size 1x1 --step {step}"));
            assert_eq!(map[0]["height"], 41);
        }
    }
    desk.run("save new copy.sav --save a.sav --medium sram:32K");
    assert_eq!(column(&desk, "--save copy.sav", "-1,-17"), expected);
    assert_eq!(desk.run("map --save a.sav --origin -1,-17 --size 1x1"), "X\n");
}

#[test]
fn a_bad_edit_or_a_file_that_is_no_save_changes_nothing() {
    let desk = Desk::new();
    desk.run(&format!("save new game.sav {WORLD} --medium sram:8K"));
    for (row, cause) in [
        (
            "1,1,1,stoen",
            "edits.csv, row 3, column `block`: unknown block \"stoen\"; did you mean `stone`?",
        ),
        ("1073741825,1,1,log", "column `x`: 1073741825 is outside the world"),
        ("1,64,1,log", "column `y`: 64 is outside the world, which runs from 0 to 63"),
        ("1,-1,1,log", "outside the world"),
        ("1,1,1.5,log", "column `z`: found \"1.5\""),
        ("1,1,1", "the block is missing"),
        (&(0..2000).map(|at| format!("{},50,0,log\n", at * 16)).collect::<String>(), "full"),
    ] {
        desk.write("edits.csv", format!("x,y,z,block\n0,50,0,log\n{row}\n"));
        desk.refuses("save edit game.sav edits.csv", cause);
    }
    desk.write("headless.csv", "0,50,0,log\n");
    desk.write("letter.txt", "Dear reader, this is no save.\n".repeat(40));
    desk.write("empty.sav", "");
    desk.write("cut.json", "{\"version\":1,");
    for (line, cause) in [
        ("save edit game.sav headless.csv", "found no header"),
        ("save edit game.sav absent.csv", "absent.csv"),
        ("save edit absent.sav edits.csv", "absent.sav"),
        ("save edit letter.txt edits.csv", "not a"),
        ("save info letter.txt", "not a"),
        ("save check letter.txt", "not a"),
        ("save check empty.sav", "empty.sav"),
        ("save migrate letter.txt", "not a"),
        ("save repair letter.txt -o new.sav", "letter.txt"),
        ("save repair game.sav -o letter.txt", "exists"),
        ("save import game.sav cut.json", "cut.json"),
        ("map --save letter.txt -o new.png", "not a"),
        ("map --save game.sav --seed 1", "cannot be used with"),
        ("map --save game.sav --format csv -o game.sav", "is an input"),
        ("save new game.sav --seed 8", "exists"),
        ("save new new.sav --seed ␣", "the seed is empty"),
        ("save new new.sav --seed 1 --medium tape:32K", "sram or nor"),
        ("save new new.sav --seed 1 --medium nor:9K", "whole sectors"),
        ("save new new.sav --seed 1 --scale 99 --medium sram:1K", "full"),
    ] {
        desk.refuses(line, cause);
    }
}

#[test]
fn damage_is_reported_and_repair_keeps_the_rest() {
    let desk = Desk::new();
    desk.run(&format!("save new game.sav {WORLD}"));
    let mut ends = Vec::new();
    let scattered: String = (0..16).map(|at| format!("{at},{},{at},log\n", 30 + at)).collect();
    for rows in ["100,50,0,log\n", &scattered, "200,50,0,log\n"] {
        desk.write("edits.csv", format!("x,y,z,block\n{rows}"));
        desk.run("save edit game.sav edits.csv");
        ends.push(fs::read(desk.path("game.sav")).unwrap().len());
    }
    let mut bytes = fs::read(desk.path("game.sav")).unwrap();
    bytes[(ends[0] + ends[1]) / 2] ^= 0x10;
    desk.write("game.sav", bytes);

    desk.refuses("save check game.sav", "chunk 0,0");
    desk.refuses("map --save game.sav", "save repair");
    assert!(desk.run("save repair game.sav -o mended.sav").contains("chunk 0,0"));
    desk.run("save check mended.sav");
    assert_eq!(column(&desk, "--save mended.sav", "0,0"), column(&desk, WORLD, "0,0"));
    for place in ["100,0", "200,0"] {
        assert_eq!(column(&desk, "--save mended.sav", place).last().unwrap(), "50:log");
    }
}

#[test]
fn an_imported_chunk_is_exact_and_stays_so_under_another_blueprint() {
    let desk = Desk::new();
    desk.run(&format!("save new game.sav {WORLD}"));
    desk.write(
        "chunk.json",
        r#"{"version":1,"cx":0,"cz":-1,"seed":7,"blocks":[{"x":1,"y":30,"z":1,"id":2}]}"#,
    );
    desk.run("save import game.sav chunk.json");
    desk.run("blueprint new hills --preset classic");
    for command in ["save migrate game.sav", "save migrate game.sav --blueprint hills"] {
        desk.run(command);
        let blocks = desk.run("blocks --save game.sav --origin 0,-16 --size 16x16");
        assert_eq!(blocks, "x,y,z,block\n1,30,-15,stone\n");
    }
    assert_eq!(
        column(&desk, "--save game.sav", "99,0"),
        column(&desk, "--seed 7 --preset classic", "99,0")
    );
}

#[test]
fn a_chip_borrows_its_control_images_and_a_file_keeps_them() {
    let desk = Desk::new();
    paint_island(&desk);
    desk.run("save new file.sav --seed 7 --blueprint island");
    desk.run("save new chip.sav --seed 7 --blueprint island --medium sram:32K");
    desk.run("save check chip.sav");
    desk.refuses("map --save chip.sav", "--images");
    let expected = desk.map("--seed 7 --blueprint island --size 20x20");
    assert_eq!(desk.map("--save file.sav --size 20x20"), expected);
    assert_eq!(desk.map("--save chip.sav --images island --size 20x20"), expected);
}

#[test]
fn a_second_writer_is_refused_while_the_first_is_at_work() {
    let desk = Desk::new();
    desk.run(&format!("save new game.sav {WORLD}"));
    desk.write("edits.csv", "x,y,z,block\n0,50,0,sand\n");
    let mut first = desk.command("save edit game.sav -").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = first.stdin.take().unwrap();
    // More than a pipe holds: once it is written, the first writer has the save open.
    input.write_all(format!("x,y,z,block\n{}", "0,51,0,log\n".repeat(100_000)).as_bytes()).unwrap();
    desk.refuses("save edit game.sav edits.csv", "another");
    desk.run("save info game.sav");
    drop(input);
    assert!(first.wait().unwrap().success());
    desk.run("save edit game.sav edits.csv");
    assert!(
        column(&desk, "--save game.sav", "0,0").ends_with(&["50:sand".into(), "51:log".into()])
    );
}

/// Each round paints one block in each of many chunks anew, so a mix of two rounds would show.
#[test]
fn a_killed_edit_leaves_all_of_its_batch_or_none() {
    const CHUNKS: usize = 120;
    let rounds = std::env::var("TERRELLA_KILLS").map_or(14, |count| count.parse().unwrap());
    for medium in ["", " --medium nor:32K"] {
        let desk = Desk::new();
        desk.run(&format!("save new game.sav {WORLD}{medium}"));
        let start_edit = |block: &str| {
            let rows: String =
                (0..CHUNKS).map(|chunk| format!("{},60,0,{block}\n", 16 * chunk)).collect();
            desk.write("edits.csv", format!("x,y,z,block\n{rows}"));
            desk.command("save edit game.sav edits.csv").spawn().unwrap()
        };
        let started = Instant::now();
        assert!(start_edit("log").wait().unwrap().success());
        let (mut span, mut saved) = (started.elapsed(), "log");
        let (mut random, mut outcomes) = (7u64, [0; 2]);
        while outcomes.contains(&0) || outcomes[0] + outcomes[1] < rounds {
            let block = if saved == "log" { "brick" } else { "log" };
            let mut child = start_edit(block);
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            sleep(span.mul_f64(0.6 + 0.8 * (random >> 40) as f64 / (1 << 24) as f64));
            child.kill().unwrap();
            let status = child.wait().unwrap();

            desk.run("save check game.sav");
            let blocks =
                desk.run(&format!("blocks --save game.sav --origin 0,0 --size {}x1", 16 * CHUNKS));
            let [old, new] =
                [saved, block].map(|name| blocks.matches(&format!(",60,0,{name}\n")).count());
            let landed = new == CHUNKS;
            assert!(landed || old == CHUNKS && !status.success(), "{old} old, {new} new, {status}");
            outcomes[usize::from(landed)] += 1;
            // Close in on the moment of the commit, however fast the machine is.
            (saved, span) = if landed { (block, span * 3 / 4) } else { (saved, span * 4 / 3) };
            assert!(span < Duration::from_secs(20), "no edit ever finishes");
        }
    }
}
