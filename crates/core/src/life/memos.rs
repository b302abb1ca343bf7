//! Reading and changing memos. An entity that is not wild exists because it has one, so moving it is
//! one transaction, and no power cut can lose or double it.

use super::entity::Body;
use super::home::Home;
use crate::edits::{Edit, EditKind, Edits, Memo};
use crate::event::{Notice, Subject};
use crate::item::{ItemId, ItemStack};
use crate::residency::Purpose;
use crate::{BlockPos, EditError, LocalPos, Transaction};

/// The entities that one block can hold. More items go into the blocks above.
const ENTITIES_IN_A_BLOCK: u8 = (u8::MAX - Memo::FIRST_ENTITY) / 4 + 1;
const SPILL_BLOCKS: i32 = 4;

/// A spawn point whose creature lives elsewhere.
pub(super) const AWAY: u32 = u32::MAX;
/// One whose creature is dead for good.
pub(super) const NEVER: u32 = u32::MAX - 1;

pub(super) fn memo(edits: &Edits<'_>, at: LocalPos, part: u8) -> Option<u32> {
    edits.within(Memo::keys(at, part, part)).next().map(|edit| edit.value)
}

/// All that is saved of an entity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Saved {
    pub body: Body,
    /// Where a creature has left a spawn point [`AWAY`].
    pub home: Home,
    pub data: [u32; 2],
}

impl Saved {
    pub const fn of(body: Body) -> Self {
        Self { body, home: Home::None, data: [0; 2] }
    }

    const fn first_part(number: u8) -> u8 {
        Memo::FIRST_ENTITY + 4 * number
    }

    /// The number that an entity has in its block, if this memo is an entity's first.
    pub fn number_of(memo: Memo) -> Option<u8> {
        memo.names_item().then(|| (memo.part - Memo::FIRST_ENTITY) / 4)
    }

    fn keys(at: LocalPos, number: u8) -> core::ops::Range<u32> {
        Memo::keys(at, Self::first_part(number), Self::first_part(number) + 3)
    }

    pub fn read(edits: &Edits<'_>, at: LocalPos, number: u8) -> Option<Self> {
        let mut memos = edits.within(Self::keys(at, number)).filter_map(Memo::of);
        let first = memos.next().filter(|memo| memo.names_item())?;
        let stack = ItemStack::from_bits(first.value);
        let mut saved = Self::of(Body::Item(stack));
        if first.part & 1 != 0 {
            saved.body = Body::Creature { kind: stack.item()?, health: stack.count() };
            saved.home = Home::from_byte((first.value >> 24) as u8);
        }
        memos.for_each(|memo| saved.data[usize::from(memo.part & 1)] = memo.value);
        Some(saved)
    }

    fn edits(self, at: LocalPos, number: u8) -> heapless::Vec<Edit, 3> {
        let first = match self.body {
            Body::Item(stack) => (0, stack.bits()),
            Body::Creature { kind: ItemId(kind), health } => {
                (1, u32::from(self.home.byte()) << 24 | u32::from(kind) << 8 | u32::from(health))
            }
        };
        let parts = [first, (2, self.data[0]), (3, self.data[1])].into_iter();
        let memo = |(part, value)| Memo { at, part: Self::first_part(number) + part, value };
        parts
            .filter(|&(_, value)| value != 0)
            .map(|part| EditKind::Memo(memo(part)).into())
            .collect()
    }
}

const QUIET: Notice = Notice::of_chunk(Subject::Nothing);

