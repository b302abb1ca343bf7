//! The heights between which blocks are exported.

use anyhow::{Context, Result};
use terrella::Block;

#[derive(Clone, Copy)]
pub struct Heights {
    pub lowest: u8,
    pub highest: u8,
}

impl Heights {
    pub const ALL: Self = Self { lowest: 0, highest: u8::MAX };

    pub fn parse(text: &str) -> Result<Self> {
        let parse = |y: &str, open: u8| {
            if y.trim().is_empty() { Some(open) } else { y.trim().parse().ok() }
        };
        let heights = text.split_once("..").and_then(|(lowest, highest)| {
            Some(Self { lowest: parse(lowest, 0)?, highest: parse(highest, u8::MAX)? })
        });
        heights
            .filter(|heights| heights.lowest <= heights.highest)
            .context("expected the lowest and the highest y, from 0 to 255, such as 64..80")
    }

    pub fn contains(self, y: usize) -> bool {
        (self.lowest.into()..=self.highest.into()).contains(&y)
    }

    /// Turns all other blocks of a column into air.
    pub fn clear_others(self, column: &mut [Block]) {
        let others = column.iter_mut().enumerate().filter(|(y, _)| !self.contains(*y));
        others.for_each(|(_, block)| *block = Block::AIR);
    }
}
