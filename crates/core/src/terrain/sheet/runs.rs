//! The fast path for stretches of a row that are all plain land, or all plain sea, of one biome.
//! It must give just what `columns.rs` gives column by column.

use super::{Workshop, grid::SHEET, growth::GROWTH_UNITS};
use crate::blueprint::Axis;
use crate::fixed::draw;
use crate::terrain::plan::BLOCK;
use crate::{Column, Feature, Terrain};

impl Workshop<'_> {
    /// Finishes columns from (x, z) eastward for as long as they are unmarked and the last
    /// column's zone holds. Returns how many that were.
    #[inline(never)]
    pub(super) fn run_of_columns(
        &mut self,
        x: usize,
        z: usize,
        weather: &[[i16; SHEET]; 2],
        only_sea: Option<Terrain>,
        out: &mut [Column],
    ) -> usize {
        let rows = self.sheet.ground.as_chunks::<SHEET>().0.get(z - 1..=z + 1);
        let Some([north, here, south]) = rows else { return 0 };
        let marked = match self
            .overlay
            .as_ref()
            .and_then(|overlay| overlay.marked_columns.get(z - 1..=z + 1))
        {
            Some(&[north, here, south]) if self.job.marked => {
                north | south | here | here << 1 | here >> 1
            }
            _ => 0,
        };
        let (choice, job, sea) = (self.sheet.choices[0], self.job, self.land.plan.sea);
        let (terrain, biome) = (choice.terrain(), choice.biome());
        if marked >> x & 1 != 0 || terrain != Terrain::Land && Some(terrain) != only_sea {
            return 0;
        }
        let limit = if marked >> x == 0 { SHEET } else { (marked >> x).trailing_zeros() as usize };
        let mut count = 0;
        for (column, x) in out.iter_mut().zip(x.max(1)..(x + limit).min(SHEET - 1)) {
            let ground = i32::from(here[x]);
            if (ground < sea) != (terrain != Terrain::Land)
                || !choice.spans(Axis::Height, job.height_share(ground))
                || !choice.spans(Axis::Moisture, weather[0][x].into())
                || !choice.spans(Axis::Temperature, weather[1][x].into())
            {
                break;
            }
            let height = (ground as u32 / BLOCK as u32) as u8;
            *column = if terrain == Terrain::Land {
                let below_sea = [north[x], south[x], here[x - 1], here[x + 1]]
                    .map(|beside| i32::from(beside) - sea);
                Column::land(
                    height,
                    biome,
                    (below_sea[0] | below_sea[1] | below_sea[2] | below_sea[3]) < 0,
                )
            } else {
                Column::wet(height, (sea / BLOCK) as u8, terrain, biome)
            };
            count += 1;
        }
        self.land.meter.spend(4 + 2 * count as u32);
        if terrain == Terrain::Land && choice.slim_share > 0 {
            let (block_x, block_z) = job.block(x, z);
            let lots = self.land.plan.objects.row(block_z);
            for (done, column) in out[..count].iter_mut().enumerate() {
                let lot = lots.hash(block_x + done as i32);
                if draw(lot) < choice.slim_share.into() {
                    if let Some((row, extra)) =
                        self.land.plan.grown(biome, false, lot, column.height().into())
                    {
                        *column = column.with_feature(Feature::Resource(row), extra);
                    }
                    self.land.meter.spend(GROWTH_UNITS);
                    // Dense growth makes for a long step, so the run ends with the budget.
                    if self.land.meter.units_left() == 0 {
                        return done + 1;
                    }
                }
            }
            self.land.meter.spend(count as u32);
        }
        count
    }
}
