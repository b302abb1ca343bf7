use super::kit::*;
use crate::Terrain;
use crate::blueprint::{Setting, Source, settings::*};

pub const SOURCE: Source = Source {
    settings: PLAIN.with(&[
        (Setting::Landform, Landform::Regions as i32),
        (Setting::CellSize, 10),
        (Setting::Warp, 0),
        (Setting::OceanShare, 2_500),
        (Setting::Bodies, Bodies::Oceans as i32),
        (Setting::MoistureFrom, MoistureFrom::None as i32),
        (Setting::PatchFrom, PatchFrom::Region as i32),
    ]),
    biomes: &[
        OCEAN,
        BEACH,
        biome("grassland", 0x9fc478, GRASS, DIRT),
        biome("forest", 0x4f8f52, GRASS, DIRT),
    ],
    zones: &[
        water_zone(0, Terrain::Ocean),
        patch_zone(1, below(3_500)),
        patch_zone(2, span(3_500, 6_000)),
        patch_zone(3, from(6_000)),
    ],
    ..COMMON
};
