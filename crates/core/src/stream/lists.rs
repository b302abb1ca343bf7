//! The lists of edits that are in memory, found by chunk.

use crate::ChunkPos;
use crate::codec::Edit;
use bytemuck::{Pod, Zeroable};

/// The number of a list, which it keeps for as long as it exists.
pub(crate) type ListId = usize;

const NONE: u32 = u32::MAX;

/// What a list is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Free,
    /// The chunk's edits as they are now. Only such a list is found by its chunk.
    Current,
    /// The chunk's edits as they were when the commit under way began.
    Snapshot,
    /// Being read from the save.
    Loading,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ListHead {
    x: i32,
    z: i32,
    /// Where its edits lie in the heap.
    pub(super) start: u32,
    pub(super) len: u32,
    /// The next list in its bucket, or the next free one.
    next: u32,
    /// The number of the commit that saves its last change, or 0 if it is as it was loaded.
    pub commit: u32,
    /// The length of its record.
    pub bytes: u32,
    role: u32,
}

impl ListHead {
    pub fn pos(&self) -> ChunkPos {
        ChunkPos::new(self.x, self.z).unwrap_or(ChunkPos::ORIGIN)
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn is(&self, role: Role) -> bool {
        self.role == role as u32
    }
}

/// A list on its way to a lower place in the heap.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub id: ListId,
    pub to: usize,
    pub moved: usize,
    /// Where the place that it leaves ends.
    pub end: usize,
}

pub(crate) struct EditLists<'a> {
    pub(super) heads: &'a mut [ListHead],
    buckets: &'a mut [u32],
    first_free: u32,
    /// No list from here on has ever been used.
    id_end: usize,
    lists: usize,
    pub(super) heap: &'a mut [Edit],
    /// The heap is unused from here on.
    pub(super) top: usize,
    /// The heap has no gap before here.
    pub(super) packed: usize,
    /// Edits in all lists.
    pub(super) edits: usize,
    pub(super) moving: Option<Move>,
}

impl<'a> EditLists<'a> {
    pub const fn bucket_count(lists: usize) -> usize {
        (lists / 3).next_power_of_two()
    }

    pub fn new(heads: &'a mut [ListHead], buckets: &'a mut [u32], heap: &'a mut [Edit]) -> Self {
        buckets.fill(NONE);
        let (first_free, moving) = (NONE, None);
        Self {
            heads,
            buckets,
            first_free,
            id_end: 0,
            lists: 0,
            heap,
            top: 0,
            packed: 0,
            edits: 0,
            moving,
        }
    }

    fn bucket(&self, pos: ChunkPos) -> usize {
        let mixed = (pos.x() as u32).wrapping_mul(0x9e37_79b1).wrapping_add(pos.z() as u32);
        (mixed ^ mixed >> 15) as usize & (self.buckets.len() - 1)
    }

    /// The current list of a chunk.
    pub fn find(&self, pos: ChunkPos) -> Option<ListId> {
        let mut id = self.buckets[self.bucket(pos)] as usize;
        loop {
            let head = self.heads.get(id)?;
            if (head.x, head.z) == (pos.x(), pos.z()) {
                return Some(id);
            }
            id = head.next as usize;
        }
    }

    /// Every list that there may be, by id.
    pub fn heads(&self) -> &[ListHead] {
        &self.heads[..self.id_end]
    }

    pub fn head(&self, id: ListId) -> &ListHead {
        &self.heads[id]
    }

    pub fn head_mut(&mut self, id: ListId) -> &mut ListHead {
        &mut self.heads[id]
    }

    pub fn edit_count(&self) -> usize {
        self.edits
    }

    /// The most edits that one list can have.
    pub fn capacity(&self) -> usize {
        self.heap.len() - 1
    }

    /// Places left in the heap. A list takes one more than it has edits.
    pub fn room(&self) -> usize {
        self.heap.len() - self.edits - self.lists
    }

    pub fn free_lists(&self) -> usize {
        self.heads.len() - self.lists
    }

    /// Whether less than a quarter of the heap or of the lists is left.
    pub fn is_crowded(&self) -> bool {
        self.room() < self.heap.len() / 4 || self.free_lists() < self.heads.len() / 4
    }

    /// Makes a list of `len` edits, still to be filled in. There must be room for it.
    pub fn create(&mut self, pos: ChunkPos, len: usize, role: Role) -> ListId {
        let id = match self.heads.get(self.first_free as usize) {
            Some(free) => core::mem::replace(&mut self.first_free, free.next) as usize,
            None => {
                self.id_end += 1;
                self.id_end - 1
            }
        };
        let start = self.allocate(id, len) as u32;
        self.heads[id] =
            ListHead { x: pos.x(), z: pos.z(), start, len: len as u32, ..Zeroable::zeroed() };
        self.lists += 1;
        self.edits += len;
        self.set_role(id, role);
        id
    }

    pub fn set_role(&mut self, id: ListId, role: Role) {
        let head = self.heads[id];
        let bucket = self.bucket(head.pos());
        if head.is(Role::Current) {
            let mut link = &mut self.buckets[bucket];
            while *link != id as u32 {
                let earlier = *link as usize;
                link = &mut self.heads[earlier].next;
            }
            *link = head.next;
        }
        if role == Role::Current {
            self.heads[id].next = core::mem::replace(&mut self.buckets[bucket], id as u32);
        }
        self.heads[id].role = role as u32;
    }

    /// Leaves a list as a snapshot, and returns the copy that takes its place.
    pub fn fork(&mut self, id: ListId) -> ListId {
        self.set_role(id, Role::Snapshot);
        let copy = self.create(self.heads[id].pos(), self.heads[id].len(), Role::Current);
        let (old, new) = (self.heads[id], &mut self.heads[copy]);
        (new.commit, new.bytes) = (old.commit, old.bytes);
        let start = old.start as usize;
        self.heap.copy_within(start..start + old.len(), new.start as usize);
        copy
    }

    pub fn free(&mut self, id: ListId) {
        self.set_role(id, Role::Free);
        self.release(id);
        self.heads[id].next = core::mem::replace(&mut self.first_free, id as u32);
        self.lists -= 1;
        self.edits -= self.heads[id].len();
    }
}
