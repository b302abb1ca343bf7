//! The edge of a finite world, beyond which there is only sea.

use super::params::{BLOCK, Params, per};
use crate::blueprint::{Setting, settings::Landform};
use crate::fixed::{FULL, length, lerp, scale, smoothstep};
use crate::noise::Fbm;

/// The coast keeps at least this far inside the world's rectangle.
const MARGIN_BLOCKS: i32 = 8;
/// The salt of the noise that frays the coast, apart from those of the cells.
const SALT: i32 = -100;

/// Half the world's width and depth.
fn halves(params: &Params) -> [i32; 2] {
    [Setting::WorldWidth, Setting::WorldDepth].map(|side| params.get(side) / 2)
}

/// Whether finished ground has to be sunk. A planet shapes its own coast by [`inside_blocks`], but
/// images would paint over that.
pub(super) fn sinks(params: &Params) -> bool {
    params.is_finite() && (!params.is(Landform::Planet) || params.has_images())
}

/// Whether the world's edge may change the ground within so many blocks of (x, z).
pub(super) fn is_near(params: &Params, x: i32, z: i32, blocks: i32) -> bool {
    let [width, depth] = halves(params);
    sinks(params) && (x.abs() + blocks >= width / 4 || z.abs() + blocks >= depth / 4)
}

/// About how many blocks (x, z) lies inside a ragged coast that fits the world's rectangle. It is
/// negative beyond that coast.
pub(super) fn inside_blocks(params: &Params, x: i32, z: i32) -> i32 {
    let [width, depth] = halves(params).map(|half| half.max(1));
    let shorter = width.min(depth);
    let share = |at: i32, half: i32| at.clamp(-4 * half, 4 * half) * FULL / half;
    let inside = FULL - length(share(x, width), share(z, depth));
    let noise = Fbm::simplex_points(params.cells.layer(SALT), per(3, 2 * shorter + 16), 4);
    let bays = (FULL / 6 + i32::from(noise.sample(x, z)) / 26).clamp(0, FULL / 3);
    scale((inside - bays).max(-4 * FULL), shorter) - MARGIN_BLOCKS - (shorter / 16).min(96)
}

/// The greatest fine height that ground may have at (x, z), whatever has raised it.
pub(super) fn ceiling(params: &Params, x: i32, z: i32) -> i32 {
    let [width, depth] = halves(params);
    let inside = (width - x.abs()).min(depth - z.abs()) - MARGIN_BLOCKS;
    params.shore() - 1 + inside.clamp(0, 512) * BLOCK / 2
}

/// The halves of an ellipse that [`sink`] never reaches into, given those of the world.
pub(super) fn safe_halves(halves: [i32; 2]) -> [i32; 2] {
    let shorter = halves[0].min(halves[1]).max(1);
    let rim = MARGIN_BLOCKS + (shorter / 16).min(96) + (shorter / 8).min(256);
    halves.map(|half| half * (shorter * 21 / 32 - rim).max(0) / shorter)
}

/// Sinks ground of a fine height into the sea around the world.
pub(super) fn sink(params: &Params, x: i32, z: i32, height: i32) -> i32 {
    let [width, depth] = halves(params);
    let (inside, slope) = (inside_blocks(params, x, z), (width.min(depth) / 8).clamp(1, 256));
    let (shore, floor) = (params.shore() - 1, params.height_at(0).min(params.shore() - 4 * BLOCK));
    let share = smoothstep(inside.abs().min(slope) * FULL / slope);
    if inside > 0 {
        lerp(height.min(shore), height, share)
    } else {
        lerp(height.min(shore), floor, share)
    }
}
