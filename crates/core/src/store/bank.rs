//! What one bank says about itself: its head, and its last commit mark.

use super::{
    StoreError,
    error::Step,
    frame::{self, COMMIT_TAG, FRAME_ALIGN, FRAME_BYTES, Frame, Stamp},
    layout::MAX_WORD_BYTES,
    log::{Io, Log, SPARE},
    units,
};
use crate::medium::ERASED;

/// A commit mark that was found.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub offset: u32,
    pub stamp: Stamp,
    pub used_bytes: u32,
    pub was_mended: bool,
}

/// The frame after the head.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Note {
    #[default]
    Blank,
    Length(u32),
    Void,
    Unreadable,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Bank {
    pub head: Option<Stamp>,
    pub is_head_sound: bool,
    pub note: Note,
    pub mark: Option<Mark>,
    /// The end of what is not blank.
    pub written_bytes: u32,
    /// The search for the mark runs backwards, and has come this far.
    unsearched_bytes: u32,
}

impl Log {
    /// Reads the head of the bank at `start`, and the frame after it.
    pub fn read_head(&mut self, io: &mut Io, start: u32, newest_version: u16) -> Step<Bank> {
        io.check()?;
        let layout = self.layout;
        let mut bank = Bank { unsearched_bytes: layout.bank_bytes, ..Bank::default() };
        let mut head = [ERASED; FRAME_BYTES];
        let mut note = [ERASED; MAX_WORD_BYTES];
        if layout.is_file() && start == SPARE {
            // A replacement that was left behind never counts, but tells of an unfinished commit.
            bank.unsearched_bytes = 0;
            let is_left = self.read(io, start, &mut head).is_ok();
            bank.head = is_left.then(Stamp::default);
            return Ok(bank);
        }
        let has_head = !layout.is_file() || io.medium.file_bytes()? >= layout.first_entry();
        if has_head {
            self.read(io, start, &mut head)?;
            self.read(
                io,
                start + layout.frame_bytes(),
                &mut note[..layout.frame_bytes() as usize],
            )?;
        }
        if layout.is_file() {
            // Asked after the length note was read, in case another program is appending.
            bank.written_bytes = io.medium.file_bytes()?.min(layout.bank_bytes);
            bank.unsearched_bytes = bank.written_bytes & !(FRAME_ALIGN - 1);
        }
        io.spend(2 * (units::FRAME + units::MEND_FRAME));
        if let Some((Frame::Head { stamp, bank_bytes }, mend)) = Frame::decode(&head, 0) {
            self.check_stamp(stamp, newest_version)?;
            if bank_bytes != layout.bank_bytes {
                return Err(StoreError::WrongGeometry.into());
            }
            (bank.head, bank.is_head_sound) = (Some(stamp), mend.is_none());
        }
        bank.note = match Frame::decode(&note.as_chunks().0[0], layout.frame_bytes()) {
            Some((Frame::Length { bytes }, None)) if layout.is_file() => Note::Length(bytes),
            Some((Frame::Void, _)) => Note::Void,
            _ if frame::is_erased(&note) => Note::Blank,
            _ => Note::Unreadable,
        };
        Ok(bank)
    }

    pub fn check_stamp(&self, stamp: Stamp, newest_version: u16) -> Result<(), StoreError> {
        if stamp.version > newest_version {
            return Err(StoreError::Newer);
        }
        if self.layout.reads(stamp.shape) { Ok(()) } else { Err(StoreError::WrongGeometry) }
    }

    /// Finds the bank's last commit mark. Searching from the end is what keeps damage in the middle
    /// from passing for the end of the log.
    pub fn find_last_mark(&mut self, io: &mut Io, start: u32, bank: &mut Bank) -> Step {
        const PIECE_BYTES: usize = 96;
        const OVERLAP_BYTES: u32 = FRAME_BYTES as u32 - FRAME_ALIGN;
        while bank.mark.is_none() && bank.unsearched_bytes >= FRAME_BYTES as u32 {
            io.check()?;
            let from = bank.unsearched_bytes.saturating_sub(PIECE_BYTES as u32);
            let mut piece = [0; PIECE_BYTES];
            let mut piece = &mut piece[..(bank.unsearched_bytes - from) as usize];
            self.read(io, start + from, piece)?;
            io.spend(units::BLANK_PIECE);
            if frame::is_erased(piece) {
                bank.unsearched_bytes = from + OVERLAP_BYTES;
                continue;
            }
            io.spend(units::MARK_PIECE);
            let last_written = piece.iter().rposition(|&byte| byte != ERASED).unwrap_or(0);
            bank.written_bytes = bank.written_bytes.max(from + last_written as u32 + 1);
            while let Some(bytes) = piece.last_chunk() {
                let offset = bank.unsearched_bytes - FRAME_BYTES as u32;
                bank.unsearched_bytes -= FRAME_ALIGN;
                if frame::is_near(frame::word(bytes, 0), COMMIT_TAG) {
                    io.spend(units::FRAME + units::MEND_FRAME);
                    bank.mark = decode_mark(bytes, offset);
                    break;
                }
                piece = &mut piece[..(bank.unsearched_bytes - from) as usize];
            }
        }
        Ok(())
    }
}

/// A mark is written only after all before it is durable, so one with a single wrong byte counts.
pub(super) fn decode_mark(bytes: &[u8; FRAME_BYTES], offset: u32) -> Option<Mark> {
    let (Frame::Commit { stamp, used_bytes }, mend) = Frame::decode(bytes, offset)? else {
        return None;
    };
    // A write that was refused its last byte has been reported as failed, and must not count.
    let last = FRAME_BYTES - 1;
    let is_short = bytes[last] == ERASED && mend.is_some_and(|mend| mend.offset as usize == last);
    (!is_short).then_some(Mark { offset, stamp, used_bytes, was_mended: mend.is_some() })
}
