use crate::oracle::{Scene, def, places, style};
use crate::{PLANET, add, block, turned};
use std::collections::BTreeSet;
use terrella::blueprint::TextureSide;
use terrella::mesh::{Columns, List, Mesher, Options, Quad};
use terrella::{Block, BlockShape, Budget, Face};

fn source(scene: &Scene) -> impl Columns {
    |x, z, out: &mut [Block]| {
        (0..).zip(out).for_each(|(y, block)| *block = scene.block([x, y, z]));
        true
    }
}

fn mesher() -> Mesher<'static> {
    let workspace = vec![0xdead_beef; Mesher::workspace_words(PLANET.height())];
    Mesher::new(&PLANET, workspace.leak()).unwrap()
}

fn quads(scene: &Scene, options: Options) -> Vec<Quad> {
    let mut quads = Vec::new();
    mesher().mesh(options, &mut source(scene), |quad| quads.push(quad));
    quads
}

fn of(blocks: impl IntoIterator<Item = ([i32; 3], Block)>) -> Vec<Quad> {
    quads(&Scene(blocks.into_iter().collect()), Options::DEFAULT)
}

/// The lowest and the highest corner of some quads.
fn bounds(quads: &[Quad]) -> [[i32; 3]; 2] {
    let along = |axis: usize| {
        quads.iter().flat_map(|quad| quad.fine_vertices()).map(move |it| it.position[axis].into())
    };
    [[0, 1, 2].map(|i| along(i).min().unwrap()), [0, 1, 2].map(|i| along(i).max().unwrap())]
}

/// The cells right behind a quad.
fn cells(quad: Quad) -> impl Iterator<Item = [i32; 3]> {
    let ([min, max], normal) = (bounds(&[quad]), quad.face().normal());
    places(add(min, normal.map(|step| -step.max(0))), add(max, normal.map(|step| -step.min(0))))
}

/// In the corners of the chunk, on the world's floor, across two slabs and under the world's top.
fn jumbles() -> impl Iterator<Item = (i64, Scene)> {
    let corners = [[-1, 0, -1], [13, 62, 13], [5, 124, 13]];
    (0..36).map(move |seed| (seed, Scene::jumble(seed, corners[seed as usize % 3])))
}

#[test]
fn every_surface_that_can_be_seen_is_drawn_once_and_no_quad_is_wholly_hidden() {
    for (seed, scene) in jumbles() {
        let options = Options { occlusion: seed % 2 == 0, ..Options::DEFAULT };
        let (quads, mut drawn) = (quads(&scene, options), BTreeSet::new());
        assert!(quads.is_sorted_by_key(|quad| quad.list()));
        for &quad in quads.iter().filter(|quad| !quad.is_water()) {
            let (at, face, block) = (quad.position(), quad.face(), quad.block());
            let list = match style(block).shape {
                _ if style(block).blended => List::Blended,
                BlockShape::Slab | BlockShape::Stairs => List::Opaque,
                _ if def(block).opaque => List::Opaque,
                _ => List::CutOut,
            };
            assert_eq!(quad.list(), list);
            let origin = [at.column.x(), at.y, at.column.z()].map(|i| i32::from(i) * 16);
            if scene.is_filled(origin).is_some() {
                assert!(cells(quad).any(|cell| scene.shows(cell, face)), "seed {seed}, {quad:?}");
                for cell in cells(quad) {
                    assert_eq!(scene.block(cell.map(|i| i >> 4)), block);
                    assert!(scene.is_filled(cell).unwrap() && drawn.insert((cell, face)));
                }
            }
        }
        let inside = scene.0.keys().filter(|[x, _, z]| (0..16).contains(x) && (0..16).contains(z));
        for origin in inside.map(|at| at.map(|i| i * 16)) {
            let all = places(origin, add(origin, [16; 3]));
            let filled = BTreeSet::from_iter(all.filter(|&it| scene.is_filled(it) == Some(true)));
            for (cell, face) in filled.iter().flat_map(|&cell| Face::ALL.map(|face| (cell, face))) {
                let shows = !filled.contains(&add(cell, face.normal())) && scene.shows(cell, face);
                assert!(!shows || drawn.contains(&(cell, face)), "seed {seed}, {cell:?} {face:?}");
            }
        }
    }
}

#[test]
fn any_buffer_and_budget_give_the_same_quads_in_small_steps() {
    let (options, mut mesher) = (Options { occlusion: true, ..Options::DEFAULT }, mesher());
    for (seed, scene) in jumbles().take(9) {
        let (room, units) = [(1, u32::MAX), (7, 1), (3, 40)][seed as usize / 3];
        let (mut buffer, mut pieces) = (vec![Quad::default(); room], Vec::new());
        mesher.begin(options);
        loop {
            let mut budget = Budget::new(units);
            let batch = mesher.resume(&mut source(&scene), &mut buffer, &mut budget);
            assert!(budget.spent_units() <= units.saturating_add(182));
            let lists = List::ALL.map(|list| list.within(batch.solid));
            pieces.extend([&lists.concat(), batch.water].concat());
            if batch.progress.is_done() {
                break;
            }
        }
        assert!(pieces == quads(&scene, options), "seed {seed}");
    }
}

