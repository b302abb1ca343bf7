//! The player's body, view and saved record.

use bytemuck::{Pod, Zeroable};
use macroquad::math::{Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, TAU};
use terrella::blueprint::Setting;
use terrella::camera::Camera;
use terrella::physics::{Aabb, ONE, Point, Vector};
use terrella::{BlockId, Face, World};

const WIDTH: i32 = ONE * 6 / 10;
const HEIGHT: i32 = ONE * 18 / 10;
const EYE_HEIGHT: i32 = ONE * 16 / 10;

// In blocks and seconds.
const WALKING_SPEED: f32 = 4.5;
const FLYING_SPEED: f32 = 14.0;
const SWIMMING_SPEED: f32 = 2.5;
const CLIMBING_SPEED: f32 = 3.0;
const JUMPING_SPEED: f32 = 8.6;
const FALLING_SPEED: f32 = 60.0;
const GRAVITY: f32 = 28.0;
const LONGEST_STEP: f32 = 0.02;

/// Where the player wants to go, each axis from −1 to 1.
#[derive(Clone, Copy, Default)]
pub struct Steering {
    pub right: f32,
    pub up: f32,
    pub forward: f32,
    pub sprinting: bool,
}

pub struct Player {
    pub body: Aabb,
    pub flying: bool,
    yaw: f32,
    pitch: f32,
    rising_speed: f32,
    on_ground: bool,
    against_wall: bool,
}

/// The saved form, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    feet: [[u8; 8]; 3],
    angles: [[u8; 4]; 2],
    flying: u8,
}

impl Player {
    pub fn new(feet: Point) -> Self {
        let body = Aabb::standing(feet, WIDTH, HEIGHT).expect("the size is within the limits");
        Self {
            body,
            flying: false,
            yaw: 0.0,
            pitch: 0.0,
            rising_speed: 0.0,
            on_ground: false,
            against_wall: false,
        }
    }

    pub fn from_record(bytes: &[u8]) -> Option<Self> {
        let record: &Record = bytemuck::try_from_bytes(bytes).ok()?;
        let feet = Point::from_units(record.feet.map(i64::from_le_bytes));
        let [yaw, pitch] = record.angles.map(f32::from_le_bytes);
        let is_sound = feet.column().is_ok() && yaw.is_finite() && pitch.is_finite();
        is_sound.then(|| Self { yaw, pitch, flying: record.flying != 0, ..Self::new(feet) })
    }

    pub fn to_record(&self) -> Vec<u8> {
        let feet = self.body.feet().units().map(i64::to_le_bytes);
        let angles = [self.yaw, self.pitch].map(f32::to_le_bytes);
        bytemuck::bytes_of(&Record { feet, angles, flying: self.flying.into() }).to_vec()
    }

    pub fn camera(&self, aspect: f32) -> Camera {
        let eye = self.body.feet().offset(Vector::new(0, EYE_HEIGHT, 0));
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

    /// Moves in short steps, so that a jump is as high at any frame rate.
    pub fn advance(&mut self, world: &World<'_>, steering: Steering, seconds: f32) {
        let steps = (seconds / LONGEST_STEP).ceil();
        for _ in 0..steps as u32 {
            self.step(world, steering, seconds / steps);
        }
    }

    fn step(&mut self, world: &World<'_>, steering: Steering, seconds: f32) {
        let (swimming, rising) = (liquid_at(world, self.body.feet()).is_some(), steering.up > 0.0);
        let speed = match (self.flying, swimming) {
            (true, _) => FLYING_SPEED,
            (_, true) => SWIMMING_SPEED,
            _ => WALKING_SPEED,
        } * if steering.sprinting { 2.0 } else { 1.0 };

        self.rising_speed = if self.flying {
            steering.up * speed
        } else if self.body.is_on_ladder(world) && (rising || self.against_wall || !self.on_ground)
        {
            if rising || self.against_wall { CLIMBING_SPEED } else { -CLIMBING_SPEED }
        } else if rising && (self.on_ground || swimming && self.against_wall) {
            JUMPING_SPEED
        } else if swimming {
            if rising { speed } else { -SWIMMING_SPEED / 2.0 }
        } else {
            (self.rising_speed - GRAVITY * seconds).max(-FALLING_SPEED)
        };

        let right = Vec3::from(self.camera(1.0).right());
        let level = right * steering.right + vec3(right.z, 0.0, -right.x) * steering.forward;
        let velocity = level.normalize_or_zero() * speed + Vec3::Y * self.rising_speed;
        let step = (velocity * seconds * ONE as f32).as_ivec3();
        let contacts = self.body.walk_by(world, Vector::new(step.x, step.y, step.z));

        self.on_ground = contacts.touches(Face::Down);
        self.against_wall = Face::ALL[..4].iter().any(|&side| contacts.touches(side));
        if self.on_ground || contacts.touches(Face::Up) {
            self.rising_speed = 0.0;
        }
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
