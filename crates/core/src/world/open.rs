//! Making a world, new or from a save.

use super::config::UNDO_EDITS;
use super::names::{Match, Table};
use super::restore::Makings;
use super::salvage::Salvage;
use super::{Config, OpenError, Palette, Records, World};
use crate::Seed;
use crate::blueprint::Blueprint;
use crate::chunk::Chunk;
use crate::codec::{Edit, FORMAT};
use crate::medium::Medium;
use crate::memory::Memory;
use crate::stream::{EditLists, ListHead, Slot, Window};
use crate::terrain::{Blocks, Cache, Generator, Workspace};
use core::mem::{replace, take};

/// The blueprints that a game brings to a save. A single [`Blueprint`] converts into this.
///
/// Terrain always comes from the save's own copy of its blueprint. If that equals one of these, it
/// is used where it lies; if not, it is read into memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blueprints<'a, 'k> {
    /// The one whose blocks and items the game uses, or `None` for the save's own.
    pub current: Option<Blueprint<'a>>,
    /// Others that a save may have been made with, and whose control images it may name.
    pub known: &'k [Blueprint<'a>],
}

impl<'a> From<Blueprint<'a>> for Blueprints<'a, '_> {
    fn from(current: Blueprint<'a>) -> Self {
        Self { current: Some(current), known: &[] }
    }
}

impl<'a> Blueprints<'a, '_> {
    pub(super) fn all(&self) -> impl Iterator<Item = &Blueprint<'a>> {
        self.current.iter().chain(self.known)
    }
}

/// The checksum that a definition carries after its magic.
pub(super) fn mark_of(blueprint: &Blueprint<'_>) -> [u8; 4] {
    blueprint.definition().get(4..).and_then(|rest| rest.first_chunk().copied()).unwrap_or([0; 4])
}

/// What is to be done with the medium.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    Open,
    Create(Seed),
    OpenOrCreate(Seed),
}

/// All that a world is made from, apart from memory and medium.
pub(super) struct Opening<'a, 'o> {
    pub config: &'o Config,
    pub blueprints: Blueprints<'a, 'o>,
    pub intent: Intent,
    pub salvage: Option<&'o mut dyn Salvage>,
    /// The world whose names a new one takes over.
    pub heir_of: Option<&'o Palette<'o>>,
}

impl<'a> World<'a> {
    /// A world without a save. Its edits last as long as it does, and all of them stay in memory.
    ///
    /// `memory` has at least [`Config::words`] words, and may hold anything.
    pub fn new(
        memory: &'a mut [u32],
        config: &Config,
        seed: Seed,
        blueprint: Blueprint<'a>,
    ) -> Result<Self, OpenError> {
        Opening::new(config, blueprint.into(), Intent::Create(seed)).run(memory, None)
    }

    /// A new world on a medium that holds no save. The first ticks save it.
    pub fn create(
        memory: &'a mut [u32],
        config: &Config,
        seed: Seed,
        blueprint: Blueprint<'a>,
        medium: &'a mut dyn Medium,
    ) -> Result<Self, OpenError> {
        Opening::new(config, blueprint.into(), Intent::Create(seed)).run(memory, Some(medium))
    }

    /// The world that is saved on a medium. Opening checks every byte of the save and writes none.
    /// It takes no budget, so it belongs on a loading screen.
    pub fn open<'k>(
        memory: &'a mut [u32],
        config: &Config,
        blueprints: impl Into<Blueprints<'a, 'k>>,
        medium: &'a mut dyn Medium,
    ) -> Result<Self, OpenError>
    where
        'a: 'k,
    {
        Opening::new(config, blueprints.into(), Intent::Open).run(memory, Some(medium))
    }

    /// Opens the save if there is one, whatever its seed, and creates a world if not.
    pub fn open_or_create(
        memory: &'a mut [u32],
        config: &Config,
        seed: Seed,
        blueprint: Blueprint<'a>,
        medium: &'a mut dyn Medium,
    ) -> Result<Self, OpenError> {
        Opening::new(config, blueprint.into(), Intent::OpenOrCreate(seed)).run(memory, Some(medium))
    }

    /// Whether opening left out a commit that was begun and not finished.
    pub fn dropped_commit(&self) -> bool {
        self.disk.as_ref().and_then(|disk| disk.found).is_some_and(|found| found.dropped_commit)
    }

    /// The format that the save had when it was opened. The first commit brings an older one up to
    /// [`SAVE_FORMAT`](crate::SAVE_FORMAT).
    pub fn opened_format(&self) -> u16 {
        self.disk.as_ref().and_then(|disk| disk.found).map_or(FORMAT, |found| found.version)
    }
}

