//! The far horizon, as a renderer sees it: only through the meshes that it was told to replace.

use std::collections::{HashMap, HashSet};
use terrella::blueprint::{Blueprint, presets};
use terrella::horizon::*;
use terrella::terrain::{Cache, Generator, Search, Target};
use terrella::{Budget, ChunkPos, ColumnPos, Feature, LocalColumn, Progress, Seed, WORLD_LIMIT};
use terrella::{chunk::Chunk, hash::Key};

const SEED: Seed = Seed(7);
const SMALL: Config = Config { reach: 400, detail: 1 };

type Meshes = Vec<Option<(Tract, Vec<Facet>)>>;

struct Game {
    horizon: Horizon<'static>,
    generator: Generator<'static>,
    meshes: Meshes,
}

impl Game {
    fn new(config: Config, blueprint: Blueprint<'static>, cache: Cache) -> Self {
        let memory = vec![u32::MAX; config.words()].leak();
        Self {
            horizon: Horizon::new(memory, config, SEED, blueprint).unwrap(),
            generator: Generator::new(SEED, blueprint, vec![0; cache.words()].leak()).unwrap(),
            meshes: vec![None; config.slots()],
        }
    }

    fn whole(config: Config, blueprint: Blueprint<'static>, viewer: ColumnPos) -> Self {
        let mut game = Self::new(config, blueprint, Cache::Desktop);
        game.horizon.move_to(viewer);
        assert!(game.frame(u32::MAX));
        game
    }

    fn frame(&mut self, units: u32) -> bool {
        let progress = self.horizon.resume(&mut self.generator, &mut Budget::new(units));
        while let Some(slot) = self.horizon.take_stale() {
            let mut facets = Vec::new();
            self.horizon.mesh(slot, |facet| facets.push(facet));
            self.meshes[slot] = self.horizon.tract(slot).map(|tract| (tract, facets));
        }
        progress.is_done()
    }

    /// Every facet, with its corners in the world's blocks.
    fn facets(&self) -> impl Iterator<Item = (Tract, Surface, [[i32; 3]; 4])> {
        self.meshes.iter().flatten().flat_map(|(tract, facets)| {
            let origin = [tract.corner().x(), 0, tract.corner().z()];
            let place = move |it: Vertex| [0, 1, 2].map(|at| origin[at] + it.position[at] as i32);
            facets.iter().map(move |facet| (*tract, facet[0].surface, facet.map(place)))
        })
    }

    /// Checks that the ground covers no plot twice, and that each of its edges meets other ground or
    /// has a skirt that faces outwards and reaches the bottom. Returns the covered plots of 4 × 4.
    fn closed_ground(&self) -> HashSet<[i32; 2]> {
        let (mut plots, mut edges, mut skirts) = (HashSet::new(), HashSet::new(), HashSet::new());
        for (_, surface, [a, b, c, d]) in self.facets() {
            if !matches!(surface, Surface::Land | Surface::Water) {
                continue;
            }
            if [b, c] == [[a[0], 0, a[2]], [d[0], 0, d[2]]] {
                skirts.insert([a, d]);
                continue;
            }
            assert!(b[2] > a[2] && d[0] > a[0], "the ground faces up");
            edges.extend([[a, b], [b, c], [c, d], [d, a]]);
            for z in a[2] / 4..c[2] / 4 {
                assert!((a[0] / 4..c[0] / 4).all(|x| plots.insert([x, z])), "{a:?} is drawn twice");
            }
        }
        for &[from, to] in &edges {
            assert!(
                edges.contains(&[to, from]) || skirts.contains(&[from, to]),
                "{from:?} is open"
            );
        }
        plots
    }
}

fn place(x: i32, z: i32) -> ColumnPos {
    ColumnPos::new(x, z).unwrap()
}

