//! A world that lives: liquids, falling blocks, crops, furnaces, dropped items, creatures and survival.
//!
//! The rules are the blueprint's [tables](crate::blueprint::Rules). They use only integers, keep within
//! a [`Budget`], and change the world only through transactions.
//!
//! ```
//! use terrella::life::{Life, LifeConfig, Locker, Steering, Survivor, Walker};
//! use terrella::{Budget, Config, Seed, World, blueprint::presets};
//!
//! const CONFIG: Config = Config { derived: 512, ..Config::new(2) };
//! let mut memory = vec![0; CONFIG.words()];
//! let mut world = World::new(&mut memory, &CONFIG, Seed(7), presets::PLANET.blueprint())?;
//! let mut more = vec![0; Life::words(&LifeConfig::HANDHELD, &CONFIG)];
//! let mut life = Life::new(&mut more, &LifeConfig::HANDHELD, &mut world)?;
//!
//! let start = world.spawn()?;
//! world.load_around(start)?;
//! let home = start.at(world.tile(start).unwrap().floor);
//! let mut players = [Survivor::new(&world, Locker::Records { bag: 1, state: 2 }, 36, home)];
//! let mut walker = Walker::default();
//!
//! life.dig(&mut world, &mut players[0], 0, home.offset(0, -1, 0)?)?;
//! for _frame in 0..60 {
//!     walker.walk(&world, &mut players[0], Steering::default(), 16);
//!     players[0].move_viewer(&mut world)?;
//!     world.update(16, &mut Budget::default())?;
//!     life.update(&mut world, &mut players, &mut Budget::default());
//! }
//! assert_eq!(players[0].block().y(), home.y() - 1);
//! assert_eq!(players[0].slot(0).count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod care;
mod config;
mod dark;
mod digging;
mod drops;
mod entities;
mod entity;
mod flood;
mod flow;
mod furnace;
mod growth;
mod habitat;
mod herd;
mod home;
mod memos;
mod minds;
mod path;
mod scene;
mod schedule;
mod sky;
mod spawn_points;
mod springs;
mod steps;
mod survivor;
mod timers;
mod traits;
mod upkeep;
mod vitals;
mod walker;

pub use config::LifeConfig;
pub use entity::{Body, ENTITY_DATA_BYTES, Entity, EntityId};
pub use sky::Sky;
pub use survivor::{BAG_SLOTS, Locker, Survivor};
pub use timers::{TIMER_TAGS, Timer};
pub use vitals::Vitals;
pub use walker::{Steering, Walker};

use crate::hash::Key;
use crate::memory::{Memory, Shortage, total_words};
use crate::{BlockPos, Budget, Config, EditError, World};
use config::Tuning;
use flood::Flood;
use flow::Flow;
use habitat::Habitats;
use herd::Herd;
use path::Pathfinder;
use scene::{Scene, Spot, State};
use schedule::Schedule;
use traits::TraitTable;

/// The salt of the rules' chances.
const DICE: u32 = u32::from_be_bytes(*b"life");

/// Why a [`Life`] was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LifeError {
    /// The buffer is shorter than [`Life::words`].
    #[error("the memory for the rules is too small; it needs {needed_words} words")]
    Memory {
        /// The length that it needs.
        needed_words: usize,
    },
    /// No liquid could flow, and no crop show that it grows.
    #[error("the world has no room for derived blocks; set `derived` in its configuration")]
    NoDerivedBlocks,
    /// The world's pool has more than 65,535 chunks.
    #[error("the rules follow at most 65,535 chunks")]
    TooManyChunks,
}

impl From<Shortage> for LifeError {
    fn from(Shortage { needed_words }: Shortage) -> Self {
        Self::Memory { needed_words }
    }
}

/// The rules at work in one world. It lives in a buffer that the game lends, and holds nothing that has
/// to be saved. Make a new one whenever a world is opened, and pass it no other world.
pub struct Life<'l> {
    state: State<'l>,
    schedule: Schedule<'l>,
}

impl<'l> Life<'l> {
    /// The length of the `[u32]` that it needs for a world of this configuration: 6 KiB, 150 bytes for
    /// each chunk, and what `config` says.
    pub const fn words(config: &LifeConfig, world: &Config) -> usize {
        Self::words_for(config, world.pool_chunks())
    }

    const fn words_for(config: &LifeConfig, chunks: usize) -> usize {
        let pools =
            [Habitats::words(chunks), Herd::words(config.entities), Flood::words(config.flow)];
        total_words(&[TraitTable::WORDS, Pathfinder::WORDS, total_words(&pools)])
    }

