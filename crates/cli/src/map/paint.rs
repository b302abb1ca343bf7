//! The colours of a drawn map: biomes under a north-western sun, deep and shallow water, and what
//! grows and was built there.

use super::{sample::Sample, sweep::Row};
use terrella::{
    BlockId, Feature, Terrain,
    blueprint::{Blueprint, Setting, Shape, WHOLE},
    chunk::FEATURE_REACH,
};

/// How far around a pixel the painter looks: a crown, and its shadow.
pub const MARGIN: usize = FEATURE_REACH as usize + 1;

const SUNLIGHT: Colour = Colour([255.0, 250.0, 228.0]);
/// Shade is multiplied in, and lit by a blue sky.
const SHADE: Colour = Colour([0.40, 0.46, 0.60]);
const SHALLOWS: Colour = Colour([150.0, 212.0, 214.0]);
const ROAD_DUST: Colour = Colour([128.0, 88.0, 52.0]);
const PIN: Colour = Colour([214.0, 40.0, 48.0]);

#[derive(Clone, Copy)]
pub struct Colour([f32; 3]);

impl From<[u8; 3]> for Colour {
    fn from(levels: [u8; 3]) -> Self {
        Self(levels.map(f32::from))
    }
}

impl Colour {
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + (other.0[at] - self.0[at]) * share))
    }

    /// Brighter for a `light` up to 1, and darker for one down to −1.
    pub fn lit(self, light: f32) -> Self {
        let shaded = Self(std::array::from_fn(|at| self.0[at] * SHADE.0[at]));
        if light > 0.0 { self.mix(SUNLIGHT, light) } else { self.mix(shaded, -light) }
    }

    pub fn levels(self) -> [u8; 3] {
        self.0.map(|level| (level + 0.5) as u8)
    }
}

/// The colours that a blueprint gives to what a map shows.
pub struct Palette {
    pub biomes: Vec<Colour>,
    /// By terrain: the colour of water whose biome is that of land.
    fluids: [Colour; 4],
    /// By biome and terrain: whether the biome was chosen for such water, and so gives its colour.
    own_waters: Vec<[bool; 4]>,
    pub resources: Vec<(Shape, Colour)>,
    pub road: Colour,
    pub bridge: Colour,
    pub roof: Colour,
    pub landmark: Colour,
    pub pin: Colour,
}

impl Palette {
    pub fn new(blueprint: Blueprint) -> Self {
        let block = |id: Option<BlockId>| {
            Colour::from(id.and_then(|id| blueprint.block(id)).map_or([0; 3], |block| block.colour))
        };
        let setting = |setting| block(BlockId::new(blueprint.setting(setting) as usize));
        let (water, ocean) = (setting(Setting::WaterBlock), setting(Setting::OceanBlock));
        let is_lava =
            blueprint.setting(Setting::WaterBlock) != blueprint.setting(Setting::OceanBlock);
        let mut own_waters = vec![[false; 4]; blueprint.biomes().len()];
        for zone in blueprint.zones().iter() {
            own_waters[zone.biome.index()][zone.terrain as usize] =
                !(is_lava && zone.terrain == Terrain::Ocean);
        }
        let resources = blueprint.resources().iter().map(|row| {
            (row.shape, block(Some(if is_tree(row.shape) { row.crown } else { row.block })))
        });
        Self {
            biomes: blueprint.biomes().iter().map(|biome| biome.colour.into()).collect(),
            fluids: [water, ocean, water, water],
            own_waters,
            resources: resources.collect(),
            road: setting(Setting::RoadBlock).mix(ROAD_DUST, 0.6),
            bridge: setting(Setting::BridgeBlock).mix(ROAD_DUST, 0.3),
            roof: setting(Setting::RoofBlock),
            landmark: setting(Setting::LandmarkBlock),
            pin: PIN,
        }
    }

    pub fn water(&self, sample: &Sample) -> Colour {
        let (biome, terrain) = (sample.biome.index(), sample.terrain as usize);
        if self.own_waters[biome][terrain] { self.biomes[biome] } else { self.fluids[terrain] }
    }

    /// The colour of a kind of water, whatever lies under it.
    pub fn water_of(&self, terrain: Terrain) -> Colour {
        let biome = self.own_waters.iter().position(|own| own[terrain as usize]);
        biome.map_or(self.fluids[terrain as usize], |biome| self.biomes[biome])
    }
}

