//! The rules of a living world: their memory, their frames, the sky, furnaces and timers.

pub mod actions;
pub mod entities;
pub mod handle;
pub mod rules;
pub mod survivor;
pub mod walker;

use crate::handle::{Arena, handle_bytes};
use crate::memory::{answer, array_mut, budgeted, call};
use crate::sized::{self, growing};
use crate::status::{Status, TerrellaStatus};
use crate::tile::TerrellaBlockPlace;
use crate::world::config::TerrellaConfig;
use crate::world::{TerrellaWorld, world, world_mut};
use core::ffi::c_void;
use handle::{TerrellaLife, living, living_mut};
use survivor::TerrellaSurvivor;
use terrella::BlockPos;
use terrella::life::{Life, LifeConfig, LifeError, Sky, TIMER_TAGS, Timer};

/// How many timers one block can have.
pub const TERRELLA_TIMER_TAGS: u8 = 16;
/// The phase of a day in the middle of dusk.
pub const TERRELLA_SUNSET: u16 = 38912;
/// The phase of a day in the middle of dawn.
pub const TERRELLA_SUNRISE: u16 = 63488;
/// The daylight of the night.
pub const TERRELLA_MOONLIGHT: u8 = 4;

const _: () = assert!(TERRELLA_TIMER_TAGS == TIMER_TAGS && TERRELLA_MOONLIGHT == Sky::MOONLIGHT);
const _: () = assert!(TERRELLA_SUNSET == Sky::SUNSET && TERRELLA_SUNRISE == Sky::SUNRISE);

/// The sizes of a `TerrellaLife`. Start from one of the two `terrella_life_config_` calls.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaLifeConfig {
    /// The size of this struct, as the game knows it.
    pub size: u32,
    /// Entities in the pool, at 24 bytes each. A saved one also takes one of the world's edits.
    pub entities: u16,
    /// How many of them may be wild creatures. Those give way to saved entities.
    pub wild: u16,
    /// How many creatures the dark brings for each survivor.
    pub monsters: u8,
    /// Chunks from a viewer within which entities are in the pool. The others wait in the save.
    pub radius: u8,
    /// Columns of flowing liquid that can reach one chunk, at 8 bytes each. Any more stay dry.
    pub flow: u16,
}

growing!(TerrellaLifeConfig: entities wild monsters radius flow);

impl From<LifeConfig> for TerrellaLifeConfig {
    fn from(LifeConfig { entities, wild, monsters, radius, flow }: LifeConfig) -> Self {
        Self { size: size_of::<Self>() as u32, entities, wild, monsters, radius, flow }
    }
}

impl TerrellaLifeConfig {
    fn sizes(self) -> LifeConfig {
        let Self { entities, wild, monsters, radius, flow, .. } = self;
        LifeConfig { entities, wild, monsters, radius, flow }
    }
}

/// The time of day. A world begins in the morning.
#[repr(C)]
pub struct TerrellaSky {
    /// How many days have passed.
    pub day: u32,
    /// The part of this day that has passed, in 65,536ths.
    pub phase: u16,
    /// The most that the sky's light counts for: 15 by day, and `TERRELLA_MOONLIGHT` at night.
    pub daylight: u8,
    /// Whether the sun is down.
    pub night: bool,
}

impl From<Sky> for TerrellaSky {
    fn from(sky: Sky) -> Self {
        Self { day: sky.day, phase: sky.phase, daylight: sky.daylight, night: sky.is_night() }
    }
}

/// One of the game's timers, whose time has come.
#[repr(C)]
pub struct TerrellaTimer {
    pub block: TerrellaBlockPlace,
    pub dimension: u8,
    /// Which of that block's timers it is.
    pub tag: u8,
    /// The second of the clock at which it was due. That may be long ago, if nobody was there.
    pub due_seconds: u32,
}

impl From<Timer> for TerrellaTimer {
    fn from(Timer { dimension, pos, tag, due_seconds, .. }: Timer) -> Self {
        Self { block: pos.into(), dimension: dimension.0, tag, due_seconds }
    }
}

impl From<LifeError> for Status {
    fn from(error: LifeError) -> Self {
        match error {
            LifeError::Memory { .. } => Self::ShortBuffer,
            LifeError::NoDerivedBlocks => Self::NoDerivedBlocks,
            LifeError::TooManyChunks => Self::TooManyChunks,
            _ => Self::Other,
        }
    }
}

/// For a handheld: 48 entities, of which 16 are wild, in 5 by 5 chunks.
/// `TERRELLA_LIFE_HANDHELD_BYTES` sizes a static array for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_config_handheld_into(
    config: *mut TerrellaLifeConfig,
) -> TerrellaStatus {
    unsafe { sized::answer(config, || Ok(LifeConfig::HANDHELD.into())) }
}

