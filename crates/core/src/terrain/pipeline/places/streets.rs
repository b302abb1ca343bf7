//! Paves a town's streets, and the paths from its doors.

use super::{Pipeline, frontage::Frontage, index_of};
use crate::Terrain;
use crate::blueprint::Side;
use crate::terrain::pipeline::marks::{Cover, Mark};
use crate::terrain::{cost, params::BLOCK, places::Town, step_budget::Resumable};

impl Pipeline<'_> {
    /// Paves the streets, side by side in the cursor's parts. The main ones cross rivers.
    #[inline(never)]
    pub(super) fn pave_streets(&mut self, town: &Town, block: [i32; 2]) -> Resumable {
        let [west, north] = self.job.corner();
        while let Some(&side) = Side::ALL.get(usize::from(self.job.cursor.part)) {
            let (width, frontage) =
                (town.street_width(block, side), Frontage { side, is_reversed: false });
            while i32::from(self.job.cursor.column) < 16 * width {
                let step = i32::from(self.job.cursor.column);
                let at = frontage.column(step & 15, step >> 4);
                let is_paved = match self.cover_at(at).0 {
                    Cover::Dry => true,
                    Cover::Cut { terrain: Terrain::River, .. } => width == Town::MAIN_STREET,
                    _ => false,
                };
                if is_paved && town.outside([west + at[0], north + at[1]]) < 0 {
                    self.pave(at);
                }
                self.job.cursor.column += 1;
                self.graph.budget.stepped(cost::SKIP)?;
            }
            self.job.cursor.next_part();
        }
        Ok(())
    }

    /// Makes a column a part of a street, unless a walker could not step on from it.
    #[inline(never)]
    pub(super) fn pave(&mut self, at: [i32; 2]) {
        let footing = |at| match self.cover_at(at) {
            (Cover::Dry, height) => {
                Some(height.max((self.water_beside(index_of(at)) / BLOCK) as u8))
            }
            (Cover::Cut { terrain: Terrain::River, level, .. }, _) => Some(level.saturating_add(1)),
            _ => None,
        };
        let beside = Side::ALL.iter().map(|side| [at[0] + side.step()[0], at[1] + side.step()[1]]);
        let here = footing(at).unwrap_or(0);
        if beside.filter_map(footing).all(|there| there.abs_diff(here) <= 1) {
            self.set_mark(at, Mark::ROAD | Mark::TOWN);
            if let Some(works) = self.works() {
                works.take_lot(at);
            }
        }
        self.graph.budget.spend(cost::STREET_COLUMN);
    }
}
