//! Memory and medium at their ends.

use super::*;
use terrella::{ChunkState, LocalColumn};

/// No more memory than the configuration names goes to edits.
fn exact(radius: u8, edits: u32) -> Config {
    Config { edits, edited_chunks: 16, record_bytes: 256, ..Config::tiny(radius) }
}

#[test]
fn eighty_one_chunks_and_4096_edits_fit_160_kib() {
    let config = Config::new(4);
    assert!(config.words() * 4 + size_of::<World>() <= 160 * 1024);
    let mut console = Console { blueprint: presets::CONTINENT.blueprint(), ..Console::new(4) };
    console.chip.resize(64 * 1024, 0);
    let places: Vec<_> = scattered(9).take(4096).collect();
    console.save(|world| {
        settle(world, column(64, 64));
        places.iter().for_each(|&pos| put(world, pos, "chest"));
        assert_eq!((world.counters().resident, world.counters().edits), (81, 4096));
    });
    console.play(|world| {
        settle(world, column(64, 64));
        assert!(places.iter().all(|&pos| name_at(world, pos) == "chest"));
    });
}

#[test]
fn a_pit_through_caves_and_hillsides_takes_few_bytes_wherever_it_lies() {
    let mut console = Console { blueprint: presets::CONTINENT.blueprint(), ..Console::new(1) };
    let spawn = console.save(|world| world.spawn().unwrap());
    for (step, bottom) in (0..12).map(|step| (step, [2, 12, 24][step as usize % 3])) {
        let corner = spawn.offset(step * 37, -step * 53).unwrap().at(bottom);
        let cube = || (0..4096).map(|n| corner.offset(n & 15, n >> 8, n >> 4 & 15).unwrap());
        let bytes = console.save(|world| {
            world.load_around(corner.column()).unwrap();
            let before = world.counters().room_bytes.unwrap();
            cube().for_each(|pos| put(world, pos, "air"));
            before - world.counters().room_bytes.unwrap()
        });
        assert!(bytes <= 256, "{bytes} bytes at {corner}");
        console.play(|world| {
            world.load_around(corner.column()).unwrap();
            assert!(cube().all(|pos| world.block(pos) == Some(Block::AIR)));
        });
    }
}

#[test]
fn every_block_of_a_chunk_can_differ_on_a_desktop() {
    let mut console =
        Console { config: Config::desktop(0), chip: vec![0; 1 << 20], ..Console::new(0) };
    let kind = |column: usize, y: usize| Block::from_bits(9 + (column * 7 + y) as u16 % 5);
    console.save(|world| {
        for (y, local) in (0..64).flat_map(|y| LocalColumn::all().map(move |local| (y, local))) {
            let pos = chunk(0, 0).column(local).unwrap().at(y);
            world.set_block(pos, kind(local.index(), y.into())).unwrap();
        }
    });
    let blocks = console.play(|world| blocks_of(world, chunk(0, 0)));
    assert!(blocks.iter().enumerate().all(|(index, &block)| block == kind(index / 64, index % 64)));
}

#[test]
fn full_memory_refuses_the_edit_keeps_the_rest_and_still_lets_a_run_be_split() {
    unsaved(exact(1, 40), CLASSIC, |world| {
        (61..64).for_each(|y| put(world, at(-1, y, -1), "brick"));
        let brick = block(world, "brick");
        let accepted: Vec<_> =
            scattered(2).take_while(|&pos| world.set_block(pos, brick).is_ok()).collect();
        assert!(accepted.len() >= 39);
        assert_eq!(world.set_block(at(-9, 63, -9), brick), Err(EditError::MemoryFull));
        assert!(accepted.iter().all(|&pos| world.block(pos) == Some(brick)));
        world.reset_block(at(-1, 62, -1)).unwrap();
        accepted.iter().for_each(|&pos| world.reset_block(pos).unwrap());
        world.set_block(at(-9, 63, -9), brick).unwrap();
    });
}

