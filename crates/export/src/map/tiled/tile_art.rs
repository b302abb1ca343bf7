//! Draws the tiles of a Tiled map from a blueprint's colours.

use super::tileset::{AROUND, COLUMNS, SIDES, Surface, Tile};
use crate::map::{
    colour::Colour,
    palette::{Palette, is_tree},
};
use terrella::{BlockShape, Feature, blueprint::Shape};

/// Tiles are designed at this size, and stretched to any other.
pub const DESIGN_PIXELS: usize = 16;
const ROCK: Colour = Colour::new([124.0, 104.0, 84.0]);

/// The picture of a tileset, row by row, as red, green, blue and alpha.
pub fn pixels(palette: &Palette, slots: &[Option<Tile>], [across, down]: [usize; 2]) -> Vec<u8> {
    let (width, height) = (COLUMNS * across, slots.len() / COLUMNS * down);
    let pixels = (0..width * height).flat_map(|pixel| {
        let (x, y) = (pixel % width, pixel / width);
        let within = |at: usize, side: usize| (2 * (at % side) + 1) * DESIGN_PIXELS / (2 * side);
        let tile = slots[y / down * COLUMNS + x / across];
        let colour = tile.and_then(|tile| draw(palette, tile, within(x, across), within(y, down)));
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
        Tile::Fringe(biome, mask) => {
            let reach = 3.2 + ((x * 5 + y * 3) % 4) as f32 * 0.6;
            (gap_pixels(mask, centred) < reach).then(|| palette.biomes[biome.index()].lit(speckle))
        }
        Tile::Cliff(mask) => {
            // Of the four faces, a player sees the southern one.
            let is_face = mask & 1 << 4 != 0 && y >= 11;
            let is_crack = is_face && (x + y / 3).is_multiple_of(4) || y == 15;
            let rock = ROCK.lit(if is_crack {
                -0.9
            } else if is_face {
                speckle * 3.0
            } else {
                -0.4
            });
            (is_face || gap_pixels(mask & SIDES, centred) < 2.0).then_some(rock)
        }
        Tile::Block(id) => {
            let (colour, shape) = palette.blocks[id.index()];
            let is_whole =
                matches!(shape, BlockShape::Cube | BlockShape::Slab | BlockShape::Stairs);
            let half_side = if is_whole { 8.0 } else { 3.0 };
            let inset = half_side - centred[0].abs().max(centred[1].abs());
            (inset > 0.0).then(|| colour.lit(if inset < 1.0 { -0.25 } else { speckle }))
        }
        Tile::Door => {
            let inset = (5.0 - centred[0].abs()).min(7.0 - centred[1].abs());
            let light = if (x, y) == (10, 8) { 0.9 } else { f32::from(inset < 1.0) * -0.9 };
            (inset > 0.0).then(|| palette.bridge.lit(light))
        }
        Tile::Blocked => (x == y || x + y == 15).then_some(palette.pin),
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

/// How far a point, given from the tile's centre, lies from the sides and corners in a mask.
fn gap_pixels(mask: u8, [x, y]: [f32; 2]) -> f32 {
    let along = |at: f32, step: i32| if step == 0 { 0.0 } else { 8.0 - at * step as f32 };
    let marked = AROUND.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 != 0);
    marked.map(|(_, &(east, south))| along(x, east).hypot(along(y, south))).fold(f32::MAX, f32::min)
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
                Shape::Spawn => return (x.hypot(y).round() == 4.0).then_some(wood),
                _ => x.hypot((y - 2.0) * 1.3) < 4.5,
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
