//! Reads a chunk's record of any format, an edit at a time, and trusts none of it.

use super::head::ChunkHead;
use super::wire::{FIRST_TEXT_PART, Fields, Malformed, OPENED_GAP, lead};
use crate::built::HAS_CONTENTS;
use crate::catalog::{SavedBlock, SavedIds, SavedItem};
use crate::chunk::{FEATURE_REACH, FeatureRoot};
use crate::edits::{CHEST_SLOTS, CHUNK_DATA_BYTES, SIGN_BYTES};
use crate::edits::{Edit, EditKind, KeptTile, Memo, Piece, Regrowth, Run, Section};
use crate::item::ItemStack;
use crate::{LocalColumn, LocalPos, WorldHeight};

/// A place in a chunk's record.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Decoder {
    /// The bytes of the current data that are still to come, or the repeats of the last run.
    pending: u16,
    top: u8,
    /// Formats 1 and 2 give each cleared feature's root whole.
    has_whole_roots: bool,
    /// The edit before the next one.
    last: Option<Edit>,
    left: ChunkHead,
}

impl Decoder {
    /// Starts afresh, and reads the record's head.
    pub fn begin(&mut self, bytes: &mut &[u8], height: WorldHeight) -> Result<(), Malformed> {
        *self = Self { top: (height.blocks() - 1) as u8, ..Self::default() };
        let fields = &mut Fields::of(bytes);
        self.has_whole_roots = self.left.read(fields);
        fields.rest().map(|rest| *bytes = rest)
    }

    /// How many edits are still to come.
    pub fn edits_left(&self) -> usize {
        self.left.0.iter().sum::<u32>() as usize
    }

    /// Whether any of those is other than a run or a cleared feature.
    pub fn has_contents(&self) -> bool {
        let count = |section: Section| self.left.0[section as usize] as usize;
        self.edits_left() > count(Section::Cleared) + count(Section::Runs)
    }

    /// Takes the next edit. `bytes` holds a whole token, or else the rest of the record.
    pub fn next(
        &mut self,
        bytes: &mut &[u8],
        ids: &SavedIds<'_>,
    ) -> Result<Option<Edit>, Malformed> {
        let Some(section) = self.left.0.iter().position(|&count| count > 0) else {
            return if bytes.is_empty() { Ok(None) } else { Err(Malformed) };
        };
        self.left.0[section] -= 1;
        let fields = &mut Fields::of(bytes);
        let edit = Edit::from(match Section::ALL[section] {
            Section::Cleared => self.next_cleared(fields),
            Section::Runs => self.next_run(fields, ids),
            _ if !HAS_CONTENTS => return Err(Malformed),
            Section::Regrowth => self.next_timer(fields),
            Section::KeptTiles => self.next_kept(fields),
            Section::Contents => self.next_content(fields, ids),
            Section::Data => self.next_piece(fields),
            Section::Life => self.next_memo(fields, ids),
        });
        fields.require(self.left.0[section] > 0 || self.pending == 0);
        fields.require(self.last.is_none_or(|last| last.key < edit.key));
        *bytes = fields.rest()?;
        self.last = Some(edit);
        Ok(Some(edit))
    }

    /// Takes the column of an edit, in a section that has one edit for each at most.
    #[inline(never)]
    fn new_column(&self, section: Section, fields: &mut Fields) -> LocalColumn {
        let at = LocalColumn::from_index(fields.byte());
        fields.require(self.last.is_none_or(|last| last.key < section.column_keys(at).start));
        at
    }

    /// Takes a column and a y within the world.
    #[inline(never)]
    fn place(&self, fields: &mut Fields) -> LocalPos {
        let at = LocalColumn::from_index(fields.byte()).at(fields.byte());
        fields.require(at.y <= self.top);
        at
    }

    fn next_timer(&self, fields: &mut Fields) -> EditKind {
        let foot = self.new_column(Section::Regrowth, fields).at(fields.byte());
        let due = fields.varint();
        let reach = (due & 1) as u8 * FEATURE_REACH as u8;
        EditKind::Regrowth(Regrowth { foot, reach, due_seconds: due >> 1 })
    }

    fn next_cleared(&self, fields: &mut Fields) -> EditKind {
        let index = if self.has_whole_roots {
            fields.short().into()
        } else {
            let first = fields.byte();
            let second = if first == u8::MAX { fields.byte() } else { 0 };
            match usize::from(first) + usize::from(second) {
                OPENED_GAP if HAS_CONTENTS => {
                    let column = LocalColumn::from_index(fields.byte());
                    return EditKind::Opened(column.at(fields.byte()));
                }
                gap => super::first_root_after(self.last) + gap,
            }
        };
        let root = FeatureRoot::from_index(index);
        fields.require(root.is_some());
        EditKind::Cleared(root.unwrap_or(LocalColumn::from_index(0).into()))
    }

