//! Crafting on a 3 × 3 grid.

use super::{Inventory, ItemError, ItemId, ItemStack};
use crate::blueprint::{Blueprint, RecipeDef};

/// The slots of a crafting grid, which lie row by row.
pub const GRID_SLOTS: usize = 9;

type Grid = [Option<ItemId>; GRID_SLOTS];

/// The first recipe that a grid matches. A shaped one may lie anywhere in it, also mirrored from
/// left to right; a shapeless one takes its ingredients in any slots.
pub fn find_recipe(blueprint: &Blueprint<'_>, grid: &[Option<ItemId>; 9]) -> Option<RecipeDef> {
    let shapes = [in_corner(*grid), in_corner(mirrored(grid))];
    blueprint.recipes().iter().find(|recipe| {
        if recipe.shaped {
            shapes.contains(&in_corner(recipe.grid))
        } else {
            let count = |grid: &Grid, item| grid.iter().filter(|&slot| slot == item).count();
            grid.iter().all(|item| count(grid, item) == count(&recipe.grid, item))
        }
    })
}

fn mirrored(grid: &Grid) -> Grid {
    [2, 1, 0, 5, 4, 3, 8, 7, 6].map(|slot| grid[slot])
}

/// Slides a shape up and to the left as far as it goes.
fn in_corner(mut grid: Grid) -> Grid {
    for (edge, step) in [([0, 1, 2], 3), ([0, 3, 6], 1)] {
        for _ in 0..2 {
            if edge.iter().all(|&slot| grid[slot].is_none()) {
                grid = core::array::from_fn(|slot| grid.get(slot + step).copied().flatten());
            }
        }
    }
    grid
}

impl Inventory<'_> {
    /// Crafts once from a grid: uses one item of each of its slots, and adds the result here.
    pub fn craft(&mut self, grid: &mut [ItemStack; GRID_SLOTS]) -> Result<ItemStack, ItemError> {
        let recipe = find_recipe(&self.catalog.game, &grid.map(ItemStack::item));
        let made = recipe.map(|recipe| ItemStack::new(recipe.result, recipe.count));
        let made = made.ok_or(ItemError::NoRecipe)?;
        self.add(made)?;
        for slot in grid {
            slot.split_off(1);
        }
        Ok(made)
    }

    /// Crafts a recipe once from ingredients anywhere in this inventory, as a recipe book does.
    pub fn craft_recipe(&mut self, recipe: &RecipeDef) -> Result<ItemStack, ItemError> {
        // The result may need a slot that the ingredients free, so take them first and undo.
        let mut undo = [None; GRID_SLOTS];
        let made = ItemStack::new(recipe.result, recipe.count);
        let taken = recipe.grid.iter().flatten().zip(&mut undo).try_for_each(|(&item, undo)| {
            let holders = self.slots.iter_mut().enumerate().filter(|(_, s)| s.item() == Some(item));
            let (index, slot) =
                holders.min_by_key(|(_, s)| s.count()).ok_or(ItemError::NotEnough)?;
            *undo = Some((index, *slot));
            slot.split_off(1);
            Ok(())
        });
        if let Err(error) = taken.and_then(|()| self.add(made)) {
            for &(index, stack) in undo.iter().rev().flatten() {
                self.slots[index] = stack;
            }
            return Err(error);
        }
        Ok(made)
    }
}
