//! The landform `planet`: continents, plates, climates, and rivers that reach the sea.
//!
//! It works at three scales. A plate's sites, 256 blocks apart, carry its rivers, towns and roads,
//! and are worked out all at once. The slow fields of a [`Region`] lie on a lattice of 32 blocks.
//! At the nodes of a chunk, those fields give the natural ground, and the [`Course`]s between the
//! sites cut their valleys into it.

mod cache;
mod course;
mod drainage;
mod expanses;
mod noise;
mod places;
mod plates;
mod quad;
mod region;
mod rivers;
mod roads;
mod shaft;
mod site;
mod solver;
mod spurs;
mod valley;
mod window;

pub(super) use course::{Course, CourseKind, Ruler};
pub(super) use noise::{FRAY, WARP};
pub(super) use places::landmark_spot;
pub use places::{Line, Lines};
pub(super) use quad::{Quad, QuadPart, quads_near};
pub(super) use region::Region;
pub(super) use shaft::Shaft;
pub(super) use site::{CELL_BLOCKS, UNIT, cell_of, warp_axis};
pub(super) use spurs::Spur;
pub(super) use valley::ValleyNode;

use super::step_budget::{Resumable, StepBudget};
use super::{cost, params::Params, space::GridCell};
use crate::memory::{Memory, words_of};
use bytemuck::{Pod, Zeroable};
use cache::GridCache;
use noise::Chance;
use plates::WINDOW;
use region::{Globe, Part};
use site::Site;
use solver::Solver;

/// The slow fields lie 2^this blocks apart.
const LATTICE_BITS: u32 = 5;
/// The nodes of a padded chunk.
const NODE_COUNT: usize = 36;
/// So many keys are tried for the land's noise, to find one that has land at the origin.
const LAND_ATTEMPTS: u16 = 64;

/// The part of a planet's memory whose size is fixed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Core {
    globe: Globe,
    /// The keys that have been tried for the land, or [`LAND_ATTEMPTS`] once one is chosen.
    land_attempts: u16,
    /// The rows of the solver's window that have been copied to the cache for the site at hand.
    rows_kept: u16,
    nodes: [ValleyNode; NODE_COUNT],
    solver: Solver,
}

/// The sides of a planet's caches, as powers of two.
#[derive(Clone, Copy)]
pub(super) struct CacheBits {
    sites: u32,
    regions: u32,
}

impl CacheBits {
    /// The caches that fit in the memory of a graph whose cache has a side of 2^`side_bits`.
    pub const fn beside(side_bits: u32) -> Self {
        match side_bits {
            ..=4 => Self { sites: 3, regions: 2 },
            5..=6 => Self { sites: 5, regions: 3 },
            _ => Self { sites: 7, regions: 7 },
        }
    }
}

/// A view of the memory that a planet works in, with what its steps need.
pub(super) struct Planet<'m, 'a> {
    pub params: &'m mut Params<'a>,
    pub budget: &'m mut StepBudget,
    core: &'m mut Core,
    sites: GridCache<'m, Site>,
    regions: GridCache<'m, Region>,
}

/// The first of the three lattice points that a coordinate depends on, and their weights in a
/// quadratic B-spline. Unlike a straight blend, it leaves no creases.
fn spline(block: i32) -> (i32, [i32; 3]) {
    let (shifted, step) = (block - (1 << LATTICE_BITS) / 2, 1 << LATTICE_BITS);
    let past = shifted & (step - 1);
    let left = step - past;
    (shifted >> LATTICE_BITS, [left * left, step * step + 2 * past * left, past * past])
}

impl<'m, 'a> Planet<'m, 'a> {
    pub const fn words(bits: CacheBits) -> usize {
        words_of::<Core>(1)
            + GridCache::<Site>::words(bits.sites)
            + GridCache::<Region>::words(bits.regions)
    }

    /// Views memory that began as zeros. There is none if the landform is another.
    #[inline]
    pub fn new(
        words: &'m mut [u32],
        bits: CacheBits,
        params: &'m mut Params<'a>,
        budget: &'m mut StepBudget,
    ) -> Option<Self> {
        let mut memory = Memory::new(words, Self::words(bits)).ok()?;
        Some(Self {
            params,
            budget,
            core: memory.take_one().ok()?,
            sites: GridCache::new(
                memory.take(GridCache::<Site>::words(bits.sites)).ok()?,
                bits.sites,
            ),
            regions: GridCache::new(
                memory.take(GridCache::<Region>::words(bits.regions)).ok()?,
                bits.regions,
            ),
        })
    }

    /// Chooses the land's noise so that the origin lies a little way inland. Otherwise the search for
    /// a spawn might have to cross an ocean. Everything else needs this to be done.
    pub fn start(&mut self) -> Resumable {
        while self.core.land_attempts < LAND_ATTEMPTS {
            self.budget.afford(cost::CRUST)?;
            let (params, attempt) = (&mut *self.params, self.core.land_attempts);
            self.core.globe = Globe::new(params);
            params.land_noise = params
                .land_noise
                .with_key(params.cells.layer(Chance::Land as i32 + i32::from(attempt)));
            let (x, z) = plates::drifted(params, 0, 0);
            let inland = i32::from(params.land_noise.sample(x, z)) - params.coast;
            let is_chosen = inland > 2_500 && (inland < 12_000 || attempt >= 16);
            self.core.land_attempts = if is_chosen { LAND_ATTEMPTS } else { attempt + 1 };
            self.budget.stepped(cost::CRUST)?;
        }
        Ok(())
    }

