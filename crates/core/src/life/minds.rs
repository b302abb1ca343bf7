//! What an entity does when its step has ended.

use super::entity::Body;
use super::herd::Mover;
use super::memos::Saved;
use super::path::{Pathfinder, is_within_reach};
use super::scene::{FIND_UNITS, Scene, Spot};
use super::sky::Sky;
use super::steps::{LEASH_BLOCKS, begin_step, footing, memo_of, slip, spread};
use super::survivor::Survivor;
use crate::Face;
use crate::blueprint::{CreatureDef, Temper};

/// What deciding costs, beside its reads.
const THINK_UNITS: u32 = 30;
const ATTACK_MS: u32 = 1000;
/// A creature that has found no way tries again after so long, and one that is blocked after so long.
const SEARCH_MS: u32 = 1500;
const BLOCKED_MS: u32 = 200;
/// A creature takes no notice of anyone who is more blocks above or below it.
const SIGHT_HEIGHT: u8 = 4;
/// A wild creature strolls no farther from its home.
const STROLL_BLOCKS: u32 = 8;
/// One that came from the dark goes when nobody is nearer.
const FORGOTTEN_BLOCKS: u32 = 40;

/// The nearest survivor of some within so many blocks, with the blocks to there.
pub(super) fn nearest(
    spot: Spot,
    within: u32,
    survivors: &[Survivor],
    counts: impl Fn(&Survivor) -> bool,
) -> Option<(usize, u32)> {
    let others =
        survivors.iter().enumerate().filter(|(_, it)| it.is_within(within, spot) && counts(it));
    others.map(|(index, it)| (index, spread(spot, it.spot()))).min_by_key(|&(_, blocks)| blocks)
}

fn rest(scene: &mut Scene<'_, '_, '_>, index: usize, facing: Face, duration_ms: u32) {
    scene.state.herd[index].rest(facing, scene.parts.clock_ms, duration_ms);
}

/// The way from one place to another, and the next best.
fn ways(from: Spot, to: Spot) -> [Face; 2] {
    let (dx, dz) =
        (to.pos.x().saturating_sub(from.pos.x()), to.pos.z().saturating_sub(from.pos.z()));
    let across = if dx < 0 { Face::West } else { Face::East };
    let along = if dz < 0 { Face::North } else { Face::South };
    if dx.unsigned_abs() >= dz.unsigned_abs() { [across, along] } else { [along, across] }
}

pub(super) fn think(
    scene: &mut Scene<'_, '_, '_>,
    pathfinder: &mut Pathfinder<'_>,
    survivors: &mut [Survivor],
    index: usize,
) {
    let (mover, spot) = (scene.state.herd[index], scene.spot(index));
    scene.budget.spend(THINK_UNITS + survivors.len() as u32);
    scene.state.herd[index].alarm = mover.alarm.saturating_sub(1);
    if mover.is(Mover::SHAKEN) {
        if let Some(to) = slip(scene, spot, !mover.is(Mover::CREATURE)) {
            // Gravity takes about 270 ms for the first block.
            let duration_ms = (72_900 * u32::from(to.pos.y().abs_diff(spot.pos.y()))).isqrt();
            scene.state.herd[index].path = 0;
            if begin_step(scene, index, to, mover.facing(), duration_ms).is_some() {
                return;
            }
        }
        scene.state.herd[index].set(Mover::SHAKEN, false);
    }
    match mover.body() {
        Body::Item(_) if mover.alarm > 0 => {
            scene.state.herd[index].set(Mover::SHAKEN, true);
            rest(scene, index, mover.facing(), ATTACK_MS);
        }
        Body::Item(_) => {
            rest(scene, index, mover.facing(), 0);
            merge(scene, index);
        }
        Body::Creature { .. }
            if mover.is(Mover::DARK_BORN) && has_to_go(scene, spot, survivors) =>
        {
            scene.dismiss(index)
        }
        Body::Creature { kind, .. } => {
            let acted = scene
                .rules
                .row(kind.index())
                .and_then(|def| act(scene, pathfinder, survivors, index, def));
            if acted.is_none() && scene.state.herd[index].is_live() {
                scene.state.herd[index].path = 0;
                rest(scene, index, mover.facing(), BLOCKED_MS);
            }
        }
    }
}

/// Whether a creature of the dark is under the sun, or far from everyone.
fn has_to_go(scene: &Scene<'_, '_, '_>, spot: Spot, survivors: &[Survivor]) -> bool {
    let is_out = |view: crate::ChunkView<'_>| {
        spot.pos.y() >= view.chunk.column(spot.pos.local().column).height()
    };
    nearest(spot, FORGOTTEN_BLOCKS, survivors, |_| true).is_none()
        || !Sky::at(scene.parts.clock_ms, scene.state.tuning.day_seconds).is_night()
            && scene.view(spot.key()).is_some_and(is_out)
}

