//! What the player aims at, and what their hands do to it.

use super::figures::way_to;
use super::{Game, Mode, Screen};
use anyhow::{Context, Result, ensure};
use macroquad::math::{Vec3, vec3};
use terrella::blueprint::{CreatureDef, CropDef, EntityKind, LiquidDef};
use terrella::item::ItemId;
use terrella::life::{Body, EntityId, Life, Walker};
use terrella::physics::{Hit, Obstacles, pick};
use terrella::{BlockId, BlockPos, SignText};
use terrella_net::Intent;

const REACH_BLOCKS: f32 = 5.0;
const STRIKING_BLOCKS: f32 = 3.5;
/// A swing of the arm, which is also the time between two blows, or two blocks that go at once.
const SWING_SECONDS: f32 = 0.3;
/// The steps in which a line of sight is followed through liquid or air.
const STEPS_A_BLOCK: f32 = 8.0;

#[derive(Clone, Copy)]
pub enum Target {
    Block(Hit),
    Creature { id: EntityId, kind: ItemId, health: u8 },
}

#[derive(Default)]
pub struct Hands {
    /// The block that is being dug, and how far, from 0 to 1.
    pub digging: Option<(BlockPos, f32)>,
    /// What is left of a swing, from 1 down to 0.
    pub swing: f32,
}

impl Hands {
    pub fn pass(&mut self, seconds: f32) {
        self.swing = (self.swing - seconds / SWING_SECONDS).max(0.0);
    }
}

/// How far along `way` a ray from the origin enters a box.
fn entry(way: Vec3, min: Vec3, max: Vec3) -> Option<f32> {
    let (first, second) = (min / way, max / way);
    let enters = first.min(second).max_element().max(0.0);
    (enters <= first.max(second).min_element()).then_some(enters)
}

impl Game {
    fn block_within(&self, blocks: f32) -> Option<Hit> {
        let camera = self.camera(1.0);
        self.world.read(|world| pick(world, camera.eye, camera.sight(blocks)))
    }

    pub fn creature_def(&self, kind: ItemId) -> Option<CreatureDef> {
        self.world.blueprint().rules().row(kind.index())
    }

