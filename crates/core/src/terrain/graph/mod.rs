//! The graph of sites that gives an endless world its geography.
//!
//! Every fact about a site is a pure function of the sites within a bounded distance. Facts are
//! cached, and each depends only on facts earlier in this list, so nothing recurses: place,
//! elevation, diagonal, drain, inflows, flow, water, hops, town, road.

mod drainage;
mod heights;
mod patches;
mod pinned;
mod roads;
mod sites;
mod towns;
mod traversal;
mod triangle;
mod voronoi;

pub(super) use drainage::{FLOW_CAP, RIVER_FLOW, Water};
pub(super) use patches::Patches;
pub(super) use roads::RoadSearch;
pub(super) use towns::{Built, District};
pub(super) use traversal::Traversal;
pub(super) use triangle::{Plane, Triangle};
pub(super) use voronoi::{NearCell, Neighbourhood, Rivals};

use super::{
    cost,
    params::Params,
    space::GridCell,
    step_budget::{Resumable, StepBudget},
};
use crate::built::{HAS_CONTINENT, HAS_COURSES};
use bytemuck::{Pod, Zeroable};

/// What is known of one site. In a zeroed one, nothing is.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Site {
    tag: u32,
    /// Fine heights, before and after the designer's images and pins.
    generated: i16,
    elevation: i16,
    facts: [u32; 2],
}

/// A field of [`Site::facts`]. It holds its value plus one, or zero while that is unknown.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
struct Fact {
    word: u8,
    shift: u8,
    bits: u8,
}

const PLACE: Fact = Fact { word: 0, shift: 0, bits: 16 };
const INFLOWS: Fact = Fact { word: 0, shift: 16, bits: 9 };
const FLOW: Fact = Fact { word: 0, shift: 25, bits: 7 };
const DIAGONAL: Fact = Fact { word: 1, shift: 0, bits: 2 };
const DRAIN: Fact = Fact { word: 1, shift: 2, bits: 4 };
const WATER: Fact = Fact { word: 1, shift: 6, bits: 3 };
const HOPS: Fact = Fact { word: 1, shift: 9, bits: 3 };
const BUILT: Fact = Fact { word: 1, shift: 21, bits: 2 };
const PASSES: Fact = Fact { word: 1, shift: 23, bits: 5 };
const ROADS: Fact = Fact { word: 1, shift: 12, bits: 9 };

/// Tags keep 16 bits of each coordinate, so the caches are emptied before work strays this far.
const TAG_REACH_CELLS: u32 = 1 << 14;

#[inline]
pub(super) fn tag(at: GridCell) -> u32 {
    at.x as u32 & 0xffff | (at.z as u32) << 16
}

/// The slot of a cell in a cache that wraps around a square of side 2^`side_bits`.
#[inline]
pub(super) fn slot(at: GridCell, side_bits: u32) -> usize {
    let mask = (1 << side_bits) - 1;
    ((at.z & mask) << side_bits | at.x & mask) as usize
}

/// The parameters, with the cached facts that have been worked out from them.
#[repr(C)]
pub(super) struct SiteGraph<'a> {
    pub budget: StepBudget,
    /// Empty if the blueprint has no use for the graph.
    pub sites: &'a mut [Site],
    pub side_bits: u32,
    pub params: Params<'a>,
    pub districts: &'a mut [District],
    pub road_search: Option<&'a mut RoadSearch>,
    pub traversal: Option<&'a mut Traversal>,
    pub patches: Option<&'a mut Patches>,
    /// The cell at which the caches were last emptied.
    pub anchor: GridCell,
}

impl SiteGraph<'_> {
    pub fn has_graph(&self) -> bool {
        HAS_CONTINENT && !self.sites.is_empty()
    }

    /// Caches the passes that have something to draw for a site, which `work_out` gives as four bits.
    #[inline]
    pub fn passes(
        &mut self,
        at: GridCell,
        work_out: fn(&mut Self, GridCell) -> Resumable<u32>,
    ) -> Resumable<u32> {
        self.recall(at, PASSES, work_out)
    }

    /// Empties the caches if their tags could be mistaken for those of the cells around `at`.
    pub fn approach(&mut self, at: GridCell) {
        if !HAS_COURSES
            || at.x.abs_diff(self.anchor.x).max(at.z.abs_diff(self.anchor.z)) < TAG_REACH_CELLS
        {
            return;
        }
        self.anchor = at;
        // No cell nearby has this tag, so each slot is reset when it is next claimed.
        let stale = tag(at) ^ 0x8000_8000;
        self.sites.iter_mut().for_each(|site| site.tag = stale);
        let stale = tag(self.district_of(at)) ^ 0x8000_8000;
        self.districts.iter_mut().for_each(|district| district.forget(stale));
        if let Some(road_search) = &mut self.road_search {
            road_search.forget();
        }
        if let Some(traversal) = &mut self.traversal {
            traversal.forget();
        }
        self.budget.spend(self.sites.len() as u32 / cost::SITES_FORGOTTEN_A_UNIT);
    }

    #[inline]
    fn slot(&self, at: GridCell) -> usize {
        // Rows are skewed by the bits of x that spill over, which saves a mask and collides no more.
        at.x.wrapping_add(at.z << self.side_bits) as usize & self.sites.len().wrapping_sub(1)
    }

    /// On a handheld it is one call, which leaves its many callers small enough for fast memory.
    #[cfg_attr(target_pointer_width = "32", inline(never))]
    #[cfg_attr(thumbv4t, instruction_set(arm::a32))]
    fn cached(&self, at: GridCell) -> Option<&Site> {
        self.sites.get(self.slot(at)).filter(|site| site.tag == tag(at))
    }

    #[inline]
    fn known(&self, at: GridCell, fact: Fact) -> Option<u32> {
        let word = self.cached(at)?.facts[usize::from(fact.word & 1)];
        (word >> fact.shift & ((1 << fact.bits) - 1)).checked_sub(1)
    }

    /// Changes the slot of `at`, evicting whichever site held it.
    #[inline]
    fn claim(&mut self, at: GridCell, change: impl FnOnce(&mut Site)) {
        if let Some(site) = self.sites.get_mut(self.slot(at)) {
            if site.tag != tag(at) {
                *site = Site { tag: tag(at), ..Site::zeroed() };
            }
            change(site);
        }
        self.budget.cached();
    }

    #[inline(never)]
    fn remember(&mut self, at: GridCell, fact: Fact, value: u32) {
        debug_assert!(value + 1 < 1 << fact.bits, "the value fits its field");
        self.claim(at, |site| site.facts[usize::from(fact.word & 1)] |= (value + 1) << fact.shift);
    }

    /// A fact from the cache, or else from `work_out`.
    #[inline]
    fn recall(
        &mut self,
        at: GridCell,
        fact: Fact,
        work_out: fn(&mut Self, GridCell) -> Resumable<u32>,
    ) -> Resumable<u32> {
        self.budget.spend(cost::RECALL);
        self.budget.may_work()?;
        match self.known(at, fact) {
            Some(value) => Ok(value),
            None => self.learn(at, fact, work_out),
        }
    }

    #[cold]
    fn learn(
        &mut self,
        at: GridCell,
        fact: Fact,
        work_out: fn(&mut Self, GridCell) -> Resumable<u32>,
    ) -> Resumable<u32> {
        let value = work_out(self, at)?;
        self.budget.spend(cost::REMEMBER);
        self.remember(at, fact, value);
        Ok(value)
    }
}
