//! What a map knows of one column.

use super::grid::{Detail, Grid};
use crate::world::World;
use std::ops::Range;
use terrella::{
    BiomeId, BlockId, CHUNK_COLUMNS, ChunkView, Feature, HousePart, LocalColumn, Terrain,
    blueprint::WHOLE,
    chunk::Chunk,
    terrain::{Generator, Lines, Survey},
};

/// Up to this step, whole chunks cost less than their sampled columns one by one.
const WHOLE_CHUNKS_STEP: u32 = 4;
const WIDEST_LINE_BLOCKS: u32 = 24;

#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// The first y above the ground.
    pub height: u8,
    /// The first y above the water.
    pub water: Option<u8>,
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
    /// Whether a road runs through the columns that a zoomed-out map leaves out after this one.
    pub skips_road: bool,
    /// What passes between this sample of a zoomed-out map and those beside it, on a planet.
    pub lines: Lines,
    /// The colour of the top block, where the player has changed it.
    pub built_top: Option<[u8; 3]>,
    pub walker: Walker,
}

/// What a walker meets on a column, as a [`Tile`](terrella::Tile) has it.
#[derive(Clone, Copy, Default)]
pub struct Walker {
    pub floor: u8,
    pub ground: BlockId,
    pub object: Option<BlockId>,
    /// The top of what the player has built above the walker's head.
    pub overhead: Option<BlockId>,
    pub is_blocked: bool,
    pub is_door: bool,
}

impl Walker {
    fn at(world: &World, view: ChunkView, at: LocalColumn) -> Self {
        let tile = view.tile(at);
        let object = tile.object.map(|block| block.id());
        Self {
            floor: tile.floor,
            ground: tile.ground.id(),
            object,
            overhead: (tile.height.saturating_sub(tile.floor) > 2).then(|| tile.top.id()),
            is_blocked: tile.blocked,
            is_door: tile.house == Some(HousePart::Door)
                || object.is_some_and(|id| world.palette.block_style(id).shape.is_door()),
        }
    }
}

impl From<Survey> for Sample {
    fn from(survey: Survey) -> Self {
        let stretched = |share: u16| (i32::from(share).min(WHOLE) * 0xffff / WHOLE) as u16;
        Self {
            height: survey.column.height(),
            water: survey.column.water(),
            fine_height: f32::from(survey.fine_height) / 256.0,
            terrain: survey.column.terrain(),
            biome: survey.column.biome(),
            feature: survey.column.feature(),
            moisture: stretched(survey.moisture),
            temperature: stretched(survey.temperature),
            cell: survey.cell,
            skips_road: false,
            lines: Lines::default(),
            built_top: None,
            walker: Walker::default(),
        }
    }
}

impl Sample {
    /// With the player's changes.
    pub fn as_left(self, world: &World, view: ChunkView, at: LocalColumn) -> Self {
        let tile = view.tile(at);
        let is_built = tile.water.is_none()
            && tile.feature.is_none()
            && (tile.height != self.height
                || tile.top != world.generated_top(view.generated(), at));
        Self {
            height: tile.height,
            water: tile.water,
            fine_height: f32::from(tile.height) + self.fine_height.fract(),
            terrain: tile.terrain,
            biome: tile.biome,
            feature: tile.feature,
            built_top: (tile.edited && is_built)
                .then(|| world.palette.block_def(tile.top.id()).colour),
            ..self
        }
    }
}

/// A rectangle of a grid's samples, row by row.
pub fn tile(
    world: &World,
    generator: &mut Generator,
    grid: Grid,
    columns: &Range<i32>,
    rows: &Range<i32>,
) -> Vec<Sample> {
    let columns: Vec<i32> = columns.clone().collect();
    let rows: Vec<i32> = rows.clone().collect();
    let same_chunk_x = |a: &i32, b: &i32| grid.column(*a, 0).chunk() == grid.column(*b, 0).chunk();
    let same_chunk_z = |a: &i32, b: &i32| grid.column(0, *a).chunk() == grid.column(0, *b).chunk();
    let mut samples = vec![Sample::default(); columns.len() * rows.len()];
    let (mut chunk, mut surveys) = (Chunk::EMPTY, [Survey::default(); CHUNK_COLUMNS]);
    for chunk_rows in rows.chunk_by(same_chunk_z) {
        for chunk_columns in columns.chunk_by(same_chunk_x) {
            let pos = grid.column(chunk_columns[0], chunk_rows[0]).chunk();
            let is_edited = grid.detail != Detail::Rough && world.is_edited(pos);
            let is_whole = grid.step <= WHOLE_CHUNKS_STEP || is_edited;
            if is_whole {
                generator.survey_chunk(pos, &mut chunk, &mut surveys);
            }
            let edited = is_edited.then(|| world.view(&chunk));
            for &row in chunk_rows {
                let line = &mut samples[(row - rows[0]) as usize * columns.len()..];
                for &index in chunk_columns {
                    let at = grid.column(index, row);
                    let survey =
                        if is_whole { surveys[at.local().index()] } else { generator.survey(at) };
                    let skips_road = (2..=WHOLE_CHUNKS_STEP).contains(&grid.step)
                        && has_road(&chunk, at.local(), grid.step as u8);
                    let lines = match (grid.detail, grid.step) {
                        (Detail::Drawn, step @ 3..) => {
                            generator.lines_near(at, step + WIDEST_LINE_BLOCKS / 2)
                        }
                        _ => Lines::default(),
                    };
                    let mut sample = Sample { skips_road, lines, ..survey.into() };
                    if grid.detail == Detail::Walked {
                        sample.walker = Walker::at(world, world.view(&chunk), at.local());
                    }
                    line[(index - columns[0]) as usize] =
                        edited.map_or(sample, |view| sample.as_left(world, view, at.local()));
                }
            }
        }
    }
    samples
}

fn has_road(chunk: &Chunk, corner: LocalColumn, side: u8) -> bool {
    let row = |z| (0..side).filter_map(move |x| LocalColumn::new(corner.x() + x, corner.z() + z));
    (0..side).flat_map(row).any(|at| chunk.column(at).feature() == Some(Feature::Road))
}
