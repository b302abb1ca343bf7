//! Where the lists of edits lie: one after another, each behind a tag that gives its owner and
//! its capacity. Gaps are closed in steps, so that even a long list moves within a tick's budget.
//! The journal grows towards the lists from the other end.

use super::{Edit, Edits};
use crate::memory::{Memory, words_of};
use crate::{Budget, Progress};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

/// The number of a list, which it keeps for as long as it exists.
pub(crate) type ListId = usize;

/// The owner of a gap.
const NOBODY: ListId = u32::MAX as usize;
const EDITS_PER_STEP: usize = 64;
/// What a step of closing gaps costs, beside a unit for each edit that it moves.
const STEP_UNITS: u32 = 5;

/// Where a list's edits lie.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Span {
    start: u32,
    len: u32,
}

/// A list on its way to a lower place.
#[derive(Clone, Copy)]
struct Move {
    id: ListId,
    to: usize,
    moved: usize,
    /// Where the place that it leaves ends.
    end: usize,
}

#[derive(Default)]
pub(super) struct Arena<'a> {
    spans: &'a mut [Span],
    places: &'a mut [Edit],
    /// No list lies beyond this.
    top: usize,
    /// There is no gap before this.
    packed: usize,
    journal_start: usize,
    /// Lists keep their spare capacity out of so many of the last places.
    journal_reserve: usize,
    edit_count: usize,
    moving: Option<Move>,
}

impl<'a> Arena<'a> {
    pub const fn span_words(lists: usize) -> usize {
        words_of::<Span>(lists)
    }

    pub fn new(memory: &mut Memory<'a>, lists: usize) -> Self {
        Self { spans: memory.take_counted(lists), ..Self::default() }
    }

    pub fn lend(&mut self, places: &'a mut [Edit], journal_reserve: usize) {
        (self.journal_start, self.journal_reserve) = (places.len(), journal_reserve);
        self.places = places;
    }

    pub const fn capacity(&self) -> usize {
        self.places.len()
    }

    pub const fn journal_reserve(&self) -> usize {
        self.journal_reserve
    }

    pub const fn edit_count(&self) -> usize {
        self.edit_count
    }

    /// The places that would be free without gaps, given how many lists there are.
    pub const fn room(&self, lists: usize) -> usize {
        self.journal_start - self.edit_count - lists
    }

    pub fn len(&self, id: ListId) -> usize {
        self.spans[id].len as usize
    }

    /// The owner of the place at `at`, and where that place ends.
    fn tag(&self, at: usize) -> (ListId, usize) {
        (self.places[at].key as usize, at + 1 + self.places[at].value as usize)
    }

    fn set_tag(&mut self, place: Range<usize>, owner: ListId) {
        if !place.is_empty() {
            self.places[place.start] = Edit { key: owner as u32, value: place.len() as u32 - 1 };
        }
    }

    fn span(&self, id: ListId) -> Range<usize> {
        let start = self.spans[id].start as usize;
        start..start + self.len(id)
    }

