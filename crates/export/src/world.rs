//! The world that is drawn or exported: a seed with a blueprint, and a player's edits.

use std::collections::HashMap;
use terrella::{
    Block, BlockId, ChunkPos, ChunkView, Edit, LocalColumn, Palette, Seed,
    blueprint::Blueprint,
    chunk::Chunk,
    terrain::{Cache, Generator},
};

/// A world to look at. Threads can share it, each with a generator of its own.
#[derive(Debug)]
pub struct World<'a> {
    pub(crate) seed: Seed,
    pub(crate) blueprint: Blueprint<'a>,
    /// Knows the blocks by the ids that [`fill_column`](Self::fill_column) gives.
    pub(crate) palette: Palette<'a>,
    edits: HashMap<ChunkPos, Vec<Edit>>,
}

impl<'a> World<'a> {
    /// A world as it is generated.
    pub fn new(seed: Seed, blueprint: Blueprint<'a>) -> Self {
        Self::edited(seed, blueprint, Palette::new(seed, blueprint), HashMap::new())
    }

    /// A world as a player left it, with the palette that its edits were read by.
    pub fn edited(
        seed: Seed,
        blueprint: Blueprint<'a>,
        palette: Palette<'a>,
        edits: HashMap<ChunkPos, Vec<Edit>>,
    ) -> Self {
        Self { seed, blueprint, palette, edits }
    }

    /// The seed of its terrain.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The blueprint of its terrain.
    pub fn blueprint(&self) -> Blueprint<'a> {
        self.blueprint
    }

    /// Lends a generator of its own to one piece of work.
    pub fn with_generator<T>(&self, work: impl FnOnce(&mut Generator<'_>) -> T) -> T {
        with_generator(self.seed, self.blueprint, work)
    }

    /// A generator in a workspace that is made as large as it needs.
    pub(crate) fn generator<'w>(&self, workspace: &'w mut Vec<u32>) -> Generator<'w>
    where
        'a: 'w,
    {
        generator(self.seed, self.blueprint, workspace)
    }

    /// The palette's id for a block of the terrain's blueprint.
    pub(crate) fn game_id(&self, id: BlockId) -> BlockId {
        self.blueprint.block(id).and_then(|block| self.palette.block_id(block.name)).unwrap_or(id)
    }

    pub(crate) fn is_edited(&self, chunk: ChunkPos) -> bool {
        self.edits.contains_key(&chunk)
    }

    /// A generated chunk with the player's edits, if there are any.
    pub(crate) fn view<'v>(&'v self, chunk: &'v Chunk) -> ChunkView<'v> {
        self.palette.view(chunk, self.edits.get(&chunk.pos()).map_or(&[], Vec::as_slice))
    }

    pub(crate) fn fill_column(&self, chunk: &Chunk, at: LocalColumn, blocks: &mut [Block]) {
        self.view(chunk).fill_column(at, blocks);
    }

    /// The top block of a column as it was generated.
    pub(crate) fn generated_top(&self, chunk: &Chunk, at: LocalColumn) -> Block {
        self.palette.view(chunk, &[]).map_tile(at).top
    }
}

/// Lends a generator of its own to one piece of work.
pub(crate) fn with_generator<T>(
    seed: Seed,
    blueprint: Blueprint<'_>,
    work: impl FnOnce(&mut Generator<'_>) -> T,
) -> T {
    work(&mut generator(seed, blueprint, &mut Vec::new()))
}

fn generator<'w>(
    seed: Seed,
    blueprint: Blueprint<'w>,
    workspace: &'w mut Vec<u32>,
) -> Generator<'w> {
    workspace.resize(Generator::workspace_words(&blueprint, Cache::Desktop), 0);
    Generator::new(seed, blueprint, workspace).expect("it is sized for this")
}
