//! The stages that work at nodes: warp, smooth landforms, moisture and temperature.

use super::{
    Job, Workshop,
    grid::{NODES, Nodes},
};
use crate::Terrain;
use crate::blueprint::{Setting, WHOLE, settings::*};
use crate::fixed::{FULL, scale};
use crate::noise::Fbm;
use crate::terrain::{
    graph::{Land, Neighbourhood, Triangle, Water},
    landform::{scattered, smooth},
    meter::Step,
    plan::Lot,
    space::{Point, node_block},
};

/// The nodes of the sheet and three more on each side, which three rounds of smoothing reach.
const RASTER: usize = NODES + 6;

/// What three octaves of noise over the nodes cost.
const FILL_UNITS: u32 = 130;

/// A triangle of sites with what is known at its corners.
#[derive(Default)]
struct Facet {
    triangle: Triangle,
    /// Fine heights above the sea and below it; one of each pair is 0.
    raised: [i32; 3],
    lowered: [i32; 3],
    moisture: [i32; 3],
    sea: Terrain,
}

fn fill_nodes(job: &Job, noise: &Fbm, nodes: &mut Nodes) {
    let (xs, zs) = (job.nodes.xs(), job.nodes.zs());
    let (x, z) = job.node(xs.start, zs.start);
    noise.fill(x, z, xs.len(), &mut nodes[..xs.len() * zs.len()]);
    if xs.len() < NODES {
        for (row, z) in zs.enumerate().rev() {
            nodes.copy_within(row * xs.len()..(row + 1) * xs.len(), z * NODES + xs.start);
        }
    }
}

fn fill_climate(job: &Job, noise: Option<&Fbm>, nodes: &mut Nodes) -> u32 {
    let Some(noise) = noise else {
        nodes.fill(WHOLE as i16 / 2);
        return 4;
    };
    fill_nodes(job, noise, nodes);
    nodes.iter_mut().for_each(|value| *value = ((i32::from(*value) * WHOLE) >> 15) as i16);
    FILL_UNITS
}

