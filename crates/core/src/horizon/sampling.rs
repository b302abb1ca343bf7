//! Chooses the tracts that a horizon lacks, and samples their columns.

use super::{Horizon, TRACT_CELLS, TRACT_SAMPLES, Tract, index_of};
use crate::{Budget, Column, Progress, terrain::Generator};

/// What it costs to ask whether one tract is wanted, and to pass on to the next sample.
const CHOICE_UNITS: u32 = 4;
const SAMPLE_UNITS: u32 = 4;

/// The columns that a tract is meshed from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Samples {
    tract: Tract,
    columns: [Column; TRACT_SAMPLES],
}

impl Samples {
    /// Samples a tract at once, on any thread, for [`Horizon::supply`].
    pub fn take(tract: Tract, generator: &mut Generator<'_>) -> Self {
        let sample = |index| {
            let (x, z) = corner_of(index);
            generator.survey(generator.tree_column(tract.column(x, z))).column
        };
        Self { tract, columns: core::array::from_fn(sample) }
    }

    /// The tract that they are of.
    pub fn tract(&self) -> Tract {
        self.tract
    }
}

const fn corner_of(index: usize) -> (usize, usize) {
    (index % (TRACT_CELLS + 1), index / (TRACT_CELLS + 1))
}

/// The tract that is being sampled within a budget.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub tract: Tract,
    sample: usize,
    /// The generator's number for the job that was begun for this sample.
    job: Option<u32>,
}

impl Horizon<'_> {
    /// Samples tracts, the coarse ones first, until all are ready or the budget is spent.
    ///
    /// The generator has to be of the horizon's seed and blueprint. It may do other work between calls.
    pub fn resume(&mut self, generator: &mut Generator<'_>, budget: &mut Budget) -> Progress {
        while !self.is_complete {
            if budget.is_spent() {
                return Progress::Pending;
            }
            match self.cursor {
                Some(cursor) => self.cursor = self.sample(cursor, generator, budget),
                None => {
                    let tract = self.choose(budget);
                    self.cursor = tract.map(|tract| Cursor { tract, sample: 0, job: None });
                    self.is_complete = tract.is_none();
                }
            }
        }
        Progress::Done(())
    }

    /// The nearest wanted tract of the coarsest ring that has any.
    fn choose(&self, budget: &mut Budget) -> Option<Tract> {
        (0..=self.layout.outermost).rev().find_map(|ring| {
            let tracts = self.layout.tracts(ring).inspect(|_| budget.spend(CHOICE_UNITS));
            tracts.filter(|&tract| self.wants(tract)).min_by_key(|&tract| self.remoteness(tract))
        })
    }

    /// Works on one sample, and returns the cursor unless that was the tract's last.
    fn sample(
        &mut self,
        mut cursor: Cursor,
        generator: &mut Generator<'_>,
        budget: &mut Budget,
    ) -> Option<Cursor> {
        let (tract, (x, z)) = (cursor.tract, corner_of(cursor.sample));
        let slot = self.layout.slot(tract)?;
        let parent = ((x | z) % 2 == 0).then(|| self.ready_slot(tract.parent())).flatten();
        if let Some(parent) = parent {
            let [west, north] = tract.at.map(|at| (at & 1) as usize * TRACT_CELLS);
            let shared = self.slots[parent].columns[index_of((west + x) / 2, (north + z) / 2)];
            self.slots[slot].columns[cursor.sample] = shared;
        } else {
            let pos = generator.tree_column(tract.column(x, z));
            let column = &mut self.slots[slot].columns[cursor.sample];
            if !generator.resume_column(pos, &mut cursor.job, column, budget).is_done() {
                return Some(cursor);
            }
        }
        budget.spend(SAMPLE_UNITS);
        if cursor.sample + 1 < TRACT_SAMPLES {
            return Some(Cursor { tract, sample: cursor.sample + 1, job: None });
        }
        self.admit(slot, tract);
        None
    }

    /// The tracts that can be supplied now, ring by ring from the outside in. As these arrive, the
    /// finer ones within them follow. There are none once the horizon is whole.
    pub fn wanted(&self) -> impl Iterator<Item = Tract> {
        let rings = (0..=self.layout.outermost).rev();
        rings.flat_map(|ring| self.layout.tracts(ring)).filter(|&tract| self.wants(tract))
    }

    /// How many tracts of its ring a tract lies from the viewer's, to sort those that are wanted.
    pub fn remoteness(&self, tract: Tract) -> u32 {
        let [x, z] = self.layout.home(tract.ring);
        tract.at[0].abs_diff(x).max(tract.at[1].abs_diff(z))
    }

    /// Takes a tract that was sampled elsewhere, and says whether it was still wanted.
    pub fn supply(&mut self, samples: &Samples) -> bool {
        let tract = samples.tract;
        let Some(slot) = self.layout.slot(tract).filter(|_| self.wants(tract)) else {
            return false;
        };
        self.cursor = self.cursor.filter(|cursor| cursor.tract != tract);
        self.slots[slot].columns = samples.columns;
        self.admit(slot, tract);
        true
    }
}
