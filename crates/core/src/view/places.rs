//! What a chunk's structures say: their places, their creatures, and their untouched chests and signs.

use super::{ChunkView, SignText};
use crate::blueprint::ItemId;
use crate::catalog::Kind;
use crate::edits::CHEST_SLOTS;
use crate::item::ItemStack;
use crate::terrain::{Fitting, Place};
use crate::{LocalColumn, LocalPos};
use core::ops::RangeInclusive;

impl<'v> ChunkView<'v> {
    /// The town, dungeon or structure that a block lies in.
    pub fn place_at(&self, at: LocalPos) -> Option<Place> {
        self.palette.blocks.place_at(self.chunk, at)
    }

    /// Visits the places where its structures ask for a creature, each with its name.
    pub fn each_creature(&self, visit: &mut dyn FnMut(LocalPos, &'v str)) {
        self.palette.blocks.each_creature(self.chunk, visit);
    }

    /// The lowest chest or sign within `ys` of a column that is still as it was generated.
    #[inline]
    pub(crate) fn first_untouched(
        &self,
        at: LocalColumn,
        ys: RangeInclusive<u8>,
    ) -> Option<(u8, Fitting<'v>)> {
        if !self.chunk.has_pieces() {
            return None;
        }
        let (mut from, cleared) = (i32::from(*ys.start()), &|root| self.edits.is_cleared(root));
        loop {
            let ys = from..i32::from(*ys.end()) + 1;
            let (y, fitting) = self.palette.blocks.first_fitting(self.chunk, at, ys, cleared)?;
            let id = self.palette.game_block(fitting.block).id();
            let is_there = self.edits.run_at(at.at(y)).is_none_or(|run| run.block.id() == id);
            if is_there && !self.edits.is_opened(at.at(y)) {
                return Some((y, fitting));
            }
            from = i32::from(y) + 1;
        }
    }

    /// Visits the stacks of a chest that is still as it was generated, each with its slot.
    fn each_loot(&self, at: LocalPos, put: &mut dyn FnMut(usize, ItemStack)) {
        let untouched = self.first_untouched(at.column, at.y..=at.y);
        let Some((_, chest)) = untouched.filter(|(_, fitting)| fitting.is_chest) else { return };
        self.palette.blocks.roll_loot(self.chunk, at, chest.text, &mut |slot, item, count| {
            let name = Kind::Item.name(self.palette.terrain(), item.index());
            if let Some(id) = name.and_then(|name| self.palette.catalog.id(Kind::Item, name)) {
                put(slot, ItemStack::new(ItemId(id), count));
            }
        });
    }

    pub(super) fn fill_with_loot(&self, at: LocalPos, slots: &mut [ItemStack; CHEST_SLOTS]) {
        self.each_loot(at, &mut |slot, stack| slots[slot % CHEST_SLOTS] = stack);
    }

    pub(crate) fn has_loot(&self, at: LocalPos) -> bool {
        let mut has_any = false;
        self.each_loot(at, &mut |_, _| has_any = true);
        has_any
    }

    /// The text of a sign that is still as it was generated.
    #[inline(never)]
    pub(super) fn generated_text(&self, at: LocalPos) -> Option<SignText> {
        let (_, sign) =
            self.first_untouched(at.column, at.y..=at.y).filter(|(_, it)| !it.is_chest)?;
        match self.place_at(at).filter(|_| sign.text.is_empty()) {
            Some(place) => Some(self.palette.blocks.place_name(&place)),
            None => sign.text.try_into().ok(),
        }
    }
}
