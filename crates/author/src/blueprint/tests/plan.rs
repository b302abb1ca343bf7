//! Painted and drawn worlds of the second edition, from their folders to their columns.

use super::*;
use std::collections::{HashMap, HashSet};
use terrella::noise::{Basis, Fbm, Frequency};
use terrella::terrain::{Cache, Generator, Search, Target};
use terrella::{
    Budget, Column, ColumnPos, Feature, Progress, Seed, Terrain, chunk::Chunk, hash::Key,
};

pub(super) type Place = [i32; 2];

pub(super) const SIDES: [Place; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];
/// The images and the maps reach so many blocks from the origin.
pub(super) const HALF: i32 = 160;

pub(super) fn bumps(x: i32, z: i32) -> f64 {
    let noise = Fbm::new(Key::new(Seed(5), 0), Basis::Value, Frequency::ratio(1, 48), 4);
    f64::from(noise.sample(x, z)) / 32_768.0
}

/// A folder with a height image, which `height` paints from 0 to 1 at each block.
pub(super) fn painted(preset: Preset, height: impl Fn(i32, i32) -> f64, more: &str) -> Scratch {
    let folder = folder(preset);
    edit(&folder, "blueprint.toml", |text| {
        let edition = if text.contains("edition = 2") { "" } else { "edition = 2\n" };
        format!("{edition}{text}[[height_image]]\nfile = \"height.png\"\n{more}")
    });
    let file = folder.create("height.png");
    let mut encoder = png::Encoder::new(file, 2 * HALF as u32, 2 * HALF as u32);
    encoder.set_depth(png::BitDepth::Sixteen);
    let levels = (-HALF..HALF).flat_map(|z| (-HALF..HALF).map(move |x| (x, z)));
    let bytes = levels.flat_map(|(x, z)| ((height(x, z) * 65_535.0) as u16).to_be_bytes());
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(bytes)).unwrap();
    folder
}

pub(super) fn beside([x, z]: Place, [dx, dz]: Place, times: i32) -> Place {
    [x + times * dx, z + times * dz]
}

pub(super) fn pos([x, z]: Place) -> ColumnPos {
    ColumnPos::new(x, z).unwrap()
}

struct Map {
    generator: Generator<'static>,
    columns: HashMap<Place, Column>,
}

impl Map {
    /// Makes the chunks around the origin on a short budget, and holds them to what always holds.
    fn new(folder: &Scratch) -> Self {
        let blueprint = Blueprint::parse(build(folder.view()).unwrap().leak()).unwrap();
        let workspace = vec![0; Cache::Large.words()].leak();
        let mut generator = Generator::new(Seed(1), blueprint, workspace).unwrap();
        let (mut columns, mut chunk) = (HashMap::new(), Chunk::EMPTY);
        let corners = || (-HALF..HALF).step_by(16);
        for corner in corners().flat_map(|z| corners().map(move |x| [x, z])) {
            generator.begin(pos(corner).chunk());
            while generator.resume(&mut chunk, &mut Budget::new(500)) == Progress::Pending {}
            let places = (0..256).map(|index| beside(corner, [index % 16, index / 16], 1));
            columns.extend(places.map(|place| (place, chunk.column(pos(place).local()))));
            let edge = beside(corner, [15, 0], 1);
            assert_eq!(generator.survey(pos(edge)).column, columns[&edge]);
        }
        let map = Self { generator, columns };
        map.assert_water_rules();
        map
    }

    fn places(&self, holds: impl Fn(Column) -> bool) -> Vec<Place> {
        self.columns.iter().filter(|(_, column)| holds(**column)).map(|(place, _)| *place).collect()
    }

    fn flood(
        &self,
        mut open: Vec<Place>,
        may_step: impl Fn(Column, Column) -> bool,
    ) -> HashSet<Place> {
        let mut reached = HashSet::from_iter(open.iter().copied());
        while let Some(from) = open.pop() {
            open.extend(SIDES.map(|side| beside(from, side, 1)).into_iter().filter(|to| {
                self.columns.get(to).is_some_and(|&to| may_step(self.columns[&from], to))
                    && reached.insert(*to)
            }));
        }
        reached
    }

