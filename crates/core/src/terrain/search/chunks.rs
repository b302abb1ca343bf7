//! Looks into one chunk, unless it cannot hold anything better than what has been found.

use super::{Search, Target, generate, planet, spawn::is_open};
use crate::blueprint::Setting;
use crate::chunk::Chunk;
use crate::terrain::graph::{SiteGraph, Water};
use crate::terrain::{Blocks, Pipeline, cost, paint, space::GridCell, step_budget::Resumable};
use crate::{ChunkPos, ColumnPos, LocalColumn, Terrain};

impl Search {
    #[inline(never)]
    pub(super) fn try_chunk(
        &mut self,
        pipeline: &mut Pipeline,
        blocks: &Blocks,
        scratch: &mut Chunk,
        at: GridCell,
    ) -> Resumable {
        let Ok(pos) = ChunkPos::new(at.x, at.z) else { return Ok(()) };
        if self.making != Some((pos, pipeline.jobs)) && !self.is_worth_a_look(pipeline, pos)? {
            return Ok(());
        }
        generate(&mut self.making, pipeline, pos, scratch)?;
        pipeline.graph.budget.spend(cost::SCAN_CHUNK);
        self.look_through(blocks, scratch);
        Ok(())
    }

    #[inline(never)]
    fn is_worth_a_look(&self, pipeline: &mut Pipeline, pos: ChunkPos) -> Resumable<bool> {
        let within = |near: i32, corner: i32| near.max(corner).min(corner + 15);
        let nearest = ColumnPos::new(
            within(self.near.x(), pos.corner().x()),
            within(self.near.z(), pos.corner().z()),
        );
        // No column of a chunk is over 22 blocks farther away than its nearest.
        let is_given_up = |nearest| {
            self.square_to(nearest) < u64::from(self.min_blocks.saturating_sub(22)).pow(2)
        };
        if nearest.is_ok_and(|nearest| !self.is_better(nearest) || is_given_up(nearest)) {
            return Ok(false);
        }
        match pipeline.planet() {
            Some(mut planet) => planet::is_promising(&mut planet, self.target, pos),
            None => self.is_promising(&mut pipeline.graph, pos),
        }
    }

    /// It is a call of its own, so that its variables are not on the stack while chunks are generated.
    #[inline(never)]
    fn look_through(&mut self, blocks: &Blocks, scratch: &Chunk) {
        let pos = scratch.pos();
        // From the nearest column outward, so that few need the costly look for a spawn.
        let outward = |near: i32, corner: i32| {
            let first = near.saturating_sub(corner).clamp(0, 15);
            (first..16).chain((0..first).rev())
        };
        for z in outward(self.near.z(), pos.corner().z()) {
            for at in outward(self.near.x(), pos.corner().x()).map(|x| LocalColumn::wrapping(x, z))
            {
                let column = scratch.column(at);
                let may_match = match self.target {
                    Target::River => column.terrain() == Terrain::River,
                    Target::Biome(biome) => column.biome() == biome,
                    _ => column.feature().is_none() && !column.touches_water(),
                };
                if may_match
                    && let Ok(place) = pos.column(at)
                    && self.is_better(place)
                    && self.square_to(place) >= u64::from(self.min_blocks).pow(2)
                    && (self.target != Target::Spawn || is_open(blocks, scratch, at))
                {
                    self.consider(place);
                }
            }
        }
    }

    /// Asks the graph whether a chunk is worth generating.
    #[inline(never)]
    fn is_promising(&self, graph: &mut SiteGraph, chunk: ChunkPos) -> Resumable<bool> {
        if !graph.has_graph() || matches!(self.target, Target::Biome(_)) {
            return Ok(true);
        }
        let (size, corner) = (graph.params.get(Setting::CellSize), chunk.corner());
        let middle = GridCell::holding(corner.x() + 8, corner.z() + 8, size);
        graph.approach(middle);
        graph.budget.spend(cost::PROMISE);
        if self.leaping {
            return Ok(graph.elevation(middle)? >= graph.params.sea);
        }
        let reach = if self.target == Target::River { 3 } else { 1 } + 16 / size;
        for z in -reach..=reach {
            for at in (-reach..=reach).map(|x| middle.offset(x, z)) {
                let is_hit = match self.target {
                    Target::River => matches!(graph.water(at)?, Water::River | Water::Planned),
                    _ => graph.elevation(at)? >= graph.params.sea,
                };
                if is_hit {
                    return Ok(true);
                }
            }
        }
        // A painted islet may lie between the sites.
        Ok(self.target == Target::Spawn
            && paint::any_near(&graph.params, corner.x(), corner.z(), 16))
    }
}
