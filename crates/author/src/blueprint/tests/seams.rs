//! Where the plan meets generated land, whose shape only the seed knows.

use super::plan::{HALF, Place, SIDES, beside, bumps, painted, pos};
use super::*;
use std::collections::{HashMap, HashSet, VecDeque};
use terrella::terrain::{Cache, Generator};
use terrella::{Budget, ChunkPos, Column, Feature, Progress, Seed, Terrain, chunk::Chunk};

/// A world that makes the chunks that are asked for, on short budgets.
struct Atlas {
    generator: Generator<'static>,
    chunks: HashMap<ChunkPos, Box<Chunk>>,
}

impl Atlas {
    fn new(seed: i64, blueprint: Blueprint<'static>) -> Self {
        let workspace = vec![0; Cache::Large.words()].leak();
        let generator = Generator::new(Seed(seed), blueprint, workspace).unwrap();
        Self { generator, chunks: HashMap::new() }
    }

    fn column(&mut self, place: Place) -> Column {
        let (generator, at) = (&mut self.generator, pos(place));
        let chunk = self.chunks.entry(at.chunk()).or_insert_with(|| {
            let mut chunk = Box::new(Chunk::EMPTY);
            generator.begin(at.chunk());
            while generator.resume(&mut chunk, &mut Budget::new(500)) == Progress::Pending {}
            assert_eq!(generator.survey(at).column, chunk.column(at.local()));
            chunk
        });
        chunk.column(at.local())
    }

    /// Whether a way of allowed steps leads from a place to a goal.
    fn leads(
        &mut self,
        start: Place,
        may_step: impl Fn(Column, Column, Place) -> bool,
        is_goal: impl Fn(Column, Place) -> bool,
    ) -> bool {
        let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([start]));
        while let Some(from) = queue.pop_front() {
            let here = self.column(from);
            if is_goal(here, from) {
                return true;
            }
            for to in SIDES.map(|side| beside(from, side, 1)) {
                if may_step(here, self.column(to), to) && seen.insert(to) {
                    queue.push_back(to);
                }
            }
        }
        false
    }

    /// Whether a walker gets to a town that lies over `blocks` from the origin.
    fn has_road_beyond(&mut self, start: Place, blocks: i32) -> bool {
        self.leads(
            start,
            |from, to, _| is_paved(to) && step(from, to) <= 1,
            |it, [x, z]| it.feature() == Some(Feature::Town) && x.abs().max(z.abs()) > blocks,
        )
    }
}

fn is_paved(column: Column) -> bool {
    use Feature::*;
    matches!(column.feature(), Some(Road | Bridge | Town | Pin(_)))
}

fn step(from: Column, to: Column) -> u8 {
    let feet = |it: Column| it.surface() + u8::from(!it.is_land());
    feet(from).abs_diff(feet(to))
}

/// Adds to a folder's settings, takes its sea away if it is to be `dry`, and builds it.
fn built(folder: Scratch, is_dry: bool, more: &str) -> Blueprint<'static> {
    edit(&folder, "blueprint.toml", |text| {
        let edition = if text.contains("edition = 2") { "" } else { "edition = 2\n" };
        let lines = text.lines().map(|line| match line.starts_with("ocean_share") && is_dry {
            true => "ocean_share = 0\n".into(),
            false => format!("{line}\n"),
        });
        format!("{edition}{}{more}\n", String::from_iter(lines))
    });
    Blueprint::parse(build(folder.view()).unwrap().leak()).unwrap()
}

#[test]
fn a_drawn_road_can_be_walked_on_the_generated_land_of_any_preset() {
    let road = [[-700, -300], [-100, 40], [200, -60], [800, 500]];
    let lines =
        format!("[[road]]\npoints = {road:?}\n[[river]]\npoints = [[500, 0], [400, 400]]\n");
    for preset in presets::ALL {
        let blueprint = built(folder(preset), false, &lines);
        for seed in 0..3 {
            // The generated roads that it crosses would lead on for ever.
            let is_near = |[x, z]: Place| x.abs() < 900 && (z - x / 2).abs() < 300;
            let may_step = |from, to, at| is_paved(to) && step(from, to) <= 1 && is_near(at);
            let is_walked =
                Atlas::new(seed, blueprint).leads(road[0], may_step, |_, at| at == road[3]);
            assert!(is_walked, "{}, seed {seed}", preset.name());
        }
    }
}

#[test]
fn painted_roads_lead_on_to_generated_towns() {
    let pin = "[[pin]]\nname = \"a\"\nat = [20, 10]\nkind = \"town\"\n";
    for preset in [presets::PLANET, presets::CONTINENT] {
        let blueprint = built(painted(preset, |x, z| 0.45 + 0.1 * bumps(x, z), ""), true, pin);
        for seed in 0..3 {
            let is_joined = Atlas::new(seed, blueprint).has_road_beyond([20, 10], HALF + 20);
            assert!(is_joined, "{}, seed {seed}", preset.name());
        }
    }
}

#[test]
fn a_lone_town_by_a_drawn_river_gets_a_road() {
    let more = "[[river]]\npoints = [[0, -400], [0, 400]]\n[[pin]]\nname = \"a\"\nat = [36, 0]\nkind = \"town\"\n";
    for preset in [presets::PLANET, presets::CONTINENT] {
        let blueprint = built(folder(preset), true, more);
        for seed in 0..3 {
            let is_joined = Atlas::new(seed, blueprint).has_road_beyond([36, 0], 100);
            assert!(is_joined, "{}, seed {seed}", preset.name());
        }
    }
}

#[test]
fn a_planet_takes_a_painted_river_on_to_the_ocean_and_a_map_sees_it_from_afar() {
    let height = |x: i32, z: i32| 0.45 - f64::from(z) / 1_600.0 + f64::from(x.abs()) / 600.0;
    let blueprint = built(painted(presets::PLANET, height, ""), false, "");
    for seed in 0..3 {
        let mut atlas = Atlas::new(seed, blueprint);
        let start =
            (-8..8).map(|x| [x, 0]).find(|&at| atlas.column(at).terrain() == Terrain::River);
        let runs_down = |from: Column, to: Column, _| !to.is_land() && to.water() <= from.water();
        let arrives =
            atlas.leads(start.unwrap(), runs_down, |it, _| it.terrain() == Terrain::Ocean);
        assert!(arrives, "seed {seed}");
        assert!(atlas.generator.lines_near(pos([20, 0]), 32).river.is_some());
    }
}
