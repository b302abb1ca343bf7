//! The raw height map that Unity imports: 16 bits a sample, low byte first.

use super::{
    grid::Grid,
    layer,
    sweep::{Row, sweep},
};
use crate::{output, world::World};
use anyhow::Result;
use std::io::{Read, Seek, SeekFrom, Write};

/// A Unity terrain is a square whose side is one more than a power of two.
pub const DEFAULT_SIDE: u32 = 513;
const SIDES: std::ops::RangeInclusive<u32> = 33..=4097;

pub fn write(world: &World, grid: Grid, out: &mut dyn Write) -> Result<()> {
    let render = |row: Row| {
        let levels = row.iter().map(|(_, sample)| layer::height_level(world.blueprint, sample));
        Vec::from_iter(levels.flat_map(u16::to_le_bytes))
    };
    let mut spool = output::spool()?;
    sweep(world, grid, 0, render, |row| Ok(spool.write_all(&row)?))?;
    // Unity's z runs north, so with the north first it would see the land mirrored.
    let (mut file, mut row) = (spool.into_inner()?, vec![0; 2 * grid.width as usize]);
    for number in (0..u64::from(grid.rows)).rev() {
        file.seek(SeekFrom::Start(number * row.len() as u64))?;
        file.read_exact(&mut row)?;
        out.write_all(&row)?;
    }

    let (side, rows) = (grid.width, grid.rows);
    if side != rows || !SIDES.contains(&side) || !(side - 1).is_power_of_two() {
        output::note(format_args!(
            "warning: this has {side}x{rows} samples, but Unity takes only squares of \
             33, 65, 129 and so on to 4097"
        ));
    } else {
        let (blocks, height) =
            (u64::from(side - 1) * u64::from(grid.step), world.blueprint.height());
        output::note(format_args!(
            "note: import with depth 16, resolution {side}, byte order Windows, no flip, \
             and the terrain size {blocks} x {} x {blocks}",
            height.blocks()
        ));
    }
    Ok(())
}
