//! The beds of the plan's roads on generated land, whose height only the seed knows.
//!
//! A bed follows the lie of the land: a blend of sites that lie so far apart that it can be walked.
//! It shapes the nodes before the rivers do, so a road comes down to each of its bridges.

use super::Pipeline;
use super::grid::{NODES, PADDED};
use crate::blueprint::plan::{BED_FLOOR_BLOCKS, BED_SIDE_BLOCKS, Stroke, StrokeKind, Tile};
use crate::blueprint::{Setting, settings::Landform};
use crate::fixed::{FULL, lerp, smoothstep};
use crate::terrain::params::BLOCK;
use crate::terrain::planet::{Course, CourseKind, Ruler, UNIT};
use crate::terrain::space::{CELL, CELL_BITS, CellPoint};
use crate::terrain::{cost, step_budget::Resumable};

const FLOOR: i32 = BED_FLOOR_BLOCKS * UNIT;
const SIDE: i32 = BED_SIDE_BLOCKS * UNIT;
/// A node notes its nearest bed as half the distance, and below that so many bits of the index.
const INDEX_BITS: u32 = 7;
const NO_BED: u16 = u16::MAX;

fn bed(tile: &Tile, index: u16) -> Option<Stroke> {
    tile.stroke(index.into()).filter(|it| it.kind == StrokeKind::Bed && index >> INDEX_BITS == 0)
}

