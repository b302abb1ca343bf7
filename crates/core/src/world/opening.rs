//! The ways to make a world, new or from a save.

use super::restore::{Intent, Request};
use super::{Config, World};
use crate::blueprint::Blueprint;
use crate::blueprint::presets::Preset;
use crate::medium::Medium;
use crate::memory::Memory;
use crate::save::{Disk, Library, RELEASED_PRESETS, SLOTS, each_loss, mend_log};
use crate::{Budget, Dimension, Loss, OpenError, Seed, StoreError};

/// The blueprints that a game brings to a save. A single [`Blueprint`] converts into this.
///
/// Terrain always comes from the blueprint that the save was made with. If that equals one of these or
/// a preset, it is used where it lies; if not, the save's copy is read into memory.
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

/// Opens a world in any slot, and with any number of dimensions. [`World`]'s own constructors are short
/// for this with slot 0 and one dimension.
///
/// ```
/// use terrella::{Config, Dimension, DimensionId, Opening, Seed, blueprint::presets, medium::Sram};
///
/// let (config, mut chip) = (Config::new(1), [0; 8192]);
/// let (mut memory, mut sram) = (vec![0; config.words()], Sram::new(&mut chip));
/// let mut others = [Dimension::new(presets::CELLS.blueprint())];
/// let opening = Opening::new(&config, presets::CLASSIC.blueprint()).slot(1).dimensions(&mut others);
/// let world = opening.open_or_create(&mut memory, Seed(7), &mut sram)?;
/// assert!(world.dimension(DimensionId(1)).is_some());
/// # Ok::<(), terrella::OpenError>(())
/// ```
#[must_use]
pub struct Opening<'a, 'o>(Request<'a, 'o>);

impl<'a: 'o, 'o> Opening<'a, 'o> {
    /// An opening of slot 0, with one dimension.
    #[inline(always)]
    pub fn new(config: &'o Config, blueprints: impl Into<Blueprints<'a, 'o>>) -> Self {
        let Blueprints { current, known } = blueprints.into();
        let library = Library { known, presets: &RELEASED_PRESETS };
        Self(Request {
            config,
            current,
            library,
            slot: 0,
            others: &mut [],
            salvage: None,
            heir_of: None,
        })
    }

    /// Chooses one of the medium's [`SLOTS`].
    #[inline(always)]
    pub fn slot(mut self, slot: u8) -> Self {
        self.0.slot = slot;
        self
    }

    /// Lends the dimensions after the first, whose numbers count from 1. One that the save lacks is
    /// added to it, and one that is left out stays in the save untouched.
    ///
    /// All dimensions share the ids of blocks and items, which are matched by name, and the recipes of
    /// the first.
    #[inline(always)]
    pub fn dimensions(mut self, others: &'a mut [Dimension<'a>]) -> Self {
        self.0.others = others;
        self
    }

    /// A save only names a preset, so a game links them all in case it has moved on from one.
    /// A game that is short of code lists just those that any of its releases has used.
    #[inline(always)]
    pub fn presets(mut self, presets: &'o [Preset]) -> Self {
        self.0.library.presets = presets;
        self
    }

    /// A world without a save; see [`World::new`].
    #[inline(always)]
    pub fn unsaved(mut self, memory: &'a mut [u32], seed: Seed) -> Result<World<'a>, OpenError> {
        self.0.run(Intent::Create(seed), memory, None)
    }

    /// A world without a save on a host's terrain, with its lists of names of blocks and of items.
    #[doc(hidden)]
    #[inline(always)]
    pub fn mirror(
        mut self,
        memory: &'a mut [u32],
        seed: Seed,
        terrain: Blueprint<'a>,
        names: [&'a [u8]; 2],
    ) -> Result<World<'a>, OpenError> {
        self.0.run_mirror(memory, seed, terrain, names)
    }

    /// A new world in a slot that is empty; see [`World::create`].
    #[inline(always)]
    pub fn create(
        mut self,
        memory: &'a mut [u32],
        seed: Seed,
        medium: &'a mut dyn Medium,
    ) -> Result<World<'a>, OpenError> {
        self.0.run(Intent::Create(seed), memory, Some(medium))
    }

    /// The world that the slot holds; see [`World::open`].
    #[inline(always)]
    pub fn open(
        mut self,
        memory: &'a mut [u32],
        medium: &'a mut dyn Medium,
    ) -> Result<World<'a>, OpenError> {
        self.0.run(Intent::Open, memory, Some(medium))
    }

    /// Opens the slot's world if it has one, whatever its seed, and creates one if not.
    #[inline(always)]
    pub fn open_or_create(
        mut self,
        memory: &'a mut [u32],
        seed: Seed,
        medium: &'a mut dyn Medium,
    ) -> Result<World<'a>, OpenError> {
        self.0.run(Intent::OpenOrCreate(seed), memory, Some(medium))
    }

    /// The world that `old` moves to; see [`World::create_from`].
    pub fn create_from(
        mut self,
        memory: &'a mut [u32],
        old: &'o World<'_>,
        medium: &'a mut dyn Medium,
    ) -> Result<World<'a>, OpenError> {
        self.0.heir_of = Some(&old.parts);
        self.0.run(Intent::Create(old.seed()), memory, Some(medium))
    }

    /// Opens the slot's world from a damaged medium; see [`World::salvage`]. The damage is taken out of
    /// every slot.
    pub fn salvage(
        self,
        memory: &'a mut [u32],
        medium: &'a mut dyn Medium,
        mut report: &mut dyn FnMut(Loss),
    ) -> Result<World<'a>, OpenError> {
        self.mend(memory, medium, report)?;
        Request { salvage: Some(&mut report), ..self.0 }.run(Intent::Open, memory, Some(medium))
    }

    #[inline(never)]
    fn mend(
        &self,
        memory: &mut [u32],
        medium: &mut dyn Medium,
        report: &mut dyn FnMut(Loss),
    ) -> Result<(), OpenError> {
        mend_log(&mut self.disk(memory, medium)?, &self.0.library, self.0.current, report)
    }

    /// Tells `report` what a salvage would lose to failed checksums. It only reads.
    pub fn list_damage(
        self,
        memory: &mut [u32],
        medium: &mut dyn Medium,
        report: &mut dyn FnMut(Loss),
    ) -> Result<(), OpenError> {
        let disk = &mut self.disk(memory, medium)?;
        disk.mount()?;
        Ok(each_loss(disk, &mut |_, loss| report(loss))?)
    }

    #[inline(always)]
    fn disk<'d>(
        &self,
        memory: &'d mut [u32],
        medium: &'d mut dyn Medium,
    ) -> Result<Disk<'d>, OpenError> {
        self.0.require_parts(Some(medium))?;
        let Request { config, slot, .. } = self.0;
        let index = Memory::new(memory, config.words())?.take(config.index_words())?;
        if slot < SLOTS { Ok(Disk::new(index, medium, slot)) } else { Err(OpenError::NoSuchSlot) }
    }
}

