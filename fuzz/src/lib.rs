//! Turns a fuzzer's bytes into near misses of valid input, which get past magic numbers and
//! checksums without a stored corpus.

pub mod rules;
pub mod session;

use crc::{CRC_32_ISO_HDLC, Crc};

pub const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Changes `bytes` once for every four bytes of `patches`: how, where (two bytes), and a value.
pub fn patch(bytes: &mut Vec<u8>, patches: &[u8]) {
    for &[how, low, high, value] in patches.as_chunks().0 {
        if bytes.is_empty() {
            bytes.push(value);
        }
        let at = usize::from(u16::from_le_bytes([low, high])) % bytes.len();
        let span = at..bytes.len().min(at + usize::from(how >> 4) + 1);
        match how & 15 {
            0 => bytes.insert(at, value),
            1 => drop(bytes.drain(span)),
            2 => bytes.truncate(at),
            3 => bytes[span].fill(value),
            4 => drop(bytes.splice(at..at, bytes[span].to_vec())),
            5 => bytes[at] = bytes[at].wrapping_add(value),
            _ => bytes[at] = value,
        }
    }
}

/// Gives a right checksum to whatever looks like a frame or a record in one bank of a log with
/// 4-byte words.
pub fn reseal(bank: &mut [u8]) {
    let mut at = 0;
    while let Some(&frame) = bank.get(at..).and_then(<[u8]>::first_chunk::<16>) {
        let is_record = matches!(frame[3] >> 4, 0xA..=0xC);
        if !is_record && !frame.starts_with(b"TRL") {
            at += 4;
            continue;
        }
        let checksum = CRC.checksum(&[&(at as u32).to_le_bytes(), &frame[..12]].concat());
        bank[at + 12..at + 16].copy_from_slice(&checksum.to_le_bytes());
        at += 16;
        let length = u32::from_le_bytes([frame[0], frame[1], frame[2], frame[3] & 15]);
        let is_pack = frame[3] >> 4 == 0xC;
        let (length, packed) = if is_pack { (length & 0xFF, length >> 8) } else { (length, 0) };
        let body = bank.get_mut(at..at + ((length + packed) as usize).next_multiple_of(4) + 4);
        if let Some((body, stored)) =
            body.filter(|_| is_record).and_then(<[u8]>::split_last_chunk_mut)
        {
            *stored =
                CRC.checksum(&[&length.to_le_bytes(), &frame[4..12], body].concat()).to_le_bytes();
            at += body.len() + 4;
        }
    }
}
