//! The interpreter of actions: one player's life with one save, across power cuts and updates.

mod edits;
mod inspect;
mod items;
mod ticks;

use crate::{
    Action, Release, Setup, Tally,
    media::FaultyMedium,
    model::{Atlas, INVENTORY, Model, Slots},
    release::Glossary,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};
use terrella::{ChunkPos, ColumnPos, Counters, EditError, LocalColumn, OpenError, World};

/// The record that counts how often the records have been migrated.
const MIGRATIONS: u8 = 2;

/// A place that no player comes near.
const NOWHERE: ColumnPos = match ColumnPos::new(-555_555, 777_777) {
    Ok(place) => place,
    Err(_) => unreachable!(),
};

/// A save, and what it is allowed to hold.
#[derive(Clone)]
pub struct Session {
    setup: Setup,
    medium: FaultyMedium,
    release: Release,
    player: ColumnPos,
    atlas: Rc<Atlas>,
    /// The last commit that is known to have finished, if any.
    durable: Option<Model>,
    /// The commits begun since then. A restart may find any one of them instead.
    attempts: Vec<Model>,
    /// Every column that an action has ever aimed at.
    touched: BTreeMap<ChunkPos, BTreeSet<LocalColumn>>,
    /// The chunks of those since the last restart.
    recent: BTreeSet<ChunkPos>,
    tally: Tally,
}

/// A session while the power is on.
struct Game<'s, 'w> {
    session: &'s mut Session,
    world: World<'w>,
    glossary: Glossary,
    /// What the world must show now.
    model: Model,
    /// The inventory, with the game's ids.
    slots: Slots,
    counters: Counters,
    faults_at_start: u64,
}

impl Session {
    /// A session that has not begun. It starts from the setup's save, or from a new medium.
    pub fn new(setup: Setup) -> Self {
        let mut session = Self {
            setup,
            medium: FaultyMedium::new(setup.hardware, setup.seed.0 as u64),
            release: setup.release,
            player: ColumnPos::ORIGIN,
            atlas: Rc::new(Atlas::new(setup.seed, setup.release.blueprint())),
            durable: None,
            attempts: Vec::new(),
            touched: BTreeMap::new(),
            recent: BTreeSet::new(),
            tally: Tally::default(),
        };
        if let Some(image) = setup.image {
            session.adopt(image);
        }
        session
    }

    /// The same session on a copy of its medium.
    #[must_use]
    pub fn fork(&self, seed: u64) -> Self {
        Self { medium: self.medium.fork(seed), ..self.clone() }
    }

    /// Its medium.
    pub fn medium(&self) -> &FaultyMedium {
        &self.medium
    }

    /// What has happened so far.
    pub fn tally(&self) -> Tally {
        let (mut tally, wear) = (self.tally.clone(), self.medium.wear());
        tally.add("bytes written", wear.written_bytes);
        tally
    }

    /// Switches on, carries out the actions and pulls the plug. After each restart, the save must
    /// be exactly the last finished commit or one that was interrupted.
    pub fn play(&mut self, actions: impl IntoIterator<Item = Action>) {
        let mut actions = actions.into_iter().peekable();
        while actions.peek().is_some() {
            self.run(|game| while actions.next().is_some_and(|action| game.act(action)) {});
        }
    }

    /// Plays without faults, in which everything must come to rest, and checks the whole save.
    pub fn calm_down(&mut self) {
        self.run(|game| game.calm_down());
        self.inspect_everything();
    }

    /// One spell with the power on.
    fn run(&mut self, play: impl FnOnce(&mut Game)) {
        let (Setup { config, seed, .. }, blueprint) = (self.setup, self.release.blueprint());
        let (mut memory, mut medium) = (vec![0xA5A5_A5A5; config.words()], self.medium.clone());
        let faults_at_start = medium.faults();
        if self.durable.is_none() && self.atlas.blueprint() != blueprint {
            self.atlas = Rc::new(Atlas::new(seed, blueprint));
        }
        match World::open_or_create(&mut memory, &config, seed, blueprint, &mut medium) {
            Ok(mut world) => {
                world.set_generating(self.setup.generates);
                self.tally.add("unfinished commits reported", world.dropped_commit().into());
                let mut slots = Slots::default();
                world.inventory(INVENTORY, &mut slots);
                let (glossary, counters) = (Glossary::of(&world), world.counters());
                let model = self.durable.clone().unwrap_or_default();
                let session = &mut *self;
                let mut game =
                    Game { session, world, glossary, model, slots, counters, faults_at_start };
                game.migrate_records();
                play(&mut game);
            }
            Err(OpenError::Store(_)) if self.medium.faults() > faults_at_start => {}
            Err(error) => panic!("the save does not open: {error}"),
        }
        self.tally.count(if self.medium.is_off() { Tally::POWER_CUTS } else { "other restarts" });
        self.medium.restart();
        self.find_commit();
    }

