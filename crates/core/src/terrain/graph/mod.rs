//! The graph of sites that gives an endless world its geography.
//!
//! Every fact about a site is a pure function of the sites within a bounded distance. Facts are
//! cached, and each depends only on facts earlier in this list, so nothing recurses: place,
//! elevation, diagonal, drain, inflows, flow, water, hops, town, road.

mod drainage;
mod lookup;
mod roads;
mod sites;
mod towns;
mod trail;

pub(super) use drainage::{FLOW_CAP, RIVER_FLOW, Water};
pub(super) use lookup::{Neighbourhood, Triangle};
pub(super) use roads::Route;
pub(super) use towns::{Built, District};
pub(super) use trail::Trail;

use super::{
    landform::Patches,
    meter::{Meter, Step},
    plan::Plan,
    space::Cell,
};
use bytemuck::{Pod, Zeroable};

/// What is known of one site. All zeros knows nothing.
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
pub(super) fn tag(at: Cell) -> u32 {
    at.x as u32 & 0xffff | (at.z as u32) << 16
}

/// The slot of a cell in a cache that wraps around a square of side 2^`side_bits`.
#[inline]
pub(super) fn slot(at: Cell, side_bits: u32) -> usize {
    let mask = (1 << side_bits) - 1;
    ((at.z & mask) << side_bits | at.x & mask) as usize
}

/// The plan, and all that has been worked out from it so far.
#[repr(C)]
pub(super) struct Land<'a> {
    pub meter: Meter,
    /// Empty if the blueprint has no use for the graph.
    pub sites: &'a mut [Site],
    pub side_bits: u32,
    pub plan: Plan<'a>,
    pub districts: &'a mut [District],
    pub route: Option<&'a mut Route>,
    pub trail: Option<&'a mut Trail>,
    pub patches: Option<&'a mut Patches>,
    pub anchor: Cell,
}

impl Land<'_> {
    pub fn has_graph(&self) -> bool {
        !self.sites.is_empty()
    }

    /// Four bits that `work_out` derives from the site's other facts: what there is to draw.
    #[inline]
    pub fn passes(&mut self, at: Cell, work_out: fn(&mut Self, Cell) -> Step<u32>) -> Step<u32> {
        self.recall(at, PASSES, work_out)
    }

    /// Makes it safe to ask about the cells around `at`.
    pub fn approach(&mut self, at: Cell) {
        if at.x.abs_diff(self.anchor.x).max(at.z.abs_diff(self.anchor.z)) < TAG_REACH_CELLS {
            return;
        }
        self.anchor = at;
        // No cell nearby has this tag, so each slot is reset when it is next claimed.
        let stale = tag(at) ^ 0x8000_8000;
        self.sites.iter_mut().for_each(|site| site.tag = stale);
        let stale = tag(self.district_of(at)) ^ 0x8000_8000;
        self.districts.iter_mut().for_each(|district| district.forget(stale));
        if let Some(route) = &mut self.route {
            route.forget();
        }
        if let Some(trail) = &mut self.trail {
            trail.forget();
        }
        self.meter.spend(self.sites.len() as u32 / 8);
    }

    #[inline]
    fn slot(&self, at: Cell) -> usize {
        // Rows are skewed by the bits of x that spill over, which saves a mask and collides no more.
        at.x.wrapping_add(at.z << self.side_bits) as usize & self.sites.len().wrapping_sub(1)
    }

    #[inline]
    fn cached(&self, at: Cell) -> Option<&Site> {
        self.sites.get(self.slot(at)).filter(|site| site.tag == tag(at))
    }

    #[inline]
    fn known(&self, at: Cell, fact: Fact) -> Option<u32> {
        let word = self.cached(at)?.facts[usize::from(fact.word & 1)];
        (word >> fact.shift & ((1 << fact.bits) - 1)).checked_sub(1)
    }

    /// Changes the slot of `at`, evicting whichever site held it.
    #[inline]
    fn claim(&mut self, at: Cell, change: impl FnOnce(&mut Site)) {
        if let Some(site) = self.sites.get_mut(self.slot(at)) {
            if site.tag != tag(at) {
                *site = Site { tag: tag(at), ..Site::zeroed() };
            }
            change(site);
        }
        self.meter.cached();
    }

    #[inline(never)]
    fn remember(&mut self, at: Cell, fact: Fact, value: u32) {
        self.claim(at, |site| site.facts[usize::from(fact.word & 1)] |= (value + 1) << fact.shift);
    }

    /// A fact from the cache, or else from `work_out`.
    #[inline]
    fn recall(
        &mut self,
        at: Cell,
        fact: Fact,
        work_out: fn(&mut Self, Cell) -> Step<u32>,
    ) -> Step<u32> {
        self.meter.spend(2);
        self.meter.may_work()?;
        match self.known(at, fact) {
            Some(value) => Ok(value),
            None => self.learn(at, fact, work_out),
        }
    }

    #[cold]
    fn learn(
        &mut self,
        at: Cell,
        fact: Fact,
        work_out: fn(&mut Self, Cell) -> Step<u32>,
    ) -> Step<u32> {
        let value = work_out(self, at)?;
        self.meter.spend(4);
        self.remember(at, fact, value);
        Ok(value)
    }
}
