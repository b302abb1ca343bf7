//! Holds each kind of vector that this CPU has to the scalar lanes.

use crate::{Cpu, Job, Lanes, Words};
use core::array::from_fn;

#[rustfmt::skip]
const EDGES: [i16; 16] = [
    0, 1, -1, 2, -2, 255, 256, -256, 9_999, -12_345, 16_383, 16_384, -16_384,
    i16::MAX, i16::MIN + 1, i16::MIN,
];

#[rustfmt::skip]
fn arithmetic<V: Lanes>(a: V, b: V) -> [V; 20] {
    [
        a.add(b), a.sub(b), a.and(b), a.or(b), a.xor(b), a.mul(b), a.min(b), a.min_unsigned(b),
        a.add_unsigned_saturating(b), a.sub_unsigned_saturating(b), a.sub_saturating(b),
        a.shr::<1>().double(), a.scale(b), a.scale_unsigned(b), a.shl::<3>(), a.shr::<3>(),
        a.shr_unsigned::<3>(), a.less(b), a.equal(b), a.less(V::splat(2)).select(a, b),
    ]
}

fn mixed<W: Words>(words: W) -> W {
    let table = from_fn(|index| 0x0101_0101 * index as u32 + 7);
    words.xor(words.shr::<15>()).mul(W::splat(0x9e37_79b9)).look_up(&table).add(words)
}

struct Agrees;

impl Job for Agrees {
    type Output = ();

    fn run<V: Lanes>(self) {
        for (turn, b) in (0..).zip(EDGES) {
            let (a, numbers) = (V::load(&EDGES), &EDGES[..V::COUNT]);
            let (vectors, bits) =
                (arithmetic(a, V::splat(b)), a.equal(V::splat(b)).bits(a.less(V::splat(b))));
            for (lane, &a) in numbers.iter().enumerate() {
                assert_eq!(
                    vectors.map(|vector| vector.as_slice()[lane]),
                    arithmetic(a, b),
                    "{a}, {b}"
                );
                assert_eq!(
                    [bits >> lane & 1 != 0, bits >> (V::COUNT + lane) & 1 != 0],
                    [a == b, a < b]
                );
            }

            let (words, mut out) =
                (from_fn::<_, 8, _>(|at| (8 * turn + at as u32).wrapping_mul(0x735a_2d97)), [0; 8]);
            mixed(V::Words::load(&words)).store(&mut out);
            assert_eq!(out[..V::Words::COUNT], words.map(mixed)[..V::Words::COUNT]);

            let sparse = from_fn(|at| u64::from(words[at % 8] >> at & 1) << (4 * turn));
            assert_eq!(V::nonzero(&sparse), i16::nonzero(&sparse));
        }
    }
}

#[test]
fn vectors_give_the_bits_of_the_scalar_lanes() {
    Cpu::BASELINE.run(Agrees);
    Cpu::best().run(Agrees);
}

#[test]
#[cfg(all(target_arch = "x86_64", any(unix, windows)))]
fn avx2_is_chosen_where_the_standard_library_finds_it() {
    use std::arch::is_x86_feature_detected as has;
    let is_there = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
    assert_eq!(Cpu::best() != Cpu::BASELINE, is_there);
}
