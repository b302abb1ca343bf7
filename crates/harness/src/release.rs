//! Versions of a game, whose updates add, reorder and remove blocks and items.

use crate::camps::{self, CAMPS};
use fastrand::Rng;
use std::{
    collections::BTreeMap,
    sync::{LazyLock, Mutex},
};
use terrella::{
    Block, BlockId, BlockShape, World,
    blueprint::{
        BiomeDef, BlockDef, BlockStyle, Blueprint, ItemDef, ItemId, RecipeDef, ResourceDef,
        Setting, Source, StyleDef, Textures, Unit, presets,
    },
    item::ItemStack,
};

/// Each is a block and an item that no preset has.
const LATER_NAMES: [&str; 5] = ["marble", "glass", "copper", DOORS[0].0, DOORS[1].0];
const DOORS: [(&str, BlockShape); 2] = [("door", BlockShape::Door), ("ajar", BlockShape::OpenDoor)];
/// What an update may remove. Terrain that was made of it is made of stone instead.
const REMOVABLE: [&str; 8] =
    ["marble", "glass", "copper", "sand", "planks", "chest", "sign", "dirt"];

/// The blocks that shine after an update, and how brightly.
const LAMPS: [(&str, u8); 4] = [("lava", 15), ("marble", 13), ("flower", 7), ("sign", 10)];

/// Every block of any release. The model numbers blocks by this list.
pub(crate) static BLOCKS: LazyLock<Vec<BlockDef>> = LazyLock::new(|| {
    let Source { blocks, items, .. } = presets::SOURCES[0];
    let stone = *blocks.iter().find(|block| block.name == "stone").unwrap();
    let later = |(name, item)| BlockDef {
        name,
        drop: Some(ItemId(item as u16)),
        solid: name != DOORS[1].0,
        opaque: DOORS.iter().all(|door| door.0 != name),
        ..stone
    };
    blocks.iter().copied().chain(LATER_NAMES.into_iter().zip(items.len()..).map(later)).collect()
});

/// Every item of any release. The model numbers items by this list.
pub(crate) static ITEMS: LazyLock<Vec<ItemDef>> = LazyLock::new(|| {
    let Source { blocks, items, .. } = presets::SOURCES[0];
    let later = |(name, block)| ItemDef { name, stack: 8, places: BlockId::new(block) };
    items.iter().copied().chain(LATER_NAMES.into_iter().zip(blocks.len()..).map(later)).collect()
});

/// What a door of the model becomes when it swings.
pub(crate) fn swung(id: BlockId) -> Option<BlockId> {
    let state = DOORS.iter().position(|door| door.0 == BLOCKS[id.index()].name)?;
    BlockId::new(BLOCKS.iter().position(|block| block.name == DOORS[1 - state].0)?)
}

/// One version of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release {
    /// The name of the preset that it began with.
    pub preset: &'static str,
    /// How many blocks high its worlds are.
    pub height: u16,
    /// How many updates it has had.
    pub updates: u16,
}

impl Release {
    /// The first release of a game: the preset as it is.
    pub const fn of(preset: &'static str) -> Self {
        Self { preset, height: 64, updates: 0 }
    }

    /// Its blueprint. The tables repeat after eight updates, so what was removed comes back.
    pub fn blueprint(self) -> Blueprint<'static> {
        static BUILT: Mutex<BTreeMap<Release, Blueprint>> = Mutex::new(BTreeMap::new());
        let release = Self { updates: self.updates % 8, ..self };
        *BUILT.lock().unwrap().entry(release).or_insert_with(|| release.build())
    }

    /// The earlier blueprints that the game has to keep, since a chip holds no models.
    pub(crate) fn known(self) -> &'static [Blueprint<'static>] {
        static KNOWN: Mutex<BTreeMap<u16, &[Blueprint]>> = Mutex::new(BTreeMap::new());
        let all = || kept((0..8).map(|updates| Self { updates, ..self }.blueprint()));
        if self.preset == CAMPS {
            KNOWN.lock().unwrap().entry(self.height).or_insert_with(all)
        } else {
            &[]
        }
    }

    /// The blueprint in a kept save, with a life as long as the program's.
    pub(crate) fn kept_blueprint(definition: &[u8]) -> Blueprint<'static> {
        static KEPT: Mutex<BTreeMap<Vec<u8>, Blueprint>> = Mutex::new(BTreeMap::new());
        let parse = || Blueprint::parse(definition.to_vec().leak()).expect("the save has opened");
        *KEPT.lock().unwrap().entry(definition.into()).or_insert_with(parse)
    }

    fn build(self) -> Blueprint<'static> {
        let name = if self.preset == CAMPS { camps::BASE } else { self.preset };
        let row = presets::ALL.iter().position(|preset| preset.name() == name);
        let mut source = presets::SOURCES[row.expect("a preset's name")];
        source.settings.set(Setting::Height, self.height.into());
        source = of_common_blocks(source);
        if self.updates > 0 {
            source = updated(source, &mut Rng::with_seed(self.updates.into()));
        }
        if self.preset == CAMPS {
            source = camps::with_camps(source);
        }
        source.encode(vec![0; source.encoded_len()].leak()).expect("a release is a valid blueprint")
    }
}

