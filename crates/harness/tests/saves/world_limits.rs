//! How much a save holds, and what happens at its limits. `--nocapture` shows the figures.

use fastrand::Rng;
use std::collections::BTreeMap;
use terrella::{
    Block, BlockId, BlockPos, Budget, ChunkPos, ChunkState, ColumnPos, Config, EditError,
    LocalColumn, Seed, World,
    blueprint::{Blueprint, presets},
};
use terrella_harness::{
    frames,
    media::{FaultyMedium, Hardware},
};

const CONFIG: Config = Config::new(0);
const BLUEPRINT: Blueprint = presets::CONTINENT.blueprint();

fn with_world<T>(medium: &FaultyMedium, config: Config, play: impl FnOnce(&mut World) -> T) -> T {
    medium.restart();
    let (memory, medium) = (&mut vec![0; config.words()], &mut medium.clone());
    play(&mut World::open_or_create(memory, &config, Seed(3), BLUEPRINT, medium).unwrap())
}

fn assert_holds(world: &mut World, edits: &BTreeMap<BlockPos, Block>) {
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|(pos, _)| pos.chunk());
    for (&pos, &block) in edits {
        world.load_around(pos.column()).unwrap();
        assert_eq!(world.block(pos), Some(block), "at {pos}");
    }
}

/// Makes single edits all over 100 chunks, saving as it goes, until one is refused.
fn fill_up(medium: &FaultyMedium) -> BTreeMap<BlockPos, Block> {
    let (mut edits, rng) = (BTreeMap::new(), &mut Rng::with_seed(1));
    let refusal = with_world(medium, CONFIG, |world| {
        (0..).try_for_each(|visit| {
            let chunk = ChunkPos::new(visit % 10 - 5, visit / 10 % 10 - 5).unwrap();
            world.load_around(chunk.corner()).unwrap();
            let goal = edits.len() + if visit < 100 { 40 } else { 1 };
            let mut result = Ok(());
            while edits.len() < goal && result.is_ok() {
                let pos =
                    chunk.column(LocalColumn::from_index(rng.u8(..))).unwrap().at(rng.u8(..64));
                let block =
                    Block::new(BlockId::new(rng.usize(..BLUEPRINT.blocks().len())).unwrap());
                if world.block(pos) != Some(block) && !edits.contains_key(&pos) {
                    result = world.set_block(pos, block);
                    edits.extend(result.map(|()| (pos, block)));
                }
            }
            world.set_record(0, &[visit as u8; 60]).unwrap();
            world.commit().unwrap();
            result
        })
    });
    assert_eq!(refusal, Err(EditError::MediumFull));
    edits
}

#[test]
fn a_cartridge_holds_4500_edits_and_when_full_lets_the_player_walk_save_and_undo() {
    let medium = FaultyMedium::new(Hardware::Sram(32 << 10), 1);
    let mut edits = fill_up(&medium);
    println!("scattered edits over 100 chunks in 32 KiB of SRAM: {}", edits.len());
    assert!(edits.len() >= 4500);

    for round in 0..3 {
        with_world(&medium, CONFIG, |world| {
            assert_holds(world, &edits);
            for x in 0..100 {
                world.set_record(0, &[x as u8; 60]).unwrap();
                world.request_commit();
                world.tick(ColumnPos::new(x, round).unwrap(), 16, &mut Budget::new(5000)).unwrap();
            }
            for _ in 0..12 {
                let (pos, _) = edits.pop_first().unwrap();
                world.load_around(pos.column()).unwrap();
                world.reset_block(pos).unwrap();
            }
            let (pos, brick) = (BlockPos::new(round, 63, 0).unwrap(), world.block_id("brick"));
            world.load_around(pos.column()).unwrap();
            world.set_block(pos, Block::new(brick.unwrap())).unwrap();
            edits.insert(pos, Block::new(brick.unwrap()));
            world.commit().unwrap();
        });
    }
    with_world(&medium, CONFIG, |world| assert_holds(world, &edits));
}

#[test]
fn a_dug_out_cube_takes_at_most_256_bytes() {
    let mut most_bytes = 0;
    for (x, z) in (0..12).map(|place| (place * 208 - 1200, place * 80)) {
        let medium = FaultyMedium::new(Hardware::File, 1);
        let bytes = with_world(&medium, CONFIG, |world| {
            let corner = ColumnPos::new(x, z).unwrap();
            world.load_around(corner).unwrap();
            world.commit().unwrap();
            // From the surface down, through whatever slopes, trees, ores and caves are there.
            let (before, top) = (medium.image().len(), world.tile(corner).unwrap().height.max(17));
            for (y, at) in
                (top - 16..top).rev().flat_map(|y| LocalColumn::all().map(move |at| (y, at)))
            {
                world.set_block(corner.chunk().column(at).unwrap().at(y), Block::AIR).unwrap();
            }
            world.commit().unwrap();
            medium.image().len() - before
        });
        most_bytes = most_bytes.max(bytes);
    }
    println!("the largest of 12 dug-out cubes, with its commit: {most_bytes} bytes");
    assert!(most_bytes <= 256);
}

