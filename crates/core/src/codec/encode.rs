//! Turns a chunk's edits into its record, a token at a time.

use super::edit::{CONTENTS, RUNS};
use super::v2::{ChunkHead, Cleared, Content, Lead, Row, Single, Span};
use super::{Edit, Edits, MAX_TOKEN_BYTES, put};
use core::ops::Range;

/// The most runs that share one span. It bounds the time that a token takes.
const GROUP_RUNS: usize = 64;

type Token = [u8; MAX_TOKEN_BYTES];

/// A place in a list of edits. The list must not change while it is being encoded.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Encoder {
    next: usize,
    /// The runs before this one repeat the span that was last written.
    group_end: usize,
    column: u8,
}

impl Encoder {
    /// Writes what a record opens with, and returns its length.
    pub fn head(edits: &Edits<'_>, out: &mut Token) -> usize {
        let (cleared, placed) = (edits.count_below(RUNS), edits.count_below(CONTENTS));
        let head = ChunkHead {
            cleared: cleared as u16,
            runs: (placed - cleared) as u32,
            contents: (edits.len() - placed) as u32,
        };
        put(&(2_u8, head), out)
    }

    /// How many edits have been looked at, which is a measure of the work done.
    pub fn progress(&self) -> usize {
        self.next.max(self.group_end)
    }

    /// Writes the next token and returns its length, which is 0 at the end.
    pub fn token(&mut self, edits: &Edits<'_>, out: &mut Token) -> usize {
        let Some(edit) = edits.get(self.next) else { return 0 };
        let repeats = self.next < self.group_end;
        self.next += 1;
        if edit.is_content() {
            let (column, y) = (edit.place().column.index() as u8, edit.place().y);
            return put(&Content { column, y, part: edit.part(), value: edit.value }, out);
        }
        if !edit.is_run() {
            return put(&Cleared(edit.key as u16), out);
        }
        let mut run = edit.run();
        let gap = u16::from(run.column.wrapping_sub(self.column)) << 2;
        self.column = run.column;
        if repeats {
            while self.next < self.group_end
                && edits.get(self.next).map(|next| next.run().column) == self.column.checked_add(1)
            {
                (self.next, self.column) = (self.next + 1, self.column + 1);
            }
            return match self.column - run.column {
                0 => put(&Lead(gap | Lead::AGAIN), out),
                more => put(&(Lead(gap | Lead::ROW), Row { more }), out),
            };
        }
        self.group_end = self.next;
        while self.group_end - self.next < GROUP_RUNS - 1
            && let Some(later) = edits.get(self.group_end).filter(|later| later.is_run())
            && let Some(shared) = run.shared_with(later.run())
        {
            (run, self.group_end) = (shared, self.group_end + 1);
        }
        let (first, last, block) = (run.first, run.last, run.block.bits());
        if first == last {
            put(&(Lead(gap | Lead::SINGLE), Single { y: first, block }), out)
        } else {
            put(&(Lead(gap | Lead::SPAN), Span { first, last, block }), out)
        }
    }
}

/// The bytes of the head, and of the tokens for a stretch that no group reaches across the ends of.
fn stretch_bytes(edits: &Edits<'_>, stretch: Range<usize>) -> u32 {
    let (mut encoder, mut token) = (Encoder::default(), [0; MAX_TOKEN_BYTES]);
    encoder.next = stretch.start;
    let mut bytes = Encoder::head(edits, &mut token);
    while encoder.next < stretch.end.min(edits.len()) {
        bytes += encoder.token(edits, &mut token);
    }
    bytes as u32
}

/// The length of a chunk's record.
pub(crate) fn chunk_bytes(edits: &[Edit]) -> u32 {
    stretch_bytes(&Edits::whole(edits), 0..edits.len())
}

/// The length that a record of `bytes` has once `new` takes the place of the edits at `old`. Only
/// the tokens that can change are encoded.
pub(crate) fn chunk_bytes_after(
    edits: &[Edit],
    bytes: u32,
    old: Range<usize>,
    new: &[Edit],
) -> u32 {
    let may_share = |later: usize| match edits.get(later.wrapping_sub(1)..=later) {
        Some([a, b]) => a.is_run() && b.is_run() && a.run().shared_with(b.run()).is_some(),
        _ => false,
    };
    let (mut start, mut end) = (old.start.saturating_sub(1), edits.len().min(old.end + 1));
    while may_share(start) {
        start -= 1;
    }
    while may_share(end) {
        end += 1;
    }
    let patched_end = end - old.len() + new.len();
    let after = stretch_bytes(&Edits::patched(edits, old, new), start..patched_end);
    (bytes + after).saturating_sub(stretch_bytes(&Edits::whole(edits), start..end))
}

/// Writes the record of a chunk with these edits to the front of `out`, if it fits there.
pub fn encode_chunk<'out>(edits: &[Edit], out: &'out mut [u8]) -> Option<&'out [u8]> {
    let (edits, mut encoder) = (Edits::whole(edits), Encoder::default());
    let (mut token, mut len) = ([0; MAX_TOKEN_BYTES], 0);
    let mut token_len = Encoder::head(&edits, &mut token);
    while token_len > 0 {
        out.get_mut(len..len + token_len)?.copy_from_slice(&token[..token_len]);
        len += token_len;
        token_len = encoder.token(&edits, &mut token);
    }
    out.get(..len)
}
