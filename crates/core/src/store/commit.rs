//! Making what is staged durable, by a mark at the end of the log or by a compaction; and erasing.

use super::{
    Job, State, Store, StoreError,
    audit::{Check, Verdict},
    error::{Halt, Step},
    frame::Frame,
    log::{Io, PIECE_BYTES, Place, SPARE},
    mount::Mounting,
    read::{Body, Keys},
};
use crate::{
    Budget,
    medium::{Medium, MediumError},
};

/// A file is compacted once it is longer than twice its live records and this.
const FILE_SLACK_BYTES: u32 = 64 * 1024;

/// A record on its way to the spare bank.
pub(super) struct Move {
    from: Place,
    check: Check,
    /// Its frame included.
    copied_bytes: u32,
}

pub(super) enum Committing {
    Prepare,
    Copy(Keys, Option<Move>),
    Mark,
    /// The commit is durable.
    Tidy {
        was_compaction: bool,
    },
}

impl Committing {
    pub fn is_within_record(&self) -> bool {
        matches!(self, Self::Copy(_, Some(Move { copied_bytes: 1.., .. })))
    }
}

impl Store<'_> {
    /// Makes everything that is staged durable, all together. If the active bank has run out, the
    /// commit is a compaction into the other one. Until it is done or fails, nothing can be staged.
    pub fn commit(&mut self, medium: &mut dyn Medium, budget: &mut Budget) -> Step {
        self.commit_on(&mut Io { medium, budget })
    }

    /// Destroys the save, whatever [`mount`](Self::mount) made of it, and leaves the store mounted
    /// and empty. If the power is cut meanwhile, the rest opens as damaged.
    pub fn erase(&mut self, medium: &mut dyn Medium, budget: &mut Budget) -> Step {
        self.erase_on(&mut Io { medium, budget })
    }

    fn commit_on(&mut self, io: &mut Io) -> Step {
        self.check_writable()?;
        if !matches!(self.job, Job::Mount(_)) {
            match self.job {
                Job::Commit(_) => {}
                Job::Idle | Job::Prepare(_) if !self.has_staged => return Ok(()),
                Job::Idle | Job::Prepare(_) => {}
                _ => return Err(StoreError::Busy.into()),
            }
            let mut committing = match core::mem::replace(&mut self.job, Job::Idle) {
                Job::Commit(committing) => committing,
                _ => Committing::Prepare,
            };
            let result = self.run_commit(io, &mut committing);
            self.job = Job::Commit(committing);
            self.after_failure(result)?;
            self.job = Job::Idle;
            if !core::mem::take(&mut self.is_salvaging) {
                return Ok(());
            }
            // The index may still name records that were left behind.
            self.job = Job::Mount(Mounting::reindex(State::Sound));
        }
        self.mount_on(io).map(drop)
    }

    fn run_commit(&mut self, io: &mut Io, committing: &mut Committing) -> Step {
        loop {
            match committing {
                Committing::Prepare => {
                    if self.room_bytes() < 0 && !self.is_salvaging {
                        return Err(StoreError::Full.into());
                    }
                    self.must_compact |= self.log.layout.is_file()
                        && self.log.end.saturating_sub(FILE_SLACK_BYTES) / 2 > self.live_bytes;
                    *committing = match self.make_room(io, 0)? {
                        SPARE.. => Committing::Copy(self.keys_before(self.log.end), None),
                        _ => Committing::Mark,
                    };
                }
                Committing::Copy(keys, current) => {
                    if let Some(record) = current {
                        self.copy_record(io, record)?;
                        *current = None;
                    }
                    let Some(from) = self.next_live(io, keys)? else {
                        *committing = Committing::Mark;
                        continue;
                    };
                    // An ordinary copy is blind: a damaged body stays as detectable as it was.
                    let check = match self.is_salvaging {
                        true => Check::Reading(Body::new(from)),
                        false => Check::Done(Verdict::Sound),
                    };
                    *current = Some(Move { from, check, copied_bytes: 0 });
                }
                Committing::Mark => {
                    let was_compaction = self.log.is_compacting();
                    self.write_mark(io)?;
                    *committing = Committing::Tidy { was_compaction };
                }
                Committing::Tidy { was_compaction } => return self.tidy(io, *was_compaction),
            }
        }
    }

    fn copy_record(&mut self, io: &mut Io, record: &mut Move) -> Step {
        let Move { from, check, copied_bytes } = record;
        let mend = match self.log.check_body(io, check)? {
            Verdict::Sound => None,
            Verdict::Mendable(mend) => Some(mend),
            Verdict::Broken => return Ok(()),
        };
        let (size, frame_bytes) = (self.cost(from.bytes), self.log.layout.frame_bytes());
        let at = self.make_room(io, size)?;
        if *copied_bytes == 0 {
            io.check()?;
            self.log.write_frame(io, at, Frame::Record { key: from.key, bytes: from.bytes })?;
            *copied_bytes = frame_bytes;
        }
        while *copied_bytes < size {
            io.check()?;
            let mut piece = [0; PIECE_BYTES];
            let piece = &mut piece[..(size - *copied_bytes).min(self.log.step_bytes) as usize];
            self.log.read(io, from.at + *copied_bytes, piece)?;
            if let Some(mend) = mend
                && let Some(byte) =
                    piece.get_mut((frame_bytes + mend.offset).wrapping_sub(*copied_bytes) as usize)
            {
                *byte ^= mend.flipped_bits;
            }
            self.log.write(io, at + *copied_bytes, piece)?;
            *copied_bytes += piece.len() as u32;
        }
        self.log.set_tail(at + size);
        self.index.insert(Place { at, ..*from }, io.budget);
        Ok(())
    }

    /// The moment of the commit.
    fn write_mark(&mut self, io: &mut Io) -> Step {
        io.check()?;
        let (layout, at) = (self.log.layout, self.log.tail());
        let end = (at & !SPARE) + layout.frame_bytes();
        let is_compaction = at >= SPARE;
        let (stamp, live_bytes) = match is_compaction {
            true => {
                let entry_bytes = (at & !SPARE) - layout.first_entry();
                (self.spare_stamp(), entry_bytes.saturating_sub(self.dead_bytes))
            }
            false => (self.stamp, self.live_bytes),
        };
        let is_replacement = is_compaction && layout.is_file();
        if !is_replacement {
            self.log.sync(io)?;
        }
        self.log.write_frame(io, at, Frame::Commit { stamp, live_bytes })?;
        if is_replacement {
            self.log.write_frame(io, SPARE + layout.frame_bytes(), Frame::Length { bytes: end })?;
            io.medium.replace_file().map_err(|_| MediumError::Sync)?;
        } else {
            self.log.sync(io)?;
        }

        if is_compaction {
            self.log.bank_flip ^= SPARE;
            self.index.bank_flip ^= SPARE;
            self.epoch = self.epoch.wrapping_add(1);
            (self.must_compact, self.needs_resume, self.bank_damage) = (false, false, [None; 2]);
        }
        (self.log.end, self.log.spare_end) = (end, 0);
        (self.stamp, self.live_bytes, self.dead_bytes) = (stamp, live_bytes, 0);
        (self.state, self.has_staged) = (Some(State::Sound), false);
        Ok(())
    }

    /// Leaves the note that keeps later damage from passing for an older save. The commit stands
    /// without it, so a failure here is not the commit's.
    fn tidy(&mut self, io: &mut Io, was_compaction: bool) -> Step {
        let layout = self.log.layout;
        let note = match (layout.is_file(), was_compaction) {
            (true, false) => Some((0, Frame::Length { bytes: self.log.end })),
            (false, true) if self.can_void => Some((SPARE, Frame::Void)),
            _ => None,
        };
        if let Some((bank, frame)) = note {
            io.check()?;
            if let Err(Halt::Pending) = self.log.write_frame(io, bank + layout.frame_bytes(), frame)
            {
                return Err(Halt::Pending);
            }
        }
        self.can_void |= was_compaction;
        Ok(())
    }

    fn erase_on(&mut self, io: &mut Io) -> Step {
        if !self.is_erasing {
            let bank_flip = self.log.bank_flip;
            self.forget(io)?;
            (self.log.bank_flip, self.is_erasing) = (bank_flip, true);
            self.job = Job::Erase { at: SPARE };
        }
        // The spare bank goes first, or a power cut would hand the save to it.
        while let Job::Erase { at } = &mut self.job {
            if *at & !SPARE < self.log.layout.bank_bytes {
                *at += self.log.erase(io, *at)?;
                continue;
            }
            let is_file = self.log.layout.is_file();
            if is_file {
                io.medium.replace_file()?;
            }
            self.log.sync(io)?;
            if *at >= SPARE && !is_file {
                *at = 0;
            } else {
                self.start_empty();
                self.job = Job::Mount(Mounting::reindex(State::Empty));
            }
        }
        self.mount_on(io).map(drop)
    }
}
