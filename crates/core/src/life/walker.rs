//! Ready-made ways to move a survivor: freely in 3D, or from block to block.

use super::survivor::Survivor;
use crate::physics::{Aabb, ONE, Obstacle, Obstacles, Point, Vector};
use crate::{BlockPos, BlockShape, DimensionView, Face, World};

/// Speeds are in 65,536ths of a block a second.
const GRAVITY: i32 = 28 * ONE;
/// A jump clears one block and a quarter.
const JUMP: i32 = 42 * ONE / 5;
const FASTEST_FALL: i32 = 50 * ONE;
const SWIM: i32 = 3 * ONE;
const SINK: i32 = ONE;
const CLIMB: i32 = 5 * ONE / 2;
const FLY: i32 = 10 * ONE;
/// Longer frames are cut into steps of this length, and no call moves for more than a second.
const STEP_MS: u32 = 20;
const LONGEST_MS: u32 = 1000;

/// What the player wants.
///
/// It may gain fields, so end a literal with `..Steering::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steering {
    /// The speed to the east, in 65,536ths of a block a second. A liquid halves it.
    pub east: i32,
    /// The same to the south.
    pub south: i32,
    /// Jump, swim up, climb or fly up.
    pub up: bool,
    /// Dive or fly down.
    pub down: bool,
    /// Whether gravity is off.
    pub flies: bool,
}

/// Gravity, jumping, swimming and ladders. The default one is at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Walker {
    rise: i32,
    /// How far it has come down since it last stood, swam, climbed or rose.
    fallen: i32,
    is_on_ground: bool,
    is_swimming: bool,
    is_against_wall: bool,
}

impl Walker {
    /// The side of its body.
    pub const WIDTH: i32 = ONE * 6 / 10;
    /// The height of its body.
    pub const HEIGHT: i32 = ONE * 18 / 10;
    /// The height of its eyes.
    pub const EYES: i32 = ONE * 16 / 10;
    /// A good speed for [`Steering`].
    pub const SPEED: i32 = ONE * 9 / 2;

    /// The box of someone whose feet are here.
    pub fn body(feet: Point) -> Aabb {
        Aabb::of_size(feet, Self::WIDTH, Self::HEIGHT)
    }

    /// Where someone who stands in `from` comes to with one step to a side, unless that way is blocked or
    /// not resident. They are two blocks tall, climb one block but no fence, fall any way, and swim on a
    /// liquid. Unlike tiles, this leads under the ground, so a game seen from above can enter dungeons.
    pub fn next_block(
        view: &DimensionView<'_, '_>,
        from: BlockPos,
        side: Face,
    ) -> Option<BlockPos> {
        let ([dx, 0, dz], up) = (side.normal(), |pos: BlockPos, dy| pos.offset(0, dy, 0).ok())
        else {
            return None;
        };
        let is_free =
            |&pos: &BlockPos| matches!(view.obstacle(pos), Obstacle::None | Obstacle::Passable);
        let mut feet = from.offset(dx, 0, dz).ok()?;
        if !is_free(&feet) {
            let shape = view.palette().block_style(view.block(feet)?.id()).shape;
            up(from, 2).filter(is_free).filter(|_| shape != BlockShape::Fence)?;
            feet = up(feet, 1).filter(is_free)?;
        }
        up(feet, 1).filter(is_free)?;
        let is_afloat = |pos| {
            view.block(pos).is_some_and(|it| view.palette().is_liquid(it) || it.is_waterlogged())
        };
        while !is_afloat(feet)
            && let Some(below) = up(feet, -1).filter(is_free)
        {
            feet = below;
        }
        Some(feet)
    }

    /// Whether it stands on something.
    pub const fn is_on_ground(&self) -> bool {
        self.is_on_ground
    }

    /// Whether it is in a liquid.
    pub const fn is_swimming(&self) -> bool {
        self.is_swimming
    }

    /// Moves a survivor for so long, and hurts it if it lands hard. A dead one only falls.
    pub fn walk(
        &mut self,
        world: &World<'_>,
        survivor: &mut Survivor,
        steering: Steering,
        elapsed_ms: u32,
    ) {
        let Some(view) = world.dimension(survivor.dimension()) else { return };
        let steering = if survivor.is_alive() { steering } else { Steering::default() };
        let (mut body, mut left_ms) = (Self::body(survivor.feet()), elapsed_ms.min(LONGEST_MS));
        while left_ms > 0 {
            let step_ms = left_ms.min(STEP_MS);
            survivor.land(world, self.step(&view, &mut body, steering, step_ms as i32));
            left_ms -= step_ms;
        }
        survivor.set_feet(body.feet());
    }

    /// Gives the blocks that it has fallen, if it has just landed.
    fn step(
        &mut self,
        view: &DimensionView<'_, '_>,
        body: &mut Aabb,
        steering: Steering,
        ms: i32,
    ) -> u8 {
        let Steering { east, south, up, down, flies } = steering;
        let knees = body
            .feet()
            .offset(Vector::new(0, ONE / 4, 0))
            .block()
            .ok()
            .and_then(|pos| view.block(pos));
        self.is_swimming =
            !flies && knees.is_some_and(|it| view.palette().is_liquid(it) || it.is_waterlogged());
        let is_climbing = !flies && body.is_on_ladder(view);
        let way = i32::from(up) - i32::from(down);
        let during = |speed: i32| (i64::from(speed) * i64::from(ms) / 1000) as i32;
        // A swimmer who pushes against a bank leaps out onto it.
        let leaps = up
            && (self.is_on_ground && !self.is_swimming || self.is_swimming && self.is_against_wall);
        let held = match way {
            _ if flies => Some(way * FLY),
            _ if is_climbing => Some(if up || self.is_against_wall { CLIMB } else { -CLIMB }),
            _ if !self.is_swimming || leaps => None,
            0 => Some(-SINK),
            _ => Some(way * SWIM),
        };
        let before = held.unwrap_or(if leaps { JUMP } else { self.rise });
        self.rise = held.unwrap_or((before - during(GRAVITY)).max(-FASTEST_FALL));
        let drag = if self.is_swimming { 2 } else { 1 };
        let start = body.feet().units()[1];
        let step = Vector::new(
            during(east / drag),
            during((before + self.rise) / 2),
            during(south / drag),
        );
        let contacts = body.walk_by(view, step);
        self.is_on_ground = contacts.touches(Face::Down);
        self.is_against_wall = Face::HORIZONTAL.into_iter().any(|side| contacts.touches(side));
        if self.is_on_ground || contacts.touches(Face::Up) {
            self.rise = 0;
        }
        let sunk = (start - body.feet().units()[1]).max(0) as i32;
        self.fallen = if held.is_some() || self.is_swimming || step.y > 0 {
            0
        } else {
            self.fallen.saturating_add(sunk)
        };
        let landed = if self.is_on_ground { core::mem::take(&mut self.fallen) } else { 0 };
        // A fast fall may pass through shallow water within one step.
        let feet = || body.feet().block().ok().and_then(|pos| view.block(pos));
        let is_soft = landed > 0 && feet().is_some_and(|block| view.palette().is_liquid(block));
        if is_soft {
            0
        } else {
            (landed.saturating_add(ONE / 8) / ONE).try_into().unwrap_or(u8::MAX)
        }
    }
}
