//! The one type that most games touch.

mod blocks;
mod change;
mod config;
mod disk;
mod error;
mod items;
mod loading;
mod meshes;
mod moving;
mod names;
mod open;
mod palette;
mod records;
mod restore;
mod salvage;
mod saving;
mod search;
mod tiles;
mod view;

#[doc(inline)]
pub use crate::codec::{CHEST_SLOTS, Edit, SIGN_BYTES};
pub use config::Config;
pub use error::{EditError, Loss, OpenError, SaveError};
pub use items::SignText;
pub use meshes::Surroundings;
pub use open::Blueprints;
pub use palette::Palette;
pub use records::Records;
pub use tiles::{Tile, TileRect};
pub use view::ChunkView;

use crate::blueprint::Blueprint;
use crate::stream::{EditLists, Stage, Window};
use crate::terrain::Workshop;
use crate::{Budget, ChunkPos, ColumnPos, Seed, WorldHeight};
use change::Ledger;
use disk::Disk;
use loading::Load;
use saving::Saving;

/// An endless world: the chunks around the player, the player's edits, and their save.
///
/// It lives in one buffer that the game lends, and does its work in [`tick`](Self::tick).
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
    /// Declared first, it is built in place when the world is opened, which spares a small stack.
    workshop: Workshop<'a>,
    generates: bool,
    saves_first: bool,
    saving: Saving,
    ledger: Ledger,
    records: Records<'a>,
    lists: EditLists<'a>,
    window: Window<'a>,
    disk: Option<Disk<'a>>,
    palette: Palette<'a>,
    load: Option<Load>,
    /// The chunk that the generator has begun.
    generating: Option<ChunkPos>,
    /// The records as they were when the last commit began.
    frozen_records: Records<'a>,
    generated: u32,
    work_units: u32,
    quads: u32,
}

/// Whether a chunk is there to be read and edited, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChunkState {
    /// It is too far from the player.
    Outside,
    /// Its turn is still to come.
    Queued,
    /// It is there.
    Resident,
    /// Its saved edits do not fit into memory beside those of nearer chunks. It is tried again
    /// when the square moves and after each commit.
    NoRoom,
    /// Its saved edits could not be read. It is tried again likewise.
    Damaged,
}

/// What a debug panel shows. The totals count from when the world was opened, and wrap around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Chunks that are there.
    pub resident: u32,
    /// Chunks that are still to come.
    pub queued: u32,
    /// Chunks of the square that are [`NoRoom`](ChunkState::NoRoom) or
    /// [`Damaged`](ChunkState::Damaged).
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
    /// What the save's live records take of the medium.
    pub used_bytes: u32,
    /// What the medium can take on top of all accepted edits, if there is a medium.
    pub room_bytes: Option<u32>,
    /// Commits begun. Each saves the world as it was on entering the call that began it.
    pub commits_begun: u32,
    /// Commits that have become durable.
    pub commits: u32,
}

impl<'a> World<'a> {
    /// Does one frame's work: follows the player, loads the nearest chunks and saves when it is
    /// time. It stops within `budget`, and leaves what remains of it to the caller.
    ///
    /// A commit saves the world as it is on entering a tick, however many ticks the writing takes.
    /// So all that the game changes between two ticks is saved together or not at all.
    ///
    /// After an error nothing is lost and play can go on. A failed commit is tried again by the
    /// next autosave, or on demand.
    pub fn tick(
        &mut self,
        player: ColumnPos,
        elapsed_ms: u32,
        budget: &mut Budget,
    ) -> Result<(), SaveError> {
        let spent_before = budget.spent_units();
        self.watch_clock(elapsed_ms, budget);
        self.move_to(self.window.centre_for(player), budget);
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
            self.save_on(budget)?;
        }
        if budget.units_left() >= enough_units {
            self.load_on(self.generates, budget)?;
        }
        self.save_on(budget)
    }

    /// The seed that it grows from.
    pub fn seed(&self) -> Seed {
        self.workshop.seed()
    }

    /// The game's blueprint. Ids of blocks and items are rows of its tables.
    pub fn blueprint(&self) -> Blueprint<'a> {
        self.palette.current
    }

    /// The blueprint that the world was created with, which still shapes its terrain. Biomes and
    /// features are rows of its tables.
    pub fn terrain_blueprint(&self) -> Blueprint<'a> {
        self.palette.terrain
    }

    /// What turns generated chunks and their edits into the game's blocks, on any thread.
    pub fn palette(&self) -> &Palette<'a> {
        &self.palette
    }

    /// How many blocks high it is.
    pub fn height(&self) -> WorldHeight {
        self.palette.height()
    }

    /// The chunk in the middle of the square.
    pub fn centre(&self) -> ChunkPos {
        self.window.centre()
    }

    /// Chunks from the centre to a side of the square.
    pub fn radius(&self) -> u8 {
        self.window.radius()
    }

    /// Whether a chunk is there, or why not.
    pub fn chunk_state(&self, pos: ChunkPos) -> ChunkState {
        match self.window.stage(pos) {
            None => ChunkState::Outside,
            Some(Stage::Wanted | Stage::Generated) => ChunkState::Queued,
            Some(Stage::Resident) => ChunkState::Resident,
            Some(Stage::NoRoom) => ChunkState::NoRoom,
            Some(Stage::Damaged) => ChunkState::Damaged,
        }
    }

    /// Whether a chunk can be read and edited.
    pub fn is_resident(&self, pos: ChunkPos) -> bool {
        self.window.resident(pos).is_some()
    }

    /// Whether no chunk is queued.
    pub fn is_loaded(&self) -> bool {
        self.queued() == 0
    }

    fn queued(&self) -> u32 {
        self.window.count(Stage::Wanted) + self.window.count(Stage::Generated)
    }

    /// The figures for a debug panel.
    pub fn counters(&self) -> Counters {
        Counters {
            resident: self.window.count(Stage::Resident),
            queued: self.queued(),
            not_loaded: self.window.count(Stage::NoRoom) + self.window.count(Stage::Damaged),
            generated: self.generated,
            work_units: self.work_units,
            quads: self.quads,
            edits: self.lists.edit_count() as u32,
            edit_room: self.lists.room().saturating_sub(config::UNDO_EDITS) as u32,
            written_bytes: self.disk.as_ref().map_or(0, |disk| disk.store.written_bytes()),
            used_bytes: self.disk.as_ref().map_or(0, |disk| disk.store.used_bytes()),
            room_bytes: self.disk.as_ref().map(|_| self.ledger.room_for_edits()),
            commits_begun: self.saving.begun,
            commits: self.saving.finished,
        }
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
