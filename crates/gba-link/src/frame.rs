//! A packet as words on the cable: its bytes, its CRC-32, and a word that ends it.
//!
//! The five highest words are never data, so a receiver that has lost its place finds it again at
//! the next packet.

use crc::{CRC_32_ISCSI, Crc};

/// The most bytes that a packet holds.
pub const MAX_PACKET_BYTES: usize = 256;
const CHECK_BYTES: usize = 4;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);

/// What the port reads where no console is.
pub(crate) const ABSENT: u16 = 0xFFFF;
/// What a console sends that has nothing to say.
pub(crate) const IDLE: u16 = 0xFFFE;
/// The next word is the complement of the one that is meant.
const ESCAPE: u16 = 0xFFFD;
const END: u16 = 0xFFFC;
/// Ends a packet whose last byte is padding.
const PADDED_END: u16 = 0xFFFB;
/// Data is XORed with this, so that common values such as -1 need no escape.
pub(crate) const SCRAMBLE: u16 = 0x6A95;

#[inline]
pub(crate) fn encode(packet: &[u8], mut put: impl FnMut(u16)) {
    let mut put_data = |pair: [u8; 2]| match u16::from_le_bytes(pair) ^ SCRAMBLE {
        word @ PADDED_END.. => [ESCAPE, !word].into_iter().for_each(&mut put),
        word => put(word),
    };
    let (pairs, rest) = packet.as_chunks();
    pairs.iter().for_each(|&pair| put_data(pair));
    rest.iter().for_each(|&byte| put_data([byte, 0]));
    CRC.checksum(packet).to_le_bytes().as_chunks().0.iter().for_each(|&pair| put_data(pair));
    put(if rest.is_empty() { END } else { PADDED_END });
}

#[derive(Debug)]
pub(crate) struct Decoder {
    bytes: [u8; MAX_PACKET_BYTES + CHECK_BYTES],
    /// It counts on beyond the buffer, where the packet is lost.
    len: usize,
    is_escaped: bool,
    pub(crate) damaged: u32,
}

impl Decoder {
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; _], len: 0, is_escaped: false, damaged: 0 }
    }

    /// Takes words until a sound packet is whole, or none are left.
    #[inline]
    pub(crate) fn next_packet(&mut self, mut take: impl FnMut() -> Option<u16>) -> Option<&[u8]> {
        loop {
            match take()? {
                ESCAPE => self.is_escaped = true,
                end @ (END | PADDED_END) => {
                    if let Some(len) = self.finish(end == PADDED_END) {
                        return Some(&self.bytes[..len]);
                    }
                }
                word => {
                    let word = if core::mem::take(&mut self.is_escaped) { !word } else { word };
                    if let Some([low, high, ..]) = self.bytes.get_mut(self.len..) {
                        [*low, *high] = (word ^ SCRAMBLE).to_le_bytes();
                    }
                    self.len = self.len.saturating_add(2);
                }
            }
        }
    }

    /// The length of the packet that has just ended, if it is sound.
    fn finish(&mut self, is_padded: bool) -> Option<usize> {
        let received = core::mem::take(&mut self.len);
        self.is_escaped = false;
        let sound = self.bytes.get(..received).and_then(|bytes| {
            let (padded, check) = bytes.split_last_chunk::<CHECK_BYTES>()?;
            let len = padded.len().checked_sub(is_padded.into())?;
            (CRC.checksum(&padded[..len]).to_le_bytes() == *check).then_some(len)
        });
        // A late interrupt sends an end twice, which harms nothing.
        self.damaged = self.damaged.saturating_add((sound.is_none() && received > 0).into());
        sound
    }
}
