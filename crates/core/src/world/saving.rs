//! The game's calls about the save.

use super::World;
use crate::chunk_map::ChunkKey;
use crate::codec::FORMAT;
use crate::edits::Role;
use crate::save::Place;
use crate::transaction::Parts;
use crate::{Budget, ChunkPos, DimensionId, SaveError, StoreError, WORLD_LIMIT};

/// What one chunk takes of the medium.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChunkUse {
    /// Its dimension.
    pub dimension: DimensionId,
    /// Which chunk.
    pub chunk: ChunkPos,
    /// What [`World::reset_chunk`] would give back at most.
    pub bytes: u32,
}

impl World<'_> {
    /// Has the next tick begin a commit, or the first tick after the one under way.
    pub fn request_commit(&mut self) {
        self.parts.committer.schedule.request();
    }

    /// Saves everything now, without a budget.
    pub fn commit(&mut self) -> Result<(), SaveError> {
        self.parts.finish_commit().map_err(SaveError::Commit)?;
        self.request_commit();
        self.parts.begin_commit(&mut { Budget::UNLIMITED });
        self.parts.finish_commit().map_err(SaveError::Commit)
    }

    /// Saves everything, so that the world can be dropped. After an error it is still whole, and the
    /// game can try again. Dropping a world without this is like a power cut.
    pub fn close(&mut self) -> Result<(), SaveError> {
        self.commit()
    }

    /// Whether the medium holds the world as it is now, apart from the clock.
    pub fn is_saved(&self) -> bool {
        !self.parts.committer.schedule.is_changed && !self.is_saving()
    }

    /// Whether a commit is being written.
    pub fn is_saving(&self) -> bool {
        self.parts.committer.is_writing()
    }

    /// Whether opening left out a commit that was begun and not finished.
    pub fn dropped_commit(&self) -> bool {
        self.parts.disk.as_ref().is_some_and(|disk| disk.found.dropped_commit)
    }

    /// The format that the save had when it was opened. The first commit brings an older one up to
    /// [`SAVE_FORMAT`](crate::SAVE_FORMAT).
    pub fn opened_format(&self) -> u16 {
        self.parts.disk.as_ref().map_or(FORMAT, |disk| disk.found.format)
    }

    /// Where the world's medium lies in memory, for a wrapper that has to know it is its own.
    #[doc(hidden)]
    pub fn medium_address(&self) -> Option<*const ()> {
        self.parts.disk.as_ref().map(|disk| core::ptr::from_ref(&*disk.medium).cast())
    }

    /// Names each chunk of the selected viewer's dimension that has edits or data in the save, without
    /// a budget. A commit under way is finished first.
    pub fn saved_chunks(&mut self, each: &mut dyn FnMut(ChunkPos)) -> Result<(), StoreError> {
        self.parts.finish_commit()?;
        let dimension = self.dimension_id();
        let Some(disk) = &mut self.parts.disk else { return Ok(()) };
        disk.each_record(&mut |_, record| {
            match Place::of(record.key) {
                Some(Place::Chunk(key)) if key.dimension() == dimension => each(key.pos()),
                _ => {}
            }
            Ok(())
        })
    }

    /// Fills `out` with the chunks that take the most of the medium, largest first and in all
    /// dimensions, and says how many there are. Unsaved edits count. It takes no budget.
    ///
    /// It leaves out the world's last row of chunks, where a host keeps its players' bags: a player
    /// who chose one of those to reset would destroy another's.
    pub fn largest_chunks(&mut self, out: &mut [ChunkUse]) -> Result<usize, StoreError> {
        let Parts { disk: Some(disk), edits, .. } = &mut self.parts else { return Ok(0) };
        let mut len = 0;
        let mut offer = |key: ChunkKey, cost: i32| {
            let bytes = cost as u32;
            let place = out[..len].partition_point(|known| known.bytes >= bytes);
            if bytes > 0 && key.pos().z() != WORLD_LIMIT >> 4 && place < out.len() {
                len = out.len().min(len + 1);
                out.copy_within(place..len - 1, place + 1);
                out[place] = ChunkUse { dimension: key.dimension(), chunk: key.pos(), bytes };
            }
        };
        for id in edits.ids().filter(|&id| edits.list(id).is(Role::Current)) {
            offer(edits.key(id), disk.cost(edits.key(id).into(), edits.list(id).bytes as usize));
        }
        disk.each_record(&mut |disk, record| {
            match Place::of(record.key) {
                Some(Place::Chunk(key)) if edits.find(key).is_none() => {
                    offer(key, disk.cost(key.into(), record.bytes as usize))
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(len)
    }
}
