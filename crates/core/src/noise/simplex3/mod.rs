//! Simplex noise in three dimensions.
//!
//! Its lattice is body-centred cubic: two cubic lattices, one shifted by half a cell along every
//! axis. A corner reaches as far as its nearest neighbour, √3/2 of a cell, so a level plane is the
//! sum of four square layers: the one below it and the one above it, of each lattice.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) mod vector;

use super::{
    lanes::{Baseline, Lanes},
    lattice::{Frequency, Grid, HALF, Phase},
    octave::{Octave, Octaves, Ratio, SamplePoint},
    simplex::{Corner, offsets, square},
};
use crate::hash::Key;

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
        self.0.for_each(&mut |octave| {
            let mut sum = 0;
            for_each_level(octave, &SamplePoint::new(x, z), y, &mut |level, grid| {
                sum = sum.add(level.sample(grid))
            });
            total = total.add(finish(octave, sum));
        });
        total
    }

    /// Fills `out` with rows of `width` samples at height y, from (x, z) towards +x and +z.
    pub fn fill(&self, x: i32, y: i32, z: i32, width: usize, out: &mut [i16]) {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        vector::fill_on(super::lanes::Cpu::best(), &self.0, [x, y, z], width, out);
        // Tiles would be faster, but take more code than a handheld has to spare.
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        super::fill_by_points(x, z, width, out, &|x, z| self.sample(x, y, z));
    }
}

/// Scales a sum of corners, which peaks at 0.317, to the octave's amplitude.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn finish<V: Lanes>(octave: &Octave, sum: V) -> V {
    let most = sum.shl::<2>().scale(V::splat(octave.amplitude)).mul(V::splat(3));
    let sample = most.add(sum.shl::<1>().double().scale(V::splat(octave.amplitude.scale(9_000))));
    if octave.is_ridged() { octave.ridge_signed(sample) } else { sample }
}

/// A level layer of corners.
#[derive(Clone, Copy)]
struct Level {
    /// How far the samples lie above it.
    dy: i16,
}

fn for_each_level(
    octave: &Octave,
    first: &SamplePoint,
    y: i32,
    visit: &mut dyn FnMut(&Level, &Grid),
) {
    let (mut grid, [low, high]) =
        (octave.grid(first, octave.step, Baseline::COUNT), octave.key.words());
    let mut y = Phase::at(y, octave.step, low ^ high.swap_bytes());
    for key in &[octave.key, octave.key.layer(0)] {
        for (above, &dy) in offsets(y.within()).iter().enumerate() {
            grid.key = key.layer(y.cell.wrapping_add(above as i32));
            visit(&Level { dy }, &grid);
        }
        (y, grid.first) = (y.plus(HALF), [grid.first[0].plus(HALF), grid.first[1].plus(HALF)]);
    }
}

impl Level {
    /// The sum of the four corners around a grid's first point.
    fn sample(&self, grid: &Grid) -> i16 {
        let ([x, z], mut sum) = (grid.first, 0);
        let (along_x, along_z) = (offsets(x.within()), offsets(z.within()));
        for index in 0..4 {
            let (dx, dz) = (along_x[index % 2], along_z[index / 2]);
            let hash = grid.key.hash2(
                x.cell.wrapping_add(index as i32 % 2),
                z.cell.wrapping_add(index as i32 / 2),
            );
            sum = sum.add(self.seen_from(GRADIENTS[(hash >> 27) as usize], dx).at(dz, !square(dz)));
        }
        sum
    }

    /// A corner with this gradient, as a column `dx` past it sees it.
    #[inline(always)]
    fn seen_from<V: Lanes>(&self, [x, y, z]: [V; 3], dx: V) -> Corner<V> {
        Corner {
            distance: square(dx).add_unsigned_saturating(V::splat(square(self.dy))),
            slope: x.scale(dx).add(y.scale(V::splat(self.dy))),
            gradient_z: z,
        }
    }
}
