//! A dropped item or a creature, as a game sees it.

use crate::item::{ItemId, ItemStack};
use crate::physics::{ONE, Point, Vector};
use crate::{BlockPos, DimensionId, Face};
use bytemuck::{Pod, Zeroable};

/// The bytes of its own that a game can keep with an entity.
pub const ENTITY_DATA_BYTES: usize = 8;

/// Names an entity for as long as it stays in the pool. One that comes back into view has a new id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct EntityId {
    /// Its place in the pool.
    pub index: u16,
    /// Tells it from earlier entities in that place.
    pub generation: u16,
}

/// What an entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// Items that lie about.
    Item(ItemStack),
    /// A row of the creatures table.
    Creature {
        /// The item of its name.
        kind: ItemId,
        /// What it has left.
        health: u8,
    },
}

/// An entity on one of its steps. It goes from block to block, and between two steps it costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entity {
    /// What it is called in the calls of [`Life`](super::Life).
    pub id: EntityId,
    /// Where it is.
    pub dimension: DimensionId,
    /// What it is.
    pub body: Body,
    /// The block that its feet were in when the step began.
    pub from: BlockPos,
    /// The block that they are in when it ends. The rules count it as being there already.
    pub to: BlockPos,
    /// The way that it looks.
    pub facing: Face,
    /// When the step began, on the world's clock.
    pub started_ms: u64,
    /// How long the step takes.
    pub duration_ms: u16,
    /// Whether it comes from the seed or the dark, and takes no byte of the save.
    pub is_wild: bool,
    /// Whether it has just been hit.
    pub is_alarmed: bool,
}

impl Entity {
    /// One that stands still. `terrella-net` makes a client's entities from it.
    #[doc(hidden)]
    pub const fn standing(id: EntityId, dimension: DimensionId, body: Body, at: BlockPos) -> Self {
        Self {
            id,
            dimension,
            body,
            from: at,
            to: at,
            facing: Face::North,
            started_ms: 0,
            duration_ms: 0,
            is_wild: false,
            is_alarmed: false,
        }
    }

    /// Where its feet are at this time of the world's clock.
    pub fn position(&self, clock_ms: u64) -> Point {
        let elapsed_ms = clock_ms.saturating_sub(self.started_ms);
        if self.from == self.to || elapsed_ms >= self.duration_ms.into() {
            return Point::floor_centre(self.to);
        }
        let done = (elapsed_ms as u32 * ONE as u32 / u32::from(self.duration_ms)) as i32;
        let rise = i32::from(self.to.y()) - i32::from(self.from.y());
        // It hops up before it meets the edge, and falls ever faster.
        let risen = if rise > 0 { (3 * done).min(ONE) } else { (done >> 8) * (done >> 8) };
        let along = |to: i32, from: i32| to.saturating_sub(from).saturating_mul(done);
        let (x, z) = (along(self.to.x(), self.from.x()), along(self.to.z(), self.from.z()));
        Point::floor_centre(self.from).offset(Vector::new(x, rise * risen, z))
    }
}
