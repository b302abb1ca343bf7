//! Moving a save to another blueprint, by copying it to a new one.

use super::change::Patch;
use super::disk::Part;
use super::names::Table;
use super::open::{Intent, Opening};
use super::{Config, EditError, OpenError, World};
use crate::blueprint::Blueprint;
use crate::codec::Edit;
use crate::medium::Medium;
use crate::{Block, ChunkPos, LocalColumn, OutOfWorld};

impl<'a> World<'a> {
    /// Creates the world that `old` moves to: its seed, its records and the names of its blocks and
    /// items, on another blueprint's terrain. [`copy_chunk`](Self::copy_chunk) brings the rest.
    pub fn create_from(
        memory: &'a mut [u32],
        config: &Config,
        old: &World<'_>,
        blueprint: Blueprint<'a>,
        medium: &'a mut dyn Medium,
    ) -> Result<Self, OpenError> {
        let record_bytes = config.record_bytes.max(old.records.bytes().len() as u32);
        let config = Config { record_bytes, ..*config };
        let opening = Opening::new(&config, blueprint.into(), Intent::Create(old.seed()));
        let mut world =
            Opening { heir_of: Some(&old.palette), ..opening }.run(memory, Some(medium))?;
        let reserved = world.reserve_records(old.records.bytes().len());
        reserved.map_err(|_| crate::store::StoreError::Full)?;
        world.records.copy_from(&old.records);
        world.saving.touch(Part::Records);
        Ok(world)
    }

    /// Makes a chunk exactly what it is in the world that this one was
    /// [created from](Self::create_from): blocks, chests and signs. It is resident in both.
    ///
    /// After an error the chunk is partly copied.
    pub fn copy_chunk(&mut self, old: &World<'_>, chunk: ChunkPos) -> Result<(), EditError> {
        let source = old.chunk(chunk).ok_or(EditError::NotResident)?;
        if self.palette.terrain == old.palette.terrain {
            for edit in source.edits().filter(|edit| !edit.is_run() && !edit.is_content()) {
                self.copy_edit(chunk, edit)?;
            }
        }
        let mut last = (Block::AIR, Block::AIR);
        for at in LocalColumn::all() {
            let Ok(column) = chunk.column(at) else { continue };
            let (mut wanted, mut found) = ([Block::AIR; 256], [Block::AIR; 256]);
            source.fill_unedited(at, &mut wanted[..old.height().blocks()]);
            source.edits.overlay(at, &mut wanted);
            let target = self.chunk(chunk).ok_or(EditError::NotResident)?;
            target.fill_unedited(at, &mut found[..self.height().blocks()]);
            target.edits.overlay(at, &mut found);
            for (y, (&block, &found)) in (0..=u8::MAX).zip(wanted.iter().zip(&found)) {
                if block != last.0 {
                    let name = old.palette.name(Table::Blocks, block.id().index() as u16);
                    let id = name.and_then(|name| self.palette.saved_id(Table::Blocks, name));
                    let id = Block::from_bits(id.ok_or(EditError::UnknownBlock)?).id();
                    last = (block, block.with_id(id));
                }
                if last.1 != found {
                    self.put_block(column.at(y), last.1, false)?;
                }
            }
        }
        // Items have kept their numbers.
        for edit in source.edits().filter(|edit| edit.is_content()) {
            if usize::from(edit.place().y) >= self.height().blocks() {
                return Err(OutOfWorld::Vertical.into());
            }
            self.copy_edit(chunk, edit)?;
        }
        let [first, last] = [0, u8::MAX].map(LocalColumn::from_index);
        self.window.touch(chunk, first, last);
        Ok(())
    }

    fn copy_edit(&mut self, chunk: ChunkPos, edit: Edit) -> Result<(), EditError> {
        self.change(&[Patch { chunk, keys: edit.key..edit.key + 1, new: &[edit] }], false)
    }
}
