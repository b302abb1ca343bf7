//! The rows of a blueprint's tables.

use super::WHOLE;
use crate::{BiomeId, BlockId, Terrain};
use bytemuck::{Pod, Zeroable};

macro_rules! named_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name { $($(#[$variant_doc])* $variant,)+ }

        impl $name {
            /// Every value, in the order of their discriminants.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// Their names, in the same order.
            pub const WORDS: &'static [&'static str] = &[$($word),+];

            /// Its name in a blueprint's files.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }
    };
}

pub(super) use named_enum;

/// A row of a blueprint's item table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct ItemId(pub u16);

impl ItemId {
    /// The row.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

named_enum! {
    /// The data that a block keeps beside its id.
    #[non_exhaustive]
    EntityKind {
        /// Nothing.
        None "none",
        /// An inventory.
        Chest "chest",
        /// A line of text.
        Sign "sign",
    }
}

/// A kind of block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockDef<'a> {
    /// The name by which saves know it.
    pub name: &'a str,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// Whether it stops a moving box.
    pub solid: bool,
    /// Whether it hides the faces behind it.
    pub opaque: bool,
    /// Whether it is drawn in the see-through list.
    pub liquid: bool,
    /// The item that digging it gives.
    pub drop: Option<ItemId>,
    /// The data that it keeps.
    pub entity: EntityKind,
}

/// A biome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BiomeDef<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its colour on maps and in biome images.
    pub colour: [u8; 3],
    /// The top block on land.
    pub top: BlockId,
    /// The top block under water.
    pub bed: BlockId,
    /// The block between the top one and the stone.
    pub soil: BlockId,
    /// How many blocks of soil there are.
    pub soil_depth: u8,
    /// Blocks by which its ground lies higher, or for a wet biome lower. Blended across borders.
    pub lift: i8,
}

named_enum! {
    /// A quantity by which a zone chooses columns.
    Axis {
        /// The ground's height, from 0 to 1.
        Height "height",
        /// From 0 to 1.
        Moisture "moisture",
        /// From 0 to 1.
        Temperature "temperature",
        /// The number that a whole cell or region shares.
        Patch "patch",
    }
}

/// The values from `from` up to, but not including, `below`, in ten-thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Span {
    /// The least value inside.
    pub from: i16,
    /// The least value above. No value reaches 1, so 1 leaves this end open.
    pub below: i16,
}

impl Span {
    /// Open at both ends.
    pub const ANY: Self = Self { from: -WHOLE as i16, below: WHOLE as i16 };

    /// Whether the value lies inside.
    #[inline]
    pub const fn contains(self, value: i32) -> bool {
        self.from as i32 <= value && value < self.below as i32
    }
}

/// The conditions under which a column gets a biome.
///
/// The land zones cover every climate exactly once; a zone with no bounds takes what the others
/// leave. Water that no zone of its own terrain covers gets the biome that land would have there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZoneDef {
    /// The biome that it gives.
    pub biome: BiomeId,
    /// The columns that it applies to.
    pub terrain: Terrain,
    /// Its bounds, in the order of [`Axis::ALL`].
    pub spans: [Span; 4],
}

impl ZoneDef {
    /// Whether it has no bounds, and so takes what the others leave.
    pub(crate) fn is_the_rest(&self) -> bool {
        self.spans == [Span::ANY; 4]
    }
}

named_enum! {
    /// How a resource is built.
    #[non_exhaustive]
    Shape {
        /// A pillar of `block` on its own column: a flower, a bush, a rock.
        Object "object",
        /// A trunk of `block` under two of `crown`, on its own column.
        SlimTree "slim_tree",
        /// A trunk with a round crown, five columns wide.
        RoundTree "round_tree",
        /// A trunk with a pointed crown, five columns wide.
        ConeTree "cone_tree",
        /// A trunk with a flat crown, five columns wide.
        FlatTree "flat_tree",
        /// Ore in the stone, two columns wide. It does not show on maps.
        Vein "vein",
        /// A place for the game to spawn an animal. It has no blocks.
        Spawn "spawn",
    }
}

impl Shape {
    /// Whether it spreads beyond its own column. Such trees take at most one column in 16.
    #[inline]
    pub const fn is_wide(self) -> bool {
        matches!(self, Self::RoundTree | Self::ConeTree | Self::FlatTree)
    }
}

