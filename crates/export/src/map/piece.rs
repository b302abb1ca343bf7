//! Fills a rectangle of a band with samples, chunk by chunk.

use super::{
    grid::{Detail, Grid},
    sample::{Notes, Sample, Walker},
};
use crate::world::World;
use std::ops::Range;
use terrella::{
    CHUNK_COLUMNS, CHUNK_SIDE, ChunkPos, ColumnPos, Feature, LocalColumn,
    chunk::Chunk,
    terrain::{Generator, Survey},
};

/// Up to this step, whole chunks cost less than their sampled columns one by one.
const WHOLE_CHUNKS_STEP: u32 = 4;
const WIDEST_LINE_BLOCKS: u32 = 24;

/// A wide tree or a landmark, which a map draws beyond its column, with the index of its sample in a row.
#[derive(Clone, Copy)]
pub struct Standing {
    pub index: i32,
    pub feature: Feature,
}

/// A rectangle of a band, which one thread fills.
pub struct Piece<'b> {
    pub grid: Grid,
    pub columns: Range<i32>,
    /// From the north.
    pub rows: Vec<PieceRow<'b>>,
}

/// The part of a band's row that lies in one piece.
pub struct PieceRow<'b> {
    pub number: i32,
    pub samples: &'b mut [Sample],
    /// Empty if the map reads none.
    pub notes: &'b mut [Notes],
    pub features: &'b mut Vec<Standing>,
    /// By resource.
    pub is_wide: &'b [bool],
}

/// The chunk at hand.
struct Surveyed {
    chunk: Chunk,
    /// Fine heights.
    grounds: [u16; CHUNK_COLUMNS],
    /// They are made only for a map that reads notes.
    surveys: [Survey; CHUNK_COLUMNS],
}

impl Surveyed {
    fn make(&mut self, generator: &mut Generator, pos: ChunkPos, has_notes: bool) {
        if has_notes {
            generator.survey_chunk(pos, &mut self.chunk, &mut self.surveys);
            self.grounds = self.surveys.map(|survey| survey.fine_height);
        } else {
            generator.generate_with_heights(pos, &mut self.chunk, &mut self.grounds);
        }
    }

    fn has_road(&self, corner: LocalColumn, side: u8) -> bool {
        let row =
            |z| (0..side).filter_map(move |x| LocalColumn::new(corner.x() + x, corner.z() + z));
        (0..side).flat_map(row).any(|at| self.chunk.column(at).feature() == Some(Feature::Road))
    }
}

impl Piece<'_> {
    pub fn fill(&mut self, world: &World, generator: &mut Generator) {
        let (grid, first) = (self.grid, self.columns.start);
        let has_notes = self.rows.iter().any(|row| !row.notes.is_empty());
        let columns = Vec::from_iter(self.columns.clone());
        let chunk_of = |index: i32, row: i32| grid.column(index, row).chunk();
        let chunks = Vec::from_iter(columns.chunk_by(|&a, &b| chunk_of(a, 0) == chunk_of(b, 0)));
        let surveyed = &mut Surveyed {
            chunk: Chunk::EMPTY,
            grounds: [0; CHUNK_COLUMNS],
            surveys: [Survey::default(); CHUNK_COLUMNS],
        };
        for rows in self.rows.chunk_by_mut(|a, b| chunk_of(0, a.number) == chunk_of(0, b.number)) {
            for &columns in &chunks {
                let corner = grid.column(columns[0], rows[0].number);
                let is_edited = grid.detail != Detail::Rough && world.is_edited(corner.chunk());
                let is_whole = grid.step <= WHOLE_CHUNKS_STEP || is_edited;
                if is_whole {
                    surveyed.make(generator, corner.chunk(), has_notes);
                }
                // At the world's edge, a margin repeats one column.
                let is_plain = grid.step == 1
                    && !(has_notes || is_edited)
                    && columns.len() == CHUNK_SIDE
                    && corner.local().x() == 0
                    && grid.column(columns[CHUNK_SIDE - 1], 0).local().x() == 15;
                for row in rows.iter_mut() {
                    let start = (columns[0] - first) as usize;
                    if is_plain {
                        let z = grid.column(0, row.number).local().z();
                        row.copy(surveyed, z.into(), start, columns[0]);
                        continue;
                    }
                    for (place, &index) in (start..).zip(columns) {
                        let at = grid.column(index, row.number);
                        let whole = is_whole.then_some(&*surveyed);
                        let notes = row.notes.get_mut(place);
                        let mut sample = survey(world, generator, grid, whole, at, notes);
                        if is_edited {
                            sample = sample.as_left(world, world.view(&surveyed.chunk), at.local());
                        }
                        row.put(place, index, sample);
                    }
                }
            }
        }
    }
}

impl PieceRow<'_> {
    #[inline]
    fn put(&mut self, place: usize, index: i32, sample: Sample) {
        self.samples[place] = sample;
        let spreads = |feature: &Feature| match *feature {
            Feature::Resource(row) => self.is_wide[usize::from(row)],
            other => other == Feature::Landmark,
        };
        if let Some(feature) = sample.feature.filter(spreads) {
            self.features.push(Standing { index, feature });
        }
    }

    /// Takes a whole row of a chunk as it was generated.
    fn copy(&mut self, surveyed: &Surveyed, z: usize, place: usize, index: i32) {
        let columns = &surveyed.chunk.columns().as_chunks::<CHUNK_SIDE>().0[z];
        let grounds = &surveyed.grounds.as_chunks::<CHUNK_SIDE>().0[z];
        for x in 0..CHUNK_SIDE {
            self.put(place + x, index + x as i32, Sample::new(columns[x], grounds[x]));
        }
    }
}

/// One column as it was generated, from its chunk if that is `whole`.
fn survey(
    world: &World,
    generator: &mut Generator,
    grid: Grid,
    whole: Option<&Surveyed>,
    at: ColumnPos,
    notes: Option<&mut Notes>,
) -> Sample {
    let (survey, sample) = match whole {
        Some(whole) => {
            let (local, index) = (at.local(), at.local().index());
            let skips_road = (2..=WHOLE_CHUNKS_STEP).contains(&grid.step)
                && whole.has_road(local, grid.step as u8);
            let sample = Sample::new(whole.chunk.column(local), whole.grounds[index]);
            (whole.surveys[index], Sample { skips_road, ..sample })
        }
        None => {
            let survey = generator.survey(at);
            (survey, Sample::new(survey.column, survey.fine_height))
        }
    };
    if let Some(notes) = notes {
        *notes = survey.into();
        match (grid.detail, whole) {
            (Detail::Drawn, _) => {
                notes.lines = generator.lines_near(at, grid.step + WIDEST_LINE_BLOCKS / 2);
            }
            (Detail::Walked, Some(whole)) => {
                notes.walker = Walker::at(world, world.view(&whole.chunk), at.local());
            }
            _ => {}
        }
    }
    sample
}
