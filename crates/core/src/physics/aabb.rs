//! A box that moves without passing through solids.

use super::{Obstacle, Obstacles, bounds, form_at, obstacle_at};
use crate::point::{ONE, Point, Vector, cell, face_towards};
use crate::{BlockPos, BlockShape, Face, Form};
use core::ops::RangeInclusive;

const MAX_SIDE: i32 = 64 * ONE;
/// The highest edge that a walker steps onto.
const MAX_RISE: i32 = ONE / 2;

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
        let Self { min, size } = Self::of_size(feet, width, height);
        Self::new(min, size)
    }

    /// The same, for sizes that are known to be good.
    pub(crate) fn of_size(feet: Point, width: i32, height: i32) -> Self {
        let min = feet.offset(Vector::new(-(width / 2), 0, -(width / 2)));
        Self { min, size: Vector::new(width, height, width) }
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
    /// the world's edge and bottom stop it. The parts of blocks that it is already inside do not, so that it can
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

    /// Moves as [`move_by`](Self::move_by) does, but a box that stands on the ground also steps onto
    /// what is at most half a block high: a slab, or the next step of stairs.
    pub fn walk_by(&mut self, world: &dyn Obstacles, step: Vector) -> Contacts {
        let fall = self.move_by(world, Vector::new(0, step.y, 0));
        let (start, stride) = (*self, Vector { y: 0, ..step });
        let mut walls = self.move_by(world, stride);
        if walls != Contacts::default() && step.y <= 0 && { start }.sweep(world, 1, -1) {
            let mut raised = start;
            raised.sweep(world, 1, MAX_RISE);
            let higher_walls = raised.move_by(world, stride);
            raised.sweep(world, 1, (start.min.0[1] - raised.min.0[1]) as i32);
            let way = |to: &Self| -> u64 {
                [0, 2].into_iter().map(|axis| to.min.0[axis].abs_diff(start.min.0[axis])).sum()
            };
            if way(&raised) > way(self) {
                (*self, walls) = (raised, higher_walls);
            }
        }
        Contacts(fall.0 | walls.0)
    }

    /// Whether part of it is in a ladder's block, so that the game can let it climb.
    pub fn is_on_ladder(&self, world: &dyn Obstacles) -> bool {
        self.cells(1).flat_map(|y| self.layer(1, y)).any(|at| {
            matches!(obstacle_at(world, at), Obstacle::Passable | Obstacle::Solid)
                && form_at(world, at).shape() == BlockShape::Ladder
        })
    }

    /// The blocks that it reaches into, on one axis.
    fn cells(&self, axis: usize) -> RangeInclusive<i32> {
        let min = self.min.0[axis];
        cell(min)..=cell(min + i64::from(self.size.axes()[axis]) - 1)
    }

    /// The blocks of one layer across an axis that lie in its way.
    fn layer(&self, axis: usize, layer: i32) -> impl Iterator<Item = [i32; 3]> + use<> {
        let (u_axis, v_axis) = [(1, 2), (0, 2), (0, 1)][axis];
        let vs = self.cells(v_axis);
        self.cells(u_axis).flat_map(move |u| {
            vs.clone().map(move |v| {
                let mut at = [layer; 3];
                (at[u_axis], at[v_axis]) = (u, v);
                at
            })
        })
    }

    /// Moves along one axis, a layer of blocks at a time, and says whether it was stopped.
    fn sweep(&mut self, world: &dyn Obstacles, axis: usize, length: i32) -> bool {
        if length == 0 {
            return false;
        }
        let mut goal = self.min.0;
        goal[axis] += i64::from(length);
        let goal = Point::from_units(goal);
        let way = (goal.0[axis] - self.min.0[axis]).abs();

        // The layer that its front is in may hold a shape that is still ahead.
        let to_front = if length > 0 { i64::from(self.size.axes()[axis]) - 1 } else { 0 };
        let mut layer = cell(self.min.0[axis] + to_front);
        loop {
            let gaps =
                self.layer(axis, layer).filter_map(|at| self.gap(world, at, axis, length > 0));
            if let Some(gap) = gaps.min().filter(|&gap| gap < way) {
                self.min.0[axis] += gap * i64::from(length.signum());
                return true;
            } else if layer == cell(goal.0[axis] + to_front) {
                self.min = goal;
                return false;
            }
            layer += length.signum();
        }
    }

    /// How far it can go along an axis before the block `at` stops it.
    fn gap(
        &self,
        world: &dyn Obstacles,
        at: [i32; 3],
        axis: usize,
        is_forward: bool,
    ) -> Option<i64> {
        let form = match obstacle_at(world, at) {
            Obstacle::None => None,
            Obstacle::NotResident => Some(Form::CUBE),
            Obstacle::Solid => Some(form_at(world, at)),
            Obstacle::Passable => {
                Some(form_at(world, at)).filter(|form| form.shape() == BlockShape::OpenDoor)
            }
        }?;
        let (min, size) = (self.min.0, self.size.axes());
        let max = [0, 1, 2].map(|axis| min[axis] + i64::from(size[axis]));
        let gaps = form.boxes().map(|cuboid| bounds(at, cuboid)).filter_map(|bounds| {
            let is_beside =
                |i: usize| i != axis && (bounds[i][1] <= min[i] || max[i] <= bounds[i][0]);
            let [low, high] = bounds[axis];
            let gap = if is_forward { low - max[axis] } else { min[axis] - high };
            (gap >= 0 && !(0..3).any(is_beside)).then_some(gap)
        });
        gaps.min()
    }
}