    fn assert_water_rules(&self) {
        let is_still = |column: Column| matches!(column.terrain(), Terrain::Lake | Terrain::Ocean);
        let mut outlets = self.places(is_still);
        for (&place, &column) in self.columns.iter().filter(|(_, column)| !column.is_land()) {
            for other in SIDES.map(|side| self.columns.get(&beside(place, side, 1)).copied()) {
                match other {
                    None => outlets.push(place),
                    Some(bank) if bank.is_land() => {
                        assert!(bank.height() >= column.surface(), "{place:?}")
                    }
                    Some(other) if is_still(other) && is_still(column) => {
                        assert_eq!(other.water(), column.water(), "{place:?}")
                    }
                    Some(_) => {}
                }
            }
        }
        let drained = self.flood(outlets, |from, to| to.water() >= from.water());
        let stuck = self.places(is_river).into_iter().find(|place| !drained.contains(place));
        assert_eq!(stuck, None, "a river has no way down");
    }

    /// The columns that a walker reaches on roads and in towns, by steps of one block.
    fn walk(&self, start: Place) -> HashSet<Place> {
        let feet = |it: Column| it.surface() + u8::from(it.feature() == Some(Feature::Bridge));
        self.flood(vec![start], |from, to| {
            let is_paved = matches!(
                to.feature(),
                Some(Feature::Road | Feature::Bridge | Feature::Town | Feature::Pin(_))
            );
            is_paved && feet(from).abs_diff(feet(to)) <= 1
        })
    }

    fn find(&mut self, target: Target, near: Place) -> Place {
        let (mut search, mut scratch) = (Search::new(target, pos(near), 200), Chunk::EMPTY);
        loop {
            if let Progress::Done(found) =
                search.resume(&mut self.generator, &mut scratch, &mut Budget::new(500))
            {
                return [found.unwrap().x(), found.unwrap().z()];
            }
        }
    }
}

fn is_river(column: Column) -> bool {
    column.terrain() == Terrain::River
}

#[test]
fn rivers_lie_in_the_painted_valleys_and_not_on_dykes() {
    // Rugged valleys wind from north to south, 80 blocks apart.
    let floor = |z: i32| (20.0 * (f64::from(z) / 30.0).sin()) as i32;
    let height = |x: i32, z: i32| {
        let aside = ((x - floor(z) + 40).rem_euclid(80) - 40).abs();
        0.4 + f64::from(HALF - z) / 1_600.0 + f64::from(aside) / 150.0 + 0.12 * bumps(x, z)
    };
    for preset in [presets::CONTINENT, presets::PLANET, presets::CLASSIC] {
        let folder = painted(preset, height, "");
        if preset.name() == "classic" {
            replace(&folder, "blueprint.toml", "rivers = false", "rivers = true");
        }
        let mut map = Map::new(&folder);
        let floors =
            Vec::from_iter((-100..HALF).flat_map(|z| [-80, 0, 80].map(|x| [x + floor(z), z])));
        let is_wet = |&&place: &&Place| {
            (-4..=4).any(|by| !map.columns[&beside(place, [1, 0], by)].is_land())
        };
        assert!(floors.iter().filter(is_wet).count() > floors.len() * 9 / 10, "{}", preset.name());

        let (mut banks, mut dykes) = (0, 0);
        for (place, side) in
            map.places(is_river).into_iter().flat_map(|it| SIDES.map(|side| (it, side)))
        {
            let land = [1, 2, 3]
                .map(|by| map.columns.get(&beside(place, side, by)).filter(|it| it.is_land()));
            if let [Some(_), Some(near), Some(far)] = land {
                banks += 1;
                dykes += u32::from(near.height().min(far.height()) < map.columns[&place].surface());
            }
        }
        assert!(dykes * 100 < banks, "{}: {dykes} of {banks}", preset.name());
        let found = map.find(Target::River, [40, 0]);
        assert!(is_river(map.columns[&found]));
    }
}

