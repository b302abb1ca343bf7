//! Replacing some of a chunk's edits, which is all that any change to a chunk comes down to.

use super::{Parts, Transaction};
use crate::built::{HAS_CONTENTS, HAS_UPDATES};
use crate::catalog::Kind;
use crate::chunk_map::ChunkKey;
use crate::codec::Stretch;
use crate::edits::{Edit, EditKind, EditTable, List, ListId};
use crate::event::Notice;
use crate::item::ItemStack;
use crate::residency::Purpose;
use crate::save::Place;
use crate::{Budget, ChunkPos, EditError, EnginePart, StoreError};
use core::ops::Range;

/// Sorted edits that are made when they are asked for, so that long ones need no buffer.
#[derive(Clone, Copy)]
pub(crate) struct NewEdits<'n> {
    pub len: usize,
    pub get: &'n dyn Fn(usize) -> Edit,
}

impl Transaction<'_, '_> {
    /// Puts `new` in place of a chunk's edits with these keys.
    pub(crate) fn patch(
        &mut self,
        chunk: ChunkPos,
        keys: Range<u32>,
        new: &[Edit],
        notice: Notice,
    ) -> Result<(), EditError> {
        self.patch_with(chunk, keys, NewEdits { len: new.len(), get: &|index| new[index] }, notice)
    }

    #[inline(never)]
    pub(crate) fn patch_with(
        &mut self,
        chunk: ChunkPos,
        keys: Range<u32>,
        new: NewEdits<'_>,
        notice: Notice,
    ) -> Result<(), EditError> {
        let key = self.key(chunk);
        if new.len == 0
            && self.parts.edits.find(key).is_none()
            && self.parts.residency.pool.is_resident(key)
        {
            return Ok(());
        }
        let mut id = self.fetch(key, Purpose::Edit)?;
        let was_pinned = self.parts.edits.list(id).has(List::PINNED);
        self.parts.edits.list_mut(id).set(List::PINNED, true);
        let result = self.replace(&mut id, keys, new, notice);
        if result != Ok(true) && !was_pinned {
            self.parts.edits.list_mut(id).set(List::PINNED, false);
            self.parts.loader().drop_if_idle(id);
        }
        result.map(drop)
    }

    /// Gives a chunk a list, from the save if it is not resident.
    pub(crate) fn fetch(&mut self, key: ChunkKey, purpose: Purpose) -> Result<ListId, EditError> {
        loop {
            match self.parts.loader().fetch(key, purpose, &mut { Budget::UNLIMITED }) {
                Ok(Some(id)) => return Ok(id),
                Ok(None) => self.make_room()?,
                Err(halt) => return Err(StoreError::from(halt).into()),
            }
        }
    }

    /// Says whether anything changed. A fork changes `id`.
    fn replace(
        &mut self,
        id: &mut ListId,
        keys: Range<u32>,
        new: NewEdits<'_>,
        notice: Notice,
    ) -> Result<bool, EditError> {
        let edits = self.parts.edits.edits(*id);
        let (mut old, mut fresh) = (edits.find(keys.clone()), 0..new.len);
        let is_same = |old: usize, fresh: usize| edits.get(old) == Some((new.get)(fresh));
        while !old.is_empty() && !fresh.is_empty() && is_same(old.start, fresh.start) {
            (old.start, fresh.start) = (old.start + 1, fresh.start + 1);
        }
        while !old.is_empty() && !fresh.is_empty() && is_same(old.end - 1, fresh.end - 1) {
            (old.end, fresh.end) = (old.end - 1, fresh.end - 1);
        }
        if old.is_empty() && fresh.is_empty() {
            return Ok(false);
        }
        self.check_names(*id)?;
        for edit in fresh.clone().map(new.get) {
            debug_assert!(keys.contains(&edit.key));
            if HAS_CONTENTS {
                self.keep_name(edit)?;
            } else if !edit.is_plain() {
                return Err(EditError::MissingPart(EnginePart::Contents));
            }
        }
        let places = EditTable::places_to_replace(fresh.len());
        *id = self.ready_to_change(*id, places)?;
        self.splice(
            *id,
            old,
            NewEdits { len: fresh.len(), get: &|index| (new.get)(fresh.start + index) },
            notice,
        );
        Ok(true)
    }

