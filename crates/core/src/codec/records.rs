//! The records other than chunks and lists of names. The game's records lie in memory as they are
//! saved.

use super::wire::{Fields, MAX_TOKEN_BYTES, Malformed, Writer};
use crate::Seed;
use crate::catalog::{Floor, SavedIds, SavedItem};
use crate::item::ItemStack;
use core::ops::Range;

/// These records have kept the layout that they were introduced with.
const LAYOUT: u8 = 1;

/// What the world grows from.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Origin {
    layout: u8,
    seed: [u8; 8],
    /// The checksum that the blueprint's definition carries, to find it again if its copy is lost.
    blueprint_mark: [u8; 4],
}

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

/// The play clock has 48 bits of milliseconds, which last for 8,900 years.
pub const CLOCK_BYTES: usize = 7;

pub fn encode_clock(clock_ms: u64) -> [u8; CLOCK_BYTES] {
    let [a, b, c, d, e, f, ..] = clock_ms.to_le_bytes();
    [LAYOUT, a, b, c, d, e, f]
}

pub fn decode_clock(bytes: &[u8; CLOCK_BYTES]) -> Result<u64, Malformed> {
    let [LAYOUT, a, b, c, d, e, f] = *bytes else { return Err(Malformed) };
    Ok(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]))
}

pub const FLOOR_BYTES: usize = 6;

pub(crate) fn encode_floor(floor: Floor) -> [u8; FLOOR_BYTES] {
    let [[a, b], [c, d]] = floor.first_free.map(u16::to_le_bytes);
    [LAYOUT, a, b, c, d, floor.lists_all_items.into()]
}

pub(crate) fn decode_floor(bytes: &[u8; FLOOR_BYTES]) -> Result<Floor, Malformed> {
    let [LAYOUT, a, b, c, d, all @ (0 | 1)] = *bytes else { return Err(Malformed) };
    Ok(Floor { first_free: [[a, b], [c, d]].map(u16::from_le_bytes), lists_all_items: all == 1 })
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
        let (id, len, head_len) = take_record_head(records.get(start..)?).ok()?;
        let from = start + head_len;
        let payload = from..from + records.get(from..)?.get(..len)?.len();
        let start = core::mem::replace(&mut start, payload.end);
        Some(Placed { id, start, payload })
    })
}

pub fn check_records(records: &[u8]) -> Result<(), Malformed> {
    records_version(records)?;
    let end = placed(records).last().map_or(RECORDS_HEAD_BYTES, |last| last.payload.end);
    if end == records.len() { Ok(()) } else { Err(Malformed) }
}

/// The most bytes before one of the game's records.
pub const MAX_RECORD_HEAD_BYTES: usize = 6;

/// The id and length of the record that `bytes` open with, and how many of them said so.
pub fn take_record_head(bytes: &[u8]) -> Result<(u8, usize, usize), Malformed> {
    let fields = &mut Fields::of(bytes);
    Ok((fields.byte(), fields.varint() as usize, bytes.len() - fields.rest()?.len()))
}

/// The bytes before a record of this length.
pub fn record_head(id: u8, len: u32, out: &mut [u8; MAX_TOKEN_BYTES]) -> &[u8] {
    let head_len = Writer::to(out).byte(id).varint(len).len;
    &out[..head_len]
}

/// An inventory's slot has a fixed size, so its record never grows. It came with format 2.
pub const SLOT_BYTES: usize = 3;

/// Added to the id of a worn tool, whose wear then takes the place of its count. An id that the save
/// names always means its own item.
const WORN: u16 = 0x8000;

pub(crate) fn encode_slot(stack: ItemStack, ids: &SavedIds<'_>) -> [u8; SLOT_BYTES] {
    let id = stack.item().map_or(0, |item| ids.item(item).0);
    let is_worn = stack.wear() > 0 && id < WORN / 2 && !ids.names_item(SavedItem(id | WORN));
    let [low, high] = (id | if is_worn { WORN } else { 0 }).to_le_bytes();
    [low, high, if is_worn { stack.wear() } else { stack.count() }]
}

pub(crate) fn decode_slot(&[low, high, count]: &[u8; SLOT_BYTES], ids: &SavedIds<'_>) -> ItemStack {
    let id = u16::from_le_bytes([low, high]);
    let is_worn = (WORN..WORN + WORN / 2).contains(&id) && !ids.names_item(SavedItem(id));
    let (id, count, wear) = if is_worn { (id - WORN, 1, count) } else { (id, count, 0) };
    ItemStack::new(ids.game_item(SavedItem(id)), count).with_wear(wear)
}
