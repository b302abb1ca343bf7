//! The rows of the rule tables.

use super::schema::{RuleColumn, RuleRow, RuleUnit, rule_row};
use crate::BlockId;
use crate::blueprint::{ItemId, TableName, rows::named_enum};

named_enum! {
    /// A kind of tool.
    #[non_exhaustive]
    Tool {
        /// No tool.
        Hand "hand",
        /// For stone and ore.
        Pickaxe "pickaxe",
        /// For wood.
        Axe "axe",
        /// For soil.
        Shovel "shovel",
        /// For creatures and plants.
        Sword "sword",
    }
}

named_enum! {
    /// What a block does by itself.
    #[non_exhaustive]
    Behaviour {
        /// Nothing.
        None "none",
        /// It falls when there is air or liquid under it.
        Falls "falls",
        /// It drops when the block under it goes, or for a torch or a ladder the wall behind it.
        Stands "stands",
        /// Crops grow on it.
        Soil "soil",
        /// Its whole tree goes with it.
        Trunk "trunk",
        /// It is a chest that smelts what it holds, with the fuel that it holds.
        Furnace "furnace",
        /// A survivor cannot dig it.
        Fixed "fixed",
    }
}

named_enum! {
    /// How a creature acts.
    #[non_exhaustive]
    Temper {
        /// It wanders, and flees when it is hit or sees a survivor.
        Animal "animal",
        /// It chases and attacks a survivor whom it sees.
        Hostile "hostile",
        /// It wanders within its town.
        Townsfolk "townsfolk",
    }
}

rule_row! {
    /// How a block is dug, and how it behaves. One without a row is [`MaterialDef::PLAIN`].
    MaterialDef in Materials {
        /// The block.
        block: BlockId = block,
        /// The time to dig it by hand: seconds in a file, and hundredths in code.
        hardness: u16 = number(Hundredths, 0, 60_000, Some(50)),
        /// The kind of tool that digs it faster.
        tool: Tool = word,
        /// The least tier of that tool with which it drops anything; 0 if it always does.
        tier: u8 = number(Integer, 0, 15, Some(0)),
        /// What it does by itself.
        behaviour: Behaviour = word,
        /// The health that it takes each second from whoever is in it or on it.
        hurts: u8 = number(Integer, 0, 100, Some(0)),
    }
}

impl MaterialDef {
    /// Half a second of digging with anything.
    pub const PLAIN: Self = Self {
        block: BlockId::AIR,
        hardness: 50,
        tool: Tool::Hand,
        tier: 0,
        behaviour: Behaviour::None,
        hurts: 0,
    };
}

rule_row! {
    /// A liquid that flows.
    LiquidDef in Liquids {
        /// The liquid.
        block: BlockId = block,
        /// How many blocks it flows outward. It falls any way.
        reach: u8 = number(Integer, 0, 7, Some(7)),
        /// What it becomes where it meets a liquid that does not harden.
        hardens_to: Option<BlockId> = maybe_block,
        /// The item that holds some of it.
        full: Option<ItemId> = maybe_item,
        /// That item when it is empty.
        empty: Option<ItemId> = maybe_item,
    }
}

rule_row! {
    /// One stage of a crop or a sapling. It has to stand on soil.
    CropDef in Crops {
        /// The block of this stage.
        block: BlockId = block,
        /// How long the stage lasts.
        seconds: u16 = number(Integer, 1, 65_535, None),
        /// The block of the next stage, or a tree's trunk.
        next: BlockId = block,
        /// The height of that trunk; 0 for a crop.
        trunk: u8 = number(Integer, 0, 12, Some(0)),
        /// The tree's leaves.
        crown: Option<BlockId> = maybe_block,
    }
}

rule_row! {
    /// What an item is good for. One without a row is [`GearDef::PLAIN`].
    GearDef in Gear {
        /// The item.
        item: ItemId = item,
        /// The kind of tool that it is.
        tool: Tool = word,
        /// The highest tier of block that it gets drops from.
        tier: u8 = number(Integer, 0, 15, Some(0)),
        /// How many times as fast as a hand it digs the blocks of its kind.
        speed: u8 = number(Integer, 1, 100, Some(1)),
        /// The blocks and blows after which it breaks; 0 if it never does.
        uses: u8 = number(Integer, 0, 255, Some(0)),
        /// The health that a blow with it takes.
        damage: u8 = number(Integer, 0, 255, Some(1)),
        /// The food that eating it gives.
        food: u8 = number(Integer, 0, 255, Some(0)),
        /// How many items it smelts in a furnace.
        fuel: u8 = number(Integer, 0, 255, Some(0)),
    }
}

impl GearDef {
    /// The gear of an item without a row, which is as good as a bare hand.
    pub const PLAIN: Self = Self {
        item: ItemId(0),
        tool: Tool::Hand,
        tier: 0,
        speed: 1,
        uses: 0,
        damage: 1,
        food: 0,
        fuel: 0,
    };
}

rule_row! {
    /// Something that a block or a creature may leave. A block with any such row leaves only these.
    DropDef in Drops {
        /// The block that is dug, unless it is a creature.
        block: Option<BlockId> = maybe_block,
        /// The creature that is killed, unless it is a block.
        creature: Option<ItemId> = maybe_item,
        /// What it leaves.
        item: ItemId = item,
        /// How often: from 0 to 1 in a file, and in ten-thousandths in code.
        chance: u16 = number(Fraction, 0, 10_000, Some(10_000)),
        /// The least count.
        min_count: u8 = number(Integer, 1, 255, Some(1)),
        /// The greatest count; 0 if it is always the least.
        max_count: u8 = number(Integer, 0, 255, Some(0)),
    }
}

rule_row! {
    /// What a furnace makes of an item.
    SmeltDef in Smelting {
        /// What goes in.
        item: ItemId = item,
        /// What comes out.
        result: ItemId = item,
        /// How long one takes.
        seconds: u16 = number(Integer, 1, 65_535, Some(5)),
    }
}

rule_row! {
    /// A kind of creature. It comes from the resources and the models' marks of its name, or the dark.
    CreatureDef in Creatures {
        /// Its name, which is also that of an item that sets one free.
        name: ItemId = item,
        /// How it acts.
        temper: Temper = word,
        /// Its health.
        health: u8 = number(Integer, 1, 255, Some(10)),
        /// Blocks a second when it hurries, and half that when it strolls: in hundredths in code.
        speed: u16 = number(Hundredths, 50, 2_000, Some(300)),
        /// The blocks of headroom that it needs.
        height: u8 = number(Integer, 1, 3, Some(1)),
        /// The health that its attack takes, once a second.
        damage: u8 = number(Integer, 0, 255, Some(0)),
        /// From how many blocks it chases a survivor, or flees.
        sight: u8 = number(Integer, 0, 15, Some(0)),
        /// The seconds from its death until its place has another; 0 for never.
        regrow: u16 = number(Integer, 0, 65_535, Some(1_200)),
        /// Its weight among those that appear in the dark; 0 if it does not.
        dark: u8 = number(Integer, 0, 100, Some(0)),
    }
}
