//! Giving room back, and playing on where there is none.

use super::*;
use terrella::physics::{Aabb, ONE, Point, Vector};
use terrella::{ChunkState, ChunkUse, LocalColumn, Regrowth};

/// Single blocks high above the ground of a chunk, none of which merge.
fn build(pos: ChunkPos) -> impl Iterator<Item = BlockPos> {
    (0..20).flat_map(move |layer| {
        LocalColumn::all().map(move |at| pos.column(at).unwrap().at(2 * layer))
    })
}

#[test]
fn what_a_configuration_accepted_loads_after_an_update_with_the_same_room() {
    let mut console =
        Console { blueprint: version(&["a"]), chip: vec![0; 1 << 16], ..Console::new(4) };
    let accepted = console.save(|world| {
        let brick = block(world, "brick");
        build(chunk(0, 0)).take_while(|&pos| world.set_block(pos, brick).is_ok()).count()
    });
    assert_eq!(accepted, 4096);
    let many: Vec<&str> =
        (0..150).map(|n| &*format!("a rather long name, number {n}").leak()).collect();
    for blueprint in [version(&["a", "b"]), version(&many)] {
        console.blueprint = blueprint;
        console.play(|world| {
            assert_eq!(
                (world.chunk_state(chunk(0, 0)), world.counters().edits),
                (ChunkState::Resident, 4096)
            );
            world.reset_block(at(0, 0, 0)).unwrap();
            assert_eq!(world.counters().edit_room, 1);
        });
    }
}

#[test]
fn a_player_walks_from_one_large_build_into_another_and_back() {
    for edits_each in [2900, 5120] {
        let mut console =
            Console { config: Config::desktop(1), chip: vec![0; 1 << 17], ..Console::new(1) };
        console.save(|world| {
            for pos in [chunk(0, 0), chunk(1, 0)] {
                build(pos).take(edits_each).for_each(|pos| put(world, pos, "brick"));
            }
            world.fill(at(0, 55, 8), at(31, 55, 8), block(world, "planks")).unwrap();
            world.fill(at(0, 56, 8), at(31, 63, 8), Block::AIR).unwrap();
            put(world, at(28, 56, 8), "planks");
        });
        console.config = Config::new(4);
        console.play(|world| {
            let mut body =
                Aabb::standing(Point::floor_centre(at(8, 56, 8)), ONE * 6 / 10, ONE * 18 / 10)
                    .unwrap();
            for (speed, goal) in [(ONE / 4, 27), (-ONE / 4, 3)] {
                let has_arrived = (0..20_000).any(|_| {
                    body.move_by(&*world, Vector::new(speed, -ONE / 4, 0));
                    let feet = body.feet().block().unwrap();
                    world.tick(feet.column(), 16, &mut Budget::default()).unwrap();
                    assert!(feet.y() == 56 && feet.x() < 28, "the player is at {feet}");
                    feet.x() == goal
                });
                assert!(has_arrived, "the player is stuck at {:?}", body.feet().block());
            }
        });
    }
}

#[test]
fn a_full_cartridge_names_its_largest_chunks_and_a_reset_frees_them_from_afar() {
    let mut console = Console { config: Config::desktop(1), ..Console::new(1) };
    let (empty, untouched) =
        console.save(|world| (world.counters().room_bytes, blocks_of(world, chunk(0, 0))));
    console.save(|world| {
        let brick = block(world, "brick");
        build(chunk(1, 0)).take(99).for_each(|pos| put(world, pos, "brick"));
        world.set_chunk_data(chunk(0, 0), 0, &[7; 3000]).unwrap();
        assert_eq!(
            build(chunk(0, 0)).try_for_each(|pos| world.set_block(pos, brick)),
            Err(EditError::MediumFull)
        );
    });
    console.config = Config { record_bytes: console.config.record_bytes, ..Config::tiny(0) };
    console.save(|world| {
        world.load_around(column(900, 0)).unwrap();
        let mut largest = [ChunkUse::default(); 3];
        assert_eq!(world.largest_chunks(&mut largest), Ok(2));
        assert_eq!([largest[0].chunk, largest[1].chunk], [chunk(0, 0), chunk(1, 0)]);
        largest[..2].iter().for_each(|used| world.reset_chunk(used.chunk).unwrap());
        assert_eq!(world.largest_chunks(&mut largest), Ok(0));
    });
    console.play(|world| {
        assert!((world.counters().room_bytes, blocks_of(world, chunk(0, 0))) == (empty, untouched))
    });
}

fn crown(world: &mut World, root: ColumnPos) -> [Vec<Block>; 4] {
    world.load_around(root).unwrap();
    [(0, 0), (-1, 0), (0, -1), (-1, -1)]
        .map(|(dx, dz)| blocks_of(world, root.chunk().offset(dx, dz).unwrap()))
}

#[test]
fn a_felled_tree_comes_back_whole_unless_its_place_is_built_on() {
    let mut console = Console { blueprint: CONTINENT, ..Console::new(1) };
    console.save(|world| {
        let root = find(world, is_corner_tree);
        let (standing, room) = (crown(world, root), world.counters().room_bytes);
        let in_the_crown = root.offset(-1, -1).unwrap().at(world.tile(root).unwrap().floor + 4);
        world.clear_feature(root).unwrap();
        put(world, in_the_crown, "brick");
        assert_eq!(world.restore_feature(root), Err(EditError::Occupied));
        world.reset_block(in_the_crown).unwrap();
        world.restore_feature(root).unwrap();
        assert!((crown(world, root), world.counters().room_bytes) == (standing.clone(), room));

        world.clear_feature(root).unwrap();
        world.reset_chunk(root.chunk()).unwrap();
        assert!((crown(world, root), world.counters().room_bytes) == (standing, room));
    });
}

#[test]
fn felled_trees_regrow_far_from_the_player_and_free_their_bytes() {
    let mut console = Console { blueprint: CONTINENT, ..Console::new(1) };
    let (root, standing, room) = console.save(|world| {
        let root = find(world, is_corner_tree);
        let before = (root, crown(world, root), world.counters().room_bytes);
        for pos in (TileRect { corner: root, width: 30, depth: 30 }).columns() {
            world.clear_feature_for(pos, 100).unwrap();
        }
        before
    });
    for (seconds, is_back) in [(90, false), (60, true)] {
        console.save(|world| {
            let regrowth = &mut Regrowth::new();
            for _ in 0..seconds * 20 {
                let budget = &mut Budget::default();
                world.tick(column(9000, 0), 50, budget).unwrap();
                world.regrow(regrowth, budget).unwrap();
            }
            assert_eq!(world.counters().room_bytes == room, is_back);
        });
        assert_eq!(console.play(|world| crown(world, root) == standing), is_back);
    }
}
