//! PNG maps.

#[cfg(feature = "lettering")]
use super::labels::Labels;
use super::{
    band::Row,
    grid::{Grid, MARGIN},
    layer::Layer,
    paint::Painter,
    sweep::sweep,
};
use crate::{error::Result, job::Job, world::World};
use png::{BitDepth, ColorType, DeflateCompression, Filter};
use std::{
    cell::RefCell,
    io::{self, Write},
};
use terrella::blueprint::{Setting, presets};

/// In a larger map at a step of 1, looking for repeats would take a third of the time. Shaded ground
/// has so few that the file is little larger without.
const MOST_SEARCHED_PIXELS: u64 = 1 << 20;

/// A drawn map, or the exact values of one layer.
pub fn write_png(
    world: &World,
    grid: Grid,
    layer: Option<Layer>,
    job: &dyn Job,
    out: &mut dyn Write,
) -> Result<()> {
    write(world, grid, layer, &|_, _| {}, job, out)
}

/// A drawn map with the labels that were placed for it.
#[cfg(feature = "lettering")]
pub fn write_labelled_png(
    world: &World,
    grid: Grid,
    labels: &Labels,
    job: &dyn Job,
    out: &mut dyn Write,
) -> Result<()> {
    write(world, grid, None, &|y, pixels| labels.draw(y, pixels), job, out)
}

/// Draws over the row of a map that has this number.
type Overlay<'o> = dyn Fn(i32, &mut [[u8; 3]]) + Sync + 'o;

fn write(
    world: &World,
    grid: Grid,
    layer: Option<Layer>,
    overlay: &Overlay,
    job: &dyn Job,
    out: &mut dyn Write,
) -> Result<()> {
    let held = RefCell::default();
    let mut encoder = png::Encoder::new(Holder(&held), grid.width, grid.rows);
    let is_grey = layer.is_some_and(Layer::is_grey);
    encoder.set_color(if is_grey { ColorType::Grayscale } else { ColorType::Rgb });
    encoder.set_depth(if is_grey { BitDepth::Sixteen } else { BitDepth::Eight });
    let pixel_count = u64::from(grid.width) * u64::from(grid.rows);
    // The square regions of `patchwork` are flat, and their maps are nearly all repeats.
    let flat = presets::PATCHWORK.blueprint().setting(Setting::Landform);
    let is_shaded = world.blueprint.setting(Setting::Landform) != flat;
    if layer.is_none() && is_shaded && grid.step == 1 && pixel_count > MOST_SEARCHED_PIXELS {
        encoder.set_filter(Filter::Paeth);
        encoder.set_deflate_compression(DeflateCompression::FdeflateUltraFast);
    } else {
        // One core compresses while all the others draw.
        encoder.set_deflate_compression(DeflateCompression::Level(3));
    }
    let mut writer = encoder.write_header()?;
    let mut pixels = writer.stream_writer_with_size(1 << 16)?;
    let painter = Painter::new(world.blueprint, grid);
    let (grid, margin) = if layer.is_some() { (grid.without_lines(), 1) } else { (grid, MARGIN) };
    let render = |row: Row| match layer {
        Some(layer) => layer.draw(world.blueprint, row),
        None => {
            let mut pixels = painter.row(row);
            overlay(row.number, &mut pixels);
            pixels.into_flattened()
        }
    };
    sweep(world, grid, margin, job, render, |row| {
        pixels.write_all(&row)?;
        Ok(out.write_all(&held.take())?)
    })?;
    pixels.finish()?;
    writer.finish()?;
    Ok(out.write_all(&held.take())?)
}

/// Holds what the encoder writes until it is passed on, since fdeflate panics if its writer fails.
struct Holder<'h>(&'h RefCell<Vec<u8>>);

impl Write for Holder<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
