use super::planet_biomes::*;
use super::{kit::*, planet_kit};
use crate::blueprint::{
    BiomeDef, ResourceDef, Setting, Shape, Shape::*, Source, Span, ZoneDef, settings,
};
use crate::{BlockId, Terrain};

const DRY_GRASS: BlockId = id(21);
const LUSH_GRASS: BlockId = id(22);
const MOSS: BlockId = id(23);
const PODZOL: BlockId = id(24);
const MUD: BlockId = id(25);
const ICE: BlockId = id(26);
const RED_SAND: BlockId = id(27);
const SANDSTONE: BlockId = id(28);
const BASALT: BlockId = id(29);
const MAGMA: BlockId = id(30);
const BIRCH_LOG: BlockId = id(31);
const PALE_LEAVES: BlockId = id(32);
const DARK_LEAVES: BlockId = id(33);
const REEDS: BlockId = id(34);
const KELP: BlockId = id(35);
const CORAL: BlockId = id(36);

// Temperatures.
const FROZEN: Span = below(1_000);
const COLD: Span = span(1_000, 2_200);
const COOL: Span = span(2_200, 4_000);
const MILD: Span = span(4_000, 6_500);
const HOT: Span = from(6_500);

// Heights.
const INLAND: Span = from(130);
const LOW: Span = span(INLAND.from, 1_700);
const HIGH: Span = from(LOW.below);

// Slopes. Those beyond any cliff's stand for a volcano.
const GENTLE: Span = below(4_400);
const STEEP: Span = span(GENTLE.below, 7_500);
const ASH: Span = span(STEEP.below, 9_650);

// Moistures.
const ARID: i16 = 3_700;
const SOAKED: i16 = 7_700;

const fn land(biome: u8, height: Span, moisture: Span, temperature: Span, slope: Span) -> ZoneDef {
    ZoneDef { spans: [height, moisture, temperature, slope], ..zone(biome, ANY, ANY) }
}

const fn ocean(biome: u8, temperature: Span) -> ZoneDef {
    ZoneDef { terrain: Terrain::Ocean, ..land(biome, ANY, ANY, temperature, ANY) }
}

const fn wood(
    biome: u8,
    share: u16,
    shape: Shape,
    [block, crown]: [BlockId; 2],
    [min_size, max_size]: [u8; 2],
) -> ResourceDef<'static> {
    ResourceDef { block, crown, min_size, max_size, ..tree(biome, share, shape) }
}

