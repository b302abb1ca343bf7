//! The stages that work at nodes: warp, smooth landforms, moisture and temperature.

use super::{
    ChunkJob, Pipeline,
    grid::{NODES, Nodes},
};
use crate::Terrain;
use crate::blueprint::{Setting, WHOLE, settings::*};
use crate::built::{HAS_CELLS, HAS_CONTINENT};
use crate::fixed::{FULL, scale};
use crate::noise::Fbm;
use crate::terrain::{
    cost,
    graph::{Neighbourhood, SiteGraph, Triangle, Water},
    landform::{scattered, smooth},
    params::CellSalt,
    space::{CellPoint, node_block},
    step_budget::Resumable,
};

/// The nodes of the padded chunk and three more on each side, which three rounds of smoothing reach.
const RASTER: usize = NODES + 6;

/// What is worked out at all nodes in one step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Moisture,
    Temperature,
    WarpX,
    WarpZ,
    /// Where the warp puts the nodes in cell space.
    Places,
}

impl Field {
    const ALL: [Self; 5] =
        [Self::Moisture, Self::Temperature, Self::WarpX, Self::WarpZ, Self::Places];
}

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

pub(super) fn fill_nodes(job: &ChunkJob, noise: &Fbm, nodes: &mut Nodes) {
    let (xs, zs) = (job.nodes.xs(), job.nodes.zs());
    let (x, z) = job.node(xs.start, zs.start);
    noise.fill(x, z, xs.len(), &mut nodes[..xs.len() * zs.len()]);
    if xs.len() < NODES {
        for (row, z) in zs.enumerate().rev() {
            nodes.copy_within(row * xs.len()..(row + 1) * xs.len(), z * NODES + xs.start);
        }
    }
}

fn fill_climate(job: &ChunkJob, noise: Option<&Fbm>, nodes: &mut Nodes) -> u32 {
    let Some(noise) = noise else {
        nodes.fill(WHOLE as i16 / 2);
        return cost::FLAT_FIELD;
    };
    fill_nodes(job, noise, nodes);
    nodes.iter_mut().for_each(|value| *value = ((i32::from(*value) * WHOLE) >> 15) as i16);
    cost::NOISE_AT_NODES
}

