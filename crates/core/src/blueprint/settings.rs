//! The single values of a blueprint: landform, water, climate and features.
//!
//! A blueprint's bytes list only the settings that differ from their defaults, by number. So a
//! number and its default never change; a better generator arrives as a new setting.

pub use crate::fixed::WHOLE;

/// What a setting's number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A whole number: blocks, cells or a count.
    Integer,
    /// Ten-thousandths: [`WHOLE`] is 1.
    Fraction,
    /// 0 for off, 1 for on.
    Switch,
    /// The index of one of these words.
    Choice(&'static [&'static str]),
    /// A row of the block table.
    Block,
}

/// How a setting is written in `blueprint.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SettingInfo {
    /// Its TOML table. It is empty for a key at the top of the file.
    pub section: &'static str,
    /// Its key there.
    pub key: &'static str,
    /// What its number means.
    pub unit: Unit,
    /// One line for the designer.
    pub doc: &'static str,
}

macro_rules! choices {
    ($($name:ident { $($variant:ident $word:literal),+ })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($variant),+ }

        impl $name {
            const UNIT: Unit = Unit::Choice(&[$($word),+]);
            const LAST: i32 = [$(Self::$variant),+].len() as i32 - 1;

            pub(crate) fn of(value: i32) -> Self {
                const ALL: &[$name] = &[$($name::$variant),+];
                ALL[value.clamp(0, Self::LAST) as usize]
            }
        }
    )+};
}

choices! {
    Landform { Continent "continent", Hills "hills", Cells "cells", Provinces "provinces", Regions "regions", Planet "planet" }
    Scatter { Jittered "jittered", Poisson "poisson" }
    Kernel { Mean "mean", Weighted "weighted" }
    Bodies { BySize "by_size", Lakes "lakes", Oceans "oceans", None "none" }
    MoistureFrom { Water "water", Noise "noise", Cells "cells", None "none" }
    PatchFrom { None "none", Simplex "simplex", Region "region", Slope "slope" }
    HeightFrom { Sea "sea", Base "base" }
}

macro_rules! settings {
    ($($section:literal { $($name:ident = $number:literal, $key:literal, $unit:expr, $least:expr, $most:expr, $default:expr, $doc:literal;)+ })+) => {
        /// One value of a blueprint. The discriminant is its number in the bytes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Setting { $($(#[doc = $doc] $name = $number,)+)+ }

        impl Setting {
            /// Every setting, section by section.
            pub const ALL: &'static [Self] = &[$($(Self::$name,)+)+];

            /// How it is written for a designer.
            #[doc(hidden)]
            pub const fn info(self) -> SettingInfo {
                use Unit::*;
                match self {
                    $($(Self::$name => SettingInfo { section: $section, key: $key, unit: $unit, doc: $doc },)+)+
                }
            }

            /// Its least value, its greatest and its default.
            const fn numbers(self) -> [u16; 3] {
                match self { $($(Self::$name => [$least as u16, $most as u16, $default as u16],)+)+ }
            }

            pub(super) const fn is_block(self) -> bool {
                use Unit::*;
                match self { $($(Self::$name => const { matches!($unit, Block) },)+)+ }
            }
        }
    };
}

const MAX_WORLD_SIDE: i32 = 60_000;
const LAST_BLOCK: i32 = super::MAX_BLOCKS as i32 - 1;

