//! The plain model: what the player has done, in ordinary maps, over generated terrain.
//!
//! It shares the generator with the world, and nothing of its streaming, edits, codec or store.

use crate::release::{BLOCKS, Glossary, ITEMS};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};
use terrella::{
    Block, BlockId, BlockPos, CHEST_SLOTS, ChunkPos, ColumnPos, LocalColumn, Seed, World,
    blueprint::{Blueprint, EntityKind, ItemId},
    chunk::{Chunk, FeatureRoot},
    item::ItemStack,
    terrain::{Cache, Generator},
};

/// The record that holds the inventory.
pub const INVENTORY: u8 = 0;
pub const INVENTORY_SLOTS: usize = 9;

pub type Slots = [ItemStack; INVENTORY_SLOTS];
pub type Chest = [ItemStack; CHEST_SLOTS];

/// Generated terrain, with the model's ids.
pub struct Atlas {
    seed: Seed,
    blueprint: Blueprint<'static>,
    /// Each chunk, once for every set of cleared features that it has been seen with.
    pages: RefCell<BTreeMap<(ChunkPos, Vec<ColumnPos>), Rc<Page>>>,
}

pub struct Page {
    blocks: Vec<Block>,
    ids: Vec<BlockId>,
}

impl Atlas {
    const MAX_PAGES: usize = 256;

    pub fn new(seed: Seed, blueprint: Blueprint<'static>) -> Self {
        Self { seed, blueprint, pages: RefCell::default() }
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn blueprint(&self) -> Blueprint<'static> {
        self.blueprint
    }

    pub fn page(&self, pos: ChunkPos, cleared: &BTreeSet<ColumnPos>) -> Rc<Page> {
        let near = cleared.iter().copied().filter(|root| root.chunk().distance(pos) <= 1);
        let pages = &mut *self.pages.borrow_mut();
        if pages.len() > Self::MAX_PAGES {
            pages.clear();
        }
        let page = pages.entry((pos, near.collect()));
        page.or_insert_with_key(|(_, cleared)| Rc::new(self.draw(pos, cleared))).clone()
    }

    fn draw(&self, pos: ChunkPos, cleared: &[ColumnPos]) -> Page {
        let mut workspace = vec![0; Generator::workspace_words(&self.blueprint, Cache::Small)];
        let mut generator = Generator::new(self.seed, self.blueprint, &mut workspace).unwrap();
        let mut chunk = Chunk::EMPTY;
        generator.generate(pos, &mut chunk);
        let is_cleared = |root: FeatureRoot| {
            pos.corner().offset(root.x(), root.z()).is_ok_and(|root| cleared.contains(&root))
        };
        let mut blocks = vec![Block::AIR; self.blueprint.height().chunk_blocks()];
        generator.blocks().fill_chunk(&chunk, &is_cleared, &mut blocks);
        let id = |name| BlockId::new(BLOCKS.iter().position(|block| block.name == name)?);
        let ids = self.blueprint.blocks().iter().map(|block| id(block.name).unwrap()).collect();
        Page { blocks, ids }
    }
}

impl Page {
    pub fn column(&self, at: LocalColumn) -> impl Iterator<Item = Block> {
        let height = self.blocks.len() / terrella::CHUNK_COLUMNS;
        let blocks = &self.blocks[at.index() * height..][..height];
        blocks.iter().map(|block| block.with_id(self.ids[block.id().index()]))
    }
}

/// All that a commit saves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// The blocks that were set to something other than what was generated.
    pub blocks: BTreeMap<BlockPos, Block>,
    pub cleared: BTreeSet<ColumnPos>,
    /// Those that hold something.
    pub chests: BTreeMap<BlockPos, Chest>,
    pub signs: BTreeMap<BlockPos, String>,
    pub inventory: Slots,
    /// The game's records other than the inventory.
    pub records: BTreeMap<u8, Vec<u8>>,
    pub records_version: u16,
    /// How many of each item there ought to be, counted from the rules and not from any slots.
    pub owned: BTreeMap<ItemId, i64>,
}

impl Model {
    pub fn generated(&self, atlas: &Atlas, pos: BlockPos) -> Block {
        let page = atlas.page(pos.chunk(), &self.cleared);
        page.column(pos.local().column).nth(pos.y().into()).unwrap_or(Block::AIR)
    }

    pub fn block(&self, atlas: &Atlas, pos: BlockPos) -> Block {
        self.blocks.get(&pos).copied().unwrap_or_else(|| self.generated(atlas, pos))
    }

