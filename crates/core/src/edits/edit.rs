//! One difference from generated terrain.

use crate::built::HAS_CONTENTS;
use crate::chunk::FeatureRoot;
use crate::item::ItemStack;
use crate::{Block, Column, LocalColumn, LocalPos};
use bytemuck::{Pod, Zeroable};
use core::ops::{Range, RangeInclusive};

/// The slots of a chest.
pub const CHEST_SLOTS: usize = 27;
/// The most bytes of UTF-8 on a sign.
pub const SIGN_BYTES: usize = 64;
/// The most bytes that a game can keep under one id in one chunk.
pub const CHUNK_DATA_BYTES: usize = 32 * 1024;

/// The first part of a block entity that is text. A chest's slots come before it.
const FIRST_TEXT_PART: u8 = 128;
/// The second byte in the key of an opened chest, which so follows all cleared features.
const OPENED: u8 = 1;

/// One difference from generated terrain, packed into eight bytes: a cleared feature, an opened chest,
/// a run of equal blocks in a column, a stack in a chest, four bytes of a sign's text or of the game's data,
/// a timer or an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Edit {
    /// A [`Section`] in the top byte, and then the place. A chunk's edits are sorted by it.
    pub(crate) key: u32,
    pub(crate) value: u32,
}

/// The stretches of a chunk's sorted edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Regrowth,
    Cleared,
    KeptTiles,
    Runs,
    Contents,
    Data,
    Life,
}

impl Section {
    pub const ALL: [Self; 7] = [
        Self::Regrowth,
        Self::Cleared,
        Self::KeptTiles,
        Self::Runs,
        Self::Contents,
        Self::Data,
        Self::Life,
    ];

    pub const fn keys(self) -> Range<u32> {
        (self as u32) << 24..(self as u32 + 1) << 24
    }

    pub(super) const fn key(self, bytes: [u8; 3]) -> u32 {
        u32::from_be_bytes([self as u8, bytes[0], bytes[1], bytes[2]])
    }

    /// The keys of one column, in a section that is sorted by columns.
    pub const fn column_keys(self, at: LocalColumn) -> Range<u32> {
        let first = self.key([at.index() as u8, 0, 0]);
        first..first + (1 << 16)
    }
}

/// What an [`Edit`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EditKind {
    Regrowth(Regrowth),
    /// The generator leaves out the feature that stands there.
    Cleared(FeatureRoot),
    /// A chest or sign that was generated there no longer has its loot or text. Like a cleared
    /// feature, this outlasts whatever is built there, and a reset of the chunk.
    Opened(LocalPos),
    KeptTile(KeptTile),
    Run(Run),
    Stack {
        at: LocalPos,
        slot: u8,
        stack: ItemStack,
    },
    /// Four bytes of a sign's text, padded with zeros.
    Text {
        at: LocalPos,
        index: u8,
        bytes: [u8; 4],
    },
    Data(Piece),
    Memo(Memo),
}

/// A value that the rules keep at a block. Every game reads and writes these, so that one without the rules loses none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Memo {
    pub at: LocalPos,
    pub part: u8,
    pub value: u32,
}

/// When a cleared feature of this chunk comes back, and the space that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Regrowth {
    /// Its column, and the y of its lowest block.
    pub foot: LocalPos,
    /// The columns that it spreads to each side.
    pub reach: u8,
    /// The time on the play clock.
    pub due_seconds: u32,
}

/// What a column was before its save moved to another terrain. Its blocks became runs then, which
/// alone would not tell a tree from the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeptTile {
    pub at: LocalColumn,
    pub column: Column,
    /// The blocks from this y up belong to features.
    pub ceiling: u8,
    pub is_edited: bool,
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

/// Up to four bytes of the game's data. Only the last piece of an id is shorter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub id: u8,
    pub index: u16,
    pub len: u8,
    pub bytes: [u8; 4],
}

impl Piece {
    /// The piece with this index of all the bytes under an id.
    pub fn of(id: u8, all: &[u8], index: usize) -> Self {
        let (own, mut bytes) = (all.chunks(4).nth(index).unwrap_or(&[0]), [0; 4]);
        bytes[..own.len()].copy_from_slice(own);
        Self { id, index: index as u16, len: own.len() as u8, bytes }
    }

    pub const fn keys(id: u8) -> Range<u32> {
        Section::Data.column_keys(LocalColumn::from_index(id))
    }

    /// Where it ends among the bytes of its id.
    pub const fn end(self) -> usize {
        4 * self.index as usize + self.len as usize
    }

    /// Copies it to its place in `all`, as far as that reaches.
    pub fn copy_into(self, all: &mut [u8]) {
        let place = all.iter_mut().take(self.end()).skip(4 * usize::from(self.index));
        place.zip(self.bytes).for_each(|(into, byte)| *into = byte);
    }
}

