//! Light, held to a plain flood fill.

mod generated;
mod oracle;
mod tiles;
mod worlds;

use oracle::Flooded;
use std::collections::BTreeSet;
use terrella::blueprint::{Blueprint, presets};
use terrella::hash::Key;
use terrella::light::{ChunkLight, Light, Lighter, LitQuad, Neighbourhood, WorkspaceTooSmall};
use terrella::mesh::{List, Mesher, Options, Quad};
use terrella::{Block, Budget, Face, LocalColumn, Seed, WorldHeight};

const PLANET: Blueprint = presets::PLANET.blueprint();
const HEIGHTS: [WorldHeight; 3] = [WorldHeight::H64, WorldHeight::H128, WorldHeight::H256];

fn block(name: &str) -> Block {
    PLANET.block_id(name).unwrap().into()
}

fn workspace(height: WorldHeight, remembered_chunks: usize) -> &'static mut [u32] {
    vec![0xdead_beef; Lighter::workspace_words(height, remembered_chunks)].leak()
}

fn lighter(height: WorldHeight) -> Lighter<'static> {
    Lighter::new(&PLANET, height, workspace(height, 9)).unwrap()
}

fn scene(block_at: impl Fn([i32; 3]) -> Block) -> impl Neighbourhood {
    move |x, z, out: &mut [Block]| {
        out.iter_mut().zip(0..).for_each(|(block, y)| *block = block_at([x, y, z]));
        true
    }
}

/// Boxes of rock, water, glass and air, with a few lamps of three strengths and absent columns.
fn jumble(seed: i64) -> impl Neighbourhood {
    let (key, grain) = (Key::new(Seed(seed), 0), 2 + seed as i32 % 5);
    let mut kinds = vec![block("stone"), block("water"), block("glass"), Block::from_bits(4000)];
    kinds.resize(6 + seed as usize % 4 * 9, Block::AIR);
    let lamps = ["torch", "lantern", "magma", "lava"].map(block);
    move |x: i32, z: i32, out: &mut [Block]| {
        for (block, y) in out.iter_mut().zip(0..) {
            let lamp = lamps.get(key.hash3(x, y, z) as usize % (400 << (seed % 3 * 3)));
            let kind = key.hash3((x + 17) / grain, y / grain, (z + 17) / grain) as usize;
            *block = *lamp.unwrap_or(&kinds[kind % kinds.len()]);
        }
        !key.hash2(x, z).is_multiple_of(40)
    }
}

#[track_caller]
fn assert_equal(light: ChunkLight, expected: &Flooded) {
    for at in LocalColumn::all().flat_map(|column| (0..=u8::MAX).map(move |y| column.at(y))) {
        let place = [at.column.x(), at.y, at.column.z()].map(i32::from);
        assert_eq!(light.at(at), expected.at(place), "at {place:?}");
    }
}

/// The blocks whose faces a quad covers.
fn blocks_of(quad: Quad) -> impl Iterator<Item = [i32; 3]> {
    let ([width, rise, depth], at) = (quad.size().map(i32::from), quad.position());
    let [x, y, z] = [at.column.x(), at.y, at.column.z()].map(i32::from);
    (0..width * rise * depth)
        .map(move |n| [x + n % width, y + n / width % rise, z + n / width / rise])
}

/// Every face of every piece has the light that it would have alone.
#[track_caller]
fn assert_smooth(pieces: &[LitQuad], expected: &Flooded) {
    for piece in pieces.iter().filter(|piece| !piece.quad.is_shaped()) {
        let (face, first) = (piece.quad.face(), blocks_of(piece.quad).next().unwrap());
        for corner in piece.vertices() {
            let is_far = |axis: usize| i32::from(corner.vertex.position[axis]) > 16 * first[axis];
            for block in blocks_of(piece.quad) {
                let place = std::array::from_fn(|axis| block[axis] + i32::from(is_far(axis)));
                assert_eq!(
                    corner.light,
                    expected.corner(block, face, place),
                    "{face:?} of {block:?}"
                );
            }
        }
    }
}

