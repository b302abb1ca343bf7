//! Which chunks a camera can see.

use super::{Camera, offset};
use crate::point::Point;
use crate::{CHUNK_SIDE, ChunkPos, WorldHeight};

/// The share of a distance by which a box must miss a plane. It is far above the rounding of
/// `f32`, here or on a graphics chip, so that rounding never drops what is visible.
const SLACK: f32 = 1e-4;

/// The space that a camera sees. Its tests may keep a box that is just outside, but never drop one
/// that is partly inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    eye: Point,
    /// `[a, b, c, d]`, where ax + by + cz + d ≥ 0 is inside.
    planes: [[f32; 4]; 6],
}

impl Frustum {
    pub(super) fn of(camera: &Camera) -> Self {
        let forward = camera.forward();
        let half_height = libm::tanf(camera.vertical_fov / 2.0);
        let half_width = half_height * camera.aspect;
        let plane = |ahead: f32, sideways: f32, side: [f32; 3], distance: f32| {
            let [a, b, c] = [0, 1, 2].map(|axis| forward[axis] * ahead + side[axis] * sideways);
            [a, b, c, distance]
        };
        let (right, up) = (camera.right(), camera.up());
        let planes = [
            plane(half_width, 1.0, right, 0.0),
            plane(half_width, -1.0, right, 0.0),
            plane(half_height, 1.0, up, 0.0),
            plane(half_height, -1.0, up, 0.0),
            plane(1.0, 0.0, up, -camera.near),
            plane(-1.0, 0.0, up, camera.far),
        ];
        Self { eye: camera.eye, planes }
    }

    /// The frustum of a game's own camera, which may roll or be orthographic.
    ///
    /// `columns` is projection × view for places relative to `eye`, column after column. Depth may
    /// run from −1 or from 0, or be reversed.
    pub fn from_view_projection(eye: Point, columns: [[f32; 4]; 4]) -> Self {
        let sides = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0), (2, 1.0), (2, -1.0)];
        // A wider w makes up for the digits that cancel in the far plane.
        let plane =
            |(row, sign): (usize, f32)| columns.map(|c| c[3] * (1.0 + 1e-6) + sign * c[row]);
        Self { eye, planes: sides.map(plane) }
    }

    /// Whether any part of a chunk may be in view.
    pub fn sees_chunk(&self, chunk: ChunkPos, height: WorldHeight) -> bool {
        let size = [CHUNK_SIDE as f32, height.blocks() as f32, CHUNK_SIDE as f32];
        self.sees_box(offset(self.eye, chunk.corner().at(0)), size)
    }

    /// Whether any part of a box may be in view. `min` is its lowest corner, relative to the eye.
    pub fn sees_box(&self, min: [f32; 3], size: [f32; 3]) -> bool {
        // Asking what is outside keeps everything when the camera holds a NaN.
        !self.planes.iter().any(|plane| {
            let (mut depth, mut magnitude) = (plane[3], plane[3].abs());
            for axis in 0..3 {
                let deepest = if plane[axis] > 0.0 { min[axis] + size[axis] } else { min[axis] };
                depth += plane[axis] * deepest;
                magnitude += plane[axis].abs() * (min[axis].abs() + size[axis]);
            }
            depth < -SLACK * magnitude
        })
    }
}
