//! The pipeline that makes one chunk: landform, water, climate, biome, features.
//!
//! It works on a padded chunk: the chunk and two columns around it, for banks and overhanging trees.
//! Each [`Stage`] is a loop whose [`Cursor`] lives in the [`ChunkJob`], so it can stop after any step.

mod beds;
mod carve;
mod cells;
mod columns;
mod courses;
mod facets;
mod fields;
mod grid;
mod ground;
mod growth;
mod habitat;
mod houses;
mod lift;
mod marks;
mod places;
mod planet;
mod planned;
mod raster;
mod rows;
mod ruler;
mod runs;
mod seams;
mod slope;
mod stage;
mod vicinity;

pub(super) use cells::NOTED_CELL_WORDS;
pub(super) use growth::tree_spot;
pub use houses::HousePart;
pub(super) use places::Works;
pub(super) use planet::chill;
pub(super) use seams::Seam;
pub(super) use slope::STEEPEST;

use super::{
    Survey, cost,
    graph::SiteGraph,
    paint,
    planet::CELL_BLOCKS,
    space::{Bounds, CellPoint, GridCell},
    step_budget::Resumable,
    zones::RecentBoxes,
};
use crate::blueprint::{
    Setting,
    settings::{Landform, PatchFrom},
};
use crate::built::{
    HAS_CELLS, HAS_CONTINENT, HAS_COURSES, HAS_HILLS, HAS_IMAGES, HAS_PAINT, HAS_PINS, HAS_PLANET,
    HAS_PROVINCES, HAS_SLOPES, HAS_SPEED, HAS_STRUCTURES,
};
use crate::chunk::Tree;
use crate::{ChunkPos, Column, LocalColumn};
use bytemuck::{Pod, Zeroable};
use courses::Pass;
use grid::{APRON, Area, NODES, Nodes, PADDED, range};
use marks::Mark;
use places::{Detour, Errand};
use stage::{Cursor, Stage};
use vicinity::Vicinity;

/// The scratch space that every blueprint needs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Layers {
    boxes: RecentBoxes,
    /// At first the landform, then how far lift, roads and valleys move the ground, and at last the
    /// slope in the middle of each square of nodes, if the zones ask for it.
    shift: Nodes,
    /// In ten-thousandths.
    moisture: Nodes,
    temperature: Nodes,
    /// Fine heights, row by row. The last one only pads the array to whole words.
    ground: [i16; PADDED * PADDED + 1],
}

/// The scratch space that a blueprint with a graph needs besides.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Overlay {
    /// Where the nodes lie in cell space, seen from [`ChunkJob::home`].
    x: Nodes,
    z: Nodes,
    /// The painted ground under the nodes, before it settles. The plan's roads borrow it before and after.
    painted: Nodes,
    /// The terrain of the sea near each node; land if there is none.
    seas: [u8; NODES * NODES],
    vicinity: Vicinity,
    marks: [Mark; PADDED * PADDED],
    /// For each row, a bit for each column whose mark may be other than blank.
    marked_columns: [u32; PADDED],
}

impl Overlay {
    /// Where a node lies in cell space.
    #[inline]
    fn point(&self, node: usize) -> CellPoint {
        CellPoint { x: self.x[node].into(), z: self.z[node].into() }
    }

    /// The box in cell space that holds an area of nodes.
    fn bounds(&self, nodes: Area) -> Bounds {
        let ([west, east], [north, south]) = (range(&self.x, nodes), range(&self.z, nodes));
        Bounds { low: CellPoint { x: west, z: north }, high: CellPoint { x: east, z: south } }
    }

    /// Clears what the last job marked, unless this one has done so. Returns the cost.
    #[inline(never)]
    fn start_marks(&mut self, job: &mut ChunkJob) -> u32 {
        if core::mem::replace(&mut job.marked, true) {
            return 0;
        }
        let mut units = cost::CLEAR_MARKS;
        for (row, marked) in self.marks.chunks_mut(PADDED).zip(&mut self.marked_columns) {
            if core::mem::take(marked) != 0 {
                row.fill(Mark::default());
                units += cost::CLEAR_MARK_ROW;
            }
        }
        units
    }

    /// Puts a pin or a landmark on a column. Returns the cost.
    fn mark_monument(&mut self, job: &mut ChunkJob, x: usize, z: usize) -> u32 {
        let units = self.start_marks(job);
        self.marks[z * PADDED + x].set(Mark::MONUMENT);
        self.marked_columns[z] |= 1 << x;
        units
    }
}

/// Where a job's results go. The slices cover the wanted columns; the last two may be empty.
pub(super) struct Output<'a> {
    pub columns: &'a mut [Column],
    pub overhang: &'a mut [Tree],
    pub surveys: &'a mut [Survey],
}

