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
mod lattice;
mod layout;
mod lines;
mod noise;
mod places;
mod plates;
mod quad;
mod recall;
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
pub(super) use lattice::RegionRow;
pub use lines::{Line, Lines};
pub(super) use noise::{CRAGS, FRAY, WARP};
pub(super) use places::landmark_spot;
pub(super) use quad::quads_near;
pub(super) use shaft::Shaft;
pub(super) use site::{CELL_BLOCKS, UNIT, cell_of, warp_axis, warp_range};
pub(super) use spurs::Spur;
pub(super) use valley::ValleyNode;

use super::step_budget::{Resumable, StepBudget};
use super::{cost, params::Params};
use crate::memory::words_of;
use bytemuck::{Pod, Zeroable};
use cache::GridCache;
use layout::Layout;
use noise::Chance;
use recall::SiteBlock;
use region::{Globe, Region};
use solver::Solver;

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
    /// The cache of the one town whose centre was asked for last.
    centres: [u32; GridCache::<[i32; 2]>::words(0)],
    nodes: [ValleyNode; NODE_COUNT],
    solver: Solver,
}

/// The sides of a planet's caches, as powers of two.
#[derive(Clone, Copy)]
pub(super) struct CacheBits {
    sites: u32,
    regions: u32,
    layouts: u32,
}

impl CacheBits {
    /// The caches that fit in the memory of a graph whose cache has a side of 2^`side_bits`.
    pub const fn beside(side_bits: u32) -> Self {
        match side_bits {
            ..=4 => Self { sites: 2, regions: 2, layouts: 0 },
            5..=6 => Self { sites: 4, regions: 3, layouts: 2 },
            _ => Self { sites: 6, regions: 7, layouts: 4 },
        }
    }
}

/// A view of the memory that a planet works in, with what its steps need.
pub(super) struct Planet<'m, 'a> {
    pub params: &'m mut Params<'a>,
    pub budget: &'m mut StepBudget,
    core: &'m mut Core,
    sites: GridCache<'m, SiteBlock>,
    regions: GridCache<'m, Region>,
    layouts: GridCache<'m, Layout>,
}

impl<'m, 'a> Planet<'m, 'a> {
    pub const fn words(bits: CacheBits) -> usize {
        words_of::<Core>(1)
            + GridCache::<SiteBlock>::words(bits.sites)
            + GridCache::<Region>::words(bits.regions)
            + GridCache::<Layout>::words(bits.layouts)
    }

    /// Views memory that began as zeros. There is none if the landform is another.
    #[inline]
    pub fn new(
        words: &'m mut [u32],
        bits: CacheBits,
        params: &'m mut Params<'a>,
        budget: &'m mut StepBudget,
    ) -> Option<Self> {
        let (core, words) = words.split_at_mut_checked(words_of::<Core>(1))?;
        let (sites, words) = GridCache::split_off(words, bits.sites)?;
        let (regions, words) = GridCache::split_off(words, bits.regions)?;
        let (layouts, _) = GridCache::split_off(words, bits.layouts)?;
        let core = bytemuck::try_cast_slice_mut(core).ok()?.first_mut()?;
        Some(Self { params, budget, core, sites, regions, layouts })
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
}
