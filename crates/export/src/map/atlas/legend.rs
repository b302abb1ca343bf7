//! The colours in which a person sees a layer, and what they stand for.

use crate::map::{band::Row, colour::Colour, layer::Layer, palette::Palette};
use terrella::{
    Terrain,
    blueprint::{Blueprint, Setting},
};

/// A ramp's colours, at even distances from its low end.
type Stops = [[u8; 3]; 5];

const DEPTHS: [[u8; 3]; 2] = [[14, 30, 66], [96, 160, 200]];
const HEIGHTS: Stops =
    [[84, 150, 96], [190, 198, 124], [200, 152, 92], [150, 120, 108], [252, 250, 246]];
/// The legend of heights has so many steps, so that the shore shows in it.
const HEIGHT_STEPS: usize = 32;
const TEMPERATURE: Stops =
    [[52, 84, 168], [140, 190, 222], [246, 240, 200], [240, 160, 84], [182, 42, 38]];
const MOISTURE: Stops =
    [[164, 112, 50], [226, 202, 136], [178, 214, 166], [66, 160, 164], [24, 76, 134]];

/// What the colours of a map stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Legend {
    /// Each colour with its name, which may be empty in a ramp.
    pub swatches: Vec<(String, [u8; 3])>,
    /// Whether the colours blend into each other, at even distances from the lowest value.
    pub is_ramp: bool,
}

impl Legend {
    /// That of a layer, or of the drawn map.
    pub fn of(blueprint: Blueprint<'_>, layer: Option<Layer>) -> Self {
        let ramp = |low: &str, high: &str, stops: Stops| Self {
            swatches: [low, "", "", "", high].map(str::to_owned).into_iter().zip(stops).collect(),
            is_ramp: true,
        };
        let biomes = blueprint.biomes().iter().map(|biome| (biome.name.to_owned(), biome.colour));
        let swatches = match layer {
            Some(Layer::Height) => {
                let swatches = (0..=HEIGHT_STEPS).map(|step| {
                    let y = step * blueprint.height().blocks() / HEIGHT_STEPS;
                    let name = step.is_multiple_of(HEIGHT_STEPS / 4).then(|| y.to_string());
                    (name.unwrap_or_default(), of_height(blueprint, y as f32).levels())
                });
                return Self { swatches: swatches.collect(), is_ramp: true };
            }
            Some(Layer::Temperature) => return ramp("cold", "hot", TEMPERATURE),
            Some(Layer::Moisture) => return ramp("dry", "wet", MOISTURE),
            Some(Layer::Cells) => Vec::new(),
            Some(Layer::Biome) => biomes.collect(),
            None => {
                let palette = Palette::new(blueprint);
                let waters = [Terrain::Ocean, Terrain::Lake, Terrain::River]
                    .map(|terrain| (terrain.name(), palette.water_of(terrain)));
                let built = [("road", palette.road), ("town", palette.roof)];
                let mut swatches = Vec::from_iter(biomes);
                for (name, colour) in waters.into_iter().chain(built) {
                    if swatches.iter().all(|(known, _)| known != name) {
                        swatches.push((name.to_owned(), colour.levels()));
                    }
                }
                swatches
            }
        };
        Self { swatches, is_ramp: false }
    }
}

/// A sample's colour on the ramp of a layer, if that has one.
pub(super) fn on_ramp(
    layer: Layer,
    blueprint: Blueprint<'_>,
    row: Row,
    index: i32,
) -> Option<Colour> {
    let share = |level: u16| f32::from(level) / f32::from(u16::MAX);
    match layer {
        Layer::Height => Some(of_height(blueprint, row.at(index, 0).height_blocks())),
        Layer::Temperature => Some(blend(&TEMPERATURE, share(row.notes(index, 0).temperature))),
        Layer::Moisture => Some(blend(&MOISTURE, share(row.notes(index, 0).moisture))),
        Layer::Biome | Layer::Cells => None,
    }
}

/// Blue below the level of the sea, and from green to white above it.
fn of_height(blueprint: Blueprint<'_>, y: f32) -> Colour {
    let (sea, top) =
        (blueprint.setting(Setting::WaterLevel) as f32, blueprint.height().blocks() as f32);
    if y < sea {
        blend(&DEPTHS, y / sea)
    } else {
        blend(&HEIGHTS, (y - sea) / (top - sea).max(1.0))
    }
}

fn blend(stops: &[[u8; 3]], share: f32) -> Colour {
    let along = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let below = (along as usize).min(stops.len() - 2);
    Colour::from(stops[below]).mix(stops[below + 1].into(), along - below as f32)
}
