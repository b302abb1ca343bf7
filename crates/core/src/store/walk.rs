//! Stepping from entry to entry, past the gaps that flash needs and those that damage leaves.

use super::{
    Key,
    error::Step,
    frame::{self, FRAME_ALIGN, FRAME_BYTES, Frame, RESUME_TAG},
    log::{FRAME_UNITS, Io, Log, MEND_UNITS, Place, SPARE},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    Record(Place),
    Removal(Key),
    /// A record whose body reaches past the end of the log.
    Truncated(Key),
    /// A frame that names no key.
    Mark,
    Unreadable {
        bytes: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub at: u32,
    pub content: Content,
    pub was_mended: bool,
}

/// A place in the log. It stays good while entries are appended, but not past a compaction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    at: u32,
    /// Where the unreadable stretch that is being crossed began, or 0.
    gap_start: u32,
}

impl Walk {
    pub const START: Self = Self { at: 0, gap_start: 0 };
}

impl Log {
    /// The next entry of the active bank, and then of the spare one.
    pub fn next_entry(&mut self, io: &mut Io, walk: &mut Walk) -> Step<Option<Entry>> {
        loop {
            io.check()?;
            walk.at = walk.at.max(walk.at & SPARE | self.layout.first_entry());
            let end = if walk.at >= SPARE { self.spare_end } else { self.end };
            if walk.gap_start != 0 {
                if let Some(entry) = self.cross_gap(io, walk, end)? {
                    return Ok(Some(entry));
                }
            } else if walk.at < end {
                if let Some(entry) = self.read_entry(io, walk, end)? {
                    return Ok(Some(entry));
                }
                *walk = Walk { at: walk.at + FRAME_ALIGN, gap_start: walk.at };
            } else if walk.at < SPARE && self.is_compacting() {
                walk.at = SPARE;
            } else {
                return Ok(None);
            }
        }
    }

    fn read_entry(&mut self, io: &mut Io, walk: &mut Walk, end: u32) -> Step<Option<Entry>> {
        let at = walk.at;
        let mut size = self.layout.frame_bytes();
        if end - at < size {
            return Ok(None);
        }
        let mut bytes = [0; FRAME_BYTES];
        self.read(io, at, &mut bytes)?;
        io.spend(FRAME_UNITS + 3);
        let decoded = Frame::decode(&bytes, at & !SPARE);
        if !matches!(decoded, Some((_, None))) {
            io.spend(MEND_UNITS);
        }
        let Some((frame, mend)) = decoded else { return Ok(None) };
        let content = match frame {
            Frame::Record { key, bytes } => {
                size = self.layout.record_bytes(bytes);
                let is_whole = size <= end - at;
                if is_whole {
                    Content::Record(Place { key, at, bytes })
                } else {
                    Content::Truncated(key)
                }
            }
            Frame::Removal { key } => Content::Removal(key),
            _ => Content::Mark,
        };
        walk.at += size.min(end - at);
        Ok(Some(Entry { at, content, was_mended: mend.is_some() }))
    }

    /// Searches one piece for the next frame. The gap is damage unless that frame accounts for it.
    fn cross_gap(&mut self, io: &mut Io, walk: &mut Walk, end: u32) -> Step<Option<Entry>> {
        const PIECE_BYTES: usize = 96;
        let mut piece = [0; PIECE_BYTES];
        let piece = &mut piece[..(end.saturating_sub(walk.at) as usize).min(PIECE_BYTES)];
        if piece.len() < FRAME_BYTES {
            walk.at = end;
        } else {
            self.read(io, walk.at, piece)?;
            io.spend(21);
            let mut rest = &*piece;
            let is_resumed = loop {
                let Some(bytes) = rest.first_chunk() else { return Ok(None) };
                let may_resume = frame::is_near(frame::word(bytes, 0), RESUME_TAG);
                let is_candidate = may_resume || Frame::parse(bytes).is_some();
                if is_candidate {
                    io.spend(FRAME_UNITS + MEND_UNITS);
                    match Frame::decode(bytes, walk.at & !SPARE) {
                        Some((Frame::Resume { from }, _)) if from == walk.gap_start => break true,
                        // Among so many candidates a mended frame could be a fluke.
                        Some((_, None)) => break false,
                        _ => {}
                    }
                }
                walk.at += FRAME_ALIGN;
                rest = &rest[FRAME_ALIGN as usize..];
                if is_candidate {
                    io.check()?;
                }
            };
            if is_resumed {
                walk.gap_start = 0;
                return Ok(None);
            }
        }
        let at = core::mem::take(&mut walk.gap_start);
        let content = Content::Unreadable { bytes: walk.at - at };
        Ok(Some(Entry { at, content, was_mended: false }))
    }
}
