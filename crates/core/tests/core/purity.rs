//! A column depends on the seed, the blueprint and its position, and on nothing else.

use crate::map::*;
use terrella::blueprint::{Setting, presets};
use terrella::terrain::{Cache, Generator, WorkspaceTooSmall};
use terrella::{Block, Budget, ChunkPos, LocalColumn, Seed, WORLD_LIMIT, chunk::Chunk, hash::Key};

fn generated(generator: &mut Generator, pos: ChunkPos) -> Chunk {
    let mut chunk = Chunk::EMPTY;
    generator.generate(pos, &mut chunk);
    chunk
}

#[test]
fn order_cache_and_budget_change_nothing() {
    let poisson = tuned(CELLS, &[(Setting::Scatter, 1), (Setting::Warp, 10_000)]);
    for blueprint in presets::ALL.map(|preset| preset.blueprint()).into_iter().chain([poisson]) {
        let map = Map::new(3, blueprint, (-256, -256), 512);
        let mut small = generator(3, blueprint, Cache::Small);
        // A chunk's old contents must not show through either.
        let mut chunk = Chunk::EMPTY;
        for turn in 0..120 {
            let lot = Key::new(Seed(0), 0).hash2(turn, 0) as i32;
            let expected = map.chunk(((lot & 511) - 256, (lot >> 9 & 511) - 256)).0;
            // A dropped job, 65,536 cells away so that it shares the cache's tags.
            let far = blueprint.setting(Setting::CellSize) << 12;
            small.begin(expected.pos().offset(if turn % 8 == 0 { far } else { 3 }, 0).unwrap());
            _ = small.resume(&mut chunk, &mut Budget::new(20_000));

            small.begin(expected.pos());
            while !small
                .resume(&mut chunk, &mut Budget::new([1, 60, 520][turn as usize % 3]))
                .is_done()
            {}
            assert_eq!(&chunk, expected);
            if turn % 10 == 0 {
                assert_eq!(
                    &generated(&mut generator(3, blueprint, Cache::Large), expected.pos()),
                    expected
                );
            }
        }
    }
}

#[test]
fn wherever_the_budget_ends_it_is_passed_by_no_more_than_a_quarter_frame_allows() {
    const MAX_OVERSHOOT_UNITS: u32 = 280_896 / 4 / 100 - Budget::DEFAULT.units_left();
    for preset in presets::ALL {
        let (mut generator, mut chunk) =
            (generator(3, preset.blueprint(), Cache::Large), Chunk::EMPTY);
        for turn in 0..2000 {
            let (place, units) = (turn / 10, 375 + turn as u32 * 13 % 126);
            generator.begin(ChunkPos::new(place % 20, place / 20).unwrap());
            let mut is_done = false;
            while !is_done {
                let budget = &mut Budget::new(units);
                is_done = generator.resume(&mut chunk, budget).is_done();
                assert!(
                    budget.spent_units() <= units + MAX_OVERSHOOT_UNITS,
                    "{} {budget:?}",
                    preset.name()
                );
            }
        }
    }
}

#[test]
fn a_chunk_is_the_same_whichever_neighbours_were_made_before_it() {
    for (source, cell_size) in [(CONTINENT, 32), (CONTINENT, 7), (PROVINCES, 12)] {
        let blueprint = tuned(source, &[(Setting::CellSize, cell_size)]);
        for corner in CORNERS.map(|corner| at(corner).chunk()) {
            let mut walker = generator(5, blueprint, Cache::Large);
            // Within 3 × 3 chunks, each meets its neighbours on any of its sides.
            for turn in 0..30 {
                let lot = Key::new(Seed(0), 0).hash2(turn, cell_size) as i32 & 0xffff;
                let pos = corner.offset(lot % 3, lot / 3 % 3).unwrap();
                let alone = generated(&mut generator(5, blueprint, Cache::Large), pos);
                assert_eq!(generated(&mut walker, pos), alone, "{pos:?}");
            }
        }
    }
}

#[test]
fn noting_the_cells_of_all_columns_finds_those_that_each_would_find() {
    // Only with patches of Simplex noise does a continent note them.
    for (cell_size, jitter) in [(4, 8_000), (12, 6_500), (40, 0)] {
        let cells = |patch| {
            let changes = [
                (Setting::CellSize, cell_size),
                (Setting::Jitter, jitter),
                (Setting::PatchFrom, patch),
            ];
            let map = Map::new(2, tuned(CONTINENT, &changes), (-64, -64), 128);
            Vec::from_iter(map.places().map(|place| map.survey(place).cell))
        };
        assert!(cells(1) == cells(0), "cells of {cell_size}");
    }
}

