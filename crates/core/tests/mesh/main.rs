//! The mesher, held to a simple one.

mod oracle;

use oracle::{Scene, unit_faces};
use terrella::{
    Block, Budget, ColumnPos, Face, Seed, WORLD_LIMIT, WorldHeight,
    blueprint::{Blueprint, presets},
    hash::Key,
    mesh::{self, Columns, Mesher, Options, PlainChunks, Quad, WorkspaceTooSmall},
};

const BLUEPRINT: Blueprint = presets::CLASSIC.blueprint();

fn block(name: &str) -> Block {
    BLUEPRINT.block_id(name).unwrap().into()
}

fn source(scene: &Scene) -> impl Columns {
    |x, z, out: &mut [Block]| scene.column(x, z).map(|column| out.copy_from_slice(column)).is_some()
}

fn mesher(height: WorldHeight) -> Mesher<'static> {
    let workspace = vec![0xdead_beef; Mesher::workspace_words(height)];
    Mesher::with_height(&BLUEPRINT, height, workspace.leak()).unwrap()
}

fn quads(scene: &Scene, options: Options) -> Vec<Quad> {
    let mut quads = Vec::new();
    mesher(scene.height).mesh(options, &mut source(scene), |quad| quads.push(quad));
    quads
}

fn options(bits: u32) -> Options {
    let [cull, merge, occlusion, underside] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
    Options { cull, merge, occlusion, underside }
}

/// Boxes of every kind of block, speckled, with a few absent columns.
fn jumble(seed: i64, height: WorldHeight) -> Scene {
    let kinds = [
        Block::AIR,
        Block::AIR,
        Block::AIR.with_waterlogged(true),
        block("stone"),
        block("stone").with_waterlogged(true),
        block("log").with_facing(Face::Up),
        block("log"),
        block("water"),
        block("lava"),
        block("flower"),
        block("sign").with_waterlogged(true),
        block("sign"),
        Block::from_bits(4000),
    ];
    // Columns of nothing but air, water and opaque blocks take a faster path.
    let kinds = &kinds[..if seed % 3 == 1 { 8 } else { kinds.len() }];
    let key = Key::new(Seed(seed), 0);
    let grain = 1 + seed as i32 % 7;
    let mut scene = Scene::new(height, |[x, y, z]| {
        let grain = if key.hash3(x, y, z).is_multiple_of(50) { 1 } else { grain };
        kinds[key.hash3((x + 9) / grain, y / grain, (z + 9) / grain) as usize % kinds.len()]
    });
    for index in 0..seed as i32 % 3 * 10 {
        scene.columns[key.hash2(index, 0) as usize % (18 * 18)] = None;
    }
    scene
}

#[test]
fn any_blocks_and_options_give_the_faces_of_the_simple_mesher() {
    let heights = [
        WorldHeight::H64,
        WorldHeight::H64,
        WorldHeight::H128,
        WorldHeight::H64,
        WorldHeight::H256,
    ];
    for seed in 0..32 {
        let scene = jumble(seed, heights[seed as usize % heights.len()]);
        let options = options(seed as u32);
        let (quads, faces) = (quads(&scene, options), scene.faces(options));
        assert!(unit_faces(&quads) == faces, "seed {seed}, {options:?}");
        assert_eq!(quads.len() < faces.len(), options.merge, "seed {seed}");
        assert!(quads.is_sorted_by_key(|quad| quad.is_water()));
    }
}

#[test]
fn a_checkerboard_keeps_every_face() {
    let stone = block("stone");
    let scene = Scene::new(
        WorldHeight::H64,
        |[x, y, z]| if (x + y + z) & 1 == 0 { stone } else { Block::AIR },
    );
    let options = Options { underside: true, occlusion: true, ..Options::DEFAULT };
    let quads = quads(&scene, options);
    assert_eq!(quads.len(), 16 * 16 * 64 / 2 * 6);
    assert!(unit_faces(&quads) == scene.faces(options));
}

#[test]
fn a_box_is_six_quads_and_a_pond_one_more() {
    let (stone, water) = (block("stone"), block("water"));
    let inside = |value, range: std::ops::Range<i32>| range.contains(&value);
    let scene = Scene::new(WorldHeight::H64, |[x, y, z]| {
        if inside(x, 0..16) && inside(y, 1..64) && inside(z, 3..9) { stone } else { Block::AIR }
    });
    let sizes: Vec<_> = quads(&scene, Options::DEFAULT).iter().map(|quad| quad.size()).collect();
    assert_eq!(sizes, [[16, 63, 1], [16, 63, 1], [1, 63, 6], [1, 63, 6], [16, 1, 6], [16, 1, 6]]);

    let scene = Scene::new(WorldHeight::H64, |[_, y, _]| {
        [stone, water, Block::AIR][y.min(20) as usize / 10]
    });
    let quads = quads(&scene, Options::DEFAULT);
    let found: Vec<_> = quads.iter().map(|q| (q.block(), q.position().y, q.is_water())).collect();
    assert_eq!(found, [(stone, 9, false), (water, 19, true)]);
}

