//! Inventories and crafting in the game's own arrays.

use crate::blueprint::TerrellaBlueprint;
use crate::memory::{answer, array, array_mut, call, value_mut};
use crate::status::{Result, Status, TerrellaStatus};
use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};
use terrella::item::{GRID_SLOTS, Inventory, ItemId, ItemStack, find_recipe};

/// The slots of a crafting grid, which lie row by row.
pub const TERRELLA_GRID_SLOTS: usize = 9;

/// The contents of a slot. All zeros is empty, and an array of them is an inventory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TerrellaStack {
    pub item: u16,
    pub count: u8,
    /// Set it to 0. The library keeps a tool's wear here: see `terrella_stack_wear`.
    pub reserved: u8,
}

/// How often a stack's one item, a tool, has been used.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_stack_wear(stack: TerrellaStack) -> u8 {
    cast::<_, ItemStack>(stack).wear()
}

/// The same stack with this wear. Only a single item has any.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_stack_with_wear(stack: TerrellaStack, wear: u8) -> TerrellaStack {
    cast(cast::<_, ItemStack>(stack).with_wear(wear))
}

pub(crate) unsafe fn stacks<'a>(
    slots: *const TerrellaStack,
    count: usize,
) -> Result<&'a [ItemStack]> {
    unsafe { array(slots, count) }.map(cast_slice)
}

pub(crate) unsafe fn stacks_mut<'a>(
    slots: *mut TerrellaStack,
    count: usize,
) -> Result<&'a mut [ItemStack]> {
    unsafe { array_mut(slots, count) }.map(cast_slice_mut)
}

unsafe fn inventory<'a>(
    blueprint: *const TerrellaBlueprint,
    slots: *mut TerrellaStack,
    count: usize,
) -> Result<Inventory<'a>> {
    unsafe { Ok(Inventory::new(stacks_mut(slots, count)?, &TerrellaBlueprint::get(blueprint)?)) }
}

fn check_apart(a: (*mut TerrellaStack, usize), b: (*mut TerrellaStack, usize)) -> Result {
    let overlap = a.0 < b.0.wrapping_add(b.1) && b.0 < a.0.wrapping_add(a.1);
    if overlap { Err(Status::Overlap) } else { Ok(()) }
}

/// How many of an item an inventory holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_inventory_count(
    slots: *const TerrellaStack,
    slot_count: usize,
    item: u16,
    count: *mut u32,
) -> TerrellaStatus {
    unsafe {
        answer(count, || {
            let holders = array(slots, slot_count)?.iter().filter(|slot| slot.item == item);
            Ok(holders.fold(0, |sum: u32, slot| sum.saturating_add(slot.count.into())))
        })
    }
}

/// Adds all of the items or none: onto begun stacks first, then into the first empty slots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_inventory_add(
    blueprint: *const TerrellaBlueprint,
    slots: *mut TerrellaStack,
    slot_count: usize,
    item: u16,
    count: u8,
) -> TerrellaStatus {
    let stack = TerrellaStack { item, count, reserved: 0 };
    unsafe { terrella_inventory_add_stack(blueprint, slots, slot_count, stack) }
}

/// Like `terrella_inventory_add`, for a stack, which keeps its wear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_inventory_add_stack(
    blueprint: *const TerrellaBlueprint,
    slots: *mut TerrellaStack,
    slot_count: usize,
    stack: TerrellaStack,
) -> TerrellaStatus {
    call(|| unsafe {
        TerrellaBlueprint::get(blueprint)?.item(ItemId(stack.item)).ok_or(Status::UnknownItem)?;
        Ok(inventory(blueprint, slots, slot_count)?.add(cast(stack))?)
    })
}

/// Removes all of the items or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_inventory_remove(
    blueprint: *const TerrellaBlueprint,
    slots: *mut TerrellaStack,
    slot_count: usize,
    item: u16,
    count: u32,
) -> TerrellaStatus {
    call(|| Ok(unsafe { inventory(blueprint, slots, slot_count) }?.remove(ItemId(item), count)?))
}

/// Moves up to `count` items from one slot to another. A whole stack that is moved onto another
/// kind of item changes places with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_inventory_move(
    blueprint: *const TerrellaBlueprint,
    slots: *mut TerrellaStack,
    slot_count: usize,
    from: usize,
    to: usize,
    count: u8,
    moved: *mut u8,
) -> TerrellaStatus {
    unsafe {
        answer(moved, || Ok(inventory(blueprint, slots, slot_count)?.move_within(from, to, count)?))
    }
}

/// Moves up to `count` items from a slot to wherever they fit in another inventory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_inventory_transfer(
    blueprint: *const TerrellaBlueprint,
    slots: *mut TerrellaStack,
    slot_count: usize,
    from: usize,
    count: u8,
    other_slots: *mut TerrellaStack,
    other_slot_count: usize,
    moved: *mut u8,
) -> TerrellaStatus {
    unsafe {
        answer(moved, || {
            check_apart((slots, slot_count), (other_slots, other_slot_count))?;
            let mut other = inventory(blueprint, other_slots, other_slot_count)?;
            Ok(inventory(blueprint, slots, slot_count)?.move_to(from, count, &mut other)?)
        })
    }
}

/// What a grid of `TERRELLA_GRID_SLOTS` would make.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_inventory_preview(
    blueprint: *const TerrellaBlueprint,
    grid: *const TerrellaStack,
    made: *mut TerrellaStack,
) -> TerrellaStatus {
    unsafe {
        answer(made, || {
            let grid = stacks(grid, GRID_SLOTS)?;
            let items = core::array::from_fn(|slot| grid[slot].item());
            let recipe = find_recipe(&TerrellaBlueprint::get(blueprint)?, &items);
            recipe.map(|it| cast(ItemStack::new(it.result, it.count))).ok_or(Status::NoRecipe)
        })
    }
}

/// Crafts once: uses one item of each of the grid's `TERRELLA_GRID_SLOTS`, and adds the result to
/// the inventory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_inventory_craft(
    blueprint: *const TerrellaBlueprint,
    slots: *mut TerrellaStack,
    slot_count: usize,
    grid: *mut TerrellaStack,
) -> TerrellaStatus {
    call(|| unsafe {
        check_apart((slots, slot_count), (grid, TERRELLA_GRID_SLOTS))?;
        inventory(blueprint, slots, slot_count)?.craft(value_mut(grid.cast())?)?;
        Ok(())
    })
}

/// Crafts a recipe once from ingredients anywhere in the inventory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_inventory_craft_recipe(
    blueprint: *const TerrellaBlueprint,
    slots: *mut TerrellaStack,
    slot_count: usize,
    recipe: u16,
) -> TerrellaStatus {
    call(|| unsafe {
        let recipe = TerrellaBlueprint::get(blueprint)?.recipes().get(recipe.into());
        inventory(blueprint, slots, slot_count)?.craft_recipe(&recipe.ok_or(Status::NotFound)?)?;
        Ok(())
    })
}
