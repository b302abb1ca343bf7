//! Staging records and removals at the end of the log.

use super::{
    Job, Key, Record, State, Store, StoreError,
    checksum::CHECKSUM_BYTES,
    error::{Halt, Step},
    frame::{Frame, MAX_RECORD_BYTES, Stamp},
    layout::MAX_WORD_BYTES,
    log::{CHECKSUM_CYCLES_PER_BYTE, Io, Place, SPARE},
    read::{Body, Search},
};
use crate::{
    Budget,
    medium::{Medium, MediumError},
};

/// A record or a removal that is waiting for its turn.
#[derive(Clone, Copy)]
pub(super) struct Preparing {
    search: Search,
    /// The record that it replaces, once that is known.
    replaced: Option<Option<Place>>,
}

/// A record whose frame is written.
pub(super) struct Writing {
    body: Body,
    replaced: Option<Place>,
    /// Bytes that do not yet fill a write, with room for the checksum after them.
    held: [u8; 2 * MAX_WORD_BYTES],
}

impl Store<'_> {
    /// Starts to stage a record of exactly `bytes`, which [`append`](Self::append) supplies and
    /// [`finish`](Self::finish) ends. After an error in any of the three, begin again.
    pub fn begin(
        &mut self,
        medium: &mut dyn Medium,
        key: Key,
        bytes: u32,
        budget: &mut Budget,
    ) -> Step {
        self.stage(&mut Io { medium, budget }, key, Some(bytes))
    }

    /// How many bytes to [`append`](Self::append) at a time to keep within `budget`: at least 16.
    pub fn step_bytes(&self, budget: &Budget) -> usize {
        let steps = budget.units_left() >> self.log.step_units_log2;
        (self.log.step_bytes * steps.clamp(1, 4096)) as usize
    }

    /// Adds all of `bytes` to the record that was begun.
    pub fn append(
        &mut self,
        medium: &mut dyn Medium,
        bytes: &[u8],
        budget: &mut Budget,
    ) -> Result<(), StoreError> {
        let result = self.append_to_body(&mut Io { medium, budget }, bytes);
        Ok(self.after_failure(result)?)
    }

    /// Ends the record. It can now be read, but is not durable before the next commit.
    pub fn finish(
        &mut self,
        medium: &mut dyn Medium,
        budget: &mut Budget,
    ) -> Result<Record, StoreError> {
        let result = self.finish_body(&mut Io { medium, budget });
        Ok(self.after_failure(result)?)
    }

    /// Stages a whole record, without a budget.
    pub fn put(
        &mut self,
        medium: &mut dyn Medium,
        key: Key,
        bytes: &[u8],
    ) -> Result<Record, StoreError> {
        let budget = &mut { Budget::UNLIMITED };
        let length = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
        self.stage(&mut Io { medium, budget }, key, Some(length))?;
        self.append(medium, bytes, budget)?;
        self.finish(medium, budget)
    }

    /// Stages the removal of a key, if it exists.
    pub fn remove(&mut self, medium: &mut dyn Medium, key: Key, budget: &mut Budget) -> Step {
        self.stage(&mut Io { medium, budget }, key, None)
    }

    pub(super) fn check_writable(&self) -> Result<(), StoreError> {
        match self.state {
            None => Err(StoreError::Misuse),
            Some(State::Damaged) if !self.is_salvaging => Err(StoreError::NeedsSalvage),
            _ if self.is_stuck || self.has_sync_failed => Err(StoreError::GivenUp),
            _ => Ok(()),
        }
    }

    /// Ends the job if it failed, and decides where the next one may write.
    pub(super) fn after_failure<T>(&mut self, result: Step<T>) -> Step<T> {
        match result {
            Ok(_) | Err(Halt::Pending | Halt::Failed(StoreError::Busy)) => return result,
            Err(Halt::Failed(StoreError::Medium(MediumError::Sync))) => self.has_sync_failed = true,
            Err(Halt::Failed(error)) => {
                // The tail has not moved, so a retry writes over what failed, unless this is flash.
                let is_spoilt = self.is_tail_spoilt(error);
                self.must_compact |= is_spoilt;
                self.is_stuck |= is_spoilt && self.log.is_compacting();
            }
        }
        self.job = Job::Idle;
        result
    }

    fn is_tail_spoilt(&self, error: StoreError) -> bool {
        let has_written = match &self.job {
            Job::Write(_) => true,
            Job::Commit(commit) => commit.is_within_record(),
            _ => false,
        };
        let write_failed =
            matches!(error, StoreError::Medium(MediumError::Write | MediumError::Full));
        self.log.layout.is_flash() && (has_written || write_failed)
    }

    /// Writes a record's frame, or a removal if `bytes` is `None`.
    fn stage(&mut self, io: &mut Io, key: Key, bytes: Option<u32>) -> Step {
        self.check_writable()?;
        let mut preparing = match self.job {
            Job::Prepare(preparing) if preparing.search.key == key => preparing,
            Job::Idle | Job::Prepare(_) => Preparing { search: Search::new(key), replaced: None },
            _ => return Err(StoreError::Busy.into()),
        };
        self.job = Job::Idle;
        let result = self.run_stage(io, &mut preparing, bytes);
        if matches!(result, Err(Halt::Pending)) {
            self.job = Job::Prepare(preparing);
        }
        self.after_failure(result)
    }

    fn run_stage(&mut self, io: &mut Io, preparing: &mut Preparing, bytes: Option<u32>) -> Step {
        let key = preparing.search.key;
        let replaced = match preparing.replaced {
            Some(replaced) => replaced,
            None => *preparing.replaced.insert(self.locate(io, &mut preparing.search)?),
        };
        let frame_bytes = self.log.layout.frame_bytes();
        let (frame, size) = match bytes {
            Some(bytes) if bytes > MAX_RECORD_BYTES => return Err(StoreError::Full.into()),
            Some(bytes) => (Frame::Record { key, bytes }, self.cost(bytes)),
            None if replaced.is_none() => return Ok(()),
            None => (Frame::Removal { key }, frame_bytes),
        };
        let at = self.make_room(io, size)?;
        io.check()?;
        self.log.write_frame(io, at, frame)?;
        if let Some(bytes) = bytes {
            let body = Body::new(Place { key, at, bytes });
            io.spend(8);
            self.job = Job::Write(Writing { body, replaced, held: [0; _] });
        } else {
            self.index.remove(key, io.budget);
            self.dead_bytes += if at >= SPARE { frame_bytes } else { 0 };
            self.add_entry(at + frame_bytes, replaced);
        }
        Ok(())
    }

    fn add_entry(&mut self, end: u32, replaced: Option<Place>) {
        self.log.set_tail(end);
        self.has_staged = true;
        if let Some(place) = replaced {
            let cost = self.cost(place.bytes);
            self.live_bytes = self.live_bytes.saturating_sub(cost);
            self.dead_bytes += if place.at >= SPARE { cost } else { 0 };
        }
    }

    /// Readies the medium for `bytes` and a commit mark, and says where they go.
    pub(super) fn make_room(&mut self, io: &mut Io, bytes: u32) -> Step<u32> {
        let layout = self.log.layout;
        let frame_bytes = layout.frame_bytes();
        let fits = |at: u32| (at & !SPARE).saturating_add(bytes + frame_bytes) <= layout.bank_bytes;
        if !self.log.is_compacting() {
            let from = self.log.end;
            // A torn write may read as blank, so flash goes on in a freshly erased sector.
            let sector_mask = layout.sector_bytes.wrapping_sub(1);
            let resume_at = from.wrapping_add(sector_mask) & !sector_mask;
            let at = if self.needs_resume { resume_at + frame_bytes } else { from };
            if !self.must_compact && fits(at) {
                if self.needs_resume {
                    self.log.erase(io, resume_at)?;
                    self.log.write_frame(io, resume_at, Frame::Resume { from })?;
                    (self.log.end, self.needs_resume) = (at, false);
                }
                return Ok(at);
            }
            if !fits(layout.first_entry()) {
                return Err(StoreError::Full.into());
            }
            self.open_spare(io)?;
        }
        if fits(self.log.spare_end) { Ok(self.log.spare_end) } else { Err(StoreError::Full.into()) }
    }

    /// Starts a compaction. The whole bank is erased first, so nothing old can pass for an entry.
    fn open_spare(&mut self, io: &mut Io) -> Step {
        let layout = self.log.layout;
        while self.erased_bytes < layout.bank_bytes {
            self.erased_bytes += self.log.erase(io, SPARE + self.erased_bytes)?;
        }
        io.check()?;
        if !layout.is_file() {
            self.log.sync(io)?;
        }
        self.erased_bytes = 0;
        let head = Frame::Head { stamp: self.spare_stamp(), bank_bytes: layout.bank_bytes };
        self.log.write_frame(io, SPARE, head)?;
        self.log.spare_end = SPARE + layout.first_entry();
        Ok(())
    }

    pub(super) fn spare_stamp(&self) -> Stamp {
        let is_first = self.state == Some(State::Empty);
        Stamp { generation: if is_first { 0 } else { self.stamp.next_generation() }, ..self.stamp }
    }

    fn no_record_begun(&self) -> StoreError {
        if matches!(self.job, Job::Idle) { StoreError::Misuse } else { StoreError::Busy }
    }

    fn append_to_body(&mut self, io: &mut Io, mut bytes: &[u8]) -> Step {
        let Job::Write(Writing { body, held, .. }) = &mut self.job else {
            return Err(self.no_record_begun().into());
        };
        if bytes.len() > (body.place.bytes - body.done_bytes) as usize {
            return Err(StoreError::Misuse.into());
        }
        body.checksum.add(bytes);
        io.spend_bytes(bytes.len() + 12, CHECKSUM_CYCLES_PER_BYTE);
        let write_bytes = self.log.layout.frame_bytes() as usize;
        while !bytes.is_empty() {
            let held_bytes = body.done_bytes as usize & (write_bytes - 1);
            let at = body.place.at + write_bytes as u32 + body.done_bytes - held_bytes as u32;
            let whole_bytes = bytes.len() & !(write_bytes - 1);
            let count = if held_bytes == 0 && whole_bytes != 0 {
                self.log.write(io, at, &bytes[..whole_bytes])?;
                whole_bytes
            } else {
                let count = bytes.len().min(write_bytes - held_bytes);
                held[held_bytes..][..count].copy_from_slice(&bytes[..count]);
                if held_bytes + count == write_bytes {
                    self.log.write(io, at, &held[..write_bytes])?;
                }
                count
            };
            body.done_bytes += count as u32;
            bytes = &bytes[count..];
        }
        Ok(())
    }

    fn finish_body(&mut self, io: &mut Io) -> Step<Record> {
        let Job::Write(Writing { body, replaced, held }) = &mut self.job else {
            return Err(self.no_record_begun().into());
        };
        let (place, replaced, layout) = (body.place, *replaced, self.log.layout);
        if body.done_bytes != place.bytes {
            return Err(StoreError::Misuse.into());
        }
        let held_bytes = place.bytes & (layout.frame_bytes() - 1);
        let last = &mut held[..layout.body_bytes(held_bytes) as usize];
        let (padded, stored) = last.split_at_mut(last.len() - CHECKSUM_BYTES as usize);
        let padding = &mut padded[held_bytes as usize..];
        padding.fill(0);
        body.checksum.add(padding);
        stored.copy_from_slice(&body.checksum.value().to_le_bytes());
        let cost = layout.record_bytes(place.bytes);
        io.spend(8);
        self.log.write(io, place.at + cost - last.len() as u32, last)?;

        self.job = Job::Idle;
        self.add_entry(place.at + cost, replaced);
        self.live_bytes = self.live_bytes.saturating_add(cost);
        self.index.insert(place, io.budget);
        Ok(self.record(place))
    }
}
