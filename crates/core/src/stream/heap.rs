//! Where the lists of edits lie: one after another, each behind a tag that gives its owner and
//! its capacity. Gaps are closed in steps, so that even a long list moves within a tick's budget.

use super::lists::{EditLists, ListId, Move};
use crate::codec::{Edit, Edits};
use crate::{Budget, Progress};
use core::ops::Range;

/// The owner of a gap.
const NOBODY: ListId = u32::MAX as usize;
const EDITS_PER_STEP: usize = 64;

impl EditLists<'_> {
    /// The owner of the place at `at`, and where that place ends.
    fn tag(&self, at: usize) -> (ListId, usize) {
        (self.heap[at].key as usize, at + 1 + self.heap[at].value as usize)
    }

    fn set_tag(&mut self, place: Range<usize>, owner: ListId) {
        if !place.is_empty() {
            self.heap[place.start] = Edit { key: owner as u32, value: place.len() as u32 - 1 };
        }
    }

    fn span(&self, id: ListId) -> Range<usize> {
        let start = self.heads[id].start as usize;
        start..start + self.heads[id].len()
    }

    pub fn edits(&self, id: ListId) -> Edits<'_> {
        let span = self.span(id);
        match self.moving {
            Some(Move { id: moving, to, moved, .. }) if moving == id => {
                Edits([&self.heap[to..to + moved], &self.heap[span.start + moved..span.end], &[]])
            }
            _ => Edits::whole(&self.heap[span]),
        }
    }

    /// A list in one piece.
    pub fn edits_mut(&mut self, id: ListId) -> &mut [Edit] {
        self.finish_move();
        let span = self.span(id);
        &mut self.heap[span]
    }

    fn finish_move(&mut self) {
        while self.moving.is_some() {
            self.pack_step();
        }
    }

    /// Does a bounded piece of closing the first gap, and returns its cost in units.
    fn pack_step(&mut self) -> u32 {
        if let Some(Move { id, to, moved, end }) = self.moving {
            let span = self.span(id);
            let done = span.len().min(moved + EDITS_PER_STEP);
            self.heap.copy_within(span.start + moved..span.start + done, to + moved);
            self.moving = Some(Move { id, to, moved: done, end });
            if done == span.len() {
                self.set_tag(to - 1..to + done, id);
                self.set_tag(to + done..end, NOBODY);
                (self.heads[id].start, self.moving) = (to as u32, None);
            }
            return 6 + (done - moved) as u32;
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
        4
    }

    /// Closes gaps until a list of `len` edits fits after the last one, or there are none left.
    pub fn make_way(&mut self, len: usize, budget: &mut Budget) -> Progress {
        while self.moving.is_some() || self.top + len >= self.heap.len() && self.packed < self.top {
            if budget.is_spent() {
                return Progress::Pending;
            }
            budget.spend(self.pack_step());
        }
        Progress::Done(())
    }

    /// Takes a place for `len` edits, and returns where they start.
    pub(super) fn allocate(&mut self, id: ListId, len: usize) -> usize {
        let _ = self.make_way(len, &mut { Budget::UNLIMITED });
        let at = self.top;
        self.top += 1 + len;
        self.set_tag(at..self.top, id);
        at + 1
    }

    pub(super) fn release(&mut self, id: ListId) {
        let place = match self.moving.take_if(|moving| moving.id == id) {
            Some(moving) => moving.to - 1..moving.end,
            None => self.span(id).start - 1..self.tag(self.span(id).start - 1).1,
        };
        self.packed = self.packed.min(place.start);
        self.set_tag(place, NOBODY);
    }

    /// Puts `new` in place of a list's edits at `old`. There must be room for them.
    pub fn splice(&mut self, id: ListId, old: Range<usize>, new: &[Edit]) {
        self.finish_move();
        let len = self.heads[id].len() - old.len() + new.len();
        self.reserve(id, len);
        let span = self.span(id);
        let from = span.start + old.start;
        self.heap.copy_within(span.start + old.end..span.end, from + new.len());
        self.heap[from..from + new.len()].copy_from_slice(new);
        self.heads[id].len = len as u32;
        self.edits = self.edits - old.len() + new.len();
        self.packed = self.packed.min(span.start - 1);
    }

    /// Gives a list a capacity of `len`. One that grows gets half as much again, where there is
    /// room, so that filling a chunk takes linear time.
    fn reserve(&mut self, id: ListId, len: usize) {
        let span = self.span(id);
        if span.start + len <= self.tag(span.start - 1).1 {
            return;
        }
        let _ = self.make_way(len, &mut { Budget::UNLIMITED });
        let (span, spare) = (self.span(id), self.heap.len() - self.top);
        let (end, wanted) = (self.tag(span.start - 1).1, len + len / 2 + 1);
        if end < self.top && len < spare {
            let start = self.allocate(id, wanted.min(spare - 1));
            self.heap.copy_within(span, start);
            self.release(id);
            self.heads[id].start = start as u32;
            return;
        }
        // It is the last list, or there is no room for a second copy: push the later ones along.
        let more = (span.start + wanted - end).min(spare);
        self.heap.copy_within(end..self.top, end + more);
        self.set_tag(span.start - 1..end + more, id);
        self.top += more;
        let mut at = end + more;
        while at < self.top {
            let (owner, next) = self.tag(at);
            if let Some(head) = self.heads.get_mut(owner) {
                head.start = at as u32 + 1;
            }
            at = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{ListHead, Role};
    use super::*;
    use crate::ChunkPos;
    use bytemuck::Zeroable;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Default::default() })]

        #[test]
        fn lists_keep_their_edits_and_can_fill_the_heap_to_its_last_place(
            steps in prop::collection::vec((0..8u8, 0..6i32, 0..150usize, 0..150usize), 400),
        ) {
            let (mut heads, mut buckets) = ([ListHead::zeroed(); 7], [0; 2]);
            let mut heap = [Edit::default(); 400];
            let mut lists = EditLists::new(&mut heads, &mut buckets, &mut heap);
            let mut model: [Option<Vec<Edit>>; 6] = Default::default();
            for (step, (action, x, a, b)) in steps.into_iter().enumerate() {
                let (pos, expected) = (ChunkPos::new(x, -x).unwrap(), &mut model[x as usize]);
                match (action, lists.find(pos), expected.as_mut()) {
                    (0 | 1, ..) => drop(lists.make_way(400, &mut Budget::new(a as u32))),
                    (2, Some(id), _) => {
                        lists.free(id);
                        *expected = None;
                    }
                    (3, Some(id), Some(list)) if list.len() < lists.room() => {
                        lists.fork(id);
                        lists.free(id);
                    }
                    (_, Some(id), Some(list)) => {
                        let old = a.min(list.len())..(a + b / 4).min(list.len());
                        let edit = |value| Edit { key: step as u32, value: value as u32 };
                        let new: Vec<_> = (0..b.min(lists.room() + old.len())).map(edit).collect();
                        lists.splice(id, old.clone(), &new);
                        list.splice(old, new);
                    }
                    _ if lists.room() > 0 => {
                        lists.create(pos, 0, Role::Current);
                        *expected = Some(Vec::new());
                    }
                    _ => {}
                }
                for (x, expected) in (0..).zip(&model) {
                    let found = lists.find(ChunkPos::new(x, -x).unwrap());
                    prop_assert_eq!(&found.map(|id| lists.edits(id).0.concat()), expected);
                }
            }
        }
    }
}
