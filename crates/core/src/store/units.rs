//! What the store's work costs in budget units, each about 100 cycles of a Game Boy Advance.

/// Calling the medium, apart from the bytes that are moved.
pub(super) const ACCESS: u32 = 7;
/// Encoding or decoding a frame.
pub(super) const FRAME: u32 = 9;
/// Decoding a frame and telling where the next one lies.
pub(super) const ENTRY: u32 = FRAME + 3;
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
pub(super) const PACKED_HEADER: u32 = 4;
/// Gathering bytes into whole writes.
pub(super) const HOLD: u32 = 3;
/// Finding a fence's slot, which takes a division.
pub(super) const FENCE: u32 = 4;
/// Deciding what a commit does with a record, and adding up its cost.
pub(super) const MERGE: u32 = 6;

pub(super) const CHECKSUM_CYCLES_PER_BYTE: u32 = 28;
/// One step of writing is sized to take at most this long.
pub(super) const STEP_CYCLES: u32 = 5_000;

/// One way down an ordered map of so many keys.
pub(super) fn map_search(keys: usize) -> u32 {
    3 + 2 * (keys | 1).ilog2()
}
