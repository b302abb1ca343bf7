//! The names by which a save knows blocks and items.

use super::damage::{forge, salvage, spoil};
use super::*;
use terrella::store::Key;
use terrella::{Blueprints, Loss, Opening, SAVE_FORMAT};

fn numbered(prefix: &str, count: usize) -> Vec<&'static str> {
    (0..count).map(|n| &*format!("{prefix}{n}").leak()).collect()
}

#[test]
fn only_the_names_that_are_used_are_saved() {
    let mut console = Console { config: Config::desktop(0), ..Console::new(0) };
    console.save(|_| ());
    for (x, prefix) in (0..).zip(["a", "b", "c"]) {
        let names = numbered(prefix, 200);
        console.blueprint = version(&names);
        console.save(|world| {
            let before = world.counters().room_bytes.unwrap();
            put(world, at(x, 63, 0), names[199]);
            assert!(before - world.counters().room_bytes.unwrap() < 60);
        });
    }
    console.play(|world| {
        assert_eq!([0, 1, 2].map(|x| name_at(world, at(x, 63, 0))), ["a199", "b199", "c199"])
    });
}

#[test]
fn a_save_without_a_free_id_refuses_a_new_kind_of_block() {
    let mut console = Console::new(0);
    console.save(|_| ());
    let gap = 4094 - CLASSIC.blocks().len() as u16;
    forge(&mut console, SAVE_FORMAT, Key::new(0, 2), &[1, 0, gap as u8 | 0x80, (gap >> 7) as u8]);
    console.blueprint = version(&["last", "one more"]);
    console.save(|world| {
        put(world, at(0, 63, 0), "last");
        assert_eq!(
            world.set_block(at(1, 63, 0), block(world, "one more")),
            Err(EditError::TooManyNames)
        );
    });
    console.play(|world| assert_eq!([0, 1].map(|x| name_at(world, at(x, 63, 0))), ["last", "air"]));
}

#[test]
fn another_spelling_is_the_same_name() {
    let mut console = Console { blueprint: version(&["red wool"]), ..Console::new(0) };
    console.save(|world| {
        put(world, at(0, 63, 0), "red wool");
        world.set_inventory(0, &[items::stack(world, "red wool", 2)]).unwrap();
    });
    console.blueprint = version(&["other", "Red_Wool"]);
    console.play(|world| {
        assert_eq!(
            world.block(at(0, 63, 0)),
            world.blueprint().block_id("Red_Wool").map(Block::new)
        );
        let mut bag = [Default::default()];
        world.inventory(0, &mut bag);
        assert_eq!(bag[0].item(), world.blueprint().item_id("Red_Wool"));
    });
}

#[test]
fn what_has_lost_its_name_stays_unknown() {
    let mut console = Console::new(0);
    console.save(|_| ());
    console.blueprint = version(&["marble", "emerald"]);
    console.save(|world| {
        put(world, at(0, 63, 0), "marble");
        world.set_inventory(0, &[items::stack(world, "emerald", 2)]).unwrap();
    });
    spoil(&mut console, b"marble");
    spoil(&mut console, b"emerald");
    assert_eq!(salvage(&mut console, &[]), Ok(vec![Loss::Names; 2]));
    console.blueprint = version(&["tar", "marble"]);
    for x in 1..3 {
        console.save(|world| {
            put(world, at(x, 63, 0), "tar");
            world.set_inventory(1, &[items::stack(world, "tar", 1)]).unwrap();
            assert_eq!([0, 1].map(|x| name_at(world, at(x, 63, 0))), ["unknown", "tar"]);
            let mut bag = [Default::default()];
            world.inventory(0, &mut bag);
            assert_eq!(
                (bag[0].count(), world.palette().item_name(bag[0].item().unwrap())),
                (2, None)
            );
            world.set_inventory(0, &bag).unwrap();
        });
    }
}

#[test]
fn a_save_only_names_a_preset_and_still_opens_when_the_game_has_moved_on() {
    let mut console = Console::new(0);
    assert!(
        console.save(|world| world.commit().map(|()| world.counters().used_bytes)).unwrap() < 100
    );
    console.blueprint = version(&["a"]);
    console.play(|world| assert_eq!(world.terrain_blueprint(), CLASSIC));
    let (memory, sram) = (&mut dirty_memory(&console.config), &mut Sram::new(&mut console.chip));
    let small_game =
        Opening::new(&console.config, Blueprints::default()).presets(&[presets::CELLS]);
    assert_eq!(small_game.open(memory, sram).err(), Some(OpenError::MissingPreset));
}

#[test]
fn a_game_that_lacks_the_preset_leaves_a_damaged_save_to_one_that_has_it() {
    let mut console = Console::new(0);
    console.save(|world| world.set_record(0, b"player").unwrap());
    console.save(|world| put(world, at(1, 61, 0), "brick"));
    damage::spoil(&mut console, b"player");
    let (memory, before) = (&mut dirty_memory(&console.config), console.chip.clone());
    let small_game = Opening::new(&console.config, Blueprints::default()).presets(&[]);
    let refusal = small_game.salvage(memory, &mut Sram::new(&mut console.chip), &mut |_| {}).err();
    assert_eq!((refusal, &console.chip), (Some(OpenError::MissingPreset), &before));
    assert_eq!(damage::salvage(&mut console, &[]), Ok(vec![terrella::Loss::Records]));
}
