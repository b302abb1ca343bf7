//! Goes over an area from north to south, holding only a band of it at a time.

use super::{
    grid::Grid,
    sample::{self, Sample},
};
use crate::{
    error::Result,
    job::{Job, Steps},
    parallel,
    world::World,
};
use std::ops::Range;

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

/// Whole rows of a grid's samples, with a margin on each side.
pub struct Band {
    grid: Grid,
    margin: usize,
    samples: Vec<Sample>,
    /// The number of the first row that is not a margin.
    first_row: i32,
}

impl Band {
    pub fn new(grid: Grid, margin: usize) -> Self {
        Self { grid, margin, samples: Vec::new(), first_row: 0 }
    }

    fn stride(&self) -> usize {
        self.grid.width as usize + 2 * self.margin
    }

    /// The numbers of all rows, the margins' too.
    pub fn all_rows(&self) -> Range<i32> {
        -(self.margin as i32)..(self.grid.rows as usize + self.margin) as i32
    }

    /// The pieces in which its rows are best sampled, from west to east.
    pub fn columns(&self) -> Vec<Range<i32>> {
        let (Grid { area, step, width, .. }, border) = (self.grid, self.margin as i32);
        let length = (MAX_TILE_BLOCKS / step as usize).clamp(16, TILE_SIDE);
        pieces(-border..width as i32 + border, area.first.x(), step, length)
    }

    /// Adds so many rows in the south, from a tile for each piece of [`columns`](Self::columns).
    pub fn extend(&mut self, rows: usize, tiles: Vec<Vec<Sample>>) {
        for row in 0..rows {
            for tile in &tiles {
                let width = tile.len() / rows;
                self.samples.extend_from_slice(&tile[row * width..][..width]);
            }
        }
    }

    /// How many rows have their margins.
    pub fn ready_rows(&self) -> usize {
        (self.samples.len() / self.stride()).saturating_sub(2 * self.margin)
    }

    /// One of those, counted from the first that it still holds.
    pub fn row(&self, index: usize) -> Row<'_> {
        let (stride, width) = (self.stride(), self.grid.width as usize);
        let start = (index + self.margin) * stride + self.margin;
        Row { number: self.first_row + index as i32, samples: &self.samples, start, stride, width }
    }

    fn drop_ready_rows(&mut self) {
        let rows = self.ready_rows();
        self.samples.drain(..rows * self.stride());
        self.first_row += rows as i32;
    }
}

/// Calls `render` for every row, with `margin` more samples on each side, and `write` with the
/// results in order. With threads, writing goes on while later rows are made.
pub fn sweep<T: Send>(
    world: &World,
    grid: Grid,
    margin: usize,
    job: &dyn Job,
    render: impl Fn(Row) -> T + Sync,
    mut write: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let (mut steps, width) = (Steps::begin(job, grid.rows.into())?, grid.width as usize);
    let band_rows = 1 << (BAND_SAMPLES / width).clamp(16, TILE_SIDE).ilog2();
    let batch_rows = BATCH_SAMPLES.div_ceil(width).max(parallel::thread_count().min(4));
    let (mut band, mut next_row) = (Band::new(grid, margin), 0);
    let mut bands = pieces(band.all_rows(), grid.area.first.z(), grid.step, band_rows).into_iter();
    let batches = std::iter::from_fn(|| {
        while next_row == band.ready_rows() {
            let rows = bands.next()?;
            band.drop_ready_rows();
            let tiles = parallel::map(&band.columns(), |columns| {
                world.with_generator(|generator| {
                    sample::tile(world, generator, grid, columns, &rows)
                })
            });
            band.extend(rows.len(), tiles);
            next_row = 0;
        }
        let batch = Vec::from_iter((next_row..band.ready_rows()).take(batch_rows));
        next_row += batch.len();
        Some(parallel::map(&batch, |&index| render(band.row(index))))
    });
    parallel::pipe(batches, |batch| {
        let rows = batch.len() as u64;
        batch.into_iter().try_for_each(&mut write)?;
        steps.advance(rows)
    })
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
