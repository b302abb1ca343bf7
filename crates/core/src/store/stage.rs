//! The calls that make up a commit.

use super::{
    Job, Key, State, Store, StoreError, Volume,
    commit::{Bounds, Commit},
    error::{Halt, Step},
    log::Io,
    units,
};
use crate::{Budget, medium::Medium};

/// One call's work on the commit under way.
type Work<'w> = &'w mut dyn FnMut(&mut Commit, &mut Volume, &mut Io) -> Step;

impl Store<'_> {
    /// Begins a commit, and drops any that is under way. It does not touch the medium.
    ///
    /// `records` is at least the number of its records and removals, and `body_bytes` at least the
    /// sum of the records' lengths. They decide whether it is appended or becomes a compaction.
    ///
    /// The records and removals follow in strictly ascending order of keys, and then
    /// [`commit`](Self::commit). Any error in these calls drops the whole commit.
    pub fn begin_commit(&mut self, records: u32, body_bytes: u32) -> Result<(), StoreError> {
        self.abandon_commit();
        match self.volume.state {
            None => return Err(StoreError::Misuse),
            Some(State::Damaged) if !self.volume.is_salvaging => {
                return Err(StoreError::NeedsSalvage);
            }
            _ if self.volume.has_given_up => return Err(StoreError::GivenUp),
            _ => self.job = Job::Commit(Commit::new(Bounds { records, body_bytes })),
        }
        Ok(())
    }

    /// Drops the commit under way, if there is one. The store stays at the last finished commit.
    pub fn abandon_commit(&mut self) {
        if matches!(self.job, Job::Commit(_)) {
            self.job = Job::Idle;
        }
    }

    /// Starts a record of exactly `bytes`, which [`append`](Self::append) supplies and
    /// [`finish`](Self::finish) ends.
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
        const MAX_STEPS: u32 = 4096;
        let log = &self.volume.log;
        (log.step_bytes * (budget.units_left() >> log.step_units_log2).clamp(1, MAX_STEPS)) as usize
    }

    /// Adds all of `bytes` to the record that was begun.
    pub fn append(
        &mut self,
        medium: &mut dyn Medium,
        bytes: &[u8],
        budget: &mut Budget,
    ) -> Result<(), StoreError> {
        let io = &mut Io { medium, budget };
        Ok(self.work(io, &mut |commit, volume, io| commit.append(volume, io, bytes))?)
    }

    /// Ends the record.
    pub fn finish(
        &mut self,
        medium: &mut dyn Medium,
        budget: &mut Budget,
    ) -> Result<(), StoreError> {
        Ok(self.work(&mut Io { medium, budget }, &mut Commit::finish_record)?)
    }

    /// Adds a whole record to the commit, without a budget.
    pub fn put(
        &mut self,
        medium: &mut dyn Medium,
        key: Key,
        bytes: &[u8],
    ) -> Result<(), StoreError> {
        let budget = &mut { Budget::UNLIMITED };
        self.begin(medium, key, u32::try_from(bytes.len()).unwrap_or(u32::MAX), budget)?;
        self.append(medium, bytes, budget)?;
        self.finish(medium, budget)
    }

    /// Adds the removal of a key to the commit. The key need not exist.
    pub fn remove(&mut self, medium: &mut dyn Medium, key: Key, budget: &mut Budget) -> Step {
        self.stage(&mut Io { medium, budget }, key, None)
    }

    /// Makes the commit's records and removals durable, all together. A commit that changes nothing
    /// writes nothing, unless a compaction or a version was asked for.
    ///
    /// A file may be compacted after the commit has become durable. This call stays pending
    /// meanwhile, but reads see the commit already, and nothing can fail or drop it any more.
    pub fn commit(&mut self, medium: &mut dyn Medium, budget: &mut Budget) -> Step {
        self.work(&mut Io { medium, budget }, &mut Commit::finish)?;
        self.job = Job::Idle;
        Ok(())
    }

    fn stage(&mut self, io: &mut Io, key: Key, bytes: Option<u32>) -> Step {
        self.work(io, &mut |commit, volume, io| commit.stage(volume, io, key, bytes))
    }

    /// Does some work on the commit under way, and drops the commit if that fails.
    fn work(&mut self, io: &mut Io, work: Work) -> Step {
        let Job::Commit(commit) = &mut self.job else { return Err(StoreError::Misuse.into()) };
        let outcome = work(commit, &mut self.volume, io);
        io.spend(units::CALL);
        match outcome {
            Err(Halt::Failed(error)) => {
                let route = commit.route;
                self.job = Job::Idle;
                self.volume.recover(io, route, error)
            }
            outcome => outcome,
        }
    }
}
