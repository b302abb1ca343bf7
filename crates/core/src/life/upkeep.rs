//! Checking an edited column: what falls, what has lost its hold, and where a liquid gets out.
//!
//! It asks only how the blocks differ from the generated ones. So it does the same after an edit as
//! after a power cut that came between the edit and what follows from it.

use super::drops::{Gains, Luck, Tree};
use super::habitat::Habitat;
use super::memos::memo;
use super::scene::{FIND_UNITS, READ_UNITS, Scene, Spot};
use super::springs::Cut;
use super::traits::Traits;
use super::{furnace, growth, spawn_points, timers};
use crate::area::Area;
use crate::blueprint::Behaviour;
use crate::edits::{Edit, Layer, Memo, Run, Section};
use crate::event::{Notice, Subject};
use crate::{Block, Face, LocalColumn};

/// The columns that are checked in one step, if none is edited.
const QUIET_COLUMNS: usize = 8;

/// A column's steps after the first: itself, each of its sides, and its memos.
const OWN_STEP: u8 = 1;
const FIRST_SIDE_STEP: u8 = 2;
const LAST_STEP: u8 = FIRST_SIDE_STEP + Face::HORIZONTAL.len() as u8;

pub(super) fn luck<'a>(scene: &Scene<'_, '_, 'a>) -> Luck<'a> {
    Luck { rules: scene.rules, key: scene.state.dice.layer(scene.parts.clock_ms as i32) }
}

/// Takes one step of checking a chunk. A change that it makes wakes its column again.
pub(super) fn check_next(scene: &mut Scene<'_, '_, '_>, slot: usize) {
    let Habitat { key, checked_column, check_step, .. } = scene.state.habitats[slot];
    let at = LocalColumn::from_index(checked_column);
    let Some(column) = Spot::of(key, at).filter(|_| check_step > 0) else {
        return begin(scene, slot);
    };
    let next_step = match check_step {
        OWN_STEP => {
            if check_own(scene, slot, column) {
                FIRST_SIDE_STEP
            } else {
                LAST_STEP
            }
        }
        LAST_STEP => {
            finish(scene, slot, at);
            timers::tend(scene, slot, at);
            0
        }
        side => {
            check_side(scene, slot, column, Face::HORIZONTAL[usize::from(side - FIRST_SIDE_STEP)]);
            side + 1
        }
    };
    scene.state.habitats[slot].check_step = next_step;
}

fn begin(scene: &mut Scene<'_, '_, '_>, slot: usize) {
    scene.state.habitats[slot].check_step = 0;
    for _ in 0..QUIET_COLUMNS {
        let habitat = &mut scene.state.habitats[slot];
        let Some(at) = habitat.unchecked.take_first() else { return };
        let edits = scene.parts.edits.edits_of(habitat.key);
        let sections = [Section::Runs, Section::Contents, Section::Life];
        scene.budget.spend(3 * FIND_UNITS);
        if sections
            .into_iter()
            .any(|section| edits.within(section.column_keys(at)).next().is_some())
        {
            (habitat.checked_column, habitat.check_step) = (at.index() as u8, OWN_STEP);
            return;
        }
        finish(scene, slot, at);
        scene.show(slot, Layer::Growth, at, &[]);
    }
}

fn finish(scene: &mut Scene<'_, '_, '_>, slot: usize, at: LocalColumn) {
    let habitat = &mut scene.state.habitats[slot];
    let (key, has_sprung) = (habitat.key, habitat.is(Habitat::HAS_SPRUNG));
    habitat.set(Habitat::HAS_SPRUNG, false);
    if scene.state.habitats.set_spring(slot, at, has_sprung) {
        scene.stir_around(key, Area::of(at));
    }
}

/// Says whether its sides have to be checked too.
#[inline(never)]
fn check_own(scene: &mut Scene<'_, '_, '_>, slot: usize, column: Spot) -> bool {
    if scene.is_authority && serve_runs(scene, slot, column).is_some() {
        return false;
    }
    let (traits, at) = (scene.state.traits, column.pos.local().column);
    let edits = scene.parts.edits.edits_of(column.key());
    let is_open = edits
        .runs(at)
        .any(|run| !traits.is_solid(run.block) || traits.support_side(run.block).is_some());
    let may_fall = edits.runs(at).any(|run| traits.of(run.block).is(Behaviour::Falls));
    let cut = &mut Cut::new(column);
    if !(is_open || may_fall) || !cut.read(scene) {
        return false;
    }
    cut.each_spring(traits, &mut |_| scene.state.habitats[slot].set(Habitat::HAS_SPRUNG, true));
    for y in cut.ys.clone().skip(1).filter(|&y| cut.is_changed(y) || cut.is_changed(y - 1)) {
        let (block, under, spot) = (cut.own[y], cut.own[y - 1], column.at(y as u8));
        if !scene.is_authority {
            break;
        } else if traits.of(block).is(Behaviour::Falls) && traits.gives_way(under) {
            fall(scene, slot, spot, block);
            break;
        } else if traits.support_side(block) == Some(Face::Down)
            && !traits.holds(under, block, Face::Down)
        {
            knock_off(scene, slot, spot);
            break;
        }
    }
    is_open
}

