//! What the blocks and items of a world are.

use crate::blueprint::{BlockDef, BlockStyle, Blueprint, ItemId, Setting, Textures};
use crate::built::HAS_UPDATES;
use crate::catalog::{Catalog, Kind};
use crate::mesh::{Mesher, WorkspaceTooSmall};
use crate::terrain::Blocks;
use crate::{Block, BlockId, Seed, WorldHeight};

/// Turns one dimension's generated chunks and their edits into the game's blocks, and names those
/// blocks. It never changes, so copies of it can go to other threads.
///
/// A block or item that the game's blueprint lacks, and that the save or another dimension has, gets
/// an id after the game's own. It can be read, moved and placed, and it is saved under its name.
#[derive(Clone, Copy)]
pub struct Palette<'a> {
    pub(crate) blocks: Blocks<'a>,
    pub(crate) catalog: Catalog<'a>,
    /// The game's id for each block of the terrain's blueprint, or nothing where they are all the same.
    pub(crate) game_ids: &'a [u16],
}

impl<'a> Palette<'a> {
    /// The palette of a world without a save, through which a [`Generator`](crate::terrain::Generator)'s
    /// chunks can be read as tiles.
    pub fn new(seed: Seed, blueprint: Blueprint<'a>) -> Self {
        let (blocks, catalog) = (Blocks::new(seed, &blueprint), Catalog::of(blueprint));
        Self { blocks, catalog, game_ids: &[] }
    }

    /// The blueprint that makes the dimension's terrain.
    pub(crate) fn terrain(&self) -> &Blueprint<'a> {
        self.blocks.blueprint()
    }

    /// How many blocks high the dimension is.
    pub fn height(&self) -> WorldHeight {
        self.blocks.height()
    }

    /// How many kinds of block there are: the game's, and after them the others.
    pub fn block_count(&self) -> usize {
        self.catalog.count(Kind::Block)
    }

    /// The block of this name. Letter case does not count, nor the choice of space, `-` or `_`.
    pub fn block_id(&self, name: &str) -> Option<BlockId> {
        BlockId::new(self.catalog.id(Kind::Block, name)?.into())
    }

    /// What a block is. One that only the save has drops nothing, and is as the save's blueprint has
    /// it, or else grey and solid.
    pub fn block_def(&self, id: BlockId) -> BlockDef<'a> {
        self.catalog.block(id)
    }

    /// How a block shines and what form it has.
    pub fn block_style(&self, id: BlockId) -> BlockStyle {
        let mut style = self.catalog.style(id);
        if style.shape.is_door() && style.swings_to.is_none() {
            let other = self.terrain_id(id).and_then(|id| self.terrain().block_style(id).swings_to);
            style.swings_to = other.map(|other| self.game_block(other.into()).id());
        }
        style
    }

    /// The names of a block's textures, none of which is empty. They are the block's own name if
    /// neither the game's blueprint nor this dimension's has it.
    pub fn block_textures(&self, id: BlockId) -> Textures<'a> {
        let named = self.catalog.game.block_textures(id);
        named
            .or_else(|| self.terrain().block_textures(self.terrain_id(id)?))
            .unwrap_or_else(|| Textures::NONE.filled(self.block_def(id).name))
    }

    /// The row that a block has in the dimension's own blueprint.
    fn terrain_id(&self, id: BlockId) -> Option<BlockId> {
        if self.game_ids.is_empty() {
            return Some(id);
        }
        BlockId::new(self.game_ids.iter().position(|&game| usize::from(game) == id.index())?)
    }

    /// The item of this name, spelled as freely as a block's.
    pub fn item_id(&self, name: &str) -> Option<ItemId> {
        self.catalog.id(Kind::Item, name).map(ItemId)
    }

    /// An item's name.
    pub fn item_name(&self, id: ItemId) -> Option<&'a str> {
        self.catalog.name(Kind::Item, id.index())
    }

    /// A mesher for this dimension's height and for all of the world's blocks.
    pub fn mesher<'m>(&self, workspace: &'m mut [u32]) -> Result<Mesher<'m>, WorkspaceTooSmall> {
        let ids = (0..self.block_count()).filter_map(BlockId::new);
        let kinds = &mut ids.map(|id| (self.catalog.unnamed_block(id), self.catalog.style(id)));
        Mesher::for_blocks(kinds, self.water(), self.height(), workspace)
    }

    /// The liquid that a waterlogged block stands in.
    pub(crate) fn water(&self) -> Block {
        self.game_block(Block::from_bits(self.terrain().setting(Setting::WaterBlock) as u16))
    }

    pub(crate) fn is_liquid(&self, block: Block) -> bool {
        block != Block::AIR && self.catalog.unnamed_block(block.id()).liquid
    }

    pub(crate) fn is_solid(&self, block: Block) -> bool {
        block != Block::AIR && self.catalog.unnamed_block(block.id()).solid
    }

    /// A generated block with the game's id.
    #[inline]
    pub(crate) fn game_block(&self, generated: Block) -> Block {
        let id = self.game_ids.get(generated.id().index()).filter(|_| HAS_UPDATES);
        id.map_or(generated, |&id| generated.with_id(Block::from_bits(id).id()))
    }

    pub(crate) fn translate(&self, generated: &mut [Block]) {
        if HAS_UPDATES && !self.game_ids.is_empty() {
            generated.iter_mut().for_each(|block| *block = self.game_block(*block));
        }
    }
}

impl core::fmt::Debug for Palette<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Palette").field("game", &self.catalog.game).finish_non_exhaustive()
    }
}
