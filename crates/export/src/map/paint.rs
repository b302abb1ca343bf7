//! The colours of a drawn map: biomes under a north-western sun, deep and shallow water, and what
//! grows and was built there.

use super::{
    band::Row,
    colour::Colour,
    grid::{Detail, Grid},
    marks::Marks,
    palette::{Palette, is_tree},
    sample::{FINE, Sample},
};
use crate::power::power;
use terrella::{
    Feature, Terrain,
    blueprint::{Blueprint, Shape, WHOLE},
    terrain::Line,
};

const SHALLOWS: Colour = Colour::new([150.0, 212.0, 214.0]);

pub struct Painter {
    palette: Palette,
    /// By biome: its colour with a tint of its trees, which from afar is all that shows of them.
    grounds: Vec<Colour>,
    marks: Marks,
    step: u32,
    detail: Detail,
    /// Whether it shows a planet from afar, with rivers and roads as lines.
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
        // Slopes flatten with distance, so a zoomed-out map exaggerates them, as an atlas does.
        let steepness = 1.5 / power(step as f32, 0.72);
        Self {
            marks: Marks::new(blueprint, &palette, grid),
            palette,
            grounds,
            step,
            detail: grid.detail,
            draws_lines: blueprint.is_planet() && step > 2 && grid.detail != Detail::Rough,
            steepness,
        }
    }

    pub fn row(&self, row: Row) -> Vec<[u8; 3]> {
        let lights = self.lights(row);
        let mut colours = self.surfaces(row, &lights);
        self.marks.draw(row, &lights, &mut colours);
        colours.iter().map(|colour| colour.levels()).collect()
    }

    /// Whether thin lines would show as such.
    pub fn is_sharp(&self) -> bool {
        self.detail != Detail::Rough
    }

    /// Only land and water, for a picture that will be stretched. It needs a margin of one.
    pub fn rough_row(&self, row: Row) -> Vec<[u8; 3]> {
        let colours = row.iter().zip(self.lights(row)).map(|((_, sample), light)| {
            if sample.is_wet && sample.terrain != Terrain::River {
                self.water(sample, 0, light)
            } else {
                self.grounds[sample.biome.index()].sunlit(light)
            }
        });
        colours.map(Colour::levels).collect()
    }

    /// For each sample from −1, facing away from the sun, to 1, facing it.
    pub fn lights(&self, row: Row) -> Vec<f32> {
        let mut lights = match self.step {
            // Up close, a wider look hides the creases of the lattice that the ground is blended on.
            1 if self.is_sharp() => rises(row, [(1, 1), (2, 0), (0, 2), (2, 2)], 5.0),
            // From afar it shows ranges rather than each of their gullies.
            16.. if self.draws_lines => {
                let near = rises(row, [(1, 1), (1, 0), (0, 1)], 4.0);
                let far = rises(row, [(2, 1), (1, 2), (2, 2)], 7.0);
                near.iter().zip(far).map(|(near, far)| near + far).collect()
            }
            _ => rises(row, [(1, 1), (1, 0), (0, 1)], 2.0),
        };
        for light in &mut lights {
            let slope = *light * self.steepness;
            *light = slope / (1.0 + slope.abs());
        }
        lights
    }

    fn surfaces(&self, row: Row, lights: &[f32]) -> Vec<Colour> {
        let (here, lights) = (row.shifted(0, 0), &lights[..row.width()]);
        let (west, east) = (row.shifted(-1, 0), row.shifted(1, 0));
        let (north, south) = (row.shifted(0, -1), row.shifted(0, 1));
        let north_west = row.shifted(-1, -1);
        let mut colours = vec![Colour::default(); here.len()];
        for index in 0..here.len() {
            let (sample, light) = (&here[index], lights[index]);
            let wet = |samples: &[Sample]| u8::from(samples[index].is_wet);
            let around = Around {
                wet: wet(west) + wet(east) + wet(north) + wet(south),
                east: &east[index],
                south: &south[index],
                north_west: &north_west[index],
            };
            colours[index] = if let Some(top) = sample.built_top {
                Colour::from(top).lit(light * 0.25)
            } else if self.draws_lines && !matches!(sample.terrain, Terrain::Ocean | Terrain::Lake)
            {
                self.with_lines(row, index as i32, light)
            } else {
                self.surface(sample, around, light)
            };
        }
        colours
    }

    #[inline]
    fn surface(&self, sample: &Sample, around: Around, light: f32) -> Colour {
        let (palette, ground) = (&self.palette, self.grounds[sample.biome.index()]);
        let is_house = |sample: &Sample| matches!(sample.feature, Some(Feature::House));
        let colour = match (sample.feature, sample.is_wet) {
            (None, false) if !sample.skips_road => ground,
            (Some(Feature::House), _) if is_house(around.east) && is_house(around.south) => {
                return palette.roof.lit(0.12);
            }
            (Some(Feature::House), _) => return palette.roof.shaded(0.4),
            (Some(Feature::Structure), false) => return palette.road.shaded(0.4),
            (Some(Feature::Bridge), _) => return palette.bridge,
            (Some(Feature::Road), _) => ground.mix(palette.road, 0.85),
            (_, true) => return self.water(sample, 4 - around.wet, light),
            _ if sample.skips_road => ground.mix(palette.road, 0.5),
            (Some(Feature::Town), _) if self.step <= 2 => ground.mix(palette.road, 0.3),
            (Some(Feature::Town), _) => ground.mix(palette.roof, 0.7),
            (Some(Feature::Resource(resource)), _) if self.step == 1 => {
                match palette.resources[usize::from(resource)] {
                    (Shape::Object, colour) => ground.mix(colour, 0.4),
                    (Shape::SlimTree, colour) => ground.mix(colour.shaded(0.3), 0.7),
                    _ => ground,
                }
            }
            _ => ground,
        };
        // A thin dark rim sets the land off from the water, and houses from the ground.
        let rim = f32::from(around.wet.min(2)) * 0.1;
        let shadow = if self.step == 1 && is_house(around.north_west) { 0.4 } else { 0.0 };
        let colour = colour.sunlit(light);
        if rim + shadow > 0.0 { colour.shaded(rim + shadow) } else { colour }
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
        let lines = &row.notes(index, 0).lines;
        // As in an atlas, great rivers stay bold at any scale.
        let river =
            lines.river.map_or(0.0, |river| (f32::from(river.width) / 36.0).clamp(1.6, 8.0));
        ground
            .sunlit(light)
            .mix(palette.road.lit(-0.2), 0.8 * cover(lines.road, 3.0))
            .mix(palette.water_of(Terrain::River), cover(lines.river, river))
            .mix(palette.roof, 0.75 * cover(lines.town, 0.8))
    }

    /// `shore` counts the dry samples beside it.
    #[inline]
    fn water(&self, sample: &Sample, shore: u8, light: f32) -> Colour {
        let (own, depth_blocks) = (self.palette.water(sample), sample.depth_blocks());
        let shallows = if own.is_bluish() { SHALLOWS } else { own.lit(0.4) };
        let clear = 1.0 / (1.0 + depth_blocks * (0.25 + 0.05 * depth_blocks));
        // A river is mostly shallows, and would fade into pale land.
        let clear = clear * if sample.terrain == Terrain::River { 0.35 } else { 0.75 };
        let dark = 0.45 * depth_blocks * depth_blocks / (150.0 + depth_blocks * depth_blocks);
        let colour = own.mix(shallows, clear).shaded(dark).lit(light * 0.08);
        let has_surf = shore > 0 && sample.terrain == Terrain::Ocean;
        if has_surf { colour.lit(0.12 * f32::from(shore.min(2))) } else { colour }
    }
}

/// What a pixel takes from the samples next to its own.
struct Around<'a> {
    /// How many of the four beside it are wet.
    wet: u8,
    east: &'a Sample,
    south: &'a Sample,
    north_west: &'a Sample,
}

/// For each sample, the blocks by which the land rises across it, from the opposite of each offset to
/// that offset. They are added up, and then divided.
fn rises<const N: usize>(row: Row, offsets: [(i32, i32); N], divisor: f32) -> Vec<f32> {
    let here = row.shifted(0, 0);
    let mut pairs = [(here, here); N];
    for (pair, (east, down)) in pairs.iter_mut().zip(offsets) {
        *pair = (row.shifted(east, down), row.shifted(-east, -down));
    }
    let mut rises = vec![0.0; here.len()];
    for (index, (rise, sample)) in rises.iter_mut().zip(here).enumerate() {
        // A bank is lit down to the water's surface, not to its bed.
        let height =
            |other: &Sample| i32::from(if sample.is_wet { other.ground } else { other.surface });
        let mut sum = 0;
        for (ahead, behind) in &pairs {
            sum += height(&ahead[index]) - height(&behind[index]);
        }
        *rise = sum as f32 / (FINE * divisor);
    }
    rises
}