impl<'a: 'o, 'o> Opening<'a, 'o> {
    pub fn new(config: &'o Config, blueprints: Blueprints<'a, 'o>, intent: Intent) -> Self {
        Self { config, blueprints, intent, salvage: None, heir_of: None }
    }

    /// The caller's stack holds a world already, so this is laid out to add little to it: each step
    /// is a call of its own that fills in `makings`, and nothing large is passed by value.
    #[inline(never)]
    pub fn run(
        &mut self,
        memory: &'a mut [u32],
        medium: Option<&'a mut dyn Medium>,
    ) -> Result<World<'a>, OpenError> {
        let mut memory = Memory::new(memory, self.config.words())?;
        let index = memory.take(if medium.is_some() { self.config.index_words() } else { 0 })?;
        let makings = &mut Makings::new(self.config, memory, index, medium);
        if let Some(disk) = &mut makings.disk {
            disk.mount_at_once()?;
        }
        let (seed, terrain) = self.origin(makings)?;
        let current = self.blueprints.current.unwrap_or(terrain);
        for table in [Table::Blocks, Table::Items] {
            self.read_names(&Match { table, terrain: &terrain, current: &current }, makings)?;
        }
        self.read_records(makings)?;
        if let Some(disk) = &mut makings.disk {
            if let Some(salvage) = &mut self.salvage {
                salvage.drop_malformed_chunks(disk, terrain.height())?;
            }
            makings.ledger.open(disk, &makings.saving, &terrain, &makings.records)?;
        }
        self.finish(seed, [&terrain, &current], makings)
    }

    #[inline(never)]
    fn finish(
        &self,
        seed: Seed,
        [terrain, current]: [&Blueprint<'a>; 2],
        makings: &mut Makings<'a>,
    ) -> Result<World<'a>, OpenError> {
        let workspace = share_out(self.config, makings, seed, terrain)?;
        let blocks = Blocks::new(seed, terrain);
        let palette =
            Palette { blocks, terrain: *terrain, current: *current, names: makings.names };
        Ok(assemble(self.config, seed, &palette, workspace, makings))
    }
}

/// The memory of the parts that do not depend on what the save holds.
#[derive(Default)]
pub(super) struct Shares<'a> {
    frozen_records: &'a mut [u8],
    chunks: &'a mut [Chunk],
    slots: &'a mut [Slot],
    heads: &'a mut [ListHead],
    buckets: &'a mut [u32],
    heap: &'a mut [Edit],
}

#[inline(never)]
fn share_out<'a>(
    config: &Config,
    Makings { memory, records, shares, .. }: &mut Makings<'a>,
    seed: Seed,
    terrain: &Blueprint<'a>,
) -> Result<Workspace<'a>, OpenError> {
    let words_for = |cache| Generator::workspace_words(terrain, cache);
    let words = config.generator_bytes as usize / size_of::<u32>();
    let words = words.min(words_for(Cache::Desktop)).max(words_for(Cache::Small));
    let workspace = memory.take(words)?;
    shares.frozen_records = memory.take(records.capacity())?;
    shares.chunks = memory.take(Window::slot_count(config.radius))?;
    shares.slots = memory.take(Window::slot_count(config.radius))?;
    shares.heads = memory.take(config.lists())?;
    shares.buckets = memory.take(EditLists::bucket_count(config.lists()))?;
    let edits = memory.peek().len() / size_of::<Edit>();
    shares.heap = memory.take(edits.clamp(2 * UNDO_EDITS, 1 << 31))?;
    Workspace::new(seed, terrain, workspace)
        .map_err(|_| memory.lacks(words * size_of::<u32>()).into())
}

/// It cannot fail, and makes the generator first, so the compiler builds both where they stay.
#[inline(never)]
fn assemble<'a>(
    config: &Config,
    seed: Seed,
    palette: &Palette<'a>,
    workspace: Workspace<'a>,
    Makings { disk, saving, ledger, records, shares, .. }: &mut Makings<'a>,
) -> World<'a> {
    World {
        workshop: workspace.into_workshop(seed, palette.terrain),
        palette: *palette,
        window: Window::new(config.radius, take(&mut shares.chunks), take(&mut shares.slots)),
        lists: EditLists::new(
            take(&mut shares.heads),
            take(&mut shares.buckets),
            take(&mut shares.heap),
        ),
        generating: None,
        generates: true,
        saves_first: false,
        load: None,
        disk: disk.take(),
        ledger: *ledger,
        saving: *saving,
        records: replace(records, Records::filled(&mut [], 0)),
        frozen_records: Records::filled(take(&mut shares.frozen_records), 0),
        generated: 0,
        work_units: 0,
        quads: 0,
    }
}
