//! The stages that only a designed world has: its painted climate, and the strokes of its plan.

use super::grid::{NODES, PADDED, between};
use super::marks::{Cover, Mark};
use super::{ChunkJob, Overlay, Pipeline};
use crate::Terrain;
use crate::blueprint::plan::{STROKE_UNIT, Stroke, StrokeKind, Tile};
use crate::blueprint::{ImageKind, Setting, settings::Bodies};
use crate::fixed::{FULL, lerp};
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::planet::Ruler;
use crate::terrain::space::{CellPoint, node_block};
use crate::terrain::{cost, paint, step_budget::Resumable};

/// No column that is beside water lies farther than this from it.
const BANK_WIDTH: i32 = 2 * STROKE_UNIT;

/// A stroke, ready to draw columns with.
struct Brush {
    stroke: Stroke,
    ruler: Ruler,
}

impl ChunkJob {
    /// A column of the padded chunk, as the strokes of its tile are measured.
    pub(super) fn in_tile(&self, tile: &Tile, x: usize, z: usize) -> CellPoint {
        let (x, z) = self.block(x, z);
        CellPoint { x: x - tile.corner[0], z: z - tile.corner[1] } * STROKE_UNIT
    }
}

impl Brush {
    fn new(stroke: Stroke) -> Self {
        let side = (i32::from(stroke.side) * STROKE_UNIT).max(BANK_WIDTH);
        Self { stroke, ruler: Ruler::along(&stroke, stroke.radius.into(), side) }
    }

    /// Draws the column at `point`. `sea` is the terrain that a river's mouth has there, and `bed`
    /// the height that a road on generated land has.
    fn draw(
        &self,
        params: &Params,
        point: CellPoint,
        (sea, bed): (Terrain, i32),
        ground: &mut i16,
        mark: &mut Mark,
    ) {
        let (kind, measured) = (self.stroke.kind, self.ruler.project(point));
        let distance = self.ruler.distance(measured);
        let (outside, before) = (distance - self.ruler.course.radius, i32::from(*ground));
        if outside >= self.ruler.course.side {
            return;
        }
        let [from, to] =
            self.stroke.levels.map(|level| if level == 0 { bed } else { level.into() });
        let level = params.bounded(lerp(from, to, self.ruler.level(measured))).max(params.sea);
        // The sides rise by three blocks in four, and give way to the ground in their last third.
        let rise = outside.max(0) * (BLOCK * 3 / 4 / STROKE_UNIT);
        let grip = (3 * (FULL - self.ruler.up_the_side(distance))).clamp(0, FULL);
        let shaped = |target: i32| params.bounded(lerp(before, target, grip)) as i16;
        let water = match kind {
            StrokeKind::River => Terrain::River,
            StrokeKind::Mouth => sea,
            StrokeKind::Pool | StrokeKind::Lake => Terrain::Lake,
            StrokeKind::Bed => return,
            StrokeKind::Trail if matches!(mark.cover(before, params.sea), Cover::Sea) => return,
            StrokeKind::Town | StrokeKind::Road | StrokeKind::Trail => {
                let is_dry = matches!(mark.cover(before, params.sea), Cover::Dry);
                if outside < 0 {
                    mark.set(if kind == StrokeKind::Town { Mark::TOWN } else { Mark::ROAD });
                }
                if is_dry && (outside < 0 || !mark.has(Mark::ROAD | Mark::TOWN)) {
                    *ground = shaped(before.clamp(level - rise, level + rise));
                }
                return;
            }
        };
        let surface = (level / BLOCK).max(params.get(Setting::Lowest) + 1);
        if kind != StrokeKind::Lake {
            // Upstream the side is a cliff, or the valley under a fall would eat the banks above it.
            let headwall = (-measured.x).max(0) * (4 * BLOCK / STROKE_UNIT);
            let rise = rise + if kind == StrokeKind::River { headwall } else { 0 };
            *ground = shaped(before.min(level + BLOCK / 2 + rise));
        }
        if outside < BANK_WIDTH {
            mark.pass_water(surface as u8, surface * BLOCK > params.sea);
        }
        if outside < 0 && (kind != StrokeKind::Lake || before < surface * BLOCK) {
            let depth = if kind == StrokeKind::Lake { 0 } else { -outside / (STROKE_UNIT * 3 / 2) };
            mark.flood(water, surface as u8, depth.min(3) as u8);
        }
    }
}

