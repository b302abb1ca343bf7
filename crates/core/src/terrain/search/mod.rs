//! Finds the nearest spawn point, town, landmark, river or biome, within a budget.

mod planet;
mod spawn;
mod structures;

use super::{
    Blocks, Generator, Pipeline, cost,
    graph::{Built, SiteGraph, Water},
    planet::CELL_BLOCKS,
    space::GridCell,
    step_budget::Resumable,
};
use crate::blueprint::{Setting, settings::Landform};
use crate::built::{HAS_CONTINENT, HAS_STRUCTURES};
use crate::chunk::Chunk;
use crate::fixed::root;
use crate::{BiomeId, Budget, ChunkPos, ColumnPos, LocalColumn, Progress, Terrain};
use spawn::{ROOM_COLUMNS, Walk, is_open};

/// What a [`Search`] looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Dry, open, even land with room to stand, and a way on foot to at least 1,000 columns. From
    /// the sea the search leaps ahead, so it finds a near place quickly rather than the nearest. A
    /// world that has only islets within reach gets the largest that was tried. A blueprint's spawn
    /// pin comes before all that.
    Spawn,
    /// The centre of a town.
    Town,
    /// A landmark.
    Landmark,
    /// A column of a river.
    River,
    /// A column of this biome. On a planet, the chunks that are tried lie about a 24th of their
    /// distance apart, so a small patch far away may be missed.
    Biome(BiomeId),
    /// The entrance of a dungeon.
    Dungeon,
    /// The door of a structure that has the name of this row of the structures.
    Structure(u8),
}

/// A search found nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not within {max_blocks} blocks")]
pub struct NotFound {
    /// How far it looked.
    pub max_blocks: u32,
}

/// A search outward from a place, ring by ring, that can stop and go on.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    target: Target,
    near: ColumnPos,
    max_blocks: u32,
    ring: i32,
    step: i32,
    /// Whether a search for a spawn is still trying just a few places on ever wider rings.
    leaping: bool,
    /// The chunk that is being generated, and the generator's count of jobs when it began.
    making: Option<(ChunkPos, u32)>,
    /// The square of the distance, and the place.
    best: Option<(u64, ColumnPos)>,
    /// The pins that have been looked at.
    pins: u8,
    /// The chunks of the volcano or the square at hand that have been looked into.
    flank_chunks: u8,
    /// The towns of the plan, or the rows of the structures, that have been looked at.
    entries: u16,
    /// The walk that tests the best place for a spawn.
    walk: Option<Walk>,
    /// Places nearer than this have been given up for a spawn.
    min_blocks: u32,
    /// How many spawns have been given up, and the roomiest of them with its columns.
    cramped_count: u8,
    roomiest: Option<(u16, ColumnPos)>,
}

/// Places tried on each ring while leaping.
const LEAPS: i32 = 16;
/// On a planet, the chunks that are tried lie one further apart for every so many rings.
const RINGS_A_GAP: i32 = 24;
/// A search gives up so many cramped spawns before it settles for one.
const MAX_CRAMPED: u8 = 64;
/// Once there is a cramped spawn to settle for, not every chunk beyond this is looked into.
const THOROUGH_BLOCKS: u64 = 1_024;

impl Search {
    /// No search looks farther than this.
    pub const MAX_BLOCKS: u32 = 1 << 20;

    /// A search for places within `max_blocks` of `near`, as the crow flies.
    pub const fn new(target: Target, near: ColumnPos, max_blocks: u32) -> Self {
        let max_blocks = if max_blocks < Self::MAX_BLOCKS { max_blocks } else { Self::MAX_BLOCKS };
        let leaping = matches!(target, Target::Spawn);
        Self {
            target,
            near,
            max_blocks,
            ring: 0,
            step: 0,
            leaping,
            making: None,
            best: None,
            pins: 0,
            flank_chunks: 0,
            entries: 0,
            walk: None,
            min_blocks: 0,
            cramped_count: 0,
            roomiest: None,
        }
    }

    /// Goes on searching. It generates into `scratch`, which must stay as it is between calls, and
    /// it drops whatever chunk the generator had begun.
    pub fn resume(
        &mut self,
        generator: &mut Generator,
        scratch: &mut Chunk,
        budget: &mut Budget,
    ) -> Progress<Result<ColumnPos, NotFound>> {
        self.resume_in(&mut generator.pipeline, &generator.blocks, scratch, budget)
    }

