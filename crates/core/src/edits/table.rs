//! The lists of edits that are in memory, found by chunk.

use super::arena::Arena;
use super::{Edit, Edits, ListId};
use crate::area::Area;
use crate::chunk_map::{ChunkKey, ChunkMap};
use crate::memory::{Memory, total_words, words_of};
use crate::{Budget, Progress};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

/// Edits that only undoing may use, since taking a block out of a run splits the run.
const UNDO_EDITS: usize = 4;

/// What a list is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Free,
    /// All of the chunk's edits, as they are now.
    Current,
    /// Those of a few columns, in a chunk whose edits do not fit as a whole.
    Partial,
    /// The chunk's edits as they were when the commit under way began.
    Snapshot,
    /// It is being read from the save.
    Loading,
}

/// What is known of a list, apart from its edits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct List {
    /// The number of the commit that saves its last change, or 0 if it is as it was loaded.
    pub commit: u32,
    /// The length of its record, as the ledger counts it.
    pub bytes: u32,
    /// The columns of a [`Role::Partial`] list.
    pub area: Area,
    role: u8,
    flags: u8,
}

impl List {
    /// `bytes` comes from a loaded record, which an older format may have made longer.
    pub const ESTIMATED: u8 = 1;
    /// The open transaction needs it.
    pub const PINNED: u8 = 2;
    /// A snapshot stands in for it in the commit under way.
    pub const FORKED: u8 = 4;

    pub fn is(&self, role: Role) -> bool {
        self.role == role as u8
    }

    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn set(&mut self, flag: u8, is_set: bool) {
        self.flags = self.flags & !flag | if is_set { flag } else { 0 };
    }
}

#[derive(Default)]
pub(crate) struct EditTable<'a> {
    map: ChunkMap<'a>,
    lists: &'a mut [List],
    pub(super) arena: Arena<'a>,
    /// The most edits that changes may add up to. Whatever an update needs of the memory, a world
    /// with the same limit can load as many again.
    limit: usize,
}

impl<'a> EditTable<'a> {
    /// Undoing one block journals an entry and up to three runs.
    const LEAST_JOURNAL: usize = 6;

    /// What a journal can count on, however full the table is. Where memory allows, that is enough to
    /// rearrange a full chest.
    const fn journal_edits(edits: usize) -> usize {
        Self::LEAST_JOURNAL + if edits < 256 { edits.saturating_sub(32) / 8 } else { 28 }
    }

    /// Without slack, each edit near the limit would move all others. Up to a handheld's size that
    /// is cheaper than the memory.
    const fn slack_edits(edits: usize) -> usize {
        edits.saturating_sub(8192) / 4
    }

    /// The words that [`fill_arena`](Self::fill_arena) needs.
    pub const fn arena_words(lists: usize, edits: usize) -> usize {
        let extra = lists + UNDO_EDITS + Self::journal_edits(edits) + Self::slack_edits(edits);
        words_of::<Edit>(edits.saturating_add(extra))
    }

    /// The words that [`new`](Self::new) takes.
    pub const fn words(lists: usize) -> usize {
        total_words(&[ChunkMap::words(lists), words_of::<List>(lists), Arena::span_words(lists)])
    }

    /// A table that has no room for edits yet.
    pub fn new(memory: &mut Memory<'a>, lists: usize) -> Self {
        let (map, arena) = (ChunkMap::new(memory, lists), Arena::new(memory, lists));
        Self { map, lists: memory.take_counted(lists), arena, limit: 0 }
    }

    /// Takes all that is left of `memory`, which has to hold `edits`. Up to `spare_words` of the
    /// surplus raise that limit; the rest only helps to load what other configurations saved.
    pub fn fill_arena(&mut self, memory: &mut Memory<'a>, edits: usize, spare_words: usize) {
        let (words, needed) = (memory.peek().len() / 4, Self::arena_words(self.lists.len(), edits));
        debug_assert!(words >= needed, "the generator has left the arena its words");
        let surplus = words.saturating_sub(needed);
        let spare_edits = (surplus.min(spare_words) / 2).min(1 << 28);
        self.limit = edits + spare_edits - Self::slack_edits(spare_edits);
        self.arena.lend(memory.take_counted((words / 2).min(1 << 30)), Self::journal_edits(edits));
    }

    /// The list of all of a chunk's edits.
    #[inline]
    pub fn find(&self, key: ChunkKey) -> Option<ListId> {
        self.map.find(key)
    }

    pub fn find_partial(&self, key: ChunkKey) -> Option<ListId> {
        self.map.find(key.twin())
    }

    /// The ids that lists may have.
    pub const fn ids(&self) -> Range<ListId> {
        0..self.map.end()
    }

