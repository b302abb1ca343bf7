//! Squares of noise, at the frequency of `classic`'s hills.

use crate::Work;
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use std::{hint::black_box, path::PathBuf, process::Command, time::Duration};
use terrella::{
    Seed,
    hash::Key,
    noise::{Basis, Fbm, Frequency},
};
use terrella_bench_quick::{self as quick, FREQUENCY, Kind, SAMPLES, WAVELENGTH, aligned, corners};

fn kind(basis: Basis) -> Kind {
    match basis {
        Basis::Value => Kind::Value,
        Basis::Simplex => Kind::Simplex,
        Basis::Worley => Kind::Worley,
        basis => unreachable!("{basis:?} has no row"),
    }
}

fn fbm(basis: Basis) -> Fbm {
    Fbm::new(Key::new(Seed(1), 0), basis, Frequency::ratio(1, WAVELENGTH), kind(basis).octaves())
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
    Work::new(SAMPLES, move || quick::squares(kind(basis), side, out))
}

/// The same in `program`, which is the package `quick` as built for this CPU.
pub fn quick_noise_in(program: PathBuf, basis: Basis, side: usize) -> Work {
    Work::self_timed(SAMPLES, move || {
        let args = [kind(basis) as usize, side].map(|number| number.to_string());
        let output =
            Command::new(&program).args(args).output().expect("quick-noise's program runs");
        Duration::from_nanos(
            String::from_utf8_lossy(&output.stdout).trim().parse().expect("it prints a time"),
        )
    })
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
