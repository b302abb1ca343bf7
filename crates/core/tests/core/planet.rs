//! What the preset `planet` promises. `--nocapture` shows the figures.

use crate::{map::*, search::find, water::assert_water_rules};
use std::collections::{HashMap, HashSet, VecDeque};
use terrella::blueprint::*;
use terrella::terrain::{Cache, Generator, Target};
use terrella::{BiomeId, Block, ChunkPos, Column, Feature, Seed, Terrain, chunk::Chunk, hash::Key};

/// A planet that generates the chunks that are asked for.
struct Atlas {
    generator: Generator<'static>,
    chunks: HashMap<ChunkPos, Box<Chunk>>,
}

impl Atlas {
    fn new(seed: i64) -> Self {
        Self { generator: generator(seed, built(PLANET), Cache::Desktop), chunks: HashMap::new() }
    }

    fn column(&mut self, place: Place) -> Column {
        let chunk = self.chunks.entry(at(place).chunk()).or_insert_with(|| {
            let mut chunk = Box::new(Chunk::EMPTY);
            self.generator.generate(at(place).chunk(), &mut chunk);
            chunk
        });
        chunk.column(at(place).local())
    }

    /// The steps, never uphill and always on water, from a column to the nearest ocean.
    fn way_to_the_ocean(&mut self, start: Place) -> Option<(u32, Place)> {
        let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([(start, 0)]));
        while let Some(((x, z), steps)) = queue.pop_front() {
            let here = self.column((x, z));
            if here.terrain() == Terrain::Ocean {
                return Some((steps, (x, z)));
            }
            for to in AROUND.map(|(dx, dz)| (x + dx, z + dz)) {
                if !seen.contains(&to)
                    && self.column(to).water().is_some_and(|level| level <= here.surface())
                {
                    seen.insert(to);
                    queue.push_back((to, steps + 1));
                }
            }
        }
        None
    }

    fn find(&mut self, target: Target, near: Place) -> Place {
        let found = find(&mut self.generator, target, near, 32_768)
            .unwrap_or_else(|_| panic!("no {target:?}"));
        (found.x(), found.z())
    }

    fn find_biome(&mut self, name: &str) -> Place {
        self.find(Target::Biome(self.generator.blueprint().biome_id(name).unwrap()), (0, 0))
    }
}

/// Seeded places in a square around the origin.
fn scattered(count: i32, side: u32) -> impl Iterator<Item = Place> {
    let along = move |index, axis| {
        (Key::new(Seed(5), 0).hash2(index, axis) % side) as i32 - side as i32 / 2
    };
    (0..count).map(move |index| (along(index, 0), along(index, 1)))
}

#[test]
fn the_rules_of_water_hold_in_every_climate_and_under_other_settings() {
    use Setting::*;
    let mut rivers = 0;
    for (seed, biome) in
        (0..).zip(["rock", "lake", "canyon", "swamp", "crater", "beach", "ice", "jungle"])
    {
        let map = Map::around(seed, built(PLANET), Atlas::new(seed).find_biome(biome), 640);
        rivers += assert_water_rules(&map, biome);
    }
    assert!(rivers > 8 * 640 * 640 / 300, "only {rivers} river columns");
    let changes: [&[_]; 4] = [
        &[(Height, 256), (Relief, 240), (Highest, 252), (Mountains, 10_000)],
        &[(Height, 64), (Relief, 50), (Highest, 60), (WaterLevel, 18)],
        &[(Bodies, 3), (Rainfall, 10_000)],
        &[(RiverWidth, 32), (Warp, 0), (OceanShare, 0)],
    ];
    for (seed, changes) in (0..).zip(changes) {
        let blueprint = tuned(PLANET, changes);
        let river =
            find(&mut generator(seed, blueprint, Cache::Desktop), Target::River, (0, 0), 4_096)
                .unwrap();
        let map = Map::around(seed, blueprint, (river.x(), river.z()), 640);
        assert!(assert_water_rules(&map, &format!("{changes:?}")) > 0);
    }
}