/// What is being made, and how far it has come.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct ChunkJob {
    stage: Stage,
    errand: Errand,
    cursor: Cursor,
    /// Whether an image is near.
    painted: bool,
    /// Whether rivers, roads, towns or pins may have to be drawn.
    has_courses: bool,
    /// Whether the marks are in use.
    marked: bool,
    /// Whether its nodes have been narrowed to those that no [`Seam`] holds.
    has_seams: bool,
    /// The columns asked for, and the nodes that they depend on.
    wanted: Area,
    nodes: Area,
    /// Whether any node has a shift.
    shifted: bool,
    /// The least and greatest moisture and temperature of any node.
    climate_range: [[i16; 2]; 2],
    home: GridCell,
    pub chunk: ChunkPos,
}

impl ChunkJob {
    pub fn chunk(chunk: ChunkPos) -> Self {
        Self {
            chunk,
            wanted: Area::square(APRON, APRON + 15),
            nodes: Area::ALL_NODES,
            ..Self::default()
        }
    }

    pub fn column(chunk: ChunkPos, at: LocalColumn) -> Self {
        let [x, z] = [at.x(), at.z()].map(|at| at + APRON as u8);
        let wanted = Area { first: [x, z], last: [x, z] };
        let nodes =
            Area { first: [x, z].map(|at| (at - 1) / 4), last: [x, z].map(|at| (at + 1) / 4 + 1) };
        Self { chunk, wanted, nodes, ..Self::default() }
    }

    #[inline(always)]
    fn is_painted(&self) -> bool {
        HAS_PAINT && self.painted
    }

    /// The block at a column of the padded chunk.
    #[inline]
    fn block(&self, x: usize, z: usize) -> (i32, i32) {
        let corner = self.chunk.corner();
        (corner.x() + x as i32 - APRON as i32, corner.z() + z as i32 - APRON as i32)
    }

    /// The column of the padded chunk at a block, if it has one there.
    fn column_of(&self, block_x: i32, block_z: i32) -> Option<(usize, usize)> {
        let (first_x, first_z) = self.block(0, 0);
        let [x, z] = [block_x.wrapping_sub(first_x), block_z.wrapping_sub(first_z)]
            .map(|at| at as u32 as usize);
        (x < PADDED && z < PADDED).then_some((x, z))
    }

    /// The world's number for a node of the padded chunk.
    #[inline]
    fn node(&self, x: usize, z: usize) -> (i32, i32) {
        (self.chunk.x() * 4 - 1 + x as i32, self.chunk.z() * 4 - 1 + z as i32)
    }
}

/// Makes chunks, one job at a time.
// Fields are in order of use: on Thumb, reaching past the first 124 bytes takes extra code.
#[repr(C)]
pub(crate) struct Pipeline<'a> {
    pub(super) job: ChunkJob,
    pub(super) layers: &'a mut Layers,
    pub(super) overlay: Option<&'a mut Overlay>,
    /// Counts the jobs begun, so that a search can tell whether its own was dropped.
    pub(super) jobs: u32,
    pub(super) graph: SiteGraph<'a>,
    /// The memory of a planet, and then the [`Works`] of structures, as far as there are any.
    pub(super) planet: &'a mut [u32],
    /// The Voronoi cell of each column, if the blueprint notes those, and then the [`Seam`]s.
    pub(super) seams: &'a mut [u32],
}

