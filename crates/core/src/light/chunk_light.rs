//! The finished light of one chunk, at its blocks and at the corners of their faces.

use super::grid::{Grid, KEPT, LIT_SIDE};
use super::{Light, SLAB};
use crate::mesh::axes;
use crate::{Face, LocalPos};
use bytemuck::{Pod, Zeroable};

/// A block's byte has the sky's level above the lamps'.
pub(super) const SKY_SHIFT: u32 = 4;

/// The light at a corner. Each channel goes from 0 to 255, which is 17 for each level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct SmoothLight {
    /// What comes from the sky at noon.
    pub sky: u8,
    /// What comes from blocks that shine.
    pub lamp: u8,
}

/// The light of a chunk and of the ring of columns around it, as a [`Lighter`](super::Lighter) holds it.
#[derive(Clone, Copy)]
pub struct ChunkLight<'l> {
    /// By z, x and y.
    levels: &'l [u8],
    open: &'l [Grid],
}

/// The light of some open blocks added up, and their count: a byte each, so one addition does all.
#[derive(Clone, Copy)]
struct Sum(u32);

impl Sum {
    const NOTHING: Self = Self(0);

    fn of(light: Light) -> Self {
        Self(u32::from_le_bytes([light.sky, light.lamp, 1, 0]))
    }

    /// The mean of at most four blocks.
    #[inline]
    fn mean(self) -> SmoothLight {
        // A level is 17 steps of a byte. Multiplying spares the small CPUs a division.
        const STEPS_IN_256THS: [u32; 5] = [0, 4352, 2176, 1451, 1088];
        let [sky, lamp, count, _] = self.0.to_le_bytes();
        let scale = STEPS_IN_256THS[usize::from(count.min(4))];
        let scaled = |sum: u8| ((u32::from(sum) * scale) >> 8) as u8;
        SmoothLight { sky: scaled(sky), lamp: scaled(lamp) }
    }
}

impl<'l> ChunkLight<'l> {
    pub(super) fn new(levels: &'l [u8], open: &'l [Grid]) -> Self {
        Self { levels, open }
    }

    /// The light in a block. An opaque one has none but its own, and above the world is open sky.
    pub fn at(&self, at: LocalPos) -> Light {
        let (x, z) = (usize::from(at.column.x()) + 1, usize::from(at.column.z()) + 1);
        self.level([x, at.y.into(), z])
    }

    /// x and z count from the ring.
    #[inline(always)]
    fn level(&self, [x, y, z]: [usize; 3]) -> Light {
        let height = self.open.len() * SLAB;
        if y >= height {
            return Light::OPEN_SKY;
        }
        let levels = self.levels[(z * LIT_SIDE + x) * height + y];
        Light { sky: levels >> SKY_SHIFT, lamp: levels & Light::FULL }
    }

    /// What a block adds to a corner. x and z are in `-1..=16`.
    #[inline(always)]
    fn share(&self, [x, y, z]: [i32; 3]) -> Sum {
        let (x, z) = ((x + 1) as usize, (z + 1) as usize);
        let (Ok(y), true) = (usize::try_from(y), x < LIT_SIDE && z < LIT_SIDE) else {
            return Sum::NOTHING;
        };
        let is_open = |grid: &Grid| grid[KEPT.start + z][KEPT.start + x] >> (y % SLAB) & 1 != 0;
        let share = Sum::of(self.level([x, y, z]));
        if self.open.get(y / SLAB).is_none_or(is_open) { share } else { Sum::NOTHING }
    }

    /// The light at the corners (u, v) = (0, 0), (1, 0), (0, 1), (1, 1) of a square that faces `face`
    /// and has `front` before it. Each is the mean of the open blocks around it in that layer.
    #[inline(always)]
    pub(super) fn corners(&self, front: [i32; 3], face: Face) -> [SmoothLight; 4] {
        let middle = self.share(front).0;
        if middle == 0 {
            return Default::default();
        }
        let [u, v] = axes(face).map(|axis| [0, 1, 2].map(|other| i32::from(other == axis)));
        let share = |du: i32, dv: i32| {
            self.share(core::array::from_fn(|axis| front[axis] + du * u[axis] + dv * v[axis])).0
        };
        let (along_u, along_v) = ([share(-1, 0), share(1, 0)], [share(0, -1), share(0, 1)]);
        core::array::from_fn(|corner| {
            let (u, v) = (corner & 1, corner >> 1);
            let sides = along_u[u] + along_v[v];
            // No light slips between two blocks that meet at an edge.
            let diagonal = if sides == 0 { 0 } else { share(2 * u as i32 - 1, 2 * v as i32 - 1) };
            Sum(middle + sides + diagonal).mean()
        })
    }
}

impl core::fmt::Debug for ChunkLight<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("ChunkLight").finish_non_exhaustive()
    }
}