const fn tall(resource: ResourceDef<'static>, min_size: u8, max_size: u8) -> ResourceDef<'static> {
    ResourceDef { min_size, max_size, ..resource }
}

pub const SOURCE: Source = Source {
    settings: COMMON.settings.with(&[
        (Setting::Edition, 2),
        (Setting::Height, 128),
        (Setting::Landform, settings::Landform::Planet as i32),
        (Setting::Base, 8),
        (Setting::Relief, 114),
        (Setting::Highest, 124),
        (Setting::WaterLevel, 36),
        (Setting::CellSize, 256),
        (Setting::LandCells, 38),
        (Setting::Octaves, 6),
        (Setting::Persistence, 5_500),
        (Setting::OceanShare, 5_000),
        (Setting::Mountains, 9_000),
        (Setting::RiverWidth, 22),
        (Setting::Temperature, 1),
        (Setting::PatchFrom, settings::PatchFrom::Slope as i32),
        (Setting::TownRadius, 23),
        (Setting::DaySeconds, 420),
        (Setting::LavaLevel, 5),
        (Setting::LavaBlock, LAVA.index() as i32),
    ]),
    blocks: &planet_kit::BLOCKS,
    styles: planet_kit::STYLES,
    items: &planet_kit::ITEMS,
    recipes: &planet_kit::RECIPES,
    biomes: &[
        biome("ocean", 0x3c6aa3, SAND, SAND),
        biome("reef", 0x3c6ca4, SAND, SAND),
        biome("lake", 0x4580bd, SAND, DIRT),
        BiomeDef { bed: GRAVEL, ..biome("river", 0x4384c4, GRAVEL, DIRT) },
        BEACH,
        BiomeDef { soil_depth: 6, ..biome("ice", 0xf1f5f9, SNOW, ICE) },
        biome("tundra", 0xbcbea6, MOSS, GRAVEL),
        biome("taiga", 0x85a283, PODZOL, DIRT),
        biome("steppe", 0xbfbf94, DRY_GRASS, DIRT),
        biome("grassland", 0xb0c67f, GRASS, DIRT),
        biome("forest", 0x8cb56c, GRASS, DIRT),
        biome("swamp", 0x74916a, MUD, MUD),
        BiomeDef { soil_depth: 8, ..biome("badlands", 0xdcab78, RED_SAND, SANDSTONE) },
        BiomeDef { soil_depth: 5, ..biome("desert", 0xecd6a0, SAND, SAND) },
        biome("savanna", 0xcfc47c, DRY_GRASS, DIRT),
        biome("jungle", 0x66ab5e, LUSH_GRASS, DIRT),
        biome("rock", 0xa19c94, STONE, STONE),
        BiomeDef { soil_depth: 16, ..biome("canyon", 0xc0805a, SANDSTONE, SANDSTONE) },
        BiomeDef { soil_depth: 12, ..biome("volcano", 0x6a6264, BASALT, BASALT) },
        BiomeDef { soil_depth: 12, ..biome("crater", 0xe2581e, MAGMA, BASALT) },
    ],
    zones: &[
        ocean(SEA, below(7_800)),
        ocean(REEF, from(7_800)),
        water_zone(STILL_WATER, Terrain::Lake),
        water_zone(RUNNING_WATER, Terrain::River),
        land(GLACIER, ANY, ANY, FROZEN, GENTLE),
        land(SHORE, below(INLAND.from), ANY, from(FROZEN.below), GENTLE),
        land(TUNDRA, INLAND, ANY, COLD, GENTLE),
        land(STEPPE, INLAND, below(3_000), COOL, GENTLE),
        land(TAIGA, INLAND, from(3_000), COOL, GENTLE),
        land(BADLANDS, INLAND, below(2_400), MILD, GENTLE),
        land(STEPPE, INLAND, span(2_400, 3_600), MILD, GENTLE),
        land(GRASSLAND, INLAND, span(3_600, 5_400), MILD, GENTLE),
        land(FOREST, INLAND, span(5_400, SOAKED), MILD, GENTLE),
        land(SWAMP, LOW, from(SOAKED), MILD, GENTLE),
        land(FOREST, HIGH, from(SOAKED), MILD, GENTLE),
        land(DESERT, span(INLAND.from, 3_700), below(3_700), HOT, GENTLE),
        land(BADLANDS, from(3_700), below(3_700), HOT, GENTLE),
        land(SAVANNA, INLAND, span(3_700, 5_900), HOT, GENTLE),
        land(JUNGLE, INLAND, from(5_900), HOT, GENTLE),
        land(ROCK, ANY, ANY, below(MILD.from), STEEP),
        land(ROCK, ANY, from(ARID), from(MILD.from), STEEP),
        land(CANYON, ANY, below(ARID), from(MILD.from), STEEP),
        land(VOLCANO, ANY, ANY, ANY, ASH),
        land(CRATER, ANY, ANY, ANY, from(ASH.below)),
    ],
    resources: &[
        tall(object("kelp", SEA, 120, KELP), 4, 4),
        object("coral", REEF, 300, CORAL),
        animal("fish", STILL_WATER, 30),
        wood(SHORE, 10, FlatTree, [LOG, PALE_LEAVES], [5, 7]),
        tall(object("ice", GLACIER, 4, ICE), 2, 7),
        object("rock", TUNDRA, 50, STONE),
        animal("deer", TUNDRA, 3),
        wood(TAIGA, 280, ConeTree, [LOG, NEEDLES], [6, 11]),
        animal("wolf", TAIGA, 3),
        object("bush", STEPPE, 90, PALE_LEAVES),
        wood(STEPPE, 4, ConeTree, [LOG, NEEDLES], [5, 7]),
        tree(GRASSLAND, 10, RoundTree),
        object("flower", GRASSLAND, 180, FLOWER),
        animal("sheep", GRASSLAND, 5),
        wood(FOREST, 160, RoundTree, [LOG, LEAVES], [4, 7]),
        wood(FOREST, 45, RoundTree, [BIRCH_LOG, PALE_LEAVES], [5, 8]),
        object("bush", FOREST, 70, LEAVES),
        animal("deer", FOREST, 4),
        wood(SWAMP, 130, FlatTree, [LOG, DARK_LEAVES], [4, 5]),
        tall(object("reeds", SWAMP, 450, REEDS), 1, 2),
        object("rock", BADLANDS, 25, SANDSTONE),
        cactus(BADLANDS, 12),
        cactus(DESERT, 14),
        wood(SAVANNA, 22, FlatTree, [LOG, PALE_LEAVES], [4, 7]),
        object("bush", SAVANNA, 40, PALE_LEAVES),
        wood(JUNGLE, 200, FlatTree, [LOG, DARK_LEAVES], [8, 15]),
        wood(JUNGLE, 150, RoundTree, [LOG, LEAVES], [4, 7]),
        object("bush", JUNGLE, 200, DARK_LEAVES),
        vein("coal", 1_200, COAL_ORE),
        vein("iron", 700, IRON_ORE),
        vein("gold", 150, GOLD_ORE),
    ],
    cultures: super::cultures::ALL,
    places: super::planet_places::PLACES,
    rules: super::planet_rules::RULES,
    ..COMMON
};
