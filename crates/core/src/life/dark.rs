//! Creatures that appear in the dark: at night, and under a roof of any kind, where no lamp is near.

use super::entity::Body;
use super::herd::Mover;
use super::minds::nearest;
use super::scene::{FIND_UNITS, Scene, Spot};
use super::sky::Sky;
use super::spawn_points::has_room_for_wild;
use super::survivor::Survivor;
use super::traits::Traits;
use crate::blueprint::CreatureDef;
use crate::edits::{Edit, Section};
use crate::light::Light;
use crate::{Block, LocalColumn};

/// They appear at least so far from everyone, and at most so far from someone.
const NEAREST_BLOCKS: u32 = 10;
const FARTHEST_BLOCKS: u32 = 18;
/// They appear within so many blocks above or below that survivor.
const HEIGHT_BLOCKS: u8 = 6;

/// Tries one place near a survivor.
#[inline(never)]
pub(super) fn lurk(
    scene: &mut Scene<'_, '_, '_>,
    survivors: &[Survivor],
    index: usize,
) -> Option<()> {
    let (prey, luck) = (survivors[index].spot(), scene.roll(!index));
    let most = usize::from(scene.state.config.monsters)
        * survivors.iter().filter(|it| it.is_prey()).count();
    let rows = scene.rules.table::<CreatureDef>().iter();
    if scene.state.herd.dark_born >= most || !has_room_for_wild(scene) {
        return None;
    }
    scene.budget.spend(10 * FIND_UNITS);
    let mut ticket = (luck >> 16).checked_rem(rows.clone().map(|row| u32::from(row.dark)).sum())?;
    let def = rows
        .into_iter()
        .find(|row| ticket.checked_sub(row.dark.into()).map(|left| ticket = left).is_none())?;
    let along = |bits: u32| {
        (((bits & 0xff) * (2 * FARTHEST_BLOCKS + 1)) >> 8) as i32 - FARTHEST_BLOCKS as i32
    };
    let column = prey.offset([along(luck), 0, along(luck >> 8)])?;
    nearest(column, NEAREST_BLOCKS - 1, survivors, |_| true).is_none().then_some(())?;
    let (slot, spot) = (scene.awake_slot(column.key())?, dark_floor(scene, column, def.height)?);
    if !is_lit(scene, spot) {
        let mover = Mover::new(
            Body::Creature { kind: def.name, health: def.health },
            Mover::DARK_BORN,
            [0; 3],
        );
        scene.state.herd.insert(mover, slot, spot.pos.local(), &mut scene.state.habitats);
    }
    Some(())
}

/// The highest block near this one's height that can be stood in, if the sun does not reach it.
fn dark_floor(scene: &mut Scene<'_, '_, '_>, near: Spot, height: u8) -> Option<Spot> {
    let (traits, chunk) = (scene.state.traits, scene.view(near.key())?.chunk);
    let (ground, is_built) = (chunk.column(near.pos.local().column).height(), chunk.has_pieces());
    // Towns and dungeons have lamps and creatures of their own.
    if chunk.has_town() {
        return None;
    }
    let bottom = near.pos.y().saturating_sub(HEIGHT_BLOCKS + 1);
    let blocks =
        &mut [Block::AIR; 256][..scene.height(near.dimension).checked_sub(bottom.into())?];
    scene.read(near.at(bottom), blocks)?;
    let feet = 1 + blocks
        .windows(1 + usize::from(height))
        .take(2 * usize::from(HEIGHT_BLOCKS) + 1)
        .rposition(|window| {
            let floor = traits.of(window[0]);
            floor.has(Traits::OPAQUE)
                && !floor.has(Traits::HURTS)
                && window[1..].iter().all(|&block| block == Block::AIR)
        })?;
    let (y, is_covered) = (
        bottom + feet as u8,
        blocks[feet..].iter().any(|&block| traits.of(block).has(Traits::OPAQUE)),
    );
    let is_night = Sky::at(scene.parts.clock_ms, scene.state.tuning.day_seconds).is_night();
    let is_dark = if y < ground { !is_built && (is_covered || is_night) } else { is_night };
    is_dark.then(|| near.at(y))
}

/// Whether the light of a lamp that was placed would reach a block if no wall were in its way.
fn is_lit(scene: &mut Scene<'_, '_, '_>, spot: Spot) -> bool {
    let (traits, mut runs) = (scene.state.traits, 0);
    let keys = (0..9).filter_map(|near| spot.key().around(near));
    let is_lit = keys.into_iter().any(|key| {
        let edits = scene.parts.edits.edits_of(key);
        let mut lamps =
            edits.within(Section::Runs.keys()).filter_map(Edit::run).inspect(|_| runs += 1);
        lamps.any(|run| {
            let light = traits.of(run.block).light().min(Light::FULL);
            let rise =
                run.first.saturating_sub(spot.pos.y()).max(spot.pos.y().saturating_sub(run.last));
            let lamp = || Spot::of(key, LocalColumn::from_index(run.column));
            rise < light
                && lamp()
                    .is_some_and(|lamp| super::steps::steps(lamp, spot) < u32::from(light - rise))
        })
    });
    scene.budget.spend(9 * FIND_UNITS + runs);
    is_lit
}
