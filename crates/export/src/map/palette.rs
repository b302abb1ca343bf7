//! The colours that a blueprint gives to what a map shows.

use super::{colour::Colour, sample::Sample};
use crate::world::World;
use terrella::{
    BlockId, BlockShape, Terrain,
    blueprint::{Blueprint, Setting, Shape},
};

const ROAD_DUST: Colour = Colour::new([128.0, 88.0, 52.0]);
const PIN: Colour = Colour::new([214.0, 40.0, 48.0]);

pub struct Palette {
    pub biomes: Vec<Colour>,
    /// By terrain: the colour of water whose biome is that of land.
    fluids: [Colour; 4],
    /// By biome and terrain: whether the biome was chosen for such water, and so gives its colour.
    own_waters: Vec<[bool; 4]>,
    pub resources: Vec<(Shape, Colour)>,
    /// By the ids of the world's palette. Only [`Palette::of`] has them.
    pub blocks: Vec<(Colour, BlockShape)>,
    pub road: Colour,
    pub bridge: Colour,
    pub roof: Colour,
    pub landmark: Colour,
    pub pin: Colour,
}

impl Palette {
    pub fn new(blueprint: Blueprint) -> Self {
        let block = |id: Option<BlockId>| {
            Colour::from(id.and_then(|id| blueprint.block(id)).map_or([0; 3], |block| block.colour))
        };
        let setting = |setting| block(BlockId::new(blueprint.setting(setting) as usize));
        let (water, ocean) = (setting(Setting::WaterBlock), setting(Setting::OceanBlock));
        let has_own_fluid =
            blueprint.setting(Setting::WaterBlock) != blueprint.setting(Setting::OceanBlock);
        let mut own_waters = vec![[false; 4]; blueprint.biomes().len()];
        for zone in blueprint.zones().iter() {
            own_waters[zone.biome.index()][zone.terrain as usize] =
                !(has_own_fluid && zone.terrain == Terrain::Ocean);
        }
        let resources = blueprint.resources().iter().map(|row| {
            (row.shape, block(Some(if is_tree(row.shape) { row.crown } else { row.block })))
        });
        Self {
            biomes: blueprint.biomes().iter().map(|biome| biome.colour.into()).collect(),
            fluids: [water, ocean, water, water],
            own_waters,
            resources: resources.collect(),
            blocks: Vec::new(),
            road: setting(Setting::RoadBlock).mix(ROAD_DUST, 0.6),
            bridge: setting(Setting::BridgeBlock).mix(ROAD_DUST, 0.3),
            roof: setting(Setting::RoofBlock),
            landmark: setting(Setting::LandmarkBlock),
            pin: PIN,
        }
    }

    pub fn of(world: &World) -> Self {
        let ids = (0..world.palette.block_count()).filter_map(BlockId::new);
        let look =
            |id| (world.palette.block_def(id).colour.into(), world.palette.block_style(id).shape);
        Self { blocks: ids.map(look).collect(), ..Self::new(world.blueprint) }
    }

    #[inline]
    pub fn water(&self, sample: &Sample) -> Colour {
        let (biome, terrain) = (sample.biome.index(), sample.terrain as usize);
        if self.own_waters[biome][terrain] { self.biomes[biome] } else { self.fluids[terrain] }
    }

    /// The colour of a kind of water, whatever lies under it.
    pub fn water_of(&self, terrain: Terrain) -> Colour {
        let biome = self.own_waters.iter().position(|own| own[terrain as usize]);
        biome.map_or(self.fluids[terrain as usize], |biome| self.biomes[biome])
    }
}

pub fn is_tree(shape: Shape) -> bool {
    shape.is_wide() || shape == Shape::SlimTree
}
