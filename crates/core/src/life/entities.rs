//! The game's calls about entities. Each change is one transaction, so a refusal changes nothing.

use super::Life;
use super::drops::Gains;
use super::entity::{Body, ENTITY_DATA_BYTES, Entity, EntityId};
use super::herd::{ALARM_STEPS, Mover};
use super::home::Home;
use super::memos::{AWAY, NEVER, Saved};
use super::scene::{Change, Scene, Spot};
use super::spawn_points::{admit, deserted_home, has_room_for_saved, list_dropped, list_saved};
use super::steps::{memo_of, move_saved};
use super::upkeep::luck;
use crate::blueprint::CreatureDef;
use crate::edits::Memo;
use crate::item::{ItemId, ItemStack};
use crate::{BlockPos, DimensionId, EditError, World};

/// An entity's place in the pool, once its chunk has been caught up with.
pub(super) fn locate(scene: &mut Scene<'_, '_, '_>, id: EntityId) -> Result<usize, EditError> {
    scene.state.herd.find(id).inspect(|&index| scene.catch_up(scene.state.herd[index].slot()));
    scene.state.herd.find(id).ok_or(EditError::NoSuchEntity)
}

/// Adds a saved entity to the world and the pool. `with` is a part of the same transaction. It gives `None`
/// for items that have joined a stack which is waiting for room in the pool.
pub(super) fn add<'a>(
    scene: &mut Scene<'_, '_, 'a>,
    spot: Spot,
    body: Body,
    with: Change<'_, 'a>,
) -> Result<Option<usize>, EditError> {
    let slot = scene.awake_slot(spot.key()).ok_or(EditError::NotResident)?;
    let (has_room, mut added) = (has_room_for_saved(scene), None);
    scene.change(spot.dimension, &mut |world| {
        let mut rest = body;
        if let Body::Item(stack) = &mut rest {
            world.merge_items(spot.pos, stack)?;
        }
        if rest != Body::Item(ItemStack::EMPTY) {
            let number = if has_room {
                world.add_entity(spot.pos, Saved::of(rest))
            } else {
                Err(EditError::PoolFull)
            };
            added = Some((number?, rest));
        }
        with(world)
    })?;
    let index = added.map(|(number, rest)| admit(scene, slot, spot.pos.local(), number, rest));
    if added.is_none_or(|(_, rest)| rest != body) {
        list_saved(scene, slot, spot.pos.local().column);
    }
    // Items that have all merged go by the id of a stack that took some.
    let (herd, first) = (&scene.state.herd, scene.state.habitats[slot].first);
    let is_taker = |&other: &usize| {
        matches!((herd[other].body(), body), (Body::Item(a), Body::Item(b)) if a.item() == b.item())
            && memo_of(scene, other).0 == spot
    };
    Ok(index.or_else(|| herd.list(first).find(is_taker)))
}

pub(super) fn creature(scene: &Scene<'_, '_, '_>, kind: ItemId) -> Result<Body, EditError> {
    let def: CreatureDef = scene.rules.row(kind.index()).ok_or(EditError::WrongItem)?;
    Ok(Body::Creature { kind, health: def.health })
}

/// Lets `change` at all that is saved of an entity, and takes the entity away if that leaves nothing.
/// A wild one leaves its spawn point for that, which regrows once its creature is gone or has another home.
/// `with` is a part of the same transaction.
pub(super) fn alter<'a>(
    scene: &mut Scene<'_, '_, 'a>,
    index: usize,
    change: &dyn Fn(Saved) -> Option<Saved>,
    with: Change<'_, 'a>,
) -> Result<(), EditError> {
    let (mover, spot) = (scene.state.herd[index], scene.spot(index));
    let (memo, mut number) = if mover.is(Mover::SAVED) { memo_of(scene, index) } else { (spot, 0) };
    let spawn_point = mover.has_home().then(|| Spot { pos: mover.home(spot.pos), ..spot });
    let old = match mover.is(Mover::SAVED) {
        true => Saved::read(&scene.parts.edits.edits_of(memo.key()), memo.pos.local(), number),
        false => Some(Saved {
            home: spawn_point.map_or(Home::None, |it| Home::between(it.key(), spot.key())),
            ..Saved::of(mover.body())
        }),
    };
    let old = old.ok_or(EditError::NoSuchEntity)?;
    let new = change(old);
    let keeps_home = new.is_some_and(|new| new.home == old.home);
    let home = match spawn_point {
        None if !keeps_home => deserted_home(scene, spot, old.home, ItemId(mover.item)),
        _ => spawn_point,
    };
    let regrow = scene.rules.row(mover.item.into()).map_or(0, |def: CreatureDef| def.regrow);
    let vacant = match regrow {
        _ if keeps_home => AWAY,
        0 => NEVER,
        _ => scene.now + u32::from(regrow),
    };
    scene.change(spot.dimension, &mut |world| {
        match new.filter(|_| !mover.is(Mover::SAVED)) {
            Some(new) => number = world.add_entity(memo.pos, new)?,
            None if mover.is(Mover::SAVED) => world.set_entity(memo.pos, number, new)?,
            None => {}
        }
        home.map_or(Ok(()), |home| world.set_memo(home.pos, Memo::VACANT, Some(vacant)))?;
        with(world)
    })?;
    home.and_then(|home| scene.known_slot(home.key())).inspect(|&slot| scene.expect(slot, vacant));
    match new {
        Some(new) => {
            scene.state.herd.set_saved(index, memo.pos.local(), number);
            scene.state.herd[index].set_body(new.body);
        }
        None => scene.state.herd.remove(index, &mut scene.state.habitats),
    }
    Ok(())
}

