//! A session while the power is on, and the verdict on each edit.

use super::{Session, edits::Deed, events::Watcher};
use crate::{
    Action,
    model::{Atlas, Bag, INVENTORY, Land, Model},
    release::Glossary,
};
use std::rc::Rc;
use terrella::{
    CHEST_SLOTS, ColumnPos, Counters, DimensionId, EditError, Regrowth, ViewerId, World,
};

/// The record that counts how often the records have been migrated.
const MIGRATIONS: u8 = 2;
/// With this much room, a medium has taken the clock.
const CLOCK_ROOM_BYTES: u32 = 32;

/// More than a change takes of the medium and of memory.
#[derive(Clone, Copy)]
pub struct Ample {
    bytes: u32,
    edits: u32,
    lists: u32,
}

impl Ample {
    /// For one block or record.
    pub const SMALL: Self = Self { bytes: 400, edits: 2 * CHEST_SLOTS as u32, lists: 4 };
    /// For a batch, a box, or what has to load chunks first.
    pub const LARGE: Self = Self { bytes: 2500, edits: 800, lists: 12 };
}

pub struct Game<'s, 'w> {
    pub session: &'s mut Session,
    pub world: World<'w>,
    pub glossary: Glossary,
    /// What the world must show now.
    pub model: Model,
    /// The inventory, with the game's ids.
    pub slots: Bag,
    /// These three are as they were after the last call.
    pub counters: Counters,
    pub was_saved: bool,
    pub was_saving: bool,
    /// One for each seat.
    pub viewers: Vec<ViewerId>,
    /// The first looks after every action, and the second only now and then.
    pub watchers: Vec<Watcher>,
    pub regrowth: Option<Regrowth>,
    /// The changes of the batch that is being put together.
    pub batch: Option<Vec<Deed>>,
    faults_at_start: u64,
}

impl<'s, 'w> Game<'s, 'w> {
    pub fn new(session: &'s mut Session, mut world: World<'w>, faults_at_start: u64) -> Self {
        world.set_generating(session.setup.generates);
        session.tally.add("unfinished commits reported", world.dropped_commit().into());
        let (mut slots, counters) = (Bag::default(), world.counters());
        world.inventory(INVENTORY, &mut slots);
        let mut model = session.save.durable.clone().unwrap_or_default();
        assert!(model.allows_clock(world.clock_ms()));
        model.clock_ms = world.clock_ms();
        model.may_lack_clock = model.clock_ms == 0 && counters.room_bytes < Some(CLOCK_ROOM_BYTES);
        let mut game = Self {
            glossary: Glossary::of(&world),
            was_saved: world.is_saved(),
            was_saving: false,
            viewers: Vec::new(),
            watchers: (0..2).flat_map(|_| Watcher::new(&world, &model)).collect(),
            // Only events tell the model when a feature is back.
            regrowth: world.events().map(|_| Regrowth::new()),
            batch: None,
            session,
            world,
            model,
            slots,
            counters,
            faults_at_start,
        };
        game.take_seats();
        game.migrate_records();
        game
    }

    /// Carries out one action, and says whether the game is still running.
    pub fn act(&mut self, action: Action) -> bool {
        self.session.tally.count("actions");
        match action {
            Action::Step(to) => self.step(to),
            Action::Wait(ticks) => self.tick_while(ticks.into(), |_| true),
            Action::Sleep(seconds) => self.tick(1000 * u32::from(seconds)),
            Action::Settle => self.settle(),
            Action::Pace => self.pace(),
            Action::Join(radius) => self.join(radius),
            Action::Leave => self.leave(),
            Action::Turn(seat) => self.turn(seat.into()),
            Action::Zoom(radius) => self.zoom(radius),
            Action::Portal => self.portal(),
            Action::Look => self.watch_events(1),
            Action::Begin => self.batch = Some(Vec::new()),
            Action::End(ending) => self.end_batch(ending),
            Action::Set(aim, block) => self.set(aim, block),
            Action::Relight(place, aim, block) => self.relight(place, aim, block),
            Action::Fill(aim, block, side) => self.fill(aim, block, side),
            Action::Top(aim, block) => self.set_tile(aim, block, true),
            Action::Object(aim, block) => self.set_tile(aim, block, false),
            Action::Undo(aim) => self.undo(aim),
            Action::Fell(choice) => self.fell(choice, None),
            Action::Harvest(choice, seconds) => self.fell(choice, Some(seconds.into())),
            Action::Restore(choice) => self.restore(choice),
            Action::Reset(choice) => self.reset(choice),
            Action::Jot(place, id, bytes) => self.jot(place, id, bytes),
            Action::Recall(choice) => self.recall(choice),
            Action::Dig(aim) => self.dig(aim),
            Action::Place(aim, slot) => self.place(aim, slot),
            Action::Swing(aim) => self.swing(aim),
            Action::Find(item, count) => self.find(item, count),
            Action::Craft(recipe) => self.craft(recipe),
            Action::Stow(aim, slot, count) => self.use_chest(aim, slot, count, true),
            Action::Fetch(aim, slot, count) => self.use_chest(aim, slot, count, false),
            Action::Write(aim, letters) => self.write(aim, letters),
            Action::Note(bytes) => self.note(bytes),
            Action::Save(ticks) => self.save(ticks),
            Action::SaveNow => _ = self.save_now(World::commit),
            Action::Arm(fault, after) => self.session.medium.arm(fault, after),
            Action::Heal => self.session.medium.heal(),
            Action::Rot(offset, bits) => self.session.rot(offset, bits),
            Action::LoseNames => self.session.lose_names(),
            Action::Restart => return false,
            Action::Quit => {
                self.quit();
                return false;
            }
            Action::Menu(choice, cut) => {
                self.session.errand = Some((choice, cut));
                return false;
            }
            Action::Update => {
                self.session.tally.count("game updates");
                self.session.release.updates += 1;
                return false;
            }
        }
        self.watch_commits(false);
        self.watch_events(0);
        // Once its store has given up, a game can play on for a while, but must open the save again.
        let gives_up = self.session.medium.must_be_reopened() && matches!(action, Action::SaveNow);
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
        if self.is_accepted(result, None, Ample::SMALL) && self.model.records_version != version {
            if has_records {
                let count = next(self.model.records.get(&MIGRATIONS).map(Vec::as_slice));
                self.model.records.insert(MIGRATIONS, count.into());
            }
            self.model.records_version = version;
        }
        self.check_records();
    }

