//! The records other than chunks. The lists of names and the game's records lie in memory as they
//! are saved.

use super::v2::{Origin, RecordHead, RecordsHead, Slot};
use super::{Malformed, put, take};
use crate::Seed;
use core::ops::Range;

/// These records have kept the layout that they were introduced with.
const LAYOUT: u8 = 1;

fn take_layout(bytes: &mut &[u8]) -> Result<(), Malformed> {
    if take::<u8>(bytes)? == LAYOUT { Ok(()) } else { Err(Malformed) }
}

pub const ORIGIN_BYTES: usize = 13;

pub fn encode_origin(Seed(seed): Seed, blueprint_mark: [u8; 4]) -> [u8; ORIGIN_BYTES] {
    let mut bytes = [0; ORIGIN_BYTES];
    put(&(LAYOUT, Origin { seed, blueprint_mark }), &mut bytes);
    bytes
}

pub fn decode_origin(bytes: &[u8; ORIGIN_BYTES]) -> Result<(Seed, [u8; 4]), Malformed> {
    let mut bytes = &bytes[..];
    take_layout(&mut bytes)?;
    take::<Origin>(&mut bytes).map(|origin| (Seed(origin.seed), origin.blueprint_mark))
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
    put(&(LAYOUT, RecordsHead { game_version }), out);
}

pub fn records_version(mut records: &[u8]) -> Result<u16, Malformed> {
    take_layout(&mut records)?;
    take::<RecordsHead>(&mut records).map(|head| head.game_version)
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

pub const SLOT_BYTES: usize = 3;

pub fn put_slot(item: u16, count: u8, out: &mut [u8; SLOT_BYTES]) {
    put(&Slot { item, count }, out);
}

pub fn slot(bytes: &[u8; SLOT_BYTES]) -> (u16, u8) {
    take::<Slot>(&mut &bytes[..]).map_or((0, 0), |slot| (slot.item, slot.count))
}
