//! The rules of water, on columns and on the final blocks.

use crate::map::*;
use std::collections::{HashMap, HashSet};
use terrella::Terrain::{self, *};
use terrella::blueprint::Setting;
use terrella::{Block, Feature};

fn is(map: &Map, place: Place, terrain: Terrain) -> bool {
    map.column(place).terrain() == terrain
}

fn is_still(map: &Map, place: Place) -> bool {
    is(map, place, Ocean) || is(map, place, Lake)
}

/// The river columns that flow down to one of the ends, with their distance from it.
fn upstream_of(map: &Map, ends: impl Fn(Place) -> bool) -> HashMap<Place, u32> {
    let has_river = |place| map.beside(place, &AROUND).any(|other| is(map, other, River));
    let starts = map.places().filter(|&place| ends(place) && has_river(place));
    map.flood(starts, |from, to| {
        is(map, to, River) && map.column(to).water() >= map.column(from).water()
    })
}

/// Returns how many river columns there are.
pub fn assert_water_rules(map: &Map, name: &str) -> usize {
    let drained = upstream_of(map, |place| {
        is_still(map, place) || is(map, place, River) && map.margin(place) == 0
    });
    for place in map.places() {
        let Some(water) = map.column(place).water() else { continue };
        assert!(water > map.column(place).height(), "{name}: dry water at {place:?}");
        for other in map.beside(place, &SIDES) {
            let column = map.column(other);
            assert!(!column.is_land() || column.height() >= water, "{name}: low bank at {other:?}");
            if is_still(map, place) && is_still(map, other) {
                assert_eq!(
                    column.water(),
                    Some(water),
                    "{name}: a step in still water at {place:?}"
                );
            }
        }
        assert!(
            !is(map, place, River) || drained.contains_key(&place),
            "{name}: no way down from {place:?}"
        );
    }
    map.places().filter(|&place| is(map, place, River)).count()
}

#[test]
fn rivers_run_down_to_level_water_between_banks() {
    for source in [CONTINENT, CELLS] {
        let mut rivers = 0;
        for seed in 0..9 {
            let map = Map::new(seed, built(source), CORNERS[seed as usize % 3], 640);
            rivers += assert_water_rules(&map, &format!("seed {seed}"));
        }
        assert!(rivers > 9 * 640 * 640 / 300, "only {rivers} river columns");
    }
}

#[test]
fn the_rules_hold_however_the_stages_are_combined() {
    use Setting::*;
    let whittaker_cells = [(Landform, 2), (Scatter, 1), (Kernel, 1)];
    let rivers = [(Rivers, 1), (Towns, 1), (Bodies, 0), (SpringAbove, 0), (CellSize, 32)];
    let blueprints = [
        tuned(CONTINENT, &whittaker_cells),
        tuned(CONTINENT, &[(CellSize, 16), (Scatter, 1)]),
        tuned(CONTINENT, &[(CellSize, 64), (SpringShare, 3_000), (RiverWidth, 16)]),
        tuned(CONTINENT, &[(Height, 256), (Relief, 240), (Highest, 250), (WaterLevel, 70)]),
        tuned(CONTINENT, &[(Bodies, 3)]),
        tuned(CLASSIC, &rivers),
        tuned(PROVINCES, &rivers),
        tuned(PATCHWORK, &rivers),
    ];
    for (index, blueprint) in blueprints.into_iter().enumerate() {
        let maps = (0..3).map(|seed| Map::new(seed, blueprint, CORNERS[seed as usize], 384));
        let rivers: usize =
            maps.map(|map| assert_water_rules(&map, &format!("blueprint {index}"))).sum();
        assert!(rivers > 0, "blueprint {index} has no river");
    }
}