    pub fn edits(&self, id: ListId) -> Edits<'_> {
        let span = self.span(id);
        match self.moving {
            Some(Move { id: moving, to, moved, .. }) if moving == id => {
                Edits([&self.places[to..to + moved], &self.places[span.start + moved..span.end]])
            }
            _ => Edits::whole(&self.places[span]),
        }
    }

    pub fn edits_mut(&mut self, id: ListId) -> &mut [Edit] {
        self.finish_move();
        let span = self.span(id);
        &mut self.places[span]
    }

    fn finish_move(&mut self) {
        while self.moving.is_some() {
            self.pack_step();
        }
    }

    /// Does a bounded piece of closing the first gap, and returns how many edits it moved.
    fn pack_step(&mut self) -> usize {
        if let Some(Move { id, to, moved, end }) = self.moving {
            let span = self.span(id);
            let done = span.len().min(moved + EDITS_PER_STEP);
            self.places.copy_within(span.start + moved..span.start + done, to + moved);
            self.moving = Some(Move { id, to, moved: done, end });
            if done == span.len() {
                self.set_tag(to - 1..to + done, id);
                self.set_tag(to + done..end, NOBODY);
                (self.spans[id].start, self.moving) = (to as u32, None);
            }
            return done - moved;
        }
        let at = self.packed;
        let (owner, end) = self.tag(at);
        if owner != NOBODY {
            self.packed = self.span(owner).end;
            self.set_tag(at..self.packed, owner);
            self.set_tag(self.packed..end, NOBODY);
        } else if end == self.top {
            self.top = at;
        } else {
            match self.tag(end) {
                (NOBODY, end) => self.set_tag(at..end, NOBODY),
                (id, end) => self.moving = Some(Move { id, to: at + 1, moved: 0, end }),
            }
        }
        0
    }

    /// Closes gaps until a list of `len` edits fits after the last one, or there are none left.
    pub fn make_way(&mut self, len: usize, budget: &mut Budget) -> Progress {
        while self.moving.is_some()
            || self.top + len >= self.journal_start && self.packed < self.top
        {
            if budget.is_spent() {
                return Progress::Pending;
            }
            budget.spend(STEP_UNITS + self.pack_step() as u32);
        }
        Progress::Done(())
    }

    fn make_way_at_once(&mut self, len: usize) {
        let _ = self.make_way(len, &mut { Budget::UNLIMITED });
    }

    /// Takes a place for `capacity` edits after the last list, and returns where they start.
    fn allocate(&mut self, id: ListId, capacity: usize) -> usize {
        let at = self.top;
        self.top += 1 + capacity;
        debug_assert!(self.top <= self.journal_start);
        self.set_tag(at..self.top, id);
        at + 1
    }

    pub fn create(&mut self, id: ListId, len: usize) {
        self.make_way_at_once(len);
        self.spans[id] = Span { start: self.allocate(id, len) as u32, len: len as u32 };
        self.edit_count += len;
    }

    /// Copies a list over another of the same length.
    pub fn copy(&mut self, from: ListId, to: ListId) {
        self.finish_move();
        self.places.copy_within(self.span(from), self.span(to).start);
    }

    pub fn free(&mut self, id: ListId) {
        self.release(id);
        self.edit_count -= self.len(id);
    }

    fn release(&mut self, id: ListId) {
        let place = match self.moving.take_if(|moving| moving.id == id) {
            Some(moving) => moving.to - 1..moving.end,
            None => self.span(id).start - 1..self.tag(self.span(id).start - 1).1,
        };
        self.packed = self.packed.min(place.start);
        self.set_tag(place, NOBODY);
    }

    pub fn splice(&mut self, id: ListId, old: Range<usize>, new_len: usize) -> &mut [Edit] {
        self.finish_move();
        let len = self.len(id) - old.len() + new_len;
        self.reserve(id, len);
        let span = self.span(id);
        let from = span.start + old.start;
        self.places.copy_within(span.start + old.end..span.end, from + new_len);
        self.spans[id].len = len as u32;
        self.edit_count = self.edit_count - old.len() + new_len;
        self.packed = self.packed.min(span.start - 1);
        &mut self.places[from..from + new_len]
    }

    /// Gives a list a capacity of `len`. One that grows gets an eighth more, where there is room, so
    /// that filling a chunk takes linear time.
    fn reserve(&mut self, id: ListId, len: usize) {
        let span = self.span(id);
        if span.start + len <= self.tag(span.start - 1).1 {
            return;
        }
        self.make_way_at_once(len);
        let (span, free) = (self.span(id), self.journal_start - self.top);
        let end = self.tag(span.start - 1).1;
        let spare =
            |needed: usize| (len / 8 + 4).min(free.saturating_sub(needed + self.journal_reserve));
        if end < self.top && len < free {
            let start = self.allocate(id, len + spare(len + 1));
            self.places.copy_within(span, start);
            self.release(id);
            self.spans[id].start = start as u32;
            return;
        }
        // It is the last list, or there is no room for a second copy, so the later ones move along.
        let needed = span.start + len - end;
        let more = needed + spare(needed);
        debug_assert!(more <= free);
        self.places.copy_within(end..self.top, end + more);
        self.set_tag(span.start - 1..end + more, id);
        self.top += more;
        let mut at = end + more;
        while at < self.top {
            let (owner, next) = self.tag(at);
            if let Some(span) = self.spans.get_mut(owner) {
                span.start = at as u32 + 1;
            }
            at = next;
        }
    }

    /// The journal, with its newest entry first.
    pub fn journal(&mut self) -> &mut [Edit] {
        &mut self.places[self.journal_start..]
    }

    /// Puts `len` places on top of the journal, and returns them to be filled in.
    pub fn push_journal(&mut self, len: usize) -> &mut [Edit] {
        self.make_way_at_once(len - 1);
        self.journal_start -= len;
        debug_assert!(self.top <= self.journal_start);
        &mut self.journal()[..len]
    }

    pub fn pop_journal(&mut self, len: usize) {
        self.journal_start += len;
    }

    /// Moves some of a list's edits onto the journal.
    pub fn move_to_journal(&mut self, id: ListId, piece: Range<usize>) {
        self.push_journal(piece.len());
        let from = self.span(id).start + piece.start;
        self.places.copy_within(from..from + piece.len(), self.journal_start);
        self.splice(id, piece, 0);
    }

    /// Moves edits from the top of the journal into a list, where they become `piece`.
    pub fn move_from_journal(&mut self, id: ListId, piece: Range<usize>) {
        self.splice(id, piece.start..piece.start, piece.len());
        let to = self.span(id).start + piece.start;
        self.places.copy_within(self.journal_start..self.journal_start + piece.len(), to);
        self.pop_journal(piece.len());
    }
}

