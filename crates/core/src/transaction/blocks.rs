//! Changing blocks, and what chests and signs hold.

use super::Transaction;
use crate::area::Area;
use crate::blueprint::EntityKind;
use crate::built::{HAS_CONTENTS, HAS_STRUCTURES, HAS_UPDATES};
use crate::catalog::Kind;
use crate::column_buffer::with_columns;
use crate::edits::{
    CHEST_SLOTS, ColumnPatch, Edit, EditKind, KeptTile, Memo, SIGN_BYTES, Section, fill_span,
};
use crate::event::{Notice, Subject};
use crate::item::ItemStack;
use crate::view::{ChunkView, foot_y};
use crate::{Block, BlockId, BlockPos, ChunkPos, ColumnPos, EditError, LocalColumn, OutOfWorld};
use core::ops::RangeInclusive;

impl Transaction<'_, '_> {
    /// The chunk of a block that can be changed.
    pub(crate) fn editable(&self, pos: BlockPos) -> Result<ChunkView<'_>, EditError> {
        let view = self.view();
        if usize::from(pos.y()) >= view.palette().height().blocks() {
            return Err(OutOfWorld::Vertical.into());
        }
        view.chunk(pos.chunk()).ok_or(EditError::NotResident)
    }

    /// Changes a block. Putting back what was generated there leaves no edit behind.
    ///
    /// A sign loses its text to a block of another kind. A chest has to be empty first.
    pub fn set_block(&mut self, pos: BlockPos, block: Block) -> Result<(), EditError> {
        let result = self
            .check_block(block)
            .and_then(|()| self.put_span(pos.column(), pos.y()..=pos.y(), block));
        self.note(result)
    }

    /// Puts back what was generated there.
    pub fn reset_block(&mut self, pos: BlockPos) -> Result<(), EditError> {
        let generated = self.editable(pos).map(|view| view.unedited_block(pos.local()));
        let result =
            generated.and_then(|block| self.put_span(pos.column(), pos.y()..=pos.y(), block));
        self.note(result)
    }

    /// Fills the box between two corners, both included, as [`set_block`](Self::set_block) would.
    /// All its chunks have to be resident.
    pub fn fill(
        &mut self,
        corner: BlockPos,
        opposite: BlockPos,
        block: Block,
    ) -> Result<(), EditError> {
        let result = self.fill_box([corner, opposite], block);
        self.note(result)
    }

    fn fill_box(&mut self, [a, b]: [BlockPos; 2], block: Block) -> Result<(), EditError> {
        self.check_block(block)?;
        let between = |a: i32, b: i32| a.min(b)..=a.max(b);
        let (xs, zs, ys) =
            (between(a.x(), b.x()), between(a.z(), b.z()), a.y().min(b.y())..=a.y().max(b.y()));
        let chunks = between(a.z() >> 4, b.z() >> 4).flat_map(|z| {
            between(a.x() >> 4, b.x() >> 4).filter_map(move |x| ChunkPos::new(x, z).ok())
        });
        // Checking first refuses a box of any size at once.
        chunks
            .clone()
            .try_for_each(|chunk| self.editable(chunk.corner().at(*ys.end())).map(drop))?;
        for chunk in chunks {
            let columns = LocalColumn::all().filter_map(|at| chunk.column(at).ok());
            for column in
                columns.filter(|column| xs.contains(&column.x()) && zs.contains(&column.z()))
            {
                self.put_span(column, ys.clone(), block)?;
            }
        }
        Ok(())
    }

    fn check_block(&self, block: Block) -> Result<(), EditError> {
        let count = self.view().palette().catalog.count(Kind::Block);
        if block.id().index() < count { Ok(()) } else { Err(EditError::UnknownBlock) }
    }

    /// Fills some of a column with a block that the world has.
    #[inline(never)]
    pub(crate) fn put_span(
        &mut self,
        pos: ColumnPos,
        ys: RangeInclusive<u8>,
        block: Block,
    ) -> Result<(), EditError> {
        let (chunk, at) = (pos.chunk(), pos.local());
        let block = if block.id() == BlockId::AIR { Block::AIR } else { block };
        let Some(patch) = plan(&self.editable(pos.at(*ys.end()))?, at, ys.clone(), block) else {
            return Ok(());
        };
        self.is_undo &= patch.is_undo;
        if HAS_CONTENTS {
            self.drop_memos(pos, ys.clone())?;
            self.drop_contents(pos, ys.clone(), &|view, y| {
                view.block(at.at(y)).id() != block.id()
            })?;
        }
        self.patch(
            chunk,
            patch.keys,
            &patch.runs,
            Notice::new(Subject::Blocks, Area::of(at), ys.clone()),
        )?;
        self.update_kept_tile(pos, &mut |kept| {
            if block != Block::AIR {
                kept.ceiling = kept.ceiling.max(ys.end().saturating_add(1));
            }
            if ys.contains(&foot_y(kept.column)) {
                kept.column = kept.column.without_feature();
            }
        })
    }

    /// Takes the planting times and the timers off blocks that are about to go.
    #[inline(never)]
    fn drop_memos(&mut self, pos: ColumnPos, mut ys: RangeInclusive<u8>) -> Result<(), EditError> {
        while !ys.is_empty() {
            let edits = self.parts.edits.edits_of(self.key(pos.chunk()));
            let next = edits.within(Memo::keys_from(pos.local().at(*ys.start()))).next();
            let Some(Memo { at, .. }) = next.and_then(Memo::of).filter(|it| ys.contains(&it.at.y))
            else {
                break;
            };
            let keys = Memo::keys(at, 0, Memo::VACANT - 1);
            self.patch(pos.chunk(), keys, &[], Notice::of_chunk(Subject::Nothing))?;
            ys.nth(usize::from(at.y - ys.start()));
        }
        Ok(())
    }

    /// Takes the text off the signs of a column that are about to go, and refuses if a chest that
    /// is about to go holds anything.
    pub(crate) fn drop_contents(
        &mut self,
        pos: ColumnPos,
        mut ys: RangeInclusive<u8>,
        is_going: &dyn Fn(&ChunkView<'_>, u8) -> bool,
    ) -> Result<(), EditError> {
        if HAS_STRUCTURES {
            self.drop_untouched(pos, ys.clone(), is_going)?;
        }
        while !ys.is_empty() {
            let view = self.editable(pos.at(0))?;
            let (y, is_chest) = match view.edits.first(Edit::content_keys(pos.local(), ys.clone()))
            {
                Some(EditKind::Stack { at, .. }) => (at.y, true),
                Some(EditKind::Text { at, .. }) => (at.y, false),
                _ => break,
            };
            match is_going(&view, y) {
                true if is_chest => return Err(EditError::ChestNotEmpty),
                true => self.put_contents(pos.at(y), Subject::Sign, &[])?,
                false => {}
            }
            ys.nth(usize::from(y - ys.start()));
        }
        Ok(())
    }

    /// The same for the chests and signs that are still as they were generated.
    #[inline(never)]
    fn drop_untouched(
        &mut self,
        pos: ColumnPos,
        mut ys: RangeInclusive<u8>,
        is_going: &dyn Fn(&ChunkView<'_>, u8) -> bool,
    ) -> Result<(), EditError> {
        while !ys.is_empty() {
            let view = self.editable(pos.at(0))?;
            let Some((y, fitting)) = view.first_untouched(pos.local(), ys.clone()) else { break };
            match is_going(&view, y) {
                true if view.has_loot(pos.local().at(y)) => return Err(EditError::ChestNotEmpty),
                true if !fitting.is_chest => self.mark_opened(pos.at(y), Subject::Sign)?,
                _ => {}
            }
            ys.nth(usize::from(y - ys.start()));
        }
        Ok(())
    }

    /// Takes its loot or its text from a chest or sign that was generated, for good.
    pub(crate) fn mark_opened(&mut self, pos: BlockPos, subject: Subject) -> Result<(), EditError> {
        let (at, mark) = (pos.local(), Edit::from(EditKind::Opened(pos.local())));
        self.is_undo = false;
        self.patch(
            pos.chunk(),
            mark.keys(),
            &[mark],
            Notice::new(subject, Area::of(at.column), at.y..=at.y),
        )
    }

    /// Lets `update` change what a column remembers of an earlier terrain, if anything.
    #[inline(never)]
    pub(crate) fn update_kept_tile(
        &mut self,
        pos: ColumnPos,
        update: &mut dyn FnMut(&mut KeptTile),
    ) -> Result<(), EditError> {
        if !HAS_UPDATES {
            return Ok(());
        }
        let Some(mut kept) = self.editable(pos.at(0))?.kept_tile(pos.local()) else {
            return Ok(());
        };
        kept.is_edited = true;
        update(&mut kept);
        let (keys, new) =
            (Section::KeptTiles.column_keys(kept.at), [EditKind::KeptTile(kept).into()]);
        self.patch(pos.chunk(), keys, &new, Notice::of_chunk(Subject::Nothing))
    }

    /// Fills a chest; the slots after `slots` become empty.
    pub fn set_chest(&mut self, pos: BlockPos, slots: &[ItemStack]) -> Result<(), EditError> {
        if slots.iter().skip(CHEST_SLOTS).any(|stack| !stack.is_empty()) {
            return self.note(Err(EditError::NoRoomForItems));
        }
        let filled = (0..CHEST_SLOTS as u8).zip(slots).filter(|(_, stack)| !stack.is_empty());
        let stacks = filled.map(|(slot, &stack)| EditKind::Stack { at: pos.local(), slot, stack });
        let contents: heapless::Vec<_, CHEST_SLOTS> = stacks.map(Edit::from).collect();
        self.set_contents(pos, EntityKind::Chest, &contents)
    }

    /// Writes on a sign.
    pub fn set_sign(&mut self, pos: BlockPos, text: &str) -> Result<(), EditError> {
        if text.len() > SIGN_BYTES || text.as_bytes().contains(&0) {
            return self.note(Err(EditError::BadText));
        }
        let pieces = (0..).zip(text.as_bytes().chunks(4)).map(|(index, piece)| {
            let bytes = core::array::from_fn(|at| piece.get(at).copied().unwrap_or(0));
            Edit::from(EditKind::Text { at: pos.local(), index, bytes })
        });
        let contents: heapless::Vec<_, { SIGN_BYTES / 4 }> = pieces.collect();
        self.set_contents(pos, EntityKind::Sign, &contents)
    }

    fn set_contents(
        &mut self,
        pos: BlockPos,
        kind: EntityKind,
        new: &[Edit],
    ) -> Result<(), EditError> {
        self.is_undo = false;
        let result = match self.editable(pos).map(|view| view.entity(pos.local())) {
            Ok(EntityKind::Chest) if kind == EntityKind::Chest => {
                self.put_contents(pos, Subject::Chest, new)
            }
            Ok(EntityKind::Sign) if kind == EntityKind::Sign => {
                self.put_contents(pos, Subject::Sign, new)
            }
            Ok(_) => Err(EditError::WrongBlock),
            Err(error) => Err(error),
        };
        self.note(result)
    }

    pub(crate) fn put_contents(
        &mut self,
        pos: BlockPos,
        subject: Subject,
        new: &[Edit],
    ) -> Result<(), EditError> {
        let (at, ys) = (pos.local().column, pos.y()..=pos.y());
        if HAS_STRUCTURES && self.editable(pos)?.first_untouched(at, ys.clone()).is_some() {
            self.mark_opened(pos, subject)?;
        }
        self.patch(
            pos.chunk(),
            Edit::content_keys(at, ys.clone()),
            new,
            Notice::new(subject, Area::of(at), ys),
        )
    }
}

/// It is not inlined, so that its column leaves the stack before the edit goes to the medium.
#[inline(never)]
fn plan(
    view: &ChunkView<'_>,
    at: LocalColumn,
    ys: RangeInclusive<u8>,
    block: Block,
) -> Option<ColumnPatch> {
    let (height, mut patch) = (view.palette.height(), None);
    with_columns(height, 2, &mut |blocks| {
        let (generated, scratch) = blocks.split_at_mut(height.blocks());
        view.fill_unedited(at.at(0), generated);
        patch = fill_span(&view.edits, generated, scratch, at, ys.clone(), block);
    });
    patch
}
