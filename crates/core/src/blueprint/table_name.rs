//! The names and limits of a blueprint's tables.

/// One of a blueprint's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableName {
    /// Kinds of block.
    Blocks,
    /// Biomes.
    Biomes,
    /// The conditions that choose a biome.
    Zones,
    /// What is scattered over the land.
    Resources,
    /// Kinds of item.
    Items,
    /// Ways to craft.
    Recipes,
    /// Named places.
    Pins,
    /// Control images: eight of the designer's, and a plan.
    Images,
    /// Models with the rules for where they stand.
    Structures,
    /// What chests hold.
    Loot,
    /// How blocks are dug and behave.
    Materials,
    /// The liquids that flow.
    Liquids,
    /// What grows.
    Crops,
    /// Tools, weapons, food and fuel.
    Gear,
    /// What blocks and creatures leave.
    Drops,
    /// What a furnace makes.
    Smelting,
    /// What walks about.
    Creatures,
}

impl TableName {
    /// Every table, in the order of their numbers in a blueprint's bytes.
    pub const ALL: &'static [Self] = &[
        Self::Blocks,
        Self::Biomes,
        Self::Zones,
        Self::Resources,
        Self::Items,
        Self::Recipes,
        Self::Pins,
        Self::Images,
        Self::Structures,
        Self::Loot,
        Self::Materials,
        Self::Liquids,
        Self::Crops,
        Self::Gear,
        Self::Drops,
        Self::Smelting,
        Self::Creatures,
    ];

    /// The rule tables.
    #[doc(hidden)]
    pub const RULES: &'static [Self] = Self::ALL.split_at(Self::Materials as usize).1;

    /// Its name, which is also the stem of its file.
    pub const fn name(self) -> &'static str {
        [
            "blocks",
            "biomes",
            "zones",
            "resources",
            "items",
            "recipes",
            "pins",
            "images",
            "structures",
            "loot",
            "materials",
            "liquids",
            "crops",
            "gear",
            "drops",
            "smelting",
            "creatures",
        ][self as usize]
    }

    /// The most rows that it may have.
    pub const fn max_rows(self) -> usize {
        [
            super::MAX_BLOCKS,
            128,
            512,
            1024,
            2048,
            2048,
            120,
            9,
            255,
            1024,
            2048,
            16,
            256,
            2048,
            2048,
            256,
            256,
        ][self as usize]
    }
}
