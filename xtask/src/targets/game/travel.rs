//! Starting a world, and walking in it.

use super::{
    gamer::{Arcade, Gamer, Heading, Screen, key},
    saves::CommandLine,
};
use crate::targets::{emulator::FRAME_CYCLES, report::Report};
use anyhow::{Result, ensure};

const FRAMES_A_SECOND: f64 = 16_777_216.0 / FRAME_CYCLES as f64;
const WALK_BLOCKS: i32 = 2_000;
const WALK_SEED: &str = "terrella";
const PICTURE_SEED: &str = "harbour";

/// On blank chips and on garbage, with typed and rolled seeds.
pub fn start_quickly(arcade: &Arcade, report: &mut Report) -> Result<()> {
    let mut slowest = 0;
    for (round, typed) in (1..).zip(["hello", "gba", "", "", "", "", "", ""]) {
        let garbage =
            (0..32 * 1024u32).map(|at| ((at + round).wrapping_mul(0x9E37_79B1) >> 19) as u8);
        let chip = if round % 2 == 0 { Vec::from_iter(garbage) } else { Vec::new() };
        let mut gamer = arcade.start(&chip, Screen::Seed)?;
        gamer.type_seed(typed)?;
        if typed.is_empty() {
            gamer.console.hold(0, round)?;
            gamer.tap(key::R)?;
        }
        if round == 1 {
            gamer.screenshot("seed")?;
        }
        slowest = slowest.max(gamer.begin()?);
        gamer.console.hold(0, 2)?;
        gamer.screenshot(&format!("start-{round}"))?;
    }
    let limit = (3.0 * FRAMES_A_SECOND) as u32;
    report.at_most("game: frames from a seed to play, on 8 blank or garbage chips", slowest, limit);
    Ok(())
}

/// Sets out in the first frame that allows it, while most chunks are still to come.
pub fn walk_far(arcade: &Arcade, report: &mut Report) -> Result<()> {
    for (name, heading) in [("straight", Heading::EAST), ("diagonally", Heading::NORTH_WEST)] {
        let mut gamer = arcade.start(&[], Screen::Seed)?;
        gamer.type_seed(WALK_SEED)?;
        gamer.begin()?;
        gamer.console.take_frames_with_holes()?;
        let start = gamer.status()?;
        let (steps, frames) = walk(&mut gamer, heading, name)?;
        let end = gamer.status()?;

        let what = format!("game: {WALK_BLOCKS} blocks {name}");
        let speed = f64::from(steps) * FRAMES_A_SECOND / f64::from(frames);
        let claim = format!("{what} at {speed:.2} blocks a second, with {} saves", end.commits);
        report.holds(&claim, speed >= 5.0 && end.commits > 0);
        let dropped = frames.saturating_sub(end.frames - start.frames);
        report.at_most(&format!("{what}: dropped frames"), dropped, 0);
        let missing = gamer.console.take_frames_with_holes()? + end.waits;
        report.at_most(&format!("{what}: frames with missing ground"), missing, 0);
    }
    Ok(())
}

/// Walks until the distance is covered along each axis of `heading`. Returns steps and frames.
fn walk(gamer: &mut Gamer, heading: Heading, name: &str) -> Result<(u32, u32)> {
    let mut pos = gamer.status()?.pos;
    let (start, step) = (pos, heading.step());
    let is_short = |pos: [i32; 2], axis: usize| {
        step[axis] != 0 && (pos[axis] - start[axis]) * step[axis] < WALK_BLOCKS
    };
    let (mut steps, mut frames) = (0, 0);
    while is_short(pos, 0) || is_short(pos, 1) {
        let next = gamer.steer(heading)?.pos;
        frames += 4;
        if std::mem::replace(&mut pos, next) != next {
            steps += 1;
            if steps % 250 == 0 {
                gamer.screenshot(&format!("{name}-{steps}"))?;
            }
        }
        ensure!(frames < 24 * WALK_BLOCKS as u32, "the walk got no farther than {pos:?}");
    }
    Ok((steps, frames))
}

/// Takes the pictures for the manual.
pub fn see_a_town(arcade: &Arcade, command_line: &CommandLine) -> Result<()> {
    let mut gamer = arcade.start(&[], Screen::Seed)?;
    gamer.type_seed(PICTURE_SEED)?;
    gamer.begin()?;
    let [x, z] = command_line.locate(PICTURE_SEED, "town")?;
    let town = [x + 3, z + 15];
    let mut pos = gamer.status()?.pos;
    for _ in 0..3 * WALK_BLOCKS {
        let Some(heading) = Heading::along([town[0] - pos[0], town[1] - pos[1]]) else { break };
        pos = gamer.steer(heading)?.pos;
    }
    gamer.console.hold(0, 150)?;
    gamer.screenshot("town")?;
    gamer.tap(key::SELECT)?;
    gamer.await_screen(Screen::Map)?;
    gamer.console.hold(0, 600)?;
    gamer.screenshot("map")?;
    gamer.tap(key::B)?;
    gamer.await_screen(Screen::World).map(drop)
}
