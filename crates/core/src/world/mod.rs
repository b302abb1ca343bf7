//! The one type that most games touch. It owns the parts, shares out each tick's budget among them,
//! and passes the game's calls on.

mod assembly;
mod changes;
mod config;
mod light;
mod mirror;
mod moving;
mod names;
mod opening;
mod reads;
mod reserves;
mod restore;
mod saving;
mod search;
mod survey;
mod viewers;

pub use config::Config;
pub use opening::{Blueprints, Opening};
pub use saving::ChunkUse;
pub use survey::MapSurvey;

use crate::transaction::Parts;
use crate::{Budget, ColumnPos, Regrowth, SaveError, ViewerId};

/// An endless world: the chunks around its players, their edits, and the save.
///
/// It lives in one buffer that the game lends, and does its work in [`tick`](Self::tick). Calls that
/// name no viewer or dimension act for the [selected](Self::select) viewer, so a game with one player
/// never has to name either.
///
/// ```
/// use terrella::{Block, Budget, Config, Seed, World, blueprint::presets};
///
/// const CONFIG: Config = Config::new(2);
/// let mut memory = vec![0; CONFIG.words()];
/// let mut world = World::new(&mut memory, &CONFIG, Seed(7), presets::CLASSIC.blueprint())?;
///
/// let player = world.spawn()?;
/// while !world.is_resident(player.chunk()) {
///     world.tick(player, 16, &mut Budget::default())?;
/// }
/// let ground = world.tile(player).unwrap().height;
/// world.set_block(player.at(ground - 1), Block::AIR)?;
/// assert_eq!(world.tile(player).unwrap().height, ground - 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct World<'a> {
    pub(crate) parts: Parts<'a>,
    selected: ViewerId,
    generates: bool,
    saves_first: bool,
    work_units: u32,
    quads: u32,
}

/// What a debug panel shows. The totals count from when the world was opened, and wrap around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Chunks that are there.
    pub resident: u32,
    /// Chunks that are still to come.
    pub queued: u32,
    /// Chunks in view that are [`NoRoom`](crate::ChunkState::NoRoom) or
    /// [`Damaged`](crate::ChunkState::Damaged).
    pub not_loaded: u32,
    /// Chunks generated, in all.
    pub generated: u32,
    /// Budget units spent by ticks, in all.
    pub work_units: u32,
    /// Quads meshed, in all.
    pub quads: u32,
    /// Edits in memory, counted as [`Config::edits`] counts them.
    pub edits: u32,
    /// How many more fit.
    pub edit_room: u32,
    /// Bytes written to the medium, in all.
    pub written_bytes: u64,
    /// What the live records of all slots take of the medium.
    pub used_bytes: u32,
    /// What the medium can take on top of all accepted edits, if there is a medium.
    pub room_bytes: Option<u32>,
    /// Commits begun. Each saves the world as it was on entering the call that began it.
    pub commits_begun: u32,
    /// Commits that have become durable.
    pub commits: u32,
}

impl World<'_> {
    /// Does one frame's work for a game with one player: moves the selected viewer to `player`, and
    /// then calls [`update`](Self::update).
    pub fn tick(
        &mut self,
        player: ColumnPos,
        elapsed_ms: u32,
        budget: &mut Budget,
    ) -> Result<(), SaveError> {
        self.move_to(player);
        self.update(elapsed_ms, budget)
    }

    /// Does one frame's work: follows the viewers, loads their nearest chunks in turns, and saves when
    /// it is time. It stops within `budget`, and leaves what remains of it to the caller.
    ///
    /// A commit saves the world as it is on entering this call, however many frames the writing takes.
    /// So all that the game changes between two frames is saved together or not at all.
    ///
    /// After an error nothing is lost and play can go on. A failed commit is tried again by the
    /// next autosave, or on demand.
    pub fn update(&mut self, elapsed_ms: u32, budget: &mut Budget) -> Result<(), SaveError> {
        let (parts, spent_before) = (&mut self.parts, budget.spent_units());
        parts.clock_ms += u64::from(elapsed_ms);
        let schedule = &mut parts.committer.schedule;
        schedule.is_clock_ahead |= elapsed_ms > 0 && parts.ledger.has_clock;
        if schedule.pass(elapsed_ms) && !parts.committer.is_busy() {
            parts.begin_commit(budget);
        }
        let result = self.share_work(budget);
        self.work_units = self.work_units.wrapping_add(budget.spent_units() - spent_before);
        result
    }

    /// Saving and loading take turns at going first, so neither starves the other.
    fn share_work(&mut self, budget: &mut Budget) -> Result<(), SaveError> {
        // The generator retraces a step before it can stop, for which scraps of a tick are too short.
        let enough_units = budget.units_left().min(Budget::DEFAULT.units_left()) * 3 / 4;
        self.saves_first = !self.saves_first;
        if self.saves_first {
            self.parts.save(budget).map_err(SaveError::Commit)?;
        }
        let mut loader = self.parts.loader();
        loader.follow_viewers(budget);
        if budget.units_left() >= enough_units {
            loader.run(self.generates, enough_units, budget)?;
        }
        self.parts.save(budget).map_err(SaveError::Commit)
    }

    /// Brings back the features that [`clear_feature_for`](Self::clear_feature_for) took, once their
    /// time has come, also far from any viewer. Call it after each tick with what is left of the budget,
    /// and keep `state` for as long as the world is open.
    ///
    /// Bringing back one feature is a single step, which costs about as much as clearing it did.
    pub fn regrow(&mut self, state: &mut Regrowth, budget: &mut Budget) -> Result<(), SaveError> {
        state.run(&mut self.parts, budget)
    }

    /// The game time that has been passed to this world's ticks, over all sessions. Each commit saves it.
    pub fn clock_ms(&self) -> u64 {
        self.parts.clock_ms
    }

    /// The figures for a debug panel.
    pub fn counters(&self) -> Counters {
        let Parts { residency, loader, edits, disk, ledger, committer, .. } = &self.parts;
        Counters {
            resident: residency.pool.resident_count(),
            queued: residency.queued(),
            not_loaded: residency.pool.failed_count(),
            generated: loader.generated,
            work_units: self.work_units,
            quads: self.quads,
            edits: edits.edit_count() as u32,
            edit_room: edits.edit_room() as u32,
            written_bytes: disk.as_ref().map_or(0, |disk| disk.store.written_bytes()),
            used_bytes: disk.as_ref().map_or(0, |disk| disk.store.used_bytes()),
            room_bytes: disk.as_ref().map(|_| ledger.room_for_edits()),
            commits_begun: committer.schedule.begun,
            commits: committer.schedule.finished,
        }
    }

    /// Adds to [`Counters::quads`].
    pub fn count_quads(&mut self, quads: usize) {
        self.quads = self.quads.wrapping_add(quads as u32);
    }
}

impl core::fmt::Debug for World<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("World")
            .field("seed", &self.seed())
            .field("centre", &self.centre())
            .field("counters", &self.counters())
            .finish_non_exhaustive()
    }
}
