//! What a survivor does. Each call changes the world and the survivor together or not at all, so no
//! item is lost or doubled, whenever the power goes. How far a survivor reaches is the game's to say.

use super::Life;
use super::care::{Deed, drop_bag, together};
use super::entities::{add, creature, wound};
use super::entity::{Body, EntityId};
use super::scene::{Scene, Spot, read_saved};
use super::spawn_points::list_dropped;
use super::survivor::Survivor;
use super::traits::Traits;
use crate::blueprint::{GearDef, LiquidDef, Rules};
use crate::edits::Layer;
use crate::item::{Inventory, ItemId, ItemStack};
use crate::{Block, BlockPos, EditError, Face, Transaction, World};

/// Thrown items stay out of reach for so many seconds.
const THROWN_SECONDS: u8 = 3;

pub(super) fn gear(rules: Rules<'_>, held: ItemStack) -> GearDef {
    held.item().and_then(|item| rules.row(item.index())).unwrap_or(GearDef::PLAIN)
}

pub(super) fn wear(rules: Rules<'_>, survivor: &mut Survivor, slot: usize) {
    let (held, is_creative) = (survivor.slot(slot), survivor.is_creative());
    let (uses, wear) = (gear(rules, held).uses, held.wear().saturating_add(1));
    if uses > 0 && held.count() == 1 && !is_creative {
        survivor.slots_mut()[slot] =
            if wear < uses { held.with_wear(wear) } else { ItemStack::EMPTY };
    }
}

/// Takes one item out of a slot that holds any.
fn use_up(survivor: &mut Survivor, slot: usize) {
    if !survivor.is_creative() {
        survivor.slots_mut().get_mut(slot).map(|stack| stack.split_off(1));
    }
}

/// Takes one item out of a slot, and gives another for it: into that slot, the bag, or onto the ground.
fn exchange(
    world: &mut Transaction<'_, '_>,
    survivor: &mut Survivor,
    slot: usize,
    item: ItemId,
) -> Result<(), EditError> {
    survivor.slots_mut()[slot].split_off(1);
    let feet = survivor.block();
    let mut bag = world.bag(survivor.slots_mut());
    let mut rest = bag.put(slot, ItemStack::new(item, 1));
    bag.fill_from(&mut rest);
    world.drop_items(feet, rest)
}

pub(super) fn deed<'a>(
    scene: &mut Scene<'_, '_, 'a>,
    survivor: &mut Survivor,
    deed: Deed<'_, 'a>,
) -> Result<(), EditError> {
    if survivor.is_alive() { together(scene, survivor, deed) } else { Err(EditError::Dead) }
}