settings! {
    "" {
        Edition = 66, "edition", Integer, 1, 2, 1, "Which corrections to the generator apply. Raising it changes the terrain.";
    }
    "world" {
        Height = 0, "height", Integer, 64, 256, 64, "Blocks from the bottom of the world to its top: 64, 128 or 256.";
        StoneBlock = 1, "stone_block", Block, 0, LAST_BLOCK, 0, "The block under every biome's soil.";
        WorldWidth = 67, "size", Integer, 0, MAX_WORLD_SIDE, 0, "Blocks across a finite world and from north to south, around 0, 0. Beyond them lies open sea.";
        WorldDepth = 68, "size", Integer, 0, MAX_WORLD_SIDE, 0, "The second number of a finite world's size. Both are 0 in an endless world.";
    }
    "landform" {
        Landform = 2, "kind", Landform::UNIT, 0, Landform::LAST, 0, "The shape of the land.";
        Base = 3, "base", Integer, 0, 255, 4, "The y of height 0, which is also black in a height image.";
        Relief = 4, "relief", Integer, 1, 255, 52, "Blocks from height 0 to height 1, which is white in a height image.";
        Lowest = 5, "lowest", Integer, 1, 254, 1, "No ground is lower than this y.";
        Highest = 6, "highest", Integer, 2, 255, 60, "No ground is higher than this y.";
        CellSize = 7, "cell_size", Integer, 4, 256, 32, "Blocks across a cell or region. Land, rivers and towns scale with it.";
        Scatter = 8, "sites", Scatter::UNIT, 0, Scatter::LAST, 0, "How the cells' sites are scattered.";
        Jitter = 9, "jitter", Fraction, 0, 8_000, 6_500, "How much of its square a jittered site may wander over.";
        Warp = 10, "warp", Fraction, 0, WHOLE, WHOLE, "How much noise bends coasts, rivers and borders.";
        OceanShare = 11, "ocean_share", Fraction, 0, WHOLE, 3_600, "About how much is ocean, for continent, planet, provinces and regions.";
        LandCells = 12, "land_cells", Integer, 4, 512, 40, "Cells from one landmass to the next, for continent, planet and provinces.";
        Octaves = 13, "octaves", Integer, 1, 6, 4, "Layers of ever finer noise, for continent, planet and hills.";
        Persistence = 14, "persistence", Fraction, 1_000, 9_000, 5_000, "The strength of each layer against the one before.";
        Mountains = 15, "mountains", Fraction, 0, WHOLE, 7_000, "The height of the mountain ranges of a continent or planet.";
        RangeCells = 16, "range_cells", Integer, 4, 512, 48, "Cells from one mountain range to the next.";
        Roughness = 17, "roughness", Fraction, 0, WHOLE, WHOLE, "The strength of small hills and crags, for continent, planet and provinces.";
        HillFrequency = 18, "hill_frequency", Fraction, 1, 2_500, 200, "Hills per block, for hills.";
        LakeShare = 19, "lake_share", Fraction, 0, 2_500, 800, "About how much is lake, for provinces.";
        Volcanoes = 69, "volcanoes", Fraction, 0, WHOLE, 3_000, "How many volcanoes a planet has. Most stand where plates meet.";
    }
    "cells" {
        CoarseCells = 20, "coarse_cells", Integer, 2, 64, 9, "Cells across one of the coarse cells that heights lean on.";
        Lean = 21, "lean", Fraction, 0, WHOLE, 9_200, "How much a cell's height follows the coarse cells.";
        OceanBelow = 22, "ocean_below", Fraction, 0, WHOLE, 2_000, "A cell below this height is ocean, and its height is halved.";
        PlainBelow = 23, "plain_below", Fraction, 0, WHOLE, 5_000, "A cell below this height is a plain.";
        HillBelow = 24, "hill_below", Fraction, 0, WHOLE, 8_000, "A cell below this height is a hill; the rest are mountains.";
        SmoothingRounds = 25, "smoothing_rounds", Integer, 0, 3, 3, "Rounds of smoothing on every fourth column.";
        Kernel = 26, "kernel", Kernel::UNIT, 0, Kernel::LAST, 0, "The 3 x 3 mean, or weights of 0.2 (centre), 0.15 (sides) and 0.05 (corners).";
        PeakLift = 27, "peak_lift", Fraction, 0, 5_000, 600, "How far mountain centres are raised after smoothing.";
        Dome = 28, "dome", Fraction, 0, 5_000, 800, "The height of a cell's dome, as a share of its height above the water.";
        DomeVariation = 29, "dome_variation", Fraction, 0, WHOLE, 1_000, "Each dome is scaled by 1 plus or minus up to this much.";
    }
    "water" {
        Bodies = 30, "bodies", Bodies::UNIT, 0, Bodies::LAST, 0, "Whether still water is lake or ocean by its size, all one kind, or absent.";
        WaterLevel = 31, "level", Integer, 2, 255, 18, "The first y above the sea.";
        LakeCells = 32, "lake_cells", Integer, 0, 24, 12, "A body of at most this many cells is a lake.";
        Rivers = 33, "rivers", Switch, 0, 1, 1, "Whether rain gathers into rivers.";
        SpringShare = 34, "spring_share", Fraction, 0, WHOLE, 400, "The share of high cells where a river starts; thrice that near the sea. Wide basins gather one anyway.";
        SpringAbove = 65, "spring_above", Fraction, 0, WHOLE, 1_400, "How high a spring lies at least, from 0 at the sea to 1 at the top.";
        RiverWidth = 35, "river_width", Integer, 4, 32, 8, "Blocks across the widest rivers.";
        OceanPassable = 36, "ocean_passable", Switch, 0, 1, 1, "Whether a 2D game may let the player onto the ocean.";
        WaterBlock = 37, "water_block", Block, 0, LAST_BLOCK, 0, "The block that fills lakes and rivers.";
        OceanBlock = 38, "ocean_block", Block, 0, LAST_BLOCK, 0, "The block that fills the ocean, such as water or lava.";
    }
    "climate" {
        HeightFrom = 39, "height_from", HeightFrom::UNIT, 0, HeightFrom::LAST, 0, "Where the zones' height is 0: at the sea or at the landform's base.";
        MoistureFrom = 40, "moisture", MoistureFrom::UNIT, 0, MoistureFrom::LAST, 0, "Where moisture comes from: nearby rivers and lakes, noise, or cells of its own.";
        MoistureFalloff = 41, "moisture_falloff", Fraction, 0, WHOLE, 8_000, "The moisture that is left one cell farther from water.";
        MoistureCells = 42, "moisture_cells", Integer, 1, 64, 3, "Cells across one moisture cell.";
        Temperature = 43, "temperature", Switch, 0, 1, 0, "Whether temperature follows noise; otherwise it is 0.5.";
        ClimateFrequency = 44, "frequency", Fraction, 1, 300, 50, "Swings per block of the noise for temperature and moisture.";
        ClimateOctaves = 45, "octaves", Integer, 1, 4, 3, "Layers of that noise.";
        PatchFrom = 46, "patch", PatchFrom::UNIT, 0, PatchFrom::LAST, 0, "A number for a whole cell: Simplex noise at its site (-1 to 1) or a region's weight (0 to 1). Or each column's slope, where 0.5 is a block up for each one along.";
        PatchCells = 47, "patch_cells", Integer, 2, 256, 16, "Cells from one swing of that Simplex noise to the next.";
        Latitude = 70, "latitude", Fraction, 0, WHOLE, 4_400, "Where 0, 0 lies on a planet, from 0 at the equator to 1 at the north pole.";
        PoleBlocks = 71, "pole_blocks", Integer, 512, 60_000, 16_000, "Blocks from a planet's equator to its pole. Beyond the pole it grows warmer again.";
        Rainfall = 72, "rainfall", Fraction, 0, WHOLE, 5_000, "How wet a planet is on the whole.";
    }
    "towns" {
        Towns = 48, "enabled", Switch, 0, 1, 1, "Whether towns are built.";
        DistrictCells = 49, "district_cells", Integer, 4, 8, 7, "Cells across a district, which holds at most one town.";
        TownShare = 50, "share", Fraction, 0, WHOLE, 9_000, "The share of districts that look for a place to build.";
        TownRadius = 51, "radius", Integer, 4, 48, 19, "Blocks from a town's centre to its edge; at most 0.6 of a cell.";
        TownSlope = 52, "slope", Integer, 0, 64, 4, "The most blocks that neighbouring cells may lie above or below a town.";
        Roads = 53, "roads", Switch, 0, 1, 1, "Whether roads join the towns of neighbouring districts.";
        RoadLevelling = 54, "road_levelling", Fraction, 0, WHOLE, 6_000, "How much a road evens out the ground.";
        RoadBlock = 55, "road_block", Block, 0, LAST_BLOCK, 0, "The surface of roads and towns.";
        BridgeBlock = 56, "bridge_block", Block, 0, LAST_BLOCK, 0, "The deck of bridges.";
        WallBlock = 57, "wall_block", Block, 0, LAST_BLOCK, 0, "The walls of houses.";
        RoofBlock = 58, "roof_block", Block, 0, LAST_BLOCK, 0, "The roofs of houses.";
    }
    "landmarks" {
        Landmarks = 59, "enabled", Switch, 0, 1, 1, "Whether a landmark crowns each summit.";
        LandmarkAbove = 60, "above", Fraction, 0, WHOLE, 7_200, "The height from which a cell counts as a mountain.";
        LandmarkBlock = 61, "block", Block, 0, LAST_BLOCK, 0, "The block that landmarks are built of.";
    }
    "caves" {
        CaveShare = 62, "share", Fraction, 0, 5_000, 2_400, "About how many columns have a tunnel under them; 0 for no caves.";
        CaveSpacing = 63, "spacing", Integer, 16, 512, 44, "Blocks from one bend of a tunnel to the next.";
        CaveRoof = 64, "roof", Integer, 1, 32, 3, "The least ground between a cave and the surface.";
        LavaLevel = 73, "lava_level", Integer, 0, 255, 0, "The first y above the lava that fills the deepest caves; 0 for none.";
        LavaBlock = 74, "lava_block", Block, 0, LAST_BLOCK, 0, "The block of that lava. It may be left out while there is none.";
    }
    "survival" {
        DaySeconds = 75, "day", Integer, 0, 60_000, 1_200, "Seconds from one sunrise to the next; 0 for a day without end.";
        Health = 76, "health", Integer, 1, 255, 20, "A survivor's full health, and full food.";
        HungerSeconds = 77, "hunger", Integer, 0, 10_000, 30, "Seconds in which a survivor loses one point of food; 0 for no hunger.";
        BreathSeconds = 78, "breath", Integer, 1, 60, 10, "Seconds that a survivor can stay under water unharmed.";
        SafeFall = 79, "safe_fall", Integer, 0, 255, 3, "Blocks that a survivor can fall unharmed. Each further one takes a point of health.";
    }
}