    fn touch(&mut self, column: ColumnPos) {
        self.touched.entry(column.chunk()).or_default().insert(column.local());
        self.recent.insert(column.chunk());
    }
}

impl Game<'_, '_> {
    /// Carries out one action, and says whether the game is still running.
    fn act(&mut self, action: Action) -> bool {
        self.session.tally.count("actions");
        match action {
            Action::Step(to) => self.step(to),
            Action::Wait(ticks) => self.tick_while(ticks.into(), |_| true),
            Action::Settle => self.settle(),
            Action::Pace => self.pace(),
            Action::Set(aim, block) => self.fill(aim, block, 1),
            Action::Fill(aim, block, side) => self.fill(aim, block, side),
            Action::Undo(aim) => self.undo(aim),
            Action::Fell(choice) => self.fell(choice),
            Action::Dig(aim) => self.dig(aim),
            Action::Place(aim, slot) => self.place(aim, slot),
            Action::Find(item, count) => self.find(item, count),
            Action::Craft(recipe) => self.craft(recipe),
            Action::Stow(aim, slot, count) => self.use_chest(aim, slot, count, true),
            Action::Fetch(aim, slot, count) => self.use_chest(aim, slot, count, false),
            Action::Write(aim, letters) => self.write(aim, letters),
            Action::Note(bytes) => self.note(bytes),
            Action::Save(ticks) => self.save(ticks),
            Action::SaveNow => self.save_now(),
            Action::Arm(fault, after) => self.session.medium.arm(fault, after),
            Action::Heal => self.session.medium.heal(),
            Action::Rot(offset, bits) => self.session.rot(offset, bits),
            Action::Restart => return false,
            Action::Update => {
                self.session.tally.count("game updates");
                self.session.release.updates += 1;
                return false;
            }
        }
        // After a failed sync a game can play on for a while, but must open its save again to save.
        let gives_up = self.session.medium.has_sync_failed() && matches!(action, Action::SaveNow);
        !self.session.medium.is_off() && !gives_up
    }

    /// Each release changes the records in a way that shows if it is done twice or by halves.
    fn migrate_records(&mut self) {
        let version = self.session.release.updates;
        let next = |count: Option<&[u8]>| [count.map_or(0, |count| count[0].wrapping_add(1))];
        let has_records = self.world.records().iter().next().is_some();
        let result = self.world.update_records(version, &mut |old, new| {
            new.set(MIGRATIONS, &next(old.get(MIGRATIONS)))
        });
        if self.is_accepted(result, None) && self.model.records_version != version {
            if has_records {
                let count = next(self.model.records.get(&MIGRATIONS).map(Vec::as_slice));
                self.model.records.insert(MIGRATIONS, count.into());
            }
            self.model.records_version = version;
        }
        self.check_records();
    }

    fn has_met_a_fault(&self) -> bool {
        self.session.medium.faults() > self.faults_at_start
    }

    /// Whether an edit went through. The rules refuse it with `refusal`, or else only a shortage or
    /// a fault may.
    fn is_accepted(&mut self, result: Result<(), EditError>, refusal: Option<EditError>) -> bool {
        /// More than any one action takes.
        const AMPLE_BYTES: u32 = 400;
        self.watch_commits(false);
        let event = match result {
            _ if result.err() == refusal => {
                if result.is_ok() {
                    "edits accepted"
                } else {
                    "edits refused by the rules"
                }
            }
            Err(EditError::MediumFull) if self.counters.room_bytes < Some(AMPLE_BYTES) => {
                "edits refused on a full medium"
            }
            Err(EditError::MemoryFull) if self.is_short_of_memory() => {
                "edits refused in full memory"
            }
            Err(EditError::Save(_)) if self.has_met_a_fault() => "edits refused after a fault",
            _ => panic!("an edit gave {result:?}, and not {refusal:?}; {:?}", self.counters),
        };
        self.session.tally.count(event);
        result.is_ok()
    }

    /// Whether the edits in memory, or the chunks that may hold some, are near their limit.
    fn is_short_of_memory(&self) -> bool {
        let Session { touched, setup, .. } = &*self.session;
        self.counters.edit_room < 2 * terrella::CHEST_SLOTS as u32
            || touched.len() as u32 + 4 >= setup.config.edited_chunks
    }

    fn check_records(&self) {
        if let Err(difference) = self.model.compare_records(&self.world, &self.glossary) {
            panic!("during play, {difference}");
        }
    }

    fn check_column(&self, column: ColumnPos) {
        let (world, chunk) = ((&self.world, &self.glossary), column.chunk());
        if self.world.is_resident(chunk)
            && let Err(difference) =
                self.model.compare_columns(world, &self.session.atlas, chunk, [column.local()])
        {
            panic!("during play, {difference}");
        }
    }
}
