//! Writes commits. One saves the world as it was at a single moment, though the writing spans ticks:
//! a list that is edited before its turn leaves a snapshot behind.

use super::order::Order;
use super::{Disk, Ledger, Part, Place, Schedule, origin_bytes};
use crate::built::HAS_UPDATES;
use crate::catalog::{IdMark, SavedIds};
use crate::chunk_map::ChunkKey;
use crate::codec::records::{ORIGIN_BYTES, encode_clock, encode_floor};
use crate::codec::{Encoder, MAX_TOKEN_BYTES, Token};
use crate::dimension::Dimensions;
use crate::edits::{EditTable, List, ListId, Role};
use crate::memory::Memory;
use crate::records::Records;
use crate::store::{Halt, Step, StoreError};
use crate::{Budget, DimensionId};

/// What one step of the phases costs, beside its reads and writes.
const STEP_UNITS: u32 = 3;
/// What freeing a list costs.
const SWEEP_UNITS: u32 = 6;
/// What comparing two keys in the heap of due lists costs.
const COMPARE_UNITS: u32 = 4;
/// What encoding costs for a token, and for each edit that it looks at.
const TOKEN_UNITS: u32 = 13;
const EDIT_UNITS: u32 = 2;
/// The bytes of the game's records that are copied in one unit.
const COPIED_BYTES_PER_UNIT: u32 = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Idle,
    /// The lists from this one on are yet to be looked at, measured and put in order.
    Collect(ListId),
    /// The parts from this number on, eight to a dimension, are yet to be written among the lists.
    Write(u8),
    /// The store makes the commit durable.
    Finish,
    /// The commit has ended, well or badly, and the lists from this one on are yet to be freed.
    Sweep(ListId),
}

/// The parts of a world that a commit reads.
pub(crate) struct Moment<'m, 'a> {
    pub disk: &'m mut Disk<'a>,
    pub ledger: &'m mut Ledger,
    pub edits: &'m mut EditTable<'a>,
    pub ids: &'m SavedIds<'a>,
    pub dimensions: &'m Dimensions<'a>,
    /// Says whether a chunk still needs its list once that is saved.
    pub is_resident: &'m dyn Fn(ChunkKey) -> bool,
}

#[derive(Default)]
pub(crate) struct Committer<'a> {
    phase: Phase,
    pub schedule: Schedule,
    /// How much of the record under way is written or measured, once it has been begun.
    done_bytes: Option<u32>,
    encoder: Encoder,
    /// The sum of the due lists' lengths.
    list_bytes: u32,
    order: Order<'a>,
    /// These three are as they were when the commit began.
    records: Records<'a>,
    names: [IdMark; 2],
    clock: [u8; crate::codec::records::CLOCK_BYTES],
}

impl<'a> Committer<'a> {
    /// It takes a word for each list, and as much room as the game's records have.
    #[inline(never)]
    pub fn new(
        schedule: &Schedule,
        memory: &mut Memory<'a>,
        lists: usize,
        record_bytes: usize,
    ) -> Self {
        Self {
            schedule: *schedule,
            order: Order::new(memory.take_counted(lists)),
            records: Records::spare(memory, record_bytes),
            ..Self::default()
        }
    }

    pub fn is_busy(&self) -> bool {
        self.phase != Phase::Idle
    }

    pub fn is_writing(&self) -> bool {
        !matches!(self.phase, Phase::Idle | Phase::Sweep(_))
    }

    /// Whether the commit under way still has to read this list.
    pub fn awaits(&self, id: ListId, edits: &EditTable<'_>) -> bool {
        let key = |id| Place::Chunk(edits.key(id)).key(0);
        self.schedule.is_due(edits.list(id))
            && match self.phase {
                Phase::Collect(_) => true,
                Phase::Write(_) => self.order.first().is_some_and(|next| key(next) <= key(id)),
                _ => false,
            }
    }

    /// Fixes the moment that the commit saves, if anything has changed.
    pub fn begin(
        &mut self,
        records: &Records<'_>,
        ids: &SavedIds<'_>,
        clock_ms: u64,
        budget: &mut Budget,
    ) {
        debug_assert!(!self.is_busy());
        if !self.schedule.begin() {
            return;
        }
        if self.schedule.due.contains(DimensionId::FIRST, Part::Records) {
            self.records.copy_from(records);
            budget.spend(records.bytes().len() as u32 / COPIED_BYTES_PER_UNIT);
        }
        if HAS_UPDATES {
            self.names = ids.marks();
        }
        self.clock = encode_clock(clock_ms);
        (self.phase, self.list_bytes) = (Phase::Collect(0), 0);
        self.order.clear();
    }

    /// Goes on with the commit under way. After a failure, it still has memory to give back.
    pub fn run(
        &mut self,
        world: &mut Moment<'_, 'a>,
        budget: &mut Budget,
    ) -> Result<(), StoreError> {
        while self.is_busy() && !budget.is_spent() {
            match self.take_step(world, budget) {
                Ok(phase) => self.phase = phase,
                Err(Halt::Pending) => break,
                Err(Halt::Failed(error)) => {
                    self.schedule.end(false);
                    (self.phase, self.done_bytes) = (Phase::Sweep(0), None);
                    return Err(error);
                }
            }
            budget.spend(STEP_UNITS);
        }
        Ok(())
    }

