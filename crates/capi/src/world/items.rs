//! Saved inventories, chests and signs.

use super::{TerrellaWorld, world, world_mut};
use crate::item::{TerrellaStack, stacks, stacks_mut};
use crate::memory::{self, answer, buffer, call, one_of};
use crate::status::{Result, Status, TerrellaStatus};
use bytemuck::cast_slice_mut;
use core::ffi::c_char;
use terrella::item::{Inventory, ItemError};
use terrella::{BlockPos, CHEST_SLOTS, DimensionView, Face, SIGN_BYTES};

/// The slots of a chest.
pub const TERRELLA_CHEST_SLOTS: usize = 27;
/// Room for any sign's text and its NUL.
pub const TERRELLA_SIGN_CHARS: usize = 65;

const _: () = assert!(TERRELLA_CHEST_SLOTS == CHEST_SLOTS && TERRELLA_SIGN_CHARS == SIGN_BYTES + 1);

fn why_no_entity(view: DimensionView<'_, '_>, pos: BlockPos) -> Status {
    if view.is_resident(pos.chunk()) { Status::WrongBlock } else { Status::NotResident }
}

pub(super) unsafe fn copy_chest(
    view: DimensionView<'_, '_>,
    pos: BlockPos,
    slots: *mut TerrellaStack,
    capacity: usize,
) -> Result {
    let out = cast_slice_mut(unsafe { buffer(slots, capacity, CHEST_SLOTS) }?);
    out.copy_from_slice(&view.chest(pos).ok_or(why_no_entity(view, pos))?);
    Ok(())
}

/// The item of this name, be it the game's, another dimension's or only the save's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_item_id(
    world: *const TerrellaWorld,
    name: *const c_char,
    id: *mut u16,
) -> TerrellaStatus {
    unsafe {
        answer(id, || {
            let item = self::world(world)?.palette().item_id(memory::text(name)?);
            Ok(item.ok_or(Status::NotFound)?.0)
        })
    }
}

/// Reads the inventory that is kept in a record. Items are matched by name, so they survive game
/// updates. An array too short for the saved slots is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_inventory(
    world: *const TerrellaWorld,
    record: u8,
    slots: *mut TerrellaStack,
    slot_count: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (world, slots) = (self::world(world)?, stacks_mut(slots, slot_count)?);
        if world.inventory(record, &mut []).ok_or(Status::NotFound)? > slots.len() {
            return Err(Status::ShortBuffer);
        }
        world.inventory(record, slots);
        Ok(())
    })
}

/// Keeps an inventory in a record, at 3 bytes a slot. Call it after crafting or rearranging; the
/// calls below do it themselves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_set_inventory(
    world: *mut TerrellaWorld,
    record: u8,
    slots: *const TerrellaStack,
    slot_count: usize,
) -> TerrellaStatus {
    call(|| unsafe { Ok(world_mut(world)?.set_inventory(record, stacks(slots, slot_count)?)?) })
}

/// Digs a block out, and adds its drop and whatever it holds to the inventory. The block, the slots
/// and the record change together or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_dig(
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    record: u8,
    slots: *mut TerrellaStack,
    slot_count: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        Ok(world_mut(world)?.dig(
            BlockPos::new(x, y, z)?,
            record,
            stacks_mut(slots, slot_count)?,
        )?)
    })
}

/// Takes one item from `slot` and places its block, likewise. `facing` is a `TerrellaFace`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_place(
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    facing: u8,
    record: u8,
    slots: *mut TerrellaStack,
    slot_count: usize,
    slot: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (pos, facing) = (BlockPos::new(x, y, z)?, one_of(&Face::ALL, facing)?);
        Ok(world_mut(world)?.place(pos, facing, record, stacks_mut(slots, slot_count)?, slot)?)
    })
}

/// Reads the `TERRELLA_CHEST_SLOTS` of a chest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_chest(
    world: *const TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    slots: *mut TerrellaStack,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        copy_chest(self::world(world)?.view(), BlockPos::new(x, y, z)?, slots, capacity)
    })
}

/// Fills a chest; its further slots become empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_set_chest(
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    slots: *const TerrellaStack,
    slot_count: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        Ok(world_mut(world)?.set_chest(BlockPos::new(x, y, z)?, stacks(slots, slot_count)?)?)
    })
}

type Moved = core::result::Result<u8, ItemError>;

unsafe fn use_chest(
    world: *mut TerrellaWorld,
    [x, y, z]: [i32; 3],
    record: u8,
    (slots, slot_count): (*mut TerrellaStack, usize),
    act: &dyn Fn(&mut Inventory<'_>, &mut Inventory<'_>) -> Moved,
) -> Result<u8> {
    let (world, slots) = unsafe { (world_mut(world)?, stacks_mut(slots, slot_count)?) };
    let mut moved = Ok(0);
    world.use_chest(BlockPos::new(x, y, z)?, record, slots, &mut |chest, bag| {
        moved = act(chest, bag)
    })?;
    Ok(moved?)
}

/// Moves up to `count` items from a slot of the inventory into a chest. The chest, the slots and
/// the record change together or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_store(
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    record: u8,
    slots: *mut TerrellaStack,
    slot_count: usize,
    slot: usize,
    count: u8,
    moved: *mut u8,
) -> TerrellaStatus {
    let store =
        |chest: &mut Inventory<'_>, bag: &mut Inventory<'_>| bag.move_to(slot, count, chest);
    unsafe { answer(moved, || use_chest(world, [x, y, z], record, (slots, slot_count), &store)) }
}

/// Moves up to `count` items from a slot of a chest into the inventory, likewise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_fetch(
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    record: u8,
    slots: *mut TerrellaStack,
    slot_count: usize,
    chest_slot: usize,
    count: u8,
    moved: *mut u8,
) -> TerrellaStatus {
    let fetch =
        |chest: &mut Inventory<'_>, bag: &mut Inventory<'_>| chest.move_to(chest_slot, count, bag);
    unsafe { answer(moved, || use_chest(world, [x, y, z], record, (slots, slot_count), &fetch)) }
}

/// Writes a sign's text and its NUL. `TERRELLA_SIGN_CHARS` is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_sign(
    world: *const TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    text: *mut c_char,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (world, pos) = (self::world(world)?, BlockPos::new(x, y, z)?);
        let sign = world.sign(pos).ok_or(why_no_entity(world.view(), pos))?;
        let out = buffer(text.cast::<u8>(), capacity, sign.len() + 1)?;
        out.iter_mut().zip(sign.bytes().chain([0])).for_each(|(out, byte)| *out = byte);
        Ok(())
    })
}

/// Writes on a sign.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_set_sign(
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    text: *const c_char,
) -> TerrellaStatus {
    call(|| unsafe {
        Ok(world_mut(world)?.set_sign(BlockPos::new(x, y, z)?, memory::text(text)?)?)
    })
}
