//! What lies at one column.

use crate::world::World;
use terrella::{ColumnPos, Terrain, blueprint::WHOLE, chunk::Chunk, terrain::Generator};

/// What lies at a column, with the player's edits.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColumnFacts<'a> {
    /// The first y above the ground.
    pub height: u8,
    /// The first y above the water.
    pub water: Option<u8>,
    /// Land, or a kind of water.
    pub terrain: Terrain,
    /// The name of its biome.
    pub biome: &'a str,
    /// The name of its top block.
    pub block: &'a str,
    /// The name of what grows or was built on it.
    pub feature: Option<&'a str>,
    /// From 0 to 1.
    pub temperature: f32,
    /// From 0 to 1.
    pub moisture: f32,
    /// The kind and the name of the town, dungeon, structure, river, range or sea that it lies in.
    pub place: Option<(&'a str, String)>,
    /// Whether the player has changed it.
    pub is_edited: bool,
}

impl<'a> ColumnFacts<'a> {
    pub(super) fn at(world: &World<'a>, generator: &mut Generator, at: ColumnPos) -> Self {
        let (survey, mut chunk, blueprint) = (generator.survey(at), Chunk::EMPTY, world.blueprint);
        // This also generates the chunk.
        let place = generator.place_at(at.at(survey.column.surface()), &mut chunk).map(|place| {
            (place.kind_name(&blueprint), generator.blocks().place_name(&place).to_string())
        });
        let tile = world.view(&chunk).tile(at.local());
        let share = |level: u16| (f32::from(level) / WHOLE as f32).min(1.0);
        Self {
            height: tile.height,
            water: tile.water,
            terrain: tile.terrain,
            biome: blueprint.biome(tile.biome).map_or("", |biome| biome.name),
            block: world.palette.block_def(tile.top.id()).name,
            feature: tile.feature.map(|feature| blueprint.feature_name(feature)),
            temperature: share(survey.temperature),
            moisture: share(survey.moisture),
            place,
            is_edited: tile.edited,
        }
    }
}
