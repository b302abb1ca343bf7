//! The viewers of a world: each holds a square of the pool, and has its own place in every queue.

use super::pool::{Pool, Queue, Stage};
use super::spiral::Spiral;
use super::square::{Square, square_chunks};
use super::viewer::{Viewer, ViewerId, step};
use crate::area::Area;
use crate::chunk_map::ChunkKey;
use crate::event::{Events, Notice, Subject};
use crate::memory::{Memory, total_words, words_of};
use crate::{Budget, ChunkPos, ColumnPos, DimensionId, ViewerError};

/// What it costs for a viewer to take or leave one chunk.
const HOLD_UNITS: u32 = 16;
pub(crate) struct Residency<'a> {
    pub pool: Pool<'a>,
    pub(super) viewers: &'a mut [Viewer],
    /// The viewer whose turn it is to move, and to be served from each of the loader's two queues.
    turns: [u16; 3],
    /// How many steps from its columns an edit changes what meshes read: 0 unless they are lit.
    pub edit_reach: u8,
}

const MOVE_TURN: usize = 2;

impl<'a> Residency<'a> {
    pub const fn words(chunks: usize, viewers: usize, derived: usize) -> usize {
        total_words(&[Pool::words(chunks, derived), words_of::<Viewer>(viewers)])
    }

    /// The first viewer has this radius, and is nowhere yet.
    #[inline(never)]
    pub fn new(
        memory: &mut Memory<'a>,
        chunks: usize,
        viewers: usize,
        derived: usize,
        radius: u8,
    ) -> Self {
        debug_assert!(viewers > 0 && chunks >= square_chunks(radius));
        let viewers: &mut [Viewer] = memory.take_counted(viewers);
        for (index, viewer) in viewers.iter_mut().enumerate() {
            *viewer = Viewer::new(radius, DimensionId::FIRST, 0);
            viewer.is_present = (index == 0).into();
        }
        Self { pool: Pool::new(memory, chunks, derived), viewers, turns: [0; 3], edit_reach: 0 }
    }

    pub fn check(&self, id: ViewerId) -> Result<(), ViewerError> {
        let viewer = self.viewers.get(usize::from(id.index));
        let is_there = viewer
            .is_some_and(|viewer| viewer.is_present != 0 && viewer.generation == id.generation);
        if is_there { Ok(()) } else { Err(ViewerError::NoSuchViewer) }
    }

    fn viewer(&self, id: ViewerId) -> &Viewer {
        debug_assert!(self.check(id).is_ok());
        &self.viewers[usize::from(id.index)]
    }

    pub fn ids(&self) -> impl Iterator<Item = ViewerId> {
        let present =
            (0..=u16::MAX).zip(&*self.viewers).filter(|(_, viewer)| viewer.is_present != 0);
        present.map(|(index, viewer)| ViewerId { index, generation: viewer.generation })
    }

    /// Refuses unless the pool could hold every square, even if no two of them overlapped. That is
    /// why no viewer ever waits for another's chunks.
    pub fn check_pool(&self, more_chunks: isize) -> Result<(), ViewerError> {
        let taken: usize = self.ids().map(|id| square_chunks(self.radius(id))).sum();
        let fits = taken.saturating_add_signed(more_chunks) <= self.pool.capacity();
        if fits { Ok(()) } else { Err(ViewerError::PoolTooSmall) }
    }

    pub fn add(&mut self, radius: u8, dimension: DimensionId) -> Result<ViewerId, ViewerError> {
        let index = self.viewers.iter().position(|viewer| viewer.is_present == 0);
        let index = index.ok_or(ViewerError::TooManyViewers)?;
        self.check_pool(square_chunks(radius) as isize)?;
        let generation = self.viewers[index].generation.wrapping_add(1);
        self.viewers[index] = Viewer::new(radius, dimension, generation);
        Ok(ViewerId { index: index as u16, generation })
    }

    /// Has a viewer leave all its chunks. Finish that move before another viewer is added.
    pub fn remove(&mut self, id: ViewerId) {
        let viewer = &mut self.viewers[usize::from(id.index)];
        (viewer.target, viewer.is_present) = (Square::NOWHERE, 0);
    }

    /// Finish the move that follows before another viewer is added or grows.
    pub fn set_radius(&mut self, id: ViewerId, radius: u8) {
        let viewer = &mut self.viewers[usize::from(id.index)];
        viewer.radius = radius;
        if viewer.target.radius >= 0 {
            viewer.target.radius = radius.into();
        }
    }

