//! Cell space, in which sites, rivers and roads are laid out with straight lines.

use crate::fixed::{length, scale};
use bytemuck::{Pod, Zeroable};
use core::ops::{Add, Mul, Sub};

/// The side of a cell's square in cell space.
pub(super) const CELL: i32 = 1 << CELL_BITS;
pub(super) const CELL_BITS: u32 = 10;

/// A square of the grid that holds one site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct GridCell {
    pub x: i32,
    pub z: i32,
}

impl GridCell {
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
    pub fn corner_from(self, home: Self) -> CellPoint {
        CellPoint { x: (self.x - home.x) * CELL, z: (self.z - home.z) * CELL }
    }

    /// The cell that holds a point which is seen from this one's corner.
    #[inline]
    pub fn under(self, point: CellPoint) -> Self {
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
pub(super) struct CellPoint {
    pub x: i32,
    pub z: i32,
}

impl CellPoint {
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

impl Add for CellPoint {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, z: self.z + other.z }
    }
}

impl Sub for CellPoint {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, z: self.z - other.z }
    }
}

impl Mul<i32> for CellPoint {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self { x: self.x * factor, z: self.z * factor }
    }
}

/// A box in cell space.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Bounds {
    pub low: CellPoint,
    pub high: CellPoint,
}

impl Bounds {
    /// Whether a line may come within `reach` of the box.
    pub fn is_near(&self, [a, b]: [CellPoint; 2], reach: i32) -> bool {
        // The reach is widened, since `length` is approximate.
        let reach = reach + reach / 32 + 16;
        a.x.min(b.x) - reach <= self.high.x
            && a.x.max(b.x) + reach >= self.low.x
            && a.z.min(b.z) - reach <= self.high.z
            && a.z.max(b.z) + reach >= self.low.z
    }
}

/// Smooth fields are worked out at nodes, every fourth column, and interpolated between them.
/// Node n lies at block 4n + 2, which keeps their grid off the chunk borders.
#[inline]
pub(super) fn node_block(node: i32) -> i32 {
    4 * node + 2
}
