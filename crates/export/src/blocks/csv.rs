//! The blocks of an area as a table.

use super::{
    BATCH_CHUNKS, Heights, chunk_row,
    light::{self, ChunkLevels},
    within_limit,
};
use crate::{
    area::Area,
    error::Result,
    job::{Job, Steps},
    parallel,
    world::World,
};
use std::io::Write;
use terrella::{Block, BlockId, ColumnPos, chunk::Chunk};
use terrella_author::input::csv_text;

/// A row for each block that is not air, in the order of z, then x, then y. A table that `is_lit` has
/// the air too, and the light of each block.
pub fn write_csv(
    world: &World,
    area: Area,
    heights: Heights,
    is_lit: bool,
    job: &dyn Job,
    out: &mut dyn Write,
) -> Result<()> {
    let area = within_limit(area)?;
    let ids = (0..BlockId::COUNT).filter_map(BlockId::new);
    let names = Vec::from_iter(ids.map(|id| csv_text(world.palette.block_def(id).name)));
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
                let name = &*names[block.id().index()];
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
    let mut steps = Steps::begin(job, area.depth().into())?;
    for chunk_z in area.first.chunk().z()..=area.last.chunk().z() {
        let chunks = chunk_row(world, area, chunk_z)?;
        let lights = if is_lit { light::of_row(world, &chunks) } else { Vec::new() };
        let rows = (16 * chunk_z).max(area.first.z())..=(16 * chunk_z + 15).min(area.last.z());
        let strips: Vec<_> =
            rows.clone().flat_map(|z| (0..chunks.len()).map(move |index| (index, z))).collect();
        for batch in strips.chunks(16 * BATCH_CHUNKS) {
            let texts =
                parallel::map(batch, |&(index, z)| strip(&chunks[index], lights.get(index), z));
            texts.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
        }
        steps.advance(rows.count() as u64)?;
    }
    Ok(())
}