#[test]
fn rivers_reach_the_ocean_and_most_windows_hold_one_of_over_3000_blocks() {
    let (mut traced, mut joined, mut longest) = (0, 0, Vec::new());
    for seed in 0..10 {
        let mut atlas = Atlas::new(seed);
        let places = Vec::from_iter(scattered(2_400, 8_192));
        let mut of = |terrain| {
            Vec::from_iter(
                places
                    .iter()
                    .copied()
                    .filter(|&place| atlas.generator.survey(at(place)).column.terrain() == terrain),
            )
        };
        if 2 * of(Terrain::Land).len() < places.len() {
            continue;
        }
        let rivers = of(Terrain::River);
        let ways = Vec::from_iter(rivers.iter().filter_map(|&place| atlas.way_to_the_ocean(place)));
        (traced, joined) = (traced + rivers.len(), joined + ways.len());
        longest.extend(ways.iter().map(|way| way.0).max());
    }
    println!("{joined} of {traced} river columns reach an ocean; the longest ways are {longest:?}");
    assert!(traced > 80 && joined == traced);
    assert!(2 * longest.iter().filter(|&&blocks| blocks > 3_000).count() > longest.len());
}

#[test]
fn islands_headlands_and_fjords_have_brooks_that_fall_to_the_sea() {
    let windows = [
        (21, -1_568, -6_704),
        (67, -74_272, -110_768),
        (139, -47_168, -84_880),
        (33, 20_112, 10_176),
    ];
    for (seed, x, z) in windows {
        let map = Map::new(seed, built(PLANET), (x, z), 1_024);
        let count =
            |terrain| map.places().filter(|&it| map.column(it).terrain() == terrain).count();
        assert!(2 * count(Terrain::Ocean) > count(Terrain::Land), "seed {seed} shows no coast");
        assert!(
            1_000 * assert_water_rules(&map, "coast") > 3 * count(Terrain::Land),
            "seed {seed}"
        );
        let is_mouth =
            |place| map.beside(place, &SIDES).any(|it| map.column(it).terrain() == Terrain::Ocean);
        let rivers = map.patches(|place| map.column(place).terrain() == Terrain::River);
        let falls = |river: &Vec<Place>| {
            river.iter().any(|&it| is_mouth(it))
                && river.iter().any(|&it| map.column(it).surface() >= 40)
        };
        assert!(rivers.iter().any(falls), "seed {seed}");
    }
}

#[test]
fn biomes_form_wide_regions_and_none_takes_over() {
    let (mut counts, mut pairs, mut alike) = (HashMap::<_, f64>::new(), 0.0, 0.0);
    for seed in 0..4 {
        let mut generator = generator(seed, built(PLANET), Cache::Desktop);
        for (x, z) in scattered(2_000, 32_000) {
            let (dx, dz) = SIDES[x as usize % 4];
            let [here, there] = [(x, z), (x + 1_024 * dx, z + 1_024 * dz)]
                .map(|place| generator.survey(at(place)).column);
            if here.is_land() {
                *counts
                    .entry(generator.blueprint().biome(here.biome()).unwrap().name)
                    .or_default() += 1.0;
                pairs += f64::from(there.is_land());
                alike += f64::from(there.is_land() && there.biome() == here.biome());
            }
        }
    }
    let land: f64 = counts.values().sum();
    let chance: f64 = counts.values().map(|count| (count / land).powi(2)).sum();
    let (largest, desert) =
        (counts.values().fold(0.0, |a, &b| b.max(a)) / land, counts["desert"] / land);
    let likeness = alike / pairs / chance;
    println!(
        "{likeness:.1} times as alike as chance; the largest biome {largest:.3}, desert {desert:.3}"
    );
    assert!(likeness >= 2.5 && largest <= 0.25 && desert >= 0.08);
}

fn is_road(column: Column) -> bool {
    matches!(column.feature(), Some(Feature::Road | Feature::Bridge | Feature::Town))
}

