use super::kit::*;
use crate::Terrain;
use crate::blueprint::{Setting, Shape::*, Source, Span};

const SHORE: u8 = 3;
const TROPICAL_RAIN: u8 = 4;
const TROPICAL_SEASONAL: u8 = 5;
const GRASSLAND: u8 = 6;
const SUBTROPICAL_DESERT: u8 = 7;
const TEMPERATE_RAIN: u8 = 8;
const DECIDUOUS: u8 = 9;
const TEMPERATE_DESERT: u8 = 10;
const TAIGA: u8 = 11;
const SHRUBLAND: u8 = 12;
const SNOWFIELD: u8 = 13;
const TUNDRA: u8 = 14;
const BARE: u8 = 15;
const SCORCHED: u8 = 16;

const LOW: Span = span(300, 2_100);
const MIDDLE: Span = span(2_100, 4_300);
const HIGH: Span = span(4_300, 7_000);
const PEAK: Span = from(7_000);

/// The bounds between the six rows of moisture, wettest first: each lies between two powers of 0.8.
const ROW: [i16; 5] = [8_900, 7_150, 5_700, 4_550, 3_650];

pub const SOURCE: Source = Source {
    settings: COMMON.settings.with(&[(Setting::Persistence, 4_700)]),
    biomes: &[
        OCEAN,
        LAKE,
        RIVER,
        BEACH,
        biome("tropical_rain_forest", 0x9cbba9, GRASS, DIRT),
        biome("tropical_seasonal_forest", 0xa9cca4, GRASS, DIRT),
        biome("grassland", 0xc4d4aa, GRASS, DIRT),
        biome("subtropical_desert", 0xe9ddc7, SAND, SAND),
        biome("temperate_rain_forest", 0xa4c4a8, GRASS, DIRT),
        biome("temperate_deciduous_forest", 0xb4c9a9, GRASS, DIRT),
        biome("temperate_desert", 0xe4e8ca, SAND, DIRT),
        biome("taiga", 0xccd4bb, GRASS, DIRT),
        biome("shrubland", 0xc4ccbb, GRASS, DIRT),
        biome("snow", 0xffffff, SNOW, STONE),
        biome("tundra", 0xddddbb, DIRT, STONE),
        biome("bare", 0xbbbbbb, STONE, STONE),
        biome("scorched", 0x999999, STONE, STONE),
    ],
    zones: &[
        water_zone(0, Terrain::Ocean),
        water_zone(1, Terrain::Lake),
        water_zone(2, Terrain::River),
        zone(SHORE, below(LOW.from), ANY),
        zone(TROPICAL_RAIN, LOW, from(ROW[1])),
        zone(TROPICAL_SEASONAL, LOW, span(ROW[3], ROW[1])),
        zone(GRASSLAND, LOW, span(ROW[4], ROW[3])),
        zone(SUBTROPICAL_DESERT, LOW, below(ROW[4])),
        zone(TEMPERATE_RAIN, MIDDLE, from(ROW[0])),
        zone(DECIDUOUS, MIDDLE, span(ROW[2], ROW[0])),
        zone(GRASSLAND, MIDDLE, span(ROW[4], ROW[2])),
        zone(TEMPERATE_DESERT, MIDDLE, below(ROW[4])),
        zone(TAIGA, HIGH, from(ROW[1])),
        zone(SHRUBLAND, HIGH, span(ROW[3], ROW[1])),
        zone(TEMPERATE_DESERT, HIGH, below(ROW[3])),
        zone(SNOWFIELD, PEAK, from(ROW[2])),
        zone(TUNDRA, PEAK, span(ROW[3], ROW[2])),
        zone(BARE, PEAK, span(ROW[4], ROW[3])),
        zone(SCORCHED, PEAK, below(ROW[4])),
    ],
    resources: &[
        tree(SHORE, 8, FlatTree),
        tree(TROPICAL_RAIN, 240, FlatTree),
        tree(TROPICAL_RAIN, 140, RoundTree),
        object("bush", TROPICAL_RAIN, 200, LEAVES),
        tree(TROPICAL_SEASONAL, 110, RoundTree),
        object("flower", TROPICAL_SEASONAL, 100, FLOWER),
        tree(GRASSLAND, 10, RoundTree),
        object("flower", GRASSLAND, 180, FLOWER),
        animal("sheep", GRASSLAND, 5),
        cactus(SUBTROPICAL_DESERT, 30),
        tree(TEMPERATE_RAIN, 250, RoundTree),
        tree(TEMPERATE_RAIN, 150, ConeTree),
        tree(DECIDUOUS, 200, RoundTree),
        object("bush", DECIDUOUS, 100, LEAVES),
        animal("deer", DECIDUOUS, 4),
        object("rock", TEMPERATE_DESERT, 30, STONE),
        tree(TAIGA, 300, ConeTree),
        animal("wolf", TAIGA, 3),
        object("bush", SHRUBLAND, 300, LEAVES),
        object("rock", TUNDRA, 60, STONE),
        object("rock", BARE, 120, STONE),
        vein("coal", 1_200, COAL_ORE),
        vein("iron", 700, IRON_ORE),
        vein("gold", 150, GOLD_ORE),
    ],
    ..COMMON
};
