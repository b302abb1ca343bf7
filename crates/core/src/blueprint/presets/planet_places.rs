//! Where the structures of `planet` stand, and what their chests hold.

use super::planet_biomes::*;
use super::planet_kit::item;
use super::planet_models::{MODELS, Named, Named::*};
use crate::blueprint::{LootDef, Placement, Placement::*, PlacesDef, StructureDef, TownSize};

const ANYWHERE: &[u8] = &[];
const MILD: &[u8] = &[SHORE, STEPPE, GRASSLAND, FOREST, ROCK, VOLCANO, CRATER];
const COLD: &[u8] = &[GLACIER, TUNDRA, TAIGA];
const DRY: &[u8] = &[BADLANDS, DESERT, CANYON];
const HUMID: &[u8] = &[SWAMP, SAVANNA, JUNGLE];
const GREEN: &[u8] = &[TUNDRA, TAIGA, STEPPE, GRASSLAND, FOREST, SWAMP, SAVANNA, JUNGLE];
const STONY: &[u8] = &[
    SHORE, GLACIER, TUNDRA, TAIGA, STEPPE, GRASSLAND, FOREST, SWAMP, SAVANNA, JUNGLE, ROCK,
    VOLCANO, CRATER,
];

type Row = StructureDef<'static>;

const fn part(
    name: &'static str,
    model: Named,
    placement: Placement,
    biomes: &'static [u8],
) -> Row {
    let (model, least_town) = (model as u8, TownSize::Hamlet);
    Row { name, model, placement, biomes, spacing: 0, weight: 1, least_town, sink: 1, loot: "" }
}

const fn scattered(row: Row, spacing: u16, loot: &'static str) -> Row {
    Row { spacing, loot, ..row }
}

const fn room(model: Named, weight: u8) -> Row {
    Row { weight, sink: 0, loot: "dungeon", ..part("dungeon", model, Room, ANYWHERE) }
}

const fn home(model: Named, biomes: &'static [u8], least_town: TownSize, weight: u8) -> Row {
    Row { least_town, weight, loot: "home", ..part("house", model, House, biomes) }
}

const fn loot(name: &'static str, what: &str, percent: u16, counts: [u8; 2]) -> LootDef<'static> {
    let (item, [min_count, max_count]) = (item(what).expect("the item is listed"), counts);
    LootDef { name, item, chance: 100 * percent, min_count, max_count }
}

pub const PLACES: PlacesDef = PlacesDef {
    structures: &[
        scattered(part("dungeon", dungeon_gate, Entrance, ANYWHERE), 448, ""),
        Row { sink: 0, ..part("dungeon", dungeon_stairs, Stairs, ANYWHERE) },
        Row { sink: 0, ..part("dungeon", dungeon_landing, Landing, ANYWHERE) },
        room(dungeon_crossing, 2),
        room(dungeon_corridor, 4),
        room(dungeon_bend, 4),
        room(dungeon_hall, 2),
        room(dungeon_store, 3),
        room(dungeon_cistern, 3),
        room(dungeon_tomb, 24),
        room(dungeon_vault, 12),
        scattered(part("pyramid", pyramid, Wild, &[BADLANDS, DESERT]), 640, ""),
        scattered(part("temple", temple, Wild, GREEN), 800, "dungeon"),
        scattered(part("shipwreck", shipwreck, UnderWater, ANYWHERE), 384, "wreck"),
        Row { sink: 0, ..scattered(part("crypt", crypt, Underground, ANYWHERE), 512, "dungeon") },
        scattered(part("ruin", ruin, Wild, ANYWHERE), 400, "ruin"),
        scattered(part("tower", watchtower, Wild, STONY), 720, "ruin"),
        scattered(part("stone_circle", stone_circle, Wild, &[TUNDRA, STEPPE, GRASSLAND]), 720, ""),
        scattered(part("lighthouse", lighthouse, Shore, ANYWHERE), 96, "home"),
        scattered(part("shrine", shrine, Summit, ANYWHERE), 64, "ruin"),
        Row { sink: 0, ..part("tree", palm, Tree, &[SHORE]) },
        home(cottage, MILD, TownSize::Hamlet, 8),
        home(house, MILD, TownSize::Hamlet, 8),
        home(farmhouse, MILD, TownSize::Hamlet, 5),
        home(town_house, MILD, TownSize::Town, 16),
        home(merchant_house, MILD, TownSize::Town, 10),
        home(inn, MILD, TownSize::Village, 3),
        home(chapel, &[SHORE, TAIGA, STEPPE, GRASSLAND, FOREST], TownSize::Village, 2),
        home(cabin, COLD, TownSize::Hamlet, 10),
        home(lodge, COLD, TownSize::Hamlet, 6),
        home(longhouse, COLD, TownSize::Village, 6),
        home(adobe_house, DRY, TownSize::Hamlet, 10),
        home(adobe_tower_house, DRY, TownSize::Village, 10),
        home(domed_hall, DRY, TownSize::Village, 3),
        home(round_hut, HUMID, TownSize::Hamlet, 12),
        home(great_hut, HUMID, TownSize::Hamlet, 4),
        home(porch_house, HUMID, TownSize::Village, 6),
        home(shed, ANYWHERE, TownSize::Hamlet, 1),
        Row { name: "stall", ..home(stall, ANYWHERE, TownSize::Town, 1) },
        Row { sink: 3, ..part("well", well, Centre, ANYWHERE) },
        Row { least_town: TownSize::Town, weight: 8, ..part("well", fountain, Centre, ANYWHERE) },
        Row { weight: 6, ..part("field", wheat_field, Field, ANYWHERE) },
        part("field", garden, Field, ANYWHERE),
        Row { weight: 3, ..part("field", pasture, Field, GREEN) },
        part("harbour", pier, Harbour, ANYWHERE),
        part("sign", signpost, Sign, ANYWHERE),
        part("wall", wall, Wall, STONY),
        part("wall", wall_tower, Tower, STONY),
        part("wall", sand_wall, Wall, DRY),
        part("wall", sand_wall_tower, Tower, DRY),
    ],
    models: MODELS,
    loot: &[
        loot("home", "bread", 100, [1, 3]),
        loot("home", "coin", 60, [1, 6]),
        loot("home", "torch", 50, [2, 6]),
        loot("home", "wheat", 40, [2, 8]),
        loot("home", "seeds", 60, [2, 6]),
        loot("home", "bucket", 25, [1, 1]),
        loot("ruin", "coin", 100, [3, 14]),
        loot("ruin", "iron", 50, [1, 3]),
        loot("ruin", "coal", 50, [2, 6]),
        loot("ruin", "pickaxe", 20, [1, 1]),
        loot("wreck", "coin", 100, [10, 40]),
        loot("wreck", "gold", 60, [1, 4]),
        loot("wreck", "gem", 30, [1, 2]),
        loot("dungeon", "coin", 100, [5, 25]),
        loot("dungeon", "torch", 60, [3, 8]),
        loot("dungeon", "iron", 50, [1, 5]),
        loot("dungeon", "bread", 40, [1, 3]),
        loot("dungeon", "sword", 15, [1, 1]),
        loot("treasure", "coin", 100, [40, 120]),
        loot("treasure", "gem", 100, [1, 4]),
        loot("treasure", "gold", 80, [3, 9]),
        loot("treasure", "sword", 50, [1, 1]),
    ],
    pins: &[],
};
