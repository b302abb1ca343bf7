//! Pictures of one quantity, with exact values and no shading.

use super::{band::Row, sample::Sample};
use terrella::blueprint::Blueprint;

/// One quantity, which a picture can show alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// 16-bit grey, from the bottom of the world to its top.
    Height,
    /// 16-bit grey, from dry to wet.
    Moisture,
    /// 16-bit grey, from cold to hot.
    Temperature,
    /// The biomes' exact colours, fit to paint on.
    Biome,
    /// A colour for each cell or region, with borders.
    Cells,
}

impl Layer {
    pub(super) fn is_grey(self) -> bool {
        matches!(self, Self::Height | Self::Moisture | Self::Temperature)
    }

    /// A row of a PNG. It needs a margin of one.
    pub(super) fn draw(self, blueprint: Blueprint, row: Row) -> Vec<u8> {
        let grey = |level: &dyn Fn(i32) -> u16| {
            row.iter().flat_map(|(index, _)| level(index).to_be_bytes()).collect()
        };
        match self {
            Self::Height => grey(&|index| height_level(blueprint, row.at(index, 0))),
            Self::Moisture => grey(&|index| row.notes(index, 0).moisture),
            Self::Temperature => grey(&|index| row.notes(index, 0).temperature),
            Self::Biome => {
                let colours: Vec<_> = blueprint.biomes().iter().map(|biome| biome.colour).collect();
                row.iter().flat_map(|(_, sample)| colours[sample.biome.index()]).collect()
            }
            Self::Cells => row.iter().flat_map(|(index, _)| cell_colour(row, index)).collect(),
        }
    }
}

/// A sample's height, over the whole range of the type from the bottom of the world to its top.
pub fn height_level(blueprint: Blueprint, sample: &Sample) -> u16 {
    (sample.height_blocks() * (65_536 / blueprint.height().blocks()) as f32) as u16
}

fn cell_colour(row: Row, index: i32) -> [u8; 3] {
    let cell = row.notes(index, 0).cell;
    let Some(id) = cell else { return [128; 3] };
    if row.notes(index + 1, 0).cell != cell || row.notes(index, 1).cell != cell {
        return [48; 3];
    }
    // Neighbouring regions may have neighbouring ids; the golden ratio spreads them.
    let [red, green, blue, ..] = id.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
    [red, green, blue].map(|level| 112 + level / 2)
}