impl From<EditKind> for Edit {
    #[inline]
    fn from(kind: EditKind) -> Self {
        let place = |section: Section, at: LocalPos, part| {
            section.key([at.column.index() as u8, at.y, part])
        };
        let (key, value) = match kind {
            EditKind::Regrowth(Regrowth { foot, reach, due_seconds }) => {
                (place(Section::Regrowth, foot, reach), due_seconds)
            }
            EditKind::Cleared(root) => (Section::Cleared.keys().start + root.index() as u32, 0),
            EditKind::Opened(at) => {
                (Section::Cleared.key([OPENED, at.column.index() as u8, at.y]), 0)
            }
            EditKind::KeptTile(KeptTile { at, column, ceiling, is_edited }) => {
                (place(Section::KeptTiles, at.at(ceiling), is_edited.into()), column.bits())
            }
            EditKind::Run(run) => {
                let [low, high] = run.block.bits().to_le_bytes();
                let value = u32::from_le_bytes([low, high, run.lowest, run.highest]);
                (Section::Runs.key([run.column, run.first, run.last]), value)
            }
            EditKind::Stack { at, slot, stack } => {
                (place(Section::Contents, at, slot), stack.bits())
            }
            EditKind::Memo(Memo { at, part, value }) => (place(Section::Life, at, part), value),
            EditKind::Text { at, index, bytes } => {
                (place(Section::Contents, at, FIRST_TEXT_PART + index), u32::from_le_bytes(bytes))
            }
            EditKind::Data(Piece { id, index, len, bytes }) => {
                debug_assert!((1..=4).contains(&len) && index < 1 << 14);
                let key = Piece::keys(id).start + (u32::from(index) << 2) + u32::from(len - 1);
                (key, u32::from_le_bytes(bytes))
            }
        };
        Self { key, value }
    }
}

impl From<Run> for Edit {
    fn from(run: Run) -> Self {
        EditKind::Run(run).into()
    }
}

impl Edit {
    /// Its key and its value, for Terrella's own tools and tests. Any release may change them.
    #[doc(hidden)]
    pub const fn words(self) -> [u32; 2] {
        [self.key, self.value]
    }

    #[inline(never)]
    pub(crate) fn kind(self) -> EditKind {
        let [section, first, y, part] = self.key.to_be_bytes();
        let (at, bytes) = (LocalColumn::from_index(first).at(y), self.value.to_le_bytes());
        match Section::ALL.get(usize::from(section)) {
            _ if !HAS_CONTENTS && section != Section::Cleared as u8 => {
                EditKind::Run(self.unpack_run())
            }
            Some(Section::Regrowth) => {
                EditKind::Regrowth(Regrowth { foot: at, reach: part, due_seconds: self.value })
            }
            Some(Section::Cleared) if HAS_CONTENTS && first == OPENED => {
                EditKind::Opened(LocalColumn::from_index(y).at(part))
            }
            Some(Section::Cleared) => {
                let root = FeatureRoot::from_index((self.key as u16).into());
                EditKind::Cleared(root.unwrap_or(at.column.into()))
            }
            Some(Section::KeptTiles) => {
                let column = bytemuck::cast(self.value);
                EditKind::KeptTile(KeptTile {
                    at: at.column,
                    column,
                    ceiling: y,
                    is_edited: part != 0,
                })
            }
            Some(Section::Runs) => EditKind::Run(self.unpack_run()),
            Some(Section::Contents) => match part.checked_sub(FIRST_TEXT_PART) {
                Some(index) => EditKind::Text { at, index, bytes },
                None => EditKind::Stack { at, slot: part, stack: ItemStack::from_bits(self.value) },
            },
            Some(Section::Life) => EditKind::Memo(Memo { at, part, value: self.value }),
            Some(Section::Data) | None => {
                let (index, len) = (self.key as u16 >> 2, (part & 3) + 1);
                EditKind::Data(Piece { id: first, index, len, bytes })
            }
        }
    }

    /// Whether it is a run or a cleared feature, which is all that a game without
    /// [`Contents`](crate::EnginePart::Contents) keeps.
    pub(crate) const fn is_plain(self) -> bool {
        self.key >> 24 == Section::Runs as u32 || self.key >> 16 == (Section::Cleared as u32) << 8
    }

    /// The same as matching on [`kind`](Self::kind), and quick enough for inner loops.
    #[inline]
    pub(crate) fn run(self) -> Option<Run> {
        (self.key >> 24 == Section::Runs as u32).then(|| self.unpack_run())
    }

    #[inline]
    const fn unpack_run(self) -> Run {
        let [_, column, first, last] = self.key.to_be_bytes();
        let [_, _, lowest, highest] = self.value.to_le_bytes();
        Run { column, first, last, lowest, highest, block: Block::from_bits(self.value as u16) }
    }

    /// The column that it lies in, unless it belongs to the chunk as a whole.
    pub(crate) fn column(self) -> Option<LocalColumn> {
        let [section, column, ..] = self.key.to_be_bytes();
        (section != Section::Cleared as u8 && section != Section::Data as u8)
            .then_some(LocalColumn::from_index(column))
    }

    /// The range that holds only its own key.
    pub(crate) const fn keys(self) -> Range<u32> {
        self.key..self.key + 1
    }

    /// The keys of the runs of a column that start within `ys`.
    pub(crate) const fn run_keys(at: LocalColumn, ys: RangeInclusive<u8>) -> Range<u32> {
        Self::span_keys(Section::Runs, at, ys)
    }

    /// The keys of what the chests and signs of a column hold within `ys`.
    pub(crate) const fn content_keys(at: LocalColumn, ys: RangeInclusive<u8>) -> Range<u32> {
        Self::span_keys(Section::Contents, at, ys)
    }

    const fn span_keys(section: Section, at: LocalColumn, ys: RangeInclusive<u8>) -> Range<u32> {
        let column = at.index() as u8;
        section.key([column, *ys.start(), 0])..section.key([column, *ys.end(), u8::MAX]) + 1
    }
}
