//! A save's edits, for drawing maps and exporting blocks.

use super::lent::{saved_chunks, visit};
use super::{Error, Fault, Info, Save};
use std::collections::HashMap;
use terrella::blueprint::{BlockDef, Blueprint};
use terrella::chunk::Chunk;
use terrella::{BlockId, ChunkPos, ChunkView, DimensionId, Edit, Palette, Seed, World};

/// Some of a save's edits, in memory. Threads can share it, each with a generator of its own.
#[derive(Debug)]
pub struct SavedWorld<'s> {
    seed: Seed,
    blueprint: Blueprint<'s>,
    palette: Palette<'s>,
    edits: HashMap<ChunkPos, Vec<Edit>>,
}

impl Save {
    /// Reads the edits of the chunks that are `wanted`.
    pub fn read(&mut self, wanted: impl Fn(ChunkPos) -> bool) -> Result<SavedWorld<'_>, Error> {
        let (path, Info { slot, dimension, .. }) = (self.source.path.clone(), &self.info);
        let read = self.source.world(*slot).and_then(|world| read(world, *dimension, &wanted));
        read.map_err(|fault| fault.at(&path, None))
    }
}

fn read<'s>(
    mut world: World<'s>,
    dimension: DimensionId,
    wanted: &dyn Fn(ChunkPos) -> bool,
) -> Result<SavedWorld<'s>, Fault> {
    let mut edits = HashMap::new();
    for chunk in saved_chunks(&mut world, dimension)?.into_iter().filter(|&chunk| wanted(chunk)) {
        visit(&mut world, chunk)?;
        edits.extend(world.chunk(chunk).map(|view| (chunk, view.edits().collect())));
    }
    let view = world.view();
    let (seed, blueprint, palette) = (view.seed(), view.terrain_blueprint(), *view.palette());
    Ok(SavedWorld { seed, blueprint, palette, edits })
}

impl<'s> SavedWorld<'s> {
    /// The seed to generate with.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The blueprint to generate with.
    pub fn blueprint(&self) -> Blueprint<'s> {
        self.blueprint
    }

    /// The palette that names its blocks and meshes them.
    pub fn palette(&self) -> &Palette<'s> {
        &self.palette
    }

    /// What a block is, also one that a game has added to the save.
    pub fn block_def(&self, id: BlockId) -> BlockDef<'s> {
        self.palette.block_def(id)
    }

    /// Whether edits were read for this chunk.
    pub fn is_edited(&self, chunk: ChunkPos) -> bool {
        self.edits.contains_key(&chunk)
    }

    /// The edits that were read, by chunk.
    pub fn into_edits(self) -> HashMap<ChunkPos, Vec<Edit>> {
        self.edits
    }

    /// A generated chunk as the player left it.
    pub fn view<'v>(&'v self, chunk: &'v Chunk) -> ChunkView<'v> {
        self.palette.view(chunk, self.edits.get(&chunk.pos()).map_or(&[], Vec::as_slice))
    }
}
