//! What a survivor does. Each call changes the world and the survivor together or not at all.

use super::entities::TerrellaEntityId;
use super::handle::{TerrellaLife, living_mut};
use super::survivor::{TerrellaSurvivor, survivor_mut};
use crate::item::TerrellaStack;
use crate::memory::{answer, call, one_of};
use crate::status::{Result, Status, TerrellaStatus};
use crate::tile::TerrellaBlock;
use crate::world::{TerrellaWorld, world};
use bytemuck::cast;
use terrella::item::{Inventory, ItemError};
use terrella::life::{Life, Survivor};
use terrella::{Block, BlockPos, Face, World};

type Actors<'a> = (&'a mut Life<'static>, &'a mut World<'static>, &'a mut Survivor);
type Moved = core::result::Result<u8, ItemError>;

unsafe fn actors<'a>(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
) -> Result<Actors<'a>> {
    let ((life, world), survivor) = unsafe { (living_mut(life, world)?, survivor_mut(survivor)?) };
    Ok((life, world, survivor))
}

fn use_chest(
    (life, world, survivor): Actors<'_>,
    [x, y, z]: [i32; 3],
    act: &dyn Fn(&mut Inventory<'_>, &mut Inventory<'_>) -> Moved,
) -> Result<u8> {
    let (pos, mut moved) = (BlockPos::new(x, y, z)?, Ok(0));
    life.use_chest(world, survivor, pos, &mut |chest, bag| moved = act(chest, bag))?;
    Ok(moved?)
}

fn rearrange(
    (life, world, survivor): Actors<'_>,
    act: &dyn Fn(&mut Inventory<'_>) -> Moved,
) -> Result<u8> {
    let mut moved = Ok(0);
    life.rearrange(world, survivor, &mut |bag| moved = act(bag))?;
    Ok(moved?)
}

/// How long it takes to dig a block with what is held, or `TERRELLA_STATUS_WRONG_BLOCK` if it cannot be
/// dug. The game waits that long, and then calls `terrella_life_dig`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_dig_time(
    world: *const TerrellaWorld,
    block: TerrellaBlock,
    held: TerrellaStack,
    ms: *mut u32,
) -> TerrellaStatus {
    unsafe {
        answer(ms, || {
            Life::dig_ms(self::world(world)?, Block::from_bits(block), cast(held))
                .ok_or(Status::WrongBlock)
        })
    }
}

/// Digs a block with what is in `slot`, which wears. A trunk fells its tree. What the block drops goes
/// into the bag as far as it fits, and the rest lies there, as does all that a chest held.
///
/// Like the calls below, it changes the world and the survivor together or not at all, in the survivor's
/// dimension. How far a survivor reaches is the game's to say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_dig(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    slot: usize,
    x: i32,
    y: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| {
        let (life, world, survivor) = unsafe { actors(life, world, survivor) }?;
        Ok(life.dig(world, survivor, slot, BlockPos::new(x, y, z)?)?)
    })
}

/// Places one item of `slot`. `facing` is a `TerrellaFace`. A crop needs soil under it, and a block that
/// stands needs its floor or wall; else it gives `TERRELLA_STATUS_WRONG_BLOCK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_place(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    slot: usize,
    x: i32,
    y: i32,
    z: i32,
    facing: u8,
) -> TerrellaStatus {
    call(|| {
        let (life, world, survivor) = unsafe { actors(life, world, survivor) }?;
        let (pos, facing) = (BlockPos::new(x, y, z)?, one_of(&Face::ALL, facing)?);
        Ok(life.place(world, survivor, slot, pos, facing)?)
    })
}

/// Eats what is in `slot`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_eat(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    slot: usize,
) -> TerrellaStatus {
    call(|| {
        let (life, world, survivor) = unsafe { actors(life, world, survivor) }?;
        Ok(life.use_item(world, survivor, slot, None)?)
    })
}

/// Uses what is in `slot` on a block: fills a bucket from a liquid's source, empties one into air or
/// liquid, or sets a creature free. Food is eaten.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_use_item(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    slot: usize,
    x: i32,
    y: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| {
        let (life, world, survivor) = unsafe { actors(life, world, survivor) }?;
        Ok(life.use_item(world, survivor, slot, Some(BlockPos::new(x, y, z)?))?)
    })
}

/// Moves up to `count` items from a slot of the bag into a chest or a furnace.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_store(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    slot: usize,
    count: u8,
    x: i32,
    y: i32,
    z: i32,
    moved: *mut u8,
) -> TerrellaStatus {
    let store =
        |chest: &mut Inventory<'_>, bag: &mut Inventory<'_>| bag.move_to(slot, count, chest);
    unsafe { answer(moved, || use_chest(actors(life, world, survivor)?, [x, y, z], &store)) }
}

/// Moves up to `count` items from a slot of a chest or a furnace into the bag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_fetch(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    chest_slot: usize,
    count: u8,
    x: i32,
    y: i32,
    z: i32,
    moved: *mut u8,
) -> TerrellaStatus {
    let fetch =
        |chest: &mut Inventory<'_>, bag: &mut Inventory<'_>| chest.move_to(chest_slot, count, bag);
    unsafe { answer(moved, || use_chest(actors(life, world, survivor)?, [x, y, z], &fetch)) }
}

/// Moves items within the bag, as `terrella_inventory_move` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_move(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    from: usize,
    to: usize,
    count: u8,
    moved: *mut u8,
) -> TerrellaStatus {
    let shift = |bag: &mut Inventory<'_>| bag.move_within(from, to, count);
    unsafe { answer(moved, || rearrange(actors(life, world, survivor)?, &shift)) }
}

/// Crafts a recipe of the game's blueprint once, from ingredients anywhere in the bag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_craft(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    recipe: u16,
) -> TerrellaStatus {
    call(|| {
        let (life, world, survivor) = unsafe { actors(life, world, survivor) }?;
        let recipe = world.blueprint().recipes().get(recipe.into()).ok_or(Status::NotFound)?;
        rearrange((life, world, survivor), &|bag| bag.craft_recipe(&recipe).map(|_| 0)).map(drop)
    })
}

/// Strikes a creature with what is in `slot`, which wears.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_hit(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    slot: usize,
    creature: TerrellaEntityId,
    killed: *mut bool,
) -> TerrellaStatus {
    unsafe {
        answer(killed, || {
            let (life, world, survivor) = actors(life, world, survivor)?;
            Ok(life.hit(world, survivor, slot, cast(creature))?)
        })
    }
}

/// Leaves up to `count` items of `slot` lying in a block, where nobody picks them up for a moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_throw(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
    slot: usize,
    count: u8,
    x: i32,
    y: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| {
        let (life, world, survivor) = unsafe { actors(life, world, survivor) }?;
        Ok(life.throw(world, survivor, slot, count, BlockPos::new(x, y, z)?)?)
    })
}

/// Brings a dead survivor back at its home, once its bag is dropped. What the save has no room for stays
/// in the bag. One that is alive stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_life_respawn(
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
) -> TerrellaStatus {
    call(|| {
        let (life, world, survivor) = unsafe { actors(life, world, survivor) }?;
        Ok(life.respawn(world, survivor)?)
    })
}
