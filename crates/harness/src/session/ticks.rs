//! Time passing: walking, loading and saving.

use super::{Game, NOWHERE};
use terrella::{
    Budget, ChunkPos, ChunkState, ColumnPos, SaveError,
    terrain::{Cache, Generator},
};

const FRAME_MS: u32 = 16;
/// What a quarter of a Game Boy Advance frame has beyond the default budget.
const MAX_OVERSHOOT_UNITS: u32 = 280_896 / 4 / 100 - Budget::DEFAULT.units_left();
/// No job takes as long.
const MAX_TICKS: u32 = 1_000_000;

impl Game<'_, '_> {
    /// Follows the world's commits. A call that can begin one saves the model as it is now.
    pub fn watch_commits(&mut self, may_begin: bool) {
        let before = std::mem::replace(&mut self.counters, self.world.counters());
        let session = &mut *self.session;
        if self.counters.commits_begun != before.commits_begun {
            assert!(may_begin, "a commit began in the middle of a frame");
            session.attempts.push(self.model.clone());
        }
        if self.counters.commits != before.commits {
            session.tally.count("commits finished");
            session.durable = Some(session.attempts.pop().expect("a commit was begun"));
            session.attempts.clear();
        }
    }

    fn check_failure(&mut self, result: Result<(), SaveError>) {
        if let Err(error) = result {
            assert!(self.has_met_a_fault(), "on a sound medium, {error}");
            self.session.tally.add("faults survived", (!self.session.medium.is_off()).into());
        }
    }

    fn tick(&mut self) {
        let (units, player) = (self.session.setup.tick_units, self.session.player);
        let budget = &mut Budget::new(units);
        let result = self.world.tick(player, FRAME_MS, budget);
        if !self.session.setup.generates {
            self.session.atlas.supply(&mut self.world);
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
    }

    /// A generator with the small cache finishes a step that keeps evicting its own results.
    fn may_run_long(&self) -> bool {
        let setup = self.session.setup;
        let words = Generator::workspace_words(&self.session.atlas.blueprint(), Cache::Large);
        setup.generates && (setup.config.generator_bytes as usize) < size_of::<u32>() * words
    }

    pub fn tick_while(&mut self, most_ticks: u32, goes_on: impl Fn(&Self) -> bool) {
        let mut ticks = 0;
        while ticks < most_ticks && goes_on(self) && !self.session.medium.is_off() {
            self.tick();
            ticks += 1;
        }
        assert!(ticks < MAX_TICKS, "the world never comes to rest: {:?}", self.counters);
        self.session.tally.add("ticks", ticks.into());
    }

    fn square(&self) -> impl Iterator<Item = ChunkPos> + use<> {
        let (centre, radius) = (self.world.centre(), i32::from(self.world.radius()));
        (-radius..=radius)
            .flat_map(move |dz| (-radius..=radius).filter_map(move |dx| centre.offset(dx, dz).ok()))
    }

    pub fn step(&mut self, to: ColumnPos) {
        self.session.player = to;
        self.tick_while(1, |_| true);
        let counted = self.counters.resident + self.counters.queued + self.counters.not_loaded;
        // After a leap, the chunks that are left behind may stay for some ticks.
        assert!(self.session.medium.is_off() || counted as usize >= self.square().count());
    }

    pub fn settle(&mut self) {
        if self.world.is_loaded() && self.counters.generated > 0 {
            return;
        }
        self.tick_while(1, |_| true);
        self.tick_while(MAX_TICKS, |game| !game.world.is_loaded());
        for chunk in self.square().filter(|_| !self.session.medium.is_off()) {
            match self.world.chunk_state(chunk) {
                ChunkState::Resident => {}
                ChunkState::NoRoom if self.session.touched.contains_key(&chunk) => {}
                ChunkState::Damaged if self.has_met_a_fault() => {}
                state => panic!("chunk {chunk} stays {state:?}"),
            }
            // A chunk is never shown without its edits.
            let columns = self.session.touched.get(&chunk).into_iter().flatten();
            columns.take(3).flat_map(|&at| chunk.column(at)).for_each(|at| self.check_column(at));
        }
    }

    pub fn pace(&mut self) {
        let home = self.session.player;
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

    pub fn save_now(&mut self) {
        // The commit under way ends first, and only then does the next one begin.
        let (before, was_saving) = (self.counters, self.world.is_saving());
        let result = self.world.commit();
        let after = self.world.counters();
        if was_saving && after.commits != before.commits {
            self.session.tally.count("commits finished");
            self.session.durable = self.session.attempts.pop();
            self.session.attempts.clear();
            self.counters.commits += 1;
        }
        self.watch_commits(true);
        self.check_failure(result);
        if result.is_ok() {
            self.assert_saved();
        }
    }

    fn assert_saved(&self) {
        assert!(self.world.is_saved());
        let durable = self.session.durable.as_ref();
        assert!(durable == Some(&self.model), "the world has changes that it thinks are saved");
    }

    /// The autosave alone must save everything, and walking away must give all memory back.
    pub fn calm_down(&mut self) {
        self.note(9);
        self.settle();
        let result = self.world.tick(self.session.player, u32::MAX, &mut Budget::new(1));
        self.watch_commits(true);
        self.check_failure(result);
        self.tick_while(MAX_TICKS, |game| !game.world.is_saved());
        self.assert_saved();
        self.step(NOWHERE);
        self.settle();
        self.tick_while(200, |game| game.counters.edits > 0);
        assert_eq!((self.counters.edits, self.counters.not_loaded), (0, 0));
    }
}
