//! The ground and the climate at a planet's nodes, before and after the valleys are cut.

use super::PlanetJob;
use crate::fixed::{FULL, WHOLE, lerp};
use crate::noise::ONE;
use crate::terrain::params::Params;
use crate::terrain::pipeline::grid::{NODES, PADDED};
use crate::terrain::pipeline::{ChunkJob, fields::fill_nodes};
use crate::terrain::planet::{self, RegionRow, ValleyNode};
use crate::terrain::{cost, finite, paint, space::node_block, step_budget::Resumable};

impl ChunkJob {
    /// The block under a node.
    fn node_block(&self, x: usize, z: usize) -> (i32, i32) {
        let (x, z) = self.node(x, z);
        (node_block(x), node_block(z))
    }
}

/// How much colder ground of a fine height is than the coast, in ten-thousandths.
pub(in crate::terrain) fn chill(params: &Params, ground: i32) -> i32 {
    let height = params.height_share(ground);
    (height * (height + 2_000)) >> 14
}

/// Fills the warp, and leaves the noise that frays borders in the place of the shifts.
pub(in crate::terrain::pipeline) fn fill_noise(this: &mut PlanetJob) -> Resumable {
    let PlanetJob { planet, job, layers, overlay } = this;
    planet.start()?;
    let fields = [
        (&planet::WARP[0], &mut overlay.x),
        (&planet::WARP[1], &mut overlay.z),
        (&planet::FRAY, &mut layers.shift),
    ];
    for (noise, nodes) in fields.into_iter().skip(job.cursor.entry.into()) {
        planet.budget.afford(cost::PLANET_NOISE)?;
        fill_nodes(job, &noise.keyed(planet.params), nodes);
        job.cursor.entry += 1;
        planet.budget.stepped(cost::PLANET_NOISE)?;
    }
    Ok(())
}

/// Gives each node its place in cell space, its natural height and its climate.
pub(in crate::terrain::pipeline) fn lay_nodes(this: &mut PlanetJob) -> Resumable {
    let (xs, zs) = (this.job.nodes.xs(), this.job.nodes.zs());
    let first = this.job.node_block(xs.start, zs.start);
    let last = this.job.node_block(xs.end - 1, zs.end - 1);
    // A search may have used the lattice since the last call, so it is asked for each time.
    this.planet.prepare_regions(first, last)?;
    while let Some(z) = this.job.nodes.row(this.job.cursor.row) {
        let regions = this.planet.region_row([first.0, last.0], this.job.node_block(0, z).1);
        this.planet.budget.spend(cost::REGION_ROW);
        lay_row(this, &regions, z)?;
        this.job.cursor.next_row();
    }
    Ok(())
}

/// Lays the nodes of one row from the cursor's column on.
#[inline(never)]
fn lay_row(this: &mut PlanetJob, regions: &RegionRow, z: usize) -> Resumable {
    let PlanetJob { planet, job, layers, overlay } = this;
    let (crags, range) = (planet::CRAGS.keyed(planet.params), planet::warp_range(planet.params));
    let ((west, block_z), xs) = (job.node_block(0, z), job.nodes.xs());
    for x in xs.start + usize::from(job.cursor.column)..xs.end {
        let ((nodes, params), block_x) = (planet.nodes_and_params(), west + 4 * x as i32);
        let index = (z * NODES + x).min(NODES * NODES - 1);
        let warped =
            |block, home, sample: i16| planet::warp_axis(range, block, home, sample.into());
        overlay.x[index] = warped(block_x, job.home.x, overlay.x[index]) as i16;
        overlay.z[index] = warped(block_z, job.home.z, overlay.z[index]) as i16;
        let (mut region, fray) = (regions.at(block_x), i32::from(layers.shift[index]) - ONE / 2);
        region.roughen(params, fray, || crags.sample(block_x, block_z));
        layers.shift[index] = params.bounded(region.height(params)) as i16;
        layers.moisture[index] = region.moisture.clamp(0, WHOLE as i16 - 1);
        layers.temperature[index] = region.temperature.clamp(0, WHOLE as i16 - 1);
        nodes[index] = ValleyNode::new(region.mesa, fray as i16);
        job.cursor.column += 1;
        planet.budget.stepped(if region.inland < 0 {
            cost::SEA_NODE
        } else {
            cost::NATURAL_NODE
        })?;
    }
    Ok(())
}

/// Shifts each node into its valley, and gives it the climate that it has there.
pub(in crate::terrain::pipeline) fn cut_valleys(this: &mut PlanetJob) -> Resumable {
    let PlanetJob { planet, job, layers, .. } = this;
    while let Some((x, z)) = job.nodes.place(&mut job.cursor) {
        let ((nodes, params), index) = (planet.nodes_and_params(), z * NODES + x);
        let (mut narrowing, mut units) = (FULL, cost::CUT_NODE);
        if job.is_painted() {
            // Painted land keeps its shape but for narrow valleys.
            let (x, z) = job.node_block(x, z);
            let painted = paint::share(params, x, z);
            (narrowing, units) = (lerp(FULL, 4 * FULL, painted), units + cost::PAINT_FRAYED);
        }
        let laid = i32::from(layers.ground[4 * (z * PADDED + x)]);
        let mut ground =
            nodes[index].ground(params, laid + i32::from(layers.shift[index]), narrowing);
        if params.is_finite() {
            let (x, z) = job.node_block(x, z);
            ground = ground.min(finite::ceiling(params, x, z));
        }
        let ground = params.bounded(ground);
        layers.shift[index] = (ground - laid) as i16;
        let moisture = i32::from(layers.moisture[index]) + nodes[index].dampness();
        layers.moisture[index] = moisture.min(WHOLE - 1) as i16;
        layers.temperature[index] =
            (i32::from(layers.temperature[index]) - chill(params, ground)).max(0) as i16;
        job.cursor.column += 1;
        planet.budget.stepped(units)?;
    }
    Ok(())
}

/// Leaves the least slope of each node in the place of its shift, which has been applied.
pub(in crate::terrain::pipeline) fn note_ash(this: &mut PlanetJob) -> Resumable {
    let nodes = this.planet.nodes();
    this.layers.shift.iter_mut().zip(nodes).for_each(|(ash, node)| *ash = node.ash() as i16);
    this.planet.budget.spend(cost::ASH);
    Ok(())
}
