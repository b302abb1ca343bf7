//! Chunk files of the older JSON form, which list every block that is not air.

use super::edit::set_block;
use super::{Error, Save, lent::visit};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use terrella::{Block, ChunkPos, LocalColumn, LocalPos};

/// Four times a full chunk of the highest world with every number on a line of its own.
const MAX_FILE_BYTES: u64 = 32 << 20;
const NAMES: [&str; 6] = ["air", "grass", "stone", "sand", "snow", "water"];

/// What is wrong with a chunk file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// It could not be read.
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    /// It is over the limit.
    #[error("a chunk file may have {} MiB at most", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// It is not JSON, or a field is missing or of the wrong type.
    #[error("this is not a chunk file: {0}")]
    Json(#[from] serde_json::Error),
    /// It is of another version.
    #[error("the chunk file has version {0}, and only version 1 is known")]
    Version(u64),
    /// Its chunk does not exist.
    #[error("chunk {0},{1} is outside the world")]
    ChunkOutside(i64, i64),
    /// A block lies outside its chunk, or outside the save's world.
    #[error(
        "the block at {0},{1},{2} is outside its chunk: x and z run from 0 to 15, y from 0 to {3}"
    )]
    BlockOutside(i64, i64, i64, usize),
    /// A block has an id that the form does not define.
    #[error("there is no block with id {0}; the ids are 1 grass, 2 stone, 3 sand, 4 snow, 5 water")]
    UnknownId(i64),
    /// The save's blueprint has no block of that name.
    #[error("the save has no block named {0}")]
    NoSuchBlock(&'static str),
    /// Two different blocks are listed for one place.
    #[error("two different blocks are listed at {0},{1},{2}")]
    Conflict(i64, i64, i64),
    /// Another file of the same import has other blocks for the same chunk.
    #[error("chunk {0} is also in {other}, with other blocks", other = .1.display())]
    Repeated(ChunkPos, PathBuf),
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// The file's seed is not needed, since it lists all of its blocks.
#[derive(Deserialize)]
struct Listing {
    cx: i64,
    cz: i64,
    blocks: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    x: i64,
    y: i64,
    z: i64,
    id: i64,
}

/// A checked chunk file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChunkFile {
    pos: ChunkPos,
    /// Sorted by place, each with its row of [`NAMES`].
    blocks: Vec<(LocalPos, u8)>,
}

impl ChunkFile {
    /// Checks the JSON of a chunk for a world that is `height` blocks high.
    pub fn parse(json: &[u8], height: terrella::WorldHeight) -> Result<Self, ImportError> {
        if json.len() as u64 > MAX_FILE_BYTES {
            return Err(ImportError::TooLarge);
        }
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        match serde_json::from_slice(json)? {
            Versioned { version: 1 } => {}
            Versioned { version } => return Err(ImportError::Version(version)),
        }
        let Listing { cx, cz, blocks: listed } = serde_json::from_slice(json)?;
        let pos = cx.try_into().ok().zip(cz.try_into().ok());
        let pos = pos.and_then(|(x, z)| ChunkPos::new(x, z).ok());
        let pos = pos.ok_or(ImportError::ChunkOutside(cx, cz))?;
        let mut blocks = BTreeMap::new();
        for Listed { x, y, z, id } in listed {
            let place = || {
                let column = LocalColumn::new(x.try_into().ok()?, z.try_into().ok()?)?;
                let y = u8::try_from(y).ok().filter(|&y| usize::from(y) < height.blocks())?;
                pos.column(column).ok().map(|_| column.at(y))
            };
            let place = place().ok_or(ImportError::BlockOutside(x, y, z, height.blocks() - 1))?;
            let row = u8::try_from(id).ok().filter(|&row| usize::from(row) < NAMES.len());
            let row = row.ok_or(ImportError::UnknownId(id))?;
            if blocks.insert(place, row).is_some_and(|other| other != row) {
                return Err(ImportError::Conflict(x, y, z));
            }
        }
        Ok(Self { pos, blocks: blocks.into_iter().collect() })
    }

    /// Which chunk it is.
    pub fn pos(&self) -> ChunkPos {
        self.pos
    }

    /// Its blocks by name, in the order of [`LocalPos::index`].
    pub fn blocks(&self) -> impl Iterator<Item = (LocalPos, &'static str)> {
        self.blocks.iter().map(|&(place, row)| (place, NAMES[usize::from(row)]))
    }
}

impl Save {
    /// Makes each file's chunk hold exactly the blocks that the file lists, as one commit.
    pub fn import(&mut self, paths: &[impl AsRef<Path>]) -> Result<(), Error> {
        let ids = NAMES.map(|name| self.block_id(name));
        let mut files: BTreeMap<ChunkPos, (&Path, ChunkFile)> = BTreeMap::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let mut add = || {
                let mut json = Vec::new();
                File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut json)?;
                let file = ChunkFile::parse(&json, self.info.height)?;
                let mut rows = file.blocks.iter().map(|&(_, row)| usize::from(row));
                if let Some(row) = rows.find(|&row| ids[row].is_none()) {
                    return Err(ImportError::NoSuchBlock(NAMES[row]));
                }
                if let Some((other, _)) = files.get(&file.pos).filter(|(_, other)| *other != file) {
                    return Err(ImportError::Repeated(file.pos, other.into()));
                }
                files.insert(file.pos, (path, file));
                Ok(())
            };
            add().map_err(|cause| Error::Import { path: path.into(), cause })?;
        }
        let height = self.info.height;
        self.commit(files.len(), |world| {
            for (&chunk, (_, file)) in &files {
                let mut wanted = vec![Block::AIR; height.chunk_blocks()];
                let mut found = wanted.clone();
                for &(place, row) in &file.blocks {
                    wanted[place.index(height)] = ids[usize::from(row)].unwrap_or_default().into();
                }
                visit(world, chunk)?;
                world.chunk(chunk).inspect(|view| view.fill(&mut found));
                for at in LocalColumn::all() {
                    let Ok(column) = chunk.column(at) else { continue };
                    for y in (0..height.blocks()).map(|y| y as u8) {
                        let index = at.at(y).index(height);
                        if wanted[index] != found[index] {
                            set_block(world, column.at(y), wanted[index])?;
                        }
                    }
                }
            }
            Ok(())
        })
    }
}
