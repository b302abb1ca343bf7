//! Opening a slot's world with all its dimensions, to look at one chunk at a time.

use super::error::{Fault, Numbers};
use crate::file::SaveFile;
use bumpalo::Bump;
use terrella::blueprint::Blueprint;
use terrella::{
    Blueprints, ChunkPos, ChunkState, ColumnPos, Config, Dimension, DimensionId, EditError, Loss,
    OpenError, Opening, World,
};

/// It holds the fullest chunk that there can be, and has the reserve for records that a handheld
/// game has by default.
const ONE_CHUNK: Config = Config {
    edits: 1 << 22,
    record_bytes: Config::new(0).record_bytes,
    saved_chunks: 0,
    events: 0,
    generator_bytes: Config::desktop(0).generator_bytes * DimensionId::COUNT as u32,
    ..Config::desktop(0)
};

/// The most of a file that is taken to be the game's records, of which a world keeps three copies.
const MAX_RECORDS_BYTES: u32 = 64 << 20;

/// The memory that worlds are opened in. It is generous, since untouched pages cost nothing.
#[derive(Debug)]
pub(super) struct Room {
    config: Config,
    memory: Vec<u32>,
    /// Holds the dimensions, which have to live as long as the memory that they borrow.
    arena: Bump,
}

impl Room {
    /// Room for whatever a file may hold.
    pub fn for_file(file: &SaveFile) -> Self {
        let mut room = Self { config: ONE_CHUNK, memory: Vec::new(), arena: Bump::new() };
        room.add_file(file);
        room
    }

    /// Adds room for the chunks, blueprints and records of a file.
    pub fn add_file(&mut self, file: &SaveFile) {
        let Config { saved_chunks, update_bytes, .. } = &mut self.config;
        let bytes = u32::try_from(file.stored_bytes()).unwrap_or(u32::MAX);
        *saved_chunks = saved_chunks.saturating_add(file.index_keys() as u32);
        *update_bytes =
            update_bytes.saturating_add(bytes).saturating_add(2 * bytes.min(MAX_RECORDS_BYTES));
    }

    /// Adds room for a commit of so many chunks.
    pub fn add_chunks(&mut self, chunks: usize) {
        let chunks = u32::try_from(chunks).unwrap_or(u32::MAX);
        self.config.edited_chunks = ONE_CHUNK.edited_chunks.saturating_add(chunks);
        self.config.saved_chunks = self.config.saved_chunks.saturating_add(chunks);
    }

    /// Says whether it could.
    pub fn double_edits(&mut self) -> bool {
        self.config.edits.checked_mul(2).map(|edits| self.config.edits = edits).is_some()
    }

    /// Fresh memory for the index of a file's slots.
    pub fn index(&mut self) -> &mut [u32] {
        self.memory = vec![0; terrella::store::index_words(self.config.saved_chunks as usize)];
        &mut self.memory
    }

    /// Lends fresh memory for a slot. `blueprint_of` names the dimensions that are to be made.
    pub fn lend<'s>(
        &'s mut self,
        file: &'s mut SaveFile,
        slot: u8,
        known: &[Blueprint<'s>],
        blueprint_of: &dyn Fn(DimensionId) -> Option<Blueprint<'s>>,
    ) -> Lent<'s> {
        self.memory = vec![0; self.config.words()];
        self.arena.reset();
        let others = self.arena.alloc_slice_fill_with(DimensionId::COUNT - 1, |index| {
            blueprint_of(DimensionId(index as u8 + 1)).map_or(Dimension::saved(), Dimension::new)
        });
        let known = self.arena.alloc_slice_copy(known);
        let blueprints = Blueprints { current: blueprint_of(DimensionId::FIRST), known };
        Lent { config: &self.config, blueprints, slot, others, memory: &mut self.memory, file }
    }
}

/// All that opening a world takes.
pub(super) struct Lent<'s> {
    config: &'s Config,
    blueprints: Blueprints<'s, 's>,
    slot: u8,
    others: &'s mut [Dimension<'s>],
    memory: &'s mut [u32],
    file: &'s mut SaveFile,
}

impl<'s> Lent<'s> {
    pub fn split<'o>(self) -> (Opening<'s, 'o>, &'s mut [u32], &'s mut SaveFile) {
        let opening = Opening::new(self.config, self.blueprints);
        (opening.slot(self.slot).dimensions(self.others), self.memory, self.file)
    }

    pub fn open(self) -> Result<World<'s>, OpenError> {
        let (opening, memory, file) = self.split();
        opening.open(memory, file)
    }

    pub fn salvage(self, report: &mut dyn FnMut(Loss)) -> Result<World<'s>, OpenError> {
        let (opening, memory, file) = self.split();
        opening.salvage(memory, file, report)
    }
}

/// The dimensions that a world has.
pub(super) fn dimensions(world: &World<'_>) -> Vec<DimensionId> {
    let ids = (0..DimensionId::COUNT as u8).map(DimensionId);
    ids.filter(|&id| world.dimension(id).is_some()).collect()
}

/// Has the world's calls act on a dimension.
pub(super) fn enter(world: &mut World<'_>, dimension: DimensionId) -> Result<(), Fault> {
    world.enter(dimension, ColumnPos::ORIGIN).map_err(|_| {
        let present = Numbers::of(dimensions(world).into_iter().map(|id| id.0));
        Fault::NoDimension { dimension, present }
    })
}

/// The chunks that a dimension has in the save, which is then the one that the world's calls act on.
/// They are sorted, so that the generator's cache serves one after another.
pub(super) fn saved_chunks(
    world: &mut World<'_>,
    dimension: DimensionId,
) -> Result<Vec<ChunkPos>, Fault> {
    enter(world, dimension)?;
    let mut chunks = Vec::new();
    world.saved_chunks(&mut |chunk| chunks.push(chunk))?;
    chunks.sort_unstable();
    Ok(chunks)
}

/// Makes one chunk resident.
pub(super) fn visit(world: &mut World<'_>, chunk: ChunkPos) -> Result<(), Fault> {
    world.load_around(chunk.corner())?;
    match world.chunk_state(chunk) {
        ChunkState::Resident => Ok(()),
        _ => Err(Fault::Chunk { chunk, cause: EditError::MemoryFull }),
    }
}
