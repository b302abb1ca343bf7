//! Finding places in the generated terrain of the selected viewer's dimension.

use super::World;
use crate::chunk::Chunk;
use crate::dimension::Landscape;
use crate::terrain::{NotFound, Search, Target};
use crate::{Budget, ColumnPos, Progress};

impl World<'_> {
    /// The spawn point: dry, open land near the origin, with room to walk. It takes no budget.
    pub fn spawn(&mut self) -> Result<ColumnPos, NotFound> {
        self.locate(Target::Spawn, ColumnPos::ORIGIN, Search::SPAWN_BLOCKS)
    }

    /// The nearest place of a kind within `max_blocks`, as it was generated. It takes no budget.
    // A call of its own keeps the search out of the frame of the game's loop.
    #[inline(never)]
    pub fn locate(
        &mut self,
        target: Target,
        near: ColumnPos,
        max_blocks: u32,
    ) -> Result<ColumnPos, NotFound> {
        let dimension = self.dimension_id();
        // A chunk is too large for a small stack, so one is borrowed, and generated again after.
        let (scratch, borrowed) = self.parts.residency.pool.any_chunk_mut();
        let Landscape { pipeline, palette, .. } = self.parts.dimensions.get_mut(dimension);
        let mut search = Search::new(target, near, max_blocks);
        let found =
            search.resume_in(pipeline, &palette.blocks, scratch, &mut { Budget::UNLIMITED });
        if let Some(key) = borrowed {
            self.parts.dimensions.get_mut(key.dimension()).pipeline.generate(key.pos(), scratch);
        }
        self.parts.loader().restart_generating();
        match found {
            Progress::Done(found) => found,
            Progress::Pending => Err(NotFound { max_blocks }),
        }
    }

    /// Goes on with a search, within a budget. Lend it the same `scratch` each time.
    ///
    /// Searching and loading share the generator, and loading goes first. So a search is quickest while
    /// [`is_loaded`](Self::is_loaded), or in place of ticks.
    pub fn resume_search(
        &mut self,
        search: &mut Search,
        scratch: &mut Chunk,
        budget: &mut Budget,
    ) -> Progress<Result<ColumnPos, NotFound>> {
        if !self.parts.loader().finish_generating(budget) {
            return Progress::Pending;
        }
        let Landscape { pipeline, palette, .. } =
            self.parts.dimensions.get_mut(self.dimension_id());
        search.resume_in(pipeline, &palette.blocks, scratch, budget)
    }
}
