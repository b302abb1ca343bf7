//! What is done to single columns of a planet once its ground has settled.

use super::PlanetJob;
use crate::blueprint::Setting;
use crate::terrain::params::BLOCK;
use crate::terrain::pipeline::grid::{PADDED, between};
use crate::terrain::pipeline::{ChunkJob, Overlay, marks::Mark};
use crate::terrain::planet::{self, Planet, Shaft};
use crate::terrain::{cost, step_budget::Resumable};

/// Lays roads and towns on the floors of their valleys, which are smooth where the ground is not.
pub(in crate::terrain::pipeline) fn pave(this: &mut PlanetJob) -> Resumable {
    let PlanetJob { planet, job, layers, overlay } = this;
    if !job.marked {
        return Ok(());
    }
    let floors = &core::array::from_fn(|index| planet.nodes()[index].floor);
    planet.budget.spend(cost::FLOORS);
    while let Some(z) = job.nodes.columns().row(job.cursor.row) {
        let mut units = cost::SKIP;
        let (marked, xs) = (overlay.marked_columns[z], job.nodes.columns().xs());
        for x in xs.take_while(|x| marked >> x != 0).filter(|x| marked >> x & 1 != 0) {
            let mark = overlay.marks[z * PADDED + x];
            if mark.has(Mark::ROAD | Mark::TOWN) {
                // A house needs ground of exactly one height.
                let floor = between(floors, x, z);
                let floor =
                    if mark.has(Mark::TOWN) { floor & !(BLOCK - 1) | (BLOCK / 2) } else { floor };
                layers.ground[z * PADDED + x] = planet.params.bounded(floor) as i16;
                units += cost::PAVE_COLUMN;
            }
        }
        job.cursor.row += 1;
        planet.budget.stepped(units + cost::PAVE_ROW)?;
    }
    Ok(())
}

/// Digs the trench that leads into a cave, and marks the cell's landmark if its ground is high.
pub(in crate::terrain::pipeline) fn dig_and_crown(this: &mut PlanetJob) -> Resumable {
    let PlanetJob { planet: Planet { params, budget, .. }, job, layers, overlay } = this;
    let (corner, area) = (job.chunk.corner(), job.nodes.columns());
    let is_blank = |job: &ChunkJob, overlay: &Overlay, index: usize| {
        !job.marked || overlay.marks[index].is_blank()
    };
    let shaft = Shaft::near(params.trees, corner.x(), corner.z())
        .filter(|_| params.is_on(Setting::CaveShare));
    if let Some(shaft) = shaft.filter(|shaft| shaft.has_trench_near(corner.x() + 8, corner.z() + 8))
    {
        while let Some(z) = area.row(job.cursor.row) {
            for x in area.xs() {
                let (block_x, block_z) = job.block(x, z);
                let depth = shaft.trench_depth(block_x, block_z) * BLOCK;
                if depth > 0 && is_blank(job, overlay, z * PADDED + x) {
                    let ground = &mut layers.ground[z * PADDED + x];
                    let laid = i32::from(*ground);
                    *ground = params.bounded(laid - depth).max(params.sea.min(laid)) as i16;
                }
            }
            job.cursor.row += 1;
            budget.stepped(cost::TRENCH_ROW)?;
        }
    }
    // Only the chunk's own cell is asked, so a landmark keeps off the cell's sides.
    let spot = planet::landmark_spot(params, planet::cell_of(corner.x(), corner.z()));
    if let Some((x, z)) =
        spot.filter(|_| params.is_on(Setting::Landmarks)).and_then(|(x, z)| job.column_of(x, z))
        && area.index(x, z).is_some()
        && is_blank(job, overlay, z * PADDED + x)
        && i32::from(layers.ground[z * PADDED + x]) >= params.landmark_height()
    {
        budget.spend(overlay.mark_monument(job, x, z));
    }
    budget.spend(cost::DIG_AND_CROWN);
    Ok(())
}
