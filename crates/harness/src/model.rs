//! The plain model: what the player has done, in ordinary maps, over generated terrain.
//!
//! It shares the generator with the world, and nothing of its streaming, edits, codec or store.

use crate::release::{BLOCKS, Glossary, ITEMS};
use std::{
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};
use terrella::{
    Block, BlockId, BlockPos, CHEST_SLOTS, CHUNK_COLUMNS, ChunkPos, ColumnPos, LocalColumn, Seed,
    World,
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

/// A chunk, and the cleared features near it.
type PageKey = (ChunkPos, Vec<ColumnPos>);

/// Generated terrain, with the model's ids.
pub struct Atlas {
    seed: Seed,
    blueprint: Blueprint<'static>,
    chunks: RefCell<BTreeMap<ChunkPos, Chunk>>,
    /// The blocks of each chunk, once for every set of cleared features that it has been seen with.
    pages: RefCell<BTreeMap<PageKey, Rc<Page>>>,
}

pub struct Page {
    chunk: Vec<Block>,
    ids: Vec<BlockId>,
    /// Translated when they are first asked for, since most never are.
    columns: Vec<OnceCell<Vec<Block>>>,
}

impl Atlas {
    const MAX_PAGES: usize = 256;
    const MAX_CHUNKS: usize = 4096;

    pub fn new(seed: Seed, blueprint: Blueprint<'static>) -> Self {
        Self { seed, blueprint, chunks: RefCell::default(), pages: RefCell::default() }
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

    fn workspace(&self) -> Vec<u32> {
        vec![0; Generator::workspace_words(&self.blueprint, Cache::Large)]
    }

    fn chunk(&self, pos: ChunkPos) -> Chunk {
        let chunks = &mut *self.chunks.borrow_mut();
        if chunks.len() > Self::MAX_CHUNKS {
            chunks.clear();
        }
        *chunks.entry(pos).or_insert_with(|| {
            let (workspace, mut chunk) = (&mut self.workspace(), Chunk::EMPTY);
            Generator::new(self.seed, self.blueprint, workspace).unwrap().generate(pos, &mut chunk);
            chunk
        })
    }

    /// Hands a world the chunks that it wants, as a worker pool would.
    pub fn supply(&self, world: &mut World) {
        for pos in world.wanted_chunks().collect::<Vec<_>>() {
            assert!(world.supply_chunk(&self.chunk(pos)));
        }
    }

    fn draw(&self, pos: ChunkPos, cleared: &[ColumnPos]) -> Page {
        let (workspace, chunk) = (&mut self.workspace(), self.chunk(pos));
        let generator = Generator::new(self.seed, self.blueprint, workspace).unwrap();
        let is_cleared = |root: FeatureRoot| {
            pos.corner().offset(root.x(), root.z()).is_ok_and(|root| cleared.contains(&root))
        };
        let mut blocks = vec![Block::AIR; self.blueprint.height().chunk_blocks()];
        generator.blocks().fill_chunk(&chunk, &is_cleared, &mut blocks);
        let id = |name| BlockId::new(BLOCKS.iter().position(|block| block.name == name)?);
        let ids = self.blueprint.blocks().iter().map(|block| id(block.name).unwrap()).collect();
        Page { chunk: blocks, ids, columns: vec![OnceCell::new(); CHUNK_COLUMNS] }
    }
}

impl Page {
    pub fn column(&self, at: LocalColumn) -> &[Block] {
        self.columns[at.index()].get_or_init(|| {
            let height = self.chunk.len() / CHUNK_COLUMNS;
            let blocks = &self.chunk[at.index() * height..][..height];
            blocks.iter().map(|block| block.with_id(self.ids[block.id().index()])).collect()
        })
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
        page.column(pos.local().column)[usize::from(pos.y())]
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
        let expected = &mut [Block::AIR; 256][..found.len()];
        for column in columns.into_iter().filter_map(|local| chunk.column(local).ok()) {
            view.fill_column(column.local(), found);
            found.iter_mut().for_each(|block| *block = glossary.block(*block));
            expected.copy_from_slice(page.column(column.local()));
            let changes = self.blocks.range(column.at(0)..=column.at(255));
            changes.clone().for_each(|(pos, block)| expected[usize::from(pos.y())] = *block);
            if let Some(y) = (0..found.len()).find(|&y| found[y] != expected[y]) {
                let show = |block: Block| (BLOCKS[block.id().index()].name, block.bits());
                let pos = column.at(y as u8);
                return same(format_args!("block {pos}"), show(found[y]), show(expected[y]));
            }
            for (&pos, _) in changes {
                let (chest, expected) = (world.chest(pos), self.chests.get(&pos));
                if chest.is_some() || expected.is_some() {
                    let chest = chest.unwrap_or_default().map(|stack| glossary.stack(stack));
                    same(
                        format_args!("chest {pos}"),
                        &chest,
                        expected.unwrap_or(&Chest::default()),
                    )?;
                }
                let expected = self.signs.get(&pos).map_or("", String::as_str);
                same(format_args!("sign {pos}"), &*world.sign(pos).unwrap_or_default(), expected)?;
            }
            // An animal's spawn point under a placed block looks the same, cleared or not.
            let is_cleared = view.is_cleared(column.local());
            same(
                format_args!("{column} being cleared"),
                is_cleared,
                self.cleared.contains(&column),
            )?;
            if is_cleared && view.tile(column.local()).feature.is_some() {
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
