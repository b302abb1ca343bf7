//! Scatters the resource table over the land.

use super::{
    Errand, Output, Pipeline,
    grid::{APRON, Area, PADDED, between},
    habitat::Habitat,
};
use crate::blueprint::{Setting, Shape, WET_RESOURCE_ROWS, settings::PatchFrom};
use crate::built::{HAS_HILLS, HAS_SPEED, HAS_STRUCTURES};
use crate::chunk::{FeatureRoot, Tree};
use crate::fixed::{draw, pick};
use crate::terrain::{
    cost,
    graph::Neighbourhood,
    params::{BLOCK, Params},
    step_budget::Resumable,
};
use crate::{BiomeId, ChunkPos, Column, Feature, Terrain, hash::Key};

/// A wide tree grows on at most one column of each plot of 4 × 4.
const PLOT_COLUMNS: i32 = 16;
/// The plots of a chunk, and one more to each side.
const PLOTS: Area = Area::square(0, 5);
/// The most that a crown rises above its trunk.
const CROWN_BLOCKS: i32 = 2;

/// The column of a plot where a wide tree may stand, from the chunk's corner, and its hash.
#[inline]
pub(in crate::terrain) fn tree_spot(
    trees: Key,
    chunk: ChunkPos,
    plot_x: i32,
    plot_z: i32,
) -> (i32, i32, u32) {
    let hash = trees.hash2(chunk.x() * 4 + plot_x, chunk.z() * 4 + plot_z);
    (plot_x * 4 + (hash >> 28 & 3) as i32, plot_z * 4 + (hash >> 30) as i32, hash)
}

impl Params<'_> {
    /// The resource row that a hash picks, and its size above the least, if it has room to grow.
    #[inline(never)]
    pub(super) fn grown(
        &self,
        biome: BiomeId,
        wide: bool,
        hash: u32,
        ground: i32,
    ) -> Option<(u16, u8)> {
        let (growth, resources) = (self.growth.get(biome.index())?, &self.resources);
        let mut left = draw(hash);
        for row in growth.first_row..growth.end_row {
            let resource = resources.get(row.into())?;
            if resource.shape == Shape::Vein
                || resource.shape.is_wide() != wide
                || resource.biome.is_some_and(|other| other != biome)
            {
                continue;
            }
            left -= i32::from(resource.share) * if wide { PLOT_COLUMNS } else { 1 };
            if left < 0 {
                let extra = pick(hash >> 16, i32::from(resource.max_size - resource.min_size) + 1);
                let crown = if matches!(resource.shape, Shape::Object | Shape::Spawn) {
                    0
                } else {
                    CROWN_BLOCKS
                };
                let fits = ground + i32::from(resource.min_size) + extra + crown
                    <= self.get(Setting::Height);
                return fits.then_some((row, extra as u8));
            }
        }
        None
    }

    /// A bare column with the resource that a hash picks for it, among those that keep to one column.
    #[inline(never)]
    pub(super) fn with_slim_resource(&self, column: Column, hash: u32) -> Column {
        let Some((row, extra)) = self.grown(column.biome(), false, hash, column.height().into())
        else {
            return column;
        };
        if column.is_land() {
            return column.with_feature(Feature::Resource(row), extra);
        }
        // Only what names this biome lives in water, and only where it stays under the surface.
        let is_aquatic = self.resources.get(row.into()).is_some_and(|resource| {
            resource.biome.is_some()
                && resource.shape != Shape::SlimTree
                && resource.min_size <= column.surface() - column.height()
        });
        if is_aquatic && row < WET_RESOURCE_ROWS { column.with_wet_resource(row) } else { column }
    }
}

