//! Whole-save jobs for tools: editing, reading, importing, migrating and repairing.
//!
//! Each works on a growing file and on the image of a chip alike, and a failure leaves every
//! existing file as it was.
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
mod migrate;
mod read;
mod repair;
#[cfg(test)]
mod tests;

pub use error::{Error, Fault};
pub use import::{ChunkFile, ImportError};
pub use read::SavedWorld;
pub use repair::{check, repair};

use crate::file::SaveFile;
use std::path::{Path, PathBuf};
use terrella::blueprint::{Blueprint, presets};
use terrella::medium::{Geometry, Medium};
use terrella::{
    BlockId, Blueprints, ChunkPos, ChunkState, Config, EditError, OpenError, Seed, World,
    WorldHeight,
};

/// One chunk at a time, with the reserve for records that a handheld game has by default.
const ONE_CHUNK: Config =
    Config { record_bytes: Config::new(0).record_bytes, saved_chunks: 0, ..Config::desktop(0) };

/// What a save holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The seed.
    pub seed: Seed,
    /// The save format.
    pub format: u16,
    /// The medium that it is for.
    pub geometry: Geometry,
    /// The preset that its blueprint equals, if any.
    pub preset: Option<&'static str>,
    /// The world's height.
    pub height: WorldHeight,
    /// Chunks with edits.
    pub chunks: usize,
    /// Records of the game's own.
    pub records: usize,
    /// What its live records take up.
    pub used_bytes: u32,
    /// What a chip can still take of edits.
    pub room_bytes: Option<u32>,
    /// Whether a commit was begun after the last one, and left out as unfinished.
    pub dropped_commit: bool,
    /// How much an image lacks of its chip's end, which is taken as blank.
    pub trimmed_bytes: usize,
    /// The name of each block, by [`BlockId`]: the blueprint's, and those that games have added.
    pub block_names: Vec<String>,
}

/// Whether a [`Save`] may be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It can be opened while a writer has it.
    Read,
    /// It is locked against other writers.
    Write,
}

/// An open save file or chip image.
#[derive(Debug)]
pub struct Save {
    source: Source,
    info: Info,
}

/// A file, and the memory to open its world in.
#[derive(Debug)]
struct Source {
    path: PathBuf,
    file: SaveFile,
    /// A built blueprint that has the control images which the save names.
    painted: Option<Vec<u8>>,
    config: Config,
    memory: Vec<u32>,
}

/// Makes a save of an unedited world. A growing file keeps the blueprint's control images, and the
/// image of a chip only names them.
pub fn create(
    path: impl AsRef<Path>,
    seed: Seed,
    blueprint: Blueprint<'_>,
    geometry: Geometry,
) -> Result<(), Error> {
    let path = path.as_ref();
    let (mut file, mut memory) = (SaveFile::create(path, geometry)?, vec![0; ONE_CHUNK.words()]);
    let created = World::create(&mut memory, &ONE_CHUNK, seed, blueprint, &mut file);
    let saved = created.map_err(Fault::from).and_then(|mut world| Ok(world.close()?));
    saved.map_err(|fault| fault.at(path, file.take_io_error()))
}

impl Save {
    /// Opens a save to change it. A second writer is refused.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, Access::Write, None)
    }

    /// Opens a save to read it, even while a writer has it.
    pub fn open_read_only(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, Access::Read, None)
    }

    /// Opens a save. `painted` is the built blueprint whose control images a chip's image names.
    pub fn open_with(
        path: impl AsRef<Path>,
        access: Access,
        painted: Option<Vec<u8>>,
    ) -> Result<Self, Error> {
        let mut source = Source { painted, ..Source::open(path.as_ref(), access)? };
        let geometry = source.file.geometry();
        let info = source.run(|world| describe(world, geometry))?;
        let info = Info { trimmed_bytes: source.file.trimmed_bytes(), ..info };
        Ok(Self { source, info })
    }

    /// What it holds.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The block of exactly this name.
    pub fn block_id(&self, name: &str) -> Option<BlockId> {
        BlockId::new(self.info.block_names.iter().position(|known| known == name)?)
    }

    /// Runs `change`, which touches at most `chunks` chunks, and saves its result as one commit.
    fn commit(
        &mut self,
        chunks: usize,
        mut change: impl FnMut(&mut World<'_>) -> Result<(), Fault>,
    ) -> Result<(), Error> {
        self.source.config = with_room_for(self.source.config, chunks);
        let geometry = self.info.geometry;
        let info = self.source.run(|world| {
            change(world)?;
            world.commit()?;
            describe(world, geometry)
        })?;
        let (format, trimmed_bytes) = (terrella::SAVE_FORMAT, self.source.file.trimmed_bytes());
        self.info = Info { format, dropped_commit: false, trimmed_bytes, ..info };
        Ok(())
    }
}

