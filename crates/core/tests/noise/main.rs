//! Hashes and noise.

mod hash;
mod rectangles;
mod shape;

use terrella::{
    Seed,
    hash::Key,
    noise::{Basis, Fbm, Frequency, ONE, Simplex3, Warp},
};

/// Fills a rectangle from (x, z), so many samples wide.
type Fill = Box<dyn Fn(i32, i32, usize, &mut [i16])>;

struct Field {
    name: &'static str,
    lowest: i32,
    sample: Box<dyn Fn(i32, i32) -> i16>,
    fill: Fill,
}

impl Field {
    fn of(name: &'static str, lowest: i32, fbm: Fbm) -> Self {
        let fill = Box::new(move |x, z, width, out: &mut [i16]| fbm.fill(x, z, width, out));
        Self { name, lowest, sample: Box::new(move |x, z| fbm.sample(x, z)), fill }
    }

    fn level(name: &'static str, lowest: i32, noise: Simplex3, y: i32) -> Self {
        let fill = Box::new(move |x, z, width, out: &mut [i16]| noise.fill(x, y, z, width, out));
        Self { name, lowest, sample: Box::new(move |x, z| noise.sample(x, y, z)), fill }
    }

    fn square(&self, x: i32, z: i32, side: usize) -> Vec<f64> {
        let mut out = vec![0; side * side];
        (self.fill)(x, z, side, &mut out);
        out.into_iter().map(f64::from).collect()
    }
}

/// Every kind of noise.
fn fields(key: Key, frequency: Frequency, octaves: u8) -> Vec<Field> {
    let fbm = |basis| Fbm::new(key, basis, frequency, octaves);
    let solid = Simplex3::new(key, frequency, octaves);
    let (warp, value) = (Warp::new(key, frequency, 1, 4), fbm(Basis::Value));
    vec![
        Field::of("value", 0, value),
        Field::of("Simplex", -ONE, fbm(Basis::Simplex)),
        Field::of("Worley", 0, fbm(Basis::Worley)),
        Field::of("ridged value", 0, value.ridged()),
        Field::of("ridged Simplex", 0, fbm(Basis::Simplex).ridged()),
        Field::of("ridged Worley", 0, fbm(Basis::Worley).ridged()),
        Field::level("Simplex 3D", -ONE, solid, -77),
        Field::level("ridged Simplex 3D", 0, solid.ridged(), 1 << 30),
        Field {
            name: "warped value",
            lowest: 0,
            sample: Box::new(move |x, z| warp.sample(&value, x, z)),
            fill: Box::new(move |x, z, width, out| warp.fill(&value, x, z, width, out)),
        },
    ]
}

fn key(seed: i64) -> Key {
    Key::new(Seed(seed), 0)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let (mean_a, mean_b) = (mean(a.iter().copied()), mean(b.iter().copied()));
    mean(a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)))
}

fn correlation(a: &[f64], b: &[f64]) -> f64 {
    covariance(a, b) / (covariance(a, a) * covariance(b, b)).sqrt()
}
