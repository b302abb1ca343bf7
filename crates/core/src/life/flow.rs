//! The job that works out one chunk's flow. The result follows from the saved blocks of 3 × 3 chunks
//! alone, so neither the budget nor the order of loading changes it, and none of it is saved.

use super::flood::{Flood, MOST_LIQUIDS};
use super::habitat::Habitat;
use super::scene::{FIND_UNITS, Scene, Spot};
use super::springs::{Cut, Spring};
use crate::edits::Layer;
use crate::{Block, CHUNK_COLUMNS, Face, LocalColumn};

/// The columns that are shown in one step, if none changes.
const QUIET_COLUMNS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    /// The springs are gathered from this column of the nine chunks on, at this one of its five steps.
    Gather(usize, u8),
    Spread,
    /// The chunk's columns from this one on are yet to be shown.
    Show(usize),
    /// The stone from this node on is yet to be saved.
    Harden(usize),
}

pub(super) struct Flow<'l> {
    flood: Flood<'l>,
    phase: Phase,
    slot: usize,
    /// The slots of the nine chunks, row by row, as far as they are there.
    near: [Option<u16>; 9],
    /// The liquid that is being spread: its row, plus [`MOST_LIQUIDS`] if it hardens.
    turn: usize,
    /// A bit for each liquid that has a spring, as far as is known.
    seen: u16,
}

impl<'l> Flow<'l> {
    pub fn new(flood: Flood<'l>) -> Self {
        Self { flood, phase: Phase::Idle, slot: 0, near: [None; 9], turn: 0, seen: 0 }
    }

    pub fn is_busy(&self) -> bool {
        self.phase != Phase::Idle
    }

    /// Takes a stirred chunk on, unless it is busy or not all springs around that are known yet.
    pub fn try_begin(&mut self, scene: &mut Scene<'_, '_, '_>, slot: usize) {
        if self.is_busy() {
            return;
        }
        let key = scene.state.habitats[slot].key;
        self.near = core::array::from_fn(|near| {
            let key = key.around(near as u8)?;
            scene.slot(key).map(|slot| slot as u16)
        });
        scene.budget.spend(9 * FIND_UNITS);
        let near = || self.near.iter().flatten().map(|&slot| &scene.state.habitats[slot.into()]);
        if !near().all(Habitat::is_checked) {
            return;
        }
        let is_dry = near().all(|habitat| habitat.springs.is_empty());
        scene.state.habitats[slot].set(Habitat::STIRRED, false);
        if !is_dry || !scene.parts.residency.pool.derived(slot).is_empty() {
            self.flood.begin(key);
            (self.slot, self.seen) = (slot, !0);
            self.phase = self.next_liquid(0);
            self.seen = 0;
            scene.budget.spend(4 * FIND_UNITS);
        }
    }

    fn next_liquid(&mut self, from: usize) -> Phase {
        let is_due = |&turn: &usize| {
            let row = turn % MOST_LIQUIDS;
            row < self.flood.liquids.len()
                && self.seen >> row & 1 != 0
                && self.flood.hardens(row) == (turn >= MOST_LIQUIDS)
        };
        (from..2 * MOST_LIQUIDS).find(is_due).map_or(Phase::Show(0), |turn| {
            self.turn = turn;
            Phase::Gather(0, 0)
        })
    }

    pub fn step(&mut self, scene: &mut Scene<'_, '_, '_>) {
        self.near.into_iter().flatten().for_each(|slot| scene.catch_up(slot.into()));
        let habitat = &scene.state.habitats[self.slot];
        // Whatever has stirred it again has queued it too.
        if habitat.is(Habitat::STIRRED)
            || !habitat.is(Habitat::ACTIVE)
            || !self.flood.is_for(habitat.key)
        {
            self.phase = Phase::Idle;
        }
        scene.budget.spend(FIND_UNITS);
        self.phase = match self.phase {
            Phase::Idle => Phase::Idle,
            Phase::Gather(column, step) => self.gather(scene, column, step),
            Phase::Spread if self.flood.spread(scene) => Phase::Spread,
            Phase::Spread => self.next_liquid(self.turn + 1),
            Phase::Show(from) => self.show(scene, from),
            Phase::Harden(from) => self.harden(scene, from),
        };
    }