/// Says whether that has killed the creature.
pub(super) fn wound<'a>(
    scene: &mut Scene<'_, '_, 'a>,
    id: EntityId,
    damage: u8,
    with: Change<'_, 'a>,
) -> Result<bool, EditError> {
    let index = locate(scene, id)?;
    let Body::Creature { kind, health } = scene.state.herd[index].body() else {
        return Err(EditError::NoSuchEntity);
    };
    let (spot, health, mut gains) =
        (scene.spot(index), health.saturating_sub(damage), Gains::default());
    if health == 0 {
        luck(scene).creature(kind, spot.pos, &mut gains);
    }
    let change =
        |old| (health > 0).then_some(Saved { body: Body::Creature { kind, health }, ..old });
    alter(scene, index, &change, &mut |world| {
        gains.hand_over(world, &mut [], spot.pos).and_then(|()| with(world))
    })?;
    if health == 0 {
        list_dropped(scene, spot);
    } else {
        let entity = scene.state.herd.entity(index, &scene.state.habitats, scene.parts.clock_ms);
        let is_hostile =
            scene.rules.row(kind.index()).is_some_and(|def: CreatureDef| def.damage > 0);
        let mover = &mut scene.state.herd[index];
        mover.alarm = ALARM_STEPS;
        if entity.from == entity.to && !is_hostile {
            mover.rest(mover.facing(), scene.parts.clock_ms, 0);
        }
    }
    Ok(health == 0)
}

