//! Seeds and noise.

use check::{Digest, SEED_TEXT};
use terrella::{
    Seed, SeedHash,
    hash::Key,
    noise::{Basis, Fbm, Frequency, Simplex3, Warp, Worley},
};

const PLACES: [(i32, i32); 3] = [(-5, -9), (1 << 30, -(1 << 30)), (i32::MAX - 16, i32::MIN)];

#[inline(never)]
pub fn check() {
    let mut digest = Digest::NEW;
    for hash in [SeedHash::Md5, SeedHash::Fnv1a, SeedHash::Murmur3] {
        let seed = Seed::hashed(core::hint::black_box(SEED_TEXT), hash).expect("it is not empty");
        digest.add(seed.0 as u32);
        digest.add((seed.0 >> 32) as u32);
    }
    digest.print("hash", "seeds", "all");

    let key = Key::new(Seed(-7), 1);
    for (name, basis) in
        [("value", Basis::Value), ("simplex", Basis::Simplex), ("worley", Basis::Worley)]
    {
        let fbm = Fbm::new(key, basis, Frequency::ratio(1, 20), 4);
        let mut digest = Digest::NEW;
        for (fbm, (x, z)) in [fbm, fbm.ridged(), fbm].into_iter().zip(PLACES) {
            let mut tile = [0; 16 * 4];
            fbm.fill(x, z, 16, &mut tile);
            tile.into_iter().chain([fbm.sample(x, z)]).for_each(|sample| digest.add(sample as u16));
        }
        digest.print("hash", "noise", name);
    }

    let frequency = Frequency::ratio(1, 9);
    let hills = Fbm::new(key, Basis::Value, frequency, 2);
    let mut digest = Digest::NEW;
    for (x, z) in PLACES {
        let mut rows = [[0; 16]; 2];
        Simplex3::new(key, frequency, 2).fill(x, -3, z, 8, &mut rows[0]);
        Warp::new(key, frequency, 2, 12).fill(&hills, x, z, 8, &mut rows[1]);
        rows.as_flattened().iter().for_each(|&sample| digest.add(sample as u16));
        digest.add(Worley::new(key, frequency).sample(x, z).id);
    }
    digest.print("hash", "noise", "others");
}