    /// The rules of the game's blueprint, for this world.
    pub fn new(
        memory: &'l mut [u32],
        config: &LifeConfig,
        world: &mut World<'_>,
    ) -> Result<Self, LifeError> {
        let (blueprint, chunks) = (world.blueprint(), world.parts.residency.pool.capacity());
        let (rules, pool) = (blueprint.rules(), &mut world.parts.residency.pool);
        let liquids = rules.table().iter();
        let derives = liquids.len() + rules.table::<crate::blueprint::CropDef>().iter().len() > 0;
        if chunks > u16::MAX.into() {
            return Err(LifeError::TooManyChunks);
        } else if derives && pool.overlay().capacity() == 0 {
            return Err(LifeError::NoDerivedBlocks);
        }
        let memory = &mut Memory::new(memory, Self::words_for(config, chunks))?;
        // What an earlier one has derived is worked out again.
        let had_derived = !pool.overlay().is_empty();
        for slot in 0..pool.slot_end() {
            pool.set_known(slot, false);
            pool.overlay().clear(slot);
        }
        pool.overlay().has_news = true;
        if had_derived {
            world.mark_all_meshes_stale();
        }
        let state = State {
            config: *config,
            tuning: Tuning::of(&blueprint),
            traits: TraitTable::new(memory, world.palette())?,
            habitats: Habitats::new(memory, chunks)?,
            herd: Herd::new(memory, config.entities)?,
            dice: Key::new(world.seed(), DICE),
            last_viewer: 0,
        };
        let flow = Flow::new(Flood::new(memory, config.flow, liquids)?);
        Ok(Self { state, schedule: Schedule::new(flow, Pathfinder::new(memory)?) })
    }

    /// Does one frame's work by the world's clock, and stops within `budget` and one step. Call it after
    /// each tick, as often as the frame has time for.
    ///
    /// What the save or memory has no room for is left undone, and tried again later.
    pub fn update(
        &mut self,
        world: &mut World<'_>,
        survivors: &mut [Survivor],
        budget: &mut Budget,
    ) {
        if let Some(mut scene) = self.state.scene(world, budget, true) {
            self.schedule.run(&mut scene, survivors);
        }
    }

    /// Only derives flowing liquids and the stages of crops, and changes nothing. It is for a copy of a
    /// world that another machine keeps, in place of [`update`](Self::update).
    pub fn follow(&mut self, world: &mut World<'_>, budget: &mut Budget) {
        if let Some(mut scene) = self.state.scene(world, budget, false) {
            self.schedule.run(&mut scene, &mut []);
        }
    }

    /// Whether all that follows from the edits and the clock so far has happened. Creatures never rest.
    pub fn is_settled(&self, world: &World<'_>) -> bool {
        self.schedule.is_idle(world.parts.clock_seconds())
            && self.state.habitats.is_idle()
            && !world.parts.residency.pool.has_news()
    }

    fn act<'a, T>(
        &mut self,
        world: &mut World<'a>,
        action: impl FnOnce(&mut Scene<'_, 'l, 'a>) -> Result<T, EditError>,
    ) -> Result<T, EditError> {
        let budget = &mut { Budget::UNLIMITED };
        action(&mut self.state.scene(world, budget, true).ok_or(EditError::NotResident)?)
    }

    /// The time of day.
    pub fn sky(&self, world: &World<'_>) -> Sky {
        Sky::at(world.clock_ms(), self.state.tuning.day_seconds)
    }

    /// How far the furnace in a block of the selected viewer's dimension has come with its next item, in
    /// 256ths, if it is smelting.
    pub fn smelting(world: &World<'_>, pos: BlockPos) -> Option<u8> {
        let (since, seconds) =
            furnace::progress(world.blueprint().rules(), &world.chunk(pos.chunk())?, pos.local())?;
        let done_ms = world.clock_ms().saturating_sub(1000 * u64::from(since));
        Some(
            (done_ms.saturating_mul(256) / (1000 * u64::from(seconds)))
                .try_into()
                .unwrap_or(u8::MAX),
        )
    }

    /// Sets one of a block's [`TIMER_TAGS`] timers to be due in so many seconds of the clock, or takes it
    /// away. It is saved with the chunk, and goes when the block changes.
    pub fn set_timer(
        &mut self,
        world: &mut World<'_>,
        pos: BlockPos,
        tag: u8,
        seconds: Option<u32>,
    ) -> Result<(), EditError> {
        let spot = Spot { dimension: world.dimension_id(), pos };
        self.act(world, |scene| timers::set(scene, spot, tag, seconds))
    }

    /// Takes a timer that is due in a resident chunk. Act on it before the next tick: then it rings
    /// exactly once, whenever the power goes.
    pub fn take_timer(&mut self, world: &mut World<'_>) -> Option<Timer> {
        self.state
            .habitats
            .has_ringing
            .then(|| self.act(world, |scene| Ok(timers::take(scene))).ok()?)?
    }
}

impl core::fmt::Debug for Life<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Life").field("entities", &self.entity_count()).finish_non_exhaustive()
    }
}