/// Gives `None` if what it wanted was not possible.
fn act(
    scene: &mut Scene<'_, '_, '_>,
    pathfinder: &mut Pathfinder<'_>,
    survivors: &mut [Survivor],
    index: usize,
    def: CreatureDef,
) -> Option<()> {
    let (mover, spot, luck) = (scene.state.herd[index], scene.spot(index), scene.roll(index));
    let sight = if mover.alarm > 0 { LEASH_BLOCKS } else { def.sight.into() };
    let is_seen =
        |it: &Survivor| it.is_prey() && it.block().y().abs_diff(spot.pos.y()) <= SIGHT_HEIGHT;
    let seen = (sight > 0).then(|| nearest(spot, sight, survivors, is_seen)).flatten();
    let hurry_ms = 100_000 / u32::from(def.speed);
    let Some(other) = seen.map(|(other, _)| &mut survivors[other]) else {
        return stroll(scene, index, def, luck, 2 * hurry_ms);
    };
    let towards = ways(spot, other.spot());
    if def.temper != Temper::Hostile {
        return walk(scene, index, def, towards[usize::from(luck % 3 == 0)].opposite(), hurry_ms);
    } else if is_within_reach(spot, other.spot()) {
        other.take_blow(def.damage);
        scene.state.herd[index].path = 0;
        rest(scene, index, towards[0], ATTACK_MS);
    } else if mover.path > 1 {
        scene.state.herd[index].path >>= 2;
        walk(scene, index, def, Face::HORIZONTAL[usize::from(mover.path & 3)], hurry_ms)?;
    } else if pathfinder.is_busy() {
        return None;
    } else {
        rest(scene, index, towards[0], SEARCH_MS);
        pathfinder.begin(scene.state.herd.id(index), def.height, spot, other.spot());
        scene.budget.spend(4 * FIND_UNITS);
    }
    Some(())
}

fn walk(
    scene: &mut Scene<'_, '_, '_>,
    index: usize,
    def: CreatureDef,
    way: Face,
    duration_ms: u32,
) -> Option<()> {
    let from = scene.spot(index);
    let to = footing(scene, from.offset(way.normal())?, def.height)?;
    let is_in_town = |spot: Spot| scene.view(spot.key()).is_some_and(|view| view.chunk.has_town());
    let leaves_town = def.temper == Temper::Townsfolk
        && to.key() != from.key()
        && is_in_town(from)
        && !is_in_town(to);
    if leaves_town { None } else { begin_step(scene, index, to, way, duration_ms) }
}

fn stroll(
    scene: &mut Scene<'_, '_, '_>,
    index: usize,
    def: CreatureDef,
    luck: u32,
    step_ms: u32,
) -> Option<()> {
    let (mover, spot) = (scene.state.herd[index], scene.spot(index));
    let (home, any_way) =
        (Spot { pos: mover.home(spot.pos), ..spot }, Face::HORIZONTAL[(luck >> 8) as usize % 4]);
    scene.state.herd[index].path = 0;
    let way = match luck % 8 {
        0..3 => {
            rest(scene, index, mover.facing(), 800 + (luck >> 21));
            return Some(());
        }
        _ if mover.has_home() && spread(spot, home) >= STROLL_BLOCKS => {
            ways(spot, home)[usize::from(luck & 8 != 0)]
        }
        3..6 => mover.facing(),
        _ => any_way,
    };
    walk(scene, index, def, way, step_ms).or_else(|| {
        // It turns away from what is in front of it.
        scene.state.herd[index].is_live().then(|| rest(scene, index, any_way, 4 * BLOCKED_MS))
    })
}

/// Moves items that have come to rest onto a stack beside them, if all fit.
fn merge(scene: &mut Scene<'_, '_, '_>, index: usize) -> Option<()> {
    let (herd, own) = (&scene.state.herd, scene.state.herd[index]);
    let (spot, catalog) = (scene.spot(index), &scene.parts.dimensions.first.palette.catalog);
    let limit = catalog.unnamed_item(crate::item::ItemId(own.item)).map_or(0, |item| item.stack);
    let other = herd.list(scene.state.habitats[own.slot()].first).find(|&other| {
        let it = &herd[other];
        (it.item, it.at().y) == (own.item, own.at().y)
            && other != index
            && !it.is(Mover::CREATURE | Mover::SHAKEN)
            && it.amount.checked_add(own.amount).is_some_and(|sum| sum <= limit)
            && spread(spot, scene.spot(other)) <= 1
    })?;
    let ((from, number), (to, other_number)) = (memo_of(scene, index), memo_of(scene, other));
    let merged = scene.change(spot.dimension, &mut |world| {
        let Saved { body: Body::Item(mut stack), data: [0, 0], .. } =
            world.saved_entity(from.pos, number)?
        else {
            return Err(crate::EditError::Occupied);
        };
        world.set_entity(from.pos, number, None)?;
        world.top_up(to.pos, other_number, &mut stack)?;
        if stack.is_empty() { Ok(()) } else { Err(crate::EditError::Occupied) }
    });
    merged.ok()?;
    scene.state.herd[other].amount += own.amount;
    scene.state.herd.remove(index, &mut scene.state.habitats);
    Some(())
}
