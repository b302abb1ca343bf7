//! Items on the ground, tools and drops.

use super::*;
use terrella::EditError;

fn drop_items(
    game: &mut Game,
    pos: BlockPos,
    name: &str,
    count: u8,
) -> Result<terrella::life::EntityId, EditError> {
    game.life.drop_items(&mut game.world, pos, ItemStack::new(item(name), count))
}

#[test]
fn items_fall_merge_are_saved_and_are_picked_up() {
    let mut game = Game::plain();
    let id = drop_items(&mut game, at(1, 20, 1), "gem", 3).unwrap();
    drop_items(&mut game, at(2, 0, 1), "gem", 4).unwrap();
    game.pass(0);
    game.pass(400);
    let height = game
        .life
        .entity(&game.world, id)
        .unwrap()
        .position(game.world.clock_ms())
        .block()
        .unwrap()
        .y();
    assert!((FLOOR + 12..FLOOR + 20).contains(&height), "{height}");
    game.play(3);
    assert_eq!((game.life.entity_count(), game.lying("gem")), (1, 7));
    let mut game = game.reopen();
    assert_eq!((game.life.entity_count(), game.lying("gem")), (1, 7));
    game.go(at(3, 0, 2));
    game.play(1);
    assert_eq!((game.life.entity_count(), game.in_bag("gem")), (0, 7));
}

#[test]
fn items_float_within_reach_of_the_surface() {
    let mut game = Game::plain();
    game.fill(at(6, -6, 6), at(10, -1, 10), "water");
    drop_items(&mut game, at(8, 20, 8), "gem", 3).unwrap();
    drop_items(&mut game, at(7, -6, 8), "coin", 4).unwrap();
    game.play(4);
    game.go(at(8, 0, 8));
    game.play(1);
    assert_eq!((game.in_bag("gem"), game.in_bag("coin")), (3, 4));
}

#[test]
fn a_block_with_more_drops_than_it_could_leave_is_refused() {
    use terrella::blueprint::{DropDef, RulesDef, Source, presets};
    let planet = presets::SOURCES[5];
    let fault_with = |rows| {
        let drops = &vec![planet.rules.drops[0]; rows];
        let source = Source { rules: RulesDef { drops, ..planet.rules }, ..planet };
        source.encode(&mut vec![0; source.encoded_len()]).err().map(|fault| fault.to_string())
    };
    assert_eq!(fault_with(DropDef::MOST_ROWS), None);
    assert!(fault_with(DropDef::MOST_ROWS + 1).unwrap().contains("at most 8 rows"));
}

#[test]
fn the_locker_of_a_hosts_player_is_never_offered_for_a_reset() {
    let mut game = Game::plain();
    let [locker, field] =
        [terrella::WORLD_LIMIT >> 4, 0].map(|z| terrella::ChunkPos::new(5, z).unwrap());
    game.world.set_chunk_data(locker, 255, &[7; 150]).unwrap();
    game.world.set_chunk_data(field, 0, &[7; 10]).unwrap();
    let mut largest = [terrella::ChunkUse::default(); 2];
    assert_eq!(game.world.largest_chunks(&mut largest), Ok(1));
    assert_eq!(largest[0].chunk, field);
}

#[test]
fn a_full_bag_and_a_broken_chest_drop_their_items() {
    let mut game = Game::plain();
    game.survivor.slots_mut().fill(ItemStack::new(item("gem"), 64));
    game.set(at(1, 0, 1), "chest");
    game.world.set_chest(at(1, 0, 1), &[ItemStack::new(item("coin"), 200); 27]).unwrap();
    game.dig(at(1, 0, 1));
    assert_eq!((game.lying("chest"), game.lying("coin")), (1, 27 * 200));
}

