//! The raw height map that Unity imports: 16 bits a sample, low byte first.

use super::{band::Row, grid::Grid, layer, sweep::sweep};
use crate::{
    error::Result,
    job::{Job, buffered_spool},
    world::World,
};
use std::{
    fmt,
    io::{Read, Seek, SeekFrom, Write},
};

/// A Unity terrain is a square whose side is one more than a power of two.
const SIDES: std::ops::RangeInclusive<u32> = 33..=4097;

/// A raw height map, with the southern row first.
pub fn write_r16(world: &World, grid: Grid, job: &dyn Job, out: &mut dyn Write) -> Result<()> {
    let render = |row: Row| {
        let levels = row.iter().map(|(_, sample)| layer::height_level(world.blueprint, sample));
        Vec::from_iter(levels.flat_map(u16::to_le_bytes))
    };
    let mut spool = buffered_spool(job)?;
    sweep(world, grid.without_lines(), 0, job, render, |row| Ok(spool.write_all(&row)?))?;
    // Unity's z runs north, so with the north first it would see the land mirrored.
    let mut row = vec![0; 2 * grid.width as usize];
    for number in (0..u64::from(grid.rows)).rev() {
        spool.seek(SeekFrom::Start(number * row.len() as u64))?;
        spool.get_mut().read_exact(&mut row)?;
        out.write_all(&row)?;
    }
    Ok(())
}

/// Prints as the settings with which Unity imports a raw height map, or as why it cannot.
#[derive(Clone, Copy, Debug)]
pub struct UnityImport {
    grid: Grid,
    height_blocks: usize,
}

impl UnityImport {
    /// That of the height map of this grid.
    pub fn of(world: &World, grid: Grid) -> Self {
        Self { grid, height_blocks: world.blueprint.height().blocks() }
    }

    /// Whether Unity takes a map of this size.
    pub fn is_possible(&self) -> bool {
        let side = self.grid.width;
        side == self.grid.rows && SIDES.contains(&side) && (side - 1).is_power_of_two()
    }
}

impl fmt::Display for UnityImport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Grid { width: side, rows, step, .. } = self.grid;
        if !self.is_possible() {
            return write!(
                f,
                "this has {side}x{rows} samples, but Unity takes only squares of \
                 33, 65, 129 and so on to 4097"
            );
        }
        let (blocks, height) = (u64::from(side - 1) * u64::from(step), self.height_blocks);
        write!(
            f,
            "import with depth 16, resolution {side}, byte order Windows, no flip, \
             and the terrain size {blocks} x {height} x {blocks}"
        )
    }
}
