//! The job of lighting one chunk, which can stop and go on.

use super::cache::{Cache, CacheSlot};
use super::neighbourhood::{column_of, offset_of};
use super::{
    ChunkLight, NEAR_CHUNKS, Neighbourhood, SLAB, Stamp, flood::Flood, masks::Kinds, sketch,
};
use crate::blueprint::{BlockDef, BlockStyle, Blueprint};
use crate::memory::{Memory, PADDING_WORDS, Shortage, total_words, words_of};
use crate::{BlockId, Budget, CHUNK_COLUMNS, Palette, Progress, WorldHeight};

/// The most chunks that a lighter remembers. It looks for one among them all.
const MOST_REMEMBERED: usize = 1024;

const STAMP_UNITS: u32 = 20;
/// How many remembered chunks are looked at in one unit.
const SLOTS_PER_UNIT: usize = 8;
const CLASSIFY_SLAB_UNITS: u32 = 25;

/// The workspace that was lent to a [`Lighter`] is too short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the lighter's workspace is too small; it needs {needed_words} words")]
pub struct WorkspaceTooSmall {
    /// The least that [`Lighter::workspace_words`] asks for.
    pub needed_words: usize,
}

impl From<Shortage> for WorkspaceTooSmall {
    fn from(Shortage { needed_words }: Shortage) -> Self {
        Self { needed_words }
    }
}

/// A chunk whose masks are being built.
#[derive(Clone, Copy)]
struct Reading {
    slot: CacheSlot,
    column: usize,
    /// The stamp that the chunk has had in every call so far.
    stamp: Option<Stamp>,
}

#[derive(Clone, Copy)]
enum LightState {
    Idle,
    /// The remembered chunks are all held first, so that reading the others pushes none of them out.
    Finding {
        chunk: usize,
    },
    Reading {
        chunk: usize,
        under_way: Option<Reading>,
    },
    Flooding,
    Done,
}

/// Lights chunks, one at a time, in a workspace that the caller lends.
///
/// It remembers what it has read of the last chunks, and knows by their [`Stamp`]s whether that still
/// holds. So it never has to be told of an edit.
pub struct Lighter<'a> {
    kinds: Kinds<'a>,
    cache: Cache<'a>,
    flood: Flood<'a>,
    slots: [Option<CacheSlot>; NEAR_CHUNKS],
    /// The stamps of the chunks that the flood's result comes from.
    flooded: [Option<Stamp>; NEAR_CHUNKS],
    state: LightState,
}

impl<'a> Lighter<'a> {
    /// How long a workspace must be to remember so many chunks, from 9 to 1,024. For each 64 blocks
    /// of height, that is 75 KiB and 12 KiB a chunk.
    pub const fn workspace_words(height: WorldHeight, remembered_chunks: usize) -> usize {
        let slots = match remembered_chunks {
            ..NEAR_CHUNKS => NEAR_CHUNKS,
            MOST_REMEMBERED.. => MOST_REMEMBERED,
            slots => slots,
        };
        let slabs = height.blocks() / SLAB;
        let kinds = words_of::<u8>(BlockId::COUNT);
        total_words(&[PADDING_WORDS, Flood::words(slabs), Cache::words(slots, slabs), kinds])
    }

    /// A lighter for the blocks of `blueprint`, without a world. The workspace may hold anything.
    pub fn new(
        blueprint: &Blueprint,
        height: WorldHeight,
        workspace: &'a mut [u32],
    ) -> Result<Self, WorkspaceTooSmall> {
        let styles = (0..).map_while(BlockId::new).map(|id| blueprint.block_style(id));
        Self::for_blocks(&mut blueprint.blocks().iter().zip(styles), height, workspace)
    }

    fn for_blocks(
        blocks: &mut dyn Iterator<Item = (BlockDef<'_>, BlockStyle)>,
        height: WorldHeight,
        workspace: &'a mut [u32],
    ) -> Result<Self, WorkspaceTooSmall> {
        let (slabs, least) = (height.blocks() / SLAB, Self::workspace_words(height, NEAR_CHUNKS));
        let more = workspace.len().saturating_sub(least) / Cache::words(1, slabs);
        let mut memory = Memory::new(workspace, least)?;
        Ok(Self {
            flood: Flood::new(&mut memory, slabs)?,
            cache: Cache::new(&mut memory, MOST_REMEMBERED.min(NEAR_CHUNKS + more), slabs)?,
            kinds: Kinds::new(blocks, memory.take_one()?),
            slots: [None; NEAR_CHUNKS],
            flooded: [None; NEAR_CHUNKS],
            state: LightState::Idle,
        })
    }

    /// Lights a whole chunk at once. Asking again while nothing near it has changed costs little.
    pub fn light(&mut self, source: &mut dyn Neighbourhood) -> ChunkLight<'_> {
        self.begin();
        let progress = self.resume(source, &mut { Budget::UNLIMITED });
        debug_assert!(progress.is_done(), "nothing else stops the job");
        self.flood.result()
    }

    /// Starts on a chunk, and drops the one under way.
    pub fn begin(&mut self) {
        self.cache.begin_job();
        self.state = LightState::Finding { chunk: 0 };
    }

