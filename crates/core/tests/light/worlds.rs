//! Light in a world that loads and changes, as a game that redraws only stale meshes sees it.

use super::*;
use std::collections::BTreeMap;
use terrella::blueprint::{Setting, Source};
use terrella::chunk::Chunk;
use terrella::terrain::{Cache, Generator};
use terrella::{BlockPos, ChunkPos, ColumnPos, Config, World};

type Meshes = BTreeMap<ChunkPos, Vec<LitQuad>>;

fn at(x: i32, y: i32, z: i32) -> BlockPos {
    BlockPos::new(x, y, z).unwrap()
}

fn square(radius: i32) -> impl Iterator<Item = ChunkPos> {
    (-radius..=radius)
        .flat_map(move |z| (-radius..=radius).map(move |x| ChunkPos::new(x, z).unwrap()))
}

/// `continent` with the planet's blocks, which include lamps.
fn blueprint(height: WorldHeight) -> Blueprint<'static> {
    let source =
        |preset| presets::SOURCES[presets::ALL.iter().position(|&it| it == preset).unwrap()];
    let (Source { blocks, styles, items, .. }, land) =
        (source(presets::PLANET), source(presets::CONTINENT));
    let settings = land.settings.with(&[(Setting::Height, height.blocks() as i32)]);
    let source = Source { settings, blocks, styles, items, ..land };
    source.encode(vec![0; source.encoded_len()].leak()).unwrap()
}

struct Game {
    world: World<'static>,
    mesher: Mesher<'static>,
    lighter: Lighter<'static>,
    meshes: Meshes,
}

impl Game {
    fn new(seed: i64, height: WorldHeight) -> Self {
        let config = Config { edits: 1 << 15, ..Config::new(1) };
        let memory = vec![0; config.words()].leak();
        let mut world = World::new(memory, &config, Seed(seed), blueprint(height)).unwrap();
        let mesher =
            world.palette().mesher(vec![0; Mesher::workspace_words(height)].leak()).unwrap();
        let lighter = world.lighter(workspace(height, 9 + seed as usize % 3 * 4)).unwrap();
        Self { world, mesher, lighter, meshes: Meshes::new() }
    }

    /// It has a dark hall from y = 2 to 9 under all nine chunks.
    fn with_hall() -> Self {
        let mut game = Self::new(1, WorldHeight::H64);
        game.world.load_around(ColumnPos::ORIGIN).unwrap();
        game.world.fill(at(-16, 1, -16), at(31, 10, 31), block("stone")).unwrap();
        game.world.fill(at(-15, 2, -15), at(30, 9, 30), Block::AIR).unwrap();
        game.redraw();
        game
    }

    /// Makes the stale meshes at once, whether or not neighbours are still to come.
    fn redraw(&mut self) {
        for pos in self.world.stale_meshes().collect::<Vec<_>>() {
            self.world.mark_meshed(pos);
            let (blocks, mut pieces) = (&mut self.world.surroundings(pos), Vec::new());
            let light = self.lighter.light(blocks);
            self.mesher
                .mesh(Options::DEFAULT, blocks, |quad| light.shade(quad, |it| pieces.push(it)));
            self.meshes.insert(pos, pieces);
        }
    }

    fn flooded(&self, pos: ChunkPos) -> Flooded {
        let (blueprint, height) = (self.world.blueprint(), self.world.height().blocks());
        Flooded::new(&blueprint, height, &mut self.world.surroundings(pos))
    }

    #[track_caller]
    fn check(&mut self) {
        self.redraw();
        for pos in square(1) {
            let expected = self.flooded(pos);
            assert_equal(self.lighter.light(&mut self.world.surroundings(pos)), &expected);
            assert_smooth(&self.meshes[&pos], &expected);
        }
    }

    /// The meshes are those that it would make if it made them all.
    #[track_caller]
    fn check_none_was_missed(&mut self) {
        self.redraw();
        let kept = self.meshes.clone();
        self.world.mark_all_meshes_stale();
        self.redraw();
        assert!(kept == self.meshes);
    }
}

#[test]
fn chunks_may_arrive_in_any_order_at_any_height() {
    for (seed, height) in (5..).zip(HEIGHTS) {
        let mut results = Vec::new();
        for order in 0..3 {
            let mut game = Game::new(seed, height);
            let (blueprint, mut cache) = (game.world.blueprint(), vec![0; Cache::Desktop.words()]);
            let mut generator = Generator::new(Seed(seed), blueprint, &mut cache).unwrap();
            game.world.set_generating(false);
            game.world.tick(ColumnPos::ORIGIN, 0, &mut { Budget::UNLIMITED }).unwrap();
            let mut chunks: Vec<_> = square(1).collect();
            chunks.sort_by_key(|pos| Key::new(Seed(seed), order).hash2(pos.x(), pos.z()));
            for pos in chunks {
                let mut chunk = Chunk::EMPTY;
                generator.generate(pos, &mut chunk);
                assert!(game.world.supply_chunk(&chunk));
                game.world.tick(ColumnPos::ORIGIN, 0, &mut { Budget::UNLIMITED }).unwrap();
                let ([x, z], top) =
                    ([pos.x(), pos.z()].map(|at| at * 16), height.blocks() as i32 - 1);
                game.world
                    .fill(at(x, top, z + 1), at(x + 15, top, z + 15), block("stone"))
                    .unwrap();
                game.world.set_block(at(x + 4, top - 2, z + 9), block("torch")).unwrap();
                game.redraw();
            }
            if order == 0 {
                game.check();
            }
            results.push(game.meshes);
        }
        assert!(results.iter().all(|meshes| *meshes == results[0]));
    }
}