    /// Says where a viewer is. Its square follows in [`follow`](Self::follow).
    pub fn place(
        &mut self,
        id: ViewerId,
        dimension: DimensionId,
        player: ColumnPos,
        may_lag: bool,
    ) {
        let viewer = &mut self.viewers[usize::from(id.index)];
        let from = if may_lag { viewer.target } else { Square::NOWHERE };
        viewer.target =
            Square { centre: from.centre_for(dimension, player), radius: viewer.radius.into() };
        viewer.must_look_around |= u8::from(viewer.player() != player);
        (viewer.player, viewer.dimension) = ([player.x(), player.z()], dimension.0);
    }

    pub fn dimension(&self, id: ViewerId) -> DimensionId {
        DimensionId(self.viewer(id).dimension)
    }

    pub fn centre(&self, id: ViewerId) -> ChunkPos {
        self.viewer(id).target.centre.pos()
    }

    pub fn radius(&self, id: ViewerId) -> u8 {
        self.viewer(id).radius
    }

    /// Whether a chunk lies in a viewer's square, even one that has not taken its chunks yet.
    pub fn is_in_view(&self, key: ChunkKey) -> bool {
        self.viewers.iter().any(|viewer| viewer.target.contains(key))
    }

    /// How far a chunk is from the nearest viewer that sees it.
    pub(super) fn distance(&self, key: ChunkKey) -> u32 {
        self.viewers.iter().fold(u32::MAX, |least, Viewer { target, .. }| {
            let ring = target.ring_of(key).filter(|&ring| ring as i32 <= target.radius);
            least.min(ring.unwrap_or(u32::MAX))
        })
    }

    /// Whether a viewer that holds a chunk is within `rings` of it. The search begins with the viewer
    /// `first`, and leaves there the last that it found, who likely holds the next chunk too.
    #[cfg(feature = "life")]
    pub fn is_near_a_viewer(&self, key: ChunkKey, rings: u32, first: &mut u16) -> bool {
        let mut holders = self.pool.viewer_count(key);
        for index in (*first..self.viewers.len() as u16).chain(0..*first) {
            let square = &self.viewers[usize::from(index)].target;
            if let Some(ring) = square.ring_of(key).filter(|&ring| ring as i32 <= square.radius) {
                (*first, holders) = (index, holders.saturating_sub(1));
                if ring <= rings || holders == 0 {
                    return ring <= rings;
                }
            }
        }
        false
    }

    /// The chunks that are still to come.
    pub fn queued(&self) -> u32 {
        let mut count = self.pool.queue_len(Queue::Wanted) + self.pool.queue_len(Queue::Generated);
        for viewer in self.viewers.iter().filter(|viewer| !viewer.is_at_rest()) {
            let cursor = &mut [0; 2];
            while let Some(key) = viewer.target.next_outside(&Square::NOWHERE, cursor) {
                count += u32::from(self.pool.stage(key).is_none());
            }
        }
        let is_anyone_placed = self.viewers.iter().any(|viewer| viewer.target.radius >= 0);
        if is_anyone_placed { count } else { square_chunks(self.viewers[0].radius) as u32 }
    }

    /// Whether someone has been placed, and no chunk is still to come.
    pub fn is_loaded(&self) -> bool {
        self.is_at_rest() && self.queued() == 0
    }

    /// Whether every square has caught up with its viewer.
    fn is_at_rest(&self) -> bool {
        self.viewers.iter().all(Viewer::is_at_rest)
    }

    /// Lets the squares follow their viewers, and tells `left` of each chunk that leaves the pool.
    /// It says whether any square has come to rest.
    pub(super) fn follow(
        &mut self,
        budget: &mut Budget,
        left: &mut dyn FnMut(ChunkKey, Stage),
    ) -> bool {
        let mut has_moved = false;
        for _ in 0..self.viewers.len() {
            let viewer = &mut self.viewers[usize::from(self.turns[MOVE_TURN])];
            while !viewer.is_at_rest() {
                if budget.is_spent() {
                    // The next viewer goes first next time, so one that never rests holds up nobody.
                    self.pass_turn(MOVE_TURN);
                    return has_moved;
                }
                has_moved |= step(viewer, &mut self.pool, left);
                budget.spend(HOLD_UNITS);
            }
            self.pass_turn(MOVE_TURN);
        }
        has_moved
    }

    fn pass_turn(&mut self, which: usize) {
        let next = self.turns[which] + 1;
        self.turns[which] = if usize::from(next) < self.viewers.len() { next } else { 0 };
    }

    /// The nearest member of a queue in one viewer's square, unless the budget ends before it is found.
    fn nearest_at(&mut self, index: usize, queue: Queue, budget: &mut Budget) -> Option<ChunkKey> {
        let viewer = &mut self.viewers[index];
        let mut front = viewer.fronts[queue as usize];
        if self.pool.queue_len(queue) == 0 && viewer.is_at_rest() {
            front = Spiral::ring_start(u32::from(viewer.radius) + 1);
        }
        let found = viewer.seek(&self.pool, queue, &mut front, budget);
        viewer.fronts[queue as usize] = front;
        found
    }

