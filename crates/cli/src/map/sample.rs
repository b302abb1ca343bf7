//! What a map knows of one column.

use super::sweep::Grid;
use crate::world::World;
use anyhow::Result;
use std::ops::Range;
use terrella::{
    BiomeId, CHUNK_COLUMNS, Feature, Terrain,
    blueprint::WHOLE,
    chunk::Chunk,
    terrain::{Generator, Survey},
};

/// Up to this step, whole chunks cost less than their sampled columns one by one.
const WHOLE_CHUNKS_STEP: u32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// The first y above the ground.
    pub height: u16,
    /// The first y above the water.
    pub water: Option<u16>,
    /// The height with its fraction of a block.
    pub fine_height: f32,
    pub terrain: Terrain,
    pub biome: BiomeId,
    pub feature: Option<Feature>,
    /// Over the whole range of the type.
    pub moisture: u16,
    /// Over the whole range of the type.
    pub temperature: u16,
    pub cell: Option<u64>,
    /// The colour of the top block, where the player has changed it.
    pub built_top: Option<[u8; 3]>,
}

impl From<Survey> for Sample {
    fn from(survey: Survey) -> Self {
        let stretched = |share: u16| (i32::from(share).min(WHOLE) * 0xffff / WHOLE) as u16;
        Self {
            height: survey.column.height().into(),
            water: survey.column.water().map(u16::from),
            fine_height: f32::from(survey.fine_height) / 256.0,
            terrain: survey.column.terrain(),
            biome: survey.column.biome(),
            feature: survey.column.feature(),
            moisture: stretched(survey.moisture),
            temperature: stretched(survey.temperature),
            cell: survey.cell,
            built_top: None,
        }
    }
}

/// A rectangle of a grid's samples, row by row.
pub fn tile(
    world: &World,
    grid: Grid,
    columns: &Range<i32>,
    rows: &Range<i32>,
) -> Result<Vec<Sample>> {
    let columns: Vec<i32> = columns.clone().collect();
    let rows: Vec<i32> = rows.clone().collect();
    let same_chunk_x = |a: &i32, b: &i32| grid.column(*a, 0).chunk() == grid.column(*b, 0).chunk();
    let same_chunk_z = |a: &i32, b: &i32| grid.column(0, *a).chunk() == grid.column(0, *b).chunk();
    let mut samples = vec![Sample::default(); columns.len() * rows.len()];
    let (mut chunk, mut surveys) = (Chunk::EMPTY, [Survey::default(); CHUNK_COLUMNS]);
    world.with_generator(|generator: &mut Generator| {
        for chunk_rows in rows.chunk_by(same_chunk_z) {
            for chunk_columns in columns.chunk_by(same_chunk_x) {
                let pos = grid.column(chunk_columns[0], chunk_rows[0]).chunk();
                let is_whole = grid.step <= WHOLE_CHUNKS_STEP;
                if is_whole {
                    generator.survey_chunk(pos, &mut chunk, &mut surveys);
                }
                for &row in chunk_rows {
                    let line = &mut samples[(row - rows[0]) as usize * columns.len()..];
                    for &index in chunk_columns {
                        let at = grid.column(index, row);
                        let survey = if is_whole {
                            surveys[at.local().index()]
                        } else {
                            generator.survey(at)
                        };
                        line[(index - columns[0]) as usize] = survey.into();
                    }
                }
            }
        }
    })?;
    Ok(samples)
}
