//! The wire types of format 1. They are frozen: postcard is positional, so any change to one
//! would misread every save.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// What the world grows from.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Origin {
    pub layout: u8,
    pub seed: [u8; 8],
    /// The checksum that the blueprint's definition carries, to find it again if its copy is lost.
    pub blueprint_mark: [u8; 4],
}

/// How many edits of each kind follow.
#[derive(Deserialize)]
pub struct ChunkHead {
    pub cleared: u16,
    pub runs: u32,
}

/// The root of a cleared feature.
#[derive(Serialize, Deserialize)]
pub struct Cleared(pub u16);

/// Opens a token of runs: columns since the last run, times four, plus one of the kinds below.
#[derive(Serialize, Deserialize)]
pub struct Lead(pub u16);

impl Lead {
    pub const SINGLE: u16 = 0;
    pub const SPAN: u16 = 1;
    /// The last run again, in one column. Nothing follows.
    pub const AGAIN: u16 = 2;
    pub const ROW: u16 = 3;
}

#[derive(Serialize, Deserialize)]
pub struct Single {
    pub y: u8,
    pub block: u16,
}

#[derive(Serialize, Deserialize)]
pub struct Span {
    pub first: u8,
    pub last: u8,
    pub block: u16,
}

/// The last run again, in this column and so many more right after it.
#[derive(Serialize, Deserialize)]
pub struct Row {
    pub more: u8,
}

/// Opens one of the game's records; its bytes follow.
#[derive(Serialize, Deserialize)]
pub struct RecordHead {
    pub id: u8,
    pub len: u32,
}