impl Pipeline<'_> {
    /// Goes on with the job until it is done or the budget is spent.
    pub(super) fn run(&mut self, out: &mut Output) -> Resumable {
        if self.job.stage != Stage::Prepare {
            // A search may have taken the caches elsewhere since the last call.
            self.graph.approach(self.job.home);
        }
        loop {
            match self.job.stage {
                Stage::Prepare => self.prepare(),
                Stage::FindPlaces | Stage::BuildPlaces if HAS_STRUCTURES => {
                    let detour = self.see_to_places()?;
                    if detour == Detour::Taken {
                        continue;
                    }
                }
                Stage::ClimateAtNodes => self.climate_at_nodes()?,
                Stage::RasterOfCells if HAS_CELLS => self.raster_of_cells()?,
                Stage::GraphAtNodes if HAS_CONTINENT => self.graph_at_nodes()?,
                Stage::FindSeams if HAS_CONTINENT && HAS_SPEED => self.find_seams(),
                Stage::DetailAtNodes if HAS_CONTINENT => self.detail_at_nodes()?,
                Stage::WarpNodes if HAS_CONTINENT => self.warp_nodes()?,
                Stage::JoinSeams if HAS_CONTINENT && HAS_SPEED => self.join_seams()?,
                Stage::CellsAtNodes if HAS_CELLS => self.cells_at_nodes()?,
                Stage::FindCells if HAS_PROVINCES => self.find_cells()?,
                Stage::LayGround => self.lay_ground()?,
                Stage::PaintGround if HAS_PAINT => self.paint_ground()?,
                Stage::PaintClimate if HAS_IMAGES => self.paint_climate()?,
                Stage::FadeLift if HAS_IMAGES => self.fade_lift()?,
                Stage::LayBeds if HAS_IMAGES => self.lay_beds()?,
                Stage::DrawPlan if HAS_IMAGES => self.draw_plan()?,
                Stage::ClimateRange | Stage::FinalClimateRange => self.note_climate_range(),
                Stage::LiftBiomes if HAS_HILLS => self.lift_biomes()?,
                Stage::ScanVicinity if HAS_CONTINENT => self.scan_vicinity()?,
                Stage::DrawPins if HAS_CONTINENT => self.draw_courses(Pass::Pins)?,
                Stage::DrawRoads if HAS_CONTINENT => self.draw_courses(Pass::Roads)?,
                Stage::DrawWaters if HAS_CONTINENT => self.draw_courses(Pass::Waters)?,
                Stage::SettleGround => self.settle_ground()?,
                Stage::DrawBuildings if HAS_CONTINENT => self.draw_courses(Pass::Buildings)?,
                Stage::PlanetNoise if HAS_PLANET => self.on_planet(planet::fill_noise)?,
                Stage::PlanetNodes if HAS_PLANET => self.on_planet(planet::lay_nodes)?,
                Stage::PlanetCourses if HAS_PLANET => self.on_planet(planet::draw_courses)?,
                Stage::PlanetSpurs if HAS_PLANET => self.on_planet(planet::draw_spurs)?,
                Stage::CutValleys if HAS_PLANET => self.on_planet(planet::cut_valleys)?,
                Stage::Ash if HAS_PLANET => self.on_planet(planet::note_ash)?,
                Stage::Pave if HAS_PLANET => self.on_planet(planet::pave)?,
                Stage::DigAndCrown if HAS_PLANET => self.on_planet(planet::dig_and_crown)?,
                Stage::MarkPins if HAS_PINS => self.mark_pins()?,
                Stage::Slopes if HAS_SLOPES => self.measure_slopes()?,
                Stage::FinishColumns if self.needs_whole_chunk() => {
                    self.job =
                        ChunkJob { wanted: self.job.wanted, ..ChunkJob::chunk(self.job.chunk) };
                    continue;
                }
                Stage::FinishColumns => self.finish_columns(out)?,
                Stage::PlantTrees => self.plant_trees(out)?,
                Stage::Done => return Ok(()),
                // The stage of a part that is left out has nothing to do.
                _ => {}
            }
            let job = &mut self.job;
            job.stage = job.stage.next(&self.graph.params, job.is_painted(), job.has_courses);
            job.cursor = Cursor::default();
            self.graph.budget.stepped(cost::NEXT_STAGE)?;
        }
    }

    /// The smooth ground under the chunk that was just made, in 256ths of a block.
    pub(super) fn smooth_heights(&self, heights: &mut [u16; crate::CHUNK_COLUMNS]) {
        let rows = self.layers.ground[APRON * PADDED + APRON..].chunks(PADDED);
        for (heights, row) in
            heights.as_chunks_mut::<{ crate::CHUNK_SIDE }>().0.iter_mut().zip(rows)
        {
            heights.iter_mut().zip(row).for_each(|(height, &ground)| *height = ground as u16 * 2);
        }
    }

    #[inline(never)]
    fn prepare(&mut self) {
        let (params, job) = (&self.graph.params, &mut self.job);
        let (x, z) = job.block(0, 0);
        let is_planet = params.is(Landform::Planet);
        job.home = GridCell::holding(
            x,
            z,
            if is_planet { CELL_BLOCKS } else { params.get(Setting::CellSize) },
        );
        if params.patches_from(PatchFrom::Slope) && job.nodes != Area::ALL_NODES {
            job.nodes = slope::nodes_for(job.wanted);
        }
        job.painted = paint::any_near(params, x, z, PADDED as i32);
        self.graph.budget.spend(if job.is_painted() {
            cost::PREPARE_PAINTED
        } else {
            cost::PREPARE
        });
        self.graph.approach(job.home);
    }

    /// Whether a single column turned out to lie in a town, where it depends on its whole plot.
    fn needs_whole_chunk(&self) -> bool {
        let [x, z] = self.job.wanted.first.map(usize::from);
        self.job.nodes != Area::ALL_NODES && self.mark(z * PADDED + x).has(Mark::TOWN)
    }

    #[inline]
    fn mark(&self, index: usize) -> Mark {
        match &self.overlay {
            Some(overlay) if HAS_COURSES && self.job.marked => {
                debug_assert!(index < overlay.marks.len(), "the column lies in the padded chunk");
                overlay.marks.get(index).copied().unwrap_or_default()
            }
            _ => Mark::default(),
        }
    }
}
