//! The lists that a commit writes, as a binary heap. The store takes records in the order of their
//! keys, and a heap yields that order a few steps at a time.

use crate::edits::ListId;
use crate::store::Key;

#[derive(Default)]
pub(super) struct Order<'a> {
    heap: &'a mut [u32],
    len: usize,
}

type KeyOf<'k> = &'k dyn Fn(ListId) -> Key;

impl<'a> Order<'a> {
    /// `heap` has a place for every list.
    pub fn new(heap: &'a mut [u32]) -> Self {
        Self { heap, len: 0 }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// How many comparisons a change may take.
    pub fn depth(&self) -> u32 {
        (self.len | 1).ilog2() + 1
    }

    /// The list with the lowest key.
    pub fn first(&self) -> Option<ListId> {
        self.heap[..self.len].first().map(|&id| id as ListId)
    }

    pub fn push(&mut self, id: ListId, key_of: KeyOf<'_>) {
        let (mut at, key) = (self.len, key_of(id));
        self.len += 1;
        while at > 0 && key < key_of(self.heap[(at - 1) / 2] as ListId) {
            self.heap[at] = self.heap[(at - 1) / 2];
            at = (at - 1) / 2;
        }
        self.heap[at] = id as u32;
    }

    /// Takes [`first`](Self::first) away.
    pub fn pop(&mut self, key_of: KeyOf<'_>) {
        self.len -= 1;
        let (last, mut at) = (self.heap[self.len], 0);
        let key = key_of(last as ListId);
        while let mut child = 2 * at + 1
            && child < self.len
        {
            let key_at = |place: usize| key_of(self.heap[place] as ListId);
            let mut least = key_at(child);
            if child + 1 < self.len
                && let other = key_at(child + 1)
                && other < least
            {
                (child, least) = (child + 1, other);
            }
            if least >= key {
                break;
            }
            (self.heap[at], at) = (self.heap[child], child);
        }
        self.heap[at] = last;
    }
}
