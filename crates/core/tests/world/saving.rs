use super::*;
use std::cell::{Cell, RefCell};
use terrella::StoreError;
use terrella::medium::{Geometry, Medium, MediumError};
use terrella::{ChunkState, Face, SaveError};

/// SRAM that the test can look at, and break, while a world has it.
struct Shared<'s> {
    bytes: &'s RefCell<Vec<u8>>,
    failure: &'s Cell<Option<MediumError>>,
}

impl Medium for Shared<'_> {
    fn geometry(&self) -> Geometry {
        Geometry::Sram { bytes: self.bytes.borrow().len() as u32 }
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        self.failure.get().filter(|&failure| failure == MediumError::Read).map_or(Ok(()), Err)?;
        Sram::new(&mut self.bytes.borrow_mut()).read(offset, into)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        self.failure.get().map_or(Ok(()), Err)?;
        Sram::new(&mut self.bytes.borrow_mut()).write(offset, bytes)
    }
}

/// Plays with a way to get a copy of the console as a power cut would leave it.
fn watched(
    console: Console,
    session: impl FnOnce(&mut World, &dyn Fn() -> Console, &Cell<Option<MediumError>>),
) {
    let (bytes, failure) = (&RefCell::new(console.chip.clone()), &Cell::new(None));
    let (memory, medium) = (&mut dirty_memory(&console.config), &mut Shared { bytes, failure });
    let mut world = World::open_or_create(memory, &console.config, SEED, CLASSIC, medium).unwrap();
    settle(&mut world, ColumnPos::ORIGIN);
    session(&mut world, &|| Console { chip: bytes.borrow().clone(), ..console.clone() }, failure);
}

#[test]
fn blocks_keep_their_state_bits_and_records_their_bytes() {
    let mut console = Console::new(1);
    let turned = console.save(|world| {
        let turned = block(world, "log").with_facing(Face::East).with_waterlogged(true);
        world.set_block(at(-1, 0, -16), turned).unwrap();
        for (id, bytes) in [(7, &b"seven"[..]), (0, b""), (9, b"gone"), (7, b"a longer seven")] {
            world.set_record(id, bytes).unwrap();
        }
        world.remove_record(9);
        turned
    });
    console.play(|world| {
        assert_eq!((world.seed(), world.block(at(-1, 0, -16))), (SEED, Some(turned)));
        assert!(world.records().iter().eq([(0, &b""[..]), (7, b"a longer seven")]));
    });
}

#[test]
fn nothing_is_written_for_a_walk_or_for_edits_that_were_taken_back() {
    let mut console = Console::new(1);
    console.save(|world| world.set_record(0, b"same").unwrap());
    let before = console.chip.clone();
    console.play(|world| {
        for x in 0..100 {
            frame(world, column(x, x), 10_000);
        }
        assert!(world.is_saved());
    });
    console.save(|world| {
        let generated = world.block(at(3, 2, 3)).unwrap();
        put(world, at(3, 2, 3), "brick");
        world.set_block(at(3, 2, 3), generated).unwrap();
        world.set_record(0, b"same").unwrap();
        assert_eq!(world.counters().edits, 0);
    });
    assert!(console.chip == before);
}

#[test]
fn autosave_waits_for_two_minutes_of_the_games_clock() {
    watched(Console::new(1), |world, cut, _| {
        put(world, at(0, 63, 0), "brick");
        for _ in 0..119 {
            frame(world, ColumnPos::ORIGIN, 1000);
        }
        assert_eq!(cut().play(|world| name_at(world, at(0, 63, 0)).to_owned()), "air");
        frame(world, ColumnPos::ORIGIN, 1000);
        settle(world, ColumnPos::ORIGIN);
        assert!(world.is_saved());
        assert_eq!(cut().play(|world| name_at(world, at(0, 63, 0)).to_owned()), "brick");
    });
}

#[test]
fn a_chunk_left_behind_is_saved_after_the_delay_and_never_ahead_of_the_records() {
    watched(Console::new(1), |world, cut, _| {
        let saved = || cut().play(|world| (world.counters().edits, world.record(0).is_some()));
        put(world, at(0, 63, 0), "brick");
        world.set_record(0, b"one brick fewer").unwrap();
        let far = column(1000, 0);
        settle(world, far);
        frame(world, far, 4999);
        settle(world, far);
        assert_eq!((saved(), world.counters().edits), ((0, false), 1));
        frame(world, far, 1);
        settle(world, far);
        assert_eq!((saved(), world.counters().edits), ((1, true), 0));
    });
}

