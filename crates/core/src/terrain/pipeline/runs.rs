//! The fast path for stretches of a row that are all plain land, or all plain sea, of one biome.
//! It must give just what `columns.rs` gives column by column.

use super::{
    ChunkJob, Pipeline,
    grid::{NODES, PADDED, Row},
    slope,
};
use crate::blueprint::{Axis, settings::PatchFrom};
use crate::built::HAS_CONTINENT;
use crate::fixed::draw;
use crate::terrain::{cost, graph::Neighbourhood, params::BLOCK, step_budget::Resumable};
use crate::{Column, Terrain, hash};
use core::ops::Range;

/// What the plain columns of one zone share. The default holds none.
#[derive(Default)]
pub(super) struct Zone {
    /// A column without its height, and the fine heights that such columns have.
    template: Column,
    heights: Range<i32>,
    slim_share: u16,
    /// Whether more than its height may take a column of this chunk out of the zone.
    is_bounded: bool,
    /// Whether it is known to hold only in the cell of the column that it was found for.
    pub is_of_cell: bool,
    /// The least moisture, temperature and patch, and the least above those.
    spans: [(i32, i32); 3],
}

impl Zone {
    /// Whether the whole range of the moisture or the temperature lies within it.
    #[inline]
    fn covers(&self, kind: usize, job: &ChunkJob) -> bool {
        let ((from, below), [least, most]) = (self.spans[kind], job.climate_range[kind]);
        from <= least.into() && below > most.into()
    }

    /// Gives columns their ground for as long as its height is the zone's. Returns how many that were.
    #[inline(never)]
    #[cfg_attr(thumbv4t, instruction_set(arm::a32))]
    fn lay(&self, grounds: &[i16], out: &mut [Column]) -> usize {
        let (from, width) =
            (self.heights.start, (self.heights.end - self.heights.start).max(0) as u32);
        let count = grounds.len().min(out.len());
        for column in 0..count {
            let ground = grounds[column] as u16;
            if (i32::from(ground) - from) as u32 >= width {
                return column;
            }
            out[column] = self.template.with_height((ground / BLOCK as u16) as u8);
        }
        count
    }
}

