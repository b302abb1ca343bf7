//! What an intent does to a world.

use crate::refusal::Refusal;
use crate::wire::Intent;
use terrella::item::{Inventory, ItemId, ItemStack};
use terrella::life::{Life, Survivor};
use terrella::{EditError, World};

impl Intent<'_> {
    /// Does it as a host would, without the checks of reach and rate. So a game can play alone, or as a
    /// host's own player, through the same intents. `Say` and `Custom` do nothing here.
    pub fn apply(
        self,
        world: &mut World<'_>,
        life: &mut Life<'_>,
        survivor: &mut Survivor,
    ) -> Result<(), Refusal> {
        carry_out(self, item_of(&self, world, survivor), world, life, survivor)
    }
}

pub(crate) fn require(is_so: bool, why: Refusal) -> Result<(), Refusal> {
    if is_so { Ok(()) } else { Err(why) }
}

/// The item that an intent takes or makes.
pub(crate) fn item_of(
    intent: &Intent<'_>,
    world: &World<'_>,
    survivor: &Survivor,
) -> Option<ItemId> {
    match *intent {
        Intent::Craft { recipe } => Some(world.blueprint().recipes().get(recipe.into())?.result),
        Intent::Take { pos, slot, .. } => {
            world.dimension(survivor.dimension())?.chest(pos)?.get(usize::from(slot))?.item()
        }
        _ => survivor.slot(intent.source()?.into()).item(),
    }
}

/// Moves items as [`Intent::Take`] and [`Intent::Put`] do, and says how many.
pub(crate) fn move_items(
    from: &mut Inventory<'_>,
    [slot, count]: [u8; 2],
    into: &mut Inventory<'_>,
    to: Option<u8>,
) -> u8 {
    let slots = to.map_or(0..usize::MAX, |to| to.into()..usize::from(to) + 1);
    from.move_to(slot.into(), count, &mut into.part(slots)).unwrap_or(0)
}

fn holds(slots: &[ItemStack], slot: u8, item: Option<ItemId>) -> Result<(), Refusal> {
    require(
        item.is_some() && slots.get(usize::from(slot)).and_then(|stack| stack.item()) == item,
        Refusal::Gone,
    )
}

/// `item` is what the player thinks that the intent takes or makes.
#[inline(never)]
pub(crate) fn carry_out(
    intent: Intent<'_>,
    item: Option<ItemId>,
    world: &mut World<'_>,
    life: &mut Life<'_>,
    survivor: &mut Survivor,
) -> Result<(), Refusal> {
    require(survivor.is_alive() || intent == Intent::Respawn, Refusal::Dead)?;
    intent.source().map_or(Ok(()), |slot| holds(survivor.slots(), slot, item))?;
    let (recipes, mut outcome) = (world.blueprint().recipes(), Ok(()));
    match intent {
        Intent::Dig { pos, slot } => life.dig(world, survivor, slot.into(), pos),
        Intent::Place { pos, facing, slot } => {
            life.place(world, survivor, slot.into(), pos, facing)
        }
        Intent::UseItem { pos, slot } => life.use_item(world, survivor, slot.into(), Some(pos)),
        Intent::Hit { id, slot } => life.hit(world, survivor, slot.into(), id).map(drop),
        Intent::Throw { pos, slot, count } => life.throw(world, survivor, slot.into(), count, pos),
        Intent::Respawn => life.respawn(world, survivor),
        Intent::Move { from, to, count } => life.rearrange(world, survivor, &mut |bag| {
            outcome = require(
                bag.move_within(from.into(), to.into(), count).is_ok(),
                Refusal::Impossible,
            );
        }),
        Intent::Craft { recipe } => life.rearrange(world, survivor, &mut |bag| {
            // A client with other tables may have the recipe in another row.
            let named = recipes.get(recipe.into()).filter(|row| Some(row.result) == item);
            let others = recipes.iter().filter(|row| named.is_none() && Some(row.result) == item);
            let is_made = named.into_iter().chain(others).any(|row| bag.craft_recipe(&row).is_ok());
            outcome = require(is_made, Refusal::Impossible);
        }),
        Intent::Take { pos, slot, count, to } => {
            life.use_chest(world, survivor, pos, &mut |chest, bag| {
                outcome = holds(chest.slots(), slot, item).and_then(|()| {
                    require(move_items(chest, [slot, count], bag, to) > 0, Refusal::NoRoomForItems)
                });
            })
        }
        Intent::Put { pos, slot, count, to } => {
            life.use_chest(world, survivor, pos, &mut |chest, bag| {
                outcome =
                    require(move_items(bag, [slot, count], chest, to) > 0, Refusal::NoRoomForItems);
            })
        }
        Intent::SetBlock { .. } if !survivor.is_creative() => return Err(Refusal::NotAllowed),
        Intent::Swing { .. } | Intent::Write { .. } | Intent::SetBlock { .. } => {
            edit(intent, world, survivor)
        }
        Intent::Say(_) | Intent::Custom { .. } => Ok(()),
    }?;
    outcome
}

/// Carries out the intents that leave the survivor as it is.
fn edit(intent: Intent<'_>, world: &mut World<'_>, survivor: &Survivor) -> Result<(), EditError> {
    world.batch(|batch| {
        batch.enter(survivor.dimension())?;
        match intent {
            Intent::Swing { pos } => batch.swing_door(pos),
            Intent::Write { pos, text } => batch.set_sign(pos, text),
            Intent::SetBlock { pos, block } => batch.set_block(pos, block),
            _ => Err(EditError::WrongBlock),
        }
    })
}
