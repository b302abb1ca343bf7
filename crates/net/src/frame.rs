//! Packets over a stream of bytes, such as a serial line or TCP.
//!
//! A frame is a packet and its CRC-32 in COBS, and then a zero. So a reader finds the next frame after any
//! lost or wrong byte, and drops the one that was hit.
//!
//! ```
//! use terrella_net::frame::{self, Reader};
//!
//! let mut line = [0; frame::bytes_for(5)];
//! let len = frame::write(b"hello", &mut line).unwrap();
//! let mut room = [0; frame::bytes_for(96)];
//! let mut reader = Reader::new(&mut room);
//! let (last, rest) = line[..len].split_last().unwrap();
//! assert!(rest.iter().all(|&byte| reader.push(byte).is_none()));
//! assert_eq!(reader.push(*last), Some(&b"hello"[..]));
//! ```

const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISCSI);
const CRC_BYTES: usize = 4;

/// The most bytes in the frame of a packet of this length.
pub const fn bytes_for(packet_bytes: usize) -> usize {
    cobs::max_encoding_length(packet_bytes + CRC_BYTES) + 2
}

/// Writes a packet's frame to the front of `out`, and gives its length if it fits.
pub fn write(packet: &[u8], out: &mut [u8]) -> Option<usize> {
    let out = out.get_mut(..bytes_for(packet.len()))?;
    let mut encoder = cobs::CobsEncoder::new(out);
    encoder.push(packet).ok()?;
    encoder.push(&CRC.checksum(packet).to_le_bytes()).ok()?;
    let len = encoder.finalize();
    *out.get_mut(len)? = 0;
    Some(len + 1)
}

/// Finds the packets in a stream of bytes.
#[derive(Debug)]
pub struct Reader<'a> {
    room: &'a mut [u8],
    /// The bytes since the last zero, with those that did not fit.
    len: usize,
}

impl<'a> Reader<'a> {
    /// `room` has [`bytes_for`] the longest packet. Longer frames are dropped.
    pub fn new(room: &'a mut [u8]) -> Self {
        Self { room, len: 0 }
    }

    /// Takes the next byte, and gives the packet that it ends, if that is unharmed.
    pub fn push(&mut self, byte: u8) -> Option<&[u8]> {
        if byte != 0 {
            if let Some(place) = self.room.get_mut(self.len) {
                *place = byte;
            }
            self.len = self.len.saturating_add(1);
            return None;
        }
        let frame = self.room.get_mut(..core::mem::take(&mut self.len))?;
        let len = cobs::decode_in_place(frame).ok()?;
        let (packet, sum) = frame.get(..len)?.split_last_chunk::<CRC_BYTES>()?;
        (CRC.checksum(packet) == u32::from_le_bytes(*sum)).then_some(packet)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_harmed_frame_is_dropped_and_those_after_the_next_zero_are_found() {
        let (mut rng, mut room) = (fastrand::Rng::with_seed(1), [0; bytes_for(600)]);
        let mut reader = Reader::new(&mut room);
        for round in 0..2000 {
            let packet: Vec<u8> =
                (0..rng.usize(1..700)).map(|_| rng.u8(..) | (round & 1) as u8).collect();
            let mut line = vec![0; bytes_for(packet.len())];
            let len = write(&packet, &mut line).unwrap();
            line.truncate(len);
            let is_harmed = rng.bool();
            if is_harmed {
                line[rng.usize(1..len - 1)] ^= rng.u8(1..);
            }
            let found: Vec<_> =
                line.iter().filter_map(|&byte| reader.push(byte).map(<[u8]>::to_vec)).collect();
            match (is_harmed, packet.len()) {
                (false, ..=600) => assert_eq!(found, [packet]),
                (true, _) | (_, 610..) => assert!(found.is_empty()),
                _ => {}
            }
        }
    }
}