impl Pipeline<'_> {
    #[inline(never)]
    pub(super) fn noise_at_nodes(&mut self) -> Resumable {
        loop {
            self.graph.budget.afford(cost::NOISE_AT_NODES / 2)?;
            let (params, job, layers) = (&self.graph.params, &mut self.job, &mut *self.layers);
            let units = match (Field::ALL.get(usize::from(job.cursor.entry)), &mut self.overlay) {
                (Some(Field::Moisture), _) => {
                    let noise =
                        (params.moisture_from == MoistureFrom::Noise).then_some(&params.moisture);
                    fill_climate(job, noise, &mut layers.moisture)
                }
                (Some(Field::Temperature), _) => {
                    let noise = params.is_on(Setting::Temperature).then_some(&params.temperature);
                    fill_climate(job, noise, &mut layers.temperature)
                }
                (Some(&field @ (Field::WarpX | Field::WarpZ)), Some(overlay)) if HAS_CONTINENT => {
                    let (axis, nodes) = if field == Field::WarpX {
                        (0, &mut overlay.x)
                    } else {
                        (1, &mut overlay.z)
                    };
                    if params.is_on(Setting::Warp) {
                        fill_nodes(job, &params.warp[axis], nodes);
                    }
                    cost::WARP_FIELD
                }
                (Some(Field::Places), Some(overlay)) if HAS_CONTINENT => {
                    let (x, z) = job.node(0, 0);
                    let straight: [[i32; 2]; NODES] = core::array::from_fn(|step| {
                        let [x, z] = [x, z].map(|first| node_block(first + step as i32));
                        [params.unbent(x, job.home.x), params.unbent(z, job.home.z)]
                    });
                    for z in job.nodes.zs() {
                        for x in job.nodes.xs() {
                            let index = z * NODES + x;
                            overlay.x[index] =
                                (straight[x][0] + params.bend(overlay.x[index])) as i16;
                            overlay.z[index] =
                                (straight[z][1] + params.bend(overlay.z[index])) as i16;
                        }
                    }
                    cost::WARP_FIELD
                }
                _ => return Ok(()),
            };
            job.cursor.entry += 1;
            self.graph.budget.stepped(units)?;
        }
    }

    /// Rasters the cells' heights and smooths them, in the ground's space, which is still free.
    #[inline(never)]
    pub(super) fn raster_of_cells(&mut self) -> Resumable {
        if !self.graph.params.is(Landform::Cells) {
            return Ok(());
        }
        let (graph, job) = (&mut self.graph, &mut self.job);
        let rounds = graph.params.get(Setting::SmoothingRounds) as usize;
        let (width, depth) = (job.nodes.xs().len() + 2 * rounds, job.nodes.zs().len() + 2 * rounds);
        let (first_x, first_z) = job.node(job.nodes.xs().start, job.nodes.zs().start);
        let raster = &mut self.layers.ground.as_chunks_mut::<RASTER>().0[..RASTER];
        let mut kept = Neighbourhood::default();
        while usize::from(job.cursor.row) < depth {
            let (x, z) = (usize::from(job.cursor.column), usize::from(job.cursor.row));
            let block = |first: i32, at: usize| node_block(first + at as i32 - rounds as i32);
            let point = graph.params.warped(block(first_x, x), block(first_z, z), job.home);
            let cell = graph.nearest(&mut kept, job.home, point)?.cell;
            raster[z][x] = graph.generated(cell)? as i16;
            job.cursor.column += 1;
            if usize::from(job.cursor.column) == width {
                job.cursor.next_row();
            }
            graph.budget.stepped(if graph.params.is_on(Setting::Warp) {
                cost::WARPED_RASTER_NODE
            } else {
                cost::RASTER_NODE
            })?;
        }
        // Each round moves the raster one up and to the left, so it can be done in place.
        while usize::from(job.cursor.round) < rounds {
            let (z, left) = (usize::from(job.cursor.part), 2 * (usize::from(job.cursor.round) + 1));
            let mut row = [0; RASTER];
            let kernel = Kernel::of(graph.params.get(Setting::Kernel));
            smooth(kernel, [&raster[z], &raster[z + 1], &raster[z + 2]], &mut row[..width - left]);
            raster[z] = row;
            job.cursor.part += 1;
            if usize::from(job.cursor.part) == depth - left {
                (job.cursor.round, job.cursor.part) = (job.cursor.round + 1, 0);
            }
            graph.budget.stepped(cost::SMOOTH_ROW)?;
        }
        for (row, z) in raster.iter().zip(job.nodes.zs()) {
            self.layers.shift[z * NODES..][job.nodes.xs()]
                .copy_from_slice(&row[..job.nodes.xs().len()]);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn graph_at_nodes(&mut self) -> Resumable {
        let Some(overlay) = &mut self.overlay else { return Ok(()) };
        let (graph, job, layers) = (&mut self.graph, &mut self.job, &mut *self.layers);
        let (mut facet, mut kept) = (Facet::default(), Neighbourhood::default());
        while let Some((x, z)) = job.nodes.place(&mut job.cursor) {
            let index = z * NODES + x;
            let point = CellPoint { x: overlay.x[index].into(), z: overlay.z[index].into() };
            let weights = match facet.triangle.weigh(point) {
                Some(weights) => weights,
                None => {
                    facet.triangle = graph.triangle(job.home, point)?;
                    facet.survey(graph)?;
                    let weights = facet.triangle.weigh(point);
                    debug_assert!(weights.is_some(), "the triangle was chosen to hold the point");
                    weights.unwrap_or([0; 2])
                }
            };
            let so_far = layers.shift[index];
            let mut wobble = 0;
            if graph.params.has_detail() {
                wobble = graph.params.wobble(job.node(x, z));
                graph.budget.spend(cost::DETAIL);
            }
            layers.shift[index] = match graph.params.landform {
                Landform::Cells if HAS_CELLS => {
                    graph.crown(&mut kept, job.home, point, so_far.into())?
                }
                _ => {
                    let [raised, lowered] = [facet.raised, facet.lowered]
                        .map(|part| Triangle::blend(part, weights).max(0));
                    graph.params.roughen(raised, lowered, wobble)
                }
            }
            .clamp(0, i16::MAX.into()) as i16;
            match graph.params.moisture_from {
                MoistureFrom::Water => {
                    // Hollows are a little wetter, which frays the borders of biomes.
                    let moisture =
                        scale(Triangle::blend(facet.moisture, weights), FULL - wobble / 8);
                    layers.moisture[index] = moisture.clamp(0, WHOLE - 1) as i16;
                }
                MoistureFrom::Cells if HAS_CELLS => {
                    let cells = graph.params.get(Setting::MoistureCells);
                    let moisture =
                        scattered(&graph.params, CellSalt::Moisture, cells, job.home, point);
                    layers.moisture[index] = ((moisture * WHOLE) >> 12) as i16;
                    graph.budget.spend(cost::SCATTERED_MOISTURE);
                }
                _ => {}
            }
            overlay.seas[index] = facet.sea as u8;
            job.cursor.column += 1;
            graph.budget.stepped(cost::GRAPH_NODE)?;
        }
        Ok(())
    }
}

impl Facet {
    fn survey(&mut self, graph: &mut SiteGraph) -> Resumable {
        self.sea = Terrain::Land;
        for (corner, cell) in self.triangle.cells.into_iter().enumerate() {
            let above = graph.generated(cell)? - graph.params.shore();
            (self.raised[corner], self.lowered[corner]) = (above.max(0), (-above).max(0));
            if graph.params.moisture_from == MoistureFrom::Water {
                self.moisture[corner] = graph.moisture(cell)?;
            }
            // The corners are neighbours, so those under the sea belong to one body.
            match graph.water(cell)? {
                Water::Ocean => self.sea = Terrain::Ocean,
                Water::Lake => self.sea = Terrain::Lake,
                _ => {}
            }
        }
        graph.budget.spend(cost::FACET);
        Ok(())
    }
}
