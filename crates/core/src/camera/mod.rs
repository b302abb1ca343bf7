//! The view frustum. These are the only floats in the crate: a game without a camera links none.
//!
//! An `f32` cannot tell one block from the next beyond 2^24, so everything here is relative to the
//! eye. Draw each chunk at its [`Camera::offset_to`], with the eye at the origin.

mod frustum;
#[cfg(test)]
mod tests;

pub use frustum::Frustum;

use crate::BlockPos;
use crate::point::{ONE, Point, Vector};
use libm::sincosf;

/// A perspective camera. Angles are radians and lengths are blocks.
///
/// It may gain fields, so end a literal with `..Camera::new(eye, aspect)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub eye: Point,
    /// 0 looks north (−z), and a quarter turn looks east (+x).
    pub yaw: f32,
    /// 0 is level, and a quarter turn looks straight up.
    pub pitch: f32,
    /// The angle from the bottom of the picture to its top.
    pub vertical_fov: f32,
    /// The picture's width over its height.
    pub aspect: f32,
    /// The distance to the near plane.
    pub near: f32,
    /// The distance to the far plane.
    pub far: f32,
}

impl Camera {
    /// A level camera that looks north, with a 70° view from 0.05 to 1,000 blocks.
    pub const fn new(eye: Point, aspect: f32) -> Self {
        let vertical_fov = 70_f32.to_radians();
        Self { eye, yaw: 0.0, pitch: 0.0, vertical_fov, aspect, near: 0.05, far: 1000.0 }
    }

    /// The unit vector `[x, y, z]` that it looks along.
    pub fn forward(&self) -> [f32; 3] {
        let ((east, north), (up, level)) = (sincosf(self.yaw), sincosf(self.pitch));
        [east * level, up, -north * level]
    }

    /// The unit vector to the right of the picture. It is always level.
    pub fn right(&self) -> [f32; 3] {
        let (south, east) = sincosf(self.yaw);
        [east, 0.0, south]
    }

    /// The unit vector to the top of the picture.
    pub fn up(&self) -> [f32; 3] {
        Self { pitch: self.pitch + core::f32::consts::FRAC_PI_2, ..*self }.forward()
    }

    /// The line of sight out to `reach` blocks, for [`pick`](crate::physics::pick).
    pub fn sight(&self, reach: f32) -> Vector {
        let [x, y, z] = self.forward().map(|axis| (axis * reach * ONE as f32) as i32);
        Vector::new(x, y, z)
    }

    /// From the eye to a block's lowest corner, in blocks.
    pub fn offset_to(&self, block: BlockPos) -> [f32; 3] {
        offset(self.eye, block)
    }

    /// The space that it sees.
    pub fn frustum(&self) -> Frustum {
        Frustum::of(self)
    }
}

/// Subtracts in integers first, which keeps all the precision near the eye.
fn offset(eye: Point, block: BlockPos) -> [f32; 3] {
    let (from, to) = (eye.units(), Point::corner(block).units());
    [0, 1, 2].map(|axis| (to[axis] - from[axis]) as f32 / ONE as f32)
}
