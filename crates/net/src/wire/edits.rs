//! A stretch of a chunk's edits as bytes. Each edit is written as its difference from the one before.

use super::values::{stack_bits, stack_of};
use terrella::Block;
use terrella::mirror::{MAX_MIRRORED, Shared};

/// Opens a run, plus the three flags below and the columns since the last run.
const RUN: u8 = 0x80;
const SINGLE: u8 = 0x40;
const SAME_SPAN: u8 = 0x20;
const SAME_BLOCK: u8 = 0x10;
/// In place of the columns since the last run, this says that the column follows.
const FAR: u8 = 0x0f;
/// Any other edit opens with the step from the last key, or with this if that follows.
const FAR_KEY: u8 = 0x7f;

const MAX_EDIT_BYTES: usize = 11;
/// The most bytes of edits in a message.
pub(crate) const MAX_BYTES: usize = 160;

/// What the next edit is written against.
#[derive(Clone, Copy, Default)]
struct Last {
    key: u32,
    column: u8,
    span: [u8; 2],
    block: Block,
}

impl Last {
    fn note(&mut self, edit: Shared) {
        self.key = edit.key();
        if let Shared::Run { column, first, last, block } = edit {
            (self.column, self.span, self.block) = (column, [first, last], block);
        }
    }

    fn write(&self, edit: Shared, out: &mut [u8; MAX_EDIT_BYTES]) -> usize {
        let mut len = 1;
        let mut put = |value: u32, is_byte: bool| {
            len += if is_byte {
                out[len] = value as u8;
                1
            } else {
                postcard::to_slice(&value, &mut out[len..]).map_or(0, |written| written.len())
            };
        };
        let (key, value) = match edit {
            Shared::Stack(key, stack) => (key, stack_bits(stack)),
            Shared::Plain(key, value) => (key, value),
            Shared::Run { column, first, last, block } => {
                let mut lead = RUN | column.wrapping_sub(self.column).min(FAR);
                if lead & FAR == FAR {
                    put(column.into(), true);
                }
                if [first, last] == self.span {
                    lead |= SAME_SPAN;
                } else {
                    put(first.into(), true);
                    if first == last { lead |= SINGLE } else { put(last.into(), true) }
                }
                if block == self.block {
                    lead |= SAME_BLOCK
                } else {
                    put(block.bits().into(), false)
                }
                out[0] = lead;
                return len;
            }
        };
        let step = key.wrapping_sub(self.key);
        if step >= FAR_KEY.into() {
            put(step, false);
        }
        put(value, false);
        out[0] = step.min(FAR_KEY.into()) as u8;
        len
    }

    fn read(&self, bytes: &mut &[u8]) -> Option<Shared> {
        fn take<T: for<'de> serde::Deserialize<'de>>(bytes: &mut &[u8]) -> Option<T> {
            let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
            *bytes = rest;
            Some(value)
        }
        let lead: u8 = take(bytes)?;
        if lead & RUN == 0 {
            let key =
                self.key.checked_add(if lead == FAR_KEY { take(bytes)? } else { lead.into() })?;
            let value = take(bytes)?;
            let is_stack = Shared::is_stack(key);
            return Some(if is_stack {
                Shared::Stack(key, stack_of(value))
            } else {
                Shared::Plain(key, value)
            });
        }
        let column =
            if lead & FAR == FAR { take(bytes)? } else { self.column.checked_add(lead & FAR)? };
        let [first, last] = match lead & (SINGLE | SAME_SPAN) {
            0 => take(bytes)?,
            SINGLE => [take(bytes)?; 2],
            SAME_SPAN => self.span,
            _ => return None,
        };
        let block =
            if lead & SAME_BLOCK != 0 { self.block } else { Block::from_bits(take(bytes)?) };
        Some(Shared::Run { column, first, last, block })
    }
}

/// Writes as many edits as fit. It gives their length, and the key of the first that is left.
pub(crate) fn write(
    edits: &mut dyn Iterator<Item = Shared>,
    out: &mut [u8],
) -> (usize, Option<u32>) {
    let (mut last, mut len, mut bytes) = (Last::default(), 0, [0; MAX_EDIT_BYTES]);
    for (count, edit) in edits.enumerate() {
        let own = last.write(edit, &mut bytes);
        match out.get_mut(len..len + own).filter(|_| count < MAX_MIRRORED) {
            Some(place) => place.copy_from_slice(&bytes[..own]),
            None => return (len, Some(edit.key())),
        }
        last.note(edit);
        len += own;
    }
    (len, None)
}

/// Reads edits as far as they are well formed, and leaves the rest in `bytes`.
pub(crate) fn read(bytes: &mut &[u8]) -> impl Iterator<Item = Shared> {
    let mut last = Last::default();
    core::iter::from_fn(move || {
        let mut rest = *bytes;
        let edit = last.read(&mut rest)?;
        *bytes = rest;
        last.note(edit);
        Some(edit)
    })
}