pub fn is_tree(shape: Shape) -> bool {
    shape.is_wide() || shape == Shape::SlimTree
}

pub struct Painter {
    palette: Palette,
    /// By biome: its colour from so far away that trees are only a tint.
    distant_biomes: Vec<Colour>,
    step: u32,
    /// Turns the difference in height across two samples into a slope to shade.
    steepness: f32,
}

impl Painter {
    pub fn new(blueprint: Blueprint, step: u32) -> Self {
        let palette = Palette::new(blueprint);
        let mut distant_biomes = palette.biomes.clone();
        for (row, &(shape, crown)) in blueprint.resources().iter().zip(&palette.resources) {
            let columns = if shape.is_wide() { 9.0 } else { f32::from(is_tree(shape)) * 0.6 };
            let cover = columns * f32::from(row.share) / WHOLE as f32;
            for (biome, colour) in distant_biomes.iter_mut().enumerate() {
                if row.biome.is_none_or(|own| own.index() == biome) {
                    *colour = colour.mix(crown, cover);
                }
            }
        }
        // Slopes flatten with distance, so a zoomed-out map exaggerates them, as an atlas does.
        let steepness = 1.1 / (step as f32).powf(0.72);
        Self { palette, distant_biomes, step, steepness }
    }

    pub fn row(&self, row: Row) -> Vec<[u8; 3]> {
        let mut colours: Vec<Colour> =
            row.iter().map(|(index, _)| self.surface(row, index)).collect();
        if self.step == 1 {
            self.add_trees(row, &mut colours);
        }
        self.add_markers(row, &mut colours);
        colours.into_iter().map(Colour::levels).collect()
    }

    /// From −1, facing away from the sun, to 1, facing it.
    fn light(&self, row: Row, index: i32) -> f32 {
        let level = row.at(index, 0).water.is_none();
        // A bank is lit down to the water's surface, not to its bed.
        let height = |east, down| {
            let sample = row.at(index + east, down);
            sample.water.filter(|_| level).map_or(sample.fine_height, f32::from)
        };
        let diagonal = height(1, 1) - height(-1, -1);
        let sides = height(1, 0) - height(-1, 0) + height(0, 1) - height(0, -1);
        let slope = (diagonal + sides) * 0.5 * self.steepness;
        slope / (1.0 + slope * slope).sqrt()
    }

    fn surface(&self, row: Row, index: i32) -> Colour {
        let (sample, palette) = (row.at(index, 0), &self.palette);
        let light = self.light(row, index);
        let sunlit =
            |colour: Colour| colour.lit(if light > 0.0 { light * 0.5 } else { light * 0.8 });
        let beside =
            [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(east, down)| row.at(index + east, down));
        if let Some(top) = sample.built_top {
            return Colour::from(top).lit(light * 0.25);
        }
        let ground = if self.step == 1 { &palette.biomes } else { &self.distant_biomes };
        let ground = ground[sample.biome.index()];
        let is_house = |sample: &Sample| sample.feature == Some(Feature::House);
        let colour = match (sample.feature, sample.water) {
            (Some(Feature::House), _) if is_house(beside[1]) && is_house(beside[3]) => {
                return palette.roof.lit(0.12);
            }
            (Some(Feature::House), _) => return palette.roof.lit(-0.4),
            (Some(Feature::Bridge), _) => return palette.bridge,
            (Some(Feature::Road), _) => ground.mix(palette.road, 0.85),
            (_, Some(level)) => {
                let shore = beside.iter().filter(|other| other.water.is_none()).count();
                return self.water(sample, f32::from(level) - sample.fine_height, shore, light);
            }
            (Some(Feature::Town), _) if self.step == 1 => ground.mix(palette.road, 0.3),
            (Some(Feature::Town), _) => ground.mix(palette.roof, 0.7),
            (Some(Feature::Resource(resource)), _) if self.step == 1 => {
                match palette.resources[usize::from(resource)] {
                    (Shape::Object, colour) => ground.mix(colour, 0.4),
                    (Shape::SlimTree, colour) => ground.mix(colour.lit(-0.3), 0.7),
                    _ => ground,
                }
            }
            _ => ground,
        };
        // A thin dark rim sets the land off from the water, and houses from the ground.
        let rim = beside.iter().filter(|other| other.water.is_some()).count().min(2) as f32 * 0.1;
        let shadow = if self.step == 1 && is_house(row.at(index - 1, -1)) { 0.4 } else { 0.0 };
        sunlit(colour).lit(-rim - shadow)
    }

