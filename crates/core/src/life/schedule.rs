//! Shares a tick's budget among the rules' jobs. Each takes its turn at going first.

use super::flow::Flow;
use super::habitat::{ColumnSet, Habitat};
use super::path::Pathfinder;
use super::scene::Scene;
use super::survivor::Survivor;
use super::{care, minds, spawn_points, timers, upkeep};

/// How many slots or entities are passed over in one unit.
const SKIPS_PER_UNIT: usize = 2;

/// A pass over some things, which goes on where the last budget ended.
#[derive(Clone, Copy, Default)]
struct Round {
    next: usize,
    left: usize,
}

impl Round {
    /// Has it pass over so many, from where it is.
    fn restart(&mut self, len: usize) {
        self.left = len;
    }

    #[inline]
    fn take(&mut self, len: usize, scene: &mut Scene<'_, '_, '_>) -> Option<usize> {
        self.left = self.left.min(len).checked_sub(1).filter(|_| !scene.budget.is_spent())?;
        self.next = if self.next + 1 < len { self.next + 1 } else { 0 };
        scene.budget.spend(u32::from(self.next.is_multiple_of(SKIPS_PER_UNIT)));
        Some(self.next)
    }
}

pub(super) struct Schedule<'l> {
    flow: Flow<'l>,
    pathfinder: Pathfinder<'l>,
    news: Round,
    /// Once a second each chunk is asked whether anything in it is due.
    review: Round,
    reviewed_seconds: Option<u32>,
    entities: Round,
    survivors: Round,
    first_job: u8,
    is_turn_of_flow: bool,
}

impl<'l> Schedule<'l> {
    const JOBS: u8 = 4;

    pub fn new(flow: Flow<'l>, pathfinder: Pathfinder<'l>) -> Self {
        let [news, review, entities, survivors] = [Round::default(); 4];
        Self {
            flow,
            pathfinder,
            news,
            review,
            reviewed_seconds: None,
            entities,
            survivors,
            first_job: 0,
            is_turn_of_flow: false,
        }
    }

    /// Whether it has looked at this second of the clock, and has no job under way.
    pub fn is_idle(&self, now: u32) -> bool {
        let is_up_to_date = self.reviewed_seconds == Some(now);
        is_up_to_date && self.news.left + self.review.left == 0 && !self.flow.is_busy()
    }

    pub fn run(&mut self, scene: &mut Scene<'_, '_, '_>, survivors: &mut [Survivor]) {
        self.first_job = (self.first_job + 1) % Self::JOBS;
        for job in (self.first_job..Self::JOBS).chain(0..self.first_job) {
            match job {
                _ if scene.budget.is_spent() => break,
                0 => self.follow_chunks(scene),
                1 => self.do_chores(scene),
                _ if !scene.is_authority => {}
                2 => self.move_entities(scene, survivors),
                _ => {
                    self.survivors.restart(survivors.len());
                    while let Some(index) = self.survivors.take(survivors.len(), scene) {
                        care::look_after(scene, survivors, index);
                    }
                }
            }
        }
        self.do_chores(scene);
    }

    fn follow_chunks(&mut self, scene: &mut Scene<'_, '_, '_>) {
        let slots = scene.parts.residency.pool.slot_end();
        if core::mem::take(&mut scene.parts.residency.pool.overlay().has_news) {
            self.news.restart(slots);
        }
        while let Some(slot) = self.news.take(slots, scene) {
            scene.catch_up(slot);
        }
        if self.review.left == 0 && self.reviewed_seconds.replace(scene.now) != Some(scene.now) {
            self.review.restart(slots);
        }
        while let Some(slot) = self.review.take(slots, scene) {
            scene.catch_up(slot);
            review(scene, slot);
        }
    }

    fn do_chores(&mut self, scene: &mut Scene<'_, '_, '_>) {
        while !scene.budget.is_spent() && (self.flow.is_busy() || !scene.state.habitats.is_idle()) {
            // The flow and the queue take turns, since a chunk in the queue may be waiting for the flow.
            self.is_turn_of_flow = !self.is_turn_of_flow;
            if self.is_turn_of_flow && self.flow.is_busy() {
                self.flow.step(scene);
            } else if let Some(slot) = scene.state.habitats.next_busy() {
                self.do_chore(scene, slot);
            }
        }
    }

    fn do_chore(&mut self, scene: &mut Scene<'_, '_, '_>, slot: usize) {
        scene.budget.spend(4);
        scene.catch_up(slot);
        match &scene.state.habitats[slot] {
            habitat if !habitat.is_checked() => upkeep::check_next(scene, slot),
            habitat if !habitat.untended.is_empty() => timers::tend_next(scene, slot),
            habitat if habitat.wants_listing() => spawn_points::list_some(scene, slot),
            habitat if habitat.is(Habitat::STIRRED) => self.flow.try_begin(scene, slot),
            _ => return,
        }
        scene.state.habitats.busy(slot);
    }

    fn move_entities(&mut self, scene: &mut Scene<'_, '_, '_>, survivors: &mut [Survivor]) {
        let (end, clock_ms) = (scene.state.herd.end(), scene.parts.clock_ms);
        self.entities.restart(end);
        while let Some(index) = self.entities.take(end, scene) {
            let was_searching = self.pathfinder.is_busy();
            if scene.state.herd[index].is_due(clock_ms) {
                scene.catch_up(scene.state.herd[index].slot());
                if scene.state.herd[index].is_live() {
                    minds::think(scene, &mut self.pathfinder, survivors, index);
                }
            }
            // A short search ends at once. A long one goes on after the others have had their turn.
            if !was_searching {
                self.search(scene, 24);
            }
        }
        self.search(scene, usize::MAX);
    }

    #[inline]
    fn search(&mut self, scene: &mut Scene<'_, '_, '_>, mut steps: usize) {
        while self.pathfinder.is_busy() && steps > 0 && !scene.budget.is_spent() {
            self.pathfinder.step(scene);
            steps -= 1;
        }
    }
}

fn review(scene: &mut Scene<'_, '_, '_>, slot: usize) {
    if !scene.state.habitats[slot].is(Habitat::ACTIVE) {
        return;
    }
    scene.review_distance(slot);
    if scene.state.habitats[slot].is(Habitat::CROWDED_OUT) && !scene.state.herd.is_full() {
        scene.state.habitats.busy(slot).set(Habitat::CROWDED_OUT, false);
    }
    if scene.state.habitats[slot].due_seconds <= scene.now {
        let habitat = scene.state.habitats.busy(slot);
        (habitat.due_seconds, habitat.untended) = (u32::MAX, ColumnSet::ALL);
        if habitat.is(Habitat::STALLED) {
            habitat.unchecked = ColumnSet::ALL;
            habitat.set(Habitat::STALLED, false);
            habitat.set(Habitat::STIRRED, true);
        }
    }
}
