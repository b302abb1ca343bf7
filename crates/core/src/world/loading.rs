//! Bringing chunks in: terrain from the generator, then edits from the save.

use super::disk::{ChunkReader, check};
use super::{SaveError, World};
use crate::chunk::Chunk;
use crate::store::{Halt, Step, StoreError};
use crate::stream::{ListId, Queue, Role, Stage};
use crate::{Budget, ChunkPos, ColumnPos};

/// The chunk whose edits are being read.
pub(super) struct Load {
    pos: ChunkPos,
    reader: ChunkReader,
    list: Option<ListId>,
    filled: usize,
}

impl World<'_> {
    /// Centres the square on the player and loads all of it, without a budget. A chunk that cannot
    /// be read does not hold up the others; the first such error is returned.
    pub fn load_around(&mut self, player: ColumnPos) -> Result<(), SaveError> {
        let (budget, mut result) = (&mut { Budget::UNLIMITED }, Ok(()));
        self.move_to(player.chunk(), budget);
        while let Err(error) = self.load_on(true, budget) {
            result = result.and(Err(error));
        }
        result
    }

    /// Whether ticks generate terrain, as they do at first. A game that generates on other threads
    /// turns this off, and uses [`wanted_chunks`](Self::wanted_chunks) and
    /// [`supply_chunk`](Self::supply_chunk).
    pub fn set_generating(&mut self, generates: bool) {
        self.generates = generates;
    }

    /// The chunks of the square that have no terrain yet, nearest first.
    pub fn wanted_chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.window.members(Queue::Wanted)
    }

    /// Takes a chunk that was generated elsewhere from [`seed`](Self::seed) and
    /// [`terrain_blueprint`](Self::terrain_blueprint), if it is still wanted. In a world
    /// with a medium, it is resident once a tick has looked for its edits.
    pub fn supply_chunk(&mut self, chunk: &Chunk) -> bool {
        let Some(slot) = self.window.wanted_mut(chunk.pos()) else { return false };
        *slot = *chunk;
        self.add_terrain(chunk.pos());
        self.window.nearest(Queue::Wanted, &mut { Budget::UNLIMITED });
        true
    }

    fn add_terrain(&mut self, pos: ChunkPos) {
        self.generating.take_if(|generating| *generating == pos);
        self.generated = self.generated.wrapping_add(1);
        let is_whole = self.disk.is_none() || self.lists.find(pos).is_some();
        self.window.set_stage(pos, if is_whole { Stage::Resident } else { Stage::Generated });
    }

    pub(super) fn move_to(&mut self, centre: ChunkPos, budget: &mut Budget) {
        if self.window.is_centred_on(centre) {
            return;
        }
        let (mut freed, mut left_unsaved) = (0, false);
        self.window.move_to(centre, budget, &mut |pos| match self.lists.find(pos) {
            Some(id) if self.saving.is_unsaved(self.lists.head(id)) => left_unsaved = true,
            Some(id) => {
                self.lists.free(id);
                freed += 1;
            }
            None => {}
        });
        budget.spend(10 + 3 * freed);
        if left_unsaved {
            self.saving.start_unload_delay();
            if self.lists.is_crowded() {
                self.saving.request_for_room();
            }
        }
        self.generating.take_if(|pos| self.window.stage(*pos).is_none());
        if self.load.as_ref().is_some_and(|load| self.window.stage(load.pos).is_none()) {
            self.cancel_load();
        }
        self.window.retry_unloaded(budget);
    }

    pub(super) fn cancel_load(&mut self) {
        if let Some(id) = self.load.as_ref().and_then(|load| load.list) {
            self.lists.free(id);
        }
        self.load = None;
    }

    fn begin_load(&mut self, pos: ChunkPos) {
        self.cancel_load();
        self.load = Some(Load { pos, reader: ChunkReader::new(pos), list: None, filled: 0 });
    }

    pub(super) fn load_on(
        &mut self,
        generates: bool,
        budget: &mut Budget,
    ) -> Result<(), SaveError> {
        let mut chip_is_busy = false;
        while !budget.is_spent() {
            if self.load.is_none()
                && let Some(pos) = self.window.nearest(Queue::Generated, budget)
            {
                self.begin_load(pos);
            }
            if let Some(chunk) = self.load.as_ref().map(|load| load.pos).filter(|_| !chip_is_busy) {
                match self.read_edits(true, budget) {
                    Ok(true) => self.end_load(chunk, Stage::Resident, budget),
                    Ok(false) => self.end_load(chunk, Stage::NoRoom, budget),
                    Err(Halt::Pending) => chip_is_busy = true,
                    Err(Halt::Failed(cause)) => {
                        self.end_load(chunk, Stage::Damaged, budget);
                        return Err(SaveError::Load { chunk, cause });
                    }
                }
            } else if !generates || self.generate(budget).is_none() {
                break;
            }
        }
        Ok(())
    }

    fn end_load(&mut self, pos: ChunkPos, stage: Stage, budget: &mut Budget) {
        self.cancel_load();
        self.window.set_stage(pos, stage);
        budget.spend(40);
    }

    /// Works on the nearest wanted chunk, and gives `None` unless that is finished.
    fn generate(&mut self, budget: &mut Budget) -> Option<()> {
        if self.generating.is_none() {
            let pos = self.window.nearest(Queue::Wanted, budget)?;
            self.workshop.begin(*self.generating.insert(pos));
        }
        let pos = self.generating?;
        self.workshop.resume(self.window.wanted_mut(pos)?, budget).is_done().then(|| {
            self.add_terrain(pos);
            budget.spend(15);
        })
    }

    /// Goes on with the load, and says at its end whether the chunk's edits are in memory.
    fn read_edits(&mut self, may_evict: bool, budget: &mut Budget) -> Step<bool> {
        loop {
            let (Some(load), Some(disk)) = (&mut self.load, &mut self.disk) else {
                return Ok(true);
            };
            let pos = load.pos;
            if let Some(id) = load.list {
                while let Some(edit) = load.reader.next(disk, budget)? {
                    self.lists.edits_mut(id)[load.filled] = edit;
                    load.filled += 1;
                }
                self.lists.head_mut(id).bytes = load.reader.bytes;
                self.lists.set_role(id, Role::Current);
                load.list = None;
                return Ok(true);
            }
            if self.lists.find(pos).is_some() {
                return Ok(true);
            }
            let len = load.reader.open(disk, self.palette.height(), budget)?;
            if len == 0 {
                return Ok(true);
            }
            check(budget)?;
            if len < self.lists.room() && self.lists.free_lists() > 0 {
                if !self.lists.make_way(len, budget).is_done() {
                    return Err(Halt::Pending);
                }
                load.list = Some(self.lists.create(pos, len, Role::Loading));
            } else if !may_evict || !self.evict_for(pos, len, budget) {
                if len <= self.lists.capacity() {
                    self.saving.request_for_room();
                }
                return Ok(false);
            }
        }
    }

    /// Unloads the farthest edited chunk, if unloading those beyond `pos` would let its edits in.
    fn evict_for(&mut self, pos: ChunkPos, len: usize, budget: &mut Budget) -> bool {
        let centre = self.window.centre();
        let (near, mut room, mut farthest) = (pos.distance(centre), self.lists.room(), None);
        for (id, head) in self.lists.heads().iter().enumerate() {
            let distance = head.pos().distance(centre);
            if head.is(Role::Current) && !self.saving.is_unsaved(head) && distance > near {
                room += 1 + head.len();
                farthest = farthest.max(Some((distance, id)));
            }
        }
        budget.spend(10 + self.lists.heads().len() as u32);
        let Some((_, id)) = farthest.filter(|_| len < room) else { return false };
        let head = self.lists.head(id);
        if self.is_resident(head.pos()) && head.len() > 0 {
            // It gets its turn again, and may then push out one that is farther still.
            self.window.set_stage(head.pos(), Stage::Generated);
        }
        self.drop_list(id);
        true
    }

    /// Reads the edits of a chunk that is not resident, and says whether they fit.
    pub(super) fn fetch(&mut self, chunk: ChunkPos) -> Result<bool, StoreError> {
        if self.is_resident(chunk) {
            return Ok(true);
        }
        self.begin_load(chunk);
        let result = self.read_edits(false, &mut { Budget::UNLIMITED });
        self.cancel_load();
        Ok(result?)
    }

    pub(super) fn drop_list(&mut self, id: ListId) {
        self.lists.free(id);
    }

    /// Frees a list that neither the save nor a resident chunk still needs.
    pub(super) fn drop_if_idle(&mut self, id: ListId) {
        let head = self.lists.head(id);
        let is_needed =
            self.saving.is_unsaved(head) || head.len() > 0 && self.is_resident(head.pos());
        if head.is(Role::Current) && !is_needed {
            self.drop_list(id);
        }
    }
}
