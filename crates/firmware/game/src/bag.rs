//! What the player has found in chests. It lies in a record, which a chest changes in one commit with itself.

use crate::text::{self, Ink};
use core::fmt::Write;
use terrella::{BlockPos, CHEST_SLOTS, EditError, World, item::ItemStack};

const RECORD: u8 = 1;
const SLOTS: usize = 32;
/// Where its list may go on a page: two columns, of seven lines each.
const LIST_COLUMNS: [usize; 2] = [2, 16];
const LIST_ROWS: core::ops::Range<usize> = 4..17;

pub type Finds = heapless::String<{ crate::message::MAX_BYTES }>;

fn slots(world: &World) -> [ItemStack; SLOTS] {
    let mut slots = [ItemStack::EMPTY; SLOTS];
    world.inventory(RECORD, &mut slots);
    slots
}

fn name<'w>(world: &World<'w>, stack: ItemStack) -> &'w str {
    stack.item().and_then(|item| world.palette().item_name(item)).unwrap_or("?")
}

/// How many items it holds.
pub fn count(world: &World) -> u32 {
    slots(world).iter().map(|stack| u32::from(stack.count())).sum()
}

/// Moves all that fits from a chest into the bag, and says what happened.
#[inline(never)]
pub fn loot(world: &mut World, chest: BlockPos) -> Result<Finds, EditError> {
    let (mut taken, mut is_full) = ([ItemStack::EMPTY; CHEST_SLOTS], false);
    world.use_chest(chest, RECORD, &mut slots(world), &mut |chest, bag| {
        for (slot, taken) in taken.iter_mut().enumerate() {
            let stack = chest.slots()[slot];
            if let Some(item) = stack.item() {
                let count = chest.move_to(slot, u8::MAX, bag).unwrap_or(0);
                *taken = ItemStack::new(item, count);
                is_full |= count < stack.count();
            }
        }
    })?;
    let mut finds = Finds::new();
    // A list that is too long is cut short. The underscore shows as a space at which no line breaks.
    for stack in taken.into_iter().filter(|stack| !stack.is_empty()) {
        let lead = if finds.is_empty() { "Found" } else { "," };
        let _ = write!(finds, "{lead} {}_{}", stack.count(), name(world, stack));
    }
    let _ = finds.push_str(match (finds.is_empty(), is_full) {
        (true, false) => "The chest is empty.",
        (true, true) => "The bag is full.",
        (false, true) => ". The bag is full.",
        (false, false) => ".",
    });
    Ok(finds)
}

/// Writes each kind of item with its count onto a page.
#[inline(never)]
pub fn list(world: &World) {
    let slots = slots(world);
    let mut places = LIST_ROWS.step_by(2).flat_map(|row| LIST_COLUMNS.map(|column| (column, row)));
    for (index, &stack) in slots.iter().enumerate().filter(|(_, stack)| !stack.is_empty()) {
        let is_alike = |other: &&ItemStack| other.item() == stack.item();
        if slots[..index].iter().find(is_alike).is_none()
            && let Some((column, row)) = places.next()
        {
            let count: u32 = slots.iter().filter(is_alike).map(|it| u32::from(it.count())).sum();
            text::write(column, row, Ink::Plain, format_args!("{count:>4} {}", name(world, stack)));
        }
    }
}
