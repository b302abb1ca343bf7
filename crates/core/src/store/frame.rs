//! The 16-byte frames that give the log its structure. docs/save-format.md describes them.

use super::{
    Key,
    checksum::{Checksum, Mend, MendSearch},
};
use crate::medium::ERASED;

pub(super) const FRAME_BYTES: usize = 16;
/// Every frame starts at a multiple of this.
pub(super) const FRAME_ALIGN: u32 = 4;
/// The most bytes that one record holds.
pub(super) const MAX_RECORD_BYTES: u32 = (1 << 28) - 1;

pub(super) const HEAD_TAG: u32 = u32::from_le_bytes(*b"TRLA");
pub(super) const COMMIT_TAG: u32 = u32::from_le_bytes(*b"TRLc");
pub(super) const RESUME_TAG: u32 = u32::from_le_bytes(*b"TRLr");
const LENGTH_TAG: u32 = u32::from_le_bytes(*b"TRLl");
const VOID_TAG: u32 = u32::from_le_bytes(*b"TRLv");
const REMOVAL_TAG: u32 = u32::from_le_bytes(*b"TRLx");
/// A record's length fills the low 28 bits.
const RECORD_TAG: u32 = 0xA << 28;
const BASE_TAG: u32 = 0xB << 28;
/// The length of a pack's first record fills the low 8 bits, and that of the rest the next 12.
const PACK_TAG: u32 = 0xC << 28;
const PACK_LENGTHS: u32 = (1 << 20) - 1;

/// What a bank's head and each of its commit marks say, so that either outlives the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp {
    pub version: u16,
    /// See `Layout::shape`.
    pub shape: u8,
    /// 0 for a first save, then 1 to 255 round and round.
    pub generation: u8,
}

impl Stamp {
    pub fn next_generation(self) -> u8 {
        self.generation.wrapping_add(1).max(1)
    }

    pub fn is_later_than(self, other: Self) -> bool {
        self.generation.wrapping_sub(other.generation) as i8 > 0
    }

    fn to_word(self) -> u32 {
        u32::from(self.version) | u32::from(self.shape) << 16 | u32::from(self.generation) << 24
    }

