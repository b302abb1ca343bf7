//! Items, inventories and crafting.
//!
//! An inventory is a slice of [`ItemStack`]s that the game owns. [`Inventory`] changes it by the
//! blueprint's rules, and a call that fails changes nothing.
//!
//! ```
//! use terrella::blueprint::presets;
//! use terrella::item::{Inventory, ItemStack};
//!
//! let blueprint = presets::CONTINENT.blueprint();
//! let [log, planks] = ["log", "planks"].map(|name| blueprint.item_id(name).unwrap());
//! let (mut slots, mut grid) = ([ItemStack::EMPTY; 36], [ItemStack::EMPTY; 9]);
//!
//! let mut bag = Inventory::new(&mut slots, &blueprint);
//! bag.add(ItemStack::new(log, 3))?;
//! bag.move_to(0, 1, &mut Inventory::new(&mut grid, &blueprint))?;
//! bag.craft(&mut grid)?;
//! assert_eq!((bag.count(log), bag.count(planks)), (2, 4));
//! # Ok::<(), terrella::item::ItemError>(())
//! ```

mod craft;
mod inventory;
mod stack;
#[cfg(test)]
mod tests;

pub use crate::blueprint::ItemId;
pub use craft::{GRID_SLOTS, find_recipe};
pub use inventory::Inventory;
pub use stack::ItemStack;

/// Why an inventory was left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ItemError {
    /// Not all of the items fit.
    #[error("the inventory has no room for the items")]
    NoRoom,
    /// It holds fewer than were asked for.
    #[error("the inventory does not hold enough of the item")]
    NotEnough,
    /// A slot's number is past the last one.
    #[error("the inventory has no such slot")]
    NoSuchSlot,
    /// The crafting grid matches no recipe.
    #[error("no recipe matches the crafting grid")]
    NoRecipe,
}
