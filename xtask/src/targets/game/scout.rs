//! Finds a way as a stranger does: by heading for the goal, and remembering what was in the way.

use super::gamer::{Gamer, Heading, Status};
use anyhow::{Context, Result, bail};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

type Tile = [i32; 2];

/// A search that has looked at so many tiles is for a goal that is walled in.
const MAX_TILES: usize = 100_000;
const MAX_FRAMES: u32 = 30_000;

#[derive(Default)]
pub struct Scout {
    obstacles: HashSet<Tile>,
}

fn distance(from: Tile, to: Tile) -> i32 {
    (from[0] - to[0]).abs() + (from[1] - to[1]).abs()
}

fn beyond(tile: Tile, heading: Heading) -> Tile {
    [0, 1].map(|axis| tile[axis] + heading.step()[axis])
}

impl Scout {
    /// Keeps off a tile from now on.
    pub fn avoid(&mut self, tile: Tile) {
        self.obstacles.insert(tile);
    }

    /// The first step of the shortest way to `goal`, if all that it has not seen is free.
    pub fn heading(&mut self, status: Status, goal: Tile) -> Result<Heading> {
        let shut = Heading::STRAIGHT.into_iter().filter(|&heading| !status.is_free(heading));
        self.obstacles.extend(shut.map(|heading| beyond(status.pos, heading)));
        // It searches from the goal, so the last step that it finds is the first to take.
        let (mut open, mut seen) = (BinaryHeap::from([(Reverse(0), 0, goal)]), HashSet::new());
        while let Some((_, steps, tile)) = open.pop().filter(|_| seen.len() < MAX_TILES) {
            if distance(tile, status.pos) == 1 {
                let way = [0, 1].map(|axis| tile[axis] - status.pos[axis]);
                return Heading::along(way).context("a step has a heading");
            }
            if seen.insert(tile) {
                let next = Heading::STRAIGHT.map(|heading| beyond(tile, heading));
                for next in next.into_iter().filter(|next| !self.obstacles.contains(next)) {
                    open.push((Reverse(steps + 1 + distance(next, status.pos)), steps + 1, next));
                }
            }
        }
        bail!("no way leads from {:?} to {goal:?}", status.pos)
    }

    /// Walks until the player stands beside `goal`, and faces it.
    pub fn approach(&mut self, gamer: &mut Gamer, goal: Tile) -> Result<()> {
        let (first_frame, mut status) = (gamer.console.frames, gamer.status()?);
        while distance(status.pos, goal) > 1 {
            let (from, keys) = (status.pos, self.heading(status, goal)?.keys());
            while status.pos == from {
                gamer.console.hold(keys, 4)?;
                status = gamer.status()?;
                if gamer.console.frames - first_frame > MAX_FRAMES {
                    gamer.screenshot("stuck")?;
                    bail!("the way to {goal:?} ends at {from:?}; see the screenshot `stuck.png`");
                }
            }
        }
        gamer.console.hold(0, 14)?;
        Heading::along([0, 1].map(|axis| goal[axis] - status.pos[axis]))
            .map_or(Ok(()), |heading| gamer.face(heading))
    }
}
