//! The stages of a job, and how far one has come.

use crate::blueprint::settings::{Landform, PatchFrom};
use crate::built::HAS_CONTINENT;
use crate::terrain::params::Params;

/// One loop of the pipeline. Those that a blueprint has no use for end at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    Prepare,
    FindPlaces,
    ClimateAtNodes,
    FindSeams,
    DetailAtNodes,
    WarpNodes,
    RasterOfCells,
    GraphAtNodes,
    JoinSeams,
    CellsAtNodes,
    FindCells,
    LayGround,
    PaintGround,
    PaintClimate,
    ClimateRange,
    LiftBiomes,
    FadeLift,
    ScanVicinity,
    DrawPins,
    DrawRoads,
    LayBeds,
    DrawWaters,
    SettleGround,
    /// It comes before anything is built, since that levels only the columns within the nodes.
    Slopes,
    DrawBuildings,
    // A planet has these in place of the stages that use the graph.
    PlanetNoise,
    PlanetNodes,
    PlanetCourses,
    PlanetSpurs,
    CutValleys,
    FinalClimateRange,
    Ash,
    Pave,
    DigAndCrown,
    DrawPlan,
    MarkPins,
    BuildPlaces,
    FinishColumns,
    PlantTrees,
    Done,
}

impl Stage {
    /// Stages that a world has no use for are left out, since even an idle one takes its cycles.
    pub fn next(self, params: &Params, is_painted: bool, has_courses: bool) -> Self {
        let is_planet = params.is(Landform::Planet);
        match self {
            Self::Prepare if params.has_places() => Self::FindPlaces,
            Self::BuildPlaces => Self::FinishColumns,
            Self::LayGround if is_painted || params.has_images() => Self::PaintGround,
            Self::PaintGround if params.has_images() => Self::PaintClimate,
            Self::PaintClimate => Self::ClimateRange,
            Self::DrawBuildings | Self::Pave if params.has_images() => Self::DrawPlan,
            Self::DrawPlan => Self::MarkPins,
            Self::LiftBiomes if params.has_images() => Self::FadeLift,
            Self::FadeLift if is_planet => Self::LayBeds,

            Self::Prepare | Self::FindPlaces if is_planet => Self::PlanetNoise,
            Self::PlanetNoise => Self::PlanetNodes,
            Self::PlanetNodes => Self::LayGround,
            Self::LiftBiomes | Self::LayBeds if is_planet => Self::PlanetCourses,
            Self::PlanetCourses if params.has_pins() || params.has_images() => Self::PlanetSpurs,
            Self::PlanetCourses | Self::PlanetSpurs => Self::CutValleys,
            Self::CutValleys => Self::FinalClimateRange,
            Self::FinalClimateRange => Self::SettleGround,
            Self::SettleGround if is_planet => Self::Ash,
            Self::SettleGround | Self::Ash if params.patches_from(PatchFrom::Slope) => Self::Slopes,
            Self::Ash | Self::Slopes if is_planet => Self::Pave,
            Self::Ash | Self::Slopes => Self::DrawBuildings,
            Self::Pave => Self::MarkPins,
            Self::MarkPins if is_planet => Self::DigAndCrown,

            Self::Prepare | Self::FindPlaces => Self::ClimateAtNodes,
            Self::ClimateAtNodes if params.is_lean || !HAS_CONTINENT => Self::LayGround,
            Self::ClimateAtNodes if params.has_detail() => Self::FindSeams,
            Self::FindSeams => Self::DetailAtNodes,
            Self::ClimateAtNodes | Self::DetailAtNodes => Self::WarpNodes,
            Self::WarpNodes if params.is(Landform::Cells) => Self::RasterOfCells,
            Self::WarpNodes | Self::RasterOfCells => Self::GraphAtNodes,
            Self::GraphAtNodes if params.has_detail() => Self::JoinSeams,
            Self::GraphAtNodes | Self::JoinSeams if params.has_cells_at_nodes() => {
                Self::CellsAtNodes
            }
            Self::GraphAtNodes | Self::JoinSeams | Self::CellsAtNodes if params.notes_cells() => {
                Self::FindCells
            }
            Self::GraphAtNodes | Self::JoinSeams | Self::CellsAtNodes | Self::FindCells => {
                Self::LayGround
            }
            Self::LayGround | Self::PaintGround => Self::ClimateRange,
            Self::ClimateRange => Self::LiftBiomes,
            Self::LiftBiomes | Self::FadeLift => Self::ScanVicinity,
            Self::ScanVicinity if has_courses => Self::DrawPins,
            Self::DrawPins => Self::DrawRoads,
            Self::ScanVicinity | Self::DrawRoads if params.has_images() => Self::LayBeds,
            Self::DrawRoads | Self::LayBeds => Self::DrawWaters,
            Self::ScanVicinity | Self::DrawWaters => Self::SettleGround,
            Self::SettleGround if has_courses || params.has_images() => Self::DrawBuildings,
            Self::DrawBuildings => Self::MarkPins,
            Self::SettleGround | Self::MarkPins | Self::DigAndCrown => {
                if params.has_places() {
                    Self::BuildPlaces
                } else {
                    Self::FinishColumns
                }
            }
            Self::FinishColumns => Self::PlantTrees,
            Self::PlantTrees | Self::Done => Self::Done,
        }
    }
}

/// Where a stage goes on after a pause. Each field counts what is finished, from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub(super) struct Cursor {
    /// The rows of the area that the stage sweeps, and the columns of the row at hand.
    pub row: u8,
    pub column: u8,
    /// The entries of the list that the stage goes through: fields, zones, pins or rows of sites.
    pub entry: u16,
    /// The parts of the entry at hand, such as the strokes of a site's river.
    pub part: u8,
    /// The rounds of a stage that sweeps its area several times.
    pub round: u8,
    /// Whether the work that comes before the stage's loop is done.
    pub is_prepared: bool,
}

impl Cursor {
    #[inline]
    pub fn next_row(&mut self) {
        (self.row, self.column) = (self.row + 1, 0);
    }

    #[inline]
    pub fn next_part(&mut self) {
        (self.part, self.row, self.column) = (self.part + 1, 0, 0);
    }

    #[inline]
    pub fn next_entry(&mut self) {
        (self.entry, self.part, self.row, self.column) = (self.entry + 1, 0, 0, 0);
    }
}
