//! Reads a chunk's record of any format, an edit at a time, and trusts none of it.

use super::v3::{
    ChunkHead, ClearedGap, Content, DataHead, Kept, Lead, MemoHead, Row, Single, Span, Timer,
};
use super::wire::{Malformed, require, take};
use super::{v1, v2};
use crate::catalog::{SavedBlock, SavedIds, SavedItem};
use crate::chunk::{FEATURE_REACH, FeatureRoot};
use crate::edits::{CHEST_SLOTS, CHUNK_DATA_BYTES, SIGN_BYTES};
use crate::edits::{Edit, EditKind, KeptTile, Memo, Piece, Regrowth, Run, Section};
use crate::item::ItemStack;
use crate::{LocalColumn, WorldHeight};

/// No section of a real chunk is longer, and seven such add up without overflow.
const MAX_SECTION_EDITS: u32 = 1 << 22;

/// A place in a chunk's record.
#[derive(Clone, Copy, Default)]
pub(crate) struct Decoder {
    left: ChunkHead,
    /// The edit before the next one.
    last: Option<Edit>,
    /// The bytes of the current data that are still to come, or the repeats of the last run.
    pending: u16,
    top: u8,
    /// Formats 1 and 2 give each cleared feature's root whole.
    has_whole_roots: bool,
}

impl Decoder {
    /// Reads the record's head.
    pub fn new(bytes: &mut &[u8], height: WorldHeight) -> Result<Self, Malformed> {
        // This is the chain of formats. A new one adds an arm, and one more `from` to those above it.
        let layout = take::<u8>(bytes)?;
        let left = match layout {
            1 => ChunkHead::from(v2::ChunkHead::from(take::<v1::ChunkHead>(bytes)?)),
            2 => ChunkHead::from(take::<v2::ChunkHead>(bytes)?),
            _ => ChunkHead::take(layout, bytes)?,
        };
        require(left.0.iter().all(|&count| count <= MAX_SECTION_EDITS))?;
        let top = (height.blocks() - 1) as u8;
        Ok(Self { left, top, has_whole_roots: layout <= 2, ..Self::default() })
    }

    /// How many edits are still to come.
    pub fn edits_left(&self) -> usize {
        self.left.0.iter().sum::<u32>() as usize
    }

    /// Takes the next edit. `bytes` holds a whole token, or else the rest of the record.
    pub fn next(
        &mut self,
        bytes: &mut &[u8],
        ids: &SavedIds<'_>,
    ) -> Result<Option<Edit>, Malformed> {
        let Some(section) = self.left.0.iter().position(|&count| count > 0) else {
            return require(bytes.is_empty()).map(|()| None);
        };
        self.left.0[section] -= 1;
        let edit = Edit::from(match Section::ALL[section] {
            Section::Regrowth => self.next_timer(bytes)?,
            Section::Cleared => self.next_cleared(bytes)?,
            Section::KeptTiles => self.next_kept(bytes)?,
            Section::Runs => self.next_run(bytes, ids)?,
            Section::Contents => self.next_content(bytes, ids)?,
            Section::Data => self.next_piece(bytes)?,
            Section::Life => self.next_memo(bytes, ids)?,
        });
        require(self.left.0[section] > 0 || self.pending == 0)?;
        require(self.last.is_none_or(|last| last.key < edit.key))?;
        self.last = Some(edit);
        Ok(Some(edit))
    }

    /// Refuses a second edit for a column in a section that has one at most.
    fn new_column(&self, section: Section, column: u8) -> Result<LocalColumn, Malformed> {
        let at = LocalColumn::from_index(column);
        require(self.last.is_none_or(|last| last.key < section.column_keys(at).start)).map(|()| at)
    }

    fn next_timer(&self, bytes: &mut &[u8]) -> Result<EditKind, Malformed> {
        let Timer { column, y, due } = take(bytes)?;
        let foot = self.new_column(Section::Regrowth, column)?.at(y);
        let reach = (due & 1) as u8 * FEATURE_REACH as u8;
        Ok(EditKind::Regrowth(Regrowth { foot, reach, due_seconds: due >> 1 }))
    }

    fn next_cleared(&self, bytes: &mut &[u8]) -> Result<EditKind, Malformed> {
        let index = if self.has_whole_roots {
            take::<v1::Cleared>(bytes)?.0.into()
        } else {
            match (ClearedGap::take(bytes)?.0, self.last.map(Edit::kind)) {
                (ClearedGap::OPENED, _) => {
                    let [column, y] = take::<[u8; 2]>(bytes)?;
                    return Ok(EditKind::Opened(LocalColumn::from_index(column).at(y)));
                }
                (gap, Some(EditKind::Cleared(last))) => last.index() + 1 + usize::from(gap),
                (gap, _) => gap.into(),
            }
        };
        FeatureRoot::from_index(index).map(EditKind::Cleared).ok_or(Malformed)
    }

