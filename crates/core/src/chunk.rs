//! A generated chunk, kept as its description. [`crate::terrain::Blocks`] works its blocks out.

use crate::{CHUNK_COLUMNS, ChunkPos, Column, LocalColumn};
use bytemuck::{Pod, Zeroable};

/// The most columns that a feature spreads from the one it stands on.
pub const FEATURE_REACH: i32 = 2;

/// Trees of neighbouring chunks that can reach into one: a ring of 4 × 4 plots, one tree each.
pub(crate) const OVERHANG_TREES: usize = 20;

/// The columns of a chunk, and the neighbours' trees that reach into it.
///
/// It is over a kilobyte, so lend it rather than move it. All zeros is an empty chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Chunk {
    pub(crate) x: i32,
    pub(crate) z: i32,
    pub(crate) columns: [Column; CHUNK_COLUMNS],
    /// Filled from the front; the first empty one ends the list.
    pub(crate) overhang: [Tree; OVERHANG_TREES],
}

impl Chunk {
    /// A chunk with nothing in it, to generate into.
    pub const EMPTY: Self = Self {
        x: 0,
        z: 0,
        columns: [Column::ZERO; CHUNK_COLUMNS],
        overhang: [Tree::NONE; OVERHANG_TREES],
    };

    /// Where it lies.
    #[inline]
    pub const fn pos(&self) -> ChunkPos {
        match ChunkPos::new(self.x, self.z) {
            Ok(pos) => pos,
            Err(_) => ChunkPos::ORIGIN,
        }
    }

    /// One of its columns.
    #[inline]
    pub const fn column(&self, at: LocalColumn) -> Column {
        self.columns[at.index()]
    }

    /// Its columns, row by row.
    #[inline]
    pub const fn columns(&self) -> &[Column; CHUNK_COLUMNS] {
        &self.columns
    }
}

const SIDE: i32 = 16 + 2 * FEATURE_REACH;

/// The column that a feature stands on, seen from a chunk that the feature may reach into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureRoot(u16);

impl FeatureRoot {
    /// How many there are.
    pub const COUNT: usize = (SIDE * SIDE) as usize;

    /// The column at (x, z) from the chunk's corner, if both are within −2..18.
    #[inline]
    pub const fn new(x: i32, z: i32) -> Option<Self> {
        let (x, z) = (x.wrapping_add(FEATURE_REACH), z.wrapping_add(FEATURE_REACH));
        if 0 <= x && x < SIDE && 0 <= z && z < SIDE {
            Some(Self((z * SIDE + x) as u16))
        } else {
            None
        }
    }

    /// The root with this [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u16)) } else { None }
    }

    /// (z + 2) × 20 + x + 2.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Columns east of the chunk's corner.
    #[inline]
    pub const fn x(self) -> i32 {
        self.0 as i32 - (self.z() + FEATURE_REACH) * SIDE - FEATURE_REACH
    }

    /// Columns south of the chunk's corner.
    #[inline]
    pub const fn z(self) -> i32 {
        // Divides by 20; the small CPUs have no divider.
        ((self.0 as i32 * 3277) >> 16) - FEATURE_REACH
    }
}

impl From<LocalColumn> for FeatureRoot {
    #[inline]
    fn from(at: LocalColumn) -> Self {
        Self(
            ((i32::from(at.z()) + FEATURE_REACH) * SIDE + i32::from(at.x()) + FEATURE_REACH) as u16,
        )
    }
}

/// A wide tree: ground height 8 bits, root 9, variant 3, resource row 12. Zero is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Tree(u32);

impl Tree {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) const fn new(root: FeatureRoot, ground: u8, resource: u16, variant: u8) -> Self {
        Self(
            ground as u32 | (root.0 as u32) << 8 | (variant as u32) << 17 | (resource as u32) << 20,
        )
    }

    pub(crate) const fn ground(self) -> u8 {
        self.0 as u8
    }

    pub(crate) const fn root(self) -> FeatureRoot {
        FeatureRoot((self.0 >> 8) as u16 & 0x1ff)
    }

    pub(crate) const fn variant(self) -> u8 {
        (self.0 >> 17) as u8 & 7
    }

    pub(crate) const fn resource(self) -> u16 {
        (self.0 >> 20) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_root_keeps_its_place() {
        for z in -3..19 {
            for x in -3..19 {
                let inside = (-2..18).contains(&x) && (-2..18).contains(&z);
                let place = FeatureRoot::new(x, z).map(|root| (root.x(), root.z()));
                assert_eq!(place, inside.then_some((x, z)));
            }
        }
    }
}
