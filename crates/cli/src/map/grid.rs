//! The columns that a map takes from an area.

use crate::area::Area;
use anyhow::{Result, ensure};
use terrella::{ColumnPos, WORLD_LIMIT};

const MAX_SIDE_SAMPLES: u32 = 1 << 16;

#[derive(Clone, Copy)]
pub struct Grid {
    pub area: Area,
    /// Blocks from one sample to the next.
    pub step: u32,
    pub width: u32,
    pub rows: u32,
    /// Whether the samples are to say what a walker meets, which takes their blocks.
    pub has_walkers: bool,
}

impl Grid {
    pub fn new(area: Area, step: u32) -> Result<Self> {
        let [width, rows] = [area.width(), area.depth()].map(|side| side.div_ceil(step));
        ensure!(
            width.max(rows) <= MAX_SIDE_SAMPLES,
            "a map has at most {MAX_SIDE_SAMPLES} samples a side; zoom out with --step {}",
            area.width().max(area.depth()).div_ceil(MAX_SIDE_SAMPLES),
        );
        Ok(Self { area, step, width, rows, has_walkers: false })
    }

    /// The column of a sample. One in a margin beyond the world's edge repeats the edge.
    pub fn column(&self, index: i32, row: i32) -> ColumnPos {
        let along = |first: i32, count: i32| {
            let at = i64::from(first) + i64::from(count) * i64::from(self.step);
            at.clamp((-WORLD_LIMIT).into(), WORLD_LIMIT.into()) as i32
        };
        ColumnPos::new(along(self.area.first.x(), index), along(self.area.first.z(), row))
            .expect("it was clamped")
    }
}
