//! Reading one chunk's edits from the save into a list.

use super::{ARRIVAL_UNITS, Loader};
use crate::Budget;
use crate::area::Area;
use crate::chunk_map::ChunkKey;
use crate::edits::{Edit, List, ListId, Section};
use crate::residency::Stage;
use crate::save::ChunkReader;
use crate::store::{Halt, Step};

/// Why a chunk's edits are being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A viewer sees the chunk.
    Show,
    /// A player touches these columns of a chunk that has no room.
    ShowColumns(Area),
    /// It is to be changed, so it gets a list even if it has no edits yet.
    Edit,
    /// It is to be reset, which needs only its cleared features.
    Reset,
}

impl Purpose {
    fn wants(self, edit: Edit) -> bool {
        let area = match self {
            Self::Show | Self::Edit => return true,
            Self::ShowColumns(area) => area,
            Self::Reset => Area::EMPTY,
        };
        edit.column()
            .map_or_else(|| Section::Cleared.keys().contains(&edit.key), |at| area.contains(at))
    }
}

#[derive(Clone, Copy)]
enum Phase {
    /// So many wanted edits have been counted.
    Count(usize),
    /// Room is being made for so many.
    MakeRoom(usize),
    /// So many have been put into the list.
    Fill(ListId, usize),
}

/// The chunk whose edits are being read.
pub(crate) struct Load {
    pub key: ChunkKey,
    pub purpose: Purpose,
    phase: Phase,
    reader: ChunkReader,
}

#[derive(Clone, Copy)]
enum Outcome {
    /// There is nothing to read.
    Unedited,
    Loaded(ListId),
    NoRoom,
}

impl Loader<'_, '_> {
    /// Drops the load under way, and says whether that freed a list.
    pub fn cancel(&mut self) -> bool {
        let phase = self.state.load.as_ref().map(|load| load.phase);
        self.state.load = None;
        let Some(Phase::Fill(id, _)) = phase else { return false };
        self.edits.free(id);
        true
    }

    #[inline(never)]
    pub(super) fn begin(&mut self, key: ChunkKey, purpose: Purpose) {
        self.cancel();
        let height = self.dimensions.get(key.dimension()).palette.height();
        if let Some(disk) = &self.disk {
            let reader = ChunkReader::new(disk, key, height);
            self.state.load = Some(Load { key, purpose, phase: Phase::Count(0), reader });
        }
    }

    /// Gives a chunk a list for [`Purpose::Edit`] or [`Purpose::Reset`], unless there is no room.
    ///
    /// The list for a reset is left unpublished, since it lacks most of the chunk's edits.
    pub fn fetch(
        &mut self,
        key: ChunkKey,
        purpose: Purpose,
        budget: &mut Budget,
    ) -> Step<Option<ListId>> {
        if let Some(id) = self.edits.find(key) {
            return Ok(Some(id));
        }
        if self.disk.is_none() || self.residency.pool.is_resident(key) {
            // A resident chunk without a list has no edits.
            let has_room = self.edits.free_lists() > 0 && self.edits.places_to_load() > 0;
            return Ok(has_room.then(|| {
                let id = self.edits.create(key, 0);
                self.complete(id, purpose, 0);
                id
            }));
        }
        if self.state.load.as_ref().is_none_or(|load| (load.key, load.purpose) != (key, purpose)) {
            self.begin(key, purpose);
        }
        self.go_on(budget)
    }

    pub fn is_busy(&self) -> bool {
        self.state.load.is_some()
    }

    /// Whether a load is under way for another purpose than this.
    pub fn is_busy_but_for(&self, purpose: Purpose) -> bool {
        self.state.load.as_ref().is_some_and(|load| load.purpose != purpose)
    }

