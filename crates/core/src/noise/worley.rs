//! Worley noise: each square of a lattice holds one site, anywhere within it.
//!
//! Distances have a square's side as 2^15. They end at one side, within which the nine squares
//! around a sample hold every site.

use super::{
    fbm::Kernel,
    lanes::Lanes,
    lattice::Frequency,
    octave::{Octave, Point},
    sheet::{self, Grid, Line, Sheet},
};
use crate::hash::Key;
use bytemuck::Zeroable;

pub(super) static KERNEL: Kernel = Kernel { sample, add };

const STRIP: usize = sheet::strip_vectors(6);
const CELL_STRIP: usize = 4;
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
        Self(Octave { key, step: frequency.0, amplitude: i16::MAX, ridged: false })
    }

    /// The cell at one point.
    pub fn sample(&self, x: i32, z: i32) -> Cell {
        let mut cell = Cell::default();
        sheet::fill_point(self, &grid(&self.0, &Point::new(x, z), 1), &mut cell);
        cell
    }

    /// Fills `out` with rows of `width` cells, from (x, z) towards +x and +z.
    pub fn fill(&self, x: i32, z: i32, width: usize, out: &mut [Cell]) {
        let grid = grid(&self.0, &Point::new(x, z), width);
        sheet::fill::<_, 2, CELL_STRIP, { sheet::line_corners(CELL_STRIP) }>(self, &grid, out);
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

#[inline(always)]
fn grid(octave: &Octave, first: &Point, width: usize) -> Grid {
    let Octave { key, step, .. } = *octave;
    Grid { key, first: octave.phases(first, step), steps: [step; 2], width }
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

impl<V: Lanes> Site<V> {
    #[inline(always)]
    fn three(hashes: &[[V; 2]; 3], within: V) -> [Self; 3] {
        let site = |slot: usize| {
            let [x, z] = hashes[slot];
            let dx_squared = gap_squared(slot, x.shr_unsigned::<1>(), within.shr_unsigned::<1>());
            Self { dx_squared, z: z.shr_unsigned::<1>() }
        };
        [site(0), site(1), site(2)]
    }

    #[inline(always)]
    fn distance_squared(&self, line: usize, z: V) -> V {
        self.dx_squared.add_unsigned_saturating(gap_squared(line, self.z, z))
    }
}

/// The root of a square in units of 2^-14, at most 1, times `amplitude`.
#[inline(always)]
fn root<V: Lanes>(square: V, amplitude: i16) -> V {
    // A Chebyshev fit of √x for x from ¼ to 1, about ⅝, highest power first.
    const POLYNOMIAL: [i16; 5] = [-8674, 8298, -8213, 20662, 25905];
    // Two squares were rounded down, by one unit in all on average.
    let square = square.min(V::splat(FARTHEST)).add(V::splat(1));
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

struct Nearest<'a>(&'a Octave);

impl<V: Lanes> Sheet<V, 2> for Nearest<'_> {
    type State = [[Site<V>; 3]; 3];
    type Sample = i16;
    const REACH: usize = 3;

    #[inline(always)]
    fn corner(&self, hash: u32) -> [i16; 2] {
        halves(hash)
    }

    #[inline(always)]
    fn advance(&self, lines: &Self::State, line: Line<V, 2>) -> Self::State {
        let mut sites = Site::three(&line.corners(), line.places.within);
        for site in &mut sites {
            site.dx_squared = site.dx_squared.min_unsigned(V::splat(FARTHEST));
        }
        [lines[1], lines[2], sites]
    }

    #[inline(always)]
    fn emit(&self, states: &[Self::State], within_z: i16, _: i32, out: &mut [i16]) {
        // Gaps are cut off at one side, which `root` does anyway. Then all fits signed lanes.
        let z = within_z.shr_unsigned::<1>();
        sheet::add_row(
            states,
            out,
            #[inline(always)]
            |lines| {
                let mut nearest = V::splat(i16::MAX);
                for sites in
                    [0, 1, 2].map(|slot| [&lines[0][slot], &lines[1][slot], &lines[2][slot]])
                {
                    let gaps = [
                        sites[0].z.add(V::splat(i16::MIN)).sub_saturating(V::splat(z)),
                        sites[1].z.sub(V::splat(z)),
                        sites[2].z.sub_saturating(V::splat(z.add(i16::MIN))),
                    ];
                    for (site, gap) in sites.iter().zip(gaps) {
                        nearest = nearest.min(site.dx_squared.add(gap.scale(gap)));
                    }
                }
                let sample = root(nearest, self.0.amplitude);
                if self.0.ridged { self.0.ridge(sample) } else { sample }
            },
        );
    }
}

fn sample(octave: &Octave, point: &Point) -> i16 {
    let mut sample = 0;
    sheet::fill_point(&Nearest(octave), &grid(octave, point, 1), &mut sample);
    sample
}

fn add(octave: &Octave, first: &Point, width: usize, out: &mut [i16]) {
    let (sheet, grid) = (Nearest(octave), grid(octave, first, width));
    sheet::fill::<_, 2, STRIP, { sheet::line_corners(STRIP) }>(&sheet, &grid, out);
}

/// The nine sites around a vector of columns, with what names them.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct NamedSites<V> {
    sites: [[Site<V>; 3]; 3],
    hashes: [[[V; 2]; 3]; 3],
    first_cell: i32,
    cells: V,
}

