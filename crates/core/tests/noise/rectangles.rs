use crate::{Field, fields, key};
use proptest::{prelude::*, test_runner::RngSeed};
use terrella::noise::{Basis, Cell, Fbm, Frequency, ONE, Ratio, Worley};

fn coordinate() -> impl Strategy<Value = i32> {
    prop_oneof![-300..50, i32::MIN..i32::MAX - 700, Just(i32::MIN), Just(i32::MAX - 700)]
}

fn frequency() -> impl Strategy<Value = Frequency> {
    let any_size = (any::<u32>(), 0..12).prop_map(|(bits, shift)| bits >> shift);
    prop_oneof![8 => any_size, 1 => Just(0), 1 => Just(u32::MAX)].prop_map(Frequency)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_rectangle_holds_exactly_the_samples_of_its_points(
        seed: i64,
        (x, z) in (coordinate(), coordinate()),
        frequency in frequency(),
        octaves in 0..5u8,
        width in prop_oneof![1..40usize, Just(16), 250..600usize, Just(usize::MAX)],
        length in 0..700usize,
        (persistence, lacunarity, many) in (0..5000u16, any::<u16>(), any::<u8>()),
    ) {
        let place = |index: usize| (x + (index % width) as i32, z + (index / width) as i32);
        let mut fields = fields(key(seed), frequency, octaves);
        for (basis, lowest) in [(Basis::Value, 0), (Basis::Simplex, -ONE), (Basis::Worley, 0)] {
            let fbm = Fbm::new(key(seed), basis, frequency, many % 20);
            let tuned = fbm.persistence(Ratio(persistence)).lacunarity(Ratio(lacunarity));
            fields.push(Field::of("tuned", lowest, tuned));
        }
        for field in fields {
            let mut out = vec![0x5555; length];
            (field.fill)(x, z, width, &mut out);
            for (index, sample) in out.into_iter().enumerate() {
                let (x, z) = place(index);
                prop_assert_eq!(sample, (field.sample)(x, z), "{} at {}", field.name, index);
                prop_assert!(i32::from(sample) >= field.lowest, "{}", field.name);
            }
        }

        let (worley, mut cells) = (Worley::new(key(seed), frequency), vec![Cell::default(); length]);
        worley.fill(x, z, width, &mut cells);
        for (index, cell) in cells.into_iter().enumerate() {
            let (x, z) = place(index);
            prop_assert_eq!(cell, worley.sample(x, z));
            prop_assert!(0 <= cell.nearest && cell.nearest <= cell.second);
            worley.site(&cell);
        }
    }
}

#[test]
fn a_rectangle_without_width_is_left_alone() {
    for field in fields(key(0), Frequency::ratio(1, 9), 2) {
        let mut out = [7; 4];
        (field.fill)(0, 0, 0, &mut out);
        assert_eq!(out, [7; 4], "{}", field.name);
    }
}

/// Saved worlds stand on these bits, so no change may alter them.
#[test]
fn the_bits_never_change() {
    let digests: Vec<_> = fields(key(20_240_601), Frequency::ratio(1, 50), 4)
        .iter()
        .map(|field| {
            let samples =
                [field.square(-64, -64, 128), field.square(1 << 30, -1 << 30, 128)].concat();
            samples
                .iter()
                .fold(0u32, |sum, &next| sum.wrapping_mul(31).wrapping_add_signed(next as i32))
        })
        .collect();
    let kept = [
        3402709246, 284739747, 1040655375, 692838544, 2511485137, 32705736, 3495776473, 2101640464,
        1617853356,
    ];
    assert_eq!(digests, kept);
}
