//! Divides the memory that a game lends to the generator.

use super::{
    graph::{District, Patches, RoadSearch, Site, SiteGraph, Traversal},
    params::{Params, SettingValues, uses_graph, uses_patches},
    pipeline::{ChunkJob, Layers, NOTED_CELL_WORDS, Overlay, Pipeline, Seam, Works},
    planet::{CacheBits, Planet},
    space::GridCell,
    step_budget::StepBudget,
};
use crate::built::HAS_REGIONS;
use crate::memory::{Memory, Shortage, words_of};
use crate::{ChunkPos, Seed, blueprint::Blueprint};

/// How many sites a generator remembers. This changes its speed, and never its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cache {
    /// 16 × 16 cells: for the smallest chips, at a radius of 0 or 1.
    Small,
    /// 32 × 32 cells: for a handheld, up to a radius of about 8.
    Large,
    /// 128 × 128 cells: for a desktop, with wide radii and whole maps.
    Desktop,
}

impl Cache {
    const fn side_bits(self) -> u32 {
        match self {
            Self::Small => 4,
            Self::Large => 5,
            Self::Desktop => 7,
        }
    }

    /// The words of workspace that are enough for any blueprint.
    pub const fn words(self) -> usize {
        let graph = words_of::<Patches>(1) + self.graph_words();
        let planet = words_of::<Overlay>(1) + self.planet_words();
        // Only a desktop's planet needs more than the graph: it keeps the regions of many scattered players.
        let is_larger = matches!(self, Self::Desktop) && planet > graph;
        BASE_WORDS + if is_larger { planet } else { graph } + words_of::<Works>(1)
    }

    const fn planet_words(self) -> usize {
        Planet::words(CacheBits::beside(self.side_bits()))
    }

    const fn graph_words(self) -> usize {
        let sites = 1 << (2 * self.side_bits());
        words_of::<Overlay>(1)
            + words_of::<RoadSearch>(1)
            + words_of::<Traversal>(1)
            + words_of::<Site>(sites)
            + words_of::<District>(sites / 16)
            + self.seam_words()
    }

    /// Room for the seams along the edge of a viewer's square, of which the noted cells may take some.
    const fn seam_words(self) -> usize {
        words_of::<Seam>(match self {
            Self::Small => 8,
            Self::Large => 24,
            Self::Desktop => 128,
        })
    }
}

/// The words of workspace for a blueprint that has no cells or regions, such as `classic`.
pub const BASE_WORDS: usize = words_of::<Layers>(1) + words_of::<SettingValues>(1);

const _: () = assert!(Cache::Small.seam_words() > NOTED_CELL_WORDS);

// On a handheld, a planet fits where the graph would lie, so it adds nothing to `Cache::words`.
const _: () = {
    const fn fits(cache: Cache) -> bool {
        BASE_WORDS + words_of::<Overlay>(1) + cache.planet_words() + words_of::<Works>(1)
            <= cache.words()
    }
    assert!(fits(Cache::Small) && fits(Cache::Large) && fits(Cache::Desktop));
};

/// The lent memory is too small for the blueprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the generator needs a workspace of at least {needed_words} words for this blueprint")]
pub struct WorkspaceTooSmall {
    /// The least that would do.
    pub needed_words: usize,
}

impl From<Shortage> for WorkspaceTooSmall {
    fn from(Shortage { needed_words }: Shortage) -> Self {
        Self { needed_words }
    }
}

#[inline(never)]
pub(super) fn needed_words(blueprint: &Blueprint, cache: Cache) -> usize {
    let base = BASE_WORDS + works_words(blueprint);
    if blueprint.is_planet() {
        return base + words_of::<Overlay>(1) + cache.planet_words();
    }
    let patches = if uses_patches(blueprint) { words_of::<Patches>(1) } else { 0 };
    base + patches + if uses_graph(blueprint) { cache.graph_words() } else { 0 }
}

fn works_words(blueprint: &Blueprint) -> usize {
    words_of::<Works>(blueprint.has_places().into())
}

/// A workspace, divided. This is the part of making a generator that can fail.
pub(crate) struct Workspace<'a> {
    layers: &'a mut Layers,
    overlay: Option<&'a mut Overlay>,
    seams: &'a mut [u32],
    planet: &'a mut [u32],
    caches: Caches<'a>,
}

struct Caches<'a> {
    settings: &'a mut SettingValues,
    patches: Option<&'a mut Patches>,
    side_bits: u32,
    sites: &'a mut [Site],
    districts: &'a mut [District],
    road_search: Option<&'a mut RoadSearch>,
    traversal: Option<&'a mut Traversal>,
}

impl<'a> Workspace<'a> {
    #[inline(never)]
    pub(crate) fn new(
        seed: Seed,
        blueprint: &Blueprint,
        words: &'a mut [u32],
    ) -> Result<Self, WorkspaceTooSmall> {
        let cache = [Cache::Desktop, Cache::Large]
            .into_iter()
            .find(|&cache| needed_words(blueprint, cache) <= words.len())
            .unwrap_or(Cache::Small);
        let needed = needed_words(blueprint, cache);
        // All zeros is an empty cache.
        words.iter_mut().take(needed).for_each(|word| *word = 0);
        let mut memory = Memory::new(words, needed)?;
        let (layers, settings) = (memory.take_one()?, memory.take_one()?);
        let mut patches =
            memory.take_counted::<Patches>(uses_patches(blueprint).into()).first_mut();
        if HAS_REGIONS && let Some(patches) = &mut patches {
            patches.start(seed);
        }
        let (graphs, side_bits) = (usize::from(uses_graph(blueprint)), cache.side_bits());
        let site_count = graphs << (2 * side_bits);
        let caches = Caches {
            settings,
            patches,
            side_bits,
            sites: memory.take_counted(site_count),
            districts: memory.take_counted(site_count / 16),
            road_search: memory.take_counted(graphs).first_mut(),
            traversal: memory.take_counted(graphs).first_mut(),
        };
        let seams = memory.take_counted(graphs * cache.seam_words());
        let planets = usize::from(blueprint.is_planet());
        let (overlay, planet) = (
            memory.take_counted(graphs + planets).first_mut(),
            memory.take_counted(planets * cache.planet_words() + works_words(blueprint)),
        );
        Ok(Self { layers, caches, overlay, seams, planet })
    }

    /// Each level is an infallible call of its own, so that the compiler builds the large parameters where
    /// they stay. Nested in one function, they are copied across the stack once a level.
    #[inline(never)]
    pub(crate) fn into_pipeline(self, seed: Seed, blueprint: Blueprint<'a>) -> Pipeline<'a> {
        let (job, overlay) = (ChunkJob::chunk(ChunkPos::ORIGIN), self.overlay);
        Pipeline {
            job,
            jobs: 0,
            overlay,
            layers: self.layers,
            seams: self.seams,
            planet: self.planet,
            graph: self.caches.into_graph(seed, blueprint),
        }
    }
}

impl<'a> Caches<'a> {
    #[inline(never)]
    fn into_graph(self, seed: Seed, blueprint: Blueprint<'a>) -> SiteGraph<'a> {
        let Self { settings, patches, side_bits, sites, districts, road_search, traversal } = self;
        let (budget, anchor) = (StepBudget::new(12 << (2 * side_bits)), GridCell::default());
        SiteGraph {
            budget,
            sites,
            side_bits,
            districts,
            road_search,
            traversal,
            patches,
            anchor,
            params: Params::new(seed, blueprint, settings),
        }
    }
}
