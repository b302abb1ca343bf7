//! What a map knows of one column.

use crate::world::World;
use terrella::{
    BiomeId, BlockId, ChunkView, Column, Feature, HousePart, LocalColumn, Terrain,
    blueprint::WHOLE,
    terrain::{Lines, Survey},
};

/// A fine height counts in so many parts of a block.
pub const FINE: f32 = 256.0;

/// What every map reads of a column. A large one moves gigabytes of these, so the rest is in [`Notes`].
#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// The fine height of the ground.
    pub ground: u16,
    /// That of the water, or of the ground where there is none.
    pub surface: u16,
    pub is_wet: bool,
    pub terrain: Terrain,
    pub biome: BiomeId,
    pub feature: Option<Feature>,
    /// Whether a road runs through the columns that a zoomed-out map leaves out after this one.
    pub skips_road: bool,
    /// The colour of the top block, where the player has changed it.
    pub built_top: Option<[u8; 3]>,
}

/// What only some maps read of a column.
#[derive(Clone, Copy, Default)]
pub struct Notes {
    /// Over the whole range of the type.
    pub moisture: u16,
    /// Over the whole range of the type.
    pub temperature: u16,
    pub cell: Option<u64>,
    /// What passes between this sample of a zoomed-out map and those beside it, on a planet.
    pub lines: Lines,
    pub walker: Walker,
}

/// What a walker meets on a column, as a [`Tile`](terrella::Tile) has it.
#[derive(Clone, Copy, Default)]
pub struct Walker {
    pub floor: u8,
    pub ground: BlockId,
    pub object: Option<BlockId>,
    /// The top of what the player has built above the walker's head.
    pub overhead: Option<BlockId>,
    pub is_blocked: bool,
    pub is_door: bool,
}

impl Walker {
    pub fn at(world: &World, view: ChunkView, at: LocalColumn) -> Self {
        let tile = view.tile(at);
        let object = tile.object.map(|block| block.id());
        Self {
            floor: tile.floor,
            ground: tile.ground.id(),
            object,
            overhead: (tile.height.saturating_sub(tile.floor) > 2).then(|| tile.top.id()),
            is_blocked: tile.blocked,
            is_door: tile.house == Some(HousePart::Door)
                || object.is_some_and(|id| world.palette.block_style(id).shape.is_door()),
        }
    }
}

impl From<Survey> for Notes {
    fn from(survey: Survey) -> Self {
        let stretched = |share: u16| (i32::from(share).min(WHOLE) * 0xffff / WHOLE) as u16;
        Self {
            moisture: stretched(survey.moisture),
            temperature: stretched(survey.temperature),
            cell: survey.cell,
            ..Self::default()
        }
    }
}

impl Sample {
    /// A column as it was generated, with the fine height of its ground.
    #[inline]
    pub fn new(column: Column, ground: u16) -> Self {
        Self {
            ground,
            surface: surface(ground, column.water()),
            is_wet: !column.is_land(),
            terrain: column.terrain(),
            biome: column.biome(),
            feature: column.feature(),
            skips_road: false,
            built_top: None,
        }
    }

    /// With the player's changes.
    pub fn as_left(self, world: &World, view: ChunkView, at: LocalColumn) -> Self {
        let tile = view.tile(at);
        let is_built = tile.water.is_none()
            && tile.feature.is_none()
            && (tile.height != self.height()
                || tile.top != world.generated_top(view.generated(), at));
        let ground = u16::from_be_bytes([tile.height, self.ground as u8]);
        Self {
            ground,
            surface: surface(ground, tile.water),
            is_wet: tile.water.is_some(),
            terrain: tile.terrain,
            biome: tile.biome,
            feature: tile.feature,
            built_top: (tile.edited && is_built)
                .then(|| world.palette.block_def(tile.top.id()).colour),
            ..self
        }
    }

    /// The first y above the ground.
    pub fn height(&self) -> u8 {
        (self.ground >> 8) as u8
    }

    /// The first y above the water.
    pub fn water(&self) -> Option<u8> {
        self.is_wet.then_some((self.surface >> 8) as u8)
    }

    /// The ground's height with its fraction.
    pub fn height_blocks(&self) -> f32 {
        f32::from(self.ground) / FINE
    }

    /// How deep its water is.
    #[inline]
    pub fn depth_blocks(&self) -> f32 {
        f32::from(self.surface.saturating_sub(self.ground)) / FINE
    }
}

#[inline]
fn surface(ground: u16, water: Option<u8>) -> u16 {
    water.map_or(ground, |level| u16::from(level) << 8)
}
