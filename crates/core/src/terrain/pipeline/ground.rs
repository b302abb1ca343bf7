//! The stages that shape the ground of every column.

use super::{
    Pipeline,
    grid::{Area, NODES, PADDED, between, row_mut, spread, spread_all},
};

use crate::blueprint::{Setting, settings::Landform};
use crate::built::{HAS_COURSES, HAS_HILLS, HAS_PROVINCES, HAS_REGIONS};

use crate::terrain::{cost, graph::Neighbourhood, paint, params::BLOCK, step_budget::Resumable};

impl Pipeline<'_> {
    #[inline(never)]
    pub(super) fn lay_ground(&mut self) -> Resumable {
        match self.graph.params.landform {
            Landform::Hills if HAS_HILLS => self.lay_hills()?,
            Landform::Regions if HAS_REGIONS => self.lay_regions()?,
            Landform::Provinces if HAS_PROVINCES => self.lay_provinces()?,
            _ if HAS_COURSES && !self.job.painted => {
                // Until it settles, only the ground under the nodes is looked at.
                for (z, nodes) in self.layers.shift.chunks(NODES).enumerate() {
                    let columns = row_mut(&mut self.layers.ground, 4 * z).iter_mut().step_by(4);
                    columns.zip(nodes).for_each(|(ground, node)| *ground = *node);
                }
                self.graph.budget.spend(cost::NODES_TO_GROUND);
            }
            _ if HAS_COURSES => {
                while let Some(z) = self.job.nodes.columns().row(self.job.cursor.row) {
                    spread(&self.layers.shift, z, row_mut(&mut self.layers.ground, z));
                    self.job.cursor.row += 1;
                    self.graph.budget.stepped(cost::SPREAD_ROW)?;
                }
            }
            _ => {}
        }
        self.layers.shift.fill(0);
        Ok(())
    }

    /// The columns whose ground is laid.
    fn ground_area(&self) -> Area {
        if self.graph.params.is_lean { self.job.wanted } else { self.job.nodes.columns() }
    }

    #[inline(never)]
    fn lay_hills(&mut self) -> Resumable {
        let (area, hill) = (self.ground_area(), self.graph.params.hills());
        let (octaves, width) = (self.graph.params.get(Setting::Octaves) as u32, area.xs().len());
        let (call_units, row_units) =
            (cost::HILLS_CALL_OCTAVE * octaves, cost::hills_row(octaves, width));
        while let Some(z) = area.row(self.job.cursor.row) {
            self.graph.budget.afford(call_units + row_units)?;
            // The more rows at once, the fewer lattice corners are hashed twice.
            let affordable = self.graph.budget.units_left().saturating_sub(call_units) / row_units;
            let rows = (affordable as usize).clamp(1, area.zs().end - z);
            let ground = &mut self.layers.ground[z * PADDED + area.xs().start..];
            let (block_x, block_z) = self.job.block(area.xs().start, z);
            self.graph.params.land_noise.fill(block_x, block_z, width, &mut ground[..rows * width]);
            // The rows came packed; from the last back, each moves out to its own place.
            let ground = core::cell::Cell::from_mut(ground).as_slice_of_cells();
            for row in (0..rows).rev() {
                let samples = ground[row * width..][..width].iter().rev();
                let heights = ground[row * PADDED..][..width].iter().rev();
                heights.zip(samples).for_each(|(height, sample)| height.set(hill(sample.get())));
            }
            self.job.cursor.row += rows as u8;
            self.graph.budget.stepped(call_units + rows as u32 * row_units)?;
        }
        Ok(())
    }

    /// The settled ground of a column that a lean job has not laid.
    pub(super) fn lone_ground(&mut self, x: usize, z: usize) -> i32 {
        let (params, (block_x, block_z)) = (&self.graph.params, self.job.block(x, z));
        let laid = params.hills()(params.land_noise.sample(block_x, block_z));
        self.graph.budget.spend(cost::value_sample(params.get(Setting::Octaves)));
        params.bounded(i32::from(laid) + between(&self.layers.shift, x, z))
    }

    fn lay_regions(&mut self) -> Resumable {
        let area = self.job.nodes.columns();
        while let Some((x, z)) = area.place(&mut self.job.cursor) {
            self.layers.ground[z * PADDED + x] =
                self.graph.region_ground(self.region(x, z))? as i16;
            self.job.cursor.column += 1;
            self.graph.budget.stepped(cost::REGION_COLUMN)?;
        }
        Ok(())
    }

    /// Spans the ground between the sites, but keeps each cell wholly wet or wholly dry.
    #[inline(never)]
    fn lay_provinces(&mut self) -> Resumable {
        let (area, mut kept) = (self.job.nodes.columns(), Neighbourhood::default());
        let shore = self.graph.params.shore();
        while let Some(z) = area.row(self.job.cursor.row) {
            spread(&self.layers.shift, z, row_mut(&mut self.layers.ground, z));
            let mut xs = area.xs();
            while !xs.is_empty() {
                let cell = self.voronoi_cell(&mut kept, xs.start, z)?;
                let is_wet = self.graph.generated(cell)? < shore;
                let (lowest, highest) =
                    if is_wet { (0, shore - 1) } else { (shore, i16::MAX.into()) };
                let count = self.columns_in_cell(xs.start, z, xs.len());
                let ground = &mut self.layers.ground[z * PADDED + xs.start..][..count];
                add_within(ground, &[0; PADDED], lowest, highest);
                self.graph.budget.spend(cost::PROVINCE_RUN);
                xs.start += count;
            }
            self.job.cursor.row += 1;
            self.graph.budget.stepped(cost::PROVINCE_ROW)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn paint_ground(&mut self) -> Resumable {
        let (area, job) = (self.job.nodes.columns(), &mut self.job);
        while job.is_painted()
            && let Some((x, z)) = area.place(&mut job.cursor)
        {
            let (ground, (block_x, block_z)) =
                (&mut self.layers.ground[z * PADDED + x], job.block(x, z));
            let painted = paint::height(&self.graph.params, block_x, block_z, (*ground).into());
            *ground = painted.min(i16::MAX.into()) as i16;
            job.cursor.column += 1;
            self.graph.budget.stepped(paint::units(&self.graph.params))?;
        }
        Ok(())
    }

    /// Applies the nodes' shifts, and keeps the ground within its bounds.
    #[inline(never)]
    pub(super) fn settle_ground(&mut self) -> Resumable {
        let area = self.ground_area();
        let (params, job, layers) = (&self.graph.params, &mut self.job, &mut *self.layers);
        let [lowest, highest] = [0, i32::from(u8::MAX) * BLOCK].map(|end| params.bounded(end));
        // Smooth land is spanned anew between its shifted nodes, and what an image added between
        // them is kept. Where no image reaches, that is nothing, so both ways agree.
        let is_smooth = HAS_COURSES
            && matches!(params.landform, Landform::Continent | Landform::Cells | Landform::Planet);
        if is_smooth && !job.cursor.is_prepared {
            let mut laid = [0; NODES * NODES];
            for (z, laid) in laid.chunks_mut(NODES).enumerate() {
                let columns = row_mut(&mut layers.ground, 4 * z).iter().step_by(4);
                laid.iter_mut().zip(columns).for_each(|(laid, ground)| *laid = *ground);
            }
            add_within(&mut layers.shift, &laid, lowest, highest);
            if let Some(overlay) = self.overlay.as_deref_mut().filter(|_| job.is_painted()) {
                overlay.painted = laid;
            }
            job.cursor.is_prepared = true;
            self.graph.budget.stepped(cost::SETTLE_NODES)?;
        }
        if is_smooth && !job.is_painted() {
            let units = cost::SETTLE_SMOOTH_ROW * area.zs().len() as u32;
            self.graph.budget.afford(units)?;
            spread_all(&layers.shift, job.nodes.zs(), &mut layers.ground);
            self.graph.budget.spend(units);
        } else {
            let mut shifts = [0; PADDED];
            while let Some(z) = area.row(job.cursor.row) {
                if is_smooth || job.shifted {
                    spread(&layers.shift, z, &mut shifts);
                }
                if let Some(overlay) = self.overlay.as_deref().filter(|_| is_smooth) {
                    let mut painted = [0; PADDED];
                    spread(&overlay.painted, z, &mut painted);
                    shifts.iter_mut().zip(painted).for_each(|(shift, painted)| *shift -= painted);
                }
                let row = &mut row_mut(&mut layers.ground, z)[area.xs()];
                add_within(row, &shifts[area.xs()], lowest, highest);
                job.cursor.row += 1;
                self.graph.budget.stepped(if is_smooth {
                    cost::SETTLE_PAINTED_ROW
                } else {
                    cost::SETTLE_ROW
                })?;
            }
        }
        if params.has_images() {
            self.keep_beds();
        }
        Ok(())
    }
}

#[inline(never)]
#[cfg_attr(thumbv4t, instruction_set(arm::a32))]
fn add_within(ground: &mut [i16], shifts: &[i16], lowest: i32, highest: i32) {
    for column in 0..ground.len().min(shifts.len()) {
        let shifted = i32::from(ground[column]) + i32::from(shifts[column]);
        ground[column] = shifted.min(highest).max(lowest) as i16;
    }
}
