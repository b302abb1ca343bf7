use crate::{correlation, covariance, fields, key, mean};
use std::collections::HashMap;
use terrella::{
    Seed, WORLD_LIMIT,
    hash::Key,
    noise::{Basis, Fbm, Frequency, ONE, Ratio, Simplex3, Warp, Worley},
};

const SIDE: usize = 384;
const FINE: Frequency = Frequency::ratio(1, 7);

/// The differences between neighbours along x, and along z.
fn steps(square: &[f64]) -> [Vec<f64>; 2] {
    let along_x = square.chunks(SIDE).flat_map(|row| row.windows(2).map(|pair| pair[1] - pair[0]));
    [along_x.collect(), square.iter().zip(&square[SIDE..]).map(|(a, b)| b - a).collect()]
}

#[test]
fn nothing_breaks_at_zero_or_at_a_lattice_line() {
    for field in fields(key(3), Frequency::ratio(1, 150), 1) {
        let steepest = steps(&field.square(-192, -192, SIDE))
            .concat()
            .into_iter()
            .fold(0.0, |a, b| b.abs().max(a));
        assert!(steepest < 7.0 / 150.0 * f64::from(ONE), "{} jumps by {steepest}", field.name);
    }
}

#[test]
fn below_zero_is_no_mirror_image() {
    for field in fields(key(0), FINE, 2) {
        let mut square = field.square(-192, -192, SIDE);
        let original = square.clone();
        for flip in 0..3 {
            if flip == 1 {
                square.reverse();
            } else {
                square.chunks_mut(SIDE).for_each(<[f64]>::reverse);
            }
            // A mirror would give 1. Lattice lines that both sides share give a little.
            assert!(correlation(&original, &square).abs() < 0.2, "{}", field.name);
        }
    }
}

#[test]
fn far_from_the_origin_is_as_varied_and_as_fine() {
    for field in fields(key(8), FINE, 2) {
        let measure = |x, z| {
            let square = field.square(x, z, SIDE);
            let [along_x, along_z] = steps(&square);
            [square, along_x, along_z].map(|values| covariance(&values, &values).sqrt())
        };
        let near = measure(0, 0);
        assert!((near[1] / near[2] - 1.0).abs() < 0.1, "{} is stretched", field.name);
        for (x, z) in [(WORLD_LIMIT, -WORLD_LIMIT), (i32::MIN + 9, i32::MAX - 400)] {
            for (far, near) in measure(x, z).into_iter().zip(near) {
                assert!((far / near - 1.0).abs() < 0.08, "{}: {far} beside {near}", field.name);
            }
        }
    }
}

#[test]
fn neighbouring_seeds_and_salts_share_nothing() {
    let squares =
        |key| fields(key, FINE, 2).into_iter().map(|field| (field.name, field.square(0, 0, SIDE)));
    for (a, b) in [(key(0), key(1)), (key(-1), key(0)), (key(1), Key::new(Seed(0), 1))] {
        for ((name, a), (_, b)) in squares(a).zip(squares(b)) {
            assert!(correlation(&a, &b).abs() < 0.08, "{name}");
        }
    }
}

#[test]
fn one_octave_spans_its_range_and_many_stay_centred() {
    for field in fields(key(2), FINE, 1) {
        let square = field.square(0, 0, SIDE);
        let (lowest, span) = (f64::from(field.lowest), f64::from(ONE - field.lowest));
        assert!(square.iter().any(|&sample| sample < lowest + 0.15 * span), "{}", field.name);
        assert!(square.iter().any(|&sample| sample > lowest + 0.85 * span), "{}", field.name);
    }
    for persistence in [Ratio(0), Ratio::HALF, Ratio::new(9, 10), Ratio::new(3, 0)] {
        let fbm = Fbm::new(key(2), Basis::Value, FINE, 16).persistence(persistence);
        let middle = mean((0..20_000).map(|x| f64::from(fbm.sample(x * 9, x))));
        assert!((middle / f64::from(ONE) - 0.5).abs() < 0.01, "{persistence:?}: {middle}");
    }
}

