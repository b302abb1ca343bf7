//! World generation. A column is a pure function of the seed, the blueprint and its position: no
//! order of work, cache size, budget or CPU changes it.
//!
//! ```
//! use terrella::{ChunkPos, Seed, blueprint::presets, chunk::Chunk, terrain::{Cache, Generator}};
//!
//! let mut workspace = [0; Cache::Large.words()];
//! let mut generator = Generator::new(Seed(7), presets::CONTINENT.blueprint(), &mut workspace)?;
//! let mut chunk = Chunk::EMPTY;
//! generator.generate(ChunkPos::ORIGIN, &mut chunk);
//! assert!(chunk.columns().iter().all(|column| column.height() > 0));
//! # Ok::<(), terrella::terrain::WorkspaceTooSmall>(())
//! ```

mod blocks;
mod coast;
mod cost;
mod finite;
mod geography;
mod graph;
mod landform;
mod listing;
mod one_column;
mod paint;
mod params;
mod pipeline;
mod places;
mod planet;
mod salt;
mod search;
mod space;
mod step_budget;
mod warp;
mod workspace;
mod zones;

pub use blocks::{Blocks, Cleared};
pub(crate) use blocks::{ChunkCanvas, Draw, Fitting, Strata};
pub(crate) use one_column::TreeSpots;
#[doc(hidden)]
pub use paint::Painting;
pub use pipeline::HousePart;
pub(crate) use pipeline::Pipeline;
pub use places::{NaturalKind, NaturalPlace};
pub use places::{Place, PlaceId, PlaceKind};
pub use planet::{Line, Lines};
pub use search::{NotFound, Search, Target};
pub(crate) use workspace::Workspace;
pub use workspace::{BASE_WORDS, Cache, WorkspaceTooSmall};

use crate::{
    Budget, CHUNK_COLUMNS, ChunkPos, Column, ColumnPos, Progress, Seed, blueprint::Blueprint,
    chunk::Chunk,
};
use pipeline::{ChunkJob, Output};
use step_budget::Resumable;

/// A column with the values that it was made from, for maps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The column.
    pub column: Column,
    /// The ground's height in 256ths of a block; its whole part is the column's height.
    pub fine_height: u16,
    /// In ten-thousandths.
    pub moisture: u16,
    /// In ten-thousandths.
    pub temperature: u16,
    /// The id of its Voronoi cell or region, if the blueprint has any. It fits 53 bits.
    pub cell: Option<u64>,
}

impl Survey {
    fn complete(&mut self, column: Column) {
        self.column = column;
        self.fine_height = fine_height(column, self.fine_height);
    }
}

/// A column's height in 256ths of a block, from that of the smooth ground.
#[inline]
fn fine_height(column: Column, smooth: u16) -> u16 {
    // A bank or a river bed is not where the smooth ground was.
    let height = u16::from(column.height());
    if smooth >> 8 == height { smooth } else { height << 8 | 0x80 }
}

/// Makes the chunks of one world, in memory that the game lends.
pub struct Generator<'a> {
    pipeline: Pipeline<'a>,
    blocks: Blocks<'a>,
}

impl<'a> Generator<'a> {
    /// The words of workspace that this blueprint needs. [`Cache::words`] is enough for any.
    pub fn workspace_words(blueprint: &Blueprint, cache: Cache) -> usize {
        workspace::needed_words(blueprint, cache)
    }

    /// A generator with the largest [`Cache`] that the workspace holds, whatever is in it now.
    #[inline]
    pub fn new(
        seed: Seed,
        blueprint: Blueprint<'a>,
        workspace: &'a mut [u32],
    ) -> Result<Self, WorkspaceTooSmall> {
        Ok(Self::within(seed, blueprint, Workspace::new(seed, &blueprint, workspace)?))
    }

    #[inline(never)]
    fn within(seed: Seed, blueprint: Blueprint<'a>, workspace: Workspace<'a>) -> Self {
        let blocks = Blocks::new(seed, &blueprint);
        Self { blocks, pipeline: workspace.into_pipeline(seed, blueprint) }
    }

    /// Its seed.
    pub fn seed(&self) -> Seed {
        self.pipeline.seed()
    }

