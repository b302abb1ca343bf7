//! Where a commit goes, making that place ready, and the mark that makes the commit count.

use super::{
    State, StoreError, Volume,
    bank::decode_mark,
    commit::{Bounds, Route},
    error::{Halt, Step},
    frame::{FRAME_BYTES, Frame, Stamp},
    log::{Io, SPARE},
    pack::FIRST_PACKED_VERSION,
};
use crate::medium::MediumError;

/// A file is compacted once it is longer than twice its records and this.
const FILE_SLACK_BYTES: u32 = 64 * 1024;

impl Volume<'_> {
    /// Whether even a commit without records has something to write.
    pub fn is_commit_requested(&self) -> bool {
        self.is_compaction_requested || self.next_version != self.stamp.version
    }

    pub fn choose_route(&mut self, Bounds { records, body_bytes }: Bounds) -> Route {
        let layout = self.log.layout;
        let entry_bytes =
            records.saturating_mul(layout.overhead_bytes()).saturating_add(body_bytes);
        let fits = (self.append_start() + layout.frame_bytes()).saturating_add(entry_bytes)
            <= layout.bank_bytes;
        let is_untidy =
            self.next_version != self.stamp.version || !self.index.tail.has_room_for(records);
        // The marks of older formats count room in another way, which only a compaction knows.
        let must_compact = self.must_compact
            || self.is_compaction_requested
            || self.next_version < FIRST_PACKED_VERSION;
        let can_append = if layout.is_file() {
            // A file that cannot be replaced must still take commits, so it is tidied afterwards.
            self.is_untidy |= is_untidy;
            fits || self.log.end < layout.bank_bytes / 2
        } else {
            fits && !is_untidy && !self.has_torn_tail
        };
        if can_append && !must_compact { Route::Append } else { Route::Compact }
    }

    pub fn next_stamp(&self, route: Route) -> Stamp {
        let generation = match route {
            Route::Append => self.stamp.generation,
            _ if self.state == Some(State::Empty) => 0,
            _ => self.stamp.next_generation(),
        };
        let version = if route == Route::Tidy { self.stamp.version } else { self.next_version };
        Stamp { version, generation, ..self.stamp }
    }

    /// Where an appended commit's entries begin. A torn write may read as blank, so after a mount
    /// flash goes on in a freshly erased sector, behind a resume frame.
    fn append_start(&self) -> u32 {
        let (layout, end) = (self.log.layout, self.log.end);
        let sector_mask = layout.sector_bytes.wrapping_sub(1);
        match self.needs_resume {
            true => (end.wrapping_add(sector_mask) & !sector_mask) + layout.frame_bytes(),
            false => end,
        }
    }

    /// Readies the end of the log, and says where to append. A file whose torn tail cannot be cut
    /// off gives `None`.
    #[inline(never)]
    pub fn open_tail(&mut self, io: &mut Io) -> Step<Option<u32>> {
        io.check()?;
        let (at, from) = (self.append_start(), self.log.end);
        let resume_at = at.saturating_sub(self.log.layout.frame_bytes());
        if self.needs_resume {
            self.log.erase(io, resume_at)?;
        }
        if self.has_torn_tail {
            debug_assert!(self.log.layout.is_file());
            if io.medium.truncate_file(from).is_err() {
                return Ok(None);
            }
            // Otherwise a power cut could leave the old tail's mark behind the new tail's records.
            self.log.sync(io)?;
        }
        self.has_torn_tail = true;
        if self.needs_resume {
            self.log.write_frame(io, resume_at, Frame::Resume { from })?;
        }
        Ok(Some(at))
    }

    /// Starts a compaction, and says where its entries go. The whole bank is erased first, so that
    /// nothing old can pass for an entry.
    #[inline(never)]
    pub fn open_spare(&mut self, io: &mut Io, erased_bytes: &mut u32, stamp: Stamp) -> Step<u32> {
        let layout = self.log.layout;
        // A bank that is left half written would be reported as a dropped commit by every mount.
        self.must_compact |= !layout.is_file();
        while *erased_bytes < layout.bank_bytes {
            *erased_bytes += self.log.erase(io, SPARE + *erased_bytes)?;
        }
        io.check()?;
        if !layout.is_file() {
            self.log.sync(io)?;
        }
        self.log.write_frame(io, SPARE, Frame::Head { stamp, bank_bytes: layout.bank_bytes })?;
        Ok(SPARE + layout.first_entry())
    }

    /// The moment of the commit. It is one step, so no read falls between two states.
    #[inline(never)]
    pub fn write_mark(&mut self, io: &mut Io, at: u32, stamp: Stamp, used_bytes: u32) -> Step {
        io.check()?;
        let (layout, is_compaction) = (self.log.layout, at >= SPARE);
        let (offset, note_offset) = (at & !SPARE, layout.frame_bytes());
        let length = Frame::Length { bytes: offset + layout.frame_bytes() };
        let mark = match stamp.version {
            FIRST_PACKED_VERSION.. => Frame::Commit { stamp, used_bytes },
            _ => Frame::Commit { stamp, used_bytes: offset - layout.first_entry() },
        };
        let mut is_torn = false;
        if is_compaction && layout.is_file() {
            self.log.write_frame(io, at, mark)?;
            self.log.write_frame(io, SPARE + note_offset, length)?;
            io.medium.replace_file().map_err(|error| match error {
                MediumError::Write | MediumError::Full => error,
                _ => MediumError::Sync,
            })?;
        } else {
            self.log.sync(io)?;
            if let Err(halt) = self.log.write_frame(io, at, mark) {
                is_torn = !layout.is_file() && self.has_mark_landed(io, at);
                is_torn.then_some(()).ok_or(halt)?;
            }
            self.log.sync(io)?;
        }

        // A note keeps later damage from passing for an older save. The commit stands without it.
        let _ = match (layout.is_file(), is_compaction) {
            (true, false) => self.log.write_frame(io, note_offset, length),
            (false, true) if self.can_void => self.log.write_frame(io, note_offset, Frame::Void),
            _ => Ok(()),
        };
        if is_compaction {
            self.switch_banks();
        }
        self.index.outdate();
        self.log.end = if is_torn { offset } else { offset + layout.frame_bytes() };
        (self.must_compact, self.has_torn_tail, self.needs_resume) = (is_torn, false, false);
        (self.state, self.stamp, self.used_bytes) = (Some(State::Sound), stamp, used_bytes);
        Ok(())
    }

    /// Whether a mount would accept a mark whose write has failed. Then the commit has happened.
    fn has_mark_landed(&mut self, io: &mut Io, at: u32) -> bool {
        let mut bytes = [0; FRAME_BYTES];
        let is_read = self.log.read(io, at, &mut bytes).is_ok();
        self.has_given_up |= !is_read;
        is_read && decode_mark(&bytes, at & !SPARE).is_some()
    }

    fn switch_banks(&mut self) {
        self.log.bank_flip ^= SPARE;
        self.index.clear();
        (self.is_compaction_requested, self.is_salvaging, self.is_untidy) = (false, false, false);
        (self.can_void, self.bank_damage, self.tidy_from) = (true, [None; 2], 0);
    }

    /// Whether a file that has just been appended to should be compacted.
    pub fn is_tidying_due(&self) -> bool {
        let end = self.log.end;
        let is_mostly_waste = end.saturating_sub(FILE_SLACK_BYTES) / 2 > self.used_bytes;
        self.log.layout.is_file() && end >= self.tidy_from && (self.is_untidy || is_mostly_waste)
    }

    /// Clears up after a commit that has failed, and says what its caller is told.
    pub fn recover(&mut self, io: &mut Io, route: Route, error: StoreError) -> Step {
        let is_file = self.log.layout.is_file();
        if error == StoreError::Medium(MediumError::Sync) {
            // A second sync could succeed falsely, so the next commit writes the file anew.
            self.is_compaction_requested = true;
            self.has_given_up |= !is_file || route != Route::Append;
        }
        if route != Route::Append && is_file && !self.has_given_up {
            // On a disk that is nearly full, appending needs the room that the replacement took.
            let _ = io.medium.erase(SPARE);
        }
        if route != Route::Tidy || error == StoreError::Misuse {
            return Err(Halt::Failed(error));
        }
        // The wait grows with the file, so that failed attempts cost no more than the commits.
        self.tidy_from = self.log.end + FILE_SLACK_BYTES.max(self.log.end / 4);
        Ok(())
    }
}
