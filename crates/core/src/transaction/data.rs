//! Changing the game's own data: its records, its inventories, and what it keeps with chunks.

use super::patch::NewEdits;
use super::{Parts, Transaction};
use crate::catalog::Kind;
use crate::chunk_map::ChunkKey;
use crate::codec::records::{SLOT_BYTES, decode_slot, encode_slot};
use crate::edits::{CHUNK_DATA_BYTES, EditKind, Piece};
use crate::event::Notice;
use crate::item::ItemStack;
use crate::records::Records;
use crate::save::ChunkReader;
use crate::{ChunkPos, EditError, StoreError};

impl Parts<'_> {
    /// Reads the game's data in a chunk, from the save if its edits are not in memory.
    pub fn chunk_data(
        &mut self,
        key: ChunkKey,
        id: u8,
        into: &mut [u8],
    ) -> Result<usize, StoreError> {
        let is_in_memory = self.edits.find(key).is_some() || self.residency.pool.is_resident(key);
        let Some(disk) = self.disk.as_mut().filter(|_| !is_in_memory) else {
            return Ok(self.edits.edits_of(key).data(id, into));
        };
        let (height, mut len) = (self.dimensions.get(key.dimension()).palette.height(), 0);
        ChunkReader::new(disk, key, height).each_edit(disk, &self.ids, &mut |edit| match edit
            .kind()
        {
            EditKind::Data(piece) if piece.id == id => {
                piece.copy_into(into);
                len = piece.end();
            }
            _ => {}
        })?;
        Ok(len)
    }

    /// Reads an inventory's record into `slots`, and gives the number of slots that it has.
    pub fn inventory(&self, record: u8, slots: &mut [ItemStack]) -> Option<usize> {
        let (saved, _) = self.records.get(record)?.as_chunks::<SLOT_BYTES>();
        slots.fill(ItemStack::EMPTY);
        slots.iter_mut().zip(saved).for_each(|(slot, saved)| *slot = decode_slot(saved, &self.ids));
        Some(saved.len())
    }
}

impl<'a> Transaction<'_, 'a> {
    /// One of the game's records.
    pub fn record(&self, id: u8) -> Option<&[u8]> {
        self.parts.records.get(id)
    }

    /// Keeps a copy of the records to go back to, before their first change.
    pub(crate) fn back_up_records(&mut self) {
        if !core::mem::replace(&mut self.has_changed_records, true) {
            self.parts.old_records.copy_from(&self.parts.records);
        }
    }

    fn records_mut(&mut self) -> &mut Records<'a> {
        self.back_up_records();
        &mut self.parts.records
    }

    /// Adds or replaces one of the game's records.
    pub fn set_record(&mut self, id: u8, bytes: &[u8]) -> Result<(), EditError> {
        let result =
            if self.record(id) == Some(bytes) { Ok(()) } else { self.records_mut().set(id, bytes) };
        self.note(result)
    }

    /// Removes one of the game's records, if it is there.
    pub fn remove_record(&mut self, id: u8) {
        if self.record(id).is_some() {
            self.records_mut().remove(id);
        }
    }

    /// Keeps an inventory as one of the game's records, at 3 bytes a slot. If the batch is refused,
    /// [`World::inventory`](crate::World::inventory) gives the slots back as they were.
    pub fn set_inventory(&mut self, record: u8, slots: &[ItemStack]) -> Result<(), EditError> {
        let result = self.keep_items(slots).and_then(|()| self.put_inventory(record, slots));
        self.note(result)
    }

    /// Gives the items of these stacks ids in the save.
    pub(crate) fn keep_items(&mut self, stacks: &[ItemStack]) -> Result<(), EditError> {
        stacks
            .iter()
            .filter_map(|stack| stack.item())
            .try_for_each(|item| self.keep_id(Kind::Item, item.0))
    }

    fn put_inventory(&mut self, record: u8, slots: &[ItemStack]) -> Result<(), EditError> {
        let new = slots.iter().flat_map(|&stack| encode_slot(stack, &self.parts.ids));
        if self.record(record).is_some_and(|old| new.eq(old.iter().copied())) {
            return Ok(());
        }
        self.back_up_records();
        let (saved, _) =
            self.parts.records.resize(record, slots.len() * SLOT_BYTES)?.as_chunks_mut();
        saved
            .iter_mut()
            .zip(slots)
            .for_each(|(bytes, &stack)| *bytes = encode_slot(stack, &self.parts.ids));
        Ok(())
    }

    /// Copies the game's data under `id` in a chunk into `into`, as far as that reaches, and gives its
    /// length. That is 0 if there is none. The chunk need not be resident.
    pub fn chunk_data(
        &mut self,
        chunk: ChunkPos,
        id: u8,
        into: &mut [u8],
    ) -> Result<usize, EditError> {
        let result = self.parts.chunk_data(self.key(chunk), id, into);
        self.note(result.map_err(EditError::from))
    }

    /// Keeps bytes of the game's under `id` in a chunk, or removes them if there are none. The chunk
    /// need not be resident.
    pub fn set_chunk_data(
        &mut self,
        chunk: ChunkPos,
        id: u8,
        bytes: &[u8],
    ) -> Result<(), EditError> {
        if bytes.len() > CHUNK_DATA_BYTES {
            return self.note(Err(EditError::DataTooLong));
        }
        self.is_undo &= bytes.is_empty();
        let get = &|index| EditKind::Data(Piece::of(id, bytes, index)).into();
        let new = NewEdits { len: bytes.len().div_ceil(4), get };
        let result = self.patch_with(chunk, Piece::keys(id), new, Notice::of_data(id));
        self.note(result)
    }
}
