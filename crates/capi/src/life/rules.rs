//! The tables and settings by which a world lives.

use crate::blueprint::{TERRELLA_NONE, TerrellaBlueprint, look_up};
use crate::memory::one_of;
use crate::status::TerrellaStatus;
use terrella::BlockId;
use terrella::blueprint::{
    Behaviour, Blueprint, CreatureDef, CropDef, DropDef, GearDef, LiquidDef, MaterialDef, RuleRow,
    Rules, Setting, SmeltDef, TableName, Temper, Tool,
};
use terrella::item::ItemId;

/// A kind of tool.
#[repr(u8)]
pub enum TerrellaTool {
    Hand,
    Pickaxe,
    Axe,
    Shovel,
    Sword,
}

/// What a block does by itself.
#[repr(u8)]
pub enum TerrellaBehaviour {
    None,
    /// It falls when there is air or liquid under it.
    Falls,
    /// It drops when the block under it goes, or for a torch or a ladder the wall behind it.
    Stands,
    /// Crops grow on it.
    Soil,
    /// Its whole tree goes with it.
    Trunk,
    /// It is a chest that smelts what it holds, with the fuel that it holds.
    Furnace,
    /// A survivor cannot dig it.
    Fixed,
}

/// How a creature acts.
#[repr(u8)]
pub enum TerrellaTemper {
    /// It wanders, and flees when it is hit or sees a survivor.
    Animal,
    /// It chases and attacks a survivor whom it sees.
    Hostile,
    /// It wanders within its town.
    Townsfolk,
}

const _: () = {
    assert!(TerrellaTool::Sword as usize + 1 == Tool::ALL.len());
    assert!(TerrellaBehaviour::Fixed as usize + 1 == Behaviour::ALL.len());
    assert!(TerrellaTemper::Townsfolk as usize + 1 == Temper::ALL.len());
};

/// A blueprint's settings for survival.
#[repr(C)]
pub struct TerrellaSurvivalInfo {
    /// From one sunrise to the next; 0 for a day without end.
    pub day_seconds: u32,
    /// The time in which a survivor loses one point of food; 0 for no hunger.
    pub hunger_seconds: u16,
    /// How long a survivor can stay under water unharmed.
    pub breath_seconds: u8,
    /// A survivor's full health, and full food.
    pub health: u8,
    /// Blocks that a survivor can fall unharmed.
    pub safe_fall: u8,
}

/// How a block is dug, and how it behaves.
#[repr(C)]
pub struct TerrellaMaterialInfo {
    /// The time to dig it by hand, in hundredths of a second.
    pub hardness: u16,
    /// The `TerrellaTool` that digs it faster.
    pub tool: u8,
    /// The least tier of that tool with which it drops anything; 0 if it always does.
    pub tier: u8,
    /// A `TerrellaBehaviour`.
    pub behaviour: u8,
    /// The health that it takes each second from whoever is in it or on it.
    pub hurts: u8,
}

/// A liquid that flows. Its block and items may be `TERRELLA_NONE`.
#[repr(C)]
pub struct TerrellaLiquidInfo {
    /// The block that it becomes where it meets a liquid that does not harden.
    pub hardens_to: u16,
    /// The item that holds some of it.
    pub full: u16,
    /// That item when it is empty.
    pub empty: u16,
    /// How many blocks it flows outward.
    pub reach: u8,
}

/// One stage of a crop or a sapling.
#[repr(C)]
pub struct TerrellaCropInfo {
    /// How long the stage lasts.
    pub seconds: u16,
    /// The block of the next stage, or a tree's trunk.
    pub next: u16,
    /// The tree's leaves, or `TERRELLA_NONE`.
    pub crown: u16,
    /// The height of its trunk; 0 for a crop.
    pub trunk: u8,
}

/// What an item is good for.
#[repr(C)]
pub struct TerrellaGearInfo {
    /// A `TerrellaTool`.
    pub tool: u8,
    /// The highest tier of block that it gets drops from.
    pub tier: u8,
    /// How many times as fast as a hand it digs the blocks of its kind.
    pub speed: u8,
    /// The wear at which it breaks; 0 if it never does.
    pub uses: u8,
    /// The health that a blow with it takes.
    pub damage: u8,
    /// The food that eating it gives.
    pub food: u8,
    /// How many items it smelts in a furnace.
    pub fuel: u8,
}

/// Something that a block or a creature may leave.
#[repr(C)]
pub struct TerrellaDropInfo {
    /// The block that is dug, or `TERRELLA_NONE`.
    pub block: u16,
    /// The creature that is killed, or `TERRELLA_NONE`.
    pub creature: u16,
    pub item: u16,
    /// In ten-thousandths.
    pub chance: u16,
    pub min_count: u8,
    pub max_count: u8,
}

/// What a furnace makes of an item.
#[repr(C)]
pub struct TerrellaSmeltingInfo {
    pub result: u16,
    /// How long one takes.
    pub seconds: u16,
}

/// A kind of creature.
#[repr(C)]
pub struct TerrellaCreatureInfo {
    /// Hundredths of a block a second when it hurries, and twice that of a stroll.
    pub speed: u16,
    /// The seconds from its death until its place has another; 0 for never.
    pub regrow: u16,
    /// A `TerrellaTemper`.
    pub temper: u8,
    pub health: u8,
    /// The blocks of headroom that it needs.
    pub height: u8,
    /// The health that its attack takes, once a second.
    pub damage: u8,
    /// From how many blocks it chases a survivor, or flees.
    pub sight: u8,
    /// Its weight among those that appear in the dark; 0 if it does not.
    pub dark: u8,
}

