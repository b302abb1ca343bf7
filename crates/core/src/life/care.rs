//! What happens to a survivor as time passes.

use super::entity::Body;
use super::herd::Mover;
use super::memos::Saved;
use super::scene::{FIND_UNITS, Scene, Spot};
use super::spawn_points::list_dropped;
use super::steps::{memo_of, spread};
use super::survivor::Survivor;
use super::traits::Traits;
use super::vitals::{Exposure, PULSE_MS, PULSES_A_SECOND};
use super::{dark, walker::Walker};
use crate::blueprint::MaterialDef;
use crate::item::Inventory;
use crate::physics::Vector;
use crate::{Block, EditError, Transaction};

/// The dark tries one place for each survivor in so many pulses, and a survivor is saved as often.
const SLOW_PULSES: u32 = 4;

pub(super) type Deed<'d, 'a> =
    &'d mut dyn FnMut(&mut Transaction<'_, 'a>, &mut Survivor) -> Result<(), EditError>;

/// Changes a survivor and the world together, or neither.
pub(super) fn together<'a>(
    scene: &mut Scene<'_, '_, 'a>,
    survivor: &mut Survivor,
    deed: Deed<'_, 'a>,
) -> Result<(), EditError> {
    if !scene.parts.dimensions.has(survivor.dimension()) {
        return Err(EditError::NoSuchDimension);
    }
    let mut after = *survivor;
    scene.change(survivor.dimension(), &mut |world| {
        deed(world, &mut after)?;
        after.store_in(world)
    })?;
    *survivor = after;
    Ok(())
}

/// Gives a survivor its pulse, if that is due.
pub(super) fn look_after(scene: &mut Scene<'_, '_, '_>, survivors: &mut [Survivor], index: usize) {
    let (survivor, now_ms) = (&mut survivors[index], scene.parts.clock_ms as u32);
    let behind_ms = now_ms.wrapping_sub(survivor.pulsed_ms);
    if behind_ms < PULSE_MS
        || !survivor.is_present()
        || !scene.parts.dimensions.has(survivor.dimension())
    {
        return;
    }
    // A leap of the clock, as in a night's sleep, counts for a second.
    let pulses = (behind_ms / PULSE_MS).min(PULSES_A_SECOND.into());
    survivor.grace = survivor.grace.saturating_sub(pulses as u8);
    let was_slow = survivor.pulsed_ms / (SLOW_PULSES * PULSE_MS);
    survivor.pulsed_ms = now_ms.wrapping_sub(behind_ms % PULSE_MS);
    let is_slow = survivor.pulsed_ms / (SLOW_PULSES * PULSE_MS) != was_slow;
    if survivor.is_prey()
        && let Some(exposure) = exposure(scene, survivor)
    {
        (0..pulses).for_each(|_| survivor.vitals.pulse(scene.state.tuning, exposure));
    }
    let is_stored =
        if survivor.is_alive() { pick_up(scene, survivor) } else { drop_bag(scene, survivor) }
            .is_some();
    // Saving and the dark have pulses of their own, so that no step takes long.
    let is_dusky = pulses > 1 || survivor.pulsed_ms / PULSE_MS % SLOW_PULSES == SLOW_PULSES / 2;
    if is_slow && !is_stored {
        // A refusal leaves it as it was last saved, and the next try comes soon.
        let _ = together(scene, survivor, &mut |_, _| Ok(()));
    }
    if is_dusky && survivor.is_prey() {
        dark::lurk(scene, survivors, index);
    }
}

