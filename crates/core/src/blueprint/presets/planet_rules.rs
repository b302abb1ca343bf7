//! The rules by which `planet` lives.

use super::planet_kit::{block, item};
use crate::blueprint::{Behaviour::*, Tool::*, *};

const fn named(name: &str) -> ItemId {
    item(name).expect("the item is listed")
}

/// The hardness is in hundredths of a second.
const fn dug(name: &str, hardness: u16, tool: Tool) -> MaterialDef {
    MaterialDef { block: block(name), hardness, tool, ..MaterialDef::PLAIN }
}

const fn acts(behaviour: Behaviour, material: MaterialDef) -> MaterialDef {
    MaterialDef { behaviour, ..material }
}

const fn mined(name: &str, hardness: u16, tier: u8) -> MaterialDef {
    MaterialDef { tier, ..dug(name, hardness, Pickaxe) }
}

const fn soil(name: &str) -> MaterialDef {
    acts(Soil, dug(name, 60, Shovel))
}

const fn plant(name: &str) -> MaterialDef {
    acts(Stands, dug(name, 0, Hand))
}

const MATERIALS: &[MaterialDef] = &[
    soil("grass"),
    soil("dirt"),
    soil("dry_grass"),
    soil("lush_grass"),
    soil("moss"),
    soil("podzol"),
    soil("mud"),
    soil("farmland"),
    acts(Falls, dug("sand", 50, Shovel)),
    acts(Falls, dug("red_sand", 50, Shovel)),
    acts(Falls, dug("gravel", 60, Shovel)),
    dug("snow", 30, Shovel),
    acts(Trunk, dug("log", 240, Axe)),
    acts(Trunk, dug("birch_log", 240, Axe)),
    dug("planks", 150, Axe),
    dug("dark_planks", 150, Axe),
    dug("chest", 150, Axe),
    dug("leaves", 20, Sword),
    dug("needles", 20, Sword),
    dug("pale_leaves", 20, Sword),
    dug("dark_leaves", 20, Sword),
    mined("stone", 180, 1),
    mined("sandstone", 120, 1),
    mined("basalt", 240, 1),
    mined("brick", 240, 1),
    mined("cobblestone", 240, 1),
    mined("stone_bricks", 240, 1),
    mined("mossy_bricks", 240, 1),
    mined("coal_ore", 240, 1),
    mined("iron_ore", 360, 2),
    mined("gold_ore", 480, 3),
    MaterialDef { hurts: 1, ..mined("magma", 180, 1) },
    acts(Furnace, dug("furnace", 240, Pickaxe)),
    MaterialDef { hurts: 4, ..dug("lava", 0, Hand) },
    MaterialDef { hurts: 1, ..acts(Stands, dug("cactus", 40, Sword)) },
    plant("flower"),
    plant("reeds"),
    plant("kelp"),
    plant("coral"),
    plant("wheat"),
    plant("wheat_sprout"),
    plant("wheat_young"),
    plant("sapling"),
    plant("torch"),
    acts(Stands, dug("ladder", 40, Axe)),
    acts(Stands, dug("door", 150, Axe)),
    acts(Stands, dug("open_door", 150, Axe)),
];

const fn liquid(name: &str, reach: u8, full: &str) -> LiquidDef {
    let (full, empty) = (item(full), item("bucket"));
    LiquidDef { block: block(name), reach, hardens_to: Option::None, full, empty }
}

const fn stage(name: &str, seconds: u16, next: &str) -> CropDef {
    CropDef { block: block(name), seconds, next: block(next), trunk: 0, crown: Option::None }
}

/// Wood, stone and iron are the tiers 1 to 3.
const fn tool(name: &str, tool: Tool, tier: u8) -> GearDef {
    let damage = tier + if matches!(tool, Sword) { 3 } else { 1 };
    let uses = [0, 40, 100, 250][tier as usize];
    GearDef { item: named(name), tool, tier, speed: 2 * tier, uses, damage, ..GearDef::PLAIN }
}

const fn food(name: &str, food: u8) -> GearDef {
    GearDef { item: named(name), food, ..GearDef::PLAIN }
}

const fn fuel(name: &str, fuel: u8) -> GearDef {
    GearDef { item: named(name), fuel, ..GearDef::PLAIN }
}

const fn left(what: &str, percent: u16, [min_count, max_count]: [u8; 2]) -> DropDef {
    let (item, chance) = (named(what), 100 * percent);
    DropDef { block: Option::None, creature: Option::None, item, chance, min_count, max_count }
}