/// Something that is scattered over the land. Rows may share a name: oaks and firs are `tree`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResourceDef<'a> {
    /// Its name in a map's `feature` column.
    pub name: &'a str,
    /// Where it occurs; `None` for every biome.
    pub biome: Option<BiomeId>,
    /// The share of columns that hold it, in ten-thousandths.
    pub share: u16,
    /// How it is built.
    pub shape: Shape,
    /// The object, the trunk or the ore.
    pub block: BlockId,
    /// A tree's leaves.
    pub crown: BlockId,
    /// The least height of the object, trunk or vein, in blocks.
    pub min_size: u8,
    /// The greatest; at most 7 more than the least.
    pub max_size: u8,
}

/// A kind of item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemDef<'a> {
    /// The name by which saves know it.
    pub name: &'a str,
    /// How many fit in one slot; at least 1.
    pub stack: u8,
    /// The block that it places.
    pub places: Option<BlockId>,
}

/// A way to craft an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecipeDef {
    /// What it makes.
    pub result: ItemId,
    /// How many; from 1 to a full stack.
    pub count: u8,
    /// Whether the arrangement matters.
    pub shaped: bool,
    /// The ingredients, row by row.
    pub grid: [Option<ItemId>; 9],
}

named_enum! {
    /// What a pin makes of its cell.
    #[non_exhaustive]
    CellKind {
        /// Whatever was generated or painted.
        Keep "keep",
        /// Sea floor.
        Ocean "ocean",
        /// A lake at the height of the land.
        Lake "lake",
        /// Low land.
        Plain "plain",
        /// High land.
        Hill "hill",
        /// A peak.
        Mountain "mountain",
        /// Dry land with a town, which roads lead to.
        Town "town",
    }
}

/// A named feature at a place of the designer's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PinDef<'a> {
    /// Its name in a map's `feature` column.
    pub name: &'a str,
    /// Blocks east of the origin.
    pub x: i32,
    /// Blocks south of the origin.
    pub z: i32,
    /// What it makes of its cell. Of several pins in one cell, the first that has a kind decides.
    pub kind: CellKind,
}

named_enum! {
    /// What a control image's pixels hold.
    #[non_exhaustive]
    ImageKind {
        /// A byte each: height from 0 to 1.
        Height8 "height8",
        /// Two bytes each, the low one first: height from 0 to 1.
        Height16 "height16",
        /// A byte each: 0 leaves the choice, and n is row n − 1 of the biome table.
        Biome "biome",
        /// Three bytes each: a height as in [`Self::Height16`], and its opacity.
        HeightAlpha "height_alpha",
        /// Two bytes each: moisture from 0 to 1, and its opacity.
        Moisture "moisture",
        /// Two bytes each: temperature from 0 to 1, and its opacity.
        Temperature "temperature",
        /// No pixels, but the rivers, roads and towns that were laid out when a folder was built.
        /// It counts only as the last image, and its bytes begin with their length as a `u32`.
        Plan "plan",
    }
}

impl ImageKind {
    /// Whether it paints the ground's height.
    pub const fn is_height(self) -> bool {
        matches!(self, Self::Height8 | Self::Height16 | Self::HeightAlpha)
    }

    /// How many bytes a pixel takes.
    pub const fn pixel_bytes(self) -> usize {
        match self {
            Self::Height8 | Self::Biome | Self::Plan => 1,
            Self::Height16 | Self::Moisture | Self::Temperature => 2,
            Self::HeightAlpha => 3,
        }
    }
}

/// A control image. Later images lie over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageDef<'a> {
    /// What its pixels hold.
    pub kind: ImageKind,
    /// The x of its first pixel's corner.
    pub x: i32,
    /// The z of its first pixel's corner.
    pub z: i32,
    /// Pixels in a row, which runs east.
    pub width: u16,
    /// Rows of pixels.
    pub rows: u16,
    /// Blocks across a pixel, in ten-thousandths: from 0.125 to 1,024.
    pub scale: u32,
    /// How much a height image counts against the generated height, in ten-thousandths.
    pub influence: u16,
    /// Blocks beyond its edge over which it gives way to the endless world.
    pub fade: u16,
    /// Its pixels, row by row.
    pub pixels: &'a [u8],
}

impl ImageDef<'_> {
    /// How many bytes its pixels take.
    pub(crate) const fn pixel_bytes(&self) -> usize {
        match (self.kind, self.pixels.first_chunk()) {
            (ImageKind::Plan, Some(&length)) => u32::from_le_bytes(length) as usize,
            _ => (self.width as usize * self.rows as usize).saturating_mul(self.kind.pixel_bytes()),
        }
    }
}
