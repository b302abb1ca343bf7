//! The world that a command looks at: a seed with a blueprint, or a save.

use crate::{area::Area, blueprint::BlueprintArgs};
use anyhow::Result;
use std::path::PathBuf;
use terrella::{
    Block, BlockId, LocalColumn, Seed,
    blueprint::{BlockDef, Blueprint},
    chunk::Chunk,
    terrain::{Blocks, Cache, Generator},
};

#[derive(clap::Args)]
#[command(next_help_heading = "World")]
pub struct WorldArgs {
    /// A whole number or any text
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    seed: Seed,
    #[command(flatten)]
    blueprint: BlueprintArgs,
}

impl WorldArgs {
    /// The files that the world is read from.
    pub fn files(&self) -> Vec<PathBuf> {
        self.blueprint.files()
    }

    /// Of a save's edits, only those that show in `area` are read.
    pub fn load(&self, _area: Option<Area>) -> Result<Loaded> {
        Ok(Loaded {
            seed: self.seed,
            bytes: self.blueprint.load()?,
            workspace: vec![0; Cache::Small.words()],
        })
    }
}

/// Owns what a [`World`] borrows.
pub struct Loaded {
    seed: Seed,
    bytes: Vec<u8>,
    workspace: Vec<u32>,
}

impl Loaded {
    pub fn world(&mut self) -> Result<World<'_>> {
        let (seed, blueprint) = (self.seed, Blueprint::parse(&self.bytes)?);
        let blocks = *Generator::new(seed, blueprint, &mut self.workspace)?.blocks();
        Ok(World { seed, blueprint, blocks })
    }
}

pub struct World<'a> {
    pub seed: Seed,
    pub blueprint: Blueprint<'a>,
    blocks: Blocks<'a>,
}

impl<'a> World<'a> {
    pub fn with_generator<T>(&self, work: impl FnOnce(&mut Generator) -> T) -> Result<T> {
        with_generator(self.seed, self.blueprint, work)
    }

    pub fn block(&self, id: BlockId) -> Option<BlockDef<'a>> {
        self.blueprint.block(id)
    }

    pub fn fill_column(&self, chunk: &Chunk, at: LocalColumn, blocks: &mut [Block]) {
        self.blocks.fill_column(chunk, at, &|_| false, blocks);
    }
}

/// Lends a generator of its own to one piece of work.
pub fn with_generator<T>(
    seed: Seed,
    blueprint: Blueprint,
    work: impl FnOnce(&mut Generator) -> T,
) -> Result<T> {
    let mut workspace = vec![0; Generator::workspace_words(&blueprint, Cache::Desktop)];
    Ok(work(&mut Generator::new(seed, blueprint, &mut workspace)?))
}
