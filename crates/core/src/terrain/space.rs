//! Cell space, in which sites, rivers and roads are laid out with straight lines.
//!
//! Noise warps the way from blocks into it, which bends those lines. The warp never folds, so it
//! joins nothing and cuts nothing.

use super::plan::Plan;
use crate::blueprint::Setting;
use crate::fixed::{length, scale};
use crate::noise::ONE;
use bytemuck::{Pod, Zeroable};
use core::ops::{Add, Sub};

/// The side of a cell's square in cell space.
pub(super) const CELL: i32 = 1 << CELL_BITS;
pub(super) const CELL_BITS: u32 = 10;

/// A square of the grid that holds one site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub x: i32,
    pub z: i32,
}

impl Cell {
    #[inline]
    pub fn offset(self, dx: i32, dz: i32) -> Self {
        Self { x: self.x + dx, z: self.z + dz }
    }

    #[inline]
    pub fn towards(self, direction: Direction) -> Self {
        const STEPS: [i8; 10] = [0, 1, 1, 1, 0, -1, -1, -1, 0, 1];
        let index = usize::from(direction.0 & 7);
        self.offset(STEPS[index + 2].into(), STEPS[index].into())
    }

    /// The square of `size` × `size` that holds (x, z).
    #[inline(never)]
    pub fn holding(x: i32, z: i32, size: i32) -> Self {
        Self { x: x.div_euclid(size), z: z.div_euclid(size) }
    }

    /// Its corner, seen from that of `home`.
    #[inline]
    pub fn corner_from(self, home: Self) -> Point {
        Point { x: (self.x - home.x) * CELL, z: (self.z - home.z) * CELL }
    }

    /// The cell that holds a point which is seen from this one's corner.
    #[inline]
    pub fn under(self, point: Point) -> Self {
        self.offset(point.x >> CELL_BITS, point.z >> CELL_BITS)
    }

    /// A number that is small near the origin, fits a JSON reader's 53 bits, and repeats only
    /// after 2^26 cells.
    pub fn id(self) -> u64 {
        let [x, z] = [self.x, self.z].map(|at| u64::from((at << 1 ^ at >> 31) as u32 & 0x3ff_ffff));
        if x >= z { x * x + x + z } else { z * z + x }
    }
}

/// One of the eight ways to a neighbouring cell, clockwise from east. The odd ones are diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Direction(pub u8);

impl Direction {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 4)
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Directions(pub u8);

impl Directions {
    #[inline]
    pub fn has(self, direction: Direction) -> bool {
        self.0 >> (direction.0 & 7) & 1 != 0
    }

    /// Those that come after `direction`.
    #[inline]
    pub fn after(self, direction: Direction) -> Self {
        Self(self.0 & 0xfe << (direction.0 & 7))
    }

    #[inline]
    pub fn insert(&mut self, direction: Direction) {
        self.0 |= 1 << (direction.0 & 7);
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = Direction::all().find(|&direction| self.has(direction))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// A place in cell space, seen from the corner of some nearby cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Point {
    pub x: i32,
    pub z: i32,
}

impl Point {
    #[inline]
    pub fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.z * other.z
    }

    #[inline]
    pub fn cross(self, other: Self) -> i32 {
        self.x * other.z - self.z * other.x
    }

    #[inline]
    pub fn length(self) -> i32 {
        length(self.x, self.z)
    }

    #[inline]
    pub fn scaled(self, weight: i32) -> Self {
        Self { x: scale(self.x, weight), z: scale(self.z, weight) }
    }

    /// Turned by a right angle.
    #[inline]
    pub fn across(self) -> Self {
        Self { x: -self.z, z: self.x }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, z: self.z + other.z }
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, z: self.z - other.z }
    }
}

/// Smooth fields are worked out at nodes, every fourth column, and interpolated between them.
/// Node n lies at block 4n + 2, which keeps their grid off the chunk borders.
#[inline]
pub(super) fn node_block(node: i32) -> i32 {
    4 * node + 2
}

/// The width of the range that the warp displaces within. Any wider, and it could fold.
const WARP_RANGE: i32 = CELL * 7 / 8;

impl Plan<'_> {
    /// One coordinate of a block before the warp, seen from the cell at `home`.
    pub fn unbent(&self, block: i32, home: i32) -> i32 {
        let size = self.get(Setting::CellSize);
        ((block - home * size) * CELL).div_euclid(size)
    }

    /// The displacement for a sample of the warp noise.
    #[inline]
    pub fn bend(&self, sample: i16) -> i32 {
        ((i32::from(sample) - ONE / 2) * scale(WARP_RANGE, self.weight(Setting::Warp))) >> 15
    }

    fn bend_at(&self, x: i32, z: i32) -> Point {
        if !self.is_on(Setting::Warp) {
            return Point::default();
        }
        let [x, z] = self.warp.each_ref().map(|noise| self.bend(noise.sample(x >> 2, z >> 2)));
        Point { x, z }
    }

    /// Where a block lies in cell space: exact at nodes, and within a block or so between them.
    pub fn warped(&self, x: i32, z: i32, home: Cell) -> Point {
        Point { x: self.unbent(x, home.x), z: self.unbent(z, home.z) } + self.bend_at(x, z)
    }

    /// The block under a point, if there were no warp.
    pub fn block_under(&self, home: Cell, point: Point) -> (i32, i32) {
        let size = self.get(Setting::CellSize);
        (
            home.x * size + ((point.x * size) >> CELL_BITS),
            home.z * size + ((point.z * size) >> CELL_BITS),
        )
    }

    /// A block that the warp takes close to this point.
    pub fn unwarped(&self, home: Cell, point: Point) -> (i32, i32) {
        let (mut x, mut z) = self.block_under(home, point);
        for _ in 0..2 {
            (x, z) = self.block_under(home, point - self.bend_at(x, z));
        }
        (x, z)
    }
}

/// What [`Plan::unwarped`] costs.
pub(super) const UNWARP_UNITS: u32 = 70;
