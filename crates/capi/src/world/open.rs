//! Opening a world, new or from a save.

use super::config::TerrellaConfig;
use super::{Opened, TerrellaWorld, world_mut};
use crate::blueprint::TerrellaBlueprint;
use crate::handle::Arena;
use crate::medium::{Callbacks, TerrellaMedium};
use crate::memory::{answer, call};
use crate::sized;
use crate::status::{Result, TerrellaStatus};
use core::ffi::c_void;
use terrella::{Blueprints, ChunkPos, Config, Dimension, Opening, Seed};

/// The arguments that every way of opening has.
pub(crate) struct Site {
    pub arena: Arena<TerrellaWorld>,
    config: Config,
    slot: u8,
    dimensions: &'static mut [Dimension<'static>],
}

impl Site {
    pub unsafe fn new(
        memory: *mut c_void,
        bytes: usize,
        config: *const TerrellaConfig,
    ) -> Result<Self> {
        let config = unsafe { sized::read(config) }?;
        let count = if config.dimensions.is_null() { 0 } else { config.dimension_count };
        let kinds = unsafe { TerrellaBlueprint::all(config.dimensions, count.into()) }?;
        let mut arena = unsafe { Arena::new(memory, bytes, config.bytes_needed()) }?;
        let dimensions = arena.take_array(config.dimension_count, |index| {
            kinds.get(index).copied().map_or_else(Dimension::saved, Dimension::new)
        })?;
        Ok(Self { arena, config: config.sizes(), slot: config.slot, dimensions })
    }

    pub unsafe fn keep(&mut self, medium: *const TerrellaMedium) -> Result<&'static mut Callbacks> {
        self.arena.take(unsafe { Callbacks::new(medium) }?)
    }

    /// An opening of the slot, without the other dimensions.
    pub fn opening<'o>(&'o self, blueprints: Blueprints<'static, 'o>) -> Opening<'static, 'o> {
        Opening::new(&self.config, blueprints).slot(self.slot)
    }

    pub(super) fn open(
        self,
        blueprints: Blueprints<'static, '_>,
        open: impl FnOnce(Opening<'static, '_>, &'static mut [u32]) -> Opened,
    ) -> Result<*mut TerrellaWorld> {
        let slot = self.slot;
        self.open_with(|words, config, dimensions| {
            open(Opening::new(config, blueprints).slot(slot).dimensions(dimensions), words)
        })
    }

    pub fn open_with(
        mut self,
        open: impl FnOnce(&'static mut [u32], &Config, &'static mut [Dimension<'static>]) -> Opened,
    ) -> Result<*mut TerrellaWorld> {
        let (words, config) = (self.arena.take_words(), &self.config);
        let handle = self.arena.finish_with(|| TerrellaWorld(open(words, config, self.dimensions)));
        match unsafe { &(*handle).0 } {
            Ok(_) => Ok(handle),
            Err(error) => Err((*error).into()),
        }
    }
}

pub(super) unsafe fn choices<'k>(
    first: *const TerrellaBlueprint,
    count: usize,
) -> Result<Blueprints<'static, 'k>> {
    let known = unsafe { TerrellaBlueprint::all(first, count) }?;
    Ok(Blueprints { current: known.first().copied(), known })
}

/// A world without a save. Its edits last as long as it does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_new(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaConfig,
    seed: i64,
    blueprint: *const TerrellaBlueprint,
    world: *mut *mut TerrellaWorld,
) -> TerrellaStatus {
    unsafe {
        answer(world, || {
            let (site, blueprint) =
                (Site::new(memory, bytes, config)?, TerrellaBlueprint::get(blueprint)?);
            site.open(blueprint.into(), |opening, words| {
                opening.presets(&[]).unsaved(words, Seed(seed))
            })
        })
    }
}

/// A new world in the configuration's slot, which has to be empty. The first ticks save it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_create(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaConfig,
    seed: i64,
    blueprint: *const TerrellaBlueprint,
    medium: *const TerrellaMedium,
    world: *mut *mut TerrellaWorld,
) -> TerrellaStatus {
    unsafe {
        answer(world, || {
            let mut site = Site::new(memory, bytes, config)?;
            let (blueprint, medium) = (TerrellaBlueprint::get(blueprint)?, site.keep(medium)?);
            site.open(blueprint.into(), |opening, words| opening.create(words, Seed(seed), medium))
        })
    }
}

/// The world that is saved in the configuration's slot. Opening checks every byte of the medium,
/// writes none and takes no budget.
///
/// The game uses the blocks and items of the first of `blueprints`, or with a count of 0 those of
/// the save. The others are earlier ones, whose control images a save may name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_open(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaConfig,
    blueprints: *const TerrellaBlueprint,
    blueprint_count: usize,
    medium: *const TerrellaMedium,
    world: *mut *mut TerrellaWorld,
) -> TerrellaStatus {
    unsafe {
        answer(world, || {
            let mut site = Site::new(memory, bytes, config)?;
            let (blueprints, medium) = (choices(blueprints, blueprint_count)?, site.keep(medium)?);
            site.open(blueprints, |opening, words| opening.open(words, medium))
        })
    }
}

/// Creates the world that `old` moves to, on another medium: its seed, clock and records, on another
/// blueprint's terrain. `terrella_world_copy_chunk` brings the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_create_from(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaConfig,
    old: *const TerrellaWorld,
    blueprint: *const TerrellaBlueprint,
    medium: *const TerrellaMedium,
    world: *mut *mut TerrellaWorld,
) -> TerrellaStatus {
    unsafe {
        answer(world, || {
            let mut site = Site::new(memory, bytes, config)?;
            let (blueprint, medium) = (TerrellaBlueprint::get(blueprint)?, site.keep(medium)?);
            let old = super::world(old)?;
            site.open(blueprint.into(), |opening, words| opening.create_from(words, old, medium))
        })
    }
}

/// Gives a chunk all that players have done to it in `old`. It has to be resident in both worlds, each
/// in its selected viewer's dimension.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_copy_chunk(
    world: *mut TerrellaWorld,
    old: *const TerrellaWorld,
    chunk_x: i32,
    chunk_z: i32,
) -> TerrellaStatus {
    call(|| unsafe {
        if !old.is_null() && old == world {
            return Err(TerrellaStatus::Overlap);
        }
        let (old, chunk) = (super::world(old)?, ChunkPos::new(chunk_x, chunk_z)?);
        Ok(world_mut(world)?.copy_chunk(old, chunk)?)
    })
}