    pub(crate) fn resume_in(
        &mut self,
        pipeline: &mut Pipeline,
        blocks: &Blocks,
        scratch: &mut Chunk,
        budget: &mut Budget,
    ) -> Progress<Result<ColumnPos, NotFound>> {
        match pipeline.within_budget(budget, |pipeline| self.run(pipeline, blocks, scratch)) {
            Progress::Done(()) => Progress::Done(
                self.best.map(|best| best.1).ok_or(NotFound { max_blocks: self.max_blocks }),
            ),
            Progress::Pending => Progress::Pending,
        }
    }

    fn run(&mut self, pipeline: &mut Pipeline, blocks: &Blocks, scratch: &mut Chunk) -> Resumable {
        if matches!(self.target, Target::Dungeon | Target::Structure(_)) {
            return if HAS_STRUCTURES { self.scan_structures(pipeline, scratch) } else { Ok(()) };
        } else if HAS_STRUCTURES
            && self.target == Target::Spawn
            && self.try_spawn_pin(pipeline, scratch)?
        {
            return Ok(());
        }
        loop {
            if self.walk.is_none() {
                self.scan_rings(pipeline, blocks, scratch)?;
            }
            if self.target != Target::Spawn || self.test_spawn(pipeline, blocks, scratch)? {
                return Ok(());
            }
        }
    }

    /// Walks from the best place. Says whether the search is over, or has to look farther out.
    #[inline(never)]
    fn test_spawn(
        &mut self,
        pipeline: &mut Pipeline,
        blocks: &Blocks,
        scratch: &mut Chunk,
    ) -> Resumable<bool> {
        if let Some((square, place)) = self.best {
            let walk = begin_walk(&mut self.walk, place);
            while let Some(pos) = walk.next_chunk() {
                generate(&mut self.making, pipeline, pos, scratch)?;
                let SiteGraph { params, budget, .. } = &mut pipeline.graph;
                walk.advance(&params.blueprint, blocks, scratch, budget);
                budget.stepped(cost::SKIP)?;
            }
            if walk.columns >= ROOM_COLUMNS {
                return Ok(true);
            }
            self.roomiest = self.roomiest.max(Some((walk.columns, place)));
            if self.cramped_count < MAX_CRAMPED {
                // The next place is about as much farther out as this one was wide.
                let halvings = (64 - square.leading_zeros()).saturating_sub(29) / 2;
                let distance = (root((square >> (2 * halvings)) as i32) as u32 + 1) << halvings;
                self.min_blocks = distance + root(walk.columns.into()) as u32;
                self.cramped_count += 1;
                // The corners of a ring lie half as far again as its sides.
                (self.ring, self.step) = (self.min_blocks as i32 / 24, 0);
                (self.best, self.walk) = (None, None);
                return Ok(false);
            }
        }
        self.best = self.roomiest.map(|(_, place)| (self.square_to(place), place));
        Ok(true)
    }

    /// Goes on outward until no nearer place than the best can follow.
    fn scan_rings(
        &mut self,
        pipeline: &mut Pipeline,
        blocks: &Blocks,
        scratch: &mut Chunk,
    ) -> Resumable {
        let graph = &pipeline.graph;
        let is_planet = graph.params.is(Landform::Planet);
        let size = if is_planet { CELL_BLOCKS } else { graph.params.get(Setting::CellSize) };
        let is_volcanic = is_planet && planet::is_volcanic(&graph.params, self.target);
        // The blocks across one place of a ring, and how far from its place a find may lie.
        let (stride, slack) = match self.target {
            Target::Town | Target::Landmark => (size, size),
            _ if is_volcanic => (size, size),
            _ => (16, 0),
        };
        if !is_possible(graph, self.target) {
            return Ok(());
        }
        if self.target == Target::Town && graph.params.has_images() {
            self.try_planned_towns(&mut pipeline.graph)?;
        }
        let centre = GridCell::holding(self.near.x(), self.near.z(), stride);
        loop {
            let nearest = ((self.ring - 1) * stride - slack).max(0) as u64;
            let is_beaten = self.best.is_some_and(|(square, _)| {
                self.leaping && self.ring > 1 || square < nearest * nearest
            });
            let has_settled = self.roomiest.is_some()
                && !self.leaping
                && nearest > u64::from(self.min_blocks) + THOROUGH_BLOCKS;
            if is_beaten || has_settled || nearest > self.max_blocks.into() && !self.leaping {
                return Ok(());
            } else if nearest > self.max_blocks.into() {
                // The leaps may have missed a small island.
                (self.leaping, self.ring, self.step) = (false, 0, 0);
                continue;
            }
            let at = place_on_ring(centre, self.ring, self.step);
            match self.target {
                Target::Town if is_planet => self.try_planet_town(pipeline, at)?,
                Target::Landmark if is_planet => self.try_planet_landmark(pipeline, scratch, at)?,
                Target::Town | Target::Landmark if HAS_CONTINENT => {
                    self.try_site(&mut pipeline.graph, at)?
                }
                _ if is_volcanic => self.try_volcano(pipeline, blocks, scratch, at)?,
                _ => self.try_chunk(pipeline, blocks, scratch, at)?,
            }
            let (step_gap, ring_gap) = match self.target {
                _ if self.leaping => ((8 * self.ring / LEAPS).max(1), 1 + self.ring / 3),
                Target::Town | Target::Landmark => (1, 1),
                _ if is_planet && !is_volcanic => {
                    (1 + self.ring / RINGS_A_GAP, 1 + self.ring / RINGS_A_GAP)
                }
                _ => (1, 1),
            };
            self.step += step_gap;
            if self.step >= 8 * self.ring {
                (self.ring, self.step) = (self.ring + ring_gap, 0);
            }
            pipeline.graph.budget.stepped(cost::RING_STEP)?;
        }
    }

