//! Serving the memos that wait for the clock.

use super::habitat::Habitat;
use super::scene::{FIND_UNITS, Scene, Spot};
use super::{furnace, growth};
use crate::edits::{Edit, Layer, Memo, Section};
use crate::{Block, BlockPos, CHUNK_COLUMNS, DimensionId, EditError, LocalColumn};

/// How many timers one block can have.
pub const TIMER_TAGS: u8 = Memo::TIMERS.end - Memo::TIMERS.start;

/// One of the game's timers, whose time has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timer {
    /// Where its block is.
    pub dimension: DimensionId,
    /// Its block.
    pub pos: BlockPos,
    /// Which of that block's timers it is.
    pub tag: u8,
    /// The second of the clock at which it was due. That may be long ago, if nobody was there.
    pub due_seconds: u32,
}

/// Tends the next of a chunk's untended columns that has any memo.
pub(super) fn tend_next(scene: &mut Scene<'_, '_, '_>, slot: usize) {
    let habitat = &mut scene.state.habitats[slot];
    let Some(from) = habitat.untended.first_from(0) else { return };
    let keys = Section::Life.column_keys(from).start..Section::Life.keys().end;
    let next = scene.parts.edits.edits_of(habitat.key).within(keys).next().and_then(Memo::of);
    let at = next.map(|memo| memo.at.column);
    let is_untended = at.is_some_and(|at| habitat.untended.contains(at));
    habitat.untended.remove_below(at.map_or(CHUNK_COLUMNS, |at| at.index() + 1));
    scene.budget.spend(2 * FIND_UNITS);
    at.filter(|_| is_untended).and_then(|at| tend(scene, slot, at));
}

/// Shows a column's crops as they are now, serves what is due in it, and notes when more will be.
pub(super) fn tend(scene: &mut Scene<'_, '_, '_>, slot: usize, at: LocalColumn) -> Option<()> {
    let key = scene.state.habitats[slot].key;
    let (column, mut keys) = (Spot::of(key, at)?, Section::Life.column_keys(at));
    let mut stages = heapless::Vec::<Edit, 32>::new();
    loop {
        let edits = scene.parts.edits.edits_of(key);
        let Some(Memo { at, part, value }) = edits.within(keys.clone()).next().and_then(Memo::of)
        else {
            break;
        };
        let (spot, block) = (column.at(at.y), edits.run_at(at).map_or(Block::AIR, |run| run.block));
        // Nothing waits among a block's entities.
        keys.start = Memo::keys(at, part, if part < Memo::VACANT { part } else { u8::MAX }).end;
        scene.budget.spend(3 * FIND_UNITS);
        match part {
            Memo::PLANTED => {
                let stage = growth::stage(scene.rules, block.id(), value, scene.now);
                if stage.block != block.id() {
                    let _ = stages.push(Layer::Growth.run(
                        at.column,
                        at.y..=at.y,
                        block,
                        block.with_id(stage.block),
                    ));
                }
                stage.until_seconds.inspect(|&due| scene.expect(slot, due));
                stage
                    .tree
                    .filter(|_| scene.is_authority)
                    .inspect(|&tree| growth::raise_trunk(scene, slot, spot, tree));
                scene.budget.spend(6 * FIND_UNITS);
            }
            _ if !scene.is_authority => {}
            Memo::CROWN => growth::spread_crown(scene, slot, spot, block.id(), value),
            Memo::SMELTING => _ = furnace::tend(scene, slot, spot),
            Memo::EMBERS | Memo::FIRST_ENTITY.. => {}
            _ if value > scene.now => scene.expect(slot, value),
            Memo::VACANT => {
                if scene.try_change(slot, &mut |world| world.set_memo(spot.pos, part, None)) {
                    scene.state.habitats.busy(slot).unlisted.set(at.column, true);
                }
            }
            _ => {
                scene.state.habitats[slot].set(Habitat::RINGING, true);
                scene.state.habitats.has_ringing = true;
            }
        }
    }
    scene.show(slot, Layer::Growth, at, &stages);
    Some(())
}

pub(super) fn set(
    scene: &mut Scene<'_, '_, '_>,
    spot: Spot,
    tag: u8,
    seconds: Option<u32>,
) -> Result<(), EditError> {
    let slot = scene.slot(spot.key()).ok_or(EditError::NotResident)?;
    let part = Memo::TIMERS.clone().nth(tag.into()).ok_or(EditError::NoSuchTimer)?;
    let due = seconds.map(|seconds| scene.now.saturating_add(seconds));
    scene.change(spot.dimension, &mut |world| {
        world.editable(spot.pos)?;
        world.set_memo(spot.pos, part, due)
    })?;
    scene.state.habitats.busy(slot).untended.set(spot.pos.local().column, true);
    Ok(())
}

pub(super) fn take(scene: &mut Scene<'_, '_, '_>) -> Option<Timer> {
    for slot in 0..scene.parts.residency.pool.slot_end() {
        if !scene.state.habitats[slot].is(Habitat::RINGING) {
            continue;
        }
        let (key, now) = (scene.state.habitats[slot].key, scene.now);
        let is_due = |memo: &Memo| Memo::TIMERS.contains(&memo.part) && memo.value <= now;
        let due = scene.view(key).and_then(|view| {
            view.edits
                .within(Section::Life.keys())
                .filter_map(Memo::of)
                .filter(is_due)
                .min_by_key(|memo| memo.value)
        });
        if let Some(Memo { at, part, value }) = due
            && let Some(Spot { dimension, pos }) =
                Spot::of(key, at.column).map(|spot| spot.at(at.y))
            && scene.try_change(slot, &mut |world| world.set_memo(pos, part, None))
        {
            return Some(Timer {
                dimension,
                pos,
                tag: part - Memo::TIMERS.start,
                due_seconds: value,
            });
        }
        scene.state.habitats[slot].set(Habitat::RINGING, false);
    }
    scene.state.habitats.has_ringing = false;
    None
}
