//! Draws the tileset of a Tiled map from a blueprint's colours.

use super::palette::{Colour, Palette, is_tree};
use terrella::{BiomeId, Feature, Terrain, blueprint::Shape};

pub const TILE_PIXELS: usize = 16;
pub const COLUMNS: usize = 16;
/// The eight neighbours in the order of a mask's bits, which is also Tiled's: clockwise from north.
pub const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Something that spreads over many tiles, and has a rim where it ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Surface {
    Water(Terrain),
    Road,
    Bridge,
    Roof,
}

impl Surface {
    pub const ALL: [Self; 6] = [
        Self::Water(Terrain::Ocean),
        Self::Water(Terrain::Lake),
        Self::Water(Terrain::River),
        Self::Road,
        Self::Bridge,
        Self::Roof,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Water(terrain) => terrain.name(),
            Self::Road => "road",
            Self::Bridge => "bridge",
            Self::Roof => "house",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tile {
    Ground(BiomeId),
    /// With the mask of the neighbours that continue it, from [`canonical`].
    Transition(Surface, u8),
    Object(Feature),
    /// A column whose top the player has changed.
    Edited,
}

/// A corner counts only between two sides that do, which leaves 47 masks.
pub fn canonical(mask: u8) -> u8 {
    const SIDES: u8 = 0b0101_0101;
    mask & (SIDES | mask.rotate_left(1) & mask.rotate_right(1))
}

/// Every tile, in the order of their ids. It depends on the blueprint alone, so that maps of one
/// world share their ids.
pub fn tiles(palette: &Palette) -> Vec<Tile> {
    let masks = || (0..=u8::MAX).filter(|&mask| canonical(mask) == mask);
    let mut tiles: Vec<Tile> = Surface::ALL
        .into_iter()
        .flat_map(|surface| masks().map(move |mask| Tile::Transition(surface, mask)))
        .collect();
    tiles.extend([Tile::Edited, Tile::Object(Feature::Landmark), Tile::Object(Feature::Pin(0))]);
    tiles.extend((0..palette.biomes.len()).map(|row| Tile::Ground(BiomeId(row as u8))));
    tiles.extend(
        (0..palette.resources.len()).map(|row| Tile::Object(Feature::Resource(row as u16))),
    );
    tiles
}

/// The width and height of the picture.
pub fn size_pixels(tiles: &[Tile]) -> [usize; 2] {
    [COLUMNS, tiles.len().div_ceil(COLUMNS)].map(|tiles| tiles * TILE_PIXELS)
}

/// The picture, row by row, as red, green, blue and alpha.
pub fn pixels(palette: &Palette, tiles: &[Tile]) -> Vec<u8> {
    let [width, height] = size_pixels(tiles);
    let pixels = (0..width * height).flat_map(|pixel| {
        let (x, y) = (pixel % width, pixel / width);
        let tile = tiles.get(y / TILE_PIXELS * COLUMNS + x / TILE_PIXELS);
        let colour = tile.and_then(|&tile| draw(palette, tile, x % TILE_PIXELS, y % TILE_PIXELS));
        colour.map(Colour::levels).map_or([0; 4], |[red, green, blue]| [red, green, blue, 255])
    });
    pixels.collect()
}

/// One pixel of a tile, unless it is transparent.
fn draw(palette: &Palette, tile: Tile, x: usize, y: usize) -> Option<Colour> {
    let speckle = match (x * 7 + y * 13 + x * y) % 23 {
        0 => -0.08,
        11 => 0.1,
        _ => 0.0,
    };
    let centred = [x, y].map(|at| at as f32 - 7.5);
    match tile {
        Tile::Ground(biome) => Some(palette.biomes[biome.index()].lit(speckle)),
        Tile::Edited => Some(palette.road.lit(if x.is_multiple_of(15) || y.is_multiple_of(5) {
            -0.6
        } else {
            0.3
        })),
        Tile::Object(feature) => object(palette, feature, centred),
        Tile::Transition(surface, mask) => {
            let inset =
                inset_pixels(mask, centred, if surface == Surface::Roof { 1.0 } else { 7.0 });
            let is_wave = y % 8 == 3 && (x + y / 8 * 8) % 16 < 4;
            let (colour, rim, texture) = match surface {
                Surface::Water(terrain) => {
                    (palette.water_of(terrain), 0.5, f32::from(is_wave) * 0.12)
                }
                Surface::Road => (palette.road.lit(0.3), -0.25, speckle * 2.0),
                Surface::Bridge => (palette.bridge, -0.6, f32::from(x.is_multiple_of(4)) * -0.3),
                Surface::Roof => (palette.roof, -0.6, f32::from(y.is_multiple_of(4)) * -0.2),
            };
            (inset > 1.0).then(|| colour.lit(if inset < 2.5 { rim } else { texture }))
        }
    }
}

/// How far a point, given from the tile's centre, lies within a surface with rounded corners.
fn inset_pixels(mask: u8, [x, y]: [f32; 2], corner_radius: f32) -> f32 {
    let (east, south) = (x.signum() as i32, y.signum() as i32);
    let continues = |step| {
        AROUND.iter().position(|&other| other == step).is_some_and(|bit| mask >> bit & 1 != 0)
    };
    let (to_side, to_end) = (8.0 - x.abs(), 8.0 - y.abs());
    match (continues((east, 0)), continues((0, south))) {
        (true, true) if continues((east, south)) => f32::MAX,
        (true, true) => to_side.hypot(to_end),
        (true, false) => to_end,
        (false, true) => to_side,
        (false, false) if to_side.max(to_end) > corner_radius => to_side.min(to_end),
        (false, false) => corner_radius - (corner_radius - to_side).hypot(corner_radius - to_end),
    }
}

fn object(palette: &Palette, feature: Feature, [x, y]: [f32; 2]) -> Option<Colour> {
    let wood = palette.bridge.lit(-0.6);
    let round = |colour: Colour| colour.lit(-(x + y) / 24.0);
    let (inside, colour) = match feature {
        Feature::Resource(row) => {
            let (shape, colour) = palette.resources[usize::from(row)];
            let inside = match shape {
                Shape::ConeTree => y < 5.0 && x.abs() < (y + 8.5) / 2.0,
                Shape::FlatTree => x.hypot((y + 4.0) * 2.0) < 7.5,
                Shape::RoundTree | Shape::SlimTree => x.hypot(y + 2.0) < 6.0,
                Shape::Object | Shape::Vein => x.hypot((y - 2.0) * 1.3) < 4.5,
                Shape::Spawn => return (x.hypot(y).round() == 4.0).then_some(wood),
            };
            if !inside && is_tree(shape) && x.abs() < 1.0 && y > -3.0 {
                return Some(wood);
            }
            (inside, colour)
        }
        Feature::Landmark => (x.abs() < ((y + 8.5) / 1.5).min(4.0), palette.landmark),
        _ if x == -3.5 => return Some(wood),
        _ => (x > -3.0 && (y + 3.5).abs() < (7.0 - x) / 2.5, palette.pin),
    };
    inside.then(|| round(colour))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_47_masks_and_a_corner_needs_both_its_sides() {
        assert_eq!((0..=u8::MAX).filter(|&mask| canonical(mask) == mask).count(), 47);
        assert_eq!(canonical(0b1000_0011), 0b0000_0001);
        assert_eq!(canonical(0b1100_0011), 0b1100_0001);
    }
}
