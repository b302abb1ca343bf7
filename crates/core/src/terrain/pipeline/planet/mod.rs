//! The stages that only a planet has: its natural ground, and the valleys that are cut into it.

mod courses;
mod nodes;
mod surface;

pub(super) use courses::{draw_courses, draw_spurs};
pub(in crate::terrain) use nodes::chill;
pub(super) use nodes::{cut_valleys, fill_noise, lay_nodes, note_ash};
pub(super) use surface::{dig_and_crown, pave};

use super::{ChunkJob, Layers, Overlay, Pipeline};
use crate::built::HAS_PLANET;
use crate::terrain::planet::{CacheBits, Planet};
use crate::terrain::{cost, step_budget::Resumable};

/// A job on a planet, with all that its stages work on.
pub(super) struct PlanetJob<'m, 'a> {
    planet: Planet<'m, 'a>,
    job: &'m mut ChunkJob,
    layers: &'m mut Layers,
    overlay: &'m mut Overlay,
}

impl<'a> Pipeline<'a> {
    /// The planet, if that is the landform.
    #[inline]
    pub(in crate::terrain) fn planet(&mut self) -> Option<Planet<'_, 'a>> {
        let graph = HAS_PLANET.then_some(&mut self.graph)?;
        Planet::new(
            self.planet,
            CacheBits::beside(graph.side_bits),
            &mut graph.params,
            &mut graph.budget,
        )
    }

    /// Runs a stage of a planet.
    #[inline(never)]
    pub(super) fn on_planet(&mut self, stage: fn(&mut PlanetJob) -> Resumable) -> Resumable {
        let graph = &mut self.graph;
        graph.budget.spend(cost::PLANET_VIEW);
        let planet = Planet::new(
            self.planet,
            CacheBits::beside(graph.side_bits),
            &mut graph.params,
            &mut graph.budget,
        );
        let Some((planet, overlay)) = planet.zip(self.overlay.as_deref_mut()) else {
            debug_assert!(
                false,
                "only a planet has these stages, and its workspace has room for them"
            );
            return Ok(());
        };
        stage(&mut PlanetJob { planet, job: &mut self.job, layers: self.layers, overlay })
    }
}