impl core::fmt::Debug for Opening<'_, '_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Opening").field("slot", &self.0.slot).finish_non_exhaustive()
    }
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
        Opening::new(config, blueprint).presets(&[]).unsaved(memory, seed)
    }

    /// A new world on a medium that holds no save. The first ticks save it.
    pub fn create(
        memory: &'a mut [u32],
        config: &Config,
        seed: Seed,
        blueprint: Blueprint<'a>,
        medium: &'a mut dyn Medium,
    ) -> Result<Self, OpenError> {
        Opening::new(config, blueprint).create(memory, seed, medium)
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
        Opening::new(config, blueprints.into()).open(memory, medium)
    }

    /// Opens the save if there is one, whatever its seed, and creates a world if not.
    pub fn open_or_create(
        memory: &'a mut [u32],
        config: &Config,
        seed: Seed,
        blueprint: Blueprint<'a>,
        medium: &'a mut dyn Medium,
    ) -> Result<Self, OpenError> {
        Opening::new(config, blueprint).open_or_create(memory, seed, medium)
    }

    /// Creates the world that `old` moves to: its seed, its clock, its records and the names of its blocks
    /// and items, on another blueprint's terrain. [`copy_chunk`](Self::copy_chunk) brings the rest.
    pub fn create_from(
        memory: &'a mut [u32],
        config: &Config,
        old: &World<'_>,
        blueprint: Blueprint<'a>,
        medium: &'a mut dyn Medium,
    ) -> Result<Self, OpenError> {
        Opening::new(config, blueprint).create_from(memory, old, medium)
    }

    /// Opens a damaged save with all that is undamaged, and tells `report` of each loss. The save is
    /// rewritten without the damage; a power cut leaves it either as it was or salvaged.
    pub fn salvage<'k>(
        memory: &'a mut [u32],
        config: &Config,
        blueprints: impl Into<Blueprints<'a, 'k>>,
        medium: &'a mut dyn Medium,
        report: &mut dyn FnMut(Loss),
    ) -> Result<Self, OpenError>
    where
        'a: 'k,
    {
        Opening::new(config, blueprints.into()).salvage(memory, medium, report)
    }

    /// Tells `report` what a salvage would lose to failed checksums. It only reads.
    pub fn list_damage(
        memory: &mut [u32],
        config: &Config,
        medium: &mut dyn Medium,
        report: &mut dyn FnMut(Loss),
    ) -> Result<(), OpenError> {
        Opening::new(config, Blueprints::default()).presets(&[]).list_damage(memory, medium, report)
    }

    /// Destroys whatever a medium holds, in every slot. [`Slots::erase`](crate::Slots::erase) empties one.
    pub fn erase(medium: &mut dyn Medium) -> Result<(), StoreError> {
        let mut disk = Disk::new(&mut [], medium, 0);
        Ok(disk.store.erase(disk.medium, &mut { Budget::UNLIMITED })?)
    }
}
