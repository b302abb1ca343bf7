//! Simplex noise in three dimensions.
//!
//! Its lattice is body-centred cubic: two cubic lattices, one shifted by half a cell along every
//! axis. A corner reaches as far as its nearest neighbour, √3/2 of a cell, so a level plane is the
//! sum of four square sheets: the one below it and the one above it, of each lattice.

use super::{
    lanes::{Lanes, Native},
    lattice::{Frequency, Phase},
    octave::{Octave, Octaves, Point, Ratio},
    sheet::{self, Grid, Line, Sheet},
    simplex::{Corner, offsets, square, sum_at},
};
use crate::hash::Key;

/// The sheets are summed in blocks of this many columns and rows.
const BLOCK: [usize; 2] = if Native::COUNT == 1 { [6, 6] } else { [Native::COUNT; 2] };
const STRIP: usize = BLOCK[0] / Native::COUNT;

/// The corners of an icosahedron and of its dual, turned off the axes.
#[rustfmt::skip]
static GRADIENTS: [[i16; 3]; 32] = [
    [16691, 28197, -49], [31269, -1464, 9685], [6896, 12997, 29278], [29658, 12692, -5741],
    [18902, -4000, 26465], [2893, 28573, 15776], [23010, 16666, 16323], [23010, -20745, 10669],
    [16691, -26923, -8379], [-22745, -3525, 23322], [-6896, 21069, -24129], [29658, -10429, -9235],
    [-3755, -4864, 32186], [-2893, 31959, -6627], [-13650, 15267, 25579], [-13650, -22144, 19925],
    [-16691, 26923, 8379], [22745, 3525, -23322], [6896, -21069, 24129], [-29658, 10429, 9235],
    [3755, 4864, -32186], [2893, -31959, 6627], [13650, 22144, -19925], [13650, -15267, -25579],
    [-16691, -28197, 49], [-31269, 1464, -9685], [-6896, -12997, -29278], [-29658, -12692, 5741],
    [-18902, 4000, -26465], [-2893, -28573, -15776], [-23010, 20745, -10669], [-23010, -16666, -16323],
];

/// Simplex noise in three dimensions, `-ONE..ONE`, summed over octaves like an [`Fbm`](super::Fbm).
#[derive(Clone, Copy, Debug)]
pub struct Simplex3(Octaves);

impl Simplex3 {
    /// `octaves` layers (kept within 1 to 16), the first at `frequency`. One is the plain noise.
    pub const fn new(key: Key, frequency: Frequency, octaves: u8) -> Self {
        Self(Octaves::new(key, frequency, octaves))
    }

    /// As [`Fbm::persistence`](super::Fbm::persistence).
    #[must_use]
    pub const fn persistence(self, persistence: Ratio) -> Self {
        Self(self.0.with_persistence(persistence))
    }

    /// As [`Fbm::lacunarity`](super::Fbm::lacunarity).
    #[must_use]
    pub const fn lacunarity(mut self, lacunarity: Ratio) -> Self {
        self.0.lacunarity = lacunarity;
        self
    }

    /// As [`Fbm::ridged`](super::Fbm::ridged).
    #[must_use]
    pub const fn ridged(mut self) -> Self {
        self.0.ridged = true;
        self
    }

    /// The sample at one point.
    pub fn sample(&self, x: i32, y: i32, z: i32) -> i16 {
        let mut total = 0;
        self.0.for_each(|octave| {
            let mut sum = 0;
            for_each_level(octave, &Point::new(x, z), y, |level, grid| {
                sheet::fill_point(level, grid, &mut sum);
            });
            total = total.add(finish(octave, sum));
        });
        total
    }

    /// Fills `out` with rows of `width` samples at height y, from (x, z) towards +x and +z.
    pub fn fill(&self, x: i32, y: i32, z: i32, width: usize, out: &mut [i16]) {
        if width == 0 {
            return;
        }
        out.fill(0);
        let mut z = z;
        for band in out.chunks_mut(width.saturating_mul(BLOCK[1])) {
            for start in (0..width.min(band.len())).step_by(BLOCK[0]) {
                let first = Point::new(x.wrapping_add(start as i32), z);
                let columns = BLOCK[0].min(width - start);
                self.0.for_each(|octave| {
                    let mut sums = [[0; BLOCK[0]]; BLOCK[1]];
                    for_each_level(octave, &first, y, |level, grid| {
                        sheet::fill::<_, 3, STRIP, { sheet::line_corners(STRIP) }>(
                            level,
                            grid,
                            sums.as_flattened_mut(),
                        );
                    });
                    for (row, sums) in band[start..].chunks_mut(width).zip(sums) {
                        let (sums, length) = (bytemuck::cast(sums), columns.min(row.len()));
                        let sums: [Native; STRIP] = sums;
                        sheet::add_row(&sums, &mut row[..length], |&sum| finish(octave, sum));
                    }
                });
            }
            z = z.wrapping_add(BLOCK[1] as i32);
        }
    }
}

/// Scales a sum of corners, which peaks at 0.317, to the octave's amplitude.
#[inline(always)]
fn finish<V: Lanes>(octave: &Octave, sum: V) -> V {
    let most = sum.shl::<2>().scale(V::splat(octave.amplitude)).mul(V::splat(3));
    let sample = most.add(sum.shl::<1>().double().scale(V::splat(octave.amplitude.scale(9_000))));
    if octave.ridged { octave.ridge_signed(sample) } else { sample }
}

/// A level sheet of corners.
struct Level {
    /// How far the samples lie above it.
    dy: i16,
}

#[inline]
fn for_each_level(octave: &Octave, first: &Point, y: i32, mut visit: impl FnMut(&Level, &Grid)) {
    let ([x, z], [low, high]) = (octave.phases(first, octave.step), octave.key.words());
    let y = Phase::at(y, octave.step, low ^ high.swap_bytes());
    for (shift, key) in [(0, octave.key), (1 << 31, octave.key.layer(0))] {
        let (y, first) = (y.plus(shift), [x.plus(shift), z.plus(shift)]);
        for (above, dy) in (0..).zip(offsets(y.within())) {
            let key = key.layer(y.cell.wrapping_add(above));
            visit(&Level { dy }, &Grid { key, first, steps: [octave.step; 2], width: BLOCK[0] });
        }
    }
}

impl<V: Lanes> Sheet<V, 3> for Level {
    type State = [[Corner<V>; 2]; 2];
    type Sample = i16;

    #[inline(always)]
    fn corner(&self, hash: u32) -> [i16; 3] {
        let [x, y, z] = GRADIENTS[(hash >> 27) as usize];
        [x, y.scale(self.dy), z]
    }

    #[inline(always)]
    fn advance(&self, lines: &Self::State, line: Line<V, 3>) -> Self::State {
        let ([left, right], [past, short]) = (line.corners(), offsets(line.places.within));
        let corner = |[x, slope_y, z]: [V; 3], dx: V| Corner {
            distance: square(dx).add_unsigned_saturating(V::splat(square(self.dy))),
            slope: x.scale(dx).add(slope_y),
            gradient_z: z,
        };
        [lines[1], [corner(left, past), corner(right, short)]]
    }

    #[inline(always)]
    fn emit(&self, states: &[Self::State], within_z: i16, _: i32, out: &mut [i16]) {
        sheet::add_row(states, out, sum_at(offsets(within_z)));
    }
}
