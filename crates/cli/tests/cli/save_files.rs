//! Saves as emulators, other programs and interruptions leave them.

use crate::Desk;
use std::fs;

const CHIPS: [(&str, usize); 2] = [("sram:32K", 32 << 10), ("nor:64K", 64 << 10)];

/// Makes `game.sav`, with a log at 0,50,0.
fn new_game(medium: Option<&str>) -> Desk {
    let desk = Desk::new();
    let medium = medium.map_or(String::new(), |medium| format!(" --medium {medium}"));
    desk.run(&format!("save new game.sav --seed 7 --preset patchwork{medium}"));
    put(&desk, "0,50,0,log");
    desk
}

fn put(desk: &Desk, row: &str) {
    desk.write("edits.csv", format!("x,y,z,block\n{row}\n"));
    desk.run("save edit game.sav edits.csv");
}

#[track_caller]
fn assert_holds(desk: &Desk, save: &str, rows: &[&str]) {
    assert_eq!(desk.run(&format!("save check {save}")), format!("{save} is sound\n"));
    let blocks = desk.run(&format!("blocks --save {save} --origin 0,0 --size 1x1"));
    assert!(rows.iter().all(|row| blocks.lines().any(|line| line == *row)), "{blocks}");
}

fn bytes_of(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.path(name)).unwrap()
}

fn names(desk: &Desk) -> Vec<String> {
    let names =
        desk.files().into_keys().map(|path| path.file_name().unwrap().display().to_string());
    names.collect()
}

#[test]
fn an_image_without_its_blank_end_is_read_repaired_and_written() {
    for (medium, chip_bytes) in CHIPS {
        let desk = new_game(Some(medium));
        let whole = bytes_of(&desk, "game.sav");
        let trimmed = &whole[..=whole.iter().rposition(|&byte| byte != 0xFF).unwrap()];
        assert!(trimmed.len() < chip_bytes / 2);
        desk.write("game.sav", &trimmed[..trimmed.len() - 20]);
        assert!(desk.run("save check game.sav").contains("look for a whole copy"));

        desk.write("game.sav", trimmed);
        assert_holds(&desk, "game.sav", &["0,50,0,log"]);
        assert_eq!(desk.run("save repair game.sav -o mended.sav"), "nothing was damaged\n");
        assert_holds(&desk, "mended.sav", &["0,50,0,log"]);
        assert_eq!(bytes_of(&desk, "game.sav"), trimmed);
        put(&desk, "0,51,0,sand");
        assert_holds(&desk, "game.sav", &["0,50,0,log", "0,51,0,sand"]);
        assert_eq!(bytes_of(&desk, "game.sav").len(), chip_bytes);
    }
}

#[test]
fn what_follows_the_chip_is_kept() {
    let clock: Vec<u8> = (1..=16).collect();
    for (medium, chip_bytes) in CHIPS {
        for footer in [clock.clone(), [vec![0; chip_bytes], clock.clone()].concat()] {
            let desk = new_game(Some(medium));
            desk.write("game.sav", [bytes_of(&desk, "game.sav"), footer.clone()].concat());
            put(&desk, "0,51,0,sand");
            desk.run("save migrate game.sav --preset classic");
            desk.run("save repair game.sav -o mended.sav");
            for name in ["game.sav", "mended.sav"] {
                assert_holds(&desk, name, &["0,50,0,log", "0,51,0,sand"]);
                assert!(bytes_of(&desk, name)[chip_bytes..] == footer);
            }
        }
    }
}

#[test]
fn a_move_to_another_blueprint_reaches_every_hard_link() {
    for medium in [None, Some("sram:32K")] {
        let desk = new_game(medium);
        fs::hard_link(desk.path("game.sav"), desk.path("link.sav")).unwrap();
        desk.run("save migrate game.sav --preset classic");
        assert!(desk.run("save info link.sav").contains("blueprint: classic"));
        assert_holds(&desk, "link.sav", &["0,50,0,log"]);
    }
}

