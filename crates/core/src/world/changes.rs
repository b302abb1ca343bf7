//! The game's calls that change the world. Each is one [`Transaction`], so a refusal changes nothing.

use super::World;
use crate::item::{Inventory, ItemStack};
use crate::{Block, BlockPos, ChunkPos, ColumnPos, EditError, Face, Records, Transaction, play};

impl<'a> World<'a> {
    /// Makes any changes together or not at all: blocks, chests, data and records, in any dimensions.
    /// Only their sum has to fit the medium. If `change` fails or the batch is refused, all is as before.
    ///
    /// ```
    /// # use terrella::{Block, Config, ColumnPos, EditError, Seed, World, blueprint::presets};
    /// # let mut memory = vec![0; Config::new(1).words()];
    /// # let mut world = World::new(&mut memory, &Config::new(1), Seed(7), presets::CLASSIC.blueprint())?;
    /// # let field = ColumnPos::ORIGIN;
    /// # world.load_around(field)?;
    /// world.batch(|batch| {
    ///     batch.fill(field.at(40), field.offset(7, 7)?.at(44), Block::AIR)?;
    ///     batch.set_chunk_data(field.chunk(), 0, b"ploughed")?;
    ///     batch.set_record(1, &[9])
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Until its end, a batch needs memory for up to three more edits for each change.
    pub fn batch<T, E: From<EditError>>(
        &mut self,
        change: impl FnOnce(&mut Transaction<'_, 'a>) -> Result<T, E>,
    ) -> Result<T, E> {
        let dimension = self.dimension_id();
        let mut transaction = Transaction::begin(&mut self.parts, dimension);
        let value = change(&mut transaction)?;
        transaction.commit()?;
        Ok(value)
    }

    fn change(
        &mut self,
        change: &mut dyn FnMut(&mut Transaction<'_, 'a>) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let dimension = self.dimension_id();
        Transaction::run(&mut self.parts, dimension, change)
    }

    /// Changes a block; see [`Transaction::set_block`].
    pub fn set_block(&mut self, pos: BlockPos, block: Block) -> Result<(), EditError> {
        self.change(&mut |world| world.set_block(pos, block))
    }

    /// Puts back what was generated there. When memory or the medium is full, this makes room.
    pub fn reset_block(&mut self, pos: BlockPos) -> Result<(), EditError> {
        self.change(&mut |world| world.reset_block(pos))
    }

    /// Fills a box; see [`Transaction::fill`].
    pub fn fill(
        &mut self,
        corner: BlockPos,
        opposite: BlockPos,
        block: Block,
    ) -> Result<(), EditError> {
        self.change(&mut |world| world.fill(corner, opposite, block))
    }

    /// Replaces a tile's top block; see [`Transaction::set_top`].
    pub fn set_top(&mut self, pos: ColumnPos, block: Block) -> Result<(), EditError> {
        self.change(&mut |world| world.set_top(pos, block))
    }

    /// Puts an object on a tile or takes it away; see [`Transaction::set_object`].
    pub fn set_object(&mut self, pos: ColumnPos, block: Block) -> Result<(), EditError> {
        self.change(&mut |world| world.set_object(pos, block))
    }

    /// Opens or closes both halves of a door; see [`Transaction::swing_door`].
    pub fn swing_door(&mut self, pos: BlockPos) -> Result<(), EditError> {
        self.change(&mut |world| world.swing_door(pos))
    }

    /// Takes a generated feature away; see [`Transaction::clear_feature`].
    pub fn clear_feature(&mut self, pos: ColumnPos) -> Result<(), EditError> {
        self.change(&mut |world| world.clear_feature(pos))
    }

    /// Takes a feature away until it regrows; see [`Transaction::clear_feature_for`].
    pub fn clear_feature_for(&mut self, pos: ColumnPos, seconds: u32) -> Result<(), EditError> {
        self.change(&mut |world| world.clear_feature_for(pos, seconds))
    }

    /// Brings a cleared feature back; see [`Transaction::restore_feature`].
    pub fn restore_feature(&mut self, pos: ColumnPos) -> Result<(), EditError> {
        self.change(&mut |world| world.restore_feature(pos))
    }

