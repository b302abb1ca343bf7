//! A seed and a blueprint, in the form that the generator works with.

use super::salt::{CellSalt, Salt, per};
use super::{coast::coast, space::CELL};
use crate::blueprint::{
    Axis, Blueprint, Growth, ResourceDef, Setting, Span, Table, WHOLE, ZoneDef,
    plan::{Exit, Tile},
    settings::*,
};
use crate::built::{
    HAS_CELLS, HAS_CONTINENT, HAS_COURSES, HAS_FINITE, HAS_HILLS, HAS_IMAGES, HAS_PINS, HAS_PLANET,
    HAS_PROVINCES, HAS_REGIONS, HAS_SLOPES, HAS_STRUCTURES,
};
use crate::fixed::{scale, weight};
use crate::noise::{Fbm, Ratio};
use crate::{EnginePart, Seed, Terrain, hash::Key};

/// One block as a *fine* height, the unit in which ground is shaped.
pub(super) const BLOCK: i32 = 128;

/// The values of the settings up to the world's size, padded to whole words. The later ones are read
/// from the blueprint, so that a world without them has no memory to spare for them.
pub(super) type SettingValues = [u16; (Setting::WorldDepth as usize + 1).next_multiple_of(2)];

// Fields are in order of use: on Thumb, reaching past the first 124 bytes takes extra code.
#[repr(C)]
pub(super) struct Params<'a> {
    settings: &'a SettingValues,
    /// The fine height of the sea; 0 in a world without one.
    pub sea: i32,
    /// A block in cell space.
    pub block_width: i32,
    pub landform: Landform,
    pub moisture_from: MoistureFrom,
    pub patch_from: PatchFrom,
    /// Whether nothing depends on the ground around a chunk but the few trees that stand there.
    /// Then only the chunk's own ground is laid, and columns do not note that they touch water.
    pub is_lean: bool,
    has_pins: bool,
    has_images: bool,
    /// Whether the blueprint has structures, and whether its towns are built of those.
    has_places: bool,
    has_houses: bool,
    /// Whether any biome raises or lowers its ground.
    pub has_lift: bool,
    /// The fine lift of the land that no bounded zone covers.
    pub rest_lift: i32,
    /// The greatest share of wide trees in any biome.
    pub densest_wood: i32,
    /// The fine height at which the zones' height is 0.
    height_zero: i32,
    /// How much the zones' height grows with each fine unit, in 4096ths of a ten-thousandth.
    per_height: i32,
    /// The land noise's value at the coast.
    pub coast: i32,
    pub blueprint: Blueprint<'a>,
    /// These tables are kept at hand, without names, for the inner loops.
    pub growth: Table<'a, Growth>,
    pub resources: Table<'a, ResourceDef<'a>>,
    /// These four are sampled at blocks.
    pub land_noise: Fbm,
    pub ranges: Fbm,
    pub drift: Fbm,
    pub patch: Fbm,
    /// These are sampled at nodes, every fourth column.
    pub detail: Fbm,
    pub warp: [Fbm; 2],
    pub moisture: Fbm,
    pub temperature: Fbm,
    pub cells: Key,
    pub objects: Key,
    pub trees: Key,
    pub seed: Seed,
}

