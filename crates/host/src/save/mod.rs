//! Whole-save jobs for tools: editing, reading, importing, copying, migrating and repairing.
//!
//! Each works on a growing file and on the image of a chip alike, and a failure leaves every
//! existing file as it was. A [`SlotFile`] is a whole file, and a [`Save`] one dimension of one slot.
//!
//! ```
//! use terrella::{BlockPos, Seed, blueprint::presets, medium::Geometry};
//! use terrella_host::save::{self, Save};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("world.sav");
//! save::create(&path, Seed(7), presets::CLASSIC.blueprint(), Geometry::File)?;
//!
//! let mut save = Save::open(&path)?;
//! let log = save.block_id("log").unwrap();
//! save.edit(vec![(BlockPos::new(-3, 63, 900)?, log.into())])?;
//! assert_eq!(save.info().chunks, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod edit;
mod error;
mod import;
mod info;
mod lent;
mod migrate;
mod players;
mod read;
mod repair;
mod slots;
#[cfg(test)]
mod tests;

pub use error::{Error, Fault, Numbers};
pub use import::{ChunkFile, ImportError};
pub use info::{DimensionInfo, Info};
pub use players::{Player, Seat};
pub use read::SavedWorld;
pub use repair::{Damage, check, repair};
pub use slots::{Access, SlotFile};

use lent::enter;
use std::path::Path;
use terrella::blueprint::Blueprint;
use terrella::medium::{Geometry, Medium};
use terrella::{BlockId, DimensionId, EditError, OpenError, Seed, World};

/// One dimension of one slot, in an open save file or chip image.
#[derive(Debug)]
pub struct Save {
    source: SlotFile,
    info: Info,
}

/// Makes a save of an unedited world. A growing file keeps the blueprint's control images, and the
/// image of a chip only names them.
pub fn create(
    path: impl AsRef<Path>,
    seed: Seed,
    blueprint: Blueprint<'_>,
    geometry: Geometry,
) -> Result<(), Error> {
    SlotFile::create(path, geometry)?.add_world(0, seed, blueprint)
}

impl Save {
    /// Opens the first slot and dimension to change them. A second writer is refused.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, Access::Write, None)
    }

    /// Opens the first slot and dimension to read them, even while a writer has the save.
    pub fn open_read_only(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, Access::Read, None)
    }

    /// Opens the first slot and dimension. `painted` is the built blueprint whose control images a
    /// chip's image names.
    pub fn open_with(
        path: impl AsRef<Path>,
        access: Access,
        painted: Option<Vec<u8>>,
    ) -> Result<Self, Error> {
        Self::within(SlotFile::open(path, access)?.knowing(painted), 0, DimensionId::FIRST)
    }

    /// Opens any slot and dimension of a file.
    pub fn within(mut source: SlotFile, slot: u8, dimension: DimensionId) -> Result<Self, Error> {
        let (geometry, trimmed_bytes) = (source.file.geometry(), source.file.trimmed_bytes());
        let described = source.world(slot).and_then(|mut world| {
            enter(&mut world, dimension)?;
            Info::of(&mut world, slot, geometry)
        });
        let info = described.map_err(|fault| match fault {
            Fault::Open(OpenError::NoSave) => source.blame_empty(slot),
            fault => source.blame(fault),
        })?;
        Ok(Self { source, info: Info { trimmed_bytes, ..info } })
    }

    /// What it holds.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The block of exactly this name.
    pub fn block_id(&self, name: &str) -> Option<BlockId> {
        BlockId::new(self.info.block_names.iter().position(|known| known == name)?)
    }

    /// Adds a dimension to the slot. Its seed follows from the world's, as it would in a game.
    pub fn add_dimension(
        mut self,
        dimension: DimensionId,
        blueprint: Blueprint<'_>,
    ) -> Result<(), Error> {
        let added = if self.info.dimensions.iter().any(|known| known.id == dimension) {
            Err(Fault::DimensionExists(dimension))
        } else {
            self.source.add_dimension(self.info.slot, dimension, blueprint)
        };
        added.map_err(|fault| self.source.blame(fault))
    }

    /// Runs `change`, which touches at most `chunks` chunks, and saves its result as one commit.
    fn commit(
        &mut self,
        chunks: usize,
        mut change: impl FnMut(&mut World<'_>) -> Result<(), Fault>,
    ) -> Result<(), Error> {
        let Info { slot, dimension, geometry, .. } = self.info;
        self.source.room.add_chunks(chunks);
        let info = loop {
            let result = self.source.world(slot).and_then(|mut world| {
                enter(&mut world, dimension)?;
                change(&mut world)?;
                world.commit()?;
                Info::of(&mut world, slot, geometry)
            });
            // One commit holds all edits of all its chunks, whose number shows only as they load.
            match result {
                Err(
                    Fault::Edit { cause: EditError::MemoryFull, .. }
                    | Fault::Chunk { cause: EditError::MemoryFull, .. },
                ) if self.source.room.double_edits() => {}
                result => break result.map_err(|fault| self.source.blame(fault))?,
            }
        };
        let (format, trimmed_bytes) = (terrella::SAVE_FORMAT, self.source.file.trimmed_bytes());
        self.info = Info { format, dropped_commit: false, trimmed_bytes, ..info };
        Ok(())
    }
}
