//! What the second edition corrects without a plan: images, the roads of pinned towns, landmarks.

use crate::map::*;
use terrella::blueprint::*;
use terrella::terrain::Cache;
use terrella::{Budget, EnginePart, Feature, Progress, Seed, Terrain, chunk::Chunk, hash::Key};

const BARE: &[(Setting, i32)] =
    &[(Setting::Rivers, 0), (Setting::Towns, 0), (Setting::Landmarks, 0)];

fn world(edition: i32, source: Source, changes: &[(Setting, i32)]) -> Blueprint<'static> {
    tuned(source, &[&[(Setting::Edition, edition)], changes].concat())
}

/// Two pixels by two, which cover the 512 blocks south-east of the origin.
fn square(kind: ImageKind, pixels: &[u8]) -> [ImageDef<'_>; 1] {
    let (scale, influence) = (256 * 10_000, 10_000);
    [ImageDef { kind, x: 0, z: 0, width: 2, rows: 2, scale, influence, fade: 64, pixels }]
}

fn spread(values: impl Iterator<Item = i32> + Clone) -> i32 {
    values.clone().max().unwrap() - values.min().unwrap()
}

#[test]
fn transparent_pixels_leave_what_is_generated_and_lend_no_colour() {
    let mut plain = generator(1, world(2, CONTINENT, BARE), Cache::Large);
    let heights = [0, 0, 0, 0xff, 0xff, 0xff].repeat(2);
    let climate = [0, 0, 0xff, 0xff].repeat(2);
    for (kind, pixels, white) in [
        (ImageKind::HeightAlpha, &heights, 56 * 256),
        (ImageKind::Moisture, &climate, 9_999),
        (ImageKind::Temperature, &climate, 9_999),
    ] {
        let source = Source { images: &square(kind, pixels), ..CONTINENT };
        let mut painted = generator(1, world(2, source, BARE), Cache::Large);
        let mut values = |x| {
            [&mut plain, &mut painted].map(|world| world.survey(at((x, 100)))).map(
                |it| match kind {
                    ImageKind::Moisture => i32::from(it.moisture),
                    ImageKind::Temperature => it.temperature.into(),
                    _ => it.fine_height.into(),
                },
            )
        };
        let ([before, clear], [_, opaque], [under, half]) = (values(60), values(450), values(256));
        assert_eq!(clear, before, "{kind:?}");
        assert!((opaque - white).abs() <= 2, "{kind:?}: {opaque}");
        assert!((half - (under + white) / 2).abs() < white / 50, "{kind:?}: {under}, {half}");
    }
}

#[test]
fn no_coast_runs_along_the_side_of_an_image_and_no_biome_along_a_pixel() {
    let images =
        [square(ImageKind::Height8, &[200; 4]), square(ImageKind::Biome, &[1, 2, 1, 2])].concat();
    let changes = [BARE, &[(Setting::OceanShare, 10_000)]].concat();
    let [first, second] = [1, 2].map(|edition| {
        let blueprint = world(edition, Source { images: &images, ..CONTINENT }, &changes);
        let mut world = generator(1, blueprint, Cache::Large);
        let mut column = |x, z| world.survey(at((x, z))).column;
        let ends = Vec::from_iter((0..512).step_by(16).map(|z| {
            let coast = (-70..0).find(|&x| column(x, z).is_land()).unwrap();
            [coast, (128..384).find(|&x| column(x, z).biome().0 == 1).unwrap()]
        }));
        [0, 1].map(|which| spread(ends.iter().map(|end| end[which])))
    });
    assert!(first[0] <= 2 && first[1] == 0, "{first:?}");
    assert!(second[0] >= 20 && second[1] >= 20, "{second:?}");
}

#[test]
fn pinned_towns_are_joined_within_a_district_and_across_empty_ones() {
    let places = [("a", 50, 50), ("b", 170, 60), ("c", 100, 170), ("d", 690, 300)];
    let pins = places.map(|(name, x, z)| PinDef { name, x, z, kind: CellKind::Town });
    let changes = [(Setting::OceanShare, 0), (Setting::Towns, 0)];
    let joined = |edition, seed| {
        let map = Map::new(
            seed,
            world(edition, Source { pins: &pins, ..CONTINENT }, &changes),
            (-32, -32),
            800,
        );
        let is_paved = |place| {
            map.column(place).feature().is_some_and(|it| !matches!(it, Feature::Resource(_)))
        };
        let reached = map.flood([(50, 50)], |_, to| is_paved(to));
        let towns = map
            .patches(|place| map.feature(place) == "town")
            .iter()
            .filter(|it| it.len() > 300)
            .count();
        assert!(towns <= 4, "nothing is built at a junction");
        pins.iter().filter(|pin| reached.contains_key(&(pin.x, pin.z))).count()
    };
    assert_eq!([joined(1, 1), joined(2, 1), joined(2, 2)], [1, 4, 4]);
}

