//! Where an entity can go, and moving it there together with its memo.

use super::herd::Mover;
use super::home::Home;
use super::memos::Saved;
use super::scene::{Scene, Spot};
use super::traits::Traits;
use crate::{Block, EditError, Face, LocalColumn, Transaction};

/// A creature climbs one block, and drops so many.
const DROP_BLOCKS: usize = 3;
/// The most that one step falls or rises.
const FALL_BLOCKS: usize = 15;
/// A saved creature's memo follows it when it is so many blocks away, or in another chunk.
const DRIFT_BLOCKS: u8 = 4;
/// A wild creature never strays farther from its home along an axis.
pub(super) const LEASH_BLOCKS: u32 = 15;

/// The blocks between two places, along the farther of x and z.
pub(super) fn spread(a: Spot, b: Spot) -> u32 {
    a.pos.x().abs_diff(b.pos.x()).max(a.pos.z().abs_diff(b.pos.z()))
}

/// The steps between two columns.
pub(super) fn steps(a: Spot, b: Spot) -> u32 {
    a.pos.x().abs_diff(b.pos.x()).saturating_add(a.pos.z().abs_diff(b.pos.z()))
}

/// Where a creature of this height ends up if it steps into `ahead`, unless that is blocked or harmful.
pub(super) fn footing(scene: &mut Scene<'_, '_, '_>, ahead: Spot, height: u8) -> Option<Spot> {
    let (traits, height) = (scene.state.traits, usize::from(height));
    let level = usize::from(ahead.pos.y()).min(DROP_BLOCKS + 1);
    let (bottom, blocks) = (ahead.pos.y() - level as u8, &mut [Block::AIR; DROP_BLOCKS + 5]);
    scene.read(ahead.at(bottom), blocks)?;
    let level = level + usize::from(traits.is_solid(blocks[level]));
    if blocks[level..][..height].iter().any(|&block| traits.is_solid(block)) {
        return None;
    }
    let feet = 1 + blocks[..level].iter().rposition(|&block| traits.is_solid(block))?;
    let is_safe = !traits.of(blocks[feet - 1]).has(Traits::FENCE | Traits::HURTS)
        && !traits.of(blocks[feet]).has(Traits::HURTS)
        && !traits.of(blocks[feet + 1]).has(Traits::LIQUID | Traits::HURTS);
    let y = usize::from(bottom) + feet;
    (is_safe && y < scene.height(ahead.dimension)).then(|| ahead.at(y as u8))
}

/// Where an entity falls to, or rises to if it is buried, unless it lies firm. One that `floats` comes to
/// rest in the top block of a still liquid, where it can be reached.
pub(super) fn slip(scene: &mut Scene<'_, '_, '_>, spot: Spot, floats: bool) -> Option<Spot> {
    let (traits, y, blocks) = (scene.state.traits, spot.pos.y(), &mut [Block::AIR; FALL_BLOCKS]);
    let is_solid = |block: &Block| traits.is_solid(*block);
    let bears =
        |block: &Block| floats && traits.of(*block).has(Traits::LIQUID) && block.flow() == 0;
    scene.read(spot.at(y.checked_sub(1)?), &mut blocks[..2])?;
    if is_solid(&blocks[1]) {
        scene.read(spot, blocks)?;
        let risen = usize::from(y) + blocks.iter().take_while(|block| is_solid(block)).count();
        return (risen < scene.height(spot.dimension)).then(|| spot.at(risen as u8));
    } else if bears(&blocks[1]) {
        scene.read(spot, blocks)?;
        let rise = blocks[1..].iter().take_while(|block| bears(block)).count() as u8;
        return (rise > 0).then(|| spot.at(y + rise));
    } else if is_solid(&blocks[0]) {
        return None;
    }
    let below = &mut blocks[..usize::from(y).min(FALL_BLOCKS)];
    scene.read(spot.at(y - below.len() as u8), below)?;
    let stop = below.iter().rposition(|block| is_solid(block) || bears(block));
    let lowest = stop.map_or(0, |at| at + usize::from(is_solid(&below[at])));
    Some(spot.at(y - (below.len() - lowest) as u8))
}

/// Where a saved entity's memo lies, and its number there.
pub(super) fn memo_of(scene: &Scene<'_, '_, '_>, index: usize) -> (Spot, u8) {
    let (spot, [column, y, number]) = (scene.spot(index), scene.state.herd[index].anchor);
    (Spot::of(spot.key(), LocalColumn::from_index(column)).unwrap_or(spot).at(y), number)
}

/// Moves a saved entity's memo, and gives its new number.
fn move_memo(scene: &mut Scene<'_, '_, '_>, index: usize, to: Spot) -> Result<u8, EditError> {
    let (from, mut number) = memo_of(scene, index);
    scene.change(from.dimension, &mut |world| move_saved(world, from, &mut number, to))?;
    Ok(number)
}

/// The same, within a transaction that is in the memo's dimension.
pub(super) fn move_saved(
    world: &mut Transaction<'_, '_>,
    from: Spot,
    number: &mut u8,
    to: Spot,
) -> Result<(), EditError> {
    let mut saved = world.saved_entity(from.pos, *number)?;
    saved.home = saved.home.moved(from.key(), to.key());
    world.set_entity(from.pos, *number, None)?;
    world.enter(to.dimension)?;
    world.add_entity(to.pos, saved).map(|new| *number = new)
}

/// Whether a step would take an entity out of the reach of its spawn point.
fn strays(scene: &Scene<'_, '_, '_>, index: usize, from: Spot, to: Spot) -> bool {
    let mover = scene.state.herd[index];
    if mover.has_home() {
        return spread(Spot { pos: mover.home(from.pos), ..from }, to) > LEASH_BLOCKS;
    } else if !mover.is(Mover::SAVED) || to.key() == from.key() {
        return false;
    }
    let (memo, number) = memo_of(scene, index);
    Saved::read(&scene.parts.edits.edits_of(memo.key()), memo.pos.local(), number).is_some_and(
        |Saved { home, .. }| home != Home::Far && home.moved(from.key(), to.key()) == Home::Far,
    )
}

/// Begins a step to a block beside, above or below, unless the chunk there or the save refuses.
pub(super) fn begin_step(
    scene: &mut Scene<'_, '_, '_>,
    index: usize,
    to: Spot,
    facing: Face,
    duration_ms: u32,
) -> Option<()> {
    let (mover, from) = (scene.state.herd[index], scene.spot(index));
    let crosses = to.key() != from.key();
    let slot = if crosses { scene.awake_slot(to.key())? } else { mover.slot() };
    // Catching up with the other chunk may have sent a wild creature home.
    if !scene.state.herd[index].is_live() || strays(scene, index, from, to) {
        return None;
    }
    let (memo, _) = memo_of(scene, index);
    let drift = spread(memo, to).max(memo.pos.y().abs_diff(to.pos.y()).into());
    if mover.is(Mover::SAVED)
        && (crosses || !mover.is(Mover::CREATURE) || drift >= DRIFT_BLOCKS.into())
    {
        match move_memo(scene, index, to) {
            Ok(number) => scene.state.herd.set_saved(index, to.pos.local(), number),
            Err(_) if crosses => return None,
            Err(_) => {}
        }
    }
    let state = &mut *scene.state;
    state.herd[index].rest(facing, scene.parts.clock_ms, duration_ms);
    state.herd[index].head_for(to.pos.local());
    state.herd.move_to_chunk(index, slot, &mut state.habitats);
    Some(())
}
