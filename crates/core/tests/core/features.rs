//! Trees, ores, towns, roads and landmarks.

use crate::map::*;
use std::collections::HashSet;
use terrella::blueprint::{ResourceDef, Setting, Source};
use terrella::chunk::FeatureRoot;
use terrella::{Block, Feature};

fn wide_trees(map: &Map) -> Vec<Place> {
    let is_wide = |place| map.generator.blocks().reach(map.column(place)) > 0;
    map.places().filter(|&place| map.margin(place) >= 2 && is_wide(place)).collect()
}

/// The 21 columns that a crown covers.
fn crown_of((x, z): Place) -> impl Iterator<Item = Place> {
    let square = (-2..=2).flat_map(|dz| (-2..=2).map(move |dx| (dx, dz)));
    square.filter(|(dx, dz)| dx * dx + dz * dz < 8).map(move |(dx, dz)| (x + dx, z + dz))
}

#[test]
fn a_tree_is_whole_across_chunk_borders_and_corners() {
    // On flat land nothing else can take the place of leaves.
    let tree = ResourceDef { biome: None, share: 60, ..CLASSIC.resources[1] };
    let map = Map::new(1, built(Source { resources: &[tree], ..PATCHWORK }), (-128, -128), 256);
    let (trees, leaves) = (wide_trees(&map), map.block("leaves"));
    assert!(trees.iter().any(|(x, z)| x & 15 == 0 && z & 15 == 15 || x & 15 == 15 && z & 15 == 0));
    let shaded: HashSet<_> = trees.into_iter().flat_map(crown_of).collect();
    for place in map.places().filter(|&place| map.margin(place) >= 4) {
        assert_eq!(map.blocks(place).contains(&leaves), shaded.contains(&place), "at {place:?}");
    }
}

#[test]
fn no_crown_lacks_its_trunk_and_no_trunk_its_crown_beside_rivers_and_roads() {
    let map = Map::new(2, built(CONTINENT), (-192, 0), 384);
    let trees = wide_trees(&map);
    assert!(trees.len() > 500);
    let foliage = [map.block("leaves"), map.block("needles")];
    let has_leaves = |place| map.blocks(place).iter().any(|block| foliage.contains(block));
    for &tree in &trees {
        let is_level = |place| {
            map.column(place).surface() <= map.column(tree).height()
                && map.feature(place).is_empty()
        };
        assert!(
            crown_of(tree).filter(|&place| is_level(place)).all(has_leaves),
            "the tree at {tree:?} is cut"
        );
    }
    let shaded: HashSet<_> = trees.into_iter().flat_map(crown_of).collect();
    for place in map.places().filter(|&place| map.margin(place) >= 4 && !shaded.contains(&place)) {
        assert!(map.feature(place) == "bush" || !has_leaves(place), "stray leaves at {place:?}");
    }
}

#[test]
fn resources_stand_on_dry_ground_and_ores_lie_in_the_stone() {
    let (mut names, mut ores) = (HashSet::new(), HashSet::new());
    for map in (1..4).map(|seed| Map::new(seed, built(CONTINENT), (-512, -512), 1024)) {
        for place in map.places() {
            let (column, Some(Feature::Resource(row))) =
                (map.column(place), map.column(place).feature())
            else {
                continue;
            };
            let (resource, blocks) =
                (map.blueprint.resources().get(row.into()).unwrap(), map.blocks(place));
            let (under, above) = blocks.split_at(column.height().into());
            assert!(column.is_land() && resource.biome == Some(column.biome()));
            assert!(
                under.last() != Some(&Block::AIR)
                    && (above[0] == resource.block.into() || resource.block.index() == 0)
            );
            names.insert(resource.name);
            ores.extend(
                ["coal_ore", "iron_ore", "gold_ore"]
                    .into_iter()
                    .filter(|ore| under.contains(&map.block(ore))),
            );
        }
    }
    assert!(
        ["tree", "bush", "flower", "rock", "sheep"].iter().all(|name| names.contains(name)),
        "{names:?}"
    );
    assert_eq!(ores.len(), 3);
}

