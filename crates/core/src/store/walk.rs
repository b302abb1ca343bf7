//! Stepping from entry to entry, past the gaps that flash needs and those that damage leaves.

use super::{
    Key, StoreError,
    body::Place,
    error::Step,
    frame::{self, FRAME_ALIGN, FRAME_BYTES, Frame, RESUME_TAG},
    log::{Io, Log},
    units,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// A record of the base, which may be the first of a pack.
    Base,
    /// A record of the tail.
    Record,
    Removal,
    /// A record whose body reaches past the end of the log.
    Truncated,
    /// A frame that names no key.
    Mark,
    /// A stretch that is no frame.
    Unreadable,
    /// The log has no more entries.
    End,
}

/// What a walk has met. Callers lend one to be filled in, which spares small stacks its copies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub content: Content,
    pub was_mended: bool,
    packed_bytes: u16,
    pub at: u32,
    pub key: Key,
    /// The length of a record, or of an unreadable stretch.
    pub bytes: u32,
}

impl Entry {
    pub const END: Self = Self {
        content: Content::End,
        was_mended: false,
        packed_bytes: 0,
        at: 0,
        key: Key::MIN,
        bytes: 0,
    };
}

/// What a walk does at a stretch that is no frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnDamage {
    GoOn,
    /// The walk fails there, however often it is tried.
    Fail,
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
    /// Where the record of an entry lies.
    pub fn place_of(&self, entry: &Entry) -> Place {
        debug_assert!(matches!(entry.content, Content::Base | Content::Record));
        Place::new(entry.key, entry.at + self.layout.frame_bytes(), entry.bytes, entry.packed_bytes)
    }

    /// Reads the next committed entry.
    pub fn next_entry(
        &mut self,
        io: &mut Io,
        walk: &mut Walk,
        on_damage: OnDamage,
        entry: &mut Entry,
    ) -> Step {
        loop {
            io.check()?;
            walk.at = walk.at.max(self.layout.first_entry());
            if walk.gap_start != 0 {
                if !self.cross_gap(io, walk)? {
                    continue;
                }
                if on_damage == OnDamage::Fail {
                    return Err(StoreError::Damaged.into());
                }
                let at = core::mem::take(&mut walk.gap_start);
                *entry =
                    Entry { content: Content::Unreadable, at, bytes: walk.at - at, ..Entry::END };
            } else if walk.at >= self.end {
                *entry = Entry::END;
            } else if !self.read_entry(io, walk, entry)? {
                *walk = Walk { at: walk.at + FRAME_ALIGN, gap_start: walk.at };
                continue;
            }
            return Ok(());
        }
    }

    /// Reads the entry of a record or pack that was found at this position before.
    pub fn record_at(&mut self, io: &mut Io, at: u32, entry: &mut Entry) -> Step {
        io.check()?;
        let is_record = self.read_entry(io, &mut Walk::from(at), entry)?
            && matches!(entry.content, Content::Base | Content::Record);
        if is_record { Ok(()) } else { Err(StoreError::Damaged.into()) }
    }

    /// Reads the entry where the walk stands and moves past it, or gives `false` if there is none.
    #[inline(never)]
    fn read_entry(&mut self, io: &mut Io, walk: &mut Walk, entry: &mut Entry) -> Step<bool> {
        let (at, rest_bytes) = (walk.at, self.end.saturating_sub(walk.at));
        let mut size = self.layout.frame_bytes();
        if rest_bytes < size {
            return Ok(false);
        }
        let mut bytes = [0; FRAME_BYTES];
        self.read(io, at, &mut bytes)?;
        io.spend(units::ENTRY);
        let decoded = Frame::decode(&bytes, at);
        if !matches!(decoded, Some((_, None))) {
            io.spend(units::MEND_FRAME);
        }
        let Some((frame, mend)) = decoded else { return Ok(false) };
        let (mut content, key, bytes, packed_bytes) = match frame {
            Frame::Base { key, bytes, packed_bytes } => (Content::Base, key, bytes, packed_bytes),
            Frame::Record { key, bytes } => (Content::Record, key, bytes, 0),
            Frame::Removal { key } => (Content::Removal, key, 0, 0),
            _ => (Content::Mark, Key::MIN, 0, 0),
        };
        if matches!(content, Content::Base | Content::Record) {
            size = self.layout.record_bytes(bytes + u32::from(packed_bytes));
            if size > rest_bytes {
                (content, size) = (Content::Truncated, rest_bytes);
            }
        }
        *entry = Entry { content, was_mended: mend.is_some(), packed_bytes, at, key, bytes };
        walk.at += size;
        Ok(true)
    }

    /// Searches one piece for the next frame, and says whether the gap has ended as damage. It is
    /// none if that frame accounts for it.
    #[inline(never)]
    fn cross_gap(&mut self, io: &mut Io, walk: &mut Walk) -> Step<bool> {
        const PIECE_BYTES: usize = 96;
        let mut piece = [0; PIECE_BYTES];
        let piece = &mut piece[..(self.end.saturating_sub(walk.at) as usize).min(PIECE_BYTES)];
        if piece.len() < FRAME_BYTES {
            walk.at = self.end;
            return Ok(true);
        }
        self.read(io, walk.at, piece)?;
        io.spend(units::GAP_PIECE);
        let mut rest = &*piece;
        while let Some(bytes) = rest.first_chunk() {
            let may_resume = frame::is_near(frame::word(bytes, 0), RESUME_TAG);
            let is_candidate = may_resume || Frame::parse(bytes).is_some();
            if is_candidate {
                io.spend(units::FRAME + units::MEND_FRAME);
                match Frame::decode(bytes, walk.at) {
                    Some((Frame::Resume { from }, _)) if from == walk.gap_start => {
                        walk.gap_start = 0;
                        break;
                    }
                    // Among so many candidates a mended frame could be a fluke.
                    Some((_, None)) => return Ok(true),
                    _ => {}
                }
            }
            walk.at += FRAME_ALIGN;
            rest = &rest[FRAME_ALIGN as usize..];
            if is_candidate {
                io.check()?;
            }
        }
        Ok(false)
    }
}
