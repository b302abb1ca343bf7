//! A player under the rules, and where that is kept in the save.

use crate::item::TerrellaStack;
use crate::memory::{answer, call, value, value_mut};
use crate::physics::TerrellaPoint;
use crate::sized::{self, growing};
use crate::status::{Result, Status, TerrellaStatus};
use crate::tile::{TerrellaBlockPlace, TerrellaPlace};
use crate::world::batch::{TerrellaTransaction, change};
use crate::world::{TerrellaWorld, world, world_mut};
use bytemuck::{Pod, Zeroable, cast, cast_mut, cast_ref};
use terrella::life::{BAG_SLOTS, Locker, Survivor, Vitals};
use terrella::{BlockPos, ChunkPos, DimensionId};

/// The most slots in a survivor's bag.
pub const TERRELLA_BAG_SLOTS: usize = 36;

const _: () = assert!(TERRELLA_BAG_SLOTS == BAG_SLOTS);
const _: () = assert!(size_of::<TerrellaSurvivor>() == size_of::<Survivor>());
const _: () = assert!(align_of::<TerrellaSurvivor>() == align_of::<Survivor>());

/// A player under the rules: a place, a bag and vitals. The game owns it, and lends it to the calls that
/// keep it in its locker. All zeros is nobody, whom the rules pass over.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TerrellaSurvivor {
    opaque: [u32; 52],
}

pub(crate) unsafe fn survivor<'a>(survivor: *const TerrellaSurvivor) -> Result<&'a Survivor> {
    unsafe { value(survivor) }.map(cast_ref)
}

pub(crate) unsafe fn survivor_mut<'a>(survivor: *mut TerrellaSurvivor) -> Result<&'a mut Survivor> {
    unsafe { value_mut(survivor) }.map(cast_mut)
}

/// Where a survivor is kept. Either way it is in the same commits as the blocks.
#[repr(C)]
pub struct TerrellaLocker {
    /// The record that holds the bag, or with `in_chunk` the id of the chunk's data that holds it all.
    pub id: u8,
    /// Another record, which holds all else. With `in_chunk` it is not used.
    pub state_id: u8,
    /// Whether it is the game's data in a chunk of the first dimension, which need not be resident. So a
    /// game can keep any number of survivors. Resetting that chunk destroys them.
    pub in_chunk: bool,
    pub chunk: TerrellaPlace,
}

impl TerrellaLocker {
    fn checked(&self) -> Result<Locker> {
        match *self {
            Self { in_chunk: true, id, ref chunk, .. } => {
                Ok(Locker::Chunk { chunk: ChunkPos::new(chunk.x, chunk.z)?, id })
            }
            // The state would overwrite the bag.
            Self { id, state_id, .. } if id == state_id => Err(Status::BadArgument),
            Self { id, state_id, .. } => Ok(Locker::Records { bag: id, state: state_id }),
        }
    }
}

impl From<Locker> for TerrellaLocker {
    fn from(locker: Locker) -> Self {
        let (id, state_id, chunk) = match locker {
            Locker::Records { bag, state } => (bag, state, None),
            Locker::Chunk { chunk, id } => (id, 0, Some(chunk)),
            _ => (0, 0, None),
        };
        Self { id, state_id, in_chunk: chunk.is_some(), chunk: chunk.unwrap_or_default().into() }
    }
}

/// A survivor's health, food and breath.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaVitals {
    /// From `full` down to 0, which is death.
    pub health: u8,
    /// From `full` down to 0. From three quarters up it heals, and at 0 it starves.
    pub food: u8,
    /// The blueprint's `survival.health`.
    pub full: u8,
    /// The quarter seconds of air that are left.
    pub breath: u8,
    /// The quarter seconds for which the survivor goes on burning.
    pub burning: u8,
}

impl From<Vitals> for TerrellaVitals {
    fn from(Vitals { health, food, full, breath, burning, .. }: Vitals) -> Self {
        Self { health, food, full, breath, burning }
    }
}

/// All that a survivor is.
#[repr(C)]
pub struct TerrellaSurvivorInfo {
    /// The size of this struct, as the game knows it.
    pub size: u32,
    /// The middle of its base.
    pub feet: TerrellaPoint,
    /// The block that its feet are in, or the nearest of the world.
    pub block: TerrellaBlockPlace,
    /// Where it respawns.
    pub home: TerrellaBlockPlace,
    pub locker: TerrellaLocker,
    /// Its bag. Those beyond `slot_count` are empty.
    pub slots: [TerrellaStack; TERRELLA_BAG_SLOTS],
    pub slot_count: u8,
    pub dimension: u8,
    pub home_dimension: u8,
    pub vitals: TerrellaVitals,
    /// Whether it is somebody.
    pub present: bool,
    /// Whether it is somebody, and has health left.
    pub alive: bool,
    pub creative: bool,
}

growing!(TerrellaSurvivorInfo: feet block home locker slots slot_count dimension home_dimension
    vitals present alive creative);

/// The slots of a survivor's bag, which lie within the survivor.
#[repr(C)]
pub struct TerrellaBag {
    pub slots: *mut TerrellaStack,
    pub slot_count: usize,
}

pub(crate) fn dimension_of(number: u8) -> Result<DimensionId> {
    let is_possible = usize::from(number) < DimensionId::COUNT;
    is_possible.then_some(DimensionId(number)).ok_or(Status::NoSuchDimension)
}

pub(crate) fn bag_slots(count: usize) -> Result<usize> {
    if count <= BAG_SLOTS { Ok(count) } else { Err(Status::BadArgument) }
}

