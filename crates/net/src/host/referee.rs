//! Holds a client's steps and intents to the limits, and carries them out.

use super::config::HostConfig;
use super::seat::Visit;
use crate::note::Note;
use crate::refusal::Refusal;
use crate::report::PlayerId;
use crate::rules::{self, require};
use crate::text::{Line, Name};
use crate::wire::Intent;
use terrella::item::ItemId;
use terrella::life::{Life, Survivor, Walker};
use terrella::physics::{ONE, Obstacle, Obstacles, Point, Vector};
use terrella::{BlockPos, BlockShape, World};

const HIT_MS: u32 = 200;
const SAY_MS: u32 = 600;
/// The heights in blocks that a player may be at.
const HEIGHTS: core::ops::Range<i64> = -64..1024;

pub(super) struct Referee<'r, 'w, 'l> {
    pub config: &'r HostConfig,
    pub world: &'r mut World<'w>,
    pub life: &'r mut Life<'l>,
    pub survivor: &'r mut Survivor,
    pub visit: &'r mut Visit,
}

impl Referee<'_, '_, '_> {
    /// Moves the player, unless that is too fast or into a wall.
    pub fn step(&mut self, by: [i32; 3]) -> bool {
        let (from, step) = (self.survivor.feet(), Vector::new(by[0], by[1], by[2]));
        let rise = if self.config.is_flat { 0 } else { step.y.max(0) };
        let length = step.x.unsigned_abs().max(step.z.unsigned_abs()).max(rise as u32);
        let speed = u32::from(self.config.max_speed.max(1))
            * if self.survivor.is_creative() { 4 } else { 1 };
        // A block is 1,024 of these, which stand in for thousandths.
        let (ms, to) = (length.div_ceil(64 * speed) as i32, from.offset(step));
        let is_sound = ms <= self.visit.step_credit_ms
            && to.column().is_ok()
            && HEIGHTS.contains(&(to.units()[1] >> 16))
            && (self.config.is_flat || !self.is_in_wall(to) || self.is_in_wall(from));
        if is_sound {
            self.visit.step_credit_ms -= ms;
            self.survivor.set_feet(to);
            self.visit.told.set_feet(to);
        }
        is_sound
    }

    fn is_in_wall(&self, feet: Point) -> bool {
        let eyes = feet.offset(Vector::new(0, Walker::EYES, 0)).block().ok();
        let view = self.world.dimension(self.survivor.dimension());
        view.zip(eyes).is_some_and(|(view, eyes)| {
            view.obstacle(eyes) == Obstacle::Solid && view.form(eyes).shape() == BlockShape::Cube
        })
    }

    fn reaches(&self, pos: BlockPos) -> bool {
        let eyes = self.survivor.feet().offset(Vector::new(0, Walker::EYES, 0)).units();
        let middle = Point::floor_centre(pos).offset(Vector::new(0, ONE / 2, 0)).units();
        // The distances are in eighths of a block.
        let square =
            |axis: usize| ((eyes[axis].abs_diff(middle[axis]) >> 13).min(1 << 12) as u32).pow(2);
        let height = if self.config.is_flat { 0 } else { square(1) };
        square(0) + height + square(2) <= (8 * u32::from(self.config.reach) + 4).pow(2)
    }

    /// The least time that an intent takes.
    fn cost_ms(&self, intent: &Intent<'_>) -> Result<u32, Refusal> {
        let own = match *intent {
            Intent::Dig { pos, slot } if !self.survivor.is_creative() => {
                let block = self
                    .world
                    .dimension(self.survivor.dimension())
                    .and_then(|view| view.block(pos));
                let ms = Life::dig_ms(
                    self.world,
                    block.ok_or(Refusal::NoRoom)?,
                    self.survivor.slot(slot.into()),
                );
                // Clocks differ, and a client may have guessed another block or tool.
                ms.ok_or(Refusal::Impossible)? / 4 * 3
            }
            Intent::Hit { .. } => HIT_MS,
            Intent::Say(_) => SAY_MS,
            _ => 0,
        };
        Ok(own.max(1000 / u32::from(self.config.max_intents.max(1))))
    }

    /// Carries an intent out, and gives what the game and the others are to hear of it. `item` is what the
    /// client thinks that it takes or makes.
    #[inline(never)]
    pub fn judge(
        &mut self,
        (id, name): (PlayerId, Name),
        intent: Intent<'_>,
        item: Option<ItemId>,
    ) -> Result<Option<Note>, Refusal> {
        let is_for_anyone = matches!(intent, Intent::Respawn | Intent::Say(_));
        require(is_for_anyone || self.survivor.is_alive(), Refusal::Dead)?;
        self.check_reach(&intent)?;
        let cost_ms = self.cost_ms(&intent)?;
        require(self.visit.pay_for_intent(cost_ms), Refusal::TooFast)?;
        match intent {
            Intent::Say(text) => {
                Ok(Some(Note::chat(name, Line::new(text).map_err(|_| Refusal::Impossible)?)))
            }
            Intent::Custom { pos, bytes } => {
                Ok(Some(Note::custom(id, self.visit.judged, pos, bytes)))
            }
            _ => {
                rules::carry_out(intent, item, self.world, self.life, self.survivor).map(|()| None)
            }
        }
    }

    fn check_reach(&self, intent: &Intent<'_>) -> Result<(), Refusal> {
        let Intent::Hit { id, .. } = *intent else {
            return require(
                intent.pos().is_none_or(|pos| self.visit.is_settled() && self.reaches(pos)),
                Refusal::TooFar,
            );
        };
        let entity = self.life.entity(self.world, id).ok_or(Refusal::Gone)?;
        let is_near = self.reaches(entity.to) || self.reaches(entity.from);
        require(is_near && entity.dimension == self.survivor.dimension(), Refusal::TooFar)
    }
}
