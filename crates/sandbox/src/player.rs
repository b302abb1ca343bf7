//! Where the player looks, and how their keys steer the core's walker.

use macroquad::math::{Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, TAU};
use terrella::blueprint::Setting;
use terrella::camera::Camera;
use terrella::life::{self, Survivor, Walker};
use terrella::physics::{Point, Vector};
use terrella::{BlockId, Face, World};

// Multiples of the walking speed.
const SPRINTING: f32 = 1.5;
const FLYING: f32 = 3.0;

/// Where the player wants to go, each axis from −1 to 1.
#[derive(Clone, Copy, Default)]
pub struct Steering {
    pub right: f32,
    pub up: f32,
    pub forward: f32,
    pub sprinting: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Player {
    /// Radians clockwise from north.
    pub yaw: f32,
    /// Radians upwards.
    pub pitch: f32,
    pub flying: bool,
    pub walker: Walker,
}

impl Player {
    pub fn camera(&self, feet: Point, aspect: f32) -> Camera {
        let eye = feet.offset(Vector::new(0, Walker::EYES, 0));
        Camera { yaw: self.yaw, pitch: self.pitch, ..Camera::new(eye, aspect) }
    }

    /// The compass direction nearest to the view.
    pub fn heading(&self) -> Face {
        let quarter = (self.yaw / FRAC_PI_2).round().rem_euclid(4.0);
        [Face::North, Face::East, Face::South, Face::West][quarter as usize]
    }

    pub fn turn(&mut self, right: f32, up: f32) {
        self.yaw = (self.yaw + right).rem_euclid(TAU);
        self.pitch = (self.pitch + up).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    pub fn walk(
        &mut self,
        world: &World<'_>,
        survivor: &mut Survivor,
        steering: Steering,
        ms: u32,
    ) {
        let right = Vec3::from(self.camera(survivor.feet(), 1.0).right());
        let way = right * steering.right + vec3(right.z, 0.0, -right.x) * steering.forward;
        let haste = if self.flying { FLYING } else { 1.0 }
            * if steering.sprinting { SPRINTING } else { 1.0 };
        let speed = (way.normalize_or_zero() * haste * Walker::SPEED as f32).as_ivec3();
        let (up, down) = (steering.up > 0.0, steering.up < 0.0);
        let steering =
            life::Steering { east: speed.x, south: speed.z, up, down, flies: self.flying };
        self.walker.walk(world, survivor, steering, ms);
    }
}

/// The colour of the liquid at a point, if there is any.
pub fn liquid_at(world: &World<'_>, point: Point) -> Option<[u8; 3]> {
    let block = world.block(point.block().ok()?)?;
    let water = world.terrain_blueprint().setting(Setting::WaterBlock) as usize;
    let def = match block.is_waterlogged() {
        true => world.terrain_blueprint().block(BlockId::new(water)?)?,
        false => world.block_def(block.id()),
    };
    def.liquid.then_some(def.colour)
}