    #[inline(never)]
    fn take_step(&mut self, world: &mut Moment<'_, 'a>, budget: &mut Budget) -> Step<Phase> {
        Ok(match self.phase {
            Phase::Collect(id) if world.edits.ids().contains(&id) => {
                self.collect(id, world, budget)?;
                Phase::Collect(id + 1)
            }
            Phase::Collect(_) => {
                self.announce(world)?;
                Phase::Write(0)
            }
            Phase::Write(number) => self.write_next(number, world, budget)?,
            Phase::Finish => {
                world.disk.store.commit(world.disk.medium, budget)?;
                self.schedule.end(true);
                Phase::Sweep(0)
            }
            Phase::Sweep(id) if world.edits.ids().contains(&id) => {
                self.sweep(id, world, budget);
                Phase::Sweep(id + 1)
            }
            Phase::Sweep(_) | Phase::Idle => Phase::Idle,
        })
    }

    fn collect(&mut self, id: ListId, world: &mut Moment<'_, 'a>, budget: &mut Budget) -> Step {
        if !self.schedule.is_due(world.edits.list(id)) {
            return Ok(());
        }
        if world.edits.list(id).has(List::ESTIMATED) {
            self.measure(id, world, budget)?;
        }
        let edits = &*world.edits;
        self.order.push(id, &|id| Place::Chunk(edits.key(id)).key(0));
        budget.spend(COMPARE_UNITS * self.order.depth());
        self.list_bytes = self.list_bytes.saturating_add(edits.list(id).bytes);
        Ok(())
    }

    /// Finds the true length of a list's record, and gives the ledger back what it counted too much.
    fn measure(&mut self, id: ListId, world: &mut Moment<'_, 'a>, budget: &mut Budget) -> Step {
        if self.done_bytes.is_none() {
            self.encoder = Encoder::default();
        }
        let mut bytes = self.done_bytes.unwrap_or(0);
        while let len @ 1.. = self.next_token(id, world, &mut [0; _], budget) {
            bytes += len as u32;
            self.done_bytes = Some(bytes);
            check(budget)?;
        }
        self.done_bytes = None;
        let (place, list) = (Place::Chunk(world.edits.key(id)), world.edits.list_mut(id));
        // The copy that took a snapshot's place is measured in its own turn.
        if list.is(Role::Current) {
            let cost = |bytes: u32| world.disk.cost(place, bytes as usize);
            world.ledger.take(cost(bytes) - cost(list.bytes));
        }
        list.bytes = bytes;
        list.set(List::ESTIMATED, false);
        Ok(())
    }

    fn next_token(
        &mut self,
        id: ListId,
        world: &Moment<'_, 'a>,
        out: &mut Token,
        budget: &mut Budget,
    ) -> usize {
        let looked_at = self.encoder.progress();
        let len = self.encoder.token(&world.edits.edits(id), world.ids, out);
        budget.spend(TOKEN_UNITS + EDIT_UNITS * (self.encoder.progress() - looked_at) as u32);
        len
    }

    /// The first due part from this number on, with its number.
    fn next_part(&self, from: u8) -> Option<(u8, DimensionId, Part)> {
        let numbers = from..self.schedule.due.dimension_end() * 8;
        let mut parts = numbers.map(|n| (n, DimensionId(n / 8), Part::ALL[usize::from(n % 8)]));
        parts.find(|&(_, dimension, part)| self.schedule.due.contains(dimension, part))
    }

    /// Tells the store how large the commit is.
    #[inline(never)]
    fn announce(&self, world: &mut Moment<'_, 'a>) -> Step {
        let (mut records, mut bytes, mut from) = (self.order.len() as u32, self.list_bytes, 0);
        while let Some((number, dimension, part)) = self.next_part(from) {
            let scratch = &mut [0; _];
            let [first, second] = self.part_bytes(dimension, part, world.sources(), scratch);
            bytes = bytes.saturating_add((first.len() + second.len()) as u32);
            (records, from) = (records + 1, number + 1);
        }
        Ok(world.disk.begin_commit(records, bytes)?)
    }

    /// A part's record, in two pieces. Without any bytes it is removed.
    fn part_bytes<'b>(
        &'b self,
        dimension: DimensionId,
        part: Part,
        (ids, dimensions, keeps_images): (&'b SavedIds<'a>, &Dimensions<'a>, bool),
        scratch: &'b mut [u8; ORIGIN_BYTES],
    ) -> [&'b [u8]; 2] {
        let bytes = match part {
            Part::BlockNames | Part::ItemNames | Part::IdFloor if !HAS_UPDATES => &[],
            Part::BlockNames => return ids.maps[0].record(self.names[0]),
            Part::ItemNames => return ids.maps[1].record(self.names[1]),
            Part::Records => self.records.bytes(),
            Part::Clock => &self.clock,
            Part::IdFloor => {
                let floor = encode_floor(ids.floor());
                scratch[..floor.len()].copy_from_slice(&floor);
                &scratch[..floor.len()]
            }
            _ => origin_bytes(&dimensions.get(dimension).origin(), part, keeps_images, scratch),
        };
        [bytes, &[]]
    }

