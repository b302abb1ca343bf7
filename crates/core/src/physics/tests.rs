use super::*;
use crate::{Face, WORLD_LIMIT};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const UNIT: i64 = ONE as i64;
const FAR: i32 = WORLD_LIMIT - 64;

/// Scattered solids, in the same pattern around any `origin`.
#[derive(Debug)]
struct Rubble {
    origin: i32,
    salt: i32,
}

impl Rubble {
    fn is_solid(&self, [x, y, z]: [i64; 3]) -> bool {
        let (x, z) = (x - i64::from(self.origin), z + i64::from(self.origin));
        let mixed = (x * 73_856_093) ^ (y * 19_349_663) ^ (z * 83_492_791) ^ i64::from(self.salt);
        mixed.rem_euclid(11) == 0
    }

    fn point(&self, [x, y, z]: [i32; 3]) -> Point {
        let shift = i64::from(self.origin) * UNIT;
        Point::from_units([i64::from(x) + shift, i64::from(y) + 100 * UNIT, i64::from(z) - shift])
    }

    /// Every solid block that a box reaches into.
    fn solids_in(&self, min: [i64; 3], size: [i64; 3]) -> Vec<[i64; 3]> {
        let span = |a: usize| min[a].div_euclid(UNIT)..=(min[a] + size[a] - 1).div_euclid(UNIT);
        span(0)
            .flat_map(|x| span(1).flat_map(move |y| span(2).map(move |z| [x, y, z])))
            .filter(|&at| self.is_solid(at))
            .collect()
    }
}

impl Obstacles for Rubble {
    fn obstacle(&self, pos: BlockPos) -> Obstacle {
        if self.is_solid(cells(pos)) { Obstacle::Solid } else { Obstacle::None }
    }
}

fn cells(pos: BlockPos) -> [i64; 3] {
    [pos.x().into(), pos.y().into(), pos.z().into()]
}

fn rubble() -> impl Strategy<Value = Rubble> {
    (prop::sample::select(vec![0, FAR, -FAR]), any::<i32>())
        .prop_map(|(origin, salt)| Rubble { origin, salt })
}

/// When a segment enters a block and through which axis, by the slab method.
fn entry(from: Point, along: [i32; 3], block: [i64; 3]) -> Option<(f64, Option<usize>)> {
    let (mut enter, mut leave) = ((0.0, None), 1.0_f64);
    for axis in 0..3 {
        let low = (block[axis] * UNIT - from.units()[axis]) as f64;
        let [a, b] = [low, low + UNIT as f64].map(|gap| gap / f64::from(along[axis]));
        if a.min(b) > enter.0 {
            enter = (a.min(b), Some(axis));
        }
        leave = leave.min(a.max(b));
    }
    (enter.0 < leave).then_some(enter)
}

fn block(x: i32, y: i32, z: i32) -> BlockPos {
    BlockPos::new(x, y, z).unwrap()
}

fn player(at: BlockPos) -> Aabb {
    Aabb::standing(Point::floor_centre(at), ONE / 2, 2 * ONE).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_ray_picks_the_block_that_it_enters_first(
        world in rubble(),
        from in [-2 * ONE..2 * ONE, -2 * ONE..2 * ONE, -2 * ONE..2 * ONE],
        along in [-6 * ONE..6 * ONE, -6 * ONE..6 * ONE, -6 * ONE..6 * ONE],
    ) {
        let from = world.point(from);
        let nearby = world.solids_in(from.units().map(|axis| axis - 7 * UNIT), [14 * UNIT; 3]);
        let expected = nearby
            .into_iter()
            .filter_map(|at| Some((entry(from, along, at)?, at)))
            .min_by(|a, b| a.0.0.total_cmp(&b.0.0))
            .map(|((_, entered), at)| {
                let normal = |axis| if entered == Some(axis) { -along[axis].signum() } else { 0 };
                (at, [0, 1, 2].map(normal))
            });
        let hit = pick(&world, from, Vector::new(along[0], along[1], along[2]));
        let found = hit.map(|hit| (cells(hit.block), hit.face.map_or([0; 3], Face::normal)));
        prop_assert_eq!(found, expected);
    }

    /// Lengths are eighths of a block, so that boxes often lie exactly on borders.
    #[test]
    fn a_box_ends_where_small_steps_would_take_it(
        world in rubble(),
        min in [-16..16, -16..16, -16..16],
        size in [1..20, 1..20, 1..20],
        step in [-60..60, -60..60, -60..60],
    ) {
        let [min, size, step] = [min, size, step].map(|axes: [i32; 3]| axes.map(|n| n * ONE / 8));
        let mut body = Aabb::new(world.point(min), Vector::new(size[0], size[1], size[2])).unwrap();
        let (mut expected, mut stopped) = (body.min().units(), [0; 3]);
        for axis in [1, 0, 2] {
            for _ in 0..step[axis].abs() / (ONE / 8) {
                let mut next = expected;
                next[axis] += i64::from(step[axis].signum()) * UNIT / 8;
                let inside = world.solids_in(expected, size.map(i64::from));
                if world.solids_in(next, size.map(i64::from)).iter().all(|at| inside.contains(at)) {
                    expected = next;
                } else {
                    stopped[axis] = step[axis].signum();
                }
            }
        }
        let contacts = body.move_by(&world, Vector::new(step[0], step[1], step[2]));
        prop_assert_eq!(body.min().units(), expected);
        for side in Face::ALL {
            let was_stopped = (0..3).any(|axis| side.normal()[axis] * stopped[axis] == 1);
            prop_assert_eq!(contacts.touches(side), was_stopped);
        }
    }
}

