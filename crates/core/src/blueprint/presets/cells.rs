use super::kit::*;
use crate::Terrain;
use crate::blueprint::{Setting, Shape::*, Source, settings::*};

const SHORE: u8 = 3;
const GRASSLAND: u8 = 4;
const FOREST: u8 = 5;
const DESERT: u8 = 6;
const MOUNTAIN: u8 = 7;
const SNOWFIELD: u8 = 8;

pub const SOURCE: Source = Source {
    settings: COMMON.settings.with(&[
        (Setting::Landform, Landform::Cells as i32),
        // The water stands at 0.15: 6 + 0.15 × 40.
        (Setting::Base, 6),
        (Setting::Relief, 40),
        (Setting::WaterLevel, 12),
        (Setting::Warp, 0),
        (Setting::Jitter, 8_000),
        (Setting::HeightFrom, HeightFrom::Base as i32),
        (Setting::MoistureFrom, MoistureFrom::Cells as i32),
        (Setting::LandmarkAbove, 8_000),
        (Setting::TownSlope, 5),
        (Setting::CaveShare, 0),
    ]),
    biomes: &[
        OCEAN,
        LAKE,
        RIVER,
        BEACH,
        biome("grassland", 0xa9c97f, GRASS, DIRT),
        biome("forest", 0x5d9a5a, GRASS, DIRT),
        biome("desert", 0xdcc98f, SAND, SAND),
        biome("mountain", 0x9d9891, STONE, STONE),
        biome("snow", 0xffffff, SNOW, STONE),
    ],
    zones: &[
        water_zone(0, Terrain::Ocean),
        water_zone(1, Terrain::Lake),
        water_zone(2, Terrain::River),
        zone(SHORE, below(1_700), ANY),
        zone(FOREST, span(1_700, 3_000), from(7_000)),
        zone(DESERT, span(3_000, 6_000), below(3_000)),
        zone(FOREST, span(6_000, 8_000), from(6_000)),
        zone(MOUNTAIN, from(8_000), below(5_000)),
        zone(SNOWFIELD, from(8_000), from(5_000)),
        zone(GRASSLAND, ANY, ANY),
    ],
    resources: &[
        tree(GRASSLAND, 15, RoundTree),
        object("flower", GRASSLAND, 120, FLOWER),
        animal("sheep", GRASSLAND, 4),
        tree(FOREST, 280, RoundTree),
        tree(FOREST, 120, ConeTree),
        object("bush", FOREST, 150, LEAVES),
        animal("deer", FOREST, 4),
        cactus(DESERT, 30),
        object("rock", MOUNTAIN, 100, STONE),
        vein("coal", 1_200, COAL_ORE),
        vein("iron", 700, IRON_ORE),
        vein("gold", 150, GOLD_ORE),
    ],
    ..COMMON
};
