//! Whose edits stay in memory when not all fit. The columns that a player touches come first, and
//! then whole chunks, nearest first. Unsaved edits never leave.

use super::{Loader, Purpose, Stage};
use crate::Budget;
use crate::area::Area;
use crate::chunk_map::ChunkKey;
use crate::edits::{ListId, Role};

/// A player needs the columns within this reach, to collide with them.
const NEEDED_REACH: i32 = 1;
/// Those within this reach are loaded at once, so that not every step reads the chunk again.
const LOADED_REACH: i32 = 3;
/// What it costs to weigh one list against a viewer.
const WEIGH_UNITS: u32 = 1;

impl Loader<'_, '_> {
    /// The columns of a chunk that lie within `reach` of any player.
    fn area_near_players(&self, key: ChunkKey, reach: i32) -> Option<Area> {
        let areas = self.residency.viewers.iter().filter_map(|it| it.area_around(key, reach));
        Some(areas.fold(Area::EMPTY, Area::union)).filter(|&area| area != Area::EMPTY)
    }

    /// The next chunk without room that a player touches, with the columns to load of it.
    #[inline(never)]
    pub(super) fn next_partial(&mut self, budget: &mut Budget) -> Option<(ChunkKey, Purpose)> {
        if self.residency.pool.failed_count() == 0 {
            return None;
        }
        for index in 0..self.residency.viewers.len() {
            let viewer = &self.residency.viewers[index];
            if viewer.must_look_around == 0 {
                continue;
            }
            let own = ChunkKey::new(viewer.target.centre.dimension(), viewer.player().chunk());
            let lacking = (0..9).filter_map(|n| own.around(n)).find(|&key| {
                let loaded =
                    self.edits.find_partial(key).map_or(Area::EMPTY, |id| self.edits.list(id).area);
                viewer.area_around(key, NEEDED_REACH).is_some_and(|needed| !loaded.covers(needed))
                    && self.residency.pool.stage(key) == Some(Stage::NoRoom)
            });
            if let Some(key) = lacking {
                return Some((
                    key,
                    Purpose::ShowColumns(self.area_near_players(key, LOADED_REACH)?),
                ));
            }
            self.residency.viewers[index].must_look_around = 0;
            self.drop_far_partials(budget);
        }
        None
    }

    /// Frees the columns that every player has walked away from, which may let a whole chunk back in.
    /// Says whether there were any.
    fn drop_far_partials(&mut self, budget: &mut Budget) -> bool {
        let mut has_freed = false;
        for id in self.edits.ids() {
            if self.edits.list(id).is(Role::Partial)
                && self.area_near_players(self.edits.key(id), LOADED_REACH).is_none()
            {
                self.edits.free(id);
                self.residency.retry_failed(budget);
                has_freed = true;
            }
        }
        budget.spend(WEIGH_UNITS * self.edits.ids().len() as u32);
        has_freed
    }

    /// How willingly a list gives way to a load, if at all. The highest goes first.
    fn rank(&self, id: ListId, loading: ChunkKey, least_distance: u32) -> Option<u32> {
        let list = self.edits.list(id);
        if list.is(Role::Partial) {
            return (self.edits.key(id) == loading).then_some(0);
        } else if !self.schedule.is_droppable(list) {
            return None;
        }
        let key = self.edits.key(id);
        let is_shown = self.edits.len(id) > 0 && self.residency.pool.is_resident(key);
        let distance = if is_shown { self.residency.distance(key) } else { u32::MAX };
        (distance >= least_distance).then_some(distance.saturating_add(1))
    }

    /// Frees one list, if freeing all that give way would let `len` edits in, and says whether it did.
    #[inline(never)]
    pub(super) fn evict_for(
        &mut self,
        key: ChunkKey,
        purpose: Purpose,
        len: usize,
        budget: &mut Budget,
    ) -> bool {
        let least_distance = match purpose {
            Purpose::Show => self.residency.distance(key).saturating_add(1),
            Purpose::ShowColumns(_) if self.drop_far_partials(budget) => return true,
            Purpose::ShowColumns(_) => 0,
            Purpose::Edit | Purpose::Reset => return false,
        };
        let (mut places, mut first) = (self.edits.places_to_load(), None);
        for id in self.edits.ids() {
            if let Some(rank) = self.rank(id, key, least_distance) {
                places += 1 + self.edits.len(id);
                first = first.filter(|&(highest, _)| highest > rank).or(Some((rank, id)));
            }
        }
        budget.spend(
            WEIGH_UNITS * (self.edits.ids().len() * (1 + self.residency.viewers.len())) as u32,
        );
        let Some((_, id)) = first.filter(|_| len < places) else { return false };
        let evicted = self.edits.key(id);
        if self.edits.len(id) > 0 && self.residency.pool.is_resident(evicted) {
            // It gets its turn again, and may then push out one that is farther still.
            self.residency.set_stage(evicted, Stage::Generated, self.events);
        }
        self.edits.free(id);
        true
    }

    /// Frees a list that neither the save nor a resident chunk still needs, and says whether it did.
    pub fn drop_if_idle(&mut self, id: ListId) -> bool {
        let is_idle = self.schedule.is_droppable(self.edits.list(id))
            && (self.edits.len(id) == 0 || !self.residency.pool.is_resident(self.edits.key(id)));
        if is_idle {
            self.edits.free(id);
        }
        is_idle
    }

    /// Frees what is only on its way in or no longer needed, and says whether there was any.
    pub fn drop_all_idle(&mut self) -> bool {
        let was_loading = self.cancel();
        self.edits.ids().fold(was_loading, |any, id| self.drop_if_idle(id) | any)
    }
}