    /// Writes the record with the lowest key that is left.
    fn write_next(
        &mut self,
        from: u8,
        world: &mut Moment<'_, 'a>,
        budget: &mut Budget,
    ) -> Step<Phase> {
        let (part, list) = (self.next_part(from), self.order.first());
        // The parts of a dimension lie before its chunks.
        let list =
            list.filter(|&id| part.is_none_or(|part| world.edits.key(id).dimension() < part.1));
        Ok(match (list, part) {
            (Some(id), _) => {
                self.write_list(id, world, budget)?;
                let edits = &*world.edits;
                self.order.pop(&|id| Place::Chunk(edits.key(id)).key(0));
                budget.spend(2 * COMPARE_UNITS * self.order.depth());
                Phase::Write(from)
            }
            (None, Some((number, dimension, part))) => {
                let mut done_bytes = self.done_bytes;
                let result = self.write_part(dimension, part, &mut done_bytes, world, budget);
                self.done_bytes = done_bytes;
                result.map(|()| Phase::Write(number + 1))?
            }
            (None, None) => Phase::Finish,
        })
    }

    fn write_part(
        &self,
        dimension: DimensionId,
        part: Part,
        done_bytes: &mut Option<u32>,
        world: &mut Moment<'_, 'a>,
        budget: &mut Budget,
    ) -> Step {
        let scratch = &mut [0; _];
        let [first, second] = self.part_bytes(dimension, part, world.sources(), scratch);
        let (key, len) = (world.disk.key(Place::Part(dimension, part)), first.len() + second.len());
        let (store, medium) = (&mut world.disk.store, &mut *world.disk.medium);
        if len == 0 {
            return store.remove(medium, key, budget);
        }
        if done_bytes.is_none() {
            store.begin(medium, key, u32::try_from(len).unwrap_or(u32::MAX), budget)?;
        }
        let done = done_bytes.get_or_insert(0);
        while let at = *done as usize
            && at < len
        {
            check(budget)?;
            let rest = if at < first.len() { &first[at..] } else { &second[at - first.len()..] };
            let piece = &rest[..rest.len().min(store.step_bytes(budget))];
            store.append(medium, piece, budget)?;
            *done += piece.len() as u32;
        }
        check(budget)?;
        *done_bytes = None;
        Ok(store.finish(medium, budget)?)
    }

    fn write_list(&mut self, id: ListId, world: &mut Moment<'_, 'a>, budget: &mut Budget) -> Step {
        let (key, bytes) = (world.disk.key(world.edits.key(id)), world.edits.list(id).bytes);
        debug_assert_eq!(bytes == 0, world.edits.len(id) == 0);
        if bytes == 0 {
            return world.disk.store.remove(world.disk.medium, key, budget);
        }
        if self.done_bytes.is_none() {
            world.disk.store.begin(world.disk.medium, key, bytes, budget)?;
            (self.encoder, self.done_bytes) = (Encoder::default(), Some(0));
        }
        let mut piece = [0; 48 + MAX_TOKEN_BYTES];
        loop {
            check(budget)?;
            let (enough, mut len) = (world.disk.store.step_bytes(budget) * 3 / 4, 0);
            while let Some(token) = piece[len..].first_chunk_mut()
                && (len == 0 || len < enough && !budget.is_spent())
                && let token_len @ 1.. = self.next_token(id, world, token, budget)
            {
                len += token_len;
            }
            if len == 0 {
                self.done_bytes = None;
                return Ok(world.disk.store.finish(world.disk.medium, budget)?);
            }
            world.disk.store.append(world.disk.medium, &piece[..len], budget)?;
        }
    }

    fn sweep(&mut self, id: ListId, world: &mut Moment<'_, 'a>, budget: &mut Budget) {
        let edits = &mut *world.edits;
        edits.list_mut(id).set(List::FORKED, false);
        let is_idle = self.schedule.is_droppable(edits.list(id))
            && (edits.len(id) == 0 || !(world.is_resident)(edits.key(id)));
        if is_idle || edits.list(id).is(Role::Snapshot) {
            edits.free(id);
        }
        budget.spend(SWEEP_UNITS);
    }
}

impl<'m, 'a> Moment<'m, 'a> {
    fn sources(&self) -> (&'m SavedIds<'a>, &'m Dimensions<'a>, bool) {
        (self.ids, self.dimensions, self.disk.keeps_images())
    }
}

#[inline(never)]
fn check(budget: &Budget) -> Step {
    if budget.is_spent() { Err(Halt::Pending) } else { Ok(()) }
}
