//! The biome of a column, from its climate or from an image.

use super::{Pipeline, slope, stage::Stage};
use crate::blueprint::settings::PatchFrom;
use crate::built::{HAS_IMAGES, HAS_SLOPES};
use crate::terrain::{cost, graph::Neighbourhood, paint, step_budget::Resumable, zones};
use crate::{BiomeId, Terrain};

/// A biome with the share of its columns that hold a slim resource.
pub(super) type Habitat = (BiomeId, u16);

impl Pipeline<'_> {
    /// The number that a column's cell or region shares, or its slope.
    #[inline(always)]
    pub(super) fn patch(&mut self, kept: &mut Neighbourhood, x: usize, z: usize) -> Resumable<i32> {
        if self.graph.params.patches_from(PatchFrom::None) {
            Ok(0)
        } else {
            self.patch_of_cell(kept, x, z)
        }
    }

    #[inline(never)]
    fn patch_of_cell(&mut self, kept: &mut Neighbourhood, x: usize, z: usize) -> Resumable<i32> {
        let source = self.graph.params.patch_from;
        if HAS_SLOPES && source == PatchFrom::Slope {
            self.graph.budget.spend(cost::COLUMN_SLOPE);
            let slope = if self.job.stage == Stage::PlantTrees {
                slope::of_square
            } else {
                slope::at_column
            };
            return Ok(slope(&self.layers.shift, x, z));
        }
        let is_square = self.graph.params.has_square_patches();
        let cell = if is_square { self.region(x, z) } else { self.voronoi_cell(kept, x, z)? };
        self.graph.budget.spend(cost::COLUMN_PATCH);
        self.graph.patch(cell, source)
    }

    #[inline(never)]
    pub(super) fn habitat(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
        terrain: Terrain,
        ground: i32,
        weather: [i16; 2],
    ) -> Resumable<Habitat> {
        if HAS_IMAGES
            && self.job.is_painted()
            && terrain == Terrain::Land
            && let Some(habitat) = self.painted_habitat(x, z)?
        {
            return Ok(habitat);
        }
        let climate = [ground, weather[0].into(), weather[1].into(), self.patch(kept, x, z)?];
        zones::choose(
            &mut self.layers.boxes,
            &self.graph.params,
            &mut self.graph.budget,
            terrain,
            &climate,
        )?;
        Ok((self.layers.boxes[0].biome(), self.layers.boxes[0].slim_share))
    }

    #[inline(never)]
    fn painted_habitat(&mut self, x: usize, z: usize) -> Resumable<Option<Habitat>> {
        let units = paint::units(&self.graph.params);
        self.graph.budget.afford(units)?;
        self.graph.budget.spend(units);
        let (params, (x, z)) = (&self.graph.params, self.job.block(x, z));
        let habitat = |biome: BiomeId| Some((biome, params.growth.get(biome.index())?.slim_share));
        Ok(paint::biome(params, x, z).and_then(habitat))
    }
}
