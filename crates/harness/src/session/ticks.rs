//! Time passing: walking, loading and saving.

use super::{Game, NOWHERE};
use std::collections::BTreeSet;
use terrella::{
    Budget, ChunkState, ColumnPos, SaveError, World,
    terrain::{Cache, Generator},
};

pub const FRAME_MS: u32 = 16;
/// What a quarter of a Game Boy Advance frame has beyond the default budget.
const MAX_OVERSHOOT_UNITS: u32 = 280_896 / 4 / 100 - Budget::DEFAULT.units_left();
/// No job takes as long.
pub const MAX_TICKS: u32 = 100_000;

impl<'w> Game<'_, 'w> {
    /// Follows the world's commits. A call that can begin one saves the model as it is now.
    pub fn watch_commits(&mut self, may_begin: bool) {
        let before = std::mem::replace(&mut self.counters, self.world.counters());
        (self.was_saved, self.was_saving) = (self.world.is_saved(), self.world.is_saving());
        if self.counters.commits_begun != before.commits_begun {
            assert!(may_begin, "a commit began in the middle of a frame");
            self.session.attempts.push(self.model.clone());
        }
        if self.counters.commits != before.commits {
            self.finish_attempt();
        }
    }

    fn finish_attempt(&mut self) {
        let session = &mut *self.session;
        session.tally.count("commits finished");
        session.save.durable = Some(session.attempts.pop().expect("a commit was begun"));
        session.attempts.clear();
    }

    pub fn check_failure(&mut self, result: Result<(), SaveError>) {
        if let Err(error) = result {
            assert!(self.has_met_a_fault(), "on a sound medium, {error}");
            self.session.tally.add("faults survived", (!self.session.medium.is_off()).into());
        }
    }

    pub fn tick(&mut self, elapsed_ms: u32) {
        let (units, player) = (self.session.setup.tick_units, self.seat().at);
        let budget = &mut Budget::new(units);
        let result = self.world.tick(player, elapsed_ms, budget);
        self.model.clock_ms += u64::from(elapsed_ms);
        if !self.session.setup.generates {
            self.supply_all();
        }
        self.watch_commits(true);
        self.check_failure(result);
        let spent = budget.spent_units();
        // A generator that goes on retraces its cached steps first, which a tiny budget cannot hold.
        let floor_units =
            if self.session.setup.generates { Budget::DEFAULT.units_left() } else { 0 };
        let is_within =
            spent <= units.max(floor_units) + MAX_OVERSHOOT_UNITS || self.may_run_long();
        assert!(is_within, "a tick of {units} units took {spent}; {:?}", self.counters);
        assert!(self.world.centre().distance(player.chunk()) <= 1, "the player was left behind");
        self.regrow();
    }

    /// A generator with the small cache finishes a step that keeps evicting its own results.
    fn may_run_long(&self) -> bool {
        let (setup, atlases) = (self.session.setup, self.session.save.atlases.iter());
        let words =
            atlases.map(|atlas| Generator::workspace_words(&atlas.blueprint(), Cache::Large));
        setup.generates && (setup.config.generator_bytes as usize) < 4 * words.sum::<usize>()
    }

    pub fn tick_while(&mut self, most_ticks: u32, goes_on: impl Fn(&Self) -> bool) {
        let mut ticks = 0;
        while ticks < most_ticks && goes_on(self) && !self.session.medium.is_off() {
            self.tick(FRAME_MS);
            ticks += 1;
        }
        assert!(ticks < MAX_TICKS, "the world never comes to rest: {:?}", self.counters);
        self.session.tally.add("ticks", ticks.into());
    }

    pub fn step(&mut self, to: ColumnPos) {
        self.seat_mut().at = to;
        self.tick_while(1, |_| true);
        let counted = self.counters.resident + self.counters.queued + self.counters.not_loaded;
        // After a leap, the chunks that are left behind may stay for some ticks.
        let (counted, seen) = (counted as usize, self.sites_in_view().len());
        assert!(counted == seen || counted > seen && !self.world.is_loaded() || self.is_off());
    }

    pub fn is_off(&self) -> bool {
        self.session.medium.is_off()
    }

    pub fn settle(&mut self) {
        if !self.world.is_loaded() {
            self.wait_for_slow_chunks();
            self.tick_while(MAX_TICKS, |game| !game.world.is_loaded());
            self.check_view();
        }
        self.check_surroundings();
    }

    /// With a tiny budget and the small cache, one chunk can take 10,000 ticks, so each that is
    /// queued has the limit to itself.
    fn wait_for_slow_chunks(&mut self) {
        if self.may_run_long() && self.session.setup.tick_units < Budget::DEFAULT.units_left() {
            for _ in 0..self.counters.queued {
                let generated = self.counters.generated;
                let is_waiting =
                    |game: &Self| game.counters.generated == generated && !game.world.is_loaded();
                self.tick_while(MAX_TICKS, is_waiting);
            }
        }
    }

    fn check_view(&mut self) {
        let sites = if self.is_off() { BTreeSet::new() } else { self.sites_in_view() };
        for site @ (dimension, chunk) in sites {
            let touched = self.session.save.touched.get(&site);
            match self.world.dimension(dimension).unwrap().chunk_state(chunk) {
                ChunkState::Resident => {}
                ChunkState::NoRoom if touched.is_some() => {}
                ChunkState::Damaged if self.has_met_a_fault() => {}
                state => panic!("chunk {chunk} stays {state:?}"),
            }
            // A chunk is never shown without its edits.
            let columns = touched.into_iter().flatten().take(3).flat_map(|&at| chunk.column(at));
            columns.for_each(|column| self.check_column(dimension, column));
        }
    }

    pub fn pace(&mut self) {
        let home = self.seat().at;
        self.step(home);
        self.settle();
        let (centre, generated) = (self.world.centre(), self.counters.generated);
        for dx in [-3, 2, -1, 0, -3, 2] {
            if let Ok(to) = centre.corner().offset(dx, 0) {
                self.step(to);
            }
        }
        assert_eq!((self.world.centre(), self.counters.generated), (centre, generated));
        self.step(home);
    }

    pub fn save(&mut self, most_ticks: u16) {
        self.world.request_commit();
        self.tick_while(most_ticks.min(1).into(), |_| true);
        self.tick_while(most_ticks.into(), |game| game.world.is_saving());
    }

    /// Saves without a budget, and says whether that went well.
    pub fn save_now(&mut self, commit: fn(&mut World<'w>) -> Result<(), SaveError>) -> bool {
        // The commit under way ends first, and only then does the next one begin.
        let result = commit(&mut self.world);
        if self.was_saving && self.world.counters().commits != self.counters.commits {
            self.finish_attempt();
            self.counters.commits += 1;
        }
        self.watch_commits(true);
        self.check_failure(result);
        if result.is_ok() {
            self.assert_saved();
            let clock_ms = self.session.save.durable.as_ref().map_or(0, |model| model.clock_ms);
            assert!(clock_ms == self.model.clock_ms || self.model.may_lack_clock);
        }
        result.is_ok()
    }

    /// A world whose closing has failed is still whole, and closes once the medium works again.
    /// No room has leaked, so opening it anew finds no more.
    pub fn quit(&mut self) {
        if !self.save_now(World::close) && !self.is_off() && !self.session.medium.must_be_reopened()
        {
            self.session.medium.heal();
            self.check_records();
            assert!(self.save_now(World::close), "a world could not be closed at the second try");
            self.session.tally.count("closes tried again");
        }
        if self.world.is_saved() {
            let room_bytes = self.counters.room_bytes;
            assert!(room_bytes >= self.session.room_on_opening(), "{room_bytes:?} is too little");
        }
    }

    fn assert_saved(&self) {
        assert!(self.world.is_saved());
        let durable = self.session.save.durable.as_ref();
        let is_saved = durable.is_some_and(|model| model.equals_but_for_the_clock(&self.model));
        assert!(is_saved, "the world has changes that it thinks are saved");
    }

    /// The autosave alone must save everything, walking away must give all memory back, and what is
    /// due must regrow.
    pub fn calm_down(&mut self) {
        let regrowth = self.regrowth.take();
        self.note(9);
        self.settle();
        self.tick(u32::MAX);
        self.tick_while(MAX_TICKS, |game| !game.world.is_saved());
        self.assert_saved();
        for seat in 0..self.viewers.len() {
            self.turn(seat);
            self.step(NOWHERE);
        }
        self.settle();
        self.tick_while(2000, |game| game.counters.edits > 0);
        assert_eq!((self.counters.edits, self.counters.not_loaded), (0, 0));
        self.regrowth = regrowth;
        self.await_regrowth();
        self.save_now(World::close);
    }
}
