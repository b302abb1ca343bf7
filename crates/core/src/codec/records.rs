//! The records other than chunks. The lists of names and the game's records lie in memory as they
//! are saved.

use super::v2::{Origin, RecordHead};
use super::{Malformed, put, take};
use crate::Seed;
use core::ops::Range;

/// These records have kept the layout that they were introduced with.
const LAYOUT: u8 = 1;

pub const ORIGIN_BYTES: usize = size_of::<Origin>();

pub fn encode_origin(Seed(seed): Seed, blueprint_mark: [u8; 4]) -> [u8; ORIGIN_BYTES] {
    bytemuck::cast(Origin { layout: LAYOUT, seed: seed.to_le_bytes(), blueprint_mark })
}

pub fn decode_origin(bytes: &[u8; ORIGIN_BYTES]) -> Result<(Seed, [u8; 4]), Malformed> {
    match bytemuck::cast(*bytes) {
        Origin { layout: LAYOUT, seed, blueprint_mark } => {
            Ok((Seed(i64::from_le_bytes(seed)), blueprint_mark))
        }
        _ => Err(Malformed),
    }
}

/// Opens a list whose names follow on from the rows of the saved blueprint's table.
pub const MORE_NAMES: u8 = 1;
/// Opens a list that takes the place of that table. It came with format 2.
pub const ALL_NAMES: u8 = 2;

/// The bytes that a name of at most 127 bytes adds to a list.
pub const fn name_bytes(name: &str) -> usize {
    1 + name.len()
}

/// Writes a name after the end of a list, if it fits.
pub fn put_name(name: &str, out: &mut [u8]) -> bool {
    put(&name, out) > 0
}

/// The names in a list.
pub fn names(list: &[u8]) -> impl Iterator<Item = &str> {
    let mut rest = list.get(1..).unwrap_or(&[]);
    core::iter::from_fn(move || take(&mut rest).ok())
}

pub fn check_names(list: &[u8]) -> Result<(), Malformed> {
    match list {
        [MORE_NAMES | ALL_NAMES, rest @ ..]
            if names(list).map(name_bytes).sum::<usize>() == rest.len() =>
        {
            Ok(())
        }
        _ => Err(Malformed),
    }
}

/// The bytes before the first of the game's records.
pub const RECORDS_HEAD_BYTES: usize = 3;

pub fn put_records_head(game_version: u16, out: &mut [u8]) {
    if let Some(head) = out.first_chunk_mut::<RECORDS_HEAD_BYTES>() {
        let [low, high] = game_version.to_le_bytes();
        *head = [LAYOUT, low, high];
    }
}

pub fn records_version(records: &[u8]) -> Result<u16, Malformed> {
    match *records {
        [LAYOUT, low, high, ..] => Ok(u16::from_le_bytes([low, high])),
        _ => Err(Malformed),
    }
}

/// Where one of the game's records lies.
pub struct Placed {
    pub id: u8,
    pub start: usize,
    pub payload: Range<usize>,
}

/// The game's records, as far as they are well formed.
pub fn placed(records: &[u8]) -> impl Iterator<Item = Placed> {
    let mut start = RECORDS_HEAD_BYTES;
    core::iter::from_fn(move || {
        let mut rest = records.get(start..)?;
        let RecordHead { id, len } = take(&mut rest).ok()?;
        let from = records.len() - rest.len();
        let payload = from..from + rest.get(..len as usize)?.len();
        let start = core::mem::replace(&mut start, payload.end);
        Some(Placed { id, start, payload })
    })
}

pub fn check_records(records: &[u8]) -> Result<(), Malformed> {
    records_version(records)?;
    let end = placed(records).last().map_or(RECORDS_HEAD_BYTES, |last| last.payload.end);
    if end == records.len() { Ok(()) } else { Err(Malformed) }
}

/// The bytes before a record of this length.
pub fn record_head(id: u8, len: u32, out: &mut [u8; 6]) -> &[u8] {
    let head_len = put(&RecordHead { id, len }, out);
    &out[..head_len]
}

/// An inventory's slot has a fixed size, so its record never grows. It came with format 2.
pub const SLOT_BYTES: usize = 3;

pub fn put_slot(item: u16, count: u8, out: &mut [u8; SLOT_BYTES]) {
    let [low, high] = item.to_le_bytes();
    *out = [low, high, count];
}

pub fn slot(&[low, high, count]: &[u8; SLOT_BYTES]) -> (u16, u8) {
    (u16::from_le_bytes([low, high]), count)
}