const fn yields(name: &str, what: &str, percent: u16, counts: [u8; 2]) -> DropDef {
    DropDef { block: Some(block(name)), ..left(what, percent, counts) }
}

const fn carries(name: &str, what: &str, percent: u16, counts: [u8; 2]) -> DropDef {
    DropDef { creature: item(name), ..left(what, percent, counts) }
}

const DROPS: &[DropDef] = &[
    yields("grass", "dirt", 100, [1, 1]),
    yields("grass", "seeds", 25, [1, 1]),
    yields("dry_grass", "dirt", 100, [1, 1]),
    yields("dry_grass", "seeds", 25, [1, 1]),
    yields("lush_grass", "dirt", 100, [1, 1]),
    yields("lush_grass", "seeds", 25, [1, 1]),
    yields("flower", "seeds", 100, [1, 1]),
    yields("reeds", "seeds", 50, [1, 1]),
    yields("wheat", "wheat", 100, [1, 2]),
    yields("wheat", "seeds", 100, [1, 2]),
    yields("leaves", "sapling", 6, [1, 1]),
    yields("leaves", "apple", 4, [1, 1]),
    yields("pale_leaves", "sapling", 6, [1, 1]),
    yields("pale_leaves", "seeds", 5, [1, 1]),
    yields("dark_leaves", "sapling", 6, [1, 1]),
    yields("dark_leaves", "apple", 4, [1, 1]),
    yields("needles", "sapling", 6, [1, 1]),
    yields("coal_ore", "coal", 100, [1, 3]),
    yields("iron_ore", "raw_iron", 100, [1, 1]),
    yields("gold_ore", "raw_gold", 100, [1, 1]),
    carries("sheep", "meat", 100, [1, 2]),
    carries("sheep", "wool", 100, [1, 2]),
    carries("deer", "meat", 100, [2, 3]),
    carries("wolf", "meat", 50, [1, 1]),
    carries("zombie", "coin", 60, [1, 3]),
    carries("zombie", "raw_iron", 25, [1, 1]),
    carries("skeleton", "coal", 70, [1, 2]),
    carries("skeleton", "coin", 100, [2, 6]),
];

const fn smelt(what: &str, result: &str, seconds: u16) -> SmeltDef {
    SmeltDef { item: named(what), result: named(result), seconds }
}

/// The speed is in hundredths of a block a second.
const fn animal(name: &str, health: u8, speed: u16, sight: u8) -> CreatureDef {
    let (name, temper) = (named(name), Temper::Animal);
    CreatureDef { name, temper, health, speed, height: 1, damage: 0, sight, regrow: 1_200, dark: 0 }
}

const fn hostile(creature: CreatureDef, damage: u8, height: u8, dark: u8) -> CreatureDef {
    CreatureDef { temper: Temper::Hostile, damage, height, dark, ..creature }
}

pub const RULES: RulesDef = RulesDef {
    materials: MATERIALS,
    liquids: &[
        liquid("water", 7, "water_bucket"),
        LiquidDef { hardens_to: Some(block("stone")), ..liquid("lava", 3, "lava_bucket") },
    ],
    crops: &[
        stage("wheat_sprout", 64, "wheat_young"),
        stage("wheat_young", 64, "wheat"),
        CropDef { trunk: 5, crown: Some(block("leaves")), ..stage("sapling", 240, "log") },
    ],
    gear: &[
        tool("pickaxe", Pickaxe, 1),
        tool("stone_pickaxe", Pickaxe, 2),
        tool("iron_pickaxe", Pickaxe, 3),
        tool("axe", Axe, 2),
        tool("shovel", Shovel, 2),
        tool("wooden_sword", Sword, 1),
        tool("stone_sword", Sword, 2),
        tool("sword", Sword, 3),
        food("apple", 3),
        food("bread", 6),
        food("meat", 2),
        food("roast", 8),
        fuel("coal", 8),
        fuel("planks", 2),
        fuel("stick", 1),
    ],
    drops: DROPS,
    smelting: &[
        smelt("raw_iron", "iron", 6),
        smelt("raw_gold", "gold", 6),
        smelt("meat", "roast", 4),
        smelt("sand", "glass", 4),
        smelt("log", "coal", 6),
    ],
    creatures: &[
        animal("sheep", 6, 240, 0),
        animal("deer", 8, 360, 3),
        hostile(animal("wolf", 8, 340, 5), 2, 1, 0),
        CreatureDef { temper: Temper::Townsfolk, height: 2, ..animal("villager", 20, 240, 0) },
        hostile(animal("zombie", 12, 240, 15), 3, 2, 3),
        hostile(animal("skeleton", 10, 300, 9), 2, 2, 1),
    ],
};