#[test]
fn any_blocks_at_any_height_have_the_light_of_a_flood_fill() {
    let mut lighters = HEIGHTS.map(lighter);
    for seed in 0..12 {
        let (height, source) = (seed as usize / 4, &mut jumble(seed));
        let expected = Flooded::new(&PLANET, HEIGHTS[height].blocks(), source);
        assert_equal(lighters[height].light(source), &expected);
    }
}

#[test]
fn a_lone_lamp_reaches_as_far_across_borders_and_slabs_as_within_them() {
    let (lantern, stone, mut lighter) = (block("lantern"), block("stone"), lighter(HEIGHTS[2]));
    for lamp in [[-14, 63, 0], [29, 64, 15], [7, 127, -14], [0, 192, 29], [-5, 0, -6], [8, 254, 8]]
    {
        let roof = |[_, y, _]: [i32; 3]| if y == 255 { stone } else { Block::AIR };
        let light = lighter.light(&mut scene(|at| if at == lamp { lantern } else { roof(at) }));
        for at in LocalColumn::all().flat_map(|column| (0..255).map(move |y| column.at(y))) {
            let place = [at.column.x(), at.y, at.column.z()].map(i32::from);
            let steps: i32 = (0..3).map(|axis| (place[axis] - lamp[axis]).abs()).sum();
            assert_eq!(light.at(at), Light { sky: 0, lamp: (15 - steps).max(0) as u8 }, "{lamp:?}");
        }
    }
}

#[test]
fn water_dims_the_sky_by_one_a_block_and_glass_does_not() {
    let (glass, water, mut lighter) = (block("glass"), block("water"), lighter(HEIGHTS[1]));
    let light = lighter.light(&mut scene(|[_, y, _]| if y < 70 { water } else { glass }));
    let sky = |y| light.at(LocalColumn::wrapping(3, 3).at(y)).sky;
    assert_eq!([127, 70, 69, 64, 63, 56, 55].map(sky), [15, 15, 14, 9, 8, 1, 0]);
    assert_eq!([15, 4, 0].map(|daylight| Light { sky: 13, lamp: 1 }.level(daylight)), [13, 2, 1]);
}

#[test]
fn any_budget_gives_the_same_light_in_small_steps() {
    for height in HEIGHTS {
        let (mut lighter, source) = (lighter(height), &mut jumble(3));
        let expected = Flooded::new(&PLANET, height.blocks(), source);
        for units in [1, 500, 30_000] {
            // A job that was dropped half way leaves nothing behind.
            lighter.begin();
            assert!(!lighter.resume(&mut jumble(4), &mut Budget::new(90_000)).is_done());
            lighter.begin();
            while lighter.finished().is_none() {
                let mut budget = Budget::new(units);
                let is_done = lighter.resume(source, &mut budget).is_done();
                assert!(is_done || budget.is_spent());
                assert!(budget.spent_units() <= units + 330, "{budget:?}");
            }
            assert_equal(lighter.finished().unwrap(), &expected);
        }
    }
}

#[test]
fn lit_quads_cover_the_mesh_once_with_the_light_of_single_faces() {
    for (seed, height) in [(4, HEIGHTS[0]), (11, HEIGHTS[0]), (14, HEIGHTS[1])] {
        let options = Options { occlusion: seed == 11, underside: true, ..Options::DEFAULT };
        let mut workspace = vec![0; Mesher::workspace_words(height)];
        let mut mesher = Mesher::with_height(&PLANET, height, &mut workspace).unwrap();
        let (mut lighter, source) = (lighter(height), &mut jumble(seed));
        let (light, mut all) = (lighter.light(source), Vec::new());
        mesher.mesh(options, source, |quad| {
            let mut covered = Vec::new();
            light.shade(quad, |piece| {
                let look = |quad: Quad| (quad.block(), quad.face(), quad.occlusion());
                assert_eq!(look(piece.quad), look(quad));
                covered.extend(blocks_of(piece.quad));
                all.push(piece);
            });
            assert_eq!(covered.len(), blocks_of(quad).count());
            assert_eq!(BTreeSet::from_iter(covered), blocks_of(quad).collect());
        });
        assert_smooth(&all, &Flooded::new(&PLANET, height.blocks(), source));
    }
}