fn block_code(block: Option<BlockId>) -> u16 {
    block.map_or(TERRELLA_NONE, |block| block.index() as u16)
}

fn item_code(item: Option<ItemId>) -> u16 {
    item.map_or(TERRELLA_NONE, |item| item.0)
}

/// Its settings for survival.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_survival(
    blueprint: *const TerrellaBlueprint,
    info: *mut TerrellaSurvivalInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        Some(TerrellaSurvivalInfo {
            day_seconds: blueprint.setting(Setting::DaySeconds) as u32,
            hunger_seconds: blueprint.setting(Setting::HungerSeconds) as u16,
            breath_seconds: blueprint.setting(Setting::BreathSeconds) as u8,
            health: blueprint.setting(Setting::Health) as u8,
            safe_fall: blueprint.setting(Setting::SafeFall) as u8,
        })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// The material of a kind of block. One without a row takes half a second with anything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_material(
    blueprint: *const TerrellaBlueprint,
    block: u16,
    info: *mut TerrellaMaterialInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        blueprint.blocks().get(block.into())?;
        let MaterialDef { hardness, tool, tier, behaviour, hurts, .. } =
            blueprint.rules().row(block.into()).unwrap_or(MaterialDef::PLAIN);
        let (tool, behaviour) = (tool as u8, behaviour as u8);
        Some(TerrellaMaterialInfo { hardness, tool, tier, behaviour, hurts })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// How a kind of block flows, or `TERRELLA_STATUS_NOT_FOUND` if it does not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_liquid(
    blueprint: *const TerrellaBlueprint,
    block: u16,
    info: *mut TerrellaLiquidInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        let def: LiquidDef = blueprint.rules().row(block.into())?;
        let (full, empty) = (item_code(def.full), item_code(def.empty));
        let hardens_to = block_code(def.hardens_to);
        Some(TerrellaLiquidInfo { hardens_to, full, empty, reach: def.reach })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// How a kind of block grows, or `TERRELLA_STATUS_NOT_FOUND` if it does not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_crop(
    blueprint: *const TerrellaBlueprint,
    block: u16,
    info: *mut TerrellaCropInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        let CropDef { seconds, next, trunk, crown, .. } = blueprint.rules().row(block.into())?;
        let (next, crown) = (next.index() as u16, block_code(crown));
        Some(TerrellaCropInfo { seconds, next, crown, trunk })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// What a kind of item is good for. One without a row is as good as a bare hand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_gear(
    blueprint: *const TerrellaBlueprint,
    item: u16,
    info: *mut TerrellaGearInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        blueprint.items().get(item.into())?;
        let GearDef { tool, tier, speed, uses, damage, food, fuel, .. } =
            blueprint.rules().row(item.into()).unwrap_or(GearDef::PLAIN);
        Some(TerrellaGearInfo { tool: tool as u8, tier, speed, uses, damage, food, fuel })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// One row of the drops, from 0 until it gives `TERRELLA_STATUS_NOT_FOUND`. A block with any such row
/// leaves only these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_drop(
    blueprint: *const TerrellaBlueprint,
    row: u16,
    info: *mut TerrellaDropInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        let def = blueprint.rules().table::<DropDef>().iter().nth(row.into())?;
        Some(TerrellaDropInfo {
            block: block_code(def.block),
            creature: item_code(def.creature),
            item: def.item.0,
            chance: def.chance,
            min_count: def.min_count,
            max_count: def.max_count.max(def.min_count),
        })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// What a furnace makes of a kind of item, or `TERRELLA_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_smelting(
    blueprint: *const TerrellaBlueprint,
    item: u16,
    info: *mut TerrellaSmeltingInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        let SmeltDef { result, seconds, .. } = blueprint.rules().row(item.into())?;
        Some(TerrellaSmeltingInfo { result: result.0, seconds })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// The creature that is named after a kind of item, or `TERRELLA_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_creature(
    blueprint: *const TerrellaBlueprint,
    item: u16,
    info: *mut TerrellaCreatureInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        let CreatureDef { temper, health, speed, height, damage, sight, regrow, dark, .. } =
            blueprint.rules().row(item.into())?;
        let temper = temper as u8;
        Some(TerrellaCreatureInfo { speed, regrow, temper, health, height, damage, sight, dark })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// The row that a block or an item has in a rule table, for the table's own columns. `table` is a
/// `TerrellaTable` from the materials on, other than the drops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_rule_row(
    blueprint: *const TerrellaBlueprint,
    table: u8,
    id: u16,
    row: *mut u16,
) -> TerrellaStatus {
    fn find<T: RuleRow>(rules: Rules<'_>, id: u16) -> Option<usize> {
        rules.table::<T>().iter().position(|row| row.cell(0) == id)
    }
    let find = match one_of(TableName::ALL, table) {
        Ok(TableName::Materials) => find::<MaterialDef>,
        Ok(TableName::Liquids) => find::<LiquidDef>,
        Ok(TableName::Crops) => find::<CropDef>,
        Ok(TableName::Gear) => find::<GearDef>,
        Ok(TableName::Smelting) => find::<SmeltDef>,
        Ok(TableName::Creatures) => find::<CreatureDef>,
        _ => return TerrellaStatus::BadArgument,
    };
    unsafe { look_up(blueprint, row, |blueprint| Some(find(blueprint.rules(), id)? as u16)) }
}
