//! Opening a save, for every command that takes one.

use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};
use terrella::{DimensionId, OpenError, SLOTS};
use terrella_host::save::{self, Access, Fault, Save, SlotFile};

#[derive(clap::Args)]
pub struct ImagesArgs {
    /// A blueprint with control images that the save lacks; repeat it for several
    #[arg(long, value_name = "DIR")]
    images: Vec<PathBuf>,
}

impl ImagesArgs {
    pub fn files(&self) -> Vec<PathBuf> {
        self.images.iter().flat_map(|path| crate::blueprint::files(path)).collect()
    }

    pub fn is_given(&self) -> bool {
        !self.images.is_empty()
    }

    pub fn open(&self, file: &Path, access: Access) -> Result<SlotFile> {
        let painted = self.images.iter().map(|path| crate::blueprint::load(path));
        let painted = painted.collect::<Result<Vec<_>>>()?;
        Ok(SlotFile::open(file, access)?.knowing(painted))
    }
}

/// Which part of a save a command acts on.
#[derive(clap::Args)]
pub struct PartArgs {
    /// The save's slot, from 0 to 7 [default: 0]
    #[arg(long, value_name = "N", value_parser = slot_parser())]
    pub slot: Option<u8>,
    /// The slot's dimension, from 0 to 15 [default: 0]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..DimensionId::COUNT as i64))]
    pub dimension: Option<u8>,
    #[command(flatten)]
    pub images: ImagesArgs,
}

impl PartArgs {
    pub fn slot(&self) -> u8 {
        self.slot.unwrap_or(0)
    }

    pub fn dimension(&self) -> DimensionId {
        self.dimension.map_or(DimensionId::FIRST, DimensionId)
    }

    pub fn open(&self, file: &Path, access: Access) -> Result<Save> {
        Save::within(self.images.open(file, access)?, self.slot(), self.dimension()).map_err(advise)
    }
}

pub fn slot_parser() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(0..i64::from(SLOTS))
}

/// Adds what to do next.
pub fn advise(error: save::Error) -> anyhow::Error {
    let save::Error::Save { fault: Fault::Open(cause), .. } = &error else { return error.into() };
    match cause {
        OpenError::MissingImages => {
            anyhow!("{error}; name the blueprint that has them with --images")
        }
        OpenError::Damaged => anyhow!("{error}; `terrella save repair` copies out the rest"),
        OpenError::BeyondSalvage => anyhow!(
            "{error}; if you have the blueprint that it was made with, name it with --images"
        ),
        _ => error.into(),
    }
}
