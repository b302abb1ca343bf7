//! The first block along a ray.

use super::{Obstacle, Obstacles, bounds, form_at, obstacle_at};
use crate::point::{ONE, Point, Vector, border, cell, face_towards};
use crate::{BlockPos, BlockShape, Face};

/// The block that a ray picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The block.
    pub block: BlockPos,
    /// The face of the block's form that the ray came in by; none if it began inside.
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
/// It passes beside a block's [form](Obstacles::form).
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
                let (block, form) = (BlockPos::new(at[0], at[1], at[2]).ok()?, form_at(world, at));
                if form.shape() == BlockShape::Cube {
                    return Some(Hit { block, face });
                }
                let entries = form.boxes().filter_map(|it| entry(from, along, bounds(at, it)));
                if let Some((_, face)) =
                    entries.reduce(|a, b| if b.0.is_before(a.0) { b } else { a })
                {
                    return Some(Hit { block, face });
                }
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

/// A share of a ray's length, as a fraction, so that comparing two is exact.
#[derive(Clone, Copy)]
struct Time {
    gap: i64,
    length: u32,
}

impl Time {
    /// Earlier than every entry of a ray that began outside.
    const INSIDE: Self = Self { gap: -1, length: 1 };
    const START: Self = Self { gap: 0, length: 1 };
    const END: Self = Self { gap: 1, length: 1 };

    fn is_before(self, other: Self) -> bool {
        // The box is in a block that the ray reaches, so no gap is much longer than 31 bits.
        self.gap * i64::from(other.length) < other.gap * i64::from(self.length)
    }
}

/// When a ray enters a box, and by which face.
fn entry(from: Point, along: [i32; 3], bounds: [[i64; 2]; 3]) -> Option<(Time, Option<Face>)> {
    let (mut enter, mut leave) = ((Time::INSIDE, None), Time::END);
    for axis in 0..3 {
        let ([low, high], is_back) = (bounds[axis].map(|end| end - from.0[axis]), along[axis] < 0);
        let (is_between, length) = (low <= 0 && 0 < high, along[axis].unsigned_abs());
        let [near, far] =
            if is_back { [-high, -low] } else { [low, high] }.map(|gap| Time { gap, length });
        if !is_between && (length == 0 || near.is_before(Time::START)) {
            return None;
        } else if !is_between && enter.0.is_before(near) {
            enter = (near, Some(face_towards(axis, is_back)));
        }
        if length > 0 && far.is_before(leave) {
            leave = far;
        }
    }
    (!leave.is_before(enter.0)).then_some(enter)
}
