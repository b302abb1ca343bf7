//! Divides the memory that a game lends to the generator.

use super::{
    graph::{District, Land, Route, Site},
    landform::Patches,
    meter::Meter,
    plan::{Plan, uses_graph, uses_patches},
    sheet::{Job, Overlay, Sheet, Workshop},
    space::Cell,
};
use crate::{Seed, blueprint::Blueprint};
use bytemuck::Pod;

/// How many sites a generator remembers. This changes its speed, and never its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
        BASE_WORDS + words::<Patches>() + self.graph_words()
    }

    const fn graph_words(self) -> usize {
        let sites = 1 << (2 * self.side_bits());
        words::<Overlay>()
            + words::<Route>()
            + sites * words::<Site>()
            + sites / 16 * words::<District>()
    }
}

/// The words of workspace for a blueprint that has no cells or regions, such as `classic`.
pub const BASE_WORDS: usize = words::<Sheet>();

/// The lent memory is too small for the blueprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the generator needs a workspace of at least {needed_words} words for this blueprint")]
pub struct WorkspaceTooSmall {
    /// The least that would do.
    pub needed_words: usize,
}

const fn words<T>() -> usize {
    assert!(size_of::<T>().is_multiple_of(4) && align_of::<T>() <= 4);
    size_of::<T>() / 4
}

pub(super) fn needed_words(blueprint: &Blueprint, cache: Cache) -> usize {
    let patches = if uses_patches(blueprint) { words::<Patches>() } else { 0 };
    BASE_WORDS + patches + if uses_graph(blueprint) { cache.graph_words() } else { 0 }
}

/// Takes `count` zeroed values from the front, or none if they do not fit.
fn take<'a, T: Pod>(memory: &mut &'a mut [u32], count: usize) -> &'a mut [T] {
    let part = memory.split_off_mut(..count * const { words::<T>() }).unwrap_or_default();
    part.fill(0);
    bytemuck::try_cast_slice_mut(part).unwrap_or_default()
}

#[inline]
pub(super) fn furnish<'a>(
    seed: Seed,
    blueprint: Blueprint<'a>,
    mut memory: &'a mut [u32],
) -> Result<Workshop<'a>, WorkspaceTooSmall> {
    let too_small = || WorkspaceTooSmall { needed_words: needed_words(&blueprint, Cache::Small) };
    let fits = |cache: &Cache| needed_words(&blueprint, *cache) <= memory.len();
    let side_bits = [Cache::Desktop, Cache::Large, Cache::Small]
        .into_iter()
        .find(fits)
        .ok_or_else(too_small)?
        .side_bits();
    let sheet = take(&mut memory, 1).first_mut().ok_or_else(too_small)?;
    let mut patches = take::<Patches>(&mut memory, uses_patches(&blueprint).into()).first_mut();
    if let Some(patches) = &mut patches {
        patches.start(seed);
    }
    let graphs = usize::from(uses_graph(&blueprint));
    let site_count = graphs << (2 * side_bits);
    let land = Land {
        plan: Plan::new(seed, blueprint),
        meter: Meter::new(12 << (2 * side_bits)),
        sites: take(&mut memory, site_count),
        side_bits,
        districts: take(&mut memory, site_count / 16),
        route: take(&mut memory, graphs).first_mut(),
        patches,
        anchor: Cell::default(),
    };
    Ok(Workshop {
        land,
        sheet,
        overlay: take(&mut memory, graphs).first_mut(),
        job: Job::default(),
    })
}