impl Transaction<'_, '_> {
    /// A chunk's edits, from the save if it is not resident.
    fn edits_at(&mut self, pos: BlockPos) -> Result<Edits<'_>, EditError> {
        let key = self.key(pos.chunk());
        if usize::from(pos.y()) >= self.view().palette().height().blocks() {
            return Err(crate::OutOfWorld::Vertical.into());
        } else if !self.parts.residency.pool.is_resident(key) {
            self.fetch(key, Purpose::Edit)?;
        }
        Ok(self.parts.edits.edits_of(key))
    }

    pub(super) fn set_memo(
        &mut self,
        pos: BlockPos,
        part: u8,
        value: Option<u32>,
    ) -> Result<(), EditError> {
        self.announce_memo(pos, part, value, QUIET)
    }

    pub(super) fn announce_memo(
        &mut self,
        pos: BlockPos,
        part: u8,
        value: Option<u32>,
        notice: Notice,
    ) -> Result<(), EditError> {
        let at = pos.local();
        let new = value.map(|value| Edit::from(EditKind::Memo(Memo { at, part, value })));
        self.is_undo &= new.is_none();
        self.patch(pos.chunk(), Memo::keys(at, part, part), new.as_slice(), notice)
    }

    pub(super) fn saved_entity(&mut self, pos: BlockPos, number: u8) -> Result<Saved, EditError> {
        Saved::read(&self.edits_at(pos)?, pos.local(), number).ok_or(EditError::NoSuchEntity)
    }

    /// Replaces the entity with this number in a block, or takes it away.
    pub(super) fn set_entity(
        &mut self,
        pos: BlockPos,
        number: u8,
        saved: Option<Saved>,
    ) -> Result<(), EditError> {
        let new = saved.map(|saved| saved.edits(pos.local(), number)).unwrap_or_default();
        self.is_undo &= saved.is_none();
        self.patch(pos.chunk(), Saved::keys(pos.local(), number), &new, QUIET)
    }

    /// Gives the number that it gets in its block.
    pub(super) fn add_entity(&mut self, pos: BlockPos, saved: Saved) -> Result<u8, EditError> {
        let edits = self.edits_at(pos)?;
        let is_free = |&number: &u8| edits.first(Saved::keys(pos.local(), number)).is_none();
        let number = (0..ENTITIES_IN_A_BLOCK).find(is_free).ok_or(EditError::Occupied)?;
        self.set_entity(pos, number, Some(saved)).map(|()| number)
    }

    /// Moves as much of `stack` as fits onto the saved items with this number, unless they are special.
    pub(super) fn top_up(
        &mut self,
        pos: BlockPos,
        number: u8,
        stack: &mut ItemStack,
    ) -> Result<(), EditError> {
        let Saved { body: Body::Item(mut there), data: [0, 0], .. } =
            self.saved_entity(pos, number)?
        else {
            return Ok(());
        };
        let (limit, count) =
            (there.item().map_or(0, |item| self.bag(&mut []).limit(item)), there.count());
        there.fill_from(stack, limit);
        if there.count() > count {
            self.set_entity(pos, number, Some(Saved::of(Body::Item(there))))?;
        }
        Ok(())
    }

    /// Moves as much of `stack` as fits onto the items that are saved in a block.
    pub(super) fn merge_items(
        &mut self,
        pos: BlockPos,
        stack: &mut ItemStack,
    ) -> Result<(), EditError> {
        let mut from = Memo::FIRST_ENTITY;
        while let Some(item) = stack.item() {
            let is_alike = |memo: &Memo| {
                memo.part & 3 == 0 && ItemStack::from_bits(memo.value).item() == Some(item)
            };
            let edits = self.edits_at(pos)?;
            let found = edits
                .within(Memo::keys(pos.local(), from, u8::MAX))
                .filter_map(Memo::of)
                .find(is_alike);
            let Some((number, part)) =
                found.and_then(|memo| Some((Saved::number_of(memo)?, memo.part)))
            else {
                break;
            };
            self.top_up(pos, number, stack)?;
            from = part + 1;
        }
        Ok(())
    }

    /// Leaves items lying in a block. They wait in the save until the pool has room for them.
    pub(super) fn drop_items(
        &mut self,
        pos: BlockPos,
        mut stack: ItemStack,
    ) -> Result<(), EditError> {
        self.merge_items(pos, &mut stack)?;
        let mut added = if stack.is_empty() { Ok(0) } else { Err(EditError::Occupied) };
        for rise in 0..SPILL_BLOCKS {
            if added == Err(EditError::Occupied) {
                added = self.add_entity(pos.offset(0, rise, 0)?, Saved::of(Body::Item(stack)));
            }
        }
        added.map(drop)
    }
}
