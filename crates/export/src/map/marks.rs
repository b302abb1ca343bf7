//! What a drawn map shows over more than its own column: the crowns of trees, pins and landmarks.

use super::{
    band::Row,
    colour::{Colour, SUNLIGHT},
    grid::{Grid, MARGIN},
    palette::Palette,
    piece::Standing,
};
use terrella::{
    Feature,
    blueprint::{Blueprint, Shape},
};
use wide::f32x8;

const REACH: i32 = MARGIN as i32;

/// The pixels of a row that a tree is drawn on at once, from [`MARGIN`] west of its trunk.
const DAB: usize = 8;

/// What a tree draws on one row.
#[derive(Clone, Copy)]
struct Dab {
    covers: f32x8,
    shadows: f32x8,
    /// The place of each pixel's colour in [`Marks::crowns`].
    crowns: f32x8,
}

pub struct Marks {
    /// By resource, and by the trunk's row from the north of the margin. Only wide trees have any.
    dabs: Vec<Vec<Dab>>,
    crowns: Vec<Colour>,
    /// The index and row of each pin.
    pins: Vec<[i64; 2]>,
    step: u32,
    pin: Colour,
    landmark: Colour,
}

impl Marks {
    pub fn new(blueprint: Blueprint, palette: &Palette, Grid { area, step, .. }: Grid) -> Self {
        let sample =
            |at: i32, first: i32| (i64::from(at) - i64::from(first)).div_euclid(step.into());
        let first = area.first;
        let pins =
            blueprint.pins().iter().map(|pin| [sample(pin.x, first.x()), sample(pin.z, first.z())]);
        let mut crowns = Vec::new();
        let mut tree = |&(shape, colour): &(Shape, Colour)| {
            let rows = (-REACH..=REACH).filter(|_| step == 1 && shape.is_wide());
            rows.map(|down| Dab::new(shape, colour, -down, &mut crowns)).collect()
        };
        Self {
            dabs: palette.resources.iter().map(&mut tree).collect(),
            crowns,
            pins: pins.collect(),
            step,
            pin: palette.pin,
            landmark: palette.landmark,
        }
    }

    /// Draws over a row, whose slopes have these `lights`.
    pub fn draw(&self, row: Row, lights: &[f32], colours: &mut [Colour]) {
        if self.step == 1 {
            self.add_trees(row, lights, colours);
        }
        self.add_markers(row, colours);
    }

    fn add_trees(&self, row: Row, lights: &[f32], colours: &mut [Colour]) {
        // A trunk in the margin draws as far again beyond it.
        let [mut covers, mut shadows, mut crowns] =
            [(); 3].map(|()| vec![0f32; colours.len() + 2 * MARGIN + DAB]);
        for down in -REACH..=REACH {
            for &Standing { index, feature } in row.features(down).iter().flatten() {
                let Feature::Resource(resource) = feature else { continue };
                let dab = &self.dabs[usize::from(resource)][(down + REACH) as usize];
                let first = (index + REACH) as usize;
                // The crown that covers most of a pixel gives its colour.
                let covers_more = dab.covers.simd_gt(load(&covers[first..]));
                blend(&mut covers[first..], covers_more, dab.covers);
                blend(&mut crowns[first..], covers_more, dab.crowns);
                let is_darker = dab.shadows.simd_gt(load(&shadows[first..]));
                blend(&mut shadows[first..], is_darker, dab.shadows);
            }
        }
        let [covers, shadows, crowns] =
            [&covers, &shadows, &crowns].map(|all| &all[2 * MARGIN..][..colours.len()]);
        let samples = row.shifted(0, 0);
        for (index, colour) in colours.iter_mut().enumerate() {
            if shadows[index] + covers[index] > 0.0 && samples[index].built_top.is_none() {
                let light = if samples[index].is_wet { 0.0 } else { lights[index] };
                let crown = self.crowns[crowns[index] as u32 as usize].lit(light * 0.4);
                *colour = colour.shaded(0.22 * shadows[index]).mix(crown, 0.6 * covers[index]);
            }
        }
    }

    /// Pins and landmarks are too small to find at their true size.
    fn add_markers(&self, row: Row, colours: &mut [Colour]) {
        // How far inside a marker each pixel lies. Most rows have none, and leave it empty.
        let mut insets = Vec::new();
        let mut diamond = |centre: i64, down: i64, radius: i64, colour| {
            let radius = radius - down.abs();
            for index in (centre - radius).max(0)..(centre + radius + 1).min(colours.len() as i64) {
                let (inset, index) = (radius - (index - centre).abs(), index as usize);
                insets.resize(colours.len(), -1);
                if inset > insets[index] {
                    insets[index] = inset;
                    colours[index] = if inset == 0 { SUNLIGHT } else { colour };
                }
            }
        };
        for down in (-2..=2).filter(|_| self.step <= 2) {
            for standing in row.features(down).iter().flatten() {
                if matches!(standing.feature, Feature::Landmark) {
                    diamond(standing.index.into(), down.into(), 2, self.landmark);
                }
            }
        }
        for &[centre, pin_row] in &self.pins {
            diamond(centre, pin_row - i64::from(row.number), 4, self.pin);
        }
    }
}

impl Dab {
    /// That of the row which lies so far to the south of the trunk. Its colours go to `crowns`.
    fn new(shape: Shape, colour: Colour, south: i32, crowns: &mut Vec<Colour>) -> Self {
        let radius = if shape == Shape::ConeTree { 1.9 } else { 2.3 };
        let cover =
            |east: i32, south: i32| (radius - (east as f32).hypot(south as f32)).clamp(0.0, 1.0);
        let easts: [i32; DAB] = std::array::from_fn(|pixel| pixel as i32 - REACH);
        let first = crowns.len() as i32 + REACH;
        crowns.extend(easts.map(|east| colour.lit(0.08 - 0.1 * (east + south) as f32)));
        Self {
            covers: easts.map(|east| cover(east, south)).into(),
            shadows: easts.map(|east| cover(east - 1, south - 1)).into(),
            crowns: easts.map(|east| (first + east) as f32).into(),
        }
    }
}

#[inline]
fn load(values: &[f32]) -> f32x8 {
    f32x8::from_array(*values.first_chunk().expect("the row is padded"))
}

/// Replaces the first values where `mask` is set.
#[inline]
fn blend(values: &mut [f32], mask: f32x8, new: f32x8) {
    let blended: f32x8 = mask.select(new, load(values));
    values[..DAB].copy_from_slice(&blended.to_array());
}