fn with_room_for(config: Config, chunks: usize) -> Config {
    let chunks = u32::try_from(chunks).unwrap_or(u32::MAX);
    Config {
        edited_chunks: ONE_CHUNK.edited_chunks.saturating_add(chunks),
        saved_chunks: config.saved_chunks.saturating_add(chunks),
        ..config
    }
}

fn describe(world: &mut World<'_>, geometry: Geometry) -> Result<Info, Fault> {
    let (mut chunks, blueprint) = (0, world.terrain_blueprint());
    world.saved_chunks(&mut |_| chunks += 1)?;
    let preset = presets::ALL.into_iter().find(|preset| preset.blueprint() == blueprint);
    let ids = (0..world.palette().block_count()).filter_map(BlockId::new);
    Ok(Info {
        seed: world.seed(),
        format: world.opened_format(),
        geometry,
        preset: preset.map(presets::Preset::name),
        height: world.height(),
        chunks,
        records: world.records().iter().count(),
        used_bytes: world.counters().used_bytes,
        room_bytes: geometry.bytes().and(world.counters().room_bytes),
        dropped_commit: world.dropped_commit(),
        trimmed_bytes: 0,
        block_names: ids.map(|id| world.block_def(id).name.to_owned()).collect(),
    })
}

/// Makes one chunk resident.
fn visit(world: &mut World<'_>, chunk: ChunkPos) -> Result<(), Fault> {
    world.load_around(chunk.corner())?;
    match world.chunk_state(chunk) {
        ChunkState::Resident => Ok(()),
        _ => Err(Fault::Chunk { chunk, cause: EditError::MemoryFull }),
    }
}

/// The blueprints that a tool has at hand.
fn known(painted: Option<&[u8]>) -> Result<Vec<Blueprint<'_>>, Fault> {
    let painted = painted.map(Blueprint::parse).transpose()?;
    Ok(presets::ALL.map(presets::Preset::blueprint).into_iter().chain(painted).collect())
}

/// Enlarges a configuration by what `fault` says it lacks, and tells whether to try again.
fn grow(config: &mut Config, fault: &Fault) -> bool {
    let (field, more) = match *fault {
        Fault::Open(OpenError::Memory { needed_words }) => {
            let lacking_bytes = needed_words.saturating_sub(config.words()) * size_of::<u32>();
            (&mut config.update_bytes, lacking_bytes)
        }
        Fault::Edit { cause: EditError::MemoryFull, .. }
        | Fault::Chunk { cause: EditError::MemoryFull, .. } => {
            let edits = config.edits as usize;
            (&mut config.edits, edits)
        }
        _ => return false,
    };
    let grown = u32::try_from(more).ok().and_then(|more| field.checked_add(more));
    grown.map(|grown| *field = grown).is_some()
}

impl Source {
    fn open(path: &Path, access: Access) -> Result<Self, Error> {
        let file = match access {
            Access::Read => SaveFile::open_read_only(path)?,
            Access::Write => SaveFile::open(path)?,
        };
        let config = Config { saved_chunks: file.index_keys() as u32, ..ONE_CHUNK };
        Ok(Self { path: path.into(), file, painted: None, config, memory: Vec::new() })
    }

    /// Lends out the file and fresh memory, whose untouched pages cost nothing.
    fn lend(&mut self) -> Result<Lent<'_>, Fault> {
        self.memory = vec![0; self.config.words()];
        let known = known(self.painted.as_deref())?;
        Ok(Lent { memory: &mut self.memory, config: self.config, known, file: &mut self.file })
    }

    /// Runs `job`, again with more memory for as long as it runs out.
    fn retry<T>(&mut self, mut job: impl FnMut(Lent<'_>) -> Result<T, Fault>) -> Result<T, Error> {
        loop {
            match self.lend().and_then(&mut job) {
                Ok(value) => return Ok(value),
                Err(fault) if grow(&mut self.config, &fault) => {}
                Err(fault) => return Err(fault.at(&self.path, self.file.take_io_error())),
            }
        }
    }

    fn run<T>(
        &mut self,
        mut job: impl FnMut(&mut World<'_>) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        let mut kept_bytes = 0;
        let value = self.retry(|lent| {
            let world = &mut lent.open()?;
            let records: usize = world.records().iter().map(|(_, bytes)| bytes.len()).sum();
            kept_bytes = world.terrain_blueprint().images().len() + 2 * records;
            job(world)
        })?;
        // From now on the images and records take nothing from the edits.
        let update_bytes = ONE_CHUNK.update_bytes.saturating_add(kept_bytes as u32);
        self.config.update_bytes = self.config.update_bytes.max(update_bytes);
        Ok(value)
    }
}

struct Lent<'s> {
    memory: &'s mut [u32],
    config: Config,
    known: Vec<Blueprint<'s>>,
    file: &'s mut SaveFile,
}

impl<'s> Lent<'s> {
    fn open(self) -> Result<World<'s>, OpenError> {
        let blueprints = Blueprints { current: None, known: &self.known };
        World::open(self.memory, &self.config, blueprints, self.file)
    }
}
