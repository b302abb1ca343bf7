//! The colours in which a person sees a layer, and what they stand for.

use crate::map::{
    layer::Layer,
    palette::{Colour, Palette},
    sample::Sample,
};
use terrella::{Terrain, blueprint::Blueprint};

/// A ramp's colours, at even distances from its low end.
type Stops = [[u8; 3]; 5];

const HEIGHT: Stops =
    [[14, 30, 66], [44, 104, 142], [112, 168, 112], [206, 168, 104], [252, 250, 246]];
const TEMPERATURE: Stops =
    [[52, 84, 168], [140, 190, 222], [246, 240, 200], [240, 160, 84], [182, 42, 38]];
const MOISTURE: Stops =
    [[164, 112, 50], [226, 202, 136], [178, 214, 166], [66, 160, 164], [24, 76, 134]];

/// What the colours of a map stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    /// Each colour with its name, which may be empty in a ramp.
    pub swatches: Vec<(String, [u8; 3])>,
    /// Whether the colours blend into each other, at even distances from the lowest value.
    pub is_ramp: bool,
}

impl Legend {
    /// That of a layer, or of the drawn map.
    pub fn of(blueprint: Blueprint<'_>, layer: Option<Layer>) -> Self {
        let ramp = |names: [String; 5], stops: Stops| Self {
            swatches: names.into_iter().zip(stops).collect(),
            is_ramp: true,
        };
        let ends = |low: &str, high: &str| [low, "", "", "", high].map(str::to_owned);
        let biomes = blueprint.biomes().iter().map(|biome| (biome.name.to_owned(), biome.colour));
        let swatches = match layer {
            Some(Layer::Height) => {
                let y = |stop: usize| (stop * blueprint.height().blocks() / 4).to_string();
                return ramp(std::array::from_fn(y), HEIGHT);
            }
            Some(Layer::Temperature) => return ramp(ends("cold", "hot"), TEMPERATURE),
            Some(Layer::Moisture) => return ramp(ends("dry", "wet"), MOISTURE),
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
pub(super) fn on_ramp(layer: Layer, blueprint: Blueprint<'_>, sample: &Sample) -> Option<Colour> {
    let share = |level: u16| f32::from(level) / f32::from(u16::MAX);
    let (stops, share) = match layer {
        Layer::Height => (HEIGHT, sample.fine_height / blueprint.height().blocks() as f32),
        Layer::Temperature => (TEMPERATURE, share(sample.temperature)),
        Layer::Moisture => (MOISTURE, share(sample.moisture)),
        Layer::Biome | Layer::Cells => return None,
    };
    let along = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let below = (along as usize).min(stops.len() - 2);
    Some(Colour::from(stops[below]).mix(stops[below + 1].into(), along - below as f32))
}
