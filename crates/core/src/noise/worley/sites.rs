//! The distances from a sample to the nine sites around it.
//!
//! They have a square's side as 2^15. They end at one side, within which the nine squares around a
//! sample hold every site.

use super::Cell;
use crate::{hash::Key, noise::lanes::Lanes};
use bytemuck::Zeroable;

/// The highest square of a distance that counts, in units of 2^-14.
pub(super) const FARTHEST: i16 = (1 << 14) - 2;

/// The square of the distance along one axis to a site in the square before, in or after that of
/// the sample (`slot` 0, 1 or 2), in units of 2^-14, unsigned.
#[inline(always)]
fn gap_squared<V: Lanes>(slot: usize, site: V, sample: V) -> V {
    let side = V::splat(i16::MIN);
    let gap = match slot {
        0 => sample.add(side).sub(site),
        1 => return site.sub(sample).scale(site.sub(sample)),
        _ => site.sub(sample.sub(side)),
    };
    gap.scale_unsigned(gap)
}

/// A site, as a column sees it.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Site<V> {
    pub dx_squared: V,
    pub z: V,
}

/// The root of a square up to `FARTHEST`, times `amplitude`.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(super) fn root<V: Lanes>(square: V, amplitude: i16) -> V {
    // A Chebyshev fit of √x for x from ¼ to 1, about ⅝, highest power first.
    const POLYNOMIAL: [i16; 5] = [-8674, 8298, -8213, 20662, 25905];
    // Two squares were rounded down, by one unit in all on average.
    let square = square.add(V::splat(1));
    // Multiplies the square by 4 until it is over ¼, and halves the factor as often.
    let factor = V::splat(amplitude << 1);
    let small = square.less(V::splat(1 << 6));
    let square = small.select(square.shl::<8>(), square);
    let factor = small.select(factor.shr_unsigned::<4>(), factor);
    let small = square.less(V::splat(1 << 10));
    let square = small.select(square.shl::<4>(), square);
    let factor = small.select(factor.shr_unsigned::<2>(), factor);
    let small = square.less(V::splat(1 << 12));
    let square = small.select(square.shl::<2>(), square);
    let factor = small.select(factor.shr_unsigned::<1>(), factor);

    let mut sum = V::splat(POLYNOMIAL[0]);
    for (nudge, &term) in (0..).zip(&POLYNOMIAL[1..]) {
        // The compiler widens a number that is scaled twice, so each round has its own.
        let centred = square.shl::<2>().sub(V::splat_unsigned(40_960 + nudge));
        sum = sum.scale(centred).add(V::splat(term));
    }
    sum.scale_unsigned(factor)
}

/// The nine sites around a vector of columns.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Sites<V> {
    lines: [[Site<V>; 3]; 3],
    /// The cell of the first lane, and each lane's less that.
    first_cell: i32,
    cells: V,
}

/// Drops the first of three lines, and adds one from the halves of its corners' hashes.
#[inline(always)]
pub(super) fn lines_after<V: Lanes>(
    lines: &[[Site<V>; 3]; 3],
    corners: &[[V; 2]; 3],
    within_x: V,
) -> [[Site<V>; 3]; 3] {
    let mut lines = [lines[1], lines[2], lines[2]];
    for (slot, (site, [x, z])) in lines[2].iter_mut().zip(corners).enumerate() {
        let dx_squared = gap_squared(slot, x.shr_unsigned::<1>(), within_x.shr_unsigned::<1>());
        *site = Site { dx_squared, z: z.shr_unsigned::<1>() };
    }
    lines
}

impl<V: Lanes> Sites<V> {
    /// The sites after one more line.
    #[inline(always)]
    pub fn after(&self, corners: &[[V; 2]; 3], within_x: V, first_cell: i32, cells: V) -> Self {
        Self { lines: lines_after(&self.lines, corners, within_x), first_cell, cells }
    }

    /// The squares of the two least distances, up to `FARTHEST`, and the nearest's line × 4 + slot.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub fn search(&self, within_z: V) -> [V; 3] {
        let (z, sign) = (within_z.shr_unsigned::<1>(), V::splat(i16::MIN));
        let [mut nearest, mut second, mut place] = [V::splat(-1); 3];
        for (line, sites) in self.lines.iter().enumerate() {
            for (slot, site) in sites.iter().enumerate() {
                let distance =
                    site.dx_squared.add_unsigned_saturating(gap_squared(line, site.z, z));
                let closer = distance.xor(sign).less(nearest.xor(sign));
                second = closer.select(nearest, second.min_unsigned(distance));
                nearest = closer.select(distance, nearest);
                place = closer.select(V::splat((line << 2 | slot) as i16), place);
            }
        }
        [nearest.min_unsigned(V::splat(FARTHEST)), second.min_unsigned(V::splat(FARTHEST)), place]
    }

    /// Writes a cell for each lane, as far as `out` goes.
    #[inline(always)]
    pub fn write_cells(&self, ids: Key, within_z: V, cell_z: i32, out: &mut [Cell]) {
        let [nearest, second, place] = self.search(within_z);
        let nearest = root(nearest, i16::MAX);
        // Rounding in the root must not put the two out of order.
        let second = nearest.add(root(second, i16::MAX).sub_unsigned_saturating(nearest));
        let mut known = None;
        for (lane, cell) in (0..V::COUNT).zip(out) {
            let [nearest, second] = [nearest.as_slice()[lane], second.as_slice()[lane]];
            let place = i32::from(place.as_slice()[lane]);
            let dx = i32::from(self.cells.as_slice()[lane]) + (place & 3) - 1;
            let square = (self.first_cell.wrapping_add(dx), cell_z.wrapping_add((place >> 2) - 1));
            let id = match known {
                Some((known, id)) if known == square => id,
                _ => ids.hash2(square.0, square.1),
            };
            known = Some((square, id));
            *cell = Cell { nearest, second, id, square: square.into() };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_is_close_and_stays_within_the_amplitude() {
        for square in 0..=FARTHEST {
            let exact = (f64::from(square + 1) / 16_384.0).sqrt() * 32_767.0;
            assert!((f64::from(root(square, i16::MAX)) - exact).abs() < 20.0, "{square}");
            assert!((0..=77).contains(&root(square, 77)));
        }
    }
}
