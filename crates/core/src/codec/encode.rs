//! Turns a chunk's edits into its record, a token at a time.

use super::head::ChunkHead;
use super::wire::{FIRST_TEXT_PART, MAX_TOKEN_BYTES, OPENED_GAP, Writer, lead};
use crate::LocalPos;
use crate::built::HAS_CONTENTS;
use crate::catalog::SavedIds;
use crate::edits::{Edit, EditKind, Edits, KeptTile, Memo, Piece, Regrowth, Run, Section};
use core::ops::Range;

/// The most runs that share one span. It bounds the time that a token takes.
const GROUP_RUNS: usize = 64;

pub(crate) type Token = [u8; MAX_TOKEN_BYTES];

/// A place in a list of edits. The list must not change while it is being encoded.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Encoder {
    has_head: bool,
    next: usize,
    /// The runs before this one repeat the span that was last written.
    group_end: usize,
}

impl Encoder {
    /// How many edits have been looked at, which is a measure of the work done.
    pub fn progress(&self) -> usize {
        self.next.max(self.group_end)
    }

    /// Writes the next token, or at first the head, and returns its length. That is 0 at the end.
    #[inline(never)]
    pub fn token(&mut self, edits: &Edits<'_>, ids: &SavedIds<'_>, out: &mut Token) -> usize {
        let out = &mut Writer::to(out);
        if !core::mem::replace(&mut self.has_head, true) && !edits.is_empty() {
            head(edits).write(out);
        } else if let Some(edit) = edits.get(self.next) {
            self.put_edit(edit, edits, ids, out);
        }
        out.len
    }

    fn put_edit(&mut self, edit: Edit, edits: &Edits<'_>, ids: &SavedIds<'_>, out: &mut Writer) {
        let before = self.next.checked_sub(1).and_then(|before| edits.get(before));
        self.next += 1;
        match edit.kind() {
            EditKind::Cleared(root) => put_gap(root.index() - super::first_root_after(before), out),
            EditKind::Run(run) => {
                let last_column = before.and_then(Edit::run).map_or(0, |last| last.column);
                self.put_run(run, u32::from(run.column - last_column) << 2, edits, ids, out);
            }
            _ if !HAS_CONTENTS => debug_assert!(false, "no such edit is let in"),
            EditKind::Regrowth(Regrowth { foot, reach, due_seconds }) => {
                put_place(foot, out).varint(due_seconds << 1 | u32::from(reach > 0));
            }
            EditKind::Opened(at) => {
                put_gap(OPENED_GAP, out);
                put_place(at, out);
            }
            EditKind::KeptTile(KeptTile { at, column, ceiling, is_edited }) => {
                put_place(at.at(ceiling), out).byte(is_edited.into()).bytes(column.bits(), 4);
            }
            EditKind::Stack { at, slot, stack } => {
                put_place(at, out)
                    .byte(slot)
                    .varint(stack.map_item(|item| ids.item(item).0).bits());
            }
            EditKind::Text { at, index, bytes } => {
                put_place(at, out).byte(FIRST_TEXT_PART + index).varint(u32::from_le_bytes(bytes));
            }
            EditKind::Memo(memo) => put_memo(memo, before.and_then(Memo::of), ids, out),
            EditKind::Data(piece) => put_piece(piece, edits, out),
        }
    }

    #[inline(never)]
    fn put_run(
        &mut self,
        mut run: Run,
        gap: u32,
        edits: &Edits<'_>,
        ids: &SavedIds<'_>,
        out: &mut Writer,
    ) {
        let run_at = |index| edits.get(index).and_then(Edit::run);
        if self.next <= self.group_end {
            let mut more = 0;
            while self.next < self.group_end
                && run_at(self.next).is_some_and(|next| next.column - run.column == more + 1)
            {
                (self.next, more) = (self.next + 1, more + 1);
            }
            match more {
                0 => out.varint(gap | lead::AGAIN),
                more => out.varint(gap | lead::ROW).byte(more),
            };
            return;
        }
        self.group_end = self.next;
        while self.group_end - self.next < GROUP_RUNS - 1
            && let Some(shared) = run_at(self.group_end).and_then(|later| run.shared_with(later))
        {
            (run, self.group_end) = (shared, self.group_end + 1);
        }
        if run.first == run.last {
            out.varint(gap | lead::SINGLE);
        } else {
            out.varint(gap | lead::SPAN).byte(run.first);
        }
        out.byte(run.last).varint(ids.block(run.block).0.into());
    }
}

