//! What a drawn map shows over more than its own column: the crowns of trees, pins and landmarks.

use super::{
    band::{Row, Standing},
    colour::{Colour, SUNLIGHT},
    grid::{Grid, MARGIN},
    palette::Palette,
};
use terrella::{
    Feature,
    blueprint::{Blueprint, Shape},
};

const REACH: i32 = MARGIN as i32;

/// What a tree does to one pixel near its trunk.
#[derive(Clone, Copy)]
struct Dab {
    east: i32,
    cover: f32,
    shadow: f32,
    colour: Colour,
}

/// What the trees around do to one pixel. The crown that covers most of it gives its colour.
#[derive(Clone, Copy, Default)]
struct Canopy<'m> {
    cover: f32,
    shadow: f32,
    crown: Option<&'m Colour>,
}

pub struct Marks {
    /// By resource, and by the trunk's row from the north of the margin. Only wide trees have any.
    trees: Vec<[Vec<Dab>; 2 * MARGIN + 1]>,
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
        let tree = |&(shape, colour): &(Shape, Colour)| {
            std::array::from_fn(|row| dabs(shape, colour, REACH - row as i32))
        };
        Self {
            trees: palette.resources.iter().filter(|_| step == 1).map(tree).collect(),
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
        let mut canopies = vec![Canopy::default(); colours.len()];
        for down in -REACH..=REACH {
            row.features(down).for_each(|Standing { index, feature }| {
                let Feature::Resource(resource) = feature else { return };
                for dab in &self.trees[usize::from(resource)][(down + REACH) as usize] {
                    if let Some(canopy) = canopies.get_mut((index + dab.east) as usize) {
                        canopy.shadow =
                            if dab.shadow > canopy.shadow { dab.shadow } else { canopy.shadow };
                        if dab.cover > canopy.cover {
                            (canopy.cover, canopy.crown) = (dab.cover, Some(&dab.colour));
                        }
                    }
                }
            });
        }
        let pixels = colours.iter_mut().zip(lights).zip(row.shifted(0, 0));
        for (((colour, &light), sample), canopy) in pixels.zip(&canopies) {
            if canopy.shadow + canopy.cover > 0.0 && sample.built_top.is_none() {
                *colour = colour.shaded(0.22 * canopy.shadow);
                if let Some(crown) = canopy.crown {
                    let light = if sample.is_wet { 0.0 } else { light };
                    *colour = colour.mix(crown.lit(light * 0.4), 0.6 * canopy.cover);
                }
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
            let landmarks = row.features(down).filter(|it| it.feature == Feature::Landmark);
            landmarks.for_each(|it| diamond(it.index.into(), down.into(), 2, self.landmark));
        }
        for &[centre, pin_row] in &self.pins {
            diamond(centre, pin_row - i64::from(row.number), 4, self.pin);
        }
    }
}

/// What a resource draws on the row that lies so far to the south of it.
fn dabs(shape: Shape, colour: Colour, south: i32) -> Vec<Dab> {
    let radius = if shape == Shape::ConeTree { 1.9 } else { 2.3 };
    let cover =
        |east: i32, south: i32| (radius - (east as f32).hypot(south as f32)).clamp(0.0, 1.0);
    let dab = |east: i32| Dab {
        east,
        cover: cover(east, south),
        shadow: cover(east - 1, south - 1),
        colour: colour.lit(0.08 - 0.1 * (east + south) as f32),
    };
    (-REACH..=REACH)
        .map(dab)
        .filter(|dab| shape.is_wide() && dab.cover + dab.shadow > 0.0)
        .collect()
}