#[test]
fn triangles_face_outward_and_textures_are_upright_and_unmirrored() {
    let options = Options { occlusion: true, ..Options::DEFAULT };
    for quad in jumbles().flat_map(|(_, scene)| quads(&scene, options)) {
        let (vertices, shape) = (quad.fine_vertices(), style(quad.block()).shape);
        let [a, b, c, _] = vertices.map(|vertex| vertex.position.map(i32::from));
        let cross = [(1, 2), (2, 0), (0, 1)]
            .map(|(i, j)| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]));
        let outward: i32 = (0..3).map(|axis| cross[axis] * quad.face().normal()[axis]).sum();
        assert!(outward > 0 || shape == BlockShape::Plant, "{quad:?}");
        let [p, q, r, _] = vertices.map(|vertex| vertex.uv.map(i32::from));
        let turn = (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
        assert!(turn < 0 || shape.is_door(), "{quad:?}");
        assert!(a[1] == c[1] || a[1] + p[1] == c[1] + r[1], "{quad:?}");
        if !quad.is_shaped() {
            let coarse = quad.vertices().map(|it| (it.position.map(|i| 16 * i), it.occlusion));
            assert_eq!(vertices.map(|it| (it.position, it.occlusion)), coarse);
        }
    }
}

#[test]
fn a_row_of_shapes_or_glass_stays_apart_and_a_row_of_leaves_merges() {
    let row = |block| of((0..3).map(|x| ([x + 4, 9, 4], block))).len();
    assert_eq!(row(turned("torch", Face::Up)), 3 * 6);
    assert_eq!(row(block("flower")), 3 * 4);
    assert_eq!(row(block("plank_stairs")), 3 * 8 + 2 * 3);
    assert_eq!(row(block("glass")), 3 * 4 + 2);
    assert_eq!(row(block("leaves")), 6);
}

#[test]
fn ladders_and_torches_hang_on_the_wall_behind_them_and_plants_cross() {
    let alone = |name, facing| bounds(&of([([0, 1, 0], turned(name, facing))]));
    assert_eq!(alone("ladder", Face::North), [[0, 16, 15], [16, 32, 15]]);
    assert_eq!(alone("ladder", Face::East), [[1, 16, 0], [1, 32, 16]]);
    assert_eq!(alone("torch", Face::South), [[7, 19, 0], [9, 29, 6]]);
    assert_eq!(alone("torch", Face::West), [[10, 19, 7], [16, 29, 9]]);
    let feet = of([([0, 0, 0], block("wheat"))]).into_iter().map(|quad| {
        let [left, right, ..] = quad.fine_vertices().map(|it| [it.position[0], it.position[2]]);
        [left, right]
    });
    let sheets = [[[2, 2], [14, 14]], [[14, 14], [2, 2]], [[2, 14], [14, 2]], [[14, 2], [2, 14]]];
    assert_eq!(BTreeSet::from_iter(feet), sheets.into());
}

#[test]
fn each_half_of_stacked_doors_has_its_texture_and_its_hinge_on_the_left() {
    let quads = of((3..7).map(|y| ([0, y, 0], turned("door", Face::East))));
    for face in [Face::West, Face::East] {
        let broad = || quads.iter().filter(|quad| quad.face() == face);
        let halves = [TextureSide::Bottom, TextureSide::Top].repeat(2);
        assert!(broad().map(|quad| quad.texture()).eq(halves));
        assert!(broad().flat_map(|quad| quad.fine_vertices()).all(|it| it.uv[0] == it.position[2]));
    }
    let grass = of([([0, 1, 0], block("grass"))]);
    let names =
        grass.iter().map(|it| PLANET.block_textures(it.block().id()).unwrap().of(it.texture()));
    assert!(names.eq(["grass_side"; 4].into_iter().chain(["dirt", "grass"])));
}

#[test]
fn a_wall_shades_the_slab_beside_it_and_glass_sorts_by_distance() {
    let scene = Scene([([1, 1, 1], block("plank_slab")), ([2, 1, 1], block("stone"))].into());
    let quads = quads(&scene, Options { occlusion: true, ..Options::DEFAULT });
    let top = quads.iter().find(|quad| quad.is_shaped() && quad.face() == Face::Up).unwrap();
    assert!(top.fine_vertices().iter().all(|it| it.occlusion == u8::from(it.position[0] == 32)));

    let mut glass = of([([1, 1, 1], block("glass"))]);
    glass.sort_by_key(|quad| quad.distance_squared([900, 24, 24]));
    assert_eq!([glass[0].face(), glass[5].face()], [Face::East, Face::West]);
}
