//! What the players have done to one dimension.

use super::{Atlas, Chest};
use crate::release::BLOCKS;
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Range, RangeInclusive},
};
use terrella::{
    Block, BlockId, BlockPos, ChunkPos, ColumnPos, blueprint::EntityKind, chunk::FEATURE_REACH,
    item::ItemStack,
};

/// The ids that the game keeps data under.
pub const DATA_IDS: Range<u8> = 0..3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Land {
    /// The blocks that a player has set, and that stay when a feature goes.
    pub blocks: BTreeMap<BlockPos, Block>,
    pub cleared: BTreeSet<ColumnPos>,
    /// The second of the clock from which a cleared feature may come back.
    pub due: BTreeMap<ColumnPos, u64>,
    /// The chests and signs that no longer have what they were generated with.
    pub opened: BTreeSet<BlockPos>,
    /// Those that hold something else.
    pub chests: BTreeMap<BlockPos, Chest>,
    pub signs: BTreeMap<BlockPos, String>,
    pub data: BTreeMap<(ChunkPos, u8), Vec<u8>>,
}

/// The columns that a feature on this one may reach into.
pub fn crown(root: ColumnPos) -> impl Iterator<Item = ColumnPos> {
    let reach = || -FEATURE_REACH..=FEATURE_REACH;
    reach().flat_map(move |dz| reach().flat_map(move |dx| root.offset(dx, dz)))
}

impl Land {
    pub fn generated(&self, atlas: &Atlas, pos: BlockPos) -> Block {
        let page = atlas.page(pos.chunk(), &self.cleared);
        page.column(pos.local().column)[usize::from(pos.y())]
    }

    pub fn block(&self, atlas: &Atlas, pos: BlockPos) -> Block {
        self.blocks.get(&pos).copied().unwrap_or_else(|| self.generated(atlas, pos))
    }

    /// A column from the bottom up.
    pub fn column(&self, atlas: &Atlas, column: ColumnPos) -> Vec<Block> {
        let mut blocks = atlas.page(column.chunk(), &self.cleared).column(column.local()).to_vec();
        self.set_in(column).for_each(|(pos, block)| blocks[usize::from(pos.y())] = block);
        blocks
    }

    /// The blocks of a column that a player has set.
    pub fn set_in(&self, column: ColumnPos) -> impl Iterator<Item = (BlockPos, Block)> {
        self.blocks.range(column.at(0)..=column.at(u8::MAX)).map(|(&pos, &block)| (pos, block))
    }

    pub fn set_block(&mut self, atlas: &Atlas, pos: BlockPos, block: Block) {
        self.fill(atlas, pos.column(), pos.y()..=pos.y(), block);
    }

    /// A block of another kind takes the contents with it.
    pub fn fill(&mut self, atlas: &Atlas, column: ColumnPos, ys: RangeInclusive<u8>, new: Block) {
        if ys.clone().all(|y| self.block(atlas, column.at(y)) == new) {
            return;
        }
        for pos in ys.clone().map(|y| column.at(y)) {
            if self.block(atlas, pos).id() != new.id() {
                let loot = self.open(atlas, pos);
                assert!(loot.is_empty(), "the loot at {pos} is lost");
                self.chests.remove(&pos);
                self.signs.remove(&pos);
            }
            self.blocks.insert(pos, new);
            if new == Block::AIR && self.generated(atlas, pos) == new {
                self.blocks.remove(&pos);
            }
        }
        // A pillar of one block is the player's as a whole, unless the generator has all of it.
        let set: Vec<_> = self.set_in(column).collect();
        let near = ys.start().saturating_sub(1)..=ys.end().saturating_add(1);
        for pillar in set.chunk_by(|low, high| low.1 == high.1 && low.0.y() + 1 == high.0.y()) {
            if pillar.iter().any(|(pos, block)| near.contains(&pos.y()) && *block != Block::AIR)
                && pillar.iter().all(|&(pos, block)| self.generated(atlas, pos) == block)
            {
                pillar.iter().for_each(|(pos, _)| _ = self.blocks.remove(pos));
            }
        }
    }

