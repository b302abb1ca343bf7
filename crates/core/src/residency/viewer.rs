//! One viewer: its square, and how that follows it.

use super::pool::{Pool, Queue, Stage};
use super::spiral::Spiral;
use super::square::Square;
use crate::area::Area;
use crate::chunk_map::ChunkKey;
use crate::{Budget, ColumnPos, DimensionId};
use bytemuck::{Pod, Zeroable};

/// What it costs to look at one chunk in search of a queue's next member.
const SEEK_UNITS: u32 = 6;

/// Someone around whom chunks are resident: a player, a camera, or a guest of a server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct ViewerId {
    pub(super) index: u16,
    /// Tells it from earlier viewers with the same index.
    pub(super) generation: u16,
}

impl ViewerId {
    /// The viewer that every world has.
    pub const FIRST: Self = Self { index: 0, generation: 0 };
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Viewer {
    pub(super) player: [i32; 2],
    /// The square that the player's place asks for.
    pub target: Square,
    /// A move leaves the chunks of `old` and then takes those of `held`. At rest the two are equal.
    pub(super) old: Square,
    pub(super) held: Square,
    cursor: [u16; 2],
    /// No member of a queue lies before its front, so a search costs little at any radius.
    pub(super) fronts: [Spiral; Queue::COUNT],
    pub(super) generation: u16,
    pub(super) radius: u8,
    pub(super) dimension: u8,
    pub(super) is_present: u8,
    has_left_old: u8,
    /// Whether the chunks that the player touches may need some of their columns loaded.
    pub must_look_around: u8,
    padding: u8,
}

impl Viewer {
    pub fn new(radius: u8, dimension: DimensionId, generation: u16) -> Self {
        let (target, old, held) = (Square::NOWHERE, Square::NOWHERE, Square::NOWHERE);
        let dimension = dimension.0;
        Self { target, old, held, generation, radius, dimension, is_present: 1, ..Self::zeroed() }
    }

    pub fn player(&self) -> ColumnPos {
        ColumnPos::new(self.player[0], self.player[1]).unwrap_or(ColumnPos::ORIGIN)
    }

    pub fn is_at_rest(&self) -> bool {
        self.old == self.target && self.held == self.target
    }

    /// The columns of a chunk that lie within `reach` of the player.
    pub fn area_around(&self, key: ChunkKey, reach: i32) -> Option<Area> {
        self.target.contains(key).then(|| Area::around(self.player(), reach, key.pos()))?
    }

    /// Moves `at` on to the next member of a queue.
    #[inline(never)]
    pub fn seek(
        &self,
        pool: &Pool<'_>,
        queue: Queue,
        at: &mut Spiral,
        budget: &mut Budget,
    ) -> Option<ChunkKey> {
        while self.is_at_rest() && at.ring() as i32 <= self.held.radius {
            budget.spend(SEEK_UNITS);
            if let Some((dx, dz)) = at.offset()
                && let Some(key) = self.held.centre.offset(dx, dz)
                && pool.is_in(key, queue)
            {
                return Some(key);
            }
            *at = at.next();
            if budget.is_spent() {
                break;
            }
        }
        None
    }
}

/// Takes one step of a viewer's move, and says whether that has ended it. Leaving comes first, so a
/// viewer never holds more chunks than its square has.
pub(super) fn step(
    viewer: &mut Viewer,
    pool: &mut Pool<'_>,
    left: &mut dyn FnMut(ChunkKey, Stage),
) -> bool {
    if viewer.old == viewer.held {
        (viewer.held, viewer.cursor, viewer.has_left_old) = (viewer.target, [0; 2], 0);
        let rings = viewer.old.ring_of(viewer.held.centre).unwrap_or(u32::MAX);
        let known_rings = (viewer.old.radius + 1) as u32;
        for front in &mut viewer.fronts {
            *front = Spiral::ring_start(front.ring().min(known_rings).saturating_sub(rings));
        }
    }
    if viewer.has_left_old == 0 {
        if let Some(key) = viewer.old.next_outside(&viewer.held, &mut viewer.cursor) {
            pool.release(key).inspect(|&stage| left(key, stage));
            return false;
        }
        (viewer.cursor, viewer.has_left_old) = ([0; 2], 1);
    }
    match viewer.held.next_outside(&viewer.old, &mut viewer.cursor) {
        Some(key) => pool.acquire(key),
        None => viewer.old = viewer.held,
    }
    viewer.old == viewer.held
}