    fn next_kept(&self, fields: &mut Fields) -> EditKind {
        let at = self.new_column(Section::KeptTiles, fields);
        let (ceiling, edited, bits) = (fields.byte(), fields.byte(), fields.bytes(4));
        fields.require(edited <= 1);
        let (column, is_edited) = (bytemuck::cast(bits), edited == 1);
        EditKind::KeptTile(KeptTile { at, column, ceiling, is_edited })
    }

    fn next_run(&mut self, fields: &mut Fields, ids: &SavedIds<'_>) -> EditKind {
        let lead = match self.pending.checked_sub(1) {
            Some(left) => {
                self.pending = left;
                1 << 2 | lead::AGAIN
            }
            None => fields.short().into(),
        };
        let last = self.last.and_then(Edit::run);
        let mut run = last.unwrap_or_default();
        let (column, top_below) = (u32::from(run.column) + (lead >> 2), run.last);
        match lead & 3 {
            kind @ (lead::SINGLE | lead::SPAN) => {
                let first = fields.byte();
                let last = if kind == lead::SPAN { fields.byte() } else { first };
                run = Run::exact(0, first, last, ids.game_block(SavedBlock(fields.short())));
            }
            kind => {
                fields.require(last.is_some());
                if kind == lead::ROW {
                    self.pending = fields.byte().into();
                }
            }
        }
        fields.require(column <= u8::MAX.into() && run.first <= run.last && run.last <= self.top);
        fields.require(last.is_none() || lead >> 2 > 0 || top_below < run.first);
        EditKind::Run(Run { column: column as u8, ..run })
    }

    fn next_content(&self, fields: &mut Fields, ids: &SavedIds<'_>) -> EditKind {
        let (at, part, value) = (self.place(fields), fields.byte(), fields.varint());
        if let Some(index) = part.checked_sub(FIRST_TEXT_PART) {
            fields.require(usize::from(index) < SIGN_BYTES / 4);
            return EditKind::Text { at, index, bytes: value.to_le_bytes() };
        }
        let stack = ItemStack::from_bits(value).map_item(|item| ids.game_item(SavedItem(item.0)).0);
        // A saved stack is never empty.
        fields.require(usize::from(part) < CHEST_SLOTS && value as u8 > 0);
        fields.require(stack == stack.with_wear(stack.wear()));
        EditKind::Stack { at, slot: part, stack }
    }

    fn next_memo(&self, fields: &mut Fields, ids: &SavedIds<'_>) -> EditKind {
        let (at, lead) = (self.place(fields), fields.varint());
        let half = lead >> 1;
        let mut memo = Memo { at, part: Memo::PLANTED, value: half };
        if lead & 1 == 0 {
            fields.require((1..=u8::MAX.into()).contains(&half));
            (memo.part, memo.value) = (half as u8, fields.varint());
        } else if let Some(Memo { part: Memo::PLANTED, value, .. }) = self.last.and_then(Memo::of) {
            memo.value = value.wrapping_add(half >> 1 ^ (half & 1).wrapping_neg());
        }
        fields.require(lead & 1 == 0 || memo.value >> Memo::PLANTED_BITS == 0);
        fields.require(!memo.names_item() || memo.value as u8 > 0);
        EditKind::Memo(memo.map_item(|item| ids.game_item(SavedItem(item.0)).0))
    }

    fn next_piece(&mut self, fields: &mut Fields) -> EditKind {
        let (id, index) = match self.last.map(Edit::kind) {
            Some(EditKind::Data(last)) if self.pending > 0 => (last.id, last.index + 1),
            _ => {
                let (id, len) = (self.new_column(Section::Data, fields), fields.varint());
                fields.require((1..=CHUNK_DATA_BYTES as u32).contains(&len));
                self.pending = (len as u16).max(1);
                (id.index() as u8, 0)
            }
        };
        let len = self.pending.min(4) as u8;
        self.pending -= u16::from(len);
        EditKind::Data(Piece { id, index, len, bytes: fields.bytes(len).to_le_bytes() })
    }
}

/// Hands each edit of a chunk's record to `each`, in order and with the save's own ids. On an error,
/// discard those handed over.
pub fn decode_chunk(
    mut record: &[u8],
    height: WorldHeight,
    each: &mut dyn FnMut(Edit),
) -> Result<(), Malformed> {
    let (mut decoder, ids) = (Decoder::default(), SavedIds::unchanged());
    decoder.begin(&mut record, height)?;
    while let Some(edit) = decoder.next(&mut record, &ids)? {
        each(edit);
    }
    Ok(())
}
