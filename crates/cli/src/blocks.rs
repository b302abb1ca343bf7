//! `terrella blocks`.

mod heights;
mod mesh;
mod vox;

use crate::{
    area::{Area, AreaArgs},
    block_light::{self, ChunkLevels},
    output::{self, Output},
    world::{World, WorldArgs},
};
use anyhow::{Result, ensure};
use heights::Heights;
use rayon::prelude::*;
use std::{io::Write, path::PathBuf};
use terrella::{Block, BlockId, ChunkPos, ColumnPos, chunk::Chunk};
use terrella_host::input::csv_text;

const MAX_SIDE_COLUMNS: u32 = 1 << 16;
/// How many chunks' worth of results wait in memory.
const BATCH_CHUNKS: usize = 32;

/// Export every block of an area that is not air
#[derive(clap::Args)]
#[command(after_help = "\
Without --size, the area is 16x16.

Examples:
  terrella blocks --seed 7 --origin 0,0 --size 1x1
  terrella blocks --save game.sav --origin -32,-32 --size 64x64 -o land.glb
  terrella blocks --save game.sav --origin 10,20 --size 9x7 --heights 64..72 -o house.vox")]
pub struct Args {
    /// The file to write, .csv, .glb or .vox [default: CSV on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only the blocks from one y to another, both included; either may be left out
    #[arg(long, value_name = "FROM..TO", allow_hyphen_values = true, value_parser = Heights::parse)]
    heights: Option<Heights>,
    /// List every block, air too, with the columns `sky` and `lamp`, from 0 to 15
    #[arg(long)]
    light: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    area: AreaArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Glb,
    Vox,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let path = self.output.as_deref();
        let format = output::format_of(path)?.unwrap_or(Format::Csv);
        ensure!(
            !self.light || matches!(format, Format::Csv),
            "--light needs CSV: a model holds no light"
        );
        let mut loaded = self.world.load()?;
        let area = self.area.resolve([16, 16], || loaded.spawn())?;
        let (what, max_side) = match format {
            Format::Vox => ("a .vox", vox::MAX_SIDE_COLUMNS),
            _ => ("an export of blocks", MAX_SIDE_COLUMNS),
        };
        ensure!(
            area.width().max(area.depth()) <= max_side,
            "{what} has at most {max_side} columns a side"
        );
        path.map(|path| output::spare_inputs(path, &self.world.files())).transpose()?;

        let world =
            &loaded.world(Some(area), if self.light { block_light::REACH_COLUMNS } else { 0 })?;
        let (mut out, heights) = (Output::open(path)?, self.heights.unwrap_or(Heights::ALL));
        match format {
            Format::Csv => write_csv(world, area, heights, self.light, &mut out)?,
            Format::Glb => mesh::write(world, area, heights, &mut out)?,
            Format::Vox => vox::write(world, area, heights, &mut out)?,
        }
        out.finish()
    }
}

/// The area's chunks at one z, from west to east.
fn chunk_row(world: &World, area: Area, z: i32) -> Result<Vec<Chunk>> {
    let (west, east) = (area.first.chunk().x(), area.last.chunk().x());
    let mut chunks = vec![Chunk::EMPTY; east.abs_diff(west) as usize + 1];
    chunks.par_chunks_mut(16).enumerate().try_for_each(|(run, chunks)| {
        world.with_generator(|generator| {
            for (x, chunk) in (west + 16 * run as i32..).zip(chunks) {
                generator.generate(ChunkPos::new(x, z)?, chunk);
            }
            anyhow::Ok(())
        })?
    })?;
    Ok(chunks)
}

/// Rows in the order of z, then x, then y.
fn write_csv(
    world: &World,
    area: Area,
    heights: Heights,
    is_lit: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let name = |id| csv_text(world.block(BlockId::new(id)?)?.name).into_owned().into();
    let names: Vec<Option<String>> = (0..BlockId::COUNT).map(name).collect();
    let strip = |chunk: &Chunk, light: Option<&ChunkLevels>, z: i32| {
        let (mut text, mut blocks) =
            (String::new(), vec![Block::AIR; world.blueprint.height().blocks()]);
        let west = chunk.pos().corner().x();
        for at in
            (west..west + 16).flat_map(|x| ColumnPos::new(x, z)).filter(|at| area.contains(*at))
        {
            world.fill_column(chunk, at.local(), &mut blocks);
            let (before, after) = (format!("{},", at.x()), format!(",{z},"));
            let within = blocks.iter().enumerate().filter(|&(y, _)| heights.contains(y));
            for (y, block) in within.filter(|(_, block)| is_lit || block.id() != BlockId::AIR) {
                let name = names[block.id().index()].as_deref().unwrap_or_default();
                text.extend([&before, itoa::Buffer::new().format(y), &after, name]);
                if let Some(light) = light.map(|light| light.at(at.local().at(y as u8))) {
                    for level in [light.sky, light.lamp] {
                        text.extend([",", itoa::Buffer::new().format(level)]);
                    }
                }
                text.push('\n');
            }
        }
        text
    };
    writeln!(out, "x,y,z,block{}", if is_lit { ",sky,lamp" } else { "" })?;
    let progress = output::progress(area.depth().into());
    for chunk_z in area.first.chunk().z()..=area.last.chunk().z() {
        let chunks = chunk_row(world, area, chunk_z)?;
        let lights = if is_lit { block_light::of_row(world, &chunks)? } else { Vec::new() };
        let rows = (16 * chunk_z).max(area.first.z())..=(16 * chunk_z + 15).min(area.last.z());
        let strips: Vec<_> =
            rows.clone().flat_map(|z| (0..chunks.len()).map(move |index| (index, z))).collect();
        for batch in strips.chunks(16 * BATCH_CHUNKS) {
            let texts: Vec<String> = batch
                .par_iter()
                .map(|&(index, z)| strip(&chunks[index], lights.get(index), z))
                .collect();
            texts.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
        }
        progress.inc(rows.count() as u64);
    }
    Ok(())
}