    fn from_word(word: u32) -> Self {
        Self { version: word as u16, shape: (word >> 16) as u8, generation: (word >> 24) as u8 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    /// Begins a bank.
    Head {
        stamp: Stamp,
        bank_bytes: u32,
    },
    /// Follows a file's head: commits reach at least this far.
    Length {
        bytes: u32,
    },
    /// Follows a chip's head once the other bank has taken over.
    Void,
    /// Comes before a record of the base, which so many bytes of a pack follow.
    Base {
        key: Key,
        bytes: u32,
        packed_bytes: u16,
    },
    /// Comes before a record of the tail.
    Record {
        key: Key,
        bytes: u32,
    },
    Removal {
        key: Key,
    },
    /// Makes all before it count.
    Commit {
        stamp: Stamp,
        used_bytes: u32,
    },
    /// The log was left at `from` and goes on here.
    Resume {
        from: u32,
    },
}

#[inline(never)]
pub(super) fn word(bytes: &[u8; FRAME_BYTES], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

pub(super) fn is_erased(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == ERASED)
}

/// Whether at most one byte of the words differs.
pub(super) fn is_near(found: u32, tag: u32) -> bool {
    let wrong = found ^ tag;
    let half = if wrong >> 16 == 0 { wrong } else { wrong.rotate_right(16) };
    half <= 0xFF || half & !0xFF00 == 0
}

fn checksum(bytes: &[u8; FRAME_BYTES], offset: u32) -> u32 {
    let mut checksum = Checksum::salted(&[offset]);
    checksum.add(&bytes[..12]);
    checksum.value()
}

impl Frame {
    /// Its bytes at this offset within a bank.
    pub fn encode(self, offset: u32) -> [u8; FRAME_BYTES] {
        let words = match self {
            Self::Head { stamp, bank_bytes } => [HEAD_TAG, stamp.to_word(), bank_bytes],
            Self::Length { bytes } => [LENGTH_TAG, bytes, 0],
            Self::Void => [VOID_TAG, 0, 0],
            Self::Base { key, bytes, packed_bytes: 0 } => [BASE_TAG | bytes, key.low, key.high],
            Self::Base { key, bytes, packed_bytes } => {
                let lengths = u32::from(packed_bytes) << 8 | bytes;
                debug_assert!(bytes <= u8::MAX.into() && lengths <= PACK_LENGTHS);
                [PACK_TAG | lengths, key.low, key.high]
            }
            Self::Record { key, bytes } => [RECORD_TAG | bytes, key.low, key.high],
            Self::Removal { key } => [REMOVAL_TAG, key.low, key.high],
            Self::Commit { stamp, used_bytes } => [COMMIT_TAG, stamp.to_word(), used_bytes],
            Self::Resume { from } => [RESUME_TAG, from, 0],
        };
        let mut bytes = [0; FRAME_BYTES];
        for (into, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
            *into = word.to_le_bytes();
        }
        bytes.as_chunks_mut().0[3] = checksum(&bytes, offset).to_le_bytes();
        bytes
    }

    /// What the bytes say, without a look at their checksum.
    pub fn parse(bytes: &[u8; FRAME_BYTES]) -> Option<Self> {
        let (tag, first, second) = (word(bytes, 0), word(bytes, 1), word(bytes, 2));
        let (key, stamp) = (Key { high: second, low: first }, Stamp::from_word(first));
        Some(match tag {
            HEAD_TAG => Self::Head { stamp, bank_bytes: second },
            LENGTH_TAG => Self::Length { bytes: first },
            VOID_TAG => Self::Void,
            REMOVAL_TAG => Self::Removal { key },
            COMMIT_TAG => Self::Commit { stamp, used_bytes: second },
            RESUME_TAG => Self::Resume { from: first },
            _ if tag & !MAX_RECORD_BYTES == RECORD_TAG => {
                Self::Record { key, bytes: tag & MAX_RECORD_BYTES }
            }
            _ if tag & !MAX_RECORD_BYTES == BASE_TAG => {
                Self::Base { key, bytes: tag & MAX_RECORD_BYTES, packed_bytes: 0 }
            }
            _ if tag & !PACK_LENGTHS == PACK_TAG => {
                Self::Base { key, bytes: tag & 0xFF, packed_bytes: (tag >> 8) as u16 }
            }
            _ => return None,
        })
    }

    /// The frame at this offset within a bank, and the byte that had to be mended to read it.
    pub fn decode(bytes: &[u8; FRAME_BYTES], offset: u32) -> Option<(Self, Option<Mend>)> {
        let mismatch = checksum(bytes, offset) ^ word(bytes, 3);
        if mismatch == 0 {
            return Some((Self::parse(bytes)?, None));
        }
        let mend = MendSearch::new(mismatch, FRAME_BYTES as u32).advance(FRAME_BYTES as u32)?;
        let mut mended = *bytes;
        *mended.get_mut(mend.offset as usize)? ^= mend.flipped_bits;
        Some((Self::parse(&mended)?, Some(mend)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Frame = Frame::Record { key: Key::new(3, 77), bytes: 60 };

    #[test]
    fn any_one_wrong_byte_is_found_and_mended() {
        for (offset, flipped_bits) in (0..16).flat_map(|at| (1..=255).map(move |bits| (at, bits))) {
            let mut bytes = FRAME.encode(64);
            bytes[offset as usize] ^= flipped_bits;
            assert_eq!(
                Frame::decode(&bytes, 64),
                Some((FRAME, Some(Mend { offset, flipped_bits })))
            );
        }
    }

    #[test]
    fn a_frame_counts_only_at_its_own_offset_and_blanks_never() {
        for offset in (0..1 << 16).step_by(4) {
            assert_eq!(Frame::decode(&FRAME.encode(64), offset).is_some(), offset == 64);
            assert_eq!(Frame::decode(&[ERASED; 16], offset), None);
            assert_eq!(Frame::decode(&[0; 16], offset), None);
        }
    }

    #[test]
    fn near_means_one_wrong_byte_at_most() {
        for wrong in [0, 1, 0xFF00, 0x80_0000, 0xFF00_0000] {
            assert!(is_near(COMMIT_TAG ^ wrong, COMMIT_TAG));
        }
        for wrong in [0x101, 0x1_0100, 0x101_0000, 0x100_0001, 0x1_0001, 0x100_0100] {
            assert!(!is_near(COMMIT_TAG ^ wrong, COMMIT_TAG));
        }
    }
}
