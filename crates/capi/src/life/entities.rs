//! Dropped items and creatures.

use super::handle::{TerrellaLife, living, living_mut};
use super::survivor::dimension_of;
use crate::blueprint::TERRELLA_NONE;
use crate::item::TerrellaStack;
use crate::memory::{Listing, answer, array, buffer, call, value};
use crate::physics::TerrellaPoint;
use crate::status::{Result, Status, TerrellaStatus};
use crate::tile::TerrellaBlockPlace;
use crate::world::TerrellaWorld;
use bytemuck::{Pod, Zeroable, cast};
use core::ffi::c_void;
use terrella::item::{ItemId, ItemStack};
use terrella::life::{Body, ENTITY_DATA_BYTES, Entity};
use terrella::{BlockPos, ChunkPos, DimensionId};

/// The bytes of its own that a game can keep with an entity.
pub const TERRELLA_ENTITY_DATA_BYTES: usize = 8;

const _: () = assert!(TERRELLA_ENTITY_DATA_BYTES == ENTITY_DATA_BYTES);

/// Names an entity for as long as it stays in the pool. One that comes back into view has a new id.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TerrellaEntityId {
    /// Its place in the pool.
    pub index: u16,
    /// Tells it from earlier entities in that place.
    pub generation: u16,
}

/// What an entity is.
#[repr(C)]
pub struct TerrellaBody {
    /// The items that lie about. It is empty for a creature.
    pub stack: TerrellaStack,
    /// A creature's kind, which is the item of its name, or `TERRELLA_NONE`.
    pub creature: u16,
    /// What a creature has left.
    pub health: u8,
}

impl From<Body> for TerrellaBody {
    fn from(body: Body) -> Self {
        match body {
            Body::Item(stack) => Self { stack: cast(stack), creature: TERRELLA_NONE, health: 0 },
            Body::Creature { kind, health } => {
                Self { stack: Zeroable::zeroed(), creature: kind.0, health }
            }
        }
    }
}

/// An entity on one of its steps from block to block. `terrella_entity_position` says where to draw it.
#[repr(C)]
pub struct TerrellaEntityInfo {
    /// When the step began, on the world's clock.
    pub started_ms: u64,
    /// The block that its feet were in then.
    pub from: TerrellaBlockPlace,
    /// The block that they are in when it ends. The rules count it as being there already.
    pub to: TerrellaBlockPlace,
    pub id: TerrellaEntityId,
    pub body: TerrellaBody,
    /// How long the step takes.
    pub duration_ms: u16,
    pub dimension: u8,
    /// The `TerrellaFace` that it looks towards.
    pub facing: u8,
    /// Whether it comes from the seed or the dark, and takes no byte of the save.
    pub wild: bool,
    /// Whether it has just been hit.
    pub alarmed: bool,
}

impl From<Entity> for TerrellaEntityInfo {
    fn from(entity: Entity) -> Self {
        Self {
            started_ms: entity.started_ms,
            from: entity.from.into(),
            to: entity.to.into(),
            id: cast(entity.id),
            body: entity.body.into(),
            duration_ms: entity.duration_ms,
            dimension: entity.dimension.0,
            facing: entity.facing as u8,
            wild: entity.is_wild,
            alarmed: entity.is_alarmed,
        }
    }
}

/// Writes as many entities as fit, and gives the number of all.
pub(crate) unsafe fn list(
    entities: impl Iterator<Item = Entity>,
    out: *mut TerrellaEntityInfo,
    capacity: usize,
) -> Result<usize> {
    let mut listing = unsafe { Listing::new(out, capacity) }?;
    entities.for_each(|entity| listing.push(entity.into()));
    Ok(listing.count)
}

/// Where an entity's feet are at this time of the world's clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_entity_position(
    entity: *const TerrellaEntityInfo,
    clock_ms: u64,
    feet: *mut TerrellaPoint,
) -> TerrellaStatus {
    let position = |info: &TerrellaEntityInfo| {
        // Only the step counts.
        let (id, body) = (cast(info.id), Body::Item(ItemStack::EMPTY));
        let mut step = Entity::standing(id, DimensionId::FIRST, body, info.to.checked()?);
        step.from = info.from.checked()?;
        (step.started_ms, step.duration_ms) = (info.started_ms, info.duration_ms);
        Ok(step.position(clock_ms).into())
    };
    unsafe { answer(feet, || position(value(entity)?)) }
}

