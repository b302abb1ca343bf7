//! One column of generated terrain, packed into four bytes.

use bytemuck::{Pod, Zeroable};

/// The most columns that a feature spreads from the one it stands on.
pub const FEATURE_REACH: i32 = 2;

/// What covers a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Terrain {
    /// Dry ground.
    #[default]
    Land,
    /// A large body of still water.
    Ocean,
    /// A small body of still water.
    Lake,
    /// Running water.
    River,
}

impl Terrain {
    /// All four, in the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Land, Self::Ocean, Self::Lake, Self::River];

    /// Its name in maps and tables.
    pub const fn name(self) -> &'static str {
        ["land", "ocean", "lake", "river"][self as usize]
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => Self::Land,
            1 => Self::Ocean,
            2 => Self::Lake,
            _ => Self::River,
        }
    }
}

/// A row of a blueprint's biome table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BiomeId(pub u8);

impl BiomeId {
    /// The row.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What stands on a column. `Blueprint::feature_name` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// A road between towns.
    Road,
    /// A road over water.
    Bridge,
    /// The open ground of a town.
    Town,
    /// A part of a house.
    House,
    /// The monument on a summit.
    Landmark,
    /// A part of a structure that is no house. `place_at` says of which.
    Structure,
    /// A row of the blueprint's pins.
    Pin(u8),
    /// A row of the blueprint's resource table.
    Resource(u16),
}

/// Only so many rows at the top of the resource table can live in water.
pub const WET_RESOURCE_ROWS: u16 = 128;

const FIRST_PIN: u32 = 8;
const FIRST_RESOURCE: u32 = 128;

impl Feature {
    #[inline]
    const fn code(self) -> u32 {
        match self {
            Self::Road => 1,
            Self::Bridge => 2,
            Self::Town => 3,
            Self::House => 4,
            Self::Landmark => 5,
            Self::Structure => 6,
            Self::Pin(row) => FIRST_PIN + row as u32,
            Self::Resource(row) => FIRST_RESOURCE + row as u32,
        }
    }

    #[inline]
    const fn from_code(code: u32) -> Option<Self> {
        Some(match code {
            FIRST_RESOURCE.. => Self::Resource((code - FIRST_RESOURCE) as u16),
            FIRST_PIN.. => Self::Pin((code - FIRST_PIN) as u8),
            1 => Self::Road,
            2 => Self::Bridge,
            3 => Self::Town,
            4 => Self::House,
            5 => Self::Landmark,
            6 => Self::Structure,
            _ => return None,
        })
    }
}

/// One (x, z) place as it was generated.
//
// From the lowest bit: height 8, terrain 2, biome 7, and then
//   on land:  feature 11, variant 3, shore 1
//   on water: feature 7, level 8
// Water lies above its bed. So where the two are swapped, the feature is a row of the resources.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Column(u32);

const TERRAIN_SHIFT: u32 = 8;
const BIOME_SHIFT: u32 = 10;
const FEATURE_SHIFT: u32 = 17;
const WATER_SHIFT: u32 = 24;
const VARIANT_SHIFT: u32 = 28;
const SHORE: u32 = 1 << 31;

impl Column {
    pub(crate) const ZERO: Self = Self(0);

    /// The first y above the ground, or above the bed. Features are not counted.
    #[inline]
    pub const fn height(self) -> u8 {
        if self.has_wet_resource() { self.upper_byte() } else { self.0 as u8 }
    }

    #[inline]
    const fn upper_byte(self) -> u8 {
        (self.0 >> WATER_SHIFT) as u8
    }

    #[inline]
    const fn has_wet_resource(self) -> bool {
        !self.is_land() && self.0 as u8 > self.upper_byte()
    }

    /// The first y above the water, unless the column is land.
    #[inline]
    pub const fn water(self) -> Option<u8> {
        if self.is_land() { None } else { Some(self.surface()) }
    }

