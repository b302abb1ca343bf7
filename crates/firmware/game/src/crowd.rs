//! Shows creatures and dropped items, and knows which creature the player could strike.

use crate::art;
use crate::goods::Goods;
use crate::player::Player;
use crate::sprites::Sprites;
use crate::status::{self, Field};
use crate::survival::Survival;
use crate::view::View;
use terrella::life::{Body, Entity, EntityId};
use terrella::{Face, World};

/// A creature that a blow would hit.
#[derive(Clone, Copy)]
pub struct Quarry {
    pub id: EntityId,
    /// The upper left pixel of its picture.
    pub at: [i32; 2],
}

/// The 16ths of its step that an entity has yet to go.
fn to_go(entity: &Entity, clock_ms: u32) -> i32 {
    let (elapsed_ms, duration_ms) =
        (clock_ms.wrapping_sub(entity.started_ms as u32), entity.duration_ms.into());
    if elapsed_ms >= duration_ms { 0 } else { 16 - (16 * elapsed_ms / duration_ms) as i32 }
}

/// Adds all that can be seen. Returns the nearest creature in front of the player, if it is within reach.
#[inline(never)]
pub fn add_sprites(
    (world, survival): (&World, &Survival),
    (view, player): (&View, &Player),
    goods: &Goods,
    sprites: &mut Sprites,
) -> Option<Quarry> {
    let (origin, clock_ms) = (player.origin(), world.clock_ms() as u32);
    let (mut creatures, mut shown, mut nearest, mut quarry) = (0, 0, u32::MAX, (u32::MAX, None));
    survival.each_entity(world, &mut |entity: Entity| {
        let Entity { from, to, .. } = entity;
        creatures += u32::from(matches!(entity.body, Body::Creature { .. }));
        if !view.shows(to.x(), to.y(), to.z()) {
            return;
        }
        let way = [to.x() - from.x(), to.z() - from.z()];
        let to_go = if way == [0, 0] { 0 } else { to_go(&entity, clock_ms) };
        let dx = 16 * (to.x() - player.pos.x()) - way[0] * to_go;
        let dz = 16 * (to.z() - player.pos.z()) - way[1] * to_go;
        let at = [origin[0] + dx, origin[1] + dz - 2];
        let kind = match entity.body {
            Body::Creature { kind, .. } => kind,
            Body::Item(stack) => {
                let bob = ((clock_ms >> 9) + u32::from(entity.id.index)) as i32 & 1;
                let picture = art::ICONS[goods.of(stack).icon as usize];
                return sprites.add_square(picture, [at[0], at[1] + bob], false);
            }
        };
        let Some(creature) = goods.item(kind).creature else { return };
        let picture = art::CREATURES[creature as usize][usize::from(to_go & 4 != 0)];
        sprites.add_square(picture, at, matches!(entity.facing, Face::East | Face::North));
        shown += 1;
        let distance = dx.unsigned_abs() + dz.unsigned_abs();
        if distance < nearest {
            nearest = distance;
            status::set(Field::NearestX, to.x() as u32);
            status::set(Field::NearestZ, to.z() as u32);
        }
        // A blow sweeps the marked tile and what touches it.
        let miss = (dx - 14 * player.facing[0]).unsigned_abs()
            + (dz - 14 * player.facing[1]).unsigned_abs();
        if miss <= 18 && distance < quarry.0 {
            quarry = (distance, Some(Quarry { id: entity.id, at }));
        }
    });
    status::set(Field::Creatures, creatures);
    status::set(Field::ShownCreatures, shown);
    quarry.1
}