/// Lists the entities in the pool, of all dimensions, by ascending index. `*count` counts them all, even
/// if only `capacity` fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_entities(
    life: *const TerrellaLife,
    world: *const TerrellaWorld,
    entities: *mut TerrellaEntityInfo,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(count, || {
            let (life, world) = living(life, world)?;
            list(life.entities(world), entities, capacity)
        })
    }
}

/// Like `terrella_life_entities`, for one chunk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_entities_in(
    life: *const TerrellaLife,
    world: *const TerrellaWorld,
    dimension: u8,
    chunk_x: i32,
    chunk_z: i32,
    entities: *mut TerrellaEntityInfo,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(count, || {
            let ((life, world), chunk) = (living(life, world)?, ChunkPos::new(chunk_x, chunk_z)?);
            list(life.entities_in(world, dimension_of(dimension)?, chunk), entities, capacity)
        })
    }
}

/// One entity, if it is still in the pool.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_entity(
    life: *const TerrellaLife,
    world: *const TerrellaWorld,
    id: TerrellaEntityId,
    entity: *mut TerrellaEntityInfo,
) -> TerrellaStatus {
    unsafe {
        answer(entity, || {
            let (life, world) = living(life, world)?;
            Ok(life.entity(world, cast(id)).ok_or(Status::NoSuchEntity)?.into())
        })
    }
}

/// Makes a creature, whose kind is the item of its name. It is saved from the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_spawn(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    kind: u16,
    id: *mut TerrellaEntityId,
) -> TerrellaStatus {
    unsafe {
        answer(id, || {
            let (life, world) = living_mut(life, world)?;
            Ok(cast(life.spawn(world, BlockPos::new(x, y, z)?, ItemId(kind))?))
        })
    }
}

/// Makes items lie in a block. They join those of their kind that lie there, and then the id is of that
/// stack. A full pool refuses any that cannot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_drop_items(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    stack: TerrellaStack,
    id: *mut TerrellaEntityId,
) -> TerrellaStatus {
    let stack: ItemStack = cast(stack);
    unsafe {
        answer(id, || {
            let ((life, world), pos) = (living_mut(life, world)?, BlockPos::new(x, y, z)?);
            Ok(cast(life.drop_items(world, pos, stack.with_wear(stack.wear()))?))
        })
    }
}

/// Takes health from a creature. A dead one leaves its drops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_hurt(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    id: TerrellaEntityId,
    damage: u8,
    killed: *mut bool,
) -> TerrellaStatus {
    unsafe {
        answer(killed, || {
            let (life, world) = living_mut(life, world)?;
            Ok(life.hurt(world, cast(id), damage)?)
        })
    }
}

/// Takes an entity out of the world, without any drops, and says what it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_remove(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    id: TerrellaEntityId,
    body: *mut TerrellaBody,
) -> TerrellaStatus {
    unsafe {
        answer(body, || {
            let (life, world) = living_mut(life, world)?;
            Ok(life.remove(world, cast(id))?.into())
        })
    }
}

/// Takes an entity to any block of any dimension, as through a portal. It keeps its id if it stays in the
/// pool. A wild one is saved from now on, even if the move is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_teleport(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    id: TerrellaEntityId,
    dimension: u8,
    x: i32,
    y: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| {
        let (life, world) = unsafe { living_mut(life, world) }?;
        Ok(life.teleport(world, cast(id), dimension_of(dimension)?, BlockPos::new(x, y, z)?)?)
    })
}

/// Reads the game's own `TERRELLA_ENTITY_DATA_BYTES` of an entity. They begin as zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_entity_data(
    life: *const TerrellaLife,
    world: *const TerrellaWorld,
    id: TerrellaEntityId,
    into: *mut c_void,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (life, world) = living(life, world)?;
        let data = life.entity_data(world, cast(id)).ok_or(Status::NoSuchEntity)?;
        buffer(into.cast(), capacity, data.len()).map(|out| out.copy_from_slice(&data))
    })
}

/// Keeps up to `TERRELLA_ENTITY_DATA_BYTES` with an entity; the rest become zeros. A wild one is saved
/// from now on, and items with data merge with no others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_set_entity_data(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    id: TerrellaEntityId,
    bytes: *const c_void,
    length: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let ((life, world), mut data) = (living_mut(life, world)?, [0; ENTITY_DATA_BYTES]);
        let given = data.get_mut(..length).ok_or(Status::BadArgument)?;
        given.copy_from_slice(array(bytes.cast(), length)?);
        Ok(life.set_entity_data(world, cast(id), data)?)
    })
}
