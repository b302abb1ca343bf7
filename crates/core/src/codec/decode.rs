//! Reads a chunk's record of any format, an edit at a time, and trusts none of it.

use super::v2::{ChunkHead, Cleared, Content, Lead, Row, Single, Span};
use super::{CHEST_SLOTS, Edit, Run, SIGN_BYTES, take, v1};
use crate::chunk::FeatureRoot;
use crate::{Block, LocalColumn, WorldHeight};

/// The bytes are not a record that Terrella writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the record is malformed")]
pub struct Malformed;

fn require(holds: bool) -> Result<(), Malformed> {
    if holds { Ok(()) } else { Err(Malformed) }
}

/// The chain of formats. A new format adds an arm, and one more `from` to the arms above it.
fn take_head(bytes: &mut &[u8]) -> Result<ChunkHead, Malformed> {
    match take::<u8>(bytes)? {
        1 => take::<v1::ChunkHead>(bytes).map(ChunkHead::from),
        2 => take(bytes),
        _ => Err(Malformed),
    }
}

/// A place in a chunk's record.
#[derive(Clone, Copy, Default)]
pub(crate) struct Decoder {
    left: ChunkHead,
    /// The lowest key that the next edit may have.
    least_key: u32,
    last_run: Option<Run>,
    repeats_left: u8,
    top: u8,
}

impl Decoder {
    /// Reads the record's head.
    pub fn new(bytes: &mut &[u8], height: WorldHeight) -> Result<Self, Malformed> {
        let (left, blocks) = (take_head(bytes)?, height.chunk_blocks() as u32);
        require(
            usize::from(left.cleared) <= FeatureRoot::COUNT
                && left.runs <= blocks
                && left.contents <= blocks * CHEST_SLOTS as u32,
        )?;
        Ok(Self { left, top: (height.blocks() - 1) as u8, ..Self::default() })
    }

    /// How many edits are still to come.
    pub fn edits_left(&self) -> usize {
        (u32::from(self.left.cleared) + self.left.runs + self.left.contents) as usize
    }

    /// Takes the next edit. `bytes` holds a whole token, or else the rest of the record.
    pub fn next(&mut self, bytes: &mut &[u8]) -> Result<Option<Edit>, Malformed> {
        let edit = if self.left.cleared > 0 {
            self.left.cleared -= 1;
            let root = FeatureRoot::from_index(take::<Cleared>(bytes)?.0.into());
            Edit::cleared(root.ok_or(Malformed)?)
        } else if self.left.runs > 0 {
            self.left.runs -= 1;
            self.next_run(bytes)?.into()
        } else if self.left.contents > 0 {
            self.left.contents -= 1;
            self.next_content(bytes)?
        } else {
            return require(bytes.is_empty() && self.repeats_left == 0).map(|()| None);
        };
        require(edit.key >= self.least_key)?;
        self.least_key = edit.key + 1;
        Ok(Some(edit))
    }

    fn next_run(&mut self, bytes: &mut &[u8]) -> Result<Run, Malformed> {
        let lead = match self.repeats_left.checked_sub(1) {
            Some(left) => {
                self.repeats_left = left;
                1 << 2 | Lead::AGAIN
            }
            None => take::<Lead>(bytes)?.0,
        };
        let column = self.last_run.map_or(0, |last| u16::from(last.column)) + (lead >> 2);
        let column = u8::try_from(column).map_err(|_| Malformed)?;
        let run = match lead & 3 {
            Lead::SINGLE => {
                let Single { y, block } = take(bytes)?;
                Run::exact(column, y, y, Block::from_bits(block))
            }
            Lead::SPAN => {
                let Span { first, last, block } = take(bytes)?;
                Run::exact(column, first, last, Block::from_bits(block))
            }
            kind => {
                if kind == Lead::ROW {
                    self.repeats_left = take::<Row>(bytes)?.more;
                }
                Run { column, ..self.last_run.ok_or(Malformed)? }
            }
        };
        let overlaps = |last: Run| last.column == column && last.last >= run.first;
        require(run.first <= run.last && run.last <= self.top)?;
        require(!self.last_run.is_some_and(overlaps))?;
        self.last_run = Some(run);
        Ok(run)
    }

    fn next_content(&self, bytes: &mut &[u8]) -> Result<Edit, Malformed> {
        let Content { column, y, part, value } = take(bytes)?;
        require(match part.checked_sub(Edit::FIRST_TEXT_PART) {
            Some(piece) => usize::from(piece) < SIGN_BYTES / 4,
            None => usize::from(part) < CHEST_SLOTS && value >> 24 == 0 && value as u8 > 0,
        })?;
        require(y <= self.top)?;
        Ok(Edit::content(LocalColumn::from_index(column).at(y), part, value))
    }
}

/// Hands each edit of a chunk's record to `each`, in order. On an error, discard those handed over.
pub fn decode_chunk(
    mut record: &[u8],
    height: WorldHeight,
    each: &mut dyn FnMut(Edit),
) -> Result<(), Malformed> {
    let mut decoder = Decoder::new(&mut record, height)?;
    while let Some(edit) = decoder.next(&mut record)? {
        each(edit);
    }
    Ok(())
}
