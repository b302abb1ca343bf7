//! A later version of the game meets an earlier one's save.

use super::items::stack;
use super::*;
use terrella::Blueprints;
use terrella::blueprint::Setting;
use terrella::item::ItemStack;

#[test]
fn blocks_and_items_are_matched_by_name_and_unknown_ones_come_back() {
    let mut console = Console { blueprint: version(&["a", "b"]), ..Console::new(0) };
    let names = |world: &mut World| [0, 1, 2].map(|x| name_at(world, at(x, 63, 0)).to_owned());
    console.save(|world| {
        put(world, at(0, 63, 0), "a");
        put(world, at(1, 63, 0), "b");
        put(world, at(9, 63, 0), "chest");
        world.set_chest(at(9, 63, 0), &[stack(world, "a", 1), stack(world, "b", 2)]).unwrap();
    });
    console.blueprint = version(&["b", "c", "unused"]);
    console.save(|world| {
        assert_eq!(world.block(at(1, 63, 0)), world.blueprint().block_id("b").map(Block::new));
        assert_eq!(world.blueprint().block(world.block(at(0, 63, 0)).unwrap().id()), None);
        put(world, at(2, 63, 0), "c");
        let mut bag = [stack(world, "c", 3), ItemStack::EMPTY];
        let take_a = &mut |chest: &mut terrella::item::Inventory,
                           bag: &mut terrella::item::Inventory| {
            chest.move_to(0, 1, bag).unwrap();
        };
        world.use_chest(at(9, 63, 0), 0, &mut bag, take_a).unwrap();
    });
    for blueprint in [CLASSIC, version(&["c", "d", "b", "a"]), version(&["a", "b"])] {
        console.blueprint = blueprint;
        console.save(|world| {
            assert_eq!(names(world), ["a", "b", "c"]);
            assert_eq!(world.block_id("unused"), None);
            let mut bag = [ItemStack::EMPTY; 2];
            world.inventory(0, &mut bag).unwrap();
            assert_eq!(bag, [stack(world, "c", 3), stack(world, "a", 1)]);
            assert_eq!(world.chest(at(9, 63, 0)).unwrap()[1], stack(world, "b", 2));
            put(world, at(world.counters().edits as i32, 62, 5), "brick");
        });
    }
}

#[test]
fn retuning_and_reordering_a_blueprint_shifts_nothing_in_a_save() {
    let mut console = Console::new(0);
    let by_name = |world: &mut World| -> Vec<String> {
        blocks_of(world, chunk(0, 0))
            .iter()
            .map(|block| world.block_def(block.id()).name.into())
            .collect()
    };
    let (before, top) = console.save(|world| {
        put(world, at(0, 63, 0), "stone");
        (
            by_name(world),
            world.block_def(world.tile(column(5, 5)).unwrap().top.id()).name.to_owned(),
        )
    });
    let mut blocks = CLASSIC_SOURCE.blocks.to_vec();
    blocks[1..5].rotate_left(1);
    let settings = CLASSIC_SOURCE.settings.with(&[(Setting::Height, 128)]);
    console.blueprint = built(&Source { blocks: &blocks, settings, ..CLASSIC_SOURCE });
    console.play(|world| {
        assert!(by_name(world) == before);
        assert_eq!(world.block_def(world.tile(column(5, 5)).unwrap().top.id()).name, top);
        assert_eq!(world.block(at(0, 63, 0)).unwrap().id().index(), 1);
        put(world, at(0, 0, 0), "stone");
        assert_eq!(world.counters().edits, 1);
    });
}

