//! A player under the rules.

mod locker;

pub use locker::Locker;

use super::config::Tuning;
use super::scene::Spot;
use super::vitals::Vitals;
use crate::blueprint::Setting;
use crate::item::ItemStack;
use crate::physics::Point;
use crate::{BlockPos, DimensionId, ViewerError, World};
use bytemuck::{Pod, Zeroable};

/// The most slots in a survivor's bag.
pub const BAG_SLOTS: usize = 36;

const GRACE_PULSES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Place {
    x: i32,
    y: i32,
    z: i32,
    dimension: u32,
}

impl Place {
    fn of(dimension: DimensionId, block: BlockPos) -> Self {
        Self { x: block.x(), y: block.y().into(), z: block.z(), dimension: dimension.0.into() }
    }

    fn dimension(self) -> DimensionId {
        DimensionId((self.dimension as usize % DimensionId::COUNT) as u8)
    }

    /// The nearest block of the world.
    fn block(self) -> BlockPos {
        let [x, z] = [self.x, self.z].map(|at| at.clamp(-crate::WORLD_LIMIT, crate::WORLD_LIMIT));
        BlockPos::new(x, self.y.clamp(0, u8::MAX.into()), z).unwrap_or_default()
    }
}

/// A player under the rules: a place, a bag and vitals. The game owns it, and lends it to
/// [`Life`](super::Life), whose calls keep it in its [`Locker`]. All zeros is nobody, whom the rules pass over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Survivor {
    feet: Place,
    home: Place,
    locker_chunk: [i32; 2],
    /// The lowest bits of the clock at its last pulse.
    pub(super) pulsed_ms: u32,
    slots: [ItemStack; BAG_SLOTS],
    /// How it is. A game may change this as it likes.
    pub vitals: Vitals,
    /// Where in their block the feet are, in 65,536ths.
    within: [u16; 3],
    locker_ids: [u8; 2],
    slot_count: u8,
    flags: u8,
    /// The pulses for which no creature's blow lands.
    pub(super) grace: u8,
    padding: u8,
}

impl Survivor {
    const PRESENT: u8 = 1;
    const CREATIVE: u8 = 1 << 1;
    const IN_CHUNK: u8 = 1 << 2;

    /// A healthy one with an empty bag of so many slots, at its home in the first dimension. It is not
    /// saved yet.
    pub fn new(world: &World<'_>, locker: Locker, slots: usize, home: BlockPos) -> Self {
        let (locker_chunk, locker_ids, flags) = match locker {
            Locker::Records { bag, state } => ([0; 2], [bag, state], Self::PRESENT),
            Locker::Chunk { chunk, id } => {
                ([chunk.x(), chunk.z()], [id; 2], Self::PRESENT | Self::IN_CHUNK)
            }
        };
        let mut survivor = Self {
            home: Place::of(DimensionId::FIRST, home),
            pulsed_ms: world.clock_ms() as u32,
            slot_count: slots.min(BAG_SLOTS) as u8,
            locker_chunk,
            locker_ids,
            flags,
            ..Self::zeroed()
        };
        survivor.revive(Tuning::of(&world.blueprint()));
        survivor
    }

    /// Whether this is a player, and not the all-zeros survivor that stands for an empty seat.
    pub const fn is_present(&self) -> bool {
        self.flags & Self::PRESENT != 0
    }

    /// Whether it [is present](Self::is_present), and has health left.
    pub const fn is_alive(&self) -> bool {
        self.is_present() && self.vitals.health > 0
    }

    /// Whether it digs at once, uses nothing up, takes no harm and is chased by nothing.
    pub const fn is_creative(&self) -> bool {
        self.flags & Self::CREATIVE != 0
    }

    /// Makes it [creative](Self::is_creative), or not. That is not saved.
    pub fn set_creative(&mut self, is_creative: bool) {
        self.flags = self.flags & !Self::CREATIVE | if is_creative { Self::CREATIVE } else { 0 };
    }

