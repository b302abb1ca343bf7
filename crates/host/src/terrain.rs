//! The parts of a world that never change, which other threads may read.

use terrella::blueprint::Blueprint;
use terrella::{DimensionId, Palette, Seed, World};

/// What it takes to generate and mesh the chunks of one dimension.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub dimension: DimensionId,
    pub seed: Seed,
    pub blueprint: Blueprint<'a>,
    pub palette: Palette<'a>,
}

impl<'a> Terrain<'a> {
    /// One for each dimension of a world.
    pub fn all(world: &World<'a>) -> Vec<Self> {
        let views = (0..DimensionId::COUNT as u8).filter_map(|id| world.dimension(DimensionId(id)));
        let terrains = views.map(|view| Self {
            dimension: view.id(),
            seed: view.seed(),
            blueprint: view.terrain_blueprint(),
            palette: *view.palette(),
        });
        terrains.collect()
    }
}