impl Workshop<'_> {
    #[inline(never)]
    pub(super) fn noise_at_nodes(&mut self) -> Step {
        loop {
            self.land.meter.afford(FILL_UNITS / 2)?;
            let (plan, job, sheet) = (&self.land.plan, &mut self.job, &mut *self.sheet);
            let units = match (job.major, &mut self.overlay) {
                (0, _) => {
                    let noise =
                        (plan.moisture_from == MoistureFrom::Noise).then_some(&plan.moisture);
                    fill_climate(job, noise, &mut sheet.moisture)
                }
                (1, _) => {
                    let noise = plan.is_on(Setting::Temperature).then_some(&plan.temperature);
                    fill_climate(job, noise, &mut sheet.temperature)
                }
                (axis @ (2 | 3), Some(overlay)) => {
                    let (axis, nodes) =
                        if axis == 2 { (0, &mut overlay.x) } else { (1, &mut overlay.z) };
                    if plan.is_on(Setting::Warp) {
                        fill_nodes(job, &plan.warp[axis], nodes);
                    }
                    120
                }
                (4, Some(overlay)) => {
                    let (x, z) = job.node(0, 0);
                    let straight: [[i32; 2]; NODES] = core::array::from_fn(|step| {
                        let [x, z] = [x, z].map(|first| node_block(first + step as i32));
                        [plan.unbent(x, job.home.x), plan.unbent(z, job.home.z)]
                    });
                    for z in job.nodes.zs() {
                        for x in job.nodes.xs() {
                            let index = z * NODES + x;
                            overlay.x[index] =
                                (straight[x][0] + plan.bend(overlay.x[index])) as i16;
                            overlay.z[index] =
                                (straight[z][1] + plan.bend(overlay.z[index])) as i16;
                        }
                    }
                    120
                }
                _ => return Ok(()),
            };
            job.major += 1;
            self.land.meter.stepped(units)?;
        }
    }

    /// Rasters the cells' heights and smooths them, in the ground's space, which is still free.
    #[inline(never)]
    pub(super) fn raster_of_cells(&mut self) -> Step {
        if self.land.plan.landform != Landform::Cells {
            return Ok(());
        }
        let (land, job) = (&mut self.land, &mut self.job);
        let rounds = land.plan.get(Setting::SmoothingRounds) as usize;
        let (width, depth) = (job.nodes.xs().len() + 2 * rounds, job.nodes.zs().len() + 2 * rounds);
        let (first_x, first_z) = job.node(job.nodes.xs().start, job.nodes.zs().start);
        let raster = &mut self.sheet.ground.as_chunks_mut::<RASTER>().0[..RASTER];
        let mut kept = Neighbourhood::default();
        while usize::from(job.major) < depth {
            let (x, z) = (usize::from(job.minor), usize::from(job.major));
            let block = |first: i32, at: usize| node_block(first + at as i32 - rounds as i32);
            let point = land.plan.warped(block(first_x, x), block(first_z, z), job.home);
            let cell = land.nearest(&mut kept, job.home, point)?.cell;
            raster[z][x] = land.generated(cell)? as i16;
            job.minor += 1;
            if usize::from(job.minor) == width {
                (job.major, job.minor) = (job.major + 1, 0);
            }
            land.meter.stepped(if land.plan.is_on(Setting::Warp) { 50 } else { 14 })?;
        }
        // Each round moves the raster one up and to the left, so it can be done in place.
        while usize::from(job.least) < rounds {
            let (z, left) = (usize::from(job.minor), 2 * (usize::from(job.least) + 1));
            let mut row = [0; RASTER];
            let kernel = Kernel::of(land.plan.get(Setting::Kernel));
            smooth(kernel, [&raster[z], &raster[z + 1], &raster[z + 2]], &mut row[..width - left]);
            raster[z] = row;
            job.minor += 1;
            if usize::from(job.minor) == depth - left {
                (job.least, job.minor) = (job.least + 1, 0);
            }
            land.meter.stepped(22)?;
        }
        for (row, z) in raster.iter().zip(job.nodes.zs()) {
            self.sheet.shift[z * NODES..][job.nodes.xs()]
                .copy_from_slice(&row[..job.nodes.xs().len()]);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn graph_at_nodes(&mut self) -> Step {
        let Some(overlay) = &mut self.overlay else { return Ok(()) };
        let (land, job, sheet) = (&mut self.land, &mut self.job, &mut *self.sheet);
        let (mut facet, mut kept) = (Facet::default(), Neighbourhood::default());
        while let Some((x, z)) = job.nodes.place(&mut job.major, &mut job.minor) {
            let index = z * NODES + x;
            let point = Point { x: overlay.x[index].into(), z: overlay.z[index].into() };
            let weights = match facet.triangle.weigh(point) {
                Some(weights) => weights,
                None => {
                    facet.triangle = land.triangle(job.home, point)?;
                    facet.survey(land)?;
                    facet.triangle.weigh(point).unwrap_or_default()
                }
            };
            let so_far = sheet.shift[index];
            let mut wobble = 0;
            if land.plan.has_detail() {
                wobble = land.plan.wobble(job.node(x, z));
                land.meter.spend(32);
            }
            sheet.shift[index] = match land.plan.landform {
                Landform::Cells => land.crown(&mut kept, job.home, point, so_far.into())?,
                _ => {
                    let [raised, lowered] = [facet.raised, facet.lowered]
                        .map(|part| Triangle::blend(part, weights).max(0));
                    land.plan.roughen(raised, lowered, wobble)
                }
            }
            .clamp(0, i16::MAX.into()) as i16;
            match land.plan.moisture_from {
                MoistureFrom::Water => {
                    // Hollows are a little wetter, which frays the borders of biomes.
                    let moisture =
                        scale(Triangle::blend(facet.moisture, weights), FULL - wobble / 8);
                    sheet.moisture[index] = moisture.clamp(0, WHOLE - 1) as i16;
                }
                MoistureFrom::Cells => {
                    let cells = land.plan.get(Setting::MoistureCells);
                    let moisture = scattered(&land.plan, Lot::Moisture, cells, job.home, point);
                    sheet.moisture[index] = ((moisture * WHOLE) >> 12) as i16;
                    land.meter.spend(60);
                }
                MoistureFrom::Noise | MoistureFrom::None => {}
            }
            overlay.seas[index] = facet.sea as u8;
            job.minor += 1;
            land.meter.stepped(9)?;
        }
        Ok(())
    }
}

impl Facet {
    fn survey(&mut self, land: &mut Land) -> Step {
        self.sea = Terrain::Land;
        for (corner, cell) in self.triangle.cells.into_iter().enumerate() {
            let above = land.generated(cell)? - land.plan.shore();
            (self.raised[corner], self.lowered[corner]) = (above.max(0), (-above).max(0));
            if land.plan.moisture_from == MoistureFrom::Water {
                self.moisture[corner] = land.moisture(cell)?;
            }
            // The corners are neighbours, so those under the sea belong to one body.
            match land.water(cell)? {
                Water::Ocean => self.sea = Terrain::Ocean,
                Water::Lake => self.sea = Terrain::Lake,
                _ => {}
            }
        }
        land.meter.spend(8);
        Ok(())
    }
}
