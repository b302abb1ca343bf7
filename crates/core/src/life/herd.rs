//! The pool of entities. Each lies in the list of its chunk.

use super::entity::{Body, Entity, EntityId};
use super::habitat::{Habitats, NOBODY};
use crate::item::{ItemId, ItemStack};
use crate::memory::{Memory, Shortage, words_of};
use crate::{BlockPos, Face, LocalColumn, LocalPos};
use bytemuck::{Pod, Zeroable};

/// A step begins on one of the clock's ticks, and lasts for a whole number of two.
const TICK_BITS: u32 = 4;

/// An entity in the pool.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mover {
    /// The slot of its chunk.
    slot: u16,
    /// The next entity of that chunk, or the next free one.
    next: u16,
    generation: u16,
    pub item: u16,
    started_ticks: u16,
    /// The steps that it means to take, two bits each from the lowest, under a bit that ends them.
    pub path: u16,
    column: u8,
    y: u8,
    from_y: u8,
    /// A horizontal [`Face`], plus [`Self::CAME`] if it left the block behind it.
    way: u8,
    duration: u8,
    /// A stack's count, or a creature's health.
    pub amount: u8,
    pub wear: u8,
    /// The steps for which a creature flees or rages, or an item stays out of reach.
    pub alarm: u8,
    /// The column, y and number of a saved one's memo. For a wild one, the lowest bytes of the x, y
    /// and z of its home.
    pub anchor: [u8; 3],
    flags: u8,
}

// With its memo, an entity takes 32 bytes.
const _: () = assert!(size_of::<Mover>() == 24);

impl Mover {
    const LIVE: u8 = 1;
    pub const CREATURE: u8 = 1 << 1;
    pub const SAVED: u8 = 1 << 2;
    /// A wild one that appeared in the dark, and has no home.
    pub const DARK_BORN: u8 = 1 << 3;
    /// The ground under it may have gone.
    pub const SHAKEN: u8 = 1 << 4;
    const CAME: u8 = 4;

    pub fn new(body: Body, flags: u8, anchor: [u8; 3]) -> Self {
        let flags = flags | Self::LIVE | Self::SHAKEN;
        let mut mover = Self { flags, anchor, way: Face::South as u8, ..Self::zeroed() };
        mover.set_body(body);
        mover
    }

