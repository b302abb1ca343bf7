//! The square of chunks around the player. It wraps around in memory, so moving it copies nothing.

use super::spiral::Spiral;
use crate::chunk::Chunk;
use crate::{Budget, CHUNK_SIDE, ChunkPos, ColumnPos, LocalColumn, WORLD_LIMIT};
use bytemuck::{Pod, Zeroable};

/// How far past a border the player goes before the square follows.
const HYSTERESIS_BLOCKS: i32 = 4;

/// The sets that a chunk of the square can be in. Each is served nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Queue {
    /// It has no terrain yet.
    Wanted,
    /// It has terrain, and its saved edits have to be looked for.
    Generated,
    /// Its mesh is out of date.
    Stale,
    /// Tiles of it have changed.
    Changed,
}

/// How far a chunk has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Wanted,
    Generated,
    Resident,
    NoRoom,
    Damaged,
}

const STAGES: [Stage; 5] =
    [Stage::Wanted, Stage::Generated, Stage::Resident, Stage::NoRoom, Stage::Damaged];

/// What is known of one place in the square. All zeros is a wanted chunk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Slot {
    stage: u8,
    /// A bit each for [`Queue::Stale`] and [`Queue::Changed`].
    marks: u8,
    /// The corners of the changed tiles, as column indices.
    changed: [u8; 2],
}

impl Slot {
    fn is_in(self, queue: Queue) -> bool {
        self.stage == queue as u8 && self.stage < Stage::Resident as u8
            || self.marks & 1 << queue as u8 != 0
    }
}

pub(crate) struct Window<'a> {
    chunks: &'a mut [Chunk],
    slots: &'a mut [Slot],
    centre: ChunkPos,
    /// Where in memory the centre lies.
    centre_slot: [i32; 2],
    radius: i32,
    /// Whether the player has been anywhere yet.
    placed: bool,
    /// No member of a queue lies before its front, so a search costs little at any radius.
    fronts: [Spiral; 4],
    /// Slots by stage, those beyond the world's edge too.
    staged: [u32; STAGES.len()],
    /// Stale and changed chunks.
    marked: [u32; 2],
}

impl<'a> Window<'a> {
    pub const fn slot_count(radius: u8) -> usize {
        (2 * radius as usize + 1).pow(2)
    }

    /// Both slices have [`Self::slot_count`] elements.
    pub fn new(radius: u8, chunks: &'a mut [Chunk], slots: &'a mut [Slot]) -> Self {
        slots.fill(Slot::zeroed());
        Self {
            staged: [slots.len() as u32, 0, 0, 0, 0],
            chunks,
            slots,
            centre: ChunkPos::ORIGIN,
            centre_slot: [0; 2],
            radius: radius.into(),
            placed: false,
            fronts: [Spiral::ring_start(0); 4],
            marked: [0; 2],
        }
    }

    pub fn centre(&self) -> ChunkPos {
        self.centre
    }

    pub fn radius(&self) -> u8 {
        self.radius as u8
    }

    fn wrap(&self, at: i32) -> i32 {
        let side = 2 * self.radius + 1;
        if at < 0 { at + side } else { at - if at >= side { side } else { 0 } }
    }

    fn offset_of(&self, pos: ChunkPos) -> (i32, i32) {
        (pos.x() - self.centre.x(), pos.z() - self.centre.z())
    }

    fn index(&self, pos: ChunkPos) -> Option<usize> {
        let (dx, dz) = self.offset_of(pos);
        if dx.abs() > self.radius || dz.abs() > self.radius {
            return None;
        }
        let (x, z) = (self.wrap(self.centre_slot[0] + dx), self.wrap(self.centre_slot[1] + dz));
        Some((z * (2 * self.radius + 1) + x) as usize)
    }

    fn slot(&self, pos: ChunkPos) -> Option<Slot> {
        self.slots.get(self.index(pos)?).copied()
    }

    fn slot_mut(&mut self, pos: ChunkPos) -> Option<&mut Slot> {
        self.slots.get_mut(self.index(pos)?)
    }

    /// `None` outside the square.
    pub fn stage(&self, pos: ChunkPos) -> Option<Stage> {
        STAGES.get(usize::from(self.slot(pos)?.stage)).copied()
    }

    pub fn resident(&self, pos: ChunkPos) -> Option<&Chunk> {
        let index = self.index(pos)?;
        self.chunks.get(index).filter(|_| self.slots[index].stage == Stage::Resident as u8)
    }

    /// The memory to generate a wanted chunk into.
    pub fn wanted_mut(&mut self, pos: ChunkPos) -> Option<&mut Chunk> {
        let index = self.index(pos)?;
        self.chunks.get_mut(index).filter(|_| self.slots[index].stage == Stage::Wanted as u8)
    }