#[test]
fn towns_lie_by_water_and_roads_lead_from_one_to_the_next_in_steps_of_one_block() {
    let footing = |column: Column| column.surface() + u8::from(!column.is_land());
    let (mut by_water, mut joined, mut bridges, mut houses) = (0, 0, 0, 0);
    for seed in 0..12 {
        let mut atlas = Atlas::new(seed);
        let town = atlas.find(Target::Town, (0, 0));
        assert_eq!(atlas.column(town).feature(), Some(Feature::Town), "seed {seed}");
        let mut around = (-80..80).flat_map(|z| (-80..80).map(move |x| (town.0 + x, town.1 + z)));
        by_water += u32::from(around.any(|place| !atlas.column(place).is_land()));
        let (mut seen, mut queue, mut has_left) =
            (HashSet::from([town]), VecDeque::from([town]), false);
        while let Some((x, z)) = queue.pop_front().filter(|_| seen.len() < 30_000) {
            let here = atlas.column((x, z));
            bridges += u32::from(!here.is_land());
            has_left |= here.feature() == Some(Feature::Town)
                && (x - town.0).abs().max((z - town.1).abs()) > 100;
            for to in SIDES.map(|(dx, dz)| (x + dx, z + dz)) {
                let there = atlas.column(to);
                houses += u32::from(there.feature() == Some(Feature::House));
                if is_road(there) {
                    assert!(
                        footing(here).abs_diff(footing(there)) <= 1,
                        "seed {seed}: a step at {to:?}"
                    );
                    queue.extend(seen.insert(to).then_some(to));
                }
            }
        }
        joined += u32::from(has_left);
    }
    println!("of 12 towns, {by_water} lie by water and {joined} have a road to another");
    assert!(by_water >= 10 && joined >= 11 && bridges > 100 && houses > 1_000);
}

#[test]
fn caves_open_at_the_surface_and_grow_into_caverns_with_lava_at_depth() {
    let map = Map::around(3, built(Source { places: PlacesDef::NONE, ..PLANET }), (0, 0), 384);
    let blocks: HashMap<_, _> = map.places().map(|place| (place, map.blocks(place))).collect();
    let (lava, water) = (map.block("lava"), map.block("water"));
    let (mut mouths, mut tall, mut hot) = (0, 0, 0);
    for place in map.places() {
        let (own, ground) = (&blocks[&place], usize::from(map.column(place).height()));
        assert!(own[0] != Block::AIR && own[ground - 1] != Block::AIR && !own[5..].contains(&lava));
        hot += usize::from(own.contains(&lava));
        tall += usize::from(own[..ground].windows(10).any(|run| run == [Block::AIR; 10]));
        for other in map.beside(place, &SIDES) {
            let mut hollow = (0..ground).filter(|&y| own[y] == Block::AIR || own[y] == lava);
            assert!(hollow.clone().all(|y| blocks[&other][y] != water), "a leak at {place:?}");
            let open_from = usize::from(map.column(other).surface());
            mouths += usize::from(hollow.any(|y| y >= open_from && own[y + 1] == Block::AIR));
        }
    }
    let mut whole = vec![Block::AIR; map.blueprint.height().chunk_blocks()];
    for (x, z) in map.places().filter(|(x, z)| (x | z) & 15 == 0) {
        map.generator.blocks().fill_chunk(map.chunk((x, z)).0, &|_| false, &mut whole);
        for (index, column) in (0..).zip(whole.chunks(map.blueprint.height().blocks())) {
            assert_eq!(
                column,
                blocks[&(x + index % 16, z + index / 16)],
                "in the chunk at {x}, {z}"
            );
        }
    }
    println!("{mouths} columns of cave mouth, {tall} of cavern and {hot} of lava");
    assert!(mouths >= 12 && tall > 2_000 && hot > 1_000 && hot < tall * 4);
}

#[test]
fn resources_live_under_water_and_steep_ground_is_bare() {
    let mut atlas = Atlas::new(1);
    for (biome, name) in [("ocean", "kelp"), ("reef", "coral")] {
        let map = Map::around(1, built(PLANET), atlas.find_biome(biome), 512);
        let grown = Vec::from_iter(map.places().filter(|&place| map.feature(place) == name));
        assert!(grown.len() > 10, "{} of {name}", grown.len());
        for place in grown {
            let (column, blocks) = (map.column(place), map.blocks(place));
            assert_eq!((column.water(), map.biome(place)), (Some(36), biome));
            assert_eq!(
                blocks[usize::from(column.height())],
                map.block(name).with_waterlogged(true)
            );
            assert_eq!(blocks[36], Block::AIR);
        }
    }
    let map = Map::around(1, built(PLANET), atlas.find_biome("rock"), 1_024);
    let rise =
        |(x, z): Place| map.column((x - 2, z)).height().abs_diff(map.column((x + 2, z)).height());
    let is_bare = |place| matches!(map.biome(place), "rock" | "canyon" | "volcano");
    let share = |rises: std::ops::Range<u8>| {
        map.share(
            |place| {
                map.margin(place) > 2 && map.column(place).is_land() && rises.contains(&rise(place))
            },
            is_bare,
        )
    };
    assert!(share(6..255) > 0.9 && share(0..2) < 0.2, "{} and {}", share(6..255), share(0..2));
}

