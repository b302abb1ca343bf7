//! Crops and saplings. A crop's stage follows from its planting time and the clock, so growing writes
//! nothing. A tree is built when its time has come.

use super::scene::{FIND_UNITS, Scene, Spot, read_saved};
use super::traits::TraitTable;
use crate::blueprint::{Behaviour, CropDef, Rules};
use crate::chunk::FEATURE_REACH;
use crate::edits::{Memo, Run};
use crate::{Block, BlockId, EditError, Face, Transaction};

/// The columns of the square that holds a crown.
const CROWN_SIDE: i32 = 2 * FEATURE_REACH + 1;
/// A leaf lives on a trunk that comes within so many blocks of its height.
const LEAF_REACH: u8 = 4;

/// How far a planted block has come.
pub(super) struct Stage {
    pub block: BlockId,
    /// When that changes, unless it is ripe.
    pub until_seconds: Option<u32>,
    /// The tree that it is to be by now.
    pub tree: Option<CropDef>,
}

pub(super) fn stage(rules: Rules<'_>, mut block: BlockId, planted: u32, now: u32) -> Stage {
    let mut since = planted.saturating_mul(Memo::PLANTED_SECONDS);
    for _ in 0..CropDef::MOST_STAGES {
        let Some(row) = rules.row::<CropDef>(block.index()) else { break };
        since = since.saturating_add(row.seconds.into());
        if now < since {
            return Stage { block, until_seconds: Some(since), tree: None };
        } else if row.trunk > 0 {
            return Stage { block, until_seconds: None, tree: Some(row) };
        }
        block = row.next;
    }
    Stage { block, until_seconds: None, tree: None }
}

/// The leaves of a tree that has grown. They face down, which tells them from those that a player places.
fn grown_leaves(id: BlockId) -> Block {
    Block::new(id).with_facing(Face::Down)
}

/// Replaces a sapling by its trunk, if there is room for that. The crown follows column by column.
pub(super) fn raise_trunk(scene: &mut Scene<'_, '_, '_>, slot: usize, spot: Spot, tree: CropDef) {
    let above = &mut [Block::AIR; 16][..usize::from(tree.trunk) + 1];
    let is_free = usize::from(spot.pos.y()) + above.len() < scene.height(spot.dimension)
        && scene.read(spot.at(spot.pos.y() + 1), above).is_some()
        && above.iter().all(|&block| block == Block::AIR);
    // Taking away what is in its way wakes it.
    if is_free && !scene.has_ample_room() {
        scene.stall(slot);
    } else if is_free {
        scene.try_change(slot, &mut |world| {
            let top = spot.pos.offset(0, i32::from(tree.trunk) - 1, 0)?;
            world.fill(spot.pos, top, tree.next.into())?;
            world.set_memo(top, Memo::CROWN, tree.crown.map(|_| 0))
        });
    }
}

/// Grows one more column of the crown around the top of a trunk.
pub(super) fn spread_crown(
    scene: &mut Scene<'_, '_, '_>,
    slot: usize,
    top: Spot,
    trunk: BlockId,
    done: u32,
) {
    let leaves =
        scene.rules.table().iter().find_map(|row: CropDef| row.crown.filter(|_| row.next == trunk));
    let next = Some(done + 1).filter(|&next| next < CROWN_SIDE.pow(2) as u32 && leaves.is_some());
    let [dx, dz] =
        [done as i32 % CROWN_SIDE, done as i32 / CROWN_SIDE].map(|at| at - FEATURE_REACH);
    // The same round crown as a generated tree has.
    let height = match dx * dx + dz * dz {
        0..=1 => 4,
        2 => 3,
        3..=5 => 2,
        _ => 0,
    };
    let low = top.offset([dx, -1, dz]).zip(leaves).filter(|_| height > 0);
    let has_grown = scene.try_change(slot, &mut |world| {
        if let Some((low, leaves)) = low {
            fill_air(world, low, height, grown_leaves(leaves))?;
        }
        world.set_memo(top.pos, Memo::CROWN, next)
    });
    if has_grown {
        scene.state.habitats.busy(slot).untended.set(top.pos.local().column, true);
    }
}

/// Fills the first stretch of air among so many blocks.
fn fill_air(
    world: &mut Transaction<'_, '_>,
    low: Spot,
    height: usize,
    block: Block,
) -> Result<(), EditError> {
    let view = world.editable(low.pos)?;
    let blocks = &mut [Block::AIR; 4]
        [..height.min(view.palette.height().blocks() - usize::from(low.pos.y()))];
    read_saved(&view, low.pos, blocks);
    let first = blocks.iter().take_while(|&&found| found != Block::AIR).count();
    let len = blocks[first..].iter().take_while(|&&found| found == Block::AIR).count();
    let y = |offset: usize| low.pos.y() + offset as u8;
    if len > 0 {
        world.put_span(low.pos.column(), y(first)..=y(first + len - 1), block)
    } else {
        Ok(())
    }
}

pub(super) fn is_grown_leaves(rules: Rules<'_>, block: Block) -> bool {
    block.facing() == Face::Down
        && rules.table().iter().any(|row: CropDef| row.crown.map(grown_leaves) == Some(block))
}

/// Whether a trunk is near a run of leaves, or might be in a chunk that is not there.
pub(super) fn has_trunk(scene: &mut Scene<'_, '_, '_>, column: Spot, leaves: Run) -> bool {
    let traits: TraitTable<'_> = scene.state.traits;
    let is_trunk = |run: Run| {
        traits.of(run.block).is(Behaviour::Trunk)
            && run.first <= leaves.last.saturating_add(LEAF_REACH)
            && leaves.first <= run.last.saturating_add(LEAF_REACH)
    };
    scene.budget.spend(2 * FIND_UNITS * CROWN_SIDE.pow(2) as u32);
    let offsets = (0..CROWN_SIDE.pow(2))
        .map(|at| [at % CROWN_SIDE - FEATURE_REACH, 0, at / CROWN_SIDE - FEATURE_REACH]);
    offsets.filter_map(|offset| column.offset(offset)).any(|spot| {
        scene
            .view(spot.key())
            .is_none_or(|view| view.edits.runs(spot.pos.local().column).any(is_trunk))
    })
}
