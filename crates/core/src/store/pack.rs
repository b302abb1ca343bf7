//! Packs, in which small records share one frame and one checksum, and what a record costs.
//!
//! A pack's first record is laid out as any other. Each further one follows with a short header.
//! So a pack that nothing has joined is an ordinary record, and packing never takes more room.

use super::{Key, layout::Layout};

/// The first save format whose compactions write a base, and packs in it.
pub(super) const FIRST_PACKED_VERSION: u16 = 3;
/// A kind, two numbers of 28 bits and a length.
pub(super) const MAX_HEADER_BYTES: usize = 10;
pub(super) const MIN_HEADER_BYTES: u32 = 4;
/// Records of so many bytes together pay for a pack's frame, checksum and padding.
const PAYING_BYTES: u32 = 512;

/// The kind, x, z and length of a record in a pack.
type Header = (u8, i32, i32, u8);

/// Vital records stay out of packs, so that no damage to a chunk can take the seed with it.
pub(super) fn is_packable(key: Key, bytes: u32) -> bool {
    !key.is_vital() && bytes <= u8::MAX.into()
}

/// The header of a packable record.
#[inline(never)]
pub(super) fn encode_header(key: Key, bytes: u32, into: &mut [u8; MAX_HEADER_BYTES]) -> &[u8] {
    debug_assert!(is_packable(key, bytes));
    let header: Header = (key.kind(), key.x(), key.z(), bytes as u8);
    let encoded = postcard::to_slice(&header, into);
    debug_assert!(encoded.is_ok());
    encoded.unwrap_or_default()
}

/// The key and length in the header that `bytes` begin with, and the header's own length.
pub(super) fn decode_header(bytes: &[u8]) -> Option<(Key, u32, u32)> {
    let ((kind, x, z, length), rest) = postcard::take_from_bytes::<Header>(bytes).ok()?;
    Some((Key::at(kind, x, z), length.into(), (bytes.len() - rest.len()) as u32))
}

impl Layout {
    /// What a record of so many bytes, its header included, pays towards its pack's overhead. A
    /// pack is closed as soon as that is paid for.
    pub fn pack_share(&self, packed_bytes: u32) -> u32 {
        (packed_bytes * self.overhead_bytes()).div_ceil(PAYING_BYTES)
    }

    /// The most that a record adds to a compacted bank, whatever else the bank holds.
    #[inline(never)]
    pub fn cost(&self, key: Key, bytes: u32) -> u32 {
        if is_packable(key, bytes) {
            let packed_bytes = encode_header(key, bytes, &mut [0; _]).len() as u32 + bytes;
            return packed_bytes + self.pack_share(packed_bytes);
        }
        // The record may close a pack that is not paid for yet, unless its kind comes before all.
        let closing_bytes = if key.kind() == 0 { 0 } else { self.overhead_bytes() };
        self.record_bytes(bytes).saturating_add(closing_bytes)
    }

    /// What a bank has for records, beside its head, a commit mark and an unpaid last pack.
    pub fn capacity_bytes(&self) -> u32 {
        self.bank_bytes.saturating_sub(3 * self.frame_bytes() + self.overhead_bytes())
    }
}
