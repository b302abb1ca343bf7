//! The world that a command looks at: a seed with a blueprint, or a save.

use crate::{blueprint::BlueprintArgs, open_save::PartArgs};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use terrella::{ColumnPos, Seed, blueprint::Blueprint};
use terrella_export::{Area, World, search};
use terrella_host::save::{Access, Save};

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
        Ok(match &mut self.origin {
            Origin::Seeded(seed, bytes) => World::new(*seed, Blueprint::parse(bytes)?),
            Origin::Saved(save) => {
                let saved =
                    save.read(|chunk| area.is_some_and(|area| area.is_near(chunk, margin_blocks)))?;
                World::edited(saved.seed(), saved.blueprint(), *saved.palette(), saved.into_edits())
            }
        })
    }

    /// The spawn point, or 0,0 if the world has none.
    pub fn spawn(&mut self) -> Result<ColumnPos> {
        Ok(self.world(None, 0)?.with_generator(search::spawn).unwrap_or_default())
    }
}
