//! What a slot holds.

use super::error::Fault;
use super::lent::{dimensions, enter, saved_chunks};
use terrella::blueprint::presets::{self, Preset};
use terrella::medium::Geometry;
use terrella::{BlockId, ChunkUse, DimensionId, Seed, World, WorldHeight};

const LARGEST_CHUNKS: usize = 5;

/// What a slot of a save holds, seen from one of its dimensions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The slot.
    pub slot: u8,
    /// The dimension.
    pub dimension: DimensionId,
    /// The world's seed.
    pub seed: Seed,
    /// The save format.
    pub format: u16,
    /// The medium that it is for.
    pub geometry: Geometry,
    /// The preset that the dimension's blueprint equals, if any.
    pub preset: Option<&'static str>,
    /// The dimension's height.
    pub height: WorldHeight,
    /// The dimension's chunks with edits or data.
    pub chunks: usize,
    /// All of the slot's dimensions.
    pub dimensions: Vec<DimensionInfo>,
    /// The few chunks that take the most room, in all of those.
    pub largest_chunks: Vec<ChunkUse>,
    /// The play clock.
    pub clock_ms: u64,
    /// Records of the game's own.
    pub records: usize,
    /// What the live records of all slots take up.
    pub used_bytes: u32,
    /// What a chip can still take of edits.
    pub room_bytes: Option<u32>,
    /// Whether a commit was begun after the last one, and left out as unfinished.
    pub dropped_commit: bool,
    /// How much an image lacks of its chip's end, which is taken as blank.
    pub trimmed_bytes: usize,
    /// The name of each block, by [`BlockId`]: the blueprints', and those that games have added.
    pub block_names: Vec<String>,
}

/// One dimension of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DimensionInfo {
    /// Its number.
    pub id: DimensionId,
    /// The preset that its blueprint equals, if any.
    pub preset: Option<&'static str>,
    /// Its height.
    pub height: WorldHeight,
    /// Its chunks with edits or data.
    pub chunks: usize,
}

impl DimensionInfo {
    fn of(world: &mut World<'_>, id: DimensionId) -> Result<Self, Fault> {
        let (chunks, blueprint) = (saved_chunks(world, id)?.len(), world.terrain_blueprint());
        let preset = presets::ALL.into_iter().find(|preset| preset.blueprint() == blueprint);
        Ok(Self { id, preset: preset.map(Preset::name), height: world.height(), chunks })
    }
}

impl Info {
    /// Describes a world from the dimension that it is in.
    pub(super) fn of(world: &mut World<'_>, slot: u8, geometry: Geometry) -> Result<Self, Fault> {
        let dimension = world.dimension_id();
        let all = dimensions(world).into_iter().map(|id| DimensionInfo::of(world, id));
        let dimensions = all.collect::<Result<Vec<_>, _>>()?;
        enter(world, dimension)?;
        let own = *dimensions.iter().find(|it| it.id == dimension).expect("the world is in it");
        let mut largest = [ChunkUse::default(); LARGEST_CHUNKS];
        let listed = world.largest_chunks(&mut largest)?;
        let ids = (0..world.palette().block_count()).filter_map(BlockId::new);
        Ok(Self {
            slot,
            dimension,
            seed: world.seed(),
            format: world.opened_format(),
            geometry,
            preset: own.preset,
            height: own.height,
            chunks: own.chunks,
            dimensions,
            largest_chunks: largest[..listed].into(),
            clock_ms: world.clock_ms(),
            records: world.records().iter().count(),
            used_bytes: world.counters().used_bytes,
            room_bytes: geometry.bytes().and(world.counters().room_bytes),
            dropped_commit: world.dropped_commit(),
            trimmed_bytes: 0,
            block_names: ids.map(|id| world.block_def(id).name.to_owned()).collect(),
        })
    }

    /// The chunks with edits or data, in all dimensions.
    pub(super) fn all_chunks(&self) -> usize {
        self.dimensions.iter().map(|dimension| dimension.chunks).sum()
    }
}