    /// Makes sure of so many free places, and leaves a snapshot if the commit under way needs one.
    fn ready_to_change(&mut self, id: ListId, places: usize) -> Result<ListId, EditError> {
        loop {
            let Parts { edits, committer, .. } = &mut *self.parts;
            if !committer.awaits(id, edits) {
                if places <= edits.places() {
                    return Ok(id);
                }
            } else if places + edits.len(id) < edits.places_to_load() && edits.free_lists() > 0 {
                return Ok(edits.fork(id));
            }
            self.make_room()?;
        }
    }

    /// Journals a replacement, makes it, and adds up what it takes.
    #[inline(never)]
    fn splice(&mut self, id: ListId, old: Range<usize>, new: NewEdits<'_>, notice: Notice) {
        let Parts { edits, ids, disk, .. } = &mut *self.parts;
        let stretch = disk.as_ref().map(|_| Stretch::around(&edits.edits(id), old.clone()));
        let before = stretch.map_or(0, |stretch| stretch.bytes(&edits.edits(id), ids));
        self.grown_edits += new.len as isize - old.len() as isize;
        self.dimensions |= 1 << self.dimension.0;
        for (index, edit) in edits.replace(id, old, new.len, notice).iter_mut().enumerate() {
            *edit = (new.get)(index);
        }
        if let (Some(disk), Some(stretch)) = (disk, stretch) {
            let (old_bytes, after) = (edits.list(id).bytes, stretch.bytes(&edits.edits(id), ids));
            let bytes =
                if after == 0 { 0 } else { (old_bytes + after).saturating_sub(before).max(1) };
            let cost = |bytes: u32| disk.cost(Place::Chunk(edits.key(id)), bytes as usize);
            self.grown_bytes += cost(bytes) - cost(old_bytes);
            edits.list_mut(id).bytes = bytes;
        }
    }

    /// Gives an edit's block or item an id in the save.
    fn keep_name(&mut self, edit: Edit) -> Result<(), EditError> {
        match edit.kind() {
            EditKind::Run(run) if HAS_UPDATES => {
                self.keep_id(Kind::Block, run.block.id().index() as u16)
            }
            EditKind::Stack { stack, .. } => self.keep_items(&[stack]),
            EditKind::Memo(memo) if memo.names_item() => {
                self.keep_items(&[ItemStack::from_bits(memo.value)])
            }
            _ => Ok(()),
        }
    }

    /// Refuses an id that the world lacks, and gives any other an id in the save.
    pub(crate) fn keep_id(&mut self, kind: Kind, id: u16) -> Result<(), EditError> {
        let catalog = &self.parts.dimensions.first.palette.catalog;
        if kind == Kind::Item && usize::from(id) >= catalog.count(kind) && id != kind.unknown() {
            return Err(EditError::UnknownItem);
        }
        Ok(self.parts.ids.maps[kind as usize].keep(kind, id, catalog)?)
    }

    /// Refuses to rewrite a chunk with blocks that have a name in the save and no id in the game.
    fn check_names(&self, id: ListId) -> Result<(), EditError> {
        let is_unknown = |edit: Edit| {
            edit.run().is_some_and(|run| run.block.id().index() as u16 == Kind::Block.unknown())
        };
        let is_overfull = self.parts.dimensions.first.palette.catalog.is_overfull();
        if is_overfull && self.parts.edits.edits(id).iter().any(is_unknown) {
            Err(EditError::TooManyNames)
        } else {
            Ok(())
        }
    }
}