#[test]
fn a_ray_does_not_slip_between_blocks_that_share_an_edge() {
    let wall =
        |pos: BlockPos| if pos.x() + pos.z() == 1 { Obstacle::Solid } else { Obstacle::None };
    let hit = pick(&wall, Point::floor_centre(block(0, 5, 0)), Vector::new(ONE, 0, ONE)).unwrap();
    assert_eq!(hit.adjacent(), Some(block(0, 5, 0)));
}

#[test]
fn a_flower_is_picked_but_walked_through() {
    let meadow = |pos: BlockPos| if pos.x() == -2 { Obstacle::Passable } else { Obstacle::None };
    let (mut body, west) = (player(block(0, 5, 0)), Vector::new(-4 * ONE, 0, 0));
    let flower = Hit { block: block(-2, 5, 0), face: Some(Face::East) };
    assert_eq!(pick(&meadow, body.feet(), west), Some(flower));
    assert_eq!(body.move_by(&meadow, west), Contacts::default());
    assert!(body.overlaps(block(-4, 6, 0)) && !body.overlaps(block(-4, 7, 0)));
}

#[test]
fn nobody_falls_through_a_chunk_that_is_not_resident() {
    let world = |pos: BlockPos| match pos.x() {
        ..16 => Obstacle::None,
        16..32 => Obstacle::NotResident,
        _ => Obstacle::Solid,
    };
    let mut teleported = player(block(20, 40, 0));
    assert!(teleported.move_by(&world, Vector::new(0, i32::MIN, 0)).touches(Face::Down));
    assert_eq!(teleported, player(block(20, 40, 0)));

    let (mut flyer, east) = (player(block(0, 40, 0)), Vector::new(100 * ONE, 0, 0));
    assert_eq!(pick(&world, flyer.feet(), east), None);
    assert!(flyer.move_by(&world, Vector { y: 500 * ONE, ..east }).touches(Face::East));
    assert_eq!(flyer.feet().column().unwrap().x(), 15);
}

#[test]
fn the_edge_and_the_bottom_of_the_world_hold() {
    let empty = |_| Obstacle::None;
    let mut body = player(block(FAR, 9, -FAR));
    body.move_by(&empty, Vector::new(i32::MAX, i32::MIN, i32::MIN));
    assert_eq!(body.feet().block(), Ok(block(WORLD_LIMIT, 0, -WORLD_LIMIT)));
}

#[test]
fn extreme_numbers_overflow_nothing() {
    let empty = |_| Obstacle::None;
    for (place, length) in [(i64::MAX, i32::MAX), (i64::MIN, i32::MIN)] {
        for from in [Point::from_units([place; 3]), Point::from_units([0, place, 0])] {
            let step = Vector::new(length, length, length);
            assert_eq!(pick(&empty, from, step), None);
            let mut body = Aabb::new(from, Vector::new(ONE, ONE, ONE)).unwrap();
            body.move_by(&empty, step);
            assert_eq!(body.min().units()[1], from.units()[1]);
        }
        assert_eq!(Aabb::standing(Point::default(), length, ONE), Err(BadSize));
    }
}