    /// The member of a queue that is nearest to a viewer.
    pub fn nearest(&mut self, id: ViewerId, queue: Queue) -> Option<ChunkKey> {
        self.nearest_at(id.index.into(), queue, &mut { Budget::UNLIMITED })
    }

    /// The next chunk that the loader should take from one of its queues. The viewers take turns.
    pub(super) fn next_to_load(&mut self, queue: Queue, budget: &mut Budget) -> Option<ChunkKey> {
        // With an empty queue, a turn only moves one viewer's front on, so not all need one now.
        let turns = if self.pool.queue_len(queue) == 0 { 1 } else { self.viewers.len() };
        for _ in 0..turns {
            let found = self.nearest_at(self.turns[queue as usize].into(), queue, budget);
            if found.is_none() && budget.is_spent() {
                break;
            }
            self.pass_turn(queue as usize);
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// The members of a queue in a viewer's square, nearest first.
    pub fn members(&self, id: ViewerId, queue: Queue) -> impl Iterator<Item = ChunkPos> {
        let viewer = self.viewer(id);
        let mut at = viewer.fronts[queue as usize];
        (0..self.pool.queue_len(queue)).map_while(move |_| {
            let found = viewer.seek(&self.pool, queue, &mut at, &mut { Budget::UNLIMITED });
            at = at.next();
            found.map(ChunkKey::pos)
        })
    }

    /// Moves the fronts of some queues back, for chunks within `reach` of this one that have joined them.
    fn rewind(&mut self, key: ChunkKey, reach: i32, queues: u8) {
        for viewer in self.viewers.iter_mut() {
            let is_near =
                |&(dx, dz): &(i32, i32)| dx.abs().max(dz.abs()) <= viewer.held.radius + reach + 1;
            let Some((dx, dz)) = viewer.held.offset_of(key).filter(is_near) else { continue };
            let nearer = |offset: i32| (offset.abs() - reach).clamp(0, u8::MAX as i32 + 1);
            let place = Spiral::just_before(nearer(dx), nearer(dz));
            for (bit, front) in viewer.fronts.iter_mut().enumerate() {
                *front = if queues >> bit & 1 != 0 { place.min(*front) } else { *front };
            }
        }
    }

    pub fn set_stage(&mut self, key: ChunkKey, stage: Stage, events: &mut Events<'_>) {
        let Some(old) = self.pool.set_stage(key, stage) else { return };
        if old == Stage::Resident {
            events.push(key, Notice::of_chunk(Subject::Went));
        }
        match stage {
            Stage::Wanted => self.rewind(key, 0, Queue::Wanted.bit()),
            Stage::Generated => self.rewind(key, 0, Queue::Generated.bit()),
            Stage::Resident => {
                events.push(key, Notice::of_chunk(Subject::Came));
                self.touch(key, Area::WHOLE);
            }
            Stage::NoRoom => self.viewers.iter_mut().for_each(|viewer| viewer.must_look_around = 1),
            Stage::Damaged => {}
        }
    }

    /// Notes that some columns have changed. The meshes of the neighbours that touch them go stale
    /// too, at corners as well, which ambient occlusion looks across, and so do those that their light reaches.
    pub fn touch(&mut self, key: ChunkKey, area: Area) {
        self.pool.mark_changed(key, area);
        let (low, high) = (area.low(), area.high());
        // The steps along one axis to the nearest column that each of three meshes reads.
        let (gaps_x, gaps_z) = ([low.x(), 0, 15 - high.x()], [low.z(), 0, 15 - high.z()]);
        for (dz, gap_z) in (-1..).zip(&gaps_z) {
            for (dx, gap_x) in (-1..).zip(&gaps_x) {
                if gap_x + gap_z <= self.edit_reach
                    && let Some(near) = key.offset(dx, dz)
                {
                    self.pool.mark_stale(near);
                }
            }
        }
        self.rewind(key, 0, Queue::Changed.bit());
        self.rewind(key, 1, Queue::Stale.bit());
    }

    /// Makes every resident chunk's mesh stale.
    pub fn mark_all_stale(&mut self) {
        self.pool.mark_all_stale();
        self.restart(Queue::Stale);
    }

    /// Gives the chunks that could not be loaded another try.
    pub fn retry_failed(&mut self, budget: &mut Budget) {
        if self.pool.failed_count() > 0 {
            self.pool.requeue_failed();
            self.restart(Queue::Generated);
            budget.spend(self.pool.capacity() as u32);
        }
    }

    fn restart(&mut self, queue: Queue) {
        self.viewers
            .iter_mut()
            .for_each(|viewer| viewer.fronts[queue as usize] = Spiral::ring_start(0));
    }
}