    /// Its bag.
    pub fn slots(&self) -> &[ItemStack] {
        &self.slots[..usize::from(self.slot_count).min(BAG_SLOTS)]
    }

    /// Its bag, to craft in or rearrange. [`store`](Self::store) it before the next tick.
    pub fn slots_mut(&mut self) -> &mut [ItemStack] {
        &mut self.slots[..usize::from(self.slot_count).min(BAG_SLOTS)]
    }

    /// What is in a slot. There is nothing beyond the last.
    pub fn slot(&self, slot: usize) -> ItemStack {
        self.slots().get(slot).copied().unwrap_or_default()
    }

    /// The dimension that it is in.
    pub fn dimension(&self) -> DimensionId {
        self.feet.dimension()
    }

    /// The middle of its base.
    pub fn feet(&self) -> Point {
        let Place { x, y, z, .. } = self.feet;
        Point::from_units(
            [(x, 0), (y, 1), (z, 2)]
                .map(|(block, axis)| i64::from(block) << 16 | i64::from(self.within[axis])),
        )
    }

    /// The block that its feet are in, or the nearest of the world.
    pub fn block(&self) -> BlockPos {
        self.feet.block()
    }

    /// Moves it within its dimension.
    pub fn set_feet(&mut self, feet: Point) {
        [self.feet.x, self.feet.y, self.feet.z] = feet.units().map(|units| (units >> 16) as i32);
        self.within = feet.units().map(|units| units as u16);
    }

    /// Takes it to any dimension. Its viewer follows in [`move_viewer`](Self::move_viewer).
    pub fn enter(&mut self, dimension: DimensionId, feet: Point) {
        self.feet.dimension = dimension.0.into();
        self.set_feet(feet);
    }

    /// Brings the selected viewer to it, in whichever dimension it is. Call it before each
    /// [`World::update`].
    pub fn move_viewer(&self, world: &mut World<'_>) -> Result<(), ViewerError> {
        let column = self.block().column();
        if world.dimension_id() != self.dimension() {
            world.enter(self.dimension(), column)?;
        }
        world.move_to(column);
        Ok(())
    }

    /// Where it respawns.
    pub fn home(&self) -> (DimensionId, BlockPos) {
        (self.home.dimension(), self.home.block())
    }

    /// Has it respawn here from now on.
    pub fn set_home(&mut self, dimension: DimensionId, home: BlockPos) {
        self.home = Place::of(dimension, home);
    }

    /// Takes the health that a fall of so many blocks costs.
    pub fn land(&mut self, world: &World<'_>, blocks: u8) {
        if blocks > 0 && !self.is_creative() {
            self.vitals
                .hurt(blocks.saturating_sub(world.blueprint().setting(Setting::SafeFall) as u8));
        }
    }

    pub(super) fn spot(&self) -> Spot {
        Spot { dimension: self.dimension(), pos: self.block() }
    }

    /// Whether it is somebody within so many blocks along both axes. On a server, most fail the first test.
    #[inline]
    pub(super) fn is_within(&self, blocks: u32, spot: Spot) -> bool {
        self.feet.x.abs_diff(spot.pos.x()) <= blocks
            && self.feet.z.abs_diff(spot.pos.z()) <= blocks
            && self.is_present()
            && self.dimension() == spot.dimension
    }

    /// Takes a creature's blow, unless one has just landed. So a pack is no deadlier than its members are quick.
    pub(super) fn take_blow(&mut self, damage: u8) {
        if self.grace == 0 {
            self.vitals.hurt(damage);
            self.grace = GRACE_PULSES;
        }
    }

    /// Whether creatures take notice of it.
    pub(super) const fn is_prey(&self) -> bool {
        self.is_alive() && !self.is_creative()
    }

    pub(super) fn revive(&mut self, tuning: Tuning) {
        let (dimension, home) = self.home();
        self.enter(dimension, Point::floor_centre(home));
        self.vitals = Vitals::fresh(tuning);
    }
}
