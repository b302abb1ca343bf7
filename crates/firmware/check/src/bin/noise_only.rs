//! A game that uses every kind of noise and nothing else, to be weighed.
#![no_std]
#![no_main]

use core::hint::black_box as opaque;
use terrella::{
    Seed,
    hash::Key,
    noise::{Basis, Fbm, Frequency},
};

board::program!(main);

fn main() {
    let key = Key::new(opaque(Seed(7)), opaque(1));
    let (x, z, width) = opaque((-3, 5, 16));
    let mut tile = [0; 256];
    let fbm = opaque(Fbm::new(key, opaque(Basis::Value), opaque(Frequency::ratio(1, 50)), 4));
    fbm.fill(x, z, width, opaque(&mut tile));
    opaque((fbm.sample(x, z), key.hash2(x, z)));
}
