use super::kit::*;
use crate::Terrain;
use crate::blueprint::{Setting, Shape, Source, settings::*};

const DESERT: u8 = 2;
const GRASSLAND: u8 = 3;
const FOREST: u8 = 4;
const SWAMP: u8 = 5;
const SNOWFIELD: u8 = 6;

pub const SOURCE: Source = Source {
    settings: PLAIN.with(&[
        (Setting::Landform, Landform::Provinces as i32),
        (Setting::CellSize, 12),
        (Setting::OceanShare, 2_800),
        (Setting::LandCells, 28),
        (Setting::Roughness, 3_000),
        (Setting::PatchCells, 22),
        (Setting::OceanPassable, 0),
        (Setting::MoistureFrom, MoistureFrom::None as i32),
        (Setting::PatchFrom, PatchFrom::Simplex as i32),
    ]),
    biomes: &[
        OCEAN,
        LAKE,
        biome("desert", 0xe3d29b, SAND, SAND),
        biome("grassland", 0xa9c97f, GRASS, DIRT),
        biome("forest", 0x5d9a5a, GRASS, DIRT),
        biome("swamp", 0x6f8463, DIRT, DIRT),
        biome("snow", 0xffffff, SNOW, DIRT),
    ],
    zones: &[
        water_zone(0, Terrain::Ocean),
        water_zone(1, Terrain::Lake),
        patch_zone(DESERT, below(-6_000)),
        patch_zone(GRASSLAND, span(-6_000, -2_000)),
        patch_zone(FOREST, span(-2_000, 3_000)),
        patch_zone(SWAMP, span(3_000, 7_000)),
        patch_zone(SNOWFIELD, from(7_000)),
    ],
    resources: &[
        tree(FOREST, 3_500, Shape::SlimTree),
        object("bush", FOREST, 3_500, LEAVES),
        object("iron", SNOWFIELD, 2_800, IRON_ORE),
        object("gold", DESERT, 2_000, GOLD_ORE),
    ],
    ..COMMON
};
