//! Stepping from entry to entry, past the gaps that flash needs and those that damage leaves.

use super::{
    Key, StoreError,
    body::Place,
    error::Step,
    frame::{self, FRAME_ALIGN, FRAME_BYTES, Frame, RESUME_TAG},
    log::{Io, Log},
    units,
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    /// A record of the base, which may be the first of a pack.
    Base(Place),
    /// A record of the tail.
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
    pub at: u32,
    /// Where the unreadable stretch that is being crossed began, or 0.
    gap_start: u32,
}

impl Walk {
    pub const START: Self = Self::from(0);

    /// A walk from the frame at this position.
    pub const fn from(at: u32) -> Self {
        Self { at, gap_start: 0 }
    }

    /// Whether no entry before `end` is left.
    pub const fn is_at(&self, end: u32) -> bool {
        self.at >= end && self.gap_start == 0
    }
}

impl Log {
    /// The next committed entry.
    pub fn next_entry(&mut self, io: &mut Io, walk: &mut Walk) -> Step<Option<Entry>> {
        loop {
            io.check()?;
            walk.at = walk.at.max(self.layout.first_entry());
            let end = self.end;
            if walk.gap_start != 0 {
                if let Some(entry) = self.cross_gap(io, walk, end)? {
                    return Ok(Some(entry));
                }
            } else if walk.at < end {
                if let Some(entry) = self.read_entry(io, walk, end)? {
                    return Ok(Some(entry));
                }
                *walk = Walk { at: walk.at + FRAME_ALIGN, gap_start: walk.at };
            } else {
                return Ok(None);
            }
        }
    }

    /// The record or pack whose frame was found at this position before.
    pub fn record_at(&mut self, io: &mut Io, at: u32) -> Step<Place> {
        io.check()?;
        match self.read_entry(io, &mut Walk::from(at), self.end)?.map(|entry| entry.content) {
            Some(Content::Base(place) | Content::Record(place)) => Ok(place),
            _ => Err(StoreError::Damaged.into()),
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
        io.spend(units::ENTRY);
        let decoded = Frame::decode(&bytes, at);
        if !matches!(decoded, Some((_, None))) {
            io.spend(units::MEND_FRAME);
        }
        let Some((frame, mend)) = decoded else { return Ok(None) };
        let mut content = match frame {
            Frame::Base { key, bytes, packed_bytes } => {
                Content::Base(Place::new(key, at + size, bytes, packed_bytes))
            }
            Frame::Record { key, bytes } => Content::Record(Place::new(key, at + size, bytes, 0)),
            Frame::Removal { key } => Content::Removal(key),
            _ => Content::Mark,
        };
        if let Content::Base(place) | Content::Record(place) = content {
            size = self.layout.record_bytes(place.body_bytes());
            if size > end - at {
                content = Content::Truncated(place.key);
            }
        }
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
            io.spend(units::GAP_PIECE);
            let mut rest = &*piece;
            let is_resumed = loop {
                let Some(bytes) = rest.first_chunk() else { return Ok(None) };
                let may_resume = frame::is_near(frame::word(bytes, 0), RESUME_TAG);
                let is_candidate = may_resume || Frame::parse(bytes).is_some();
                if is_candidate {
                    io.spend(units::FRAME + units::MEND_FRAME);
                    match Frame::decode(bytes, walk.at) {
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
