//! Fills the nodes with noise: moisture, temperature, detail, and the warp into cell space.

use super::{
    ChunkJob, Overlay, Pipeline,
    grid::{Area, NODES, Nodes},
};
use crate::blueprint::{Setting, WHOLE, settings::*};
use crate::noise::Fbm;
use crate::terrain::{cost, params::Params, space::node_block, step_budget::Resumable};

pub(super) fn fill_nodes(job: &ChunkJob, noise: &Fbm, nodes: &mut Nodes) {
    fill_area(job, job.nodes, noise, nodes);
}

#[inline(never)]
fn fill_area(job: &ChunkJob, area: Area, noise: &Fbm, nodes: &mut Nodes) {
    let (xs, zs) = (area.xs(), area.zs());
    let ((x, z), width) = (job.node(xs.start, zs.start), xs.len());
    let nodes = &mut nodes[zs.start * NODES + xs.start..];
    noise.fill(x, z, width, &mut nodes[..width * zs.len()]);
    // The rows came packed; from the last back, each moves out to its own place.
    for row in (1..zs.len()).rev().filter(|_| width < NODES) {
        for column in (0..width).rev() {
            nodes[row * NODES + column] = nodes[row * width + column];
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
    /// The cursor's entries are the moisture and the temperature.
    #[inline(never)]
    pub(super) fn climate_at_nodes(&mut self) -> Resumable {
        let (params, job) = (&self.graph.params, &mut self.job);
        while job.cursor.entry < 2 {
            let (is_noise, noise, nodes) = match job.cursor.entry {
                0 => (
                    params.moisture_from == MoistureFrom::Noise,
                    &params.moisture,
                    &mut self.layers.moisture,
                ),
                _ => (
                    params.is_on(Setting::Temperature),
                    &params.temperature,
                    &mut self.layers.temperature,
                ),
            };
            self.graph.budget.afford(cost::NOISE_AT_NODES / 2)?;
            let units = fill_climate(job, is_noise.then_some(noise), nodes);
            job.cursor.entry += 1;
            self.graph.budget.stepped(units)?;
        }
        Ok(())
    }

    /// Finds where the nodes lie in cell space. The cursor's entries are the axes.
    #[inline(never)]
    pub(super) fn warp_nodes(&mut self) -> Resumable {
        let Some(overlay) = self.overlay.as_deref_mut() else { return Ok(()) };
        let (params, job) = (&self.graph.params, &mut self.job);
        let units = cost::warp_field(job.nodes.xs().len() * job.nodes.zs().len());
        while params.is_on(Setting::Warp)
            && let Some(noise) = params.warp.get(usize::from(job.cursor.entry))
        {
            self.graph.budget.afford(units)?;
            fill_nodes(
                job,
                noise,
                if job.cursor.entry == 0 { &mut overlay.x } else { &mut overlay.z },
            );
            job.cursor.entry += 1;
            self.graph.budget.stepped(units)?;
        }
        overlay.place_nodes(params, job);
        self.graph.budget.spend(cost::PLACE_NODES);
        Ok(())
    }

    /// Leaves the detail noise in the place of the shifts.
    #[inline(never)]
    pub(super) fn detail_at_nodes(&mut self) -> Resumable {
        let (job, budget) = (&mut self.job, &mut self.graph.budget);
        while let Some(z) = job.nodes.row(job.cursor.row) {
            // The more rows at once, the fewer lattice corners are hashed twice.
            let units = |rows: usize| cost::detail_field(rows * job.nodes.xs().len());
            let all = job.nodes.zs().end - z;
            let rows = if units(all) <= budget.units_left() { all } else { all.min(2) };
            budget.afford(units(rows))?;
            let (mut area, units) = (job.nodes, units(rows));
            (area.first[1], area.last[1]) = (z as u8, (z + rows - 1) as u8);
            fill_area(job, area, &self.graph.params.detail, &mut self.layers.shift);
            job.cursor.row += rows as u8;
            budget.stepped(units)?;
        }
        Ok(())
    }
}

impl Overlay {
    /// Turns the samples of the warp into places in cell space.
    #[inline(never)]
    fn place_nodes(&mut self, params: &Params, job: &ChunkJob) {
        let (x, z) = job.node(0, 0);
        let mut across = [0; NODES];
        for step in job.nodes.xs() {
            across[step] = params.unbent(node_block(x + step as i32), job.home.x);
        }
        for step in job.nodes.zs() {
            let down = params.unbent(node_block(z + step as i32), job.home.z);
            let xs = self.x[step * NODES..][job.nodes.xs()].iter_mut();
            let zs = self.z[step * NODES..][job.nodes.xs()].iter_mut();
            for ((x, z), across) in xs.zip(zs).zip(&across[job.nodes.xs()]) {
                (*x, *z) = ((across + params.bend(*x)) as i16, (down + params.bend(*z)) as i16);
            }
        }
    }
}
