//! The stages that shape the ground of every column.

use super::{
    Pipeline,
    grid::{Area, NODES, PADDED, between, row_mut, spread},
};

use crate::blueprint::{Setting, settings::Landform};
use crate::built::{HAS_CONTINENT, HAS_COURSES, HAS_HILLS, HAS_PROVINCES, HAS_REGIONS};

use crate::terrain::{
    cost,
    graph::Neighbourhood,
    paint,
    params::BLOCK,
    space::{CellPoint, GridCell},
    step_budget::Resumable,
};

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
    fn lay_provinces(&mut self) -> Resumable {
        let (area, mut kept) = (self.job.nodes.columns(), Neighbourhood::default());
        while let Some((x, z)) = area.place(&mut self.job.cursor) {
            let cell = self.voronoi_cell(&mut kept, x, z)?;
            let (shore, ground) = (self.graph.params.shore(), between(&self.layers.shift, x, z));
            let is_wet = self.graph.generated(cell)? < shore;
            self.layers.ground[z * PADDED + x] =
                if is_wet { ground.min(shore - 1) } else { ground.max(shore) } as i16;
            self.job.cursor.column += 1;
            self.graph.budget.stepped(cost::PROVINCE_COLUMN)?;
        }
        Ok(())
    }

    /// The square region that holds a column of the padded chunk.
    pub(super) fn region(&self, x: usize, z: usize) -> GridCell {
        let (size, (x, z)) = (self.graph.params.get(Setting::CellSize), self.job.block(x, z));
        // A few steps from the home cell are cheaper than a division.
        let mut region = self.job.home;
        while (region.x + 1) * size <= x {
            region.x += 1;
        }
        while (region.z + 1) * size <= z {
            region.z += 1;
        }
        region
    }

    /// The Voronoi cell that holds a column of the padded chunk.
    pub(super) fn voronoi_cell(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
    ) -> Resumable<GridCell> {
        let (true, Some(overlay)) = (HAS_CONTINENT, &self.overlay) else {
            return Ok(self.region(x, z));
        };
        let point = CellPoint { x: between(&overlay.x, x, z), z: between(&overlay.z, x, z) };
        self.graph.budget.spend(cost::COLUMN_PLACE);
        Ok(self.graph.nearest(kept, self.job.home, point)?.cell)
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
            for z in 0..NODES {
                let laid = row_mut(&mut layers.ground, 4 * z).iter().step_by(4);
                for (x, &laid) in laid.enumerate() {
                    let shift = &mut layers.shift[z * NODES + x];
                    *shift = (i32::from(laid) + i32::from(*shift)).min(highest).max(lowest) as i16;
                    if let Some(overlay) = self.overlay.as_deref_mut().filter(|_| job.is_painted())
                    {
                        overlay.painted[z * NODES + x] = laid;
                    }
                }
            }
            job.cursor.is_prepared = true;
            self.graph.budget.stepped(cost::SETTLE_NODES)?;
        }
        let mut shifts = [0; PADDED];
        while let Some(z) = area.row(job.cursor.row) {
            let row = row_mut(&mut layers.ground, z);
            let mut units = cost::SETTLE_SMOOTH_ROW;
            if is_smooth && !job.is_painted() {
                spread(&layers.shift, z, row);
            } else {
                if is_smooth || job.shifted {
                    spread(&layers.shift, z, &mut shifts);
                }
                if let Some(overlay) = self.overlay.as_deref().filter(|_| is_smooth) {
                    let mut painted = [0; PADDED];
                    spread(&overlay.painted, z, &mut painted);
                    shifts.iter_mut().zip(painted).for_each(|(shift, painted)| *shift -= painted);
                }
                add_within(&mut row[area.xs()], &shifts[area.xs()], lowest, highest);
                units = if is_smooth { cost::SETTLE_PAINTED_ROW } else { cost::SETTLE_ROW };
            }
            job.cursor.row += 1;
            self.graph.budget.stepped(units)?;
        }
        if params.has_images() {
            self.keep_beds();
        }
        Ok(())
    }
}

#[inline(never)]
fn add_within(ground: &mut [i16], shifts: &[i16], lowest: i32, highest: i32) {
    for (ground, &shift) in ground.iter_mut().zip(shifts) {
        *ground = (i32::from(*ground) + i32::from(shift)).min(highest).max(lowest) as i16;
    }
}