    #[inline(never)]
    fn try_planned_towns(&mut self, graph: &mut SiteGraph) -> Resumable {
        let plan = graph.params.blueprint.plan();
        while self.entries < u16::MAX
            && let Some([x, z]) = plan.and_then(|plan| plan.town(self.entries.into()))
        {
            if let Ok(place) = ColumnPos::new(x, z) {
                self.consider(place);
            }
            self.entries += 1;
            graph.budget.stepped(cost::PLANNED_TOWN)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn try_site(&mut self, graph: &mut SiteGraph, at: GridCell) -> Resumable {
        graph.approach(at);
        let wanted = if self.target == Target::Town { Built::Town } else { Built::Landmark };
        if graph.built(at)? == wanted {
            let site = graph.site(at, at)?;
            let (x, z) = graph.params.unwarped(at, site);
            graph.budget.spend(cost::UNWARP);
            if let Ok(place) = ColumnPos::new(x, z) {
                self.consider(place);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn try_chunk(
        &mut self,
        pipeline: &mut Pipeline,
        blocks: &Blocks,
        scratch: &mut Chunk,
        at: GridCell,
    ) -> Resumable {
        let Ok(pos) = ChunkPos::new(at.x, at.z) else { return Ok(()) };
        if self.making != Some((pos, pipeline.jobs)) && !self.is_worth_a_look(pipeline, pos)? {
            return Ok(());
        }
        generate(&mut self.making, pipeline, pos, scratch)?;
        pipeline.graph.budget.spend(cost::SCAN_CHUNK);
        self.look_through(blocks, scratch);
        Ok(())
    }

    #[inline(never)]
    fn is_worth_a_look(&self, pipeline: &mut Pipeline, pos: ChunkPos) -> Resumable<bool> {
        let within = |near: i32, corner: i32| near.max(corner).min(corner + 15);
        let nearest = ColumnPos::new(
            within(self.near.x(), pos.corner().x()),
            within(self.near.z(), pos.corner().z()),
        );
        // No column of a chunk is over 22 blocks farther away than its nearest.
        let is_given_up = |nearest| {
            self.square_to(nearest) < u64::from(self.min_blocks.saturating_sub(22)).pow(2)
        };
        if nearest.is_ok_and(|nearest| !self.is_better(nearest) || is_given_up(nearest)) {
            return Ok(false);
        }
        match pipeline.planet() {
            Some(mut planet) => planet::is_promising(&mut planet, self.target, pos),
            None => self.is_promising(&mut pipeline.graph, pos),
        }
    }

    /// It is a call of its own, so that its variables are not on the stack while chunks are generated.
    #[inline(never)]
    fn look_through(&mut self, blocks: &Blocks, scratch: &Chunk) {
        let pos = scratch.pos();
        // From the nearest column outward, so that few need the costly look for a spawn.
        let outward = |near: i32, corner: i32| {
            let first = near.saturating_sub(corner).clamp(0, 15);
            (first..16).chain((0..first).rev())
        };
        for z in outward(self.near.z(), pos.corner().z()) {
            for at in outward(self.near.x(), pos.corner().x()).map(|x| LocalColumn::wrapping(x, z))
            {
                let column = scratch.column(at);
                let may_match = match self.target {
                    Target::River => column.terrain() == Terrain::River,
                    Target::Biome(biome) => column.biome() == biome,
                    _ => column.feature().is_none() && !column.touches_water(),
                };
                if may_match
                    && let Ok(place) = pos.column(at)
                    && self.is_better(place)
                    && self.square_to(place) >= u64::from(self.min_blocks).pow(2)
                    && (self.target != Target::Spawn || is_open(blocks, scratch, at))
                {
                    self.consider(place);
                }
            }
        }
    }

    /// Asks the graph whether a chunk is worth generating.
    #[inline(never)]
    fn is_promising(&self, graph: &mut SiteGraph, chunk: ChunkPos) -> Resumable<bool> {
        if !graph.has_graph() || matches!(self.target, Target::Biome(_)) {
            return Ok(true);
        }
        let (size, corner) = (graph.params.get(Setting::CellSize), chunk.corner());
        let middle = GridCell::holding(corner.x() + 8, corner.z() + 8, size);
        graph.approach(middle);
        graph.budget.spend(cost::PROMISE);
        if self.leaping {
            return Ok(graph.elevation(middle)? >= graph.params.sea);
        }
        let reach = if self.target == Target::River { 3 } else { 1 } + 16 / size;
        for z in -reach..=reach {
            for at in (-reach..=reach).map(|x| middle.offset(x, z)) {
                let is_hit = match self.target {
                    Target::River => matches!(graph.water(at)?, Water::River | Water::Planned),
                    _ => graph.elevation(at)? >= graph.params.sea,
                };
                if is_hit {
                    return Ok(true);
                }
            }
        }
        // A painted islet may lie between the sites.
        Ok(self.target == Target::Spawn
            && super::paint::any_near(&graph.params, corner.x(), corner.z(), 16))
    }

    fn square_to(&self, place: ColumnPos) -> u64 {
        let [x, z] = [place.x().abs_diff(self.near.x()), place.z().abs_diff(self.near.z())];
        if (x | z) < 1 << 15 {
            (x * x + z * z).into()
        } else {
            u64::from(x).pow(2) + u64::from(z).pow(2)
        }
    }

    fn is_better(&self, place: ColumnPos) -> bool {
        match self.best {
            Some(best) => (self.square_to(place), place) < best,
            None => self.square_to(place) <= u64::from(self.max_blocks).pow(2),
        }
    }

    fn consider(&mut self, place: ColumnPos) {
        if self.is_better(place) {
            self.best = Some((self.square_to(place), place));
        }
    }
}

/// Goes on generating the chunk at `pos`, or begins it if the pipeline is making anything else.
fn generate(
    making: &mut Option<(ChunkPos, u32)>,
    pipeline: &mut Pipeline,
    pos: ChunkPos,
    scratch: &mut Chunk,
) -> Resumable {
    if *making != Some((pos, pipeline.jobs)) {
        pipeline.begin(pos);
        *making = Some((pos, pipeline.jobs));
    }
    pipeline.fill(scratch, &mut [])
}

/// It is a call of its own, so that the new walk's copy is not on the stack while chunks are generated.
#[inline(never)]
fn begin_walk(walk: &mut Option<Walk>, from: ColumnPos) -> &mut Walk {
    walk.get_or_insert_with(|| Walk::new(from))
}

/// Spares a long search for what the blueprint switches off.
fn is_possible(graph: &SiteGraph, target: Target) -> bool {
    let params = &graph.params;
    match target {
        Target::Town => params.is_on(Setting::Towns) || !params.blueprint.pins().is_empty(),
        Target::Landmark => params.is_on(Setting::Landmarks),
        Target::River => params.is_on(Setting::Rivers) || params.blueprint.plan().is_some(),
        _ => true,
    }
}

/// The place so many steps along the square ring around `centre`.
fn place_on_ring(centre: GridCell, ring: i32, step: i32) -> GridCell {
    let side = (1..4).filter(|side| ring > 0 && step >= side * 2 * ring).count() as i32;
    let along = step - side * 2 * ring - ring;
    let (x, z) = [(along, -ring), (ring, along), (-along, ring), (-ring, -along)][side as usize];
    centre.offset(x, z)
}
