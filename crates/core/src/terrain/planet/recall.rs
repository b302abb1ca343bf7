//! Recalls the sites of plates that have been worked out, and works out those that are missing.

use super::plates::{WINDOW, plate_of};
use super::quad::{CORNERS, Quad};
use super::site::{Site, site_point};
use super::{Core, Planet};
use crate::terrain::{cost, space::GridCell, step_budget::Resumable};

/// The sites of 2 × 2 cells, row by row, which share a key in the cache. One that is not known is
/// all zeros.
pub(super) type SiteBlock = [Site; 4];

/// The block that holds a cell's site, and its place there.
#[inline]
fn block_of(cell: GridCell) -> (GridCell, usize) {
    (GridCell { x: cell.x >> 1, z: cell.z >> 1 }, (cell.x & 1 | (cell.z & 1) << 1) as usize)
}

impl Planet<'_, '_> {
    /// A cell's site, if it is in the cache.
    #[inline]
    pub(super) fn known_site(&self, cell: GridCell) -> Option<Site> {
        let (block, index) = block_of(cell);
        Some(self.sites.get(block)?[index]).filter(|site| site.is_known())
    }

    /// A site within three cells of `home`.
    #[inline]
    pub(super) fn site(&mut self, cell: GridCell, home: GridCell) -> Resumable<Site> {
        match self.known_site(cell) {
            Some(site) => Ok(site),
            None => self.learn_site(cell, home),
        }
    }

    /// Works out a site's plate, and keeps as much of it as the cache holds around `home`.
    #[inline(never)]
    fn learn_site(&mut self, cell: GridCell, home: GridCell) -> Resumable<Site> {
        let Core { solver, globe, rows_kept, .. } = &mut *self.core;
        // A plate that is under way is nearly always the one that is wanted.
        solver.finish(self.params, globe, self.budget)?;
        self.budget.spend(cost::PLATE_OF);
        let plate = plate_of(self.params, cell);
        solver.solve(self.params, globe, self.budget, plate)?;
        let (corner, blocks) = (solver.corner(), self.sites.side());
        let is_kept =
            |at: i32, home: i32| (0..blocks).contains(&((at >> 1) - ((home + 1 - blocks) >> 1)));
        debug_assert!(is_kept(cell.x, home.x) && is_kept(cell.z, home.z));
        // The site's own row comes last, so that the others are copied before it is found.
        loop {
            let z = ((cell.z - corner.z) as usize + 1 + usize::from(*rows_kept)) % WINDOW;
            for x in (0..WINDOW).filter(|_| is_kept(corner.z + z as i32, home.z)) {
                let at = corner.offset(x as i32, z as i32);
                if let Some(site) = solver.site(x, z).filter(|_| is_kept(at.x, home.x)) {
                    let (block, index) = block_of(at);
                    self.sites.entry(block)[index] = site;
                }
            }
            *rows_kept = (*rows_kept + 1) % WINDOW as u16;
            if *rows_kept == 0 {
                let site = self.known_site(cell);
                debug_assert!(site.is_some(), "a cell lies in its own plate");
                return Ok(site.unwrap_or_default());
            }
            self.budget.stepped(cost::KEEP_PLATE_ROW)?;
        }
    }

    /// The quad to the south-east of a cell, seen from that cell. The sites around `home` stay cached.
    #[inline(never)]
    pub(super) fn quad(&mut self, cell: GridCell, home: GridCell) -> Resumable<Quad> {
        let mut quad = Quad { cell, sites: Default::default(), points: Default::default() };
        // A spur's quad may lie farther from home than the smallest cache reaches.
        let near = |home: i32, cell: i32| home.clamp(cell - 2, cell + 3);
        let kept = GridCell { x: near(home.x, cell.x), z: near(home.z, cell.z) };
        for (corner, (x, z)) in CORNERS.into_iter().enumerate() {
            quad.sites[corner] = self.site(cell.offset(x, z), kept)?;
            quad.points[corner] = site_point(self.params, cell.offset(x, z), cell);
        }
        self.budget.spend(cost::PLANET_QUAD);
        Ok(quad)
    }
}