#[test]
fn with_less_memory_than_wrote_it_the_nearest_chunks_load_and_none_shows_without_its_edits() {
    let medium = FaultyMedium::new(Hardware::File, 1);
    let chunks = || (0..25).map(|index| ChunkPos::new(index % 5 - 2, index / 5 - 2).unwrap());
    let pillars = |chunk: ChunkPos| {
        LocalColumn::all().step_by(8).map(move |at| chunk.column(at).unwrap().at(62))
    };
    let brick = Block::new(BLUEPRINT.block_id("brick").unwrap());
    with_world(&medium, Config::new(2), |world| {
        world.load_around(ColumnPos::ORIGIN).unwrap();
        chunks().flat_map(pillars).for_each(|pos| world.set_block(pos, brick).unwrap());
        world.commit().unwrap();
    });

    let small = Config { edits: 100, saved_chunks: 2, update_bytes: 0, ..Config::new(2) };
    for centre in chunks() {
        with_world(&medium, small, |world| {
            world.load_around(centre.corner()).unwrap();
            assert!(
                world.is_resident(centre) && world.counters().not_loaded > 0
                    || centre.x().abs() == 2
            );
            for chunk in chunks().filter(|chunk| chunk.distance(centre) <= 2) {
                match world.chunk_state(chunk) {
                    ChunkState::Resident => {
                        assert!(pillars(chunk).all(|pos| world.block(pos) == Some(brick)))
                    }
                    state => assert_eq!(state, ChunkState::NoRoom),
                }
            }
            world.set_record(0, &[centre.x() as u8, centre.z() as u8]).unwrap();
            world.commit().unwrap();
        });
    }
    let all = chunks().flat_map(pillars).map(|pos| (pos, brick)).collect();
    with_world(&medium, CONFIG, |world| assert_holds(world, &all));
}

#[test]
fn regrowth_passes_over_a_chunk_that_a_tick_has_found_no_room_for() {
    let medium = FaultyMedium::new(Hardware::File, 1);
    with_world(&medium, Config::new(1), |world| {
        for chunk in (-1..=1).flat_map(|x| ChunkPos::new(x, 0)) {
            world.set_chunk_data(chunk, 0, &[7; 40]).unwrap();
        }
        world.commit().unwrap();
    });
    with_world(&medium, Config { edited_chunks: 1, ..Config::new(1) }, |world| {
        world.load_around(ColumnPos::ORIGIN).unwrap();
        let regrowth = &mut terrella::Regrowth::new();
        let spent_units = (0..200).map(|_| {
            // Regrowth gets so little that the next tick ends each load that it begins.
            world.regrow(regrowth, &mut Budget::new(10)).unwrap();
            let budget = &mut Budget::new(5000);
            world.update(0, budget).unwrap();
            budget.spent_units()
        });
        assert_eq!(
            spent_units.collect::<Vec<_>>()[190..].iter().sum::<u32>(),
            0,
            "the world never comes to rest"
        );
    });
}

#[test]
fn a_commit_mark_that_claims_any_amount_of_room_leaves_none() {
    let (config, blueprint) = (Config::new(1), presets::CLASSIC.blueprint());
    let (memory, file) = (&mut vec![0; config.words()], &mut FaultyMedium::new(Hardware::File, 1));
    World::create(memory, &config, Seed(7), blueprint, file).unwrap().close().unwrap();

    let mut image = file.image();
    let mark = image.len() - 16;
    image[mark + 8..mark + 12].fill(0xFF);
    let checksum = frames::checksum(mark, &image[mark..mark + 12]);
    image[mark + 12..].copy_from_slice(&checksum);

    let file = &mut FaultyMedium::holding(Hardware::File, image, 1);
    let mut world = World::open(memory, &config, blueprint, file).unwrap();
    world.load_around(ColumnPos::ORIGIN).unwrap();
    let log = blueprint.block_id("log").unwrap();
    assert_eq!(world.set_top(ColumnPos::ORIGIN, log.into()), Err(EditError::MediumFull));
}