#[test]
fn an_evenly_lit_floor_stays_one_quad() {
    let stone = block("stone");
    let source = &mut scene(|[_, y, _]| if y < 9 { stone } else { Block::AIR });
    let mut workspace = vec![0; Mesher::workspace_words(PLANET.height())];
    let (mut lighter, mut pieces) = (lighter(PLANET.height()), Vec::new());
    let light = lighter.light(source);
    let mut mesher = Mesher::new(&PLANET, &mut workspace).unwrap();
    mesher.mesh(Options::DEFAULT, source, |quad| light.shade(quad, |piece| pieces.push(piece)));
    let [LitQuad { quad, corners }] = pieces[..] else { panic!("{pieces:?}") };
    assert_eq!((quad.face(), quad.size()), (Face::Up, [16, 1, 16]));
    assert_eq!(corners.map(|light| (light.sky, light.lamp)), [(255, 0); 4]);
}

#[test]
fn shapes_have_the_light_of_the_place_where_each_corner_lies() {
    // A dark room with a lantern, and along its row a slab and a flower that fill gaps in the rock.
    let things =
        [(2, "lantern"), (3, "air"), (4, "stone_slab"), (5, "air"), (6, "flower"), (7, "air")];
    let (things, stone) = (things.map(|(x, name)| ([x, 9, 8], block(name))), block("stone"));
    let source = &mut scene(|at| things.iter().find(|it| it.0 == at).map_or(stone, |it| it.1));
    let mut workspace = vec![0; Mesher::workspace_words(PLANET.height())];
    let (mut lighter, mut pieces) = (lighter(PLANET.height()), Vec::new());
    let light = lighter.light(source);
    let mut mesher = Mesher::new(&PLANET, &mut workspace).unwrap();
    mesher.mesh(Options::DEFAULT, source, |quad| light.shade(quad, |piece| pieces.push(piece)));
    for (list, name) in [(List::Opaque, "stone_slab"), (List::CutOut, "flower")] {
        let is_top = |it: &&LitQuad| (it.quad.block(), it.quad.face()) == (block(name), Face::Up);
        let tops: Vec<_> = LitQuad::of_list(&pieces, list).iter().filter(is_top).collect();
        assert!(!tops.is_empty());
        for corner in tops.into_iter().flat_map(|top| top.vertices()) {
            // The level is 15 in the lantern's middle, and falls evenly from there.
            let expected = 255 - (i32::from(corner.vertex.position[0]) - 40) * 17 / 16;
            assert!((i32::from(corner.light.lamp) - expected).abs() <= 1, "{name}: {corner:?}");
        }
    }
}

#[test]
fn a_workspace_needs_its_length_but_no_alignment() {
    let needed_words = Lighter::workspace_words(HEIGHTS[0], 0);
    let mut words = vec![0; needed_words + 1];
    assert!(Lighter::new(&PLANET, HEIGHTS[0], &mut words[1..]).is_ok());
    assert!(Lighter::new(&PLANET, HEIGHTS[0], &mut words[..needed_words]).is_ok());
    let refusal = Lighter::new(&PLANET, HEIGHTS[0], &mut words[2..]).err();
    assert_eq!(refusal, Some(WorkspaceTooSmall { needed_words }));
    let kibibytes = HEIGHTS.map(|height| (Lighter::workspace_words(height, 9) * 4).div_ceil(1024));
    assert_eq!((size_of::<LitQuad>(), kibibytes), (16, [187, 370, 735]));
}
