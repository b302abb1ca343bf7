//! The data that defines a kind of world: settings, tables, pins and control images.
//!
//! A [`Blueprint`] reads its bytes in place, so it can stay in ROM. `terrella blueprint build`
//! makes them from a designer's files, and [`Source`] from Rust values.
//!
//! # Bytes
//! Numbers are little-endian. The *definition* is the magic `TRBP`, the CRC-32 of the rest of the
//! definition, a version byte, the number of sections, the end of each as a `u32`, and the
//! sections. The pixels of the control images follow it, and then the structures' models. The
//! definition holds the MD5 of the first and the CRC-32 of the second.
//!
//! Version 1 ends with those twelve sections. In version 2 the definition goes on with the length
//! of its optional sections as a `u32`, and those in the order of their tags: each is its tag as a
//! byte, its length as a `u32`, and its bytes. An empty one is left out, a blueprint without any is
//! written as version 1, and an unknown tag is refused as newer.

mod check;
mod cultures;
mod error;
mod needs;
mod own_columns;
mod places;
mod places_source;
#[doc(hidden)]
pub mod plan;
pub mod presets;
mod rows;
mod rules;
pub(crate) mod settings;
mod source;
mod styles;
mod table;
mod table_name;
mod tagged;
mod writer;

pub use crate::column::WET_RESOURCE_ROWS;
pub use cultures::{
    Culture, MAX_CULTURES, MAX_PATTERN_BYTES, MAX_SYLLABLE_BYTES, MAX_WORD_LIST_BYTES, NameKind,
};
pub use error::{BlueprintError, CultureFault, OwnColumnFault, RowFault, SettingFault};
pub use own_columns::{MAX_OWN_CELL_BYTES, MAX_OWN_COLUMNS, OwnColumn, OwnColumnDef};
pub(crate) use places::Look;
pub use places::{
    LootDef, MAX_BUILDING_SIDE, MAX_MODEL_BYTES, MAX_MODEL_SIDE, MAX_ROOM_SIDE, Model, ModelDef,
    PinDetails, Placement, Places, PlacesDef, Side, StructureDef, TownSize, Voxel, VoxelKind,
};
pub use rows::*;
pub use rules::{
    Behaviour, CreatureDef, CropDef, DropDef, GearDef, LiquidDef, MaterialDef, RuleRow, RuleTable,
    Rules, RulesDef, SmeltDef, Temper, Tool,
};
pub use settings::{Setting, Settings, WHOLE};
pub use source::Source;
pub use styles::{BlockStyle, StyleDef, TextureSide, Textures};
pub use table::Table;
pub(crate) use table::{Growth, Rows};
pub use table_name::TableName;
// For `terrella-author`. Any release may change them.
#[doc(hidden)]
pub use {
    rules::{RuleColumn, RuleUnit},
    settings::{SettingInfo, Unit},
};

use crate::built::{HAS_IMAGES, HAS_PLANET};
use crate::{BiomeId, BlockId, Feature, Terrain, WorldHeight, seed::md5};
use core::marker::PhantomData;

/// The most kinds of block in a blueprint. The other ids are for blocks that only a save knows.
pub const MAX_BLOCKS: usize = 2048;
/// The most bytes in a name.
pub const MAX_NAME_BYTES: usize = 64;
/// The most pixels along a side of a control image.
pub const MAX_IMAGE_SIDE: u16 = 8192;

const MAGIC: [u8; 4] = *b"TRBP";
const PLAIN_VERSION: u8 = 1;
const TAGGED_VERSION: u8 = 2;
const CHECKED_FROM: usize = 8;
const HEADER_BYTES: usize = 10;
const SETTING_BYTES: usize = 5;
const CRC: crc::Crc<u32, crc::NoTable> = crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC);

#[derive(Clone, Copy)]
enum Section {
    Settings,
    Blocks,
    Biomes,
    Growth,
    Zones,
    Resources,
    Items,
    Recipes,
    Pins,
    Images,
    ImageHash,
    Names,
}

const SECTIONS: usize = Section::Names as usize + 1;

/// A checked blueprint. Every one generates a world without a panic.
#[derive(Clone, Copy, Eq)]
pub struct Blueprint<'a> {
    definition: &'a [u8],
    images: &'a [u8],
}

