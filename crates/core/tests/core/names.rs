//! Names, and the rivers, ranges and seas that bear them.

use std::collections::{HashMap, HashSet};
use terrella::{
    ColumnPos, SIGN_BYTES, Seed, Terrain, WORLD_LIMIT,
    blueprint::{Blueprint, BlueprintError, CultureFault, Setting, Source, presets},
    chunk::Chunk,
    names::{Culture, NameKind, Namer},
    terrain::{Cache, Generator, NaturalKind, NaturalPlace, PlaceKind},
};

const PLANET: Source = presets::SOURCES[5];

fn at(x: i32, z: i32) -> ColumnPos {
    ColumnPos::new(x, z).unwrap()
}

fn encoded(source: Source) -> Result<Blueprint<'static>, BlueprintError> {
    source.encode(vec![0; source.encoded_len()].leak())
}

fn generator(blueprint: Blueprint<'static>, cache: Cache) -> Generator<'static> {
    Generator::new(Seed(7), blueprint, vec![0; cache.words()].leak()).unwrap()
}

#[test]
fn every_culture_gives_many_names_in_its_own_patterns() {
    for &culture in PLANET.cultures {
        let namer =
            Namer::new(Seed(3), encoded(Source { cultures: &[culture], ..PLANET }).unwrap());
        let towns = (0..1000).map(|id| namer.name(NameKind::Town, id << 32, ColumnPos::ORIGIN));
        let count = HashSet::<_>::from_iter(towns).len();
        assert!(count > 700, "{} has {count}", culture.name);
        for id in 0..50 {
            let name = namer.name(NameKind::Sea, id, ColumnPos::ORIGIN);
            let mut sides = culture.patterns[3].lines().filter_map(|it| it.split_once("{}"));
            assert!(sides.any(|(start, end)| name.starts_with(start) && name.ends_with(end)));
            assert!(!name.contains('-'), "{name}");
        }
    }
}

#[test]
fn the_longest_parts_fit_a_sign_in_whole_syllables() {
    let (syllable, pattern) = ("𐌰".repeat(6), format!("{{}}{}", "é".repeat(20)));
    let words = &[syllable.as_str(); 9].join("-");
    let cultures = &[Culture { name: "long", words, patterns: ["", &pattern, "", "", "", ""] }];
    let namer = Namer::new(Seed(3), encoded(Source { cultures, ..PLANET }).unwrap());
    let edge = at(WORLD_LIMIT, -WORLD_LIMIT);
    assert_eq!(namer.name(NameKind::Town, 1, edge), syllable.repeat(2).as_str());
    assert_eq!(namer.name(NameKind::River, u64::MAX, edge).len(), SIGN_BYTES);
}

#[test]
fn unsound_cultures_are_refused_and_a_blueprint_without_any_has_names() {
    let sound = Culture { name: "a", words: "Ash-wick", patterns: [""; 6] };
    let fault = |cultures: &[Culture], source| match encoded(Source { cultures, ..source }) {
        Err(BlueprintError::Culture { fault, .. }) => fault,
        other => panic!("{other:?}"),
    };
    assert_eq!(fault(&[sound], presets::SOURCES[0]), CultureFault::NeedsEdition);
    assert_eq!(fault(&[sound, sound], PLANET), CultureFault::BadName);
    assert_eq!(fault(&[Culture { words: "", ..sound }], PLANET), CultureFault::NoWord);
    assert_eq!(fault(&[Culture { words: "a  b", ..sound }], PLANET), CultureFault::BadSyllable);
    let twice = Culture { patterns: ["{} and {}"; 6], ..sound };
    assert_eq!(fault(&[twice], PLANET), CultureFault::BadPattern);

    let namer = Namer::new(Seed(3), presets::CONTINENT.blueprint());
    assert!(namer.name(NameKind::Town, 0, ColumnPos::ORIGIN).len() > 3);
}

#[test]
fn cultures_hold_regions_thousands_of_blocks_wide() {
    let namer = Namer::new(Seed(3), presets::PLANET.blueprint());
    let walk = Vec::from_iter((-2000..2000).map(|step| namer.culture_at(at(step * 100, 77)).name));
    let stays = walk.chunk_by(|one, next| one == next).count();
    assert!((3_000..7_000).contains(&(400_000 / stays)), "{stays}");
    assert_eq!(HashSet::<_>::from_iter(walk).len(), PLANET.cultures.len());
}

fn listed(generator: &mut Generator, first: ColumnPos, last: ColumnPos) -> Vec<NaturalPlace> {
    let mut places = Vec::new();
    generator.natural_places_in(first, last, |place| places.push(place));
    places
}

#[test]
fn a_place_is_the_same_from_each_of_its_columns_and_in_every_list() {
    let mut wide = generator(presets::PLANET.blueprint(), Cache::Desktop);
    let all = listed(&mut wide, at(-14_000, -14_000), at(14_000, 14_000));
    let by_id = HashMap::<_, _>::from_iter(all.iter().map(|place| (place.id, *place)));
    assert_eq!(by_id.len(), all.len());

    let mut small = generator(presets::PLANET.blueprint(), Cache::Small);
    let halves = [(-3000, 10), (11, 3000)]
        .map(|(west, east)| listed(&mut small, at(west, -3000), at(east, 3000)));
    let within = all.iter().filter(|it| it.anchor.x().abs().max(it.anchor.z().abs()) <= 3000);
    assert_eq!(HashSet::<_>::from_iter(halves.iter().flatten()), HashSet::from_iter(within));

    let (mut columns, mut nameless) = (HashMap::<NaturalKind, usize>::new(), 0);
    for pos in (-40..40).flat_map(|z| (-40..40).map(move |x| at(x * 131, z * 131))) {
        let terrain = wide.survey(pos).column.terrain();
        for kind in NaturalKind::ALL {
            let is_due = matches!(
                (kind, terrain),
                (NaturalKind::River, Terrain::River) | (NaturalKind::Sea, Terrain::Ocean)
            );
            let Some(place) = wide.natural_place_at(kind, pos) else {
                nameless += usize::from(is_due);
                continue;
            };
            assert_eq!(by_id.get(&place.id), Some(&place), "{pos:?}");
            *columns.entry(kind).or_default() += 1;
        }
    }
    assert!(NaturalKind::ALL.iter().all(|kind| columns[kind] > 50), "{columns:?}");
    assert!(nameless * 200 < columns[&NaturalKind::Sea], "{nameless} of {columns:?}");
}

#[test]
fn they_are_among_the_places_of_a_world_under_the_same_ids_and_names() {
    let (mut generator, mut scratch) =
        (generator(presets::PLANET.blueprint(), Cache::Large), Chunk::EMPTY);
    let ([first, last], mut places) = ([at(-2500, -3500), at(2500, 500)], Vec::new());
    generator.each_place([first, last], &mut scratch, &mut |place, y| places.push((place, y)));
    places.retain(|(place, _)| matches!(place.kind, PlaceKind::Natural(_)));
    let naturals = listed(&mut generator, first, last);
    assert!(places.len() == naturals.len() && places.len() > 32);
    let mut found_again = 0;
    for natural in &naturals {
        let (place, y) = *places.iter().find(|(place, _)| place.id().0 == natural.id).unwrap();
        assert_eq!(generator.blocks().place_name(&place), natural.name(&generator.namer()));
        found_again +=
            usize::from(generator.place_at(place.pos.at(y), &mut scratch) == Some(place));
    }
    // A town or a river may lie at the anchor of something else.
    assert!(found_again * 10 > naturals.len() * 8, "{found_again} of {}", naturals.len());
}

#[test]
fn a_great_river_keeps_its_name_for_its_whole_length() {
    let mut generator = generator(presets::PLANET.blueprint(), Cache::Desktop);
    let places = listed(&mut generator, at(-6000, -6000), at(6000, 6000));
    let rivers = places.into_iter().filter(|place| place.kind == NaturalKind::River);
    let river = rivers.max_by_key(|river| river.blocks).unwrap();
    assert!(river.blocks > 2_500);
    assert_eq!(generator.natural_place_at(NaturalKind::River, river.anchor), Some(river));

    // Its columns are found by following the water, a few blocks at a time.
    let (mut seen, mut pending, mut own) = (HashSet::new(), vec![river.anchor], Vec::new());
    while let Some(pos) = pending.pop() {
        if seen.insert(pos) && generator.natural_place_at(NaturalKind::River, pos) == Some(river) {
            own.push(pos);
            let steps = [(12, 0), (-12, 0), (0, 12), (0, -12)];
            pending.extend(steps.map(|(east, south)| pos.offset(east, south).unwrap()));
        }
    }
    let reach = |of: fn(ColumnPos) -> i32| {
        own.iter().map(|&pos| of(pos)).max().unwrap()
            - own.iter().map(|&pos| of(pos)).min().unwrap()
    };
    assert!(reach(ColumnPos::x) + reach(ColumnPos::z) > i32::from(river.blocks) / 2);
}

#[test]
fn a_finite_world_lies_in_one_sea_and_other_landforms_have_no_such_places() {
    let settings =
        PLANET.settings.with(&[(Setting::WorldWidth, 3000), (Setting::WorldDepth, 2000)]);
    let mut finite = generator(encoded(Source { settings, ..PLANET }).unwrap(), Cache::Small);
    let seas = [at(-1600, 0), at(90_000, 5), at(WORLD_LIMIT, -WORLD_LIMIT)]
        .map(|pos| finite.natural_place_at(NaturalKind::Sea, pos).unwrap());
    assert_eq!(seas, [seas[0]; 3]);
    assert!(listed(&mut finite, at(-2000, -2000), at(2000, 2000)).contains(&seas[0]));

    let mut endless = generator(presets::PLANET.blueprint(), Cache::Small);
    let corner = at(WORLD_LIMIT, WORLD_LIMIT);
    assert!(!listed(&mut endless, corner.offset(-6000, -6000).unwrap(), corner).is_empty());
    let mut continent = generator(presets::CONTINENT.blueprint(), Cache::Small);
    assert_eq!(listed(&mut continent, at(-2000, -2000), at(2000, 2000)), []);
}