    /// The chunk that a list belongs to.
    pub fn key(&self, id: ListId) -> ChunkKey {
        let key = self.map.key(id);
        if self.lists[id].is(Role::Partial) { key.twin() } else { key }
    }

    pub fn list(&self, id: ListId) -> &List {
        &self.lists[id]
    }

    pub fn list_mut(&mut self, id: ListId) -> &mut List {
        &mut self.lists[id]
    }

    pub fn edits(&self, id: ListId) -> Edits<'_> {
        self.arena.edits(id)
    }

    /// A chunk's edits, which are none if it has no list.
    pub fn edits_of(&self, key: ChunkKey) -> Edits<'_> {
        self.find(key).map_or(Edits::default(), |id| self.edits(id))
    }

    /// A list in one piece.
    pub fn edits_mut(&mut self, id: ListId) -> &mut [Edit] {
        self.arena.edits_mut(id)
    }

    pub fn len(&self, id: ListId) -> usize {
        self.arena.len(id)
    }

    /// The edits in all lists.
    pub const fn edit_count(&self) -> usize {
        self.arena.edit_count()
    }

    /// How many more edits changes may add.
    pub const fn edit_room(&self) -> usize {
        self.limit.saturating_sub(self.edit_count())
    }

    pub const fn is_over_limit(&self, is_undo: bool) -> bool {
        self.edit_count() > self.limit + if is_undo { UNDO_EDITS } else { 0 }
    }

    /// The places that are free. A list takes one more than it has edits.
    pub const fn places(&self) -> usize {
        self.arena.room(self.map.len())
    }

    /// The same for a list that is to be loaded, which has to leave the journal its share.
    pub const fn places_to_load(&self) -> usize {
        self.places().saturating_sub(self.arena.journal_reserve())
    }

    /// The most edits that one loaded list can have.
    pub const fn longest_list(&self) -> usize {
        self.arena.capacity() - self.arena.journal_reserve() - 1
    }

    pub const fn free_lists(&self) -> usize {
        self.map.room()
    }

    /// Whether less than a quarter of the edits or of the lists is left.
    pub const fn is_crowded(&self) -> bool {
        self.edit_room() < self.limit / 4 || self.free_lists() < self.lists.len() / 4
    }

    /// Closes gaps in memory, so that a list of `len` edits can then be created at once.
    pub fn make_way(&mut self, len: usize, budget: &mut Budget) -> Progress {
        self.arena.make_way(len, budget)
    }

    /// Makes a [`Role::Loading`] list of `len` edits, still to be filled in. There must be room.
    pub fn create(&mut self, key: ChunkKey, len: usize) -> ListId {
        debug_assert!(len < self.places());
        let id = self.map.allocate(key);
        self.arena.create(id, len);
        self.lists[id] = List { role: Role::Loading as u8, ..List::zeroed() };
        id
    }

    /// Has [`find`](Self::find) find a list that has been filled in.
    pub fn publish(&mut self, id: ListId) {
        debug_assert!(self.lists[id].is(Role::Loading));
        self.lists[id].role = Role::Current as u8;
        self.map.link(id);
    }

    /// Has [`find_partial`](Self::find_partial) find a list that was created under the twin of its
    /// chunk's key.
    pub fn publish_partial(&mut self, id: ListId, area: Area) {
        self.publish(id);
        (self.lists[id].role, self.lists[id].area) = (Role::Partial as u8, area);
    }

    /// Leaves a list as a snapshot, and returns the copy that takes its place.
    pub fn fork(&mut self, id: ListId) -> ListId {
        self.map.unlink(id);
        let copy = self.create(self.key(id), self.len(id));
        self.arena.copy(id, copy);
        self.map.link(copy);
        self.lists[copy] = self.lists[id];
        self.lists[copy].set(List::FORKED, true);
        self.lists[id].role = Role::Snapshot as u8;
        copy
    }

    /// Puts `len` edits in place of a list's edits at `old`, and returns them to be filled in.
    pub fn splice(&mut self, id: ListId, old: Range<usize>, len: usize) -> &mut [Edit] {
        debug_assert!(len <= old.len() + self.places());
        self.arena.splice(id, old, len)
    }

    pub fn free(&mut self, id: ListId) {
        debug_assert!(!self.lists[id].is(Role::Free));
        if self.lists[id].is(Role::Current) || self.lists[id].is(Role::Partial) {
            self.map.unlink(id);
        }
        self.lists[id] = List::zeroed();
        self.arena.free(id);
        self.map.release(id);
    }

    /// Frees the few columns that were loaded of a chunk, if there are any.
    pub fn free_partial(&mut self, key: ChunkKey) {
        if let Some(id) = self.find_partial(key) {
            self.free(id);
        }
    }
}