/// It is `None` until the survivor's chunk is there, and no time passes for it until then.
fn exposure(scene: &mut Scene<'_, '_, '_>, survivor: &Survivor) -> Option<Exposure> {
    let (spot, traits, mut blocks) = (survivor.spot(), scene.state.traits, [Block::AIR; 4]);
    let bottom = spot.pos.y().saturating_sub(1);
    scene.read(spot.at(bottom), &mut blocks)?;
    let eyes = survivor
        .feet()
        .offset(Vector::new(0, Walker::EYES, 0))
        .block()
        .map_or(u8::MAX, |eyes| eyes.y());
    let at = |y: u8| blocks[usize::from(y.saturating_sub(bottom)).min(3)];
    let (under, feet, head) = (blocks[0], at(spot.pos.y()), at(eyes));
    let is_liquid = |block: Block| traits.of(block).has(Traits::LIQUID) || block.is_waterlogged();
    let touched =
        [feet, head].into_iter().chain(Some(under).filter(|&block| traits.is_solid(block)));
    let harmful = touched.filter(|&block| traits.of(block).has(Traits::HURTS));
    let hurts =
        |block: Block| scene.rules.row(block.id().index()).map_or(0, |row: MaterialDef| row.hurts);
    Some(Exposure {
        is_submerged: is_liquid(head),
        is_wet: is_liquid(feet),
        is_in_fire: harmful.clone().any(is_liquid),
        hurts: harmful.map(hurts).max().unwrap_or(0),
    })
}

/// Takes the items of a few entities within a block of a survivor, as far as they fit.
fn pick_up(scene: &mut Scene<'_, '_, '_>, survivor: &mut Survivor) -> Option<()> {
    const MOST_AT_ONCE: usize = 3;
    let (spot, mut found) = (survivor.spot(), heapless::Vec::<usize, MOST_AT_ONCE>::new());
    let corners = [[-1, 0, -1], [1, 0, -1], [-1, 0, 1], [1, 0, 1]]
        .map(|corner| spot.offset(corner).unwrap_or(spot).key());
    let slots: [_; 4] = core::array::from_fn(|at| {
        (!corners[..at].contains(&corners[at])).then(|| scene.slot(corners[at]))?
    });
    let (herd, catalog) = (&scene.state.herd, &scene.parts.dimensions.first.palette.catalog);
    let bag = Inventory::in_catalog(survivor.slots_mut(), catalog);
    let near =
        slots.into_iter().flatten().flat_map(|slot| herd.list(scene.state.habitats[slot].first));
    let is_there = |&index: &usize| {
        let (mover, rise) = (&herd[index], i32::from(herd[index].at().y) - i32::from(spot.pos.y()));
        !mover.is(Mover::CREATURE)
            && mover.alarm == 0
            && (-1..=2).contains(&rise)
            && spread(spot, scene.spot(index)) <= 1
            && bag.room_for(crate::item::ItemId(mover.item)) > 0
    };
    found.extend(near.filter(is_there).take(MOST_AT_ONCE));
    scene.budget.spend(4 * FIND_UNITS);
    let mut memos: heapless::Vec<_, MOST_AT_ONCE> =
        found.iter().map(|&index| (memo_of(scene, index), None)).collect();
    found.first()?;
    let taken = together(scene, survivor, &mut |world, survivor| {
        for ((Spot { pos, .. }, number), left) in &mut memos {
            let saved @ Saved { body: Body::Item(mut stack), .. } =
                world.saved_entity(*pos, *number)?
            else {
                continue;
            };
            world.bag(survivor.slots_mut()).fill_from(&mut stack);
            *left = Some(Body::Item(stack)).filter(|_| !stack.is_empty());
            world.set_entity(*pos, *number, left.map(|body| Saved { body, ..saved }))?;
        }
        Ok(())
    });
    taken.ok()?;
    for (&index, &(_, left)) in found.iter().zip(&memos) {
        match left {
            Some(body) => scene.state.herd[index].set_body(body),
            None => scene.state.herd.remove(index, &mut scene.state.habitats),
        }
    }
    Some(())
}

/// Leaves a few stacks of a dead survivor's bag where it died. What the save has no room for stays in the bag.
pub(super) fn drop_bag(scene: &mut Scene<'_, '_, '_>, survivor: &mut Survivor) -> Option<()> {
    const MOST_AT_ONCE: usize = 4;
    survivor.slots().iter().find(|stack| !stack.is_empty())?;
    let top = (scene.height(survivor.dimension()) - 1) as u8;
    let spot = survivor.spot().at(survivor.block().y().min(top));
    let dropped = together(scene, survivor, &mut |world, survivor| {
        let mut stacks =
            survivor.slots_mut().iter_mut().filter(|stack| !stack.is_empty()).take(MOST_AT_ONCE);
        stacks.try_for_each(|stack| world.drop_items(spot.pos, core::mem::take(stack)))
    });
    dropped.ok().map(|()| list_dropped(scene, spot))
}
