//! The pipeline that makes one chunk: landform, water, climate, biome, features.
//!
//! It works on a *sheet*: the chunk and two columns around it, for banks and overhanging trees.
//! Each stage is a loop whose cursor lives in the [`Job`], so it can stop after any step.

mod carve;
mod columns;
mod courses;
mod fields;
mod grid;
mod ground;
mod growth;
mod lift;
mod marks;
mod runs;

pub(super) use columns::HousePart;
pub(super) use growth::tree_spot;

use super::{Survey, graph::Land, meter::Step, paint, space::Cell, zones::Choices};
use crate::blueprint::Setting;
use crate::chunk::Tree;
use crate::{ChunkPos, Column, LocalColumn};
use bytemuck::{Pod, Zeroable};
use carve::Vicinity;
use courses::Pass;
use grid::{APRON, Area, NODES, Nodes, SHEET};
use marks::Mark;

/// The scratch space that every blueprint needs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sheet {
    choices: Choices,
    /// At first the landform; later how far lift, roads and valleys move the ground.
    shift: Nodes,
    /// In ten-thousandths.
    moisture: Nodes,
    temperature: Nodes,
    /// Fine heights, row by row. One more than is used, for alignment.
    ground: [i16; SHEET * SHEET + 1],
}

/// The scratch space that a blueprint with a graph needs besides.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Overlay {
    /// Where the nodes lie in cell space, seen from [`Job::home`].
    x: Nodes,
    z: Nodes,
    /// The painted ground under the nodes, before it settles.
    painted: Nodes,
    /// The terrain of the sea near each node; land if there is none.
    seas: [u8; NODES * NODES],
    vicinity: Vicinity,
    marks: [Mark; SHEET * SHEET],
    /// For each row, a bit for each column whose mark may be other than blank.
    marked_columns: [u32; SHEET],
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
pub(super) struct Job {
    stage: u8,
    /// The stage's cursors, innermost first.
    least: u8,
    minor: u8,
    /// Whether an image is near.
    painted: bool,
    major: u16,
    has_courses: bool,
    /// Whether the marks are in use.
    marked: bool,
    /// The columns asked for, and the nodes that they depend on.
    wanted: Area,
    nodes: Area,
    /// Whether any node has a shift.
    shifted: bool,
    /// The least and greatest moisture and temperature of any node.
    weather: [[i16; 2]; 2],
    home: Cell,
    pub chunk: ChunkPos,
}

impl Job {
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

    /// The block at a column of the sheet.
    #[inline]
    fn block(&self, x: usize, z: usize) -> (i32, i32) {
        let corner = self.chunk.corner();
        (corner.x() + x as i32 - APRON as i32, corner.z() + z as i32 - APRON as i32)
    }

    /// The world's number for a node of the sheet.
    #[inline]
    fn node(&self, x: usize, z: usize) -> (i32, i32) {
        (self.chunk.x() * 4 - 1 + x as i32, self.chunk.z() * 4 - 1 + z as i32)
    }
}

// Fields are in order of use: on Thumb, reaching past the first 124 bytes takes extra code.
#[repr(C)]
pub(crate) struct Workshop<'a> {
    pub(super) job: Job,
    pub(super) sheet: &'a mut Sheet,
    pub(super) overlay: Option<&'a mut Overlay>,
    /// Counts the jobs begun, so that a search can tell whether its own was dropped.
    pub(super) jobs: u32,
    pub(super) land: Land<'a>,
}

impl Workshop<'_> {
    /// Goes on with the job until it is done or the budget is spent.
    pub(super) fn run(&mut self, out: &mut Output) -> Step {
        if self.job.stage > 0 {
            // A search may have taken the caches elsewhere since the last call.
            self.land.approach(self.job.home);
        }
        loop {
            match self.job.stage {
                0 => self.prepare(),
                1 => self.noise_at_nodes()?,
                2 => self.raster_of_cells()?,
                3 => self.graph_at_nodes()?,
                4 => self.lay_ground()?,
                5 => self.paint_ground()?,
                6 => self.note_weather(),
                7 => self.lift_biomes()?,
                8 => self.scan_vicinity()?,
                9 => self.draw_courses(Pass::Pins)?,
                10 => self.draw_courses(Pass::Roads)?,
                11 => self.draw_courses(Pass::Waters)?,
                12 => self.settle_ground()?,
                13 => self.draw_courses(Pass::Buildings)?,
                14 => self.mark_pins()?,
                15 if self.needs_whole_sheet() => {
                    self.job = Job { wanted: self.job.wanted, ..Job::chunk(self.job.chunk) };
                    continue;
                }
                15 => self.finish_columns(out)?,
                16 => self.plant_trees(out)?,
                _ => return Ok(()),
            }
            self.job.stage += 1;
            (self.job.major, self.job.minor, self.job.least) = (0, 0, 0);
            self.land.meter.stepped(4)?;
        }
    }

    #[inline(never)]
    fn prepare(&mut self) {
        let (plan, job) = (&self.land.plan, &mut self.job);
        let (x, z) = job.block(0, 0);
        job.home = Cell::holding(x, z, plan.get(Setting::CellSize));
        job.painted = paint::any_near(plan, x, z, SHEET as i32);
        self.land.meter.spend(if job.painted { 50 } else { 16 });
        self.land.approach(job.home);
    }

    /// Whether a single column turned out to lie in a town, where it depends on its whole plot.
    fn needs_whole_sheet(&self) -> bool {
        let [x, z] = self.job.wanted.first.map(usize::from);
        self.job.nodes != Area::ALL_NODES && self.mark(z * SHEET + x).has(Mark::TOWN)
    }

    #[inline]
    fn mark(&self, index: usize) -> Mark {
        match &self.overlay {
            Some(overlay) if self.job.marked => {
                overlay.marks.get(index).copied().unwrap_or_default()
            }
            _ => Mark::default(),
        }
    }
}
