//! The squares of noise that both sides make, and quick-noise's way to make them.

use quick_noise::{BatchNoise, Cellular, Grid, Simplex, Value, simd::dispatch_simd};
use std::hint::black_box;

pub const WAVELENGTH: u32 = 50;
pub const FREQUENCY: f32 = 1.0 / WAVELENGTH as f32;
/// The side of a triangle in the usual Simplex lattice, √(2/3); in ours it is 1.
const USUAL_SIMPLEX_SIDE: f32 = 0.816_496_6;
/// Samples in a run: enough different squares that the CPU cannot learn their branches.
pub const SAMPLES: usize = 1 << 19;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Value,
    Simplex,
    Worley,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Value, Self::Simplex, Self::Worley];

    pub fn octaves(self) -> u8 {
        if self == Self::Worley { 1 } else { 4 }
    }
}

/// The corners of a run's squares.
pub fn corners(side: usize) -> impl Iterator<Item = (i32, i32)> {
    let (count, side) = ((SAMPLES / (side * side)) as i32, side as i32);
    (0..count).map(move |index| black_box((index % 47 * side, index / 47 * side)))
}

/// Vectors are faster where they do not straddle cache lines.
pub fn aligned<T: Clone + Default>(length: usize) -> &'static mut [T] {
    let buffer = vec![T::default(); length + 64].leak();
    let start = buffer.as_ptr().align_offset(64);
    &mut buffer[start..][..length]
}

/// Its grid path wherever it has one, with the widest vectors that the CPU has.
#[dispatch_simd(A)]
pub fn squares(kind: Kind, side: usize, out: &mut [f32]) {
    use quick_noise::Fbm;
    let octaves = usize::from(kind.octaves());
    for (x, z) in corners(side) {
        let grid = Grid::<2, A>::new(side, side).sample_position(x.into(), z.into());
        let out = black_box(&mut *out);
        match kind {
            Kind::Value => {
                grid.builder::<Fbm, Value>().octaves(octaves).frequency(FREQUENCY).fill(out)
            }
            Kind::Worley => {
                grid.builder::<Fbm, Cellular>().octaves(octaves).frequency(FREQUENCY).fill(out)
            }
            Kind::Simplex => BatchNoise::<2, Fbm, Simplex>::builder(grid.x_iter(), grid.y_iter())
                .octaves(octaves)
                .frequency(FREQUENCY * USUAL_SIMPLEX_SIDE)
                .fill(out),
        }
    }
}
