//! What the game makes of each item and recipe. A blueprint's tables are too slow to read in every frame.

use crate::contract::{MOST_ITEMS, MOST_RECIPES};
use crate::external;
use crate::material::{self, Kin};
use crate::pictures::{Creature, Icon};
use heapless::Vec;
use terrella::BlockShape;
use terrella::blueprint::{
    Behaviour, Blueprint, CreatureDef, GearDef, ItemDef, LiquidDef, MaterialDef, RecipeDef, Temper,
    Tool, presets,
};
use terrella::item::{ItemId, ItemStack};

/// What A does with an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    None,
    Build(BlockShape),
    Eat,
    Scoop,
    /// It empties a bucket, or sets a creature free.
    Pour,
}

#[derive(Clone, Copy)]
pub struct Good {
    pub name: &'static str,
    pub icon: Icon,
    pub creature: Option<Creature>,
    pub purpose: Purpose,
    pub gear: GearDef,
}

pub struct Recipe {
    /// Its row in the blueprint.
    pub row: u16,
    pub result: ItemStack,
    pub needs: Vec<ItemStack, 9>,
}

#[derive(Default)]
pub struct Goods {
    items: Vec<Good, MOST_ITEMS>,
    pub recipes: Vec<Recipe, MOST_RECIPES>,
    /// What a new player has.
    pub kit: Vec<ItemStack, 3>,
    /// Without food nobody gets hungry, and without a lamp the night is less dark.
    pub has_food: bool,
    pub has_lamp: bool,
}

impl Good {
    /// An item that only a save knows.
    const UNKNOWN: Self = Self {
        name: "?",
        icon: Icon::Sack,
        creature: None,
        purpose: Purpose::None,
        gear: GearDef::PLAIN,
    };

    fn new(blueprint: &Blueprint<'static>, id: ItemId, def: ItemDef<'static>) -> Self {
        let rules = blueprint.rules();
        let creature = rules.row(id.index()).map(|row| creature_of(def.name, &row));
        let gear = rules.row(id.index()).unwrap_or(GearDef::PLAIN);
        let liquids = || rules.table::<LiquidDef>().iter();
        let purpose = match def.places {
            Some(block) => Purpose::Build(blueprint.block_style(block).shape),
            None if gear.food > 0 => Purpose::Eat,
            None if liquids().any(|liquid| liquid.empty == Some(id)) => Purpose::Scoop,
            None if liquids().any(|liquid| liquid.full == Some(id)) => Purpose::Pour,
            None if creature.is_some() => Purpose::Pour,
            None => Purpose::None,
        };
        let by_block = || {
            let id = def.places?;
            match Kin::of(id, &blueprint.block(id)?).name {
                "" => icon_by_rules(&material::rules_of(blueprint, id)),
                name => icon_of(name),
            }
        };
        let icon = icon_of(def.name).or_else(by_block).unwrap_or(icon_by_use(purpose, &gear));
        Self { name: def.name, icon, creature, purpose, gear }
    }

    pub fn is_tool(&self) -> bool {
        self.gear.tool != Tool::Hand
    }
}

