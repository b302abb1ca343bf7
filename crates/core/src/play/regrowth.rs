//! Bringing back the features that were cleared for a time, wherever in the save they are.

use super::features::chunks_in_reach;
use crate::chunk_map::ChunkKey;
use crate::edits::{self, EditKind, ListId, Role, Section};
use crate::residency::Purpose;
use crate::save::Place;
use crate::store::{Halt, Keys, Step};
use crate::transaction::Parts;
use crate::{Budget, EditError, SaveError, Transaction};

/// The least time from one pass over the world to the next.
const PAUSE_SECONDS: u32 = 5;
/// What it costs to look at a list, and at each of its timers.
const LIST_UNITS: u32 = 8;
const TIMER_UNITS: u32 = 2;
/// What bringing one feature back costs, in each chunk that it reaches into.
const RESTORE_UNITS: u32 = 250;

#[derive(Clone, Default)]
enum Pass {
    #[default]
    Resting,
    /// The lists in memory are looked at from this one on. They hold what is not saved yet.
    Lists(ListId),
    Saved(Keys),
}

/// The state of [`World::regrow`](crate::World::regrow), which the game keeps. Only a game that
/// uses regrowth pays for it.
#[derive(Clone, Default)]
pub struct Regrowth {
    pass: Pass,
    /// The chunk whose timers are being served.
    chunk: Option<ChunkKey>,
    /// The chunk whose edits were still being read when the budget ended.
    awaited: Option<ChunkKey>,
    rest_until: u32,
}

impl Regrowth {
    /// The state for a world that has just been opened.
    pub const fn new() -> Self {
        Self { pass: Pass::Resting, chunk: None, awaited: None, rest_until: 0 }
    }

    /// Works until the budget is spent or nothing is due. Loading and saving go first.
    pub(crate) fn run(
        &mut self,
        parts: &mut Parts<'_>,
        budget: &mut Budget,
    ) -> Result<(), SaveError> {
        while !budget.is_spent()
            && !parts.committer.is_busy()
            && !parts.loader().is_busy_but_for(Purpose::Edit)
        {
            let result = match self.chunk {
                Some(key) => self.serve(key, parts, budget),
                None => self.find_chunk(parts, budget),
            };
            match result {
                Ok(()) => {}
                Err(Halt::Pending) => break,
                Err(Halt::Failed(cause)) => {
                    parts.next_regrowth = 0;
                    let Some(key) = self.chunk.take() else {
                        self.pass = Pass::Resting;
                        return Err(SaveError::Commit(cause));
                    };
                    return Err(SaveError::Load { chunk: key.pos(), cause });
                }
            }
        }
        Ok(())
    }

    fn find_chunk(&mut self, parts: &mut Parts<'_>, budget: &mut Budget) -> Step {
        budget.spend(LIST_UNITS);
        let now = parts.clock_seconds();
        match (&mut self.pass, &mut parts.disk) {
            (Pass::Resting, _) if now < parts.next_regrowth.max(self.rest_until) => {
                return Err(Halt::Pending);
            }
            (Pass::Resting, _) => {
                (self.pass, self.rest_until, parts.next_regrowth) =
                    (Pass::Lists(0), now + PAUSE_SECONDS, u32::MAX);
            }
            (Pass::Lists(id), _) if parts.edits.ids().contains(id) => {
                self.chunk = parts.edits.list(*id).is(Role::Current).then(|| parts.edits.key(*id));
                *id += 1;
            }
            (Pass::Lists(_), Some(disk)) => self.pass = Pass::Saved(disk.keys()),
            (Pass::Saved(keys), Some(disk)) => {
                match disk.next_record(keys, budget)?.map(|record| Place::of(record.key)) {
                    Some(Some(Place::Chunk(key))) if parts.dimensions.has(key.dimension()) => {
                        self.chunk = Some(key)
                    }
                    Some(_) => {}
                    None => self.pass = Pass::Resting,
                }
            }
            (_, None) => self.pass = Pass::Resting,
        }
        Ok(())
    }

    /// Brings back one feature of a chunk, or moves on if none is due.
    fn serve(&mut self, key: ChunkKey, parts: &mut Parts<'_>, budget: &mut Budget) -> Step {
        let Some(id) = self.fetch(key, parts, budget)? else {
            return self.postpone(parts);
        };
        let (now, mut due) = (parts.clock_seconds(), None);
        for edit in parts.edits.edits(id).within(Section::Regrowth.keys()) {
            match edit.kind() {
                EditKind::Regrowth(timer) if timer.due_seconds <= now => due = Some(timer),
                EditKind::Regrowth(timer) => {
                    parts.next_regrowth = parts.next_regrowth.min(timer.due_seconds)
                }
                _ => {}
            }
            budget.spend(TIMER_UNITS);
        }
        let Some((edits::Regrowth { foot, reach, .. }, root)) =
            due.and_then(|timer| Some((timer, key.pos().column(timer.foot.column).ok()?)))
        else {
            parts.loader().drop_if_idle(id);
            self.chunk = None;
            return Ok(());
        };
        // With every list in memory, the transaction has nothing to wait for.
        let near = || {
            chunks_in_reach(root, reach.into())
                .map(|(chunk, ..)| ChunkKey::new(key.dimension(), chunk))
        };
        for chunk in near() {
            if self.fetch(chunk, parts, budget)?.is_none() {
                return self.postpone(parts);
            }
        }
        budget.spend(RESTORE_UNITS * near().count() as u32);
        let dimension = key.dimension();
        let result = match Transaction::run(parts, dimension, &mut |world| {
            world.restore(root.at(foot.y), reach.into())
        }) {
            // The player has taken the place, so it stays cleared.
            Err(EditError::Occupied) => {
                Transaction::run(parts, dimension, &mut |world| world.set_timer(root, &[]))
            }
            result => result,
        };
        if result.is_ok() { Ok(()) } else { self.postpone(parts) }
    }

    /// Gives a chunk a list. A tick may have ended the load, and one that failed is not begun again.
    fn fetch(
        &mut self,
        key: ChunkKey,
        parts: &mut Parts<'_>,
        budget: &mut Budget,
    ) -> Step<Option<ListId>> {
        if self.awaited.take_if(|awaited| *awaited == key).is_some() && !parts.loader().is_busy() {
            return Ok(parts.edits.find(key));
        }
        let fetched = parts.loader().fetch(key, Purpose::Edit, budget);
        if matches!(fetched, Err(Halt::Pending)) {
            self.awaited = Some(key);
        }
        fetched
    }

    /// Leaves a chunk to the next pass, because memory is short.
    fn postpone(&mut self, parts: &mut Parts<'_>) -> Step {
        (self.chunk, parts.next_regrowth) = (None, 0);
        Ok(())
    }
}

impl core::fmt::Debug for Regrowth {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Regrowth").field("rest_until", &self.rest_until).finish_non_exhaustive()
    }
}
