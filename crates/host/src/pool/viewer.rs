//! Whose turn a job takes.

use super::worker::Place;
use terrella::{ChunkPos, DimensionId, ViewerId, World};

/// A viewer's square, as it is in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Viewer {
    id: ViewerId,
    pub dimension: DimensionId,
    centre: ChunkPos,
    radius: u8,
}

impl Viewer {
    /// There is at least one. It leaves the last one selected.
    pub fn all(world: &mut World<'_>) -> Vec<Self> {
        let ids: Vec<_> = world.viewers().collect();
        let describe = |id| {
            let world = world.select(id).expect("the world has just listed it");
            let (centre, radius) = (world.centre(), world.radius());
            Self { id, dimension: world.dimension_id(), centre, radius }
        };
        ids.into_iter().map(describe).collect()
    }

    pub fn select<'w, 'a>(&self, world: &'w mut World<'a>) -> &'w mut World<'a> {
        world.select(self.id).expect("the world has listed it in this frame")
    }
}

/// The index of the nearest viewer who sees a chunk. If none does, it is of one in the chunk's
/// dimension, or else of any.
pub(super) fn nearest(viewers: &[Viewer], (dimension, pos): Place) -> usize {
    let remoteness = |&index: &usize| {
        let (viewer, distance) = (&viewers[index], pos.distance(viewers[index].centre));
        (viewer.dimension != dimension, distance > viewer.radius.into(), distance)
    };
    (0..viewers.len()).min_by_key(remoteness).unwrap_or(0)
}