    /// Goes on until the light is [`finished`](Self::finished) or the budget is spent. The result is
    /// the same for any budget. If no chunk was begun, this begins one.
    pub fn resume(&mut self, source: &mut dyn Neighbourhood, budget: &mut Budget) -> Progress {
        loop {
            self.state = match self.state {
                LightState::Done => return Progress::Done(()),
                _ if budget.is_spent() => return Progress::Pending,
                LightState::Idle => {
                    self.begin();
                    self.state
                }
                LightState::Finding { chunk: NEAR_CHUNKS } => {
                    LightState::Reading { chunk: 0, under_way: None }
                }
                LightState::Finding { chunk } => {
                    let stamp = self.stamp(source, chunk, budget);
                    self.slots[chunk] = stamp.and_then(|stamp| self.cache.hold(stamp));
                    LightState::Finding { chunk: chunk + 1 }
                }
                LightState::Reading { chunk: NEAR_CHUNKS, .. } => self.start_flood(),
                LightState::Reading { chunk, .. } if self.slots[chunk].is_some() => {
                    LightState::Reading { chunk: chunk + 1, under_way: None }
                }
                LightState::Reading { chunk, under_way } => LightState::Reading {
                    chunk,
                    under_way: self.read(source, chunk, under_way, budget),
                },
                LightState::Flooding => self.spread(budget),
            };
        }
    }

    /// The light of the chunk that was begun last, once it is whole.
    pub fn finished(&self) -> Option<ChunkLight<'_>> {
        matches!(self.state, LightState::Done).then(|| self.flood.result())
    }

    fn stamp(
        &self,
        source: &mut dyn Neighbourhood,
        chunk: usize,
        budget: &mut Budget,
    ) -> Option<Stamp> {
        budget.spend(STAMP_UNITS + (self.cache.slot_count() / SLOTS_PER_UNIT) as u32);
        let (dx, dz) = offset_of(chunk);
        source.stamp(dx, dz)
    }

    /// Builds a chunk's masks as far as the budget goes, and gives what is left to do.
    fn read(
        &mut self,
        source: &mut dyn Neighbourhood,
        chunk: usize,
        under_way: Option<Reading>,
        budget: &mut Budget,
    ) -> Option<Reading> {
        let stamp = self.stamp(source, chunk, budget);
        let Reading { slot, mut column, stamp } = match under_way {
            // Masks that mix two states of a chunk serve this job, whose mesh is stale anyway, and no other.
            Some(reading) => Reading { stamp: stamp.filter(|_| stamp == reading.stamp), ..reading },
            None => Reading { slot: self.cache.hold_oldest(), column: 0, stamp },
        };
        let height = self.flood.height();
        let classify_units = CLASSIFY_SLAB_UNITS * (height / SLAB) as u32;
        let whole_units =
            source.cost_units().saturating_add(classify_units).saturating_mul(CHUNK_COLUMNS as u32);
        if column == 0 && budget.units_left() >= whole_units && self.read_whole(source, chunk, slot)
        {
            budget.spend(whole_units);
            column = CHUNK_COLUMNS;
        }
        let (blocks, slabs) = (self.flood.scratch(SLAB), self.cache.slabs_mut(slot));
        while column < CHUNK_COLUMNS {
            let ((x, z), blocks) = (column_of(chunk, column), &mut blocks[..height]);
            let is_there = source.fill(x, z, blocks);
            self.kinds.classify(column, is_there.then_some(blocks), slabs);
            budget.spend(source.cost_units().saturating_add(classify_units));
            column += 1;
            if budget.is_spent() && column < CHUNK_COLUMNS {
                return Some(Reading { slot, column, stamp });
            }
        }
        self.cache.set_stamp(slot, stamp);
        self.slots[chunk] = Some(slot);
        None
    }

    /// Builds a chunk's masks at once, if the source has a way that is quicker than by columns.
    fn read_whole(
        &mut self,
        source: &mut dyn Neighbourhood,
        chunk: usize,
        slot: CacheSlot,
    ) -> bool {
        let ((dx, dz), slabs) = (offset_of(chunk), self.cache.slabs_mut(slot));
        if let Some(view) = source.view(dx, dz)
            && sketch::draw(&view, &self.kinds, self.flood.scratch(1), slabs)
        {
            return true;
        }
        let blocks = self.flood.scratch(SLAB);
        if !source.fill_chunk(dx, dz, blocks) {
            return false;
        }
        for (column, blocks) in blocks.chunks_exact(slabs.len() * SLAB).enumerate() {
            self.kinds.classify(column, Some(blocks), slabs);
        }
        true
    }

    fn stamps(&self) -> [Option<Stamp>; NEAR_CHUNKS] {
        self.slots.map(|slot| self.cache.stamp(slot?))
    }

    fn start_flood(&mut self) -> LightState {
        if self.flooded == self.stamps() && !self.flooded.contains(&None) {
            return LightState::Done;
        }
        self.flooded = [None; NEAR_CHUNKS];
        self.flood.begin();
        LightState::Flooding
    }

    fn spread(&mut self, budget: &mut Budget) -> LightState {
        debug_assert!(!self.slots.contains(&None), "every chunk is read before the flood");
        let masks = self.slots.map(|slot| self.cache.slabs(slot.unwrap_or_default()));
        if !self.flood.resume(&masks, budget).is_done() {
            return LightState::Flooding;
        }
        self.flooded = self.stamps();
        LightState::Done
    }
}

impl Palette<'_> {
    /// A lighter for this dimension's height and for all of the world's blocks, on any thread. The
    /// world has to be [told](crate::World::set_lit) that its meshes are lit.
    pub fn lighter<'l>(&self, workspace: &'l mut [u32]) -> Result<Lighter<'l>, WorkspaceTooSmall> {
        let ids = (0..self.block_count()).filter_map(BlockId::new);
        let blocks = &mut ids.map(|id| (self.catalog.unnamed_block(id), self.catalog.style(id)));
        Lighter::for_blocks(blocks, self.height(), workspace)
    }
}

impl core::fmt::Debug for Lighter<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Lighter").field("height", &self.flood.height()).finish_non_exhaustive()
    }
}
