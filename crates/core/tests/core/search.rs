use crate::map::*;
use std::collections::{HashMap, HashSet, VecDeque};
use terrella::blueprint::{Setting, presets};
use terrella::terrain::{Cache, Generator, NotFound, Search, Target};
use terrella::{Block, Budget, ColumnPos, Feature, Progress, Terrain, WORLD_LIMIT, chunk::Chunk};

pub fn find(
    generator: &mut Generator,
    target: Target,
    near: Place,
    max_blocks: u32,
) -> Result<ColumnPos, NotFound> {
    let (mut search, mut scratch) = (Search::new(target, at(near), max_blocks), Chunk::EMPTY);
    loop {
        if let Progress::Done(found) =
            search.resume(generator, &mut scratch, &mut Budget::default())
        {
            return found;
        }
    }
}

#[test]
fn a_thousand_seeds_spawn_on_open_land() {
    let mut workspace = vec![0; Cache::Large.words()];
    for seed in 0..1_000 + 5 * 50 {
        let blueprint = presets::ALL[(seed as usize).saturating_sub(950) / 50].blueprint();
        let mut generator =
            Generator::new(terrella::Seed(seed), blueprint, &mut workspace).unwrap();
        let spawn = find(&mut generator, Target::Spawn, (0, 0), 16_384).unwrap();
        let (mut chunk, mut blocks) = (Chunk::EMPTY, [Block::AIR; 128]);
        generator.generate(spawn.chunk(), &mut chunk);
        generator.blocks().fill_column(&chunk, spawn.local(), &|_| false, &mut blocks);
        let column = chunk.column(spawn.local());
        let (under, above) = blocks.split_at(column.height().into());
        assert!(
            column.is_land() && blueprint.block(under[under.len() - 1].id()).unwrap().solid,
            "seed {seed}"
        );
        assert!(above.len() >= 2 && above.iter().all(|&block| block == Block::AIR), "seed {seed}");
    }
}

/// How many columns a walker two blocks tall reaches with dry feet, counted on the final blocks
/// and up to `enough`.
pub fn columns_on_foot(generator: &mut Generator, start: ColumnPos, enough: usize) -> usize {
    let (blueprint, mut chunks) = (generator.blueprint(), HashMap::new());
    let mut footing = |place: ColumnPos| {
        let chunk = chunks.entry(place.chunk()).or_insert_with(|| {
            let mut chunk = Chunk::EMPTY;
            generator.generate(place.chunk(), &mut chunk);
            chunk
        });
        let column = chunk.column(place.local());
        let y = column.surface() + u8::from(column.feature() == Some(Feature::Bridge));
        let is_solid = |y| {
            let block = generator.blocks().block(chunk, place.local().at(y), &|_| false);
            blueprint.block(block.id()).unwrap().solid
        };
        (is_solid(y - 1) && !is_solid(y) && !is_solid(y + 1)).then_some(y)
    };
    let (mut reached, mut queue) = (HashSet::from([start]), VecDeque::from([start]));
    while let Some(from) = queue.pop_front().filter(|_| reached.len() < enough) {
        let height = footing(from).unwrap();
        for to in SIDES.map(|(x, z)| from.offset(x, z).unwrap()) {
            if !reached.contains(&to) && footing(to).is_some_and(|y| y.abs_diff(height) <= 1) {
                reached.insert(to);
                queue.push_back(to);
            }
        }
    }
    reached.len()
}

#[test]
fn a_spawn_has_a_way_on_foot_to_a_thousand_columns() {
    for preset in presets::ALL {
        // The nearest open place is on an islet with the last seed, and in `provinces` it is walled
        // in with 73 and 195.
        for seed in (0..200).chain([517]) {
            let mut generator = generator(seed, preset.blueprint(), Cache::Large);
            let spawn = find(&mut generator, Target::Spawn, (0, 0), 16_384).unwrap();
            let columns = columns_on_foot(&mut generator, spawn, 1_000);
            assert!(columns >= 1_000, "{} with seed {seed}: {columns}", preset.name());
        }
    }
}

#[test]
fn a_world_that_is_all_ocean_has_no_spawn() {
    for blueprint in [
        tuned(CONTINENT, &[(Setting::OceanShare, 10_000)]),
        tuned(CLASSIC, &[(Setting::WaterLevel, 63)]),
    ] {
        let found = find(&mut generator(1, blueprint, Cache::Large), Target::Spawn, (0, 0), 500);
        assert_eq!(found, Err(NotFound { max_blocks: 500 }));
        assert_eq!(found.unwrap_err().to_string(), "not found within 500 blocks");
    }
}

#[test]
fn each_search_finds_the_nearest_that_a_map_shows() {
    let near = (37, -90);
    let square = |(x, z): Place| (x - near.0).pow(2) + (z - near.1).pow(2);
    let mut found_some = [false; 4];
    for seed in [1, 4, 7] {
        let map = Map::around(seed, built(CONTINENT), near, 1024);
        let mut generator = generator(seed, map.blueprint, Cache::Large);
        let taiga = map.blueprint.biome_id("taiga").unwrap();
        let matches = |target, place| match target {
            Target::River => map.column(place).terrain() == Terrain::River,
            Target::Landmark => map.feature(place) == "landmark",
            Target::Town => map.feature(place) == "town",
            _ => map.column(place).biome() == taiga,
        };
        for (kind, target) in [Target::River, Target::Landmark, Target::Biome(taiga), Target::Town]
            .into_iter()
            .enumerate()
        {
            let nearest = map.places().filter(|&place| matches(target, place)).map(square).min();
            // A town is found by its centre, and shown from its edge.
            let slack = if target == Target::Town { 30.0 } else { 0.0 };
            match find(&mut generator, target, near, 480).map(|place| (place.x(), place.z())) {
                Ok(place) => {
                    assert!(matches(target, place), "seed {seed}: no {target:?} at {place:?}");
                    assert!(
                        f64::from(square(place)).sqrt()
                            <= f64::from(nearest.unwrap()).sqrt() + slack
                    );
                    found_some[kind] = true;
                }
                Err(_) => {
                    assert!(nearest.is_none_or(|nearest| f64::from(nearest).sqrt() + slack > 480.0))
                }
            }
        }
    }
    assert_eq!(found_some, [true; 4]);
}

#[test]
fn a_search_at_the_edge_stays_in_the_world() {
    let mut generator = generator(1, tuned(CONTINENT, &[(Setting::OceanShare, 0)]), Cache::Large);
    for target in [Target::Spawn, Target::Town, Target::River] {
        let found = find(&mut generator, target, (WORLD_LIMIT, -WORLD_LIMIT), 4_096).unwrap();
        assert!(generator.survey(found).column.height() > 0 && found.x() >= WORLD_LIMIT - 4_096);
    }
}
