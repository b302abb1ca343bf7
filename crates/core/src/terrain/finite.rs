//! The edge of a finite world, beyond which there is only sea.

use super::params::{BLOCK, Params};
use super::salt::per;
use crate::blueprint::{Setting, settings::Landform};
use crate::built::HAS_FINITE;
use crate::fixed::{FULL, length, lerp, scale, smoothstep};
use crate::{Seed, hash::Key, noise::Fbm};

/// The coast keeps at least this far inside the world's rectangle.
const MARGIN_BLOCKS: i32 = 8;
/// The salt of the noise that frays the coast, apart from those of the cells.
const SALT: i32 = -100;
/// That of the rim's bays, apart from those that fray images.
const RIM_SALT: u32 = 3;

/// Half the world's width and depth.
pub(super) fn halves(get: impl Fn(Setting) -> i32) -> [i32; 2] {
    [Setting::WorldWidth, Setting::WorldDepth].map(|side| get(side) / 2)
}

/// The fine height of the sea's floor around the world.
fn sea_floor(get: impl Fn(Setting) -> i32) -> i32 {
    get(Setting::Base).min(get(Setting::WaterLevel) - 4) * BLOCK
}

/// Whether finished ground has to be sunk. A planet shapes its own coast by [`inside_blocks`].
pub(super) fn sinks(params: &Params) -> bool {
    params.is_finite() && !params.is(Landform::Planet)
}

/// Whether the world's edge may change the ground within so many blocks of (x, z).
pub(super) fn is_near(params: &Params, x: i32, z: i32, blocks: i32) -> bool {
    let [width, depth] = halves(|side| params.get(side));
    sinks(params) && (x.abs() + blocks >= width / 4 || z.abs() + blocks >= depth / 4)
}

/// About how many blocks (x, z) lies inside a ragged coast that fits the world's rectangle. It is
/// negative beyond that coast.
pub(super) fn inside_blocks(params: &Params, x: i32, z: i32) -> i32 {
    let [width, depth] = halves(|side| params.get(side)).map(|half| half.max(1));
    let shorter = width.min(depth);
    let share = |at: i32, half: i32| at.clamp(-4 * half, 4 * half) * FULL / half;
    let inside = FULL - length(share(x, width), share(z, depth));
    let noise = Fbm::simplex_points(params.cells.layer(SALT), per(3, 2 * shorter + 16), 4);
    let bays = (FULL / 6 + i32::from(noise.sample(x, z)) / 26).clamp(0, FULL / 3);
    scale((inside - bays).max(-4 * FULL), shorter) - MARGIN_BLOCKS - (shorter / 16).min(96)
}

/// The greatest fine height that ground may have at (x, z), whatever has raised it.
pub(super) fn ceiling(params: &Params, x: i32, z: i32) -> i32 {
    params.shore() - 1 + rise(halves(|side| params.get(side)), x, z)
}

/// How far above the shore the [`ceiling`] lies.
fn rise([width, depth]: [i32; 2], x: i32, z: i32) -> i32 {
    let inside = (width - x.abs()).min(depth - z.abs()) - MARGIN_BLOCKS;
    inside.clamp(0, 512) * BLOCK / 2
}

/// The narrow band along a finite planet's edge in which painted land goes down into the sea. It is the
/// same for every seed, so that a plan's rivers end at the coast that it makes.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    /// Half the world's width and depth.
    halves: [i32; 2],
    /// The fine heights of the shore and of the sea's floor.
    shore: i32,
    floor: i32,
}

impl Rim {
    /// That of a planet with these settings, if it is finite.
    pub fn of(get: impl Fn(Setting) -> i32) -> Option<Self> {
        let (halves, shore) = (halves(&get), get(Setting::WaterLevel) * BLOCK);
        (HAS_FINITE && halves[0] > 0).then(|| Self { halves, shore, floor: sea_floor(get) })
    }

    /// What is left of painted ground of a fine height.
    pub fn sink(&self, x: i32, z: i32, height: i32) -> i32 {
        let [width, depth] = self.halves;
        let band = (width.min(depth) / 12).clamp(4, 128);
        let height = height.min(self.shore - 1 + rise(self.halves, x, z));
        // Measured from an inner rectangle, the corners come out round.
        let beyond = |at: i32, half: i32| (at.abs() - half + 3 * band).clamp(0, 3 * band);
        let inside = 3 * band - length(beyond(x, width), beyond(z, depth));
        if inside >= 2 * band {
            return height;
        }
        let noise = Fbm::simplex_points(Key::new(Seed(0), RIM_SALT), per(1, 4 * band), 3);
        let bays = (FULL / 2 + i32::from(noise.sample(x, z)) / 8).clamp(0, FULL);
        let left = (inside - scale(band, bays)).clamp(0, band);
        lerp(height.min(self.floor), height, smoothstep(left * FULL / band))
    }
}

/// The halves of an ellipse that [`sink`] never reaches into, given those of the world.
pub(super) fn safe_halves(halves: [i32; 2]) -> [i32; 2] {
    let shorter = halves[0].min(halves[1]).max(1);
    let rim = MARGIN_BLOCKS + (shorter / 16).min(96) + (shorter / 8).min(256);
    halves.map(|half| half * (shorter * 21 / 32 - rim).max(0) / shorter)
}

/// Sinks ground of a fine height into the sea around the world.
pub(super) fn sink(params: &Params, x: i32, z: i32, height: i32) -> i32 {
    let [width, depth] = halves(|side| params.get(side));
    let (inside, slope) = (inside_blocks(params, x, z), (width.min(depth) / 8).clamp(1, 256));
    let (shore, floor) = (params.shore() - 1, sea_floor(|setting| params.get(setting)));
    let share = smoothstep(inside.abs().min(slope) * FULL / slope);
    if inside > 0 {
        lerp(height.min(shore), height, share)
    } else {
        lerp(height.min(shore), floor, share)
    }
}
