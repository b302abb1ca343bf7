//! The first block along a ray.

use super::{Obstacle, Obstacles, obstacle_at};
use crate::point::{ONE, Point, Vector, border, cell, face_towards};
use crate::{BlockPos, Face};

/// The block that a ray picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The block.
    pub block: BlockPos,
    /// The face that the ray came in by; none if it began inside the block.
    pub face: Option<Face>,
}

impl Hit {
    /// The place in front of the face, where a new block would go.
    pub fn adjacent(self) -> Option<BlockPos> {
        let [dx, dy, dz] = self.face?.normal();
        self.block.offset(dx, dy, dz).ok()
    }
}

/// The first solid or passable block from `from` to `from + along`: the length of `along` is the reach.
///
/// A ray never slips between two blocks that share an edge. It ends without a hit at a chunk that
/// is not resident, and at the world's edge and bottom.
pub fn pick(world: &dyn Obstacles, from: Point, along: Vector) -> Option<Hit> {
    let along = along.axes();
    let lengths = along.map(i32::unsigned_abs);
    let mut at = from.0.map(cell);
    // How far each axis has to go from the start to its next border.
    let mut gaps = [0, 1, 2].map(|axis| {
        let into_block = (from.0[axis] - border(at[axis])) as u32;
        if along[axis] > 0 { ONE as u32 - into_block } else { into_block }
    });
    let mut face = None;
    loop {
        match obstacle_at(world, at) {
            Obstacle::None => {}
            Obstacle::NotResident => return None,
            Obstacle::Passable | Obstacle::Solid => {
                return Some(Hit { block: BlockPos::new(at[0], at[1], at[2]).ok()?, face });
            }
        }
        let axis = next_crossing(gaps, lengths)?;
        at[axis] += along[axis].signum();
        gaps[axis] += ONE as u32;
        face = Some(face_towards(axis, along[axis] < 0));
    }
}

/// The axis whose border comes first, if any is within reach. The times gap / length are compared
/// cross-multiplied, which is exact and needs no division.
fn next_crossing(gaps: [u32; 3], lengths: [u32; 3]) -> Option<usize> {
    let scaled = |gap: usize, length: usize| u64::from(gaps[gap]) * u64::from(lengths[length]);
    (0..3)
        .filter(|&axis| lengths[axis] > 0 && gaps[axis] <= lengths[axis])
        .reduce(|first, axis| if scaled(axis, first) < scaled(first, axis) { axis } else { first })
}