#[cfg(test)]
mod tests {
    use super::super::EditTable;
    use super::*;
    use crate::chunk_map::ChunkKey;
    use crate::{ChunkPos, DimensionId};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Default::default() })]

        #[test]
        fn lists_keep_their_edits_fill_the_last_place_and_come_back_from_the_journal(
            steps in prop::collection::vec((0..9u8, 0..6i32, 0..150usize, 0..150usize), 400),
        ) {
            let mut words = vec![7; EditTable::words(7) + EditTable::arena_words(7, 360)];
            let memory = &mut Memory::new(&mut words, 0).unwrap();
            let mut table = EditTable::new(memory, 7);
            table.fill_arena(memory, 360, 0);
            let key = |x| ChunkKey::new(DimensionId::FIRST, ChunkPos::new(x, -x).unwrap());
            let mut model: [Option<Vec<Edit>>; 6] = Default::default();
            for (step, (action, x, a, b)) in steps.into_iter().enumerate() {
                let expected = &mut model[x as usize];
                let edit = |value| Edit { key: step as u32, value: value as u32 };
                match (action, table.find(key(x)), expected.as_mut()) {
                    (0 | 1, ..) => drop(table.make_way(400, &mut Budget::new(a as u32))),
                    (2, Some(id), _) => {
                        table.free(id);
                        *expected = None;
                    }
                    (3, Some(id), Some(list)) if list.len() < table.places() => {
                        table.fork(id);
                        table.free(id);
                    }
                    (4, Some(id), Some(_)) => {
                        for new_len in [b / 3, a / 7, b / 2] {
                            let old = a.min(table.len(id))..(a + b / 4).min(table.len(id));
                            if EditTable::places_to_replace(new_len) <= table.places() {
                                table.replace(id, old, new_len, Zeroable::zeroed()).fill(edit(0));
                            }
                        }
                        while table.revert_last().is_some() {}
                    }
                    (_, Some(id), Some(list)) => {
                        let old = a.min(list.len())..(a + b / 4).min(list.len());
                        let new: Vec<_> = (0..b.min(table.places() + old.len())).map(edit).collect();
                        table.splice(id, old.clone(), new.len()).copy_from_slice(&new);
                        list.splice(old, new);
                    }
                    _ if table.places() > 0 => {
                        let id = table.create(key(x), 0);
                        table.publish(id);
                        *expected = Some(Vec::new());
                    }
                    _ => {}
                }
                for (x, expected) in (0..).zip(&model) {
                    let found = table.find(key(x));
                    prop_assert_eq!(&found.map(|id| table.edits(id).0.concat()), expected);
                }
            }
        }
    }
}