#[test]
fn a_moving_viewer_never_sees_a_crack_a_gap_or_an_overlap() {
    // The outermost cells are a chunk wide, so that even a stand-in fits the near chunks exactly.
    let mut viewer = place(-30, 50);
    let mut game = Game::whole(SMALL, presets::PLANET.blueprint(), viewer);
    let (mut was_behind, mut steps) = (false, HashSet::new());
    for frame in 0..40 {
        let [dx, dz, edges, work] = Key::new(SEED, 0).hash2(frame, 0).to_le_bytes().map(i32::from);
        viewer = viewer.offset(dx / 4 - 20, 20 - dz / 4).unwrap();
        let chunk = |x, z| viewer.chunk().offset(x, z).unwrap();
        let [west, east, north, south] = [0, 2, 4, 6].map(|shift| edges >> shift & 3);
        let near = Near { first: chunk(-west, -north), last: chunk(east, south) };
        let near = Some(near).filter(|_| frame % 7 != 0);
        game.horizon.move_to(viewer);
        game.horizon.set_near(near);
        let is_whole = game.frame(work as u32 * 3_000);
        was_behind |= !is_whole;
        steps.extend(game.facets().map(|(tract, ..)| tract.step()));

        let plots = game.closed_ground();
        let reach = if is_whole { i32::from(SMALL.reach) } else { 200 };
        for (x, z) in (-reach..=reach)
            .step_by(4)
            .flat_map(|z| (-reach..=reach).step_by(4).map(move |x| (x, z)))
        {
            let pos = viewer.offset(x, z).unwrap();
            let is_near = near.is_some_and(|near| near.contains(pos.chunk()));
            assert_ne!(plots.contains(&[pos.x() >> 2, pos.z() >> 2]), is_near, "{frame}: {pos}");
        }
    }
    assert!(was_behind && steps == HashSet::from([4, 8, 16]));
}

#[test]
fn any_budget_cache_path_or_order_of_supply_gives_the_same_meshes() {
    let (config, viewer) = (Config { reach: 200, detail: 1 }, place(300, -170));
    for preset in [presets::PLANET, presets::CONTINENT, presets::CLASSIC] {
        let expected = Game::whole(config, preset.blueprint(), viewer).meshes;
        for (units, cache) in [(1, Cache::Large), (500, Cache::Small), (77_777, Cache::Large)] {
            let mut game = Game::new(config, preset.blueprint(), cache);
            game.frame(100_000);
            game.horizon.move_to(viewer);
            for frame in 0.. {
                if game.frame(units) {
                    break;
                } else if frame % 5_000 == 3 {
                    game.generator.generate(ChunkPos::ORIGIN, &mut { Chunk::EMPTY });
                }
            }
            assert!(game.meshes == expected, "{} with {units} units", preset.name());
        }

        let mut game = Game::new(config, preset.blueprint(), Cache::Large);
        game.horizon.move_to(viewer);
        while let Some(tract) = game.horizon.wanted().last() {
            game.frame(2_000);
            let samples = Samples::take(tract, &mut game.generator);
            game.horizon.supply(&samples);
            assert!(!game.horizon.supply(&samples));
        }
        assert!(game.frame(u32::MAX) && game.meshes == expected, "{}", preset.name());
    }
}

#[test]
fn the_innermost_ring_has_the_chunks_own_heights_water_and_trees() {
    let blueprint = presets::PLANET.blueprint();
    let mut game = Game::whole(Config { reach: 128, detail: 1 }, blueprint, place(0, 0));
    let (mut columns, mut trees, mut chunk) = (HashMap::new(), HashSet::new(), Chunk::EMPTY);
    for pos in (0..21 * 21).map(|n| ChunkPos::new(n % 21 - 8, n / 21 - 8).unwrap()) {
        game.generator.generate(pos, &mut chunk);
        for at in LocalColumn::all() {
            let (column, pos) = (chunk.column(at), pos.column(at).unwrap());
            columns.insert([pos.x(), pos.z()], column);
            if game.generator.blocks().reach(column) > 0 && pos.x().max(pos.z()) < 192 {
                trees.insert([pos.x(), pos.z()]);
            }
        }
    }
    let mut trunks = HashSet::new();
    for (_, surface, [[x, y, z], below, beside, _]) in game.facets() {
        if matches!(surface, Surface::Land | Surface::Water) {
            let mut plot = (0..16).map(|n| columns[&[x + n % 4, z + n / 4]]);
            let is_wet = surface == Surface::Water;
            assert!(plot.any(|it| i32::from(it.surface()) == y && it.is_land() != is_wet));
        } else if surface == Surface::Tree && below[1] < y && beside == [x, below[1], z + 1] {
            trunks.insert([x, z]);
        }
    }
    assert!(!trees.is_empty() && trunks == trees);
}