#[test]
fn a_blueprint_that_the_game_has_is_used_in_place_and_another_needs_memory() {
    let own = version(&["a"]);
    let mut console = Console { config: Config::tiny(0), blueprint: own, ..Console::new(0) };
    console.save(|_| ());
    let (config, sram) = (&console.config, &mut Sram::new(&mut console.chip));
    let memory = &mut dirty_memory(config);
    let world =
        World::open(memory, config, Blueprints { current: None, known: &[own] }, sram).unwrap();
    assert!(std::ptr::eq(world.terrain_blueprint().definition(), own.definition()));

    let Err(OpenError::Memory { needed_words }) =
        World::open(memory, config, Blueprints::default(), sram)
    else {
        panic!("the copy found room");
    };
    let memory = &mut vec![0; needed_words];
    let world = World::open(memory, config, Blueprints::default(), sram).unwrap();
    assert_eq!((world.blueprint(), world.counters().edit_room), (own, config.edits));
}

#[test]
fn the_games_records_migrate_once_and_whole_or_not_at_all() {
    let mut console = Console::new(0);
    console.save(|world| {
        world.update_records(1, &mut |_, _| panic!("a new world has nothing to migrate")).unwrap();
        world.set_record(0, &[3]).unwrap();
    });
    let widen = &mut |old: &terrella::Records, new: &mut terrella::Records| {
        assert_eq!(old.version(), 1);
        new.remove(0);
        new.set(1, &u16::from(old.get(0).unwrap()[0]).to_le_bytes())
    };
    console.play(|world| world.update_records(2, widen).unwrap());
    console.save(|world| {
        let failed =
            world.update_records(2, &mut |_, new| new.set(0, &[4]).and(new.set(1, &[0; 999])));
        assert_eq!((failed, world.record(0)), (Err(EditError::RecordsFull), Some(&[3][..])));
        world.update_records(2, widen).unwrap();
    });
    console.play(|world| {
        world.update_records(2, widen).unwrap();
        assert!(world.records().iter().eq([(1, &[3, 0][..])]));
        assert_eq!(world.update_records(1, widen), Err(EditError::NewerRecords));
    });
}

#[test]
fn a_move_keeps_edited_chunks_chests_and_inventories_and_changes_the_rest() {
    let mut old =
        Console { blueprint: version(&["a", "b"]), chip: vec![0; 1 << 17], ..Console::new(1) };
    let source = presets::SOURCES[4];
    let items: Vec<_> = ["gold", "b"].map(|name| ItemDef { name, stack: 9, places: None }).into();
    let blocks: Vec<_> =
        source.blocks.iter().map(|&block| BlockDef { drop: None, ..block }).collect();
    let blueprint = built(&Source { blocks: &blocks, items: &items, recipes: &[], ..source });
    let mut new = Console { blueprint, ..old.clone() };
    let by_name = |world: &World, pos| -> Vec<String> {
        blocks_of(world, pos).iter().map(|block| world.block_def(block.id()).name.into()).collect()
    };
    let edited = old.save(|world| {
        put(world, at(0, 63, 0), "a");
        put(world, at(1, 63, 0), "chest");
        world.set_chest(at(1, 63, 0), &[stack(world, "b", 2)]).unwrap();
        world.set_inventory(0, &[stack(world, "gold", 1), stack(world, "a", 5)]).unwrap();

        let (memory, sram) = (&mut dirty_memory(&new.config), &mut Sram::new(&mut new.chip));
        let mut moved = World::create_from(memory, &new.config, world, blueprint, sram).unwrap();
        moved.load_around(ColumnPos::ORIGIN).unwrap();
        moved.copy_chunk(world, chunk(0, 0)).unwrap();
        moved.close().unwrap();
        by_name(world, chunk(0, 0))
    });
    let fresh = unsaved(new.config, blueprint, |world| blocks_of(world, chunk(1, 0)));
    new.play(|world| {
        assert!(by_name(world, chunk(0, 0)) == edited && blocks_of(world, chunk(1, 0)) == fresh);
        assert_eq!(world.chest(at(1, 63, 0)).unwrap()[0], stack(world, "b", 2));
        let mut bag = [ItemStack::EMPTY; 2];
        world.inventory(0, &mut bag);
        assert_eq!(bag, [stack(world, "gold", 1), stack(world, "a", 5)]);
        assert_eq!(bag[0].item(), blueprint.item_id("gold"));
    });
}
