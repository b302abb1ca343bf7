//! The rectangle of the world that an export covers.

use crate::error::{Error, Result};
use terrella::{ChunkPos, ColumnPos, OutOfWorld};

/// A rectangle of at least one column, inside the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub(crate) first: ColumnPos,
    pub(crate) last: ColumnPos,
}

impl Area {
    /// From its north-western column, with so many columns to the east and to the south.
    pub fn new(first: ColumnPos, [width, depth]: [u32; 2]) -> Result<Self> {
        let end = |at: i32, side: u32| -> Result<i32> {
            let more = side.checked_sub(1).ok_or(Error::Empty)?;
            Ok(at.checked_add_unsigned(more).ok_or(OutOfWorld::Horizontal)?)
        };
        Ok(Self { first, last: ColumnPos::new(end(first.x(), width)?, end(first.z(), depth)?)? })
    }

    /// Its north-western column.
    pub fn first(self) -> ColumnPos {
        self.first
    }

    /// Refuses to be more than `most` columns a side, in the name of a format.
    pub(crate) fn within(self, most: u32, what: &'static str) -> Result<Self> {
        let fits = self.width().max(self.depth()) <= most;
        fits.then_some(self).ok_or(Error::TooManyColumns { what, most })
    }

    /// Its columns from west to east.
    pub fn width(self) -> u32 {
        self.last.x().abs_diff(self.first.x()) + 1
    }

    /// Its columns from north to south.
    pub fn depth(self) -> u32 {
        self.last.z().abs_diff(self.first.z()) + 1
    }

    /// Whether a column of the chunk lies in the area or within `blocks` of it.
    pub fn is_near(self, chunk: ChunkPos, blocks: u32) -> bool {
        let near = |corner: i32, first: i32, last: i32| {
            corner.saturating_add_unsigned(blocks.saturating_add(15)) >= first
                && corner.saturating_sub_unsigned(blocks) <= last
        };
        near(chunk.corner().x(), self.first.x(), self.last.x())
            && near(chunk.corner().z(), self.first.z(), self.last.z())
    }

    /// Whether a column lies in it.
    pub fn contains(self, at: ColumnPos) -> bool {
        (self.first.x()..=self.last.x()).contains(&at.x())
            && (self.first.z()..=self.last.z()).contains(&at.z())
    }
}
