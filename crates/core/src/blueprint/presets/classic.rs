use super::kit::*;
use crate::blueprint::{BiomeDef, Setting, Shape::*, Source, Span, ZoneDef, settings::*};

const DESERT: u8 = 0;
const JUNGLE: u8 = 1;
const SNOWFIELD: u8 = 2;
const TUNDRA: u8 = 3;
const PLAINS: u8 = 4;

const fn climate(biome: u8, temperature: Span, humidity: Span) -> ZoneDef {
    ZoneDef { spans: [ANY, humidity, temperature, ANY], ..zone(biome, ANY, ANY) }
}

pub const SOURCE: Source = Source {
    settings: PLAIN.with(&[
        (Setting::Landform, Landform::Hills as i32),
        (Setting::Base, 10),
        (Setting::Relief, 50),
        (Setting::Warp, 0),
        (Setting::Bodies, Bodies::Lakes as i32),
        (Setting::WaterLevel, 26),
        (Setting::MoistureFrom, MoistureFrom::Noise as i32),
        (Setting::Temperature, 1),
    ]),
    biomes: &[
        BiomeDef { lift: 3, ..biome("desert", 0xe3d29b, SAND, SAND) },
        BiomeDef { lift: -3, ..biome("jungle", 0x4c9a57, GRASS, STONE) },
        BiomeDef { lift: -1, ..biome("snow", 0xffffff, SNOW, STONE) },
        BiomeDef { lift: 1, ..biome("tundra", 0xcfd8cf, SNOW, STONE) },
        biome("plains", 0x9fc478, GRASS, STONE),
    ],
    zones: &[
        climate(DESERT, from(5_500), below(4_500)),
        climate(JUNGLE, from(5_500), from(5_500)),
        climate(SNOWFIELD, below(4_000), from(5_500)),
        climate(TUNDRA, below(4_000), below(4_500)),
        climate(PLAINS, ANY, ANY),
    ],
    resources: &[
        tree(JUNGLE, 250, FlatTree),
        tree(JUNGLE, 200, RoundTree),
        tree(SNOWFIELD, 150, ConeTree),
        tree(TUNDRA, 20, ConeTree),
        tree(PLAINS, 50, RoundTree),
    ],
    ..COMMON
};
