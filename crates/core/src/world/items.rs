//! Chests, signs and inventories. Each call changes the world and the inventory's record together
//! or not at all, so no item is lost or doubled, whenever the power goes.

use super::change::Patch;
use super::names::Table;
use super::{CHEST_SLOTS, ChunkView, EditError, SIGN_BYTES, World};
use crate::blueprint::{EntityKind, ItemId};
use crate::codec::Edit;
use crate::codec::records::{self, SLOT_BYTES};
use crate::item::{Inventory, ItemStack};
use crate::{Block, BlockId, BlockPos, Face, LocalPos};

/// What a sign says.
pub type SignText = heapless::String<SIGN_BYTES>;

type Act<'f, W> = &'f mut dyn FnMut(&mut W, &mut [ItemStack]) -> Result<(), EditError>;

impl ChunkView<'_> {
    fn entity(&self, at: LocalPos) -> EntityKind {
        match self.edits.within(Edit::content_keys(at)).next() {
            // A block that the game no longer has keeps its contents.
            Some(first) if first.part() < Edit::FIRST_TEXT_PART => EntityKind::Chest,
            Some(_) => EntityKind::Sign,
            None => self.palette.properties(self.block(at).id()).entity,
        }
    }

    /// The slots of a chest.
    pub fn chest(&self, at: LocalPos) -> Option<[ItemStack; CHEST_SLOTS]> {
        let (mut slots, names) = ([ItemStack::EMPTY; _], self.palette.names(Table::Items));
        for edit in self.edits.within(Edit::content_keys(at)) {
            if let Some(slot) = slots.get_mut(usize::from(edit.part())) {
                let item = ItemId(names.game_id((edit.value >> 8) as u16));
                *slot = ItemStack::new(item, edit.value as u8);
            }
        }
        (self.entity(at) == EntityKind::Chest).then_some(slots)
    }

    /// The text on a sign.
    pub fn sign(&self, at: LocalPos) -> Option<SignText> {
        let mut pieces = [[0; 4]; SIGN_BYTES / 4];
        for (piece, edit) in pieces.iter_mut().zip(self.edits.within(Edit::content_keys(at))) {
            *piece = edit.value.to_le_bytes();
        }
        let bytes = pieces.as_flattened().split(|&byte| byte == 0).next()?;
        let text = core::str::from_utf8(bytes).unwrap_or("");
        text.try_into().ok().filter(|_| self.entity(at) == EntityKind::Sign)
    }
}