    /// Puts a chunk back to generated terrain, and destroys its chests' items and the game's data in it.
    /// It need not be resident, nor fit into memory, and a full medium never refuses this.
    ///
    /// A tree stays felled if it stands in a neighbour, or if its crown would meet what was built there.
    pub fn reset_chunk(&mut self, chunk: ChunkPos) -> Result<(), EditError> {
        let key = self.key(chunk);
        play::reset_chunk(&mut self.parts, key)
    }

    /// Fills a chest; the slots after `slots` become empty. To move items between a chest and an
    /// inventory, [`use_chest`](Self::use_chest) is safer.
    pub fn set_chest(&mut self, pos: BlockPos, slots: &[ItemStack]) -> Result<(), EditError> {
        self.change(&mut |world| world.set_chest(pos, slots))
    }

    /// Writes on a sign.
    pub fn set_sign(&mut self, pos: BlockPos, text: &str) -> Result<(), EditError> {
        self.change(&mut |world| world.set_sign(pos, text))
    }

    /// Keeps bytes of the game's with a chunk; see [`Transaction::set_chunk_data`].
    pub fn set_chunk_data(
        &mut self,
        chunk: ChunkPos,
        id: u8,
        bytes: &[u8],
    ) -> Result<(), EditError> {
        self.change(&mut |world| world.set_chunk_data(chunk, id, bytes))
    }

    /// Adds or replaces one of the game's records. It is copied, and saved with the next commit.
    ///
    /// Set a record in the same frame as the edits that belong with it. Room is set aside for
    /// [`Config::record_bytes`](crate::Config::record_bytes), so edits cannot crowd it out.
    pub fn set_record(&mut self, id: u8, bytes: &[u8]) -> Result<(), EditError> {
        self.change(&mut |world| world.set_record(id, bytes))
    }

    /// Removes one of the game's records, if it is there.
    pub fn remove_record(&mut self, id: u8) {
        let removed = self.change(&mut |world| {
            world.remove_record(id);
            Ok(())
        });
        debug_assert!(removed.is_ok(), "what only shrinks is never refused");
    }

    /// Brings the game's records to `version`. Call it after opening, before setting any.
    ///
    /// If there are records of an earlier version, `migrate` gets them and a copy to change. The
    /// result and its version are saved together by the next commit; on an error the records stay
    /// as they were.
    pub fn update_records(
        &mut self,
        version: u16,
        migrate: &mut dyn FnMut(&Records<'_>, &mut Records<'_>) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        match self.records().version() {
            saved if saved == version => Ok(()),
            saved if saved > version => Err(EditError::NewerRecords),
            _ => self.change(&mut |world| {
                world.back_up_records();
                if !world.parts.records.is_empty() {
                    migrate(&world.parts.old_records, &mut world.parts.records)?;
                }
                world.parts.records.set_version(version);
                Ok(())
            }),
        }
    }

    /// Keeps an inventory as one of the game's records, at 3 bytes a slot. Call it after crafting
    /// or rearranging; the calls below do it themselves.
    pub fn set_inventory(&mut self, record: u8, slots: &[ItemStack]) -> Result<(), EditError> {
        self.change(&mut |world| world.set_inventory(record, slots))
    }

    /// Digs a block out, and adds its drop and whatever it holds to the inventory in `slots`, which
    /// is kept in `record`. A block that was built into water or is waterlogged leaves the water.
    /// A door goes as a whole, and drops once.
    pub fn dig(
        &mut self,
        pos: BlockPos,
        record: u8,
        slots: &mut [ItemStack],
    ) -> Result<(), EditError> {
        self.change(&mut |world| world.dig(pos, record, slots))
    }

    /// Takes one item from `slot` of the inventory in `slots`, which is kept in `record`, and places
    /// its block where there is air or liquid. A chest, a sign or a shape is turned to `facing`, which
    /// [`facing_for`](crate::BlockShape::facing_for) can choose. A shape in water is waterlogged, and a
    /// door takes the block above as well.
    pub fn place(
        &mut self,
        pos: BlockPos,
        facing: Face,
        record: u8,
        slots: &mut [ItemStack],
        slot: usize,
    ) -> Result<(), EditError> {
        self.change(&mut |world| world.place(pos, facing, record, slots, slot))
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
        self.change(&mut |world| world.use_chest(pos, record, slots, act))
    }
}
