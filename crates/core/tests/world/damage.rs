use super::*;
use terrella::store::{Key, Store};
use terrella::{Blueprints, ChunkState, Loss, SAVE_FORMAT, SaveError};

fn two_builds() -> Console {
    let mut console = Console { blueprint: version(&["own"]), ..Console::new(1) };
    console.save(|world| {
        put(world, at(1, 61, 0), "brick");
        // Chunks of one compaction would share a checksum.
        world.commit().unwrap();
        put(world, at(17, 62, 0), "brick");
        world.set_record(0, b"player").unwrap();
    });
    console
}

pub fn spoil(console: &mut Console, bytes: &[u8]) {
    let start = console.chip.windows(bytes.len()).position(|window| window == bytes).unwrap();
    console.chip[start..][..4].iter_mut().for_each(|byte| *byte ^= 0x55);
}

/// Writes to the save behind the world's back, with right checksums.
pub fn forge(console: &mut Console, version: u16, key: Key, bytes: &[u8]) {
    let (index, sram) = (&mut [0; 96], &mut Sram::new(&mut console.chip));
    let (mut store, budget) = (Store::new(index, version), &mut { Budget::UNLIMITED });
    store.mount(sram, budget).unwrap();
    store.set_version(version);
    store.begin_commit(1, bytes.len() as u32).unwrap();
    store.put(sram, key, bytes).unwrap();
    store.commit(sram, budget).unwrap();
}

pub fn salvage(
    console: &mut Console,
    known: &[Blueprint<'static>],
) -> Result<Vec<Loss>, OpenError> {
    let (memory, sram) = (&mut dirty_memory(&console.config), &mut Sram::new(&mut console.chip));
    let (blueprints, mut losses) = (Blueprints { current: None, known }, Vec::new());
    World::salvage(memory, &console.config, blueprints, sram, &mut |loss| losses.push(loss))?
        .close()
        .unwrap();
    Ok(losses)
}

fn contents(console: &mut Console) -> ([bool; 2], bool) {
    console.play(|world| {
        (
            [at(1, 61, 0), at(17, 62, 0)].map(|pos| name_at(world, pos) == "brick"),
            world.record(0).is_some(),
        )
    })
}

#[test]
fn one_damaged_record_is_named_and_costs_nothing_else() {
    let cases: [(&[u8], _, _); 3] = [
        (&[0x88, 1, 4, 61], Loss::Chunk(chunk(0, 0)), ([false, true], true)),
        (b"player", Loss::Records, ([true, true], false)),
        (b"TRBP", Loss::Blueprint, ([true, true], true)),
    ];
    for (bytes, loss, left) in cases {
        let mut console = two_builds();
        spoil(&mut console, bytes);
        let (damaged, mut listed) = (console.chip.clone(), Vec::new());
        assert_eq!(console.try_play(|_| ()), Err(OpenError::Damaged));
        let (memory, sram) =
            (&mut dirty_memory(&console.config), &mut Sram::new(&mut console.chip));
        World::list_damage(memory, &console.config, sram, &mut |loss| listed.push(loss)).unwrap();
        assert!(console.chip == damaged && listed == [loss]);

        assert_eq!(salvage(&mut console, &[version(&["own"])]), Ok(vec![loss]));
        assert_eq!(contents(&mut console), left);
        assert_eq!(salvage(&mut console, &[]), Ok(vec![]), "the save stands alone again");
    }
}

#[test]
fn a_save_that_cannot_be_restored_or_is_newer_is_left_untouched() {
    let [mut no_seed, mut no_blueprint, mut newer] = [(); 3].map(|()| two_builds());
    spoil(&mut no_seed, &SEED.0.to_le_bytes());
    spoil(&mut no_blueprint, b"TRBP");
    forge(&mut newer, SAVE_FORMAT + 1, Key::new(9, 9), b"from the future");
    let beyond = OpenError::BeyondSalvage;
    for (mut console, error) in
        [(no_seed, beyond), (no_blueprint, beyond), (newer, OpenError::Newer)]
    {
        let before = console.chip.clone();
        assert!(console.try_play(|_| ()).is_err());
        assert_eq!(salvage(&mut console, &[]), Err(error));
        assert!(console.chip == before);
        World::erase(&mut Sram::new(&mut console.chip)).unwrap();
        assert_eq!(contents(&mut console), ([false; 2], false));
    }
}

#[test]
fn records_that_pass_their_checksum_and_make_no_sense_are_damage_too() {
    let mut console = two_builds();
    forge(&mut console, SAVE_FORMAT, Key::of_chunk(1, chunk(5, 0)), &[2, 0, 1, 0, 0, 200, 1]);
    console.play(|world| {
        assert!(matches!(world.load_around(column(80, 0)), Err(SaveError::Load { .. })));
        assert_eq!(world.chunk_state(chunk(5, 0)), ChunkState::Damaged);
    });
    forge(&mut console, SAVE_FORMAT, Key::new(0, 2), b"\x01\x09cut");
    forge(&mut console, SAVE_FORMAT, Key::new(0, 3), b"\x01");
    assert_eq!(console.try_play(|_| ()), Err(OpenError::Damaged));
    assert_eq!(
        salvage(&mut console, &[]),
        Ok(vec![Loss::Names, Loss::Records, Loss::Chunk(chunk(5, 0))])
    );
    assert_eq!(contents(&mut console), ([true; 2], false));
    console.play(|world| world.load_around(column(80, 0)).unwrap());
}