impl World<'_> {
    /// The slots of a chest, if there is one and its chunk is resident.
    pub fn chest(&self, pos: BlockPos) -> Option<[ItemStack; CHEST_SLOTS]> {
        self.chunk(pos.chunk())?.chest(pos.local())
    }

    /// The text on a sign, if there is one and its chunk is resident.
    pub fn sign(&self, pos: BlockPos) -> Option<SignText> {
        self.chunk(pos.chunk())?.sign(pos.local())
    }

    /// Fills a chest; the slots after `slots` become empty. To move items between a chest and an
    /// inventory, [`use_chest`](Self::use_chest) is safer.
    pub fn set_chest(&mut self, pos: BlockPos, slots: &[ItemStack]) -> Result<(), EditError> {
        let mut contents = heapless::Vec::<_, CHEST_SLOTS>::new();
        if slots.iter().skip(CHEST_SLOTS).any(|stack| !stack.is_empty()) {
            return Err(EditError::NoRoomForItems);
        }
        for (slot, stack) in slots.iter().enumerate().filter(|(_, stack)| !stack.is_empty()) {
            let value = u32::from(self.keep_item(*stack)?) << 8 | u32::from(stack.count());
            let _ = contents.push(Edit::content(pos.local(), slot as u8, value));
        }
        self.set_contents(pos, EntityKind::Chest, &contents)
    }

    /// Writes on a sign.
    pub fn set_sign(&mut self, pos: BlockPos, text: &str) -> Result<(), EditError> {
        if text.len() > SIGN_BYTES || text.as_bytes().contains(&0) {
            return Err(EditError::BadText);
        }
        let mut contents = heapless::Vec::<_, { SIGN_BYTES / 4 }>::new();
        for (piece, part) in text.as_bytes().chunks(4).zip(Edit::FIRST_TEXT_PART..) {
            let value = piece.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
            let _ = contents.push(Edit::content(pos.local(), part, value));
        }
        self.set_contents(pos, EntityKind::Sign, &contents)
    }

    fn set_contents(
        &mut self,
        pos: BlockPos,
        kind: EntityKind,
        new: &[Edit],
    ) -> Result<(), EditError> {
        let (view, keys) = (self.editable(pos)?, Edit::content_keys(pos.local()));
        if view.entity(pos.local()) != kind {
            return Err(EditError::WrongBlock);
        }
        if view.edits.within(keys.clone()).eq(new.iter().copied()) {
            return Ok(());
        }
        self.change(&[Patch { chunk: pos.chunk(), keys, new }], false)
    }

    /// The save's id for a stack's item, whose name the save will hold from now on.
    fn keep_item(&mut self, stack: ItemStack) -> Result<u16, EditError> {
        let Some(item) = stack.item() else { return Ok(0) };
        let saved = self.palette.names(Table::Items).saved_id(item.0);
        let saved = saved.ok_or(EditError::UnknownItem)?;
        self.keep_name(Table::Items, saved).map(|()| saved)
    }

    /// Reads the inventory in one of the game's records into `slots`, and gives the number of slots
    /// that it was saved with. Items are matched by name, so they survive game updates.
    pub fn inventory(&self, record: u8, slots: &mut [ItemStack]) -> Option<usize> {
        let (saved, _) = self.record(record)?.as_chunks::<SLOT_BYTES>();
        slots.fill(ItemStack::EMPTY);
        for (slot, (item, count)) in slots.iter_mut().zip(saved.iter().map(records::slot)) {
            *slot = ItemStack::new(ItemId(self.palette.names(Table::Items).game_id(item)), count);
        }
        Some(saved.len())
    }

    /// Keeps an inventory as one of the game's records, at 3 bytes a slot. Call it after crafting
    /// or rearranging; the calls below do it themselves.
    pub fn set_inventory(&mut self, record: u8, slots: &[ItemStack]) -> Result<(), EditError> {
        let mut is_same = self.record(record).map(<[u8]>::len) == Some(slots.len() * SLOT_BYTES);
        for (index, &stack) in slots.iter().enumerate() {
            let slot = (self.keep_item(stack)?, stack.count());
            let old = self.record(record).and_then(|old| old.as_chunks().0.get(index));
            is_same &= old.map(records::slot) == Some(slot);
        }
        if !is_same {
            let names = *self.palette.names(Table::Items);
            let (saved, _) = self.record_mut(record, slots.len() * SLOT_BYTES)?.as_chunks_mut();
            for (bytes, stack) in saved.iter_mut().zip(slots) {
                let item = stack.item().and_then(|item| names.saved_id(item.0));
                records::put_slot(item.unwrap_or(0), stack.count(), bytes);
            }
        }
        Ok(())
    }

    /// Runs `act`, which changes `slots` and then makes one change to the world. If that is
    /// refused, `slots` are put back.
    fn with_inventory(
        &mut self,
        record: u8,
        slots: &mut [ItemStack],
        act: Act<'_, Self>,
    ) -> Result<(), EditError> {
        self.set_inventory(record, slots)?;
        let result = act(self, slots);
        if result.is_err() {
            self.inventory(record, slots);
        }
        // The record has its length and `act` has kept any new name, so this is never refused.
        result.and_then(|()| self.set_inventory(record, slots))
    }

    /// Digs a block out, and adds its drop and whatever it holds to the inventory in `slots`, which
    /// is kept in `record`. A waterlogged block leaves its water.
    pub fn dig(
        &mut self,
        pos: BlockPos,
        record: u8,
        slots: &mut [ItemStack],
    ) -> Result<(), EditError> {
        let view = self.editable(pos)?;
        let block = view.block(pos.local());
        let def = self.palette.properties(block.id());
        if block.id() == BlockId::AIR || def.liquid {
            return Err(EditError::WrongBlock);
        }
        let mut gains = [ItemStack::EMPTY; CHEST_SLOTS + 1];
        gains[0] = def.drop.map_or(ItemStack::EMPTY, |item| ItemStack::new(item, 1));
        if let Some(contents) = view.chest(pos.local()) {
            gains[1..].copy_from_slice(&contents);
        }
        let water = self.palette.terrain.setting(crate::blueprint::Setting::WaterBlock) as u16;
        let left = if block.is_waterlogged() { Block::from_bits(water) } else { Block::AIR };
        self.with_inventory(record, slots, &mut |world, slots| {
            let added = Inventory::new(slots, &world.palette.current).add_all(&gains);
            added.map_err(|_| EditError::NoRoomForItems)?;
            gains.iter().try_for_each(|&gain| world.keep_item(gain).map(drop))?;
            world.put_block(pos, left, true)
        })
    }

    /// Takes one item from `slot` of the inventory in `slots`, which is kept in `record`, and places
    /// its block where there is air or liquid. Only a chest or a sign is turned to `facing`.
    pub fn place(
        &mut self,
        pos: BlockPos,
        facing: Face,
        record: u8,
        slots: &mut [ItemStack],
        slot: usize,
    ) -> Result<(), EditError> {
        let old = self.editable(pos)?.block(pos.local()).id();
        if old != BlockId::AIR && !self.palette.properties(old).liquid {
            return Err(EditError::Occupied);
        }
        let item = slots.get(slot).and_then(|stack| self.palette.current.item(stack.item()?));
        let id = item.and_then(|item| item.places).filter(|&id| id != old);
        let mut block = Block::new(id.ok_or(EditError::NothingToPlace)?);
        // A plain block that faced the player would never equal the generated one, nor merge.
        if self.palette.properties(block.id()).entity != EntityKind::None {
            block = block.with_facing(facing);
        }
        self.with_inventory(record, slots, &mut |world, slots| {
            let taken = Inventory::new(slots, &world.palette.current).take(slot, 1);
            taken.map_err(|_| EditError::NothingToPlace)?;
            world.set_block(pos, block)
        })
    }

    /// Lets `act` move items between a chest, which it gets first, and the inventory in `slots`,
    /// which is kept in `record`. If the result does not fit the save, both stay as they were.
    pub fn use_chest(
        &mut self,
        pos: BlockPos,
        record: u8,
        slots: &mut [ItemStack],
        act: &mut dyn FnMut(&mut Inventory<'_>, &mut Inventory<'_>),
    ) -> Result<(), EditError> {
        let mut chest = self.editable(pos)?.chest(pos.local()).ok_or(EditError::WrongBlock)?;
        self.with_inventory(record, slots, &mut |world, slots| {
            let blueprint = &world.palette.current;
            act(&mut Inventory::new(&mut chest, blueprint), &mut Inventory::new(slots, blueprint));
            slots.iter().try_for_each(|&stack| world.keep_item(stack).map(drop))?;
            world.set_chest(pos, &chest)
        })
    }
}
