//! The way from blocks into cell space. Noise warps it, which bends the straight lines that are laid
//! out there. The warp never folds, so it joins nothing and cuts nothing.

use super::params::Params;
use super::space::{CELL, CELL_BITS, CellPoint, GridCell};
use crate::blueprint::Setting;
use crate::fixed::scale;
use crate::noise::ONE;

/// The width of the range that the warp displaces within. Any wider, and it could fold.
const WARP_RANGE: i32 = CELL * 7 / 8;

impl Params<'_> {
    /// One coordinate of a block before the warp, seen from the cell at `home`.
    pub fn unbent(&self, block: i32, home: i32) -> i32 {
        let size = self.get(Setting::CellSize);
        let blocks = block - home * size;
        // Only what a block's width leaves over is divided, which is quick since it is small.
        match CELL - self.block_width * size {
            0 => blocks * self.block_width,
            rest => blocks * self.block_width + (blocks * rest).div_euclid(size),
        }
    }

    /// The displacement for a sample of the warp noise.
    #[inline]
    pub fn bend(&self, sample: i16) -> i32 {
        ((i32::from(sample) - ONE / 2) * scale(WARP_RANGE, self.weight(Setting::Warp))) >> 15
    }

    fn bend_at(&self, x: i32, z: i32) -> CellPoint {
        if !self.is_on(Setting::Warp) {
            return CellPoint::default();
        }
        let [x, z] = self.warp.each_ref().map(|noise| self.bend(noise.sample(x >> 2, z >> 2)));
        CellPoint { x, z }
    }

    /// Where a block lies in cell space: exact at nodes, and within a block or so between them.
    pub fn warped(&self, x: i32, z: i32, home: GridCell) -> CellPoint {
        CellPoint { x: self.unbent(x, home.x), z: self.unbent(z, home.z) } + self.bend_at(x, z)
    }

    /// The block under a point, if there were no warp.
    pub fn block_under(&self, home: GridCell, point: CellPoint) -> (i32, i32) {
        let size = self.get(Setting::CellSize);
        (
            home.x * size + ((point.x * size) >> CELL_BITS),
            home.z * size + ((point.z * size) >> CELL_BITS),
        )
    }

    /// A block that the warp takes close to this point.
    pub fn unwarped(&self, home: GridCell, point: CellPoint) -> (i32, i32) {
        let (mut x, mut z) = self.block_under(home, point);
        for _ in 0..2 {
            (x, z) = self.block_under(home, point - self.bend_at(x, z));
        }
        (x, z)
    }
}