#[test]
fn a_lone_pinned_town_gets_a_neighbour_and_a_road_to_it() {
    let pins = [PinDef { name: "a", x: 112, z: 112, kind: CellKind::Town }];
    let changes = [(Setting::OceanShare, 0), (Setting::TownSlope, 0)];
    let roads = [1, 2].map(|edition| {
        let map = Map::new(
            3,
            world(edition, Source { pins: &pins, ..CONTINENT }, &changes),
            (64, 64),
            96,
        );
        map.places().any(|place| map.feature(place) == "road")
    });
    assert_eq!(roads, [false, true]);
}

#[test]
fn no_landmark_stands_in_a_river() {
    let changes = [
        (Setting::OceanShare, 0),
        (Setting::SpringShare, 3_000),
        (Setting::LandmarkAbove, 0),
        (Setting::CellSize, 12),
    ];
    let [first, second] = [1, 2].map(|edition| {
        let map = Map::new(1, world(edition, CONTINENT, &changes), (0, 0), 512);
        let landmarks =
            Vec::from_iter(map.places().filter(|&place| map.feature(place) == "landmark"));
        [
            landmarks.len(),
            landmarks.iter().filter(|&&it| map.column(it).terrain() == Terrain::River).count(),
        ]
    });
    assert!(first[1] > 0 && second[0] > 0 && second[1] == 0, "{first:?}, {second:?}");
}

/// The bytes of a plan without pins or towns, in tiles of 32 blocks.
fn plan(exits: &[u8], tiles: &[u8], strokes: &[u8]) -> Vec<u8> {
    let counted = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let body =
        [&[5], &[0; 16][..], &counted(&[]), &counted(exits), &counted(tiles), strokes].concat();
    [&(4 + body.len() as u32).to_le_bytes(), &body[..]].concat()
}

#[test]
fn a_plan_needs_the_graph_of_sites_where_other_images_do_not() {
    let needs_graph = |images: &[ImageDef]| {
        world(2, Source { images, ..CLASSIC }, &[]).needs(EnginePart::Continent)
    };
    assert!(!needs_graph(&square(ImageKind::Height8, &[9; 4])));
    assert!(needs_graph(&square(ImageKind::Plan, &plan(&[], &[], &[]))));
}

#[test]
fn a_plan_of_any_strokes_and_exits_gives_sound_columns() {
    let mut hashes = (0..).map(|index| Key::new(Seed(1), 0).hash2(index, 0));
    let mut below = |count: u32| (hashes.next().unwrap() % count) as i32;
    for case in 0..300 {
        let tile = [0, 0, 8 << 3 | below(8)].map(i32::to_le_bytes).concat();
        let strokes = (0..8).flat_map(|_| {
            let shift = below(12);
            let mut fields = [(); 8].map(|()| below(1 << 16) as i16);
            [0, 1, 2, 3, 6].iter().for_each(|&at| fields[at] >>= shift);
            fields[7] = fields[7] & !0xff | below(8) as i16;
            fields.map(i16::to_le_bytes).concat()
        });
        let strokes = Vec::from_iter(strokes);
        let exits = [(); 2].map(|()| {
            let [x, z] = [(); 2].map(|()| below(1_600) - 800);
            [x, z, below(u32::MAX), below(u32::MAX) >> below(16)].map(i32::to_le_bytes).concat()
        });
        let pixels = plan(&exits.concat(), &tile, &strokes);
        let source =
            Source { images: &square(ImageKind::Plan, &pixels), ..presets::SOURCES[case % 6] };
        let mut world = generator(1, world(2, source, &[]), Cache::Large);
        let (place, mut chunk) = (at((below(32), below(32))), Chunk::EMPTY);
        world.begin(place.chunk());
        while world.resume(&mut chunk, &mut Budget::new(300)) == Progress::Pending {}
        assert_eq!(world.survey(place).column, chunk.column(place.local()));
        assert!(
            chunk.columns().iter().all(|it| it.water().is_none_or(|water| water > it.height()))
        );
    }
}
