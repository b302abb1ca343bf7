//! PNG maps.

use super::{
    grid::Grid,
    labels::Labels,
    layer::Layer,
    paint::{self, Painter},
    sweep::{Row, sweep},
};
use crate::world::World;
use anyhow::Result;
use png::{BitDepth, ColorType};
use std::io::Write;

pub fn write(
    world: &World,
    grid: Grid,
    layer: Option<Layer>,
    labels: &Labels,
    out: &mut dyn Write,
) -> Result<()> {
    let mut encoder = png::Encoder::new(out, grid.width, grid.rows);
    let is_grey = layer.is_some_and(Layer::is_grey);
    encoder.set_color(if is_grey { ColorType::Grayscale } else { ColorType::Rgb });
    encoder.set_depth(if is_grey { BitDepth::Sixteen } else { BitDepth::Eight });
    // One core compresses while all the others draw.
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    let mut writer = encoder.write_header()?;
    let mut pixels = writer.stream_writer_with_size(1 << 16)?;
    let painter = Painter::new(world.blueprint, grid);
    let margin = if layer.is_some() { 1 } else { paint::MARGIN };
    let render = |row: Row| match layer {
        Some(layer) => layer.draw(world.blueprint, row),
        None => {
            let mut pixels = painter.row(row);
            labels.draw(row.number, &mut pixels);
            pixels.into_flattened()
        }
    };
    sweep(world, grid, margin, render, |row| Ok(pixels.write_all(&row)?))?;
    pixels.finish()?;
    Ok(writer.finish()?)
}