    /// Whether it is land, ocean, lake or river.
    #[inline]
    pub const fn terrain(self) -> Terrain {
        Terrain::from_bits((self.0 >> TERRAIN_SHIFT) as u8)
    }

    /// Whether no water covers it.
    #[inline]
    pub const fn is_land(self) -> bool {
        self.0 & 3 << TERRAIN_SHIFT == 0
    }

    /// The first y above both ground and water.
    #[inline]
    pub const fn surface(self) -> u8 {
        if self.is_land() || self.has_wet_resource() { self.0 as u8 } else { self.upper_byte() }
    }

    /// Its biome.
    #[inline]
    pub const fn biome(self) -> BiomeId {
        BiomeId((self.0 >> BIOME_SHIFT) as u8 & 0x7f)
    }

    /// What stands on it. A wide tree counts only on the column of its trunk.
    #[inline]
    pub const fn feature(self) -> Option<Feature> {
        let code = self.0 >> FEATURE_SHIFT & self.feature_mask();
        if self.has_wet_resource() {
            Some(Feature::Resource(code as u16))
        } else {
            Feature::from_code(code)
        }
    }

    /// The same column with nothing on it.
    #[inline]
    pub(crate) const fn without_feature(self) -> Self {
        if self.is_land() {
            Self(self.0 & !(self.feature_mask() << FEATURE_SHIFT | 7 << VARIANT_SHIFT))
        } else {
            Self::wet(self.height(), self.surface(), self.terrain(), self.biome())
        }
    }

    /// The packed value, which is the same on every CPU. Useful for hashing.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    const fn feature_mask(self) -> u32 {
        if self.is_land() { 0x7ff } else { 0x7f }
    }

    #[inline]
    pub(crate) const fn land(height: u8, biome: BiomeId, beside_water: bool) -> Self {
        Self(height as u32 | (biome.0 as u32) << BIOME_SHIFT | if beside_water { SHORE } else { 0 })
    }

    #[inline]
    pub(crate) const fn wet(bed: u8, water: u8, terrain: Terrain, biome: BiomeId) -> Self {
        let covered = (terrain as u32) << TERRAIN_SHIFT | (water as u32) << WATER_SHIFT;
        Self(Self::land(bed, biome, false).0 | covered)
    }

    /// Sets the height of a column that has none.
    #[inline]
    pub(crate) const fn with_height(self, height: u8) -> Self {
        Self(self.0 | height as u32)
    }

    /// Puts a feature on an empty column. Water has no room for a variant, and takes a resource only
    /// by [`Self::with_wet_resource`].
    #[inline]
    pub(crate) const fn with_feature(self, feature: Feature, variant: u8) -> Self {
        let variant = if self.is_land() { (variant as u32 & 7) << VARIANT_SHIFT } else { 0 };
        Self(self.0 | feature.code() << FEATURE_SHIFT | variant)
    }

    /// Puts a resource on the empty bed of a column of water. Its row is under [`WET_RESOURCE_ROWS`].
    #[inline]
    pub(crate) const fn with_wet_resource(self, row: u16) -> Self {
        debug_assert!(row < WET_RESOURCE_ROWS && !self.is_land() && self.feature().is_none());
        let swapped = Self::wet(self.surface(), self.height(), self.terrain(), self.biome());
        Self(swapped.0 | (row as u32) << FEATURE_SHIFT)
    }

    /// A resource's size above its least, or the part of a house.
    #[inline]
    pub(crate) const fn variant(self) -> u8 {
        if self.is_land() { (self.0 >> VARIANT_SHIFT) as u8 & 7 } else { 0 }
    }

    /// Whether water covers this column or one of the four beside it.
    #[inline]
    pub(crate) const fn touches_water(self) -> bool {
        !self.is_land() || self.0 & SHORE != 0
    }
}

impl core::fmt::Debug for Column {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Column")
            .field("height", &self.height())
            .field("water", &self.water())
            .field("terrain", &self.terrain())
            .field("biome", &self.biome())
            .field("feature", &self.feature())
            .finish()
    }
}