#[test]
fn a_full_buffer_or_a_spent_budget_is_resumed_and_steps_stay_small() {
    let scene = jumble(4, WorldHeight::H128);
    let options = Options { occlusion: true, ..Options::DEFAULT };
    let whole = quads(&scene, options);
    let mut mesher = mesher(scene.height);
    for (room, units) in [(1, u32::MAX), (7, 1), (100_000, 520), (3, 40)] {
        // A mesh that was dropped half way leaves nothing behind.
        mesher.begin(Options::DEFAULT);
        let _ = mesher
            .resume(&mut source(&scene), &mut [Quad::default(); 50], &mut { Budget::UNLIMITED });

        mesher.begin(options);
        let (mut buffer, mut pieces) = (vec![Quad::default(); room], Vec::new());
        loop {
            let mut budget = Budget::new(units);
            let batch = mesher.resume(&mut source(&scene), &mut buffer, &mut budget);
            assert!(batch.solid.iter().all(|quad| !quad.is_water()));
            assert!(batch.water.iter().all(|quad| quad.is_water()));
            assert!(budget.spent_units() <= units.saturating_add(182));
            pieces.extend([batch.solid, batch.water].concat());
            if batch.progress.is_done() {
                break;
            }
            assert!(budget.is_spent() || batch.len() == room);
            // An empty buffer loses nothing.
            assert!(mesher.resume(&mut source(&scene), &mut [], &mut Budget::new(1)).is_empty());
        }
        assert!(pieces == whole, "room for {room}, {units} units");
    }
}

#[test]
fn triangles_face_outward_and_cover_the_quad() {
    let options = Options { occlusion: true, ..Options::DEFAULT };
    for quad in quads(&jumble(3, WorldHeight::H256), options) {
        let vertices = quad.vertices();
        let area: i32 = quad.size().map(i32::from).iter().product();
        for triangle in Quad::INDICES.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| vertices[index as usize].position.map(i32::from));
            let cross = [(1, 2), (2, 0), (0, 1)]
                .map(|(i, j)| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]));
            assert_eq!(cross, quad.face().normal().map(|step| step * area));
        }
        let block = [quad.position().column.x(), quad.position().y, quad.position().column.z()];
        for (axis, step) in quad.face().normal().into_iter().enumerate() {
            let lowest = vertices.iter().map(|vertex| vertex.position[axis]).min();
            assert_eq!(lowest, Some(u16::from(block[axis]) + u16::from(step > 0)));
        }
        let [a, b, c, d] = vertices.map(|vertex| vertex.occlusion);
        assert!(a + c <= b + d);
    }
}

#[test]
fn a_block_beyond_the_corner_shades_the_vertex_beside_it() {
    let stone = block("stone");
    let mut floor = vec![Block::AIR; 16 * 16 * 64];
    floor.iter_mut().step_by(64).for_each(|block| *block = stone);
    let solid = vec![stone; floor.len()];
    let mut chunks = PlainChunks::new(&floor).with_neighbour(1, -1, &solid);
    let mut shaded = Vec::new();
    mesher(WorldHeight::H64).mesh(
        Options { occlusion: true, ..Options::DEFAULT },
        &mut chunks,
        |quad| {
            shaded.extend(quad.vertices().into_iter().filter(|vertex| vertex.occlusion > 0));
        },
    );
    assert_eq!(
        shaded.iter().map(|v| (v.position, v.occlusion)).collect::<Vec<_>>(),
        [([16, 1, 0], 1)]
    );
}

#[test]
fn an_edit_affects_exactly_the_chunks_that_read_its_column() {
    for (x, z) in (-17..18).flat_map(|x| (-17..18).map(move |z| (x, z))) {
        let mut affected: Vec<_> =
            mesh::affected_by(ColumnPos::new(x, z).unwrap()).map(|at| (at.x(), at.z())).collect();
        affected.sort();
        let readers = |at: i32| (-3..3).filter(move |chunk| (-1..=16).contains(&(at - chunk * 16)));
        assert!(readers(x).flat_map(|x| readers(z).map(move |z| (x, z))).eq(affected));
    }
    assert_eq!(mesh::affected_by(ColumnPos::new(-WORLD_LIMIT, -WORLD_LIMIT).unwrap()).count(), 1);
}

#[test]
fn a_workspace_needs_its_length_but_no_alignment() {
    let needed_words = Mesher::workspace_words(WorldHeight::H64);
    let mut words = vec![0; needed_words + 1];
    assert!(Mesher::new(&BLUEPRINT, &mut words[1..]).is_ok());
    assert!(Mesher::new(&BLUEPRINT, &mut words[..needed_words]).is_ok());
    assert_eq!(
        Mesher::new(&BLUEPRINT, &mut words[2..]).err(),
        Some(WorkspaceTooSmall { needed_words })
    );
    assert_eq!((size_of::<Quad>(), (needed_words * 4).div_ceil(1024)), (8, 55));
}
