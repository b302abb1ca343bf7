//! Digging, placing and using chests. Each changes the world and the inventory's record together or
//! not at all, so no item is lost or doubled, whenever the power goes.

use crate::blueprint::EntityKind;
use crate::edits::CHEST_SLOTS;
use crate::event::Subject;
use crate::item::{Inventory, ItemStack};
use crate::{Block, BlockId, BlockPos, BlockShape, EditError, Face, Transaction};

type Act<'f, 't, 'a> =
    &'f mut dyn FnMut(&mut Transaction<'t, 'a>, &mut [ItemStack]) -> Result<(), EditError>;

impl<'t, 'a> Transaction<'t, 'a> {
    /// Runs `act`, which changes `slots` and the world, and ends the transaction. If that is refused,
    /// `slots` are put back.
    fn commit_with_inventory(
        &mut self,
        record: u8,
        slots: &mut [ItemStack],
        act: Act<'_, 't, 'a>,
    ) -> Result<(), EditError> {
        self.set_inventory(record, slots)?;
        match act(self, slots).and_then(|()| self.keep_items(slots)).and_then(|()| self.admit()) {
            Ok(price) => {
                // The record has its length and the names are kept, so this adds nothing to the price.
                self.set_inventory(record, slots)?;
                self.accept(price);
                Ok(())
            }
            Err(error) => {
                self.parts.inventory(record, slots);
                Err(error)
            }
        }
    }

    /// Applies the world's rules for items to some slots, as [`World::bag`](crate::World::bag) does.
    pub fn bag<'s>(&self, slots: &'s mut [ItemStack]) -> Inventory<'s>
    where
        'a: 's,
    {
        Inventory::in_catalog(slots, &self.parts.dimensions.first.palette.catalog)
    }

    pub(crate) fn dig(
        &mut self,
        pos: BlockPos,
        record: u8,
        slots: &mut [ItemStack],
    ) -> Result<(), EditError> {
        let view = self.editable(pos)?;
        let id = view.block(pos.local()).id();
        let def = view.palette.catalog.unnamed_block(id);
        if id == BlockId::AIR || def.liquid {
            return Err(EditError::WrongBlock);
        }
        let mut gains = [ItemStack::EMPTY; CHEST_SLOTS + 1];
        gains[0] = def.drop.map_or(ItemStack::EMPTY, |item| ItemStack::new(item, 1));
        let contents =
            view.chest(pos.local()).inspect(|contents| gains[1..].copy_from_slice(contents));
        let is_chest = contents.is_some();
        self.commit_with_inventory(record, slots, &mut |world, slots| {
            world.bag(slots).add_all(&gains).map_err(|_| EditError::NoRoomForItems)?;
            if is_chest {
                world.put_contents(pos, Subject::Chest, &[])?;
            }
            world.remove_whole(pos)
        })
    }

    /// The block that an item of this stack would become.
    pub(crate) fn block_to_place(
        &self,
        pos: BlockPos,
        facing: Face,
        stack: ItemStack,
    ) -> Result<Block, EditError> {
        let view = self.editable(pos)?;
        let (old, catalog) = (view.block(pos.local()), &view.palette.catalog);
        if old != Block::AIR && !view.palette.is_liquid(old) {
            return Err(EditError::Occupied);
        }
        let item = stack.item().and_then(|item| catalog.unnamed_item(item));
        let id = item.and_then(|item| item.places).filter(|&id| id != old.id());
        let mut block = Block::new(id.ok_or(EditError::NothingToPlace)?);
        let shape = catalog.style(block.id()).shape;
        // A plain block that faced the player would never equal the generated one, nor merge.
        if shape != BlockShape::Cube {
            let is_wet = old == view.palette.water();
            block = block.with_facing(shape.fitted(facing)).with_waterlogged(is_wet);
        } else if catalog.unnamed_block(block.id()).entity != EntityKind::None {
            block = block.with_facing(facing);
        }
        Ok(block)
    }

    pub(crate) fn place(
        &mut self,
        pos: BlockPos,
        facing: Face,
        record: u8,
        slots: &mut [ItemStack],
        slot: usize,
    ) -> Result<(), EditError> {
        let block =
            self.block_to_place(pos, facing, slots.get(slot).copied().unwrap_or_default())?;
        self.commit_with_inventory(record, slots, &mut |world, slots| {
            world.bag(slots).take(slot, 1).map_err(|_| EditError::NothingToPlace)?;
            world.build_whole(pos, block)
        })
    }

    pub(crate) fn use_chest(
        &mut self,
        pos: BlockPos,
        record: u8,
        slots: &mut [ItemStack],
        act: &mut dyn FnMut(&mut Inventory<'_>, &mut Inventory<'_>),
    ) -> Result<(), EditError> {
        let mut chest = self.editable(pos)?.chest(pos.local()).ok_or(EditError::WrongBlock)?;
        self.commit_with_inventory(record, slots, &mut |world, slots| {
            act(&mut world.bag(&mut chest), &mut world.bag(slots));
            // A look into a chest that was generated costs no byte.
            let is_same = world.editable(pos)?.chest(pos.local()) == Some(chest);
            if is_same { Ok(()) } else { world.set_chest(pos, &chest) }
        })
    }
}
