//! The world that a command looks at: a seed with a blueprint, or a save.

use crate::{area::Area, blueprint::BlueprintArgs, open_save::PartArgs, search};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use terrella::{
    Block, BlockId, ChunkPos, ChunkView, ColumnPos, LocalColumn, Palette, Seed,
    blueprint::{BlockDef, Blueprint},
    chunk::Chunk,
    terrain::{Cache, Generator},
};
use terrella_host::save::{Access, Save, SavedWorld};

#[derive(clap::Args)]
#[command(next_help_heading = "World")]
pub struct WorldArgs {
    /// A whole number or any text
    #[arg(
        long,
        value_name = "TEXT",
        allow_negative_numbers = true,
        required_unless_present_any = ["save", "dimension"]
    )]
    pub seed: Option<Seed>,
    #[command(flatten)]
    pub blueprint: BlueprintArgs,
    /// The world of a save, as the player left it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "preset", "blueprint", "scale"])]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub part: PartArgs,
}

impl WorldArgs {
    /// The files that the world is read from.
    pub fn files(&self) -> Vec<PathBuf> {
        let images = self.part.images.files();
        self.blueprint.files().into_iter().chain(self.save.clone()).chain(images).collect()
    }

    pub fn load(&self) -> Result<Loaded> {
        let PartArgs { slot, dimension, images } = &self.part;
        let names_a_part = slot.or(*dimension).is_some() || images.is_given();
        ensure!(
            self.save.is_some() || !names_a_part,
            "--slot, --dimension and --images need --save"
        );
        let origin = match &self.save {
            Some(file) => Origin::Saved(Box::new(self.part.open(file, Access::Read)?)),
            None => Origin::Seeded(self.seed.context("--seed is missing")?, self.blueprint.load()?),
        };
        Ok(Loaded { origin })
    }
}

enum Origin {
    /// With the bytes of a blueprint.
    Seeded(Seed, Vec<u8>),
    Saved(Box<Save>),
}

/// Owns what a [`World`] borrows.
pub struct Loaded {
    origin: Origin,
}

impl Loaded {
    /// Of a save's edits, only those in `area` and `margin_blocks` around it are read.
    pub fn world(&mut self, area: Option<Area>, margin_blocks: u32) -> Result<World<'_>> {
        let (seed, blueprint, saved) = match &mut self.origin {
            Origin::Seeded(seed, bytes) => (*seed, Blueprint::parse(bytes)?, None),
            Origin::Saved(save) => {
                let saved =
                    save.read(|chunk| area.is_some_and(|area| area.is_near(chunk, margin_blocks)))?;
                (saved.seed(), saved.blueprint(), Some(saved))
            }
        };
        let palette =
            saved.as_ref().map_or_else(|| Palette::new(seed, blueprint), |it| *it.palette());
        Ok(World { seed, blueprint, palette, saved })
    }

    /// The spawn point, or 0,0 if the world has none.
    pub fn spawn(&mut self) -> Result<ColumnPos> {
        Ok(self.world(None, 0)?.with_generator(search::spawn)?.unwrap_or_default())
    }
}

pub struct World<'a> {
    pub seed: Seed,
    pub blueprint: Blueprint<'a>,
    /// Knows the blocks by the ids that [`fill_column`](Self::fill_column) gives.
    pub palette: Palette<'a>,
    saved: Option<SavedWorld<'a>>,
}

impl<'a> World<'a> {
    pub fn with_generator<T>(&self, work: impl FnOnce(&mut Generator) -> T) -> Result<T> {
        with_generator(self.seed, self.blueprint, work)
    }

    /// A kind of block, also one that only the save knows.
    pub fn block(&self, id: BlockId) -> Option<BlockDef<'a>> {
        self.saved.as_ref().map(|saved| saved.block_def(id)).or_else(|| self.blueprint.block(id))
    }

    /// The palette's id for a block of the terrain's blueprint.
    pub fn game_id(&self, id: BlockId) -> BlockId {
        self.blueprint.block(id).and_then(|block| self.palette.block_id(block.name)).unwrap_or(id)
    }

    pub fn is_edited(&self, chunk: ChunkPos) -> bool {
        self.saved.as_ref().is_some_and(|saved| saved.is_edited(chunk))
    }

    /// A generated chunk as the player left it, if that is any different.
    pub fn edited<'v>(&'v self, chunk: &'v Chunk) -> Option<ChunkView<'v>> {
        Some(self.saved.as_ref().filter(|saved| saved.is_edited(chunk.pos()))?.view(chunk))
    }

    /// A generated chunk with the player's edits, if there are any.
    pub fn view<'v>(&'v self, chunk: &'v Chunk) -> ChunkView<'v> {
        self.edited(chunk).unwrap_or_else(|| self.palette.view(chunk, &[]))
    }

    pub fn fill_column(&self, chunk: &Chunk, at: LocalColumn, blocks: &mut [Block]) {
        self.view(chunk).fill_column(at, blocks);
    }

    /// The top block of a column as it was generated.
    pub fn generated_top(&self, chunk: &Chunk, at: LocalColumn) -> Block {
        self.palette.view(chunk, &[]).map_tile(at).top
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