    /// Goes on with the load. At its end, the chunk's stage says how it went.
    pub(super) fn go_on(&mut self, budget: &mut Budget) -> Step<Option<ListId>> {
        let Some(&Load { key, purpose, .. }) = self.state.load.as_ref() else { return Ok(None) };
        let outcome = self.read(budget);
        let stage = match outcome {
            Err(Halt::Pending) => return Err(Halt::Pending),
            Err(Halt::Failed(_)) => Stage::Damaged,
            Ok(Outcome::NoRoom) => Stage::NoRoom,
            Ok(Outcome::Unedited | Outcome::Loaded(_)) => Stage::Resident,
        };
        self.cancel();
        match purpose {
            Purpose::Show => {
                if stage != Stage::NoRoom {
                    self.edits.free_partial(key);
                }
                self.residency.set_stage(key, stage, self.events);
                budget.spend(ARRIVAL_UNITS);
            }
            // Nothing more is tried until a player steps on, or the chunk is retried.
            Purpose::ShowColumns(_) if stage != Stage::Resident => {
                self.residency.viewers.iter_mut().for_each(|viewer| viewer.must_look_around = 0);
            }
            _ => {}
        }
        Ok(if let Outcome::Loaded(id) = outcome? { Some(id) } else { None })
    }

    fn read(&mut self, budget: &mut Budget) -> Step<Outcome> {
        loop {
            let (Some(load), Some(disk)) = (&mut self.state.load, &mut self.disk) else {
                return Ok(Outcome::Unedited);
            };
            let (key, purpose) = (load.key, load.purpose);
            match &mut load.phase {
                Phase::Count(count) => {
                    if purpose == Purpose::Show && self.edits.find(key).is_some() {
                        return Ok(Outcome::Unedited);
                    }
                    let total = load.reader.open(disk, budget)?;
                    if matches!(purpose, Purpose::Show | Purpose::Edit) {
                        if total == 0 && purpose == Purpose::Show {
                            return Ok(Outcome::Unedited);
                        }
                        load.phase = Phase::MakeRoom(total);
                        continue;
                    }
                    while let Some(edit) = load.reader.next(disk, self.ids, budget)? {
                        *count += usize::from(purpose.wants(edit));
                    }
                    load.phase = Phase::MakeRoom(*count);
                    load.reader.rewind();
                }
                &mut Phase::MakeRoom(len) => {
                    if budget.is_spent() {
                        return Err(Halt::Pending);
                    }
                    if len < self.edits.places_to_load() && self.edits.free_lists() > 0 {
                        if !self.edits.make_way(len, budget).is_done() {
                            return Err(Halt::Pending);
                        }
                        let is_partial = matches!(purpose, Purpose::ShowColumns(_));
                        load.phase = Phase::Fill(
                            self.edits.create(if is_partial { key.twin() } else { key }, len),
                            0,
                        );
                    } else if !self.evict_for(key, purpose, len, budget) {
                        if len <= self.edits.longest_list() {
                            self.schedule.request_for_room();
                        }
                        return Ok(Outcome::NoRoom);
                    }
                }
                Phase::Fill(id, filled) => {
                    load.reader.open(disk, budget)?;
                    while let Some(edit) = load.reader.next(disk, self.ids, budget)? {
                        if purpose.wants(edit) {
                            // A medium that reads differently the second time is damaged.
                            let place = self.edits.edits_mut(*id).get_mut(*filled);
                            *place.ok_or(crate::StoreError::Damaged)? = edit;
                            *filled += 1;
                        }
                    }
                    let (id, bytes) = (*id, load.reader.bytes);
                    if *filled != self.edits.len(id) {
                        return Err(crate::StoreError::Damaged.into());
                    }
                    self.state.load = None;
                    if matches!(purpose, Purpose::ShowColumns(_)) {
                        self.edits.free_partial(key);
                    }
                    self.complete(id, purpose, bytes);
                    return Ok(Outcome::Loaded(id));
                }
            }
        }
    }

    /// Puts a list that has been filled in to its purpose.
    fn complete(&mut self, id: ListId, purpose: Purpose, record_bytes: u32) {
        let list = self.edits.list_mut(id);
        list.bytes = record_bytes;
        list.set(List::ESTIMATED, record_bytes > 0);
        match purpose {
            Purpose::Show | Purpose::Edit => self.edits.publish(id),
            Purpose::ShowColumns(area) => self.edits.publish_partial(id, area),
            Purpose::Reset => {}
        }
    }
}
