//! A generated chunk, kept as its description. [`crate::terrain::Blocks`] works its blocks out.

use crate::blueprint::TownSize;
use crate::built::HAS_STRUCTURES;
use crate::{CHUNK_COLUMNS, ChunkPos, Column, LocalColumn};
use bytemuck::{Pod, Zeroable};

pub use crate::column::FEATURE_REACH;

/// Trees of neighbouring chunks that can reach into one: a ring of 4 × 4 plots, one tree each.
pub(crate) const OVERHANG_TREES: usize = 20;

/// The most pieces of structures that a chunk has. Each takes the room of two trees.
pub(crate) const MAX_PLACED: usize = OVERHANG_TREES / 2;

/// The columns of a chunk, and the structures and the neighbours' trees that reach into it.
///
/// It is over a kilobyte, so lend it rather than move it. All zeros is an empty chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Chunk {
    pub(crate) x: i32,
    pub(crate) z: i32,
    pub(crate) columns: [Column; CHUNK_COLUMNS],
    /// Trees fill it from the front, up to the first without ground. Each [`Placed`] takes two from
    /// the back.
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

    /// The neighbours' trees that reach into it.
    #[inline]
    pub(crate) fn trees(&self) -> impl Iterator<Item = Tree> {
        self.overhang.iter().copied().take_while(|tree| tree.ground() != 0)
    }

    #[inline]
    pub(crate) fn has_pieces(&self) -> bool {
        HAS_STRUCTURES && Placed::begins_with(self.overhang[OVERHANG_TREES - 2])
    }

    /// Its pieces. Where two overlap, the later wins.
    pub(crate) fn placed(&self) -> impl DoubleEndedIterator<Item = Placed> {
        let pairs = self.overhang.as_chunks().0.iter();
        pairs.filter(|[first, _]| Placed::begins_with(*first)).map(Placed::from_words)
    }

    pub(crate) fn has_town(&self) -> bool {
        self.placed().any(|placed| placed.kind == Placed::TOWN)
    }
}

/// A note of a structure that stands in a chunk, or of the town that the chunk belongs to.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Placed {
    /// The north-western corner of a structure or the centre of a town, from the chunk's corner.
    corner: [i16; 2],
    /// The greatest x and z of the chunk that it may have blocks at.
    last: [u8; 2],
    /// One of the constants below.
    pub kind: u8,
    /// A row of the structures, or a town's size.
    pub row: u8,
    /// Quarter turns, clockwise.
    pub turns: u8,
    /// The first y above a structure's sunken layers. It is never 0.
    pub y: u8,
    /// For a dungeon, the y of its rooms' lowest layer. For all else, one more than the row of its
    /// pin, or else 0.
    pub detail: u8,
    padding: u8,
}

impl Placed {
    pub const STRUCTURE: u8 = 1;
    pub const TOWN: u8 = 2;
    pub const DUNGEON: u8 = 3;

    pub fn structure(row: u8, turns: u8, corner: [i32; 2], y: u8) -> Self {
        let (corner, kind) = (corner.map(|at| at as i16), Self::STRUCTURE);
        Self { corner, last: [15; 2], kind, row, turns, y, detail: 0, padding: 0 }
    }

    /// The same with its last column known, which spares the columns beyond a look at its model.
    pub fn ending_at(self, last: [i32; 2]) -> Self {
        Self { last: last.map(|at| at.clamp(0, 15) as u8), ..self }
    }

    /// Whether it may have blocks in a column of the chunk.
    #[inline]
    pub fn may_cover(self, [x, z]: [i32; 2]) -> bool {
        let covers =
            |at, axis: usize| (self.corner[axis].into()..=self.last[axis].into()).contains(&at);
        self.kind == Self::DUNGEON || self.kind == Self::STRUCTURE && covers(x, 0) && covers(z, 1)
    }

    pub fn town(size: TownSize, centre: [i32; 2], pin: u8) -> Self {
        Self { kind: Self::TOWN, detail: pin, ..Self::structure(size as u8, 0, centre, 1) }
    }

    pub fn corner(self) -> [i32; 2] {
        self.corner.map(i32::from)
    }

    /// The row of the pin that asked for it. A dungeon does not know.
    pub fn pin(self) -> Option<u8> {
        self.detail.checked_sub(1).filter(|_| self.kind != Self::DUNGEON)
    }

    /// Neither word is an empty place for a tree, and the first ends the list of trees.
    pub fn to_words(self) -> [Tree; 2] {
        debug_assert!(self.y > 0 && self.corner.iter().all(|&at| i8::try_from(at).is_ok()));
        let [x, z] = self.corner.map(|at| at as u8);
        let (kind, last) = (self.kind | self.turns << 2, self.last[0] | self.last[1] << 4);
        let bytes = [[0, kind, self.row, last], [self.y, x, z, self.detail]];
        bytes.map(|word| Tree(u32::from_le_bytes(word)))
    }

    #[inline]
    fn begins_with(word: Tree) -> bool {
        word != Tree::NONE && word.ground() == 0
    }

    fn from_words(words: &[Tree; 2]) -> Self {
        let [[_, kind, row, last], [y, x, z, detail]] = words.map(|word| word.0.to_le_bytes());
        let (corner, last) = ([x, z].map(|at| (at as i8).into()), [last & 15, last >> 4]);
        Self { corner, last, kind: kind & 3, row, turns: kind >> 2, y, detail, padding: 0 }
    }
}

const SIDE: i32 = 16 + 2 * FEATURE_REACH;

/// The column that a feature stands on, seen from a chunk that the feature may reach into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureRoot(u16);

impl FeatureRoot {
    /// How many roots a chunk has.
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

    /// Its place among the roots: (z + 2) × 20 + x + 2.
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
