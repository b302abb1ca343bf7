use crate::key;
use std::collections::HashSet;
use terrella::{Seed, hash::Key};

const PLACES: i32 = 4096;

/// Each output bit of `a` and `b` must differ at about half of the places: within 5.1 sigma.
fn assert_unrelated(what: &str, a: impl Fn(i32, i32) -> u32, b: impl Fn(i32, i32) -> u32) {
    let places = (0..PLACES).map(|index| (index % 64 + 1, index / 64 + 100));
    let flips: Vec<u32> = places.map(|(x, z)| a(x, z) ^ b(x, z)).collect();
    for bit in 0..32 {
        let count = flips.iter().filter(|&flips| flips >> bit & 1 != 0).count() as i32;
        // Flipping a low bit of x or z pairs the places up, which halves the sample.
        assert!((count - PLACES / 2).abs() < 230, "{what}: bit {bit} flips {count} times");
    }
}

#[test]
fn every_bit_of_seed_salt_and_place_reaches_every_bit_of_the_hash() {
    let flat = |key: Key| move |x, z| key.hash2(x, z);
    for bit in 0..64 {
        assert_unrelated("seed", flat(key(0)), flat(key(1 << bit)));
    }
    let key = key(5);
    for bit in (0..32).map(|bit| 1 << bit) {
        assert_unrelated("salt", flat(key), flat(Key::new(Seed(5), bit as u32)));
        assert_unrelated("x", flat(key), |x, z| key.hash2(x ^ bit, z));
        assert_unrelated("z", flat(key), |x, z| key.hash2(x, z ^ bit));
        assert_unrelated("y", |x, z| key.hash3(x, 0, z), |x, z| key.hash3(x, bit, z));
    }
}

#[test]
fn no_mirror_turn_or_shift_gives_the_same_hashes() {
    let key = key(0);
    let plain = |x, z| key.hash2(x, z);
    assert_unrelated("mirror x", plain, |x, z| key.hash2(-x, z));
    assert_unrelated("mirror z", plain, |x, z| key.hash2(x, -z));
    assert_unrelated("half turn", plain, |x, z| key.hash2(-x, -z));
    assert_unrelated("complement", plain, |x, z| key.hash2(!x, !z));
    assert_unrelated("swap", plain, |x, z| key.hash2(z, x));
    assert_unrelated("swap y", |x, z| key.hash3(x, 3, z), |x, z| key.hash3(x, z, 3));

    // Among these many places, any linear mix of x and z has pairs that share their surroundings.
    let far = |index, axis| key.hash2(index, axis) as i32 >> 1;
    let places = (0..300_000).map(|index| (far(index, 0), far(index, 1)));
    let pairs: HashSet<_> = places.map(|(x, z)| (plain(x, z), plain(x + 1, z))).collect();
    assert_eq!(pairs.len(), 300_000);
}

#[test]
fn rectangles_hold_the_hashes_of_their_points() {
    let (mut flat, mut level) = ([0; 23], [0; 23]);
    key(1).fill2(-2, -1, 5, &mut flat);
    key(1).fill3(-2, 9, -1, 5, &mut level);
    for index in 0..23 {
        let (x, z) = (index % 5 - 2, index / 5 - 1);
        assert_eq!(flat[index as usize], key(1).hash2(x, z));
        assert_eq!(level[index as usize], key(1).hash3(x, 9, z));
    }
}