    fn gather(&mut self, scene: &mut Scene<'_, '_, '_>, from: usize, step: u8) -> Phase {
        let (near, next_chunk) = (from / CHUNK_COLUMNS, (from / CHUNK_COLUMNS + 1) * CHUNK_COLUMNS);
        let Some(slot) = self.near.get(near) else { return Phase::Spread };
        let habitat = slot.map(|slot| &scene.state.habitats[slot.into()]);
        let Some((at, key)) =
            habitat.and_then(|it| Some((it.springs.first_from(from % CHUNK_COLUMNS)?, it.key)))
        else {
            return Phase::Gather(next_chunk, 0);
        };
        let column = near * CHUNK_COLUMNS + at.index();
        let spot =
            Spot::of(key, at).filter(|&spot| self.flood.distance(spot) <= self.flood.reach());
        match spot.map(|spot| self.gather_in(scene, spot, step)) {
            Some(true) if usize::from(step) < Face::HORIZONTAL.len() => {
                Phase::Gather(column, step + 1)
            }
            _ => Phase::Gather(column + 1, 0),
        }
    }

    /// Adds the springs within a column or on one of its sides, and says whether it is edited.
    #[inline(never)]
    fn gather_in(&mut self, scene: &mut Scene<'_, '_, '_>, spot: Spot, step: u8) -> bool {
        let (cut, near, traits) = (&mut Cut::new(spot), &mut [Block::AIR; _], scene.state.traits);
        if !cut.read(scene) {
            return false;
        }
        let side = step.checked_sub(1).map(|side| Face::HORIZONTAL[usize::from(side)]);
        let beside = side.and_then(|side| cut.read_beside(scene, side, near));
        let visit = &mut |spring: Spring| {
            let Some(row) = self.flood.row_of(spring.liquid) else { return };
            self.seen |= 1 << row;
            if row == self.turn % MOST_LIQUIDS {
                self.flood.add(scene, row, spring);
            }
        };
        match beside {
            Some(beside) => cut.each_spring_beside(traits, (beside, near), visit),
            None if side.is_none() => cut.each_spring(traits, visit),
            None => {}
        }
        true
    }

    fn show(&mut self, scene: &mut Scene<'_, '_, '_>, from: usize) -> Phase {
        let start = scene.budget.spent_units();
        for column in from..CHUNK_COLUMNS {
            let at = LocalColumn::from_index(column as u8);
            scene.show(self.slot, Layer::Flow, at, &self.flood.runs(at));
            scene.budget.spend(FIND_UNITS);
            if scene.budget.spent_units() - start >= 2 * FIND_UNITS * QUIET_COLUMNS as u32 {
                return Phase::Show(column + 1);
            }
        }
        // With a neighbour missing, lava may have come too far.
        let is_sure = self.near.iter().all(Option::is_some);
        if is_sure && scene.is_authority { Phase::Harden(0) } else { Phase::Idle }
    }

    /// Saves one stone. Without ample room it stays derived, and lasts only while both liquids do.
    fn harden(&mut self, scene: &mut Scene<'_, '_, '_>, from: usize) -> Phase {
        let Some((index, spot, stone)) =
            self.flood.next_stone(from).filter(|_| scene.has_ample_room())
        else {
            return Phase::Idle;
        };
        if !scene.try_change(self.slot, &mut |world| world.set_block(spot.pos, stone)) {
            return Phase::Idle;
        }
        // This edit changes no flow, so it need wake nothing.
        scene.parts.residency.pool.take_woken(self.slot);
        Phase::Harden(index + 1)
    }
}
