//! Towns and dungeons, which are put together from many models.

use super::*;

#[test]
fn a_dungeon_can_be_walked_to_every_room_and_chest_and_back() {
    let (mut rooms, mut chests) = (BTreeSet::new(), 0);
    for (seed, corner) in (1..).zip(CORNERS) {
        let mut land = Land::new(seed, BLUEPRINT);
        let near = land.nearest(Target::Dungeon, corner).unwrap_or(corner);
        let corner = (near.0.min((1 << 30) - 1_200) - 500, near.1.max(700 - (1 << 30)) - 500);
        let found = land.places(corner, 1_000).into_iter();
        for (dungeon, door) in found.filter(|(it, _)| matches!(it.kind, PlaceKind::Dungeon(_))) {
            let is_inside = |land: &mut Land, [x, y, z]: Spot| {
                let (blocks, pos) = (*land.generator.blocks(), at((x, z)).at(y as u8));
                blocks.place_at(&land.chunk(pos.chunk()).0, pos.local()) == Some(dungeon)
            };
            let reached = land.walk(door, is_inside);
            let floor = reached.iter().map(|spot| spot[1]).min().unwrap();
            let mut floors = 0;
            for (x, z) in around(door, 40) {
                // Rooms are paved with cobblestone. Under the stairs some of it is too low to stand on.
                if land.name([x, floor - 1, z]) == "cobblestone" && land.is_free([x, floor, z], 3) {
                    assert!(reached.contains(&[x, floor, z]), "{x},{floor},{z} of {dungeon:?}");
                    floors += 1;
                }
                if land.name([x, floor, z]) == "chest" {
                    assert!(SIDES.iter().any(|(dx, dz)| reached.contains(&[
                        x + dx,
                        floor,
                        z + dz
                    ])));
                    chests += 1;
                }
            }
            assert!(
                floors > 300 && floor + 8 < door[1],
                "{dungeon:?} has {floors} columns of floor"
            );
            rooms.insert(floors);
        }
    }
    assert!(rooms.len() >= 4 && chests >= 3 * rooms.len(), "{rooms:?}, {chests} chests");
}

/// Counts a town's houses, each of which has a door that opens on a street.
fn houses(land: &mut Land, town: Place, centre: Spot) -> usize {
    let is_own = |land: &mut Land, (x, z): map::Place| {
        let (blocks, pos) = (*land.generator.blocks(), at((x, z)).at(land.column((x, z)).height()));
        blocks.place_at(&land.chunk(pos.chunk()).0, pos.local()) == Some(town)
    };
    let mut count = 0;
    for (x, z) in around(centre, 62) {
        let y = i32::from(land.column((x, z)).height());
        if land.column((x, z)).feature() != Some(Feature::House)
            || land.name([x, y, z]) != "door"
            || !is_own(land, (x, z))
        {
            continue;
        }
        let [dx, _, dz] = land.block([x, y, z]).facing().opposite().normal();
        let near = |_: &mut Land, [a, _, b]: Spot| {
            (a - x) * dx + (b - z) * dz > 0 && (a - x).abs() + (b - z).abs() <= 4
        };
        let is_street = |land: &mut Land, [x, y, z]: Spot| {
            land.column((x, z)).feature() != Some(Feature::House)
                && land.name([x, y - 1, z]) == "gravel"
        };
        let reached = land.walk([x, y, z], near);
        assert!(
            reached.into_iter().any(|spot| is_street(land, spot)),
            "the door at {x},{z} faces no street"
        );
        count += 1;
    }
    count
}

#[test]
fn towns_have_houses_by_their_size_and_doors_that_face_their_streets() {
    let mut land = Land::new(1, BLUEPRINT);
    let mut counts = BTreeMap::<_, Vec<usize>>::new();
    for (town, centre) in land.places((-3_000, -3_000), 6_000) {
        if let PlaceKind::Town(size) = town.kind
            && counts.get(&size).is_none_or(|seen| seen.len() < 4)
        {
            assert_eq!(
                land.nearest(Target::Town, (centre[0], centre[2])),
                Some((centre[0], centre[2]))
            );
            counts.entry(size).or_default().push(houses(&mut land, town, centre));
        }
    }
    let means = Vec::from_iter(counts.values().map(|all| all.iter().sum::<usize>() / all.len()));
    assert!(means.len() == 4 && means[..3].is_sorted() && means[3] >= 20, "{counts:?}");
    assert!(counts.values().flatten().all(|&count| count >= 2), "{counts:?}");
}

#[test]
fn every_town_has_houses_however_small_the_cells() {
    for (landform, cell_size) in [(0, 16), (0, 8), (2, 16)] {
        let settings = CONTINENT.settings.with(&[
            (Setting::Edition, 2),
            (Setting::CellSize, cell_size),
            (Setting::Landform, landform),
        ]);
        let mut land = Land::new(2, built(Source { settings, ..PLANET }));
        let towns = land.places((-700, -700), 1_400).into_iter();
        let towns = Vec::from_iter(towns.filter(|(it, _)| matches!(it.kind, PlaceKind::Town(_))));
        assert!(towns.len() >= 5, "{cell_size}: {}", towns.len());
        for (town, centre) in towns.into_iter().take(25) {
            let is_house = |it| land.column(it).feature() == Some(Feature::House);
            assert!(around(centre, 36).any(is_house), "{town:?} with cells of {cell_size}");
        }
    }
}

#[test]
fn a_town_is_listed_in_any_area_that_holds_its_centre() {
    let mut generator = generator(7, BLUEPRINT, Cache::Large);
    let mut towns_in = |first, last| {
        let mut towns = Vec::new();
        generator.towns_in([at(first), at(last)], &mut |town, _| towns.push(town));
        towns
    };
    let towns = towns_in((-4_000, -4_000), (4_000, 4_000));
    assert!(towns.len() > 10);
    for town in towns {
        let (x, z) = (town.pos.x(), town.pos.z());
        for more in [0, 1, 5, 15, 40] {
            assert!(towns_in((x, z), (x + more, z + more)).contains(&town), "{town:?}, {more}");
            assert!(towns_in((x - more, z), (x, z + more)).contains(&town), "{town:?}, {more}");
        }
    }
}
