//! The blocks, items and recipes that all presets share, and shorthand for their rows.

use crate::blueprint::{rows::*, *};
use crate::{BiomeId, BlockId, Terrain};

pub const fn id(row: usize) -> BlockId {
    BlockId::new(row).expect("a preset has few blocks")
}

pub const AIR: BlockId = id(0);
pub const GRASS: BlockId = id(1);
pub const STONE: BlockId = id(2);
pub const SAND: BlockId = id(3);
pub const SNOW: BlockId = id(4);
pub const WATER: BlockId = id(5);
pub const LOG: BlockId = id(6);
pub const LEAVES: BlockId = id(7);
pub const DIRT: BlockId = id(8);
pub const PLANKS: BlockId = id(9);
const CHEST: BlockId = id(10);
const SIGN: BlockId = id(11);
pub const GRAVEL: BlockId = id(12);
pub const BRICK: BlockId = id(13);
pub const IRON_ORE: BlockId = id(14);
pub const GOLD_ORE: BlockId = id(15);
pub const COAL_ORE: BlockId = id(16);
pub const FLOWER: BlockId = id(17);
pub const CACTUS: BlockId = id(18);
pub const NEEDLES: BlockId = id(19);
pub const LAVA: BlockId = id(20);

/// The rows of two tables as one.
pub const fn joined<T: Copy, const N: usize>(head: &[T], tail: &[T]) -> [T; N] {
    let mut all = [head[0]; N];
    let (front, back) = all.split_at_mut(head.len());
    front.copy_from_slice(head);
    back.copy_from_slice(tail);
    all
}