impl<V: Lanes> Sheet<V, 2> for Worley {
    type State = NamedSites<V>;
    type Sample = Cell;
    const REACH: usize = 3;

    #[inline(always)]
    fn corner(&self, hash: u32) -> [i16; 2] {
        halves(hash)
    }

    #[inline(always)]
    fn advance(&self, state: &NamedSites<V>, line: Line<V, 2>) -> NamedSites<V> {
        let hashes = line.corners();
        NamedSites {
            sites: [state.sites[1], state.sites[2], Site::three(&hashes, line.places.within)],
            hashes: [state.hashes[1], state.hashes[2], hashes],
            first_cell: line.first_cell,
            cells: line.places.cells,
        }
    }

    fn emit(&self, states: &[NamedSites<V>], within_z: i16, cell_z: i32, out: &mut [Cell]) {
        let (within_z, sign) = (V::splat(within_z.shr_unsigned::<1>()), V::splat(i16::MIN));
        for (state, cells) in states.iter().zip(out.chunks_mut(V::COUNT)) {
            let [mut nearest, mut second, mut place, mut low, mut high] = [V::splat(-1); 5];
            for line in 0..3 {
                for (slot, site) in state.sites[line].iter().enumerate() {
                    let distance = site.distance_squared(line, within_z);
                    let closer = distance.xor(sign).less(nearest.xor(sign));
                    second = closer.select(nearest, second.min_unsigned(distance));
                    nearest = nearest.min_unsigned(distance);
                    place = closer.select(V::splat((line << 2 | slot) as i16), place);
                    low = closer.select(state.hashes[line][slot][0], low);
                    high = closer.select(state.hashes[line][slot][1], high);
                }
            }
            let distance = |square: V| root(square.min_unsigned(V::splat(FARTHEST)), i16::MAX);
            let nearest = distance(nearest);
            // Rounding in the root must not put the two out of order.
            let second = nearest.add(distance(second).sub_unsigned_saturating(nearest));
            for (lane, cell) in cells.iter_mut().enumerate() {
                let word = |lanes: &V| i32::from(lanes.as_slice()[lane] as u16);
                let dx = word(&state.cells) + (word(&place) & 3) - 1;
                let dz = (word(&place) >> 2) - 1;
                *cell = Cell {
                    nearest: word(&nearest) as i16,
                    second: word(&second) as i16,
                    id: site_id((word(&high) << 16 | word(&low)) as u32),
                    square: [state.first_cell.wrapping_add(dx), cell_z.wrapping_add(dz)],
                };
            }
        }
    }
}

/// Mixes a site's hash again, so that its id says nothing of where in its square it lies.
#[inline(always)]
fn site_id(hash: u32) -> u32 {
    const IDS: Key = Key::new(crate::Seed(0), 0);
    IDS.hash2(hash as i32, 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scalar_strips_agree_with_points() {
        sheet::assert_scalar_strips_agree(&KERNEL, |octave, first, width| {
            (Nearest(octave), grid(octave, first, width))
        });
    }

    #[test]
    fn the_root_is_close_and_stays_within_the_amplitude() {
        for square in 0..=i16::MAX {
            let exact = (f64::from(Ord::min(square, FARTHEST) + 1) / 16_384.0).sqrt() * 32_767.0;
            assert!((f64::from(root(square, i16::MAX)) - exact).abs() < 20.0, "{square}");
            assert!((0..=77).contains(&root(square, 77)));
        }
    }
}
