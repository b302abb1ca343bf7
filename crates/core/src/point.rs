//! Places and steps finer than a block.

use crate::{BlockPos, ColumnPos, Face, OutOfWorld};

pub(crate) const FRACTION_BITS: u32 = 16;
/// The length of one block, in the units of [`Point`] and [`Vector`].
pub const ONE: i32 = 1 << FRACTION_BITS;

/// Far outside the world, yet so far inside `i32` that a ray or a box cannot count past its end.
const LIMIT: i64 = 3 << (29 + FRACTION_BITS);

/// A step through space, in 65,536ths of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vector {
    /// To the east.
    pub x: i32,
    /// Up.
    pub y: i32,
    /// To the south.
    pub z: i32,
}

impl Vector {
    /// The step (x, y, z).
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    pub(crate) const fn axes(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }
}

/// A place in 65,536ths of a block. Block (x, y, z) runs from x × [`ONE`] up to (x + 1) × [`ONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point(pub(crate) [i64; 3]);

impl Point {
    /// The place `[x, y, z]`. It may lie outside the world; each axis stops at 1.5 × 2^30 blocks.
    pub fn from_units(units: [i64; 3]) -> Self {
        Self(units.map(|axis| axis.clamp(-LIMIT, LIMIT)))
    }

    /// `[x, y, z]`, to save or send.
    pub const fn units(self) -> [i64; 3] {
        self.0
    }

    /// The corner of a block with the lowest x, y and z.
    pub fn corner(block: BlockPos) -> Self {
        Self([block.x(), block.y().into(), block.z()].map(border))
    }

    /// The middle of a block's floor: where someone who stands in it has their feet.
    pub fn floor_centre(block: BlockPos) -> Self {
        Self::corner(block).offset(Vector::new(ONE / 2, 0, ONE / 2))
    }

    /// The place one step away.
    pub fn offset(self, step: Vector) -> Self {
        let step = step.axes();
        Self::from_units([0, 1, 2].map(|axis| self.0[axis] + i64::from(step[axis])))
    }

    /// The block that holds it.
    pub fn block(self) -> Result<BlockPos, OutOfWorld> {
        let [x, y, z] = self.0.map(cell);
        BlockPos::new(x, y, z)
    }

    /// The column that holds it, at any height.
    pub fn column(self) -> Result<ColumnPos, OutOfWorld> {
        ColumnPos::new(cell(self.0[0]), cell(self.0[2]))
    }
}

/// The block coordinate of a place on one axis.
pub(crate) const fn cell(units: i64) -> i32 {
    (units >> FRACTION_BITS) as i32
}

/// Where a block begins on one axis.
pub(crate) const fn border(cell: i32) -> i64 {
    (cell as i64) << FRACTION_BITS
}

/// The face that looks along an axis (0 is x), towards higher or lower coordinates.
pub(crate) const fn face_towards(axis: usize, higher: bool) -> Face {
    [[Face::West, Face::East], [Face::Down, Face::Up], [Face::North, Face::South]][axis]
        [higher as usize]
}
