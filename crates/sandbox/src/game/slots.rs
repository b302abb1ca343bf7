//! Moving stacks within the bag and to and from chests, and crafting.
//!
//! A stack on the pointer stays in its slot until it is put down, and the grid holds only a pattern.
//! So every click is one intent, and no crash finds an item in between.

use super::{BAG, Game, HOTBAR, Mode, Screen};
use anyhow::{Context, Result, ensure};
use terrella::blueprint::RecipeDef;
use terrella::item::{GRID_SLOTS, ItemId, ItemStack, find_recipe};
use terrella::life::Survivor;
use terrella_net::Intent;

/// Something on a screen that can be clicked.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Own(usize),
    Chest(usize),
    Grid(usize),
    Result,
    /// A row of the book: a recipe, or in creative mode an item.
    Book(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Click {
    /// Picks a stack up or puts it down.
    Whole,
    /// Picks half up or puts one down.
    Part,
    /// Sends a stack between the bag and the chest or the hotbar.
    Across,
}

/// What the player has laid out on the open screen.
#[derive(Default)]
pub struct Table {
    /// Where the stack on the pointer lies, and how many of its items are meant.
    picked: Option<(Slot, u8)>,
    grid: [Option<ItemId>; GRID_SLOTS],
    /// The page of the book that is open.
    pub page: usize,
}

pub fn count(survivor: &Survivor, item: ItemId) -> u32 {
    let stacks = survivor.slots().iter().filter(|stack| stack.item() == Some(item));
    stacks.map(|stack| u32::from(stack.count())).sum()
}

fn with_count(stack: ItemStack, count: u8) -> ItemStack {
    stack.item().map_or(stack, |item| ItemStack::new(item, count).with_wear(stack.wear()))
}

impl Game {
    pub fn book_rows(&self) -> usize {
        let blueprint = self.world.blueprint();
        if self.mode() == Mode::Creative {
            blueprint.items().len()
        } else {
            blueprint.recipes().len()
        }
    }

    /// The recipe that a click on this slot would craft.
    pub fn recipe_in(&self, slot: Slot) -> Option<RecipeDef> {
        match slot {
            Slot::Result => find_recipe(&self.world.blueprint(), &self.table.grid),
            Slot::Book(row) if self.mode() != Mode::Creative => {
                self.world.blueprint().recipes().get(row)
            }
            _ => None,
        }
    }

    pub fn has_ingredients(&self, recipe: &RecipeDef) -> bool {
        let items = || recipe.grid.into_iter().flatten();
        items().all(|item| {
            count(&self.survivor, item) as usize >= items().filter(|&it| it == item).count()
        })
    }

    fn stack_in(&self, slot: Slot) -> ItemStack {
        let stack = match (slot, &self.screen, self.recipe_in(slot)) {
            (.., Some(recipe)) => Some(ItemStack::new(recipe.result, recipe.count)),
            (Slot::Own(slot), ..) => Some(self.survivor.slot(slot)),
            (Slot::Chest(slot), Some(Screen::Chest(pos)), _) => {
                self.world.read(|world| world.chest(*pos)).map(|chest| chest[slot])
            }
            (Slot::Grid(slot), ..) => self.table.grid[slot].map(|item| ItemStack::new(item, 1)),
            (Slot::Book(row), ..) => Some(ItemStack::new(ItemId(row as u16), 1)),
            _ => None,
        };
        stack.unwrap_or_default()
    }

    /// The stack on the pointer.
    pub fn picked(&self) -> ItemStack {
        let (slot, count) = self.table.picked.unwrap_or((Slot::Result, 0));
        with_count(self.stack_in(slot), count.min(self.stack_in(slot).count()))
    }

    /// What a slot shows, which is without what is on the pointer.
    pub fn shown_in(&self, slot: Slot) -> ItemStack {
        let (stack, is_source) =
            (self.stack_in(slot), self.table.picked.is_some_and(|it| it.0 == slot));
        if is_source { with_count(stack, stack.count() - self.picked().count()) } else { stack }
    }

    pub fn click(&mut self, slot: Slot, click: Click) -> Result<()> {
        let (picked, there) = (self.picked(), self.stack_in(slot));
        match (slot, self.table.picked.filter(|_| !picked.is_empty())) {
            (Slot::Grid(square), _) => self.table.grid[square] = picked.item(),
            (Slot::Result | Slot::Book(_), _) => return self.make(slot),
            (_, None) if click == Click::Across => return self.send(slot),
            (_, None) => {
                let count = there.count().div_ceil(if click == Click::Part { 2 } else { 1 });
                self.table.picked = Some((slot, count));
            }
            (_, Some((from, _))) if from == slot => self.table.picked = None,
            (_, Some((from, _))) => {
                let count = if click == Click::Part { 1 } else { picked.count() };
                self.table.picked = Some((from, picked.count() - count));
                return self.shift(from, slot, count);
            }
        }
        Ok(())
    }

    fn make(&mut self, slot: Slot) -> Result<()> {
        self.table.picked = None;
        let (blueprint, Some(item)) = (self.world.blueprint(), self.stack_in(slot).item()) else {
            return Ok(());
        };
        let Some(recipe) = self.recipe_in(slot) else {
            let stack = ItemStack::new(item, blueprint.item(item).map_or(1, |def| def.stack));
            self.world.read(|world| world.bag(self.survivor.slots_mut()).add(stack))?;
            return self.store_survivors();
        };
        let row = blueprint
            .recipes()
            .iter()
            .position(|it| it == recipe)
            .context("there is no such recipe")?;
        self.table.grid = recipe.grid;
        ensure!(self.has_ingredients(&recipe), "you lack what it takes");
        self.act(Intent::Craft { recipe: row as u16 })
    }

    fn shift(&mut self, from: Slot, to: Slot, count: u8) -> Result<()> {
        match (from, to, &self.screen) {
            (Slot::Own(from), Slot::Own(to), _) => {
                self.act(Intent::Move { from: from as u8, to: to as u8, count })
            }
            (Slot::Own(from), Slot::Chest(to), &Some(Screen::Chest(pos))) => {
                self.act(Intent::Put { pos, slot: from as u8, to: Some(to as u8), count })
            }
            (Slot::Chest(from), Slot::Own(to), &Some(Screen::Chest(pos))) => {
                self.act(Intent::Take { pos, slot: from as u8, to: Some(to as u8), count })
            }
            (Slot::Chest(_), Slot::Chest(_), _) => {
                // Within a chest, a stack goes by way of the bag, where what does not fit stays.
                let free = self
                    .free_slot(BAG)
                    .context("moving within a chest takes a free slot in the bag")?;
                self.shift(from, Slot::Own(free), count)?;
                self.shift(Slot::Own(free), to, count)
            }
            _ => Ok(()),
        }
    }

    fn free_slot(&self, mut slots: std::ops::Range<usize>) -> Option<usize> {
        slots.find(|&slot| self.survivor.slot(slot).is_empty())
    }

    fn send(&mut self, slot: Slot) -> Result<()> {
        let count = self.stack_in(slot).count();
        match (slot, &self.screen) {
            _ if count == 0 => Ok(()),
            (Slot::Own(from), &Some(Screen::Chest(pos))) => {
                self.act(Intent::Put { pos, slot: from as u8, to: None, count })
            }
            (Slot::Chest(from), &Some(Screen::Chest(pos))) => {
                self.act(Intent::Take { pos, slot: from as u8, to: None, count })
            }
            (Slot::Own(from), _) => {
                let free = self.free_slot(if HOTBAR.contains(&from) {
                    HOTBAR.end..BAG.end
                } else {
                    HOTBAR
                });
                self.act(Intent::Move {
                    from: from as u8,
                    to: free.context("there is no free slot")? as u8,
                    count,
                })
            }
            _ => Ok(()),
        }
    }
}
