//! What moves in the world, as it is to be drawn.

use super::Game;
use super::company::POSE_STEPS;
use macroquad::math::Vec3;
use std::collections::HashMap;
use std::f32::consts::{PI, TAU};
use terrella::blueprint::Temper;
use terrella::item::ItemId;
use terrella::life::{Body, EntityId};
use terrella::physics::{ONE, Point};
use terrella_net::{Player, PlayerId};

const TURNS_A_SECOND: f32 = 10.0;
/// Radians of a stride's cycle for each block that is walked.
const STRIDE: f32 = 3.6;
const FLASH_SECONDS: f32 = 0.25;

pub enum Look {
    Stack(ItemId, u8),
    Creature(ItemId, Temper),
    Player(Player),
}

pub struct Figure {
    pub look: Look,
    pub feet: Point,
    /// Radians clockwise from north.
    pub heading: f32,
    /// Where its legs are, from −1 to 1.
    pub stride: f32,
    pub is_hurt: bool,
}

/// What the rules do not keep of a creature, since only the eye needs it.
#[derive(Clone, Copy)]
pub struct Motion {
    feet: Point,
    heading: f32,
    cycle: f32,
    /// How wide it strides, from 0 to 1.
    pace: f32,
    health: u8,
    flash_seconds: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mover {
    Creature(EntityId),
    Player(PlayerId),
}

pub type Sightings = HashMap<Mover, Motion>;

/// The way from one point to another, in blocks.
pub fn way_to(from: Point, to: Point) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| (to.units()[axis] - from.units()[axis]) as f32 / ONE as f32))
}

impl Motion {
    pub fn at_rest(feet: Point, heading: f32, health: u8) -> Self {
        Self { feet, heading, cycle: 0.0, pace: 0.0, health, flash_seconds: 0.0 }
    }

    /// Catches up with where the creature now is and looks.
    pub fn towards(self, now: Self, seconds: f32) -> Self {
        let (blocks, share) =
            (way_to(self.feet, now.feet).with_y(0.0).length(), (TURNS_A_SECOND * seconds).min(1.0));
        Self {
            heading: self.heading
                + ((now.heading - self.heading + PI).rem_euclid(TAU) - PI) * share,
            cycle: (self.cycle + STRIDE * blocks) % TAU,
            pace: self.pace + (f32::from(blocks > 0.0) - self.pace) * share,
            flash_seconds: if now.health < self.health {
                FLASH_SECONDS
            } else {
                self.flash_seconds - seconds
            },
            ..now
        }
    }

    pub fn figure(self, look: Look) -> Figure {
        let (stride, is_hurt) = (self.pace * self.cycle.sin(), self.flash_seconds > 0.0);
        Figure { look, feet: self.feet, heading: self.heading, stride, is_hurt }
    }
}

impl Game {
    pub(super) fn now_ms(&self) -> u64 {
        self.world.read(|world| world.clock_ms())
    }

    pub(super) fn watch_figures(&mut self, seconds: f32) {
        let now_ms = self.now_ms();
        let creatures = self.entities().into_iter().filter_map(|entity| {
            let Body::Creature { health, .. } = entity.body else { return None };
            let [east, _, south] = entity.facing.normal().map(|it| it as f32);
            Some((
                Mover::Creature(entity.id),
                Motion::at_rest(entity.position(now_ms), east.atan2(-south), health),
            ))
        });
        let players = self.others().into_iter().map(|Player { id, pose, .. }| {
            (Mover::Player(id), Motion::at_rest(pose.feet, f32::from(pose.yaw) / POSE_STEPS, 0))
        });
        let sightings = creatures.chain(players).map(|(mover, now)| {
            (mover, self.sightings.get(&mover).map_or(now, |it| it.towards(now, seconds)))
        });
        self.sightings = sightings.collect();
    }

    /// The other players.
    pub fn player_figures(&self) -> impl Iterator<Item = Figure> {
        self.others().into_iter().filter_map(|player| {
            Some(self.sightings.get(&Mover::Player(player.id))?.figure(Look::Player(player)))
        })
    }

    pub fn figures(&self) -> Vec<Figure> {
        let now_ms = self.now_ms();
        let figures = self.entities().into_iter().filter_map(|entity| match entity.body {
            Body::Item(stack) => {
                let look = Look::Stack(stack.item()?, stack.count());
                Some(Motion::at_rest(entity.position(now_ms), 0.0, 0).figure(look))
            }
            Body::Creature { kind, .. } => {
                let temper = self.creature_def(kind).map_or(Temper::Animal, |def| def.temper);
                Some(
                    self.sightings
                        .get(&Mover::Creature(entity.id))?
                        .figure(Look::Creature(kind, temper)),
                )
            }
        });
        figures.chain(self.player_figures()).collect()
    }
}