#[test]
fn persistence_and_lacunarity_set_the_second_octave() {
    let slow = Frequency::ratio(1, 64);
    let first = Fbm::new(key(4), Basis::Simplex, slow, 1);
    let both = Fbm::new(key(4), Basis::Simplex, slow, 2).persistence(Ratio::new(1, 4));
    let both = both.lacunarity(Ratio::new(3, 1));
    let line =
        |fbm: &Fbm| (0..100_000).map(|x| f64::from(fbm.sample(x, x / 9))).collect::<Vec<_>>();
    let first = line(&first);
    let second: Vec<_> =
        line(&both).iter().zip(&first).map(|(both, first)| both - 0.8 * first).collect();
    let crossings = |line: &[f64]| {
        line.windows(4).filter(|run| (run[0] < 0.0) != (run[3] < 0.0)).count() as f64
    };
    assert!(correlation(&first, &second).abs() < 0.06);
    assert!(
        ((covariance(&second, &second) / covariance(&first, &first)).sqrt() - 0.2).abs() < 0.01
    );
    assert!((crossings(&second) / crossings(&first) - 3.0).abs() < 0.25);
}

#[test]
fn three_dimensions_change_as_smoothly_and_as_much_along_y() {
    let noise = Simplex3::new(key(6), Frequency::ratio(1, 40), 1);
    let [along_x, along_y] = [(1, 0), (0, 1)].map(|(dx, dy)| {
        let step = |i: i32| {
            let [x, y, z] = [0, 1, 2].map(|axis| key(0).hash2(i, axis) as i32 >> 1);
            f64::from(noise.sample(x + dx, y + dy, z)) - f64::from(noise.sample(x, y, z))
        };
        (0..20_000).map(step).collect::<Vec<_>>()
    });
    assert!(along_y.iter().all(|step| step.abs() < 7.0 / 40.0 * f64::from(ONE)));
    assert!((covariance(&along_x, &along_x) / covariance(&along_y, &along_y) - 1.0).abs() < 0.1);
}

#[test]
fn worley_finds_what_a_search_of_all_sites_finds() {
    const CELL: i32 = 4000;
    let frequency = Frequency::ratio(1, CELL as u32);
    let (worley, plain) =
        (Worley::new(key(9), frequency), Fbm::new(key(9), Basis::Worley, frequency, 1));
    let places = |reach: i32, step: usize| {
        let axis = (-reach * CELL..reach * CELL).step_by(step);
        axis.clone().flat_map(move |x| axis.clone().map(move |z| (x - WORLD_LIMIT, z)))
    };
    let cells = places(8, 300).map(|(x, z)| worley.sample(x, z));
    let sites: HashMap<_, _> = cells.map(|cell| (cell.id, worley.site(&cell))).collect();
    assert!((256..=324).contains(&sites.len()));

    for (x, z) in places(5, 397) {
        let distance =
            |[sx, sz]: [i32; 2]| f64::from(sx - x).hypot(f64::from(sz - z)) / f64::from(CELL);
        let mut distances: Vec<_> = sites.values().copied().map(distance).collect();
        distances.sort_by(f64::total_cmp);
        let cell = worley.sample(x, z);
        for (found, exact) in [(cell.nearest, distances[0]), (cell.second, distances[1])] {
            let tolerance = if exact < 0.1 { 0.009 } else { 0.001 };
            assert!((f64::from(found) / f64::from(ONE) - exact.min(1.0)).abs() < tolerance);
        }
        assert!(distance(sites[&cell.id]) < distances[0] + 0.001);
        assert_eq!(plain.sample(x, z), cell.nearest);
    }
}

#[test]
fn a_warp_samples_where_it_says_and_stays_within_its_reach() {
    let noise = Fbm::new(key(1), Basis::Value, Frequency::ratio(1, 200), 1);
    let warp = |reach| Warp::new(key(1), FINE, 1, reach);
    let (mut along_x, mut along_z) = (Vec::new(), Vec::new());
    for (x, z) in (-2000..2000).map(|index| (index * 5, index)) {
        assert_eq!(warp(0).sample(&noise, x, z), noise.sample(x, z));
        let [moved_x, moved_z] = warp(500).moved(x, z);
        assert!((warp(500).sample(&noise, x, z) - noise.sample(moved_x, moved_z)).abs() < 400);
        along_x.push(f64::from(moved_x - x));
        along_z.push(f64::from(moved_z - z));
    }
    assert!(correlation(&along_x, &along_z).abs() < 0.08);
    let farthest = along_x.iter().chain(&along_z).fold(0.0, |most, step| step.abs().max(most));
    assert!((450.0..=500.0).contains(&farthest));
}