/// For a desktop: 16,384 entities in 13 by 13 chunks around each viewer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_config_desktop_into(
    config: *mut TerrellaLifeConfig,
) -> TerrellaStatus {
    unsafe { sized::answer(config, || Ok(LifeConfig::DESKTOP.into())) }
}

/// The memory that the rules need for a world of this configuration, or 0 for a bad pointer or size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_bytes(
    config: *const TerrellaLifeConfig,
    world_config: *const TerrellaConfig,
) -> usize {
    let (Ok(config), Ok(world)) = (unsafe { (sized::read(config), sized::read(world_config)) })
    else {
        return 0;
    };
    handle_bytes::<TerrellaLife>(Life::words(&config.sizes(), &world.sizes()))
}

/// Sets the rules of the game's blueprint up in `memory`. If it has liquids or crops, the world's
/// configuration needs `derived`. They need no closing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_new(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaLifeConfig,
    world: *mut TerrellaWorld,
    life: *mut *mut TerrellaLife,
) -> TerrellaStatus {
    unsafe {
        answer(life, || {
            let (config, open) = (sized::read(config)?.sizes(), world_mut(world)?);
            let mut arena = Arena::new(memory, bytes, 0)?;
            let life = Life::new(arena.take_words(), &config, open)?;
            Ok(arena.finish(TerrellaLife { life, world }))
        })
    }
}

/// Does one frame's work by the world's clock. Call it after each tick. It stops within `*budget_units`
/// and one step, and leaves there what remains.
///
/// The survivors pick items up, are attacked, hunger, drown, burn and die. What the save or memory has
/// no room for is left undone, and tried again later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_update(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivors: *mut TerrellaSurvivor,
    survivor_count: usize,
    budget_units: *mut u32,
) -> TerrellaStatus {
    call(|| unsafe {
        let (life, world) = living_mut(life, world)?;
        let survivors = bytemuck::cast_slice_mut(array_mut(survivors, survivor_count)?);
        budgeted(budget_units, |budget| life.update(world, survivors, budget))
    })
}

/// Only derives flowing liquids and the stages of crops, and changes nothing. It is for a copy of a
/// world that another machine keeps, in place of `terrella_life_update`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_follow(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    budget_units: *mut u32,
) -> TerrellaStatus {
    call(|| unsafe {
        let (life, world) = living_mut(life, world)?;
        budgeted(budget_units, |budget| life.follow(world, budget))
    })
}

/// Whether all that follows from the edits so far has happened. Creatures never rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_is_settled(
    life: *const TerrellaLife,
    world: *const TerrellaWorld,
    settled: *mut bool,
) -> TerrellaStatus {
    unsafe { answer(settled, || living(life, world).map(|(life, world)| life.is_settled(world))) }
}

/// The time of day.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_sky(
    life: *const TerrellaLife,
    world: *const TerrellaWorld,
    sky: *mut TerrellaSky,
) -> TerrellaStatus {
    unsafe { answer(sky, || living(life, world).map(|(life, world)| life.sky(world).into())) }
}

/// The sky at any time of a world's clock. A day of 0 seconds is an endless noon.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_sky_at(clock_ms: u64, day_seconds: u32) -> TerrellaSky {
    Sky::at(clock_ms, day_seconds).into()
}

/// How far a furnace has come with its next item, in 256ths, or `TERRELLA_STATUS_NOT_FOUND` if nothing
/// smelts there. A furnace is a chest that smelts what it holds, with the fuel that it holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_furnace_progress(
    world: *const TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    progress: *mut u8,
) -> TerrellaStatus {
    unsafe {
        answer(progress, || {
            Life::smelting(self::world(world)?, BlockPos::new(x, y, z)?).ok_or(Status::NotFound)
        })
    }
}

/// Sets one of a block's `TERRELLA_TIMER_TAGS` timers to be due in so many seconds of the clock. It is
/// saved with the chunk, and goes when the block changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_set_timer(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    tag: u8,
    seconds: u32,
) -> TerrellaStatus {
    call(|| {
        let (life, world) = unsafe { living_mut(life, world) }?;
        Ok(life.set_timer(world, BlockPos::new(x, y, z)?, tag, Some(seconds))?)
    })
}

/// Takes one of a block's timers away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_clear_timer(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    tag: u8,
) -> TerrellaStatus {
    call(|| {
        let (life, world) = unsafe { living_mut(life, world) }?;
        Ok(life.set_timer(world, BlockPos::new(x, y, z)?, tag, None)?)
    })
}

/// Takes a timer that is due in a resident chunk, or gives `TERRELLA_STATUS_NOT_FOUND`. Act on it before
/// the next tick: then it rings exactly once, whenever the power goes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_take_timer(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    timer: *mut TerrellaTimer,
) -> TerrellaStatus {
    unsafe {
        answer(timer, || {
            let (life, world) = living_mut(life, world)?;
            Ok(life.take_timer(world).ok_or(Status::NotFound)?.into())
        })
    }
}
