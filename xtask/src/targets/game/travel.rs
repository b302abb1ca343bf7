//! Starting a world, and walking in it.

use super::{
    gamer::{Arcade, Gamer, Heading, Screen, Status, key},
    scout::Scout,
};
use crate::targets::{emulator::FRAME_CYCLES, report::Report};
use anyhow::{Result, ensure};

const FRAMES_A_SECOND: f64 = 16_777_216.0 / FRAME_CYCLES as f64;
const WALK_BLOCKS: i32 = 2_000;
const WALK_SEED: &str = "terrella";
/// A walk that gets no farther for so many frames looks for a way to a tile so far ahead.
const STUCK_FRAMES: u32 = 240;
const DETOUR_BLOCKS: i32 = 40;
/// Night falls on the way, and wounds heal only on a full stomach. R takes the bread, and A eats it.
const MEALS: [(u32, u16); 3] = [(1_290, key::R), (1_300, key::A), (1_550, key::A)];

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
        let mut gamer = arcade.begin(WALK_SEED)?;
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

/// Veers away from a creature that is ahead in the dark.
fn dodge(status: Status, heading: Heading) -> Heading {
    let ([x, z], [dx, dz]) =
        (heading.step(), [0, 1].map(|axis| status.nearest[axis] - status.pos[axis]));
    let (ahead, to_the_right) = (x * dx + z * dz, x * dz - z * dx);
    match status.darkness > 0 && status.shown_creatures > 0 && ahead >= 0 {
        true if to_the_right > 0 => heading.turned(7),
        true => heading.turned(1),
        false => heading,
    }
}

/// Walks until the distance is covered along each axis of `heading`. Returns steps and frames.
fn walk(gamer: &mut Gamer, heading: Heading, name: &str) -> Result<(u32, u32)> {
    let mut status = gamer.status()?;
    let mut pos = status.pos;
    let (start, step) = (pos, heading.step());
    let is_short = |pos: [i32; 2], axis: usize| {
        step[axis] != 0 && (pos[axis] - start[axis]) * step[axis] < WALK_BLOCKS
    };
    let (mut steps, mut frames) = (0, 0);
    let headway = |pos: [i32; 2]| pos[0] * step[0] + pos[1] * step[1];
    let (mut best, mut best_frame, mut scout) = (headway(pos), 0, Scout::default());
    let mut goal = pos;
    while is_short(pos, 0) || is_short(pos, 1) {
        if headway(pos) > best {
            (best, best_frame) = (headway(pos), frames);
            goal = [0, 1].map(|axis| pos[axis] + DETOUR_BLOCKS * step[axis]);
        }
        let is_stuck = frames - best_frame > STUCK_FRAMES;
        let way = if is_stuck { scout.heading(status, goal)? } else { dodge(status, heading) };
        status = gamer.steer(way)?;
        ensure!(status.health > 0, "the walker died at {pos:?}");
        let next = status.pos;
        frames += 4;
        if std::mem::replace(&mut pos, next) != next {
            steps += 1;
            if let Some((_, key)) = MEALS.iter().find(|meal| meal.0 == steps) {
                gamer.console.hold(way.keys() | key, 2)?;
                frames += 2;
            }
            if steps % 250 == 0 {
                gamer.screenshot(&format!("{name}-{steps}"))?;
            }
        }
        ensure!(frames < 24 * WALK_BLOCKS as u32, "the walk got no farther than {pos:?}");
    }
    Ok((steps, frames))
}
