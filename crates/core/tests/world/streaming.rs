use super::*;
use terrella::chunk::Chunk;
use terrella::mesh::{Mesher, Options, PlainChunks};
use terrella::physics::{Obstacle, Obstacles};
use terrella::terrain::{Cache, Generator};
use terrella::{ChunkState, EditError, OutOfWorld, WORLD_LIMIT};

fn square(centre: ChunkPos, radius: i32) -> impl Iterator<Item = ChunkPos> {
    (-radius..=radius)
        .flat_map(move |z| (-radius..=radius).filter_map(move |x| centre.offset(x, z).ok()))
}

#[test]
fn the_nearest_chunks_come_first_even_on_the_smallest_budget() {
    Console::new(3).play(|world| {
        let (player, mut order) = (column(-1000, 500), Vec::new());
        while order.len() < 49 {
            world.tick(player, 16, &mut Budget::new(1)).unwrap();
            let arrived = square(player.chunk(), 3).filter(|&pos| world.is_resident(pos));
            order.extend(arrived.filter(|pos| !order.contains(pos)).collect::<Vec<_>>());
        }
        assert!(order.is_sorted_by_key(|pos| pos.distance(player.chunk())));
        assert!(world.is_loaded());
    });
}

#[test]
fn pacing_across_a_border_reloads_nothing_and_strands_nothing() {
    Console::new(2).play(|world| {
        for step in (0..200).map(|step| step % 24 - 4) {
            frame(world, column(step, 19 - step - 4), 16);
        }
        assert_eq!((world.counters().generated, world.centre()), (25, chunk(0, 0)));

        for x in [20, 12, 20, 11, 20, -5] {
            settle(world, column(x, 0));
            let resident = square(chunk(0, 0), 5).filter(|&pos| world.is_resident(pos));
            assert!(resident.eq(square(world.centre(), 2)));
            assert_eq!(world.counters().resident, 25);
        }
        assert_eq!(world.centre(), chunk(-1, 0));
        assert_eq!(world.counters().generated, 25 + 5 + 5 + 5 + 10);
    });
}

#[test]
fn a_teleport_drops_the_work_for_the_place_left_behind() {
    unsaved(Config::new(2), CLASSIC, |world| {
        world.tick(column(5000, 0), 16, &mut Budget::new(30)).unwrap();
        assert_eq!(world.chunk_state(column(5000, 0).chunk()), ChunkState::Queued);
        settle(world, column(-5000, 0));
        assert_eq!(world.counters().resident, 25);
        assert_eq!(world.counters().generated, 25 + 25);
        assert_eq!(world.chunk_state(column(5000, 0).chunk()), ChunkState::Outside);
    });
}

#[test]
fn chunks_are_the_generators_whatever_the_path_and_the_searches_on_the_way() {
    let blueprint = presets::CONTINENT.blueprint();
    let mut workspace = vec![0; Cache::Large.words()];
    let mut generator = Generator::new(SEED, blueprint, &mut workspace).unwrap();
    unsaved(Config::new(1), blueprint, |world| {
        for (x, z) in [(-30, 0), (-30, -30), (25, 25), (900, -900), (-21, 40)] {
            frame(world, column(x, z), 16);
            world.spawn().unwrap();
            settle(world, column(x, z));
            for pos in square(world.centre(), 1) {
                let mut expected = Chunk::EMPTY;
                generator.generate(pos, &mut expected);
                assert_eq!(world.chunk(pos).unwrap().generated(), &expected);
            }
        }
    });
}

#[test]
fn the_worlds_corner_loads_and_saves_and_nothing_lies_beyond() {
    let (mut console, corner) = (Console::new(2), column(WORLD_LIMIT, -WORLD_LIMIT));
    console.save(|world| {
        settle(world, corner);
        assert_eq!((world.counters().resident, world.counters().queued), (9, 0));
        put(world, corner.at(63), "brick");
        assert_eq!(world.set_block(corner.at(64), Block::AIR), Err(OutOfWorld::Vertical.into()));
        assert_eq!(world.set_block(at(0, 5, 0), Block::AIR), Err(EditError::NotResident));
        settle(world, corner.offset(-70, 70).unwrap());
        assert_eq!(world.counters().resident, 25);
    });
    console.play(|world| {
        settle(world, corner);
        assert_eq!(name_at(world, corner.at(63)), "brick");
    });
}

