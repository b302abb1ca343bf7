//! Worley noise: each square of a lattice holds one site, anywhere within it.
//!
//! Distances have a square's side as 2^15. They end at one side, within which the nine squares
//! around a sample hold every site.

use super::{
    lanes::Lanes,
    lattice::Frequency,
    octave::{BasisCode, Fold, Octave, SamplePoint},
    rectangle::{self, LatticeNoise, Line},
};
use crate::hash::Key;
use bytemuck::Zeroable;

pub(super) static CODE: BasisCode = BasisCode { sample, add };

/// Columns across a strip without vectors.
const STRIP: usize = 4;

/// The highest square of a distance that counts, in units of 2^-14.
const FARTHEST: i16 = (1 << 14) - 2;

/// Cells around random sites, about one to each square of side 1 / frequency.
///
/// For the nearest distance alone, or for octaves of it, [`Basis::Worley`](super::Basis::Worley)
/// is faster.
#[derive(Clone, Copy, Debug)]
pub struct Worley(Octave);

/// What [`Worley`] finds at a point. Distances are in `0..ONE`, with `ONE` for 1 / frequency or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// The distance to the nearest site.
    pub nearest: i16,
    /// The distance to the second nearest. The two are equal on a cell's border.
    pub second: i16,
    /// 32 random bits that belong to the nearest site.
    pub id: u32,
    /// The x and z of the lattice square that holds the nearest site. No other cell has it.
    pub square: [i32; 2],
}

impl Worley {
    /// The sites are those of an [`Fbm`](super::Fbm)'s first octave with this key and frequency.
    pub const fn new(key: Key, frequency: Frequency) -> Self {
        Self(Octave { key, step: frequency.0, amplitude: i16::MAX, fold: Fold::Plain })
    }

    /// The cell at one point.
    pub fn sample(&self, x: i32, z: i32) -> Cell {
        let mut cell = [Cell::default()];
        self.fill(x, z, 1, &mut cell);
        cell[0]
    }

    /// Fills `out` with rows of `width` cells, from (x, z) towards +x and +z.
    pub fn fill(&self, x: i32, z: i32, width: usize, out: &mut [Cell]) {
        let grid = self.0.grid(&SamplePoint::new(x, z), self.0.step, width);
        // Ids have a key of their own, so that they say nothing of where their sites lie.
        rectangle::fill::<_, 2, 3, STRIP>(&Cells(self.0.key.next()), &grid, out);
    }

    /// The x and z nearest to a cell's site, kept within `i32`.
    pub fn site(&self, cell: &Cell) -> [i32; 2] {
        let ([x, z], step) = (cell.square, i64::from(self.0.step.max(1)));
        let (offsets, shifts) = (halves(self.0.key.hash2(x, z)), self.0.key.words());
        core::array::from_fn(|axis| {
            let within = i64::from(offsets[axis] as u16 >> 1) << 17;
            let rounded = within - i64::from(shifts[axis]) + step / 2;
            let place =
                (i64::from(cell.square[axis]) << 32).saturating_add(rounded).div_euclid(step);
            place.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        })
    }
}

/// A site's x and z within its square are the top 15 bits of these.
#[inline(always)]
fn halves(hash: u32) -> [i16; 2] {
    [hash as i16, (hash >> 16) as i16]
}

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
struct Site<V> {
    dx_squared: V,
    z: V,
}

/// The root of a square up to `FARTHEST`, times `amplitude`.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn root<V: Lanes>(square: V, amplitude: i16) -> V {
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
struct Sites<V> {
    lines: [[Site<V>; 3]; 3],
    /// The cell of the first lane, and each lane's less that, as in [`Line`].
    first_cell: i32,
    cells: V,
}