const fn rgb(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

pub const fn solid(name: &'static str, colour: u32, drop: Option<ItemId>) -> BlockDef<'static> {
    let entity = EntityKind::None;
    BlockDef { name, colour: rgb(colour), solid: true, opaque: true, liquid: false, drop, entity }
}

pub const fn open(name: &'static str, colour: u32, liquid: bool) -> BlockDef<'static> {
    BlockDef { solid: false, opaque: false, liquid, ..solid(name, colour, None) }
}

pub const BLOCKS: &[BlockDef] = &[
    open("air", 0x000000, false),
    solid("grass", 0x6aa84f, item("dirt")),
    solid("stone", 0x8a8d91, item("stone")),
    solid("sand", 0xe3d5a3, item("sand")),
    solid("snow", 0xf4f7fa, item("snow")),
    open("water", 0x3f76c4, true),
    solid("log", 0x6f4e2d, item("log")),
    solid("leaves", 0x3f7f3a, None),
    solid("dirt", 0x86613f, item("dirt")),
    solid("planks", 0xbf9b5f, item("planks")),
    BlockDef { entity: EntityKind::Chest, ..solid("chest", 0xa8712a, item("chest")) },
    BlockDef { entity: EntityKind::Sign, drop: item("sign"), ..open("sign", 0xd9bd85, false) },
    solid("gravel", 0xa39a8b, item("stone")),
    solid("brick", 0xa8503c, item("stone")),
    solid("iron_ore", 0xb9957c, item("iron")),
    solid("gold_ore", 0xe0bb3c, item("gold")),
    solid("coal_ore", 0x3c3c40, item("coal")),
    open("flower", 0xe86f9a, false),
    solid("cactus", 0x5c9447, None),
    solid("needles", 0x2c5e45, None),
    open("lava", 0xe2581e, true),
];

pub const ITEMS: &[ItemDef] = &[
    ItemDef { name: "log", stack: 64, places: Some(LOG) },
    ItemDef { name: "planks", stack: 64, places: Some(PLANKS) },
    ItemDef { name: "stick", stack: 64, places: None },
    ItemDef { name: "pickaxe", stack: 1, places: None },
    ItemDef { name: "chest", stack: 64, places: Some(CHEST) },
    ItemDef { name: "sign", stack: 16, places: Some(SIGN) },
    ItemDef { name: "stone", stack: 64, places: Some(STONE) },
    ItemDef { name: "dirt", stack: 64, places: Some(DIRT) },
    ItemDef { name: "sand", stack: 64, places: Some(SAND) },
    ItemDef { name: "snow", stack: 64, places: Some(SNOW) },
    ItemDef { name: "iron", stack: 64, places: None },
    ItemDef { name: "gold", stack: 64, places: None },
    ItemDef { name: "coal", stack: 64, places: None },
];

/// Fails the build if there is no such item.
pub const fn item(name: &str) -> Option<ItemId> {
    let mut row = 0;
    while !ITEMS[row].name.eq_ignore_ascii_case(name) {
        row += 1;
    }
    Some(ItemId(row as u16))
}

/// In the pattern, `L` is a log, `P` planks and `S` a stick.
const fn recipe(result: &str, count: u8, shaped: bool, pattern: &[u8; 9]) -> RecipeDef {
    let mut grid = [None; 9];
    let mut slot = 0;
    while slot < grid.len() {
        grid[slot] = match pattern[slot] {
            b'L' => item("log"),
            b'P' => item("planks"),
            b'S' => item("stick"),
            _ => None,
        };
        slot += 1;
    }
    RecipeDef { result: item(result).expect("the item is listed"), count, shaped, grid }
}

pub const RECIPES: &[RecipeDef] = &[
    recipe("planks", 4, false, b"L........"),
    recipe("stick", 4, true, b"P..P....."),
    recipe("pickaxe", 1, true, b"PPP.S..S."),
    recipe("chest", 1, true, b"PPPP.PPPP"),
    recipe("sign", 3, true, b"PPPPPP.S."),
];

/// Everything but biomes, zones and resources.
pub const COMMON: Source = Source {
    settings: Settings::DEFAULT.with(&[
        (Setting::StoneBlock, STONE.index() as i32),
        (Setting::WaterBlock, WATER.index() as i32),
        (Setting::OceanBlock, WATER.index() as i32),
        (Setting::RoadBlock, GRAVEL.index() as i32),
        (Setting::BridgeBlock, PLANKS.index() as i32),
        (Setting::WallBlock, PLANKS.index() as i32),
        (Setting::RoofBlock, BRICK.index() as i32),
        (Setting::LandmarkBlock, BRICK.index() as i32),
    ]),
    blocks: BLOCKS,
    styles: &[],
    biomes: &[],
    zones: &[],
    resources: &[],
    items: ITEMS,
    recipes: RECIPES,
    pins: &[],
    images: &[],
    places: PlacesDef::NONE,
    own_columns: &[],
    cultures: &[],
    rules: RulesDef::NONE,
};

/// The settings of a world without rivers, towns, landmarks or caves.
pub const PLAIN: Settings = COMMON.settings.with(&[
    (Setting::Rivers, 0),
    (Setting::Towns, 0),
    (Setting::Landmarks, 0),
    (Setting::CaveShare, 0),
]);

/// Three blocks of `soil` lie under the top one, unless it is stone.
pub const fn biome(
    name: &'static str,
    colour: u32,
    top: BlockId,
    soil: BlockId,
) -> BiomeDef<'static> {
    let soil_depth = if soil.index() == STONE.index() { 0 } else { 3 };
    BiomeDef { name, colour: rgb(colour), top, bed: SAND, soil, soil_depth, lift: 0 }
}

pub const OCEAN: BiomeDef = biome("ocean", 0x44639a, SAND, SAND);
pub const LAKE: BiomeDef = biome("lake", 0x5283b8, SAND, DIRT);
pub const RIVER: BiomeDef = BiomeDef { bed: GRAVEL, ..biome("river", 0x4f8fc9, GRAVEL, DIRT) };
pub const BEACH: BiomeDef = biome("beach", 0xe6d7a8, SAND, SAND);

pub const ANY: Span = Span::ANY;

pub const fn span(from: i16, below: i16) -> Span {
    Span { from, below }
}

pub const fn from(from: i16) -> Span {
    Span { from, ..ANY }
}

pub const fn below(below: i16) -> Span {
    Span { below, ..ANY }
}

/// Land by height and moisture.
pub const fn zone(biome: u8, height: Span, moisture: Span) -> ZoneDef {
    ZoneDef { biome: BiomeId(biome), terrain: Terrain::Land, spans: [height, moisture, ANY, ANY] }
}

/// Land by its cell's or region's number.
pub const fn patch_zone(biome: u8, patch: Span) -> ZoneDef {
    ZoneDef { spans: [ANY, ANY, ANY, patch], ..zone(biome, ANY, ANY) }
}

pub const fn water_zone(biome: u8, terrain: Terrain) -> ZoneDef {
    ZoneDef { terrain, ..zone(biome, ANY, ANY) }
}

/// A single block on its own column.
pub const fn object(
    name: &'static str,
    biome: u8,
    share: u16,
    block: BlockId,
) -> ResourceDef<'static> {
    let (biome, shape) = (Some(BiomeId(biome)), Shape::Object);
    ResourceDef { name, biome, share, shape, block, crown: AIR, min_size: 1, max_size: 1 }
}

pub const fn cactus(biome: u8, share: u16) -> ResourceDef<'static> {
    ResourceDef { min_size: 2, max_size: 3, ..object("cactus", biome, share, CACTUS) }
}

pub const fn tree(biome: u8, share: u16, shape: Shape) -> ResourceDef<'static> {
    let (crown, min_size, max_size) = match shape {
        Shape::ConeTree => (NEEDLES, 6, 8),
        Shape::FlatTree => (LEAVES, 5, 8),
        Shape::SlimTree => (LEAVES, 1, 2),
        _ => (LEAVES, 4, 6),
    };
    ResourceDef { shape, crown, min_size, max_size, ..object("tree", biome, share, LOG) }
}

pub const fn animal(name: &'static str, biome: u8, share: u16) -> ResourceDef<'static> {
    ResourceDef { shape: Shape::Spawn, ..object(name, biome, share, AIR) }
}

pub const fn vein(name: &'static str, share: u16, block: BlockId) -> ResourceDef<'static> {
    ResourceDef { biome: None, shape: Shape::Vein, max_size: 3, ..object(name, 0, share, block) }
}
