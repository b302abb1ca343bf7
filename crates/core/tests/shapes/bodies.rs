use crate::oracle::{Scene, def, places, style};
use crate::{add, at, block, turned};
use terrella::physics::{Aabb, ONE, Obstacle, Obstacles, Point, Vector, pick};
use terrella::{Block, BlockPos, BlockShape, Face, Form, Seed, hash::Key};

const CELL: i32 = ONE / 16;

fn axes(pos: BlockPos) -> [i32; 3] {
    [pos.x(), pos.y().into(), pos.z()]
}

impl Obstacles for Scene {
    fn obstacle(&self, pos: BlockPos) -> Obstacle {
        match self.block(axes(pos)) {
            block if def(block).solid => Obstacle::Solid,
            block if block == Block::AIR || def(block).liquid => Obstacle::None,
            _ => Obstacle::Passable,
        }
    }

    fn form(&self, pos: BlockPos) -> Form {
        let block = self.block(axes(pos));
        Form::new(style(block).shape, block.facing(), |side| {
            let other = self.block(add(axes(pos), side.normal()));
            (style(other).shape, def(other).solid)
        })
    }
}

/// Without the shapes that are picked by a box around them.
fn jumble(seed: i64) -> Scene {
    let mut scene = Scene::jumble(seed, [-2, 8, -2]);
    let is_boxed =
        |shape| matches!(shape, BlockShape::Plant | BlockShape::Torch | BlockShape::Ladder);
    scene.0.retain(|_, block| !is_boxed(style(*block).shape));
    scene
}

fn point(units: [i32; 3]) -> Point {
    Point::from_units(units.map(i64::from))
}

fn vector([x, y, z]: [i32; 3]) -> Vector {
    Vector::new(x, y, z)
}

#[test]
fn a_ray_picks_the_first_filled_cell_on_its_way() {
    let mut hits = 0;
    for (seed, ray) in (0..30).flat_map(|seed| (0..60).map(move |ray| (seed, ray))) {
        let (scene, key) = (jumble(seed), Key::new(Seed(seed), 1));
        let random =
            |salt| [0, 1, 2].map(|i| (key.hash3(ray, salt, i) % (6 << 16)) as i32 - 3 * ONE);
        let (from, mut along) = (add(random(0), [0, 10 * ONE, 0]), random(1));
        along.get_mut(ray as usize % 9).into_iter().for_each(|length| *length = 0);

        let (mut cell, mut face) = (from.map(|units| units.div_euclid(CELL)), None);
        let expected = loop {
            if scene.is_filled(cell).unwrap() {
                break Some((cell.map(|i| i >> 4), face));
            }
            let time = |i: usize| match along[i] {
                0 => f64::INFINITY,
                length => {
                    f64::from((cell[i] + i32::from(length > 0)) * CELL - from[i])
                        / f64::from(length)
                }
            };
            let axis = (0..3).min_by(|&a, &b| time(a).total_cmp(&time(b))).unwrap();
            if time(axis) > 1.0 {
                break None;
            }
            cell[axis] += along[axis].signum();
            face = Face::ALL.into_iter().find(|face| face.normal()[axis] == -along[axis].signum());
        };
        let hit = pick(&scene, point(from), vector(along));
        assert_eq!(hit.map(|hit| (axes(hit.block), hit.face)), expected, "seed {seed}, ray {ray}");
        hits += usize::from(hit.is_some());
    }
    assert!((400..1400).contains(&hits), "{hits}");
}