#[test]
fn a_full_pool_refuses_or_merges_and_deletes_nothing() {
    let mut game = Game::new(living::plain(), LifeConfig { entities: 2, ..LifeConfig::HANDHELD });
    let first = drop_items(&mut game, at(1, 0, 1), "gem", 60).unwrap();
    drop_items(&mut game, at(5, 0, 1), "coal", 1).unwrap();
    assert_eq!(drop_items(&mut game, at(1, 0, 1), "gem", 5), Err(EditError::PoolFull));
    assert_eq!((drop_items(&mut game, at(1, 0, 1), "gem", 4), game.lying("gem")), (Ok(first), 64));

    // What the rules drop waits in the save.
    game.set(at(1, 0, 5), "chest");
    game.world
        .set_chest(at(1, 0, 5), &["iron", "gold", "coin"].map(|name| ItemStack::new(item(name), 9)))
        .unwrap();
    game.dig(at(1, 0, 5));
    for pos in [at(1, 0, 1), at(1, 0, 5)] {
        game.go(pos);
        game.play(5);
    }
    assert_eq!(["gem", "iron", "gold", "coin"].map(|name| game.in_bag(name)), [64, 9, 9, 9]);
}

#[test]
fn thrown_items_stay_out_of_reach_for_a_moment() {
    let mut game = Game::plain();
    game.hold("gem", 9);
    game.life.throw(&mut game.world, &mut game.survivor, 0, 4, at(9, 0, 8)).unwrap();
    game.play(1);
    assert_eq!((game.in_bag("gem"), game.lying("gem")), (5, 4));
    game.play(3);
    assert_eq!(game.in_bag("gem"), 9);
}

#[test]
fn a_tool_digs_faster_and_only_its_tier_gets_the_ore() {
    let mut game = Game::plain();
    let ore = Block::new(block("iron_ore"));
    let times = ["gem", "pickaxe", "stone_pickaxe"]
        .map(|held| Life::dig_ms(&game.world, ore, ItemStack::new(item(held), 1)));
    assert_eq!(times, [Some(10_800), Some(5_400), Some(900)]);
    assert_eq!(Life::dig_ms(&game.world, block("water").into(), ItemStack::EMPTY), None);
    for (held, gained) in [("pickaxe", 0), ("stone_pickaxe", 1)] {
        game.hold(held, 1);
        game.set(at(1, 0, 1), "iron_ore");
        game.dig(at(1, 0, 1));
        assert_eq!(game.in_bag("raw_iron"), gained);
    }
    let bottom = game.life.dig(&mut game.world, &mut game.survivor, 0, ColumnPos::ORIGIN.at(0));
    assert_eq!(bottom, Err(EditError::WrongBlock));
}

#[test]
fn wear_survives_the_save_a_chest_and_the_ground_and_then_breaks_the_tool() {
    let mut game = Game::plain();
    game.hold("pickaxe", 1);
    let dig_stone = |game: &mut Game| {
        game.set(at(1, 0, 1), "stone");
        game.dig(at(1, 0, 1));
    };
    (0..39).for_each(|_| dig_stone(&mut game));
    let mut game = game.reopen();
    game.set(at(2, 0, 2), "chest");
    game.life
        .use_chest(&mut game.world, &mut game.survivor, at(2, 0, 2), &mut |chest, bag| {
            _ = bag.move_to(0, 1, chest)
        })
        .unwrap();
    let mut game = game.reopen();
    game.dig(at(2, 0, 2));
    let mut game = game.reopen();
    game.survivor.slots_mut()[0] = ItemStack::EMPTY;
    game.go(at(2, 0, 3));
    game.play(1);
    assert_eq!(game.survivor.slot(0), ItemStack::new(item("pickaxe"), 1).with_wear(39));
    dig_stone(&mut game);
    assert_eq!((game.in_bag("pickaxe"), game.in_bag("stone")), (0, 40));
}

#[test]
fn drops_follow_their_chances_and_counts() {
    let mut game = Game::plain();
    game.hold("iron_pickaxe", 1);
    for index in 0..200 {
        game.dig(at(index % 20, -1, index / 20));
        if index < 30 {
            game.set(at(index, 0, 12), "coal_ore");
            game.dig(at(index, 0, 12));
        }
    }
    assert_eq!(game.in_bag("dirt"), 200);
    assert!(
        (35..65).contains(&game.in_bag("seeds")) && (48..72).contains(&game.in_bag("coal")),
        "{:?}",
        game.survivor
    );
}
