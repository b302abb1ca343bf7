//! Mining, placing, crafting and chests. The rules say how many of each item there must be.

use super::{Game, doors::is_plain_water, game::Ample};
use crate::{
    Aim,
    model::{Bag, Chest, INVENTORY, INVENTORY_SLOTS},
    release::{BLOCKS, ITEMS},
};
use terrella::{
    Block, BlockId, EditError, Face,
    blueprint::{EntityKind, ItemId},
    item::{Inventory, ItemStack},
};

/// The first slot that holds something, going round from `start`.
fn filled_slot(slots: &[ItemStack], start: u8) -> usize {
    let mut order = (0..slots.len()).map(|step| (usize::from(start) + step) % slots.len());
    order.find(|&slot| !slots[slot].is_empty()).unwrap_or(0)
}

impl Game<'_, '_> {
    /// After an action that was accepted, the slots are what the model goes on with.
    fn take_stock(&mut self, event: &'static str) {
        self.session.tally.count(event);
        self.model.inventory = self.slots.map(|stack| self.glossary.stack(stack));
        self.model.assert_each_item_exists_once();
    }

    /// After any action, the game's slots and its record agree with the model.
    fn check_inventory(&self) {
        assert_eq!(self.slots.map(|stack| self.glossary.stack(stack)), self.model.inventory);
        self.check_records();
    }

    /// Saves slots that the game has changed by itself.
    fn keep(&mut self, slots: Bag, gains: &[(ItemId, i64)], event: &'static str) {
        let result = self.world.set_inventory(INVENTORY, &slots);
        if self.is_accepted(result, None, Ample::SMALL) {
            self.slots = slots;
            gains
                .iter()
                .for_each(|&(item, count)| self.model.gain(self.glossary.item(item), count));
            self.take_stock(event);
        }
        self.check_inventory();
    }

    pub fn find(&mut self, choice: u8, count: u8) {
        let (game, mut slots) = (self.world.blueprint(), self.slots);
        let Some(item) = game.item_id(ITEMS[usize::from(choice) % ITEMS.len()].name) else {
            return;
        };
        let mut gains = vec![(item, count.into())];
        let mut inventory = Inventory::new(&mut slots, &game);
        if inventory.room_for(item) < count.into() {
            let thrown =
                inventory.take(usize::from(count) % INVENTORY_SLOTS, u8::MAX).unwrap_or_default();
            gains.extend(thrown.item().map(|item| (item, -i64::from(thrown.count()))));
        }
        if inventory.add(ItemStack::new(item, count)).is_ok() {
            self.keep(slots, &gains, "items found");
        }
    }

    pub fn craft(&mut self, choice: u8) {
        let (game, mut slots) = (self.world.blueprint(), self.slots);
        let recipes = game.recipes();
        let Some(recipe) = recipes.get(usize::from(choice) % recipes.len().max(1)) else { return };
        if Inventory::new(&mut slots, &game).craft_recipe(&recipe).is_ok() {
            let used = recipe.grid.iter().flatten().map(|&item| (item, -1));
            let gains: Vec<_> = used.chain([(recipe.result, recipe.count.into())]).collect();
            self.keep(slots, &gains, "items crafted");
        } else {
            assert_eq!(slots, self.slots, "a refused recipe changed the inventory");
        }
    }

    pub fn dig(&mut self, aim: Aim) {
        let (Some(pos), atlas) = (self.target(aim), self.atlas()) else { return };
        let old = self.reach(pos).and_then(|old| {
            let is_fluid = old.id() == BlockId::AIR || BLOCKS[old.id().index()].liquid;
            if is_fluid { Err(EditError::WrongBlock) } else { Ok(old) }
        });
        let drop = self.world.block(pos).and_then(|block| self.world.block_def(block.id()).drop);
        let free_slots = self.slots.iter().filter(|stack| stack.is_empty()).count();
        let result = self.world.dig(pos, INVENTORY, &mut self.slots);
        let may_not_fit = free_slots == 0 || self.land().chest(&atlas, pos).is_some();
        let no_room =
            result.err().filter(|&error| error == EditError::NoRoomForItems && may_not_fit);
        let whole = self.whole(self.land(), &atlas, pos);
        let ample = if whole.len() > 1 { Ample::LARGE } else { Ample::SMALL };
        if self.is_accepted(result, old.err().or(no_room), ample) {
            self.model.open(self.dimension(), &atlas, pos);
            for half in whole {
                let left = self.land().left_by_digging(&atlas, half);
                self.land_mut().set_block(&atlas, half, left);
            }
            drop.into_iter().for_each(|item| self.model.gain(self.glossary.item(item), 1));
            self.take_stock("blocks dug");
        }
        self.check_inventory();
        self.check_column(self.dimension(), pos.column());
    }

