//! What the open transaction has replaced, so that it can be put back. The journal is a stack at the
//! far end of the arena: each entry is an [`Undo`] on top of the edits that were there before.

use super::{Edit, EditTable, ListId};
use crate::event::Notice;
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

/// One replacement within a list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Undo {
    list: u32,
    start: u32,
    old_len: u16,
    new_len: u16,
    /// The length of the list's record before.
    old_bytes: u32,
    /// What the game is told if the replacement stays.
    pub notice: Notice,
}

impl Undo {
    const EDITS: usize = size_of::<Self>() / size_of::<Edit>();

    pub const fn list(&self) -> ListId {
        self.list as ListId
    }

    const fn new_range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.new_len as usize
    }
}

impl EditTable<'_> {
    /// The places that [`replace`](Self::replace) needs for so many new edits.
    pub const fn places_to_replace(new_len: usize) -> usize {
        Undo::EDITS + new_len
    }

    fn last_undo(&mut self) -> Option<&mut Undo> {
        let packed = self.arena.journal().first_chunk_mut::<{ Undo::EDITS }>()?;
        Some(bytemuck::cast_mut(packed))
    }

    /// Moves a list's edits at `old` into the journal, and returns `new_len` in their place to be
    /// filled in. There must be [`places_to_replace`](Self::places_to_replace) them.
    pub fn replace(
        &mut self,
        id: ListId,
        mut old: Range<usize>,
        new_len: usize,
        notice: Notice,
    ) -> &mut [Edit] {
        debug_assert!(Self::places_to_replace(new_len) <= self.places());
        // A change to what the last one wrote needs no entry, so a filled box takes one for each chunk.
        if let Some(last) = self.last_undo().filter(|last| last.list() == id)
            && last.new_range().start <= old.start
            && old.end <= last.new_range().end
            && let Ok(len) = u16::try_from(last.new_range().len() - old.len() + new_len)
            && let Some(both) = last.notice.merged_with(notice)
        {
            (last.new_len, last.notice) = (len, both);
            return self.splice(id, old, new_len);
        }
        debug_assert!(old.len().max(new_len) <= u16::MAX.into());
        let undo = Undo {
            list: id as u32,
            start: old.start as u32,
            old_len: old.len() as u16,
            new_len: new_len as u16,
            old_bytes: self.list(id).bytes,
            notice,
        };
        // Moving them piece by piece needs no room for a second copy.
        while !old.is_empty() {
            let piece = old.end - old.len().min(self.places())..old.end;
            old.end = piece.start;
            self.arena.move_to_journal(id, piece);
        }
        self.arena.push_journal(Undo::EDITS).copy_from_slice(bytemuck::cast_slice(&[undo]));
        self.splice(id, old, new_len)
    }

    /// Takes the newest entry off the journal, and lets its replacement stay.
    pub fn accept_last(&mut self) -> Option<Undo> {
        let undo = *self.last_undo()?;
        self.arena.pop_journal(Undo::EDITS + usize::from(undo.old_len));
        Some(undo)
    }

    /// Takes the newest entry off the journal, and puts back what it replaced.
    pub fn revert_last(&mut self) -> Option<Undo> {
        let undo = *self.last_undo()?;
        let (id, mut old) =
            (undo.list(), undo.start as usize..undo.start as usize + usize::from(undo.old_len));
        self.arena.pop_journal(Undo::EDITS);
        self.splice(id, undo.new_range(), 0);
        while !old.is_empty() {
            let piece = old.start..old.start + old.len().min(self.places());
            old.start = piece.end;
            self.arena.move_from_journal(id, piece);
        }
        self.list_mut(id).bytes = undo.old_bytes;
        Some(undo)
    }
}
