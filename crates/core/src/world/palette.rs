//! What the blocks and items of a world are.

use super::ChunkView;
use super::names::{Names, Table};
use crate::blueprint::{BlockDef, Blueprint, EntityKind, ItemId};
use crate::chunk::Chunk;
use crate::codec::{Edit, Edits};
use crate::terrain::Blocks;
use crate::{Block, BlockId, WorldHeight};

/// What a block looks like when nothing but its name is known.
const STRANGER: BlockDef<'static> = BlockDef {
    name: "unknown",
    colour: [0x80; 3],
    solid: true,
    opaque: true,
    liquid: false,
    drop: None,
    entity: EntityKind::None,
};

/// Turns generated chunks and their edits into the game's blocks, and names those blocks. It never
/// changes, so copies of it can go to other threads.
///
/// A block or item that the save has and the game's blueprint lacks gets an id after the game's
/// own. It can be read, moved and placed, and it stays in the save under its name.
#[derive(Clone, Copy)]
pub struct Palette<'a> {
    pub(super) blocks: Blocks<'a>,
    pub(super) terrain: Blueprint<'a>,
    pub(super) current: Blueprint<'a>,
    pub(super) names: [Names<'a>; 2],
}

impl<'a> Palette<'a> {
    /// A chunk that the world's seed and terrain blueprint gave, with its
    /// [`edits`](ChunkView::edits).
    pub fn view<'v>(&'v self, chunk: &'v Chunk, edits: &'v [Edit]) -> ChunkView<'v> {
        ChunkView { palette: self, chunk, edits: Edits::whole(edits) }
    }

    pub(super) fn height(&self) -> WorldHeight {
        self.blocks.height()
    }

    pub(super) fn names(&self, table: Table) -> &Names<'a> {
        &self.names[table as usize]
    }

    /// The name of a saved id.
    pub(super) fn name(&self, table: Table, saved: u16) -> Option<&'a str> {
        self.names(table).name(table, &self.terrain, saved)
    }

    pub(super) fn saved_id(&self, table: Table, name: &str) -> Option<u16> {
        (0..self.names(table).count()).find(|&saved| self.name(table, saved) == Some(name))
    }

    fn game_id(&self, table: Table, name: &str) -> Option<u16> {
        self.saved_id(table, name).map(|saved| self.names(table).game_id(saved))
    }

    /// How many kinds of block there are: the game's, and after them those that only the save has.
    pub fn block_count(&self) -> usize {
        self.names(Table::Blocks).count().into()
    }

    /// The block of exactly this name.
    pub fn block_id(&self, name: &str) -> Option<BlockId> {
        BlockId::new(self.game_id(Table::Blocks, name)?.into())
    }

    /// What a block is. One that the game lacks drops nothing, and is as the save's blueprint has
    /// it, or else grey and solid.
    pub fn block_def(&self, id: BlockId) -> BlockDef<'a> {
        self.current.block(id).unwrap_or_else(|| {
            let saved = self.names(Table::Blocks).saved_id(id.index() as u16).unwrap_or(u16::MAX);
            match self.terrain.blocks().get(saved.into()) {
                Some(known) => BlockDef { drop: None, ..known },
                None => {
                    let name = self.name(Table::Blocks, saved).unwrap_or(STRANGER.name);
                    BlockDef { name, ..STRANGER }
                }
            }
        })
    }

    /// The same, more quickly, for a caller that does not need the name.
    pub(super) fn properties(&self, id: BlockId) -> BlockDef<'a> {
        self.current.blocks().unnamed().get(id.index()).unwrap_or_else(|| self.block_def(id))
    }

    /// The item of exactly this name.
    pub fn item_id(&self, name: &str) -> Option<ItemId> {
        self.game_id(Table::Items, name).map(ItemId)
    }

    /// An item's name.
    pub fn item_name(&self, id: ItemId) -> Option<&'a str> {
        self.name(Table::Items, self.names(Table::Items).saved_id(id.0)?)
    }

    #[inline]
    pub(super) fn game_block(&self, saved: Block) -> Block {
        let id = self.names(Table::Blocks).game_id(saved.id().index() as u16);
        saved.with_id(Block::from_bits(id).id())
    }

    pub(super) fn translate(&self, blocks: &mut [Block]) {
        if !self.names(Table::Blocks).is_plain() {
            blocks.iter_mut().for_each(|block| *block = self.game_block(*block));
        }
    }
}

impl core::fmt::Debug for Palette<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Palette").field("current", &self.current).finish_non_exhaustive()
    }
}
