//! A box that moves without passing through solids.

use super::{Obstacle, Obstacles, obstacle_at};
use crate::point::{ONE, Point, Vector, border, cell, face_towards};
use crate::{BlockPos, Face};
use core::ops::RangeInclusive;

const MAX_SIDE: i32 = 64 * ONE;

/// A box had a side of no length, or one that is too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("each side of a box must be longer than 0 and at most 64 blocks")]
pub struct BadSize;

/// The sides of a box that something stopped during one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contacts(u8);

impl Contacts {
    /// Whether this side was stopped. [`Face::Down`] means that the box stands on the ground.
    pub const fn touches(self, side: Face) -> bool {
        self.0 & 1 << side as u8 != 0
    }
}

/// A box whose sides follow the axes, such as a player's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aabb {
    min: Point,
    size: Vector,
}

impl Aabb {
    /// The box from `min` up to, but without, `min + size`.
    pub fn new(min: Point, size: Vector) -> Result<Self, BadSize> {
        let fits = size.axes().iter().all(|side| (1..=MAX_SIDE).contains(side));
        if fits { Ok(Self { min, size }) } else { Err(BadSize) }
    }

    /// A box with a square base whose middle is at `feet`.
    pub fn standing(feet: Point, width: i32, height: i32) -> Result<Self, BadSize> {
        let min = feet.offset(Vector::new(-(width / 2), 0, -(width / 2)));
        Self::new(min, Vector::new(width, height, width))
    }

    /// Its corner with the lowest x, y and z.
    pub const fn min(&self) -> Point {
        self.min
    }

    /// The lengths of its sides.
    pub const fn size(&self) -> Vector {
        self.size
    }

    /// The middle of its base.
    pub fn feet(&self) -> Point {
        self.min.offset(Vector::new(self.size.x / 2, 0, self.size.z / 2))
    }

    /// Whether part of it is inside a block's space. Ask before building there.
    pub fn overlaps(&self, block: BlockPos) -> bool {
        let cells = [block.x(), block.y().into(), block.z()];
        (0..3).all(|axis| self.cells(axis).contains(&cells[axis]))
    }

    /// Moves along y, then x, then z, each as far as it can, so that it slides along walls.
    ///
    /// No step is too long to be stopped by a thin wall. Solids, chunks that are not resident and
    /// the world's edge and bottom stop it. Blocks that it is already inside do not, so that it can
    /// step out of them.
    pub fn move_by(&mut self, world: &dyn Obstacles, step: Vector) -> Contacts {
        let mut contacts = Contacts::default();
        for axis in [1, 0, 2] {
            let length = step.axes()[axis];
            if self.sweep(world, axis, length) {
                contacts.0 |= 1 << face_towards(axis, length > 0) as u8;
            }
        }
        contacts
    }

    /// The blocks that it reaches into, on one axis.
    fn cells(&self, axis: usize) -> RangeInclusive<i32> {
        let min = self.min.0[axis];
        cell(min)..=cell(min + i64::from(self.size.axes()[axis]) - 1)
    }

    /// Moves along one axis, a layer of blocks at a time, and says whether it was stopped.
    fn sweep(&mut self, world: &dyn Obstacles, axis: usize, length: i32) -> bool {
        let side = i64::from(self.size.axes()[axis]);
        let mut goal = self.min.0;
        goal[axis] += i64::from(length);
        let goal = Point::from_units(goal);

        let to_front = if length > 0 { side - 1 } else { 0 };
        let mut layer = cell(self.min.0[axis] + to_front);
        while layer != cell(goal.0[axis] + to_front) {
            layer += length.signum();
            if self.is_stopped_by_layer(world, axis, layer) {
                self.min.0[axis] =
                    if length > 0 { border(layer) - side } else { border(layer + 1) };
                return true;
            }
        }
        self.min = goal;
        false
    }

    fn is_stopped_by_layer(&self, world: &dyn Obstacles, axis: usize, layer: i32) -> bool {
        let (u_axis, v_axis) = [(1, 2), (0, 2), (0, 1)][axis];
        self.cells(u_axis).any(|u| {
            self.cells(v_axis).any(|v| {
                let mut at = [layer; 3];
                (at[u_axis], at[v_axis]) = (u, v);
                matches!(obstacle_at(world, at), Obstacle::Solid | Obstacle::NotResident)
            })
        })
    }
}
