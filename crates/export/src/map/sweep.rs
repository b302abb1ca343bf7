//! Goes over an area from north to south, holding only a band of it at a time.

use super::{
    band::{Band, PIECE_SIDE, Row},
    grid::Grid,
};
use crate::{
    error::Result,
    job::{Job, Steps},
    parallel,
    world::World,
};

const BAND_SAMPLES: usize = 1 << 19;
/// How many samples' worth of finished rows may wait for the writer in one batch.
const BATCH_SAMPLES: usize = 1 << 17;
/// The map is cut into strips from north to south, so many for each thread that none waits long.
const STRIPS_A_THREAD: usize = 4;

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
    let band_rows = 1 << (BAND_SAMPLES / width).clamp(16, PIECE_SIDE).ilog2();
    let batch_rows = BATCH_SAMPLES.div_ceil(width).max(parallel::thread_count().min(4));
    let (mut band, mut next_row) = (Band::new(world.blueprint, grid, margin), 0);
    let mut bands = band.batches(band_rows).into_iter();

    // Each strip keeps its generator, which then knows the rivers and roads from the band before.
    let strip_pieces = band.piece_count().div_ceil(STRIPS_A_THREAD * parallel::thread_count());
    let mut workspaces = vec![Vec::new(); band.piece_count().div_ceil(strip_pieces)];
    let mut generators = Vec::from_iter(workspaces.iter_mut().map(|it| world.generator(it)));

    let batches = std::iter::from_fn(|| {
        while next_row == band.ready_rows() {
            let mut pieces = band.advance(bands.next()?);
            let strips = generators.iter_mut().zip(pieces.chunks_mut(strip_pieces));
            parallel::for_each(strips.collect(), |(generator, pieces)| {
                pieces.iter_mut().for_each(|piece| piece.fill(world, generator));
            });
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