    /// Its blueprint.
    pub fn blueprint(&self) -> Blueprint<'a> {
        self.pipeline.graph.params.blueprint
    }

    /// The [`Blocks`] that work out the blocks of its chunks.
    pub fn blocks(&self) -> &Blocks<'a> {
        &self.blocks
    }

    /// Begins a chunk, dropping any that is unfinished.
    pub fn begin(&mut self, pos: ChunkPos) {
        self.pipeline.begin(pos);
    }

    /// The chunk that was begun last, by [`Self::begin`] or for a survey or search.
    #[doc(hidden)]
    pub fn begun(&self) -> ChunkPos {
        self.pipeline.begun()
    }

    /// Goes on with the chunk that was begun. Pass the same `chunk` until it is done.
    pub fn resume(&mut self, chunk: &mut Chunk, budget: &mut Budget) -> Progress {
        self.pipeline.resume(chunk, budget)
    }

    /// Makes a whole chunk at once.
    pub fn generate(&mut self, pos: ChunkPos, chunk: &mut Chunk) {
        self.pipeline.generate(pos, chunk);
    }

    /// Makes a whole chunk, and the [fine height](Survey::fine_height) of each column. That costs
    /// little more than the chunk, and far less than its surveys.
    pub fn generate_with_heights(
        &mut self,
        pos: ChunkPos,
        chunk: &mut Chunk,
        fine_heights: &mut [u16; CHUNK_COLUMNS],
    ) {
        self.generate(pos, chunk);
        self.pipeline.smooth_heights(fine_heights);
        for (height, &column) in fine_heights.iter_mut().zip(&chunk.columns) {
            *height = fine_height(column, *height);
        }
    }

    /// Makes a whole chunk, and a survey of each column.
    pub fn survey_chunk(
        &mut self,
        pos: ChunkPos,
        chunk: &mut Chunk,
        surveys: &mut [Survey; CHUNK_COLUMNS],
    ) {
        self.begin(pos);
        _ = self
            .pipeline
            .within_budget(&mut { Budget::UNLIMITED }, |pipeline| pipeline.fill(chunk, surveys));
        surveys.iter_mut().zip(chunk.columns).for_each(|(survey, column)| survey.complete(column));
    }

    /// Surveys one column, exactly as its chunk has it, at a fraction of a chunk's cost.
    pub fn survey(&mut self, pos: ColumnPos) -> Survey {
        let (mut columns, mut surveys) = ([Column::ZERO], [Survey::default()]);
        let out = &mut Output { columns: &mut columns, overhang: &mut [], surveys: &mut surveys };
        self.pipeline.start(ChunkJob::column(pos.chunk(), pos.local()));
        _ = self.pipeline.within_budget(&mut { Budget::UNLIMITED }, |pipeline| pipeline.run(out));
        surveys[0].complete(columns[0]);
        // What is left is not a chunk's job, so `resume` has to start one afresh.
        self.begin(pos.chunk());
        surveys[0]
    }

    /// The river, road and town within so many blocks of a column, for a zoomed-out map to draw them
    /// unbroken. Only the landform `planet` knows them without its chunks; the others give none.
    pub fn lines_near(&mut self, pos: ColumnPos, blocks: u32) -> Lines {
        let mut lines = Lines::default();
        _ = self.pipeline.within_budget(&mut { Budget::UNLIMITED }, |pipeline| {
            if let Some(mut planet) = pipeline.planet() {
                planet.start()?;
                lines = planet.lines(pos.x(), pos.z(), blocks)?;
            }
            Ok(())
        });
        lines
    }
}

/// A [`Generator`] without its [`Blocks`], which a world keeps elsewhere.
impl Pipeline<'_> {
    pub(crate) fn seed(&self) -> Seed {
        self.graph.params.seed
    }

    pub(crate) fn begin(&mut self, pos: ChunkPos) {
        self.start(ChunkJob::chunk(pos));
    }

    pub(crate) fn resume(&mut self, chunk: &mut Chunk, budget: &mut Budget) -> Progress {
        self.within_budget(budget, |pipeline| pipeline.fill(chunk, &mut []))
    }

    pub(crate) fn generate(&mut self, pos: ChunkPos, chunk: &mut Chunk) {
        self.begin(pos);
        _ = self.resume(chunk, &mut { Budget::UNLIMITED });
    }

    fn start(&mut self, job: ChunkJob) {
        (self.job, self.jobs) = (job, self.jobs.wrapping_add(1));
    }

    fn fill(&mut self, chunk: &mut Chunk, surveys: &mut [Survey]) -> Resumable {
        let pos = self.begun();
        (chunk.x, chunk.z) = (pos.x(), pos.z());
        self.run(&mut Output {
            columns: &mut chunk.columns,
            overhang: &mut chunk.overhang,
            surveys,
        })
    }

    fn within_budget(
        &mut self,
        budget: &mut Budget,
        work: impl FnOnce(&mut Self) -> Resumable,
    ) -> Progress {
        if budget.is_spent() {
            return Progress::Pending;
        }
        self.graph.budget.start(*budget);
        let result = work(self);
        *budget = self.graph.budget.settle();
        if result.is_ok() { Progress::Done(()) } else { Progress::Pending }
    }
}
