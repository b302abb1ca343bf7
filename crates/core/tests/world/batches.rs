//! Changes that happen together or not at all, and the game's own data.

use super::*;
use terrella::CHUNK_DATA_BYTES;
use terrella::blueprint::ResourceDef;

fn data(world: &mut World, pos: ChunkPos, id: u8) -> Vec<u8> {
    let mut bytes = vec![0; CHUNK_DATA_BYTES];
    let len = world.chunk_data(pos, id, &mut bytes).unwrap();
    bytes[..len].to_vec()
}

#[test]
fn a_refused_batch_changes_nothing_takes_no_room_and_dirties_no_save() {
    let mut console = Console { chip: vec![0; 4096], ..Console::new(1) };
    console.save(|world| {
        put(world, at(2, 60, 2), "brick");
        world.set_chunk_data(chunk(40, 0), 1, b"old").unwrap();
    });
    console.blueprint = version(&["new"]);
    console.play(|world| {
        let state = |world: &mut World| {
            let records = world.record(0).is_some();
            (
                blocks_of(world, chunk(0, 0)),
                data(world, chunk(40, 0), 1),
                records,
                world.counters(),
                world.is_saved(),
            )
        };
        let (before, new) = (state(world), block(world, "new"));
        type Attempt<'a> = &'a dyn Fn(&mut terrella::Transaction) -> Result<(), EditError>;
        let attempts: [(Attempt, _); 4] = [
            (&|batch| batch.set_chunk_data(chunk(0, 0), 0, &[1; 3000]), EditError::MediumFull),
            (&|batch| batch.set_chunk_data(chunk(0, 0), 0, &[1; 32_000]), EditError::MemoryFull),
            (
                &|batch| batch.fill(at(0, 9, 0), at(1 << 29, 9, 1 << 29), new),
                EditError::NotResident,
            ),
            (&|batch| batch.set_record(1, &[0; 999]).or(Ok(())), EditError::RecordsFull),
        ];
        for (last_step, refusal) in attempts {
            let result = world.batch(|batch| {
                batch.fill(at(-3, 55, -3), at(5, 61, 5), new)?;
                batch.set_chunk_data(chunk(40, 0), 1, b"newer")?;
                batch.set_record(0, b"half")?;
                assert_eq!(batch.view().block(at(2, 60, 2)), Some(new));
                last_step(batch)
            });
            assert_eq!(result, Err(refusal));
            assert!(state(world) == before, "after {refusal}");
        }
    });
}

#[test]
fn a_filled_box_is_what_single_blocks_make_and_takes_few_bytes() {
    let mut console = Console { blueprint: CONTINENT, ..Console::new(1) };
    for name in ["stone", "air"] {
        let singly = console.clone().play(|world| {
            (0..20 * 20 * 30)
                .for_each(|n| put(world, at(n % 20 - 4, 5 + n / 400, n / 20 % 20 - 4), name));
            [-1, 0].map(|x| blocks_of(world, chunk(x, 0)))
        });
        let bytes = console.save(|world| {
            let before = world.counters().room_bytes.unwrap();
            world.fill(at(15, 34, -4), at(-4, 5, 15), block(world, name)).unwrap();
            before.saturating_sub(world.counters().room_bytes.unwrap())
        });
        assert!(bytes < 200, "{bytes} bytes");
        assert!(console.play(|world| [-1, 0].map(|x| blocks_of(world, chunk(x, 0)))) == singly);
    }
}

#[test]
fn data_travels_with_its_chunk_in_view_or_not_and_the_clock_with_the_save() {
    let mut console = Console::new(1);
    let long: Vec<u8> = (0..=255).cycle().take(1001).collect();
    console.save(|world| {
        world.set_chunk_data(chunk(0, 0), 0, b"near").unwrap();
        world.set_chunk_data(chunk(-70, 9), 255, &long).unwrap();
        frame(world, ColumnPos::ORIGIN, 1234);
    });
    console.save(|world| {
        assert_eq!(world.clock_ms(), 1234);
        assert_eq!((data(world, chunk(-70, 9), 255), world.counters().edits), (long.clone(), 1));
        world.set_chunk_data(chunk(-70, 9), 255, &long[..77]).unwrap();
        world.set_chunk_data(chunk(-70, 9), 3, b"x").unwrap();
        world.set_chunk_data(chunk(0, 0), 0, &[]).unwrap();
        assert_eq!(
            world.set_chunk_data(chunk(0, 0), 0, &[0; CHUNK_DATA_BYTES + 1]),
            Err(EditError::DataTooLong)
        );
    });
    console.save(|world| frame(world, ColumnPos::ORIGIN, 6));
    console.play(|world| {
        assert_eq!((world.clock_ms(), data(world, chunk(0, 0), 0)), (1240, vec![]));
        world.load_around(chunk(-70, 9).corner()).unwrap();
        let (view, mut bytes) = (world.chunk(chunk(-70, 9)).unwrap(), [0; 80]);
        assert_eq!((view.data(255, &mut bytes), view.data(3, &mut [])), (77, 1));
        assert_eq!(bytes[..77], long[..77]);
    });
}

#[test]
fn a_generated_chest_is_cleared_only_when_it_is_empty() {
    let block = CLASSIC.block_id("chest").unwrap();
    let crate_row = ResourceDef {
        name: "crate",
        biome: None,
        share: 500,
        shape: Shape::Object,
        block,
        crown: block,
        min_size: 1,
        max_size: 1,
    };
    unsaved(
        Config::new(1),
        built(&Source { resources: &[crate_row], ..CLASSIC_SOURCE }),
        |world| {
            let pos = find(world, |_, tile| tile.feature.is_some());
            let chest = pos.at(world.tile(pos).unwrap().floor);
            world.set_chest(chest, &[items::stack(world, "log", 3)]).unwrap();
            assert_eq!(world.clear_feature(pos), Err(EditError::ChestNotEmpty));
            world.set_chest(chest, &[]).unwrap();
            world.clear_feature(pos).unwrap();
            assert_eq!((world.chest(chest), world.counters().edits), (None, 1));
            put(world, chest, "brick");
        },
    );
}

#[test]
fn data_that_fills_memory_can_be_removed_and_put_back_by_a_refusal() {
    let mut console = Console { blueprint: CONTINENT, chip: vec![0; 1 << 16], ..Console::new(0) };
    let long: Vec<u8> = (0..=250).cycle().take(10_000).collect();
    console.save(|world| world.set_chunk_data(chunk(5, 0), 0, &long[..6000]).unwrap());
    console.save(|world| world.set_chunk_data(chunk(9, 0), 0, &long).unwrap());
    console.save(|world| {
        let refused: Result<(), _> = world.batch(|batch| {
            batch.set_chunk_data(chunk(5, 0), 0, &[])?;
            batch.set_chunk_data(chunk(9, 0), 1, &[1])?;
            Err(EditError::WrongBlock)
        });
        assert_eq!(refused, Err(EditError::WrongBlock));
        assert!(data(world, chunk(5, 0), 0) == long[..6000]);
        world.set_chunk_data(chunk(9, 0), 0, &[]).unwrap();
    });
    assert_eq!(console.play(|world| data(world, chunk(9, 0), 0)), []);
}
