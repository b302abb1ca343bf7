//! Clearing generated features and bringing them back. A cleared feature leaves a mark in each chunk
//! that it reaches into, so that no chunk needs its neighbours to be drawn.

use crate::area::Area;
use crate::built::{HAS_CONTENTS, HAS_UPDATES};
use crate::chunk::{FEATURE_REACH, FeatureRoot};
use crate::chunk_map::ChunkKey;
use crate::edits::{Edit, EditKind, Regrowth, Run, Section};
use crate::event::{Notice, Subject};
use crate::residency::Purpose;
use crate::transaction::Parts;
use crate::view::foot_y;
use crate::{Block, BlockPos, ChunkPos, ColumnPos, EditError, LocalColumn, Transaction};

/// The chunks within `reach` of a column. Each comes with its columns in reach and its mark for a
/// feature that stands on that column.
pub(super) fn chunks_in_reach(
    root: ColumnPos,
    reach: i32,
) -> impl Iterator<Item = (ChunkPos, Area, Edit)> {
    (0..4).filter_map(move |corner| {
        let side = |at: i32, is_far: bool| {
            let (near, far) = ((at - reach) >> 4, (at + reach) >> 4);
            if is_far { (far != near).then_some(far) } else { Some(near) }
        };
        let (x, z) = (side(root.x(), corner & 1 != 0)?, side(root.z(), corner & 2 != 0)?);
        let chunk = ChunkPos::new(x, z).ok()?;
        let mark = EditKind::Cleared(FeatureRoot::new(root.x() - (x << 4), root.z() - (z << 4))?);
        Some((chunk, Area::around(root, reach, chunk)?, mark.into()))
    })
}

impl Transaction<'_, '_> {
    /// Takes away the tree, rock or other feature that was generated on a column. A crown that hangs
    /// into other chunks goes too, whether those are resident or not. A chest has to be empty first.
    pub fn clear_feature(&mut self, pos: ColumnPos) -> Result<(), EditError> {
        let result = self.clear(pos, None);
        self.note(result)
    }

    /// Clears a feature until so many seconds of the play clock have passed. Then
    /// [`World::regrow`](crate::World::regrow) brings it back, and its bytes are free again.
    pub fn clear_feature_for(&mut self, pos: ColumnPos, seconds: u32) -> Result<(), EditError> {
        let due_seconds = self.parts.clock_seconds().saturating_add(seconds).min(u32::MAX >> 1);
        let result = self.clear(pos, Some(due_seconds));
        self.note(result)
    }

    #[inline(never)]
    fn clear(&mut self, pos: ColumnPos, due_seconds: Option<u32>) -> Result<(), EditError> {
        let (view, at) = (self.editable(pos.at(0))?, pos.local());
        let kept = view.kept_tile(at);
        let column = kept.map_or(view.chunk.column(at), |kept| kept.column);
        if column.feature().is_none() || kept.is_none() && view.edits.is_cleared(at.into()) {
            return Ok(());
        }
        let (reach, foot) = (view.palette.blocks.reach(column), foot_y(column));
        self.is_undo = false;
        if HAS_UPDATES && kept.is_some() {
            return self.clear_kept(pos, reach);
        }
        let generated = &|view: &crate::ChunkView<'_>, y| view.edits.run_at(at.at(y)).is_none();
        if HAS_CONTENTS {
            self.drop_contents(pos, foot..=u8::MAX, generated)?;
        }
        for (chunk, area, mark) in chunks_in_reach(pos, reach) {
            self.patch(
                chunk,
                mark.keys(),
                &[mark],
                Notice::new(Subject::Blocks, area, self.above(foot)),
            )?;
        }
        let Some(due_seconds) = due_seconds else { return Ok(()) };
        self.parts.next_regrowth = self.parts.next_regrowth.min(due_seconds);
        let timer = Regrowth { foot: at.at(foot), reach: reach as u8, due_seconds };
        self.set_timer(pos, &[EditKind::Regrowth(timer).into()])
    }

    /// The heights from `y` up to the world's top.
    fn above(&self, y: u8) -> core::ops::RangeInclusive<u8> {
        let top = (self.view().palette().height().blocks() - 1) as u8;
        y.min(top)..=top
    }

