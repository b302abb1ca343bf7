//! Generated terrain, which is all that the model shares with the world.

use super::untouched::Contents;
use crate::release::{BLOCKS, Glossary};
use std::{
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};
use terrella::{
    Block, BlockId, BlockPos, CHUNK_COLUMNS, ChunkPos, ColumnPos, Config, Feature, LocalColumn,
    Seed, World,
    blueprint::Blueprint,
    chunk::{Chunk, FeatureRoot},
    terrain::{Cache, Generator},
};

/// A chunk, and the cleared features near it.
type PageKey = (ChunkPos, Vec<ColumnPos>);

/// Generated terrain, with the model's ids.
pub struct Atlas {
    seed: Seed,
    blueprint: Blueprint<'static>,
    chunks: RefCell<BTreeMap<ChunkPos, Chunk>>,
    /// The blocks of each chunk, once for every set of cleared features that it has been seen with.
    pages: RefCell<BTreeMap<PageKey, Rc<Page>>>,
    contents: RefCell<BTreeMap<ChunkPos, Rc<BTreeMap<BlockPos, Contents>>>>,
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
        let (chunks, pages, contents) = Default::default();
        Self { seed, blueprint, chunks, pages, contents }
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn blueprint(&self) -> Blueprint<'static> {
        self.blueprint
    }

    /// Every block of a column.
    pub fn blocks_of(&self, column: ColumnPos) -> impl Iterator<Item = BlockPos> + use<> {
        (0..self.blueprint.height().blocks()).map(move |y| column.at(y as u8))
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

    /// What the chests and signs of a chunk hold in a world that nobody has touched.
    pub fn contents(&self, pos: ChunkPos) -> Rc<BTreeMap<BlockPos, Contents>> {
        if self.blueprint.places().structures().is_empty() {
            return Rc::default();
        }
        let read = || {
            let config = Config { edits: 0, ..Config::new(0) };
            let memory = &mut vec![0; config.words()];
            let world = World::new(memory, &config, self.seed, self.blueprint).unwrap();
            let (glossary, chunk) = (Glossary::of(&world), self.chunk(pos));
            let view = world.palette().view(&chunk, &[]);
            let built = LocalColumn::all()
                .filter(|&at| chunk.column(at).feature() == Some(Feature::Structure));
            let blocks =
                built.flat_map(|at| pos.column(at)).flat_map(|column| self.blocks_of(column));
            let held = |at: BlockPos| {
                let loot = view
                    .chest(at.local())
                    .map(|loot| Contents::Loot(loot.map(|it| glossary.stack(it))));
                loot.or_else(|| Some(Contents::Text(view.sign(at.local())?.as_str().into())))
            };
            Rc::new(blocks.filter_map(|at| Some((at, held(at)?))).collect())
        };
        self.contents.borrow_mut().entry(pos).or_insert_with(read).clone()
    }

    fn workspace(&self) -> Vec<u32> {
        vec![0; Generator::workspace_words(&self.blueprint, Cache::Large)]
    }

    pub fn chunk(&self, pos: ChunkPos) -> Chunk {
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

    /// Hands a world the chunks that its selected viewer wants, as a worker pool would.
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