fn head(edits: &Edits<'_>) -> ChunkHead {
    let (mut head, mut start) = (ChunkHead::default(), 0);
    for (count, section) in head.0.iter_mut().zip(&Section::ALL) {
        let end = edits.count_below(section.keys().end);
        (*count, start) = ((end - start) as u32, end);
    }
    head
}

#[inline(never)]
fn put_place<'w, 'a>(at: LocalPos, out: &'w mut Writer<'a>) -> &'w mut Writer<'a> {
    out.byte(at.column.index() as u8).byte(at.y)
}

fn put_gap(roots: usize, out: &mut Writer) {
    match roots.checked_sub(u8::MAX.into()) {
        Some(rest) => out.byte(u8::MAX).byte(rest as u8),
        None => out.byte(roots as u8),
    };
}

/// A memo opens with twice its part, and then its value follows. A crop has just one more than twice
/// its time. After another crop, that is the difference from its time, zigzagged.
fn put_memo(memo: Memo, before: Option<Memo>, ids: &SavedIds<'_>, out: &mut Writer) {
    let lead = match before {
        _ if memo.part != Memo::PLANTED => u32::from(memo.part) << 1,
        Some(Memo { part: Memo::PLANTED, value, .. }) => {
            let later = memo.value.wrapping_sub(value) as i32;
            ((later << 1 ^ later >> 31) as u32) << 1 | 1
        }
        _ => memo.value << 1 | 1,
    };
    put_place(memo.at, out).varint(lead);
    if lead & 1 == 0 {
        out.varint(memo.map_item(|item| ids.item(item).0).value);
    }
}

fn put_piece(piece: Piece, edits: &Edits<'_>, out: &mut Writer) {
    if piece.index == 0
        && let Some(last) = edits.get(edits.count_below(Piece::keys(piece.id).end) - 1)
        && let EditKind::Data(last) = last.kind()
    {
        out.byte(piece.id).varint(last.end() as u32);
    }
    out.bytes(u32::from_le_bytes(piece.bytes), piece.len);
}

/// The part of a list whose tokens can change when some of its edits are replaced. It is counted
/// from both ends of the list, so it holds before the replacement and after it.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    before: usize,
    after: usize,
}

impl Stretch {
    pub const WHOLE: Self = Self { before: 0, after: 0 };

    /// The stretch for replacing the edits at `old`.
    pub fn around(edits: &Edits<'_>, old: Range<usize>) -> Self {
        let is_tied = |later: usize| {
            let earlier = later.checked_sub(1).and_then(|earlier| edits.get(earlier));
            match (earlier.map(Edit::kind), edits.get(later).map(Edit::kind)) {
                (Some(EditKind::Run(a)), Some(EditKind::Run(b))) => a.shared_with(b).is_some(),
                (_, Some(EditKind::Data(piece))) => HAS_CONTENTS && piece.index > 0,
                _ => false,
            }
        };
        let (mut start, mut end) = (old.start.saturating_sub(1), edits.len().min(old.end + 1));
        while is_tied(start) {
            start -= 1;
        }
        while is_tied(end) {
            end += 1;
        }
        Self { before: start, after: edits.len() - end }
    }

    /// The bytes of the record's head and of the stretch's tokens.
    #[inline(never)]
    pub fn bytes(self, edits: &Edits<'_>, ids: &SavedIds<'_>) -> u32 {
        let (mut encoder, token) =
            (Encoder { next: self.before, ..Encoder::default() }, &mut [0; _]);
        let mut bytes = encoder.token(edits, ids, token);
        while encoder.next < edits.len() - self.after {
            bytes += encoder.token(edits, ids, token);
        }
        bytes as u32
    }
}

/// Writes the record of a chunk with these edits to the front of `out`, if it fits there. Their ids
/// are saved as they are.
pub fn encode_chunk<'out>(edits: &[Edit], out: &'out mut [u8]) -> Option<&'out [u8]> {
    let (edits, ids) = (Edits::whole(edits), SavedIds::unchanged());
    let (mut encoder, mut token, mut len) = (Encoder::default(), [0; MAX_TOKEN_BYTES], 0);
    while let token_len @ 1.. = encoder.token(&edits, &ids, &mut token) {
        out.get_mut(len..len + token_len)?.copy_from_slice(&token[..token_len]);
        len += token_len;
    }
    out.get(..len)
}