    /// The memory of some chunk, and whether it holds terrain.
    pub fn any_chunk_mut(&mut self) -> (&mut Chunk, bool) {
        (&mut self.chunks[0], self.slots[0].stage != Stage::Wanted as u8)
    }

    /// How many chunks are at this stage.
    pub fn count(&self, stage: Stage) -> u32 {
        let beyond_edge = if stage == Stage::Wanted {
            let inside = |at: i32| {
                let to_edge = (WORLD_LIMIT >> 4) - at.abs();
                (self.radius + 1 + self.radius.min(to_edge)) as u32
            };
            self.slots.len() as u32 - inside(self.centre.x()) * inside(self.centre.z())
        } else {
            0
        };
        self.staged[stage as usize] - beyond_edge
    }

    pub fn set_stage(&mut self, pos: ChunkPos, stage: Stage) {
        let Some(slot) = self.slot_mut(pos) else { return };
        let old = core::mem::replace(&mut slot.stage, stage as u8);
        self.staged[usize::from(old)] -= 1;
        self.staged[stage as usize] += 1;
        self.unmark(pos, Queue::Stale);
        self.unmark(pos, Queue::Changed);
        match stage {
            Stage::Generated => self.enqueue(pos, Queue::Generated),
            Stage::Resident => {
                self.touch(pos, LocalColumn::from_index(0), LocalColumn::from_index(u8::MAX));
            }
            _ => {}
        }
    }

    /// Gives the chunks that could not be loaded another try.
    pub fn retry_unloaded(&mut self, budget: &mut Budget) {
        if self.count(Stage::NoRoom) + self.count(Stage::Damaged) == 0 {
            return;
        }
        for slot in self.slots.iter_mut().filter(|slot| slot.stage > Stage::Resident as u8) {
            self.staged[usize::from(slot.stage)] -= 1;
            self.staged[Stage::Generated as usize] += 1;
            slot.stage = Stage::Generated as u8;
        }
        self.fronts[Queue::Generated as usize] = Spiral::ring_start(0);
        budget.spend(self.slots.len() as u32 / 2);
    }

    fn enqueue(&mut self, pos: ChunkPos, queue: Queue) {
        let (dx, dz) = self.offset_of(pos);
        let front = &mut self.fronts[queue as usize];
        *front = Spiral::just_before(dx, dz).min(*front);
    }

    fn mark(&mut self, pos: ChunkPos, queue: Queue) {
        if let Some(slot) = self.slot_mut(pos)
            && slot.stage == Stage::Resident as u8
            && !slot.is_in(queue)
        {
            slot.marks |= 1 << queue as u8;
            self.marked[queue as usize & 1] += 1;
            self.enqueue(pos, queue);
        }
    }

    /// Takes a chunk out of [`Queue::Stale`] or [`Queue::Changed`].
    pub fn unmark(&mut self, pos: ChunkPos, queue: Queue) {
        if let Some(slot) = self.slot_mut(pos)
            && slot.is_in(queue)
        {
            slot.marks &= !(1 << queue as u8);
            self.marked[queue as usize & 1] -= 1;
        }
    }

    /// Notes that the columns from `low` to `high` have changed. The meshes of the neighbours that
    /// touch them go stale too, at corners as well, which ambient occlusion looks across.
    pub fn touch(&mut self, pos: ChunkPos, low: LocalColumn, high: LocalColumn) {
        let Some(slot) = self.slot_mut(pos) else { return };
        let [mut from, mut to] = [low, high];
        if slot.is_in(Queue::Changed) {
            let [old_from, old_to] = slot.changed.map(LocalColumn::from_index);
            let at = |x: u8, z: u8| LocalColumn::wrapping(x.into(), z.into());
            from = at(from.x().min(old_from.x()), from.z().min(old_from.z()));
            to = at(to.x().max(old_to.x()), to.z().max(old_to.z()));
        }
        slot.changed = [from.index() as u8, to.index() as u8];
        self.mark(pos, Queue::Changed);
        let reach = |low: u8, high: u8| -i32::from(low == 0)..i32::from(high == 15) + 1;
        for dz in reach(low.z(), high.z()) {
            for dx in reach(low.x(), high.x()) {
                if let Ok(near) = pos.offset(dx, dz) {
                    self.mark(near, Queue::Stale);
                }
            }
        }
    }

    /// Makes every resident chunk's mesh stale.
    pub fn mark_all_stale(&mut self) {
        for slot in self.slots.iter_mut().filter(|slot| slot.stage == Stage::Resident as u8) {
            slot.marks |= 1 << Queue::Stale as u8;
        }
        self.marked[Queue::Stale as usize & 1] = self.count(Stage::Resident);
        self.fronts[Queue::Stale as usize] = Spiral::ring_start(0);
    }

