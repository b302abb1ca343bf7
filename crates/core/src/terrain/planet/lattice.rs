//! The lattice on which the slow fields are kept, and the blend that gives them between its points.

use super::Planet;
use super::region::{Part, Region};
use crate::terrain::{cost, space::GridCell, step_budget::Resumable};

/// The slow fields lie 2^this blocks apart.
const LATTICE_BITS: u32 = 5;

/// The first of the three lattice points that a coordinate depends on, and their weights in a
/// quadratic B-spline. Unlike a straight blend, it leaves no creases.
fn spline(block: i32) -> (i32, [i32; 3]) {
    let (shifted, step) = (block - (1 << LATTICE_BITS) / 2, 1 << LATTICE_BITS);
    let past = shifted & (step - 1);
    let left = step - past;
    (shifted >> LATTICE_BITS, [left * left, step * step + 2 * past * left, past * past])
}

/// The slow fields along a stretch of one row of blocks.
pub(in crate::terrain) struct RegionRow {
    /// The lattice's columns from this one on, each blended from north to south.
    first: i32,
    columns: [Region; 4],
}

impl RegionRow {
    /// The fields at a block of the stretch.
    #[inline]
    pub fn at(&self, x: i32) -> Region {
        let (first, weights) = spline(x);
        let [west, middle, east, farther] = &self.columns;
        let around =
            if first == self.first { [west, middle, east] } else { [middle, east, farther] };
        Region::blend(around, weights)
    }
}

impl Planet<'_, '_> {
    /// Works out the lattice around the blocks from `first` to `last`, which lie at most 32 apart.
    pub fn prepare_regions(&mut self, first: (i32, i32), last: (i32, i32)) -> Resumable {
        for z in spline(first.1).0..spline(last.1).0 + 3 {
            for x in spline(first.0).0..spline(last.0).0 + 3 {
                self.budget.spend(cost::RECALL);
                let region = self.regions.entry(GridCell { x, z });
                while region.next_part() < Part::Done {
                    let units = region.next_units(self.params);
                    self.budget.afford(units)?;
                    region.advance(
                        self.params,
                        &self.core.globe,
                        x << LATTICE_BITS,
                        z << LATTICE_BITS,
                    );
                    self.budget.stepped(units)?;
                }
            }
        }
        Ok(())
    }

    /// The prepared fields in row `z`, from one block to the other.
    #[inline(never)]
    pub fn region_row(&self, [west, east]: [i32; 2], z: i32) -> RegionRow {
        let (first_z, weights) = spline(z);
        let mut row = RegionRow { first: spline(west).0, columns: Default::default() };
        for (column, x) in row.columns.iter_mut().zip(row.first..spline(east).0 + 3) {
            let region = |step| self.regions.get(GridCell { x, z: first_z + step });
            if let (Some(north), Some(middle), Some(south)) = (region(0), region(1), region(2)) {
                *column = Region::blend([north, middle, south], weights);
            }
            debug_assert!(column.next_part() == Part::Done, "the lattice was prepared");
        }
        row
    }
}
