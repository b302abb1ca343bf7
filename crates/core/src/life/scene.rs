//! A world with the state of its rules, as one job sees them. It follows chunks as they come, change
//! and go.

use super::config::{LifeConfig, Tuning};
use super::habitat::{ColumnSet, Habitat, Habitats, NOBODY};
use super::herd::{Herd, Mover};
use super::traits::TraitTable;
use crate::area::Area;
use crate::blueprint::Rules;
use crate::chunk::FEATURE_REACH;
use crate::chunk_map::ChunkKey;
use crate::edits::{Edit, Layer};
use crate::event::{Notice, Subject};
use crate::hash::Key;
use crate::transaction::Parts;
use crate::{
    Block, BlockPos, Budget, ChunkView, DimensionId, EditError, LocalColumn, Transaction, World,
};

/// What reading a few blocks of a column costs.
pub(super) const READ_UNITS: u32 = 45;
/// What a transaction of one or two steps costs.
pub(super) const CHANGE_UNITS: u32 = 350;
/// What finding a chunk, or something among its edits, costs.
pub(super) const FIND_UNITS: u32 = 5;
/// How many runs of the overlay move in one unit.
const MOVED_RUNS_PER_UNIT: usize = 2;
/// No flow that reaches a chunk depends on a block that is farther from it.
const FLOW_REACH: i32 = 15;
/// After a refusal, a chunk is left alone for so long.
const RETRY_SECONDS: u32 = 10;

pub(super) type Change<'c, 'a> =
    &'c mut dyn FnMut(&mut Transaction<'_, 'a>) -> Result<(), EditError>;

/// A block of any dimension.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub dimension: DimensionId,
    pub pos: BlockPos,
}

impl Spot {
    /// The foot of one of a chunk's columns, unless that lies beyond the world's edge.
    pub fn of(key: ChunkKey, at: LocalColumn) -> Option<Self> {
        Some(Self { dimension: key.dimension(), pos: key.pos().column(at).ok()?.at(0) })
    }

    pub const fn key(self) -> ChunkKey {
        ChunkKey::new(self.dimension, self.pos.chunk())
    }

    pub const fn at(self, y: u8) -> Self {
        Self { pos: self.pos.column().at(y), ..self }
    }

    pub fn offset(self, [dx, dy, dz]: [i32; 3]) -> Option<Self> {
        Some(Self { pos: self.pos.offset(dx, dy, dz).ok()?, ..self })
    }
}

/// What the rules keep between calls, apart from the jobs under way.
pub(super) struct State<'l> {
    pub config: LifeConfig,
    pub tuning: Tuning,
    pub traits: TraitTable<'l>,
    pub habitats: Habitats<'l>,
    pub herd: Herd<'l>,
    pub dice: Key,
    /// The viewer that was last found to hold a chunk.
    pub last_viewer: u16,
}

pub(super) struct Scene<'s, 'l, 'a> {
    pub parts: &'s mut Parts<'a>,
    pub state: &'s mut State<'l>,
    pub budget: &'s mut Budget,
    pub rules: Rules<'a>,
    /// The clock in whole seconds.
    pub now: u32,
    /// Whether the rules may change the world, or only derive blocks.
    pub is_authority: bool,
}

impl<'l> State<'l> {
    /// It is `None` for a world of another size than the one that it was made for.
    pub fn scene<'s, 'a>(
        &'s mut self,
        world: &'s mut World<'a>,
        budget: &'s mut Budget,
        is_authority: bool,
    ) -> Option<Scene<'s, 'l, 'a>> {
        let (rules, parts) = (world.blueprint().rules(), &mut world.parts);
        let (now, is_own) =
            (parts.clock_seconds(), parts.residency.pool.capacity() == self.habitats.len());
        is_own.then_some(Scene { parts, state: self, budget, rules, now, is_authority })
    }
}

/// Writes a column's blocks from `from` up as they are saved, without any that are derived.
pub(super) fn read_saved(view: &ChunkView<'_>, from: BlockPos, out: &mut [Block]) {
    view.fill_unedited(from.local(), out);
    view.edits.overlay(from.local().column, from.y(), out);
}