impl Pipeline<'_> {
    /// Finds the zone of a column that is neither marked nor beside a mark.
    #[inline(never)]
    pub(super) fn find_zone(
        &mut self,
        kept: &mut Neighbourhood,
        row: &mut Row,
        x: usize,
        zone: &mut Zone,
    ) -> Resumable {
        let (z, weather, sea) = (row.z, self.weather_at(row, x), self.graph.params.sea);
        let ground = i32::from(self.layers.ground[z * PADDED + x]);
        let terrain = if ground < sea { self.sea_terrain(kept, x, z)? } else { Terrain::Land };
        let (biome, slim_share) = self.habitat(kept, x, z, terrain, ground, weather)?;
        let (params, zone_box) = (&self.graph.params, &self.layers.boxes[0]);
        let (from, below) = zone_box.span(Axis::Height);
        (zone.template, zone.heights) = match terrain {
            Terrain::Land => (Column::land(0, biome, false), from.max(sea)..below),
            _ => (Column::wet(0, (sea / BLOCK) as u8, terrain, biome), from..below.min(sea)),
        };
        zone.slim_share = slim_share;
        zone.spans = [
            zone_box.span(Axis::Moisture),
            zone_box.span(Axis::Temperature),
            zone_box.span(Axis::Patch),
        ];
        zone.is_of_cell = params.notes_cells() || params.has_square_patches();
        zone.is_bounded = zone.is_of_cell
            || params.patches_from(PatchFrom::Slope)
            || !(zone.covers(0, &self.job) && zone.covers(1, &self.job))
            || terrain != Terrain::Land && self.only_sea().is_none();
        self.graph.budget.spend(cost::RUN_ZONE);
        Ok(())
    }

    /// Finishes such columns from `x` eastward for as long as they lie in the zone. Returns how many
    /// that were.
    #[inline(never)]
    pub(super) fn run_of_columns(
        &mut self,
        zone: &Zone,
        row: &mut Row,
        x: usize,
        out: &mut [Column],
    ) -> usize {
        let count =
            if zone.is_bounded { self.columns_in_zone(zone, row, x, out.len()) } else { out.len() };
        let count = zone.lay(&self.layers.ground[row.z * PADDED + x..][..count], out);
        if row.shores >> x != 0 && zone.template.is_land() {
            mark_shores(&mut out[..count], row.shores >> x);
        }
        self.graph.budget.spend(cost::RUN + cost::RUN_PAIR * count as u32 / 2);
        if zone.slim_share == 0 {
            count
        } else {
            self.scatter_run(zone.slim_share, x, row.z, &mut out[..count])
        }
    }

    /// How many of `count` columns from `x` eastward lie in the zone, whatever their heights.
    /// Each test shortens the run in a loop of its own, which small CPUs keep in registers.
    #[inline(never)]
    fn columns_in_zone(&mut self, zone: &Zone, row: &mut Row, x: usize, mut count: usize) -> usize {
        if zone.is_of_cell && self.graph.params.notes_cells() {
            count = self.columns_in_cell(x, row.z, count);
        }
        if zone.is_of_cell && self.graph.params.has_square_patches() {
            count = count.min(self.columns_in_region(x, row.z));
        }
        if HAS_CONTINENT && !zone.template.is_land() && self.only_sea().is_none() {
            count = count.min(self.columns_in_sea(x, row.z, zone.template.terrain()));
        }
        for kind in 0..2 {
            if !zone.covers(kind, &self.job) {
                let (from, below) = zone.spans[kind];
                count = count_within(&self.weather(row)[kind][x..x + count], from, below);
            }
        }
        if self.graph.params.patches_from(PatchFrom::Slope) {
            let (within, units) =
                slope::count_within(&self.layers.shift, (x, row.z), count, zone.spans[2]);
            count = within;
            self.graph.budget.spend(units);
        }
        self.graph.budget.spend(cost::RUN_BOUNDS);
        count
    }

    /// How many columns from (x, z) eastward are sure to have this sea, if they have any.
    fn columns_in_sea(&self, x: usize, z: usize, sea: Terrain) -> usize {
        let Some(overlay) = &self.overlay else { return 0 };
        let (nearest, seas) = ((x + 2) / 4, &overlay.seas[(z + 2) / 4 * NODES..][..NODES]);
        let other = (nearest..NODES).find(|&node| seas[node] != sea as u8).unwrap_or(NODES);
        (4 * other).saturating_sub(x + 2)
    }

    /// Gives each column of a run its chance of a slim resource. Returns how many have had it.
    #[inline(never)]
    fn scatter_run(&mut self, share: u16, x: usize, z: usize, out: &mut [Column]) -> usize {
        let (block_x, block_z) = self.job.block(x, z);
        let hashes = self.graph.params.objects.row(block_z);
        let mut done = 0;
        while let Some(more) = first_lucky(hashes, block_x + done as i32, out.len() - done, share) {
            let (lucky, hash) = (done + more, hashes.hash(block_x + (done + more) as i32));
            out[lucky] = self.graph.params.with_slim_resource(out[lucky], hash);
            self.graph.budget.spend(cost::GROWTH);
            done = lucky + 1;
            // Dense growth makes for a long step, so the run ends with the budget.
            if self.graph.budget.units_left() == 0 {
                return done;
            }
        }
        self.graph.budget.spend(cost::RESOURCE_PAIR * out.len() as u32 / 2);
        out.len()
    }
}

/// The first of so many columns from `block_x` on whose hash draws a resource.
#[inline(never)]
#[cfg_attr(thumbv4t, instruction_set(arm::a32))]
fn first_lucky(hashes: hash::Row, block_x: i32, count: usize, share: u16) -> Option<usize> {
    let mut column = 0;
    while column < count {
        if draw(hashes.hash(block_x + column as i32)) < share.into() {
            return Some(column);
        }
        column += 1;
    }
    None
}

/// How many values at the front are at least `from` and under `below`.
#[inline(never)]
fn count_within(values: &[i16], from: i32, below: i32) -> usize {
    let width = (below - from).max(0) as u32;
    values
        .iter()
        .position(|&value| (i32::from(value) - from) as u32 >= width)
        .unwrap_or(values.len())
}

/// Notes the water beside each column of land that has its bit in `shores`.
#[inline(never)]
fn mark_shores(out: &mut [Column], mut shores: u32) {
    for column in out {
        if shores == 0 {
            break;
        } else if shores & 1 != 0 {
            *column = Column::land(column.height(), column.biome(), true);
        }
        shores >>= 1;
    }
}