impl<'a> Params<'a> {
    #[inline(never)]
    pub fn new(seed: Seed, blueprint: Blueprint<'a>, settings: &'a mut SettingValues) -> Self {
        use Setting as S;
        for &setting in Setting::ALL {
            if let Some(value) = settings.get_mut(setting as usize) {
                *value = blueprint.setting(setting) as u16;
            }
        }
        if blueprint.is_planet() {
            adopt_planet(settings);
        }
        let get = |setting: Setting| i32::from(settings[setting as usize]);
        let (size, landform) = (get(S::CellSize), Landform::of(get(S::Landform)));
        let land_blocks = get(S::LandCells) * size;
        let land = match landform {
            Landform::Hills if HAS_HILLS => {
                Salt::Land.value_noise(seed, per(get(S::HillFrequency), WHOLE), get(S::Octaves))
            }
            _ => Salt::Land.simplex_noise(seed, land_blocks, get(S::Octaves)),
        };
        let persistence = weight(get(S::Persistence));
        let climate = |salt: Salt| {
            salt.value_noise(seed, per(4 * get(S::ClimateFrequency), WHOLE), get(S::ClimateOctaves))
        };
        let warp = |salt: Salt| salt.value_noise(seed, per(20, 9 * size), 3);
        let is_rest = |zone: &ZoneDef| zone.terrain == Terrain::Land && zone.is_the_rest();
        let rest = if HAS_HILLS { blueprint.zones().iter().find(is_rest) } else { None };
        let from_sea = HeightFrom::of(get(S::HeightFrom)) == HeightFrom::Sea;
        let height_zero = get(if from_sea { S::WaterLevel } else { S::Base }) * BLOCK;
        let (mut densest_wood, growth) = (0, blueprint.growth());
        growth.iter().for_each(|row| densest_wood = densest_wood.max(row.wide_share.into()));
        let has_sea = Bodies::of(get(S::Bodies)) != Bodies::None;
        Self {
            seed,
            blueprint,
            growth,
            resources: blueprint.resources().unnamed(),
            landform,
            moisture_from: MoistureFrom::of(get(S::MoistureFrom)),
            patch_from: PatchFrom::of(get(S::PatchFrom)),
            is_lean: HAS_HILLS
                && landform == Landform::Hills
                && get(S::CaveShare) == 0
                && !uses_graph(&blueprint)
                && blueprint.control_images().is_empty()
                && get(S::WorldWidth) == 0
                && blueprint
                    .zones()
                    .iter()
                    .all(|zone| zone.spans[Axis::Height as usize] == Span::ANY),
            has_pins: HAS_PINS && !blueprint.pins().is_empty(),
            has_images: HAS_IMAGES && !blueprint.control_images().is_empty(),
            has_places: blueprint.has_places(),
            has_houses: blueprint.has_places() && blueprint.places().has_houses(),
            has_lift: HAS_HILLS && blueprint.biomes().unnamed().iter().any(|biome| biome.lift != 0),
            rest_lift: rest
                .and_then(|zone| blueprint.biome(zone.biome))
                .map_or(0, |biome| i32::from(biome.lift) * BLOCK),
            densest_wood,
            sea: if has_sea { get(S::WaterLevel) * BLOCK } else { 0 },
            height_zero,
            per_height: (WHOLE << 12)
                / ((get(S::Base) + get(S::Relief)) * BLOCK - height_zero).max(BLOCK),
            coast: if HAS_COURSES {
                coast(get(S::OceanShare), get(S::Octaves), persistence)
            } else {
                0
            },
            block_width: CELL / size,
            land_noise: land.persistence(Ratio(persistence as u16)),
            ranges: Salt::Ranges
                .simplex_noise(seed, get(S::RangeCells) * size, 3)
                .persistence(Ratio::new(7, 16))
                .ridged(),
            drift: Salt::Drift.simplex_noise(seed, 4 * land_blocks, 1),
            patch: Salt::Patch.simplex_noise(seed, get(S::PatchCells) * size, 1),
            detail: Salt::Detail.detail_noise(seed),
            warp: if HAS_COURSES {
                [warp(Salt::WarpX), warp(Salt::WarpZ)]
            } else {
                [Fbm::UNUSED; 2]
            },
            moisture: climate(Salt::Moisture),
            temperature: climate(Salt::Temperature),
            cells: Salt::Cells.key(seed),
            objects: Salt::Objects.key(seed),
            trees: Salt::Trees.key(seed),
            settings,
        }
    }

    #[inline]
    pub fn get(&self, setting: Setting) -> i32 {
        self.settings[setting as usize].into()
    }

