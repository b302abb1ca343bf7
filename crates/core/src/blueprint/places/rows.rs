//! The rows of the tables of structures and loot, and the details of pins.

use crate::Face;
use crate::blueprint::ItemId;
use crate::blueprint::rows::named_enum;
use crate::blueprint::table::{Fields, Row};

named_enum! {
    /// Where a structure stands, or which part of a town or dungeon it is.
    #[non_exhaustive]
    Placement {
        /// On dry, even land.
        Wild "wild",
        /// On low land beside still water, which it faces.
        Shore "shore",
        /// On the bed of the sea, wholly covered.
        UnderWater "under_water",
        /// On a top among the mountains.
        Summit "summit",
        /// In the rock, with no way in.
        Underground "underground",
        /// The way into a dungeon, which is made of the pieces that share its name.
        Entrance "entrance",
        /// Only where a pin names it.
        Pin "pin",
        /// In place of the wide trees of the resources that share its name.
        Tree "tree",
        /// Along a town's streets.
        House "house",
        /// Beside a town's crossing: a well or a market.
        Centre "centre",
        /// At a town's edge.
        Field "field",
        /// From a town's shore out into the water. Its front is the end on the land.
        Harbour "harbour",
        /// Repeated around a capital, following the ground.
        Wall "wall",
        /// At a capital's gates and corners.
        Tower "tower",
        /// At each end of a town's main streets.
        Sign "sign",
        /// Stacked from a dungeon's entrance down to its landing.
        Stairs "stairs",
        /// The room at the foot of a dungeon's stairs.
        Landing "landing",
        /// A room or a corridor of a dungeon.
        Room "room",
    }
}

impl Placement {
    /// Whether it is strewn over the world by its spacing.
    #[doc(hidden)]
    pub const fn is_scattered(self) -> bool {
        self as u8 <= Self::Entrance as u8
    }

    /// Whether it is a part of a town.
    #[doc(hidden)]
    pub const fn is_of_town(self) -> bool {
        Self::House as u8 <= self as u8 && self as u8 <= Self::Sign as u8
    }

    /// Whether it is a part of a dungeon.
    #[doc(hidden)]
    pub const fn is_of_dungeon(self) -> bool {
        matches!(self, Self::Entrance | Self::Stairs | Self::Landing | Self::Room)
    }
}

named_enum! {
    /// A side of a model. Each lies a quarter turn clockwise from the one before.
    Side {
        /// +z
        South "south",
        /// −x
        West "west",
        /// −z
        North "north",
        /// +x
        East "east",
    }
}

impl Side {
    /// The side that the lowest two bits count.
    #[inline]
    pub const fn of(bits: u8) -> Self {
        [Self::South, Self::West, Self::North, Self::East][bits as usize & 3]
    }

    /// The side so many quarter turns clockwise.
    #[inline]
    pub const fn turned(self, turns: u8) -> Self {
        Self::of((self as u8).wrapping_add(turns))
    }

    /// The quarter turns that bring it to `other`.
    #[inline]
    pub(crate) const fn turns_to(self, other: Self) -> u8 {
        (other as u8).wrapping_sub(self as u8) & 3
    }

    /// The step `[x, z]` across it.
    #[inline]
    pub const fn step(self) -> [i32; 2] {
        [[0, 1], [-1, 0], [0, -1], [1, 0]][self as usize]
    }

    /// The face of a block on this side.
    pub const fn face(self) -> Face {
        [Face::South, Face::West, Face::North, Face::East][self as usize]
    }
}

named_enum! {
    /// How large a town is.
    TownSize {
        /// A few houses at a crossing, among fields.
        Hamlet "hamlet",
        /// Houses along two streets, 64 blocks long.
        Village "village",
        /// Streets and lanes, 96 blocks across.
        Town "town",
        /// A square of 96 blocks within walls.
        Capital "capital",
    }
}

/// A model with the rule for where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StructureDef<'a> {
    /// The name by which it is found. Rows may share one.
    pub name: &'a str,
    /// The index of its model.
    pub model: u8,
    /// Where it stands.
    pub placement: Placement,
    /// The rows of the biomes that it stands in; none for all.
    pub biomes: &'a [u8],
    /// A scattered structure tries one place in each square of so many blocks.
    pub spacing: u16,
    /// How often a part of a town or dungeon is chosen, beside the others that fit; at least 1.
    pub weight: u8,
    /// The smallest town that has it, if it is a part of one.
    pub least_town: TownSize,
    /// How many of its layers lie below the ground, or for a harbour below the water's surface.
    pub sink: u8,
    /// The loot of the chests that name none themselves.
    pub loot: &'a str,
}

impl<'a> Row<'a> for StructureDef<'a> {
    const BYTES: usize = 20;

    #[inline]
    fn read(fields: &mut Fields<'a>) -> Option<Self> {
        let (placement, _namesake) = (fields.one_of(Placement::ALL)?, fields.u8()?);
        Some(Self {
            placement,
            biomes: fields.pooled()?,
            name: fields.name()?,
            loot: fields.name()?,
            model: fields.u8()?,
            spacing: fields.u16()?,
            weight: fields.u8()?,
            least_town: fields.one_of(TownSize::ALL)?,
            sink: fields.u8()?,
        })
    }
}

/// One chance of a stack in a chest. The rows that share a name are a loot table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LootDef<'a> {
    /// The name of its table.
    pub name: &'a str,
    /// What it gives.
    pub item: ItemId,
    /// The share of chests that hold it, in ten-thousandths.
    pub chance: u16,
    /// The least count, from 1.
    pub min_count: u8,
    /// The greatest, up to a full stack.
    pub max_count: u8,
}

impl<'a> Row<'a> for LootDef<'a> {
    const BYTES: usize = 10;

    fn read(fields: &mut Fields<'a>) -> Option<Self> {
        Some(Self {
            name: fields.name()?,
            item: ItemId(fields.u16()?),
            chance: fields.u16()?,
            min_count: fields.u8()?,
            max_count: fields.u8()?,
        })
    }
}

/// What a pin has besides its name, place and kind.
///
/// It may gain fields, so end a literal with `..PinDetails::PLAIN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PinDetails {
    /// The row of the structure that is built around it.
    pub structure: Option<u8>,
    /// Where that structure's front looks. Without this, it lies as its model does.
    pub facing: Option<Side>,
    /// The size of its town, if it has one.
    pub size: TownSize,
    /// Whether players start here.
    pub is_spawn: bool,
}

impl PinDetails {
    /// The details of a pin that has only a name, a place and a kind.
    pub const PLAIN: Self =
        Self { structure: None, facing: None, size: TownSize::Village, is_spawn: false };
}

impl Row<'_> for PinDetails {
    const BYTES: usize = 4;

    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(Self {
            structure: fields.u8()?.checked_sub(1),
            facing: fields.u8()?.checked_sub(1).map(Side::of),
            size: fields.one_of(TownSize::ALL)?,
            is_spawn: fields.u8()? != 0,
        })
    }
}
