//! Land made of Voronoi cells, without a noise function.

use crate::blueprint::{Setting, settings::Kernel};
use crate::fixed::{FULL, lerp, scale};
use crate::terrain::{
    params::Params,
    salt::CellSalt,
    space::{CELL, CellPoint, GridCell},
};

/// The draws of a coarser set of cells, `cells` across each, blended by distance: 0 to [`FULL`].
pub(in crate::terrain) fn scattered(
    params: &Params,
    salt: CellSalt,
    cells: i32,
    home: GridCell,
    point: CellPoint,
) -> i32 {
    /// The square of the distance at which a site stops counting. Sites keep to the middle of
    /// their squares, so none beyond the nine around a point is this near.
    const REACH_SQUARED: i32 = (CELL * 9 / 8) * (CELL * 9 / 8);
    let fine = home.under(point);
    let coarse = GridCell::holding(fine.x, fine.z, cells);
    let from_corner =
        point - GridCell { x: coarse.x * cells, z: coarse.z * cells }.corner_from(home);
    let point = CellPoint { x: from_corner.x / cells, z: from_corner.z / cells };
    let (mut sum, mut total) = (0, 0);
    for z in -1..=1 {
        for x in -1..=1 {
            let hash = params.cell_hash(salt, coarse.x + x, coarse.z + z) as i32;
            let site = CellPoint {
                x: x * CELL + CELL / 8 + (hash & 0xff) * 3,
                z: z * CELL + CELL / 8 + (hash >> 8 & 0xff) * 3,
            };
            let nearness = (REACH_SQUARED - (site - point).dot(site - point)).max(0) >> 8;
            let square = scale(nearness, nearness);
            let weight = scale(square, nearness) + nearness.min(1);
            (sum, total) = (sum + weight * (hash >> 16 & (FULL - 1)), total + weight);
        }
    }
    if total == 0 { FULL / 2 } else { sum / total }
}

/// One round of the cellular automaton on a square raster: `to` is two narrower than `from`.
pub(in crate::terrain) fn smooth(kernel: Kernel, from: [&[i16]; 3], to: &mut [i16]) {
    // In 4096ths: ninths, or 0.2, 0.15 and 0.05.
    let (centre, side, corner) = match kernel {
        Kernel::Mean => (456, 455, 455),
        Kernel::Weighted => (820, 614, 205),
    };
    let rows = from[0].windows(3).zip(from[1].windows(3)).zip(from[2].windows(3));
    for (to, ((north, middle), south)) in to.iter_mut().zip(rows) {
        let at = |row: &[i16], x: usize| i32::from(row[x]);
        let corners = at(north, 0) + at(north, 2) + at(south, 0) + at(south, 2);
        let sides = at(north, 1) + at(south, 1) + at(middle, 0) + at(middle, 2);
        *to = ((centre * at(middle, 1) + side * sides + corner * corners) >> 12) as i16;
    }
}

impl Params<'_> {
    /// The fine height that a cell draws.
    pub(in crate::terrain) fn cell_at(&self, at: GridCell, site: CellPoint) -> i32 {
        let own = self.cell_hash(CellSalt::Height, at.x, at.z) as i32 & (FULL - 1);
        let coarse =
            scattered(self, CellSalt::CoarseHeight, self.get(Setting::CoarseCells), at, site);
        // Blending gathers the draws near a half; spread out again, they reach seas and ranges.
        let coarse = coarse * 21 / 16 - FULL / 4;
        let height = lerp(own, coarse, self.weight(Setting::Lean)).clamp(0, FULL);
        self.height_at(if height < self.weight(Setting::OceanBelow) { height / 2 } else { height })
    }
}
