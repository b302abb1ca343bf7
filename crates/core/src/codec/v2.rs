//! The wire types of format 2, which adds block entities and items, and the step from format 1.

use super::v1;
use serde::{Deserialize, Serialize};

pub use v1::{Lead, Origin, RecordHead, Row, Single, Span};

/// How many edits of each kind follow.
#[derive(Deserialize)]
pub struct ChunkHead {
    pub cleared: u16,
    pub runs: u32,
    pub contents: u32,
}

impl From<v1::ChunkHead> for ChunkHead {
    fn from(old: v1::ChunkHead) -> Self {
        Self { cleared: old.cleared, runs: old.runs, contents: 0 }
    }
}

/// A part of a block entity.
#[derive(Serialize, Deserialize)]
pub struct Content {
    pub column: u8,
    pub y: u8,
    /// A chest's slot, or 128 plus the number of a piece of a sign's text.
    pub part: u8,
    /// Item × 256 + count, or four bytes of text with the first one lowest.
    pub value: u32,
}

impl Content {
    pub const FIRST_TEXT_PART: u8 = 128;
}
