//! A chunk as the player left it.

use super::{Palette, World};
use crate::chunk::Chunk;
use crate::codec::{Edit, Edits};
use crate::{Block, ChunkPos, LocalColumn, LocalPos};

/// A generated chunk with its edits laid over it. Blocks are worked out when they are asked for, so
/// a column or a whole chunk at once is much cheaper than block after block.
#[derive(Clone, Copy, Debug)]
pub struct ChunkView<'v> {
    pub(super) palette: &'v Palette<'v>,
    pub(super) chunk: &'v Chunk,
    pub(super) edits: Edits<'v>,
}

impl World<'_> {
    /// A chunk, if it is resident.
    pub fn chunk(&self, pos: ChunkPos) -> Option<ChunkView<'_>> {
        let chunk = self.window.resident(pos)?;
        Some(ChunkView { palette: &self.palette, chunk, edits: self.edits_of(pos) })
    }

    pub(super) fn edits_of(&self, pos: ChunkPos) -> Edits<'_> {
        self.lists.find(pos).map_or(Edits::default(), |id| self.lists.edits(id))
    }
}

impl<'v> ChunkView<'v> {
    /// The chunk as it was generated.
    pub fn generated(&self) -> &'v Chunk {
        self.chunk
    }

    /// Its edits. With a copy of these and of the generated chunk, [`Palette::view`] gives the
    /// same view on another thread.
    pub fn edits(&self) -> impl Iterator<Item = Edit> + use<'v> {
        self.edits.0.into_iter().flatten().copied()
    }

    /// Whether it differs from generated terrain.
    pub fn is_edited(&self) -> bool {
        !self.edits.is_empty()
    }

    /// One block. Above the world's top there is air.
    pub fn block(&self, at: LocalPos) -> Block {
        self.palette.game_block(self.saved_block(at))
    }

    /// A block with the save's id.
    pub(super) fn saved_block(&self, at: LocalPos) -> Block {
        self.edits.run_at(at).map_or_else(|| self.unedited_block(at), |run| run.block)
    }

    pub(super) fn unedited_block(&self, at: LocalPos) -> Block {
        if usize::from(at.y) >= self.palette.height().blocks() {
            return Block::AIR;
        }
        self.palette.blocks.block(self.chunk, at, &|root| self.edits.is_cleared(root))
    }

    /// A column without its runs, with the save's ids.
    pub(super) fn fill_unedited(&self, at: LocalColumn, out: &mut [Block]) {
        self.palette.blocks.fill_column(self.chunk, at, &|root| self.edits.is_cleared(root), out);
    }

    /// Writes a column from the bottom up. `out` has the world's height.
    pub fn fill_column(&self, at: LocalColumn, out: &mut [Block]) {
        self.fill_unedited(at, out);
        if self.is_edited() {
            self.edits.overlay(at, out);
        }
        self.palette.translate(out);
    }

    /// Writes all blocks in the order of [`LocalPos::index`]. `out` has
    /// [`chunk_blocks`](crate::WorldHeight::chunk_blocks) of them.
    pub fn fill(&self, out: &mut [Block]) {
        self.palette.blocks.fill_chunk(self.chunk, &|root| self.edits.is_cleared(root), out);
        for edit in self.edits().filter(|edit| edit.is_run()) {
            let (run, start) = (edit.run(), edit.place().index(self.palette.height()));
            let blocks =
                out.iter_mut().skip(start).take(usize::from(run.last.wrapping_sub(run.first)) + 1);
            blocks.for_each(|block| *block = run.block);
        }
        self.palette.translate(out);
    }
}