impl Pipeline<'_> {
    /// The first round finds the nearest bed of each node, and the second shapes the nodes.
    #[inline(never)]
    pub(super) fn lay_beds(&mut self) -> Resumable {
        let corner = self.job.chunk.corner();
        self.graph.budget.spend(cost::OPEN_PLAN);
        let tile = self.graph.params.tile(corner.x(), corner.z());
        let Some(tile) = tile.filter(|tile| bed(tile, 0).is_some()) else { return Ok(()) };
        if self.job.cursor.round == 0 {
            self.find_beds(&tile)?;
            self.job.cursor.round = 1;
        }
        while let Some((x, z)) = self.job.nodes.place(&mut self.job.cursor) {
            let noted = self.overlay.as_ref().map_or(NO_BED, |it| it.painted[z * NODES + x] as u16);
            if let Some(stroke) = bed(&tile, noted % (1 << INDEX_BITS)).filter(|_| noted != NO_BED)
            {
                self.shape_node(&tile, stroke, x, z)?;
            }
            self.job.cursor.column += 1;
            self.graph.budget.stepped(cost::SKIP)?;
        }
        Ok(())
    }

    /// Keeps the settled ground at the nodes, before any town or stroke cuts into it. The plan's
    /// roads are spanned between those.
    #[inline(never)]
    pub(super) fn keep_beds(&mut self) {
        let Some(overlay) = self.overlay.as_deref_mut() else { return };
        for (z, beds) in overlay.painted.chunks_mut(NODES).enumerate() {
            let columns = self.layers.ground[4 * z * PADDED..].iter().step_by(4);
            beds.iter_mut().zip(columns).for_each(|(bed, ground)| *bed = *ground);
        }
        self.graph.budget.spend(cost::NODES_TO_GROUND);
    }

    /// The notes lie in the place of the painted ground, which is not kept until later.
    fn find_beds(&mut self, tile: &Tile) -> Resumable {
        let (job, budget) = (&mut self.job, &mut self.graph.budget);
        let Some(overlay) = self.overlay.as_deref_mut() else { return Ok(()) };
        if !core::mem::replace(&mut job.cursor.is_prepared, true) {
            overlay.painted.fill(NO_BED as i16);
        }
        while let Some(stroke) = bed(tile, job.cursor.entry) {
            let ruler = Ruler::along(&stroke, 0, 0);
            budget.spend(cost::RULER);
            while let Some(z) = job.nodes.row(job.cursor.row) {
                for x in job.nodes.xs() {
                    let distance = ruler.distance(ruler.project(job.in_tile(tile, 4 * x, 4 * z)));
                    if distance < FLOOR + SIDE {
                        let noted = &mut overlay.painted[z * NODES + x];
                        let note = (distance as u16 / 2) << INDEX_BITS | job.cursor.entry;
                        *noted = note.min(*noted as u16) as i16;
                    }
                }
                job.cursor.row += 1;
                budget.stepped(cost::BED_ROW)?;
            }
            job.cursor.next_entry();
        }
        Ok(())
    }

    #[inline(never)]
    fn shape_node(&mut self, tile: &Tile, stroke: Stroke, x: usize, z: usize) -> Resumable {
        let (index, laid) = (z * NODES + x, i32::from(self.layers.ground[4 * (z * PADDED + x)]));
        let lie = self.lie_of_the_land(index)?;
        let (params, ground) = (&self.graph.params, laid + i32::from(self.layers.shift[index]));
        let ruler = Ruler::along(&stroke, 0, 0);
        let measured = ruler.project(self.job.in_tile(tile, 4 * x, 4 * z));
        let at_end = |end: usize| {
            let share = i32::from(stroke.bed_shares()[end]) * FULL / i32::from(u8::MAX);
            lerp(stroke.levels[end].into(), lie, share)
        };
        let level = lerp(at_end(0), at_end(1), ruler.level(measured));
        // Where the land lies under the sea, the road keeps to the shore or takes a bridge.
        let level = params.bounded(level.max(ground.min(params.sea + BLOCK / 2)));
        let distance = ruler.distance(measured);
        self.graph.budget.spend(cost::BED_NODE);
        if let Some(mut planet) = self.planet() {
            let level = level - BLOCK / 2;
            let disc = Course::disc(CourseKind::Road, CellPoint::default(), level, 0, SIDE);
            let ruler = Ruler::new(Course { floor: FLOOR, ..disc });
            planet.nodes()[index].add(&ruler, CellPoint { x: 0, z: distance });
        } else {
            let pull = smoothstep(FULL - (distance - FLOOR) * FULL / (SIDE / 3));
            self.layers.shift[index] = (lerp(ground, level, pull) - laid) as i16;
            self.job.shifted = true;
        }
        Ok(())
    }

    /// The fine height at a node, blended between the sites of four cells around it.
    fn lie_of_the_land(&mut self, node: usize) -> Resumable<i32> {
        let (home, params) = (self.job.home, &self.graph.params);
        let point = self.overlay.as_ref().map_or(CellPoint::default(), |overlay| CellPoint {
            x: overlay.x[node].into(),
            z: overlay.z[node].into(),
        });
        let blend = |[a, b, c, d]: [i32; 4], [east, south]: [i32; 2]| {
            lerp(lerp(a, b, east), lerp(c, d, east), south)
        };
        if params.is(Landform::Planet) {
            let Some(mut planet) = self.planet() else { return Ok(0) };
            let (levels, weights) = planet.road_levels_around(point, home)?;
            return Ok(blend(levels, weights));
        }
        // The cells lie 2^`bits` apart, which makes at least half the world's height.
        let cells = (params.get(Setting::Height) / 2 - 1) / params.get(Setting::CellSize);
        let bits = (cells as u32 + 1).next_power_of_two().ilog2();
        let point = point - CellPoint { x: CELL / 2, z: CELL / 2 };
        let (cell, mask) = (home.under(point), (1 << bits) - 1);
        let first = cell.offset(-(cell.x & mask), -(cell.z & mask));
        let within = point - first.corner_from(home);
        let mut levels = [0; 4];
        for (corner, level) in (0..).zip(&mut levels) {
            *level =
                self.graph.elevation(first.offset((corner & 1) << bits, (corner / 2) << bits))?;
        }
        Ok(blend(levels, [within.x, within.z].map(|at| (at * FULL) >> (CELL_BITS + bits))))
    }
}