#[test]
fn a_cleared_tree_leaves_nothing_in_any_chunk() {
    let tree = ResourceDef { biome: None, share: 20, ..CLASSIC.resources[1] };
    let map = Map::new(1, built(Source { resources: &[tree], ..PATCHWORK }), (-128, -128), 256);
    let trees = wide_trees(&map);
    let is_lone = |(x, z): Place| {
        trees.iter().filter(|other| (other.0 - x).abs().max((other.1 - z).abs()) < 5).count() == 1
    };
    let felled = *trees
        .iter()
        .find(|&&tree| tree.0 & 15 == 15 && map.margin(tree) > 8 && is_lone(tree))
        .unwrap();
    for place in crown_of(felled) {
        let (chunk, local) = map.chunk(place);
        let root = FeatureRoot::new(
            felled.0 - chunk.pos().corner().x(),
            felled.1 - chunk.pos().corner().z(),
        );
        let mut blocks = [Block::AIR; 64];
        map.generator.blocks().fill_column(chunk, local, &|other| Some(other) == root, &mut blocks);
        assert!(
            blocks[map.column(place).surface().into()..].iter().all(|&block| block == Block::AIR)
        );
    }
}

#[test]
fn towns_are_flat_and_dry_and_every_road_joins_two() {
    let (mut houses, mut roads, mut bridges) = (0, 0, 0);
    for (seed, source) in (0..6).zip([CONTINENT, CONTINENT, CELLS].into_iter().cycle()) {
        let map = Map::new(seed, built(source), CORNERS[seed as usize / 2], 1024);
        let code = |place| map.column(place).feature();
        let in_town = |place| matches!(code(place), Some(Feature::Town | Feature::House));
        let is_whole = |patch: &Vec<Place>| patch.iter().all(|&place| map.margin(place) > 0);
        let towns = map.patches(in_town);
        for town in &towns {
            let level = map.column(town[0]).height();
            let around = town.iter().flat_map(|&place| map.beside(place, &SIDES));
            assert!(
                around.into_iter().all(|place| map.column(place).is_land()),
                "water in the town at {:?}",
                town[0]
            );
            assert!(town.iter().all(|&place| map.column(place).height() == level));
        }
        for house in map.patches(|place| code(place) == Some(Feature::House)) {
            assert_eq!(house.len(), 25);
            let is_door = |&&place: &&Place| {
                let (blocks, floor) = (map.blocks(place), usize::from(map.column(place).height()));
                blocks[floor..floor + 3] == [Block::AIR, Block::AIR, map.block("planks")]
            };
            assert_eq!(house.iter().filter(is_door).count(), 1);
            houses += 1;
        }
        let on_road = |place| matches!(code(place), Some(Feature::Road | Feature::Bridge));
        // A road may graze the edge of a town on its way in, and leave a few columns outside.
        for road in
            map.patches(on_road).into_iter().filter(|road| is_whole(road) && road.len() > 40)
        {
            let ends: HashSet<_> =
                road.iter().flat_map(|&place| map.beside(place, &AROUND)).collect();
            let joined =
                towns.iter().filter(|town| town.iter().any(|place| ends.contains(place))).count();
            assert!(joined >= 2, "seed {seed}: the road at {:?} joins {joined} towns", road[0]);
            roads += 1;
        }
        for place in map.places().filter(|&place| code(place) == Some(Feature::Bridge)) {
            assert_eq!(
                map.blocks(place)[usize::from(map.column(place).water().unwrap())],
                map.block("planks")
            );
            bridges += 1;
        }
    }
    assert!(
        houses > 100 && roads > 20 && bridges > 20,
        "{houses} houses, {roads} roads, {bridges} bridges"
    );
}

#[test]
fn landmarks_stand_on_summits() {
    let map = Map::new(
        4,
        tuned(CONTINENT, &[(Setting::Roughness, 0), (Setting::Rivers, 0)]),
        (-512, -512),
        1024,
    );
    let landmarks: Vec<_> = map
        .places()
        .filter(|&place| map.feature(place) == "landmark" && map.margin(place) > 16)
        .collect();
    assert!(!landmarks.is_empty());
    for (x, z) in landmarks {
        let height = map.column((x, z)).height();
        assert!(height >= 39 && map.blocks((x, z))[usize::from(height)] == map.block("brick"));
        assert!(
            AROUND
                .iter()
                .all(|(dx, dz)| map.column((x + 14 * dx, z + 14 * dz)).height() <= height + 1)
        );
    }
}
