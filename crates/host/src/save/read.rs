//! A save's edits, for drawing maps and exporting blocks.

use super::{Error, Fault, Save, Source, visit};
use std::collections::HashMap;
use terrella::blueprint::{BlockDef, Blueprint};
use terrella::chunk::Chunk;
use terrella::{BlockId, ChunkPos, ChunkView, Edit, Palette, Seed};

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
        let path = self.source.path.clone();
        read(&mut self.source, &wanted).map_err(|fault| fault.at(&path, None))
    }
}

fn read<'s>(
    source: &'s mut Source,
    wanted: &dyn Fn(ChunkPos) -> bool,
) -> Result<SavedWorld<'s>, Fault> {
    let mut world = source.lend()?.open()?;
    let mut edits = HashMap::new();
    for chunk in saved_chunks(&mut world)?.into_iter().filter(|&chunk| wanted(chunk)) {
        visit(&mut world, chunk)?;
        edits.extend(world.chunk(chunk).map(|view| (chunk, view.edits().collect())));
    }
    let (seed, blueprint, palette) = (world.seed(), world.terrain_blueprint(), *world.palette());
    Ok(SavedWorld { seed, blueprint, palette, edits })
}

/// Sorted, so that the generator's cache serves one after another.
pub(super) fn saved_chunks(world: &mut terrella::World<'_>) -> Result<Vec<ChunkPos>, Fault> {
    let mut chunks = Vec::new();
    world.saved_chunks(&mut |chunk| chunks.push(chunk))?;
    chunks.sort_unstable();
    Ok(chunks)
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

    /// What a block is, also one that a game has added to the save.
    pub fn block_def(&self, id: BlockId) -> BlockDef<'s> {
        self.palette.block_def(id)
    }

    /// Whether edits were read for this chunk.
    pub fn is_edited(&self, chunk: ChunkPos) -> bool {
        self.edits.contains_key(&chunk)
    }

    /// A generated chunk as the player left it.
    pub fn view<'v>(&'v self, chunk: &'v Chunk) -> ChunkView<'v> {
        self.palette.view(chunk, self.edits.get(&chunk.pos()).map_or(&[], Vec::as_slice))
    }
}
