//! The stages of the landform of cells: a smoothed raster of their heights, and domes on that.

use super::{Pipeline, grid::NODES};
use crate::blueprint::{Setting, WHOLE, settings::*};
use crate::terrain::{
    cost,
    graph::Neighbourhood,
    landform::{scattered, smooth},
    salt::CellSalt,
    space::node_block,
    step_budget::Resumable,
};

/// The nodes of the padded chunk and three more on each side, which three rounds of smoothing reach.
const RASTER: usize = NODES + 6;

impl Pipeline<'_> {
    /// Rasters the cells' heights and smooths them, in the ground's space, which is still free.
    #[inline(never)]
    pub(super) fn raster_of_cells(&mut self) -> Resumable {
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

    /// Gives each node its cell's dome, and the moisture of cells, which any landform may ask for.
    #[inline(never)]
    pub(super) fn cells_at_nodes(&mut self) -> Resumable {
        let Some(overlay) = &self.overlay else { return Ok(()) };
        let (graph, job, layers) = (&mut self.graph, &mut self.job, &mut *self.layers);
        let mut kept = Neighbourhood::default();
        while let Some((x, z)) = job.nodes.place(&mut job.cursor) {
            let (node, point) = (z * NODES + x, overlay.point(z * NODES + x));
            if graph.params.is(Landform::Cells) {
                let crowned = graph.crown(&mut kept, job.home, point, layers.shift[node].into())?;
                layers.shift[node] = crowned.clamp(0, i16::MAX.into()) as i16;
            }
            if graph.params.moisture_from == MoistureFrom::Cells {
                let cells = graph.params.get(Setting::MoistureCells);
                let moisture = scattered(&graph.params, CellSalt::Moisture, cells, job.home, point);
                layers.moisture[node] = ((moisture * WHOLE) >> 12) as i16;
                graph.budget.spend(cost::SCATTERED_MOISTURE);
            }
            job.cursor.column += 1;
            graph.budget.stepped(cost::SKIP)?;
        }
        Ok(())
    }
}