#[test]
fn the_work_for_a_chunk_does_not_grow_with_the_radius() {
    let units_per_chunk = |radius| {
        unsaved(Config::new(radius), presets::CLASSIC.blueprint(), |world| {
            let before = world.counters();
            for x in 0..100 {
                world.tick(column(x, 0), 16, &mut { Budget::UNLIMITED }).unwrap();
            }
            let after = world.counters();
            (after.work_units - before.work_units) / (after.generated - before.generated)
        })
    };
    assert!(units_per_chunk(40) * 10 <= units_per_chunk(4) * 11);
}

#[test]
fn chunks_from_other_threads_get_their_edits() {
    let mut workspace = vec![0; Cache::Small.words()];
    let mut generator = Generator::new(SEED, CLASSIC, &mut workspace).unwrap();
    let mut console = Console::new(1);
    console.save(|world| put(world, at(0, 63, 0), "brick"));
    console.play(|world| {
        put(world, at(16, 63, 0), "log");
        world.set_generating(false);
        frame(world, column(999, 0), 0);
        let mut stale = Chunk::EMPTY;
        generator.generate(world.wanted_chunks().next().unwrap(), &mut stale);
        frame(world, column(0, 0), 0);
        assert!(!world.supply_chunk(&stale));

        let wanted: Vec<_> = world.wanted_chunks().collect();
        assert_eq!((wanted.len(), wanted[0]), (9, chunk(0, 0)));
        for pos in wanted.into_iter().rev() {
            let mut made = Chunk::EMPTY;
            generator.generate(pos, &mut made);
            assert!(world.supply_chunk(&made) && !world.supply_chunk(&made));
        }
        assert_eq!(world.block(at(0, 63, 0)), None, "shown without its edits");
        settle(world, column(0, 0));
        assert_eq!([at(0, 63, 0), at(16, 63, 0)].map(|pos| name_at(world, pos)), ["brick", "log"]);
    });
}

fn take_stale(world: &mut World) -> Vec<ChunkPos> {
    let mut stale: Vec<_> = std::iter::from_fn(|| world.take_stale_mesh()).collect();
    stale.sort();
    stale
}

#[test]
fn border_edits_and_late_neighbours_make_every_affected_mesh_stale() {
    unsaved(Config::new(2), CLASSIC, |world| {
        assert_eq!(take_stale(world).len(), 25);
        for (x, z) in [(5, 5), (0, 5), (15, 5), (5, -1), (15, 16), (-16, -16)] {
            put(world, at(x, 63, z), "brick");
            let mut affected: Vec<_> = terrella::mesh::affected_by(column(x, z)).collect();
            affected.sort();
            assert_eq!(take_stale(world), affected);
        }
        settle(world, column(20, 0));
        let last_two_rows: Vec<_> =
            (2..=3).flat_map(|x| (-2..=2).map(move |z| chunk(x, z))).collect();
        assert_eq!(take_stale(world), last_two_rows);
    });
}

#[test]
fn a_mesh_through_the_world_is_that_of_its_plain_blocks() {
    unsaved(Config::new(1), CLASSIC, |world| {
        for y in 1..60 {
            put(world, at(-1, y, 4), "air");
            put(world, at(15, y, 15), "water");
        }
        let mut workspace = vec![0; Mesher::workspace_words(world.height())];
        let mut mesher = Mesher::new(&CLASSIC, &mut workspace).unwrap();
        let all: Vec<_> = square(chunk(0, 0), 1).map(|pos| (pos, blocks_of(world, pos))).collect();
        let mut plain = all.iter().fold(PlainChunks::new(&[]), |plain, (pos, blocks)| {
            plain.with_neighbour(pos.x(), pos.z(), blocks)
        });
        let (options, mut expected) = (Options { occlusion: true, ..Options::DEFAULT }, Vec::new());
        mesher.mesh(options, &mut plain, |quad| expected.push(quad));
        let mut quads = Vec::new();
        mesher.mesh(options, &mut world.surroundings(chunk(0, 0)), |quad| quads.push(quad));
        assert_eq!(quads, expected);
    });
}

#[test]
fn what_is_not_resident_is_an_obstacle() {
    unsaved(Config::new(0), CLASSIC, |world| {
        for (x, name) in ["brick", "water", "flower"].into_iter().enumerate() {
            put(world, at(x as i32, 63, 0), name);
        }
        let found = [at(0, 63, 0), at(1, 63, 0), at(2, 63, 0), at(0, 200, 0), at(-1, 200, 0)];
        use Obstacle::*;
        assert_eq!(
            found.map(|pos| world.obstacle(pos)),
            [Solid, None, Passable, None, NotResident]
        );
    });
}
