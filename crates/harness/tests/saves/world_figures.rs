//! What a cartridge holds, and how long it takes to save. `--nocapture` shows the figures.

use terrella::{
    Block, Budget, ChunkPos, ColumnPos, Config, EditError, Feature, LocalColumn, Seed, World,
    blueprint::presets,
};
use terrella_harness::media::{FaultyMedium, Hardware};

const CONFIG: Config = Config::new(0);
const CARTRIDGE: Hardware = Hardware::Sram(32 << 10);
const FLASH: Hardware = Hardware::Nor { bytes: 128 << 10, sector_bytes: 4096, write_bytes: 1 };

fn with_world<T>(
    medium: &FaultyMedium,
    preset: presets::Preset,
    play: impl FnOnce(&mut World) -> T,
) -> T {
    let (memory, medium) = (&mut vec![0; CONFIG.words()], &mut medium.clone());
    play(&mut World::open_or_create(memory, &CONFIG, Seed(3), preset.blueprint(), medium).unwrap())
}

/// Rows of 40 chunks around the origin.
fn chunk(index: u32) -> ChunkPos {
    ChunkPos::new(index as i32 % 40 - 20, index as i32 / 40 - 20).unwrap()
}

/// Sets one block of a chunk, in a place of its own.
fn mark(world: &mut World, index: u32, name: &str) -> Result<(), EditError> {
    let column = chunk(index).column(LocalColumn::from_index((index * 37) as u8)).unwrap();
    world.load_around(column).unwrap();
    world.set_block(column.at(62), Block::new(world.block_id(name).unwrap()))
}

/// Marks chunks until there are so many or one is refused, and says how many there are.
fn mark_chunks(world: &mut World, most: u32) -> u32 {
    for index in 0..most {
        let result = mark(world, index, "brick");
        if index % 20 == 0 || index + 1 == most || result.is_err() {
            world.commit().unwrap();
        }
        if let Err(error) = result {
            assert_eq!(error, EditError::MediumFull);
            return index;
        }
    }
    most
}

/// The full save still takes the game's largest record, and has so many chunks.
fn assert_still_saves(medium: &FaultyMedium, preset: presets::Preset, chunks: u32) {
    for round in 0..3 {
        with_world(medium, preset, |world| {
            let mut found = 0;
            world.saved_chunks(&mut |_| found += 1).unwrap();
            assert!(found >= chunks, "{found} of {chunks} chunks are saved");
            assert_eq!(world.record(0).map(|bytes| bytes[0] + 1), (round > 0).then_some(round));
            world.set_record(0, &[round; CONFIG.record_bytes as usize - 3]).unwrap();
            world.close().unwrap();
        });
    }
}

#[test]
fn a_cartridge_holds_a_thousand_chunks_with_one_edit_each() {
    let medium = FaultyMedium::new(CARTRIDGE, 1);
    let chunks = with_world(&medium, presets::PATCHWORK, |world| mark_chunks(world, u32::MAX));
    println!("chunks with one edit each in 32 KiB of SRAM: {chunks}");
    assert!(chunks >= 1000);
    assert_still_saves(&medium, presets::PATCHWORK, chunks);
}

fn is_tree(world: &World, column: ColumnPos) -> bool {
    let Some(Feature::Resource(row)) = world.tile(column).unwrap().feature else { return false };
    world.terrain_blueprint().resources().get(row.into()).unwrap().name == "tree"
}

/// Walks east from the spawn and fells every tree in a swath of so many chunks, until the save is full.
fn trees_felled(swath: i32) -> u32 {
    let (medium, mut trees, mut chunks) = (FaultyMedium::new(CARTRIDGE, 1), 0, 0);
    let refusal = with_world(&medium, presets::CONTINENT, |world| {
        let start = world.spawn().unwrap().chunk();
        (0..).try_for_each(|step| {
            let chunk = start.offset(step / swath, step % swath).unwrap();
            world.load_around(chunk.corner()).unwrap();
            let columns = LocalColumn::all().flat_map(|at| chunk.column(at));
            let roots: Vec<_> = columns.filter(|&column| is_tree(world, column)).collect();
            chunks += u32::from(!roots.is_empty());
            let felled = roots
                .into_iter()
                .try_for_each(|root| world.clear_feature(root).map(|()| trees += 1));
            if step % 4 == 0 || felled.is_err() {
                world.commit().unwrap();
            }
            felled
        })
    });
    println!("trees felled in 32 KiB of SRAM, in a swath of {swath} chunks: {trees}");
    assert_eq!(refusal, Err(EditError::MediumFull));
    assert_still_saves(&medium, presets::CONTINENT, chunks - 1);
    trees
}

#[test]
fn a_cartridge_holds_four_thousand_trees_felled_along_a_walk() {
    assert!(trees_felled(3) >= 4000);
    // Beside a narrow swath, more chunks hold nothing but the marks of overhanging crowns.
    assert!(trees_felled(1) >= 3500);
}

#[test]
fn a_save_takes_at_most_sixty_frames_and_one_for_each_saved_chunk() {
    for (hardware, chunks) in [(CARTRIDGE, 190), (CARTRIDGE, 480), (CARTRIDGE, 1000), (FLASH, 2000)]
    {
        let medium = FaultyMedium::new(hardware, 1);
        assert_eq!(
            with_world(&medium, presets::PATCHWORK, |world| mark_chunks(world, chunks)),
            chunks
        );
        let (slowest, quickest) = with_world(&medium, presets::PATCHWORK, |world| {
            let (mut frames, mut compactions) = (Vec::new(), 0);
            // The slowest saves are those that compact, so go on until both banks have been filled.
            for round in (0..).take_while(|&round| round < 2000) {
                let name = if round * 8 / chunks % 2 == 0 { "planks" } else { "brick" };
                (0..8).for_each(|step| mark(world, (round * 8 + step) * 7 % chunks, name).unwrap());
                let before = world.counters().written_bytes;
                world.request_commit();
                frames.push(std::iter::from_fn(|| tick_unless_saved(world)).count() as u32);
                compactions +=
                    u32::from(world.counters().written_bytes - before > 6 * u64::from(chunks));
                if compactions == 2 {
                    return (*frames.iter().max().unwrap(), *frames.iter().min().unwrap());
                }
            }
            panic!("the save was never compacted");
        });
        println!("{hardware}, {chunks} chunks: a save takes {quickest} to {slowest} frames");
        assert!(slowest <= 60 + chunks);
    }
}

fn tick_unless_saved(world: &mut World) -> Option<()> {
    (!world.is_saved()).then(|| world.update(16, &mut Budget::default()).unwrap())
}
