//! The edits that a host shares with its clients: all that shows, and none of the rules' own notes.

use super::ChunkView;
use crate::edits::{CHEST_SLOTS, Edit, EditKind, Memo, Run, SIGN_BYTES, Section};
use crate::item::ItemStack;
use crate::{Block, LocalColumn, LocalPos, WorldHeight};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;
use serde::{Deserialize, Serialize};

/// A part of a chunk's edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Scope {
    /// Any of [`Self::COLUMNS`], [`Self::MARKS`] and [`Self::DATA`].
    pub kinds: u8,
    /// The first index of a column, or id of the game's data.
    pub low: u8,
    /// The last.
    pub high: u8,
}

impl Scope {
    /// The kept tiles, runs, contents and planting times of the columns from `low` to `high`.
    pub const COLUMNS: u8 = 1;
    /// All of the chunk's cleared features and opened chests.
    pub const MARKS: u8 = 2;
    /// The game's data under the ids from `low` to `high`.
    pub const DATA: u8 = 4;
    /// All of a chunk.
    pub const CHUNK: Self =
        Self { kinds: Self::COLUMNS | Self::MARKS | Self::DATA, low: 0, high: 255 };
    /// A key above all that are shared.
    pub const END: u32 = Section::Life.keys().end;

    /// Its keys that lie in `within`, in ascending order.
    pub(crate) fn keys(self, within: Range<u32>) -> impl Iterator<Item = Range<u32>> {
        let [low, high] = [self.low, self.high].map(LocalColumn::from_index);
        Section::ALL.into_iter().filter_map(move |section| {
            let between = section.column_keys(low).start..section.column_keys(high).end;
            let (kind, keys) = match section {
                Section::Regrowth => return None,
                Section::Cleared => (Self::MARKS, section.keys()),
                Section::Data => (Self::DATA, between),
                _ => (Self::COLUMNS, between),
            };
            let keys = keys.start.max(within.start)..keys.end.min(within.end);
            (self.kinds & kind != 0 && !keys.is_empty()).then_some(keys)
        })
    }
}

/// One edit, with the ids in it laid open so that they can be translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shared {
    /// Equal blocks in a column, from `first` up to `last`.
    Run {
        /// The column's index.
        column: u8,
        /// The lowest y.
        first: u8,
        /// The highest.
        last: u8,
        /// What fills them.
        block: Block,
    },
    /// A stack in a chest, and its key.
    Stack(u32, ItemStack),
    /// Any other key and its value.
    Plain(u32, u32),
}

impl Shared {
    /// What a chunk's edits are sorted by. That of a run leaves out where it ends.
    pub const fn key(self) -> u32 {
        match self {
            Self::Run { column, first, .. } => {
                u32::from_be_bytes([Section::Runs as u8, column, first, 0])
            }
            Self::Stack(key, _) | Self::Plain(key, _) => key,
        }
    }

    /// Whether the edit with this key is a [`Self::Stack`].
    pub fn is_stack(key: u32) -> bool {
        Section::Contents.keys().contains(&key)
            && matches!(Edit { key, value: 0 }.kind(), EditKind::Stack { .. })
    }

    fn of(edit: Edit) -> Option<Self> {
        match edit.kind() {
            EditKind::Run(Run { column, first, last, block, .. }) => {
                Some(Self::Run { column, first, last, block })
            }
            EditKind::Stack { stack, .. } => Some(Self::Stack(edit.key, stack)),
            EditKind::Memo(memo) if memo.part != Memo::PLANTED => None,
            _ => Some(Self::Plain(edit.key, edit.value)),
        }
    }

    /// The edit, unless no world of this height could hold it.
    pub(crate) fn checked(self, height: WorldHeight) -> Option<Edit> {
        let edit = match self {
            Self::Run { column, first, last, block } => {
                Run::exact(column, first, last, block).into()
            }
            Self::Stack(key, stack) => Edit { key, value: stack.with_wear(stack.wear()).bits() },
            Self::Plain(key, value) => Edit { key, value },
        };
        let is_inside = |y: u8| usize::from(y) < height.blocks();
        let is_sound = match edit.kind() {
            EditKind::Regrowth(_) => false,
            EditKind::Run(run) => run.first <= run.last && is_inside(run.last),
            EditKind::Stack { at, slot, stack } => {
                is_inside(at.y) && usize::from(slot) < CHEST_SLOTS && !stack.is_empty()
            }
            EditKind::Text { at, index, .. } => {
                is_inside(at.y) && usize::from(index) < SIGN_BYTES / 4
            }
            EditKind::Memo(memo) => is_inside(memo.at.y) && memo.value >> Memo::PLANTED_BITS == 0,
            _ => true,
        };
        (is_sound && Edit::from(edit.kind()) == edit && Self::of(edit) == Some(self))
            .then_some(edit)
    }
}

#[doc(hidden)]
impl ChunkView<'_> {
    /// The shared edits of a scope, from a key on. That key may cut a run, which has grown since.
    pub fn shared(&self, scope: Scope, from: u32) -> impl Iterator<Item = Shared> {
        let edits = if self.edits.is_empty() { 0..0 } else { from..Scope::END };
        let [section, column, y, _] = from.to_be_bytes();
        let at = (section == Section::Runs as u8).then(|| LocalColumn::from_index(column).at(y));
        let cut = at.and_then(|at| self.edits.run_at(at)).filter(|run| run.first < y);
        let whole = scope.keys(edits).flat_map(|keys| self.edits.within(keys));
        cut.map(|run| Run { first: y, ..run }.into())
            .into_iter()
            .chain(whole)
            .filter_map(Shared::of)
    }

    /// The block of the run at a place, if there is one.
    pub fn run_block(&self, at: LocalPos) -> Option<Block> {
        self.edits.run_at(at).map(|run| run.block)
    }

    /// Whether [`run_block`](Self::run_block) tells all that a change of one block can have done.
    pub fn is_plain(&self, at: LocalPos) -> bool {
        let has = |keys| self.edits.first(keys).is_some();
        has(Section::Runs.column_keys(at.column))
            && !has(Section::KeptTiles.column_keys(at.column))
            && !has(Memo::keys(at, Memo::PLANTED, Memo::PLANTED))
    }

    /// Writes a column from `from` up, as it would be without its runs.
    pub fn fill_under_runs(&self, from: LocalPos, out: &mut [Block]) {
        self.fill_unedited(from, out);
    }
}
