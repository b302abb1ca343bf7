//! Filling the pool: from a column's memos, and from the places where the seed has put a creature.

use super::entity::Body;
use super::habitat::Habitat;
use super::herd::Mover;
use super::home::Home;
use super::memos::{AWAY, Saved, memo};
use super::scene::{FIND_UNITS, READ_UNITS, Scene, Spot};
use crate::blueprint::{CreatureDef, Rules, Shape};
use crate::catalog::Kind;
use crate::edits::{Memo, Section};
use crate::item::ItemId;
use crate::{ChunkView, Feature, LocalColumn, LocalPos};

/// The most spawn points that count in one column.
const MOST_POINTS: usize = 4;
/// The columns that are listed in one step, if they hold nothing.
const QUIET_COLUMNS: usize = 16;

type Points = heapless::Vec<(u8, CreatureDef), MOST_POINTS>;

/// The spawn points of a column, each with its y, and what it has cost to find them.
fn points(view: &ChunkView<'_>, rules: Rules<'_>, at: LocalColumn) -> (Points, u32) {
    let (column, palette) = (view.chunk.column(at), view.palette);
    let (mut points, mut units) = (Points::new(), 1);
    let mut add = |y: u8, name: &str| {
        let is_named =
            |row: &CreatureDef| palette.catalog.name(Kind::Item, row.name.index()) == Some(name);
        let row = rules
            .table()
            .iter()
            .find(is_named)
            .filter(|_| usize::from(y) < palette.height().blocks());
        points.extend(row.map(|row| (y, row)).filter(|_| !points.is_full()));
        units += READ_UNITS;
    };
    if let Some(Feature::Resource(row)) = column.feature() {
        let resources = palette.terrain().resources();
        let is_spawn =
            resources.unnamed().get(row.into()).is_some_and(|it| it.shape == Shape::Spawn);
        if is_spawn
            && !view.is_cleared(at)
            && let Some(resource) = resources.get(row.into())
        {
            add(column.height(), resource.name);
        }
    }
    let is_built =
        view.chunk.has_pieces() && palette.blocks.each_creature_in(view.chunk, at, &mut add);
    let looked = u32::from(column.feature().is_some()) + u32::from(view.chunk.has_pieces());
    (points, units + looked * FIND_UNITS + if is_built { READ_UNITS } else { 0 })
}

/// Lists a few of the columns that a chunk still has to.
pub(super) fn list_some(scene: &mut Scene<'_, '_, '_>, slot: usize) {
    let start = scene.budget.spent_units();
    for _ in 0..QUIET_COLUMNS {
        let Some(at) = scene.state.habitats[slot].unlisted.take_first() else { return };
        list_saved(scene, slot, at);
        list_wild(scene, slot, at);
        let is_crowded_out = scene.state.habitats[slot].unlisted.contains(at);
        if is_crowded_out {
            // The rest of the chunk has its turn first, since a wild creature may give way to it.
            list_saved_after(scene, slot, at);
        }
        if is_crowded_out || scene.budget.spent_units() - start > 2 * READ_UNITS {
            return;
        }
    }
}

fn list_saved_after(scene: &mut Scene<'_, '_, '_>, slot: usize, mut at: LocalColumn) {
    loop {
        let edits = scene.parts.edits.edits_of(scene.state.habitats[slot].key);
        let keys = Section::Life.column_keys(at).end..Section::Life.keys().end;
        let next = edits.within(keys).next().and_then(Memo::of);
        match next.filter(|_| has_room_for_saved(scene)) {
            Some(memo) => at = memo.at.column,
            None => return,
        }
        list_saved(scene, slot, at);
    }
}

fn crowd_out(scene: &mut Scene<'_, '_, '_>, slot: usize, at: LocalColumn) {
    scene.state.habitats[slot].unlisted.set(at, true);
    scene.state.habitats[slot].set(Habitat::CROWDED_OUT, true);
}

pub(super) fn has_room_for_saved(scene: &Scene<'_, '_, '_>) -> bool {
    !scene.state.herd.is_full() || scene.state.herd.wild > 0
}

pub(super) fn has_room_for_wild(scene: &Scene<'_, '_, '_>) -> bool {
    !scene.state.herd.is_full() && scene.state.herd.wild < scene.state.config.wild.into()
}

/// Puts a saved entity into the pool, in place of a wild one if need be.
pub(super) fn admit(
    scene: &mut Scene<'_, '_, '_>,
    slot: usize,
    at: LocalPos,
    number: u8,
    body: Body,
) -> usize {
    debug_assert!(has_room_for_saved(scene));
    let herd = &scene.state.herd;
    if herd.is_full()
        && let Some(wild) = (0..herd.end()).rfind(|&index| !herd[index].is(Mover::SAVED))
    {
        scene.dismiss(wild);
    }
    let mover = Mover::new(body, Mover::SAVED, [at.column.index() as u8, at.y, number]);
    scene.state.herd.insert(mover, slot, at, &mut scene.state.habitats)
}