impl<V: Lanes> Sites<V> {
    /// Squares of distances along x are cut off at `farthest`, unsigned.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn after(&self, line: &Line<V, 2, 3>, farthest: i16) -> Self {
        let mut lines = [self.lines[1], self.lines[2], self.lines[2]];
        for (slot, (site, [x, z])) in lines[2].iter_mut().zip(&line.corners).enumerate() {
            let dx_squared =
                gap_squared(slot, x.shr_unsigned::<1>(), line.within.shr_unsigned::<1>());
            *site = Site {
                dx_squared: dx_squared.min_unsigned(V::splat(farthest)),
                z: z.shr_unsigned::<1>(),
            };
        }
        Self { lines, first_cell: line.first_cell, cells: line.cells }
    }

    /// The squares of the two least distances, up to `FARTHEST`, and the nearest's line × 4 + slot.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn search(&self, within_z: i16) -> [V; 3] {
        let (z, sign) = (V::splat(within_z.shr_unsigned::<1>()), V::splat(i16::MIN));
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

    /// The first of [`search`](Self::search), quicker for vectors: with every gap cut off at one
    /// side, all fits signed lanes.
    #[inline(always)]
    fn nearest(&self, within_z: i16) -> V {
        if V::COUNT == 1 {
            return self.search(within_z)[0];
        }
        let (z, side) = (V::splat(within_z.shr_unsigned::<1>()), V::splat(i16::MIN));
        let mut nearest = V::splat(FARTHEST);
        for ((before, within), after) in
            self.lines[0].iter().zip(&self.lines[1]).zip(&self.lines[2])
        {
            for (site, gap) in [
                (before, before.z.add(side).sub_saturating(z)),
                (within, within.z.sub(z)),
                (after, after.z.sub_saturating(z.add(side))),
            ] {
                nearest = nearest.min(site.dx_squared.add(gap.scale(gap)));
            }
        }
        nearest
    }
}

struct Nearest<'a>(&'a Octave);

impl<V: Lanes> LatticeNoise<V, 2, 3> for Nearest<'_> {
    type State = Sites<V>;
    type Sample = i16;

    #[inline(always)]
    fn corner(&self, hash: u32) -> [i16; 2] {
        halves(hash)
    }

    #[inline(always)]
    fn advance(&self, sites: &Sites<V>, line: Line<V, 2, 3>) -> Sites<V> {
        sites.after(&line, if V::COUNT == 1 { -1 } else { FARTHEST })
    }

    #[inline(always)]
    fn emit(&self, states: &[Sites<V>], within_z: i16, _: i32, out: &mut [i16]) {
        rectangle::add_row(
            states,
            out,
            #[inline(always)]
            |sites| {
                let sample = root(sites.nearest(within_z), self.0.amplitude);
                if self.0.is_ridged() { self.0.ridge(sample) } else { sample }
            },
        );
    }
}

fn sample(octave: &Octave, point: &SamplePoint) -> i16 {
    let mut sample = [0];
    add(octave, point, 1, &mut sample);
    sample[0]
}

fn add(octave: &Octave, first: &SamplePoint, width: usize, out: &mut [i16]) {
    rectangle::fill::<_, 2, 3, STRIP>(
        &Nearest(octave),
        &octave.grid(first, octave.step, width),
        out,
    );
}

struct Cells(Key);

impl<V: Lanes> LatticeNoise<V, 2, 3> for Cells {
    type State = Sites<V>;
    type Sample = Cell;

    #[inline(always)]
    fn corner(&self, hash: u32) -> [i16; 2] {
        halves(hash)
    }

    #[inline(always)]
    fn advance(&self, sites: &Sites<V>, line: Line<V, 2, 3>) -> Sites<V> {
        sites.after(&line, -1)
    }

    fn emit(&self, states: &[Sites<V>], within_z: i16, cell_z: i32, out: &mut [Cell]) {
        let mut known = None;
        let mut cells = out.iter_mut();
        for sites in states {
            let [nearest, second, place] = sites.search(within_z);
            let nearest = root(nearest, i16::MAX);
            // Rounding in the root must not put the two out of order.
            let second = nearest.add(root(second, i16::MAX).sub_unsigned_saturating(nearest));
            for (lane, cell) in (0..V::COUNT).zip(&mut cells) {
                let [nearest, second] = [nearest.as_slice()[lane], second.as_slice()[lane]];
                let place = i32::from(place.as_slice()[lane]);
                let dx = i32::from(sites.cells.as_slice()[lane]) + (place & 3) - 1;
                let square =
                    (sites.first_cell.wrapping_add(dx), cell_z.wrapping_add((place >> 2) - 1));
                let id = match known {
                    Some((known, id)) if V::COUNT > 1 && known == square => id,
                    _ => self.0.hash2(square.0, square.1),
                };
                known = Some((square, id));
                *cell = Cell { nearest, second, id, square: square.into() };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scalar_strips_agree_with_points() {
        rectangle::assert_agrees_with_points(&CODE, |octave, first, width, out| {
            let grid = octave.grid(first, octave.step, width);
            rectangle::scalar::fill::<_, 2, 3, STRIP>(&Nearest(octave), &grid, out);
        });
    }

    #[test]
    fn the_root_is_close_and_stays_within_the_amplitude() {
        for square in 0..=FARTHEST {
            let exact = (f64::from(square + 1) / 16_384.0).sqrt() * 32_767.0;
            assert!((f64::from(root(square, i16::MAX)) - exact).abs() < 20.0, "{square}");
            assert!((0..=77).contains(&root(square, 77)));
        }
    }
}
