//! The terrains of a world. Each dimension has its own, and all share one catalog and one save.

use crate::blueprint::Blueprint;
use crate::built::HAS_DIMENSIONS;
use crate::terrain::Pipeline;
use crate::view::Palette;
use crate::{DimensionId, Seed};

/// What a dimension grows from.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub seed: Seed,
    pub terrain: Blueprint<'a>,
    /// Whether the save only names the blueprint, because it is a preset that no release changes.
    pub is_named: bool,
}

/// One dimension of an open world.
pub(crate) struct Landscape<'a> {
    /// Declared first, it is built in place when the world is opened, which spares a small stack.
    pub pipeline: Pipeline<'a>,
    pub palette: Palette<'a>,
    pub is_named: bool,
}

impl<'a> Landscape<'a> {
    pub fn origin(&self) -> Origin<'a> {
        Origin {
            seed: self.pipeline.seed(),
            terrain: *self.palette.terrain(),
            is_named: self.is_named,
        }
    }
}

/// Room for a dimension beyond the first, which a game lends to
/// [`Opening::dimensions`](crate::Opening::dimensions).
#[derive(Default)]
pub struct Dimension<'a> {
    pub(crate) current: Option<Blueprint<'a>>,
    pub(crate) origin: Option<Origin<'a>>,
    pub(crate) landscape: Option<Landscape<'a>>,
}

impl<'a> Dimension<'a> {
    /// A dimension of this kind. If the save has it already, its terrain stays as it was saved.
    pub const fn new(blueprint: Blueprint<'a>) -> Self {
        Self { current: Some(blueprint), origin: None, landscape: None }
    }

    /// Whatever the save has under this number, if anything.
    pub const fn saved() -> Self {
        Self { current: None, origin: None, landscape: None }
    }
}

impl core::fmt::Debug for Dimension<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Dimension").field("blueprint", &self.current).finish_non_exhaustive()
    }
}

pub(crate) struct Dimensions<'a> {
    pub first: Landscape<'a>,
    pub others: &'a mut [Dimension<'a>],
}

impl<'a> Dimensions<'a> {
    fn other(&self, id: DimensionId) -> Option<&Landscape<'a>> {
        self.others.get(id.index().checked_sub(1).filter(|_| HAS_DIMENSIONS)?)?.landscape.as_ref()
    }

    pub fn has(&self, id: DimensionId) -> bool {
        id == DimensionId::FIRST || self.other(id).is_some()
    }

    #[inline]
    pub fn get(&self, id: DimensionId) -> &Landscape<'a> {
        debug_assert!(self.has(id));
        self.other(id).unwrap_or(&self.first)
    }

    pub fn get_mut(&mut self, id: DimensionId) -> &mut Landscape<'a> {
        debug_assert!(self.has(id));
        let other = self.others.get_mut(id.index().wrapping_sub(1)).filter(|_| HAS_DIMENSIONS);
        other.and_then(|other| other.landscape.as_mut()).unwrap_or(&mut self.first)
    }
}
