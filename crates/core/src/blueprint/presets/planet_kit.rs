//! The blocks, items and recipes of `planet`. Those that the other presets have keep their ids.

use super::kit::{self, joined, open, solid};
use crate::blueprint::{
    BlockDef, BlockStyle, EntityKind, ItemDef, ItemId, RecipeDef, StyleDef, Textures,
};
use crate::{BlockId, BlockShape, BlockShape::*};

/// A solid block that leaves what is behind it to be seen.
const fn clear(name: &'static str, colour: u32) -> BlockDef<'static> {
    BlockDef { opaque: false, ..solid(name, colour, item(name)) }
}

/// A block that a walker passes, and that can be picked up.
const fn fitting(name: &'static str, colour: u32, drop: &str) -> BlockDef<'static> {
    BlockDef { drop: item(drop), ..open(name, colour, false) }
}

const fn material(name: &'static str, colour: u32) -> BlockDef<'static> {
    solid(name, colour, item(name))
}

const OWN_BLOCKS: &[BlockDef] = &[
    solid("dry_grass", 0xb5ae5a, item("dirt")),
    solid("lush_grass", 0x45993f, item("dirt")),
    solid("moss", 0x939c78, item("dirt")),
    solid("podzol", 0x5d7a4c, item("dirt")),
    solid("mud", 0x565e3a, item("dirt")),
    solid("ice", 0xbcd9ee, item("snow")),
    solid("red_sand", 0xcf8a52, item("sand")),
    solid("sandstone", 0xb0633e, item("stone")),
    solid("basalt", 0x454146, item("stone")),
    solid("magma", 0xd9531e, item("stone")),
    solid("birch_log", 0xd9d5c5, item("log")),
    BlockDef { opaque: false, ..solid("pale_leaves", 0x7d9c3e, None) },
    BlockDef { opaque: false, ..solid("dark_leaves", 0x226b35, None) },
    open("reeds", 0x8fa553, false),
    open("kelp", 0x2f6b4a, false),
    open("coral", 0xe8806f, false),
    clear("plank_slab", 0xbf9b5f),
    clear("plank_stairs", 0xbf9b5f),
    clear("stone_slab", 0x85888d),
    clear("stone_stairs", 0x85888d),
    clear("thatch_stairs", 0xc9a94e),
    clear("roof_stairs", 0xa5452f),
    clear("roof_slab", 0xa5452f),
    clear("sandstone_slab", 0xb0633e),
    clear("dark_stairs", 0x54391f),
    clear("fence", 0xa9854d),
    clear("glass", 0xc4e4ee),
    clear("pane", 0xc4e4ee),
    fitting("ladder", 0x9c7842, "ladder"),
    clear("door", 0x8c6432),
    fitting("open_door", 0x8c6432, "door"),
    fitting("torch", 0xffc94a, "torch"),
    clear("lantern", 0xffd980),
    fitting("wheat", 0xd8bd55, "wheat"),
    material("cobblestone", 0x77797c),
    material("stone_bricks", 0x85888d),
    material("mossy_bricks", 0x6f8468),
    material("plaster", 0xece4d0),
    material("adobe", 0xd2a671),
    material("thatch", 0xc9a94e),
    material("roof_tiles", 0xa5452f),
    material("dark_planks", 0x54391f),
    material("farmland", 0x5f4129),
    material("wool", 0xeeeae2),
    fitting("wheat_sprout", 0x6fae4a, "seeds"),
    fitting("wheat_young", 0xa3b84e, "seeds"),
    fitting("sapling", 0x4c8f3e, "sapling"),
    BlockDef { entity: EntityKind::Chest, ..material("furnace", 0x66686c) },
];

pub const BLOCKS: [BlockDef; kit::BLOCKS.len() + OWN_BLOCKS.len()] = {
    let mut all = joined(kit::BLOCKS, OWN_BLOCKS);
    all[kit::LEAVES.index()].opaque = false;
    all[kit::NEEDLES.index()].opaque = false;
    all
};

/// Fails the build if there is no such block.
pub const fn block(name: &str) -> BlockId {
    kit::id(row_of(&BLOCK_NAMES, name))
}

const BLOCK_NAMES: [&str; BLOCKS.len()] = {
    let (mut names, mut row) = ([""; _], 0);
    while row < names.len() {
        names[row] = BLOCKS[row].name;
        row += 1;
    }
    names
};

const fn row_of(names: &[&str], name: &str) -> usize {
    let mut row = 0;
    while !names[row].eq_ignore_ascii_case(name) {
        row += 1;
    }
    row
}

const fn styled(name: &str, style: BlockStyle, side: &'static str) -> StyleDef<'static> {
    StyleDef { block: block(name), style, textures: Textures { side, ..Textures::NONE } }
}

/// A shape that is cut from another block, and has its texture.
const fn cut(name: &str, shape: BlockShape, from: &'static str) -> StyleDef<'static> {
    styled(name, BlockStyle { shape, ..BlockStyle::PLAIN }, from)
}

const fn shaped(name: &str, shape: BlockShape) -> StyleDef<'static> {
    cut(name, shape, "")
}

const fn shining(name: &str, shape: BlockShape, light: u8) -> StyleDef<'static> {
    styled(name, BlockStyle { shape, light, ..BlockStyle::PLAIN }, "")
}

const fn glazed(name: &str, shape: BlockShape, side: &'static str) -> StyleDef<'static> {
    styled(name, BlockStyle { shape, blended: true, ..BlockStyle::PLAIN }, side)
}

const fn faced(name: &str, [top, side, bottom]: [&'static str; 3]) -> StyleDef<'static> {
    StyleDef { textures: Textures { top, side, bottom }, ..shaped(name, Cube) }
}

const fn door(name: &str, shape: BlockShape, other: &str) -> StyleDef<'static> {
    let style = BlockStyle { shape, swings_to: Some(block(other)), ..BlockStyle::PLAIN };
    StyleDef { style, ..faced(name, ["door_top", "planks", "door"]) }
}

/// In the order of the blocks, as a folder gives them.
pub const STYLES: &[StyleDef] = &[
    faced("grass", ["grass", "grass_side", "dirt"]),
    faced("log", ["log_top", "", "log_top"]),
    faced("chest", ["chest_top", "", "chest_top"]),
    shaped("sign", Sign),
    shaped("flower", Plant),
    shining("lava", Cube, 15),
    faced("dry_grass", ["dry_grass", "dry_grass_side", "dirt"]),
    faced("lush_grass", ["lush_grass", "lush_grass_side", "dirt"]),
    faced("podzol", ["podzol", "podzol_side", "dirt"]),
    shining("magma", Cube, 8),
    faced("birch_log", ["log_top", "", "log_top"]),
    shaped("reeds", Plant),
    shaped("kelp", Plant),
    shaped("coral", Plant),
    cut("plank_slab", Slab, "planks"),
    cut("plank_stairs", Stairs, "planks"),
    cut("stone_slab", Slab, "stone_bricks"),
    cut("stone_stairs", Stairs, "stone_bricks"),
    cut("thatch_stairs", Stairs, "thatch"),
    cut("roof_stairs", Stairs, "roof_tiles"),
    cut("roof_slab", Slab, "roof_tiles"),
    cut("sandstone_slab", Slab, "sandstone"),
    cut("dark_stairs", Stairs, "dark_planks"),
    cut("fence", Fence, "planks"),
    glazed("glass", Cube, ""),
    glazed("pane", Pane, "glass"),
    shaped("ladder", Ladder),
    door("door", Door, "open_door"),
    door("open_door", OpenDoor, "door"),
    shining("torch", Torch, 14),
    shining("lantern", Lantern, 15),
    shaped("wheat", Plant),
    faced("farmland", ["farmland", "dirt", ""]),
    shaped("wheat_sprout", Plant),
    shaped("wheat_young", Plant),
    shaped("sapling", Plant),
    faced("furnace", ["cobblestone", "", "cobblestone"]),
];

/// The items that place the block of their name.
const BLOCK_ITEMS: [&str; 28] = [
    "plank_slab",
    "plank_stairs",
    "stone_slab",
    "stone_stairs",
    "thatch_stairs",
    "roof_stairs",
    "roof_slab",
    "sandstone_slab",
    "dark_stairs",
    "fence",
    "glass",
    "pane",
    "ladder",
    "door",
    "torch",
    "lantern",
    "cobblestone",
    "stone_bricks",
    "mossy_bricks",
    "plaster",
    "adobe",
    "thatch",
    "roof_tiles",
    "dark_planks",
    "farmland",
    "wool",
    "sapling",
    "furnace",
];

const fn thing(name: &'static str, stack: u8) -> ItemDef<'static> {
    ItemDef { name, stack, places: None }
}

/// The other items. The last of them are the creatures.
const THINGS: [ItemDef; 26] = [
    thing("coin", 255),
    thing("gem", 64),
    thing("bread", 16),
    thing("sword", 1),
    thing("wheat", 64),
    thing("seeds", 64),
    thing("apple", 16),
    thing("meat", 16),
    thing("roast", 16),
    thing("raw_iron", 64),
    thing("raw_gold", 64),
    thing("bucket", 1),
    thing("water_bucket", 1),
    thing("lava_bucket", 1),
    thing("stone_pickaxe", 1),
    thing("iron_pickaxe", 1),
    thing("axe", 1),
    thing("shovel", 1),
    thing("wooden_sword", 1),
    thing("stone_sword", 1),
    thing("sheep", 16),
    thing("deer", 16),
    thing("wolf", 16),
    thing("villager", 16),
    thing("zombie", 16),
    thing("skeleton", 16),
];

const FIRST_BLOCK_ITEM: usize = kit::ITEMS.len() + THINGS.len();

/// The names come before the rows, since blocks and items point at each other.
const ITEM_NAMES: [&str; FIRST_BLOCK_ITEM + BLOCK_ITEMS.len()] = {
    let first: [ItemDef; FIRST_BLOCK_ITEM] = joined(kit::ITEMS, &THINGS);
    let (mut names, mut row) = (joined(&[""; FIRST_BLOCK_ITEM], &BLOCK_ITEMS), 0);
    while row < first.len() {
        names[row] = first[row].name;
        row += 1;
    }
    names
};

pub const ITEMS: [ItemDef; ITEM_NAMES.len()] = {
    let (mut own, mut row) = ([THINGS[0]; BLOCK_ITEMS.len()], 0);
    while row < own.len() {
        let name = BLOCK_ITEMS[row];
        own[row] = ItemDef { name, stack: 64, places: Some(block(name)) };
        row += 1;
    }
    let mut all = joined(&joined::<_, FIRST_BLOCK_ITEM>(kit::ITEMS, &THINGS), &own);
    all[row_of(&ITEM_NAMES, "seeds")].places = Some(block("wheat_sprout"));
    all
};

/// Fails the build if there is no such item.
pub const fn item(name: &str) -> Option<ItemId> {
    Some(ItemId(row_of(&ITEM_NAMES, name) as u16))
}

/// In the pattern, `a` is the first of the ingredients and `b` the second.
const fn recipe(result: &str, count: u8, pattern: &[u8; 9], of: &[&str]) -> RecipeDef {
    let (mut grid, mut slot) = ([None; 9], 0);
    while slot < grid.len() {
        if pattern[slot] != b'.' {
            grid[slot] = item(of[(pattern[slot] - b'a') as usize]);
        }
        slot += 1;
    }
    RecipeDef { result: item(result).expect("the item is listed"), count, shaped: true, grid }
}

const fn mixed(result: &str, count: u8, of: [&str; 2]) -> RecipeDef {
    RecipeDef { shaped: false, ..recipe(result, count, b"ab.......", &of) }
}

const ROW: &[u8; 9] = b"aaa......";
const STEPS: &[u8; 9] = b"a..aa.aaa";
const SQUARE: &[u8; 9] = b"aa.aa....";

const OWN_RECIPES: &[RecipeDef] = &[
    recipe("torch", 4, b"a..b.....", &["coal", "stick"]),
    recipe("door", 2, b"aa.aa.aa.", &["planks"]),
    recipe("ladder", 3, b"a.aaaaa.a", &["stick"]),
    recipe("fence", 3, b"abaaba...", &["planks", "stick"]),
    recipe("plank_slab", 6, ROW, &["planks"]),
    recipe("plank_stairs", 8, STEPS, &["planks"]),
    recipe("cobblestone", 2, b"aa.......", &["stone"]),
    recipe("stone_bricks", 4, SQUARE, &["stone"]),
    recipe("stone_slab", 6, ROW, &["stone"]),
    recipe("stone_stairs", 8, STEPS, &["stone"]),
    recipe("sandstone_slab", 6, ROW, &["sand"]),
    mixed("mossy_bricks", 1, ["stone_bricks", "dirt"]),
    mixed("plaster", 2, ["sand", "stone"]),
    mixed("adobe", 2, ["sand", "dirt"]),
    mixed("roof_tiles", 4, ["adobe", "coal"]),
    recipe("roof_slab", 6, ROW, &["roof_tiles"]),
    recipe("roof_stairs", 8, STEPS, &["roof_tiles"]),
    recipe("thatch", 4, SQUARE, &["wheat"]),
    recipe("thatch_stairs", 8, STEPS, &["thatch"]),
    mixed("dark_planks", 4, ["log", "coal"]),
    recipe("dark_stairs", 8, STEPS, &["dark_planks"]),
    mixed("glass", 2, ["sand", "coal"]),
    recipe("pane", 16, b"aaaaaa...", &["glass"]),
    mixed("lantern", 1, ["torch", "iron"]),
    mixed("farmland", 1, ["dirt", "stick"]),
    recipe("bread", 1, ROW, &["wheat"]),
    recipe("sword", 1, b"a..a..b..", &["iron", "stick"]),
    recipe("wooden_sword", 1, b"a..a..b..", &["planks", "stick"]),
    recipe("stone_sword", 1, b"a..a..b..", &["stone", "stick"]),
    recipe("stone_pickaxe", 1, b"aaa.b..b.", &["stone", "stick"]),
    recipe("iron_pickaxe", 1, b"aaa.b..b.", &["iron", "stick"]),
    recipe("axe", 1, b"aa.ab..b.", &["stone", "stick"]),
    recipe("shovel", 1, b"a..b..b..", &["stone", "stick"]),
    recipe("furnace", 1, b"aaaa.aaaa", &["stone"]),
    recipe("bucket", 1, b"a.a.a....", &["iron"]),
];

pub const RECIPES: [RecipeDef; kit::RECIPES.len() + OWN_RECIPES.len()] =
    joined(kit::RECIPES, OWN_RECIPES);
