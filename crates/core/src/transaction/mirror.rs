//! Copying a host's edits into a world without a save. Nothing here needs the chunk's terrain, and
//! since nothing is priced, nothing is journaled either.

use super::Transaction;
use crate::area::Area;
use crate::chunk::{FEATURE_REACH, FeatureRoot};
use crate::edits::{Edit, EditKind, ListId, Memo, Run, Section};
use crate::event::{Notice, Subject};
use crate::residency::Purpose;
use crate::view::{Scope, Shared};
use crate::{Block, BlockPos, ChunkPos, EditError, LocalColumn, LocalPos, WorldHeight};
use core::ops::Range;

/// The most edits that one call takes.
pub const MAX_MIRRORED: usize = 32;

/// New edits, with what is left of the runs on both sides of them.
type Fresh = heapless::Vec<Edit, { MAX_MIRRORED + 3 }>;

/// Why edits were not copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MirrorError {
    /// They are out of order, of their scope or of the world, or the world has a save.
    #[error("the edits are malformed")]
    Malformed,
    /// The world has no room for them. Some may have been copied.
    #[error("the memory for edits is full")]
    MemoryFull,
}

impl From<EditError> for MirrorError {
    fn from(error: EditError) -> Self {
        if error == EditError::MemoryFull { Self::MemoryFull } else { Self::Malformed }
    }
}

#[doc(hidden)]
impl Transaction<'_, '_> {
    /// Puts `new` in place of all that a scope has within `keys`. It takes effect at once.
    pub fn mirror(
        &mut self,
        chunk: ChunkPos,
        scope: Scope,
        keys: Range<u32>,
        new: &mut dyn Iterator<Item = Shared>,
    ) -> Result<(), MirrorError> {
        let (height, mut new) = (self.view().palette().height(), new.peekable());
        for keys in scope.keys(keys) {
            let is_runs = Section::Runs.keys().contains(&keys.start);
            if self.parts.disk.is_some() || is_runs && (keys.start | keys.end) as u8 != 0 {
                return Err(MirrorError::Malformed);
            }
            let (mut fresh, mut free) = (Fresh::new(), keys.start);
            while let Some(shared) = new.next_if(|shared| shared.key() < keys.end) {
                let is_next = |_: &Edit| shared.key() >= free && fresh.len() < MAX_MIRRORED;
                let edit = shared.checked(height).filter(is_next).ok_or(MirrorError::Malformed)?;
                free = edit.run().map_or(edit.key + 1, |run| span_of(run).end);
                append(&mut fresh, edit);
            }
            if free > keys.end {
                return Err(MirrorError::Malformed);
            }
            self.replace_at_once(chunk, keys, &mut fresh)?;
        }
        new.next().map_or(Ok(()), |_| Err(MirrorError::Malformed))
    }

    /// Covers one block with a run, or lets the generated one show. Its planting time goes.
    pub fn mirror_block(&mut self, pos: BlockPos, block: Option<Block>) -> Result<(), MirrorError> {
        let (at, column) = (pos.local(), pos.local().column.index() as u8);
        let scope = Scope { kinds: Scope::COLUMNS, low: column, high: column };
        let run = block.map(|block| Shared::Run { column, first: at.y, last: at.y, block });
        self.mirror(
            pos.chunk(),
            scope,
            Edit::run_keys(at.column, at.y..=at.y),
            &mut run.into_iter(),
        )?;
        self.mirror(
            pos.chunk(),
            scope,
            Memo::keys(at, Memo::PLANTED, Memo::PLANTED),
            &mut None.into_iter(),
        )
    }

    fn replace_at_once(
        &mut self,
        chunk: ChunkPos,
        keys: Range<u32>,
        fresh: &mut Fresh,
    ) -> Result<(), MirrorError> {
        let key = self.key(chunk);
        let edits = self.parts.edits.edits_of(key);
        let mut old = edits.find(keys.clone());
        if Section::Runs.keys().contains(&keys.start) {
            let run = |index: usize| edits.get(index).and_then(Edit::run);
            // The runs on both sides are cut back, or joined with equal ones.
            let (below, highest, above) =
                (run(old.start.wrapping_sub(1)), run(old.end.wrapping_sub(1)), run(old.end));
            let inside = core::mem::take(fresh);
            let outside = |run: Option<Run>, keys| clipped(run?, keys).map(Edit::from);
            let before = outside(below, 0..keys.start);
            let after = [highest, above].map(|run| outside(run, keys.end..u32::MAX));
            let all = before.into_iter().chain(inside).chain(after.into_iter().flatten());
            all.for_each(|edit| append(fresh, edit));
            old = old.start - usize::from(below.is_some())..old.end + usize::from(above.is_some());
        }
        let exact = |edit: Edit| {
            edit.run().and_then(|run| clipped(run, 0..u32::MAX)).map_or(edit, Edit::from)
        };
        let mut new = &fresh[..];
        while !old.is_empty() && edits.get(old.start).map(exact) == new.first().copied() {
            (old.start, new) = (old.start + 1, &new[1..]);
        }
        while !old.is_empty() && edits.get(old.end - 1).map(exact) == new.last().copied() {
            (old.end, new) = (old.end - 1, &new[..new.len() - 1]);
        }
        if old.is_empty() && new.is_empty() {
            return Ok(());
        }
        let id = self.fetch(key, Purpose::Edit)?;
        let table = &self.parts.edits;
        let fits = new.len() <= old.len() + table.edit_room().min(table.places_to_load());
        if fits {
            self.announce_each(id, old.clone(), new);
            self.parts.edits.splice(id, old, new.len()).copy_from_slice(new);
        }
        if self.parts.edits.len(id) == 0 {
            self.parts.edits.free(id);
        }
        if fits { Ok(()) } else { Err(MirrorError::MemoryFull) }
    }