impl<'a> Scene<'_, '_, 'a> {
    pub fn view(&self, key: ChunkKey) -> Option<ChunkView<'_>> {
        self.parts.view(key.dimension()).chunk(key.pos())
    }

    /// Reads a column from a block up, with what is derived, if its chunk is resident.
    pub fn read(&mut self, from: Spot, out: &mut [Block]) -> Option<()> {
        self.budget.spend(READ_UNITS + out.len() as u32 / 4);
        self.view(from.key()).map(|view| view.fill_span(from.pos.local(), out))
    }

    /// The same without what is derived.
    pub fn read_saved(&mut self, from: Spot, out: &mut [Block]) -> Option<()> {
        self.budget.spend(READ_UNITS + out.len() as u32 / 4);
        self.view(from.key()).map(|view| read_saved(&view, from.pos, out))
    }

    pub fn height(&self, dimension: DimensionId) -> usize {
        self.parts.dimensions.get(dimension).palette.height().blocks()
    }

    /// 32 random bits that follow from the seed, the clock and a number.
    pub fn roll(&self, number: usize) -> u32 {
        self.state.dice.hash2(number as i32, self.parts.clock_ms as i32)
    }

    pub fn change(
        &mut self,
        dimension: DimensionId,
        change: Change<'_, 'a>,
    ) -> Result<(), EditError> {
        debug_assert!(self.is_authority);
        self.budget.spend(CHANGE_UNITS);
        Transaction::run(self.parts, dimension, change)
    }

    /// Makes a change that the rules call for. If it is refused, they look at the chunk again later.
    pub fn try_change(&mut self, slot: usize, change: Change<'_, 'a>) -> bool {
        let is_done = self.change(self.state.habitats[slot].key.dimension(), change).is_ok();
        if !is_done {
            self.stall(slot);
        }
        is_done
    }

    pub fn stall(&mut self, slot: usize) {
        self.state.habitats[slot].set(Habitat::STALLED, true);
        self.expect(slot, self.now + RETRY_SECONDS);
    }

    /// Notes that something in a chunk is due at this second.
    pub fn expect(&mut self, slot: usize, due_seconds: u32) {
        let due = &mut self.state.habitats[slot].due_seconds;
        *due = due_seconds.min(*due);
    }

    /// Whether a quarter of the medium is free. What the rules build by themselves stays out of that.
    pub fn has_ample_room(&self) -> bool {
        let capacity = self.parts.disk.as_ref().map_or(0, |disk| disk.store.capacity_bytes());
        self.parts.ledger.room_for_edits() >= capacity / 4
    }

    /// The slot of a chunk that the rules have taken in.
    pub fn known_slot(&self, key: ChunkKey) -> Option<usize> {
        let pool = &self.parts.residency.pool;
        pool.slot(key).filter(|&slot| pool.is_known(slot))
    }

    /// The slot of a resident chunk, which is taken in now if it has not been yet.
    pub fn slot(&mut self, key: ChunkKey) -> Option<usize> {
        let slot = self.parts.residency.pool.slot(key)?;
        self.catch_up(slot);
        self.state.habitats[slot].is(Habitat::ACTIVE).then_some(slot)
    }

    /// The same for a chunk whose entities are in the pool.
    pub fn awake_slot(&mut self, key: ChunkKey) -> Option<usize> {
        self.slot(key).filter(|&slot| self.state.habitats[slot].is(Habitat::AWAKE))
    }

    /// Where an entity is.
    pub fn spot(&self, index: usize) -> Spot {
        let State { herd, habitats, .. } = &*self.state;
        Spot {
            dimension: habitats[herd[index].slot()].key.dimension(),
            pos: herd.block(index, habitats),
        }
    }

    /// Follows what has happened to one slot of the pool of chunks.
    #[inline]
    pub fn catch_up(&mut self, slot: usize) {
        let pool = &mut self.parts.residency.pool;
        if !pool.is_known(slot) {
            self.exchange(slot);
        } else if let Some(area) = pool.take_woken(slot) {
            self.wake(slot, area);
        }
    }

    /// Lets the chunk that was in a slot go, and takes in the one that is there now.
    #[inline(never)]
    fn exchange(&mut self, slot: usize) {
        let key = self.parts.residency.pool.resident_key(slot);
        if self.state.habitats[slot].is(Habitat::ACTIVE) {
            self.set_awake(slot, false);
            let moved = self.parts.residency.pool.overlay().clear(slot);
            self.stir_around(self.state.habitats[slot].key, Area::WHOLE);
            self.budget.spend(2 * FIND_UNITS + (moved / MOVED_RUNS_PER_UNIT) as u32);
        } else if key.is_none() {
            return;
        }
        self.state.habitats.reset(slot, key);
        if key.is_some() {
            self.parts.residency.pool.set_known(slot, true);
            self.review_distance(slot);
            self.wake(slot, Area::WHOLE);
        }
    }

    /// Lets a chunk's entities into the pool or out of it, by its distance from the viewers.
    pub fn review_distance(&mut self, slot: usize) {
        let (key, radius) = (self.state.habitats[slot].key, self.state.config.radius);
        let is_near = radius == u8::MAX
            || self.parts.residency.is_near_a_viewer(
                key,
                radius.into(),
                &mut self.state.last_viewer,
            );
        self.set_awake(slot, is_near && self.is_authority);
        self.budget.spend(FIND_UNITS);
    }

    fn set_awake(&mut self, slot: usize, is_awake: bool) {
        if is_awake && !self.state.habitats[slot].is(Habitat::AWAKE) {
            self.state.habitats.busy(slot).unlisted = ColumnSet::ALL;
        }
        self.state.habitats[slot].set(Habitat::AWAKE, is_awake);
        while !is_awake && self.state.habitats[slot].first != NOBODY {
            self.dismiss(self.state.habitats[slot].first.into());
        }
    }

    /// Takes an entity out of the pool, and not out of the world. A wild one is at its home again.
    pub fn dismiss(&mut self, index: usize) {
        let (mover, spot) = (self.state.herd[index], self.spot(index));
        let home = Spot { pos: mover.home(spot.pos), ..spot };
        if mover.has_home()
            && let Some(slot) = self.known_slot(home.key())
        {
            self.state.habitats.busy(slot).unlisted.set(home.pos.local().column, true);
        }
        self.state.herd.remove(index, &mut self.state.habitats);
        self.budget.spend(FIND_UNITS);
    }

    /// Visits the chunks within `reach` of some columns that the rules know, with their columns in reach.
    fn each_near(
        &mut self,
        key: ChunkKey,
        area: Area,
        reach: i32,
        visit: fn(&mut Self, usize, Area),
    ) {
        let (low, high) = (area.low(), area.high());
        let clip = |low: u8, high: u8, step: i32| {
            let [low, high] =
                [i32::from(low) - reach, i32::from(high) + reach].map(|at| at - 16 * step);
            (low < 16 && high >= 0).then_some([low.max(0), high.min(15)])
        };
        for (dx, dz) in (0..9).map(|near| (near % 3 - 1, near / 3 - 1)) {
            if let Some((xs, zs)) = clip(low.x(), high.x(), dx).zip(clip(low.z(), high.z(), dz))
                && let Some(slot) = key.offset(dx, dz).and_then(|near| self.known_slot(near))
            {
                let [low, high] =
                    [0, 1].map(|end| Area::of(LocalColumn::wrapping(xs[end], zs[end])));
                self.budget.spend(2 * FIND_UNITS);
                visit(self, slot, low.union(high));
            }
        }
    }

    /// Has all that may depend on some columns looked at again.
    #[inline(never)]
    fn wake(&mut self, slot: usize, area: Area) {
        let State { herd, habitats, .. } = &mut *self.state;
        let key = habitats[slot].key;
        herd.change_each(habitats[slot].first, |mover| {
            mover.set(Mover::SHAKEN, mover.is(Mover::SHAKEN) || area.contains(mover.at().column));
        });
        self.each_near(key, area, FEATURE_REACH, |scene, slot, area| {
            let habitat = &scene.state.habitats[slot];
            // Untouched land is at rest, whatever it looks like.
            if !scene.parts.edits.edits_of(habitat.key).is_empty()
                || !habitat.springs.is_empty()
                || !scene.parts.residency.pool.derived(slot).is_empty()
            {
                scene.state.habitats.busy(slot).unchecked.insert_area(area);
            }
        });
        self.stir_around(key, area);
    }

    /// Has the flow worked out again wherever these columns may matter to it.
    pub fn stir_around(&mut self, key: ChunkKey, area: Area) {
        if self.state.habitats.springy > 0 || !self.parts.residency.pool.overlay().is_empty() {
            self.each_near(key, area, FLOW_REACH, |scene, slot, _| {
                scene.state.habitats.busy(slot).set(Habitat::STIRRED, true);
            });
        }
    }

    /// Gives a column these derived runs in one layer, and tells the game if they are new.
    pub fn show(&mut self, slot: usize, layer: Layer, at: LocalColumn, new: &[Edit]) {
        let Parts { residency, events, .. } = &mut *self.parts;
        let derived = residency.pool.derived(slot);
        let places = derived.find(layer, at);
        let old = &derived.runs()[places.clone()];
        self.budget.spend(FIND_UNITS);
        if old != new {
            let ys = old.iter().chain(new).map(|run| run.derived_ys().into_inner());
            let (low, high) = ys.fold((u8::MAX, 0), |all, ys| (all.0.min(ys.0), all.1.max(ys.1)));
            let moved = residency.pool.overlay().splice(slot, places, new);
            let key = self.state.habitats[slot].key;
            residency.touch(key, Area::of(at));
            events.push(key, Notice::new(Subject::Blocks, Area::of(at), low..=high));
            self.budget.spend(6 * FIND_UNITS + (moved / MOVED_RUNS_PER_UNIT) as u32);
        }
    }
}