#[test]
fn a_corner_has_one_light_on_both_sides_of_a_border() {
    let mut game = Game::with_hall();
    game.world.set_block(at(2, 3, 13), block("lantern")).unwrap();
    game.check();
    let (mut seen, mut lit_twice) = (BTreeMap::new(), 0);
    for (pos, pieces) in &game.meshes {
        let is_floor = |it: &&LitQuad| (it.quad.face(), it.quad.position().y) == (Face::Up, 1);
        for corner in pieces.iter().filter(is_floor).flat_map(|piece| piece.vertices()) {
            let [x, _, z] = corner.vertex.position.map(|at| i32::from(at / 16));
            let place = (pos.x() * 16 + x, pos.z() * 16 + z);
            let (first, light) = *seen.entry(place).or_insert((pos, corner.light));
            assert_eq!(light, corner.light, "at {place:?}");
            lit_twice += u32::from(first != pos && light.lamp > 0);
        }
    }
    assert!(lit_twice > 40);
}

#[test]
fn no_light_outlives_its_lamp() {
    let mut game = Game::with_hall();
    let dark = game.meshes.clone();
    // These are the farthest places from which a lamp still reaches a neighbour's mesh.
    for lamp in [at(14, 2, 8), at(1, 2, 8), at(8, 2, 14), at(7, 2, 7), at(8, 2, 8), at(0, 5, 15)] {
        game.world.set_block(lamp, block("lantern")).unwrap();
        game.check_none_was_missed();
        assert_eq!(game.world.light(&mut game.lighter, lamp), Some(Light { sky: 0, lamp: 15 }));
        assert!(game.meshes != dark);
        game.world.set_block(lamp, Block::AIR).unwrap();
        game.redraw();
        assert!(game.meshes == dark, "{lamp:?}");
    }
    game.world.set_block(at(-3, 2, 8), block("torch")).unwrap();
    game.redraw();
    game.world.reset_chunk(at(-3, 2, 8).chunk()).unwrap();
    game.check();
    assert_eq!(game.world.light(&mut game.lighter, at(0, 2, 8)).unwrap().lamp, 0);
    assert_eq!(game.world.light(&mut game.lighter, at(99, 2, 8)), None);
}

#[test]
fn bulk_edits_leave_no_dark_squares() {
    let mut game = Game::with_hall();
    let kinds = [Block::AIR, block("stone"), Block::AIR, block("water"), block("magma")];
    for step in 0..15 {
        let pick = |salt: i32, count: u32| (Key::new(Seed(3), 0).hash2(step, salt) % count) as i32;
        let low = at(pick(0, 34) - 16, pick(1, 20), pick(2, 34) - 16);
        let high = at(low.x() + pick(3, 14), 20 + pick(4, 44), low.z() + pick(5, 14));
        game.world.fill(low, high, kinds[step as usize % kinds.len()]).unwrap();
        game.check_none_was_missed();
    }
    game.check();
    game.world.fill(at(-16, 2, -16), at(31, 63, 31), Block::AIR).unwrap();
    game.redraw();
    let tops = game.meshes.values().flatten().filter(|piece| piece.quad.face() == Face::Up);
    let floors: Vec<_> = tops.filter(|piece| piece.quad.position().y == 1).collect();
    assert!(floors.len() >= 9);
    assert!(floors.iter().flat_map(|piece| piece.corners).all(|light| light.sky == 255));
}

#[test]
fn only_a_lit_world_has_more_stale_meshes() {
    let mut game = Game::with_hall();
    for (is_lit, stale) in [(true, [6, 4, 6]), (false, [1, 4, 1])] {
        game.world.set_lit(is_lit);
        let counts = [at(7, 3, 7), at(0, 3, 0), at(7, 3, 8)].map(|pos| {
            game.redraw();
            game.world.set_block(pos, if is_lit { block("torch") } else { Block::AIR }).unwrap();
            game.world.stale_meshes().count()
        });
        assert_eq!(counts, stale);
    }
}

#[test]
fn an_edit_during_a_job_spoils_no_later_one() {
    let mut game = Game::with_hall();
    for calls in [2, 20, 150, 400] {
        // The lamp is there for part of the job, and then the chunk is as it was when the job began.
        game.world.set_block(at(-9, 9, -9 + calls % 7), block("stone")).unwrap();
        game.lighter.begin();
        for call in 0.. {
            let lamp = if (1..=calls).contains(&call) { block("lantern") } else { Block::AIR };
            game.world.fill(at(-1, 2, -15), at(-1, 2, -1), lamp).unwrap();
            let blocks = &mut game.world.surroundings(ChunkPos::ORIGIN);
            if game.lighter.resume(blocks, &mut Budget::new(500)).is_done() {
                break;
            }
        }
        game.world.fill(at(-1, 2, -15), at(-1, 2, -1), Block::AIR).unwrap();
        let expected = game.flooded(ChunkPos::ORIGIN);
        assert_equal(game.lighter.light(&mut game.world.surroundings(ChunkPos::ORIGIN)), &expected);
    }
}

#[test]
fn a_lighter_tells_one_world_from_another() {
    let mut lighter = lighter(WorldHeight::H64);
    for seed in 0..3 {
        let mut game = Game::new(seed, WorldHeight::H64);
        game.world.load_around(ColumnPos::ORIGIN).unwrap();
        let light = lighter.light(&mut game.world.surroundings(ChunkPos::ORIGIN));
        assert_equal(light, &game.flooded(ChunkPos::ORIGIN));
    }
}