#[test]
fn on_a_full_cartridge_the_player_walks_saves_records_and_undoes_to_make_room() {
    let mut console = Console { chip: vec![0; 8 * 1024], ..Console::new(1) };
    let accepted: Vec<_> = console.save(|world| {
        let brick = block(world, "brick");
        scattered(2).take_while(|&pos| world.set_block(pos, brick).is_ok()).collect()
    });
    for (round, &undone) in accepted.iter().take(6).enumerate() {
        console.save(|world| {
            let (brick, spare) = (block(world, "brick"), at(round as i32, 63, 1));
            let mut floor = scattered(2).map(|pos| pos.column().at(0));
            assert!(floor.any(|pos| world.set_block(pos, brick).is_err()));
            assert_eq!(world.set_block(at(-9, 63, -9), brick), Err(EditError::MediumFull));
            world.set_record(0, &[round as u8; 250]).unwrap();
            settle(world, column(300, 0));
            settle(world, column(0, 0));
            world.reset_block(undone).unwrap();
            world.commit().unwrap();
            accepted[6 + round * 8..][..8].iter().for_each(|&pos| world.reset_block(pos).unwrap());
            world.set_block(spare, brick).unwrap();
        });
    }
    console.play(|world| assert!(accepted[54..].iter().all(|&pos| name_at(world, pos) == "brick")));
}

#[test]
fn the_room_that_is_counted_is_the_room_that_a_reopened_save_has() {
    let mut console = Console::new(1);
    for round in 0..4 {
        let room = console.save(|world| {
            for (step, pos) in scattered(2).enumerate().take(300) {
                match (step + round) % 3 {
                    0 => world.reset_block(pos).unwrap(),
                    _ if round == 3 => world.reset_block(pos).unwrap(),
                    _ => put(world, pos, "brick"),
                }
            }
            world.commit().unwrap();
            world.counters().room_bytes
        });
        assert_eq!(console.play(|world| world.counters().room_bytes), room);
    }
}

#[test]
fn with_less_memory_the_nearest_builds_load_and_the_others_are_reported() {
    let mut console = Console::new(2);
    let builds = [chunk(0, 0), chunk(1, 0), chunk(2, 0)];
    let wall = |build: ChunkPos| {
        (0..60).map(move |n| build.corner().offset(n % 16, n / 16).unwrap().at(63))
    };
    console
        .save(|world| builds.into_iter().flat_map(wall).for_each(|pos| put(world, pos, "brick")));
    console.config = exact(2, 130);
    console.play(|world| {
        use ChunkState::{NoRoom, Resident};
        for (x, states) in
            [(0, [Resident, Resident, NoRoom]), (40, [NoRoom, Resident, Resident])].repeat(2)
        {
            settle(world, column(x, 0));
            assert_eq!(builds.map(|build| world.chunk_state(build)), states);
            assert_eq!((world.counters().resident, world.counters().not_loaded), (24, 1));
            for build in builds.into_iter().filter(|&build| world.is_resident(build)) {
                assert!(wall(build).all(|pos| name_at(world, pos) == "brick"));
            }
            // An unsaved edit pins its chunk until a commit, which the world asks for itself.
            put(world, at(x, 62, 9), if x == 0 { "log" } else { "planks" });
        }
    });
}

#[test]
fn a_microcontroller_has_room_for_its_stack_and_saves_more_than_it_holds() {
    let mut console = Console { config: Config::tiny(1), ..Console::new(1) };
    // `cargo xtask targets` holds this with the measured stack to 16 KiB.
    assert!(console.config.words() * 4 <= 12_560, "{}", console.config.words() * 4);
    let places = || (0..120).map(|step| at(step * 4, 63, 0));
    console.save(|world| {
        for pos in places() {
            frame(world, pos.column(), 800);
            settle(world, pos.column());
            put(world, pos, "brick");
        }
    });
    console.play(|world| {
        for pos in places() {
            settle(world, pos.column());
            assert_eq!(name_at(world, pos), "brick");
        }
    });
}
