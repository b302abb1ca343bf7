//! The heights between which blocks are exported.

use terrella::Block;

/// The heights between which blocks are exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heights {
    pub(super) lowest: u8,
    highest: u8,
}

impl Heights {
    /// From the bottom of any world to its top.
    pub const ALL: Self = Self { lowest: 0, highest: u8::MAX };

    /// Both are included. There are none if the lowest lies above the highest.
    pub fn new(lowest: u8, highest: u8) -> Option<Self> {
        (lowest <= highest).then_some(Self { lowest, highest })
    }

    pub(super) fn contains(self, y: usize) -> bool {
        (self.lowest.into()..=self.highest.into()).contains(&y)
    }

    /// Turns all other blocks of a column into air.
    pub(super) fn clear_others(self, column: &mut [Block]) {
        let others = column.iter_mut().enumerate().filter(|(y, _)| !self.contains(*y));
        others.for_each(|(_, block)| *block = Block::AIR);
    }
}