#[test]
fn a_box_stops_at_the_first_filled_cell_on_its_way() {
    let mut stops = 0;
    for (seed, index) in (0..30).flat_map(|seed| (0..60).map(move |index| (seed, index))) {
        let (scene, key) = (jumble(seed), Key::new(Seed(seed), 2));
        let random =
            |salt, below: u32| [0, 1, 2].map(|i| (key.hash3(index, salt, i) % below) as i32);
        let (mut min, size) = (add(random(0, 80), [-44, 116, -44]), add(random(1, 9), [1; 3]));
        let is_free = |min| {
            places(min, add(min, size)).all(|cell| {
                let block = scene.block(cell.map(|i| i >> 4));
                let stops = def(block).solid || style(block).shape == BlockShape::OpenDoor;
                !(stops && scene.is_filled(cell).unwrap())
            })
        };
        if !is_free(min) {
            continue;
        }
        let (side, cells) = (Face::ALL[index as usize % 6], random(2, 40)[0]);
        let units = |cells: [i32; 3]| cells.map(|i| i * CELL);
        let mut body = Aabb::new(point(units(min)), vector(units(size))).unwrap();
        let contacts = body.move_by(&scene, vector(units(side.normal().map(|i| i * cells))));
        let is_stopped = !(0..cells).all(|_| {
            let next = add(min, side.normal());
            is_free(next).then(|| min = next).is_some()
        });
        assert_eq!(
            (body.min(), contacts.touches(side)),
            (point(units(min)), is_stopped),
            "seed {seed}"
        );
        stops += usize::from(is_stopped);
    }
    assert!(stops > 150, "{stops}");
}

/// Blocks along z = 0, each at an x and a y, on a floor whose top is y = 1.
fn track(blocks: &[([i32; 2], Block)]) -> Scene {
    let floor = places([-1, 0, -1], [9, 1, 2]).map(|at| (at, block("stone")));
    Scene(floor.chain(blocks.iter().map(|&([x, y], block)| ([x, y, 0], block))).collect())
}

fn walker() -> Aabb {
    Aabb::standing(Point::floor_centre(at(0, 1, 0)), 10 * CELL, 29 * CELL).unwrap()
}

/// The x and y of a walker's feet, in sixteenths, after four blocks' worth of steps to the east.
fn walk(blocks: &[([i32; 2], Block)]) -> [i64; 2] {
    let (scene, mut body) = (track(blocks), walker());
    for _ in 0..32 {
        assert!(body.walk_by(&scene, Vector::new(2 * CELL, -ONE, 0)).touches(Face::Down));
    }
    [0, 1].map(|axis| body.feet().units()[axis] / i64::from(CELL))
}

#[test]
fn a_walker_steps_up_slabs_and_stairs_and_nothing_higher() {
    let (slab, stone, stairs) =
        (block("stone_slab"), block("stone"), turned("plank_stairs", Face::East));
    assert_eq!(walk(&[([4, 1], slab)]), [72, 24]);
    assert_eq!(walk(&[([2, 1], stairs), ([3, 2], stairs), ([4, 2], stone)]), [72, 48]);
    assert_eq!(walk(&[([2, 1], turned("plank_stairs", Face::West))]), [27, 16]);
    assert_eq!(walk(&[([2, 1], stone)]), [27, 16]);
    assert_eq!(walk(&[([2, 1], slab.with_facing(Face::Up))]), [27, 16]);
    assert_eq!(walk(&[([2, 1], slab), ([2, 3], stone)]), [27, 16]);
    assert_eq!(walk(&[([2, 1], block("fence"))]), [33, 16]);
    assert_eq!(walk(&[([2, 1], turned("door", Face::West))]), [40, 16]);
    assert_eq!(walk(&[([2, 1], turned("open_door", Face::West))]), [72, 16]);

    let (scene, mut body) = (track(&[([1, 1], slab)]), walker());
    assert!(body.walk_by(&scene, Vector::new(ONE, CELL, 0)).touches(Face::East), "in the air");
    assert!(walker().move_by(&scene, Vector::new(ONE, -1, 0)).touches(Face::East));
}

#[test]
fn thin_things_are_picked_where_they_are_and_a_ladder_is_noticed() {
    for (block, beside, on) in [
        (turned("torch", Face::Up), 2, 8),
        (turned("torch", Face::West), 8, 13),
        (turned("ladder", Face::East), 8, 1),
        (block("flower"), 1, 3),
    ] {
        let scene = track(&[([0, 1], block)]);
        let hit =
            |x| pick(&scene, point([x * CELL, 3 * ONE, ONE / 2]), Vector::new(0, -9 * ONE, 0));
        assert_eq!([beside, on].map(|x| hit(x).unwrap().block.y()), [0, 1]);
        assert_eq!(walker().is_on_ladder(&scene), style(block).shape == BlockShape::Ladder);
    }
}