    /// A block that is taken away leaves the liquid that it displaced or stood in.
    pub fn left_by_digging(&self, atlas: &Atlas, pos: BlockPos) -> Block {
        let is_liquid = |block: &Block| BLOCKS[block.id().index()].liquid;
        let (old, displaced) =
            (self.block(atlas, pos), Some(self.generated(atlas, pos)).filter(is_liquid));
        let water = BLOCKS.iter().position(|block| block.name == "water").and_then(BlockId::new);
        let left = displaced.or(water.filter(|_| old.is_waterlogged()).map(Block::new));
        left.filter(|_| old != Block::AIR && !is_liquid(&old)).unwrap_or(Block::AIR)
    }

    pub fn entities(&self) -> impl Iterator<Item = BlockPos> {
        let is_entity = |block: &Block| BLOCKS[block.id().index()].entity != EntityKind::None;
        self.blocks.iter().filter(move |(_, block)| is_entity(block)).map(|(pos, _)| *pos)
    }

    pub fn data(&self, chunk: ChunkPos, id: u8) -> &[u8] {
        self.data.get(&(chunk, id)).map_or(&[], Vec::as_slice)
    }

    /// Whether a player has built or dug within a feature's reach.
    pub fn is_built_near(&self, root: ColumnPos) -> bool {
        crown(root).any(|column| self.set_in(column).next().is_some())
    }

    /// Brings a feature back, which must not meet anything that a player has made.
    pub fn restore(&mut self, atlas: &Atlas, root: ColumnPos) {
        let set = crown(root).flat_map(|column| self.set_in(column));
        let set: Vec<_> =
            set.map(|(pos, block)| (pos, block, self.generated(atlas, pos))).collect();
        self.cleared.remove(&root);
        self.due.remove(&root);
        for (pos, block, bare) in set {
            if self.generated(atlas, pos) != bare {
                assert_eq!(block, bare, "the feature at {root} came back through {pos}");
                self.blocks.remove(&pos);
            }
        }
    }

    /// Forgets all of a chunk but its cleared features, and gives the stacks that are destroyed.
    pub fn strip(&mut self, chunk: ChunkPos) -> Vec<ItemStack> {
        self.blocks.retain(|pos, _| pos.chunk() != chunk);
        self.signs.retain(|pos, _| pos.chunk() != chunk);
        self.due.retain(|root, _| root.chunk() != chunk);
        self.data.retain(|(owner, _), _| *owner != chunk);
        let chests = self.chests.extract_if(.., |pos, _| pos.chunk() == chunk);
        chests.flat_map(|(_, chest)| chest).collect()
    }

    /// The chunks that may have a record in the save.
    pub fn edited_chunks(&self) -> BTreeSet<ChunkPos> {
        let crowns = self.cleared.iter().flat_map(|&root| crown(root)).map(ColumnPos::chunk);
        let built = self
            .blocks
            .keys()
            .chain(&self.opened)
            .chain(self.chests.keys())
            .chain(self.signs.keys())
            .map(|pos| pos.chunk());
        crowns.chain(built).chain(self.data.keys().map(|&(chunk, _)| chunk)).collect()
    }

    /// At least as many edits as it takes to show a column.
    pub fn most_edits_in(&self, column: ColumnPos) -> usize {
        let contents = |pos| {
            let stacks = self.chests.get(&pos).into_iter().flatten();
            stacks.filter(|stack| !stack.is_empty()).count()
                + self.signs.get(&pos).map_or(0, |text| text.len().div_ceil(4))
        };
        let timers = usize::from(self.due.contains_key(&column));
        let opened = self.opened.range(column.at(0)..=column.at(u8::MAX)).copied();
        timers
            + self
                .set_in(column)
                .map(|(pos, _)| pos)
                .chain(opened)
                .map(|pos| 1 + contents(pos))
                .sum::<usize>()
    }
}
