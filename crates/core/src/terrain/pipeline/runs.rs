//! The fast path for stretches of a row that are all plain land, or all plain sea, of one biome.
//! It must give just what `columns.rs` gives column by column.

use super::{Pipeline, grid::PADDED, slope};
use crate::blueprint::{Axis, settings::PatchFrom};
use crate::built::HAS_COURSES;
use crate::fixed::draw;
use crate::terrain::cost;
use crate::terrain::params::BLOCK;
use crate::{Column, Terrain};

impl Pipeline<'_> {
    /// Finishes columns from (x, z) eastward for as long as they are unmarked and the last
    /// column's zone holds. Returns how many that were.
    #[inline(never)]
    pub(super) fn run_of_columns(
        &mut self,
        x: usize,
        z: usize,
        weather: &[[i16; PADDED]; 2],
        only_sea: Option<Terrain>,
        out: &mut [Column],
    ) -> usize {
        let rows = self.layers.ground.as_chunks::<PADDED>().0.get(z - 1..=z + 1);
        let Some([north, here, south]) = rows else { return 0 };
        let marked = match self
            .overlay
            .as_ref()
            .and_then(|overlay| overlay.marked_columns.get(z - 1..=z + 1))
        {
            Some(&[north, here, south]) if HAS_COURSES && self.job.marked => {
                north | south | here | here << 1 | here >> 1
            }
            _ => 0,
        };
        let (zone_box, job, sea) = (&self.layers.boxes[0], &self.job, self.graph.params.sea);
        let (terrain, biome) = (zone_box.terrain(), zone_box.biome());
        if marked >> x & 1 != 0 || terrain != Terrain::Land && Some(terrain) != only_sea {
            return 0;
        }
        // Each test shortens the run in a loop of its own, which small CPUs keep in registers.
        let unmarked =
            if marked >> x == 0 { PADDED } else { (marked >> x).trailing_zeros() as usize };
        let mut count = unmarked.min(out.len()).min(PADDED - 1 - x);
        for (kind, axis) in [Axis::Moisture, Axis::Temperature].into_iter().enumerate() {
            let ((from, below), [least, most]) =
                (zone_box.span(axis), job.climate_range[kind].map(i32::from));
            if least < from || most >= below {
                count = count_within(&weather[kind][x..x + count], from, below);
            }
        }
        let (least, end) = if terrain == Terrain::Land { (sea, 1 << 15) } else { (0, sea) };
        let (from, below) = zone_box.span(Axis::Height);
        count = count_within(&here[x..x + count], least.max(from), end.min(below));
        if self.graph.params.patches_from(PatchFrom::Slope) {
            let (within, units) =
                slope::count_within(&self.layers.shift, (x, z), count, zone_box.span(Axis::Patch));
            count = within;
            self.graph.budget.spend(units);
        }
        let out = &mut out[..count];
        let template = match terrain {
            Terrain::Land => Column::land(0, biome, false),
            _ => Column::wet(0, (sea / BLOCK) as u8, terrain, biome),
        };
        for (column, &ground) in out.iter_mut().zip(&here[x..]) {
            *column = template.with_height((ground as u16 / BLOCK as u16) as u8);
        }
        if terrain == Terrain::Land && !self.graph.params.is_lean {
            let beside = here[x - 1..].windows(3).zip(north[x..].iter().zip(&south[x..]));
            for (column, (row, (&north, &south))) in out.iter_mut().zip(beside) {
                if [row[0], row[2], north, south].iter().any(|&ground| i32::from(ground) < sea) {
                    *column = Column::land(column.height(), biome, true);
                }
            }
            self.graph.budget.spend(cost::RUN_SHORE_PAIR * count as u32 / 2);
        }
        self.graph.budget.spend(cost::RUN + cost::RUN_COLUMN * count as u32);
        if zone_box.slim_share > 0 {
            let (block_x, block_z) = job.block(x, z);
            let hashes = self.graph.params.objects.row(block_z);
            for (done, column) in out.iter_mut().enumerate() {
                let hash = hashes.hash(block_x + done as i32);
                if draw(hash) < zone_box.slim_share.into() {
                    *column = self.graph.params.with_slim_resource(*column, hash);
                    self.graph.budget.spend(cost::GROWTH);
                    // Dense growth makes for a long step, so the run ends with the budget.
                    if self.graph.budget.units_left() == 0 {
                        return done + 1;
                    }
                }
            }
            self.graph.budget.spend(cost::RESOURCE_HASH * count as u32);
        }
        count
    }
}

/// How many values at the front are at least `from` and under `below`.
#[inline(never)]
fn count_within(values: &[i16], from: i32, below: i32) -> usize {
    let width = (below - from).max(0) as u32;
    values
        .iter()
        .position(|&value| (i32::from(value) - from) as u32 >= width)
        .unwrap_or(values.len())
}
