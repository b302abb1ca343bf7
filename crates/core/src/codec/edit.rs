//! A chunk's differences from generated terrain, as they lie in memory: one sorted list.

use crate::chunk::FeatureRoot;
use crate::{Block, LocalColumn, LocalPos};
use bytemuck::{Pod, Zeroable};
use core::ops::{Range, RangeInclusive};

/// The slots of a chest.
pub const CHEST_SLOTS: usize = 27;
/// The most bytes of UTF-8 on a sign.
pub const SIGN_BYTES: usize = 64;

pub(super) const RUNS: u32 = 1 << 24;
pub(super) const CONTENTS: u32 = 2 << 24;

/// One difference from generated terrain: a cleared feature, a run of equal blocks in a column, a
/// stack in a chest or a piece of a sign's text. Its ids are the save's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Edit {
    /// Kind, column, y and one more byte, from the highest down. The list is sorted by it.
    pub(crate) key: u32,
    pub(crate) value: u32,
}

/// Equal blocks from `first` up to `last`.
///
/// A run of air may as well be saved as any span within `lowest..=highest`, which is all air. That
/// lets the columns of a pit share one span, whatever caves and slopes it cuts through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run {
    pub column: u8,
    pub first: u8,
    pub last: u8,
    pub lowest: u8,
    pub highest: u8,
    pub block: Block,
}

impl Run {
    pub const fn exact(column: u8, first: u8, last: u8, block: Block) -> Self {
        Self { column, first, last, lowest: first, highest: last, block }
    }

    pub const fn covers(self, y: u8) -> bool {
        self.first <= y && y <= self.last
    }

    /// The run that can stand for both, in the later column.
    pub fn shared_with(self, later: Self) -> Option<Self> {
        let shared = Self {
            first: self.first.min(later.first),
            last: self.last.max(later.last),
            lowest: self.lowest.max(later.lowest),
            highest: self.highest.min(later.highest),
            ..later
        };
        let fits = shared.lowest <= shared.first && shared.last <= shared.highest;
        (fits && self.block == later.block && self.column < later.column).then_some(shared)
    }
}

const fn key(kind: u32, column: u8, y: u8, part: u8) -> u32 {
    kind | (column as u32) << 16 | (y as u32) << 8 | part as u32
}

impl From<Run> for Edit {
    fn from(run: Run) -> Self {
        Self {
            key: key(RUNS, run.column, run.first, run.last),
            value: u32::from(run.block.bits())
                | u32::from(run.lowest) << 16
                | u32::from(run.highest) << 24,
        }
    }
}

impl Edit {
    /// The part that holds the first four bytes of a sign's text. A chest's slots come before it.
    pub(crate) const FIRST_TEXT_PART: u8 = 128;

    #[doc(hidden)]
    pub const fn cleared(root: FeatureRoot) -> Self {
        Self { key: root.index() as u32, value: 0 }
    }

    pub(crate) const fn content(at: LocalPos, part: u8, value: u32) -> Self {
        Self { key: key(CONTENTS, at.column.index() as u8, at.y, part), value }
    }

    /// The keys of the runs of a column that start within `ys`.
    pub(crate) const fn run_keys(at: LocalColumn, ys: RangeInclusive<u8>) -> Range<u32> {
        let column = at.index() as u8;
        key(RUNS, column, *ys.start(), 0)..key(RUNS, column, *ys.end(), u8::MAX) + 1
    }

    /// The keys of a block entity's parts.
    pub(crate) const fn content_keys(at: LocalPos) -> Range<u32> {
        let first = Self::content(at, 0, 0).key;
        first..first + 256
    }

    pub(crate) const fn part(self) -> u8 {
        self.key as u8
    }

    pub(crate) const fn is_run(self) -> bool {
        self.key >> 24 == RUNS >> 24
    }

    pub(crate) const fn is_content(self) -> bool {
        self.key >= CONTENTS
    }

    /// Where a run starts, or where a block entity is.
    pub(crate) const fn place(self) -> LocalPos {
        LocalColumn::from_index((self.key >> 16) as u8).at((self.key >> 8) as u8)
    }

    /// Reads it as a run, which the caller knows it to be.
    pub(crate) const fn run(self) -> Run {
        Run {
            column: (self.key >> 16) as u8,
            first: (self.key >> 8) as u8,
            last: self.key as u8,
            lowest: (self.value >> 16) as u8,
            highest: (self.value >> 24) as u8,
            block: Block::from_bits(self.value as u16),
        }
    }
}

/// A sorted list of edits in up to three pieces: a list that is being moved in memory has two, and
/// one seen with a change that is not made yet has three.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edits<'a>(pub [&'a [Edit]; 3]);

impl<'a> Edits<'a> {
    pub const fn whole(edits: &'a [Edit]) -> Self {
        Self([edits, &[], &[]])
    }

    /// `edits` with `new` in place of those at `old`.
    pub fn patched(edits: &'a [Edit], old: Range<usize>, new: &'a [Edit]) -> Self {
        Self([edits.get(..old.start).unwrap_or(&[]), new, edits.get(old.end..).unwrap_or(&[])])
    }

    pub const fn len(&self) -> usize {
        self.0[0].len() + self.0[1].len() + self.0[2].len()
    }

    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, mut index: usize) -> Option<Edit> {
        for piece in &self.0 {
            match piece.get(index) {
                Some(edit) => return Some(*edit),
                None => index -= piece.len(),
            }
        }
        None
    }

    /// How many edits have a lower key.
    #[inline(never)]
    pub fn count_below(&self, key: u32) -> usize {
        self.0.iter().map(|piece| piece.partition_point(|edit| edit.key < key)).sum()
    }

    /// Where the edits with these keys lie.
    pub fn find(&self, keys: Range<u32>) -> Range<usize> {
        self.count_below(keys.start)..self.count_below(keys.end)
    }

    pub fn within(&self, keys: Range<u32>) -> impl Iterator<Item = Edit> {
        let from = self.count_below(keys.start);
        (from..).map_while(move |index| self.get(index).filter(|edit| edit.key < keys.end))
    }

    /// A column's runs, from the bottom up.
    pub fn runs(&self, at: LocalColumn) -> impl Iterator<Item = Run> {
        self.within(Edit::run_keys(at, 0..=u8::MAX)).map(Edit::run)
    }

    pub fn run_at(&self, at: LocalPos) -> Option<Run> {
        let keys = Edit::run_keys(at.column, 0..=at.y);
        let edit = self.get(self.count_below(keys.end).checked_sub(1)?)?;
        Some(edit.run()).filter(|run| edit.key >= keys.start && run.covers(at.y))
    }

    pub fn is_cleared(&self, root: FeatureRoot) -> bool {
        let mark = Edit::cleared(root);
        self.get(0).is_some_and(|first| first.key <= mark.key)
            && self.get(self.count_below(mark.key)) == Some(mark)
    }

    /// Lays a column's runs over its blocks.
    pub fn overlay(&self, at: LocalColumn, blocks: &mut [Block]) {
        for run in self.runs(at) {
            if let Some(span) = blocks.get_mut(usize::from(run.first)..=usize::from(run.last)) {
                span.fill(run.block);
            }
        }
    }
}