    /// A block of another kind takes the contents with it.
    pub fn set_block(&mut self, atlas: &Atlas, pos: BlockPos, block: Block) {
        let old = self.block(atlas, pos);
        if old.id() != block.id() {
            self.chests.remove(&pos);
            self.signs.remove(&pos);
        }
        if old != block && block == self.generated(atlas, pos) {
            self.blocks.remove(&pos);
        } else if old != block {
            self.blocks.insert(pos, block);
        }
    }

    pub fn entities(&self) -> impl Iterator<Item = BlockPos> {
        let is_entity = |block: &Block| BLOCKS[block.id().index()].entity != EntityKind::None;
        self.blocks.iter().filter(move |(_, block)| is_entity(block)).map(|(pos, _)| *pos)
    }

    pub fn gain(&mut self, item: ItemId, count: i64) {
        *self.owned.entry(item).or_default() += count;
    }

    /// Every stack in the inventory and the chests.
    pub fn stacks(&self) -> impl Iterator<Item = (ItemId, i64)> {
        let stacks = self.inventory.iter().chain(self.chests.values().flatten());
        stacks.filter_map(|stack| Some((stack.item()?, stack.count().into())))
    }

    pub fn assert_each_item_exists_once(&self) {
        let mut missing = self.owned.clone();
        self.stacks().for_each(|(item, count)| *missing.entry(item).or_default() -= count);
        for (item, count) in missing {
            assert_eq!(count, 0, "that many of {} are missing", ITEMS[item.index()].name);
        }
    }

    pub fn compare_records(&self, world: &World, glossary: &Glossary) -> Result<(), String> {
        let mut slots = [ItemStack::EMPTY; INVENTORY_SLOTS];
        world.inventory(INVENTORY, &mut slots);
        same("the inventory", slots.map(|stack| glossary.stack(stack)), self.inventory)?;
        let records = world.records().iter().filter(|&(id, _)| id != INVENTORY);
        let records = records.map(|(id, bytes)| (id, bytes.to_vec())).collect();
        same("the records", &records, &self.records)?;
        same("the records' version", world.records().version(), self.records_version)
    }

    /// Compares columns of one resident chunk, with the chests and signs in them.
    pub fn compare_columns(
        &self,
        (world, glossary): (&World, &Glossary),
        atlas: &Atlas,
        chunk: ChunkPos,
        columns: impl IntoIterator<Item = LocalColumn>,
    ) -> Result<(), String> {
        let state = || format!("chunk {chunk} is {:?}", world.chunk_state(chunk));
        let (view, page) =
            (world.chunk(chunk).ok_or_else(state)?, atlas.page(chunk, &self.cleared));
        let found = &mut [Block::AIR; 256][..world.height().blocks()];
        for column in columns.into_iter().filter_map(|local| chunk.column(local).ok()) {
            view.fill_column(column.local(), found);
            let mut changes = self.blocks.range(column.at(0)..=column.at(255)).peekable();
            for ((generated, &found), y) in page.column(column.local()).zip(&*found).zip(0..=255) {
                let pos = column.at(y);
                let change = changes.next_if(|(changed, _)| **changed == pos);
                let expected = change.map_or(generated, |(_, block)| *block);
                if glossary.block(found) != expected {
                    let show = |block: Block| (BLOCKS[block.id().index()].name, block.bits());
                    return same(
                        format_args!("block {pos}"),
                        show(glossary.block(found)),
                        show(expected),
                    );
                }
                if change.is_some() {
                    let chest = world.chest(pos).unwrap_or_default().map(|s| glossary.stack(s));
                    let expected = self.chests.get(&pos).copied().unwrap_or_default();
                    same(format_args!("chest {pos}"), chest, expected)?;
                    let expected = self.signs.get(&pos).map_or("", String::as_str);
                    same(
                        format_args!("sign {pos}"),
                        &*world.sign(pos).unwrap_or_default(),
                        expected,
                    )?;
                }
            }
            let has_feature = view.tile(column.local()).feature.is_some();
            if has_feature && self.cleared.contains(&column) {
                return Err(format!("the feature at {column} is back"));
            }
        }
        Ok(())
    }
}

fn same<T: PartialEq + std::fmt::Debug>(
    what: impl std::fmt::Display,
    found: T,
    expected: T,
) -> Result<(), String> {
    if found == expected {
        Ok(())
    } else {
        Err(format!("{what}: found {found:?}, expected {expected:?}"))
    }
}
