//! The wire types of format 3, which adds the game's data, regrowth, kept tiles and memos, and the step from
//! format 2. No chunk is longer in it than in an earlier format, so a full chip can migrate.

use super::v2;
use super::wire::{Malformed, put, require, take};
use serde::{Deserialize, Serialize};

pub use v2::{Content, Lead, Origin, RecordHead, Row, Single, Span};

/// Opens a record of nothing but cleared features, plus how many there are.
const ONLY_CLEARED: u8 = 0x40;
/// Opens a record of nothing but runs and a few memos, plus how many memos there are. So a field's
/// first crop costs no more than the others.
const RUNS_AND_MEMOS: u8 = 0x20;
/// Opens any other record, plus a bit for each section whose count follows.
const SECTIONS: u8 = 0x80;

/// How many edits follow in each section: regrowth, cleared features, kept tiles, runs, block
/// entities, the game's data and memos.
#[derive(Clone, Copy, Default)]
pub struct ChunkHead(pub [u32; 7]);

impl From<v2::ChunkHead> for ChunkHead {
    fn from(old: v2::ChunkHead) -> Self {
        Self([0, old.cleared.into(), 0, old.runs, old.contents, 0, 0])
    }
}

impl ChunkHead {
    /// Reads the rest of a head that opened with `first`.
    pub fn take(first: u8, bytes: &mut &[u8]) -> Result<Self, Malformed> {
        let mut counts = [0; 7];
        if first & !0x3f == ONLY_CLEARED {
            counts[1] = (first & 0x3f).into();
            return Ok(Self(counts));
        }
        if first & !0x1f == RUNS_AND_MEMOS {
            (counts[3], counts[6]) = (take(bytes)?, (first & 0x1f).into());
            return Ok(Self(counts));
        }
        require(first & SECTIONS != 0)?;
        for (bit, count) in counts.iter_mut().enumerate() {
            if first >> bit & 1 != 0 {
                *count = take(bytes)?;
            }
        }
        Ok(Self(counts))
    }

    pub fn put(self, out: &mut [u8]) -> usize {
        if let [0, cleared @ ..0x40, 0, 0, 0, 0, 0] = self.0 {
            return put(&(ONLY_CLEARED | cleared as u8), out);
        } else if let [0, 0, 0, runs @ 1..=u32::MAX, 0, 0, memos @ 1..0x20] = self.0 {
            let len = put(&(RUNS_AND_MEMOS | memos as u8), out);
            return len + put(&runs, &mut out[len..]);
        }
        let mut len = put(&SECTIONS, out);
        for (bit, count) in self.0.iter().enumerate().filter(|(_, count)| **count > 0) {
            out[0] |= 1 << bit;
            len += put(count, &mut out[len..]);
        }
        len
    }
}

/// The roots between the last cleared feature and this one. It takes one byte, and a second that is
/// added to it if the first is 255.
pub struct ClearedGap(pub u16);

impl ClearedGap {
    /// No chunk has so many roots. It stands for an opened chest, whose column and y follow.
    pub const OPENED: u16 = 2 * u8::MAX as u16;

    pub fn take(bytes: &mut &[u8]) -> Result<Self, Malformed> {
        let first: u8 = take(bytes)?;
        let second: u8 = if first == u8::MAX { take(bytes)? } else { 0 };
        Ok(Self(u16::from(first) + u16::from(second)))
    }

    pub fn put(self, out: &mut [u8]) -> usize {
        match self.0.checked_sub(u8::MAX.into()) {
            Some(rest) => put(&[u8::MAX, rest as u8], out),
            None => put(&(self.0 as u8), out),
        }
    }
}

/// A cleared feature that comes back.
#[derive(Serialize, Deserialize)]
pub struct Timer {
    pub column: u8,
    pub y: u8,
    /// The second on the play clock, times two, plus one for a wide tree.
    pub due: u32,
}

/// A column as it was before its save moved.
#[derive(Serialize, Deserialize)]
pub struct Kept {
    pub column: u8,
    pub ceiling: u8,
    pub is_edited: bool,
    pub bits: [u8; 4],
}

/// Opens the game's data under one id; its bytes follow.
#[derive(Serialize, Deserialize)]
pub struct DataHead {
    pub id: u8,
    pub len: u32,
}

/// Opens a memo.
#[derive(Serialize, Deserialize)]
pub struct MemoHead {
    pub column: u8,
    pub y: u8,
    /// Twice its part, and then its value follows. Or for a crop, one more than twice its time. After
    /// another crop that is the difference from its time, zigzagged.
    pub lead: u32,
}