#[test]
fn a_commit_is_one_moment_though_the_player_edits_in_every_frame() {
    let places: Vec<_> =
        (0..9).map(|place| at(place % 3 * 16 - 16, 63, place / 3 * 16 - 16)).collect();
    // The second has no memory for a copy of a list, and the third no room to note one.
    let roomy = Config { autosave_ms: 0, ..Config::new(1) };
    for config in [
        roomy,
        Config { edits: 10, update_bytes: 0, ..roomy },
        Config { edited_chunks: 9, ..roomy },
    ] {
        let config = Config { generator_bytes: Config::tiny(1).generator_bytes, ..config };
        watched(Console { config, ..Console::new(1) }, |world, cut, _| {
            let mut seen = Vec::new();
            for round in 0..200u8 {
                let block = Block::from_bits(u16::from(1 + round % 9));
                places.iter().for_each(|&pos| world.set_block(pos, block).unwrap());
                world.set_record(0, &[round]).unwrap();
                world.tick(ColumnPos::ORIGIN, 16, &mut Budget::new(150)).unwrap();
                cut().play(|saved| {
                    let round = saved.record(0).map(|record| record[0]);
                    let block = Block::from_bits(round.map_or(0, |round| u16::from(1 + round % 9)));
                    assert!(places.iter().all(|&pos| saved.block(pos) == Some(block)));
                    seen.extend(round);
                });
            }
            seen.dedup();
            assert!(seen.len() >= 5 && seen.is_sorted(), "{seen:?}");
        });
    }
}

#[test]
fn after_a_failed_commit_play_goes_on_and_the_next_one_saves_it_all() {
    watched(Console::new(1), |world, cut, failure| {
        put(world, at(0, 63, 0), "brick");
        world.set_record(0, b"first").unwrap();
        world.request_commit();
        world.tick(ColumnPos::ORIGIN, 0, &mut Budget::new(60)).unwrap();
        put(world, at(1, 63, 0), "log");
        failure.set(Some(MediumError::Write));
        assert_eq!(world.commit(), Err(SaveError::Commit(MediumError::Write.into())));
        settle(world, column(500, 0));
        assert!(!world.is_saved());
        failure.set(None);
        world.commit().unwrap();
        cut().play(|world| {
            assert_eq!([0, 1].map(|x| name_at(world, at(x, 63, 0))), ["brick", "log"]);
            assert_eq!(world.record(0), Some(&b"first"[..]));
        });
    });
}

#[test]
fn a_chunk_that_cannot_be_read_is_reported_and_left_out_until_it_can() {
    let mut console = Console::new(1);
    console.save(|world| put(world, at(0, 63, 0), "brick"));
    watched(console, |world, _, failure| {
        settle(world, column(800, 0));
        failure.set(Some(MediumError::Read));
        let cause = StoreError::Medium(MediumError::Read);
        assert_eq!(
            world.load_around(ColumnPos::ORIGIN),
            Err(SaveError::Load { chunk: chunk(0, 0), cause })
        );
        assert_eq!(world.chunk_state(chunk(0, 0)), ChunkState::Damaged);
        // Only the medium can tell that its neighbours have no edits.
        assert_eq!((world.counters().resident, world.counters().not_loaded), (0, 9));
        failure.set(None);
        settle(world, column(20, 0));
        assert_eq!(name_at(world, at(0, 63, 0)), "brick");
    });
}

#[test]
fn a_world_without_a_medium_keeps_its_edits_wherever_the_player_goes() {
    unsaved(Config::new(0), CLASSIC, |world| {
        put(world, at(0, 63, 0), "brick");
        frame(world, column(9000, 0), 1_000_000);
        world.commit().unwrap();
        settle(world, ColumnPos::ORIGIN);
        assert_eq!((name_at(world, at(0, 63, 0)), world.counters().room_bytes), ("brick", None));
    });
}

#[test]
fn creating_never_replaces_a_save_and_opening_never_makes_one() {
    let mut console = Console::new(0);
    let (config, memory) = (&console.config.clone(), &mut dirty_memory(&console.config));
    let opened = World::open(memory, config, CLASSIC, &mut Sram::new(&mut console.chip)).map(drop);
    assert_eq!(opened, Err(OpenError::NoSave));
    console.save(|_| ());
    let sram = &mut Sram::new(&mut console.chip);
    assert_eq!(
        World::create(memory, config, SEED, CLASSIC, sram).err(),
        Some(OpenError::SaveExists)
    );
    World::erase(sram).unwrap();
    assert_eq!(World::create(memory, config, Seed(1), CLASSIC, sram).unwrap().seed(), Seed(1));

    let own = version(&["a"]);
    let small = World::create(memory, config, SEED, own, &mut Sram::new(&mut [0; 512])).map(drop);
    assert_eq!(small, Err(OpenError::Store(StoreError::Full)));
    let short = World::new(&mut memory[1..], config, SEED, CLASSIC).err();
    assert_eq!(short, Some(OpenError::Memory { needed_words: config.words() }));
}

#[test]
fn a_painted_world_on_a_chip_opens_as_saved() {
    use terrella::blueprint::{ImageDef, ImageKind};
    let (kind, pixels) = (ImageKind::Height8, &[200; 16][..]);
    let image = ImageDef {
        kind,
        x: 0,
        z: 0,
        width: 4,
        rows: 4,
        scale: 40_000,
        influence: 10_000,
        fade: 8,
        pixels,
    };
    let blueprint = built(&Source { images: &[image], ..CLASSIC_SOURCE });
    let mut console = Console { blueprint, ..Console::new(0) };
    console.save(|_| ());
    assert!(console.play(|world| world.is_saved()));
}
