//! A game that uses every kind of noise and nothing else, to be weighed.
#![no_std]
#![no_main]

use core::hint::black_box as opaque;
use terrella::{
    Seed,
    hash::Key,
    noise::{Basis, Fbm, Frequency, Simplex3, Warp, Worley},
};

board::program!(main);

fn main() {
    let (key, frequency) = (Key::new(opaque(Seed(7)), opaque(1)), opaque(Frequency(1)));
    let (x, y, z, width, octaves) = opaque((0, 0, 0, 0, 0));
    let fbm = Fbm::new(key, opaque(Basis::Value), frequency, octaves);
    let solid = Simplex3::new(key, frequency, octaves);
    let warp = Warp::new(key, frequency, octaves, opaque(1));
    let worley = Worley::new(key, frequency);

    opaque((key.hash2(x, z), fbm.sample(x, z), solid.sample(x, y, z)));
    opaque((warp.sample(&fbm, x, z), worley.sample(x, z)));
    key.fill2(x, z, width, opaque(&mut []));
    fbm.fill(x, z, width, opaque(&mut []));
    solid.fill(x, y, z, width, opaque(&mut []));
    warp.fill(&fbm, x, z, width, opaque(&mut []));
    worley.fill(x, z, width, opaque(&mut []));
}
