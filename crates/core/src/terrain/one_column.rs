//! Generating a single column within a budget, for a world's maps.

use super::Pipeline;
use super::pipeline::{ChunkJob, Output};
use crate::{Budget, Column, ColumnPos, Progress};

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
