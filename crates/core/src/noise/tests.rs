//! Holds the rectangles of every kind of CPU that this one can stand in for to the same bits.

use super::{
    Basis, Cell, Fbm, Frequency, Simplex3,
    lanes::Cpu,
    octave::{BasisCode, Fold, Octave, Octaves, SamplePoint},
    simplex, simplex3, value, worley,
};
use crate::{Seed, hash::Key};
use core::iter::zip;

/// Widths and lengths: tiles, strips, and rows that end within a vector.
const SHAPES: [(usize, usize); 8] =
    [(16, 256), (16, 48), (16, 0), (16, 250), (1, 9), (47, 1889), (300, 1500), (999, 20)];
const LONGEST: usize = 1889;

/// From one cell for everything to nearly one for each sample, with every span of a vector.
fn octaves() -> impl Iterator<Item = (Octave, SamplePoint)> {
    (0..=32).map(|index: u32| {
        let (key, step) = (Key::new(Seed(1), index), index.saturating_mul(0x0812_3457));
        let fold = if index.is_multiple_of(3) { Fold::Ridged } else { Fold::Plain };
        let octave = Octave { key, step, amplitude: i16::MAX - 999 * index as i16, fold };
        (
            octave,
            SamplePoint::new(key.hash2(0, 0) as i32 / 2, key.hash2(1, 0) as i32 >> (index / 2 + 1)),
        )
    })
}

fn cpus() -> [Cpu; 2] {
    [Cpu::BASELINE, Cpu::best()]
}

fn points(first: SamplePoint, width: usize) -> impl Iterator<Item = (i32, i32)> {
    (0..).map(move |index| (first.x + index % width as i32, first.z + index / width as i32))
}

type Add<'a> = &'a dyn Fn(&Octave, &SamplePoint, usize, &mut [i16]);

fn assert_adds_points(name: &str, code: &BasisCode, add: Add) {
    for (octave, first) in octaves() {
        for (width, length) in SHAPES {
            let out = &mut [7; LONGEST][..length];
            add(&octave, &first, width, out);
            for (&mut sum, (x, z)) in zip(out, points(first, width)) {
                let sample = (code.sample)(&octave, &SamplePoint::new(x, z));
                assert_eq!(
                    sum,
                    sample.wrapping_add(7),
                    "{name}, {octave:?}, width {width}: {x}, {z}"
                );
            }
        }
    }
}

#[test]
fn value_noise_is_the_same_on_every_path() {
    assert_adds_points("scalar", &value::CODE, &value::scalar::add);
    for (name, cpu) in zip(["baseline", "best"], cpus()) {
        assert_adds_points(name, &value::CODE, &|o, f, w, out| {
            value::vector::add_on(cpu, o, f, w, out)
        });
    }
}

#[test]
fn simplex_noise_is_the_same_on_every_path() {
    assert_adds_points("by points", &simplex::CODE, &simplex::POINT_CODE.add);
    assert_adds_points("scalar", &simplex::CODE, &simplex::scalar::add);
    for (name, cpu) in zip(["baseline", "best"], cpus()) {
        assert_adds_points(name, &simplex::CODE, &|o, f, w, out| {
            simplex::vector::add_on(cpu, o, f, w, out)
        });
    }
}

#[test]
fn worley_noise_is_the_same_on_every_path() {
    // A point is a small rectangle, so this also holds the scalar code to the best vectors.
    assert_adds_points("scalar", &worley::CODE, &worley::scalar::add);
    for (name, cpu) in zip(["baseline", "best"], cpus()) {
        assert_adds_points(name, &worley::CODE, &|o, f, w, out| {
            worley::vector::add_on(cpu, o, f, w, out)
        });
    }
}

#[test]
fn worley_cells_are_the_same_on_every_path() {
    for (octave, first) in octaves() {
        for (width, length) in SHAPES {
            let grid = octave.grid(&first, octave.step, width);
            let scalar = &mut [Cell::default(); LONGEST][..length];
            worley::scalar::fill_cells(octave.key, &grid, scalar);
            for cpu in cpus() {
                let cells = &mut [Cell::default(); LONGEST][..length];
                worley::vector::fill_cells_on(cpu, octave.key, &grid, cells);
                assert_eq!(cells, scalar, "{cpu:?}, {octave:?}, width {width}");
            }
        }
    }
}

#[test]
fn simplex_noise_in_three_dimensions_is_the_same_on_every_path() {
    for (Octave { key, step, .. }, first) in octaves() {
        let (noise, octaves) =
            (Simplex3::new(key, Frequency(step), 2), Octaves::new(key, Frequency(step), 2));
        for cpu in cpus() {
            let (mut out, y) = ([7; 19 * 18 + 5], first.x / 3);
            simplex3::vector::fill_on(cpu, &octaves, [first.x, y, first.z], 19, &mut out);
            for (sample, (x, z)) in zip(out, points(first, 19)) {
                assert_eq!(sample, noise.sample(x, y, z), "{cpu:?}, step {step}: {x}, {z}");
            }
        }
    }
}

#[test]
fn a_rectangle_of_many_bands_is_that_of_the_scalar_code_even_past_the_last_coordinate() {
    let (key, frequency) = (Key::new(Seed(1), 0), Frequency::ratio(1, 50));
    for z in [-100, i32::MAX - 20] {
        let [mut out, mut scalar] = [[0; 16 * 300]; 2];
        Fbm::new(key, Basis::Value, frequency, 3).fill(5, z, 16, &mut out);
        Octaves::new(key, frequency, 3).for_each(&mut |octave| {
            value::scalar::add(octave, &SamplePoint::new(5, z), 16, &mut scalar);
        });
        assert_eq!(out, scalar, "from {z}");
    }
}