    #[inline]
    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) != 0
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        HAS_FINITE && self.is_on(Setting::WorldWidth)
    }

    /// Whether this is the landform. Like the next five, it tells the compiler what is left out.
    #[inline(always)]
    pub fn is(&self, landform: Landform) -> bool {
        let is_built = match landform {
            Landform::Hills => HAS_HILLS,
            Landform::Continent => HAS_CONTINENT,
            Landform::Cells => HAS_CELLS,
            Landform::Provinces => HAS_PROVINCES,
            Landform::Regions => HAS_REGIONS,
            Landform::Planet => HAS_PLANET,
        };
        is_built && self.landform == landform
    }

    #[inline(always)]
    pub fn patches_from(&self, source: PatchFrom) -> bool {
        match source {
            PatchFrom::None if !(HAS_PROVINCES || HAS_REGIONS || HAS_SLOPES) => true,
            PatchFrom::Simplex if !HAS_PROVINCES => false,
            PatchFrom::Region if !HAS_REGIONS => false,
            PatchFrom::Slope if !HAS_SLOPES => false,
            _ => self.patch_from == source,
        }
    }

    #[inline(always)]
    pub fn has_pins(&self) -> bool {
        HAS_PINS && self.has_pins
    }

    #[inline(always)]
    pub fn has_images(&self) -> bool {
        HAS_IMAGES && self.has_images
    }

    #[inline(always)]
    pub fn has_places(&self) -> bool {
        HAS_STRUCTURES && self.has_places
    }

    #[inline(always)]
    pub fn has_houses(&self) -> bool {
        HAS_STRUCTURES && self.has_houses
    }

    /// Whether the corrections of the second edition apply.
    #[inline]
    pub fn is_second_edition(&self) -> bool {
        self.get(Setting::Edition) >= 2
    }

    /// The plan's tile that holds a block.
    #[inline(never)]
    pub fn tile(&self, x: i32, z: i32) -> Option<Tile<'a>> {
        self.blueprint.plan()?.tile(x, z)
    }

    /// Whether the plan's tile at a block has one of these flags.
    #[inline]
    pub fn is_planned(&self, x: i32, z: i32, flags: u32) -> bool {
        self.has_images() && self.tile(x, z).is_some_and(|tile| tile.has(flags))
    }

    /// One of the plan's exits.
    #[inline(never)]
    pub fn exit(&self, index: usize) -> Option<Exit> {
        self.has_images().then(|| self.blueprint.plan()?.exit(index))?
    }

    /// Whether the town of the pin in this row is the plan's to build.
    #[inline(never)]
    pub fn is_pin_planned(&self, row: usize) -> bool {
        self.has_images() && self.blueprint.plan().is_some_and(|plan| plan.has_built(row))
    }

    /// How many pins there are to look through.
    pub fn pin_count(&self) -> u32 {
        if self.has_pins() { self.blueprint.pins().len() as u32 } else { 0 }
    }

    /// The least fine height of ground that a landmark may stand on.
    pub fn landmark_height(&self) -> i32 {
        self.height_at(self.weight(Setting::LandmarkAbove)).max(self.sea)
    }

    /// A fraction setting as a weight.
    #[inline]
    pub fn weight(&self, setting: Setting) -> i32 {
        weight(self.get(setting))
    }

    /// The fine height at `weight` of the way from the landform's base to its top.
    #[inline]
    pub fn height_at(&self, weight: i32) -> i32 {
        self.get(Setting::Base) * BLOCK + scale(self.get(Setting::Relief) * BLOCK, weight)
    }

    /// The fine height of the landform's top.
    #[inline]
    pub fn top(&self) -> i32 {
        (self.get(Setting::Base) + self.get(Setting::Relief)) * BLOCK
    }

    /// A fine height as the zones count it, in ten-thousandths.
    pub fn height_share(&self, ground: i32) -> i32 {
        // Capped at twice the top, the product fits. Thumb would saturate it by a call.
        let most = 2 * (self.top() - self.height_zero).max(BLOCK);
        (((ground - self.height_zero).max(0).min(most) * self.per_height) >> 12).min(WHOLE - 1)
    }

    /// The least fine height whose [`Self::height_share`] is at least `share`.
    pub fn ground_at_share(&self, share: i32) -> i32 {
        match share {
            ..=0 => i16::MIN.into(),
            WHOLE.. => i16::MAX.into(),
            _ => {
                (self.height_zero + ((share << 12) - 1) / self.per_height + 1).min(i16::MAX.into())
            }
        }
    }

    /// The fine height at which land begins, whether or not there is water beyond.
    #[inline]
    pub fn shore(&self) -> i32 {
        self.get(Setting::WaterLevel) * BLOCK
    }

    #[inline]
    pub fn has_detail(&self) -> bool {
        self.is(Landform::Continent) || self.is(Landform::Provinces)
    }

    /// Whether the nodes take domes or moisture from cells.
    #[inline]
    pub fn has_cells_at_nodes(&self) -> bool {
        self.is(Landform::Cells) || HAS_CELLS && self.moisture_from == MoistureFrom::Cells
    }

    /// Whether each square region has a patch of its own.
    #[inline]
    pub fn has_square_patches(&self) -> bool {
        self.patches_from(PatchFrom::Region)
            || self.patches_from(PatchFrom::Simplex) && self.is(Landform::Regions)
    }

    /// Whether so many columns ask for their Voronoi cell that a job notes those of all.
    #[inline]
    pub fn notes_cells(&self) -> bool {
        self.is(Landform::Provinces)
            || self.patches_from(PatchFrom::Simplex) && !self.is(Landform::Regions)
    }

    /// Keeps a fine height within the blueprint's bounds.
    #[inline]
    pub fn bounded(&self, height: i32) -> i32 {
        height.min(self.get(Setting::Highest) * BLOCK).max(self.get(Setting::Lowest) * BLOCK)
    }

    #[inline]
    pub fn cell_hash(&self, salt: CellSalt, x: i32, z: i32) -> u32 {
        self.cell_hash_towards(salt, 0, x, z)
    }

    #[inline(never)]
    pub fn cell_hash_towards(&self, salt: CellSalt, direction: u8, x: i32, z: i32) -> u32 {
        self.cells.hash3(x, salt as i32 + i32::from(direction), z)
    }
}

/// A planet has a climate of its own, no small seas, and no cells to take patches from.
fn adopt_planet(settings: &mut SettingValues) {
    settings[Setting::Temperature as usize] = 1;
    if settings[Setting::Bodies as usize] == Bodies::BySize as u16 {
        settings[Setting::Bodies as usize] = Bodies::Oceans as u16;
    }
    if settings[Setting::PatchFrom as usize] != PatchFrom::Slope as u16 {
        settings[Setting::PatchFrom as usize] = PatchFrom::None as u16;
    }
}

/// Whether the blueprint's world is built on the graph of sites.
pub(super) fn uses_graph(blueprint: &Blueprint) -> bool {
    HAS_CONTINENT && blueprint.needs(EnginePart::Continent)
}

/// Whether its cells or regions have a number of their own.
pub(super) fn uses_patches(blueprint: &Blueprint) -> bool {
    HAS_REGIONS && blueprint.needs(EnginePart::Regions)
        || HAS_PROVINCES
            && !blueprint.is_planet()
            && PatchFrom::of(blueprint.setting(Setting::PatchFrom)) == PatchFrom::Simplex
}