impl Setting {
    /// Its least and greatest values.
    pub const fn range(self) -> core::ops::RangeInclusive<i32> {
        self.numbers()[0] as i32..=self.numbers()[1] as i32
    }

    /// Its value in a blueprint that does not mention it.
    pub const fn default_value(self) -> i32 {
        self.numbers()[2] as i32
    }
}

/// A value for every setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings([i32; Setting::ALL.len()]);

impl Settings {
    /// Every setting at its default.
    pub const DEFAULT: Self = {
        let mut values = [0; Setting::ALL.len()];
        let mut index = 0;
        while index < values.len() {
            values[Setting::ALL[index] as usize] = Setting::ALL[index].default_value();
            index += 1;
        }
        Self(values)
    };

    /// One value.
    pub const fn get(&self, setting: Setting) -> i32 {
        self.0[setting as usize]
    }

    /// Changes one value. It is checked when the blueprint is parsed.
    pub const fn set(&mut self, setting: Setting, value: i32) {
        self.0[setting as usize] = value;
    }

    /// The same settings with these changed.
    pub const fn with(mut self, changes: &[(Setting, i32)]) -> Self {
        let mut index = 0;
        while index < changes.len() {
            self.set(changes[index].0, changes[index].1);
            index += 1;
        }
        self
    }
}