/// Whether the sea by a column is ocean or lake.
fn sea_at(params: &Params, overlay: &Overlay, x: usize, z: usize) -> Terrain {
    match Bodies::of(params.get(Setting::Bodies)) {
        Bodies::Oceans => Terrain::Ocean,
        Bodies::BySize if overlay.seas[z / 4 * NODES + x / 4] == Terrain::Ocean as u8 => {
            Terrain::Ocean
        }
        _ => Terrain::Lake,
    }
}

impl Pipeline<'_> {
    /// The cursor's entries are the moisture and the temperature.
    #[inline(never)]
    pub(super) fn paint_climate(&mut self) -> Resumable {
        let (job, params) = (&mut self.job, &self.graph.params);
        let fields = [
            (ImageKind::Moisture, &mut self.layers.moisture),
            (ImageKind::Temperature, &mut self.layers.temperature),
        ];
        for (kind, nodes) in fields.into_iter().skip(job.cursor.entry.into()) {
            let is_painted = params.blueprint.control_images().iter().any(|it| it.kind == kind);
            while let Some((x, z)) = job.nodes.place(&mut job.cursor).filter(|_| is_painted) {
                let (node, (x, z)) = (&mut nodes[z * NODES + x], job.node(x, z));
                *node = paint::climate(params, kind, node_block(x), node_block(z), (*node).into())
                    as i16;
                job.cursor.column += 1;
                self.graph.budget.stepped(cost::PAINT_FRAYED)?;
            }
            job.cursor.next_entry();
            self.graph.budget.stepped(cost::OPEN_PLAN)?;
        }
        Ok(())
    }

    /// In the second edition no biome lifts painted ground, or the plan's rivers would not fit it.
    #[inline(never)]
    pub(super) fn fade_lift(&mut self) -> Resumable {
        let (job, params) = (&mut self.job, &self.graph.params);
        let is_needed = job.is_painted() && params.has_lift && params.is_second_edition();
        while let Some((x, z)) = job.nodes.place(&mut job.cursor).filter(|_| is_needed) {
            let (lift, (x, z)) = (&mut self.layers.shift[z * NODES + x], job.node(x, z));
            *lift =
                lerp((*lift).into(), 0, paint::share(params, node_block(x), node_block(z))) as i16;
            job.cursor.column += 1;
            self.graph.budget.stepped(cost::PAINT_FRAYED)?;
        }
        Ok(())
    }

    /// The cursor's entries are the strokes of the chunk's tile.
    #[inline(never)]
    pub(super) fn draw_plan(&mut self) -> Resumable {
        let (job, params, budget) = (&mut self.job, &self.graph.params, &mut self.graph.budget);
        let (corner, area) = (job.chunk.corner(), job.nodes.columns());
        budget.spend(cost::OPEN_PLAN);
        let tile = params.tile(corner.x(), corner.z());
        let Some((tile, overlay)) = tile.zip(self.overlay.as_deref_mut()) else { return Ok(()) };
        let first = job.in_tile(&tile, 0, 0);
        let point =
            |x: usize, z: usize| first + CellPoint { x: x as i32, z: z as i32 } * STROKE_UNIT;
        while job.cursor.entry < u16::MAX
            && let Some(stroke) = tile.stroke(job.cursor.entry.into())
        {
            if stroke.kind == StrokeKind::Bed {
                job.cursor.next_entry();
                budget.stepped(cost::SKIP)?;
                continue;
            }
            let brush = Brush::new(stroke);
            let course = &brush.ruler.course;
            // The reach is widened, since distances are approximate.
            let reach = (course.radius + course.side) * 17 / 16 + STROKE_UNIT;
            let is_between =
                |at: i32, a: i32, b: i32| (a.min(b) - reach..=a.max(b) + reach).contains(&at);
            let [from, to] = course.ends;
            budget.spend(cost::RULER);
            while let Some(z) = area.row(job.cursor.row) {
                let mut units = cost::SKIP;
                if is_between(point(0, z).z, from.z, to.z) {
                    budget.spend(overlay.start_marks(job));
                    budget.afford(cost::PLANNED_COLUMN * area.xs().len() as u32)?;
                    for x in area.xs().filter(|&x| is_between(point(x, z).x, from.x, to.x)) {
                        let (index, sea) = (z * PADDED + x, sea_at(params, overlay, x, z));
                        let bed = between(&overlay.painted, x, z);
                        let (ground, mark) =
                            (&mut self.layers.ground[index], &mut overlay.marks[index]);
                        brush.draw(params, point(x, z), (sea, bed), ground, mark);
                        overlay.marked_columns[z] |= u32::from(!mark.is_blank()) << x;
                        units += cost::PLANNED_COLUMN;
                    }
                }
                job.cursor.row += 1;
                budget.stepped(units)?;
            }
            job.cursor.next_entry();
        }
        Ok(())
    }
}
