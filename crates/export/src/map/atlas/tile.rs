//! One square of a map, as pixels.

use super::legend::on_ramp;
use crate::{
    area::Area,
    error::{Error, Result},
    map::{
        band::{Band, Row},
        grid::{Detail, Grid, MARGIN},
        layer::Layer,
        paint::Painter,
    },
    world::World,
};
use terrella::{ColumnPos, Terrain, WORLD_LIMIT, blueprint::Blueprint, terrain::Generator};

const MAX_SIDE_PIXELS: u32 = 1_024;
const MAX_STEP: u32 = 1 << 24;

/// Where a tile lies. It may reach past the world's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    /// The x and z of its first pixel.
    corner: [i64; 2],
    step: u32,
    side_pixels: u32,
}

/// A square picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// Its pixels across, and down.
    pub side_pixels: u32,
    /// Red, green, blue and alpha, row by row. Only what lies past the world's edge is transparent.
    pub pixels: Vec<[u8; 4]>,
}

impl Square {
    /// From the x and z of its first pixel, with `step` blocks to each of up to 1,024 pixels a side.
    pub fn new(corner: [i64; 2], step: u32, side_pixels: u32) -> Result<Self> {
        if !(1..=MAX_SIDE_PIXELS).contains(&side_pixels) || !(1..=MAX_STEP).contains(&step) {
            return Err(Error::TileSize { most_pixels: MAX_SIDE_PIXELS, most_step: MAX_STEP });
        }
        // From there, no square reaches the world.
        let far = 2 * i64::from(MAX_STEP * 64) * i64::from(MAX_SIDE_PIXELS);
        Ok(Self { corner: corner.map(|at| at.clamp(-far, far)), step, side_pixels })
    }

    /// The same ground in fewer pixels, each of which is sampled in its middle.
    pub(super) fn coarse(self, blueprint: Blueprint) -> Self {
        // Up close, a sharp tile is cheap, since it takes whole chunks. From afar, each coarse sample
        // has to work out a plate or the rivers of a cell, which many sharp ones share.
        let far_step = if blueprint.is_planet() { 64 } else { 8 };
        let wanted = match self.step {
            ..=2 => 32,
            3..=4 => 16,
            step if step <= far_step => 8,
            step if step <= 2 * far_step => 16,
            _ => 32,
        };
        let factor =
            (1..=wanted).rev().find(|&it| self.side_pixels.is_multiple_of(it)).unwrap_or(1);
        let (step, side_pixels) = (self.step * factor, self.side_pixels / factor);
        Self { corner: self.corner.map(|at| at + i64::from(step / 2)), step, side_pixels }
    }

    /// Its pixels that lie in the world, and how many lie before those, across and down.
    fn within_world(self) -> Option<(Grid, [usize; 2])> {
        let (step, limit) = (i64::from(self.step), i64::from(WORLD_LIMIT));
        let skipped = self.corner.map(|at| ((-limit - at).max(0) + step - 1) / step);
        let [x, z] = [0, 1].map(|axis| self.corner[axis] + skipped[axis] * step);
        let first = ColumnPos::new(x.try_into().ok()?, z.try_into().ok()?).ok()?;
        let ends = self.corner.map(|at| (at + i64::from(self.side_pixels) * step).min(limit + 1));
        let size = [ends[0] - x, ends[1] - z].map(|blocks| blocks.try_into().unwrap_or(0));
        let grid = Grid::new(Area::new(first, size).ok()?, self.step).ok()?;
        Some((grid, skipped.map(|pixels| pixels as usize)))
    }
}

pub(super) fn draw(
    world: &World,
    generator: &mut Generator,
    square: Square,
    layer: Option<Layer>,
    detail: Detail,
) -> Tile {
    let side = square.side_pixels as usize;
    let mut tile = Tile { side_pixels: square.side_pixels, pixels: vec![[0; 4]; side * side] };
    let Some((grid, [left, top])) = square.within_world() else { return tile };
    let grid = Grid { detail, ..grid };
    let band = match detail {
        // Around so few samples, a true margin would cost as much again.
        Detail::Rough => whole_band(world, generator, grid, 0).with_repeated_edge(),
        _ => whole_band(world, generator, grid, MARGIN),
    };

    let painter = Painter::new(world.blueprint, grid);
    for (index, line) in tile.pixels.chunks_mut(side).skip(top).take(band.ready_rows()).enumerate()
    {
        let colours = match layer {
            Some(layer) => layer_row(layer, world.blueprint, &painter, band.row(index)),
            None if detail == Detail::Rough => painter.rough_row(band.row(index)),
            None => painter.row(band.row(index)),
        };
        for (pixel, [red, green, blue]) in line[left..].iter_mut().zip(colours) {
            *pixel = [red, green, blue, u8::MAX];
        }
    }
    tile
}

fn whole_band(world: &World, generator: &mut Generator, grid: Grid, margin: usize) -> Band {
    let mut band = Band::new(world.blueprint, grid, margin);
    let pieces = &mut band.advance(grid.rows as usize + 2 * margin);
    pieces.iter_mut().for_each(|piece| piece.fill(world, generator));
    band
}

/// A ramp is shaded a little and has its shores drawn, so that one finds one's way on it.
fn layer_row(layer: Layer, blueprint: Blueprint, painter: &Painter, row: Row) -> Vec<[u8; 3]> {
    let ramped = row.iter().zip(painter.lights(row)).map(|((index, sample), light)| {
        let is_shore = sample.terrain == Terrain::Ocean
            && [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .iter()
                .any(|&(east, down)| row.at(index + east, down).terrain != Terrain::Ocean);
        let relief = if layer == Layer::Height { 0.7 } else { f32::from(!sample.is_wet) * 0.3 };
        let light = if is_shore && painter.is_sharp() { -0.8 } else { relief * light };
        Some(on_ramp(layer, blueprint, row, index)?.sunlit(light).levels())
    });
    ramped
        .collect::<Option<_>>()
        .unwrap_or_else(|| layer.draw(blueprint, row).as_chunks().0.to_vec())
}
