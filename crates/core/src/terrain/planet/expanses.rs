//! Which range or sea is which. From any of its sites, the way leads ever higher or deeper to the one
//! that has no better near it, and that one stands for the whole.

use super::Planet;
use super::noise::Chance;
use super::plates::{PLATE_CELLS, WINDOW, plate_of, window_corner};
use super::region::{Part, Region};
use super::site::{CELL_BLOCKS, SiteKind, UNIT, cell_of, site_point};
use crate::ColumnPos;
use crate::blueprint::Setting;
use crate::fixed::root;
use crate::terrain::params::BLOCK;
use crate::terrain::space::{CellPoint, GridCell};
use crate::terrain::{NaturalKind, NaturalPlace, paint, step_budget::Resumable};

/// A summit or a deep is the best within so many cells, as far as its range or sea reaches.
const REACH: i32 = 6;
const SIDE: usize = 2 * REACH as usize + 1;
/// Mountains begin so many sixteenths of the way from the shore to the top.
const FOOT_SIXTEENTHS: i32 = 5;
/// Fewer sites than this are a hill or a peak, and no range.
const LEAST_RANGE_SITES: i32 = 3;

/// How high or deep a site is, with what settles a tie.
type Rank = (i32, i16, u32);

/// What a look around a site has found.
enum Outcome {
    Better(GridCell),
    /// It is the best of so many sites.
    Best(i32),
}

/// The cells from one corner to the other, row by row.
fn cells(first: GridCell, last: GridCell) -> impl Iterator<Item = GridCell> + Clone {
    (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| GridCell { x, z }))
}

impl Planet<'_, '_> {
    pub fn range_at(&mut self, x: i32, z: i32) -> Option<NaturalPlace> {
        let own = cell_of(x, z);
        let site = self.nearest_member(NaturalKind::Range, x, z)?;
        // Valleys within the range belong to it, and the plain beside it does not.
        let is_within = site == own
            || self.slow_ground(x, z).0 >= (self.params.shore() + 3 * self.foot_height()) / 4;
        is_within.then(|| self.expanse_of(NaturalKind::Range, site))?
    }

    /// The sea that a block of ocean belongs to.
    pub fn sea_at(&mut self, x: i32, z: i32) -> Resumable<Option<NaturalPlace>> {
        if let Some(site) = self.nearest_member(NaturalKind::Sea, x, z) {
            return Ok(self.expanse_of(NaturalKind::Sea, site));
        }
        // A fjord or a shallow bay belongs to the sea that it drains to.
        let own = cell_of(x, z);
        for cell in [own].into_iter().chain(cells(own.offset(-1, -1), own.offset(1, 1))) {
            if let Some(outlet) = self.outlet(cell)? {
                let inland = self.inland_sea(outlet);
                return Ok(inland.or_else(|| self.expanse_of(NaturalKind::Sea, outlet)));
            }
        }
        Ok(None)
    }

    /// Visits every place whose anchor lies in a rectangle, and some around it.
    pub fn natural_places_near(
        &mut self,
        first: ColumnPos,
        last: ColumnPos,
        visit: &mut dyn FnMut(NaturalPlace),
    ) -> Resumable {
        let (first, last) = (cell_of(first.x(), first.z()), cell_of(last.x(), last.z()));
        for cell in cells(first, last) {
            for kind in [NaturalKind::Range, NaturalKind::Sea] {
                if let Some(Outcome::Best(sites)) = self.look_around(kind, cell) {
                    self.expanse(kind, cell, sites).map(&mut *visit);
                }
            }
        }
        // The warp takes a site's block up to half a cell away.
        let (first, last) = (first.offset(-1, -1), last.offset(1, 1));
        let plate_near = |cell: GridCell| GridCell::holding(cell.x, cell.z, PLATE_CELLS);
        for plate in cells(plate_near(first).offset(-1, -1), plate_near(last).offset(1, 1)) {
            let corner = window_corner(plate);
            let window = cells(corner, corner.offset(WINDOW as i32 - 1, WINDOW as i32 - 1));
            let is_wanted = |cell: GridCell| {
                (first.x..=last.x).contains(&cell.x)
                    && (first.z..=last.z).contains(&cell.z)
                    && plate_of(self.params, cell) == plate
            };
            if !window.clone().any(is_wanted) {
                continue;
            }
            self.solve_plate(plate)?;
            for cell in window {
                self.river_ending_at(cell).or_else(|| self.inland_sea(cell)).map(&mut *visit);
            }
        }
        Ok(())
    }

    /// The sea that the plate which was solved last has sunk at a site, for want of a coast.
    fn inland_sea(&mut self, cell: GridCell) -> Option<NaturalPlace> {
        self.solved(cell).filter(|site| site.kind() == SiteKind::Sea)?;
        self.rank(NaturalKind::Sea, cell).is_none().then(|| {
            let anchor = self.block_near_site(cell, CellPoint::default());
            NaturalPlace::new(NaturalKind::Sea, anchor, 3 * CELL_BLOCKS)
        })
    }

