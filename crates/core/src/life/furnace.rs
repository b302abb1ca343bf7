//! A furnace is a chest that smelts what it holds. How far it has come follows from the clock, so it
//! gets as far while nobody is there.

use super::memos::memo;
use super::scene::{Scene, Spot};
use crate::blueprint::{GearDef, Rules, SmeltDef};
use crate::edits::Memo;
use crate::item::{Inventory, ItemStack};

/// What a furnace works on.
#[derive(Clone, Copy)]
struct Job {
    recipe: SmeltDef,
    /// The slot that it takes from.
    slot: usize,
    /// The fuel that it has to take first, with its slot, unless embers are left.
    fuel: Option<(usize, u8)>,
}

fn find_job(rules: Rules<'_>, chest: &Inventory<'_>, embers: u32) -> Option<Job> {
    let items =
        || chest.slots().iter().enumerate().filter_map(|(slot, stack)| Some((slot, stack.item()?)));
    items().find_map(|(slot, item)| {
        let recipe: SmeltDef =
            rules.row(item.index()).filter(|it: &SmeltDef| chest.room_for(it.result) > 0)?;
        let mut fuels = items().filter(|&(other, _)| other != slot).filter_map(|(slot, item)| {
            Some((slot, rules.row::<GearDef>(item.index())?.fuel)).filter(|&(_, fuel)| fuel > 0)
        });
        Some(Job { recipe, slot, fuel: if embers > 0 { None } else { Some(fuels.next()?) } })
    })
}

/// When the furnace in this block began on its next item, and how many seconds that takes.
pub(super) fn progress(
    rules: Rules<'_>,
    view: &crate::ChunkView<'_>,
    at: crate::LocalPos,
) -> Option<(u32, u16)> {
    let (since, mut slots) = (memo(&view.edits, at, Memo::SMELTING)?, view.chest(at)?);
    let embers = memo(&view.edits, at, Memo::EMBERS).unwrap_or(0);
    let job = find_job(rules, &Inventory::in_catalog(&mut slots, &view.palette.catalog), embers)?;
    Some((since, job.recipe.seconds))
}

/// Starts or stops a furnace, or smelts what is due with one item of fuel. A change to its contents
/// wakes it again.
#[inline(never)]
pub(super) fn tend(scene: &mut Scene<'_, '_, '_>, slot: usize, spot: Spot) -> Option<()> {
    let (view, at, now) = (scene.view(spot.key())?, spot.pos.local(), scene.now);
    let (since, embers) =
        (memo(&view.edits, at, Memo::SMELTING), memo(&view.edits, at, Memo::EMBERS));
    let (mut slots, mut embers) = (view.chest(at)?, embers.unwrap_or(0));
    let mut chest = Inventory::in_catalog(&mut slots, &view.palette.catalog);
    let job = find_job(scene.rules, &chest, embers);
    let mut next = job.map(|_| since.unwrap_or(now).min(now));
    let mut count = 0;
    if let Some((Job { recipe, slot, fuel }, began)) = job.zip(next) {
        let heat = fuel.map_or(embers, |(_, heat)| heat.into());
        let limits =
            [(now - began) / u32::from(recipe.seconds), chest.room_for(recipe.result), heat];
        count = limits.into_iter().fold(chest.slots()[slot].count().into(), u32::min);
        if count > 0 {
            fuel.and_then(|(slot, _)| chest.take(slot, 1).ok());
            chest.take(slot, count as u8).ok()?;
            chest.add(ItemStack::new(recipe.result, count as u8)).ok()?;
            (embers, next) = (heat - count, Some(began + count * u32::from(recipe.seconds)));
        }
    }
    scene.budget.spend(super::scene::CHANGE_UNITS / 2);
    if next != since {
        scene.try_change(slot, &mut |world| {
            if count > 0 {
                world.set_chest(spot.pos, &slots)?;
                world.set_memo(spot.pos, Memo::EMBERS, Some(embers).filter(|&left| left > 0))?;
            }
            world.set_memo(spot.pos, Memo::SMELTING, next)
        });
    }
    let (job, began) = job.zip(next)?;
    scene.expect(slot, began + u32::from(job.recipe.seconds));
    Some(())
}
