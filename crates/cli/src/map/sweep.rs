//! Goes over an area from north to south, on all cores, holding only a band of it at a time.

use super::{
    grid::Grid,
    sample::{self, Sample},
};
use crate::{output, world::World};
use anyhow::Result;
use rayon::prelude::*;
use std::{ops::Range, sync::mpsc};

const BAND_SAMPLES: usize = 1 << 20;
/// Squarish tiles of this side make good use of a generator's caches.
const TILE_SIDE: usize = 256;
/// A wider tile would push its own cells out of them.
const MAX_TILE_BLOCKS: usize = 2048;
/// How many samples' worth of finished rows may wait for the writer in one batch.
const BATCH_SAMPLES: usize = 1 << 16;

/// One row of a map, with the samples around it.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Counted from the north.
    pub number: i32,
    samples: &'a [Sample],
    /// Where its first sample lies among them.
    start: usize,
    stride: usize,
    width: usize,
}

impl<'a> Row<'a> {
    /// The sample `index` to the east of the first and `down` rows to the south, within the margin.
    #[inline]
    pub fn at(&self, index: i32, down: i32) -> &'a Sample {
        &self.samples
            [self.start.wrapping_add_signed(down as isize * self.stride as isize + index as isize)]
    }

    pub fn iter(&self) -> impl Iterator<Item = (i32, &'a Sample)> + use<'a> {
        (0..).zip(&self.samples[self.start..][..self.width])
    }
}

/// Calls `render` for every row, with `margin` more samples on each side, and `write` with the
/// results in order. Writing goes on while later rows are made.
pub fn sweep<T: Send>(
    world: &World,
    grid: Grid,
    margin: usize,
    render: impl Fn(Row) -> T + Sync,
    mut write: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let progress = output::progress(grid.rows.into());
    let (sender, receiver) = mpsc::sync_channel(1);
    std::thread::scope(|scope| {
        let render = &render;
        let maker = scope.spawn(move || {
            make_rows(world, grid, margin, render, |batch| sender.send(batch).is_ok())
        });
        for batch in receiver {
            let count = batch.len() as u64;
            batch.into_iter().try_for_each(&mut write)?;
            progress.inc(count);
        }
        maker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Stops early once `send` returns false.
fn make_rows<T: Send>(
    world: &World,
    grid: Grid,
    margin: usize,
    render: &(impl Fn(Row) -> T + Sync),
    send: impl Fn(Vec<T>) -> bool,
) -> Result<()> {
    let (width, border) = (grid.width as usize, margin as i32);
    let stride = width + 2 * margin;
    let band_rows = 1 << (BAND_SAMPLES / width).clamp(16, TILE_SIDE).ilog2();
    let tile_width = (MAX_TILE_BLOCKS / grid.step as usize).clamp(16, TILE_SIDE);
    let mut band: Vec<Sample> = Vec::new();
    let mut next_row = 0;
    for rows in
        pieces(-border..grid.rows as i32 + border, grid.area.first.z(), grid.step, band_rows)
    {
        let columns =
            pieces(-border..grid.width as i32 + border, grid.area.first.x(), grid.step, tile_width);
        let tiles = columns.par_iter().map(|columns| sample::tile(world, grid, columns, &rows));
        let tiles: Vec<Vec<Sample>> = tiles.collect::<Result<_>>()?;
        for row in 0..rows.len() {
            for (tile, columns) in tiles.iter().zip(&columns) {
                band.extend_from_slice(&tile[row * columns.len()..][..columns.len()]);
            }
        }
        drop(tiles);

        let ready: Vec<usize> = (0..(band.len() / stride).saturating_sub(2 * margin)).collect();
        for batch in
            ready.chunks(BATCH_SAMPLES.div_ceil(width).max(rayon::current_num_threads().min(4)))
        {
            let rows = batch.par_iter().map(|&row| {
                let (number, start) = (next_row + row as i32, (row + margin) * stride + margin);
                render(Row { number, samples: &band, start, stride, width })
            });
            if !send(rows.collect()) {
                return Ok(());
            }
        }
        band.drain(..ready.len() * stride);
        next_row += ready.len() as i32;
    }
    Ok(())
}

/// Cuts a run of samples into pieces of at most `length`, along chunk borders where it can, so that
/// no chunk is generated twice.
fn pieces(samples: Range<i32>, first_block: i32, step: u32, length: usize) -> Vec<Range<i32>> {
    let length = length as i32;
    let shift = if step == 1 { first_block.rem_euclid(length) } else { 0 };
    let starts = (-length - shift..samples.end).step_by(length as usize);
    let pieces = starts.map(|start| start.max(samples.start)..(start + length).min(samples.end));
    pieces.filter(|piece| !piece.is_empty()).collect()
}