/// Serves what needs no look at the terrain. It gives `Some` after a change that wakes the column.
#[inline(never)]
fn serve_runs(scene: &mut Scene<'_, '_, '_>, slot: usize, column: Spot) -> Option<()> {
    let (traits, at, luck) = (scene.state.traits, column.pos.local().column, luck(scene));
    let view = scene.view(column.key())?;
    let is_edited = view.edits.runs(at).next().is_some();
    let tree = is_edited.then(|| Tree::at(&view, traits, column.pos.column())).flatten();
    scene.budget.spend(2 * FIND_UNITS + if tree.is_some() { 3 * READ_UNITS } else { 0 });
    if let Some(tree) = tree.filter(|tree| tree.left < tree.blocks) {
        let foot = column.at(tree.foot);
        return break_up(scene, slot, foot, &mut |world| tree.fell(world, luck, foot.pos.column()));
    }
    let mut from = Some(0);
    while let Some(y) = from {
        let edits = scene.parts.edits.edits_of(column.key());
        let run = edits.within(Edit::run_keys(at, y..=u8::MAX)).next().and_then(Edit::run);
        let Some(run @ Run { first, last, block, .. }) = run else { break };
        let spot = column.at(first);
        from = last.checked_add(1);
        scene.budget.spend(2 * FIND_UNITS);
        if traits.of(block).has(Traits::CROP)
            && memo(&edits, spot.pos.local(), Memo::PLANTED).is_none()
        {
            let (planted, notice) = (
                scene.now / Memo::PLANTED_SECONDS,
                Notice::new(Subject::Blocks, Area::of(at), first..=first),
            );
            if scene.try_change(slot, &mut |world| {
                world.announce_memo(spot.pos, Memo::PLANTED, Some(planted), notice)
            }) {
                return Some(());
            }
        } else if growth::is_grown_leaves(scene.rules, block)
            && !growth::has_trunk(scene, column, run)
        {
            return break_up(scene, slot, spot, &mut |world| {
                let mut gains = Gains::default();
                luck.block(world, block.id(), spot.pos, 1, &mut gains);
                world.put_span(spot.pos.column(), first..=last, Block::AIR).map(|()| gains)
            });
        }
    }
    light_furnaces(scene, slot, column);
    None
}

fn light_furnaces(scene: &mut Scene<'_, '_, '_>, slot: usize, column: Spot) -> Option<()> {
    let mut from = 0;
    loop {
        let view = scene.view(column.key())?;
        let keys = Edit::content_keys(column.pos.local().column, from..=u8::MAX);
        let spot = column.at((view.edits.within(keys).next()?.key >> 8) as u8);
        let is_cold = memo(&view.edits, spot.pos.local(), Memo::SMELTING).is_none();
        if is_cold && scene.state.traits.of(view.block(spot.pos.local())).is(Behaviour::Furnace) {
            furnace::tend(scene, slot, spot);
        }
        scene.budget.spend(READ_UNITS);
        from = spot.pos.y().checked_add(1)?;
    }
}

#[inline(never)]
fn check_side(scene: &mut Scene<'_, '_, '_>, slot: usize, column: Spot, side: Face) -> Option<()> {
    let (cut, near, traits) = (&mut Cut::new(column), &mut [Block::AIR; _], scene.state.traits);
    let beside = cut.read(scene).then(|| cut.read_beside(scene, side, near))??;
    cut.each_spring_beside(traits, (beside, near), &mut |_| {
        scene.state.habitats[slot].set(Habitat::HAS_SPRUNG, true)
    });
    let is_loose = |block, wall, side| {
        traits.support_side(block) == Some(side) && !traits.holds(wall, block, side)
    };
    let loose = cut.ys.clone().filter(|&y| cut.is_changed(y)).find_map(|y| {
        let own = is_loose(cut.own[y], near[y], side).then_some(column);
        Some(own.or(is_loose(near[y], cut.own[y], side.opposite()).then_some(beside))?.at(y as u8))
    });
    knock_off(scene, slot, loose.filter(|_| scene.is_authority)?)
}

type Break<'b, 'a> =
    &'b mut dyn FnMut(&mut crate::Transaction<'_, 'a>) -> Result<Gains, crate::EditError>;

/// Makes a change that leaves items lying at `spot`.
fn break_up<'a>(
    scene: &mut Scene<'_, '_, 'a>,
    slot: usize,
    spot: Spot,
    change: Break<'_, 'a>,
) -> Option<()> {
    let is_done =
        scene.try_change(slot, &mut |world| change(world)?.hand_over(world, &mut [], spot.pos));
    is_done.then(|| spawn_points::list_dropped(scene, spot))
}

fn knock_off(scene: &mut Scene<'_, '_, '_>, slot: usize, spot: Spot) -> Option<()> {
    let (luck, now) = (luck(scene), scene.now);
    break_up(scene, slot, spot, &mut |world| world.break_block(spot.pos, luck, now))
}

/// Moves a block down to where it lands.
#[inline(never)]
fn fall(scene: &mut Scene<'_, '_, '_>, slot: usize, spot: Spot, block: Block) -> Option<()> {
    let (below, traits) = (&mut [Block::AIR; 256][..spot.pos.y().into()], scene.state.traits);
    scene.read_saved(spot.at(0), below)?;
    let y = below.iter().rposition(|&block| !traits.gives_way(block)).map_or(0, |y| y as u8 + 1);
    let moves = &mut |world: &mut crate::Transaction<'_, '_>| {
        world.remove_whole(spot.pos)?;
        world.set_block(spot.at(y).pos, block)
    };
    scene.try_change(slot, moves).then_some(())
}