    pub const fn is(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn set(&mut self, flag: u8, is_set: bool) {
        self.flags = self.flags & !flag | if is_set { flag } else { 0 };
    }

    pub const fn is_live(&self) -> bool {
        self.is(Self::LIVE)
    }

    /// Whether it comes from a spawn point that is still its own.
    pub const fn has_home(&self) -> bool {
        !self.is(Self::SAVED | Self::DARK_BORN)
    }

    pub const fn slot(&self) -> usize {
        self.slot as usize
    }

    pub const fn at(&self) -> LocalPos {
        LocalColumn::from_index(self.column).at(self.y)
    }

    pub fn facing(&self) -> Face {
        Face::HORIZONTAL[usize::from(self.way & 3)]
    }

    pub fn body(&self) -> Body {
        if self.is(Self::CREATURE) {
            Body::Creature { kind: ItemId(self.item), health: self.amount }
        } else {
            Body::Item(ItemStack::new(ItemId(self.item), self.amount).with_wear(self.wear))
        }
    }

    pub fn set_body(&mut self, body: Body) {
        self.set(Self::CREATURE, matches!(body, Body::Creature { .. }));
        (self.item, self.amount, self.wear) = match body {
            Body::Item(stack) => (stack.item().unwrap_or_default().0, stack.count(), stack.wear()),
            Body::Creature { kind, health } => (kind.0, health, 0),
        };
    }

    fn elapsed_ticks(&self, clock_ms: u64) -> u16 {
        ((clock_ms >> TICK_BITS) as u16).wrapping_sub(self.started_ticks)
    }

    /// Whether its step has ended, and it has something to decide.
    #[inline]
    pub fn is_due(&self, clock_ms: u64) -> bool {
        self.is(Self::CREATURE | Self::SHAKEN)
            && self.elapsed_ticks(clock_ms) >= 2 * u16::from(self.duration)
    }

    /// Stays where it is for so long.
    pub fn rest(&mut self, facing: Face, clock_ms: u64, duration_ms: u32) {
        debug_assert!(facing.axis() != 1);
        (self.from_y, self.way) = (self.y, facing as u8);
        self.started_ticks = (clock_ms >> TICK_BITS) as u16;
        self.duration = (duration_ms >> (TICK_BITS + 1)).min(u8::MAX.into()) as u8;
    }

    /// Has a rest that was just begun end at `to` instead, which lies ahead, above or below.
    pub fn head_for(&mut self, to: LocalPos) {
        self.way |= if to.column == self.at().column { 0 } else { Self::CAME };
        (self.column, self.y) = (to.column.index() as u8, to.y);
    }

    /// The anchor of a wild creature that comes from this block.
    pub const fn anchor_of(home: BlockPos) -> [u8; 3] {
        [home.x() as u8, home.y(), home.z() as u8]
    }

    /// A wild creature's home, given any block near it.
    pub fn home(&self, near: BlockPos) -> BlockPos {
        let [x, y, z] = self.anchor;
        let gap = |home: u8, near: i32| i32::from(home.wrapping_sub(near as u8) as i8);
        near.column().offset(gap(x, near.x()), gap(z, near.z())).unwrap_or(near.column()).at(y)
    }
}

pub(super) struct Herd<'l> {
    movers: &'l mut [Mover],
    first_free: u16,
    /// No place from here on has ever been used.
    end: usize,
    pub len: usize,
    /// How many are wild creatures, and how many of those appeared in the dark.
    pub wild: usize,
    pub dark_born: usize,
}

impl<'l> Herd<'l> {
    pub const fn words(capacity: u16) -> usize {
        words_of::<Mover>(capacity as usize)
    }

    pub fn new(memory: &mut Memory<'l>, capacity: u16) -> Result<Self, Shortage> {
        let movers = memory.take(capacity.into())?;
        Ok(Self { movers, first_free: NOBODY, end: 0, len: 0, wild: 0, dark_born: 0 })
    }

    pub const fn end(&self) -> usize {
        self.end
    }

    pub const fn is_full(&self) -> bool {
        self.len == self.movers.len()
    }

    pub fn id(&self, index: usize) -> EntityId {
        EntityId { index: index as u16, generation: self.movers[index].generation }
    }

    pub fn find(&self, id: EntityId) -> Option<usize> {
        let index = usize::from(id.index);
        (index < self.end && self[index].is_live() && self.id(index) == id).then_some(index)
    }

    /// The entities of a chunk's list, from its first on.
    pub fn list(&self, first: u16) -> impl Iterator<Item = usize> {
        let some = |index: u16| (index != NOBODY).then_some(usize::from(index));
        core::iter::successors(some(first), move |&index| some(self[index].next))
    }

    /// Lets `change` at each entity of a chunk's list.
    pub fn change_each(&mut self, mut next: u16, mut change: impl FnMut(&mut Mover)) {
        while let Some(mover) = self.movers.get_mut(next.into()..).and_then(<[_]>::first_mut) {
            change(mover);
            next = mover.next;
        }
    }

    fn count(&mut self, index: usize, by: isize) {
        let mover = &self.movers[index];
        let add = |count: usize, is_so: bool| count.wrapping_add_signed(by * isize::from(is_so));
        self.wild = add(self.wild, !mover.is(Mover::SAVED));
        self.dark_born = add(self.dark_born, mover.is(Mover::DARK_BORN));
        self.len = add(self.len, true);
    }

