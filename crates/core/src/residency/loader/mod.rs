//! Bringing chunks in: terrain from a generator, then edits from the save.

mod load;

pub(crate) use load::Purpose;

use super::{Queue, Residency, Stage};
use crate::catalog::SavedIds;
use crate::chunk::Chunk;
use crate::chunk_map::ChunkKey;
use crate::dimension::Dimensions;
use crate::edits::EditTable;
use crate::event::{Events, Notice, Subject};
use crate::save::{Disk, Schedule};
use crate::store::Halt;
use crate::{Budget, SaveError};
use load::Load;

/// What it costs to make a chunk resident, with marking its neighbours.
const ARRIVAL_UNITS: u32 = 70;
/// What it costs to queue a chunk that has its terrain.
const GENERATED_UNITS: u32 = 15;

#[derive(Default)]
pub(crate) struct LoaderState {
    pub(super) load: Option<Load>,
    /// The chunk that a generator has begun, and that job's number.
    generating: Option<(ChunkKey, u32)>,
    /// Chunks generated, in all.
    pub generated: u32,
}

/// The loader, with the parts of a world that it needs.
pub(crate) struct Loader<'l, 'a> {
    pub state: &'l mut LoaderState,
    pub residency: &'l mut Residency<'a>,
    pub edits: &'l mut EditTable<'a>,
    pub events: &'l mut Events<'a>,
    pub dimensions: &'l mut Dimensions<'a>,
    pub disk: Option<&'l mut Disk<'a>>,
    pub ids: &'l SavedIds<'a>,
    pub schedule: &'l mut Schedule,
}

impl Loader<'_, '_> {
    /// Lets the squares follow their viewers, and frees the saved edits that they leave behind.
    #[inline(never)]
    pub fn follow_viewers(&mut self, budget: &mut Budget) {
        let mut left_unsaved = false;
        let has_moved = self.residency.follow(budget, &mut |key, stage| {
            match stage {
                Stage::Resident => self.events.push(key, Notice::of_chunk(Subject::Went)),
                Stage::Wanted => _ = self.state.generating.take_if(|(begun, _)| *begun == key),
                _ => self.edits.free_partial(key),
            }
            match self.edits.find(key) {
                Some(id) if self.schedule.is_droppable(self.edits.list(id)) => self.edits.free(id),
                Some(_) => left_unsaved = true,
                None => {}
            }
        });
        if left_unsaved {
            self.schedule.start_unload_delay();
            if self.edits.is_crowded() {
                self.schedule.request_for_room();
            }
        }
        let is_shown =
            |load: &Load| matches!(load.purpose, Purpose::Show | Purpose::ShowColumns(_));
        if self
            .state
            .load
            .as_ref()
            .is_some_and(|load| is_shown(load) && self.residency.pool.stage(load.key).is_none())
        {
            self.cancel();
        }
        if has_moved {
            self.residency.retry_failed(budget);
        }
    }

    /// Loads what the viewers lack, nearest first. While a chip is erasing, it generates instead.
    ///
    /// The generator retraces a step before it can stop, so it goes on with a chunk only if a load, or
    /// asking the chip, has left it `enough_units`.
    pub fn run(
        &mut self,
        mut generates: bool,
        enough_units: u32,
        budget: &mut Budget,
    ) -> Result<(), SaveError> {
        let mut is_chip_busy = false;
        while !budget.is_spent() {
            if self.state.load.is_none() {
                self.begin_next(budget);
            }
            if let Some(key) =
                self.state.load.as_ref().map(|load| load.key).filter(|_| !is_chip_busy)
            {
                match self.go_on(budget) {
                    Ok(_) => {}
                    Err(Halt::Pending) => is_chip_busy = true,
                    Err(Halt::Failed(cause)) => {
                        return Err(SaveError::Load { chunk: key.pos(), cause });
                    }
                }
                generates &= self.state.generating.is_none() || budget.units_left() >= enough_units;
            } else if !generates || self.generate(budget).is_none() {
                break;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn begin_next(&mut self, budget: &mut Budget) {
        let next = self.next_partial(budget);
        let next = next.or_else(|| {
            Some((self.residency.next_to_load(Queue::Generated, budget)?, Purpose::Show))
        });
        if let Some((key, purpose)) = next {
            self.begin(key, purpose);
        }
    }

    /// Works on the next wanted chunk, and gives `None` unless that is finished.
    fn generate(&mut self, budget: &mut Budget) -> Option<()> {
        let key = match self.state.generating {
            Some((key, _)) => key,
            None => self.residency.next_to_load(Queue::Wanted, budget)?,
        };
        let pipeline = &mut self.dimensions.get_mut(key.dimension()).pipeline;
        // A search or a survey may have used the generator meanwhile.
        if self.state.generating != Some((key, pipeline.job_number())) {
            pipeline.begin(key.pos());
            self.state.generating = Some((key, pipeline.job_number()));
        }
        let is_done = pipeline.resume(self.residency.pool.wanted_mut(key)?, budget).is_done();
        is_done.then(|| self.add_terrain(key, budget))
    }

    /// Finishes the chunk that a generator has begun, so that another job does not throw that work away.
    pub fn finish_generating(&mut self, budget: &mut Budget) -> bool {
        self.state.generating.is_none() || self.generate(budget).is_some()
    }

    /// Makes the generator begin its chunk afresh, because the chunk's memory was borrowed.
    pub fn restart_generating(&mut self) {
        self.state.generating = None;
    }

    /// Takes a chunk that was generated elsewhere, and says whether it was still wanted.
    pub fn supply(&mut self, key: ChunkKey, chunk: &Chunk) -> bool {
        let Some(place) = self.residency.pool.wanted_mut(key) else { return false };
        *place = *chunk;
        self.add_terrain(key, &mut { Budget::UNLIMITED });
        true
    }

    #[inline(never)]
    fn add_terrain(&mut self, key: ChunkKey, budget: &mut Budget) {
        self.state.generating.take_if(|(begun, _)| *begun == key);
        self.state.generated = self.state.generated.wrapping_add(1);
        let is_whole = self.disk.is_none() || self.edits.find(key).is_some();
        self.residency.set_stage(
            key,
            if is_whole { Stage::Resident } else { Stage::Generated },
            self.events,
        );
        budget.spend(if is_whole { ARRIVAL_UNITS } else { GENERATED_UNITS });
    }

    /// Notes that a chunk's edits have changed, which outdates whatever else was read of them.
    pub fn note_change(&mut self, key: ChunkKey) {
        if self.state.load.as_ref().is_some_and(|load| load.key == key) {
            self.cancel();
        }
        self.edits.free_partial(key);
        match self.residency.pool.stage(key) {
            Some(Stage::Generated | Stage::NoRoom | Stage::Damaged) => {
                self.residency.set_stage(key, Stage::Resident, self.events);
            }
            Some(Stage::Resident | Stage::Wanted) => {}
            None => self.schedule.start_unload_delay(),
        }
    }
}
