//! Samples of any part of a world with its edits, for a world map.

use super::{TerrellaWorld, world_mut};
use crate::handle::{Arena, Handle, handle_bytes};
use crate::memory::{answer, budgeted};
use crate::status::{Status, TerrellaStatus};
use crate::tile::TerrellaTile;
use core::ffi::c_void;
use terrella::{ColumnPos, MapSurvey, MapTile};

/// The memory for a `TerrellaSurvey`.
pub const TERRELLA_SURVEY_BYTES: usize = 3584;

const _: () = assert!(handle_bytes::<TerrellaSurvey>(0) <= TERRELLA_SURVEY_BYTES);

/// A grid of samples that is being taken.
pub struct TerrellaSurvey(MapSurvey);

impl Handle for TerrellaSurvey {
    const TAG: u32 = u32::from_le_bytes(*b"TrSv");
}

/// How far a survey has come.
#[repr(C)]
pub struct TerrellaSurveyProgress {
    /// How many rows are complete, for a game that draws the map as it comes.
    pub rows: u16,
    pub done: bool,
}

/// Is given one sample, with its place in the grid.
pub type TerrellaSample = Option<
    unsafe extern "C" fn(context: *mut c_void, column: u16, row: u16, tile: *const TerrellaTile),
>;

/// Sets a survey up in `TERRELLA_SURVEY_BYTES` of `memory`: `depth` rows of `width` samples that lie
/// `step` blocks apart, from (x, z) on. It needs no closing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survey_new(
    memory: *mut c_void,
    bytes: usize,
    x: i32,
    z: i32,
    width: u16,
    depth: u16,
    step: u16,
    survey: *mut *mut TerrellaSurvey,
) -> TerrellaStatus {
    unsafe {
        answer(survey, || {
            let corner = ColumnPos::new(x, z)?;
            let arena = Arena::new(memory, bytes, TERRELLA_SURVEY_BYTES)?;
            Ok(arena.finish_with(|| TerrellaSurvey(MapSurvey::new(corner, width, depth, step))))
        })
    }
}

/// Goes on with a survey of the selected viewer's dimension, within a budget. The samples show the
/// players' edits, saved or not, however far away. Those beyond the world's edge are left out.
///
/// Surveying and loading share the generator, so survey while the world is loaded, or in place of
/// ticks. After an error, the next call goes on behind the sample that could not be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_survey_resume(
    survey: *mut TerrellaSurvey,
    world: *mut TerrellaWorld,
    each: TerrellaSample,
    context: *mut c_void,
    budget_units: *mut u32,
    progress: *mut TerrellaSurveyProgress,
) -> TerrellaStatus {
    unsafe {
        answer(progress, || {
            let (this, TerrellaSurvey(survey)) =
                (world_mut(world)?, TerrellaSurvey::get_mut(survey)?);
            let each = each.ok_or(Status::Null)?;
            let each = &mut |column, row, tile: MapTile| {
                TerrellaWorld::locked(world, || each(context, column, row, &tile.into()))
            };
            let progress =
                budgeted(budget_units, |budget| this.resume_survey(survey, budget, each))??;
            Ok(TerrellaSurveyProgress { rows: survey.rows_done(), done: progress.is_done() })
        })
    }
}
