//! Several players in one world, and what each reader of events is told.

use super::*;
use terrella::{Change, ChunkState, EventReader, Lagged, ViewerError, ViewerId};

fn changes(world: &World, reader: &mut EventReader) -> Vec<Change> {
    std::iter::from_fn(|| world.next_event(reader).unwrap()).map(|event| event.change).collect()
}

#[test]
fn two_players_far_apart_both_get_their_chunks_in_turns() {
    let mut console = Console { config: Config::new(2).with_viewers(2), ..Console::new(2) };
    console.play(|world| {
        let guest = world.add_viewer(1).unwrap();
        let places = [(ViewerId::FIRST, column(900, 0)), (guest, column(-900, 64))];
        let count = |world: &World, place: ColumnPos| {
            let near = (0..25).map(|n| place.chunk().offset(n % 5 - 2, n / 5 - 2).unwrap());
            near.filter(|&pos| world.is_resident(pos)).count()
        };
        for _ in 0..600 {
            for (viewer, place) in places {
                world.select(viewer).unwrap().move_to(place);
            }
            world.update(16, &mut Budget::default()).unwrap();
            let [first, second] = places.map(|(_, place)| count(world, place));
            assert!(first.min(9).abs_diff(second) <= 2, "{first} beside {second}");
        }
        assert_eq!(places.map(|(_, place)| count(world, place)), [25, 9]);
        assert!(world.is_loaded());
    });
}

#[test]
fn a_chunk_that_two_see_is_there_once_and_stays_for_the_last() {
    unsaved(Config::new(1).with_viewers(2), CLASSIC, |world| {
        let guest = world.add_viewer(1).unwrap();
        world.select(guest).unwrap().load_around(column(16, 0)).unwrap();
        assert_eq!((world.counters().resident, world.counters().generated), (12, 12));
        assert_eq!(world.add_viewer(0), Err(ViewerError::TooManyViewers));
        assert_eq!(world.set_radius(2), Err(ViewerError::PoolTooSmall));

        world.select(ViewerId::FIRST).unwrap().load_around(column(500, 0)).unwrap();
        assert_eq!(
            [-1, 0].map(|x| world.chunk_state(chunk(x, 0))),
            [ChunkState::Outside, ChunkState::Resident]
        );
        world.remove_viewer(guest).unwrap();
        assert_eq!((world.counters().resident, world.is_resident(chunk(0, 0))), (9, false));

        let next = world.add_viewer(0).unwrap();
        assert_eq!(world.select(guest).err(), Some(ViewerError::NoSuchViewer));
        assert!(world.viewers().eq([ViewerId::FIRST, next]));
        assert_eq!(world.remove_viewer(ViewerId::FIRST), Err(ViewerError::FirstViewer));
    });
}

#[test]
fn every_reader_is_told_of_every_change_or_that_it_fell_behind() {
    unsaved(Config { events: 8, ..Config::new(0) }, CLASSIC, |world| {
        let [mut keen, mut slow] = [world.events().unwrap(); 2];
        let pos = at(3, 60, 4);
        put(world, pos, "chest");
        world.set_chest(pos, &[items::stack(world, "log", 1)]).unwrap();
        world.set_chunk_data(chunk(9, 9), 5, b"far").unwrap();
        world.fill(at(1, 62, 1), at(4, 63, 2), block(world, "brick")).unwrap();
        assert_eq!(world.set_block(pos, Block::AIR), Err(EditError::ChestNotEmpty));
        let expected = [
            Change::Blocks { low: pos, high: pos },
            Change::Chest(pos),
            Change::Data { chunk: chunk(9, 9), id: 5 },
        ];
        let found = changes(world, &mut keen);
        assert_eq!(found[..3], expected);
        assert!(found[3..].iter().all(|change| matches!(change, Change::Blocks { low, high } if low.y() == 62 && high.x() == 4)));

        for x in 1..4 {
            world.load_around(column(16 * x, 0)).unwrap();
            let moved = [Change::ChunkWent(chunk(x - 1, 0)), Change::ChunkCame(chunk(x, 0))];
            assert_eq!(changes(world, &mut keen), moved);
        }
        assert_eq!(world.next_event(&mut slow), Err(Lagged { missed: found.len() as u32 + 6 }));
        assert_eq!(changes(world, &mut slow), []);
    });
    assert_eq!(unsaved(Config::new(0), CLASSIC, |world| world.events()), None);
}
