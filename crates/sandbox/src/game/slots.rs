//! Moving stacks between the bag, the crafting grid and chests.

use super::{BAG, GRID, Game, HAND, INVENTORY_RECORD, Screen};
use anyhow::{Context, Result};
use std::ops::Range;
use terrella::BlockPos;
use terrella::blueprint::RecipeDef;
use terrella::item::{Inventory, ItemStack, find_recipe};

/// Something on a screen that can be clicked.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Own(usize),
    Chest(usize),
    Result,
    Recipe(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Click {
    /// Picks a stack up or puts it down.
    Whole,
    /// Picks half up or puts one down.
    Part,
    /// Sends a stack between the bag and the chest or grid.
    Across,
}

impl Game {
    /// Moves what fits from the grid and the pointer back into the bag.
    pub(super) fn put_away(&mut self) -> Result<()> {
        (BAG.end..=HAND).try_for_each(|slot| self.send(slot, BAG))?;
        self.keep_slots()
    }

    /// Moves a stack to wherever it fits in other slots of the player's.
    fn send(&mut self, slot: usize, to: Range<usize>) -> Result<()> {
        let blueprint = self.world.blueprint();
        let [source, target] = self.slots.get_disjoint_mut([slot..slot + 1, to])?;
        let target = &mut Inventory::new(target, &blueprint);
        Inventory::new(source, &blueprint).move_to(0, u8::MAX, target)?;
        Ok(())
    }

    pub fn matched_recipe(&self) -> Option<RecipeDef> {
        let grid = std::array::from_fn(|slot| self.slots[GRID.start + slot].item());
        find_recipe(&self.world.blueprint(), &grid)
    }

    pub fn click(&mut self, slot: Slot, click: Click) -> Result<()> {
        let blueprint = self.world.blueprint();
        let hand = self.slots[HAND];
        let count = |held: ItemStack| match (click, hand.is_empty()) {
            (Click::Part, true) => held.count().div_ceil(2),
            (Click::Part, false) => 1,
            _ => u8::MAX,
        };
        match (slot, click, self.screen.clone()) {
            (Slot::Chest(slot), _, Some(Screen::Chest(pos))) => {
                self.use_chest(pos, slot, click, count)?;
            }
            (Slot::Own(slot), Click::Across, Some(Screen::Chest(pos))) => {
                self.with_chest(pos, |chest, own| _ = own.move_to(slot, u8::MAX, chest))?;
            }
            (Slot::Own(slot), Click::Across, _) => {
                self.send(slot, if BAG.contains(&slot) { GRID } else { BAG })?;
            }
            (Slot::Own(slot), ..) => {
                let (from, to) = if hand.is_empty() { (slot, HAND) } else { (HAND, slot) };
                let count = count(self.slots[slot]);
                Inventory::new(&mut self.slots, &blueprint).move_within(from, to, count)?;
            }
            (Slot::Result, ..) => {
                let [bag, grid] = self.slots.get_disjoint_mut([BAG, GRID])?;
                Inventory::new(bag, &blueprint).craft(grid.try_into()?)?;
            }
            (Slot::Recipe(row), ..) => {
                let recipe = blueprint.recipes().get(row).context("there is no such recipe")?;
                Inventory::new(&mut self.slots[BAG], &blueprint).craft_recipe(&recipe)?;
            }
            (Slot::Chest(_), ..) => {}
        }
        self.keep_slots()
    }

    fn use_chest(
        &mut self,
        pos: BlockPos,
        slot: usize,
        click: Click,
        count: impl Fn(ItemStack) -> u8,
    ) -> Result<()> {
        self.with_chest(pos, |chest, own| {
            let Some(&held) = chest.slots().get(slot) else { return };
            if click == Click::Across {
                chest.move_to(slot, u8::MAX, &mut own.part(BAG)).ok();
            } else if own.slots()[HAND].is_empty() {
                chest.move_to(slot, count(held), &mut own.part(HAND..HAND + 1)).ok();
            } else {
                own.move_to(HAND, count(held), &mut chest.part(slot..slot + 1)).ok();
            }
        })
    }

    fn with_chest(
        &mut self,
        pos: BlockPos,
        mut act: impl FnMut(&mut Inventory<'_>, &mut Inventory<'_>),
    ) -> Result<()> {
        let slots = &mut self.slots;
        Ok(self.world.write(|world| world.use_chest(pos, INVENTORY_RECORD, slots, &mut act))?)
    }
}