    /// The nearest of the sites around a block that is in a range, or in a sea.
    fn nearest_member(&self, kind: NaturalKind, x: i32, z: i32) -> Option<GridCell> {
        let own = cell_of(x, z);
        let around = cells(own.offset(-1, -1), own.offset(1, 1));
        around.filter(|&cell| self.rank(kind, cell).is_some()).min_by_key(|&cell| {
            let (site_x, site_z) = self.site_block(cell);
            (site_x - x).pow(2) + (site_z - z).pow(2)
        })
    }

    fn expanse_of(&self, kind: NaturalKind, mut cell: GridCell) -> Option<NaturalPlace> {
        loop {
            match self.look_around(kind, cell)? {
                Outcome::Better(next) => cell = next,
                Outcome::Best(sites) => return self.expanse(kind, cell, sites),
            }
        }
    }

    fn expanse(&self, kind: NaturalKind, best: GridCell, sites: i32) -> Option<NaturalPlace> {
        let blocks = root(sites * CELL_BLOCKS * CELL_BLOCKS);
        (kind == NaturalKind::Sea || sites >= LEAST_RANGE_SITES)
            .then(|| NaturalPlace::new(kind, self.site_block(best), blocks))
    }

    /// Floods outwards from a site, ring by ring, until a ring has a better one.
    fn look_around(&self, kind: NaturalKind, centre: GridCell) -> Option<Outcome> {
        let mut best = (self.rank(kind, centre)?, centre);
        if let Some(outer) = self.outer_sea(centre).filter(|_| kind == NaturalKind::Sea) {
            let sites = (SIDE * SIDE) as i32;
            return Some(if centre == outer {
                Outcome::Best(sites)
            } else {
                Outcome::Better(outer)
            });
        }
        let mut ring = [0u16; SIDE];
        ring[REACH as usize] = 1 << REACH;
        let (mut tried, mut sites) = (ring, 1);
        while ring != [0; SIDE] && best.1 == centre {
            let inner = core::mem::take(&mut ring);
            for z in 0..SIDE {
                let rows = inner[z.saturating_sub(1)] | inner[z] | inner[(z + 1).min(SIDE - 1)];
                let fresh = (rows << 1 | rows | rows >> 1) & !tried[z];
                tried[z] |= fresh;
                for x in (0..SIDE).filter(|x| fresh >> x & 1 != 0) {
                    let cell = centre.offset(x as i32 - REACH, z as i32 - REACH);
                    let Some(rank) = self.rank(kind, cell) else { continue };
                    (ring[z], sites) = (ring[z] | 1 << x, sites + 1);
                    if rank > best.0 {
                        best = (rank, cell);
                    }
                }
            }
        }
        Some(if best.1 == centre { Outcome::Best(sites) } else { Outcome::Better(best.1) })
    }

    /// All the ocean around a finite world is one sea. This is its cell, if a cell lies out there.
    fn outer_sea(&self, cell: GridCell) -> Option<GridCell> {
        let [x, z] = [Setting::WorldWidth, Setting::WorldDepth].map(|it| self.params.get(it) / 2);
        let (site_x, site_z) = self.site_block(cell);
        let is_outside = self.params.is_finite() && (site_x.abs() > x || site_z.abs() > z);
        is_outside.then(|| cell_of(0, z + CELL_BLOCKS))
    }

    /// It is `None` for a site that is not in a range, or not in a sea.
    fn rank(&self, kind: NaturalKind, cell: GridCell) -> Option<Rank> {
        let is_outside = self.outer_sea(cell).is_some();
        if is_outside {
            return (kind == NaturalKind::Sea).then_some((i32::MAX, 0, 0));
        }
        let (x, z) = self.site_block(cell);
        let ((height, inland), tie) = (self.slow_ground(x, z), Chance::Site.at(self.params, cell));
        match kind {
            NaturalKind::Sea => {
                (height < self.params.shore() - BLOCK).then_some((-height, -inland, tie))
            }
            _ => (height > self.foot_height()).then_some((height, inland, tie)),
        }
    }

    fn foot_height(&self) -> i32 {
        let shore = self.params.shore();
        shore + ((self.params.top() - shore) * FOOT_SIXTEENTHS / 16).max(8 * BLOCK)
    }

    /// Where the solver takes a site's height.
    fn site_block(&self, cell: GridCell) -> (i32, i32) {
        let point = site_point(self.params, cell, cell);
        (cell.x * CELL_BLOCKS + point.x / UNIT, cell.z * CELL_BLOCKS + point.z / UNIT)
    }

    /// The fine height at a block, without peaks and valleys, and how far inland that lies.
    fn slow_ground(&self, x: i32, z: i32) -> (i32, i16) {
        let mut region = Region::default();
        // The sea floor does not depend on the later parts.
        while region.next_part() < if region.inland < 0 { Part::Climate } else { Part::Finish } {
            region.advance(self.params, &self.core.globe, x, z);
        }
        let height = region.height(self.params);
        let has_images = self.params.has_images();
        (if has_images { paint::height(self.params, x, z, height) } else { height }, region.inland)
    }
}
