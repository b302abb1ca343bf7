//! Samples of any part of a world with its edits, for a world map.

use super::World;
use crate::chunk::Chunk;
use crate::chunk_map::ChunkKey;
use crate::edits::{Edit, EditKind, Section};
use crate::save::ChunkReader;
use crate::store::{Halt, Step};
use crate::transaction::Parts;
use crate::{Budget, ColumnPos, DimensionId, MapTile, Progress, SaveError};

/// Up to this step, generating a whole chunk costs less than its samples one by one.
const WHOLE_CHUNK_STEP: u32 = 8;
/// What turning a column and its edits into a tile costs.
const SAMPLE_UNITS: u32 = 40;
/// A column has at most a run for each block, a cleared feature and a kept tile.
const COLUMN_EDITS: usize = 256 + 2;

/// A grid of samples for [`World::resume_survey`] to take. It is over 3 KiB, so on a small machine
/// keep it in a static.
pub struct MapSurvey {
    corner: ColumnPos,
    step: u32,
    size: [u32; 2],
    /// The samples are taken chunk by chunk. These are the first of the current chunk, and the next.
    first: [u32; 2],
    next: [u32; 2],
    /// The chunk that `scratch` holds whole, and the one that was found to have no record.
    generated: Option<ChunkKey>,
    unedited: Option<ChunkKey>,
    /// The generator's number for the job that was begun for this sample.
    job: Option<u32>,
    has_column: bool,
    /// The record that is being read, and how many commits had finished when that began.
    reader: Option<(ChunkReader, u32)>,
    edits: heapless::Vec<Edit, COLUMN_EDITS>,
    scratch: Chunk,
}

impl MapSurvey {
    /// A survey of `width` × `depth` columns that lie `step` blocks apart, from `corner` on.
    pub const fn new(corner: ColumnPos, width: u16, depth: u16, step: u16) -> Self {
        Self {
            corner,
            step: if step > 0 { step as u32 } else { 1 },
            size: [width as u32, if width > 0 { depth as u32 } else { 0 }],
            first: [0; 2],
            next: [0; 2],
            generated: None,
            unedited: None,
            job: None,
            has_column: false,
            reader: None,
            edits: heapless::Vec::new(),
            scratch: Chunk::EMPTY,
        }
    }

    /// How many rows are complete, for a game that draws the map as it comes.
    pub const fn rows_done(&self) -> u16 {
        self.first[1] as u16
    }

    /// The coordinate of a sample along an axis. It may lie beyond the world.
    fn coordinate(&self, axis: usize, index: u32) -> i32 {
        [self.corner.x(), self.corner.z()][axis].saturating_add_unsigned(index * self.step)
    }

    /// Moves on along an axis, unless that would leave the chunk or the grid.
    fn step_within_chunk(&mut self, axis: usize) -> bool {
        self.next[axis] += 1;
        let chunk_of = |index| self.coordinate(axis, index) >> 4;
        self.next[axis] < self.size[axis] && chunk_of(self.next[axis]) == chunk_of(self.first[axis])
    }

    fn advance(&mut self) {
        (self.job, self.has_column, self.reader) = (None, false, None);
        if self.step_within_chunk(0) {
            return;
        }
        let end_x = core::mem::replace(&mut self.next[0], self.first[0]);
        if !self.step_within_chunk(1) {
            self.first =
                if end_x < self.size[0] { [end_x, self.first[1]] } else { [0, self.next[1]] };
            self.next = self.first;
        }
    }

    fn sample(
        &mut self,
        parts: &mut Parts<'_>,
        dimension: DimensionId,
        pos: ColumnPos,
        budget: &mut Budget,
    ) -> Step<MapTile> {
        let key = ChunkKey::new(dimension, pos.chunk());
        if let Some(view) = parts.view(dimension).chunk(pos.chunk()) {
            return Ok(view.map_tile(pos.local()));
        }
        self.generate(parts, key, pos, budget)?;
        let is_in_memory = parts.edits.find(key).is_some();
        if !is_in_memory {
            self.read_edits(parts, key, pos, budget)?;
        }
        let mut view = parts.dimensions.get(dimension).palette.view(&self.scratch, &self.edits);
        if is_in_memory {
            view.edits = parts.edits.edits_of(key);
        }
        Ok(view.map_tile(pos.local()))
    }