    /// There must be room.
    pub fn insert(
        &mut self,
        mover: Mover,
        slot: usize,
        at: LocalPos,
        habitats: &mut Habitats<'_>,
    ) -> usize {
        debug_assert!(!self.is_full());
        let (index, generation) = match self.movers[..self.end].get(usize::from(self.first_free)) {
            Some(free) => {
                (core::mem::replace(&mut self.first_free, free.next).into(), free.generation)
            }
            None => {
                self.end += 1;
                (self.end - 1, 0)
            }
        };
        let (column, generation) = (at.column.index() as u8, generation.wrapping_add(1));
        self.movers[index] = Mover { column, y: at.y, from_y: at.y, generation, ..mover };
        self.link(index, slot, habitats);
        self.count(index, 1);
        index
    }

    pub fn remove(&mut self, index: usize, habitats: &mut Habitats<'_>) {
        self.unlink(index, habitats);
        self.count(index, -1);
        self[index].flags = 0;
        self[index].next = core::mem::replace(&mut self.first_free, index as u16);
    }

    /// Notes that an entity has a memo, with this number at this block.
    pub fn set_saved(&mut self, index: usize, at: LocalPos, number: u8) {
        self.count(index, -1);
        self[index].flags = self[index].flags & !Mover::DARK_BORN | Mover::SAVED;
        self[index].anchor = [at.column.index() as u8, at.y, number];
        self.count(index, 1);
    }

    pub fn move_to_chunk(&mut self, index: usize, slot: usize, habitats: &mut Habitats<'_>) {
        if slot != self[index].slot() {
            self.unlink(index, habitats);
            self.link(index, slot, habitats);
        }
    }

    fn link(&mut self, index: usize, slot: usize, habitats: &mut Habitats<'_>) {
        self[index].slot = slot as u16;
        self[index].next = core::mem::replace(&mut habitats[slot].first, index as u16);
    }

    fn unlink(&mut self, index: usize, habitats: &mut Habitats<'_>) {
        let (first, next) = (&mut habitats[self[index].slot()].first, self[index].next);
        let before = self.list(*first).take_while(|&other| other != index).last();
        *before.map_or(first, |before| &mut self[before].next) = next;
    }

    /// The block that an entity is in.
    pub fn block(&self, index: usize, habitats: &Habitats<'_>) -> BlockPos {
        let (chunk, at) = (habitats[self[index].slot()].key.pos(), self[index].at());
        chunk.column(at.column).unwrap_or(chunk.corner()).at(at.y)
    }

    pub fn entity(&self, index: usize, habitats: &Habitats<'_>, clock_ms: u64) -> Entity {
        let (mover, to) = (&self[index], self.block(index, habitats));
        let [dx, _, dz] =
            if mover.way & Mover::CAME == 0 { [0; 3] } else { mover.facing().normal() };
        let elapsed_ticks = if mover.duration == 0 { 0 } else { mover.elapsed_ticks(clock_ms) };
        let started_ticks = (clock_ms >> TICK_BITS).saturating_sub(elapsed_ticks.into());
        Entity {
            id: self.id(index),
            dimension: habitats[mover.slot()].key.dimension(),
            body: mover.body(),
            from: to.column().offset(-dx, -dz).unwrap_or(to.column()).at(mover.from_y),
            to,
            facing: mover.facing(),
            started_ms: if mover.duration == 0 { 0 } else { started_ticks << TICK_BITS },
            duration_ms: u16::from(mover.duration) << (TICK_BITS + 1),
            is_wild: !mover.is(Mover::SAVED),
            is_alarmed: mover.is(Mover::CREATURE) && mover.alarm + 1 >= ALARM_STEPS,
        }
    }
}

/// The steps for which a creature that was hit flees or rages.
pub(super) const ALARM_STEPS: u8 = 12;

impl core::ops::Index<usize> for Herd<'_> {
    type Output = Mover;

    fn index(&self, index: usize) -> &Mover {
        &self.movers[index]
    }
}

impl core::ops::IndexMut<usize> for Herd<'_> {
    fn index_mut(&mut self, index: usize) -> &mut Mover {
        &mut self.movers[index]
    }
}
