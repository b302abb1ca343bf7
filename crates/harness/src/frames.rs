//! The frames of a save's log, read from its bytes as docs/save-format.md describes them.

use crate::media::Hardware;
use crc::{CRC_32_ISO_HDLC, Crc};

const FRAME_BYTES: usize = 16;
const FIELD_BYTES: usize = 12;

/// The checksum of a frame with these fields, at this offset within its bank.
pub fn checksum(offset: usize, fields: &[u8]) -> [u8; 4] {
    let covered = [&(offset as u32).to_le_bytes(), fields].concat();
    Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&covered).to_le_bytes()
}

/// Whether the byte at `offset` belongs to a commit frame that fails its checksum.
pub fn is_in_torn_commit(hardware: Hardware, image: &[u8], offset: usize) -> bool {
    let mut starts = (offset.saturating_sub(FRAME_BYTES - 1)..=offset).filter(|at| at % 4 == 0);
    starts.any(|start| {
        let Some(frame) = image.get(start..start + FRAME_BYTES) else { return false };
        let (fields, stored) = frame.split_at(FIELD_BYTES);
        // The cut may have torn the tag too.
        let is_commit = fields.iter().zip(b"TRLc").filter(|(found, tag)| found != tag).count() <= 1;
        is_commit && stored != checksum(start % bank_bytes(hardware), fields)
    })
}

fn bank_bytes(hardware: Hardware) -> usize {
    let half = |bytes: u32, unit: u32| (bytes / unit / 2 * unit) as usize;
    match hardware {
        Hardware::Sram(bytes) | Hardware::FixedFile(bytes) => half(bytes, 4),
        Hardware::Nor { bytes, sector_bytes, .. } | Hardware::Ecc { bytes, sector_bytes, .. } => {
            half(bytes, sector_bytes)
        }
        Hardware::File => usize::MAX,
    }
}
