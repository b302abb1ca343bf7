//! CRC-32, and finding the one wrong byte that would explain a mismatch.

use super::Key;
use crc::{CRC_32_ISO_HDLC, Crc};

pub(super) const CHECKSUM_BYTES: u32 = 4;
const POLYNOMIAL: u32 = CRC_32_ISO_HDLC.poly.reverse_bits();

/// Opening checks the whole save, which on a desktop can be large enough to repay 16 KiB of tables.
type Table = cfg_select! {
    not(feature = "speed") => { crc::NoTable }
    target_pointer_width = "64" => { crc::Table<16> }
    _ => { crc::Table<1> }
};

static CRC: Crc<u32, Table> = Crc::<u32, Table>::new(&CRC_32_ISO_HDLC);

/// A CRC-32 under way.
#[derive(Clone)]
pub(super) struct Checksum(crc::Digest<'static, u32, Table>);

impl Checksum {
    /// Starts with words that are not stored, so that bytes pass only in their own context.
    pub fn salted(words: &[u32]) -> Self {
        // A clone of a constant spares a small CPU the bit reversal that `digest` does.
        static START: crc::Digest<'static, u32, Table> = CRC.digest();
        let mut checksum = Self(START.clone());
        for word in words {
            checksum.add(&word.to_le_bytes());
        }
        checksum
    }

    /// Starts the checksum of a record, or of the pack that begins with it.
    pub fn of_record(key: Key, bytes: u32) -> Self {
        Self::salted(&[bytes, key.low, key.high])
    }

    #[inline(never)]
    pub fn add(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    #[inline(never)]
    pub fn value(&self) -> u32 {
        self.0.clone().finalize()
    }
}

/// The correction of one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mend {
    pub offset: u32,
    pub flipped_bits: u8,
}

/// Runs a mismatch backwards through the CRC's register. Where it shrinks to one byte, it entered.
#[derive(Clone, Copy)]
pub(super) struct MendSearch {
    register: u32,
    /// The bytes before this offset are still to be tried.
    pub offset: u32,
}

impl MendSearch {
    /// `mismatch` is the stored checksum XOR the computed one; `bytes` includes the checksum.
    pub fn new(mismatch: u32, bytes: u32) -> Self {
        let shift = |register: u32, _| register >> 1 ^ ((register & 1) * POLYNOMIAL);
        Self { register: (0..32).fold(mismatch, shift), offset: bytes }
    }

    /// Tries the next `bytes` places.
    pub fn advance(&mut self, bytes: u32) -> Option<Mend> {
        for _ in 0..bytes.min(self.offset) {
            self.offset -= 1;
            for _ in 0..8 {
                let carry = self.register >> 31;
                self.register = (self.register ^ (carry * POLYNOMIAL)) << 1 | carry;
            }
            if let Ok(flipped_bits) = u8::try_from(self.register) {
                return Some(Mend { offset: self.offset, flipped_bits });
            }
        }
        None
    }
}
