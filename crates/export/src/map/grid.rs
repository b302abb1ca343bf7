//! The columns that a map takes from an area.

use crate::{
    area::Area,
    error::{Error, Result},
};
use terrella::{ColumnPos, WORLD_LIMIT, blueprint::Blueprint};

const MAX_SIDE_SAMPLES: u32 = 1 << 16;
/// The most samples around a map that any of its formats looks at: a crown, and its shadow.
pub(super) const MARGIN: usize = terrella::chunk::FEATURE_REACH as usize + 1;

/// Every so many columns of an area, each of which is one sample or pixel of a map.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub(super) area: Area,
    /// Blocks from one sample to the next.
    pub(super) step: u32,
    pub(super) width: u32,
    pub(super) rows: u32,
    pub(super) detail: Detail,
}

/// What a grid's samples are to say. Each takes longer than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    /// The land as it is generated, from single columns.
    Rough,
    /// A column with the player's edits.
    Exact,
    /// Also the rivers and roads that pass between the samples.
    Drawn,
    /// Also what a walker meets, which takes the column's blocks.
    Walked,
}

impl Grid {
    /// Takes the first column of an area, and each that is `step` blocks further on.
    pub fn new(area: Area, step: u32) -> Result<Self> {
        if step == 0 {
            return Err(Error::Empty);
        }
        let [width, rows] = [area.width(), area.depth()].map(|side| side.div_ceil(step));
        Self { area, step, width, rows, detail: Detail::Drawn }.at_most(MAX_SIDE_SAMPLES)
    }

    /// Refuses to have more than so many samples a side.
    pub fn at_most(self, most: u32) -> Result<Self> {
        let least_step = self.area.width().max(self.area.depth()).div_ceil(most.max(1));
        let fits = self.width.max(self.rows) <= most;
        fits.then_some(self).ok_or(Error::TooManySamples { most, least_step })
    }

    /// How far around its area a save's edits can change a map.
    pub fn margin_blocks(&self) -> u32 {
        self.step.saturating_mul(MARGIN as u32)
    }

    /// For a format that draws no rivers or roads between its samples.
    pub(super) fn without_lines(self) -> Self {
        Self { detail: Detail::Exact, ..self }
    }

    /// Whether its samples know the rivers and roads that pass between them.
    pub(super) fn has_lines(&self, blueprint: Blueprint) -> bool {
        self.detail == Detail::Drawn && self.step > 2 && blueprint.is_planet()
    }

    /// The column of a sample. One in a margin beyond the world's edge repeats the edge.
    pub(super) fn column(&self, index: i32, row: i32) -> ColumnPos {
        let along = |first: i32, count: i32| {
            let at = i64::from(first) + i64::from(count) * i64::from(self.step);
            at.clamp((-WORLD_LIMIT).into(), WORLD_LIMIT.into()) as i32
        };
        ColumnPos::new(along(self.area.first.x(), index), along(self.area.first.z(), row))
            .expect("it was clamped")
    }
}
