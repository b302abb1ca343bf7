//! What the game makes of each item and recipe. A blueprint's tables are too slow to read in every frame.

use crate::external;
use crate::pictures::{Creature, Icon};
use heapless::Vec;
use terrella::BlockShape;
use terrella::blueprint::{Blueprint, GearDef, ItemDef, LiquidDef, RecipeDef, Tool};
use terrella::item::{ItemId, ItemStack};

pub const MOST_ITEMS: usize = 80;
pub const MOST_RECIPES: usize = 48;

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

#[derive(Clone)]
pub struct Recipe {
    /// Its row in the blueprint.
    pub row: u16,
    pub result: ItemStack,
    pub needs: Vec<ItemStack, 3>,
}

pub struct Goods {
    items: Vec<Good, MOST_ITEMS>,
    pub recipes: Vec<Recipe, MOST_RECIPES>,
    /// What a new player has.
    pub kit: [ItemStack; 3],
}

impl Good {
    /// An item that only a save knows.
    const UNKNOWN: Self = Self {
        name: "?",
        icon: Icon::Bricks,
        creature: None,
        purpose: Purpose::None,
        gear: GearDef::PLAIN,
    };

    fn new(blueprint: &Blueprint<'static>, id: ItemId, def: ItemDef<'static>) -> Self {
        let (rules, creature) = (blueprint.rules(), creature_of(def.name));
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
        Self { name: def.name, icon: icon_of(def.name), creature, purpose, gear }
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
        let stack =
            |(name, count)| ItemStack::new(blueprint.item_id(name).expect("it is an item"), count);
        let kit = [("torch", 4), ("bread", 2), ("bucket", 1)].map(stack);
        let goods = external::place(words, || Self { items: Vec::new(), recipes: Vec::new(), kit });
        let items = blueprint.items().iter().zip(0..);
        goods.items.extend(items.map(|(def, row)| Good::new(blueprint, ItemId(row), def)));
        for (def, row) in blueprint.recipes().iter().zip(0..) {
            if has_use(goods.item(def.result).name) {
                goods.recipes.extend([Recipe::new(row, &def)]);
            }
        }
        goods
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

/// Seen from above, the pieces of roofs and stairs are of no use.
fn has_use(item: &str) -> bool {
    icon_of(item) != Icon::Bricks && !["ladder", "sign", "pane"].contains(&item)
        || item == "stone_bricks"
}

fn creature_of(item: &str) -> Option<Creature> {
    Some(match item {
        "sheep" => Creature::Sheep,
        "deer" => Creature::Deer,
        "wolf" => Creature::Wolf,
        "villager" => Creature::Villager,
        "zombie" => Creature::Zombie,
        "skeleton" => Creature::Skeleton,
        _ => return None,
    })
}

fn icon_of(item: &str) -> Icon {
    match item {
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
        _ => Icon::Bricks,
    }
}