    /// Works out the lattice around the blocks from `first` to `last`, which lie at most 32 apart.
    pub fn prepare_regions(&mut self, first: (i32, i32), last: (i32, i32)) -> Resumable {
        for z in spline(first.1).0..spline(last.1).0 + 3 {
            for x in spline(first.0).0..spline(last.0).0 + 3 {
                let region = self.regions.entry(GridCell { x, z });
                self.budget.spend(cost::RECALL);
                while region.next_part() < Part::Done {
                    let units = region.next_units(self.params);
                    self.budget.afford(units)?;
                    region.advance(
                        self.params,
                        &self.core.globe,
                        x << LATTICE_BITS,
                        z << LATTICE_BITS,
                    );
                    self.budget.stepped(units)?;
                }
            }
        }
        Ok(())
    }

    /// Visits the prepared fields at `count` nodes, from block (x, z) eastward, with each node's x.
    #[inline]
    pub fn each_region(
        &mut self,
        (x, z): (i32, i32),
        count: usize,
        mut visit: impl FnMut(&Params, usize, Region),
    ) {
        let ((first_x, _), (first_z, weights)) = (spline(x), spline(z));
        let mut blended = [Region::default(); 4];
        for (column, x) in blended.iter_mut().zip(first_x..spline(x + 4 * (count as i32 - 1)).0 + 3)
        {
            let region = |step| self.regions.get(GridCell { x, z: first_z + step });
            if let (Some(north), Some(middle), Some(south)) = (region(0), region(1), region(2)) {
                *column = Region::blend([north, middle, south], weights);
            }
            debug_assert!(column.next_part() == Part::Done, "the lattice was prepared");
        }
        for index in 0..count {
            let (first, weights) = spline(x + 4 * index as i32);
            let first = (first - first_x) as usize & 1;
            visit(
                self.params,
                index,
                Region::blend([&blended[first], &blended[first + 1], &blended[first + 2]], weights),
            );
        }
    }

    /// The nodes of the chunk at hand, row by row.
    #[inline]
    pub fn nodes(&mut self) -> &mut [ValleyNode; NODE_COUNT] {
        &mut self.core.nodes
    }

    /// The nodes, with the parameters to shape them by.
    #[inline]
    pub fn nodes_and_params(&mut self) -> (&mut [ValleyNode; NODE_COUNT], &Params<'a>) {
        (&mut self.core.nodes, self.params)
    }

    /// A site within three cells of `home`.
    #[inline]
    fn site(&mut self, cell: GridCell, home: GridCell) -> Resumable<Site> {
        match self.sites.get(cell) {
            Some(&site) => Ok(site),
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
        let plate = plates::plate_of(self.params, cell);
        solver.solve(self.params, globe, self.budget, plate)?;
        let (corner, kept) = (solver.corner(), -self.sites.side() / 2..self.sites.side() / 2);
        debug_assert!(kept.contains(&(cell.x - home.x)) && kept.contains(&(cell.z - home.z)));
        // The site's own row comes last, so that the others are copied before it is found.
        loop {
            let z = ((cell.z - corner.z) as usize + 1 + usize::from(*rows_kept)) % WINDOW;
            for x in (0..WINDOW).filter(|_| kept.contains(&(corner.z + z as i32 - home.z))) {
                let at = corner.offset(x as i32, z as i32);
                if let Some(site) = solver.site(x, z).filter(|_| kept.contains(&(at.x - home.x))) {
                    *self.sites.entry(at) = site;
                }
            }
            *rows_kept = (*rows_kept + 1) % WINDOW as u16;
            if *rows_kept == 0 {
                debug_assert!(self.sites.get(cell).is_some(), "a cell lies in its own plate");
                return Ok(*self.sites.entry(cell));
            }
            self.budget.stepped(cost::KEEP_PLATE_ROW)?;
        }
    }

    /// The quad to the south-east of a cell, seen from `home`.
    #[inline(never)]
    pub fn quad(&mut self, cell: GridCell, home: GridCell) -> Resumable<Quad> {
        let mut quad = Quad { cell, sites: Default::default(), points: Default::default() };
        // A spur's quad may lie farther from home than the smallest cache reaches.
        let near = |home: i32, cell: i32| home.clamp(cell - 2, cell + 4);
        let kept = GridCell { x: near(home.x, cell.x), z: near(home.z, cell.z) };
        for (corner, (x, z)) in quad::CORNERS.into_iter().enumerate() {
            quad.sites[corner] = self.site(cell.offset(x, z), kept)?;
            quad.points[corner] = site::site_point(self.params, cell.offset(x, z), home);
        }
        self.budget.spend(cost::PLANET_QUAD);
        Ok(quad)
    }
}