/// A definition has the sums of its pixels and models, which would take a console seconds to compare.
impl PartialEq for Blueprint<'_> {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.definition, other.definition) || self.definition == other.definition
    }
}

impl<'a> Blueprint<'a> {
    /// Checks the bytes of a built blueprint.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, BlueprintError> {
        let parts = bytes.split_at_checked(definition_len(bytes)?);
        let (definition, images) = parts.ok_or(BlueprintError::Damaged)?;
        Self::from_parts(definition, images)
    }

    /// Checks a [`definition`](Self::definition) and the [`images`](Self::images) that it names.
    /// A definition that names none ignores `images`.
    #[inline(never)]
    pub fn from_parts(definition: &'a [u8], images: &'a [u8]) -> Result<Self, BlueprintError> {
        if definition_len(definition)? != definition.len()
            || u32_at(definition, MAGIC.len())
                != definition.get(CHECKED_FROM..).map(|rest| CRC.checksum(rest))
        {
            return Err(BlueprintError::Damaged);
        }
        let mut blueprint = Self { definition, images: &[] };
        blueprint.check_tags()?;
        blueprint.check_parts()?;
        let (hash, (pixels, models)) =
            (blueprint.section(Section::ImageHash), blueprint.split_images(images)?);
        blueprint.images = match hash {
            [] => models,
            _ if HAS_IMAGES && hash == md5(pixels) => images,
            _ => return Err(BlueprintError::WrongImages),
        };
        if HAS_IMAGES {
            // Only now can a plan be seen, which needs a part of its own.
            blueprint.check_parts()?;
        }
        check::blueprint(&blueprint, None)?;
        Ok(blueprint)
    }

    /// Everything but the pixels of the control images and the models. A save keeps a copy of this.
    pub const fn definition(&self) -> &'a [u8] {
        self.definition
    }

    /// The pixels of the control images, and the models; empty if there are neither.
    pub const fn images(&self) -> &'a [u8] {
        self.images
    }

    /// The definition and the images. One after the other, they are what [`parse`](Self::parse) reads.
    pub const fn parts(&self) -> [&'a [u8]; 2] {
        [self.definition, self.images]
    }

    /// The checksum that its definition carries after the magic.
    pub(crate) const fn mark(&self) -> [u8; 4] {
        if let [_, _, _, _, a, b, c, d, ..] = *self.definition { [a, b, c, d] } else { [0; 4] }
    }

    /// The value of a setting.
    pub fn setting(&self, setting: Setting) -> i32 {
        let (entries, _) = self.section(Section::Settings).as_chunks::<SETTING_BYTES>();
        match entries.iter().find(|entry| entry[0] == setting as u8) {
            Some(&[_, value @ ..]) => i32::from_le_bytes(value),
            None => setting.default_value(),
        }
    }

    /// The values of all settings.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::DEFAULT;
        for &setting in Setting::ALL {
            settings.set(setting, self.setting(setting));
        }
        settings
    }

    /// Whether its landform is `planet`, whose regions are thousands of blocks wide.
    pub fn is_planet(&self) -> bool {
        HAS_PLANET && self.setting(Setting::Landform) == settings::Landform::Planet as i32
    }

    /// How many blocks high its world is.
    pub fn height(&self) -> WorldHeight {
        match self.setting(Setting::Height) {
            256 => WorldHeight::H256,
            128 => WorldHeight::H128,
            _ => WorldHeight::H64,
        }
    }

    /// The kinds of block, by [`BlockId`].
    pub fn blocks(&self) -> Table<'a, BlockDef<'a>> {
        self.table(Section::Blocks)
    }

    /// The biomes, by [`BiomeId`].
    pub fn biomes(&self) -> Table<'a, BiomeDef<'a>> {
        self.table(Section::Biomes)
    }

    /// The conditions that choose a biome.
    pub fn zones(&self) -> Table<'a, ZoneDef> {
        self.table(Section::Zones)
    }

    /// What is scattered over the land, by [`Feature::Resource`].
    pub fn resources(&self) -> Table<'a, ResourceDef<'a>> {
        self.table(Section::Resources)
    }

    /// The kinds of item, by [`ItemId`].
    pub fn items(&self) -> Table<'a, ItemDef<'a>> {
        self.table(Section::Items)
    }

    /// The ways to craft.
    pub fn recipes(&self) -> Table<'a, RecipeDef> {
        self.table(Section::Recipes)
    }

    /// The named places, by [`Feature::Pin`].
    pub fn pins(&self) -> Table<'a, PinDef<'a>> {
        self.table(Section::Pins)
    }

    /// The control images.
    pub fn control_images(&self) -> Table<'a, ImageDef<'a>> {
        Table { pool: self.images, ..self.table(Section::Images) }
    }

    pub(crate) fn growth(&self) -> Table<'a, Growth> {
        self.table(Section::Growth)
    }

    /// One kind of block.
    pub fn block(&self, id: BlockId) -> Option<BlockDef<'a>> {
        self.blocks().get(id.index())
    }

    /// One biome.
    pub fn biome(&self, id: BiomeId) -> Option<BiomeDef<'a>> {
        self.biomes().get(id.index())
    }

    /// One kind of item.
    pub fn item(&self, id: ItemId) -> Option<ItemDef<'a>> {
        self.items().get(id.index())
    }

    /// The block of exactly this name.
    pub fn block_id(&self, name: &str) -> Option<BlockId> {
        BlockId::new(self.blocks().iter().position(|block| block.name == name)?)
    }

    /// The biome of exactly this name.
    pub fn biome_id(&self, name: &str) -> Option<BiomeId> {
        self.biomes().iter().position(|biome| biome.name == name).map(|row| BiomeId(row as u8))
    }

    /// The item of exactly this name.
    pub fn item_id(&self, name: &str) -> Option<ItemId> {
        self.items().iter().position(|item| item.name == name).map(|row| ItemId(row as u16))
    }

    /// A feature's name, as maps give it. It is empty for a row that this blueprint lacks.
    pub fn feature_name(&self, feature: Feature) -> &'a str {
        match feature {
            Feature::Road => "road",
            Feature::Bridge => "bridge",
            Feature::Town => "town",
            Feature::House => "house",
            Feature::Landmark => "landmark",
            Feature::Structure => "structure",
            Feature::Pin(row) => self.pins().get(row.into()).map_or("", |pin| pin.name),
            Feature::Resource(row) => self.resources().get(row.into()).map_or("", |row| row.name),
        }
    }

    /// Whether a 2D game may let the player onto a tile or column with this terrain and feature:
    /// anywhere but an impassable ocean.
    pub fn is_passable(&self, terrain: Terrain, feature: Option<Feature>) -> bool {
        terrain != Terrain::Ocean
            || feature == Some(Feature::Bridge)
            || self.setting(Setting::OceanPassable) != 0
    }

    fn table<T>(&self, section: Section) -> Table<'a, T> {
        Table { rows: self.section(section), pool: self.section(Section::Names), row: PhantomData }
    }

    #[inline(never)]
    fn section(&self, section: Section) -> &'a [u8] {
        let end_of =
            |index: usize| u32_at(self.definition, HEADER_BYTES + 4 * index).unwrap_or(0) as usize;
        let start = (section as usize).checked_sub(1).map_or(HEADER_BYTES + 4 * SECTIONS, end_of);
        self.definition.get(start..end_of(section as usize)).unwrap_or(&[])
    }
}

impl core::fmt::Debug for Blueprint<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Blueprint")
            .field("definition_bytes", &self.definition.len())
            .field("checksum", &u32_at(self.definition, MAGIC.len()))
            .finish()
    }
}

fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

fn definition_len(bytes: &[u8]) -> Result<usize, BlueprintError> {
    if !bytes.starts_with(&MAGIC) {
        return Err(BlueprintError::NotABlueprint);
    }
    let len = match bytes.get(CHECKED_FROM..HEADER_BYTES) {
        Some(&[version, _]) if version > TAGGED_VERSION => return Err(BlueprintError::Newer),
        Some(&[_, sections]) if usize::from(sections) != SECTIONS => None,
        Some(&[PLAIN_VERSION, _]) => fixed_len(bytes),
        Some(&[TAGGED_VERSION, _]) => {
            fixed_len(bytes).and_then(|len| (u32_at(bytes, len)? as usize).checked_add(len + 4))
        }
        _ => None,
    };
    len.ok_or(BlueprintError::Damaged)
}

/// Where the sections that every blueprint has end.
fn fixed_len(bytes: &[u8]) -> Option<usize> {
    u32_at(bytes, HEADER_BYTES + 4 * (SECTIONS - 1)).map(|end| end as usize)
}