impl Life<'_> {
    /// Places one item of `slot`, as [`World::place`] does. A crop needs soil under it, and a block that
    /// stands needs its floor or wall.
    pub fn place(
        &mut self,
        world: &mut World<'_>,
        survivor: &mut Survivor,
        slot: usize,
        pos: BlockPos,
        facing: Face,
    ) -> Result<(), EditError> {
        self.act(world, |scene| {
            let traits = scene.state.traits;
            deed(scene, survivor, &mut |world, survivor| {
                let block = world.block_to_place(pos, facing, survivor.slot(slot))?;
                if let Some(side) = traits.support_side(block) {
                    let ([dx, dy, dz], mut support) = (side.normal(), [Block::AIR]);
                    let at = pos.offset(dx, dy, dz)?;
                    read_saved(&world.editable(at)?, at, &mut support);
                    if !traits.holds(support[0], block, side) {
                        let is_crop = traits.of(block).has(Traits::CROP);
                        return Err(if is_crop { EditError::NoSoil } else { EditError::NoSupport });
                    }
                }
                use_up(survivor, slot);
                world.build_whole(pos, block)
            })?;
            // A seed must not show the stage of the crop that has just been harvested there.
            if let Some(slot) = scene.slot(Spot { pos, ..survivor.spot() }.key())
                && !scene
                    .parts
                    .residency
                    .pool
                    .derived(slot)
                    .find(Layer::Growth, pos.local().column)
                    .is_empty()
            {
                super::timers::tend(scene, slot, pos.local().column);
            }
            Ok(())
        })
    }

    /// Eats what is in `slot`, or uses it on a block: fills a bucket from a liquid's source, empties one into
    /// air or liquid, or sets a creature free. Generated liquid never runs out.
    pub fn use_item(
        &mut self,
        world: &mut World<'_>,
        survivor: &mut Survivor,
        slot: usize,
        pos: Option<BlockPos>,
    ) -> Result<(), EditError> {
        let item = survivor.slot(slot).item().ok_or(EditError::WrongItem)?;
        self.act(world, |scene| {
            let (rules, traits) = (scene.rules, scene.state.traits);
            if let food @ 1.. = gear(rules, survivor.slot(slot)).food {
                return deed(scene, survivor, &mut |_, survivor| {
                    let (before, full) = (survivor.vitals.food, survivor.vitals.full);
                    survivor.vitals.food = before.saturating_add(food).min(full);
                    use_up(survivor, slot);
                    if before < full { Ok(()) } else { Err(EditError::WrongItem) }
                });
            }
            let pos = pos.ok_or(EditError::WrongItem)?;
            if let Ok(body) = creature(scene, item) {
                return release(scene, survivor, pos, body, &|survivor| use_up(survivor, slot))
                    .map(drop);
            }
            deed(scene, survivor, &mut |world, survivor| {
                let (view, mut saved) = (world.editable(pos)?, [Block::AIR]);
                read_saved(&view, pos, &mut saved);
                let (liquids, is_placed) = (
                    rules.table::<LiquidDef>().iter(),
                    view.unedited_block(pos.local()) != saved[0],
                );
                if let Some(liquid) = liquids.clone().find(|liquid| liquid.full == Some(item)) {
                    traits.gives_way(saved[0]).then_some(()).ok_or(EditError::Occupied)?;
                    world.set_block(pos, liquid.block.into())?;
                    let empty = liquid.empty.filter(|_| !survivor.is_creative());
                    return empty.map_or(Ok(()), |empty| exchange(world, survivor, slot, empty));
                }
                let mut fitting = liquids.filter(|liquid| liquid.empty == Some(item)).peekable();
                fitting.peek().ok_or(EditError::WrongItem)?;
                let is_source = |liquid: &LiquidDef| {
                    liquid.block == saved[0].id() && traits.of(saved[0]).has(Traits::LIQUID)
                };
                let full = fitting
                    .find(is_source)
                    .and_then(|liquid| liquid.full)
                    .ok_or(EditError::WrongBlock)?;
                if is_placed {
                    world.set_block(pos, Block::AIR)?;
                }
                exchange(world, survivor, slot, full)
            })?;
            list_dropped(scene, survivor.spot());
            Ok(())
        })
    }

    /// Lets `act` move items between a chest or a furnace, which it gets first, and the bag.
    pub fn use_chest(
        &mut self,
        world: &mut World<'_>,
        survivor: &mut Survivor,
        pos: BlockPos,
        act: &mut dyn FnMut(&mut Inventory<'_>, &mut Inventory<'_>),
    ) -> Result<(), EditError> {
        self.act(world, |scene| {
            deed(scene, survivor, &mut |world, survivor| {
                let before =
                    world.editable(pos)?.chest(pos.local()).ok_or(EditError::WrongBlock)?;
                let mut chest = before;
                act(&mut world.bag(&mut chest), &mut world.bag(survivor.slots_mut()));
                // A look into a chest that was generated costs no byte.
                if chest == before { Ok(()) } else { world.set_chest(pos, &chest) }
            })
        })
    }

    /// Lets `act` craft in the bag or rearrange it.
    pub fn rearrange(
        &mut self,
        world: &mut World<'_>,
        survivor: &mut Survivor,
        act: &mut dyn FnMut(&mut Inventory<'_>),
    ) -> Result<(), EditError> {
        self.act(world, |scene| {
            deed(scene, survivor, &mut |world, survivor| {
                act(&mut world.bag(survivor.slots_mut()));
                Ok(())
            })
        })
    }

    /// Strikes a creature with what is in `slot`, which wears, and says whether that has killed it.
    pub fn hit(
        &mut self,
        world: &mut World<'_>,
        survivor: &mut Survivor,
        slot: usize,
        id: EntityId,
    ) -> Result<bool, EditError> {
        self.act(world, |scene| {
            let (mut after, damage) = (*survivor, gear(scene.rules, survivor.slot(slot)).damage);
            survivor.is_alive().then_some(()).ok_or(EditError::Dead)?;
            wear(scene.rules, &mut after, slot);
            wound(scene, id, damage, &mut |world| after.store_in(world))
                .inspect(|_| *survivor = after)
        })
    }

    /// Leaves up to `count` items of `slot` lying in a block, where nobody picks them up for a moment.
    pub fn throw(
        &mut self,
        world: &mut World<'_>,
        survivor: &mut Survivor,
        slot: usize,
        count: u8,
        pos: BlockPos,
    ) -> Result<(), EditError> {
        let stack =
            Some({ survivor.slot(slot) }.split_off(count)).filter(|stack| !stack.is_empty());
        let body = Body::Item(stack.ok_or(EditError::WrongItem)?);
        self.act(world, |scene| {
            let index = release(scene, survivor, pos, body, &|it| {
                _ = it.slots_mut()[slot].split_off(count)
            })?;
            if let Some(index) = index {
                scene.state.herd[index].alarm = THROWN_SECONDS;
                scene.state.herd[index].set(super::herd::Mover::SHAKEN, true);
            }
            Ok(())
        })
    }

    /// Brings a dead survivor back at its home, once its bag is dropped. What the save has no room for
    /// stays in the bag. One that is alive stays as it is.
    pub fn respawn(
        &mut self,
        world: &mut World<'_>,
        survivor: &mut Survivor,
    ) -> Result<(), EditError> {
        self.act(world, |scene| {
            if survivor.is_alive() || !survivor.is_present() {
                return Ok(());
            }
            let is_known = scene.parts.dimensions.has(survivor.dimension());
            while is_known && drop_bag(scene, survivor).is_some() {}
            let mut after = *survivor;
            after.revive(scene.state.tuning);
            together(scene, &mut after, &mut |_, _| Ok(())).map(|()| *survivor = after)
        })
    }
}

/// Makes an entity of what `take` takes out of the bag.
fn release(
    scene: &mut Scene<'_, '_, '_>,
    survivor: &mut Survivor,
    pos: BlockPos,
    body: Body,
    take: &dyn Fn(&mut Survivor),
) -> Result<Option<usize>, EditError> {
    survivor.is_alive().then_some(()).ok_or(EditError::Dead)?;
    let mut after = *survivor;
    take(&mut after);
    add(scene, Spot { pos, ..survivor.spot() }, body, &mut |world| after.store_in(world))
        .inspect(|_| *survivor = after)
}
