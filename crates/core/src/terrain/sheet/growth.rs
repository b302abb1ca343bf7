//! Scatters the resource table over the land.

use super::{
    Output, Workshop,
    columns::Habitat,
    grid::{APRON, SHEET, between},
};
use crate::blueprint::{Setting, Shape};
use crate::chunk::{FeatureRoot, Tree};
use crate::fixed::{draw, pick};
use crate::terrain::{
    graph::Neighbourhood,
    meter::Step,
    plan::{BLOCK, Plan},
};
use crate::{BiomeId, ChunkPos, Column, Feature, Terrain, hash::Key};

/// A wide tree grows on at most one column of each plot of 4 × 4.
const PLOT_COLUMNS: i32 = 16;
pub(super) const GROWTH_UNITS: u32 = 12;
/// The most that a crown rises above its trunk.
const CROWN_BLOCKS: i32 = 2;

/// The column of a plot where a wide tree may stand, from the chunk's corner, and its lot.
#[inline]
pub(in crate::terrain) fn tree_spot(
    trees: Key,
    chunk: ChunkPos,
    plot_x: i32,
    plot_z: i32,
) -> (i32, i32, u32) {
    let lot = trees.hash2(chunk.x() * 4 + plot_x, chunk.z() * 4 + plot_z);
    (plot_x * 4 + (lot >> 28 & 3) as i32, plot_z * 4 + (lot >> 30) as i32, lot)
}

impl Plan<'_> {
    /// The resource row that a lot falls on, and its size above the least, if it has room to grow.
    #[inline(never)]
    pub(super) fn grown(
        &self,
        biome: BiomeId,
        wide: bool,
        lot: u32,
        ground: i32,
    ) -> Option<(u16, u8)> {
        let (growth, resources) = (self.growth.get(biome.index())?, &self.resources);
        let mut left = draw(lot);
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
                let extra = pick(lot >> 16, i32::from(resource.max_size - resource.min_size) + 1);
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
}

impl Workshop<'_> {
    /// Draws for a resource that keeps to its own column.
    pub(super) fn scatter(
        &mut self,
        column: Column,
        (biome, share): Habitat,
        x: usize,
        z: usize,
    ) -> Column {
        if share == 0 {
            return column;
        }
        let (block_x, block_z) = self.job.block(x, z);
        let lot = self.land.plan.objects.hash2(block_x, block_z);
        self.land.meter.spend(1);
        if draw(lot) >= share.into() {
            return column;
        }
        self.land.meter.spend(GROWTH_UNITS);
        let grown = self.land.plan.grown(biome, false, lot, column.height().into());
        grown.map_or(column, |(row, extra)| column.with_feature(Feature::Resource(row), extra))
    }

    /// Plants the chunk's wide trees, and notes the neighbours' that reach into it. Both chunks
    /// decide from the same sheet columns, so a tree is whole whichever is made first.
    #[inline(never)]
    pub(super) fn plant_trees(&mut self, out: &mut Output) -> Step {
        if self.job.major == 0 && self.job.minor == 0 {
            out.overhang.fill(Tree::NONE);
            self.land.meter.spend(6);
        }
        let (plots, mut kept) = (super::grid::Area::square(0, 5), Neighbourhood::default());
        while self.land.plan.densest_wood > 0
            && let Some((x, z)) = plots.place(&mut self.job.major, &mut self.job.minor)
        {
            let (x, z, lot) =
                tree_spot(self.land.plan.trees, self.job.chunk, x as i32 - 1, z as i32 - 1);
            if draw(lot) < self.land.plan.densest_wood * PLOT_COLUMNS
                && let Some(root) = FeatureRoot::new(x, z)
            {
                self.plant(&mut kept, root, lot, out)?;
            }
            self.job.minor += 1;
            self.land.meter.stepped(4)?;
        }
        Ok(())
    }

    fn plant(
        &mut self,
        kept: &mut Neighbourhood,
        root: FeatureRoot,
        lot: u32,
        out: &mut Output,
    ) -> Step {
        let [x, z] = [root.x(), root.z()].map(|at| (at + APRON as i32) as usize);
        let (own, mut ground) =
            (self.job.wanted.index(x, z), i32::from(self.sheet.ground[z * SHEET + x]));
        let is_laid = own.is_some() || !self.land.plan.is_lean;
        // An unmarked column is no bank, so its height is final.
        if own.is_none() && out.overhang.is_empty()
            || is_laid && ground < self.land.plan.sea
            || !self.mark(z * SHEET + x).is_blank()
        {
            return Ok(());
        }
        let weather = [&self.sheet.moisture, &self.sheet.temperature]
            .map(|nodes| between(nodes, x, z) as i16);
        let (biome, _) = self.habitat(kept, x, z, Terrain::Land, ground, weather)?;
        self.land.meter.spend(12);
        if self
            .land
            .plan
            .growth
            .get(biome.index())
            .is_none_or(|growth| draw(lot) >= i32::from(growth.wide_share) * PLOT_COLUMNS)
        {
            return Ok(());
        }
        if !is_laid {
            ground = self.lone_ground(x, z);
        }
        self.land.meter.spend(GROWTH_UNITS);
        let Some((row, extra)) = self
            .land
            .plan
            .grown(biome, true, lot, ground / BLOCK)
            .filter(|_| ground >= self.land.plan.sea)
        else {
            return Ok(());
        };
        if let Some(column) = own.and_then(|index| out.columns.get_mut(index)) {
            *column = column.without_feature().with_feature(Feature::Resource(row), extra);
        } else if let Some(free) = out.overhang.iter_mut().find(|tree| **tree == Tree::NONE) {
            *free = Tree::new(root, (ground / BLOCK) as u8, row, extra);
        }
        Ok(())
    }
}