/// A healthy survivor with an empty bag of up to `TERRELLA_BAG_SLOTS`, at its home (x, y, z) in the first
/// dimension. It is not saved yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_new(
    world: *const TerrellaWorld,
    locker: *const TerrellaLocker,
    slot_count: usize,
    x: i32,
    y: i32,
    z: i32,
    survivor: *mut TerrellaSurvivor,
) -> TerrellaStatus {
    unsafe {
        answer(survivor, || {
            let (locker, home) = (value(locker)?.checked()?, BlockPos::new(x, y, z)?);
            Ok(cast(Survivor::new(self::world(world)?, locker, bag_slots(slot_count)?, home)))
        })
    }
}

/// The survivor in a locker, or `TERRELLA_STATUS_NOT_FOUND`. Its bag has at least so many slots, and all
/// that it was saved with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_load(
    world: *mut TerrellaWorld,
    locker: *const TerrellaLocker,
    slot_count: usize,
    survivor: *mut TerrellaSurvivor,
) -> TerrellaStatus {
    unsafe {
        answer(survivor, || {
            let (locker, slots) = (value(locker)?.checked()?, bag_slots(slot_count)?);
            Survivor::load(world_mut(world)?, locker, slots)?.map(cast).ok_or(Status::NotFound)
        })
    }
}

/// Puts a survivor into the world's next commit. The `terrella_life_` calls do that themselves, so this
/// is for after changing its bag, and before closing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_store(
    world: *mut TerrellaWorld,
    survivor: *const TerrellaSurvivor,
) -> TerrellaStatus {
    call(|| unsafe { Ok(self::survivor(survivor)?.store(world_mut(world)?)?) })
}

/// Does what `terrella_survivor_store` does, as one step of a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_store_survivor(
    batch: *mut TerrellaTransaction,
    survivor: *const TerrellaSurvivor,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(self::survivor(survivor)?.store_in(it)?)) }
}

/// Where it is, how it is, and what it carries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_info(
    survivor: *const TerrellaSurvivor,
    info: *mut TerrellaSurvivorInfo,
) -> TerrellaStatus {
    let describe = |it: &Survivor| TerrellaSurvivorInfo {
        size: size_of::<TerrellaSurvivorInfo>() as u32,
        feet: it.feet().into(),
        block: it.block().into(),
        home: it.home().1.into(),
        locker: it.locker().into(),
        slots: core::array::from_fn(|slot| cast(it.slot(slot))),
        slot_count: it.slots().len() as u8,
        dimension: it.dimension().0,
        home_dimension: it.home().0.0,
        vitals: it.vitals.into(),
        present: it.is_present(),
        alive: it.is_alive(),
        creative: it.is_creative(),
    };
    unsafe { sized::answer(info, || self::survivor(survivor).map(describe)) }
}

/// Its bag, to pass to the `terrella_inventory_` calls. Store the survivor before the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_bag(
    survivor: *mut TerrellaSurvivor,
    bag: *mut TerrellaBag,
) -> TerrellaStatus {
    unsafe {
        answer(bag, || {
            let slots = survivor_mut(survivor)?.slots_mut();
            Ok(TerrellaBag { slot_count: slots.len(), slots: slots.as_mut_ptr().cast() })
        })
    }
}

/// Changes how it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_set_vitals(
    survivor: *mut TerrellaSurvivor,
    vitals: *const TerrellaVitals,
) -> TerrellaStatus {
    call(|| {
        let (to, from) = unsafe { (&mut survivor_mut(survivor)?.vitals, *value(vitals)?) };
        TerrellaVitals {
            health: to.health,
            food: to.food,
            full: to.full,
            breath: to.breath,
            burning: to.burning,
        } = from;
        Ok(())
    })
}

/// Moves it within its dimension.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_set_feet(
    survivor: *mut TerrellaSurvivor,
    feet: *const TerrellaPoint,
) -> TerrellaStatus {
    call(|| unsafe {
        survivor_mut(survivor)?.set_feet(value(feet)?.into());
        Ok(())
    })
}

/// Takes it to any dimension. Its viewer follows in `terrella_survivor_move_viewer`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_enter(
    survivor: *mut TerrellaSurvivor,
    dimension: u8,
    feet: *const TerrellaPoint,
) -> TerrellaStatus {
    call(|| unsafe {
        survivor_mut(survivor)?.enter(dimension_of(dimension)?, value(feet)?.into());
        Ok(())
    })
}

/// Brings the selected viewer to it, in whichever dimension it is. Call it before each
/// `terrella_world_update`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_move_viewer(
    world: *mut TerrellaWorld,
    survivor: *const TerrellaSurvivor,
) -> TerrellaStatus {
    call(|| unsafe { Ok(self::survivor(survivor)?.move_viewer(world_mut(world)?)?) })
}

/// Has it respawn here from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_set_home(
    survivor: *mut TerrellaSurvivor,
    dimension: u8,
    x: i32,
    y: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| unsafe {
        survivor_mut(survivor)?.set_home(dimension_of(dimension)?, BlockPos::new(x, y, z)?);
        Ok(())
    })
}

/// A creative survivor digs at once, uses nothing up, takes no harm and is chased by nothing. That is
/// not saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_set_creative(
    survivor: *mut TerrellaSurvivor,
    creative: bool,
) -> TerrellaStatus {
    call(|| unsafe { survivor_mut(survivor) }.map(|it| it.set_creative(creative)))
}

/// Takes the health that a fall of so many blocks costs. A walker does that itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survivor_land(
    world: *const TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    blocks: u8,
) -> TerrellaStatus {
    call(|| unsafe {
        survivor_mut(survivor)?.land(self::world(world)?, blocks);
        Ok(())
    })
}