    /// The dimension of the player who acts.
    pub fn dimension(&self) -> DimensionId {
        self.seat().dimension
    }

    pub fn land(&self) -> &Land {
        &self.model.lands[self.dimension().index()]
    }

    pub fn land_mut(&mut self) -> &mut Land {
        &mut self.model.lands[self.dimension().index()]
    }

    pub fn atlas(&self) -> Rc<Atlas> {
        self.session.atlas(self.dimension()).clone()
    }

    pub fn has_met_a_fault(&self) -> bool {
        self.session.medium.faults() > self.faults_at_start
    }

    /// Whether an edit went through. The rules refuse it with `refusal`, or else only a shortage or
    /// a fault may.
    pub fn is_accepted(
        &mut self,
        result: Result<(), EditError>,
        refusal: Option<EditError>,
        ample: Ample,
    ) -> bool {
        let (before, was_saving) = ((self.counters.room_bytes, self.was_saved), self.was_saving);
        self.watch_commits(false);
        // An edit that is short of memory first finishes the commit under way.
        if result.is_err() && !was_saving {
            let after = (self.counters.room_bytes, self.was_saved);
            assert_eq!(after, before, "an edit that gave {result:?} left a trace");
        }
        let event = match result {
            Ok(()) if refusal.is_none() => "edits accepted",
            Err(error) if Some(error) == refusal => "edits refused by the rules",
            Err(EditError::MediumFull) if self.counters.room_bytes < Some(ample.bytes) => {
                "edits refused on a full medium"
            }
            Err(EditError::MemoryFull) if self.is_short_of_memory(ample) => {
                "edits refused in full memory"
            }
            Err(EditError::Save(_)) if self.has_met_a_fault() => "edits refused after a fault",
            _ => panic!("an edit gave {result:?}, and not {refusal:?}; {:?}", self.counters),
        };
        self.session.tally.count(event);
        result.is_ok()
    }

    /// Whether the edits in memory, or the chunks that may hold some, are near their limit.
    pub fn is_short_of_memory(&self, ample: Ample) -> bool {
        let Session { save, setup, .. } = &*self.session;
        self.counters.edit_room < ample.edits
            || save.touched.len() as u32 + ample.lists >= setup.config.edited_chunks
    }

    pub fn check_records(&self) {
        check(self.model.compare_records(&self.world, &self.glossary));
    }

    /// Compares a column with the model, if it is resident.
    pub fn check_column(&self, dimension: DimensionId, column: ColumnPos) {
        let (view, chunk) = (self.world.dimension(dimension).unwrap(), column.chunk());
        if view.is_resident(chunk) {
            let (land, atlas) =
                (&self.model.lands[dimension.index()], self.session.atlas(dimension));
            check(land.compare_chunk((view, &self.glossary), atlas, chunk, [column.local()]));
        }
    }
}

#[track_caller]
pub fn check(comparison: Result<(), String>) {
    if let Err(difference) = comparison {
        panic!("during play, {difference}");
    }
}

/// One of some things, unless there are none.
pub fn one_of<T>(things: impl Iterator<Item = T>, choice: u8) -> Option<T> {
    let things: Vec<_> = things.collect();
    let index = usize::from(choice).checked_rem(things.len())?;
    things.into_iter().nth(index)
}