    /// What an item places in the first of the game's blueprints that has it.
    fn block_placed_by(&self, item: &str) -> Option<BlockId> {
        let mut blueprints = [self.world.blueprint()].into_iter().chain(self.session.setup.beyond);
        let (blueprint, id) = blueprints.find_map(|known| Some((known, known.item_id(item)?)))?;
        self.world.block_id(blueprint.block(blueprint.item(id)?.places?)?.name)
    }

    pub fn place(&mut self, aim: Aim, choice: u8) {
        let (Some(pos), atlas) = (self.target(aim), self.atlas()) else { return };
        let (slot, facing) = (filled_slot(&self.slots, choice), Face::ALL[usize::from(choice) % 6]);
        let new = self.reach(pos).and_then(|old| {
            if old.id() != BlockId::AIR && !BLOCKS[old.id().index()].liquid {
                return Err(EditError::Occupied);
            }
            let item = self.slots[slot].item().ok_or(EditError::NothingToPlace)?;
            let id = self.block_placed_by(ITEMS[self.glossary.item(item).index()].name);
            let block = self.glossary.block(Block::new(id.ok_or(EditError::NothingToPlace)?));
            let is_entity = BLOCKS[block.id().index()].entity != EntityKind::None;
            let block = if self.is_door(block) {
                let facing = if facing.normal()[1] == 0 { facing } else { Face::North };
                block.with_facing(facing).with_waterlogged(is_plain_water(old))
            } else if is_entity {
                block.with_facing(facing)
            } else {
                block
            };
            Ok((self.glossary.item(item), block, self.upper_half(pos, block)?))
        });
        let result = self.world.place(pos, facing, INVENTORY, &mut self.slots, slot);
        let ample = if matches!(new, Ok((.., Some(_)))) { Ample::LARGE } else { Ample::SMALL };
        if let (true, Ok((item, block, upper))) = (self.is_accepted(result, new.err(), ample), new)
        {
            upper.inspect(|&(above, half)| self.land_mut().set_block(&atlas, above, half));
            self.land_mut().set_block(&atlas, pos, block);
            self.model.gain(item, -1);
            self.take_stock("blocks placed");
        }
        self.check_inventory();
        self.check_column(self.dimension(), pos.column());
    }

    pub fn use_chest(&mut self, aim: Aim, choice: u8, count: u8, stows: bool) {
        let Some(pos) = self.target(aim) else { return };
        let refusal = self.reach(pos).map_or_else(Some, |block| {
            (self.entity(self.land(), pos, block) != EntityKind::Chest)
                .then_some(EditError::WrongBlock)
        });
        let mut filled = Chest::default();
        let result = self.world.use_chest(pos, INVENTORY, &mut self.slots, &mut |chest, own| {
            // An empty slot moves nothing, which is as good a case as any.
            let _ = match stows {
                true => own.move_to(filled_slot(own.slots(), choice), count, chest),
                false => chest.move_to(filled_slot(chest.slots(), choice), count, own),
            };
            filled.copy_from_slice(chest.slots());
        });
        if self.is_accepted(result, refusal, Ample::SMALL) {
            let filled = filled.map(|stack| self.glossary.stack(stack));
            let (atlas, opened) = (self.atlas(), self.land().opened.len());
            if self.land().chest(&atlas, pos).unwrap_or_default() != filled {
                self.model.open(self.dimension(), &atlas, pos);
                self.land_mut().chests.insert(pos, filled);
                self.land_mut().chests.retain(|_, chest| *chest != Chest::default());
            }
            self.session.tally.add("chests looted", (self.land().opened.len() - opened) as u64);
            self.take_stock("chests used");
        }
        self.check_inventory();
        self.check_column(self.dimension(), pos.column());
    }
}