/// Replaces the blocks that only one preset has, which the model does not know, by common ones.
fn of_common_blocks(source: Source<'static>) -> Source<'static> {
    let Source { blocks, styles, items, recipes, places, rules, .. } = presets::SOURCES[0];
    let common = |id: BlockId| {
        let name = if source.blocks[id.index()].solid { "stone" } else { "flower" };
        let row = blocks.iter().position(|block| block.name == name).and_then(BlockId::new);
        if id.index() < blocks.len() { id } else { row.expect("every preset has it") }
    };
    with_block_ids(Source { blocks, styles, items, recipes, places, rules, ..source }, common)
}

/// The same biomes and resources, made of other blocks.
fn with_block_ids(source: Source<'static>, block: impl Fn(BlockId) -> BlockId) -> Source<'static> {
    let biome = |row: &BiomeDef<'static>| BiomeDef {
        top: block(row.top),
        bed: block(row.bed),
        soil: block(row.soil),
        ..*row
    };
    let resource = |row: &ResourceDef<'static>| ResourceDef {
        block: block(row.block),
        crown: block(row.crown),
        ..*row
    };
    Source {
        biomes: kept(source.biomes.iter().map(biome)),
        resources: kept(source.resources.iter().map(resource)),
        ..source
    }
}

/// Shuffles the tables, drops some rows, and moves the ground, which a saved world must not notice.
fn updated(mut source: Source<'static>, rng: &mut Rng) -> Source<'static> {
    let removed = rng.choose_multiple(REMOVABLE, 3);
    let mut blocks: Vec<_> = BLOCKS.iter().filter(|row| !removed.contains(&row.name)).collect();
    let mut items: Vec<_> = ITEMS.iter().filter(|row| !removed.contains(&row.name)).collect();
    rng.shuffle(&mut blocks[1..]);
    rng.shuffle(&mut items);
    let named = |name| BlockId::new(blocks.iter().position(|row| row.name == name)?);
    let kept_block = |id: BlockId| named(BLOCKS[id.index()].name);
    let block = |id| kept_block(id).or(named("stone")).unwrap();
    let item = |id: ItemId| {
        items
            .iter()
            .position(|row| row.name == ITEMS[id.index()].name)
            .map(|row| ItemId(row as u16))
    };

    for &setting in Setting::ALL.iter().filter(|setting| setting.info().unit == Unit::Block) {
        let old = BlockId::new(source.settings.get(setting) as usize).unwrap();
        source.settings.set(setting, block(old).index() as i32);
    }
    source.settings.set(Setting::Base, source.settings.get(Setting::Base) + rng.i32(1..3));
    let recipe = |row: &RecipeDef| {
        let is_whole = row.grid.iter().flatten().all(|&id| item(id).is_some());
        let grid = row.grid.map(|id| id.and_then(item));
        Some(RecipeDef { result: item(row.result).filter(|_| is_whole)?, grid, ..*row })
    };
    let door = |state: usize| {
        let (shape, swings_to) = (DOORS[state].1, named(DOORS[1 - state].0));
        let style = BlockStyle { shape, swings_to, ..BlockStyle::PLAIN };
        StyleDef { block: named(DOORS[state].0).unwrap(), style, textures: Textures::NONE }
    };
    let lamp = |(name, light)| {
        let style = BlockStyle { light, ..BlockStyle::PLAIN };
        Some(StyleDef { block: named(name)?, style, textures: Textures::NONE })
    };
    Source {
        styles: kept((0..DOORS.len()).map(door).chain(LAMPS.into_iter().filter_map(lamp))),
        blocks: kept(blocks.iter().map(|&&row| BlockDef { drop: row.drop.and_then(item), ..row })),
        items: kept(
            items.iter().map(|&&row| ItemDef { places: row.places.and_then(kept_block), ..row }),
        ),
        recipes: kept(source.recipes.iter().filter_map(recipe)),
        ..with_block_ids(source, block)
    }
}

/// Each release is built once and lasts as long as the program.
fn kept<T>(rows: impl Iterator<Item = T>) -> &'static [T] {
    rows.collect::<Vec<_>>().leak()
}

/// The model's ids for those of one open world, matched by name.
pub(crate) struct Glossary {
    blocks: [Option<BlockId>; 64],
    items: [Option<ItemId>; 64],
}

impl Glossary {
    pub fn of(world: &World) -> Self {
        let mut glossary = Self { blocks: [None; _], items: [None; _] };
        let game = world.blueprint();
        // Ids past the game's own are for what only the save still has.
        for id in (0..BLOCKS.len()).filter_map(BlockId::new) {
            let name = game.block(id).unwrap_or_else(|| world.block_def(id)).name;
            let row = BLOCKS.iter().position(|block| block.name == name);
            glossary.blocks[id.index()] = row.and_then(BlockId::new);
        }
        for id in (0..ITEMS.len() as u16).map(ItemId) {
            let name =
                game.item(id).map(|item| item.name).or_else(|| world.palette().item_name(id));
            let row = ITEMS.iter().position(|item| Some(item.name) == name);
            glossary.items[id.index()] = row.map(|row| ItemId(row as u16));
        }
        glossary
    }

    pub fn block(&self, block: Block) -> Block {
        block.with_id(self.blocks[block.id().index()].expect("the world shows a nameless block"))
    }

    pub fn item(&self, item: ItemId) -> ItemId {
        self.items[item.index()].expect("the world shows a nameless item")
    }

    pub fn stack(&self, stack: ItemStack) -> ItemStack {
        stack.item().map_or(stack, |item| ItemStack::new(self.item(item), stack.count()))
    }
}