    fn next_kept(&self, bytes: &mut &[u8]) -> Result<EditKind, Malformed> {
        let Kept { column, ceiling, is_edited, bits } = take(bytes)?;
        let (at, column) = (self.new_column(Section::KeptTiles, column)?, u32::from_le_bytes(bits));
        Ok(EditKind::KeptTile(KeptTile { at, column: bytemuck::cast(column), ceiling, is_edited }))
    }

    fn next_run(&mut self, bytes: &mut &[u8], ids: &SavedIds<'_>) -> Result<EditKind, Malformed> {
        let lead = match self.pending.checked_sub(1) {
            Some(left) => {
                self.pending = left;
                1 << 2 | Lead::AGAIN
            }
            None => take::<Lead>(bytes)?.0,
        };
        let last = self.last.and_then(Edit::run);
        let column = last.map_or(0, |last| u16::from(last.column)) + (lead >> 2);
        let column = u8::try_from(column).map_err(|_| Malformed)?;
        let run = match lead & 3 {
            Lead::SINGLE => {
                let Single { y, block } = take(bytes)?;
                Run::exact(column, y, y, ids.game_block(SavedBlock(block)))
            }
            Lead::SPAN => {
                let Span { first, last, block } = take(bytes)?;
                Run::exact(column, first, last, ids.game_block(SavedBlock(block)))
            }
            kind => {
                if kind == Lead::ROW {
                    self.pending = take::<Row>(bytes)?.more.into();
                }
                Run { column, ..last.ok_or(Malformed)? }
            }
        };
        require(run.first <= run.last && run.last <= self.top)?;
        require(!last.is_some_and(|last| last.column == column && last.last >= run.first))?;
        Ok(EditKind::Run(run))
    }

    fn next_content(&self, bytes: &mut &[u8], ids: &SavedIds<'_>) -> Result<EditKind, Malformed> {
        let Content { column, y, part, value } = take(bytes)?;
        let at = LocalColumn::from_index(column).at(y);
        require(y <= self.top)?;
        if let Some(index) = part.checked_sub(Content::FIRST_TEXT_PART) {
            require(usize::from(index) < SIGN_BYTES / 4)?;
            return Ok(EditKind::Text { at, index, bytes: value.to_le_bytes() });
        }
        require(usize::from(part) < CHEST_SLOTS)?;
        let stack = game_stack(value, ids)?;
        require(stack == stack.with_wear(stack.wear()))?;
        Ok(EditKind::Stack { at, slot: part, stack })
    }

    #[inline(never)]
    fn next_memo(&self, bytes: &mut &[u8], ids: &SavedIds<'_>) -> Result<EditKind, Malformed> {
        let MemoHead { column, y, lead } = take(bytes)?;
        let (at, half) = (LocalColumn::from_index(column).at(y), lead >> 1);
        let mut memo = Memo { at, part: Memo::PLANTED, value: half };
        if lead & 1 == 0 {
            require((1..=u8::MAX.into()).contains(&half))?;
            (memo.part, memo.value) = (half as u8, take(bytes)?);
        } else if let Some(Memo { part: Memo::PLANTED, value, .. }) = self.last.and_then(Memo::of) {
            memo.value = value.wrapping_add(half >> 1 ^ (half & 1).wrapping_neg());
        }
        require(y <= self.top && (lead & 1 == 0 || memo.value >> Memo::PLANTED_BITS == 0))?;
        require(!memo.names_item() || memo.value as u8 > 0)?;
        Ok(EditKind::Memo(memo.map_item(|item| ids.game_item(SavedItem(item.0)).0)))
    }

    fn next_piece(&mut self, bytes: &mut &[u8]) -> Result<EditKind, Malformed> {
        let (id, index) = match self.last.map(Edit::kind) {
            Some(EditKind::Data(last)) if self.pending > 0 => (last.id, last.index + 1),
            _ => {
                let DataHead { id, len } = take(bytes)?;
                require((1..=CHUNK_DATA_BYTES as u32).contains(&len))?;
                self.new_column(Section::Data, id)?;
                self.pending = len as u16;
                (id, 0)
            }
        };
        let own = bytes.split_off(..usize::from(self.pending.min(4))).ok_or(Malformed)?;
        self.pending -= own.len() as u16;
        Ok(EditKind::Data(Piece { index, ..Piece::of(id, own, 0) }))
    }
}

/// A saved stack, which is never empty, with the game's id.
fn game_stack(bits: u32, ids: &SavedIds<'_>) -> Result<ItemStack, Malformed> {
    require(bits as u8 > 0)?;
    Ok(ItemStack::from_bits(bits).map_item(|item| ids.game_item(SavedItem(item.0)).0))
}

/// Hands each edit of a chunk's record to `each`, in order and with the save's own ids. On an error,
/// discard those handed over.
pub fn decode_chunk(
    mut record: &[u8],
    height: WorldHeight,
    each: &mut dyn FnMut(Edit),
) -> Result<(), Malformed> {
    let (mut decoder, ids) = (Decoder::new(&mut record, height)?, SavedIds::unchanged());
    while let Some(edit) = decoder.next(&mut record, &ids)? {
        each(edit);
    }
    Ok(())
}