#[test]
fn a_deep_hollow_becomes_a_lake_with_an_outlet() {
    let height = |x: i32, z: i32| {
        let hollow = (1.0 - f64::from(x).hypot(z.into()) / 50.0).max(0.0);
        0.7 - f64::from(z) / 1_200.0 + f64::from(x.abs()) / 1_000.0 - 0.3 * hollow
    };
    let map = Map::new(&painted(presets::CONTINENT, height, ""));
    let lake = map.columns[&[0, 0]];
    assert!(lake.terrain() == Terrain::Lake && lake.surface() - lake.height() > 8, "{lake:?}");
    let downstream =
        map.flood(vec![[0, 0]], |from, to| !to.is_land() && to.water() <= from.water());
    assert!(downstream.iter().any(|place| place[1] == HALF - 1));
}

#[test]
fn roads_join_the_pinned_towns_up_an_escarpment_and_can_be_walked() {
    let height = |x: i32, z: i32| 0.08 * bumps(x, z) + if x > 0 { 0.85 } else { 0.4 };
    let towns = [[-70, 0], [60, 10], [110, 70], [-100, -110]];
    let pins =
        towns.map(|at| format!("[[pin]]\nname = \"{at:?}\"\nat = {at:?}\nkind = \"town\"\n"));
    let folder = painted(presets::CONTINENT, height, &format!("fade = 0\n{}", pins.concat()));
    let mut map = Map::new(&folder);
    let reached = map.walk(towns[0]);
    assert!(towns.iter().all(|town| reached.contains(town)));
    assert!(map.places(|it| it.feature() == Some(Feature::House)).len() > 200);
    assert_eq!(map.find(Target::Town, [55, 5]), towns[1]);
}

#[test]
fn drawn_rivers_and_roads_pass_through_their_points_on_any_land() {
    let river = [[-20, 130], [10, 40], [-30, -30], [0, -120]];
    let road = [[-140, 20], [-60, -10], [70, 10], [140, -40]];
    let lines = format!("[[river]]\npoints = {river:?}\nwidth = 6\n[[Road]]\npoints = {road:?}\n");
    let height = |x: i32, z: i32| 0.6 + f64::from(z) / 1_000.0 + 0.2 * bumps(x, z);
    for (preset, influence) in
        [(presets::CONTINENT, 1), (presets::PLANET, 0), (presets::CLASSIC, 1)]
    {
        let map = Map::new(&painted(preset, height, &format!("influence = {influence}\n{lines}")));
        let downstream =
            map.flood(vec![river[0]], |from, to| !to.is_land() && to.water() <= from.water());
        assert!(river.iter().all(|point| downstream.contains(point)), "{}", preset.name());
        let reached = map.walk(road[0]);
        assert!(road.iter().all(|point| reached.contains(point)), "{}", preset.name());
        assert!(!map.places(|it| it.feature() == Some(Feature::Bridge)).is_empty());
    }
}

#[test]
fn faulty_lines_are_named_and_so_is_a_missing_edition() {
    let folder = folder(PROVINCES);
    let lines = ["[[0, 0]]", "[0, 0]", "[[0, 0], [1, 2, 3]]", "[[0, 0], [0, 200001]]"];
    append(
        &folder,
        "blueprint.toml",
        &lines.map(|it| format!("[[road]]\npoints = {it}\n")).concat(),
    );
    append(&folder, "blueprint.toml", "[[moisture_image]]\nfile = \"wet.png\"\n");
    let text = refusal(&folder);
    assert!(
        ["[[road]]", "[[moisture_image]]"]
            .iter()
            .all(|it| text.contains(&format!("{it} needs `edition = 2`"))),
        "{text}"
    );
    edit(&folder, "blueprint.toml", |text| format!("edition = 2\n{text}"));
    let text = refusal(&folder);
    for cause in [
        "two different points",
        "a list of points",
        "x and z in square",
        "limit of 200000 blocks",
        "wet.png",
    ] {
        assert!(text.contains(cause), "{text}");
    }
}
