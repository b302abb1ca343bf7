//! The designer's images and pins.

use crate::{map::*, search::find, water::assert_water_rules};
use terrella::Terrain;
use terrella::blueprint::*;
use terrella::terrain::Target;

fn image(kind: ImageKind, side: u16, blocks_per_pixel: u32, pixels: &[u8]) -> ImageDef<'_> {
    let scale = blocks_per_pixel * 10_000;
    ImageDef {
        kind,
        x: -256,
        z: -256,
        width: side,
        rows: side,
        scale,
        influence: 10_000,
        fade: 64,
        pixels,
    }
}

/// 64 × 64 pixels: `profile` of the distance from the middle, which is 1 at the edge.
fn round(profile: impl Fn(f64) -> f64) -> Vec<u8> {
    let distance =
        |index: i32| (f64::from(index % 64) - 31.5).hypot(f64::from(index / 64) - 31.5) / 32.0;
    (0..64 * 64).map(|index| (profile(distance(index)) * 255.0) as u8).collect()
}

#[test]
fn a_height_image_is_blended_in_by_its_influence_and_fades_outside() {
    let bare = CONTINENT.settings.with(&[(Setting::Rivers, 0), (Setting::Towns, 0)]);
    let plain = Map::new(1, built(Source { settings: bare, ..CONTINENT }), (-384, -384), 256);
    for influence in [10_000, 2_500] {
        let images = [ImageDef { influence, ..image(ImageKind::Height16, 1, 512, &[0x00, 0xc0]) }];
        let map = Map::new(
            1,
            built(Source { settings: bare, images: &images, ..CONTINENT }),
            (-384, -384),
            256,
        );
        for (x, z) in map.places() {
            let [generated, found] =
                [&plain, &map].map(|map| f64::from(map.survey((x, z)).fine_height) / 256.0);
            let expected = generated + (4.0 + 52.0 * 0.75 - generated) * f64::from(influence) / 1e4;
            match x.min(z) {
                -256.. => {
                    assert!((found - expected).abs() < 0.03, "{found} for {expected} at {x},{z}")
                }
                ..-321 => assert_eq!(found, generated),
                _ => assert!(
                    generated.min(expected) - 0.03 <= found
                        && found <= generated.max(expected) + 0.03
                ),
            }
        }
    }
}

#[test]
fn rivers_and_roads_follow_a_painted_island_with_a_capital() {
    let pixels = round(|distance| 0.9 - 0.8 * distance);
    let images = [image(ImageKind::Height8, 64, 8, &pixels)];
    let pins = [
        PinDef { name: "首都", x: 101, z: 57, kind: CellKind::Town },
        PinDef { name: "port", x: -110, z: 90, kind: CellKind::Town },
        PinDef { name: "volcano", x: -230, z: -230, kind: CellKind::Mountain },
        PinDef { name: "wreck", x: 240, z: -240, kind: CellKind::Keep },
        PinDef { name: "tarn", x: 0, z: -90, kind: CellKind::Lake },
    ];
    let mut rivers = 0;
    for seed in 0..6 {
        let map = Map::new(
            seed,
            built(Source { images: &images, pins: &pins, ..CONTINENT }),
            (-256, -256),
            512,
        );
        rivers += assert_water_rules(&map, &format!("seed {seed}"));
        let is_ocean = |place| map.column(place).terrain() == Terrain::Ocean;
        assert_eq!(map.share(|(x, z)| x * x + z * z < 170 * 170, is_ocean), 0.0);
        assert!(map.share(|(x, z)| x * x + z * z > 215 * 215, is_ocean) > 0.93);
        for pin in pins {
            assert_eq!(map.feature((pin.x, pin.z)), pin.name);
        }
        assert!(map.column((-230, -230)).height() > 48 && is_ocean((240, -240)));
        assert_eq!(map.column((0, -90)).terrain(), Terrain::Lake);
        let way = map.flood([(101, 57)], |_, to| {
            ["town", "house", "road", "bridge", "port"].contains(&map.feature(to))
        });
        assert!(way.contains_key(&(-110, 90)), "seed {seed}: no road from the capital");
    }
    assert!(rivers > 5_000);
}

#[test]
fn water_still_runs_off_a_painted_plateau() {
    let images = [image(ImageKind::Height8, 1, 512, &[180])];
    let map = Map::new(1, built(Source { images: &images, ..CONTINENT }), (-256, -256), 512);
    assert!(assert_water_rules(&map, "plateau") > 1_000);
    assert!(map.share(|_| true, |place| map.column(place).terrain() == Terrain::Lake) < 0.03);
}

#[test]
fn the_spawn_finds_a_lone_painted_islet() {
    let pixels = round(|distance| 0.6 - 0.6 * distance);
    let images =
        [ImageDef { x: 700, z: -450, fade: 0, ..image(ImageKind::Height8, 64, 1, &pixels) }];
    let settings = CONTINENT.settings.with(&[(Setting::OceanShare, 10_000)]);
    let mut map = Map::new(1, built(Source { settings, images: &images, ..CONTINENT }), (0, 0), 16);
    let spawn = find(&mut map.generator, Target::Spawn, (0, 0), 2_000).unwrap();
    assert!((700..764).contains(&spawn.x()) && (-450..-386).contains(&spawn.z()));
}

#[test]
fn a_biome_image_chooses_and_a_clear_pixel_leaves_the_choice() {
    let snow = built(CLASSIC).biome_id("snow").unwrap();
    let pixels = [snow.0 + 1, 0, 0, snow.0 + 1];
    let images = [ImageDef { fade: 16, ..image(ImageKind::Biome, 2, 40, &pixels) }];
    let [plain, map] = [&[][..], &images]
        .map(|images| Map::new(1, built(Source { images, ..CLASSIC }), (-288, -288), 144));
    for (x, z) in map.places().filter(|&place| map.column(place).is_land()) {
        let pixel = [x, z].map(|at| (at + 256).div_euclid(40));
        if pixel == [0, 0] || pixel == [1, 1] {
            assert_eq!(map.biome((x, z)), "snow");
        } else if pixel == [0, 1] || pixel == [1, 0] || map.margin((x, z)) < 15 {
            assert_eq!(map.biome((x, z)), plain.biome((x, z)));
        }
    }
}
