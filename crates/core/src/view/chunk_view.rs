//! A chunk as the player left it.

use super::Palette;
use crate::blueprint::EntityKind;
use crate::chunk::Chunk;
use crate::edits::{CHEST_SLOTS, Derived, Edit, EditKind, Edits, SIGN_BYTES, Section};
use crate::item::ItemStack;
use crate::{Block, LocalColumn, LocalPos};

/// What a sign says.
pub type SignText = heapless::String<SIGN_BYTES>;

/// A generated chunk with its edits laid over it. Blocks are worked out when they are asked for, so
/// a column or a whole chunk at once is much cheaper than block after block.
#[derive(Clone, Copy, Debug)]
pub struct ChunkView<'v> {
    pub(crate) palette: &'v Palette<'v>,
    pub(crate) chunk: &'v Chunk,
    pub(crate) edits: Edits<'v>,
    pub(crate) derived: Derived<'v>,
}

impl Palette<'_> {
    /// A chunk that the dimension's seed and terrain blueprint gave, with its
    /// [`edits`](ChunkView::edits).
    pub fn view<'v>(&'v self, chunk: &'v Chunk, edits: &'v [Edit]) -> ChunkView<'v> {
        let (edits, derived) = Derived::split(edits);
        ChunkView { palette: self, chunk, edits: Edits::whole(edits), derived }
    }
}

impl<'v> ChunkView<'v> {
    /// The chunk as it was generated.
    pub fn generated(&self) -> &'v Chunk {
        self.chunk
    }

    /// Its edits, and then its flowing liquids and the stages of its crops. With a copy of these and of the generated chunk, [`Palette::view`] gives the
    /// same view on another thread.
    pub fn edits(&self) -> impl Iterator<Item = Edit> + use<'v> {
        self.edits.iter().chain(self.derived.runs().iter().copied())
    }

    /// Whether it differs from generated terrain, or holds data of the game's.
    pub fn is_edited(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Whether the feature that was generated on a column has been cleared.
    pub fn is_cleared(&self, at: LocalColumn) -> bool {
        self.edits.is_cleared(at.into())
    }

    /// One block. Above the world's top there is air.
    pub fn block(&self, at: LocalPos) -> Block {
        let saved = self.edits.run_at(at).map_or_else(|| self.unedited_block(at), |run| run.block);
        let mut block = [saved];
        self.derived.overlay(at.column, at.y, &mut block);
        block[0]
    }

    /// A block as it would be without any run.
    pub(crate) fn unedited_block(&self, at: LocalPos) -> Block {
        let mut block = [Block::AIR];
        self.fill_unedited(at, &mut block);
        block[0]
    }

    /// Writes a column from `from` up, without its runs.
    #[inline(never)]
    pub(crate) fn fill_unedited(&self, from: LocalPos, out: &mut [Block]) {
        self.palette.blocks.fill_span(self.chunk, from, &|root| self.edits.is_cleared(root), out);
        self.palette.translate(out);
    }

    /// Writes as many blocks of a column as `out` holds, from `from` up.
    pub fn fill_span(&self, from: LocalPos, out: &mut [Block]) {
        self.fill_unedited(from, out);
        if self.is_edited() {
            self.edits.overlay(from.column, from.y, out);
        }
        self.derived.overlay(from.column, from.y, out);
    }

    /// Writes a column from the bottom up. `out` has the world's height.
    pub fn fill_column(&self, at: LocalColumn, out: &mut [Block]) {
        self.fill_span(at.at(0), out);
    }

    /// Writes all blocks in the order of [`LocalPos::index`]. `out` has
    /// [`chunk_blocks`](crate::WorldHeight::chunk_blocks) of them.
    pub fn fill(&self, out: &mut [Block]) {
        self.palette.blocks.fill_chunk(self.chunk, &|root| self.edits.is_cleared(root), out);
        self.palette.translate(out);
        for run in self.edits.within(Section::Runs.keys()).filter_map(Edit::run) {
            let start =
                LocalColumn::from_index(run.column).at(run.first).index(self.palette.height());
            let len = usize::from(run.last.wrapping_sub(run.first)) + 1;
            out.iter_mut().skip(start).take(len).for_each(|block| *block = run.block);
        }
        self.derived.overlay_chunk(self.palette.height().blocks(), out);
    }

    fn contents(&self, at: LocalPos) -> impl Iterator<Item = EditKind> {
        self.edits.within(Edit::content_keys(at.column, at.y..=at.y)).map(Edit::kind)
    }

    pub(crate) fn entity(&self, at: LocalPos) -> EntityKind {
        match self.contents(at).next() {
            // A block that the game no longer has keeps its contents.
            Some(EditKind::Stack { .. }) => EntityKind::Chest,
            Some(_) => EntityKind::Sign,
            None => self.palette.catalog.unnamed_block(self.block(at).id()).entity,
        }
    }

    /// The slots of a chest. One that was generated holds its loot until it is first changed.
    pub fn chest(&self, at: LocalPos) -> Option<[ItemStack; CHEST_SLOTS]> {
        let mut slots = [ItemStack::EMPTY; _];
        self.fill_with_loot(at, &mut slots);
        for content in self.contents(at) {
            if let EditKind::Stack { slot, stack, .. } = content {
                *slots.get_mut(usize::from(slot))? = stack;
            }
        }
        (self.entity(at) == EntityKind::Chest).then_some(slots)
    }

    /// The text on a sign.
    pub fn sign(&self, at: LocalPos) -> Option<SignText> {
        if let Some(text) = self.generated_text(at) {
            return Some(text);
        }
        let mut pieces = [[0; 4]; SIGN_BYTES / 4];
        for content in self.contents(at) {
            if let EditKind::Text { index, bytes, .. } = content {
                *pieces.get_mut(usize::from(index))? = bytes;
            }
        }
        let bytes = pieces.as_flattened().split(|&byte| byte == 0).next()?;
        let text = core::str::from_utf8(bytes).unwrap_or("");
        text.try_into().ok().filter(|_| self.entity(at) == EntityKind::Sign)
    }

    /// Copies the game's data under `id` into `into`, as far as that reaches, and gives its length.
    /// That is 0 if there is none.
    pub fn data(&self, id: u8, into: &mut [u8]) -> usize {
        self.edits.data(id, into)
    }
}