#[test]
fn in_the_final_blocks_water_rests_on_ground_and_no_cave_opens_into_it() {
    let (mut waters, mut caves) = (0, 0);
    for seed in 0..4 {
        let map = Map::new(seed, built(CONTINENT), CORNERS[seed as usize % 3], 256);
        let blocks: HashMap<_, _> = map.places().map(|place| (place, map.blocks(place))).collect();
        let (water, is_solid) =
            (map.block("water"), |block: Block| map.blueprint.block(block.id()).unwrap().solid);
        for place in
            map.places().filter(|&place| map.column(place).feature() != Some(Feature::Landmark))
        {
            let (column, own) = (map.column(place), &blocks[&place]);
            let ground = usize::from(column.height());
            assert!(is_solid(own[0]) && is_solid(own[ground - 1]), "no floor at {place:?}");
            caves += own[..ground].iter().filter(|&&block| block == Block::AIR).count();
            let wet: Vec<_> = (0..own.len()).filter(|&y| own[y] == water).collect();
            assert!(
                wet.iter().copied().eq(ground..column.surface().into()),
                "wrong water at {place:?}"
            );
            waters += wet.len();
            for other in map.beside(place, &SIDES).filter(|&other| is(&map, other, Land)) {
                assert!(
                    wet.iter().all(|&y| is_solid(blocks[&other][y])),
                    "a leak from {place:?} to {other:?}"
                );
            }
            assert!(
                wet.is_empty() || !own[..ground].contains(&Block::AIR),
                "a cave under {place:?}"
            );
        }
    }
    assert!(waters > 10_000 && caves > 10_000, "{waters} of water, {caves} of caves");
}

#[test]
fn some_rivers_run_over_500_blocks() {
    let longest = |seed| {
        let map = Map::new(seed, built(CONTINENT), (0, 0), 1024);
        upstream_of(&map, |place| is_still(&map, place)).into_values().max().unwrap_or(0)
    };
    // About one window of this size in twenty holds the whole of such a river.
    assert!(longest(40) > 500 && longest(99) > 500);
}

#[test]
fn a_body_of_at_most_twelve_cells_is_a_lake() {
    let map = Map::new(5, built(PROVINCES), (-300, -300), 640);
    assert_water_rules(&map, "provinces");
    let (mut lakes, mut wrong) = (0, 0);
    for body in map.patches(|place| is_still(&map, place)) {
        let cells: HashSet<_> = body.iter().map(|&place| map.survey(place).cell).collect();
        if cells.len() > 12 || body.iter().all(|&place| map.margin(place) > 0) {
            let expected = if cells.len() <= 12 { Lake } else { Ocean };
            lakes += usize::from(expected == Lake);
            wrong += body.iter().filter(|&&place| !is(&map, place, expected)).count();
        }
    }
    // Cells that meet along a sliver of an edge may count as apart, or the other way round.
    assert!(
        lakes > 50 && wrong < 640 * 640 / 200,
        "{lakes} lakes, {wrong} columns of the wrong kind"
    );
}

#[test]
fn moisture_falls_by_a_fifth_with_each_cell_from_fresh_water() {
    let map = Map::new(2, tuned(CONTINENT, &[(Setting::Roughness, 0)]), (-512, -512), 1024);
    let is_fresh = |place| is(&map, place, River) || is(&map, place, Lake);
    let distances = map.flood(map.places().filter(|&place| is_fresh(place)), |_, _| true);
    let mean_at = |blocks: u32| {
        let ring =
            distances.iter().filter(|&(&place, &steps)| steps == blocks && map.margin(place) > 128);
        let moistures: Vec<_> =
            ring.map(|(&place, _)| f64::from(map.survey(place).moisture) / 1e4).collect();
        moistures.iter().sum::<f64>() / moistures.len() as f64
    };
    for (blocks, expected) in [(0, 1.0), (24, 0.8), (50, 0.64), (76, 0.512)] {
        assert!(
            (mean_at(blocks) - expected).abs() < 0.06,
            "{} at {blocks} blocks",
            mean_at(blocks)
        );
    }
}