#[test]
fn a_town_shows_from_near_and_from_far() {
    let mut game =
        Game::new(Config { reach: 1024, detail: 1 }, presets::PLANET.blueprint(), Cache::Desktop);
    let mut search = Search::new(Target::Town, ColumnPos::ORIGIN, 16_000);
    let found =
        search.resume(&mut game.generator, &mut { Chunk::EMPTY }, &mut { Budget::UNLIMITED });
    let Progress::Done(Ok(town)) = found else { panic!("there is no town") };
    for blocks in [0, 900] {
        game.horizon.move_to(town.offset(blocks, 0).unwrap());
        game.frame(u32::MAX);
        let is_in_town = |[x, _, z]: [i32; 3]| x.abs_diff(town.x()).max(z.abs_diff(town.z())) < 64;
        let roofs = game.facets().filter(|&(_, it, at)| it == Surface::Roof && is_in_town(at[0]));
        let tops: Vec<_> = roofs.map(|(.., at)| at).filter(|at| at[0][1] == at[1][1]).collect();
        assert!(!tops.is_empty(), "from {blocks} blocks");
        for [[x, _, z], ..] in tops {
            let feature = game.generator.survey(place(x, z)).column.feature();
            assert!(matches!(feature, Some(Feature::House | Feature::Town)));
        }
    }
}

#[test]
fn it_ends_at_the_edge_of_the_world() {
    for side in [-WORLD_LIMIT, WORLD_LIMIT] {
        let mut game = Game::whole(SMALL, presets::CLASSIC.blueprint(), place(side, -side));
        let far_corner = place(-side, side).chunk();
        game.horizon.set_near(Some(Near { first: far_corner, last: far_corner }));
        game.frame(1);
        let plots = game.closed_ground();
        let inside = -WORLD_LIMIT / 4..WORLD_LIMIT / 4;
        assert!(plots.len() >= 100 * 100 && plots.iter().flatten().all(|at| inside.contains(at)));
    }
}

#[test]
fn the_default_fits_two_mebibytes_and_bad_configs_are_refused() {
    assert!(Config::DEFAULT.reach == 4096 && Config::DEFAULT.words() * 4 <= 2 << 20);
    let new = |words, config| {
        Horizon::new(&mut vec![0; words], config, SEED, presets::CLASSIC.blueprint()).err()
    };
    let needed_words = SMALL.words();
    assert_eq!(new(needed_words - 1, SMALL), Some(HorizonError::MemoryTooSmall { needed_words }));
    for (reach, detail) in [(0, 1), (16_385, 1), (100, 0), (100, 17)] {
        assert_eq!(new(needed_words, Config { reach, detail }), Some(HorizonError::BadConfig));
    }
    let widest = Config { reach: Config::MAX_REACH, detail: 1 };
    let game = Game::whole(widest, presets::CLASSIC.blueprint(), place(0, 0));
    assert_eq!(game.facets().map(|(.., at)| at[0][0]).min(), Some(-16_384));
}

#[test]
fn the_near_rectangle_stops_at_each_missing_mesh() {
    let chunk = |x, z| ChunkPos::new(x, z).unwrap();
    let around = |missing: &[ChunkPos]| Near::around(chunk(0, 0), 4, |pos| !missing.contains(&pos));
    assert_eq!(around(&[]), Some(Near { first: chunk(-4, -4), last: chunk(4, 4) }));
    let near = around(&[chunk(3, 1), chunk(0, -1), chunk(-4, 4)]);
    assert_eq!(near, Some(Near { first: chunk(-4, 0), last: chunk(2, 3) }));
    assert_eq!(around(&[chunk(0, 0)]), None);
}
