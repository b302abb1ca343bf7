//! What the store's work costs in budget units, each about 100 cycles of a Game Boy Advance.

use crate::built::HAS_SPEED;

/// Calling the medium, apart from the bytes that are moved.
pub(super) const ACCESS: u32 = 7;
/// Reaching the commit under way from one of its calls.
pub(super) const CALL: u32 = 3;
/// Encoding or decoding a frame.
pub(super) const FRAME: u32 = 9;
/// Decoding a frame and telling where the next one lies.
pub(super) const ENTRY: u32 = FRAME + 7;
/// Searching a frame for one wrong byte.
pub(super) const MEND_FRAME: u32 = 30;
/// Trying [`MEND_BYTES`] places of a body for one wrong byte.
pub(super) const MEND_BODY: u32 = 50;
pub(super) const MEND_BYTES: u32 = 32;
/// Telling whether a piece of a bank is blank.
pub(super) const BLANK_PIECE: u32 = 15;
/// Looking for a commit mark in a piece that is not blank.
pub(super) const MARK_PIECE: u32 = 19;
/// Looking for any frame in a piece of a gap.
pub(super) const GAP_PIECE: u32 = 21;
/// Starting a checksum, or ending one.
pub(super) const CHECKSUM_END: u32 = 7;
/// Encoding or decoding the header of a record in a pack.
pub(super) const PACKED_HEADER: u32 = 5;
/// Gathering bytes into whole writes.
pub(super) const HOLD: u32 = 5;
/// Finding a fence's slot, which takes a division.
pub(super) const FENCE: u32 = 4;
/// Taking the next record from base and tail, and deciding what to do with it.
pub(super) const MERGE: u32 = 20;
/// Choosing a record's form, and adding up its cost.
pub(super) const BEGIN_RECORD: u32 = 12;
/// Readying a piece of a record to be copied, or of a pack to be searched.
pub(super) const PIECE: u32 = 9;

pub(super) const CHECKSUM_CYCLES_PER_BYTE: u32 = if HAS_SPEED { 28 } else { 120 };
/// One step of writing is sized to take at most this long.
pub(super) const STEP_CYCLES: u32 = 5_000;

/// Starting a lookup, and one way down an ordered map of so many keys.
pub(super) fn map_search(keys: usize) -> u32 {
    12 + 2 * (keys | 1).ilog2()
}

/// Adding a key to an ordered map of so many, or removing one.
pub(super) fn map_change(keys: usize) -> u32 {
    8 + 3 * (keys | 1).ilog2()
}