#[test]
fn the_next_run_removes_what_a_killed_one_left() {
    for next in ["save migrate game.sav --preset classic", "save repair game.sav -o mended.sav"] {
        let desk = new_game(None);
        for draft in [".game.sav.terrella-tmp", ".earlier.sav.terrella-tmp"] {
            desk.write(draft, "half of a save");
        }
        desk.run(next);
        assert!(names(&desk).iter().all(|name| !name.starts_with('.')), "{:?}", names(&desk));
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::run_tool;
    use std::{
        io::{BufRead, BufReader, Write},
        process::{Command, Stdio},
    };

    #[test]
    fn an_interrupted_repair_leaves_nothing() {
        let desk = new_game(None);
        let rows: Vec<_> = (0..1500).map(|chunk| format!("{},60,0,log", 16 * chunk)).collect();
        put(&desk, &rows.join("\n"));
        let before = names(&desk);
        // A run may end before the signal reaches it, and then there is another.
        let was_interrupted = (0..200).any(|_| {
            let mut repair = desk.command("save repair game.sav -o mended.sav");
            let mut child = repair.stdout(Stdio::null()).spawn().unwrap();
            let signal = "until [ -e .mended.sav.terrella-tmp ] || [ -e mended.sav ]; do :; done; \
                kill -INT $0";
            let mut shell = Command::new("sh");
            shell.args(["-c", signal, &child.id().to_string()]).current_dir(desk.path(""));
            run_tool(&mut shell, "a shell");
            let status = child.wait().unwrap();
            let is_finished = fs::remove_file(desk.path("mended.sav")).is_ok();
            assert_eq!(names(&desk), before);
            status.code() == Some(130) && !is_finished
        });
        assert!(was_interrupted);
    }

    /// A limit on the size of files stands in for the disk. The link keeps a compaction within the
    /// one file, so that it counts against the limit.
    #[test]
    fn a_disk_without_room_for_a_compaction_takes_commits_until_it_is_full() {
        let desk = new_game(None);
        fs::hard_link(desk.path("game.sav"), desk.path("link.sav")).unwrap();
        let length = || bytes_of(&desk, "game.sav").len();
        let edit = |round: usize, limit: &str| {
            let places = (0..64 * 16).flat_map(|x| (40..60).map(move |y| (x, y)));
            let block = |step: usize| ["log", "brick", "sand"][(step + round) % 3];
            let rows: String = places.map(|(x, y)| format!("{x},{y},0,{}\n", block(y))).collect();
            desk.write("edits.csv", format!("x,y,z,block\n{rows}"));
            let script = format!("trap '' XFSZ; ulimit -f {limit}; exec \"$0\" \"$@\"");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_terrella")]).current_dir(desk.path(""));
            let output = shell.args(["save", "edit", "game.sav", "edits.csv"]).output().unwrap();
            (output, format!("0,42,0,{}", block(42)))
        };

        // With room, the file grows to this length and is then compacted.
        let (mut round, mut longest) = (0, 0);
        while length() >= longest {
            (round, longest) = (round + 1, length());
            assert!(edit(round, "unlimited").0.status.success());
        }
        let commit_bytes = length();
        let limit = ((longest + commit_bytes * 3 / 2) / 512).to_string();
        let (mut saved_bytes, mut saved_row) = (0, String::new());
        let refusal = loop {
            round += 1;
            let (output, row) = edit(round, &limit);
            if !output.status.success() {
                break String::from_utf8(output.stderr).unwrap();
            }
            assert!(length() > saved_bytes, "the limit leaves room for a compaction");
            (saved_bytes, saved_row) = (length(), row);
        };
        assert!(saved_bytes > longest + commit_bytes / 2, "{saved_bytes} after {longest}");
        assert!(refusal.contains("full"), "{refusal}");
        assert!(desk.run("blocks --save game.sav --origin 0,0 --size 1x1").contains(&saved_row));

        let (output, row) = edit(round, "unlimited");
        assert!(output.status.success() && length() < longest);
        assert_holds(&desk, "game.sav", &[&row]);
    }

    /// Takes the save as the C example does, says whether it could, and holds it until input ends.
    const HOLDER: &str = r#"
        #include "save_file.h"
        #include <stdio.h>
        int main(void) {
            TerrellaMedium medium;
            puts(save_file_open("game.sav", &medium) ? "open" : "refused");
            fflush(stdout);
            getchar();
        }"#;

    #[test]
    fn the_c_example_and_the_command_keep_each_other_out() {
        let desk = new_game(Some("sram:128K"));
        let capi = concat!(env!("CARGO_MANIFEST_DIR"), "/../capi");
        desk.write("holder.c", HOLDER);
        let mut compiler = Command::new("cc");
        compiler.args(["-Iinclude", "-Iexample", "example/save_file.c"]).current_dir(capi);
        run_tool(compiler.arg(desk.path("holder.c")).arg("-o").arg(desk.path("holder")), "cc");
        let hold = || {
            let mut holder = Command::new(desk.path("holder"));
            holder.current_dir(desk.path("")).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut child = holder.spawn().unwrap();
            let answer = BufReader::new(child.stdout.take().unwrap()).lines().next();
            (child, answer.unwrap().unwrap())
        };

        let (mut holder, answer) = hold();
        assert_eq!(answer, "open");
        desk.refuses("save edit game.sav edits.csv", "another program");
        holder.wait().unwrap();

        let mut edit = desk.command("save edit game.sav -").stdin(Stdio::piped()).spawn().unwrap();
        // More than a pipe holds: once it is written, the command has the save open.
        let rows = format!("x,y,z,block\n{}", "0,51,0,log\n".repeat(20_000));
        edit.stdin.as_mut().unwrap().write_all(rows.as_bytes()).unwrap();
        let (mut holder, answer) = hold();
        assert_eq!(answer, "refused");
        assert!(holder.wait().unwrap().success() && edit.wait().unwrap().success());
    }
}