    /// Tells the game of the edits that go and of those that come.
    fn announce_each(&mut self, id: ListId, old: Range<usize>, new: &[Edit]) {
        /// More runs are announced as the whole chunk, so that clearing a full one fits a handheld's frame.
        const MOST_RUNS: usize = 32;
        let (height, mut held) = (self.view().palette().height(), None::<Notice>);
        if old.len() > MOST_RUNS
            && self.parts.edits.edits(id).get(old.start).and_then(Edit::run).is_some()
        {
            let all_ys = 0..=(height.blocks() - 1) as u8;
            return self.announce(id, Notice::new(Subject::Blocks, Area::WHOLE, all_ys));
        }
        for index in 0..old.len() + new.len() {
            let edit = index.checked_sub(old.len()).map(|index| new[index]);
            let edit = edit.or_else(|| self.parts.edits.edits(id).get(old.start + index));
            let Some(notice) = edit.map(|edit| notice_of(edit, height)) else { continue };
            let is_same = |held: &Notice| bytemuck::bytes_of(held) == bytemuck::bytes_of(&notice);
            let both = held.filter(is_same).or_else(|| held?.merged_with(notice));
            if let (Some(held), None) = (held, both) {
                self.announce(id, held);
            }
            held = both.or(Some(notice));
        }
        held.into_iter().for_each(|notice| self.announce(id, notice));
    }
}

/// The keys that runs within this one would have.
fn span_of(run: Run) -> Range<u32> {
    Edit::run_keys(LocalColumn::from_index(run.column), run.first..=run.last)
}

/// The part of a run that lies within these keys.
fn clipped(run: Run, keys: Range<u32>) -> Option<Run> {
    let span = span_of(run);
    let (start, end) = (span.start.max(keys.start), span.end.min(keys.end));
    (start < end)
        .then(|| Run::exact(run.column, (start >> 8) as u8, ((end - 1) >> 8) as u8, run.block))
}

/// Adds an edit. A run that goes on from the last one lengthens that.
fn append(fresh: &mut Fresh, edit: Edit) {
    if let (Some(last), Some(run)) = (fresh.last_mut(), edit.run())
        && let Some(below) = last.run()
        && (below.column, below.block, below.last.checked_add(1))
            == (run.column, run.block, Some(run.first))
    {
        *last = Run::exact(run.column, below.first, run.last, run.block).into();
    } else {
        let pushed = fresh.push(edit);
        debug_assert!(
            pushed.is_ok(),
            "there is room for one run before the new edits and two after"
        );
    }
}

fn notice_of(edit: Edit, height: WorldHeight) -> Notice {
    let at_place = |subject, at: LocalPos| Notice::new(subject, Area::of(at.column), at.y..=at.y);
    let all_ys = 0..=(height.blocks() - 1) as u8;
    match edit.kind() {
        EditKind::Run(run) => Notice::new(
            Subject::Blocks,
            Area::of(LocalColumn::from_index(run.column)),
            run.first..=run.last,
        ),
        EditKind::Cleared(root) => Notice::new(Subject::Blocks, area_around(root), all_ys),
        EditKind::KeptTile(kept) => Notice::new(Subject::Blocks, Area::of(kept.at), all_ys),
        EditKind::Opened(at) | EditKind::Stack { at, .. } => at_place(Subject::Chest, at),
        EditKind::Text { at, .. } => at_place(Subject::Sign, at),
        EditKind::Memo(memo) => at_place(Subject::Blocks, memo.at),
        EditKind::Data(piece) => Notice::of_data(piece.id),
        EditKind::Regrowth(_) => Notice::of_chunk(Subject::Nothing),
    }
}

/// The columns of its chunk that a feature may reach.
fn area_around(root: FeatureRoot) -> Area {
    let side = 16 + 2 * FEATURE_REACH;
    let (x, z) = (root.index() as i32 % side, root.index() as i32 / side);
    let corner = |back: i32| {
        Area::of(LocalColumn::wrapping((x - back).clamp(0, 15), (z - back).clamp(0, 15)))
    };
    corner(0).union(corner(2 * FEATURE_REACH))
}