#[test]
fn a_volcano_has_a_crater_below_its_rim() {
    let mut atlas = Atlas::new(2);
    let (x, z) = atlas.find_biome("crater");
    let floor = atlas.column((x, z)).height();
    for (dx, dz) in AROUND {
        let heights = Vec::from_iter(
            (0..110).map(|step| atlas.column((x + dx * step, z + dz * step)).height()),
        );
        let rim = heights.iter().copied().max().unwrap();
        assert!(rim >= floor + 4 && heights[109] < rim, "{heights:?}");
    }
}

#[test]
fn a_finite_world_of_any_landform_has_only_sea_around_it() {
    for (seed, source) in (0..).zip(presets::SOURCES) {
        let size = [(Setting::WorldWidth, 1_400), (Setting::WorldDepth, 900)];
        let mut generator = generator(seed, tuned(source, &size), Cache::Desktop);
        let mut inside = 0;
        for (x, z) in scattered(3_000, 2_400).chain([(1 << 30, 0), (-70_000, 9)]) {
            let is_land = generator.survey(at((x, z))).column.is_land();
            assert!(
                !is_land || x.abs() < 700 && z.abs() < 450,
                "preset {seed} has land at {x},{z}"
            );
            inside += u32::from(is_land);
        }
        assert!(inside > 30, "preset {seed} has {inside}");
    }
}

/// An image of one pixel, `blocks` across.
fn pixel(kind: ImageKind, (x, z): Place, blocks: u32, value: &[u8; 1]) -> ImageDef<'_> {
    let scale = 10_000 * blocks;
    ImageDef { kind, x, z, width: 1, rows: 1, scale, influence: 10_000, fade: 0, pixels: value }
}

#[test]
fn painted_land_reaches_to_the_rim_of_a_finite_planet_and_no_farther() {
    let settings = PLANET.settings.with(&[(Setting::WorldWidth, 700), (Setting::WorldDepth, 700)]);
    let images = [pixel(ImageKind::Height8, (-512, -512), 1_024, &[110])];
    let mut generator =
        generator(7, built(Source { settings, images: &images, ..PLANET }), Cache::Large);
    for (x, z) in scattered(2_000, 1_200) {
        let (column, blocks) = (generator.survey(at((x, z))).column, x.abs().max(z.abs()));
        assert!(blocks < 350 || column.terrain() == Terrain::Ocean, "{column:?} at {x},{z}");
        assert!(!(400..512).contains(&blocks) || column.height() < 30, "{column:?} at {x},{z}");
        assert!(blocks > 250 || column.height() > 36, "{column:?} at {x},{z}");
    }
}

#[test]
fn a_search_finds_a_small_painted_patch_far_away() {
    let crater = PLANET.biomes.iter().position(|biome| biome.name == "crater").unwrap() as u8;
    let (corner, code) = ((5_003, -2_990), [crater + 1]);
    let images =
        [pixel(ImageKind::Height8, corner, 12, &[110]), pixel(ImageKind::Biome, corner, 12, &code)];
    let settings = PLANET.settings.with(&[(Setting::Volcanoes, 0)]);
    let mut generator =
        generator(7, built(Source { settings, images: &images, ..PLANET }), Cache::Desktop);
    let found = find(&mut generator, Target::Biome(BiomeId(crater)), (0, 0), 6_000).unwrap();
    assert!(found.x().abs_diff(corner.0) < 16 && found.z().abs_diff(corner.1) < 16, "{found}");
}

