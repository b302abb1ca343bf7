//! Where a planet has its towns, volcanoes and landmarks, without generating its chunks.

use super::Planet;
use super::cache::GridCache;
use super::noise::Chance;
use super::site::{CELL_BLOCKS, Site, SiteKind, UNIT, cell_of, site_point, warp_range, warped};
use crate::fixed::pick;
use crate::terrain::params::Params;
use crate::terrain::space::{CellPoint, GridCell};
use crate::terrain::{cost, step_budget::Resumable};
use core::ops::Range;

/// The cells, from the home cell, whose towns may lie within `reach` of a coordinate in cell space.
fn cells_near(at: i32, reach: i32) -> Range<i32> {
    // A town lies a little outside its cell at most.
    (at - reach - 16 * UNIT) >> 12..((at + reach + 16 * UNIT) >> 12) + 1
}

/// The one column of a cell where a landmark stands if the ground is high enough, for some cells.
pub(in crate::terrain) fn landmark_spot(params: &Params, cell: GridCell) -> Option<(i32, i32)> {
    let hash = Chance::Landmark.at(params, cell);
    let along = |cell: i32, hash: u32| cell * CELL_BLOCKS + 8 + pick(hash, CELL_BLOCKS - 16);
    (hash >> 16 & 3 != 0).then(|| (along(cell.x, hash), along(cell.z, hash >> 8)))
}

impl Planet<'_, '_> {
    /// A block near the middle of a cell's own town, if it has one.
    pub fn town(&mut self, cell: GridCell) -> Resumable<Option<(i32, i32)>> {
        let site = self.site(cell, cell)?;
        Ok((site.kind() == SiteKind::Town).then(|| self.town_centre(cell, site).into()))
    }

    /// All chunks around a town ask for its centre, so the last one is kept.
    fn town_centre(&mut self, cell: GridCell, site: Site) -> [i32; 2] {
        if let Some(&centre) = GridCache::new(&mut self.core.centres, 0).get(cell) {
            return centre;
        }
        let centre = self.block_near_site(cell, site.bank_offset()).into();
        *GridCache::new(&mut self.core.centres, 0).entry(cell) = centre;
        centre
    }

    /// Whether the cached sites show that no town lies within `reach` of a block, wherever the warp
    /// takes that. This is much quicker than the warp.
    #[inline(never)]
    fn is_far_from_towns(&self, [x, z]: [i32; 2], reach: i32) -> bool {
        let (home, reach) = (cell_of(x, z), reach + warp_range(self.params) / 2 + 1);
        let cells = |at: i32| cells_near((at & (CELL_BLOCKS - 1)) * UNIT, reach);
        let is_wild = |cell| self.known_site(cell).is_some_and(|it| it.kind() != SiteKind::Town);
        cells(z).all(|dz| cells(x).all(|dx| is_wild(home.offset(dx, dz))))
    }

    /// Visits the centres of the generated towns that may lie in a rectangle of this size around a block.
    pub fn each_town_near(
        &mut self,
        [x, z]: [i32; 2],
        size: [i32; 2],
        visit: &mut dyn FnMut([i32; 2]),
    ) -> Resumable {
        self.start()?;
        // The warp stretches no way to twice its length.
        // A centre may miss its point by many blocks, so a small rectangle is searched as a larger one.
        let (home, reach) = (cell_of(x, z), size[0].max(size[1]).max(96) * UNIT * 7 / 8);
        self.budget.spend(cost::RULE_OUT_TOWNS);
        if self.is_far_from_towns([x, z], reach) {
            return Ok(());
        }
        let point = warped(self.params, x, z, home);
        self.budget.spend(cost::WARP);
        for dz in cells_near(point.z, reach) {
            for cell in cells_near(point.x, reach).map(|dx| home.offset(dx, dz)) {
                let site = self.site(cell, home)?;
                let miss = || site_point(self.params, cell, home) + site.bank_offset() - point;
                if site.kind() == SiteKind::Town && miss().x.abs().max(miss().z.abs()) <= reach {
                    visit(self.town_centre(cell, site));
                }
                self.budget.spend(cost::RECALL);
            }
        }
        Ok(())
    }

    /// A block near the middle of a cell's volcano, if it has one.
    pub fn volcano(&mut self, cell: GridCell) -> Resumable<Option<(i32, i32)>> {
        let is_volcano = self.site(cell, cell)?.kind() == SiteKind::Volcano;
        Ok(is_volcano.then(|| self.block_near_site(cell, CellPoint::default())))
    }

    /// A block that the warp takes close to a point, which is seen from a cell's site.
    pub(super) fn block_near_site(&mut self, cell: GridCell, offset: CellPoint) -> (i32, i32) {
        let centre = site_point(self.params, cell, cell) + offset;
        let (mut x, mut z) =
            (cell.x * CELL_BLOCKS + centre.x / UNIT, cell.z * CELL_BLOCKS + centre.z / UNIT);
        for _ in 0..3 {
            let miss = centre - warped(self.params, x, z, cell);
            (x, z) = (x + miss.x / UNIT, z + miss.z / UNIT);
        }
        self.budget.spend(3 * cost::WARP);
        (x, z)
    }

    /// The natural fine height at a block, and the moisture and the temperature at the level of the sea.
    pub fn outlook(&mut self, x: i32, z: i32) -> Resumable<[i32; 3]> {
        self.prepare_regions((x, z), (x, z))?;
        let region = self.region_row([x, x], z).at(x);
        self.budget.spend(cost::REGION_ROW);
        Ok([region.height(self.params), region.moisture.into(), region.temperature.into()])
    }
}
