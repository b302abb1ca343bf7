//! Where a record's bytes lie, reading them, and checking them.

use super::{
    Key,
    checksum::{CHECKSUM_BYTES, Checksum, MendSearch},
    error::Step,
    layout::MAX_WORD_BYTES,
    log::{Io, Log, PIECE_BYTES},
    units,
};

/// Wider damage passes for one wrong byte about once in 2^24 / length times, so longer records
/// are not mended.
const MAX_MENDED_BYTES: u32 = 16 * 1024;

/// Where a record lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub key: Key,
    /// The position of its first byte.
    pub at: u32,
    pub bytes: u32,
    /// How many bytes of its pack follow it.
    pub packed_bytes: u16,
    /// Whether its checksum, or its pack's, has been found right or one byte wrong.
    pub is_checked: bool,
    /// The bits that are wrong in the byte at `wrong_at`, if any.
    pub wrong_bits: u8,
    wrong_at: u32,
}

impl Place {
    pub const fn new(key: Key, at: u32, bytes: u32, packed_bytes: u16) -> Self {
        Self { key, at, bytes, packed_bytes, is_checked: false, wrong_bits: 0, wrong_at: 0 }
    }

    /// Whether this is the first record of a pack, of which nothing may be used before a check.
    pub const fn is_unchecked_pack(&self) -> bool {
        !self.is_checked && self.packed_bytes != 0
    }

    /// The length of the record and of the rest of its pack.
    pub const fn body_bytes(&self) -> u32 {
        self.bytes + self.packed_bytes as u32
    }
}

/// How far a record has been read, and its checksum so far.
#[derive(Clone)]
pub(super) struct Reading {
    pub done_bytes: u32,
    pub checksum: Checksum,
}

impl Reading {
    pub fn of(place: &Place) -> Self {
        Self { done_bytes: 0, checksum: Checksum::of_record(place.key, place.bytes) }
    }
}

/// The check of a record's or a pack's checksum.
#[derive(Clone)]
pub(super) struct Check {
    place: Place,
    stage: CheckStage,
}

#[derive(Clone)]
enum CheckStage {
    Reading(Reading),
    Mending(MendSearch),
    Done,
}

impl Check {
    pub fn new(place: Place) -> Self {
        debug_assert!(!place.is_checked);
        Self { place, stage: CheckStage::Reading(Reading::of(&place)) }
    }
}

impl Log {
    /// Reads from `at` in a checked record or the rest of its pack, and mends a wrong byte.
    pub fn read_checked(&mut self, io: &mut Io, place: &Place, at: u32, into: &mut [u8]) -> Step {
        debug_assert!(place.is_checked && at + into.len() as u32 <= place.at + place.body_bytes());
        self.read_strictly(io, at, into)?;
        if let Some(byte) = into.get_mut(place.wrong_at.wrapping_sub(at) as usize) {
            *byte ^= place.wrong_bits;
        }
        Ok(())
    }

    /// Reads on into `into`, and says how many bytes came. With the last of them comes the stored
    /// checksum XOR the computed one. An unchecked pack is read whole.
    pub fn read_body(
        &mut self,
        io: &mut Io,
        place: &Place,
        Reading { done_bytes, checksum }: &mut Reading,
        into: &mut [u8],
    ) -> Step<(usize, Option<u32>)> {
        io.check()?;
        let bytes = if place.is_checked { place.bytes } else { place.body_bytes() };
        let count = into.len().min((bytes - *done_bytes) as usize);
        let (piece, at) = (&mut into[..count], place.at + *done_bytes);
        let is_last = *done_bytes + count as u32 == bytes;
        let mut trailer = [0; MAX_WORD_BYTES + CHECKSUM_BYTES as usize];
        let mut trailer_bytes = 0;
        if place.is_checked {
            self.read_checked(io, place, at, piece)?;
        } else {
            self.read(io, at, piece)?;
            if is_last {
                trailer_bytes = (self.layout.body_bytes(bytes) - bytes) as usize;
                self.read(io, place.at + bytes, &mut trailer[..trailer_bytes])?;
            }
        }
        checksum.add(piece);
        *done_bytes += count as u32;
        io.spend(units::CHECKSUM_END);
        io.spend_bytes(count, units::CHECKSUM_CYCLES_PER_BYTE);
        let mismatch =
            trailer[..trailer_bytes].split_last_chunk().map_or(0, |(padding, stored)| {
                let mut checksum = checksum.clone();
                checksum.add(padding);
                checksum.value() ^ u32::from_le_bytes(*stored)
            });
        Ok((count, is_last.then_some(mismatch)))
    }

    /// Takes a check to its end. The place that it gives is still unchecked if the body is broken.
    pub fn check_body<'c>(&mut self, io: &mut Io, check: &'c mut Check) -> Step<&'c mut Place> {
        let Check { place, stage } = check;
        loop {
            match stage {
                CheckStage::Reading(reading) => {
                    // Checks run at the deepest point of every read, so they take half a piece at a time.
                    let piece = &mut [0; PIECE_BYTES / 2];
                    let Some(mismatch) = self.read_body(io, place, reading, piece)?.1 else {
                        continue;
                    };
                    place.is_checked = mismatch == 0;
                    let is_vital = place.key.is_vital() && place.bytes <= MAX_MENDED_BYTES;
                    *stage = if mismatch != 0 && (is_vital || place.packed_bytes != 0) {
                        let bytes = self.layout.body_bytes(place.body_bytes());
                        CheckStage::Mending(MendSearch::new(mismatch, bytes))
                    } else {
                        CheckStage::Done
                    };
                }
                CheckStage::Mending(search) => {
                    io.check()?;
                    io.spend(units::MEND_BODY);
                    if let Some(mend) = search.advance(units::MEND_BYTES) {
                        (place.wrong_at, place.wrong_bits) =
                            (place.at + mend.offset, mend.flipped_bits);
                        place.is_checked = true;
                    }
                    if place.is_checked || search.offset == 0 {
                        *stage = CheckStage::Done;
                    }
                }
                CheckStage::Done => return Ok(place),
            }
        }
    }
}