impl Pipeline<'_> {
    /// Gives a column its chance of a resource that keeps to that column.
    pub(super) fn scatter(
        &mut self,
        column: Column,
        (_, share): Habitat,
        x: usize,
        z: usize,
    ) -> Column {
        if share == 0 {
            return column;
        }
        let (block_x, block_z) = self.job.block(x, z);
        let hash = self.graph.params.objects.hash2(block_x, block_z);
        self.graph.budget.spend(cost::RESOURCE_HASH);
        if draw(hash) >= share.into() {
            return column;
        }
        self.graph.budget.spend(cost::GROWTH);
        self.graph.params.with_slim_resource(column, hash)
    }

    /// Plants the chunk's wide trees, and notes the neighbours' that reach into it. Both chunks
    /// decide from the same columns, so a tree is whole whichever is made first.
    #[inline(never)]
    pub(super) fn plant_trees(&mut self, out: &mut Output) -> Resumable {
        if self.job.cursor.row == 0 && self.job.cursor.column == 0 {
            out.overhang.fill(Tree::NONE);
            self.graph.budget.spend(cost::CLEAR_OVERHANG);
            if HAS_STRUCTURES && self.job.errand == Errand::Build {
                self.note_pieces(out.overhang);
            }
        }
        let (mut kept, densest) =
            (Neighbourhood::default(), self.graph.params.densest_wood * PLOT_COLUMNS);
        // A single column has no use for the trees around it.
        let own = self.job.wanted.first.map(|at| (at - APRON as u8) / 4 + 1);
        let plots = if out.overhang.is_empty() { Area { first: own, last: own } } else { PLOTS };
        while densest > 0
            && let Some(plot_z) = plots.row(self.job.cursor.row)
        {
            let (trees, chunk) = (self.graph.params.trees, self.job.chunk);
            for plot_x in plots.first[0].max(self.job.cursor.column)..plots.last[0] + 1 {
                let (x, z, hash) =
                    tree_spot(trees, chunk, i32::from(plot_x) - 1, plot_z as i32 - 1);
                if draw(hash) < densest
                    && let Some(root) = FeatureRoot::new(x, z)
                {
                    self.plant(&mut kept, root, hash, out)?;
                    self.job.cursor.column = plot_x + 1;
                    self.graph.budget.stepped(cost::TREE_PLOT)?;
                }
            }
            self.job.cursor.next_row();
            self.graph.budget.stepped(cost::PLOT_ROW)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn biome_for_tree(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
        ground: i32,
    ) -> Resumable<BiomeId> {
        let at = |nodes, [least, most]: [i16; 2]| {
            if least == most { least } else { between(nodes, x, z) as i16 }
        };
        let [moisture, temperature] = self.job.climate_range;
        let weather =
            [at(&self.layers.moisture, moisture), at(&self.layers.temperature, temperature)];
        self.graph.budget.spend(cost::TREE_CLIMATE);
        Ok(self.habitat(kept, x, z, Terrain::Land, ground, weather)?.0)
    }

    #[inline(never)]
    fn plant(
        &mut self,
        kept: &mut Neighbourhood,
        root: FeatureRoot,
        hash: u32,
        out: &mut Output,
    ) -> Resumable {
        let [x, z] = [root.x(), root.z()].map(|at| (at + APRON as i32) as usize);
        let (own, mut ground) =
            (self.job.wanted.index(x, z), i32::from(self.layers.ground[z * PADDED + x]));
        let is_laid = own.is_some() || !self.graph.params.is_lean;
        // An unmarked column is no bank, so its height is final.
        if own.is_none() && out.overhang.is_empty()
            || is_laid && ground < self.graph.params.sea
            || !self.mark(z * PADDED + x).is_blank()
        {
            return Ok(());
        }
        // A column that is finished at this height has the tree's biome, unless that goes by slope.
        let finished = own.and_then(|index| out.columns.get(index)).filter(|column| {
            HAS_SPEED
                && column.is_land()
                && i32::from(column.height()) == ground / BLOCK
                && !self.graph.params.patches_from(PatchFrom::Slope)
        });
        let biome = match finished {
            Some(column) => column.biome(),
            None => self.biome_for_tree(kept, x, z, ground)?,
        };
        if self
            .graph
            .params
            .growth
            .get(biome.index())
            .is_none_or(|growth| draw(hash) >= i32::from(growth.wide_share) * PLOT_COLUMNS)
        {
            return Ok(());
        }
        if HAS_HILLS && !is_laid {
            ground = self.lone_ground(x, z);
        }
        self.graph.budget.spend(cost::GROWTH);
        let Some((row, extra)) = self
            .graph
            .params
            .grown(biome, true, hash, ground / BLOCK)
            .filter(|_| ground >= self.graph.params.sea)
        else {
            return Ok(());
        };
        if let Some(column) = own.and_then(|index| out.columns.get_mut(index)) {
            *column = column.without_feature().with_feature(Feature::Resource(row), extra);
        } else {
            let free = out.overhang.iter_mut().find(|tree| **tree == Tree::NONE);
            // Only if nearly every plot around has a tree at its very edge do pieces crowd one out.
            debug_assert!(free.is_some() || self.job.errand == Errand::Build);
            if let Some(free) = free {
                *free = Tree::new(root, (ground / BLOCK) as u8, row, extra);
            }
        }
        Ok(())
    }
}
