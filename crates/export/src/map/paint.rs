//! The colours of a drawn map: biomes under a north-western sun, deep and shallow water, and what
//! grows and was built there.

use super::{
    grid::{Detail, Grid, MARGIN},
    palette::{Colour, Palette, SUNLIGHT, is_tree},
    sample::Sample,
    sweep::Row,
};
use crate::power::power;
use terrella::{
    Feature, Terrain,
    blueprint::{Blueprint, Shape, WHOLE},
    terrain::Line,
};

const SHALLOWS: Colour = Colour([150.0, 212.0, 214.0]);

pub struct Painter {
    palette: Palette,
    /// By biome: its colour with a tint of its trees, which from afar is all that shows of them.
    grounds: Vec<Colour>,
    /// The index and row of each pin.
    pins: Vec<[i64; 2]>,
    step: u32,
    detail: Detail,
    /// Whether the samples know the rivers and roads that pass between them.
    draws_lines: bool,
    /// Turns the difference in height across two samples into a slope to shade.
    steepness: f32,
}

impl Painter {
    pub fn new(blueprint: Blueprint, grid: Grid) -> Self {
        let (palette, step) = (Palette::new(blueprint), grid.step);
        let mut grounds = palette.biomes.clone();
        for (row, &(shape, crown)) in blueprint.resources().iter().zip(&palette.resources) {
            let columns = if shape.is_wide() { 9.0 } else { f32::from(is_tree(shape)) * 0.6 };
            let cover = columns * f32::from(row.share) / WHOLE as f32;
            let cover = if step == 1 { cover * 0.45 } else { cover };
            for (biome, colour) in grounds.iter_mut().enumerate() {
                if row.biome.is_none_or(|own| own.index() == biome) {
                    *colour = colour.mix(crown, cover);
                }
            }
        }
        let sample =
            |at: i32, first: i32| (i64::from(at) - i64::from(first)).div_euclid(step.into());
        let first = grid.area.first;
        let pins =
            blueprint.pins().iter().map(|pin| [sample(pin.x, first.x()), sample(pin.z, first.z())]);
        let pins = pins.collect();
        // Slopes flatten with distance, so a zoomed-out map exaggerates them, as an atlas does.
        let steepness = 1.5 / power(step as f32, 0.72);
        Self {
            palette,
            grounds,
            pins,
            step,
            detail: grid.detail,
            draws_lines: blueprint.is_planet() && step > 2 && grid.detail != Detail::Rough,
            steepness,
        }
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

    /// Whether thin lines would show as such.
    pub fn is_sharp(&self) -> bool {
        self.detail != Detail::Rough
    }

    /// Only land and water, for a picture that will be stretched. It needs a margin of one.
    pub fn rough_row(&self, row: Row) -> Vec<[u8; 3]> {
        let colours = row.iter().map(|(index, sample)| {
            let light = self.light(row, index);
            match sample.water {
                Some(level) if sample.terrain != Terrain::River => {
                    self.water(sample, f32::from(level) - sample.fine_height, 0, light)
                }
                _ => self.grounds[sample.biome.index()].sunlit(light),
            }
        });
        colours.map(Colour::levels).collect()
    }

    /// From −1, facing away from the sun, to 1, facing it.
    pub fn light(&self, row: Row, index: i32) -> f32 {
        let level = row.at(index, 0).water.is_none();
        // A bank is lit down to the water's surface, not to its bed.
        let height = |east, down| {
            let sample = row.at(index + east, down);
            sample.water.filter(|_| level).map_or(sample.fine_height, f32::from)
        };
        let rise = |east: i32, down: i32| height(east, down) - height(-east, -down);
        // Up close, a wider look hides the creases of the lattice that the ground is blended on.
        let across = match self.step {
            1 if self.is_sharp() => (rise(1, 1) + rise(2, 0) + rise(0, 2) + rise(2, 2)) / 5.0,
            // From afar it shows ranges rather than each of their gullies.
            16.. if self.draws_lines => {
                (rise(1, 1) + rise(1, 0) + rise(0, 1)) / 4.0
                    + (rise(2, 1) + rise(1, 2) + rise(2, 2)) / 7.0
            }
            _ => (rise(1, 1) + rise(1, 0) + rise(0, 1)) / 2.0,
        };
        let slope = across * self.steepness;
        slope / (1.0 + slope.abs())
    }

    fn surface(&self, row: Row, index: i32) -> Colour {
        let (sample, palette) = (row.at(index, 0), &self.palette);
        let light = self.light(row, index);
        let beside =
            [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(east, down)| row.at(index + east, down));
        if let Some(top) = sample.built_top {
            return Colour::from(top).lit(light * 0.25);
        }
        let ground = self.grounds[sample.biome.index()];
        if self.draws_lines && !matches!(sample.terrain, Terrain::Ocean | Terrain::Lake) {
            return self.with_lines(row, index, light);
        }
        let is_house = |sample: &Sample| sample.feature == Some(Feature::House);
        let colour = match (sample.feature, sample.water) {
            (Some(Feature::House), _) if is_house(beside[1]) && is_house(beside[3]) => {
                return palette.roof.lit(0.12);
            }
            (Some(Feature::House), _) => return palette.roof.lit(-0.4),
            (Some(Feature::Structure), None) => return palette.road.lit(-0.4),
            (Some(Feature::Bridge), _) => return palette.bridge,
            (Some(Feature::Road), _) => ground.mix(palette.road, 0.85),
            (_, None) if sample.skips_road => ground.mix(palette.road, 0.5),
            (_, Some(level)) => {
                let shore = beside.iter().filter(|other| other.water.is_none()).count();
                return self.water(sample, f32::from(level) - sample.fine_height, shore, light);
            }
            (Some(Feature::Town), _) if self.step <= 2 => ground.mix(palette.road, 0.3),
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
        colour.sunlit(light).lit(-rim - shadow)
    }

    /// Land from afar. A river or road that one sample happens to hit would be a speck, so they are
    /// drawn as lines instead, which are fainter the thinner they are.
    fn with_lines(&self, row: Row, index: i32, light: f32) -> Colour {
        let (sample, palette, step) = (row.at(index, 0), &self.palette, self.step as f32);
        let around = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]
            .map(|(east, down)| row.at(index + east, down));
        // From very far, the samples around are blended in, so that single crags make no grain.
        let mut lands = around.into_iter().filter(|other| other.terrain == Terrain::Land);
        let colour_of = |sample: &Sample| self.grounds[sample.biome.index()];
        let (first, blur) = (colour_of(lands.next().unwrap_or(sample)), (step / 200.0).min(0.2));
        let ground = lands.fold(first, |ground, other| ground.mix(colour_of(other), blur));
        let cover = |line: Option<Line>, boldness: f32| {
            line.map_or(0.0, |line| {
                let [distance, width] =
                    [line.distance, line.width].map(|length| f32::from(length) / 16.0 / step);
                let inside = ((width - 1.0).max(0.0) / 2.0 + 0.95 - distance) / 0.7;
                inside.clamp(0.0, 1.0) * (width * boldness).min(1.0)
            })
        };
        // As in an atlas, great rivers stay bold at any scale.
        let river =
            sample.lines.river.map_or(0.0, |river| (f32::from(river.width) / 36.0).clamp(1.6, 8.0));
        ground
            .sunlit(light)
            .mix(palette.road.lit(-0.2), 0.8 * cover(sample.lines.road, 3.0))
            .mix(palette.water_of(Terrain::River), cover(sample.lines.river, river))
            .mix(palette.roof, 0.75 * cover(sample.lines.town, 0.8))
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
        let mut marks: Vec<Option<(i64, Colour)>> = vec![None; colours.len()];
        let mut diamond = |centre: i64, down: i64, radius: i64, colour| {
            for index in (centre - radius).max(0)..(centre + radius + 1).min(marks.len() as i64) {
                let inset = radius - (index - centre).abs() - down.abs();
                let mark = &mut marks[index as usize];
                if inset > mark.map_or(-1, |(inset, _)| inset) {
                    *mark = Some((inset, if inset == 0 { SUNLIGHT } else { colour }));
                }
            }
        };
        if self.step <= 2 {
            Self::near(row, colours.len(), |feature, centre, down| {
                if feature == Feature::Landmark {
                    diamond(centre.into(), down.into(), 2, self.palette.landmark);
                }
            });
        }
        for &[centre, pin_row] in &self.pins {
            diamond(centre, pin_row - i64::from(row.number), 4, self.palette.pin);
        }
        for (colour, mark) in colours.iter_mut().zip(marks) {
            *colour = mark.map_or(*colour, |(_, mark)| mark);
        }
    }
}
