//! The slope of the ground, which the zones can take for their patch.
//!
//! It is measured in the middle of each square of nodes. Those middles span just the chunk's own
//! columns, so the slope is blended between them and shows no squares.

use super::Pipeline;
use super::grid::{APRON, Area, NODES, Nodes, PADDED, between, spread};
use crate::blueprint::settings::Landform;
use crate::fixed::{WHOLE, length};
use crate::terrain::{cost, params::BLOCK, step_budget::Resumable};

/// No cliff counts as steeper than this. The values above it are left to a planet's volcanoes.
pub(in crate::terrain) const STEEPEST: i32 = 7_400;

/// The nodes that the slope of a single column depends on.
pub(super) fn nodes_for(column: Area) -> Area {
    let first = column.first.map(|at| (at - APRON as u8) / 4);
    Area { first, last: first.map(|node| node + 2) }
}

/// The slope at one of the chunk's own columns.
pub(super) fn at_column(slopes: &Nodes, x: usize, z: usize) -> i32 {
    between(slopes, x - APRON, z - APRON)
}

/// The slope of the square that holds a column. Neighbouring chunks agree on it, so it serves trees.
pub(super) fn of_square(slopes: &Nodes, x: usize, z: usize) -> i32 {
    slopes[z / 4 * NODES + x / 4].into()
}

/// How many of `count` columns from (x, z) eastward have a slope from `from` up to `below`.
#[inline(never)]
pub(super) fn count_within(
    slopes: &Nodes,
    (x, z): (usize, usize),
    count: usize,
    (from, below): (i32, i32),
) -> (usize, u32) {
    let is_within = |&slope: &i16| (from..below).contains(&slope.into());
    let (x, z) = (x - APRON, z - APRON);
    let around = |z: usize| &slopes[z * NODES..][x / 4..(x + count + 7) / 4];
    if count == 0 || around(z / 4).iter().chain(around(z / 4 + 1)).all(is_within) {
        return (count, cost::SLOPE_CORNERS);
    }
    let mut row = [0; PADDED];
    spread(slopes, z, &mut row);
    (
        row[x..x + count].iter().take_while(|slope| is_within(slope)).count(),
        cost::SLOPE_CORNERS + cost::SPREAD_ROW,
    )
}

impl Pipeline<'_> {
    /// Puts the slopes in the place of the shifts, where a planet has left the least that each may be.
    #[inline(never)]
    pub(super) fn measure_slopes(&mut self) -> Resumable {
        let (layers, nodes) = (&mut *self.layers, self.job.nodes);
        let has_least = self.graph.params.is(Landform::Planet);
        while let Some(z) = nodes.row(self.job.cursor.row).filter(|&z| z + 1 < nodes.zs().end) {
            for x in nodes.xs().start..nodes.xs().end - 1 {
                let (first, index) = (4 * (z * PADDED + x), z * NODES + x);
                let [a, b, c, d] = [0, 4, 4 * PADDED, 4 * PADDED + 4]
                    .map(|step| i32::from(layers.ground[first + step]));
                // Both sums rise over 8 blocks, and a block up for each along is to give a half.
                let slope = length(b + d - a - c, c + d - a - b) * (WHOLE / 2) / (8 * BLOCK);
                let corners =
                    [0, 1, NODES, NODES + 1].map(|step| i32::from(layers.shift[index + step]));
                let least = if has_least { corners.iter().sum::<i32>() / 4 } else { 0 };
                layers.shift[index] = slope.min(STEEPEST).max(least) as i16;
            }
            self.job.cursor.row += 1;
            self.graph.budget.stepped(cost::SLOPE_ROW)?;
        }
        Ok(())
    }
}