    fn water(&self, sample: &Sample, depth_blocks: f32, shore: usize, light: f32) -> Colour {
        let own = self.palette.water(sample);
        let [red, _, blue] = own.0;
        let shallows = if blue > red { SHALLOWS } else { own.lit(0.4) };
        let depth_blocks = depth_blocks.max(0.0);
        let clear = 1.0 / (1.0 + depth_blocks * (0.25 + 0.05 * depth_blocks));
        // A river is mostly shallows, and would fade into pale land.
        let clear = clear * if sample.terrain == Terrain::River { 0.35 } else { 0.75 };
        let dark = 0.45 * depth_blocks * depth_blocks / (150.0 + depth_blocks * depth_blocks);
        let surf = if sample.terrain == Terrain::Ocean { 0.12 * shore.min(2) as f32 } else { 0.0 };
        own.mix(shallows, clear).lit(-dark).lit(light * 0.08).lit(surf)
    }

    /// Calls `visit` with each feature within the margin, its index and its rows to the south.
    fn near(row: Row, width: usize, mut visit: impl FnMut(Feature, i32, i32)) {
        let margin = MARGIN as i32;
        for down in -margin..=margin {
            for index in -margin..width as i32 + margin {
                if let Some(feature) = row.at(index, down).feature {
                    visit(feature, index, down);
                }
            }
        }
    }

    fn add_trees(&self, row: Row, colours: &mut [Colour]) {
        let mut crowns: Vec<Option<(f32, Colour)>> = vec![None; colours.len()];
        let mut shadows = vec![0f32; colours.len()];
        Self::near(row, colours.len(), |feature, trunk, down| {
            let Feature::Resource(resource) = feature else { return };
            let (shape, colour) = self.palette.resources[usize::from(resource)];
            if !shape.is_wide() {
                return;
            }
            let radius = if shape == Shape::ConeTree { 1.9 } else { 2.3 };
            let cover = |east: f32, south: f32| (radius - east.hypot(south)).clamp(0.0, 1.0);
            for index in (trunk - 2).max(0)..(trunk + 4).min(colours.len() as i32) {
                let (east, south, index) = ((index - trunk) as f32, -down as f32, index as usize);
                shadows[index] = shadows[index].max(cover(east - 1.0, south - 1.0));
                if cover(east, south) > crowns[index].map_or(0.0, |(cover, _)| cover) {
                    crowns[index] =
                        Some((cover(east, south), colour.lit(0.08 - 0.1 * (east + south))));
                }
            }
        });
        for (index, sample) in row.iter().filter(|(_, sample)| sample.built_top.is_none()) {
            let colour = &mut colours[index as usize];
            *colour = colour.lit(-0.22 * shadows[index as usize]);
            if let Some((cover, crown)) = crowns[index as usize] {
                let light = if sample.water.is_none() { self.light(row, index) } else { 0.0 };
                *colour = colour.mix(crown.lit(light * 0.4), 0.6 * cover);
            }
        }
    }

    /// Pins and landmarks are too small to find at their true size.
    fn add_markers(&self, row: Row, colours: &mut [Colour]) {
        let mut marks: Vec<Option<(i32, Colour)>> = vec![None; colours.len()];
        Self::near(row, colours.len(), |feature, centre, down| {
            let (colour, radius) = match feature {
                Feature::Pin(_) => (self.palette.pin, 3),
                Feature::Landmark if self.step <= 2 => (self.palette.landmark, 1),
                _ => return,
            };
            for index in (centre - radius).max(0)..(centre + radius + 1).min(marks.len() as i32) {
                let inset = radius - (index - centre).abs() - down.abs();
                let mark = &mut marks[index as usize];
                if inset > mark.map_or(-1, |(inset, _)| inset) {
                    *mark = Some((inset, if inset == 0 { SUNLIGHT } else { colour }));
                }
            }
        });
        for (colour, mark) in colours.iter_mut().zip(marks) {
            *colour = mark.map_or(*colour, |(_, mark)| mark);
        }
    }
}