    pub fn is_in(&self, pos: ChunkPos, queue: Queue) -> bool {
        self.slot(pos).is_some_and(|slot| slot.is_in(queue))
    }

    /// The corners of a chunk's changed tiles.
    pub fn changed(&self, pos: ChunkPos) -> [LocalColumn; 2] {
        self.slot(pos).map_or([0; 2], |slot| slot.changed).map(LocalColumn::from_index)
    }

    fn queue_len(&self, queue: Queue) -> u32 {
        match queue {
            Queue::Wanted if !self.placed => 0,
            Queue::Wanted => self.count(Stage::Wanted),
            Queue::Generated => self.count(Stage::Generated),
            _ => self.marked[queue as usize & 1],
        }
    }

    /// Moves `at` on to the next member of a queue.
    #[inline(never)]
    fn seek(&self, queue: Queue, at: &mut Spiral, budget: &mut Budget) -> Option<ChunkPos> {
        while at.ring() <= self.radius as u32 {
            budget.spend(2);
            if let Some((dx, dz)) = at.offset()
                && let Ok(pos) = self.centre.offset(dx, dz)
                && self.is_in(pos, queue)
            {
                return Some(pos);
            }
            *at = at.next();
            if budget.is_spent() {
                break;
            }
        }
        None
    }

    /// The nearest member of a queue, unless the budget ends before it is found.
    pub fn nearest(&mut self, queue: Queue, budget: &mut Budget) -> Option<ChunkPos> {
        let mut front = self.fronts[queue as usize];
        if self.queue_len(queue) == 0 {
            front = Spiral::ring_start(self.radius as u32 + 1);
        }
        let found = self.seek(queue, &mut front, budget);
        if self.placed {
            self.fronts[queue as usize] = front;
        }
        found
    }

    /// The members of a queue, nearest first.
    pub fn members(&self, queue: Queue) -> impl Iterator<Item = ChunkPos> {
        let mut at = self.fronts[queue as usize];
        (0..self.queue_len(queue)).map_while(move |_| {
            let found = self.seek(queue, &mut at, &mut { Budget::UNLIMITED });
            at = at.next();
            found
        })
    }

    /// The centre for a player at this place. A step lags behind the border; a leap does not.
    pub fn centre_for(&self, player: ColumnPos) -> ChunkPos {
        let (own, corner) = (player.chunk(), self.centre.corner());
        if !self.placed || own.distance(self.centre) > 1 {
            return own;
        }
        let step = |from_corner: i32| {
            i32::from(from_corner >= CHUNK_SIDE as i32 + HYSTERESIS_BLOCKS)
                - i32::from(from_corner < -HYSTERESIS_BLOCKS)
        };
        let (dx, dz) = (step(player.x() - corner.x()), step(player.z() - corner.z()));
        self.centre.offset(dx, dz).unwrap_or(own)
    }

    /// Moves the square, and names each resident chunk that it leaves behind.
    pub fn move_to(
        &mut self,
        centre: ChunkPos,
        budget: &mut Budget,
        left: &mut dyn FnMut(ChunkPos),
    ) {
        let (radius, side) = (self.radius, 2 * self.radius + 1);
        let (move_x, move_z) = self.offset_of(centre);
        let (move_x, move_z) = (move_x.clamp(-side, side), move_z.clamp(-side, side));
        let leaving =
            if move_x >= 0 { -radius..move_x - radius } else { radius + 1 + move_x..radius + 1 };
        for dz in -radius..radius + 1 {
            let row_leaves = (dz - move_z).abs() > radius;
            for dx in if row_leaves { -radius..radius + 1 } else { leaving.clone() } {
                let Ok(pos) = self.centre.offset(dx, dz) else { continue };
                let Some(slot) = self.slot_mut(pos) else { continue };
                let old = core::mem::replace(slot, Slot::zeroed());
                self.staged[usize::from(old.stage)] -= 1;
                self.staged[Stage::Wanted as usize] += 1;
                for queue in [Queue::Stale, Queue::Changed] {
                    self.marked[queue as usize & 1] -= u32::from(old.is_in(queue));
                }
                if old.stage == Stage::Resident as u8 {
                    left(pos);
                }
                budget.spend(3);
            }
        }
        let rings = move_x.unsigned_abs().max(move_z.unsigned_abs());
        for front in &mut self.fronts {
            *front = Spiral::ring_start(front.ring().saturating_sub(rings));
        }
        self.centre_slot =
            [self.wrap(self.centre_slot[0] + move_x), self.wrap(self.centre_slot[1] + move_z)];
        (self.centre, self.placed) = (centre, true);
    }

    pub fn is_centred_on(&self, centre: ChunkPos) -> bool {
        self.placed && self.centre == centre
    }
}
