//! Finds the nearest spawn point, town, landmark, river or biome, within a budget.

mod chunks;
mod planet;
mod rings;
mod spawn;
mod structures;

use super::{Blocks, Generator, Pipeline, cost, graph::SiteGraph, step_budget::Resumable};
use crate::blueprint::settings::Landform;
use crate::built::HAS_STRUCTURES;
use crate::chunk::Chunk;
use crate::fixed::root;
use crate::{BiomeId, Budget, ChunkPos, ColumnPos, Progress};
use spawn::{ROOM_COLUMNS, Walk};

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
    /// distance apart, so a small patch far away may be missed, unless an image paints it.
    Biome(BiomeId),
    /// The entrance of a dungeon.
    Dungeon,
    /// The door of a structure that has the name of this row of the structures.
    Structure(u8),
}

/// A search found nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not found within {max_blocks} blocks")]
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
    /// The towns of the plan, the rows of the structures or the images that have been looked at.
    entries: u16,
    /// The pixels of the image at hand that have been looked at: whole rows, and those of the next.
    pixels: [u16; 2],
    /// The walk that tests the best place for a spawn.
    walk: Option<Walk>,
    /// Places nearer than this have been given up for a spawn.
    min_blocks: u32,
    /// How many spawns have been given up, and the roomiest of them with its columns.
    cramped_count: u8,
    roomiest: Option<(u16, ColumnPos)>,
}

/// A search gives up so many cramped spawns before it settles for one.
const MAX_CRAMPED: u8 = 64;

impl Search {
    /// No search looks farther than this.
    pub const MAX_BLOCKS: u32 = 1 << 20;

    /// How far from the origin a world's own spawn point is looked for.
    pub const SPAWN_BLOCKS: u32 = 16_384;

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
            pixels: [0; 2],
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
            if let Target::Biome(biome) = self.target
                && pipeline.graph.params.is(Landform::Planet)
                && pipeline.graph.params.has_images()
            {
                self.try_painted(pipeline, blocks, scratch, biome)?;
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
