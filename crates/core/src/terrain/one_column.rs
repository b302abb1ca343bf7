//! Generating a single column within a budget, for a world's maps and its horizon.

use super::pipeline::{ChunkJob, Output, tree_spot};
use super::{Generator, Pipeline, salt::Salt};
use crate::{Budget, Column, ColumnPos, LocalColumn, Progress, Seed, hash::Key};

/// Knows the one column in each plot of 4 × 4 on which a wide tree may grow.
#[derive(Clone, Copy)]
pub(crate) struct TreeSpots(Key);

impl TreeSpots {
    pub(crate) fn new(seed: Seed) -> Self {
        Self(Salt::Trees.key(seed))
    }

    /// That column in the plot of `pos`, or `pos` itself where the world's edge cuts it off.
    pub(crate) fn column(self, pos: ColumnPos) -> ColumnPos {
        let [plot_x, plot_z] = [pos.local().x(), pos.local().z()].map(|at| i32::from(at / 4));
        let (x, z, _) = tree_spot(self.0, pos.chunk(), plot_x, plot_z);
        pos.chunk().column(LocalColumn::wrapping(x, z)).unwrap_or(pos)
    }
}

impl Generator<'_> {
    /// See [`TreeSpots::column`].
    pub(crate) fn tree_column(&self, pos: ColumnPos) -> ColumnPos {
        TreeSpots(self.pipeline.graph.params.trees).column(pos)
    }

    /// Goes on with a column. `job` starts as `None`, and tells later calls whether other work has
    /// dropped theirs. Pass the same `column` until it is done.
    pub(crate) fn resume_column(
        &mut self,
        pos: ColumnPos,
        job: &mut Option<u32>,
        column: &mut Column,
        budget: &mut Budget,
    ) -> Progress {
        if *job != Some(self.pipeline.job_number()) {
            self.pipeline.begin_column(pos);
            *job = Some(self.pipeline.job_number());
        }
        self.pipeline.resume_column(column, budget)
    }
}

impl Pipeline<'_> {
    /// A number that changes whenever a job is begun, so that a caller can tell its own from another's.
    pub(crate) fn job_number(&self) -> u32 {
        self.jobs
    }

    pub(crate) fn begin_column(&mut self, pos: ColumnPos) {
        self.start(ChunkJob::column(pos.chunk(), pos.local()));
    }

    /// Goes on with the column that was begun. Pass the same `column` until it is done.
    pub(crate) fn resume_column(&mut self, column: &mut Column, budget: &mut Budget) -> Progress {
        let columns = core::slice::from_mut(column);
        let out = &mut Output { columns, overhang: &mut [], surveys: &mut [] };
        self.within_budget(budget, |pipeline| pipeline.run(out))
    }
}
