//! The stages that shape the ground of every column.

use super::{
    Workshop,
    grid::{Area, NODES, SHEET, between, row_mut, spread},
};

use crate::blueprint::{Setting, settings::Landform};

use crate::terrain::{
    graph::Neighbourhood,
    meter::Step,
    paint,
    plan::BLOCK,
    space::{Cell, Point},
};

impl Workshop<'_> {
    #[inline(never)]
    pub(super) fn lay_ground(&mut self) -> Step {
        match self.land.plan.landform {
            Landform::Hills => self.lay_hills()?,
            Landform::Regions => self.lay_regions()?,
            Landform::Provinces => self.lay_provinces()?,
            Landform::Continent | Landform::Cells if !self.job.painted => {
                // Until it settles, only the ground under the nodes is looked at.
                for (z, nodes) in self.sheet.shift.chunks(NODES).enumerate() {
                    let columns = row_mut(&mut self.sheet.ground, 4 * z).iter_mut().step_by(4);
                    columns.zip(nodes).for_each(|(ground, node)| *ground = *node);
                }
                self.land.meter.spend(14);
            }
            Landform::Continent | Landform::Cells => {
                while let Some(z) = self.job.nodes.columns().row(self.job.major) {
                    spread(&self.sheet.shift, z, row_mut(&mut self.sheet.ground, z));
                    self.job.major += 1;
                    self.land.meter.stepped(8)?;
                }
            }
        }
        self.sheet.shift.fill(0);
        Ok(())
    }

    /// The columns whose ground is laid.
    fn ground_area(&self) -> Area {
        if self.land.plan.is_lean { self.job.wanted } else { self.job.nodes.columns() }
    }

    #[inline(never)]
    fn lay_hills(&mut self) -> Step {
        let (area, hill) = (self.ground_area(), self.land.plan.hills());
        let (octaves, width) = (self.land.plan.get(Setting::Octaves) as u32, area.xs().len());
        let (call_units, row_units) = (35 * octaves, (1 + octaves) * width as u32 / 2 + 1);
        while let Some(z) = area.row(self.job.major) {
            self.land.meter.afford(call_units + row_units)?;
            // The more rows at once, the fewer lattice corners are hashed twice.
            let affordable = self.land.meter.units_left().saturating_sub(call_units) / row_units;
            let rows = (affordable as usize).clamp(1, area.zs().end - z);
            let ground = &mut self.sheet.ground[z * SHEET + area.xs().start..];
            let (block_x, block_z) = self.job.block(area.xs().start, z);
            self.land.plan.land.fill(block_x, block_z, width, &mut ground[..rows * width]);
            // The rows came packed; from the last back, each moves out to its own place.
            let ground = core::cell::Cell::from_mut(ground).as_slice_of_cells();
            for row in (0..rows).rev() {
                let samples = ground[row * width..][..width].iter().rev();
                let heights = ground[row * SHEET..][..width].iter().rev();
                heights.zip(samples).for_each(|(height, sample)| height.set(hill(sample.get())));
            }
            self.job.major += rows as u16;
            self.land.meter.stepped(call_units + rows as u32 * row_units)?;
        }
        Ok(())
    }

    /// The settled ground of a column that a lean sheet has not laid.
    pub(super) fn lone_ground(&mut self, x: usize, z: usize) -> i32 {
        let (plan, (block_x, block_z)) = (&self.land.plan, self.job.block(x, z));
        let laid = plan.hills()(plan.land.sample(block_x, block_z));
        self.land.meter.spend(4 + 6 * plan.get(Setting::Octaves) as u32);
        plan.bounded(i32::from(laid) + between(&self.sheet.shift, x, z))
    }

    fn lay_regions(&mut self) -> Step {
        let area = self.job.nodes.columns();
        while let Some((x, z)) = area.place(&mut self.job.major, &mut self.job.minor) {
            self.sheet.ground[z * SHEET + x] = self.land.region_ground(self.region(x, z))? as i16;
            self.job.minor += 1;
            self.land.meter.stepped(3)?;
        }
        Ok(())
    }

    /// Spans the ground between the sites, but keeps each cell wholly wet or wholly dry.
    fn lay_provinces(&mut self) -> Step {
        let (area, mut kept) = (self.job.nodes.columns(), Neighbourhood::default());
        while let Some((x, z)) = area.place(&mut self.job.major, &mut self.job.minor) {
            let cell = self.voronoi_cell(&mut kept, x, z)?;
            let (shore, ground) = (self.land.plan.shore(), between(&self.sheet.shift, x, z));
            let is_wet = self.land.generated(cell)? < shore;
            self.sheet.ground[z * SHEET + x] =
                if is_wet { ground.min(shore - 1) } else { ground.max(shore) } as i16;
            self.job.minor += 1;
            self.land.meter.stepped(4)?;
        }
        Ok(())
    }

    /// The square region that holds a column of the sheet.
    pub(super) fn region(&self, x: usize, z: usize) -> Cell {
        let (size, (x, z)) = (self.land.plan.get(Setting::CellSize), self.job.block(x, z));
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

    /// The Voronoi cell that holds a column of the sheet.
    pub(super) fn voronoi_cell(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
    ) -> Step<Cell> {
        let Some(overlay) = &self.overlay else { return Ok(self.region(x, z)) };
        let point = Point { x: between(&overlay.x, x, z), z: between(&overlay.z, x, z) };
        self.land.meter.spend(4);
        Ok(self.land.nearest(kept, self.job.home, point)?.cell)
    }

    #[inline(never)]
    pub(super) fn paint_ground(&mut self) -> Step {
        let (area, job) = (self.job.nodes.columns(), &mut self.job);
        while job.painted
            && let Some((x, z)) = area.place(&mut job.major, &mut job.minor)
        {
            let (ground, (block_x, block_z)) =
                (&mut self.sheet.ground[z * SHEET + x], job.block(x, z));
            let painted = paint::height(&self.land.plan, block_x, block_z, (*ground).into());
            *ground = painted.min(i16::MAX.into()) as i16;
            job.minor += 1;
            self.land.meter.stepped(paint::UNITS)?;
        }
        Ok(())
    }

    /// Applies the nodes' shifts, and keeps the ground within its bounds.
    #[inline(never)]
    pub(super) fn settle_ground(&mut self) -> Step {
        let area = self.ground_area();
        let (plan, job, sheet) = (&self.land.plan, &mut self.job, &mut *self.sheet);
        let [lowest, highest] = [0, i32::from(u8::MAX) * BLOCK].map(|end| plan.bounded(end));
        // Smooth land is spanned anew between its shifted nodes, and what an image added between
        // them is kept. Where no image reaches, that is nothing, so both ways agree.
        let is_smooth = matches!(plan.landform, Landform::Continent | Landform::Cells);
        if is_smooth && job.least == 0 {
            for z in 0..NODES {
                let laid = row_mut(&mut sheet.ground, 4 * z).iter().step_by(4);
                for (x, &laid) in laid.enumerate() {
                    let shift = &mut sheet.shift[z * NODES + x];
                    *shift = (i32::from(laid) + i32::from(*shift)).min(highest).max(lowest) as i16;
                    if let Some(overlay) = self.overlay.as_deref_mut().filter(|_| job.painted) {
                        overlay.painted[z * NODES + x] = laid;
                    }
                }
            }
            job.least = 1;
            self.land.meter.stepped(24)?;
        }
        let mut shifts = [0; SHEET];
        while let Some(z) = area.row(job.major) {
            let row = row_mut(&mut sheet.ground, z);
            let mut units = 9;
            if is_smooth && !job.painted {
                spread(&sheet.shift, z, row);
            } else {
                if is_smooth || job.shifted {
                    spread(&sheet.shift, z, &mut shifts);
                }
                if let Some(overlay) = self.overlay.as_deref().filter(|_| is_smooth) {
                    let mut painted = [0; SHEET];
                    spread(&overlay.painted, z, &mut painted);
                    shifts.iter_mut().zip(painted).for_each(|(shift, painted)| *shift -= painted);
                }
                add_within(&mut row[area.xs()], &shifts[area.xs()], lowest, highest);
                units = if is_smooth { 30 } else { 14 };
            }
            job.major += 1;
            self.land.meter.stepped(units)?;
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
