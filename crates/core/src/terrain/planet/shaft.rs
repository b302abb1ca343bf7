//! The ways from the surface down into the caves of a planet. Each begins as an open trench, which
//! the generator digs, and goes on as a sloping tunnel, which is worked out with the blocks.

use crate::fixed::{FULL, lerp, pick};
use crate::hash::Key;
use core::ops::Range;

/// A square of 2^this blocks a side holds at most one shaft, which keeps well inside it.
const SQUARE_BITS: u32 = 7;
const TRENCH_BLOCKS: i32 = 8;
const RAMP_BLOCKS: i32 = 32;
const CHAMBER_BLOCKS: i32 = 20;
/// How far under the surface the tunnel's floor begins.
const MOUTH_DEPTH: i32 = 6;

/// The shaft of one square.
#[derive(Clone, Copy)]
pub(in crate::terrain) struct Shaft(u32);

impl Shaft {
    /// The shaft of the square that holds block (x, z), if it has one.
    pub fn near(key: Key, x: i32, z: i32) -> Option<Self> {
        let hash = key.next().hash2(x >> SQUARE_BITS, z >> SQUARE_BITS);
        (hash >> 30 != 0).then_some(Self(hash))
    }

    /// A block of its square, as the blocks from its start and those from its middle.
    fn measure(self, x: i32, z: i32) -> (i32, i32) {
        let (along, across) = if self.0 & 1 << 16 == 0 { (x, z) } else { (z, x) };
        let along = if self.0 & 1 << 17 == 0 { along } else { !along };
        let mask = (1 << SQUARE_BITS) - 1;
        let along = (along & mask) - 8 - pick(self.0, 48);
        // The trench is straight, so most callers need no division.
        let winding = match along - TRENCH_BLOCKS {
            ..=0 => 0,
            past => ((past + 12) % 24 - 12).abs() / 3,
        };
        (along, ((across & mask) - 16 - pick(self.0 >> 8, 92) - winding).abs())
    }

    /// Whether its trench may reach the padded chunk that has its middle at a block.
    pub fn has_trench_near(self, x: i32, z: i32) -> bool {
        let (along, across) = self.measure(x, z);
        (-12..TRENCH_BLOCKS + 12).contains(&along) && across < 20
    }

    /// Whether its tunnel may reach the chunk that has its middle at a block.
    pub fn has_tunnel_near(self, x: i32, z: i32) -> bool {
        let (along, across) = self.measure(x, z);
        (0..TRENCH_BLOCKS + RAMP_BLOCKS + CHAMBER_BLOCKS + 8).contains(&along) && across <= 20
    }

    /// How many blocks deep its trench is at a block.
    pub fn trench_depth(self, x: i32, z: i32) -> i32 {
        match self.measure(x, z) {
            (along @ 0..TRENCH_BLOCKS, ..=1) => 1 + ((along * 21) >> 5),
            (along @ 0..TRENCH_BLOCKS, 2) => along / 3,
            _ => 0,
        }
    }

    /// The heights that its tunnel hollows under ground of this height. It leads down to `bottom`.
    pub fn hollow(self, x: i32, z: i32, ground: i32, bottom: i32) -> Option<Range<i32>> {
        let (along, across) = self.measure(x, z);
        let (along, chamber) = (along - TRENCH_BLOCKS, along - TRENCH_BLOCKS - RAMP_BLOCKS);
        let bulge = (chamber * (CHAMBER_BLOCKS - chamber)).max(0) / 16;
        let room = 2 + bulge - across;
        if along < 0 || chamber >= CHAMBER_BLOCKS || room < 0 {
            return None;
        }
        let mouth = ground - MOUTH_DEPTH;
        let floor = lerp(mouth, bottom.min(mouth), (along * (FULL / RAMP_BLOCKS)).min(FULL));
        Some(floor..(floor + 3 + room.min(1 + bulge)).min(ground - 2))
    }
}