    pub fn target(&self) -> Option<Target> {
        let (camera, now_ms) = (self.camera(1.0), self.now_ms());
        let creatures = self.entities().into_iter().filter_map(|entity| {
            let Body::Creature { kind, health } = entity.body else { return None };
            let (feet, height) =
                (way_to(camera.eye, entity.position(now_ms)), self.creature_def(kind)?.height);
            let (min, max) = (feet - vec3(0.5, 0.0, 0.5), feet + vec3(0.5, height.into(), 0.5));
            let blocks =
                entry(camera.forward().into(), min, max).filter(|&it| it < STRIKING_BLOCKS)?;
            Some((blocks, Target::Creature { id: entity.id, kind, health }))
        });
        match creatures.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((blocks, creature)) if self.block_within(blocks).is_none() => Some(creature),
            _ => self.block_within(REACH_BLOCKS).map(Target::Block),
        }
    }

    /// Goes on digging the block in view for so long, or strikes the creature there.
    pub fn work(&mut self, seconds: f32) -> Result<()> {
        let (digging, is_ready, slot) =
            (self.hands.digging.take(), self.hands.swing == 0.0, self.selected as u8);
        if is_ready {
            self.hands.swing = 1.0;
        }
        let pos = match self.target() {
            Some(Target::Block(hit)) => hit.block,
            Some(Target::Creature { id, .. }) if is_ready => {
                return self.act(Intent::Hit { slot, id });
            }
            _ => return Ok(()),
        };
        let needed_ms = match self.mode() {
            Mode::Survival => {
                self.world.read(|world| Life::dig_ms(world, world.block(pos)?, self.held()))
            }
            _ => Some(0),
        };
        let needed_ms = needed_ms.filter(|_| pos.y() > 0).context("that cannot be dug")?;
        let before = digging.filter(|&(at, _)| at == pos).map_or(0.0, |(_, progress)| progress);
        let progress = before + 1e3 * seconds / needed_ms.max(1) as f32;
        if needed_ms > 0 && progress < 1.0 {
            self.hands.digging = Some((pos, progress));
        } else if needed_ms > 0 || is_ready {
            self.act(Intent::Dig { slot, pos })?;
        }
        Ok(())
    }

    /// Opens the chest, sign or door in view, or else uses what is held.
    pub fn interact(&mut self) -> Result<()> {
        let Some(Target::Block(Hit { block: pos, .. })) = self.target() else {
            return self.use_held();
        };
        if self.world.read(|world| world.chest(pos)).is_some() {
            self.screen = Some(Screen::Chest(pos));
        } else if let Some(text) = self.world.read(|world| world.sign(pos)) {
            self.screen = Some(Screen::Sign(pos, text));
        } else if self.world.read(|world| world.form(pos)).shape().is_door() {
            self.act(Intent::Swing { pos })?;
        } else {
            self.use_held()?;
        }
        Ok(())
    }

    /// Eats, fills or empties a bucket, sets a creature free, or builds.
    pub fn use_held(&mut self) -> Result<()> {
        let (Some(item), slot) = (self.held().item(), self.selected as u8) else { return Ok(()) };
        let (blueprint, hit) = (self.world.blueprint(), self.block_within(REACH_BLOCKS));
        let liquids = || blueprint.rules().table::<LiquidDef>().iter();
        self.hands.swing = 1.0;
        let pos = if self.gear(item).food > 0 {
            ensure!(self.survivor.vitals.food < self.survivor.vitals.full, "you are not hungry");
            self.survivor.block()
        } else if liquids().any(|liquid| liquid.empty == Some(item)) {
            self.source_in_view().context("no still water or lava is in reach")?
        } else if liquids().any(|liquid| liquid.full == Some(item))
            || self.creature_def(item).is_some()
        {
            hit.and_then(Hit::adjacent).context("aim at the ground")?
        } else {
            let block = blueprint.item(item).and_then(|def| def.places);
            return hit.zip(block).map_or(Ok(()), |(hit, block)| self.build(hit, block));
        };
        self.act(Intent::UseItem { slot, pos })
    }

    /// The blocks along the line of sight, up to the first that it meets.
    fn open_blocks(&self, reach: f32) -> impl Iterator<Item = BlockPos> {
        let (camera, end) = (self.camera(1.0), self.block_within(reach).map(|hit| hit.block));
        let at =
            move |step| camera.eye.offset(camera.sight(step as f32 / STEPS_A_BLOCK)).block().ok();
        (0..(reach * STEPS_A_BLOCK) as u32).map_while(at).take_while(move |&pos| Some(pos) != end)
    }

    fn source_in_view(&self) -> Option<BlockPos> {
        self.world.read(|world| {
            let is_source =
                |block: terrella::Block| world.block_def(block.id()).liquid && block.flow() == 0;
            self.open_blocks(REACH_BLOCKS).find(|&pos| world.block(pos).is_some_and(is_source))
        })
    }

    fn build(&mut self, hit: Hit, block: BlockId) -> Result<()> {
        let Some((pos, against)) = hit.adjacent().zip(hit.face) else { return Ok(()) };
        let (def, shape) =
            (self.world.palette().block_def(block), self.world.palette().block_style(block).shape);
        ensure!(
            !def.solid || !Walker::body(self.survivor.feet()).overlaps(pos),
            "you are standing there"
        );
        let (is_sign, facing) =
            (def.entity == EntityKind::Sign, shape.facing_for(against, self.player.heading()));
        let is_crop = self.world.blueprint().rules().row::<CropDef>(block.index()).is_some();
        self.act(Intent::Place { slot: self.selected as u8, pos, facing })?;
        self.goals.has_planted |= is_crop;
        if is_sign {
            self.screen = Some(Screen::Sign(pos, SignText::new()));
        }
        Ok(())
    }

    /// Throws so many of the held items a little way ahead.
    pub fn throw(&mut self, count: u8) -> Result<()> {
        let pos = self.open_blocks(2.5).last().unwrap_or(self.survivor.block());
        if self.held().is_empty() {
            Ok(())
        } else {
            self.act(Intent::Throw { slot: self.selected as u8, count, pos })
        }
    }
}