/// Makes the pool agree with a column's memos.
pub(super) fn list_saved(scene: &mut Scene<'_, '_, '_>, slot: usize, at: LocalColumn) {
    let (key, mut keys) = (scene.state.habitats[slot].key, Section::Life.column_keys(at));
    loop {
        let edits = scene.parts.edits.edits_of(key);
        scene.budget.spend(if edits.is_empty() { 1 } else { FIND_UNITS });
        let Some(edit) = edits.within(keys.clone()).next() else { return };
        keys.start = edit.key + 1;
        let Some((Memo { at, .. }, number)) =
            Memo::of(edit).and_then(|it| Some((it, Saved::number_of(it)?)))
        else {
            continue;
        };
        let Some(Saved { body, .. }) = Saved::read(&edits, at, number) else { continue };
        let (herd, anchor) = (&scene.state.herd, [at.column.index() as u8, at.y, number]);
        let is_it = |&index: &usize| herd[index].is(Mover::SAVED) && herd[index].anchor == anchor;
        let listed = herd.list(scene.state.habitats[slot].first).find(is_it);
        match (listed, body) {
            (Some(index), _) => scene.state.herd[index].set_body(body),
            // A kind that an update has removed waits in the save for its return.
            (_, Body::Creature { kind, .. })
                if scene.rules.row::<CreatureDef>(kind.index()).is_none() => {}
            _ if has_room_for_saved(scene) => _ = admit(scene, slot, at, number, body),
            _ => crowd_out(scene, slot, at.column),
        }
    }
}

/// Lists the items that a change has left in a column.
pub(super) fn list_dropped(scene: &mut Scene<'_, '_, '_>, spot: Spot) {
    if let Some(slot) = scene.awake_slot(spot.key()) {
        list_saved(scene, slot, spot.pos.local().column);
    }
}

fn list_wild(scene: &mut Scene<'_, '_, '_>, slot: usize, at: LocalColumn) {
    let key = scene.state.habitats[slot].key;
    let Some((view, column)) = scene.view(key).zip(Spot::of(key, at)) else { return };
    let (mut points, units) = points(&view, scene.rules, at);
    points.retain(|&(y, _)| memo(&view.edits, at.at(y), Memo::VACANT).is_none());
    scene.budget.spend(units);
    for (y, CreatureDef { name, health, .. }) in points {
        let anchor = Mover::anchor_of(column.at(y).pos);
        let (herd, habitats) = (&scene.state.herd, &scene.state.habitats);
        // No wild creature strays farther than a chunk from its home.
        let near = (0..9).filter_map(|near| scene.known_slot(key.around(near)?));
        let mut others = near.flat_map(|slot| herd.list(habitats[slot].first));
        let is_about = others.any(|index| herd[index].has_home() && herd[index].anchor == anchor);
        drop(others);
        scene.budget.spend(READ_UNITS);
        if !is_about && has_room_for_wild(scene) {
            let mover = Mover::new(Body::Creature { kind: name, health }, 0, anchor);
            scene.state.herd.insert(mover, slot, at.at(y), &mut scene.state.habitats);
        } else if !is_about {
            crowd_out(scene, slot, at);
        }
    }
}

/// The nearest spawn point of this kind whose creature lives elsewhere.
pub(super) fn deserted_home(
    scene: &Scene<'_, '_, '_>,
    near: Spot,
    home: Home,
    kind: ItemId,
) -> Option<Spot> {
    let keys = home.chunks(near.key());
    let mut best: Option<(u32, Spot)> = None;
    for (key, view) in keys.filter_map(|key| Some((key, scene.view(key)?))) {
        for Memo { at, part, value } in view.edits.within(Section::Life.keys()).filter_map(Memo::of)
        {
            let is_own = |&(y, row): &(u8, CreatureDef)| y == at.y && row.name == kind;
            if (part, value) == (Memo::VACANT, AWAY)
                && points(&view, scene.rules, at.column).0.iter().any(is_own)
                && let Some(home) = Spot::of(key, at.column).map(|home| home.at(at.y))
            {
                let distance =
                    home.pos.x().abs_diff(near.pos.x()) + home.pos.z().abs_diff(near.pos.z());
                best = best.filter(|best| best.0 <= distance).or(Some((distance, home)));
            }
        }
    }
    best.map(|(_, home)| home)
}
