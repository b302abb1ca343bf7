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
    /// The places that journaling the replacement of so many edits takes.
    pub const fn journal_places(old_len: usize) -> usize {
        Undo::EDITS + old_len
    }

    fn last_undo(&mut self) -> Option<&mut Undo> {
        let packed = self.arena.journal().first_chunk_mut::<{ Undo::EDITS }>()?;
        Some(bytemuck::cast_mut(packed))
    }

    /// Notes that `new_len` edits are about to take the place of those at `old`. There must be
    /// [`journal_places`](Self::journal_places) for it.
    pub fn journal(&mut self, id: ListId, old: Range<usize>, new_len: usize, notice: Notice) {
        // A change to what the last one wrote needs no entry, so a filled box takes one for each chunk.
        if let Some(last) = self.last_undo().filter(|last| last.list() == id)
            && last.new_range().start <= old.start
            && old.end <= last.new_range().end
            && let Ok(len) = u16::try_from(last.new_range().len() - old.len() + new_len)
            && let Some(both) = last.notice.merged_with(notice)
        {
            (last.new_len, last.notice) = (len, both);
            return;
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
        self.arena.push_journal(id, old, bytemuck::cast_slice(&[undo]));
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
        let (id, old_len) = (undo.list(), usize::from(undo.old_len));
        // The table had room for the entry, the old edits and the new ones at once.
        self.splice(id, undo.new_range(), old_len);
        self.arena.pop_journal(Undo::EDITS);
        self.arena.restore_from_journal(id, undo.start as usize, old_len);
        self.list_mut(id).bytes = undo.old_bytes;
        Some(undo)
    }
}
