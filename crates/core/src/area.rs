//! Dimensions, and rectangles of columns within a chunk.

use crate::{ChunkPos, ColumnPos, LocalColumn};
use bytemuck::{Pod, Zeroable};

/// One of the worlds that a slot of a save holds. Each has a terrain of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DimensionId(pub u8);

impl DimensionId {
    /// The dimension that every world has.
    pub const FIRST: Self = Self(0);
    /// The most dimensions in a slot.
    pub const COUNT: usize = 16;

    /// Its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A rectangle of a chunk's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Area {
    low: u8,
    high: u8,
}

impl Area {
    pub const WHOLE: Self = Self { low: 0, high: u8::MAX };
    pub const EMPTY: Self = Self { low: u8::MAX, high: 0 };

    pub const fn of(at: LocalColumn) -> Self {
        Self { low: at.index() as u8, high: at.index() as u8 }
    }

    /// The columns of `chunk` within `reach` of `centre` along both axes, if there are any.
    pub fn around(centre: ColumnPos, reach: i32, chunk: ChunkPos) -> Option<Self> {
        let corner = chunk.corner();
        let (x, z) = (centre.x().saturating_sub(corner.x()), centre.z().saturating_sub(corner.z()));
        let near = -reach..16 + reach;
        (near.contains(&x) && near.contains(&z)).then(|| {
            let step =
                |by: i32| LocalColumn::wrapping((x + by).clamp(0, 15), (z + by).clamp(0, 15));
            Self { low: step(-reach).index() as u8, high: step(reach).index() as u8 }
        })
    }

    /// The column with the lowest x and z.
    pub const fn low(self) -> LocalColumn {
        LocalColumn::from_index(self.low)
    }

    /// The column with the highest x and z.
    pub const fn high(self) -> LocalColumn {
        LocalColumn::from_index(self.high)
    }

    /// The least rectangle that holds both.
    #[inline(never)]
    pub fn union(self, other: Self) -> Self {
        let (x, z) = (0x0f, 0xf0);
        Self {
            low: (self.low & x).min(other.low & x) | (self.low & z).min(other.low & z),
            high: (self.high & x).max(other.high & x) | (self.high & z).max(other.high & z),
        }
    }

    pub fn covers(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn contains(self, at: LocalColumn) -> bool {
        self.covers(Self::of(at))
    }

    /// Its columns, row by row.
    pub fn columns(self) -> impl Iterator<Item = LocalColumn> {
        (self.low..=self.high).map(LocalColumn::from_index).filter(move |&at| self.contains(at))
    }
}