#[test]
fn pins_and_images_shape_a_planet_too() {
    let pin = |name, x, z, kind| PinDef { name, x, z, kind };
    let pins = [
        pin("capital", 40, -30, CellKind::Town),
        pin("mere", 700, 100, CellKind::Lake),
        pin("peak", -800, 0, CellKind::Mountain),
        pin("bay", 0, 900, CellKind::Ocean),
    ];
    let images = [ImageDef {
        kind: ImageKind::Height8,
        x: 2_000,
        z: 0,
        width: 1,
        rows: 1,
        scale: 3_000_000,
        influence: 10_000,
        fade: 64,
        pixels: &[20],
    }];
    let blueprint = built(Source { pins: &pins, images: &images, ..PLANET });
    for seed in 0..4 {
        let mut map = Map::around(seed, blueprint, (0, 0), 512);
        assert_water_rules(&map, "pins");
        assert_eq!(map.feature((40, -30)), "capital");
        assert!(
            map.flood([(41, -30)], |_, to| is_road(map.column(to)))
                .keys()
                .any(|&place| map.margin(place) == 0),
            "seed {seed}"
        );
        let mut column = |place| map.generator.survey(at(place)).column;
        assert_eq!(
            [(700, 100), (0, 900), (2_150, 150)].map(|place| column(place).terrain()),
            [Terrain::Lake, Terrain::Ocean, Terrain::Ocean]
        );
        assert!(scattered(50, 300).any(|(x, z)| column((x - 800, z)).height() > 90), "seed {seed}");
    }
}

#[test]
fn every_pinned_town_is_built_and_has_a_road_to_another_town() {
    // The first three share a cell, and the others lie wherever the seed has land or sea.
    let places = [(30, 30), (220, 60), (110, 210)].into_iter().chain(scattered(9, 9_000));
    let pins = Vec::from_iter(places.enumerate().map(|(row, (x, z))| PinDef {
        name: row.to_string().leak(),
        x,
        z,
        kind: CellKind::Town,
    }));
    let footing = |column: Column| column.surface() + u8::from(!column.is_land());
    let (mut inland, blueprint) = (0, built(Source { pins: &pins, ..PLANET }));
    for seed in 0..4 {
        let mut plain = generator(seed, built(PLANET), Cache::Desktop);
        let mut atlas =
            Atlas { generator: generator(seed, blueprint, Cache::Large), chunks: HashMap::new() };
        for &PinDef { x, z, .. } in &pins {
            assert_eq!(atlas.find(Target::Town, (x + 5, z)), (x, z));
            let mut around = AROUND.into_iter().map(|(dx, dz)| (x + 500 * dx, z + 500 * dz));
            if around.any(|place| plain.survey(at(place)).column.terrain() == Terrain::Ocean) {
                continue;
            }
            let (mut seen, mut queue) = (HashSet::from([(x, z)]), VecDeque::from([(x, z)]));
            loop {
                let from = queue.pop_front().unwrap_or_else(|| panic!("seed {seed}: {x},{z}"));
                let here = atlas.column(from);
                if here.feature() == Some(Feature::Town)
                    && (from.0 - x).abs().max((from.1 - z).abs()) > 90
                {
                    break;
                }
                for to in SIDES.map(|(dx, dz)| (from.0 + dx, from.1 + dz)) {
                    let there = atlas.column(to);
                    let is_open = is_road(there) && footing(here).abs_diff(footing(there)) <= 1;
                    queue.extend((is_open && seen.insert(to)).then_some(to));
                }
            }
            inland += 1;
        }
    }
    assert!(inland >= 12, "{inland}");
}

#[test]
fn a_search_finds_every_biome_and_a_map_sees_the_rivers_between_its_samples() {
    let mut atlas = Atlas::new(7);
    for biome in built(PLANET).biomes().iter() {
        let place = atlas.find_biome(biome.name);
        assert_eq!(built(PLANET).biome(atlas.column(place).biome()), Some(biome));
    }
    let (landmark, (x, z)) =
        (atlas.find(Target::Landmark, (0, 0)), atlas.find(Target::River, (0, 0)));
    assert_eq!(atlas.column(landmark).feature(), Some(Feature::Landmark));
    assert_eq!(atlas.column((x, z)).terrain(), Terrain::River);
    assert!(atlas.generator.lines_near(at((x + 12, z - 12)), 40).river.is_some());
    let ocean = atlas.find(Target::Biome(terrella::BiomeId(0)), (0, 0));
    assert_eq!(atlas.column(ocean).terrain(), Terrain::Ocean);
}