    /// Clears a feature whose blocks are runs, because its chunk was moved from another terrain.
    #[inline(never)]
    fn clear_kept(&mut self, pos: ColumnPos, reach: i32) -> Result<(), EditError> {
        for (chunk, area, _) in chunks_in_reach(pos, reach) {
            for column in area.columns().filter_map(|at| chunk.column(at).ok()) {
                let kept = self.view().chunk(chunk).and_then(|view| view.kept_tile(column.local()));
                if let Some(kept) =
                    kept.filter(|kept| column == pos || kept.column.feature().is_none())
                    && self.above(kept.ceiling).contains(&kept.ceiling)
                {
                    self.put_span(column, self.above(kept.ceiling), Block::AIR)?;
                }
            }
        }
        self.update_kept_tile(pos, &mut |kept| kept.column = kept.column.without_feature())
    }

    pub(super) fn set_timer(&mut self, pos: ColumnPos, timer: &[Edit]) -> Result<(), EditError> {
        let keys = Section::Regrowth.column_keys(pos.local());
        self.patch(pos.chunk(), keys, timer, Notice::of_chunk(Subject::Nothing))
    }

    /// Brings back the feature that was cleared on a column, and frees its bytes. It is refused as
    /// [`Occupied`](EditError::Occupied) if the player has built or dug where it would stand.
    pub fn restore_feature(&mut self, pos: ColumnPos) -> Result<(), EditError> {
        let result = self.editable(pos.at(0)).map(|view| {
            let column = view.chunk.column(pos.local());
            view.edits
                .is_cleared(pos.local().into())
                .then(|| (foot_y(column), view.palette.blocks.reach(column)))
        });
        let result = result.and_then(|found| {
            found.map_or(Ok(()), |(foot, reach)| self.restore(pos.at(foot), reach))
        });
        self.note(result)
    }

    /// Takes a feature's marks and its timer away. None of its chunks needs to be resident.
    pub(super) fn restore(&mut self, foot: BlockPos, reach: i32) -> Result<(), EditError> {
        for (chunk, area, mark) in chunks_in_reach(foot.column(), reach) {
            let key = self.key(chunk);
            let id = self.fetch(key, Purpose::Edit)?;
            if self.parts.edits.edits(id).within(mark.keys()).next().is_none() {
                self.parts.loader().drop_if_idle(id);
                continue;
            }
            self.patch(
                chunk,
                mark.keys(),
                &[],
                Notice::new(Subject::Blocks, area, self.above(foot.y())),
            )?;
            area.columns().try_for_each(|at| self.make_way(key, at, foot))?;
        }
        self.set_timer(foot.column(), &[])
    }

    /// Refuses if a column has runs where a feature would stand.
    fn make_way(
        &mut self,
        key: ChunkKey,
        at: LocalColumn,
        foot: BlockPos,
    ) -> Result<(), EditError> {
        let Some(run) = self.parts.edits.edits_of(key).runs(at).last() else { return Ok(()) };
        let is_root = key.pos().column(at) == Ok(foot.column());
        let lowest_needed = foot.y().saturating_sub(is_root.into());
        if run.last >= lowest_needed {
            return Err(EditError::Occupied);
        }
        // A pit's air must not be saved as reaching up into the feature.
        let bounded = Edit::from(Run { highest: run.highest.min(lowest_needed - 1), ..run });
        self.patch(key.pos(), bounded.keys(), &[bounded], Notice::of_chunk(Subject::Nothing))
    }
}

/// Puts a chunk back to generated terrain. The features that stand in it come back one by one, each
/// unless its crown would meet what the player has built in a neighbour.
pub(crate) fn reset_chunk(parts: &mut Parts<'_>, key: ChunkKey) -> Result<(), EditError> {
    Transaction::run(parts, key.dimension(), &mut |world| world.strip_chunk(key.pos()))?;
    for at in LocalColumn::all() {
        let Ok(root) = key.pos().column(at) else { continue };
        if !parts.edits.edits_of(key).is_cleared(at.into()) {
            continue;
        }
        let (foot, reach) = match parts.view(key.dimension()).chunk(key.pos()) {
            Some(view) => {
                (foot_y(view.chunk.column(at)), view.palette.blocks.reach(view.chunk.column(at)))
            }
            None => (0, FEATURE_REACH),
        };
        // The chunk is reset either way, and a feature that stays cleared costs a byte.
        let _ = Transaction::run(parts, key.dimension(), &mut |world| {
            world.restore(root.at(foot), reach)
        });
    }
    if let Some(id) = parts.edits.find(key) {
        parts.loader().drop_if_idle(id);
    }
    Ok(())
}
