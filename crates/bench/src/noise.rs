//! Squares of noise, at the frequency of `classic`'s hills.

use crate::Work;
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use quick_noise::{BatchNoise, Cellular, Grid, Simplex, Value, simd::dispatch_simd};
use std::hint::black_box;
use terrella::{
    Seed,
    hash::Key,
    noise::{Basis, Fbm, Frequency},
};

const WAVELENGTH: u32 = 50;
const FREQUENCY: f32 = 1.0 / WAVELENGTH as f32;
/// The side of a triangle in the usual Simplex lattice, √(2/3); in ours it is 1.
const USUAL_SIMPLEX_SIDE: f32 = 0.816_496_6;
/// Samples in a run: enough different squares that the CPU cannot learn their branches.
const SAMPLES: usize = 1 << 19;

fn octaves(basis: Basis) -> u8 {
    if basis == Basis::Worley { 1 } else { 4 }
}

/// The corners of a run's squares.
fn corners(side: usize) -> impl Iterator<Item = (i32, i32)> {
    let (count, side) = ((SAMPLES / (side * side)) as i32, side as i32);
    (0..count).map(move |index| black_box((index % 47 * side, index / 47 * side)))
}

fn fbm(basis: Basis) -> Fbm {
    Fbm::new(Key::new(Seed(1), 0), basis, Frequency::ratio(1, WAVELENGTH), octaves(basis))
}

/// Vectors are faster where they do not straddle cache lines.
fn aligned<T: Clone + Default>(length: usize) -> &'static mut [T] {
    let buffer = vec![T::default(); length + 64].leak();
    let start = buffer.as_ptr().align_offset(64);
    &mut buffer[start..][..length]
}

pub fn ours(basis: Basis, side: usize) -> Work {
    let (fbm, out) = (fbm(basis), aligned(side * side));
    Work::new(SAMPLES, move || {
        for (x, z) in corners(side) {
            black_box(&fbm).fill(x, z, black_box(side), black_box(&mut *out));
        }
    })
}

pub fn ours_by_points(basis: Basis) -> Work {
    let fbm = fbm(basis);
    Work::new(1 << 12, move || {
        for index in 0..1 << 12 {
            black_box(black_box(&fbm).sample(index % 64 * 7, index / 64 * 7));
        }
    })
}

pub fn quick_noise(basis: Basis, side: usize) -> Work {
    let out = aligned(side * side);
    Work::new(SAMPLES, move || quick_squares(basis, side, out))
}

/// Its grid path wherever it has one, with the widest vectors that the CPU has.
#[dispatch_simd(A)]
fn quick_squares(basis: Basis, side: usize, out: &mut [f32]) {
    use quick_noise::Fbm;
    let octaves = usize::from(octaves(basis));
    for (x, z) in corners(side) {
        let grid = Grid::<2, A>::new(side, side).sample_position(x.into(), z.into());
        let out = black_box(&mut *out);
        match basis {
            Basis::Value => {
                grid.builder::<Fbm, Value>().octaves(octaves).frequency(FREQUENCY).fill(out)
            }
            Basis::Worley => {
                grid.builder::<Fbm, Cellular>().octaves(octaves).frequency(FREQUENCY).fill(out)
            }
            Basis::Simplex => BatchNoise::<2, Fbm, Simplex>::builder(grid.x_iter(), grid.y_iter())
                .octaves(octaves)
                .frequency(FREQUENCY * USUAL_SIMPLEX_SIDE)
                .fill(out),
            basis => unreachable!("{basis:?} has no row"),
        }
    }
}

/// Value fBm in −1..1.
pub fn fastnoise_value(seed: i32, frequency: f32, octaves: i32) -> FastNoiseLite {
    let mut noise = FastNoiseLite::with_seed(seed);
    noise.set_noise_type(Some(NoiseType::Value));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(octaves));
    noise.set_frequency(Some(frequency));
    noise
}

pub fn fastnoise_value_tiles() -> Work {
    const TILES: usize = 128;
    let (noise, mut out) = (fastnoise_value(1, FREQUENCY, 4), [0.0; 256]);
    Work::new(TILES * out.len(), move || {
        for (x, z) in corners(16).take(TILES) {
            for (index, sample) in (0..).zip(&mut out) {
                *sample = noise.get_noise_2d((x + index % 16) as f32, (z + index / 16) as f32);
            }
            black_box(&mut out);
        }
    })
}
