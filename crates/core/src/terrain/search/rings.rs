//! Goes outward over square rings of chunks or cells, and tries the sites of the graph on them.

use super::{Search, Target, planet};
use crate::ColumnPos;
use crate::blueprint::{Setting, settings::Landform};
use crate::built::HAS_CONTINENT;
use crate::chunk::Chunk;
use crate::terrain::graph::{Built, SiteGraph};
use crate::terrain::{Blocks, Pipeline, cost};
use crate::terrain::{planet::CELL_BLOCKS, space::GridCell, step_budget::Resumable};

/// Places tried on each ring while leaping.
const LEAPS: i32 = 16;
/// On a planet, the chunks that are tried lie one further apart for every so many rings.
const RINGS_A_GAP: i32 = 24;
/// Once there is a cramped spawn to settle for, not every chunk beyond this is looked into.
const THOROUGH_BLOCKS: u64 = 1_024;

impl Search {
    /// Goes on outward until no nearer place than the best can follow.
    pub(super) fn scan_rings(
        &mut self,
        pipeline: &mut Pipeline,
        blocks: &Blocks,
        scratch: &mut Chunk,
    ) -> Resumable {
        let graph = &pipeline.graph;
        let is_planet = graph.params.is(Landform::Planet);
        let size = if is_planet { CELL_BLOCKS } else { graph.params.get(Setting::CellSize) };
        let is_volcanic = is_planet && planet::is_volcanic(&graph.params, self.target);
        // The blocks across one place of a ring, and how far from its place a find may lie.
        let (stride, slack) = match self.target {
            Target::Town | Target::Landmark => (size, size),
            _ if is_volcanic => (size, size),
            _ => (16, 0),
        };
        if !is_possible(graph, self.target) {
            return Ok(());
        }
        if self.target == Target::Town && graph.params.has_images() {
            self.try_planned_towns(&mut pipeline.graph)?;
        }
        let centre = GridCell::holding(self.near.x(), self.near.z(), stride);
        loop {
            let nearest = ((self.ring - 1) * stride - slack).max(0) as u64;
            let is_beaten = self.best.is_some_and(|(square, _)| {
                self.leaping && self.ring > 1 || square < nearest * nearest
            });
            let has_settled = self.roomiest.is_some()
                && !self.leaping
                && nearest > u64::from(self.min_blocks) + THOROUGH_BLOCKS;
            if is_beaten || has_settled || nearest > self.max_blocks.into() && !self.leaping {
                return Ok(());
            } else if nearest > self.max_blocks.into() {
                // The leaps may have missed a small island.
                (self.leaping, self.ring, self.step) = (false, 0, 0);
                continue;
            }
            let at = place_on_ring(centre, self.ring, self.step);
            match self.target {
                Target::Town if is_planet => self.try_planet_town(pipeline, at)?,
                Target::Landmark if is_planet => self.try_planet_landmark(pipeline, scratch, at)?,
                Target::Town | Target::Landmark if HAS_CONTINENT => {
                    self.try_site(&mut pipeline.graph, at)?
                }
                _ if is_volcanic => self.try_volcano(pipeline, blocks, scratch, at)?,
                _ => self.try_chunk(pipeline, blocks, scratch, at)?,
            }
            let (step_gap, ring_gap) = match self.target {
                _ if self.leaping => ((8 * self.ring / LEAPS).max(1), 1 + self.ring / 3),
                Target::Town | Target::Landmark => (1, 1),
                _ if is_planet && !is_volcanic => {
                    (1 + self.ring / RINGS_A_GAP, 1 + self.ring / RINGS_A_GAP)
                }
                _ => (1, 1),
            };
            self.step += step_gap;
            if self.step >= 8 * self.ring {
                (self.ring, self.step) = (self.ring + ring_gap, 0);
            }
            pipeline.graph.budget.stepped(cost::RING_STEP)?;
        }
    }

    #[inline(never)]
    fn try_planned_towns(&mut self, graph: &mut SiteGraph) -> Resumable {
        let plan = graph.params.blueprint.plan();
        while self.entries < u16::MAX
            && let Some([x, z]) = plan.and_then(|plan| plan.town(self.entries.into()))
        {
            if let Ok(place) = ColumnPos::new(x, z) {
                self.consider(place);
            }
            self.entries += 1;
            graph.budget.stepped(cost::PLANNED_TOWN)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn try_site(&mut self, graph: &mut SiteGraph, at: GridCell) -> Resumable {
        graph.approach(at);
        let wanted = if self.target == Target::Town { Built::Town } else { Built::Landmark };
        if graph.built(at)? == wanted {
            let site = graph.site(at, at)?;
            let (x, z) = graph.params.unwarped(at, site);
            graph.budget.spend(cost::UNWARP);
            if let Ok(place) = ColumnPos::new(x, z) {
                self.consider(place);
            }
        }
        Ok(())
    }
}

/// Spares a long search for what the blueprint switches off.
fn is_possible(graph: &SiteGraph, target: Target) -> bool {
    let params = &graph.params;
    match target {
        Target::Town => params.is_on(Setting::Towns) || !params.blueprint.pins().is_empty(),
        Target::Landmark => params.is_on(Setting::Landmarks),
        Target::River => params.is_on(Setting::Rivers) || params.blueprint.plan().is_some(),
        _ => true,
    }
}

/// The place so many steps along the square ring around `centre`.
pub(super) fn place_on_ring(centre: GridCell, ring: i32, step: i32) -> GridCell {
    let side = (1..4).filter(|side| ring > 0 && step >= side * 2 * ring).count() as i32;
    let along = step - side * 2 * ring - ring;
    let (x, z) = [(along, -ring), (ring, along), (-along, ring), (-ring, -along)][side as usize];
    centre.offset(x, z)
}
