//! The sizes that follow from a medium's geometry, and telling the geometry from a save's bytes.

use super::{
    StoreError,
    checksum::CHECKSUM_BYTES,
    frame::{self, COMMIT_TAG, FRAME_ALIGN, FRAME_BYTES, Frame, HEAD_TAG},
};
use crate::built::HAS_FILES;
use crate::medium::Geometry;

/// The largest word of flash, and so the largest frame with its padding.
pub(super) const MAX_WORD_BYTES: usize = 32;
const MIN_SECTOR_BYTES: u32 = 64;
const MIN_BANK_BYTES: u32 = 128;
/// Leaves room to add a record's size to any position without touching the bit that names the bank.
const MAX_BANK_BYTES: u32 = (1 << 31) - (1 << 12);

const SRAM_SHAPE: u8 = 0;
const FILE_SHAPE: u8 = 1 << 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// Half of a chip, or the most that a file may hold.
    pub bank_bytes: u32,
    /// 0 where bytes can be rewritten.
    pub sector_bytes: u32,
    /// Everything is padded to a multiple of this.
    pub word_bytes: u32,
    frame_bytes: u32,
    /// The medium in one byte: for NOR, log2 of the sector size × 8 + log2 of the write size.
    pub shape: u8,
}

impl Layout {
    pub const NONE: Self = Self {
        bank_bytes: 0,
        sector_bytes: 0,
        word_bytes: FRAME_ALIGN,
        frame_bytes: FRAME_BYTES as u32,
        shape: SRAM_SHAPE,
    };

    pub fn of(geometry: Geometry) -> Result<Self, StoreError> {
        let mut layout = match geometry {
            Geometry::File if !HAS_FILES => return Err(StoreError::WrongGeometry),
            Geometry::File => Self { bank_bytes: MAX_BANK_BYTES, shape: FILE_SHAPE, ..Self::NONE },
            Geometry::Sram { bytes } => Self { bank_bytes: bytes / 2, ..Self::NONE },
            Geometry::Nor { bytes, sector_bytes, write_bytes } => {
                let usable = sector_bytes.is_power_of_two()
                    && sector_bytes >= MIN_SECTOR_BYTES
                    && write_bytes.is_power_of_two()
                    && write_bytes <= MAX_WORD_BYTES as u32;
                if !usable {
                    return Err(StoreError::WrongGeometry);
                }
                let shape =
                    (sector_bytes.trailing_zeros() << 3 | write_bytes.trailing_zeros()) as u8;
                let word_bytes = write_bytes.max(FRAME_ALIGN);
                let frame_bytes = write_bytes.max(FRAME_BYTES as u32);
                Self { bank_bytes: bytes / 2, sector_bytes, word_bytes, frame_bytes, shape }
            }
        };
        let grain_bytes = layout.sector_bytes.max(FRAME_ALIGN);
        layout.bank_bytes = layout.bank_bytes.min(MAX_BANK_BYTES) & !(grain_bytes - 1);
        if layout.bank_bytes < MIN_BANK_BYTES { Err(StoreError::WrongGeometry) } else { Ok(layout) }
    }

    #[inline(always)]
    pub fn is_file(&self) -> bool {
        HAS_FILES && self.shape == FILE_SHAPE
    }

    pub fn is_flash(&self) -> bool {
        self.sector_bytes != 0
    }

    /// Whether a log made for `shape` has this layout. Sector sizes need not agree.
    pub fn reads(&self, shape: u8) -> bool {
        (shape == FILE_SHAPE) == self.is_file()
            && (1 << (shape & 7)).max(FRAME_ALIGN) == self.word_bytes
    }

    /// A frame with its padding.
    pub fn frame_bytes(&self) -> u32 {
        self.frame_bytes
    }

    /// Where a bank's entries begin: after the head and the frame that follows it.
    pub fn first_entry(&self) -> u32 {
        2 * self.frame_bytes()
    }

    /// A record's body with its padding and checksum.
    #[inline(never)]
    pub fn body_bytes(&self, bytes: u32) -> u32 {
        bytes.saturating_add(CHECKSUM_BYTES + self.word_bytes - 1) & !(self.word_bytes - 1)
    }

    #[inline(never)]
    pub fn record_bytes(&self, bytes: u32) -> u32 {
        self.body_bytes(bytes).saturating_add(self.frame_bytes())
    }

    /// The most that a frame, padding and a checksum add to a body.
    pub fn overhead_bytes(&self) -> u32 {
        self.frame_bytes() + CHECKSUM_BYTES + self.word_bytes - 1
    }
}

/// The medium that these bytes are a save of, damaged or not, even if a chip's image has been padded
/// or trimmed. A sound save's first 16 bytes suffice, unless it is a chip whose first half is being
/// erased.
pub fn identify(image: &[u8]) -> Option<Geometry> {
    let frames = |tag| {
        let places = image.array_windows::<FRAME_BYTES>().zip(0..u32::MAX);
        let aligned = places.step_by(FRAME_ALIGN as usize);
        aligned.filter(move |(bytes, _)| frame::is_near(frame::word(bytes, 0), tag))
    };
    let by_head = frames(HEAD_TAG).find_map(|(bytes, at)| match Frame::decode(bytes, 0)?.0 {
        Frame::Head { stamp, bank_bytes } if at == 0 || at == bank_bytes => {
            Some((stamp.shape, bank_bytes))
        }
        _ => None,
    });
    // Only a head gives the size. A damaged save that has none is taken to fill its image.
    let half_bytes = u32::try_from(image.len() / 2).ok()? & !(FRAME_ALIGN - 1);
    let by_mark = |(bytes, at): (_, u32)| {
        [at, at.wrapping_sub(half_bytes)].into_iter().find_map(|offset| {
            match Frame::decode(bytes, offset)?.0 {
                Frame::Commit { stamp, .. } => Some((stamp.shape, half_bytes)),
                _ => None,
            }
        })
    };
    let (shape, bank_bytes) = by_head.or_else(|| frames(COMMIT_TAG).find_map(by_mark))?;
    let bytes = bank_bytes.saturating_mul(2);
    Some(match shape {
        FILE_SHAPE => Geometry::File,
        SRAM_SHAPE => Geometry::Sram { bytes },
        _ => {
            Geometry::Nor { bytes, sector_bytes: 1 << (shape >> 3), write_bytes: 1 << (shape & 7) }
        }
    })
}