#[test]
fn one_column_alone_is_as_its_chunk_has_it() {
    for preset in presets::ALL {
        let mut map = Map::new(1, preset.blueprint(), (-320, -320), 640);
        let is_rare = |place| matches!(map.feature(place), "house" | "bridge" | "landmark");
        let places: Vec<_> =
            map.places().enumerate().filter(|&(n, place)| n % 37 == 0 || is_rare(place)).collect();
        for (_, place) in places {
            assert_eq!(
                map.generator.survey(at(place)),
                map.survey(place),
                "{} at {place:?}",
                preset.name()
            );
        }
    }
}

#[test]
fn the_heights_that_come_with_a_chunk_are_those_of_its_surveys() {
    for preset in presets::ALL {
        let mut map = Map::new(2, preset.blueprint(), (-32, -32), 64);
        let (mut chunk, mut heights) = (terrella::chunk::Chunk::EMPTY, [0; 256]);
        for (x, z) in (-2..2).flat_map(|x| (-2..2).map(move |z| (16 * x, 16 * z))) {
            map.generator.generate_with_heights(at((x, z)).chunk(), &mut chunk, &mut heights);
            for local in LocalColumn::all() {
                let survey = map.survey((x + i32::from(local.x()), z + i32::from(local.z())));
                assert_eq!(heights[local.index()], survey.fine_height);
            }
        }
    }
}

#[test]
fn a_block_a_column_and_a_chunk_agree() {
    for preset in presets::ALL {
        let map = Map::new(2, preset.blueprint(), (-32, -32), 64);
        let (blocks, height) = (map.generator.blocks(), preset.blueprint().height());
        let cleared = |root: terrella::chunk::FeatureRoot| root.index().is_multiple_of(3);
        let (mut all, mut column) = (
            vec![Block::from_bits(9); height.chunk_blocks()],
            vec![Block::from_bits(9); height.blocks()],
        );
        for (chunk, _) in map.places().step_by(16 * 67).map(|place| map.chunk(place)) {
            blocks.fill_chunk(chunk, &cleared, &mut all);
            for local in LocalColumn::all() {
                blocks.fill_column(chunk, local, &cleared, &mut column);
                assert_eq!(all[local.at(0).index(height)..][..column.len()], column);
                assert!(
                    (0..)
                        .map(|y| blocks.block(chunk, local.at(y), &cleared))
                        .take(column.len())
                        .eq(column.clone())
                );
            }
        }
    }
}

#[test]
fn terrain_is_as_detailed_below_zero_and_at_the_edge_and_has_no_seams() {
    for source in [CONTINENT, CLASSIC, CELLS] {
        let dry = tuned(source, &[(Setting::OceanShare, 0)]);
        let steps = CORNERS.map(|corner| {
            let mut by_offset = [0.0; 16];
            for map in (0..3).map(|seed| Map::new(seed, dry, corner, 384)) {
                for (x, z) in map.places().filter(|&place| map.margin(place) > 0) {
                    let step =
                        map.survey((x, z)).fine_height.abs_diff(map.survey((x + 1, z)).fine_height);
                    by_offset[(x & 15) as usize] += f64::from(step);
                }
            }
            let mean = by_offset.iter().sum::<f64>() / 16.0;
            assert!(by_offset[15] < mean * 1.15, "a seam at {corner:?}: {by_offset:?}");
            mean
        });
        assert!(steps.iter().all(|step| (0.5..2.0).contains(&(step / steps[0]))), "{steps:?}");
    }
}

#[test]
fn nothing_mirrors_about_zero_and_the_next_seed_shares_nothing() {
    let [map, next] =
        [1 << 40, (1 << 40) + 1].map(|seed| Map::around(seed, built(CLASSIC), (0, 0), 256));
    let height = |map: &Map, place| map.column(place).height();
    assert!(map.share(|_| true, |(x, z)| height(&map, (x, z)) == height(&map, (-1 - x, z))) < 0.1);
    assert!(
        map.share(|_| true, |(x, z)| height(&map, (x, z)) == height(&map, (-1 - x, -1 - z))) < 0.1
    );
    assert!(map.share(|_| true, |place| height(&map, place) == height(&next, place)) < 0.1);
}

#[test]
fn the_four_corners_of_the_world_exist() {
    for preset in presets::ALL {
        let mut generator = generator(-7, preset.blueprint(), Cache::Small);
        for (x, z) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let corner = at((x * WORLD_LIMIT, z * WORLD_LIMIT));
            let column = generated(&mut generator, corner.chunk()).column(corner.local());
            assert!(column.height() > 0 && column == generator.survey(corner).column);
        }
    }
}

#[test]
fn too_little_memory_is_refused_with_the_amount_needed() {
    let blueprint = presets::CONTINENT.blueprint();
    let needed_words = Generator::workspace_words(&blueprint, Cache::Small);
    let refusal = Generator::new(Seed(0), blueprint, &mut vec![0; needed_words - 1]).err();
    assert_eq!(refusal, Some(WorkspaceTooSmall { needed_words }));
}