    /// Puts the sample's column into `scratch`.
    fn generate(
        &mut self,
        parts: &mut Parts<'_>,
        key: ChunkKey,
        pos: ColumnPos,
        budget: &mut Budget,
    ) -> Step {
        if self.has_column || self.generated == Some(key) {
            return Ok(());
        }
        if !parts.loader().finish_generating(budget) {
            return Err(Halt::Pending);
        }
        let pipeline = &mut parts.dimensions.get_mut(key.dimension()).pipeline;
        let is_whole = self.step <= WHOLE_CHUNK_STEP;
        if self.job != Some(pipeline.job_number()) {
            if is_whole {
                pipeline.begin(pos.chunk())
            } else {
                pipeline.begin_column(pos)
            }
            (self.job, self.generated) = (Some(pipeline.job_number()), None);
            (self.scratch.x, self.scratch.z) = (pos.chunk().x(), pos.chunk().z());
        }
        let progress = match is_whole {
            true => pipeline.resume(&mut self.scratch, budget),
            false => pipeline.resume_column(&mut self.scratch.columns[pos.local().index()], budget),
        };
        self.has_column = progress.is_done();
        self.generated = Some(key).filter(|_| is_whole && self.has_column);
        if self.has_column { Ok(()) } else { Err(Halt::Pending) }
    }

    /// Reads the saved edits of the sample's column. It needs none of the world's memory, so a map
    /// can be drawn however full that is.
    fn read_edits(
        &mut self,
        parts: &mut Parts<'_>,
        key: ChunkKey,
        pos: ColumnPos,
        budget: &mut Budget,
    ) -> Step {
        let commits = parts.committer.schedule.finished;
        if self.reader.as_ref().is_none_or(|(_, began_at)| *began_at != commits) {
            self.edits.clear();
            self.reader = None;
        }
        let Some(disk) = parts.disk.as_mut().filter(|_| self.unedited != Some(key)) else {
            return Ok(());
        };
        let height = parts.dimensions.get(key.dimension()).palette.height();
        let (reader, _) =
            self.reader.get_or_insert_with(|| (ChunkReader::new(disk, key, height), commits));
        if reader.open(disk, budget)? == 0 && reader.bytes == 0 {
            self.unedited = Some(key);
        }
        let (at, own_mark) = (pos.local(), Edit::from(EditKind::Cleared(pos.local().into())));
        let end = Section::Runs.column_keys(at).end;
        while let Some(edit) = reader.next(disk, &parts.ids, budget)?.filter(|edit| edit.key < end)
        {
            if edit == own_mark || edit.column() == Some(at) && edit.key > own_mark.key {
                let pushed = self.edits.push(edit);
                debug_assert!(pushed.is_ok(), "the runs of a column do not overlap");
            }
        }
        Ok(())
    }
}

impl core::fmt::Debug for MapSurvey {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("MapSurvey")
            .field("corner", &self.corner)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

impl World<'_> {
    /// Goes on with a survey of the selected viewer's dimension, within a budget, and hands `each` the
    /// x and z of each sample in the grid, with its tile. Samples beyond the world's edge are left out.
    ///
    /// The tiles show the players' edits, saved or not, however far away they are. Surveying shares the
    /// generator with loading, as [`resume_search`](Self::resume_search) does. After an error, the next
    /// call goes on behind the sample that could not be read.
    pub fn resume_survey(
        &mut self,
        survey: &mut MapSurvey,
        budget: &mut Budget,
        each: &mut dyn FnMut(u16, u16, MapTile),
    ) -> Result<Progress, SaveError> {
        let dimension = self.dimension_id();
        while survey.first[1] < survey.size[1] {
            if budget.is_spent() {
                return Ok(Progress::Pending);
            }
            let [x, z] = survey.next;
            if let Ok(pos) = ColumnPos::new(survey.coordinate(0, x), survey.coordinate(1, z)) {
                match survey.sample(&mut self.parts, dimension, pos, budget) {
                    Ok(tile) => each(x as u16, z as u16, tile),
                    Err(Halt::Pending) => return Ok(Progress::Pending),
                    Err(Halt::Failed(cause)) => {
                        survey.advance();
                        return Err(SaveError::Load { chunk: pos.chunk(), cause });
                    }
                }
            }
            budget.spend(SAMPLE_UNITS);
            survey.advance();
        }
        Ok(Progress::Done(()))
    }
}