impl Life<'_> {
    /// How many entities are in the pool.
    pub fn entity_count(&self) -> usize {
        self.state.herd.len
    }

    /// Every entity in the pool, in all dimensions, by ascending [`EntityId::index`].
    pub fn entities(&self, world: &World<'_>) -> impl Iterator<Item = Entity> {
        let (herd, clock_ms) = (&self.state.herd, world.clock_ms());
        (0..herd.end())
            .filter(|&index| herd[index].is_live())
            .map(move |index| herd.entity(index, &self.state.habitats, clock_ms))
    }

    /// The entities in one chunk.
    pub fn entities_in(
        &self,
        world: &World<'_>,
        dimension: DimensionId,
        chunk: crate::ChunkPos,
    ) -> impl Iterator<Item = Entity> {
        let (state, clock_ms, pool) = (&self.state, world.clock_ms(), &world.parts.residency.pool);
        let slot = world
            .dimension(dimension)
            .and_then(|_| pool.slot(crate::chunk_map::ChunkKey::new(dimension, chunk)));
        let habitat = slot
            .filter(|&slot| pool.is_known(slot) && slot < state.habitats.len())
            .map(|slot| &state.habitats[slot]);
        let first = habitat.map_or(super::habitat::NOBODY, |habitat| habitat.first);
        state.herd.list(first).map(move |index| state.herd.entity(index, &state.habitats, clock_ms))
    }

    /// One entity, if it is still in the pool.
    pub fn entity(&self, world: &World<'_>, id: EntityId) -> Option<Entity> {
        Some(self.state.herd.entity(
            self.state.herd.find(id)?,
            &self.state.habitats,
            world.clock_ms(),
        ))
    }

    fn put(
        &mut self,
        world: &mut World<'_>,
        pos: BlockPos,
        body: &dyn Fn(&Scene<'_, '_, '_>) -> Result<Body, EditError>,
    ) -> Result<EntityId, EditError> {
        let spot = Spot { dimension: world.dimension_id(), pos };
        self.act(world, |scene| {
            let index = add(scene, spot, body(scene)?, &mut |_| Ok(()))?;
            Ok(index.map_or(EntityId::default(), |index| scene.state.herd.id(index)))
        })
    }

    /// Makes a creature in the selected viewer's dimension. It is saved from the start.
    pub fn spawn(
        &mut self,
        world: &mut World<'_>,
        pos: BlockPos,
        kind: ItemId,
    ) -> Result<EntityId, EditError> {
        self.put(world, pos, &|scene| creature(scene, kind))
    }

    /// Makes items lie in a block of the selected viewer's dimension. They join those of their kind that
    /// lie there, and then the id is of that stack. A full pool refuses any that cannot.
    pub fn drop_items(
        &mut self,
        world: &mut World<'_>,
        pos: BlockPos,
        stack: ItemStack,
    ) -> Result<EntityId, EditError> {
        self.put(world, pos, &|_| {
            stack.item().map(|_| Body::Item(stack)).ok_or(EditError::WrongItem)
        })
    }

    /// Takes health from a creature, and says whether that has killed it. A dead one leaves its drops.
    pub fn hurt(
        &mut self,
        world: &mut World<'_>,
        id: EntityId,
        damage: u8,
    ) -> Result<bool, EditError> {
        self.act(world, |scene| wound(scene, id, damage, &mut |_| Ok(())))
    }

    /// Takes an entity out of the world, without any drops, and says what it was.
    pub fn remove(&mut self, world: &mut World<'_>, id: EntityId) -> Result<Body, EditError> {
        self.act(world, |scene| {
            let index = locate(scene, id)?;
            let body = scene.state.herd[index].body();
            alter(scene, index, &|_| None, &mut |_| Ok(())).map(|()| body)
        })
    }

    /// Takes an entity to any block of any dimension, as through a portal. It keeps its id if it stays
    /// in the pool. A wild one is saved from now on, even if the move is refused. If it is taken beyond the
    /// chunks next to its spawn point's, another regrows there.
    pub fn teleport(
        &mut self,
        world: &mut World<'_>,
        id: EntityId,
        dimension: DimensionId,
        pos: BlockPos,
    ) -> Result<(), EditError> {
        self.act(world, |scene| {
            let to = Spot { dimension, pos };
            if !scene.parts.dimensions.has(dimension) {
                return Err(EditError::NoSuchDimension);
            }
            let (slot, index) = (scene.awake_slot(to.key()), locate(scene, id)?);
            alter(scene, index, &Some, &mut |_| Ok(()))?;
            let (from, mut number) = memo_of(scene, index);
            let resettle = |old: Saved| {
                let is_far = old.home.moved(from.key(), to.key()) == Home::Far;
                Some(if is_far { Saved { home: Home::None, ..old } } else { old })
            };
            alter(scene, index, &resettle, &mut |world| move_saved(world, from, &mut number, to))?;
            let state = &mut *scene.state;
            let Some(slot) = slot else {
                state.herd.remove(index, &mut state.habitats);
                return Ok(());
            };
            state.herd.set_saved(index, pos.local(), number);
            state.herd.move_to_chunk(index, slot, &mut state.habitats);
            let mover = &mut state.herd[index];
            mover.head_for(pos.local());
            mover.rest(mover.facing(), scene.parts.clock_ms, 0);
            mover.set(Mover::SHAKEN, true);
            mover.path = 0;
            Ok(())
        })
    }

    /// The game's own bytes of an entity. They begin as zeros.
    pub fn entity_data(&self, world: &World<'_>, id: EntityId) -> Option<[u8; ENTITY_DATA_BYTES]> {
        let mover = self.state.herd[self.state.herd.find(id)?];
        let ([column, y, number], key) = (mover.anchor, self.state.habitats[mover.slot()].key);
        let at = crate::LocalColumn::from_index(column).at(y);
        let saved = || Some(Saved::read(&world.parts.edits.edits_of(key), at, number)?.data);
        let data = if mover.is(Mover::SAVED) { saved()? } else { [0; 2] };
        Some(bytemuck::cast(data.map(u32::to_le_bytes)))
    }

    /// Keeps bytes of the game's with an entity, at an edit for each half that is not all zeros. A wild
    /// one is saved from now on, and items with data merge with no others.
    pub fn set_entity_data(
        &mut self,
        world: &mut World<'_>,
        id: EntityId,
        data: [u8; ENTITY_DATA_BYTES],
    ) -> Result<(), EditError> {
        let data = bytemuck::cast::<_, [[u8; 4]; 2]>(data).map(u32::from_le_bytes);
        self.act(world, |scene| {
            let index = locate(scene, id)?;
            alter(scene, index, &|old| Some(Saved { data, ..old }), &mut |_| Ok(()))
        })
    }
}