impl Goods {
    /// The one table.
    ///
    /// # Panics
    /// If it is called twice, or the blueprint has too many items or recipes.
    #[inline(never)]
    pub fn take(blueprint: &Blueprint<'static>) -> &'static Self {
        let words = board::static_words!(external::words_for::<Goods>());
        let goods = external::place(words, Self::default);
        let items = blueprint.items().iter().zip(0..);
        goods.items.extend(items.map(|(def, row)| Good::new(blueprint, ItemId(row), def)));
        let recipes = blueprint.recipes().iter().zip(0..);
        goods.recipes.extend(recipes.map(|(def, row)| Recipe::new(row, &def)));
        goods.drop_useless_recipes();

        let first = |most: u8, is_wanted: &dyn Fn(&Good, &ItemDef) -> bool| {
            let mut items = (0..).zip(goods.items.iter().zip(blueprint.items().unnamed().iter()));
            let (row, (_, def)) = items.find(|(_, (good, def))| is_wanted(good, def))?;
            Some(ItemStack::new(ItemId(row), def.stack.min(most)))
        };
        let shines =
            |def: &ItemDef| def.places.is_some_and(|it| blueprint.block_style(it).light > 0);
        let lamp = first(4, &|_, def| shines(def));
        let food = first(2, &|good, _| good.gear.food > 0);
        let bucket = first(1, &|good, _| good.purpose == Purpose::Scoop);
        goods.kit.extend([lamp, food, bucket].into_iter().flatten());
        (goods.has_lamp, goods.has_food) = (lamp.is_some(), food.is_some());
        goods
    }

    /// Keeps the recipes whose result has a use, if only in another recipe.
    fn drop_useless_recipes(&mut self) {
        let mut is_wanted = [false; MOST_ITEMS];
        let row = |stack: &ItemStack| stack.item().map_or(0, ItemId::index);
        for recipe in &self.recipes {
            is_wanted[row(&recipe.result)] = has_use(self.of(recipe.result));
        }
        loop {
            let wanted = self.recipes.iter().filter(|recipe| is_wanted[row(&recipe.result)]);
            match wanted.flat_map(|recipe| &recipe.needs).find(|need| !is_wanted[row(need)]) {
                Some(need) => is_wanted[row(need)] = true,
                None => return self.recipes.retain(|recipe| is_wanted[row(&recipe.result)]),
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.items.iter().any(|good| good.name == name)
    }

    #[inline]
    pub fn item(&self, id: ItemId) -> &Good {
        self.items.get(id.index()).unwrap_or(&Good::UNKNOWN)
    }

    pub fn of(&self, stack: ItemStack) -> &Good {
        stack.item().map_or(&Good::UNKNOWN, |id| self.item(id))
    }
}

impl Recipe {
    fn new(row: u16, def: &RecipeDef) -> Self {
        let mut needs = Vec::<ItemStack, _>::new();
        for &item in def.grid.iter().flatten() {
            match needs.iter_mut().find(|stack| stack.item() == Some(item)) {
                Some(stack) => *stack = ItemStack::new(item, stack.count() + 1),
                None => needs.extend([ItemStack::new(item, 1)]),
            }
        }
        Self { row, result: ItemStack::new(def.result, def.count), needs }
    }
}

/// Seen from above, `planet`'s pieces of roofs and stairs are of no use.
fn has_use(good: &Good) -> bool {
    match good.name {
        "stone_bricks" => true,
        "ladder" | "sign" | "pane" => false,
        name => good.icon != Icon::Bricks || presets::PLANET.blueprint().item_id(name).is_none(),
    }
}

fn creature_of(name: &str, def: &CreatureDef) -> Creature {
    match def.temper {
        _ if name == "skeleton" => Creature::Skeleton,
        Temper::Townsfolk => Creature::Villager,
        _ if name == "wolf" => Creature::Wolf,
        Temper::Hostile if def.height > 1 => Creature::Zombie,
        Temper::Hostile => Creature::Wolf,
        _ if name == "deer" || name != "sheep" && def.sight > 0 => Creature::Deer,
        _ => Creature::Sheep,
    }
}

/// The picture of a block that `planet` lacks.
fn icon_by_rules(material: &MaterialDef) -> Option<Icon> {
    Some(match (material.behaviour, material.tool) {
        (Behaviour::Trunk, _) => Icon::Log,
        (Behaviour::Furnace, _) => Icon::Furnace,
        (Behaviour::Falls, _) => Icon::Sand,
        (Behaviour::None, Tool::Axe) => Icon::Planks,
        (_, Tool::Shovel) => Icon::Dirt,
        (_, Tool::Pickaxe) => Icon::Stone,
        _ => return None,
    })
}

/// The picture of an item that has none of its own.
fn icon_by_use(purpose: Purpose, gear: &GearDef) -> Icon {
    let by_tier = |icons: [Icon; 3]| icons[usize::from(gear.tier.clamp(1, 3) - 1)];
    match (gear.tool, purpose) {
        (Tool::Pickaxe, _) => by_tier([Icon::WoodenPickaxe, Icon::StonePickaxe, Icon::IronPickaxe]),
        (Tool::Sword, _) => by_tier([Icon::WoodenSword, Icon::StoneSword, Icon::IronSword]),
        (Tool::Axe, _) => Icon::Axe,
        (Tool::Shovel, _) => Icon::Shovel,
        (_, Purpose::Build(BlockShape::Torch | BlockShape::Lantern)) => Icon::Torch,
        (_, Purpose::Build(BlockShape::Fence)) => Icon::Fence,
        (_, Purpose::Build(BlockShape::Door)) => Icon::Door,
        (_, Purpose::Build(BlockShape::Plant)) => Icon::Seeds,
        (_, Purpose::Build(_)) => Icon::Bricks,
        (_, Purpose::Eat) => Icon::Apple,
        (_, Purpose::Scoop) => Icon::Bucket,
        _ => Icon::Sack,
    }
}

fn icon_of(item: &str) -> Option<Icon> {
    Some(match item {
        "log" => Icon::Log,
        "planks" => Icon::Planks,
        "stick" => Icon::Stick,
        "stone" => Icon::Stone,
        "dirt" => Icon::Dirt,
        "sand" => Icon::Sand,
        "snow" => Icon::Snow,
        "glass" | "pane" => Icon::Glass,
        "wool" | "sheep" => Icon::Wool,
        "iron" => Icon::Iron,
        "gold" => Icon::Gold,
        "coal" => Icon::Coal,
        "raw_iron" => Icon::RawIron,
        "raw_gold" => Icon::RawGold,
        "coin" => Icon::Coin,
        "gem" => Icon::Gem,
        "bread" => Icon::Bread,
        "wheat" => Icon::Wheat,
        "seeds" => Icon::Seeds,
        "apple" => Icon::Apple,
        "meat" => Icon::Meat,
        "roast" => Icon::Roast,
        "bucket" => Icon::Bucket,
        "water_bucket" => Icon::WaterBucket,
        "lava_bucket" => Icon::LavaBucket,
        "pickaxe" => Icon::WoodenPickaxe,
        "stone_pickaxe" => Icon::StonePickaxe,
        "iron_pickaxe" => Icon::IronPickaxe,
        "axe" => Icon::Axe,
        "shovel" => Icon::Shovel,
        "wooden_sword" => Icon::WoodenSword,
        "stone_sword" => Icon::StoneSword,
        "sword" => Icon::IronSword,
        "torch" | "lantern" => Icon::Torch,
        "chest" => Icon::Chest,
        "sign" => Icon::Sign,
        "fence" => Icon::Fence,
        "door" => Icon::Door,
        "ladder" => Icon::Ladder,
        "sapling" => Icon::Sapling,
        "furnace" => Icon::Furnace,
        _ => return None,
    })
}
